/* Compares two systems. */
#ifndef SD_COMPARE_COMPARISON_H
#define SD_COMPARE_COMPARISON_H

#include "base/text.h"
#include "compare/behaviour/behaviour.h"
#include "compare/result.h"

/* The answer in one sentence, without the inputs' names: "NEW does all that OLD did, and more. 1 property broke." */
sd_status sd_headline(sd_arena *arena, const sd_comparison *comparison, const char **out);
/* For the headline of many comparisons: a sentence, after a blank, for each option that changes the traces. */
void sd_add_reductions_headline(sd_text *text, const sd_gen_options *options);

/* "strongly bisimilar", "trace equivalent". */
const char *sd_equivalence_adjective(sd_equivalence equivalence);

/* As the options spell them: "strong", "language"; "failures". */
const char *sd_equivalence_name(sd_equivalence equivalence);
const char *sd_semantics_name(sd_semantics semantics);

/* Explores one process of each side, and compares the two. The comparison points into the inputs and the options'
 * texts. It checks no properties; with options->check, `passes` leaves room for the caller to add their verdicts. */
sd_status sd_compare_pair(sd_arena *arena, const sd_input inputs[SD_SIDES], const sd_compare_options *options,
                          sd_comparison **out, sd_error *err);
/* The same for two LTSs as they are: of options->gen only max_memory and observe count. */
sd_status sd_compare_lts(sd_arena *arena, const sd_lts *old_lts, const sd_lts *new_lts,
                         const sd_compare_options *options, sd_comparison **out, sd_error *err);

/* Whether an answer depends on a side's own traces, so that the search for them has no budget. */
bool sd_needs_exact_traces(const sd_diff *diff, const sd_compare_options *options, uint32_t side);

/* ---- For audits, sweeps and contents diffs ---- */

/* Compares the sides of a diff in all that does not depend on the question asked: sizes, fragments, witnesses,
 * deadlocks and `different`. `exact` is as in sd_find_witness. */
sd_status sd_comparison_new(sd_arena *arena, sd_behaviour *behaviour, const sd_compare_options *options,
                            const bool exact[SD_SIDES], sd_comparison **out, sd_error *err);

/* Then decides the equivalence and the inclusion that the options ask for, and `passes`. */
sd_status sd_answer_questions(sd_arena *arena, sd_behaviour *behaviour, sd_comparison *c);

/* The bytes that the two LTSs of a diff may take. */
uint64_t sd_room_for_both(const sd_gen_options *options);
/* Explores one side, within a memory bound that leaves room for the other side and for the diff. */
sd_status sd_side_lts(sd_arena *arena, const sd_input *input, sd_gen_options options, uint32_t side, const sd_lts **out,
                      sd_error *err);
/* Explores both. If one file has several initial states, the other gets a start too, so that their traces line up. */
sd_status sd_pair_lts(sd_arena *arena, const sd_input inputs[SD_SIDES], const sd_gen_options gen[SD_SIDES],
                      const sd_lts *out[SD_SIDES], sd_error *err);

#endif
