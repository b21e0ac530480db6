/* What a history keeps of its comparisons, in words. */
#ifndef SD_COMPARE_HISTORY_ENTRY_H
#define SD_COMPARE_HISTORY_ENTRY_H

#include "compare/history/result.h"
#include "compare/result.h"

sd_status sd_describe_commit(sd_arena *arena, const sd_input inputs[SD_SIDES], const sd_comparison *comparison,
                             sd_history_entry *entry);
/* Fills in the headline and `passes` from the entries. */
sd_status sd_sum_up_history(sd_arena *arena, const sd_gen_options *options, sd_history *history);

#endif
