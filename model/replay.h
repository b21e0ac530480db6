/* Traces for a person, made by running the model again. */
#ifndef SD_MODEL_REPLAY_H
#define SD_MODEL_REPLAY_H

#include "lts/trace.h"
#include "model/model.h"

/* The trace that starts in the initial state and takes, at step i, move number choices[i] of all the state's moves. */
sd_status sd_replay(sd_arena *arena, const sd_model *model, const uint32_t *choices, uint32_t count, sd_trace *out,
                    sd_error *err);
/* The trace through `count` + 1 state vectors, which lie one after another and each follow from the one before. */
sd_status sd_replay_states(sd_arena *arena, const sd_model *model, const int32_t *states, uint32_t count, sd_trace *out,
                           sd_error *err);

/* Appends what a slot shows in a state, which may be nothing. */
sd_status sd_describe_slot(sd_arena *arena, const sd_model *model, const int32_t *state, uint32_t slot,
                           sd_readings *out);

/* The attributes in which two states differ. Start from {.arena = a, .model = m}, and use it again for every step. */
typedef struct {
    sd_arena *arena;
    const sd_model *model;
    sd_readings before, after;
    sd_assignments list; /* with the values of the second state */
} sd_changes;

sd_status sd_find_changes(sd_changes *changes, const int32_t *before, const int32_t *after);

/* A run-time error shows no more than the last steps of its trace. */
enum { SD_STEPS_IN_ERROR = 20 };

/* Adds the trace to a run-time error's notes. */
void sd_error_add_trace(sd_error *err, const sd_trace *trace);
/* The same for the end of a trace, with `earlier` steps before it. */
void sd_error_add_trace_end(sd_error *err, const sd_trace *end, uint32_t earlier);

#endif
