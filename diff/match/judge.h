/* Candidates nearby: which partner suits a free node best, and how sure that is.
 *
 * A node's candidates are the free nodes that its matched neighbours' partners reach by like arcs. Each gets a score,
 * roughly the logarithm of the odds that it is right, to which one `same` transition adds SD_ONE. The confidence is
 * that score, but lower if another candidate of either node comes close. */
#ifndef SD_DIFF_MATCH_JUDGE_H
#define SD_DIFF_MATCH_JUDGE_H

#include "diff/match/nearby.h"

enum { SD_MAX_CANDIDATES = 32 };
enum { SD_HUB = 96 }; /* of a node with more arcs, only so many are read */

/* A pair that is this sure need not wait for others. */
enum { SD_SURE = 2800 };

typedef struct {
    const sd_board *board;
    const sd_board *background;     /* may be NULL; the pairs that it has are weak evidence */
    uint64_t steps;                 /* about one for each arc read */
    sd_bearings bearings[SD_SIDES]; /* the last taken */
} sd_judge;

typedef struct {
    uint32_t node;
    int32_t votes; /* the evidence of the arcs that propose it */
    int32_t bonus;
} sd_candidate;

typedef struct {
    sd_candidate at[SD_MAX_CANDIDATES];
    uint32_t count;
    int32_t most_votes;
} sd_ballot;

void sd_propose(sd_judge *judge, int side, uint32_t node, sd_ballot *out);
/* The node's entry, which is added if need be; NULL if the ballot is full. */
sd_candidate *sd_ballot_entry(sd_ballot *ballot, uint32_t node);

/* How far a judge may go; each includes those before it. Bearings are taken only if the walk leaves a tie. */
typedef enum { SD_BY_VECTORS, SD_BY_WALK, SD_BY_BEARINGS } sd_scoring_depth;

typedef struct {
    uint32_t node; /* SD_NONE if there is no candidate */
    int32_t score, confidence;
    bool clashes;  /* one of the pair has an arc to a matched node that the other lacks */
    bool is_plain; /* proposed, unrivalled and all but equal: looking ahead would add nothing */
} sd_best_candidate;

/* Picks from an old node's ballot. */
sd_best_candidate sd_pick(sd_judge *judge, uint32_t node, const sd_ballot *ballot, sd_scoring_depth effort);

#endif
