/* A composition that runs inside a component, as under `interrupt` or after a choice, may have a term for each state.
 * So it is stepped as the one at the root is, without making those terms.
 *
 * The leaves' offers come from the cache, and compose.c says which of them make a step together. What such a step does
 * to the whole depends only on the skeleton and on those offers. The interpreter works that out once, on the skeleton,
 * and the cache keeps the outcome. So this file has no semantics of its own. */
#include "lang/csp/run/cache.h"

typedef struct {
    csp_term *term;
    void *offers; /* the root of a tree */
} leaf;

/* A leaf of a step's target. It comes from a term's id, or below 0 from the complement of an old leaf's number. */
typedef struct {
    uint32_t number;
    int32_t source;
} new_leaf;

/* What a step makes of a skeleton. */
typedef struct {
    csp_offer offer; /* its target has the holes that are left */
    csp_step step;   /* of that offer */
    /* If that target has a skeleton, whose holes are all leaves: its id, its leaves, and those that do not stay. */
    uint32_t skeleton, count, change_count;
    new_leaf *changes;
} outcome;

typedef struct {
    csp_stepper *stepper;
    uint32_t component;
    const sd_tuple *value;
    const csp_offer *send;
    leaf **leaves;
} nested;

/* ---- The frame and its leaves ---- */

static sd_status make_frame(csp_stepper *stepper, const csp_term *term, uint32_t first_leaf, csp_frame *out) {
    csp_frame *operands;
    *out = (csp_frame){.leaf = first_leaf, .leaf_end = first_leaf + 1};
    if (!term->is_composite)
        return SD_OK;
    *out = csp_frame_of(&stepper->model->terms, &term->is);
    SD_TRY(SD_TAKE(&stepper->cache->slab, operands, out->count));
    out->operands = operands;
    out->leaf = out->leaf_end = first_leaf;
    for (uint32_t i = 0; i < out->count; out->leaf_end = operands[i++].leaf_end)
        SD_TRY(make_frame(stepper, term->is.children[i], out->leaf_end, &operands[i]));
    return SD_OK;
}

static sd_status find_frame(const nested *n, const csp_frame **out) {
    csp_stepper *stepper = n->stepper;
    csp_frame *frame;
    void **link;
    SD_TRY(csp_follow(stepper->cache, stepper->model, n->value->tag, &link));
    if (!*link) {
        SD_TRY(SD_TAKE(&stepper->cache->slab, frame, 1));
        csp_model *model = csp_lock(stepper->base.model);
        SD_TRY(csp_unlock(model, make_frame(stepper, model->terms.terms.at[n->value->tag], 0, frame), NULL));
        *link = frame;
    }
    *out = *link;
    return SD_OK;
}

static sd_status find_leaf(const nested *n, uint32_t number) {
    csp_stepper *stepper = n->stepper;
    uint32_t id = (uint32_t)n->value->items[number];
    void **link;
    SD_TRY(csp_follow(stepper->cache, &stepper->memos[n->component], (uint64_t)number << 32 | id, &link));
    if (!*link) {
        SD_TRY(SD_TAKE(&stepper->cache->slab, n->leaves[number], 1));
        csp_model *model = csp_lock(stepper->base.model);
        n->leaves[number]->term = model->terms.terms.at[id];
        csp_unlock(model, SD_OK, NULL);
        *link = n->leaves[number];
    }
    n->leaves[number] = *link;
    return SD_OK;
}

static sd_status leaf_offers(void *context, uint32_t number, const csp_offer *send, csp_offers *out) {
    const nested *n = context;
    leaf *own = n->leaves[number];
    void **link = &own->offers;
    if (send)
        SD_TRY(csp_follow(n->stepper->cache, own, send->label, &link));
    return csp_look_up(n->stepper, n->component, number, own->term, send, link, out);
}

/* ---- Outcomes ---- */

static sd_status interpret_step(const nested *n, csp_step step, csp_offer *out) {
    SD_SCRATCH(scratch);
    csp_stepper *stepper = n->stepper;
    csp_terms *terms = &stepper->model->terms;
    const csp_offer **parts;
    uint32_t *numbers, count = step.other_count + 1;
    SD_TRY(SD_NEW(&scratch, parts, count));
    SD_TRY(SD_NEW(&scratch, numbers, count));
    for (uint32_t i = 0; i < count; i++)
        numbers[i] = (parts[i] = csp_part(&stepper->composer, &step, i))->leaf;
    csp_query query = {n->component, .send = n->send, .holes = parts, .hole_count = count};
    SD_TRY(sd_csp_open_leaves(terms, terms->terms.at[n->value->tag], (sd_list){numbers, count}, &query.term));
    SD_TRY(sd_csp_interpret(stepper, &query, &(uint64_t){0}));
    *out = stepper->offers.at[stepper->offers.count - 1]; /* a rendezvous comes after its send */
    assert(stepper->offers.count && stepper->offers.count <= 2 && out->kind == step.kind);
    return sd_csp_begin(terms, out->target, &out->target);
}

