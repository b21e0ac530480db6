/* Chooses a few traces that tell every class from every other. */
#ifndef SD_COMPARE_FAMILY_TESTS_H
#define SD_COMPARE_FAMILY_TESTS_H

#include "base/intern.h"
#include "compare/family/result.h"

/* The visible labels of the witnesses of pairs. */
typedef struct {
    sd_interner labels;
    sd_interner traces; /* of ids in `labels` */
} sd_test_pool;

static inline sd_test_pool sd_test_pool_start(sd_arena *arena) {
    return (sd_test_pool){{.arena = arena}, {.arena = arena}};
}

/* The witness may be NULL. */
sd_status sd_add_candidate(sd_test_pool *candidates, const sd_witness *witness);

/* Fills in the family's tests. It is a greedy set cover, so fewer may do. */
sd_status sd_choose_tests(sd_arena *arena, const sd_test_pool *candidates, sd_family *family);

#endif
