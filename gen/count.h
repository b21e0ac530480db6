/* The size of an input's state space, by whichever engine the options ask for. */
#ifndef SD_GEN_COUNT_H
#define SD_GEN_COUNT_H

#include "base/count.h"
#include "model/input.h"

/* As sd_size, for counts of any size. */
typedef struct {
    sd_count states, transitions, deadlocks;
    uint64_t labels;
    bool complete;
    sd_engine_kind engine; /* never SD_ENGINE_AUTO */
} sd_extent;

static inline sd_extent sd_extent_of(sd_size size) {
    return (sd_extent){sd_count_of(size.states),
                       sd_count_of(size.transitions),
                       sd_count_of(size.deadlocks),
                       size.labels,
                       size.complete,
                       SD_ENGINE_EXPLICIT};
}

/* If a census runs out of memory, only the states are counted, as far as it got. */
sd_status sd_count_input(sd_arena *arena, const sd_input *input, const sd_gen_options *options, sd_extent *out,
                         sd_error *err);

#endif
