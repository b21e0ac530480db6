/* States are split by signature: the set of (action, block of the target). Three things keep that near O(m log n).
 *
 * - Only states whose signature has changed are looked at again. When a block splits, its largest part keeps its
 *   number, so only the predecessors of the other parts are affected, and a state moves at most log n times.
 * - The cheapest block goes first, so that a state with very many arcs waits until a long chain has been taken apart.
 * - An inert step, a tau within a block, is signed with its target's part rather than with all of that target's
 *   signature (inductive signatures). */
#include "compare/behaviour/bisimulation.h"

#include "base/ids.h"
#include "base/intern.h"

#include <assert.h>

enum { COST_CLASSES = 64 };
#define INERT SD_NONE /* an action that sorts last */

/* A block's states are a range of `states`. The dirty ones, whose signatures may have changed, come first. */
typedef struct {
    uint32_t begin, dirty_end, end;
    uint32_t next; /* in its queue */
    uint64_t cost; /* of splitting it */
} block;

typedef struct {
    sd_arena *arena;
    const sd_automaton *graph;
    bool branching; /* then every tau step leads to a lower state */

    uint32_t *first_source, *sources; /* by 2 * target, the sources of tau steps, and by 2 * target + 1 of others */
    uint32_t *states, *position, *block_of;
    SD_VEC(block) blocks;
    uint32_t queue[COST_CLASSES]; /* the blocks with dirty states, by the logarithm of their cost */
    uint64_t queued;              /* a bit for each queue that holds any */

    uint32_t *part; /* by dirty state of the block being split, from 1; its clean states are part 0 */
    sd_arc_list signature;
    sd_ids order, sizes, moved;
} refiner;

static sd_status find_sources(refiner *r) {
    const sd_automaton *graph = r->graph;
    size_t lists = 2 * (size_t)graph->state_count;
    SD_TRY(SD_NEW(r->arena, r->first_source, lists + 2));
    SD_TRY(SD_NEW(r->arena, r->sources, graph->first[graph->state_count]));
    for (uint32_t i = 0; i < graph->first[graph->state_count]; i++)
        r->first_source[2 * (size_t)sd_arc_target(graph->arcs[i]) + (sd_arc_key(graph->arcs[i]) != SD_ACTION_TAU) +
                        2]++;
    for (size_t i = 0; i < lists; i++)
        r->first_source[i + 2] += r->first_source[i + 1];
    for (uint32_t s = 0; s < graph->state_count; s++)
        for (SD_EACH_ARC(arc, sd_automaton_arcs(graph, s)))
            r->sources[r->first_source[2 * (size_t)sd_arc_target(*arc) + (sd_arc_key(*arc) != SD_ACTION_TAU) + 1]++] =
                s;
    return SD_OK;
}

static uint32_t cost_class(const block *b) {
    return 63 - (uint32_t)__builtin_clzll(b->cost | 1);
}

static void enqueue(refiner *r, uint32_t id) {
    uint32_t p = cost_class(&r->blocks.at[id]);
    r->blocks.at[id].next = r->queued >> p & 1 ? r->queue[p] : SD_NONE;
    r->queue[p] = id;
    r->queued |= (uint64_t)1 << p;
}

static uint32_t dequeue_cheapest(refiner *r) {
    while (r->queued) {
        uint32_t p = (uint32_t)__builtin_ctzll(r->queued), id = r->queue[p];
        r->queue[p] = r->blocks.at[id].next;
        if (r->queue[p] == SD_NONE)
            r->queued &= ~((uint64_t)1 << p);
        if (cost_class(&r->blocks.at[id]) <= p)
            return id;
        enqueue(r, id);
    }
    return SD_NONE;
}

static void place(refiner *r, uint32_t state, uint32_t position) {
    r->states[position] = state;
    r->position[state] = position;
}

