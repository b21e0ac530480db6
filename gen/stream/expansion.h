/* What `stream` does at each state: it makes the moves, tests the goal, and compares the sides. */
#ifndef SD_GEN_STREAM_EXPANSION_H
#define SD_GEN_STREAM_EXPANSION_H

#include "gen/stream/state.h"

/* `base.is_last` says that its last state is the goal. */
typedef struct {
    sd_batch base;
    uint32_t first_failing; /* as in sd_stream_side */
    uint32_t failed_side;   /* whose model gave the status */
    uint64_t shared_states, shared_transitions;
    bool flags_differ;
    sd_tally frontier[SD_SIDES];
} sd_stream_batch;

/* Expands the side that is being explored, into batches that are sd_stream_batch. */
sd_expander sd_stream_expander(sd_stream *stream);

#endif
