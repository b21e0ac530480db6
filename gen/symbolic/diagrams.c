#include "gen/symbolic/diagrams.h"

#include <assert.h>
#include <stdlib.h>

enum { UNION = 1, MINUS, INTERSECT, EXCLUDE, PROJECT, IMAGE, TRANSITIONS };

enum { MOST_SORTED_BY_INSERTION = 32 };

static inline uint32_t level_of(const sd_dd_store *d, sd_dd node) {
    return sd_dd_at(d, node)->level;
}

static inline sd_dd_edge edge_of(const sd_dd_store *d, sd_dd node, uint32_t i) {
    return sd_dd_at(d, node)->edges[i];
}

/* A diagram as seen from a level that is not below its own. */
typedef struct {
    uint32_t count;
    sd_dd node, any;
} view;

static inline view view_from(const sd_dd_store *d, uint32_t level, sd_dd node) {
    const sd_dd_node *n = sd_dd_at(d, node);
    assert(n->level >= level);
    return n->level == level ? (view){n->count, node, n->any} : (view){0, SD_DD_EMPTY, node};
}

sd_dd sd_dd_child(const sd_dd_store *d, sd_dd node, int32_t value) {
    const sd_dd_edge *edges = sd_dd_at(d, node)->edges;
    uint32_t count = sd_dd_at(d, node)->count;
    if (!count)
        return SD_DD_EMPTY;
    for (; count > 1; count -= count / 2)
        edges += edges[count / 2].value <= value ? count / 2 : 0;
    return edges->value == value ? edges->child : SD_DD_EMPTY;
}

/* ---- Sets ---- */

sd_dd sd_dd_insert(sd_dd_store *d, sd_dd set, const sd_dd_cell *cells, size_t count) {
    if (!count)
        return sd_dd_union(d, set, SD_DD_UNIT);
    uint32_t level = SD_MIN(level_of(d, set), cells->level), i = 0;
    view v = view_from(d, level, set);
    size_t first = d->stack.count;
    if (level < cells->level) {
        v.any = sd_dd_insert(d, v.any, cells, count);
    } else {
        for (; i < v.count && edge_of(d, set, i).value < cells->value; i++)
            sd_dd_push(d, edge_of(d, set, i).value, edge_of(d, set, i).child);
        sd_dd child = i < v.count && edge_of(d, set, i).value == cells->value ? edge_of(d, set, i++).child : 0;
        sd_dd_push(d, cells->value, sd_dd_insert(d, child, cells + 1, count - 1));
    }
    for (; i < v.count; i++)
        sd_dd_push(d, edge_of(d, set, i).value, edge_of(d, set, i).child);
    return sd_dd_make(d, level, first, v.any);
}

static sd_dd merge(sd_dd_store *d, uint32_t operation, sd_dd a, sd_dd b);

static inline sd_dd combine(sd_dd_store *d, uint32_t operation, sd_dd a, sd_dd b) {
    if (a == b)
        return operation == MINUS ? SD_DD_EMPTY : a;
    if (a == SD_DD_EMPTY || b == SD_DD_EMPTY)
        return operation == UNION ? a | b : operation == MINUS ? a : SD_DD_EMPTY;
    return operation == MINUS || a < b ? merge(d, operation, a, b) : merge(d, operation, b, a);
}

static sd_dd merge(sd_dd_store *d, uint32_t operation, sd_dd a, sd_dd b) {
    sd_dd result;
    if (sd_dd_recall(d, operation, a, b, &result))
        return result;
    uint32_t level = SD_MIN(level_of(d, a), level_of(d, b));
    view left = view_from(d, level, a), right = view_from(d, level, b);
    size_t first = d->stack.count;
    for (uint32_t i = 0, j = 0; i < left.count || j < right.count;) {
        const sd_dd_edge none = {INT32_MAX, SD_DD_EMPTY};
        sd_dd_edge x = i < left.count ? edge_of(d, a, i) : none, y = j < right.count ? edge_of(d, b, j) : none;
        int32_t value = SD_MIN(x.value, y.value);
        sd_dd of_a = x.value == value ? x.child : SD_DD_EMPTY, of_b = y.value == value ? y.child : SD_DD_EMPTY;
        i += of_a != SD_DD_EMPTY;
        j += of_b != SD_DD_EMPTY;
        sd_dd_push(d, value, combine(d, operation, of_a, of_b));
    }
    d->work += (left.count + right.count) / 4;
    sd_dd any = combine(d, operation, left.any, right.any);
    return sd_dd_remember(d, operation, a, b, sd_dd_make(d, level, first, any));
}

sd_dd sd_dd_union(sd_dd_store *d, sd_dd a, sd_dd b) {
    return combine(d, UNION, a, b);
}

sd_dd sd_dd_minus(sd_dd_store *d, sd_dd a, sd_dd b) {
    return combine(d, MINUS, a, b);
}

sd_dd sd_dd_intersect(sd_dd_store *d, sd_dd a, sd_dd b) {
    return combine(d, INTERSECT, a, b);
}

/* ---- States and patterns ---- */

