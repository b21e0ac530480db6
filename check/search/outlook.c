#include "check/search/outlook.h"

#include <math.h>

/* Growth slows down as a state space runs out, so the estimate of depth allows for this many times the memory. */
enum { MARGIN = 64 };

/* Nodes lie in the order of their depths. */
static size_t nodes_within(const sd_region *region, uint32_t depth) {
    size_t count = 0;
    for (size_t end = region->nodes.count; count < end;) {
        size_t middle = (count + end) / 2;
        if (region->nodes.at[middle].depth <= depth)
            count = middle + 1;
        else
            end = middle;
    }
    return count;
}

/* Takes the states within a depth to be a power of that depth, fitted to the levels so far and to half as many. */
void sd_search_foretell(const sd_search *search, sd_outlook *outlook) {
    const sd_region *region = &search->region;
    size_t words = region->vectors.packer.words.count + 1; /* one is for the table */
    outlook->most_states = search->options.max_memory / (words * sizeof(uint64_t) + sizeof(sd_search_node));
    outlook->most_depth = UINT64_MAX;
    uint32_t depth = region->nodes.at[search->node].depth, half = depth / 2;
    if (!half)
        return;
    double near = (double)nodes_within(region, half), far = (double)nodes_within(region, depth);
    double power = log(far / near) / log((double)depth / half);
    double most_depth = depth * pow(MARGIN * (double)outlook->most_states / far, 1 / power);
    if (most_depth < UINT32_MAX)
        outlook->most_depth = (uint64_t)most_depth;
}
