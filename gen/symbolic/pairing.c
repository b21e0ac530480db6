/* The shared states are split by the priority at which each side moves. Within one part, a kind of move is its patterns
 * and nothing else. Most patterns are the same on both sides, and pair off as they are. The rest may still give equal
 * transitions, such as when one side reads more. So those are spelled out, state by state, and pair off as sets. */
#include "gen/symbolic/pairing.h"

#include "gen/symbolic/counting.h"

/* What is still unpaired of one kind of move. */
typedef struct {
    uint32_t label, rule, side, kind;
    sd_dd patterns;
} item;

typedef struct {
    sd_arena *arena;
    sd_dd_store *d;
    const sd_relations *sides;
    sd_overlap *overlap;
    sd_unpaired *frontiers;
    sd_dd states; /* the part */
    sd_dd_tally *tally;
} pairing;

static int item_order(const void *a, const void *b) {
    const item *x = a, *y = b;
    return x->label != y->label ? sd_order_of(x->label, y->label)
           : x->rule != y->rule ? sd_order_of(x->rule, y->rule)
           : x->side != y->side ? sd_order_of(x->side, y->side)
                                : sd_order_of(x->kind, y->kind);
}

static void pair_off(sd_dd_store *d, item *items, size_t count, bool by_rule) {
    for (item *old = items, *first = items, *end = items + count; old < end && d->status == SD_OK; old++) {
        first = by_rule && first->rule != old->rule ? old : first;
        if (old->side != SD_OLD)
            continue;
        for (item *new = first; new < end && (!by_rule || new->rule == old->rule) && old->patterns; new ++) {
            sd_dd_spend(d, 1);
            if (new->side != SD_NEW)
                continue;
            sd_dd common = sd_dd_intersect(d, old->patterns, new->patterns);
            old->patterns = sd_dd_minus(d, old->patterns, common);
            new->patterns = sd_dd_minus(d, new->patterns, common);
        }
    }
}

/* Empties the items that have no transition in the part, and says whether both sides still have one. */
static sd_status drop_unused(const pairing *p, item *items, size_t count, bool *both) {
    SD_SCRATCH(scratch);
    bool has[SD_SIDES] = {0};
    for (item *i = items; i < items + count; i++) {
        sd_count transitions;
        SD_TRY(sd_dd_tally_matches(p->tally, &scratch, i->patterns, &transitions));
        i->patterns = transitions.value ? i->patterns : SD_DD_EMPTY;
        has[i->side] |= transitions.value != 0;
    }
    *both = has[SD_OLD] && has[SD_NEW];
    return SD_OK;
}

static sd_status add_to_frontier(const pairing *p, const item *left) {
    sd_unpaired *frontier = &p->frontiers[left->side];
    sd_rule_total total = {.rule = left->rule};
    SD_TRY(sd_dd_tally_matches(p->tally, p->arena, left->patterns, &total.transitions));
    if (left->side == SD_OLD)
        SD_TRY(sd_count_subtract(p->arena, p->overlap->transitions, total.transitions, &p->overlap->transitions));
    SD_TRY(SD_PUSH(p->arena, p->overlap->frontier[left->side], total));
    SD_TRY(SD_PUSH(p->arena, frontier->rules, left->rule));
    SD_TRY(SD_PUSH(p->arena, frontier->states, p->states));
    return SD_PUSH(p->arena, frontier->patterns, left->patterns);
}

static sd_status pair_label(const pairing *p, item *items, size_t count) {
    bool both;
    pair_off(p->d, items, count, true);
    SD_TRY(drop_unused(p, items, count, &both));
    if (both) {
        for (item *i = items; i < items + count; i++)
            i->patterns = sd_dd_transitions(p->d, p->states, i->patterns);
        pair_off(p->d, items, count, true);
        pair_off(p->d, items, count, false);
    }
    for (const item *i = items; i < items + count; i++)
        if (i->patterns != SD_DD_EMPTY)
            SD_TRY(add_to_frontier(p, i));
    sd_dd_collect_if_due(p->d);
    return p->d->status;
}

