/* The part of a product that a search has stored: numbered nodes, a spanning tree, and the edges that may lie on an
 * accepting cycle. A node takes its packed vector and about 30 bytes; a stored edge takes 8. */
#ifndef SD_CHECK_SEARCH_REGION_H
#define SD_CHECK_SEARCH_REGION_H

#include "check/property/product.h"

typedef struct {
    uint32_t parent; /* SD_NONE at the root, which is node 0 */
    uint32_t depth;
    uint16_t component; /* the process that moved from the parent to this node */
    bool queued : 1, expanded : 1, too_deep : 1;
    uint8_t visits; /* it stops at 255 */
} sd_search_node;

typedef struct {
    uint32_t target;
    uint32_t postponed;
} sd_stored_edge;

/* In a path, this value of `postponed` means that any edge to the target will do. No real edge has it. */
#define SD_ANY_EDGE UINT32_MAX

typedef struct {
    sd_stored_edge stored;
    uint32_t rank; /* among its source's stored edges, where it matters which process moves; else SD_NONE */
} sd_path_edge;

/* A path from the root. In a lasso, the last edge leads back to the source of edge number `loop`. */
typedef struct {
    SD_VEC(sd_path_edge) edges;
    uint32_t loop;
} sd_path;

typedef struct {
    sd_arena *arena;
    uint32_t width, hidden_count;
    bool fair; /* only fair cycles count */
    sd_state_set vectors;
    SD_VEC(sd_search_node) nodes;
    sd_ids first_edge;            /* by node; SD_NONE, or past the end, if it has no edges */
    SD_VEC(sd_stored_edge) edges; /* those of a node end with a target of SD_NONE */
    SD_VEC(uint64_t) packed;      /* working space */
} sd_region;

/* Frees the arena, which the region has to itself, and stores the root in it. */
sd_status sd_region_start(sd_region *region, sd_arena *arena, const sd_product *product, const int32_t *root);
/* Numbers the target of each edge of the product, which has just expanded `parent`. New nodes become its children. */
sd_status sd_region_add_targets(sd_region *region, uint32_t parent, const sd_product *product, uint32_t *targets);
/* Gives a node that is yet to be expanded another parent. */
void sd_region_reparent(sd_region *region, uint32_t node, uint32_t parent, uint16_t component);
/* Stores the edges of a node that may lie on an accepting cycle, unless they are stored already. */
sd_status sd_region_store_edges(sd_region *region, uint32_t node, const sd_stored_edge *edges, size_t count);

/* The stored edges of a node below first_edge.count. They end with a target of SD_NONE. */
static inline const sd_stored_edge *sd_region_edges(const sd_region *region, uint32_t node) {
    static const sd_stored_edge end = {.target = SD_NONE};
    uint32_t first = region->first_edge.at[node];
    return first == SD_NONE ? &end : &region->edges.at[first];
}

/* Forgets all edges, and the nodes whose entry in `numbers` is SD_NONE. The other entries become their new numbers. */
sd_status sd_region_forget(sd_region *region, uint32_t *numbers);

/* The bytes that it takes, together with its next growth and the working space of a check for cycles. */
uint64_t sd_region_bytes(const sd_region *region);

/* The path from the root to a node in the spanning tree. */
sd_status sd_region_path(sd_arena *arena, const sd_region *region, uint32_t node, sd_path *out);

#endif
