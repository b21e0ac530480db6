/* Witnesses: traces that one side has and the other lacks. */
#ifndef SD_COMPARE_BEHAVIOUR_WITNESS_H
#define SD_COMPARE_BEHAVIOUR_WITNESS_H

#include "compare/behaviour/behaviour.h"
#include "compare/behaviour/inclusion.h"

/* Sets `has_trace` and `witness` of c->only[side]. An `exact` search is bounded by memory alone. */
sd_status sd_find_witness(sd_arena *arena, sd_behaviour *behaviour, uint32_t side, bool exact, sd_comparison *c);
/* Decides whether a side has an accepted word, a failure or a divergence that the other lacks, bounded by memory alone.
 * If it has, *witness shows one. */
sd_status sd_find_own(sd_arena *arena, sd_behaviour *behaviour, const sd_comparison *c, uint32_t side, sd_sought sought,
                      sd_answer *has, const sd_witness **witness);
/* Sets c->kinds and c->all_kinds. The witnesses of both sides must be found first. */
sd_status sd_find_kinds(sd_arena *arena, sd_behaviour *behaviour, sd_comparison *c);

/* The memory that a search without a step budget may take. */
uint64_t sd_search_bytes(const sd_comparison *c);

#endif
