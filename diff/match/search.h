/* The heuristic part of the matcher: grow a matching from the anchors and from seeds, do that again with other vectors
 * while it is cheap, refine the best, and drop what only coincidence has matched. */
#ifndef SD_DIFF_MATCH_SEARCH_H
#define SD_DIFF_MATCH_SEARCH_H

#include "diff/match/board.h"

/* Fills a board that holds only the anchors. */
sd_status sd_search_matching(sd_board *board);

#endif
