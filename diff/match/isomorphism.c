#include "diff/match/isomorphism.h"

#include "base/hash.h"
#include "base/intern.h"
#include "diff/match/igraph.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_SEARCHED = 1 << 10 }; /* vertices for Bliss, which has no budget, and is slow with many like components */

/* A class has the same places in both sides' `order`. */
typedef struct {
    uint32_t begin, end;
    uint32_t whole; /* the class that it was split from */
    bool queued;
} class;

typedef struct {
    uint64_t mark; /* what the running step has learnt about the node; 0 is nothing */
    uint32_t class, place;
} member;

typedef struct {
    uint64_t mark;
    uint32_t class, node;
} touch;

typedef struct {
    sd_arena *arena;
    const sd_graphs *graphs;
    member *members[SD_SIDES];
    uint32_t *order[SD_SIDES];
    class *classes;
    uint32_t *queue; /* the classes whose neighbours are still to be told apart */
    uint32_t class_count, queued;
    SD_VEC(touch) touched[SD_SIDES];
    uint64_t steps;
    bool alike; /* every class is as large on one side as on the other */
} colouring;

static int compare_touches(const void *left, const void *right) {
    const touch *a = left, *b = right;
    if (a->class != b->class)
        return a->class < b->class ? -1 : 1;
    return a->mark != b->mark ? sd_order_of(a->mark, b->mark) : sd_order_of(a->node, b->node);
}

static uint32_t size_of(const class *c) {
    return c->end - c->begin;
}

/* Marks add up, so their order does not matter; the low half counts them, so a sum is never 0. */
static sd_status mark(colouring *c, int side, uint32_t node, uint64_t hash) {
    member *m = &c->members[side][node];
    c->steps++;
    if (!m->mark)
        SD_TRY(SD_PUSH(c->arena, c->touched[side], (touch){.class = m->class, .node = node}));
    m->mark += hash >> 32 << 32 | 1;
    return SD_OK;
}

static void enqueue(colouring *c, uint32_t id) {
    if (!c->classes[id].queued)
        c->queue[c->queued++] = id;
    c->classes[id].queued = true;
}

/* Moves the touched nodes `from` up to `to`, which are of one class, into a new one at its end. */
static void split_off(colouring *c, size_t from, size_t to) {
    class *rest = &c->classes[c->touched[SD_OLD].at[from].class];
    uint32_t id = c->class_count++, end = rest->end;
    for (size_t i = from; i < to; i++) {
        rest->end--;
        for (int side = 0; side < SD_SIDES; side++) {
            uint32_t node = c->touched[side].at[i].node, displaced = c->order[side][rest->end];
            uint32_t place = c->members[side][node].place;
            c->order[side][place] = displaced;
            c->members[side][displaced].place = place;
            c->order[side][rest->end] = node;
            c->members[side][node] = (member){.class = id, .place = rest->end};
        }
    }
    c->classes[id] = (class){.begin = rest->end, .end = end, .whole = (uint32_t)(rest - c->classes)};
}

/* Hopcroft's rule: what the largest part would tell follows from the others, unless the whole has yet to tell it. */
static void enqueue_parts(colouring *c, uint32_t whole, uint32_t first_part) {
    uint32_t largest = whole;
    for (uint32_t part = first_part; part < c->class_count && !c->classes[whole].queued; part++)
        largest = size_of(&c->classes[part]) > size_of(&c->classes[largest]) ? part : largest;
    if (largest != whole)
        enqueue(c, whole);
    for (uint32_t part = first_part; part < c->class_count; part++)
        if (part != largest)
            enqueue(c, part);
}

static void split_by_marks(colouring *c) {
    size_t count = c->touched[SD_OLD].count;
    c->alike = count == c->touched[SD_NEW].count;
    for (int side = 0; side < SD_SIDES && c->alike && count; side++) {
        for (touch *t = c->touched[side].at; t < c->touched[side].at + count; t++) {
            t->mark = c->members[side][t->node].mark;
            c->members[side][t->node].mark = 0;
        }
        qsort(c->touched[side].at, count, sizeof(touch), compare_touches);
        c->touched[side].count = 0;
    }
    const touch *a = c->touched[SD_OLD].at, *b = c->touched[SD_NEW].at;
    for (size_t i = 0; i < count && c->alike; i++)
        c->alike = a[i].class == b[i].class && a[i].mark == b[i].mark;
    for (size_t from = 0, to = 0; from < count && c->alike;) {
        uint32_t whole = a[from].class, first_part = c->class_count;
        for (; from < count && a[from].class == whole; from = to) {
            while (to < count && a[to].class == whole && a[to].mark == a[from].mark)
                to++;
            if (to - from < size_of(&c->classes[whole]))
                split_off(c, from, to);
        }
        enqueue_parts(c, whole, first_part);
    }
}

