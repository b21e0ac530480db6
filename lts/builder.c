#include "lts/builder.h"

sd_status sd_builder_add(sd_builder *builder, uint32_t source, const char *label, uint32_t target) {
    uint32_t id;
    SD_TRY(sd_intern_text(&builder->labels, label, &id));
    return sd_builder_add_edge(builder, source, id, target);
}

/* A counting sort by label, and a stable one by source. */
sd_status sd_builder_finish(sd_builder *builder, uint32_t state_count, uint32_t initial, sd_lts **out) {
    SD_SCRATCH(scratch);
    uint32_t count = (uint32_t)builder->edges.count, label_count = sd_interner_count(&builder->labels);
    const sd_loose_edge *loose = builder->edges.at;
    uint32_t *first_edge, *first_of_label, *order;
    sd_edge *edges;
    uint8_t *flags;
    SD_TRY(SD_NEW(builder->arena, first_edge, (size_t)state_count + 2));
    SD_TRY(SD_NEW(builder->arena, edges, count));
    SD_TRY(SD_NEW(builder->arena, flags, state_count));
    SD_TRY(SD_NEW(builder->arena, *out, 1));
    SD_TRY(SD_NEW(&scratch, first_of_label, label_count + 1));
    SD_TRY(SD_NEW(&scratch, order, count));
    for (uint32_t i = 0; i < count; i++) {
        first_of_label[loose[i].edge.label + 1]++;
        first_edge[loose[i].source + 2]++;
    }
    for (uint32_t l = 0; l < label_count; l++)
        first_of_label[l + 1] += first_of_label[l];
    for (uint32_t s = 0; s < state_count; s++)
        first_edge[s + 2] += first_edge[s + 1];
    for (uint32_t i = 0; i < count; i++)
        order[first_of_label[loose[i].edge.label]++] = i;
    for (uint32_t i = 0; i < count; i++)
        edges[first_edge[loose[order[i]].source + 1]++] = loose[order[i]].edge;
    sd_release(builder->arena, loose);
    **out = (sd_lts){.name = "",
                     .state_count = state_count,
                     .edge_count = count,
                     .initial = initial,
                     .first_edge = first_edge,
                     .edges = edges,
                     .flags = flags,
                     .complete = true,
                     .labels = builder->labels.keys.at,
                     .label_count = label_count,
                     .tau = sd_interner_find_text(&builder->labels, SD_TAU)};
    return SD_OK;
}
