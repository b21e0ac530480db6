/* Steps are made on a stack. For each operator, the inner operators push their steps first. Its own are then pushed
 * above those, and moved down to replace them. */
#include "lang/csp/run/compose.h"

typedef struct csp_operand {
    const csp_step *at; /* NULL if its steps are on the stack, from `first` on */
    uint32_t first, count;
    uint32_t chosen; /* the one that takes part in the step being made */
} operand;

sd_status sd_csp_keep_offers(sd_slab *slab, const csp_offer *offers, size_t count, uint32_t leaf, csp_offers *out) {
    csp_step *steps;
    csp_offer *kept;
    SD_TRY(SD_TAKE(slab, steps, count));
    SD_TRY(SD_KEEP(slab, kept, offers, count));
    for (size_t i = 0; i < count; i++) {
        kept[i].leaf = leaf;
        steps[i] = csp_step_of(&kept[i]);
    }
    out->at = steps;
    out->count = (uint32_t)count;
    return SD_OK;
}

static inline const csp_step *steps_of(const csp_composer *stacks, const operand *o) {
    return o->at ? o->at : stacks->steps.at + o->first;
}

/* Adds the parts of `other` to a step that is empty, or whose parts are the newest. */
static inline sd_status join(csp_composer *stacks, csp_step *step, const csp_step *other) {
    SD_TRY(SD_RESERVE(stacks->arena, stacks->parts, other->other_count + 1));
    if (step->offer)
        stacks->parts.at[stacks->parts.count++] = other->offer;
    else
        step->offer = other->offer;
    for (uint32_t i = 0; i < other->other_count; i++)
        stacks->parts.at[stacks->parts.count++] = stacks->parts.at[other->first_other + i];
    step->other_count = (uint32_t)stacks->parts.count - step->first_other;
    step->atomic |= other->atomic;
    return SD_OK;
}

static inline csp_step new_step(const csp_composer *stacks, csp_step_kind kind, uint32_t label) {
    return (csp_step){.kind = (uint8_t)kind, .label = label, .first_other = (uint32_t)stacks->parts.count};
}

static inline sd_status push_joined(csp_composer *stacks, csp_step step) {
    stacks->overflowed = stacks->steps.count > CSP_MAX_STEPS || stacks->parts.count > 16 * CSP_MAX_STEPS;
    return stacks->overflowed ? SD_RUN_ERROR : SD_PUSH(stacks->arena, stacks->steps, step);
}

/* Chooses an operand's first step of this kind and label from `from` on, if it has one. */
static inline bool choose(const csp_composer *stacks, operand *o, uint32_t from, csp_step_kind kind, uint32_t label) {
    const csp_step *steps = steps_of(stacks, o);
    while (from < o->count && (steps[from].label != label || steps[from].kind != kind))
        from++;
    o->chosen = from;
    return from < o->count;
}

/* Pushes a step of the party's first operand, joined with the others' steps of the same label in all combinations. */
static inline sd_status synchronise(csp_composer *stacks, operand *operands, const csp_party *party, uint32_t first) {
    for (uint32_t i = 1; i < party->count; i++)
        if (!choose(stacks, &operands[party->operands[i]], 0, CSP_JOINT, party->label))
            return SD_OK;
    operands[party->operands[0]].chosen = first;
    for (uint32_t advanced = 1; advanced;) {
        csp_step step = new_step(stacks, CSP_JOINT, party->label);
        for (uint32_t i = 0; i < party->count; i++) {
            const operand *o = &operands[party->operands[i]];
            SD_TRY(join(stacks, &step, &steps_of(stacks, o)[o->chosen]));
        }
        SD_TRY(push_joined(stacks, step));
        for (advanced = party->count - 1; advanced; advanced--) {
            operand *o = &operands[party->operands[advanced]];
            if (choose(stacks, o, o->chosen + 1, CSP_JOINT, party->label))
                break;
            if (advanced > 1)
                choose(stacks, o, 0, CSP_JOINT, party->label);
        }
    }
    return SD_OK;
}

/* A send of one operand, with each answer of the leaves outside it. */
static sd_status add_rendezvous(const csp_composition *c, const csp_frame *frame, const csp_frame *sender,
                                csp_step sending) {
    uint64_t channel = csp_channel_bit(sending.offer->channel, sending.offer->cell);
    for (uint32_t leaf = frame->leaf; leaf < frame->leaf_end; leaf++) {
        if (!(c->leaves[leaf].listens & channel) ||
            (leaf >= sender->leaf && leaf < sender->leaf_end && !sender->several))
            continue;
        csp_offers answers;
        SD_TRY(c->answer(c->context, leaf, sending.offer, &answers));
        for (uint32_t i = 0; i < answers.count; i++) {
            csp_step step = new_step(c->composer, CSP_ALONE, sending.label);
            SD_TRY(join(c->composer, &step, &sending));
            SD_TRY(join(c->composer, &step, &answers.at[i]));
            SD_TRY(push_joined(c->composer, step));
        }
    }
    return SD_OK;
}

