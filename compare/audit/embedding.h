/* Whether the new side of a diff is a subgraph of the old: whether its reachable states map one to one, the initial to
 * the initial, so that every transition is kept. That is NP-complete, so the search has a budget. */
#ifndef SD_COMPARE_AUDIT_EMBEDDING_H
#define SD_COMPARE_AUDIT_EMBEDDING_H

#include "diff/diff.h"

typedef struct {
    const sd_diff *diff;  /* its matching is tried first */
    const sd_tree *trees; /* by side */
    bool keep_values;     /* a state and its image agree in every shared attribute */
    bool keep_deadlocks;  /* the image of a deadlock is one */
} sd_embedding_problem;

/* Whether the diff's own matching is such a map. */
bool sd_matching_embeds(const sd_embedding_problem *problem);
/* SD_NO means that every map was refuted. With SD_YES, `partner` gives each old state its new one, or SD_NONE. */
sd_status sd_find_embedding(sd_arena *arena, const sd_embedding_problem *problem, sd_answer *exists,
                            uint32_t **partner);

#endif