sd_dd sd_dd_exclude(sd_dd_store *d, sd_dd states, sd_dd patterns) {
    sd_dd result;
    if (states == SD_DD_EMPTY || patterns == SD_DD_EMPTY)
        return states;
    if (patterns == SD_DD_UNIT)
        return SD_DD_EMPTY;
    if (sd_dd_recall(d, EXCLUDE, states, patterns, &result))
        return result;
    uint32_t level = level_of(d, states);
    if (level_of(d, patterns) < level) {
        assert(level_of(d, patterns) % 2);
        result = sd_dd_exclude(d, states, sd_dd_at(d, patterns)->any);
        for (uint32_t i = 0; i < sd_dd_at(d, patterns)->count; i++)
            result = sd_dd_exclude(d, result, edge_of(d, patterns, i).child);
        return sd_dd_remember(d, EXCLUDE, states, patterns, result);
    }
    view here = view_from(d, level, patterns);
    size_t first = d->stack.count;
    uint32_t count = sd_dd_at(d, states)->count;
    for (uint32_t i = 0; i < count; i++) {
        sd_dd_edge e = edge_of(d, states, i);
        sd_dd_push(d, e.value,
                   sd_dd_exclude(d, sd_dd_exclude(d, e.child, here.any), sd_dd_child(d, here.node, e.value)));
    }
    d->work += count;
    return sd_dd_remember(d, EXCLUDE, states, patterns, sd_dd_make(d, level, first, SD_DD_EMPTY));
}

sd_dd sd_dd_select(sd_dd_store *d, sd_dd states, sd_dd patterns) {
    return sd_dd_minus(d, states, sd_dd_exclude(d, states, patterns));
}

sd_dd sd_dd_project(sd_dd_store *d, sd_dd states, sd_dd support) {
    sd_dd result;
    if (states == SD_DD_EMPTY || support == SD_DD_UNIT)
        return states == SD_DD_EMPTY ? SD_DD_EMPTY : SD_DD_UNIT;
    if (sd_dd_recall(d, PROJECT, states, support, &result))
        return result;
    uint32_t level = level_of(d, states), count = sd_dd_at(d, states)->count;
    d->work += count / 2;
    if (level < level_of(d, support)) {
        result = SD_DD_EMPTY;
        for (uint32_t i = 0; i < count; i++)
            result = sd_dd_union(d, result, sd_dd_project(d, edge_of(d, states, i).child, support));
        return sd_dd_remember(d, PROJECT, states, support, result);
    }
    assert(level == level_of(d, support));
    size_t first = d->stack.count;
    for (uint32_t i = 0; i < count; i++) {
        sd_dd_edge e = edge_of(d, states, i);
        sd_dd_push(d, e.value, sd_dd_project(d, e.child, edge_of(d, support, 0).child));
    }
    return sd_dd_remember(d, PROJECT, states, support, sd_dd_make(d, level, first, SD_DD_EMPTY));
}

/* ---- Relations ---- */

static int edge_order(const void *a, const void *b) {
    const sd_dd_edge *x = a, *y = b;
    return x->value != y->value ? (x->value > y->value) - (x->value < y->value) : sd_order_of(x->child, y->child);
}

static void sort_edges(sd_dd_edge *edges, size_t count) {
    size_t moves = 0;
    for (size_t i = 1, j; i < count; i++) {
        sd_dd_edge e = edges[i];
        for (j = i; j && edges[j - 1].value > e.value; j--)
            edges[j] = edges[j - 1];
        edges[j] = e;
        moves += i - j;
        if (moves > MOST_SORTED_BY_INSERTION * count) {
            qsort(edges, count, sizeof *edges, edge_order);
            return;
        }
    }
}

/* As sd_dd_make, for edges in any order. It unites those of equal values. */
static sd_dd make_unsorted(sd_dd_store *d, uint32_t level, size_t first, sd_dd any) {
    size_t end = d->stack.count, kept = first;
    if (end > first + 1)
        sort_edges(d->stack.at + first, end - first);
    for (size_t i = first; i < end;) {
        sd_dd_edge e = d->stack.at[i++];
        for (; i < end && d->stack.at[i].value == e.value; i++)
            e.child = sd_dd_union(d, e.child, d->stack.at[i].child);
        d->stack.at[kept++] = e;
    }
    d->stack.count = kept;
    d->work += end - first;
    return sd_dd_make(d, level, first, any);
}

static inline sd_dd closed_image(sd_dd_store *d, sd_dd states, sd_dd relation, sd_dd_closure *closure) {
    if (relation == SD_DD_EMPTY || relation == SD_DD_UNIT)
        return relation == SD_DD_UNIT ? states : SD_DD_EMPTY;
    uint32_t operation = closure ? closure->operation : IMAGE;
    sd_dd result;
    if (sd_dd_recall(d, operation, states, relation, &result))
        return result;
    result = sd_dd_image(d, states, relation, closure);
    if (closure && result != SD_DD_EMPTY)
        result = closure->close(closure, result);
    return sd_dd_remember(d, operation, states, relation, result);
}

