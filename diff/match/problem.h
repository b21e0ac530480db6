/* The input of the matcher. It holds numbers only: the caller has decided which labels and values are equal. */
#ifndef SD_DIFF_MATCH_PROBLEM_H
#define SD_DIFF_MATCH_PROBLEM_H

#include "base/observer.h"
#include "base/sides.h"
#include "lts/lts.h"

/* An attribute that both sides have. Values that are equal across the sides have equal codes. */
typedef struct {
    const sd_attribute *attribute[SD_SIDES];
    const uint32_t *code[SD_SIDES]; /* by index into the attribute's values */
} sd_shared_attribute;

static inline bool sd_values_agree(const sd_shared_attribute *shared, uint32_t old_state, uint32_t new_state) {
    return shared->code[SD_OLD][sd_cell(shared->attribute[SD_OLD], old_state)] ==
           shared->code[SD_NEW][sd_cell(shared->attribute[SD_NEW], new_state)];
}

/* Stages that a benchmark can leave out, to measure what each adds. */
enum { SD_WITHOUT_VECTORS = 1, SD_WITHOUT_WALK = 2, SD_WITHOUT_REFINEMENT = 4 };

typedef struct {
    const sd_lts *lts[SD_SIDES];
    /* By label: equal labels have the same code, and those that may pair up as `changed` the same event. */
    const uint32_t *label_code[SD_SIDES], *label_event[SD_SIDES];
    uint32_t code_count, event_count;
    const sd_shared_attribute *attributes;
    uint32_t attribute_count;
    /* By old state: the new state that it must match, or SD_NONE; one to one, and in keeping with the initial pair,
     * which is always matched. May be NULL. */
    const uint32_t *anchors;

    uint32_t without, threads;
    uint64_t seed;
    const sd_observer *observer;
} sd_match_problem;

#endif