static sd_status learn_outcome(const nested *n, csp_step step, outcome *out) {
    SD_SCRATCH(scratch);
    csp_model *model = n->stepper->model;
    csp_term_list leaves = {0};
    csp_term *skeleton;
    SD_TRY(interpret_step(n, step, &out->offer));
    csp_term *target = out->offer.target;
    out->offer.finishes = csp_is_finished(target);
    out->step = csp_step_of(&out->offer);
    if (!target->has_holes)
        return step.kind == CSP_ENDS ? SD_OK : sd_csp_slot_value(model, n->component, target, &out->offer.target_value);
    SD_TRY(sd_csp_split(&model->terms, target, &scratch, &leaves, &skeleton));
    for (size_t i = 0; i < leaves.count; i++)
        if (leaves.at[i]->has_holes && leaves.at[i]->is.kind != CSP_HOLE)
            skeleton = NULL;
    if (!skeleton)
        return SD_OK;
    SD_TRY(SD_TAKE(&n->stepper->cache->slab, out->changes, leaves.count));
    for (uint32_t i = 0; i < leaves.count; i++) {
        uint32_t source = leaves.at[i]->has_holes ? ~leaves.at[i]->is.name : leaves.at[i]->id;
        if (source != ~i)
            out->changes[out->change_count++] = (new_leaf){i, (int32_t)source};
    }
    out->skeleton = skeleton->id;
    out->count = (uint32_t)leaves.count;
    return SD_OK;
}

/* The way to it leads from the frame by each part of the step. A send is a step by itself, and may be one with more. */
static sd_status find_outcome(const nested *n, const csp_frame *frame, csp_step step, const outcome **out) {
    csp_stepper *stepper = n->stepper;
    const void *from = frame;
    void **link;
    outcome *learnt;
    for (uint32_t i = 0; i <= step.other_count; from = *link, i++) {
        bool is_last = i == step.other_count;
        SD_TRY(csp_follow(stepper->cache, from, (uintptr_t)csp_part(&stepper->composer, &step, i) + is_last, &link));
        if (*link)
            continue;
        SD_TRY(SD_TAKE(&stepper->cache->slab, learnt, 1));
        csp_model *model = csp_lock(stepper->base.model);
        SD_TRY(csp_unlock(model, is_last ? learn_outcome(n, step, learnt) : SD_OK, stepper->err));
        *link = learnt;
    }
    *out = from;
    return SD_OK;
}

static sd_status fill_target(const nested *n, csp_offer *offer) {
    csp_model *model = n->stepper->model;
    SD_TRY(sd_csp_fill(&model->terms, offer->target, n->value->items, &offer->target));
    return sd_csp_slot_value(model, n->component, offer->target, &offer->target_value);
}

/* Sets the offer's value, or else the key for it. */
static sd_status apply(const nested *n, const outcome *o, csp_offer *offer) {
    csp_stepper *stepper = n->stepper;
    *offer = o->offer;
    offer->leaf = n->component;
    if (!o->changes && !offer->target->has_holes)
        return SD_OK;
    if (!o->changes) {
        csp_model *model = csp_lock(stepper->base.model);
        return csp_unlock(model, fill_target(n, offer), stepper->err);
    }
    int32_t *leaves;
    sd_pool_key *key;
    SD_TRY(SD_TAKE(&stepper->passing, key, 1));
    SD_TRY(SD_TAKE(&stepper->passing, leaves, o->count));
    memcpy(leaves, n->value->items, SD_MIN(o->count, n->value->count) * sizeof *leaves);
    for (const new_leaf *c = o->changes; c < o->changes + o->change_count; c++)
        leaves[c->number] = c->source < 0 ? n->value->items[~c->source] : c->source;
    sd_pool_expect(stepper->model->components.at[n->component].values, o->skeleton, leaves, o->count, key);
    offer->target_key = key;
    return SD_OK;
}

/* ---- Offers ---- */

/* Takes the composer's steps from `first` on. */
static sd_status make_offers(const nested *n, const csp_frame *frame, size_t first, csp_offers *out) {
    const csp_composer *composer = &n->stepper->composer;
    csp_offer *offers;
    csp_step *steps;
    out->count = (uint32_t)(composer->steps.count - first);
    SD_TRY(SD_TAKE(&n->stepper->passing, offers, out->count));
    SD_TRY(SD_TAKE(&n->stepper->passing, steps, out->count));
    out->at = steps;
    for (uint32_t i = 0; i < out->count; i++) {
        const outcome *o;
        SD_TRY(find_outcome(n, frame, composer->steps.at[first + i], &o));
        SD_TRY(apply(n, o, &offers[i]));
        steps[i] = o->step;
        steps[i].offer = &offers[i];
    }
    return SD_OK;
}

sd_status sd_csp_nested_offers(csp_stepper *stepper, uint32_t component, const sd_tuple *value, const csp_offer *send,
                               csp_offers *out) {
    csp_composer *composer = &stepper->composer;
    size_t steps = composer->steps.count, parts = composer->parts.count;
    nested n = {stepper, component, value, .send = send};
    const csp_frame *frame;
    csp_offers *offers;
    SD_TRY(find_frame(&n, &frame));
    SD_TRY(SD_TAKE(&stepper->passing, n.leaves, value->count));
    SD_TRY(SD_TAKE(&stepper->passing, offers, value->count));
    out->listens = 0;
    for (uint32_t number = 0; number < value->count; number++) {
        SD_TRY(find_leaf(&n, number));
        SD_TRY(leaf_offers(&n, number, send, &offers[number]));
        out->listens |= offers[number].listens;
    }
    SD_TRY(sd_csp_compose(&(csp_composition){composer, offers, leaf_offers, &n}, frame));
    SD_TRY(make_offers(&n, frame, steps, out));
    composer->steps.count = steps;
    composer->parts.count = parts;
    return SD_OK;
}