static void make_dirty(refiner *r, uint32_t state) {
    block *b = &r->blocks.at[r->block_of[state]];
    if (b->end - b->begin == 1 || r->position[state] < b->dirty_end)
        return;
    place(r, r->states[b->dirty_end], r->position[state]);
    place(r, state, b->dirty_end++);
    b->cost += 1 + r->graph->first[state + 1] - r->graph->first[state];
    if (b->dirty_end == b->begin + 1)
        enqueue(r, r->block_of[state]);
}

/* A signature includes what inert steps reach, so a state with an inert step to a dirty state is dirty too. */
static void propagate_dirty(refiner *r, uint32_t id) {
    const block *b = &r->blocks.at[id];
    for (uint32_t i = b->begin; i < b->dirty_end; i++) {
        const uint32_t *first = &r->first_source[2 * (size_t)r->states[i]];
        for (uint32_t j = first[0]; j < first[1]; j++)
            if (r->block_of[r->sources[j]] == id)
                make_dirty(r, r->sources[j]);
    }
}

static sd_arcs signature_of(const sd_interner *parts, uint32_t part) {
    const sd_arc *signature = sd_interned(parts, part - 1);
    return (sd_arcs){signature, signature + parts->sizes.at[part - 1] / sizeof *signature};
}

static sd_status assign_part(refiner *r, uint32_t state, sd_interner *parts) {
    uint32_t id = r->block_of[state];
    size_t count = 0;
    SD_TRY(SD_RESERVE(r->arena, r->signature, 1 + r->graph->first[state + 1] - r->graph->first[state]));
    sd_arc *signature = r->signature.at;
    for (SD_EACH_ARC(arc, sd_automaton_arcs(r->graph, state))) {
        uint32_t action = sd_arc_key(*arc), target = sd_arc_target(*arc);
        assert(!r->branching || action != SD_ACTION_TAU || target < state);
        if (r->branching && action == SD_ACTION_TAU && r->block_of[target] == id)
            signature[count++] =
                sd_arc_of(INERT, r->position[target] < r->blocks.at[id].dirty_end ? r->part[target] : 0);
        else
            signature[count++] = sd_arc_of(action, r->block_of[target]);
    }
    count = sd_arcs_sort_distinct(signature, count);
    /* A state joins the part of an inert successor if that part's signature includes the rest of its own. Only the
     * latest such part can include the inert steps to all the others. */
    uint32_t latest = count && sd_arc_key(signature[count - 1]) == INERT ? sd_arc_target(signature[count - 1]) : 0;
    if (latest && sd_arcs_within((sd_arcs){signature, signature + count - 1}, signature_of(parts, latest))) {
        r->part[state] = latest;
        return SD_OK;
    }
    SD_TRY(sd_intern(parts, signature, count * sizeof(sd_arc), &r->part[state]));
    r->part[state]++;
    return SD_OK;
}

/* Leaves the dirty states in `order`, and the size of each part in `sizes`. */
static sd_status find_parts(refiner *r, block b) {
    SD_SCRATCH(scratch);
    sd_interner parts = {.arena = &scratch};
    r->order.count = r->sizes.count = 0;
    SD_TRY(sd_ids_append(r->arena, &r->order, (sd_list){r->states + b.begin, b.dirty_end - b.begin}));
    if (r->branching)
        sd_ids_sort_distinct(&r->order);
    SD_TRY(SD_PUSH(r->arena, r->sizes, b.end - b.dirty_end));
    for (size_t i = 0; i < r->order.count; i++) {
        SD_TRY(assign_part(r, r->order.at[i], &parts));
        if (r->part[r->order.at[i]] == r->sizes.count)
            SD_TRY(SD_PUSH(r->arena, r->sizes, 0));
        r->sizes.at[r->part[r->order.at[i]]]++;
    }
    return SD_OK;
}

