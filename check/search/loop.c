/* Takes a node from the queue, expands it, and queues the unvisited successors that the filter keeps. The stored
 * region is checked for accepting cycles whenever the number of visits has doubled. That costs a constant factor,
 * and works for every search order. */
#include "check/search/loop.h"

#include "base/memory.h"
#include "check/search/cache.h"
#include "check/search/outlook.h"
#include "check/search/record.h"
#include "check/search/strategy.h"

#include <assert.h>
#include <string.h>

enum {
    BETWEEN_REPORTS = 1 << 12,
    BYTES_PER_LEVEL = 1024, /* of a bitstate search's depth, which is what takes its memory */
};

/* ---- One visit ---- */

static bool was_visited(sd_search *search, uint32_t node) {
    const sd_search_node *n = &search->region.nodes.at[node];
    switch (search->strategy->visited) {
    case SD_VISITED_EXACTLY: /* depth first, a queued node is queued again, so that it is taken sooner */
        return n->expanded || (n->queued && search->strategy->order != SD_NEWEST_FIRST);
    case SD_VISITED_BY_BITS:
        return n->expanded || sd_search_test_bits(search, sd_state_set_get(&search->region.vectors, node), false);
    default:
        return false;
    }
}

static sd_status gather_successors(sd_search *search) {
    const sd_product *product = search->product;
    size_t count = product->edges.count;
    search->successors.count = search->cycle_edges.count = 0;
    if (!count)
        return SD_OK;
    SD_TRY(SD_RESERVE(search->arena, search->targets, count));
    SD_TRY(SD_RESERVE(search->arena, search->successors, count));
    SD_TRY(SD_RESERVE(search->arena, search->cycle_edges, count));
    SD_TRY(sd_region_add_targets(&search->region, search->node, product, search->targets.at));
    for (size_t i = 0; i < count; i++) {
        const sd_product_edge *edge = &product->edges.at[i];
        uint32_t target = search->targets.at[i];
        if (edge->recurs)
            search->cycle_edges.at[search->cycle_edges.count++] = (sd_stored_edge){target, edge->postponed};
        if (!was_visited(search, target))
            search->successors.at[search->successors.count++] =
                (sd_successor){target, sd_edge_move(product, edge).component};
    }
    search->finding->transitions += count;
    return sd_region_store_edges(&search->region, search->node, search->cycle_edges.at, search->cycle_edges.count);
}

static sd_status queue_successors(sd_search *search) {
    const sd_strategy *strategy = search->strategy;
    if (strategy->filter)
        strategy->filter(search);
    for (size_t i = 0, count = search->successors.count; i < count; i++) {
        sd_successor successor = search->successors.at[strategy->order == SD_NEWEST_FIRST ? count - 1 - i : i];
        uint32_t rank = 0;
        sd_region_reparent(&search->region, successor.node, search->node, successor.component);
        search->region.nodes.at[successor.node].queued = true;
        if (strategy->rank)
            SD_TRY(strategy->rank(search, successor.node, &rank));
        SD_TRY(sd_queue_put(&search->queue, successor.node, rank));
    }
    return SD_OK;
}

/* Puts the node that was taken in `vector` and counts the visit, unless it is to be skipped. */
static bool enter(sd_search *search) {
    sd_search_node *node = &search->region.nodes.at[search->node];
    sd_visited visited = search->strategy->visited;
    if (node->expanded && visited != SD_VISITED_NEVER)
        return false;
    node->too_deep = node->depth > search->options.max_depth;
    if (node->too_deep) {
        sd_search_mark_incomplete(search, SD_GAP_DEPTH);
        return false;
    }
    if (search->finding->states >= SD_MIN(search->options.budget, search->options.max_states)) {
        sd_search_give_up(search, search->options.budget < search->options.max_states ? SD_GAP_BUDGET : SD_GAP_STATES);
        return false;
    }
    memcpy(search->vector, sd_state_set_get(&search->region.vectors, search->node),
           search->region.width * sizeof *search->vector);
    if (visited == SD_VISITED_BY_BITS && sd_search_test_bits(search, search->vector, true))
        return false;
    node->expanded = true;
    if (node->visits < UINT8_MAX)
        node->visits++;
    search->finding->states++;
    return true;
}

