#include "check/search/region.h"

#include "base/ids.h"

#include <string.h>

/* The working space of a check for cycles, for each node, and what fairness adds for each node and edge. */
enum { CYCLE_SEARCH_BYTES = 32, FAIR_NODE_BYTES = 16, FAIR_EDGE_BYTES = 4 };

sd_status sd_region_start(sd_region *region, sd_arena *arena, const sd_product *product, const int32_t *root) {
    sd_arena_free(arena);
    *region = (sd_region){.arena = arena,
                          .width = product->width,
                          .hidden_count = product->problem->model->hidden_count,
                          .fair = product->problem->fairness != SD_FAIR_NONE};
    uint32_t node;
    SD_TRY(sd_state_set_start(arena, region->width, region->hidden_count, root, &region->vectors));
    SD_TRY(sd_state_set_add(&region->vectors, root, &node));
    return SD_PUSH(arena, region->nodes, (sd_search_node){.parent = SD_NONE});
}

static sd_status make_fit(sd_state_set *set, uint32_t slot, int32_t value) {
    return sd_field_holds(&set->packer.fields[slot], value) ? SD_OK : sd_state_set_admit(set, slot, value);
}

static sd_status widen_for_edges(sd_state_set *set, const sd_product *product) {
    const sd_moves *moves = &product->moves;
    for (const sd_product_edge *edge = product->edges.at; edge < product->edges.at + product->edges.count; edge++) {
        for (uint32_t slot = 0; slot < SD_MONITOR_SLOTS; slot++)
            SD_TRY(make_fit(set, slot, edge->monitor[slot]));
        sd_move move = sd_edge_move(product, edge);
        for (uint32_t w = move.first_write; w < move.first_write + move.write_count; w++)
            SD_TRY(make_fit(set, SD_MONITOR_SLOTS + moves->writes.at[w].slot, moves->writes.at[w].value));
    }
    return SD_OK;
}

/* Packs the target of an edge by changing the packer's current node, and returns its hash. */
static uint32_t pack_target(const sd_packer *packer, const sd_product *product, const sd_product_edge *edge,
                            uint64_t *packed) {
    const sd_write *writes = product->moves.writes.at;
    sd_move move = sd_edge_move(product, edge);
    uint64_t sum = packer->sum;
    for (size_t w = 0; w < packer->words.count; w++)
        packed[w] = packer->words.at[w].current;
    for (uint32_t slot = 0; slot < SD_MONITOR_SLOTS; slot++)
        sum += sd_field_store(&packer->fields[slot], packed, edge->monitor[slot]);
    for (uint32_t w = move.first_write; w < move.first_write + move.write_count; w++)
        sum += sd_field_store(&packer->fields[SD_MONITOR_SLOTS + writes[w].slot], packed, writes[w].value);
    return sd_hash_of_sum(sum);
}

sd_status sd_region_add_targets(sd_region *region, uint32_t parent, const sd_product *product, uint32_t *targets) {
    sd_state_set *set = &region->vectors;
    size_t count = product->edges.count;
    SD_TRY(widen_for_edges(set, product));
    sd_state_set_get(set, parent);
    size_t words = set->packer.words.count;
    SD_TRY(SD_RESERVE(region->arena, region->packed, count * words));
    for (size_t i = 0; i < count; i++)
        targets[i] = pack_target(&set->packer, product, &product->edges.at[i], region->packed.at + i * words);
    SD_TRY(sd_state_set_add_packed(set, region->packed.at, targets, count));
    sd_search_node child = {.parent = parent, .depth = region->nodes.at[parent].depth + 1};
    for (size_t i = 0; i < count; i++)
        if (targets[i] == region->nodes.count) {
            child.component = sd_edge_move(product, &product->edges.at[i]).component;
            SD_TRY(SD_PUSH(region->arena, region->nodes, child));
        }
    return SD_OK;
}

/* With hidden slots a node keeps its first parent, since it keeps the hidden values that it got from there. */
void sd_region_reparent(sd_region *region, uint32_t node, uint32_t parent, uint16_t component) {
    sd_search_node *child = &region->nodes.at[node];
    if (child->expanded || region->hidden_count)
        return;
    child->parent = parent;
    child->depth = region->nodes.at[parent].depth + 1;
    child->component = component;
}

sd_status sd_region_store_edges(sd_region *region, uint32_t node, const sd_stored_edge *edges, size_t count) {
    if (!count || (node < region->first_edge.count && region->first_edge.at[node] != SD_NONE))
        return SD_OK;
    if (region->edges.count + count >= SD_NONE)
        return SD_NO_MEMORY;
    SD_TRY(sd_ids_cover(region->arena, &region->first_edge, node));
    SD_TRY(SD_RESERVE(region->arena, region->edges, count + 1));
    region->first_edge.at[node] = (uint32_t)region->edges.count;
    memcpy(region->edges.at + region->edges.count, edges, count * sizeof *edges);
    region->edges.count += count;
    region->edges.at[region->edges.count++] = (sd_stored_edge){.target = SD_NONE};
    return SD_OK;
}

sd_status sd_region_forget(sd_region *region, uint32_t *numbers) {
    SD_SCRATCH(scratch);
    sd_arena_adopt(&scratch, region->arena);
    sd_region old = *region;
    *region = (sd_region){.arena = old.arena, .width = old.width, .hidden_count = old.hidden_count, .fair = old.fair};
    SD_TRY(sd_state_set_start(region->arena, old.width, old.hidden_count, sd_state_set_get(&old.vectors, 0),
                              &region->vectors));
    for (uint32_t n = 0; n < old.nodes.count; n++)
        if (numbers[n] != SD_NONE) {
            SD_TRY(sd_state_set_add(&region->vectors, sd_state_set_get(&old.vectors, n), &numbers[n]));
            SD_TRY(SD_PUSH(region->arena, region->nodes, old.nodes.at[n]));
        }
    for (size_t n = 1; n < region->nodes.count; n++)
        if (region->nodes.at[n].parent != SD_NONE)
            region->nodes.at[n].parent = numbers[region->nodes.at[n].parent];
    return SD_OK;
}

uint64_t sd_region_bytes(const sd_region *region) {
    uint64_t turns = region->first_edge.count * FAIR_NODE_BYTES + region->edges.count * FAIR_EDGE_BYTES;
    return (region->fair ? turns : 0) + sd_state_set_bytes(&region->vectors) +
           region->nodes.capacity * sizeof(sd_search_node) +
           region->first_edge.count * (sizeof(uint32_t) + CYCLE_SEARCH_BYTES) +
           region->edges.capacity * sizeof(sd_stored_edge);
}

sd_status sd_region_path(sd_arena *arena, const sd_region *region, uint32_t node, sd_path *out) {
    uint32_t depth = region->nodes.at[node].depth;
    out->edges.count = 0;
    out->loop = SD_NONE;
    SD_TRY(SD_RESERVE(arena, out->edges, depth));
    out->edges.count = depth;
    for (; depth-- > 0; node = region->nodes.at[node].parent)
        out->edges.at[depth] = (sd_path_edge){{node, SD_ANY_EDGE}, SD_NONE};
    return SD_OK;
}
