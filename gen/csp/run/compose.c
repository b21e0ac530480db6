/* An operator lets its operands push their steps, pushes its own above them, and moves those down. */
#include "gen/csp/run/compose.h"

typedef struct csp_operand {
    uint32_t first, end; /* its steps */
    uint32_t chosen;     /* the one that takes part in the step being made */
    uint64_t listens;
} operand;

/* What some steps have among them. */
typedef struct {
    uint64_t listens;
    unsigned manners; /* a bit for each */
} summary;

static sd_status compose(const csp_composition *c, const csp_frame *frame, const csp_offer *send, summary *out);

static inline sd_status push_leaf(const csp_composition *c, uint32_t leaf, const csp_offer *send, summary *out) {
    csp_composer *stacks = c->composer;
    csp_offers offers;
    SD_TRY(c->offerer(c->context, leaf, send, &offers));
    SD_TRY(SD_RESERVE(stacks->arena, stacks->steps, offers.count));
    SD_TRY(SD_RESERVE(stacks->arena, stacks->parts, offers.count));
    size_t steps = stacks->steps.count, parts = stacks->parts.count;
    unsigned manners = 0;
    for (const csp_offer *offer = offers.at; offer < offers.at + offers.count; offer++) {
        stacks->steps.at[steps++] = (csp_step){offer->manner, offer->atomic, false, offer->label, (uint32_t)parts, 1};
        stacks->parts.at[parts++] = (csp_part){offer, leaf};
        manners |= 1U << offer->manner;
    }
    stacks->steps.count = steps;
    stacks->parts.count = parts;
    out->listens |= offers.listens;
    out->manners |= manners;
    return SD_OK;
}

/* Adds the parts of `other` to a step whose parts are the newest. */
static inline sd_status join(csp_composer *stacks, csp_step *step, const csp_step *other) {
    SD_TRY(SD_RESERVE(stacks->arena, stacks->parts, other->part_count));
    for (uint32_t i = 0; i < other->part_count; i++)
        stacks->parts.at[stacks->parts.count++] = stacks->parts.at[other->first_part + i];
    step->part_count += other->part_count;
    step->atomic |= other->atomic;
    return SD_OK;
}

static csp_step new_step(const csp_composer *stacks, csp_manner manner, uint32_t label) {
    return (csp_step){.manner = (uint8_t)manner, .label = label, .first_part = (uint32_t)stacks->parts.count};
}

static sd_status check_count(csp_composer *stacks) {
    stacks->overflowed = stacks->steps.count > 2 * CSP_MAX_STEPS || stacks->parts.count > 16 * CSP_MAX_STEPS;
    return stacks->overflowed ? SD_RUN_ERROR : SD_OK;
}

/* Chooses an operand's first step of this manner and label from `from` on, if it has one. */
static inline bool choose(const csp_composer *stacks, operand *o, uint32_t from, csp_manner manner, uint32_t label) {
    for (o->chosen = from; o->chosen < o->end; o->chosen++)
        if (stacks->steps.at[o->chosen].label == label && stacks->steps.at[o->chosen].manner == manner)
            return true;
    return false;
}

/* A step of the party's first operand, with the like steps of the others in all combinations. */
static sd_status synchronise(csp_composer *stacks, operand *operands, const csp_party *party, uint32_t first) {
    for (uint32_t i = 1; i < party->count; i++) {
        operand *o = &operands[party->operands[i]];
        if (!choose(stacks, o, o->first, CSP_JOINT, party->label))
            return SD_OK;
    }
    operands[party->operands[0]].chosen = first;
    for (uint32_t turning = 1; turning;) {
        csp_step step = new_step(stacks, CSP_JOINT, party->label);
        for (uint32_t i = 0; i < party->count; i++)
            SD_TRY(join(stacks, &step, &stacks->steps.at[operands[party->operands[i]].chosen]));
        SD_TRY(SD_PUSH(stacks->arena, stacks->steps, step));
        SD_TRY(check_count(stacks));
        for (turning = party->count - 1; turning; turning--) {
            operand *o = &operands[party->operands[turning]];
            if (choose(stacks, o, o->chosen + 1, CSP_JOINT, party->label))
                break;
            choose(stacks, o, o->first, CSP_JOINT, party->label);
        }
    }
    return SD_OK;
}

