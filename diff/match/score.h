/* Lists and scores the candidates for the partner of a free node.
 *
 * If a node has an arc to a matched neighbour, its candidates are the free nodes that have the same arc to that
 * neighbour's partner. Each gets a score, roughly the logarithm of the odds that it is right, to which one `same`
 * transition adds SD_ONE. The confidence in the best pair is its score, lowered if another candidate of either node
 * comes close. */
#ifndef SD_DIFF_MATCH_SCORE_H
#define SD_DIFF_MATCH_SCORE_H

#include "diff/match/distances.h"

enum { SD_MAX_CANDIDATES = 32 };

/* A pair with this confidence is matched at once, without waiting for better ones. */
enum { SD_CONFIDENT = 2800 };

typedef struct {
    const sd_partial_matching *matching;
    const sd_partial_matching *background; /* may be NULL; a second matching, whose pairs are weak evidence */
    uint64_t steps;                        /* about one for each arc read */
    sd_distances distances[SD_SIDES];      /* a cache of the last that were found */
} sd_scorer;

typedef struct {
    uint32_t node;
    int32_t support; /* the evidence of the arcs that propose it */
    int32_t bonus;
} sd_candidate;

typedef struct {
    sd_candidate at[SD_MAX_CANDIDATES];
    uint32_t count;
    int32_t max_support;
} sd_candidate_list;

void sd_list_candidates(sd_scorer *scorer, int side, uint32_t node, sd_candidate_list *out);
/* The node's entry, which is added if it is missing; NULL if the list is full. */
sd_candidate *sd_candidate_entry(sd_candidate_list *candidates, uint32_t node);

/* How much work goes into a score. Each depth includes those before it, but distances are used only on a tie. The first
 * scores only a few of the candidates with the most support, and none of their competitors. */
typedef enum { SD_BY_SUPPORT, SD_BY_VECTORS, SD_BY_WALK, SD_BY_DISTANCES } sd_scoring_depth;

typedef struct {
    uint32_t node; /* SD_NONE if there is no candidate */
    int32_t score, confidence;
    /* The cycles that the pair closes: its kept transitions but one. 0 unless they are most of those that it could
     * keep. Unrelated graphs share trees, but hardly a cycle. */
    uint16_t cycles;
    bool conflicts;  /* one node has an arc to a matched node that the other lacks */
    bool is_obvious; /* the only candidate, supported and nearly equal: looking ahead would add nothing */
} sd_best_candidate;

/* Scores the candidates of an old node, and returns the best. */
sd_best_candidate sd_score_candidates(sd_scorer *scorer, uint32_t node, const sd_candidate_list *candidates,
                                      sd_scoring_depth depth);

#endif
