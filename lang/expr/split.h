/* A condition as a count of its parts: a model's `split`. */
#ifndef SD_LANG_EXPR_SPLIT_H
#define SD_LANG_EXPR_SPLIT_H

#include "model/model.h"

/* Splits the connectives, a quantifier over a constant range, and a sum of conditions that is compared with a constant.
 * The atom must be one of sd_atom_compile. */
sd_status sd_atom_split(sd_arena *arena, const sd_atom *condition, sd_parts *out, sd_error *err);

#endif
