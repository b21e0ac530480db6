/* The matcher: a one-to-one map of states that keeps as many transitions as it can find, and then the most similar
 * states. It sees numbers only; what labels and values mean is settled before it is called. */
#ifndef SD_DIFF_MATCH_MATCH_H
#define SD_DIFF_MATCH_MATCH_H

#include "base/answer.h"
#include "diff/match/problem.h"

typedef struct {
    uint32_t *partner[SD_SIDES]; /* by state; SD_NONE if unmatched */
    uint64_t bound;              /* proven: no matching, anchored or not, keeps more transitions with equal codes */
    /* Whether some matching with these anchors keeps every state, transition and shared attribute. If so, this one
     * does. SD_NO is proven. */
    sd_answer isomorphic;
} sd_matching;

sd_status sd_match(sd_arena *arena, const sd_match_problem *problem, sd_matching *out);

#endif