static sd_status visit(sd_search *search) {
    sd_status status = sd_product_expand(search->product, search->vector);
    if (status == SD_RUN_ERROR) {
        search->done = true;
        search->best = SD_NONE;
        return sd_search_record_node(search, SD_FOUND_ERROR, search->node);
    }
    SD_TRY(status);
    if (search->product->kind == SD_NODE_GOAL)
        sd_search_note_goal(search);
    if (search->product->kind == SD_NODE_OPEN)
        sd_search_mark_incomplete(search, SD_GAP_SPECIFICATION);
    if (search->done)
        return SD_OK;
    SD_TRY(gather_successors(search));
    return queue_successors(search);
}

/* ---- The loop ---- */

static sd_status give_rival_turn(sd_search *search) {
    const sd_search_rival *rival = &search->options.rival;
    sd_outlook outlook = {.transitions = search->next_turn};
    sd_search_foretell(search, &outlook);
    search->next_turn *= 2;
    sd_status status = rival->take_turn(rival->context, &outlook);
    return status == SD_OVERTAKEN ? sd_search_give_up(search, SD_GAP_MEMORY) : status;
}

/* After a visit: reports progress, checks for cycles, calls the rival and enforces the memory bounds, each when it is
 * due. */
static sd_status check_periodically(sd_search *search) {
    uint64_t visits = search->finding->states;
    if (visits % BETWEEN_REPORTS == 0) {
        sd_progress(search->options.observer, "checking", visits);
        if (search->options.max_resident && sd_memory_used() > search->options.max_resident)
            return sd_search_give_up(search, SD_GAP_MEMORY);
    }
    if (visits >= search->next_cycle_check)
        SD_TRY(sd_search_check_cycles(search));
    if (search->options.rival.take_turn && search->finding->transitions >= search->next_turn)
        SD_TRY(give_rival_turn(search));
    return search->done ? SD_OK : sd_search_make_room(search);
}

static sd_status step(sd_search *search) {
    if (search->options.stop && atomic_load_explicit(search->options.stop, memory_order_relaxed))
        return sd_search_give_up(search, SD_GAP_STOPPED);
    if (sd_queue_is_empty(&search->queue))
        SD_TRY(search->strategy->begin_round(search));
    search->node = sd_queue_take(&search->queue);
    search->done = search->done || search->node == SD_NONE;
    if (search->done || !enter(search))
        return SD_OK;
    SD_TRY(visit(search));
    return search->done ? SD_OK : check_periodically(search);
}

static uint64_t bound(uint64_t given) {
    return given ? given : UINT64_MAX;
}

static sd_search_options filled_in(sd_search_options options) {
    assert(options.kind < SD_SEARCH_PORTFOLIO);
    const sd_strategy *strategy = &sd_strategies[options.kind];
    options.budget = bound(options.budget ? options.budget : strategy->budget);
    options.max_states = bound(options.max_states);
    options.max_depth = bound(options.max_depth);
    if (strategy->visited == SD_VISITED_BY_BITS)
        options.max_depth = SD_MIN(options.max_depth, options.max_memory / BYTES_PER_LEVEL);
    return options;
}

sd_status sd_search_from(sd_arena *arena, sd_product *product, const int32_t *root, const sd_search_options *options,
                         sd_finding *finding, int32_t *end) {
    SD_SCRATCH(scratch);
    SD_SCRATCH(region_arena);
    const sd_strategy *strategy = &sd_strategies[options->kind];
    sd_search search = {.arena = &scratch,
                        .region_arena = &region_arena,
                        .strategy = strategy,
                        .options = filled_in(*options),
                        .product = product,
                        .root = root,
                        .queue = {.arena = &scratch, .order = strategy->order},
                        .random = {sd_mix(options->seed)},
                        .next_cycle_check = SD_FIRST_CYCLE_CHECK,
                        .next_turn = SD_FIRST_TURN,
                        .best = SD_NONE,
                        .result_arena = arena,
                        .finding = finding,
                        .end = end};
    SD_TRY(SD_NEW(&scratch, search.vector, product->width));
    SD_TRY(sd_region_start(&search.region, &region_arena, product, root));
    while (!search.done)
        SD_TRY(step(&search));
    return finding->gap == SD_GAP_STOPPED ? SD_OK : sd_search_record_pending(&search);
}
