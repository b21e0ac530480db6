#include "lts/builder.h"

#include <assert.h>
#include <stdlib.h>

enum { LONGEST_INSERTION_SORT = 64, LOOK_AHEAD = 16 };

sd_status sd_builder_add(sd_builder *builder, uint32_t source, const char *label, uint32_t target) {
    uint32_t id;
    SD_TRY(sd_intern_text(&builder->labels, label, &id));
    return sd_builder_add_edge(builder, source, id, target);
}

static void sort_few(sd_edge *edges, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        sd_edge edge = edges[i];
        uint32_t j = i;
        for (; j && edges[j - 1].label > edge.label; j--)
            edges[j] = edges[j - 1];
        edges[j] = edge;
    }
}

typedef struct {
    sd_edge edge;
    uint32_t rank;
} ranked_edge;

static int by_label_then_rank(const void *left, const void *right) {
    const ranked_edge *a = left, *b = right;
    return (a->edge.label != b->edge.label ? a->edge.label < b->edge.label : a->rank < b->rank) ? -1 : 1;
}

static sd_status sort_many(sd_edge *edges, uint32_t count) {
    SD_SCRATCH(scratch);
    ranked_edge *ranked;
    SD_TRY(SD_NEW(&scratch, ranked, count));
    for (uint32_t i = 0; i < count; i++)
        ranked[i] = (ranked_edge){edges[i], i};
    qsort(ranked, count, sizeof *ranked, by_label_then_rank);
    for (uint32_t i = 0; i < count; i++)
        edges[i] = ranked[i].edge;
    return SD_OK;
}

sd_status sd_sort_edges(sd_edge *edges, const uint32_t *first_edge, uint32_t state_count) {
    for (uint32_t s = 0; s < state_count; s++) {
        uint32_t count = first_edge[s + 1] - first_edge[s];
        if (count > LONGEST_INSERTION_SORT)
            SD_TRY(sort_many(edges + first_edge[s], count));
        else if (count > 1)
            sort_few(edges + first_edge[s], count);
    }
    return SD_OK;
}

/* A counting sort. `first_edge` starts as zeros, with a spare element at the end. */
static void group_by_source(const sd_builder_edge *unsorted, uint32_t count, uint32_t state_count, uint32_t *first_edge,
                            sd_edge *edges) {
    for (uint32_t i = 0; i < count; i++) {
        assert(unsorted[i].source < state_count && unsorted[i].edge.target < state_count);
        first_edge[unsorted[i].source + 2]++;
    }
    for (uint32_t s = 0; s < state_count; s++)
        first_edge[s + 2] += first_edge[s + 1];
    uint32_t *next = first_edge + 1;
    for (uint32_t i = 0; i < count; i++) {
        if (i + LOOK_AHEAD < count)
            __builtin_prefetch(&edges[next[unsorted[i + LOOK_AHEAD].source]], 1);
        edges[next[unsorted[i].source]++] = unsorted[i].edge;
    }
}

sd_status sd_builder_finish(sd_builder *builder, uint32_t state_count, uint32_t initial, sd_lts **out) {
    assert(initial < state_count);
    uint32_t count = (uint32_t)builder->edges.count, *first_edge;
    sd_edge *edges;
    uint8_t *flags;
    SD_TRY(SD_NEW(builder->arena, first_edge, (size_t)state_count + 2));
    SD_TRY(SD_NEW(builder->arena, edges, count));
    SD_TRY(SD_NEW(builder->arena, flags, state_count));
    SD_TRY(SD_NEW(builder->arena, *out, 1));
    group_by_source(builder->edges.at, count, state_count, first_edge, edges);
    sd_release(builder->arena, builder->edges.at);
    **out = (sd_lts){.name = "",
                     .state_count = state_count,
                     .edge_count = count,
                     .initial = initial,
                     .first_edge = first_edge,
                     .edges = edges,
                     .flags = flags,
                     .complete = true,
                     .labels = builder->labels.keys.at,
                     .label_count = sd_interner_count(&builder->labels),
                     .tau = sd_interner_find_text(&builder->labels, SD_TAU)};
    return sd_sort_edges(edges, first_edge, state_count);
}
