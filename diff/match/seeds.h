/* Candidates from afar: pairs that look alike though no matched neighbour proposes them.
 *
 * The nodes are split into buckets by a hash under which close vectors tend to collide. A bucket is scored as one
 * matrix product, each old node bids for its few best, and an assignment settles who gets which. */
#ifndef SD_DIFF_MATCH_SEEDS_H
#define SD_DIFF_MATCH_SEEDS_H

#include "diff/match/board.h"

/* Appends pairs, one to one, of the given nodes. If one of a pair is matched, the pair is more alike than that match.
 * Each `round` splits the nodes in another way; in even ones, those with a matched neighbour in common stay together.
 * O(nodes log nodes); adds its work to *steps. */
sd_status sd_find_seeds(sd_arena *arena, const sd_board *board, const sd_ids nodes[SD_SIDES], uint64_t round,
                        sd_pairs *seeds, uint64_t *steps);

#endif
