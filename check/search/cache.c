/* A depth-first search needs only the paths to its queued nodes. The rest of the region is a cache that saves second
 * visits, and part of it is evicted when memory is full. */
#include "check/search/cache.h"

#include "check/search/record.h"

#include <assert.h>

enum {
    WORKSPACE = 1 << 14, /* how many unneeded nodes a search that forgets may hold */
    REVISITS = 64,       /* a cache gives up after this many times the visits that first filled it */
    STRATA = 32,
    KEPT = 0,
};

static uint64_t bytes_held(const sd_search *search) {
    return sd_region_bytes(&search->region) + search->queue.waiting.entries.capacity * sizeof(sd_heap_entry) +
           search->bit_count / 8 + sd_product_bytes(search->product);
}

static size_t keep_path_to(const sd_region *region, uint32_t node, uint32_t *numbers) {
    size_t count = 0;
    for (; node != SD_NONE && numbers[node] == SD_NONE; node = region->nodes.at[node].parent, count++)
        numbers[node] = KEPT;
    return count;
}

/* Marks the root, the queued nodes and the paths to them as KEPT, and returns how many it marked. */
static size_t keep_needed(sd_search *search, uint32_t *numbers) {
    assert(search->queue.order == SD_NEWEST_FIRST);
    sd_heap *queue = &search->queue.waiting;
    size_t needed = keep_path_to(&search->region, 0, numbers), waiting = 0;
    for (size_t i = 0; i < queue->entries.count; i++) {
        uint32_t node = queue->entries.at[i].id;
        if (search->region.nodes.at[node].expanded && search->strategy->visited != SD_VISITED_NEVER)
            continue;
        queue->entries.at[waiting++] = queue->entries.at[i];
        needed += keep_path_to(&search->region, node, numbers);
    }
    queue->entries.count = waiting;
    return needed;
}

static int stratum(const sd_search_node *node) {
    return __builtin_ctz(node->depth | 1U << (STRATA - 1));
}

/* Stratified caching: nodes at odd depths go first, then those at twice an odd depth, and so on, so
 * that a second visit soon meets a layer that was kept. The newest nodes stay, as the likeliest to be met again. */
static void keep_cached(const sd_region *region, size_t spare, uint32_t *numbers) {
    size_t old = region->nodes.count - spare / 4, to_evict = spare / 3, quotas[STRATA] = {0};
    for (size_t n = 0; n < old; n++)
        quotas[stratum(&region->nodes.at[n])] += numbers[n] == SD_NONE;
    for (int s = 0; s < STRATA; to_evict -= quotas[s++])
        quotas[s] = SD_MIN(quotas[s], to_evict);
    for (size_t n = 0; n < region->nodes.count; n++) {
        size_t *quota = &quotas[stratum(&region->nodes.at[n])];
        if (numbers[n] == SD_NONE && *quota)
            --*quota;
        else
            numbers[n] = KEPT;
    }
}

static sd_status evict(sd_search *search) {
    SD_SCRATCH(scratch);
    uint32_t count = (uint32_t)search->region.nodes.count, *numbers;
    SD_TRY(sd_new_nones(&scratch, count, &numbers));
    size_t needed = keep_needed(search, numbers);
    if (bytes_held(search) > search->options.max_memory && needed > count - count / 8)
        return sd_search_give_up(search, SD_GAP_MEMORY);
    if (!search->strategy->forgets)
        keep_cached(&search->region, count - needed, numbers);
    if (search->region.edges.count) /* evicting drops the stored edges, so a cycle may be missed */
        sd_search_mark_incomplete(search, SD_GAP_MEMORY);
    SD_TRY(sd_region_forget(&search->region, numbers));
    for (size_t i = 0; i < search->queue.waiting.entries.count; i++)
        search->queue.waiting.entries.at[i].id = numbers[search->queue.waiting.entries.at[i].id];
    search->finding->evictions += !search->strategy->forgets;
    search->kept = search->region.nodes.count;
    return SD_OK;
}

sd_status sd_search_make_room(sd_search *search) {
    const sd_strategy *strategy = search->strategy;
    bool full = bytes_held(search) > search->options.max_memory;
    if (!full && !(strategy->forgets && search->region.nodes.count > 2 * search->kept + WORKSPACE))
        return SD_OK;
    if (!strategy->forgets && (strategy->order != SD_NEWEST_FIRST || strategy->visited != SD_VISITED_EXACTLY))
        return sd_search_give_up(search, SD_GAP_MEMORY);
    SD_TRY(sd_search_record_pending(search));
    if (search->done)
        return SD_OK;
    if (search->options.budget == UINT64_MAX)
        search->options.budget = search->finding->states * REVISITS;
    SD_TRY(evict(search));
    return bytes_held(search) > search->options.max_memory ? sd_search_give_up(search, SD_GAP_MEMORY) : SD_OK;
}
