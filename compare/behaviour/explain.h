/* The stages that turn a diff into answers. Each fills in its part of a comparison, in the arena that it is given. */
#ifndef SD_COMPARE_BEHAVIOUR_EXPLAIN_H
#define SD_COMPARE_BEHAVIOUR_EXPLAIN_H

#include "compare/behaviour/behaviour.h"
#include "compare/comparison.h"

/* own[side].has_trace and .witness. An `exact` search is bounded by memory alone. */
sd_status sd_find_witness(sd_arena *arena, sd_behaviour *behaviour, uint32_t side, bool exact, sd_comparison *c);
/* `kinds` and `all_kinds`, after the witnesses. */
sd_status sd_find_kinds(sd_arena *arena, sd_behaviour *behaviour, sd_comparison *c);
/* `equivalent` and `play`, after the witnesses. */
sd_status sd_decide_equivalence(sd_arena *arena, sd_behaviour *behaviour, sd_comparison *c);
/* The rest of `own`, after the witnesses. */
sd_status sd_find_landmarks(sd_arena *arena, sd_comparison *c);
/* One side's results, for a property that may be in the other side's words. An absent side asserts nothing. */
sd_status sd_check_side(sd_arena *arena, const sd_input inputs[SD_SIDES], uint32_t side, const sd_gen_options *gen,
                        const sd_compare_options *options, sd_results *out, sd_error *err);
/* `checks`, from the results of both sides. */
sd_status sd_pair_verdicts(sd_arena *arena, sd_behaviour *behaviour, const sd_results results[SD_SIDES],
                           sd_comparison *c, sd_error *err);

/* A comparison of this diff with all that needs no question: sizes, fragments, witnesses, deadlocks, `different`. */
sd_status sd_explain(sd_arena *arena, sd_behaviour *behaviour, const sd_compare_options *options,
                     const bool exact[SD_SIDES], sd_comparison **out);

/* One side's LTS, explored in no more memory than leaves room for the other side and for the diff. */
sd_status sd_side_lts(sd_arena *arena, const sd_input *input, sd_gen_options options, uint32_t side, const sd_lts **out,
                      sd_error *err);
/* Whether the other side is known to lack an edge, or has it lead to other values. */
bool sd_departs(const sd_diff *diff, uint32_t side, uint32_t edge);
/* The trace of a side along the tree to a state, and then along `edge` unless that is SD_NONE. */
sd_status sd_trace_to(sd_arena *arena, const sd_diff *diff, uint32_t side, const sd_tree *tree, uint32_t state,
                      uint32_t edge, const sd_trace **out);
/* What a search that must not give up may take. */
uint64_t sd_search_bytes(const sd_comparison *c);

#endif
