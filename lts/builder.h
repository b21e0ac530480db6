/* Makes an LTS from edges that come in any order. */
#ifndef SD_LTS_BUILDER_H
#define SD_LTS_BUILDER_H

#include "base/intern.h"
#include "lts/lts.h"

typedef struct {
    uint32_t source;
    sd_edge edge;
} sd_builder_edge;

typedef struct {
    sd_arena *arena;
    sd_interner labels;
    SD_VEC(sd_builder_edge) edges;
} sd_builder;

static inline sd_builder sd_builder_start(sd_arena *arena) {
    return (sd_builder){.arena = arena, .labels = {.arena = arena}};
}

/* `label` is an id in builder->labels. */
static inline sd_status sd_builder_add_edge(sd_builder *builder, uint32_t source, uint32_t label, uint32_t target) {
    return SD_PUSH(builder->arena, builder->edges, (sd_builder_edge){source, {label, target, SD_NONE}});
}

sd_status sd_builder_add(sd_builder *builder, uint32_t source, const char *label, uint32_t target);
/* Ends the builder. Every state named must be below `state_count`. The caller may go on to give the LTS a name,
 * attributes and the like. O(states + edges). */
sd_status sd_builder_finish(sd_builder *builder, uint32_t state_count, uint32_t initial, sd_lts **out);

/* Sorts the edges of each state by label, and otherwise keeps their order. */
sd_status sd_sort_edges(sd_edge *edges, const uint32_t *first_edge, uint32_t state_count);

#endif
