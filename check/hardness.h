/* How hard an error is to find, after Rungta and Mercer: the share of random searches that meet it. */
#ifndef SD_CHECK_HARDNESS_H
#define SD_CHECK_HARDNESS_H

#include "check/check.h"

typedef struct {
    uint64_t limit; /* the steps of one walk, or the states that one depth-first search may visit */
    uint64_t hits;
    double density, low, high; /* the share of hits, and its 95% Wilson interval */
    double mean_states;        /* visited by a trial that hit */
} sd_density;

typedef struct {
    sd_property property;
    sd_fairness fairness;
    sd_names notes;  /* the options that could not be followed */
    uint64_t trials; /* of each kind */
    sd_density walks, rdfs;
} sd_hardness;

/* The options must select exactly one property; the goal of `reaches` counts as its error. `trials` may be 0 for the
 * default. gen->max_depth limits a walk, and options->budget a depth-first search. The result does not depend on the
 * number of threads. */
sd_status sd_hardness_estimate(sd_arena *arena, const sd_input *input, const sd_gen_options *gen,
                               const sd_check_options *options, uint64_t trials, sd_hardness *out, sd_error *err);

#endif
