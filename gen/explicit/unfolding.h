/* A model as a graph that is explored one state at a time, when its arcs are first asked for. It serves as the
 * source of rows for the subset construction. For one thread. */
#ifndef SD_GEN_EXPLICIT_UNFOLDING_H
#define SD_GEN_EXPLICIT_UNFOLDING_H

#include "gen/explicit/set.h"
#include "lts/subsets.h"
#include "model/model.h"

/* Maps the labels of one model to actions. Models that share `actions` give equal labels the same action.
 * Start from {.model = m, .actions = a}, where `a` is an interner that nothing else adds to. */
typedef struct {
    const sd_model *model;
    sd_interner *actions; /* their texts */
    sd_ids by_label;      /* SD_NONE until the label is first met */
} sd_action_map;

sd_status sd_action_of_label(sd_action_map *labels, uint32_t label, uint32_t *action);

typedef struct {
    size_t first_arc;
    uint32_t arc_count; /* SD_NONE until the state is expanded */
} sd_unfolded_state;

typedef struct {
    sd_arena *arena;
    sd_error *err;
    sd_action_map labels;
    sd_stepper *stepper;
    sd_moves moves;
    int32_t *source, *target; /* working space */

    sd_state_set vectors; /* state 0 is the initial one */
    SD_VEC(sd_unfolded_state) states;
    sd_arc_list arcs;
} sd_unfolding;

/* Later failures of the model are reported in `err`. */
sd_status sd_unfolding_start(sd_arena *arena, const sd_model *model, sd_interner *actions, sd_error *err,
                             sd_unfolding *out);
/* An sd_row_source, which expands the state if that is still to do. It has no bound: a caller that needs one wraps it.
 */
sd_status sd_unfolding_row(void *unfolding, uint32_t state, sd_arcs *out);
/* Whether the state holds a count of ω. */
bool sd_unfolding_is_abstract(sd_unfolding *unfolding, uint32_t state);
uint64_t sd_unfolding_bytes(const sd_unfolding *unfolding);

static inline bool sd_unfolding_is_expanded(const sd_unfolding *unfolding, uint32_t state) {
    return unfolding->states.at[state].arc_count != SD_NONE;
}

/* The arcs of an expanded state, by action and then in the model's order. Expanding another state may move them. */
static inline sd_arcs sd_unfolding_arcs(const sd_unfolding *unfolding, uint32_t state) {
    assert(sd_unfolding_is_expanded(unfolding, state));
    const sd_arc *first = unfolding->arcs.at + unfolding->states.at[state].first_arc;
    return (sd_arcs){first, first + unfolding->states.at[state].arc_count};
}

#endif
