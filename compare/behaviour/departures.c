#include "compare/behaviour/departures.h"

#include "compare/behaviour/behaviour.h"
#include "compare/behaviour/values.h"

#include <assert.h>

sd_status sd_trace_to(sd_arena *arena, const sd_diff *diff, uint32_t side, const sd_tree *tree, uint32_t state,
                      uint32_t edge, const sd_trace **out) {
    SD_SCRATCH(scratch);
    sd_lts lts = sd_renamed_side(diff, side);
    assert(tree->depth[state] != SD_NONE);
    sd_ids edges = {0};
    sd_trace *trace;
    SD_TRY(sd_tree_path(&scratch, &lts, tree, state, &edges));
    if (edge != SD_NONE)
        SD_TRY(SD_PUSH(&scratch, edges, edge));
    SD_TRY(SD_NEW(arena, trace, 1));
    *out = trace;
    return sd_trace_along(arena, &lts, edges.at, (uint32_t)edges.count, trace);
}

bool sd_departs(const sd_diff *diff, uint32_t side, uint32_t edge) {
    uint8_t change = diff->edges[side].change[edge];
    return change == SD_SAME ? diff->states[side].change[diff->lts[side]->edges[edge].target] == SD_CHANGED
                             : change != SD_UNDECIDED;
}

static sd_status find_departure(sd_arena *arena, const sd_diff *diff, uint32_t side, const sd_tree *tree,
                                sd_side_only *only) {
    const sd_lts *lts = diff->lts[side];
    uint32_t depth = SD_NONE, state = SD_NONE, edge = SD_NONE;
    if (diff->states[side].change[lts->initial] == SD_CHANGED)
        return sd_trace_to(arena, diff, side, tree, lts->initial, SD_NONE, &only->departure);
    for (uint32_t s = 0; s < lts->state_count; s++) {
        for (SD_EACH_EDGE(e, lts, s)) {
            if (tree->depth[s] < depth && sd_departs(diff, side, e)) {
                depth = tree->depth[state = s];
                edge = e;
            }
        }
    }
    return edge == SD_NONE ? SD_OK : sd_trace_to(arena, diff, side, tree, state, edge, &only->departure);
}

/* `other_tree` says which of the other side's states can be reached. */
static bool is_unshared_deadlock(const sd_diff *diff, uint32_t side, uint32_t state, const sd_tree *other_tree) {
    const sd_lts *other = diff->lts[!side];
    uint32_t partner = diff->states[side].partner[state];
    if (!sd_lts_is_deadlock(diff->lts[side], state) || diff->states[side].change[state] == SD_UNDECIDED)
        return false;
    if (partner == SD_NONE)
        return true;
    if (sd_lts_is_deadlock(other, partner))
        return !other_tree->depth || other_tree->depth[partner] == SD_NONE;
    return !(other->flags[partner] & SD_STATE_OPEN);
}

static sd_status find_deadlocks(sd_arena *arena, const sd_diff *diff, uint32_t side, const sd_tree trees[SD_SIDES],
                                sd_side_only *only) {
    const sd_tree *tree = &trees[side];
    uint32_t nearest = SD_NONE;
    for (uint32_t s = 0; s < diff->lts[side]->state_count; s++) {
        if (tree->depth[s] == SD_NONE || !is_unshared_deadlock(diff, side, s, &trees[!side]))
            continue;
        only->deadlocks++;
        if (nearest == SD_NONE || tree->depth[s] < tree->depth[nearest])
            nearest = s;
    }
    return nearest == SD_NONE ? SD_OK : sd_trace_to(arena, diff, side, tree, nearest, SD_NONE, &only->deadlock_trace);
}

/* Lists the variables that only this side has. Observable ones are behaviour, so they are listed even if no data is
 * compared. */
static sd_status find_variables(sd_arena *arena, const sd_comparison *c, uint32_t side, sd_names *out) {
    SD_SCRATCH(scratch);
    const sd_lts *lts = c->diff->lts[side];
    bool compares_data = c->diff->lts[!side]->attribute_count && c->options.diff.match != SD_MATCH_STRUCTURE;
    sd_interner shared = {.arena = &scratch};
    for (uint32_t a = 0, id; a < c->diff->attribute_count; a++)
        SD_TRY(sd_intern_text(&shared, c->diff->attributes[a].attribute[side]->name, &id));
    for (uint32_t a = 0; a < lts->attribute_count; a++) {
        bool only =
            ((lts->attributes[a].kind == SD_DATA && compares_data) || lts->attributes[a].kind == SD_OBSERVABLE) &&
            sd_interner_find_text(&shared, lts->attributes[a].name) == SD_NONE;
        if (only && !sd_parent_of(&lts->attributes[a]) && !sd_is_ignored(c, lts->attributes[a].name) &&
            !sd_observed_attribute(&c->observed, side, &lts->attributes[a]))
            SD_TRY(SD_PUSH(arena, *out, lts->attributes[a].name));
    }
    return SD_OK;
}

static bool needs_departure(const sd_comparison *c, uint32_t side) {
    const sd_diff *diff = c->diff;
    bool differs = diff->edge_counts[SD_SAME] < diff->lts[side]->edge_count || diff->state_counts[SD_CHANGED];
    return differs && (!c->only[side].witness || sd_is_unlabelled(diff->lts[side]));
}

sd_status sd_find_departures(sd_arena *arena, sd_comparison *c) {
    SD_SCRATCH(scratch);
    sd_tree trees[SD_SIDES] = {0};
    for (uint32_t side = 0; side < SD_SIDES; side++)
        if (c->size[side].deadlocks || needs_departure(c, side))
            SD_TRY(sd_lts_tree(&scratch, c->diff->lts[side], &trees[side]));
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        SD_TRY(find_variables(arena, c, side, &c->only[side].variables));
        if (c->size[side].deadlocks)
            SD_TRY(find_deadlocks(arena, c->diff, side, trees, &c->only[side]));
        if (needs_departure(c, side))
            SD_TRY(find_departure(arena, c->diff, side, &trees[side], &c->only[side]));
    }
    return SD_OK;
}
