#include "lts/lts.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

uint32_t sd_lts_source(const sd_lts *lts, uint32_t edge) {
    assert(edge < lts->edge_count);
    uint32_t low = 0, high = lts->state_count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        *(lts->first_edge[middle] <= edge ? &low : &high) = middle;
    }
    return low;
}

sd_span sd_lts_span(const sd_lts *lts, uint32_t edge) {
    uint32_t origin = lts->edges[edge].origin;
    if (origin == SD_NONE || !lts->origins[origin].count)
        return (sd_span){0};
    return lts->syntax->constructs[lts->origins[origin].constructs[0]].span;
}

const sd_attribute *sd_lts_attribute(const sd_lts *lts, const char *name) {
    for (uint32_t a = 0; a < lts->attribute_count; a++)
        if (strcmp(lts->attributes[a].name, name) == 0)
            return &lts->attributes[a];
    return NULL;
}

sd_status sd_lts_copy(sd_arena *arena, const sd_lts *lts, sd_lts **out) {
    SD_TRY(SD_NEW(arena, *out, 1));
    **out = *lts;
    return SD_OK;
}

sd_status sd_lts_copy_attributes(sd_arena *arena, sd_lts *lts, uint32_t more, sd_attribute **out) {
    SD_TRY(SD_NEW(arena, *out, (size_t)lts->attribute_count + more));
    for (uint32_t a = 0; a < lts->attribute_count; a++)
        (*out)[a] = lts->attributes[a];
    lts->attributes = *out;
    return SD_OK;
}

const char *sd_lts_state_name(const sd_lts *lts, uint32_t state, char buffer[SD_STATE_NAME_SIZE]) {
    assert(state < lts->state_count);
    if (lts->state_names)
        return lts->state_names[state];
    snprintf(buffer, SD_STATE_NAME_SIZE, "%u", state + lts->first_number);
    return buffer;
}

sd_status sd_lts_tree(sd_arena *arena, const sd_lts *lts, sd_tree *out) {
    SD_SCRATCH(scratch);
    uint32_t *queue, queued = 0;
    SD_TRY(SD_NEW(&scratch, queue, lts->state_count));
    SD_TRY(sd_new_nones(arena, lts->state_count, &out->depth));
    SD_TRY(sd_new_nones(arena, lts->state_count, &out->arrival));
    queue[queued++] = lts->initial;
    out->depth[lts->initial] = 0;
    for (uint32_t i = 0; i < queued; i++) {
        for (SD_EACH_EDGE(e, lts, queue[i])) {
            uint32_t target = lts->edges[e].target;
            if (out->depth[target] != SD_NONE)
                continue;
            out->depth[target] = out->depth[queue[i]] + 1;
            out->arrival[target] = e;
            queue[queued++] = target;
        }
    }
    return SD_OK;
}

sd_status sd_lts_size(const sd_lts *lts, sd_size *out) {
    *out = (sd_size){lts->state_count, lts->edge_count, lts->label_count, 0, lts->complete};
    for (uint32_t s = 0; s < lts->state_count; s++)
        out->deadlocks += sd_lts_is_deadlock(lts, s);
    if (!out->deadlocks || lts->syntax) /* every generated state was reached */
        return SD_OK;
    SD_SCRATCH(scratch);
    sd_tree tree;
    SD_TRY(sd_lts_tree(&scratch, lts, &tree));
    for (uint32_t s = 0; s < lts->state_count; s++)
        out->deadlocks -= sd_lts_is_deadlock(lts, s) && tree.depth[s] == SD_NONE;
    return SD_OK;
}
