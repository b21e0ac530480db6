/* Consecutive states of one level, and their successors. One thread expands a batch on its own, and then merges it
 * into the space. */
#ifndef SD_GEN_EXPLICIT_BATCH_H
#define SD_GEN_EXPLICIT_BATCH_H

#include "gen/explicit/set.h"
#include "gen/explicit/sleep.h"

/* What every batch of a search is expanded with. */
typedef struct {
    const sd_model *model;
    const sd_reduction *reduction; /* NULL: every move is taken */
    sd_sleep *sleep;               /* NULL without sleep sets */
    bool concrete_only;            /* states that hold ω get no successors */
} sd_expansion;

typedef struct {
    uint32_t successor_count;
    bool abstract, valid_end;
} sd_parent;

/* How a successor was reached, in the model's ids. */
typedef struct {
    uint32_t source, label, origin;
    bool terminates;
} sd_arrival;

typedef struct {
    sd_arena *arena;
    const sd_expansion *expansion;
    sd_stepper *stepper;
    sd_reducer *reducer;
    sd_moves moves;
    sd_packer packer;

    uint32_t first;
    SD_VEC(uint64_t) loaded; /* the states from `first` on, packed */

    /* The results. They cover all that was loaded, unless that would take too much room or a state failed. */
    SD_VEC(sd_parent) parents;
    SD_VEC(sd_arrival) arrivals;
    SD_VEC(uint64_t) packed;
    sd_ids hashes;
    sd_sleep_lists sleep_lists;
    SD_VEC(sd_write) overflows; /* values too wide for their slots; if there are any, the results are invalid */
    sd_status status;           /* of expanding the state after the last parent */
    sd_error error;
} sd_batch;

sd_status sd_batch_new(sd_arena *arena, const sd_expansion *expansion, sd_batch **out);
/* Copies what it needs of the set, so that expanding can go on while the set changes. */
sd_status sd_batch_load(sd_batch *batch, const sd_state_set *set, uint32_t first, uint32_t end);
void sd_batch_expand(sd_batch *batch);

#endif
