/* Finds the fragments with a union-find over each side's states. Matched states are joined on the old side, which
 * stands in for the new. */
#include "diff/fragments.h"

#include "base/sets.h"
#include "diff/patterns.h"

typedef struct {
    sd_arena *arena;
    const sd_diff *diff;
    sd_fragments *out;
    /* By state: first its parent in the sets, and then its fragment. */
    uint32_t *of_state[SD_SIDES], *of_edge[SD_SIDES];
} finder;

static bool is_matched(const finder *f, uint32_t side, uint32_t state) {
    return f->diff->states[side].change[state] <= SD_CHANGED;
}

static void connect(const finder *f, uint32_t side) {
    const sd_lts *lts = f->diff->lts[side];
    const uint32_t *partner = f->diff->states[side].partner;
    const uint8_t *change = f->diff->edges[side].change;
    for (uint32_t s = 0; s < lts->state_count; s++) {
        bool matched = is_matched(f, side, s);
        for (SD_EACH_EDGE(e, lts, s)) {
            uint32_t target = lts->edges[e].target;
            bool paired = change[e] <= SD_CHANGED;
            if (paired ? side == SD_NEW : matched != is_matched(f, side, target))
                continue;
            if (matched && side == SD_NEW)
                sd_sets_unite(f->of_state[SD_OLD], partner[s], partner[target]);
            else
                sd_sets_unite(f->of_state[side], s, target);
        }
    }
}

static sd_status new_fragment(const finder *f, uint32_t *id) {
    *id = (uint32_t)f->out->fragments.count;
    return SD_PUSH(f->arena, f->out->fragments, (sd_fragment){.pattern = SD_NONE});
}

static sd_status place_states(const finder *f, uint32_t side) {
    uint32_t *of_state = f->of_state[side];
    for (uint32_t s = 0; s < f->diff->lts[side]->state_count; s++) {
        if (side == SD_NEW && is_matched(f, side, s)) {
            of_state[s] = f->of_state[SD_OLD][f->diff->states[side].partner[s]];
            continue;
        }
        if (of_state[s] == s)
            SD_TRY(new_fragment(f, &of_state[s]));
        else
            of_state[s] = of_state[of_state[s]];
        f->out->fragments.at[of_state[s]].states++;
    }
    return SD_OK;
}

static sd_status place_edges(const finder *f, uint32_t side) {
    const sd_lts *lts = f->diff->lts[side];
    const uint8_t *change = f->diff->edges[side].change;
    for (uint32_t s = 0; s < lts->state_count; s++) {
        for (SD_EACH_EDGE(e, lts, s)) {
            uint32_t *fragment = &f->of_edge[side][e], target = lts->edges[e].target;
            bool paired = change[e] <= SD_CHANGED;
            if (paired || !is_matched(f, side, s))
                *fragment = f->of_state[side][s];
            else if (!is_matched(f, side, target))
                *fragment = f->of_state[side][target];
            else
                SD_TRY(new_fragment(f, fragment));
            f->out->fragments.at[*fragment].transitions += !paired || side == SD_OLD;
        }
    }
    return SD_OK;
}

sd_status sd_fragments_new(sd_arena *arena, const sd_diff *diff, const sd_fragments **out) {
    finder f = {.arena = arena, .diff = diff};
    SD_TRY(SD_NEW(arena, f.out, 1));
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        SD_TRY(sd_sets_new(arena, diff->lts[side]->state_count, &f.of_state[side]));
        SD_TRY(SD_NEW(arena, f.of_edge[side], diff->lts[side]->edge_count));
        f.out->of_state[side] = f.of_state[side];
        f.out->of_edge[side] = f.of_edge[side];
        connect(&f, side);
    }
    for (uint32_t side = 0; side < SD_SIDES; side++)
        SD_TRY(place_states(&f, side));
    for (uint32_t side = 0; side < SD_SIDES; side++)
        SD_TRY(place_edges(&f, side));
    *out = f.out;
    return sd_patterns_find(arena, diff, f.out);
}
