/* How processes that run side by side step together. The same code serves the composition at the root, whose operands
 * have slots, and those that start inside a term. */
#ifndef SD_LANG_CSP_RUN_COMPOSE_H
#define SD_LANG_CSP_RUN_COMPOSE_H

#include "lang/csp/term/term.h"

enum { CSP_MAX_STEPS = 1 << 20 }; /* of one state */

typedef enum {
    CSP_ALONE,   /* waits for no one */
    CSP_JOINT,   /* a plain event: it waits for all that have it in their alphabets */
    CSP_ENDS,    /* successful termination */
    CSP_SENDS,   /* half a rendezvous */
    CSP_ANSWERS, /* the other half, which is offered only when a send asks for it */
} csp_step_kind;

/* What a prefix does to the variables: first to a buffer, and then by its program. */
typedef struct {
    const csp_term *prefix;
    const sd_code *program; /* may be NULL */
    uint32_t buffer;        /* a slot, or SD_NONE */
    sd_any message;         /* what an output appends to it */
} csp_effect;

/* A step that a term offers. */
typedef struct {
    uint8_t kind, effect_count;
    bool atomic;
    bool finishes;        /* of a component's offer: the target is Skip or Stop */
    int32_t target_value; /* of a component's offer: the slot's value for the target */
    uint32_t leaf;        /* that offers it */
    uint32_t label, origin;
    csp_term *target;
    const sd_pool_key *target_key; /* if not NULL, `target_value` is the id of this, which is interned only if needed */
    csp_effect effects[2];

    uint32_t channel; /* these say what is sent */
    sd_any cell, message;
} csp_offer;

/* Offers that are taken together; a sender comes before its receiver. */
typedef struct {
    const csp_offer *offer; /* the first; the others are among the composer's parts */
    uint32_t first_other, other_count;
    uint32_t label; /* also if it is hidden */
    uint8_t kind;
    bool atomic, hidden;
} csp_step;

static inline csp_step csp_step_of(const csp_offer *offer) {
    return (csp_step){offer, .label = offer->label, .kind = offer->kind, .atomic = offer->atomic};
}

/* What a leaf offers, each offer as a step of its own. */
typedef struct {
    const csp_step *at;
    uint32_t count;
    uint64_t listens; /* csp_channel_bit of each synchronous channel that it may receive from */
} csp_offers;

/* Sets all but `listens`. */
sd_status sd_csp_keep_offers(sd_slab *slab, const csp_offer *offers, size_t count, uint32_t leaf, csp_offers *out);

static inline uint64_t csp_channel_bit(uint32_t channel, sd_any cell) {
    return (uint64_t)1 << (channel * 13 + (uint32_t)cell / 2) % 64;
}

/* A tree of operators over numbered leaves. */
typedef struct csp_frame {
    csp_kind kind; /* of an operator whose operands run, unless it is a leaf */
    uint32_t count;
    const struct csp_frame *operands; /* NULL for a leaf */
    const csp_sync *sync;
    const sd_tuple *hidden;
    uint32_t leaf, leaf_end; /* the leaves that it is or has */
    bool several;            /* a leaf that stands for identical processes, which may rendezvous with each other */
} csp_frame;

/* The frame of a term's own operator, as yet without operands or leaves. */
static inline csp_frame csp_frame_of(const csp_terms *terms, const csp_shape *is) {
    return (csp_frame){is->kind, csp_running_children(is),
                       .sync = is->kind == CSP_PARALLEL ? terms->syncs.at[is->name - 1] : NULL,
                       .hidden = is->kind == CSP_HIDE ? sd_pool_at(terms->sets, is->name) : NULL};
}

/* These are stacks, since answering a send may need a composition of its own. Start from {.arena = a}. */
typedef struct {
    sd_arena *arena;
    SD_VEC(csp_step) steps;
    SD_VEC(const csp_offer *) parts;
    SD_VEC(struct csp_operand) operands;
    bool overflowed; /* SD_RUN_ERROR came from having more than CSP_MAX_STEPS, and has no message yet */
} csp_composer;

static inline const csp_offer *csp_part(const csp_composer *composer, const csp_step *step, uint32_t i) {
    return i ? composer->parts.at[step->first_other + i - 1] : step->offer;
}

typedef struct {
    csp_composer *composer;
    const csp_offers *leaves;
    /* The ways in which a leaf can receive a send. */
    sd_status (*answer)(void *context, uint32_t leaf, const csp_offer *send, csp_offers *out);
    void *context;
} csp_composition;

/* Pushes a frame's steps. */
sd_status sd_csp_compose(const csp_composition *composition, const csp_frame *frame);

#endif
