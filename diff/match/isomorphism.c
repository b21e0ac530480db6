#include "diff/match/isomorphism.h"

#include "base/hash.h"
#include "base/intern.h"
#include "diff/match/igraph.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_SEARCHED = 1 << 10 }; /* vertices for Bliss, which has no budget and is slow on many equal components */

/* A colour class. It takes up the same range of `order` on both sides. */
typedef struct {
    uint32_t begin, end;
    uint32_t parent; /* the class that it was split from */
    bool queued;
} class;

typedef struct {
    uint64_t mark; /* a hash of its arcs to the current splitter; 0 if it has none */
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
    uint32_t *queue; /* the classes that are still to be used as splitters */
    uint32_t class_count, queued;
    SD_VEC(touch) touched[SD_SIDES];
    uint64_t steps;
    bool balanced; /* every class is as large on one side as on the other */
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
    c->classes[id] = (class){.begin = rest->end, .end = end, .parent = (uint32_t)(rest - c->classes)};
}

/* Hopcroft's rule: the largest part need not be a splitter, unless the parent class was still queued as one. */
static void enqueue_parts(colouring *c, uint32_t parent, uint32_t first_part) {
    uint32_t largest = parent;
    for (uint32_t part = first_part; part < c->class_count && !c->classes[parent].queued; part++)
        largest = size_of(&c->classes[part]) > size_of(&c->classes[largest]) ? part : largest;
    if (largest != parent)
        enqueue(c, parent);
    for (uint32_t part = first_part; part < c->class_count; part++)
        if (part != largest)
            enqueue(c, part);
}

static void split_by_marks(colouring *c) {
    size_t count = c->touched[SD_OLD].count;
    c->balanced = count == c->touched[SD_NEW].count;
    for (int side = 0; side < SD_SIDES && c->balanced && count; side++) {
        for (touch *t = c->touched[side].at; t < c->touched[side].at + count; t++) {
            t->mark = c->members[side][t->node].mark;
            c->members[side][t->node].mark = 0;
        }
        qsort(c->touched[side].at, count, sizeof(touch), compare_touches);
        c->touched[side].count = 0;
    }
    const touch *a = c->touched[SD_OLD].at, *b = c->touched[SD_NEW].at;
    for (size_t i = 0; i < count && c->balanced; i++)
        c->balanced = a[i].class == b[i].class && a[i].mark == b[i].mark;
    for (size_t from = 0, to = 0; from < count && c->balanced;) {
        uint32_t parent = a[from].class, first_part = c->class_count;
        for (; from < count && a[from].class == parent; from = to) {
            while (to < count && a[to].class == parent && a[to].mark == a[from].mark)
                to++;
            if (to - from < size_of(&c->classes[parent]))
                split_off(c, from, to);
        }
        enqueue_parts(c, parent, first_part);
    }
}

