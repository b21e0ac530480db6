/* Building JSON when any allocation can fail. Each function returns a new reference, or NULL if memory ran out, and
 * takes over the references that it is given, NULL among them. So calls nest freely, and only the outermost result
 * needs a check, which sd_json_keep makes. */
#ifndef SD_STORE_JSON_H
#define SD_STORE_JSON_H

#include "diff/match/match.h"
#include "gen/count.h"
#include "lts/trace.h"

#include <jansson.h>

/* Hands `json` over to the arena. */
sd_status sd_json_keep(sd_arena *arena, json_t *json, json_t **out);

/* The text of a value, for people and programs or for a database. The first has a blank after each comma and colon, and
 * every count as plain digits. The second has no blanks, and a count past 2^53 as a string, since SQLite and JavaScript
 * would round it. */
typedef enum { SD_JSON_TO_PRINT, SD_JSON_TO_STORE } sd_json_use;
sd_status sd_json_write(sd_arena *arena, const json_t *json, sd_json_use use, const char **out);

typedef struct {
    const char *key;
    json_t *value;
} sd_json_field;

/* SD_OBJECT({"key", value}, ...) */
#define SD_OBJECT(...) sd_json_object((const sd_json_field[]){__VA_ARGS__, {NULL, NULL}})
json_t *sd_json_object(const sd_json_field *fields);

/* Each returns its first argument. */
json_t *sd_json_push(json_t *array, json_t *item);
json_t *sd_json_set(json_t *object, const char *key, json_t *value);
json_t *sd_json_merge(json_t *object, json_t *more);

/* null for NULL. A byte that is not UTF-8, as a file's name may have, becomes '?'. */
json_t *sd_json_text(const char *text);
json_t *sd_json_names(const sd_names *names);
json_t *sd_json_count(uint64_t count);
/* A count of any size. Only sd_json_write knows what to make of one that is too large for jansson. */
json_t *sd_json_big_count(sd_count count);
json_t *sd_json_value(const sd_value *value);
/* true, false or null. */
json_t *sd_json_answer(sd_answer answer);
/* null for a span without a source. */
json_t *sd_json_line(sd_span span);
json_t *sd_json_file(sd_span span);

/* {"states", "transitions", "labels", "deadlocks", "complete"} */
json_t *sd_json_extent(const sd_extent *size);
json_t *sd_json_size(const sd_size *size);
/* The labels, with or without tau; null for no trace. */
json_t *sd_json_labels(const sd_trace *trace, bool with_tau);
/* The number or name by which users know a state of `lts`, which may be NULL; null for SD_NONE. */
json_t *sd_json_state(uint32_t state, const sd_lts *lts);
/* The steps of docs/json.md; null for no trace. Only sd_json_write can read it. */
json_t *sd_json_steps(const sd_trace *trace, const sd_lts *lts);

/* "old" or "new". */
json_t *sd_json_side(uint32_t side);
/* Sixteen hexadecimal digits. */
json_t *sd_json_hash(uint64_t hash);
enum { SD_LONGEST_JSON_PATH = 10000 };
/* As sd_json_steps, but null for a trace of more steps than that. */
json_t *sd_json_path(const sd_trace *trace, const sd_lts *lts);

#endif
