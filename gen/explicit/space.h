/* The state space as far as it has been explored. It takes the successors of state 0, then those of state 1, and so
 * on, and numbers states, labels and origins as they first appear; so nothing in it depends on the threads. */
#ifndef SD_GEN_EXPLICIT_SPACE_H
#define SD_GEN_EXPLICIT_SPACE_H

#include "gen/explicit/batch.h"

typedef enum { SD_UNBOUNDED, SD_BOUND_STATES, SD_BOUND_DEPTH, SD_BOUND_MEMORY, SD_BOUND_EDGES } sd_bound;

/* Flags beside those of an LTS's states. */
enum { SD_STATE_STUCK = 64, SD_STATE_THROUGH_OMEGA = 128 };

/* Our numbers for a model's ids. */
typedef struct {
    sd_ids by_id, ids;
} sd_renumbering;

typedef struct {
    sd_arena *arena, *result; /* the edges and flags grow in `result`, so that an LTS can keep them */
    sd_expansion expansion;
    uint32_t max_states;
    uint64_t max_depth;
    bool keep_edges;

    sd_state_set states;
    sd_ids parents;        /* where each state was first reached from */
    SD_VEC(uint8_t) flags; /* its count is the number of states: the set may hold more, past a bound */
    uint32_t expanded;     /* the states from here on are open */
    uint32_t depth, previous_level, level_start, level_end;
    bool any_terminated;

    uint64_t edge_count;
    sd_ids first_edge;
    SD_VEC(sd_edge) edges;
    sd_renumbering labels, origins;

    sd_bound bound;  /* what ended the search early */
    uint32_t failed; /* the state where the model failed, or SD_NONE */
    bool doubtful;   /* the model failed on a path through ω, as `doubt` says, and that state was left open */
    sd_error doubt;
} sd_space;

/* Holds the initial state. Edges are kept only if there is a `result`. */
sd_status sd_space_new(sd_arena *arena, sd_arena *result, sd_expansion expansion, const sd_gen_options *options,
                       sd_space **out);
/* Takes in a batch that was loaded from space->expanded up to `end`, and expanded; it is expanded again, as often as
 * needed, where its results are void or fall short. Stops early at a bound. */
sd_status sd_space_absorb(sd_space *space, sd_batch *batch, uint32_t end, sd_error *err);

/* Expands states until none is left or a bound is met, and freezes the set (search.c). */
sd_status sd_space_search(sd_space *space, const sd_gen_options *options, sd_error *err);

/* Gives the LTS an attribute for all that the slots show, or SD_NO_MEMORY and none once the process has grown past
 * `most_bytes`; and estimates how many bytes that takes (columns.c). */
sd_status sd_space_columns(sd_arena *arena, const sd_space *space, uint32_t threads, uint64_t most_bytes, sd_lts *lts);
uint64_t sd_space_column_cost(const sd_space *space);

/* Adds a note on the variable or process that keeps growing, if there is one (growth.c). */
sd_status sd_space_note_growth(sd_space *space, sd_error *warning);

#endif
