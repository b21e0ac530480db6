/* The values that each slot can have, and the cases of each group over those.
 *
 * They are the least fixed point in which a group may meet any combination of the values that its slots have been
 * given. That is more than can happen, so a counter grows until its limit. The slot then either has no range, and is
 * unknown wherever it is read; or it is *assumed* to stay in the range so far. A move that leaves such a range is an
 * *escape*, and all of this holds for a run up to its first escape. */
#ifndef SD_CHECK_PROOF_RANGES_H
#define SD_CHECK_PROOF_RANGES_H

#include "base/intern.h"
#include "check/proof/cases.h"

/* The limits without assumptions: for a variable, and for a process's location or a buffer. */
enum { SD_MOST_DATA_VALUES = 64, SD_MOST_CONTROL_VALUES = 256 };

typedef struct {
    sd_range *of;       /* by slot; empty if it has none */
    sd_interner places; /* numbers each slot with a value, as an sd_write */
    sd_cases *cases;    /* by group */
    sd_evaluator *evaluator;
    sd_ids unbounded; /* the slots that have no range, ascending */
} sd_ranges;

/* `assumed` has for each slot the number of values that it is assumed to keep to, or 0. It may be NULL. */
sd_status sd_ranges_new(sd_arena *arena, sd_proof_task *task, const uint32_t *assumed, sd_ranges *out);

/* SD_NONE if the value is not in the slot's range, or there is none. */
static inline uint32_t sd_find_place(const sd_ranges *ranges, sd_write value) {
    return ranges->of[value.slot].count ? sd_interner_find(&ranges->places, &value, sizeof value) : SD_NONE;
}

/* Whether no run within the ranges has a run-time error, in the model or in the property. */
sd_status sd_ranges_exclude_errors(const sd_ranges *ranges, bool *out);

#endif