static sd_status terminate(csp_composer *stacks, operand *operands, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (!choose(stacks, &operands[i], 0, CSP_ENDS, CSP_LABEL_TERMINATE))
            return SD_OK;
    csp_step step = new_step(stacks, CSP_ENDS, CSP_LABEL_TERMINATE);
    for (uint32_t i = 0; i < count; i++)
        SD_TRY(join(stacks, &step, &steps_of(stacks, &operands[i])[operands[i].chosen]));
    return push_joined(stacks, step);
}

/* An event outside an operand's own alphabet waits for no one. A send is also passed up, since a receiver outside this
 * frame may take it. */
static sd_status combine(const csp_composition *c, const csp_frame *frame, size_t base) {
    csp_composer *stacks = c->composer;
    for (uint32_t i = 0; i < frame->count; i++) {
        for (uint32_t s = 0, count = stacks->operands.at[base + i].count; s < count; s++) {
            csp_step step = steps_of(stacks, &stacks->operands.at[base + i])[s];
            const csp_party *party =
                frame->sync && step.kind == CSP_JOINT ? csp_party_of(frame->sync, step.label) : NULL;
            if (party && party->count > 1 && party->operands[0] == i) {
                SD_TRY(synchronise(stacks, stacks->operands.at + base, party, s));
            } else if (step.kind == CSP_SENDS) {
                SD_TRY(SD_PUSH(stacks->arena, stacks->steps, step));
                SD_TRY(add_rendezvous(c, frame, &frame->operands[i], step));
            } else if (step.kind != CSP_ENDS && !(party && party->count > 1 && csp_takes_part(party, i))) {
                SD_TRY(SD_PUSH(stacks->arena, stacks->steps, step));
            }
        }
    }
    return terminate(stacks, stacks->operands.at + base, frame->count);
}

static sd_status compose_operands(const csp_composition *c, const csp_frame *frame) {
    csp_composer *stacks = c->composer;
    size_t base = stacks->operands.count, first = stacks->steps.count;
    SD_TRY(SD_RESERVE(stacks->arena, stacks->operands, frame->count));
    stacks->operands.count += frame->count;
    for (uint32_t i = 0; i < frame->count; i++) {
        const csp_frame *inner = &frame->operands[i];
        operand o = {c->leaves[inner->leaf].at, .count = c->leaves[inner->leaf].count};
        if (inner->operands) {
            o = (operand){.first = (uint32_t)stacks->steps.count};
            SD_TRY(sd_csp_compose(c, inner));
            o.count = (uint32_t)stacks->steps.count - o.first;
        }
        stacks->operands.at[base + i] = o;
    }
    size_t own = stacks->steps.count;
    SD_TRY(combine(c, frame, base));
    if (own > first)
        memmove(stacks->steps.at + first, stacks->steps.at + own,
                (stacks->steps.count - own) * sizeof *stacks->steps.at);
    stacks->steps.count -= own - first;
    stacks->operands.count = base;
    return SD_OK;
}

/* A rendezvous is hidden once it is complete. */
static sd_status compose_hiding(const csp_composition *c, const csp_frame *frame) {
    size_t first = c->composer->steps.count;
    SD_TRY(sd_csp_compose(c, frame->operands));
    for (size_t i = first; i < c->composer->steps.count; i++) {
        csp_step *step = &c->composer->steps.at[i];
        if (step->kind > CSP_JOINT || step->label == SD_LABEL_TAU || !sd_csp_contains(frame->hidden, step->label))
            continue;
        step->kind = CSP_ALONE;
        step->hidden = true;
    }
    return SD_OK;
}

/* The steps of each operand in turn. What they make of the operator is for offers.c to say. */
static sd_status compose_alternatives(const csp_composition *c, const csp_frame *frame) {
    size_t first = c->composer->steps.count;
    for (uint32_t i = 0; i < frame->count; i++)
        SD_TRY(sd_csp_compose(c, &frame->operands[i]));
    for (size_t i = first; frame->kind == CSP_SEQUENCE && i < c->composer->steps.count; i++)
        if (c->composer->steps.at[i].kind == CSP_ENDS)
            c->composer->steps.at[i].kind = CSP_ALONE;
    return SD_OK;
}

sd_status sd_csp_compose(const csp_composition *composition, const csp_frame *frame) {
    csp_composer *stacks = composition->composer;
    if (frame->operands)
        return frame->kind >= CSP_PARALLEL ? compose_operands(composition, frame)
               : frame->kind == CSP_HIDE   ? compose_hiding(composition, frame)
                                           : compose_alternatives(composition, frame);
    const csp_offers *offers = &composition->leaves[frame->leaf];
    SD_TRY(SD_RESERVE(stacks->arena, stacks->steps, offers->count));
    for (uint32_t i = 0; i < offers->count; i++)
        stacks->steps.at[stacks->steps.count++] = offers->at[i];
    return SD_OK;
}
