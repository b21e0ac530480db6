/* Lets the engines that take a census have turns, until one of them has the answer.
 *
 * `symbolic` may first run beside an explicit search, as its rival (model/options.h). If that search runs out of
 * memory, sd_contest_finish goes on from there. */
#ifndef SD_GEN_AUTO_H
#define SD_GEN_AUTO_H

#include "gen/census.h"
#include "model/input.h"

/* Why only `explicit` can explore this input, as the subject of a sentence: "--por". NULL if a census can too. `model`
 * is the input's, or NULL for an LTS file. */
const char *sd_needs_explicit(const sd_model *model, const sd_gen_options *options);
/* Fails with the message that the engine which the options name cannot do this. */
sd_status sd_refuse_engine(const sd_gen_options *options, const char *place, const char *what, sd_error *err);

/* Loads the models for one engine, into `arena`. Each engine needs its own, so that the ids which `symbolic` sees do
 * not depend on the threads of another search. `*data` is for the caller to find again. */
typedef sd_status sd_task_source(void *context, sd_arena *arena, sd_census_task *task, void **data, sd_error *err);

typedef struct {
    sd_engine_kind engine;
    sd_arena models, work;
    sd_census_task task;
    void *data;
    sd_census *census; /* NULL until its first turn, and after it has run out of memory */
    bool is_out_of_memory;
    uint64_t steps; /* that it was given */
} sd_contender;

typedef struct {
    sd_task_source *source;
    void *context;
    sd_contender stream, symbolic;
    /* The one whose census is complete or at its goal, or has met a run-time error; NULL until there is one. */
    sd_contender *winner;
    /* The most that any census has established, without the labels. */
    bool is_counted[SD_SIDES];
    sd_totals totals[SD_SIDES];
    sd_arena *arena;
} sd_contest;

sd_status sd_contest_new(sd_arena *arena, sd_task_source *source, void *context, sd_contest **out);
/* The turn that `symbolic` gets as the rival of an explicit search which has passed so many transitions. */
sd_status sd_take_rival_turn(sd_contest *contest, uint64_t transitions, sd_error *err);
/* Runs an engine until it wins or is out of memory. With SD_ENGINE_AUTO both take turns; once `stream` is out of
 * memory, `symbolic` gets a last turn, since on an endless state space it could go on for very long. */
sd_status sd_contest_finish(sd_contest *contest, sd_engine_kind engine, sd_error *err);
/* Takes the winner's census again from the start, with the same models. */
sd_status sd_contest_repeat(sd_contest *contest, sd_error *err);

/* Adds the trace of a census's path to its run-time error. */
sd_status sd_add_path_to_error(const sd_model *model, sd_state_path path, sd_error *err);

#endif
