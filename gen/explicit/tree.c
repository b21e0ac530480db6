#include "gen/explicit/tree.h"

#include "base/hash.h"

#include <assert.h>
#include <string.h>

enum { INDEX_BITS = 16, TABLE_BITS = INDEX_BITS + 1 };
_Static_assert(SD_BLOCK_STATES <= 1 << INDEX_BITS, "an index fits in half a value");

/* A node has the half words from `first` up to `end`. */
typedef struct {
    uint32_t number, first, end;
} node;

static bool is_leaf(node n) {
    return n.end - n.first == 1;
}

static node left_of(node n) {
    return (node){n.number + 1, n.first, (n.first + n.end) / 2};
}

static node right_of(node n) {
    uint32_t middle = (n.first + n.end) / 2;
    return (node){n.number + 2 * (middle - n.first), middle, n.end};
}

/* ---- Compressing ---- */

typedef struct {
    sd_arena *scratch;
    const uint64_t *states;
    uint32_t words;
    sd_ids data;
    uint32_t *table; /* of places in `data`; one before the current list is free, so it is never cleared */
} builder;

/* Makes the node's list from its value in each state, and replaces those by their indices. */
static sd_status list_values(builder *b, node n, uint32_t *values) {
    SD_TRY(SD_RESERVE(b->scratch, b->data, SD_BLOCK_STATES));
    uint32_t *data = b->data.at, start = data[n.number] = (uint32_t)b->data.count, end = start;
    for (uint32_t s = 0; s < SD_BLOCK_STATES; s++) {
        size_t at = values[s] * SD_GOLDEN >> (64 - TABLE_BITS);
        while (b->table[at] >= start && data[b->table[at]] != values[s])
            at = (at + 1) % (1 << TABLE_BITS);
        data[end] = values[s];
        if (b->table[at] < start)
            b->table[at] = end++;
        values[s] = b->table[at] - start;
    }
    b->data.count = end;
    return SD_OK;
}

static sd_status add_node(builder *b, node n, uint32_t *indices) {
    if (is_leaf(n)) {
        for (size_t s = 0; s < SD_BLOCK_STATES; s++)
            indices[s] = (uint32_t)(b->states[s * b->words + n.first / 2] >> n.first % 2 * 32);
        return list_values(b, n, indices);
    }
    uint32_t *right;
    SD_TRY(add_node(b, left_of(n), indices));
    SD_TRY(SD_NEW(b->scratch, right, SD_BLOCK_STATES));
    SD_TRY(add_node(b, right_of(n), right));
    for (size_t s = 0; s < SD_BLOCK_STATES; s++)
        indices[s] |= right[s] << INDEX_BITS;
    sd_release(b->scratch, right);
    return list_values(b, n, indices);
}

sd_status sd_tree_new(sd_arena *arena, const uint64_t *states, uint32_t words, sd_state_tree *out) {
    SD_SCRATCH(scratch);
    builder b = {&scratch, states, words, .table = NULL};
    uint32_t *indices, *data, nodes = 4 * words - 1;
    SD_TRY(SD_NEW(&scratch, b.table, 1 << TABLE_BITS));
    SD_TRY(SD_NEW(&scratch, indices, SD_BLOCK_STATES));
    SD_TRY(SD_RESERVE(&scratch, b.data, nodes));
    b.data.count = nodes;
    SD_TRY(add_node(&b, (node){0, 0, 2 * words}, indices));
    assert(indices[SD_BLOCK_STATES - 1] == SD_BLOCK_STATES - 1);
    SD_TRY(SD_NEW(arena, data, b.data.count));
    *out = (sd_state_tree){memcpy(data, b.data.at, b.data.count * sizeof *data), words, b.data.count * sizeof *data};
    return SD_OK;
}

/* ---- Reading ---- */

static void get_node(const uint32_t *data, node n, uint32_t index, uint64_t *out) {
    for (; !is_leaf(n); n = right_of(n)) {
        uint32_t pair = data[data[n.number] + index];
        get_node(data, left_of(n), pair % (1 << INDEX_BITS), out);
        index = pair >> INDEX_BITS;
    }
    uint64_t half = data[data[n.number] + index];
    out[n.first / 2] = n.first % 2 ? out[n.first / 2] | half << 32 : half;
}

void sd_tree_get(const sd_state_tree *tree, uint32_t index, uint64_t *out) {
    assert(index < SD_BLOCK_STATES);
    get_node(tree->data, (node){0, 0, 2 * tree->words}, index, out);
}