static sd_status refine(colouring *c) {
    split_by_marks(c);
    while (c->alike && c->queued) {
        class *splitter = &c->classes[c->queue[--c->queued]];
        splitter->queued = false;
        for (int side = 0; side < SD_SIDES; side++)
            for (uint32_t place = splitter->begin; place < splitter->end; place++) {
                sd_arcs arcs = sd_arcs_at(&c->graphs->side[side], c->order[side][place]);
                for (const sd_arc *arc = arcs.begin; arc < arcs.end; arc++)
                    SD_TRY(mark(c, side, sd_arc_target(*arc), sd_hash_next(0, sd_arc_key(*arc))));
            }
        split_by_marks(c);
    }
    return SD_OK;
}

static uint64_t first_colour(const sd_graphs *graphs, int side, uint32_t node) {
    uint64_t colour = sd_mix(SD_MIN(node, graphs->anchor_count));
    for (uint32_t i = 0; i < graphs->problem->attribute_count; i++) {
        const sd_shared_attribute *shared = &graphs->problem->attributes[i];
        colour =
            sd_hash_next(colour, shared->code[side][sd_cell(shared->attribute[side], graphs->side[side].state[node])]);
    }
    sd_arcs arcs = sd_arcs_at(&graphs->side[side], node);
    for (const sd_arc *arc = arcs.begin; arc < arcs.end; arc++)
        colour = sd_hash_next(colour, sd_arc_key(*arc));
    return colour;
}

static sd_status colour(colouring *c, uint32_t count) {
    SD_TRY(SD_NEW(c->arena, c->classes, count));
    SD_TRY(SD_NEW(c->arena, c->queue, count));
    c->classes[c->class_count++] = (class){.end = count};
    for (int side = 0; side < SD_SIDES; side++) {
        SD_TRY(SD_NEW(c->arena, c->members[side], count));
        SD_TRY(SD_NEW(c->arena, c->order[side], count));
        for (uint32_t node = 0; node < count; node++) {
            c->order[side][node] = c->members[side][node].place = node;
            SD_TRY(mark(c, side, node, 0));
            c->members[side][node].mark = first_colour(c->graphs, side, node) | 1;
        }
    }
    return refine(c);
}

/* Takes back a refinement that failed. */
static void merge_back(colouring *c, uint32_t class_count) {
    while (c->queued)
        c->classes[c->queue[--c->queued]].queued = false;
    for (int side = 0; side < SD_SIDES; side++)
        while (c->touched[side].count)
            c->members[side][c->touched[side].at[--c->touched[side].count].node].mark = 0;
    while (c->class_count > class_count) {
        const class *part = &c->classes[--c->class_count];
        c->classes[part->whole].end = part->end;
        for (int side = 0; side < SD_SIDES; side++)
            for (uint32_t place = part->begin; place < part->end; place++)
                c->members[side][c->order[side][place]].class = part->whole;
    }
}

/* Gives one node after another a partner from its class. After a failure it tries others at random, for a while. */
static sd_status pair_off(colouring *c) {
    const sd_graph *graph = &c->graphs->side[SD_OLD];
    uint64_t wasted = 0, budget = 16 * sd_graph_size(graph);
    sd_random random = {0};
    for (uint32_t node = 0; node < graph->node_count && wasted < budget;) {
        const class *own = &c->classes[c->members[SD_OLD][node].class];
        if (size_of(own) == 1) {
            node++;
            continue;
        }
        uint32_t class_count = c->class_count,
                 place = own->begin + (c->alike ? 0 : sd_random_below(&random, size_of(own)));
        c->steps = 0;
        SD_TRY(mark(c, SD_OLD, node, 0));
        SD_TRY(mark(c, SD_NEW, c->order[SD_NEW][place], 0));
        SD_TRY(refine(c));
        if (!c->alike) {
            wasted += c->steps;
            merge_back(c, class_count);
        }
    }
    return SD_OK;
}

