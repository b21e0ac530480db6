/* Whether the new side of a diff is a subgraph of the old: whether its reachable states map one to one, the initial to
 * the initial, so that every transition is kept. That is NP-complete, so the search has a budget. */
#ifndef SD_COMPARE_AUDIT_EMBEDDING_H
#define SD_COMPARE_AUDIT_EMBEDDING_H

#include "compare/audit/problem.h"

/* Whether the diff's own matching is such a map. */
bool sd_matching_embeds(const sd_embedding_problem *problem);
/* SD_NO means that every map was refuted. With SD_YES, `partner` gives each old state its new one, or SD_NONE. */
sd_status sd_find_embedding(sd_arena *arena, const sd_embedding_problem *problem, sd_answer *exists,
                            uint32_t **partner);

#endif
