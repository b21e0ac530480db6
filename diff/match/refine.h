/* Refinement: undoes the wrong guesses of growth.
 *
 * A trial forces one pair together and grows a rival matching from it, over whatever was there. It keeps the best
 * prefix of those moves, as Kernighan and Lin do, finds new partners for the nodes that lost theirs, and is undone
 * unless the objective rose. Trials start small; those that hold their own are tried again at a larger size, and one
 * that is winning runs on, so a whole region that was matched under the wrong symmetry can be turned over. */
#ifndef SD_DIFF_MATCH_REFINE_H
#define SD_DIFF_MATCH_REFINE_H

#include "diff/match/board.h"

/* Ends when no trial helps, or after a number of steps that is linear in the arcs. */
sd_status sd_refine(sd_board *board);

#endif
