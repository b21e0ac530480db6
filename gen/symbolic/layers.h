/* The states by their distance from the initial one, for shortest paths. Layers are made as they are needed. */
#ifndef SD_GEN_SYMBOLIC_LAYERS_H
#define SD_GEN_SYMBOLIC_LAYERS_H

#include "gen/census.h"
#include "gen/symbolic/relations.h"

typedef struct {
    sd_relations *r;
    sd_ids at;
    sd_dd visited;  /* all of them */
    bool is_learnt; /* the moves of all reachable states are known, so that no layer needs learning */
} sd_layers;

/* There is no layer yet. `out` must not move. */
sd_status sd_layers_new(sd_relations *r, sd_layers *out);
/* Adds the next, and learns its moves. It is empty if all states have been visited. It may collect garbage. */
sd_status sd_add_layer(sd_layers *layers);
/* A shortest path to one of some reachable states. It may collect garbage. */
sd_status sd_path_to(sd_layers *layers, sd_arena *arena, sd_dd targets, sd_state_path *out);

#endif
