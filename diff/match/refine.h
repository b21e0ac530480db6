/* Refinement: undoes the wrong guesses of growth, by trials (trial.h) that start wherever the matching has trouble.
 *
 * Trials start small. Those that hold their own are tried again at the next level, eight times as large, and one
 * that is winning runs on, so a whole region that was matched under the wrong symmetry can be turned over. Each level
 * has a credit of steps, which its gains earn back: where nothing is to be had, little is spent. */
#ifndef SD_DIFF_MATCH_REFINE_H
#define SD_DIFF_MATCH_REFINE_H

#include "diff/match/board.h"

/* The first pairs of a rival that led by far: perhaps a better place to start than the board had. */
typedef struct {
    sd_pair at[64];
    uint32_t count;
    int64_t lead;
} sd_nucleus;

typedef struct {
    sd_nucleus at[4]; /* those with the greatest leads, in that order */
    uint32_t count;
} sd_nuclei;

/* `survey` is that of the board, and its worth is kept up to date. The steps are at most linear in the arcs. */
sd_status sd_refine(sd_board *board, sd_survey *survey, sd_nuclei *nuclei);

#endif
