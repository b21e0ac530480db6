/* A condition on the states of a stored diff: an expression as in the model's language, or plain comparisons. */
#ifndef SD_QUERY_CONDITION_H
#define SD_QUERY_CONDITION_H

#include "base/observer.h"
#include "lang/expr/expr.h"
#include "query/symbols.h"

enum { SD_MAX_QUANTIFIERS = 16 }; /* within each other */

/* In the tree, a CONSTANT with a `name` has that value as it is written. A VARIABLE, and the array of an INDEX, have a
 * symbol's number as their variable's slot. A definition is replaced by its expression. */
sd_status sd_condition_parse(sd_arena *arena, const sd_symbols *symbols, const char *text, const sd_observer *observer,
                             const sd_expr **out, sd_error *err);

#endif