static inline void push_successors(sd_dd_store *d, uint32_t level, sd_dd_edge e, sd_dd rest, sd_dd_closure *closure) {
    if (rest == SD_DD_EMPTY)
        return;
    view writes = view_from(d, level + 1, rest);
    for (uint32_t w = 0; w < writes.count; w++) {
        sd_dd_edge write = edge_of(d, rest, w);
        sd_dd_push(d, write.value, closed_image(d, e.child, write.child, closure));
    }
    sd_dd_push(d, e.value, closed_image(d, e.child, writes.any, closure));
}

sd_dd sd_dd_image(sd_dd_store *d, sd_dd states, sd_dd relation, sd_dd_closure *closure) {
    if (states == SD_DD_EMPTY || relation == SD_DD_EMPTY || relation == SD_DD_UNIT || d->status != SD_OK)
        return relation == SD_DD_UNIT ? states : SD_DD_EMPTY;
    uint32_t level = level_of(d, states), count = sd_dd_at(d, states)->count;
    view reads = view_from(d, level, relation);
    size_t first = d->stack.count;
    for (uint32_t i = 0; i < count; i++) {
        sd_dd_edge e = edge_of(d, states, i);
        push_successors(d, level, e, sd_dd_child(d, reads.node, e.value), closure);
        push_successors(d, level, e, reads.any, closure);
    }
    d->work += count / 2;
    return make_unsorted(d, level, first, SD_DD_EMPTY);
}

/* `target` is at the level of `states`, so it need not be in the cache's key. */
static sd_dd find_sources(sd_dd_store *d, uint32_t operation, sd_dd states, sd_dd relation, sd_dd target) {
    sd_dd result;
    if (states == SD_DD_EMPTY || relation == SD_DD_EMPTY)
        return SD_DD_EMPTY;
    if (relation == SD_DD_UNIT)
        return sd_dd_intersect(d, states, target);
    if (sd_dd_recall(d, operation, states, relation, &result))
        return result;
    uint32_t level = level_of(d, states);
    view reads = view_from(d, level, relation);
    sd_dd_edge to = edge_of(d, target, 0);
    size_t first = d->stack.count;
    for (uint32_t i = 0; i < sd_dd_at(d, states)->count; i++) {
        sd_dd_edge e = edge_of(d, states, i);
        const sd_dd rests[] = {sd_dd_child(d, reads.node, e.value), reads.any};
        for (size_t r = 0; r < SD_LENGTH(rests); r++) {
            view writes = view_from(d, level + 1, rests[r]);
            sd_dd_push(d, e.value,
                       find_sources(d, operation, e.child, sd_dd_child(d, writes.node, to.value), to.child));
            if (e.value == to.value)
                sd_dd_push(d, e.value, find_sources(d, operation, e.child, writes.any, to.child));
        }
    }
    return sd_dd_remember(d, operation, states, relation, make_unsorted(d, level, first, SD_DD_EMPTY));
}

sd_dd sd_dd_sources(sd_dd_store *d, sd_dd states, sd_dd relation, sd_dd target) {
    return d->status == SD_OK ? find_sources(d, sd_dd_temporary_operation(d), states, relation, target) : SD_DD_EMPTY;
}

/* The transitions below an edge, from its level for writes on. */
static sd_dd transitions_below(sd_dd_store *d, uint32_t level, sd_dd_edge e, sd_dd rest) {
    view writes = view_from(d, level, rest);
    sd_dd unchanged = sd_dd_transitions(d, e.child, writes.any);
    size_t first = d->stack.count;
    for (uint32_t w = 0; w < writes.count; w++) {
        sd_dd_edge write = edge_of(d, rest, w);
        sd_dd below = sd_dd_transitions(d, e.child, write.child);
        if (write.value == e.value)
            unchanged = sd_dd_union(d, unchanged, below);
        else
            sd_dd_push(d, write.value, below);
    }
    return sd_dd_make(d, level, first, unchanged);
}

sd_dd sd_dd_transitions(sd_dd_store *d, sd_dd states, sd_dd relation) {
    sd_dd result;
    if (states == SD_DD_EMPTY || relation == SD_DD_EMPTY || relation == SD_DD_UNIT)
        return relation == SD_DD_UNIT ? states : SD_DD_EMPTY;
    if (sd_dd_recall(d, TRANSITIONS, states, relation, &result))
        return result;
    uint32_t level = level_of(d, states);
    view reads = view_from(d, level, relation);
    size_t first = d->stack.count;
    for (uint32_t i = 0; i < sd_dd_at(d, states)->count; i++) {
        sd_dd_edge e = edge_of(d, states, i);
        sd_dd by_value = transitions_below(d, level + 1, e, sd_dd_child(d, reads.node, e.value));
        sd_dd_push(d, e.value, sd_dd_union(d, by_value, transitions_below(d, level + 1, e, reads.any)));
    }
    return sd_dd_remember(d, TRANSITIONS, states, relation, sd_dd_make(d, level, first, SD_DD_EMPTY));
}
