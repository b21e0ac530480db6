/* Selection: grows a matching outwards from what is matched, surest pair first.
 *
 * A pair that several neighbours vouch for, and that has no close rival, is taken at once. Every other waits, and is
 * taken only when nothing surer is left and the walk has looked ahead. So all that follows from one guess is known
 * before the next is made, which keeps the choices in a symmetric graph consistent. */
#ifndef SD_DIFF_MATCH_GROW_H
#define SD_DIFF_MATCH_GROW_H

#include "diff/match/board.h"

typedef struct sd_grower sd_grower;

/* A floor of confidence that every candidate reaches. */
enum { SD_ANYTHING = INT32_MIN };

sd_status sd_grower_new(sd_arena *arena, const sd_graphs *graphs, sd_grower **out);
/* Forgets what was waiting, and turns to `board`. With a `background`, which is weak evidence, it is quick and rough:
 * it takes no offers and does not look ahead. */
void sd_grower_start(sd_grower *grower, sd_board *board, const sd_board *background);

/* Has the nodes of a pair that was lifted considered again, if they are still free. */
void sd_grower_wake(sd_grower *grower, sd_pair pair);
/* Makes a pair a candidate though no neighbour vouches for it. It replaces the old node's last offer. */
void sd_grower_offer(sd_grower *grower, sd_pair pair);
/* Wakes the neighbours of a pair that has been put on the board. */
void sd_grower_spread(sd_grower *grower, sd_pair pair);

/* Finds the surest pair of free nodes, if its confidence reaches `floor`. The caller puts it on the board. */
bool sd_grower_next(sd_grower *grower, int32_t floor, sd_pair *out);
/* Puts all such pairs on the board, and tells how many. Where one of them shows that an earlier pair was a worse
 * choice than another, it exchanges those at once, before the mistake can spread. */
uint32_t sd_grower_run(sd_grower *grower, int32_t floor);

/* The work done so far, about one for each arc read. */
uint64_t sd_grower_steps(const sd_grower *grower);

#endif
