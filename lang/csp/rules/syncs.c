/* A step is taken by one component, by two in a rendezvous, by those whose alphabets share an event, or by all when
 * they terminate. */
#include "lang/csp/rules/syncs.h"

#include "model/groups.h"

#include <assert.h>
#include <stdlib.h>

typedef SD_VEC(sd_list) lists;

/* An input or an output on a synchronous channel. */
typedef struct {
    uint32_t component;
    const csp_term *prefix;
} endpoint;

typedef SD_VEC(endpoint) endpoints;

/* A plain event, by its label if its fields are constants and else by its name. The other is SD_NONE. */
typedef struct {
    uint32_t label, name;
} event_key;

typedef struct {
    csp_model *model;
    csp_syncs *out;
    sd_arena *scratch;
    sd_interner events;          /* of event_key */
    SD_VEC(sd_ids) offering;     /* by event: the components that have it */
    endpoints *outputs, *inputs; /* by channel */
} finder;

static sd_status add_set(finder *f, sd_list components, bool runs_programs) {
    csp_syncs *out = f->out;
    uint32_t id;
    SD_TRY(csp_spend(&out->effort, components.count));
    SD_TRY(sd_intern(&out->sets, components.at, components.count * sizeof *components.at, &id));
    if (id == SD_MAX_GROUPS / 2)
        return SD_BAD_INPUT;
    if (id == out->runs_programs.count)
        SD_TRY(SD_PUSH(out->sets.arena, out->runs_programs, false));
    out->runs_programs.at[id] |= runs_programs;
    return SD_OK;
}

/* ---- What each component offers ---- */

static sd_status note_event(finder *f, uint32_t component, const csp_term *event) {
    event_key key = {.name = SD_NONE};
    uint32_t id;
    SD_TRY(sd_csp_event_label(&f->model->terms, event, &key.label));
    if (key.label == SD_NONE)
        key.name = event->is.name;
    SD_TRY(sd_intern(&f->events, &key, sizeof key, &id));
    if (id == f->offering.count)
        SD_TRY(SD_PUSH(f->scratch, f->offering, (sd_ids){0}));
    return SD_PUSH(f->scratch, f->offering.at[id], component);
}

static sd_status note_offers(finder *f, uint32_t component, const csp_term_list *heads) {
    for (size_t h = 0; h < heads->count; h++) {
        const csp_term *term = heads->at[h];
        const csp_shape *is = &term->is;
        if (csp_is_plain_event(is))
            SD_TRY(note_event(f, component, term));
        else if (csp_is_prefix(is->kind) && is->kind != CSP_EVENT &&
                 !f->model->spec->declarations.at[is->name]->capacity)
            SD_TRY(SD_PUSH(f->scratch, (is->kind == CSP_OUTPUT ? f->outputs : f->inputs)[is->name],
                           (endpoint){component, term}));
    }
    return SD_OK;
}

/* ---- Rendezvous ---- */

static sd_status add_rendezvous(finder *f, const endpoints *outputs, const endpoints *inputs) {
    SD_TRY(csp_spend(&f->out->effort, outputs->count * inputs->count / 16));
    for (size_t o = 0; o < outputs->count; o++) {
        for (size_t i = 0; i < inputs->count; i++) {
            endpoint sender = outputs->at[o], receiver = inputs->at[i];
            uint32_t pair[] = {SD_MIN(sender.component, receiver.component),
                               SD_MAX(sender.component, receiver.component)};
            if (pair[0] != pair[1] &&
                csp_may_agree(sender.prefix->is.formulas[CSP_CELL], receiver.prefix->is.formulas[CSP_CELL]))
                SD_TRY(add_set(f, (sd_list){pair, 2}, true));
        }
    }
    return SD_OK;
}

/* ---- Shared events ---- */

/* One event, as it is followed through the frame. */
typedef struct {
    finder *finder;
    uint32_t label;
    sd_slab slab;
} event;

static sd_status add_sets(finder *f, const lists *sets) {
    for (size_t i = 0; i < sets->count; i++)
        SD_TRY(add_set(f, sets->at[i], false));
    return SD_OK;
}

/* Appends each set of `left` joined with each of `right`. */
static sd_status join(event *e, const lists *left, const lists *right, lists *out) {
    for (size_t l = 0; l < left->count; l++) {
        for (size_t r = 0; r < right->count; r++) {
            sd_list a = left->at[l], b = right->at[r];
            uint32_t *both;
            SD_TRY(csp_spend(&e->finder->out->effort, a.count + b.count));
            SD_TRY(SD_TAKE(&e->slab, both, a.count + b.count));
            memcpy(both, a.at, a.count * sizeof *both);
            memcpy(both + a.count, b.at, b.count * sizeof *both);
            SD_TRY(SD_PUSH(e->slab.arena, *out, (sd_list){both, a.count + b.count}));
        }
    }
    return SD_OK;
}

static int by_leaves(const void *component, const void *frame) {
    uint32_t c = *(const uint32_t *)component;
    const csp_frame *f = frame;
    return (c >= f->leaf_end) - (c < f->leaf);
}

