/* All that is known of two systems: what is printed, stored and drawn. */
#ifndef SD_CHECK_COMPARISON_H
#define SD_CHECK_COMPARISON_H

#include "check/check.h"
#include "diff/fragments.h"

typedef enum { SD_EQUIV_NONE, SD_EQUIV_STRONG, SD_EQUIV_BRANCHING, SD_EQUIV_WEAK, SD_EQUIV_TRACES } sd_equivalence;
typedef enum { SD_INCLUDES_NONE, SD_INCLUDES_OLD, SD_INCLUDES_NEW } sd_inclusion;

typedef struct {
    sd_gen_options gen[SD_SIDES];
    sd_diff_options diff;
    uint64_t witnesses; /* 0: one for each direction */
    sd_equivalence equivalence;
    sd_inclusion includes;
    bool check; /* run `checking` on both sides */
    sd_check_options checking;
} sd_compare_options;

typedef struct {
    sd_size size[SD_SIDES];
    const sd_diff *diff;
    const sd_fragments *fragments;
    sd_answer passes; /* the question that the options ask: no difference, equivalent, included, nothing broke, sound */
} sd_comparison;

sd_status sd_compare(sd_arena *arena, const sd_input inputs[SD_SIDES], const sd_compare_options *options,
                     sd_comparison **out, sd_error *err);

#endif
