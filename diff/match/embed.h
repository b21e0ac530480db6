/* The short cut for an edit that only adds behaviour, or only takes some away, in a system whose labels determine its
 * steps: follow both sides in lock step. */
#ifndef SD_DIFF_MATCH_EMBED_H
#define SD_DIFF_MATCH_EMBED_H

#include "diff/match/board.h"

/* Fills a board that holds only the anchors if that leaves no choice and keeps all the transitions of `side`.
 * Otherwise it leaves the board as it was. O(arcs), and far less when it fails. */
sd_status sd_embed(sd_board *board, int side, bool *embedded);

#endif
