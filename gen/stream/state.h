/* What `stream` knows so far. A state has an *id* in the set, and a *position* in the queue of each side that reaches
 * it. OLD comes first, so its positions are the ids, and a state of NEW is shared if its id is below OLD's count. */
#ifndef SD_GEN_STREAM_STATE_H
#define SD_GEN_STREAM_STATE_H

#include "gen/census.h"
#include "gen/explicit/round.h"
#include "gen/stream/tally.h"

/* A state's flags, for OLD; those for NEW are shifted by SD_STREAM_FLAG_BITS. */
enum {
    SD_STREAM_STUCK = 1,            /* it has no moves, and is no valid end */
    SD_STREAM_TERMINATED = 2,       /* all moves that have entered it so far terminate */
    SD_STREAM_FIRST_TERMINATED = 4, /* the first one does; unlike the flag before, this never changes */
    SD_STREAM_FLAG_BITS = 3,
};

/* Parents ascend with the positions, so those of a few states say where to look for those of the others. */
enum { SD_STREAM_PARENT_SPACING = 16 };

typedef struct {
    const sd_model *model;
    const sd_ids *queue; /* as in sd_expander */
    uint32_t found, expanded;
    uint64_t transitions;
    sd_renumbering labels;
    sd_ids parents;         /* the position from which each SD_STREAM_PARENT_SPACING-th was first reached */
    uint32_t first_failing; /* the first position with a move that fails, or SD_NONE */
    sd_tally frontier;
} sd_stream_side;

typedef struct {
    sd_census base;
    sd_arena *arena;
    const sd_goal *goal;
    sd_state_set states;
    SD_VEC(uint8_t) flags; /* by id */
    sd_ids new_queue;
    sd_round *round;

    uint32_t side; /* the one that is being explored */
    sd_stream_side sides[SD_SIDES];
    uint64_t shared_states, shared_transitions;
    bool flags_differ;
} sd_stream;

static inline uint8_t sd_stream_flags(uint32_t side, uint32_t flags) {
    return (uint8_t)(flags << side * SD_STREAM_FLAG_BITS);
}

static inline bool sd_flags_say_deadlock(uint8_t flags, uint32_t side) {
    return (flags & sd_stream_flags(side, SD_STREAM_STUCK | SD_STREAM_TERMINATED)) ==
           sd_stream_flags(side, SD_STREAM_STUCK);
}

static inline bool sd_stream_is_deadlock(const sd_stream *stream, uint32_t side, uint32_t id) {
    return sd_flags_say_deadlock(stream->flags.at[id], side);
}

#endif