/* Makes a block of each part, and lists the states that got a new one in `moved`. */
static sd_status move_parts(refiner *r, uint32_t id, uint64_t cost) {
    uint32_t *sizes = r->sizes.at, largest = 0, end = r->blocks.at[id].end;
    for (uint32_t p = 0; p < r->sizes.count; p++)
        largest = sizes[p] > sizes[largest] ? p : largest;
    /* Parts lie last to first, so that the clean states stay where they are. Each size becomes that part's start. */
    uint32_t clean_begin = end - sizes[0];
    for (uint32_t p = 1, next = sizes[0] = clean_begin; p < r->sizes.count; p++) {
        uint32_t size = sizes[p];
        sizes[p] = next;
        next -= size;
    }
    for (size_t i = 0; i < r->order.count; i++)
        place(r, r->order.at[i], --sizes[r->part[r->order.at[i]]]);
    r->moved.count = 0;
    for (uint32_t p = 0; p < r->sizes.count; end = sizes[p++]) {
        block part = {.begin = sizes[p], .dirty_end = sizes[p], .end = end};
        if (p == largest) {
            part.cost = cost;
            r->blocks.at[id] = part;
        } else if (part.begin < part.end) {
            for (uint32_t i = part.begin; i < part.end; i++) {
                r->block_of[r->states[i]] = (uint32_t)r->blocks.count;
                SD_TRY(SD_PUSH(r->arena, r->moved, r->states[i]));
            }
            SD_TRY(SD_PUSH(r->arena, r->blocks, part));
        }
    }
    return SD_OK;
}

static sd_status split(refiner *r, uint32_t id) {
    uint32_t dirty_end = r->blocks.at[id].dirty_end;
    if (r->branching)
        propagate_dirty(r, id);
    SD_TRY(find_parts(r, r->blocks.at[id]));
    /* Propagation is likely to reach as many states the next time, so the block starts with that cost. */
    SD_TRY(move_parts(r, id, r->blocks.at[id].dirty_end - dirty_end));
    for (size_t i = 0; i < r->moved.count; i++) {
        uint32_t target = r->moved.at[i];
        const uint32_t *first = &r->first_source[2 * (size_t)target];
        for (uint32_t j = first[0]; j < first[2]; j++)
            if (!r->branching || j >= first[1] || r->block_of[r->sources[j]] != r->block_of[target])
                make_dirty(r, r->sources[j]);
    }
    return SD_OK;
}

static sd_status refine(sd_arena *arena, const sd_automaton *graph, bool branching, sd_classes *out) {
    SD_SCRATCH(scratch);
    uint32_t count = graph->state_count;
    refiner r = {.arena = &scratch, .graph = graph, .branching = branching};
    SD_TRY(find_sources(&r));
    SD_TRY(SD_NEW(arena, r.block_of, count));
    SD_TRY(SD_NEW(&scratch, r.states, count));
    SD_TRY(SD_NEW(&scratch, r.position, count));
    SD_TRY(SD_NEW(&scratch, r.part, count));
    for (uint32_t s = 0; s < count; s++)
        place(&r, s, s);
    SD_TRY(SD_PUSH(&scratch, r.blocks, (block){.dirty_end = count, .end = count}));
    for (uint32_t id = 0; id != SD_NONE; id = dequeue_cheapest(&r))
        SD_TRY(split(&r, id));
    *out = (sd_classes){r.block_of, (uint32_t)r.blocks.count};
    return SD_OK;
}

sd_status sd_minimise_strong(sd_arena *arena, const sd_automaton *graph, sd_minimal *out) {
    SD_TRY(refine(arena, graph, false, &out->classes));
    return sd_automaton_quotient(arena, graph, out->classes, false, &out->graph);
}

sd_status sd_minimise_branching(sd_arena *arena, const sd_automaton *graph, sd_minimal *out) {
    SD_SCRATCH(scratch);
    sd_automaton acyclic;
    sd_classes blocks;
    SD_TRY(sd_automaton_tau_cycles(arena, graph, &out->classes));
    SD_TRY(sd_automaton_quotient(&scratch, graph, out->classes, true, &acyclic));
    SD_TRY(refine(&scratch, &acyclic, true, &blocks));
    for (uint32_t s = 0; s < graph->state_count; s++)
        out->classes.of[s] = blocks.of[out->classes.of[s]];
    out->classes.count = blocks.count;
    return sd_automaton_quotient(arena, &acyclic, blocks, true, &out->graph);
}
