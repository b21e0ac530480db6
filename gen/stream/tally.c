#include "gen/stream/tally.h"

#include <string.h>

sd_status sd_tally_add(sd_arena *arena, sd_tally *tally, sd_tally_entry entry) {
    size_t at = 0;
    for (size_t end = tally->count; at < end;) {
        size_t middle = (at + end) / 2;
        if (tally->at[middle].rule < entry.rule)
            at = middle + 1;
        else
            end = middle;
    }
    if (at < tally->count && tally->at[at].rule == entry.rule) {
        tally->at[at].transitions += entry.transitions;
        tally->at[at].nearest = SD_MIN(tally->at[at].nearest, entry.nearest);
        return SD_OK;
    }
    SD_TRY(SD_RESERVE(arena, *tally, 1));
    memmove(&tally->at[at + 1], &tally->at[at], (tally->count++ - at) * sizeof entry);
    tally->at[at] = entry;
    return SD_OK;
}
