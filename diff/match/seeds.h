/* Finds seeds: pairs of nodes with similar vectors, anywhere in the graphs, that no matched neighbour need propose.
 *
 * Locality-sensitive hashing splits the nodes into buckets. All the pairs of a bucket are scored by one matrix product.
 * Each old node keeps its few best, and solving an assignment problem makes the pairs one to one. */
#ifndef SD_DIFF_MATCH_SEEDS_H
#define SD_DIFF_MATCH_SEEDS_H

#include "diff/match/partial.h"

/* Appends one-to-one pairs of the given nodes. A node that is already matched is paired only with a node more similar
 * than its partner. Each `round` hashes in another way; even rounds keep nodes with a matched neighbour in common
 * together. O(nodes log nodes); adds its work to *steps. */
sd_status sd_find_seeds(sd_arena *arena, const sd_partial_matching *matching, const sd_ids nodes[SD_SIDES],
                        uint64_t round, sd_pairs *seeds, uint64_t *steps);

#endif
