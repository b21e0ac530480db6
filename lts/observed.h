/* Variables that count as behaviour (--observe). A step that changes one shows the new value in its label: "put;x=200".
 * An internal step then becomes the visible "tau;x=200". */
#ifndef SD_LTS_OBSERVED_H
#define SD_LTS_OBSERVED_H

#include "base/sides.h"
#include "lts/lts.h"

#include <string.h>

typedef struct {
    const sd_attribute *attribute;
    const char *name; /* as labels show it */
    bool by_parts;    /* labels show the parts that change (parts.h), and not the whole value */
} sd_observed_variable;

typedef SD_VEC(sd_observed_variable) sd_observed_variables;

/* Whether a glob matches a variable's name, or that of its array. */
bool sd_glob_matches_variable(const char *glob, const char *name);
/* Whether --observe with this glob takes an attribute. The location of a named process is taken only by its name. */
bool sd_glob_observes(const char *glob, const char *name, sd_attribute_kind kind);
/* Leaves out each part whose whole is observed too, and sets `by_parts` where both sides can then be labelled alike. */
sd_status sd_merge_observed_parts(const sd_lts *const lts[SD_SIDES], sd_observed_variables variables[SD_SIDES]);
/* Fails with the error that the glob takes no attribute of the LTS. */
sd_status sd_refuse_observing(const sd_lts *lts, const char *glob, sd_error *err);

/* A state's value as it is shown and compared: its text, with one spelling for each truth value. */
const char *sd_observed_text(const sd_value *value);

static inline bool sd_value_is_true(const sd_value *value) {
    return value->is_number ? value->number != 0 : strcmp(sd_observed_text(value), "true") == 0;
}

/* A copy of the LTS in which the labels show the values. It sorts the variables by name.
 *
 * Every edge and label keeps its index, and the new labels come after. So unlike in other LTSs, a state's edges are not
 * sorted by label, and a label may be unused or there twice. */
sd_status sd_show_values(sd_arena *arena, const sd_lts *lts, sd_observed_variables variables, sd_lts *out);

/* The same as an ordinary LTS, whose edges have no origins, for the variables that the globs take. */
sd_status sd_observe_lts(sd_arena *arena, const sd_lts *lts, sd_names globs, const sd_lts **out, sd_error *err);

#endif
