#include "check/search/graph.h"

#include <string.h>

enum { CYCLE_SEARCH_BYTES = 32 }; /* for each node */

sd_status sd_graph_start(sd_graph *graph, sd_arena *arena, const sd_product *product, const int32_t *root) {
    sd_arena_free(arena);
    *graph = (sd_graph){.arena = arena, .width = product->width, .hidden_count = product->problem->model->hidden_count};
    uint32_t node;
    SD_TRY(sd_state_set_start(arena, graph->width, graph->hidden_count, root, &graph->vectors));
    SD_TRY(sd_state_set_add(&graph->vectors, root, &node));
    return SD_PUSH(arena, graph->nodes, (sd_node){.parent = SD_NONE});
}

sd_status sd_graph_add(sd_graph *graph, const int32_t *vector, uint32_t parent, uint16_t component, uint32_t *node) {
    SD_TRY(sd_state_set_add(&graph->vectors, vector, node));
    if (*node < graph->nodes.count)
        return SD_OK;
    sd_node child = {.parent = parent, .depth = graph->nodes.at[parent].depth + 1, .component = component};
    return SD_PUSH(graph->arena, graph->nodes, child);
}

/* A node keeps the hidden slots that it was first reached with, and so must keep that way. */
void sd_graph_adopt(sd_graph *graph, uint32_t node, uint32_t parent, uint16_t component) {
    sd_node *child = &graph->nodes.at[node];
    if (child->expanded || graph->hidden_count)
        return;
    child->parent = parent;
    child->depth = graph->nodes.at[parent].depth + 1;
    child->component = component;
}

sd_status sd_graph_connect(sd_graph *graph, uint32_t node, const sd_arc *arcs, size_t count) {
    if (!count || (node < graph->first_arc.count && graph->first_arc.at[node] != SD_NONE))
        return SD_OK;
    if (graph->arcs.count + count >= SD_NONE)
        return SD_NO_MEMORY;
    SD_TRY(sd_ids_cover(graph->arena, &graph->first_arc, node));
    SD_TRY(SD_RESERVE(graph->arena, graph->arcs, count + 1));
    graph->first_arc.at[node] = (uint32_t)graph->arcs.count;
    memcpy(graph->arcs.at + graph->arcs.count, arcs, count * sizeof *arcs);
    graph->arcs.count += count;
    graph->arcs.at[graph->arcs.count++] = (sd_arc){.target = SD_NONE};
    return SD_OK;
}

sd_status sd_graph_forget(sd_graph *graph, uint32_t *numbers) {
    SD_SCRATCH(scratch);
    sd_arena_adopt(&scratch, graph->arena);
    sd_graph old = *graph;
    *graph = (sd_graph){.arena = old.arena, .width = old.width, .hidden_count = old.hidden_count};
    SD_TRY(sd_state_set_start(graph->arena, old.width, old.hidden_count, sd_state_set_get(&old.vectors, 0),
                              &graph->vectors));
    for (uint32_t n = 0; n < old.nodes.count; n++)
        if (numbers[n] != SD_NONE) {
            SD_TRY(sd_state_set_add(&graph->vectors, sd_state_set_get(&old.vectors, n), &numbers[n]));
            SD_TRY(SD_PUSH(graph->arena, graph->nodes, old.nodes.at[n]));
        }
    for (size_t n = 1; n < graph->nodes.count; n++)
        if (graph->nodes.at[n].parent != SD_NONE)
            graph->nodes.at[n].parent = numbers[graph->nodes.at[n].parent];
    return SD_OK;
}

uint64_t sd_graph_bytes(const sd_graph *graph) {
    return sd_set_bytes(&graph->vectors) + graph->nodes.capacity * sizeof(sd_node) +
           graph->first_arc.count * (sizeof(uint32_t) + CYCLE_SEARCH_BYTES) + graph->arcs.capacity * sizeof(sd_arc);
}

sd_status sd_graph_path(sd_arena *arena, const sd_graph *graph, uint32_t node, sd_path *out) {
    uint32_t depth = graph->nodes.at[node].depth;
    out->arcs.count = 0;
    out->loop = SD_NONE;
    SD_TRY(SD_RESERVE(arena, out->arcs, depth));
    out->arcs.count = depth;
    for (; depth-- > 0; node = graph->nodes.at[node].parent)
        out->arcs.at[depth] = (sd_arc){node, SD_ANY_LINK};
    return SD_OK;
}
