/* The values of TLA+, as TLC prints them. Equal values may be printed differently, but have one normal form:
 *
 * - A set lists its elements, and a function its keys, in order and once: numbers first, and then by their texts.
 * - A function on 1..n is a sequence, one on names in quotes is a record, and any other is `(a :> 1 @@ b :> 2)`.
 * - An interval is listed like any set, but a long run of numbers is an interval.
 * - Anything else, such as `SUBSET S`, keeps its text, with one blank for each run of blanks. */
#ifndef SD_LTS_TLA_VALUE_H
#define SD_LTS_TLA_VALUE_H

#include "base/text.h"

enum { SD_TLA_MAX_DEPTH = 200 }; /* what is nested more deeply keeps its text */

/* Buffers for any number of values. Its arena must outlive it. */
typedef struct sd_tla_parser sd_tla_parser;
sd_status sd_tla_parser_new(sd_arena *arena, sd_tla_parser **out);

/* Each result is valid until the parser's next call. The time is the length of the text times its depth. */
sd_status sd_tla_normalise(sd_tla_parser *parser, const char *text, const char **out);
/* The same for the variable `name`, less the parts whose names match a glob. */
sd_status sd_tla_omit_parts(sd_tla_parser *parser, const char *name, const char *text, sd_names globs,
                            const char **out);
/* The same for the arguments of an action: "Send(s1,{2, 1})". */
sd_status sd_tla_normalise_action(sd_tla_parser *parser, const char *label, const char **out);

/* The parts of a function in normal form; any other value has none. `selector` is ".to", "[1]" or "[s1]". */
typedef sd_status sd_tla_part_visitor(void *context, const char *selector, const char *value, size_t length);
sd_status sd_tla_each_part(sd_tla_parser *parser, const char *text, sd_tla_part_visitor *visit, void *context);

/* Whether a text, which may be NULL, starts as a function with parts does. */
static inline bool sd_tla_may_have_parts(const char *text) {
    return text && (*text == '[' || *text == '(' || (sd_starts_with(text, "<<") && strcmp(text, "<<>>") != 0));
}

/* Whether a user's text may be a value that has other spellings: it has brackets, or is an interval. */
static inline bool sd_tla_may_have_spellings(const char *text) {
    return strpbrk(text, "{[(<") || strstr(text, "..");
}

/* A part's name with each `["to"]` spelt `.to`. */
sd_status sd_tla_respell_fields(sd_arena *arena, const char *name, const char **out);

#endif
