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

/* On both sides it is a part of a nested value. */
static inline bool sd_are_both_parts(const sd_shared_attribute *shared) {
    return sd_parent_of(shared->attribute[SD_OLD]) && sd_parent_of(shared->attribute[SD_NEW]);
}

static inline bool sd_values_agree(const sd_shared_attribute *shared, uint32_t old_state, uint32_t new_state) {
    return shared->code[SD_OLD][sd_cell(shared->attribute[SD_OLD], old_state)] ==
           shared->code[SD_NEW][sd_cell(shared->attribute[SD_NEW], new_state)];
}

/* Stages that tests and benchmarks can leave out, to see what each adds. */
enum {
    SD_WITHOUT_VECTORS = 1, /* and so without seeds, and without comparing attributes */
    SD_WITHOUT_WALK = 2,
    SD_WITHOUT_REFINEMENT = 4,
    SD_WITHOUT_DISTANCES = 8,
    SD_WITHOUT_BLAS = 16, /* this changes only the time */
};

typedef struct {
    const sd_lts *lts[SD_SIDES];
    /* By label: equal labels have the same code, and those that may pair up as `changed` the same event. */
    const uint32_t *label_code[SD_SIDES], *label_event[SD_SIDES];
    uint32_t code_count, event_count;
    const sd_shared_attribute *attributes;
    uint32_t attribute_count;
    /* The pairs that are given. By old state: the new state that it must match, or SD_NONE. They must be one to one,
     * and consistent with the pair of initial states, which is always matched. May be NULL. */
    const uint32_t *anchors;

    uint32_t without; /* SD_WITHOUT_ flags */
    uint32_t sharers; /* the other matchings that share the allowances of this one */
    uint32_t threads;
    uint64_t seed;
    const sd_observer *observer;
} sd_match_problem;

/* Each budget has a fixed part, the allowance, since one matching of small graphs can afford a thorough search. */
static inline int64_t sd_allowance(const sd_match_problem *problem, int64_t steps) {
    return steps / ((int64_t)problem->sharers + 1);
}

#endif
