#include "gen/symbolic/saturate.h"

enum { IMAGE, CLOSE, SATURATE, OPERATIONS };

typedef struct {
    sd_dd_closure base;
    sd_relations *r;
    sd_saturation_watcher *watcher;
    void *context;
    bool is_stopped;
} saturation;

static bool goes_on(saturation *s, sd_dd part) {
    sd_dd_collect_if_due(s->r->d);
    s->is_stopped = s->is_stopped || s->r->d->status != SD_OK || !s->watcher(s->context, part);
    return !s->is_stopped;
}

/* The edges of `grown`, which is `before` and more, that `before` does not have. */
static sd_dd changed_edges(sd_dd_store *d, sd_dd before, sd_dd grown) {
    if (grown == before || d->status != SD_OK)
        return SD_DD_EMPTY;
    const sd_dd_node *old = sd_dd_at(d, before), *new = sd_dd_at(d, grown);
    size_t first = d->stack.count;
    for (uint32_t i = 0, j = 0; j < new->count; j++) {
        bool has_value = i < old->count && old->edges[i].value == new->edges[j].value;
        if (!has_value || old->edges[i].child != new->edges[j].child)
            sd_dd_push(d, new->edges[j].value, new->edges[j].child);
        i += has_value;
    }
    return sd_dd_make(d, new->level, first, SD_DD_EMPTY);
}

/* Saturates a node whose children are saturated. A union of saturated nodes is saturated. */
static sd_dd close_node(sd_dd_closure *closure, sd_dd states) {
    saturation *s = (saturation *)closure;
    sd_relations *r = s->r;
    sd_dd_store *d = r->d;
    uint32_t priority = r->priority_count - 1;
    size_t top = sd_top_index(r, priority, sd_position_of(r->layout, states));
    sd_dd closed = states, fresh = states, relation = SD_DD_EMPTY;
    if (!r->tops[top].count || sd_dd_recall(d, closure->operation + CLOSE, states, SD_DD_EMPTY, &closed))
        return closed;
    SD_DD_HOLD(d, states);
    SD_DD_HOLD(d, closed);
    SD_DD_HOLD(d, fresh);
    SD_DD_HOLD(d, relation);
    for (closed = states; fresh != SD_DD_EMPTY && goes_on(s, closed);) {
        sd_dd_fail(d, sd_learn_at_top(r, priority, fresh));
        relation = r->by_top.at[top];
        sd_dd grown = sd_dd_union(d, closed, sd_dd_image(d, fresh, relation, closure));
        fresh = changed_edges(d, closed, grown);
        closed = grown;
    }
    return sd_dd_remember(d, closure->operation + CLOSE, states, SD_DD_EMPTY, closed);
}

static sd_dd saturate(saturation *s, sd_dd states) {
    sd_dd_store *d = s->r->d;
    sd_dd result;
    if (sd_dd_recall(d, s->base.operation + SATURATE, states, SD_DD_EMPTY, &result))
        return result;
    size_t first = d->stack.count;
    for (uint32_t i = 0; i < sd_dd_at(d, states)->count; i++) {
        sd_dd_edge e = sd_dd_at(d, states)->edges[i];
        sd_dd_push(d, e.value, saturate(s, e.child));
    }
    result = states == SD_DD_UNIT ? states : sd_dd_make(d, sd_dd_at(d, states)->level, first, SD_DD_EMPTY);
    if (d->status == SD_OK)
        result = close_node(&s->base, result);
    return sd_dd_remember(d, s->base.operation + SATURATE, states, SD_DD_EMPTY, result);
}

sd_status sd_saturate(sd_relations *r, sd_saturation_watcher *watcher, void *context, sd_dd *reached) {
    sd_dd_store *d = r->d;
    saturation s = {{sd_dd_new_operations(d, OPERATIONS), close_node}, r, watcher, context, false};
    uint32_t highest = r->priority_count - 1;
    sd_dd fresh = *reached;
    SD_DD_HOLD(d, fresh);
    for (*reached = SD_DD_EMPTY; fresh != SD_DD_EMPTY;) {
        fresh = sd_dd_minus(d, saturate(&s, fresh), *reached);
        SD_TRY(sd_dd_assign(d, reached, sd_dd_union(d, *reached, fresh)));
        if (!goes_on(&s, *reached))
            break;
        SD_TRY(sd_learn(r, highest, fresh));
        fresh = sd_dd_minus(d, sd_successors(r, highest, fresh), *reached);
    }
    return d->status;
}