static sd_status pair_part(pairing *p, const uint32_t priorities[SD_SIDES]) {
    SD_SCRATCH(scratch);
    SD_VEC(item) items = {0};
    sd_count paired = p->overlap->transitions;
    SD_TRY(sd_dd_tally_new(&scratch, p->d, p->states, &p->tally));
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        const sd_relations *r = &p->sides[side];
        for (uint32_t k = 0; k < r->by_kind.count; k++) {
            sd_count transitions;
            if (sd_priority_of_kind(r, k) != priorities[side])
                continue;
            SD_TRY(SD_PUSH(&scratch, items,
                           (item){sd_kind_at(r, k)->label, sd_kind_at(r, k)->rule, side, k, r->by_kind.at[k]}));
            if (side != SD_OLD)
                continue;
            SD_TRY(sd_dd_tally_matches(p->tally, &scratch, r->by_kind.at[k], &transitions));
            SD_TRY(sd_count_add(&scratch, paired, transitions, &paired));
        }
    }
    SD_TRY(sd_count_copy(p->arena, paired, &p->overlap->transitions));
    if (items.count)
        qsort(items.at, items.count, sizeof *items.at, item_order);
    for (size_t first = 0, end = 0; first < items.count; first = end) {
        while (end < items.count && items.at[end].label == items.at[first].label)
            end++;
        SD_TRY(pair_label(p, items.at + first, end - first));
    }
    return SD_OK;
}

/* The states whose moves, if they have any, are of this priority. */
static sd_dd moving_at(const sd_relations *r, uint32_t priority, sd_dd states) {
    states = sd_not_preempted(r, priority, states);
    return priority ? sd_dd_minus(r->d, states, sd_not_preempted(r, priority - 1, states)) : states;
}

static int rule_order(const void *a, const void *b) {
    return sd_order_of(((const sd_rule_total *)a)->rule, ((const sd_rule_total *)b)->rule);
}

static sd_status add_up_rules(sd_arena *arena, sd_rule_total *totals, size_t *count) {
    size_t kept = 0;
    if (*count)
        qsort(totals, *count, sizeof *totals, rule_order);
    for (size_t i = 0; i < *count; i++) {
        if (kept && totals[kept - 1].rule == totals[i].rule)
            SD_TRY(sd_count_add(arena, totals[kept - 1].transitions, totals[i].transitions,
                                &totals[kept - 1].transitions));
        else
            totals[kept++] = totals[i];
    }
    *count = kept;
    return SD_OK;
}

sd_status sd_pair_transitions(sd_arena *arena, const sd_relations sides[SD_SIDES], sd_dd shared, sd_overlap *overlap,
                              sd_unpaired out[SD_SIDES]) {
    sd_dd_store *d = sides->d;
    sd_dd part = SD_DD_EMPTY;
    SD_DD_HOLD(d, shared);
    SD_DD_HOLD(d, part);
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        SD_TRY(sd_dd_add_roots(d, &out[side].states));
        SD_TRY(sd_dd_add_roots(d, &out[side].patterns));
    }
    for (uint32_t old = 0; old < sides[SD_OLD].priority_count; old++) {
        for (uint32_t new = 0; new < sides[SD_NEW].priority_count; new ++) {
            part = moving_at(&sides[SD_NEW], new, moving_at(&sides[SD_OLD], old, shared));
            if (part != SD_DD_EMPTY)
                SD_TRY(pair_part(&(pairing){arena, d, sides, overlap, out, part, NULL}, (uint32_t[]){old, new}));
        }
    }
    for (uint32_t side = 0; side < SD_SIDES; side++)
        SD_TRY(add_up_rules(arena, overlap->frontier[side].at, &overlap->frontier[side].count));
    return d->status;
}

sd_dd sd_unpaired_sources(sd_dd_store *d, const sd_unpaired *frontier, sd_list rules) {
    sd_dd found = SD_DD_EMPTY;
    for (size_t i = 0; i < frontier->rules.count && rules.count; i++)
        if (bsearch(&frontier->rules.at[i], rules.at, rules.count, sizeof *rules.at, sd_ids_order))
            found = sd_dd_union(d, found, sd_dd_select(d, frontier->states.at[i], frontier->patterns.at[i]));
    return found;
}
