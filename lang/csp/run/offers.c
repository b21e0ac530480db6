/* The operational semantics: what a term offers to do.
 *
 * Given a send, a term instead offers the ways in which it can receive that message. So every offer has a whole target,
 * and no operator needs to know of inputs. */
#include "lang/csp/run/interpreter.h"

#include <assert.h>

enum { MAX_DEPTH = 2000, MAX_VISITS = 1 << 23 };
/* These refuse a term that keeps growing. Each of its steps costs more than the last, so it would take hours to reach
 * the memory bound. */
enum { MAX_NESTING = 128, MAX_SPAWNED = 256 };

static sd_status push_offers(csp_interpreter *in, csp_term *term, csp_request r);

/* ---- Terms that offer what their parts do ---- */

/* Arguments that mention variables are evaluated now, as the reference takes its first step. */
__attribute__((noinline)) static sd_status find_body(csp_interpreter *in, csp_term *call, csp_term **out) {
    if (csp_has_constant_arguments(call))
        return sd_csp_unfold(in->terms, call, out);
    sd_any arguments[CSP_MAX_FIELDS];
    SD_TRY(sd_csp_evaluate_from(in, call, 0, arguments));
    return sd_csp_instantiate(in->terms, in->terms->spec->declarations.at[call->is.name]->body, arguments, NULL, out);
}

/* Puts an offer's target in the place of the term's i-th child. */
static sd_status wrap(csp_interpreter *in, const csp_term *term, uint32_t i, csp_offer *offer) {
    csp_shape shape = term->is;
    csp_term *few[2], **children = few;
    if (shape.child_count > SD_LENGTH(few))
        SD_TRY(SD_TAKE(&in->slab, children, shape.child_count));
    memcpy(children, shape.children, shape.child_count * sizeof *children);
    children[i] = offer->target;
    shape.children = children;
    return sd_csp_make(in->terms, shape, &offer->target);
}

/* What becomes of an offer of the i-th child. */
__attribute__((noinline)) static sd_status pass_up(csp_interpreter *in, const csp_term *term, uint32_t i,
                                                   csp_offer *offer) {
    csp_kind kind = term->is.kind;
    offer->atomic |= kind == CSP_ATOMIC;
    if (kind == CSP_SEQUENCE && offer->kind == CSP_ENDS) {
        offer->kind = CSP_ALONE;
        offer->label = SD_LABEL_TAU;
        offer->target = in->terms->skip;
        return wrap(in, term, i, offer);
    }
    bool is_visible = offer->label != SD_LABEL_TAU;
    bool decides = kind == CSP_CHOICE || offer->kind == CSP_ENDS ||
                   (is_visible && (kind == CSP_EXTERNAL || (kind == CSP_INTERRUPT && i == 1)));
    return decides ? SD_OK : wrap(in, term, i, offer);
}

static sd_status push_children(csp_interpreter *in, const csp_term *term, csp_request r) {
    for (uint32_t i = 0; i < (term->is.kind == CSP_SEQUENCE ? 1 : term->is.child_count); i++) {
        size_t first = in->stepper->offers.count;
        SD_TRY(push_offers(in, term->is.children[i], r));
        for (size_t o = first; o < in->stepper->offers.count; o++)
            SD_TRY(pass_up(in, term, i, &in->stepper->offers.at[o]));
    }
    return SD_OK;
}

/* ---- Compositions ---- */

typedef struct {
    csp_interpreter *in;
    const csp_term *term;
    const csp_path *passed;
} nesting;

static sd_status operand_offers(void *context, uint32_t operand, const csp_offer *send, csp_offers *out) {
    const nesting *n = context;
    csp_stepper *stepper = n->in->stepper;
    size_t first = stepper->offers.count;
    out->listens = 0;
    SD_TRY(push_offers(n->in, n->term->is.children[operand], (csp_request){n->passed, send, &out->listens}));
    size_t count = stepper->offers.count - first;
    stepper->offers.count = first;
    return sd_csp_keep_offers(&n->in->slab, stepper->offers.at + first, count, operand, out);
}

/* A step of a composition as one offer of the whole, or as several if it takes from a count of ω. */
__attribute__((noinline)) static sd_status push_step(csp_interpreter *in, const csp_term *term, const csp_step *step) {
    csp_stepper *stepper = in->stepper;
    csp_offer offer = *step->offer;
    offer.kind = step->kind;
    offer.atomic = step->atomic;
    offer.label = step->hidden ? SD_LABEL_TAU : step->label;
    SD_TRY(sd_csp_step_origin(stepper, step, &offer.origin));
    const csp_offer *last = csp_part(&stepper->composer, step, step->other_count);
    if (step->other_count && last->effect_count) {
        assert(offer.effect_count < SD_LENGTH(offer.effects)); /* only a sender and its receiver have effects */
        offer.effects[offer.effect_count++] = last->effects[0];
    }
    csp_term *targets[CSP_MAX_OUTCOMES] = {in->terms->stop};
    uint32_t count = 1;
    if (step->kind != CSP_ENDS)
        SD_TRY(sd_csp_advance(in->terms, term, &stepper->composer, step, targets, &count));
    if (term->is.child_count >= MAX_SPAWNED && targets[0]->is.child_count > term->is.child_count && !term->is.counts)
        CSP_FAIL(
            in, term,
            "a state is too large to store: processes keep being spawned, and %u run side by side; --cutoff counts them",
            term->is.child_count);
    for (uint32_t i = 0; i < count; i++) {
        offer.target = targets[i];
        SD_TRY(SD_PUSH(stepper->arena, stepper->offers, offer));
    }
    return SD_OK;
}

