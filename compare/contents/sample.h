/* The states that a contents diff keeps, so that there is something to show, store and query: some paths, each state on
 * them with all its transitions on both sides, and the states that those lead to. */
#ifndef SD_COMPARE_CONTENTS_SAMPLE_H
#define SD_COMPARE_CONTENTS_SAMPLE_H

#include "compare/contents/dictionary.h"
#include "gen/census.h"
#include "gen/explicit/set.h"

typedef struct {
    bool is_reached[SD_SIDES], is_expanded;
} sd_sampled_state;

typedef struct {
    sd_arena *arena;
    sd_dictionary *dictionary;
    sd_census *census;
    sd_stepper *steppers[SD_SIDES];
    sd_moves moves;
    int32_t *source, *target;
    sd_state_set vectors; /* joint ones */
    SD_VEC(sd_sampled_state) states;
} sd_sample;

/* It starts with the two initial states. The census is complete, and `models` are its aligned ones. */
sd_status sd_sample_start(sd_arena *arena, sd_dictionary *dictionary, const sd_model *const models[SD_SIDES],
                          sd_census *census, sd_sample *out, sd_error *err);
/* Adds a state that some side reaches, with its transitions. */
sd_status sd_sample_add(sd_sample *sample, const int32_t *state, uint32_t *id, sd_error *err);
/* `last` gets the id of its last state. */
sd_status sd_sample_add_path(sd_sample *sample, sd_state_path path, uint32_t *last, sd_error *err);

typedef struct {
    const sd_lts *lts[SD_SIDES];
    uint32_t *number[SD_SIDES]; /* by id in the sample: the state of that LTS, or SD_NONE */
    uint32_t *partner;          /* by old state: the equal new one, or SD_NONE */
} sd_sampled_pair;

sd_status sd_sample_to_lts(sd_arena *arena, sd_sample *sample, sd_sampled_pair *out, sd_error *err);

#endif
