/* Which variables of two sides count as behaviour, and in which others they differ. */
#ifndef SD_COMPARE_BEHAVIOUR_VALUES_H
#define SD_COMPARE_BEHAVIOUR_VALUES_H

#include "compare/result.h"

/* Sets c->observed from c->options and c->diff. Fails if a glob of --observe matches nothing on a side. */
sd_status sd_choose_observed(sd_arena *arena, sd_comparison *c, sd_error *err);
/* Sets c->unobserved. */
sd_status sd_find_unobserved(sd_arena *arena, sd_comparison *c);

/* The observed variable of a side that has this name in labels, or that is this attribute; or NULL. */
const sd_observed_variable *sd_observed_named(const sd_observed *observed, uint32_t side, const char *name);
const sd_observed_variable *sd_observed_attribute(const sd_observed *observed, uint32_t side,
                                                  const sd_attribute *attribute);
/* Whether an observed variable of a side starts with another value on the other side. */
bool sd_starts_otherwise(const sd_comparison *c, uint32_t side, const sd_observed_variable *variable);
/* Whether --ignore names a variable. */
bool sd_is_ignored(const sd_comparison *c, const char *name);

#endif
