#include "diff/result.h"

#include "diff/keys.h"

#include <assert.h>

const char *sd_change_name(sd_change change) {
    static const char *const names[SD_CHANGE_COUNT] = {"same", "changed", "removed", "added", "unknown"};
    return names[change];
}

double sd_diff_similarity(const sd_diff *diff, uint32_t old_state) {
    uint32_t new_state = diff->states[SD_OLD].partner[old_state];
    assert(new_state != SD_NONE);
    uint64_t all = 2 * (uint64_t)diff->attribute_count, shared = all;
    for (uint32_t i = 0; diff->states[SD_OLD].change[old_state] != SD_SAME && i < diff->attribute_count; i++)
        if (!sd_values_agree(&diff->attributes[i], old_state, new_state))
            shared -= 2;
    all += (uint64_t)sd_lts_degree(diff->lts[SD_OLD], old_state) + sd_lts_degree(diff->lts[SD_NEW], new_state);
    for (SD_EACH_EDGE(e, diff->lts[SD_OLD], old_state)) {
        uint8_t change = diff->edges[SD_OLD].change[e];
        shared += change == SD_SAME ? 2 : change == SD_CHANGED;
    }
    return all ? (double)shared / (double)all : 1;
}

bool sd_diff_on_frontier(const sd_diff *diff, uint32_t side, uint32_t source, uint32_t edge) {
    const uint8_t *state_change = diff->states[side].change;
    uint8_t change = diff->edges[side].change[edge];
    if (change > SD_CHANGED)
        return change != SD_UNDECIDED && state_change[source] <= SD_CHANGED;
    sd_edge own = diff->lts[side]->edges[edge];
    if (change == SD_CHANGED) {
        uint32_t other = sd_other_side(side), theirs = diff->lts[other]->edges[diff->edges[side].partner[edge]].label;
        if (diff->label_code[side][own.label] != diff->label_code[other][theirs])
            return true;
    }
    return diff->state_counts[SD_CHANGED] && state_change[source] == SD_SAME && state_change[own.target] == SD_CHANGED;
}
