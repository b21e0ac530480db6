#include "gen/symbolic/layout.h"

#include "gen/symbolic/order.h"

#include <assert.h>

/* Numbers the slots that vary, as they are declared. */
static sd_status find_varying(sd_arena *arena, const sd_model *const models[SD_SIDES],
                              const sd_groups *const groups[SD_SIDES], sd_layout *out) {
    SD_SCRATCH(scratch);
    bool *is_written;
    SD_TRY(SD_NEW(&scratch, is_written, models[0]->slot_count));
    for (uint32_t side = 0; side < SD_SIDES && models[side]; side++)
        for (const sd_group *g = groups[side]->at; g != groups[side]->at + groups[side]->count; g++)
            for (uint32_t i = 0; i < g->writes.count; i++)
                is_written[g->writes.at[i]] = true;
    SD_TRY(sd_new_nones(arena, models[0]->slot_count, &out->positions));
    for (uint32_t slot = 0; slot < models[0]->slot_count; slot++) {
        if (!is_written[slot] && (!models[1] || models[0]->initial[slot] == models[1]->initial[slot]))
            continue;
        out->positions[slot] = (uint32_t)out->slots.count;
        SD_TRY(SD_PUSH(arena, out->slots, slot));
    }
    return SD_OK;
}

static sd_status add_positions(sd_arena *arena, const sd_layout *layout, sd_list slots, sd_ids *out) {
    for (uint32_t i = 0; i < slots.count; i++)
        if (layout->positions[slots.at[i]] != SD_NONE)
            SD_TRY(SD_PUSH(arena, *out, layout->positions[slots.at[i]]));
    return SD_OK;
}

sd_status sd_layout_new(sd_arena *arena, sd_dd_store *d, const sd_model *const models[SD_SIDES],
                        const sd_groups *const groups[SD_SIDES], sd_layout *out) {
    SD_SCRATCH(scratch);
    sd_slab slab = {.arena = &scratch};
    SD_VEC(sd_group) numbered = {0};
    sd_ids reads = {0}, writes = {0};
    uint32_t *order;
    *out = (sd_layout){.d = d};
    SD_TRY(find_varying(arena, models, groups, out));
    for (uint32_t side = 0; side < SD_SIDES && models[side]; side++) {
        SD_TRY(SD_RESERVE(&scratch, numbered, groups[side]->count));
        for (const sd_group *g = groups[side]->at; g != groups[side]->at + groups[side]->count; g++) {
            reads.count = writes.count = 0;
            SD_TRY(add_positions(&scratch, out, g->reads, &reads));
            SD_TRY(add_positions(&scratch, out, g->writes, &writes));
            SD_TRY(sd_group_new(&slab, &reads, &writes, g->priority, &numbered.at[numbered.count++]));
        }
    }
    SD_TRY(sd_order_slots(&scratch, d, (uint32_t)out->slots.count, numbered.at, numbered.count, &order));
    for (size_t p = 0; p < out->slots.count; p++)
        order[p] = out->slots.at[order[p]];
    for (uint32_t p = 0; p < out->slots.count; p++)
        out->positions[out->slots.at[p] = order[p]] = p;
    return SD_OK;
}

static int cell_order(const void *a, const void *b) {
    return sd_order_of(((const sd_dd_cell *)a)->level, ((const sd_dd_cell *)b)->level);
}

sd_dd sd_pattern_of(const sd_layout *layout, sd_list slots, const int32_t *state) {
    SD_SCRATCH(scratch);
    sd_dd_cell *cells;
    size_t count = 0;
    if (SD_NEW(&scratch, cells, slots.count) != SD_OK) {
        sd_dd_fail(layout->d, SD_NO_MEMORY);
        return SD_DD_EMPTY;
    }
    for (uint32_t i = 0; i < slots.count; i++)
        if (layout->positions[slots.at[i]] != SD_NONE)
            cells[count++] = (sd_dd_cell){2 * layout->positions[slots.at[i]], state[slots.at[i]]};
    qsort(cells, count, sizeof *cells, cell_order);
    return sd_dd_insert(layout->d, SD_DD_EMPTY, cells, count);
}

void sd_take_least(const sd_layout *layout, sd_dd projection, int32_t *state) {
    assert(projection != SD_DD_EMPTY);
    for (const sd_dd_node *n = sd_dd_at(layout->d, projection); n->count; n = sd_dd_at(layout->d, n->edges[0].child))
        state[layout->slots.at[n->level / 2]] = n->edges[0].value;
}

bool sd_has_state(const sd_layout *layout, sd_dd states, const int32_t *state) {
    for (size_t p = 0; p < layout->slots.count; p++)
        states = sd_dd_child(layout->d, states, state[layout->slots.at[p]]);
    return states == SD_DD_UNIT;
}
