/* The matcher: finds a one-to-one map between the states of two LTSs that keeps as many transitions as it can, and then
 * has the most equal attributes. A transition is kept if the other side has one with the same label between the
 * partners of its ends. This is the maximum common edge subgraph problem, which is NP-hard. So the result is in general
 * that of a heuristic, and comes with a proven upper bound. docs/matching.md has the method and its limits.
 *
 * The modules, each of which uses only those further down:
 * - orient.h orders the sides, so that swapping them only mirrors the result.
 * - heuristic.h runs the search, unless isomorphism.h or lockstep.h finds an exact answer. bound.h gives the bound.
 * - budget.h says how long that search may take.
 * - refine.h improves a matching by local search, and regrow.h is one move of that search.
 * - grow.h extends a matching greedily from the pairs that it has (seed and extend).
 * - seeds.h and gap.h find candidate pairs where no matched neighbour proposes one.
 * - score.h lists and scores a node's candidates. It looks ahead with walk.h, and breaks ties with distances.h.
 * - objective.h says how good a matching is, and partial.h holds one while it is being built.
 * - vectors.h gives each node a feature vector, with the help of cycles.h.
 * - graph.h encodes the two LTSs of problem.h as the graphs that all of the above work on. */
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
    uint64_t steps; /* that the heuristic search took, if there was one */
} sd_matching;

sd_status sd_match(sd_arena *arena, const sd_match_problem *problem, sd_matching *out);

#endif
