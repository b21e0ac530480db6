/* Tree compression of packed states (Blom et al., 2008; Laarman et al., 2011). A state is cut in halves, down to pieces
 * of 32 bits. Each node of that tree lists its distinct values once, and a value of an inner node is a pair of indices
 * into its children's lists. States that differ in a few processes share all the rest.
 *
 * Here each *block* of consecutive states has a tree of its own, which is made at once and then only read. So the
 * indices have 16 bits, no hash table is kept, and threads need no locks. */
#ifndef SD_GEN_EXPLICIT_TREE_H
#define SD_GEN_EXPLICIT_TREE_H

#include "base/arena.h"

enum { SD_BLOCK_STATES = 1 << 16 };

typedef struct {
    /* For each node in preorder, where in this array its list begins; then the lists. The root's has every state. */
    const uint32_t *data;
    uint32_t words; /* of a state */
    size_t bytes;
} sd_state_tree;

/* Compresses SD_BLOCK_STATES states, which must all differ, into one allocation. */
sd_status sd_tree_new(sd_arena *arena, const uint64_t *states, uint32_t words, sd_state_tree *out);
/* O(words). */
void sd_tree_get(const sd_state_tree *tree, uint32_t index, uint64_t *out);

#endif
