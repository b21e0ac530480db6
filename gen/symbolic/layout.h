/* Where the slots are in the diagrams. A slot that has one value in all states of all sides has no place there. */
#ifndef SD_GEN_SYMBOLIC_LAYOUT_H
#define SD_GEN_SYMBOLIC_LAYOUT_H

#include "base/sides.h"
#include "gen/symbolic/diagrams.h"
#include "model/groups.h"

/* Position p has the levels 2p and 2p + 1. */
typedef struct {
    sd_dd_store *d;
    sd_ids slots;        /* by position */
    uint32_t *positions; /* by slot, or SD_NONE */
} sd_layout;

/* The second model and its groups may be NULL. */
sd_status sd_layout_new(sd_arena *arena, sd_dd_store *d, const sd_model *const models[SD_SIDES],
                        const sd_groups *const groups[SD_SIDES], sd_layout *out);

/* That of the top of a set of states; one past the last for SD_DD_UNIT. */
static inline uint32_t sd_position_of(const sd_layout *layout, sd_dd states) {
    return states == SD_DD_UNIT ? (uint32_t)layout->slots.count : sd_dd_at(layout->d, states)->level / 2;
}

/* The one pattern that says what these slots hold in a state. */
sd_dd sd_pattern_of(const sd_layout *layout, sd_list slots, const int32_t *state);

static inline sd_dd sd_set_of_state(const sd_layout *layout, const int32_t *state) {
    return sd_pattern_of(layout, sd_list_of(&layout->slots), state);
}

/* Writes the least pattern of a projection, which is not empty, into a state. */
void sd_take_least(const sd_layout *layout, sd_dd projection, int32_t *state);
bool sd_has_state(const sd_layout *layout, sd_dd states, const int32_t *state);

#endif
