/* A cache of the rows of one stored diff. Each is read once, by an index, so the cost follows
 * what is shown and not the size of the diff. All that it returns lives in its arena. */
#ifndef SD_VIZ_EXCERPT_H
#define SD_VIZ_EXCERPT_H

#include "base/intern.h"
#include "base/text.h"
#include "diff/diff.h"
#include "store/database.h"
#include "store/json.h"

/* Of the transitions into or out of one state, no more than this many are ever read. */
enum { SD_MOST_ADJACENT = 1000 };

typedef struct {
    int64_t id, fragment;
    sd_change change;
    uint64_t degree; /* the transitions that leave it */
    struct {
        const char *name;      /* NULL on a side that lacks it */
        int64_t depth, parent; /* -1 and 0 if it cannot be reached */
        bool open, deadlock;
    } on[SD_SIDES];
} sd_state_row;

typedef struct {
    int64_t id, fragment;
    sd_change change;
    bool is_frontier;
    const sd_state_row *source, *target;
    struct {
        const char *label;       /* NULL on a side that lacks it */
        const char *rule, *file; /* NULL in an LTS file */
        int64_t line;
        const char *lines; /* a JSON array of all that took part */
    } on[SD_SIDES];
} sd_transition_row;

typedef struct {
    const char *name, *old_name;
    const char *value[SD_SIDES]; /* NULL on a side that lacks it */
    bool differs, observable;
} sd_variable_row;

typedef SD_VEC(const sd_state_row *) sd_state_rows;
typedef SD_VEC(const sd_transition_row *) sd_transition_rows;
typedef SD_VEC(sd_variable_row) sd_variable_rows;

typedef struct {
    sd_arena *arena;
    sqlite3 *db;
    sd_error *err; /* where every function that works on this excerpt says why it failed */

    int64_t diff;
    json_t *row;     /* the columns of the view `diffs` that pictures use */
    json_t *summary; /* docs/json.md */
    const sd_state_row *initial;
    const char *sides[SD_SIDES]; /* "old" and "new", or in an audit "full" and "reduced" */

    sd_interner texts, queries, state_ids, transition_ids;
    SD_VEC(sqlite3_stmt *) statements;
    sd_state_rows states;
    sd_transition_rows transitions;
    sd_interner list_keys; /* a state's id for what leaves it, and its negative for what enters it */
    SD_VEC(sd_transition_rows) lists;
} sd_excerpt;

/* One without a diff, which serves only sd_excerpt_rows. */
sd_excerpt sd_excerpt_start(sd_arena *arena, sqlite3 *db, sd_error *err);
sd_status sd_excerpt_open(sd_arena *arena, sqlite3 *db, int64_t diff, sd_excerpt *out, sd_error *err);

/* "a.csp → b.csp", without the folders unless they are all that differs. */
sd_status sd_excerpt_title(const sd_excerpt *excerpt, const char **out);

/* The rows of a query as an array of objects. In it, ?1 is the diff and ?2 is `number`. */
sd_status sd_excerpt_rows(sd_excerpt *excerpt, const char *sql, int64_t number, json_t **out);

sd_status sd_excerpt_state(sd_excerpt *excerpt, int64_t id, const sd_state_row **out);
/* By its number or name on one side, as the summary has it; NULL if there is none. */
sd_status sd_excerpt_state_named(sd_excerpt *excerpt, uint32_t side, const json_t *name, const sd_state_row **out);
/* Unlike the other rows, a state's variables are not cached: the result lives in `arena`. */
sd_status sd_excerpt_variables(sd_arena *arena, sd_excerpt *excerpt, const sd_state_row *state, sd_variable_rows *out);

/* Those that differ come first. */
sd_status sd_excerpt_outgoing(sd_excerpt *excerpt, const sd_state_row *state, sd_transition_rows *out);
sd_status sd_excerpt_incoming(sd_excerpt *excerpt, const sd_state_row *state, sd_transition_rows *out);
/* The `most` transitions of the frontier that are nearest to the initial state. */
sd_status sd_excerpt_frontier(sd_excerpt *excerpt, int64_t most, sd_transition_rows *out);
/* A transition of that side between two states, with that label if one has it (it may be NULL); or NULL. */
sd_status sd_excerpt_between(sd_excerpt *excerpt, uint32_t side, const sd_state_row *source, const sd_state_row *target,
                             const char *label, const sd_transition_row **out);
/* The last step of a shortest path to the state on that side, or NULL. */
sd_status sd_excerpt_arrival(sd_excerpt *excerpt, uint32_t side, const sd_state_row *state,
                             const sd_transition_row **out);

/* "same" is SD_SAME, and so on. */
sd_change sd_change_named(const char *status);

/* The side on which a state is nearer to the initial one, or on which it exists. */
static inline uint32_t sd_nearer_side(const sd_state_row *state) {
    return !state->on[SD_OLD].name || (uint64_t)state->on[SD_NEW].depth < (uint64_t)state->on[SD_OLD].depth;
}

/* Whether a state is a deadlock on either side. */
static inline bool sd_is_deadlock_row(const sd_state_row *state) {
    return state->on[SD_OLD].deadlock || state->on[SD_NEW].deadlock;
}

/* A field of an object; NULL or 0 if it has none of that type. */
static inline const char *sd_field_text(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static inline bool sd_field_is(const json_t *object, const char *key, const char *text) {
    return sd_same_text(sd_field_text(object, key), text);
}

static inline uint32_t sd_field_side(const json_t *object) {
    return sd_field_is(object, "side", sd_side_name(SD_NEW)) ? SD_NEW : SD_OLD;
}

static inline int64_t sd_field_number(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

/* Whether the rows are only a sample of the diff. */
static inline bool sd_is_sample(const sd_excerpt *excerpt) {
    return json_object_get(excerpt->summary, "sample");
}

/* How many rows of "states" or "transitions" have a status. */
static inline uint64_t sd_count_rows(const sd_excerpt *excerpt, const char *what, sd_change change) {
    const json_t *counts = sd_is_sample(excerpt) ? json_object_get(excerpt->summary, "sample") : excerpt->summary;
    return (uint64_t)sd_field_number(json_object_get(counts, what), sd_change_name(change));
}

#endif
