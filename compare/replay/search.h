/* Looks for a run with given labels, on the fly. It searches pairs of a state and a position in the trace, those that
 * are furthest along first. So a trace that can be followed seldom costs more than the states beside its run. */
#ifndef SD_COMPARE_REPLAY_SEARCH_H
#define SD_COMPARE_REPLAY_SEARCH_H

#include "compare/replay/result.h"
#include "gen/explicit/set.h"
#include "model/model.h"

/* An input, ready to follow traces. */
typedef struct {
    const sd_model *model;
    const sd_gen_options *options;
    sd_names observe; /* globs; the labels of a file show their values already */
    bool mealy;       /* a line of a trace may be an input alone */
} sd_subject;

typedef struct {
    uint32_t parent, choice; /* the pair and the move by which it was first reached */
    uint32_t next;           /* in its queue */
    uint32_t mover;          /* the one component that has moved since the last label; or NOBODY, or SEVERAL */
} sd_pair_link;

typedef struct {
    sd_arena *arena;
    const sd_subject *subject;
    const sd_names *labels;
    sd_stepper *stepper;
    sd_moves moves;           /* of `source` */
    int32_t *source, *target; /* each is a position, and then a state */
    sd_text shown;
    sd_state_set pairs;
    SD_VEC(sd_pair_link) links; /* by pair */
    uint32_t furthest;          /* the first pair at the highest position */
} sd_trace_search;

/* Fills in `out`, but for its name, its outputs and its stop. Its run lives in `arena`, and the search in `scratch`. */
sd_status sd_search_trace(sd_arena *arena, sd_arena *scratch, const sd_subject *subject, const sd_names *labels,
                          sd_trace_search *search, sd_replayed *out, sd_error *err);

/* Sets `source` to a pair, and `moves` to its moves. */
sd_status sd_enter_pair(sd_trace_search *search, uint32_t pair, sd_error *err);
/* Sets the state of `target` to where a move leads, and gives the move's label until the next call: NULL if it is
 * internal. */
sd_status sd_try_move(sd_trace_search *search, const sd_move *move, const char **label);

/* Whether a line of a trace is the step from an added start (lts/start.h). */
bool sd_is_start_label(const char *label);

#endif