/* A send of one operand, with each answer of the others. */
static sd_status meet(const csp_composition *c, const csp_frame *frame, size_t base, uint32_t sender,
                      csp_step sending) {
    csp_composer *stacks = c->composer;
    const csp_offer *send = stacks->parts.at[sending.first_part].offer;
    uint64_t channel = csp_channel_bit(send->channel, send->cell);
    for (uint32_t i = 0; i < frame->count; i++) {
        if (!(stacks->operands.at[base + i].listens & channel) || (i == sender && !frame->operands[i].several))
            continue;
        size_t first = stacks->steps.count;
        SD_TRY(compose(c, &frame->operands[i], send, &(summary){0}));
        for (size_t s = first; s < stacks->steps.count; s++) {
            csp_step step = new_step(stacks, CSP_ALONE, sending.label);
            SD_TRY(join(stacks, &step, &sending));
            SD_TRY(join(stacks, &step, &stacks->steps.at[s]));
            stacks->steps.at[s] = step;
        }
    }
    return check_count(stacks);
}

static sd_status terminate(csp_composer *stacks, operand *operands, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (!choose(stacks, &operands[i], operands[i].first, CSP_ENDS, CSP_LABEL_TERMINATE))
            return SD_OK;
    csp_step step = new_step(stacks, CSP_ENDS, CSP_LABEL_TERMINATE);
    for (uint32_t i = 0; i < count; i++)
        SD_TRY(join(stacks, &step, &stacks->steps.at[operands[i].chosen]));
    return SD_PUSH(stacks->arena, stacks->steps, step);
}

/* An event outside an operand's own alphabet waits for no one. A send stays open for those further out. */
static sd_status combine(const csp_composition *c, const csp_frame *frame, size_t base) {
    csp_composer *stacks = c->composer;
    size_t first = stacks->operands.at[base].first, end = stacks->steps.count;
    for (uint32_t i = 0; i < frame->count; i++) {
        for (uint32_t s = stacks->operands.at[base + i].first; s < stacks->operands.at[base + i].end; s++) {
            csp_step step = stacks->steps.at[s];
            const csp_party *party =
                frame->sync && step.manner == CSP_JOINT ? csp_party_of(frame->sync, step.label) : NULL;
            if (party && party->count > 1 && party->operands[0] == i)
                SD_TRY(synchronise(stacks, stacks->operands.at + base, party, s));
            else if (step.manner != CSP_ENDS && !(party && party->count > 1 && csp_takes_part(party, i)))
                SD_TRY(SD_PUSH(stacks->arena, stacks->steps, step));
            if (step.manner == CSP_SENDS)
                SD_TRY(meet(c, frame, base, i, step));
        }
    }
    SD_TRY(terminate(stacks, stacks->operands.at + base, frame->count));
    memmove(stacks->steps.at + first, stacks->steps.at + end, (stacks->steps.count - end) * sizeof *stacks->steps.at);
    stacks->steps.count -= end - first;
    return SD_OK;
}

static void hide(csp_composer *stacks, const sd_tuple *hidden, size_t first) {
    for (csp_step *step = stacks->steps.at + first; step < stacks->steps.at + stacks->steps.count; step++) {
        if (step->manner > CSP_JOINT || step->label == SD_LABEL_TAU || !sd_csp_contains(hidden, step->label))
            continue;
        step->manner = CSP_ALONE;
        step->hidden = true;
    }
}

static sd_status compose(const csp_composition *c, const csp_frame *frame, const csp_offer *send, summary *out) {
    if (!frame->operands)
        return push_leaf(c, frame->leaf, send, out);
    csp_composer *stacks = c->composer;
    size_t base = stacks->operands.count, first = stacks->steps.count;
    summary all = {0};
    SD_TRY(SD_RESERVE(stacks->arena, stacks->operands, frame->count));
    stacks->operands.count += frame->count;
    for (uint32_t i = 0; i < frame->count; i++) {
        const csp_frame *inner = &frame->operands[i];
        uint32_t start = (uint32_t)stacks->steps.count;
        summary own = {0};
        SD_TRY(inner->operands ? compose(c, inner, send, &own) : push_leaf(c, inner->leaf, send, &own));
        stacks->operands.at[base + i] = (operand){start, (uint32_t)stacks->steps.count, start, own.listens};
        all.listens |= own.listens;
        all.manners |= own.manners;
    }
    unsigned waiting = 1U << CSP_ENDS | 1U << CSP_SENDS | (frame->sync ? 1U << CSP_JOINT : 0);
    if (!send && all.manners && frame->kind == CSP_HIDE)
        hide(stacks, frame->hidden, first);
    else if (!send && all.manners & waiting)
        SD_TRY(combine(c, frame, base));
    stacks->operands.count = base;
    out->listens |= all.listens;
    out->manners |= all.manners;
    return check_count(stacks);
}

sd_status sd_csp_compose(const csp_composition *composition, const csp_frame *frame, const csp_offer *send,
                         uint64_t *listens) {
    summary all = {0};
    SD_TRY(compose(composition, frame, send, &all));
    *listens |= all.listens;
    return SD_OK;
}