/* Bliss knows only simple graphs with coloured vertices, so each run of equal arcs becomes a vertex. */
static sd_status for_bliss(sd_arena *arena, const sd_graphs *graphs, int side, sd_interner *palette, igraph_t **out,
                           igraph_vector_int_t **colours) {
    const sd_graph *graph = &graphs->side[side];
    size_t room = graph->first_arc[graph->node_count], runs = 0;
    igraph_vector_int_t *ends;
    SD_TRY(sd_igraph_vector(arena, 4 * room, &ends));
    SD_TRY(sd_igraph_vector(arena, graph->node_count + room, colours));
    for (uint32_t node = 0, id; node < graph->node_count; node++) {
        uint64_t own = first_colour(graphs, side, node);
        SD_TRY(sd_intern(palette, &own, sizeof own, &id));
        VECTOR(**colours)[node] = id;
        sd_arcs arcs = sd_arcs_at(graph, node);
        for (const sd_arc *arc = arcs.begin, *next; arc < arcs.end; arc = next) {
            next = sd_arcs_seek(arcs, *arc + 1);
            if (sd_arc_direction(*arc) != SD_ARC_OUT) /* loops are in the node's colour */
                continue;
            uint64_t run[] = {sd_arc_key(*arc), (uint64_t)(next - arc)};
            SD_TRY(sd_intern(palette, run, sizeof run, &id));
            igraph_integer_t vertex = (igraph_integer_t)(graph->node_count + runs);
            VECTOR(**colours)[vertex] = id;
            memcpy(VECTOR(*ends) + 4 * runs++, (igraph_integer_t[]){node, vertex, vertex, sd_arc_target(*arc)},
                   4 * sizeof vertex);
        }
    }
    SD_TRY(sd_igraph_status(igraph_vector_int_resize(ends, (igraph_integer_t)(4 * runs))));
    SD_TRY(sd_igraph_status(igraph_vector_int_resize(*colours, (igraph_integer_t)(graph->node_count + runs))));
    return sd_igraph_graph(arena, ends, graph->node_count + runs, true, out);
}

static sd_status search(sd_board *board, sd_answer *out) {
    SD_SCRATCH(scratch);
    sd_interner palette = {.arena = &scratch};
    igraph_t *graphs[SD_SIDES];
    igraph_vector_int_t *colours[SD_SIDES], *map;
    igraph_bool_t found;
    SD_TRY(sd_igraph_enter(&scratch));
    SD_TRY(sd_igraph_vector(&scratch, 0, &map));
    for (int side = 0; side < SD_SIDES; side++)
        SD_TRY(for_bliss(&scratch, board->graphs, side, &palette, &graphs[side], &colours[side]));
    SD_TRY(sd_igraph_status(igraph_isomorphic_bliss(graphs[SD_OLD], graphs[SD_NEW], colours[SD_OLD], colours[SD_NEW],
                                                    &found, map, NULL, IGRAPH_BLISS_FSM, NULL, NULL)));
    for (uint32_t node = 0; found && node < board->graphs->side[SD_OLD].node_count; node++)
        sd_board_put(board, (sd_pair){{node, (uint32_t)VECTOR(*map)[node]}});
    *out = found ? SD_YES : SD_NO;
    return SD_OK;
}

sd_status sd_find_isomorphism(sd_board *board, sd_answer *out) {
    SD_SCRATCH(scratch);
    const sd_graph *old_graph = &board->graphs->side[SD_OLD];
    uint32_t count = old_graph->node_count;
    colouring c = {.arena = &scratch, .graphs = board->graphs};
    *out = SD_NO;
    if (count != board->graphs->side[SD_NEW].node_count)
        return SD_OK;
    SD_TRY(colour(&c, count));
    if (!c.alike)
        return SD_OK;
    SD_TRY(pair_off(&c));
    *out = c.alike ? SD_YES : SD_UNKNOWN;
    for (uint32_t place = 0; c.alike && place < count; place++)
        sd_board_put(board, (sd_pair){{c.order[SD_OLD][place], c.order[SD_NEW][place]}});
    return c.alike || count + old_graph->first_arc[count] / 2 > MAX_SEARCHED ? SD_OK : search(board, out);
}
