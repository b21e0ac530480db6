/* The objective that the matcher maximises: the weight of the kept arcs, plus a little for equal attributes. */
#ifndef SD_DIFF_MATCH_OBJECTIVE_H
#define SD_DIFF_MATCH_OBJECTIVE_H

#include "diff/match/partial.h"

typedef struct {
    int64_t weight;   /* what a pair adds to the objective: its kept arcs and its equal attributes */
    int32_t evidence; /* of those arcs */
} sd_contribution;

/* The pair need not be matched. O(d log D), where d is the smaller degree and D the larger. */
sd_contribution sd_contribution_of(const sd_partial_matching *matching, sd_pair pair);

/* The steps that reading the arcs of a node with this degree counts as. At a hub each arc takes a long search. */
static inline uint64_t sd_steps_for(uint32_t degree) {
    return degree > SD_HUB_DEGREE ? UINT64_C(4) * degree : degree;
}

/* The value of a matching, and where it could improve. */
typedef struct {
    int64_t objective;
    int64_t missing; /* the weight of the unkept arcs, on the side that has less of it */
    uint32_t pair_count;
    /* The nodes, except anchors, whose partner has other contents, or that have an unkept arc while the other side has
     * an unkept arc with the same key. */
    sd_ids improvable[SD_SIDES];
} sd_evaluation;

sd_status sd_evaluate(sd_arena *arena, const sd_partial_matching *matching, sd_evaluation *out);

static inline bool sd_is_improvable(const sd_evaluation *evaluation) {
    return evaluation->improvable[SD_OLD].count && evaluation->improvable[SD_NEW].count;
}

#endif
