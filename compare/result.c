#include "compare/result.h"

sd_counts sd_counts_of(const sd_comparison *c) {
    if (c->contents)
        return c->contents->counts;
    sd_counts counts;
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        counts.size[side] = sd_extent_of(c->size[side]);
        counts.own_deadlocks[side] = sd_count_of(c->only[side].deadlocks);
    }
    for (sd_change change = 0; change < SD_CHANGE_COUNT; change++) {
        counts.states[change] = sd_count_of(c->diff->state_counts[change]);
        counts.transitions[change] = sd_count_of(c->diff->edge_counts[change]);
    }
    return counts;
}
