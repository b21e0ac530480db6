#include "compare/contents/forced.h"

#include "base/intern.h"

static bool differ_in_data(const sd_diff *diff, const uint32_t states[SD_SIDES]) {
    for (const sd_shared_attribute *a = diff->attributes; a < diff->attributes + diff->attribute_count; a++)
        if (a->attribute[SD_OLD]->kind == SD_DATA && !sd_values_agree(a, states[SD_OLD], states[SD_NEW]))
            return true;
    return false;
}

/* The target of a state's one transition with this label, or SD_NONE. */
static uint32_t sole_target(const sd_diff *diff, uint32_t side, uint32_t state, const char *label) {
    const sd_lts *lts = diff->lts[side];
    uint32_t target = SD_NONE, count = 0;
    for (SD_EACH_EDGE(e, lts, state)) {
        if (strcmp(diff->labels[side][lts->edges[e].label], label) != 0)
            continue;
        target = lts->edges[e].target;
        count++;
    }
    return count == 1 ? target : SD_NONE;
}

sd_status sd_differs_when_forced(const sd_diff *diff, bool *out) {
    SD_SCRATCH(scratch);
    const sd_lts *old = diff->lts[SD_OLD];
    sd_interner pairs = {.arena = &scratch};
    uint32_t next[SD_SIDES] = {old->initial, diff->lts[SD_NEW]->initial}, id;
    SD_TRY(sd_intern(&pairs, next, sizeof next, &id));
    *out = false;
    for (uint32_t i = 0; i < SD_MIN(sd_interner_count(&pairs), 2 * old->state_count) && !*out; i++) {
        const uint32_t *states = sd_interned(&pairs, i);
        *out = differ_in_data(diff, states);
        for (SD_EACH_EDGE(e, old, states[SD_OLD])) {
            for (uint32_t side = 0; side < SD_SIDES; side++)
                next[side] = sole_target(diff, side, states[side], diff->labels[SD_OLD][old->edges[e].label]);
            if (next[SD_OLD] != SD_NONE && next[SD_NEW] != SD_NONE)
                SD_TRY(sd_intern(&pairs, next, sizeof next, &id));
        }
    }
    return SD_OK;
}
