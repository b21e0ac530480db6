/* Tarjan's algorithm. igraph has it too, but would need a copy of the graph several times its size, promises no order
 * of the components, and serves one thread at a time. */
#include "lts/scc.h"

#include <assert.h>

typedef struct {
    uint32_t node, cursor, low;
} frame;

typedef struct {
    sd_arena *arena;
    uint32_t *order, visited; /* by node: when it was entered, from 1 */
    sd_ids unassigned;        /* entered, and in no component yet */
    SD_VEC(frame) path;
    sd_classes *components;
} tarjan;

static sd_status enter(tarjan *t, uint32_t node) {
    t->order[node] = ++t->visited;
    SD_TRY(SD_PUSH(t->arena, t->unassigned, node));
    return SD_PUSH(t->arena, t->path, (frame){node, 0, t->order[node]});
}

static void leave(tarjan *t) {
    frame done = t->path.at[--t->path.count];
    if (done.low < t->order[done.node]) {
        frame *parent = &t->path.at[t->path.count - 1];
        parent->low = SD_MIN(parent->low, done.low);
        return;
    }
    while (t->components->of[done.node] == SD_NONE)
        t->components->of[t->unassigned.at[--t->unassigned.count]] = t->components->count;
    t->components->count++;
}

sd_status sd_scc(sd_arena *arena, const void *graph, uint32_t node_count, sd_next_successor *next, sd_classes *out) {
    SD_SCRATCH(scratch);
    tarjan t = {.arena = &scratch, .components = out};
    out->count = 0;
    SD_TRY(sd_new_nones(arena, node_count, &out->of));
    SD_TRY(SD_NEW(&scratch, t.order, node_count));
    for (uint32_t root = 0; root < node_count; root++) {
        if (!t.order[root])
            SD_TRY(enter(&t, root));
        while (t.path.count) {
            frame *top = &t.path.at[t.path.count - 1];
            uint32_t target = next(graph, top->node, &top->cursor);
            assert(target == SD_NONE || target < node_count);
            if (target == SD_NONE)
                leave(&t);
            else if (!t.order[target])
                SD_TRY(enter(&t, target));
            else if (out->of[target] == SD_NONE)
                top->low = SD_MIN(top->low, t.order[target]);
        }
        assert(!t.unassigned.count);
    }
    return SD_OK;
}