/* Appends the sets that may offer the event to what is outside the frame. Those that the frame hides are complete.
 * `offering` is the frame's components that have the event, ascending; there is at least one. */
static sd_status follow(event *e, const csp_frame *frame, sd_list offering, lists *out) {
    assert(offering.count && offering.at[0] >= frame->leaf && offering.at[offering.count - 1] < frame->leaf_end);
    if (!frame->operands)
        return SD_PUSH(e->slab.arena, *out, (sd_list){&frame->leaf, 1});
    if (frame->hidden && sd_csp_contains(frame->hidden, e->label)) {
        lists hidden = {0};
        SD_TRY(follow(e, frame->operands, offering, &hidden));
        return add_sets(e->finder, &hidden);
    }
    const csp_party *party = frame->sync ? csp_party_of(frame->sync, e->label) : NULL;
    lists joined = {0};
    uint32_t joined_count = 0;
    for (const uint32_t *next = offering.at, *end = next + offering.count; next < end;) {
        const csp_frame *operand = bsearch(next, frame->operands, frame->count, sizeof *operand, by_leaves);
        sd_list inside = {next, 0};
        for (; next < end && *next < operand->leaf_end; next++)
            inside.count++;
        SD_TRY(csp_spend(&e->finder->out->effort, inside.count));
        if (!party || party->count < 2 || !csp_takes_part(party, (uint32_t)(operand - frame->operands))) {
            SD_TRY(follow(e, operand, inside, out));
        } else if (!joined_count++) {
            SD_TRY(follow(e, operand, inside, &joined));
        } else {
            lists before = joined, own = {0};
            joined = (lists){0};
            SD_TRY(follow(e, operand, inside, &own));
            SD_TRY(join(e, &before, &own, joined_count == party->count ? out : &joined));
        }
    }
    return SD_OK;
}

static sd_status add_shared_event(finder *f, uint32_t label) {
    SD_SCRATCH(scratch);
    const char *text = sd_csp_label_text(&f->model->terms, label);
    event_key keys[] = {{label, SD_NONE},
                        {SD_NONE, sd_interner_find(&f->model->spec->event_names, text, strcspn(text, "."))}};
    sd_ids offering = {0};
    for (size_t k = 0; k < SD_LENGTH(keys); k++) {
        uint32_t id = sd_interner_find(&f->events, &keys[k], sizeof *keys);
        if (id != SD_NONE)
            SD_TRY(sd_ids_append(&scratch, &offering, sd_list_of(&f->offering.at[id])));
    }
    if (!offering.count)
        return SD_OK;
    sd_ids_sort_distinct(&offering);
    lists visible = {0};
    SD_TRY(follow(&(event){f, label, {.arena = &scratch}}, &f->model->frame, sd_list_of(&offering), &visible));
    return add_sets(f, &visible);
}

/* The frame's labels were numbered as the model was loaded, before any thread ran. */
static sd_status list_shared_labels(finder *f, const csp_frame *frame, sd_ids *out) {
    for (uint32_t i = 0; frame->sync && i <= frame->sync->mask; i++)
        if (frame->sync->parties[i].count > 1)
            SD_TRY(SD_PUSH(f->scratch, *out, frame->sync->parties[i].label));
    for (uint32_t i = 0; frame->operands && i < frame->count; i++)
        SD_TRY(list_shared_labels(f, &frame->operands[i], out));
    return SD_OK;
}

/* ---- Termination ---- */

static bool may_terminate(const csp_survey *survey) {
    for (size_t s = 0; s < survey->sites.count; s++)
        if (survey->sites.at[s].term->is.kind == CSP_ASSERT)
            return true;
    return survey->may_skip;
}

static sd_status add_termination(finder *f) {
    sd_ids all = {0};
    for (uint32_t c = 0; c < f->model->frame.leaf_end; c++) {
        if (!may_terminate(f->model->components.at[c].survey))
            return SD_OK;
        SD_TRY(SD_PUSH(f->scratch, all, c));
    }
    return add_set(f, sd_list_of(&all), false);
}

sd_status sd_csp_find_syncs(csp_model *model, const csp_term_list *heads, csp_syncs *out) {
    SD_SCRATCH(scratch);
    size_t channels = model->spec->declarations.count;
    finder f = {model, out, &scratch, .events = {.arena = &scratch}};
    SD_TRY(SD_NEW(&scratch, f.outputs, channels));
    SD_TRY(SD_NEW(&scratch, f.inputs, channels));
    for (uint32_t c = 0; c < model->components.count; c++)
        SD_TRY(add_set(&f, (sd_list){&c, 1}, true));
    for (uint32_t c = 0; c < model->frame.leaf_end; c++)
        SD_TRY(note_offers(&f, c, &heads[c]));
    for (size_t channel = 0; channel < channels; channel++)
        SD_TRY(add_rendezvous(&f, &f.outputs[channel], &f.inputs[channel]));
    sd_ids labels = {0};
    SD_TRY(list_shared_labels(&f, &model->frame, &labels));
    sd_ids_sort_distinct(&labels);
    for (size_t i = 0; i < labels.count; i++)
        SD_TRY(add_shared_event(&f, labels.at[i]));
    return add_termination(&f);
}
