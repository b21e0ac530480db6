/* The state space as far as it has been explored. It takes the successors of state 0, then those of state 1, and so
 * on, and numbers states, labels and origins as they first appear; so nothing in it depends on the threads. */
#ifndef SD_GEN_EXPLICIT_SPACE_H
#define SD_GEN_EXPLICIT_SPACE_H

#include "gen/explicit/expansion.h"
#include "gen/explicit/round.h"

typedef enum { SD_UNBOUNDED, SD_BOUND_STATES, SD_BOUND_DEPTH, SD_BOUND_MEMORY, SD_BOUND_EDGES } sd_bound;

typedef struct {
    sd_arena *arena, *result; /* the edges and flags grow in `result`, so that an LTS can keep them */
    sd_expansion expansion;
    uint32_t max_states;
    uint64_t max_depth;
    bool keep_edges;

    sd_state_set states;
    SD_VEC(uint8_t) flags; /* its count is the number of states: the set may hold more, past a bound */
    uint32_t expanded;     /* the states from here on are open */
    uint32_t depth, previous_level, level_start, level_end;

    uint64_t edge_count;
    sd_ids first_edge;
    SD_VEC(sd_edge) edges;
    sd_renumbering labels, origins;

    sd_bound bound;          /* what ended the search early */
    uint32_t failed;         /* the state where the model failed, or SD_NONE */
    bool has_abstract_error; /* the model failed on a path through ω, and that state was left open */
    sd_error abstract_error;
} sd_space;

/* Holds the initial state. Edges are kept only if there is a `result`. */
sd_status sd_space_new(sd_arena *arena, sd_arena *result, sd_expansion expansion, const sd_gen_options *options,
                       sd_space **out);
/* Takes in a round that began at space->expanded, up to a bound. Running out of memory leaves the space consistent. */
sd_status sd_space_record(sd_space *space, sd_round *round);
/* Then takes in the failure that ended the round's last batch. On a path through ω it may be spurious, so the state is
 * left open and this succeeds. */
sd_status sd_space_record_failure(sd_space *space, const sd_batch *batch, sd_error *err);

/* The state from which another was first reached. O(state). */
uint32_t sd_space_parent(const sd_space *space, uint32_t state);

#endif
