/* Keeping a search within its memory. A depth-first search needs only the way to the nodes that wait; the rest of the
 * graph is a cache that spares it second visits, and part of that is evicted at random when memory is full. */
#include "check/search/strategy.h"

enum {
    WORKSPACE = 1 << 14, /* the nodes that a search which forgets may hold without needing them */
    REVISITS = 64,       /* a cache gives up after this many times the visits that first filled it */
    KEPT = 0,
};

static uint64_t bytes_held(const sd_search *search) {
    return sd_graph_bytes(&search->graph) + search->queue.entries.capacity * sizeof(sd_waiting) +
           search->bit_count / 8 + sd_product_bytes(search->product);
}

static size_t keep_way_to(const sd_graph *graph, uint32_t node, uint32_t *numbers) {
    size_t count = 0;
    for (; node != SD_NONE && numbers[node] == SD_NONE; node = graph->nodes.at[node].parent, count++)
        numbers[node] = KEPT;
    return count;
}

/* Marks the root, the waiting nodes and the ways to them, and counts them. */
static size_t keep_needed(sd_search *search, uint32_t *numbers) {
    sd_queue *queue = &search->queue;
    size_t needed = keep_way_to(&search->graph, 0, numbers), waiting = 0;
    for (size_t i = 0; i < queue->entries.count; i++) {
        uint32_t node = queue->entries.at[i].node;
        if (search->graph.nodes.at[node].expanded && search->strategy->visited != SD_VISITED_NEVER)
            continue;
        queue->entries.at[waiting++] = queue->entries.at[i];
        needed += keep_way_to(&search->graph, node, numbers);
    }
    queue->entries.count = waiting;
    return needed;
}

static sd_status evict(sd_search *search) {
    SD_SCRATCH(scratch);
    uint32_t count = (uint32_t)search->graph.nodes.count, *numbers;
    SD_TRY(sd_new_nones(&scratch, count, &numbers));
    size_t needed = keep_needed(search, numbers);
    if (bytes_held(search) > search->options.max_memory && needed > count - count / 8)
        return sd_search_give_up(search, SD_GAP_MEMORY);
    for (uint32_t node = 0; node < count && !search->strategy->forgets; node++)
        if (numbers[node] == SD_NONE && sd_random_below(&search->random, 4))
            numbers[node] = KEPT;
    if (search->graph.arcs.count) /* a cycle may be cut */
        sd_search_miss(search, SD_GAP_MEMORY);
    SD_TRY(sd_graph_forget(&search->graph, numbers));
    for (size_t i = 0; i < search->queue.entries.count; i++)
        search->queue.entries.at[i].node = numbers[search->queue.entries.at[i].node];
    search->kept = search->graph.nodes.count;
    return SD_OK;
}

sd_status sd_search_make_room(sd_search *search) {
    const sd_strategy *strategy = search->strategy;
    bool full = bytes_held(search) > search->options.max_memory;
    if (!full && !(strategy->forgets && search->graph.nodes.count > 2 * search->kept + WORKSPACE))
        return SD_OK;
    if (!strategy->forgets && (strategy->order != SD_NEWEST_FIRST || strategy->visited != SD_VISITED_EXACTLY))
        return sd_search_give_up(search, SD_GAP_MEMORY);
    SD_TRY(sd_search_settle(search));
    if (search->done)
        return SD_OK;
    if (!strategy->forgets && !search->finding->evictions++ && search->options.budget == UINT64_MAX)
        search->options.budget = search->finding->states * REVISITS;
    SD_TRY(evict(search));
    return bytes_held(search) > search->options.max_memory ? sd_search_give_up(search, SD_GAP_MEMORY) : SD_OK;
}
