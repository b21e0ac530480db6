/* A breadth-first search over pairs of sets of states, in which the side takes its own labels alone, and the other
 * labels together with the other side. */
#include "compare/behaviour/insertions.h"

enum { BUDGET = 1 << 22 };

typedef struct {
    uint32_t own, other;
    uint32_t before; /* where the side was before the own labels that it has just taken */
} position;

typedef struct {
    sd_arena *arena;
    const sd_automaton *graph;
    bool *is_own; /* by action */
    sd_subsets subsets;
    sd_interner positions;
    sd_ids actions;
    bool found;
} search;

static sd_status mark_own_actions(search *s, const sd_behaviour *b, uint32_t side) {
    const sd_lts *lts = b->diff->lts[side];
    sd_interner own = {.arena = s->arena};
    bool *is_own_label;
    SD_TRY(SD_NEW(s->arena, is_own_label, lts->label_count));
    SD_TRY(SD_NEW(s->arena, s->is_own, (size_t)b->graph.first_visible + sd_interner_count(&b->labels)));
    for (uint32_t i = 0, id; i < b->diff->only_labels[side].count; i++)
        SD_TRY(sd_intern_text(&own, b->diff->only_labels[side].at[i], &id));
    for (uint32_t l = 0; l < lts->label_count; l++)
        is_own_label[l] = sd_interner_find_text(&own, b->diff->labels[side][l]) != SD_NONE;
    for (uint32_t e = 0; e < lts->edge_count; e++)
        s->is_own[b->action[side][b->side[side].edges[e].label]] |= is_own_label[lts->edges[e].label];
    return SD_OK;
}

static sd_status take(search *s, position from, uint32_t action) {
    position to = from;
    uint32_t directly, id;
    SD_TRY(sd_subsets_after(&s->subsets, from.own, action, &to.own));
    if (!s->is_own[action]) {
        SD_TRY(sd_subsets_after(&s->subsets, from.other, action, &to.other));
        if (to.other == SD_EMPTY_SET)
            return SD_OK;
        SD_TRY(sd_subsets_after(&s->subsets, from.before, action, &directly));
        s->found |= directly == SD_EMPTY_SET;
        to.before = to.own;
    }
    s->subsets.cost.steps += SD_KEY_STEPS;
    return sd_intern(&s->positions, &to, sizeof to, &id);
}

static sd_status expand(search *s, position from) {
    s->actions.count = 0;
    for (SD_EACH_MEMBER(member, &s->subsets, from.own))
        for (SD_EACH_ARC(arc, sd_arcs_between(sd_automaton_arcs(s->graph, *member), s->graph->first_visible, SD_NONE)))
            SD_TRY(SD_PUSH(s->arena, s->actions, sd_arc_key(*arc)));
    s->subsets.cost.steps += s->actions.count;
    sd_ids_sort_distinct(&s->actions);
    for (size_t i = 0; i < s->actions.count && s->subsets.cost.steps < BUDGET; i++)
        SD_TRY(take(s, from, s->actions.at[i]));
    return SD_OK;
}

sd_status sd_find_insertions(sd_behaviour *b, uint32_t side, sd_comparison *c) {
    if (!b->diff->only_labels[side].count || !c->only[!side].witness)
        return SD_OK;
    SD_SCRATCH(scratch);
    search s = {.arena = &scratch, .graph = &b->graph, .positions.arena = &scratch};
    position start;
    uint32_t id;
    SD_TRY(sd_behaviour_need_graph(b));
    SD_TRY(mark_own_actions(&s, b, side));
    SD_TRY(sd_automaton_subsets(&scratch, &b->graph, &s.subsets));
    SD_TRY(sd_subsets_closure(&s.subsets, b->graph.root[side], &start.own));
    SD_TRY(sd_subsets_closure(&s.subsets, b->graph.root[!side], &start.other));
    start.before = start.own;
    SD_TRY(sd_intern(&s.positions, &start, sizeof start, &id));
    for (; id < sd_interner_count(&s.positions) && !s.found && s.subsets.cost.steps < BUDGET; id++)
        SD_TRY(expand(&s, *(const position *)sd_interned(&s.positions, id)));
    c->only[side].inserts_labels = s.found;
    return SD_OK;
}
