/* The normal form of a specification, made on demand. It is the subset construction over the specification's model,
 * with what refinement needs to know of each set: its refusals, and whether it diverges. */
#ifndef SD_CHECK_PROPERTY_NORMAL_H
#define SD_CHECK_PROPERTY_NORMAL_H

#include "base/ids.h"
#include "base/intern.h"
#include "model/model.h"

typedef struct sd_normal sd_normal;

/* A node is the set of states that the specification can be in after a trace. Nodes are numbered from 0, that of the
 * empty trace, so that they pack into few bits of a product's state. */
enum {
    SD_NO_TRACE = -1, /* the set is empty */
    SD_TOO_LARGE = -2 /* a bound kept the set from being made */
};

/* `actions` numbers the labels, as in sd_action_map. The bounds are read anew before each state is expanded. */
sd_status sd_normal_new(sd_arena *arena, const sd_model *specification, sd_interner *actions,
                        const uint64_t *max_states, const uint64_t *max_memory, sd_error *err, sd_normal **out);
/* Makes the first node, if that is still to do: *node is 0 or SD_TOO_LARGE. */
sd_status sd_normal_start(sd_normal *normal, int32_t *node);
sd_status sd_normal_after(sd_normal *normal, int32_t node, uint32_t action, int32_t *out);

/* Whether every state of `part` is in `whole`. */
bool sd_normal_within(sd_normal *normal, int32_t part, int32_t whole);
/* Whether a state of the node can take internal steps for ever. */
sd_status sd_normal_diverges(sd_normal *normal, int32_t node, bool *out);
/* Whether a stable state of the node refuses every action that is not among these, which are sorted. */
sd_status sd_normal_can_offer_only(sd_normal *normal, int32_t node, sd_list actions, bool *out);

uint64_t sd_normal_bytes(const sd_normal *normal);

#endif
