/* A breadth-first search over pairs of sets of states. Each side takes its own labels alone, and the shared labels
 * together with the other side. A side inserts labels if it needs more of its own than the other does to get to a
 * shared one. The other may need some too: in DVE, a new location between two others replaces one label by two. */
#include "compare/behaviour/insertions.h"

enum { BUDGET = 1 << 22, MOST_AHEAD = 4 };

typedef struct {
    uint32_t set[SD_SIDES];
    /* Since the last shared label: where the inserting side was then, how many more own labels it has taken than the
     * other side, and whether the other has taken any. */
    uint32_t before, ahead, other_moved;
} position;

typedef struct {
    sd_arena *arena;
    const sd_automaton *graph;
    uint32_t side;
    bool *is_own; /* by action: only one side has its label */
    sd_subsets subsets;
    sd_interner positions;
    sd_ids actions;
    bool found, other_moved;
} search;

static sd_status mark_own_actions(search *s, const sd_behaviour *b, uint32_t side) {
    const sd_lts *lts = b->diff->lts[side];
    sd_interner own = {.arena = s->arena};
    bool *is_own_label;
    SD_TRY(SD_NEW(s->arena, is_own_label, lts->label_count));
    for (uint32_t i = 0, id; i < b->diff->only_labels[side].count; i++)
        SD_TRY(sd_intern_text(&own, b->diff->only_labels[side].at[i], &id));
    for (uint32_t l = 0; l < lts->label_count; l++)
        is_own_label[l] = sd_interner_find_text(&own, b->diff->labels[side][l]) != SD_NONE;
    for (uint32_t e = 0; e < lts->edge_count; e++)
        s->is_own[b->action[side][b->side[side].edges[e].label]] |= is_own_label[lts->edges[e].label];
    return SD_OK;
}

static sd_status reach(search *s, position to) {
    uint32_t id;
    s->subsets.cost.steps += SD_KEY_STEPS;
    return sd_intern(&s->positions, &to, sizeof to, &id);
}

static sd_status take_alone(search *s, position p, uint32_t mover, uint32_t action) {
    SD_TRY(sd_subsets_after(&s->subsets, p.set[mover], action, &p.set[mover]));
    p.ahead = mover == s->side ? SD_MIN(p.ahead + 1, MOST_AHEAD) : p.ahead - 1;
    p.other_moved |= mover != s->side;
    return reach(s, p);
}

static sd_status take_together(search *s, position from, uint32_t action) {
    position to = {0};
    uint32_t directly;
    for (uint32_t side = 0; side < SD_SIDES; side++)
        SD_TRY(sd_subsets_after(&s->subsets, from.set[side], action, &to.set[side]));
    if (to.set[!s->side] == SD_EMPTY_SET)
        return SD_OK;
    SD_TRY(sd_subsets_after(&s->subsets, from.before, action, &directly));
    s->found = from.ahead && directly == SD_EMPTY_SET;
    s->other_moved = from.other_moved;
    to.before = to.set[s->side];
    return reach(s, to);
}

static bool is_over(const search *s) {
    return s->found || s->subsets.cost.steps > BUDGET;
}

static sd_status expand(search *s, position from, uint32_t mover) {
    s->actions.count = 0;
    for (SD_EACH_MEMBER(member, &s->subsets, from.set[mover]))
        for (SD_EACH_ARC(arc, sd_arcs_between(sd_automaton_arcs(s->graph, *member), s->graph->first_visible, SD_NONE)))
            SD_TRY(SD_PUSH(s->arena, s->actions, sd_arc_key(*arc)));
    s->subsets.cost.steps += s->actions.count;
    sd_ids_sort_distinct(&s->actions);
    for (size_t i = 0; i < s->actions.count && !is_over(s); i++) {
        if (s->is_own[s->actions.at[i]])
            SD_TRY(take_alone(s, from, mover, s->actions.at[i]));
        else if (mover == s->side)
            SD_TRY(take_together(s, from, s->actions.at[i]));
    }
    return SD_OK;
}

sd_status sd_find_insertions(sd_behaviour *b, uint32_t side, sd_comparison *c) {
    if (!b->diff->only_labels[side].count || !c->only[!side].witness || sd_both_mealy(b->diff))
        return SD_OK;
    SD_SCRATCH(scratch);
    search s = {.arena = &scratch, .graph = &b->graph, .side = side, .positions.arena = &scratch};
    position start = {0};
    SD_TRY(sd_behaviour_need_graph(b));
    SD_TRY(SD_NEW(&scratch, s.is_own, (size_t)b->graph.first_visible + sd_interner_count(&b->labels)));
    SD_TRY(sd_automaton_subsets(&scratch, &b->graph, &s.subsets));
    for (uint32_t each = 0; each < SD_SIDES; each++) {
        SD_TRY(mark_own_actions(&s, b, each));
        SD_TRY(sd_subsets_closure(&s.subsets, b->graph.root[each], &start.set[each]));
    }
    start.before = start.set[side];
    SD_TRY(reach(&s, start));
    for (uint32_t id = 0; id < sd_interner_count(&s.positions) && !is_over(&s); id++) {
        const position *at = sd_interned(&s.positions, id);
        SD_TRY(expand(&s, *at, side));
        if (at->ahead)
            SD_TRY(expand(&s, *at, !side));
    }
    c->only[side].labels_inserted |= s.found;
    c->only[!side].labels_inserted |= s.found && s.other_moved;
    return SD_OK;
}