static sd_status refine(colouring *c) {
    split_by_marks(c);
    while (c->balanced && c->queued) {
        class *splitter = &c->classes[c->queue[--c->queued]];
        splitter->queued = false;
        for (int side = 0; side < SD_SIDES; side++)
            for (uint32_t place = splitter->begin; place < splitter->end; place++) {
                for (SD_EACH_ARC(arc, sd_arcs_at(&c->graphs->side[side], c->order[side][place])))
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
    for (SD_EACH_ARC(arc, sd_arcs_at(&graphs->side[side], node)))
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

/* Undoes a refinement that failed, until `class_count` classes are left. */
static void merge_back(colouring *c, uint32_t class_count) {
    while (c->queued)
        c->classes[c->queue[--c->queued]].queued = false;
    for (int side = 0; side < SD_SIDES; side++)
        while (c->touched[side].count)
            c->members[side][c->touched[side].at[--c->touched[side].count].node].mark = 0;
    while (c->class_count > class_count) {
        const class *part = &c->classes[--c->class_count];
        c->classes[part->parent].end = part->end;
        for (int side = 0; side < SD_SIDES; side++)
            for (uint32_t place = part->begin; place < part->end; place++)
                c->members[side][c->order[side][place]].class = part->parent;
    }
}

/* Gives one node after another a partner from its class, and refines. After a failure it tries other partners at
 * random, within a budget. */
static sd_status individualise(colouring *c) {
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
                 place = own->begin + (c->balanced ? 0 : sd_random_below(&random, size_of(own)));
        c->steps = 0;
        SD_TRY(mark(c, SD_OLD, node, 0));
        SD_TRY(mark(c, SD_NEW, c->order[SD_NEW][place], 0));
        SD_TRY(refine(c));
        if (!c->balanced) {
            wasted += c->steps;
            merge_back(c, class_count);
        }
    }
    return SD_OK;
}

/* Bliss knows only simple graphs with coloured vertices, so each run of equal arcs becomes a vertex. */
static sd_status encode_for_bliss(sd_arena *arena, const sd_graphs *graphs, int side, sd_interner *colour_ids,
                                  igraph_t **out, igraph_vector_int_t **colours) {
    const sd_graph *graph = &graphs->side[side];
    size_t room = graph->first_arc[graph->node_count], runs = 0;
    igraph_vector_int_t *ends;
    SD_TRY(sd_igraph_vector(arena, 4 * room, &ends));
    SD_TRY(sd_igraph_vector(arena, graph->node_count + room, colours));
    for (uint32_t node = 0, id; node < graph->node_count; node++) {
        uint64_t own = first_colour(graphs, side, node);
        SD_TRY(sd_intern(colour_ids, &own, sizeof own, &id));
        VECTOR(**colours)[node] = id;
        sd_arcs arcs = sd_arcs_at(graph, node);
        for (const sd_arc *arc = arcs.begin, *next; arc < arcs.end; arc = next) {
            next = sd_arcs_seek(arcs, *arc + 1);
            if (sd_arc_direction(*arc) != SD_ARC_OUT) /* loops are in the node's colour */
                continue;
            uint64_t run[] = {sd_arc_key(*arc), (uint64_t)(next - arc)};
            SD_TRY(sd_intern(colour_ids, run, sizeof run, &id));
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

static sd_status ask_bliss(sd_partial_matching *matching, sd_answer *out) {
    SD_SCRATCH(scratch);
    sd_interner colour_ids = {.arena = &scratch};
    igraph_t *graphs[SD_SIDES];
    igraph_vector_int_t *colours[SD_SIDES], *map;
    igraph_bool_t found;
    SD_TRY(sd_igraph_enter(&scratch));
    SD_TRY(sd_igraph_vector(&scratch, 0, &map));
    for (int side = 0; side < SD_SIDES; side++)
        SD_TRY(encode_for_bliss(&scratch, matching->graphs, side, &colour_ids, &graphs[side], &colours[side]));
    SD_TRY(sd_igraph_status(igraph_isomorphic_bliss(graphs[SD_OLD], graphs[SD_NEW], colours[SD_OLD], colours[SD_NEW],
                                                    &found, map, NULL, IGRAPH_BLISS_FSM, NULL, NULL)));
    for (uint32_t node = 0; found && node < matching->graphs->side[SD_OLD].node_count; node++)
        sd_partial_add(matching, (sd_pair){{node, (uint32_t)VECTOR(*map)[node]}});
    *out = found ? SD_YES : SD_NO;
    return SD_OK;
}

sd_status sd_find_isomorphism(sd_partial_matching *matching, sd_answer *out) {
    SD_SCRATCH(scratch);
    const sd_graph *old_graph = &matching->graphs->side[SD_OLD];
    uint32_t count = old_graph->node_count;
    colouring c = {.arena = &scratch, .graphs = matching->graphs};
    *out = SD_NO;
    if (count != matching->graphs->side[SD_NEW].node_count)
        return SD_OK;
    SD_TRY(colour(&c, count));
    if (!c.balanced)
        return SD_OK;
    SD_TRY(individualise(&c));
    *out = c.balanced ? SD_YES : SD_UNKNOWN;
    for (uint32_t place = 0; c.balanced && place < count; place++)
        sd_partial_add(matching, (sd_pair){{c.order[SD_OLD][place], c.order[SD_NEW][place]}});
    return c.balanced || count + old_graph->first_arc[count] / 2 > MAX_SEARCHED ? SD_OK : ask_bliss(matching, out);
}