__attribute__((noinline)) static sd_status make_frame(csp_interpreter *in, csp_term **term, csp_frame **out) {
    if ((*term)->is.kind == CSP_PARALLEL && !(*term)->is.name) {
        uint32_t sync;
        SD_TRY(sd_csp_sync(in->terms, (*term)->is.children, (*term)->is.child_count, &sync));
        SD_TRY(sd_csp_begin(in->terms, *term, term));
    }
    const csp_shape *is = &(*term)->is;
    SD_TRY(SD_TAKE(&in->slab, *out, is->child_count + 1));
    csp_frame *frame = *out, *leaves = frame + 1;
    for (uint32_t i = 0; i < is->child_count; i++)
        leaves[i] = (csp_frame){.leaf = i, .leaf_end = i + 1, .several = is->counts && is->counts[i] > 1};
    *frame = csp_frame_of(in->terms, is);
    frame->operands = leaves;
    frame->leaf_end = is->child_count;
    return SD_OK;
}

static sd_status push_composition(csp_interpreter *in, csp_term *term, csp_request r) {
    csp_composer *composer = &in->stepper->composer;
    size_t steps = composer->steps.count, parts = composer->parts.count;
    csp_frame *frame;
    SD_TRY(make_frame(in, &term, &frame));
    nesting context = {in, term, r.passed};
    csp_offers *leaves;
    SD_TRY(SD_TAKE(&in->slab, leaves, frame->count));
    for (uint32_t i = 0; i < frame->count; i++) {
        SD_TRY(operand_offers(&context, i, r.send, &leaves[i]));
        *r.listens |= leaves[i].listens;
    }
    SD_TRY(sd_csp_compose(&(csp_composition){composer, leaves, operand_offers, &context}, frame));
    for (size_t i = steps; i < composer->steps.count; i++)
        SD_TRY(push_step(in, term, &composer->steps.at[i]));
    composer->steps.count = steps;
    composer->parts.count = parts;
    return SD_OK;
}

/* ---- Any term ---- */

/* Fails, and says whether the cause is unguarded recursion or a term that has grown too large. */
__attribute__((noinline)) static sd_status refuse_depth(csp_interpreter *in, const csp_term *term,
                                                        const csp_path *passed) {
    const csp_term *recursive = NULL;
    if (in->visits > MAX_VISITS)
        CSP_FAIL(in, term, "a state has more than %s alternatives", sd_grouped(MAX_VISITS).text);
    for (const csp_path *inner = passed; inner; inner = inner->outer)
        for (const csp_path *outer = inner->outer; inner->term->is.kind == CSP_CALL && outer; outer = outer->outer)
            if (outer->term->is.kind == CSP_CALL && outer->term->is.name == inner->term->is.name)
                recursive = inner->term;
    if (recursive)
        CSP_FAIL(in, recursive, "unguarded recursion: '%s' calls itself again and again before it takes a step",
                 in->terms->spec->declarations.at[recursive->is.name]->name->text);
    CSP_FAIL(in, term, "a state is too large to store: its operators are nested more than %s deep",
             sd_grouped(in->depth - 1).text);
}

/* In a skeleton only the holes act. */
static sd_status push_hole(csp_interpreter *in, const csp_term *hole, csp_request r) {
    for (uint32_t i = 0; i < in->query->hole_count; i++) {
        const csp_offer *offer = in->query->holes[i];
        if (offer->leaf != hole->is.name)
            continue;
        if (offer->kind == CSP_ANSWERS)
            *r.listens |= csp_channel_bit(offer->channel, offer->cell);
        if ((offer->kind == CSP_ANSWERS) == (r.send != NULL))
            return SD_PUSH(in->stepper->arena, in->stepper->offers, *offer);
    }
    return SD_OK;
}

static sd_status push_by_kind(csp_interpreter *in, csp_term *term, csp_request r) {
    csp_term *inner;
    switch (term->is.kind) {
    case CSP_CALL:
    case CSP_GUARD:
    case CSP_IFA:
        SD_TRY(term->is.kind == CSP_CALL ? find_body(in, term, &inner) : sd_csp_choose_branch(in, term, &inner));
        return inner ? push_offers(in, inner, (csp_request){&(csp_path){term, r.passed}, r.send, r.listens}) : SD_OK;
    case CSP_CHOICE:
    case CSP_EXTERNAL:
    case CSP_SEQUENCE:
    case CSP_INTERRUPT:
    case CSP_ATOMIC:
        return push_children(in, term, r);
    case CSP_HIDE:
    case CSP_PARALLEL:
    case CSP_INTERLEAVE:
    case CSP_COUNTED:
        return push_composition(in, term, r);
    case CSP_DEFERRED:
        return sd_csp_report_deferred(in->terms, term);
    case CSP_HOLE:
        return push_hole(in, term, r);
    default:
        return in->query->hole_count ? SD_OK : sd_csp_push_head(in, term, r);
    }
}

static sd_status push_offers(csp_interpreter *in, csp_term *term, csp_request r) {
    if (++in->depth > (r.passed || !csp_running_children(&term->is) ? MAX_DEPTH : MAX_NESTING) ||
        ++in->visits > MAX_VISITS)
        return refuse_depth(in, term, r.passed);
    SD_TRY(push_by_kind(in, term, r));
    in->depth--;
    return SD_OK;
}

sd_status sd_csp_interpret(csp_stepper *stepper, const csp_query *query, uint64_t *listens) {
    SD_SCRATCH(scratch);
    csp_interpreter in = {stepper, &stepper->model->terms, query->component, .query = query,
                          .slab = {.arena = &scratch}};
    stepper->offers.count = stepper->answers.count = 0;
    SD_TRY(SD_RESERVE(stepper->arena, stepper->offers, 1));
    return push_offers(&in, query->term, (csp_request){NULL, query->send, listens});
}
