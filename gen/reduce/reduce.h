/* Partial-order reduction: choosing among a state's moves, from what a model says of its rules. */
#ifndef SD_GEN_REDUCE_REDUCE_H
#define SD_GEN_REDUCE_REDUCE_H

#include "base/ids.h"
#include "model/model.h"

/* The analysis of one model, which threads share; and one thread's working space. */
typedef struct sd_reduction sd_reduction;
typedef struct sd_reducer sd_reducer;

/* A chosen set that is not all of a state's moves holds none that can change one of the `visible` expressions. */
sd_status sd_reduction_new(sd_arena *arena, const sd_model *model, sd_por kind, const sd_atom *visible,
                           uint32_t visible_count, const sd_reduction **out, sd_error *err);
/* A reduction that keeps every sequence of values of these slots, with no cycle proviso in the search. */
sd_status sd_reduction_observing(sd_arena *arena, const sd_model *model, sd_por kind, sd_list slots,
                                 const sd_reduction **out, sd_error *err);
sd_status sd_reducer_new(sd_arena *arena, const sd_reduction *reduction, sd_stepper *stepper, sd_reducer **out);

/* `local` and `stubborn`: given all of a state's moves, keeps a subset in their order, empty only if they were.
 * That keeps every deadlock; the search must apply the cycle proviso. For `sleep` it keeps all. */
sd_status sd_reducer_choose(sd_reducer *reducer, const int32_t *state, sd_moves *moves);

/* Whether moves of these two rules, wherever both are enabled, leave each other enabled and commute, and are not both
 * visible. Sleep sets, which belong to the search, are sets of rules. */
bool sd_rules_commute(const sd_reduction *reduction, uint32_t a, uint32_t b);

#endif
