/* Numbering the terms of each component. Each has its own numbers, so that its slot stays narrow. */
#include "lang/csp/run/survey.h"

#include <assert.h>

enum { MAX_UNFOLDINGS = 1000 };

/* Whether a term's next step may start from a count of ω. Says yes if it takes too many unfoldings to tell. */
static sd_status may_use_omega(csp_terms *terms, csp_term *term, uint32_t *unfoldings, bool *out) {
    const csp_shape *is = &term->is;
    csp_kind kind = csp_true_kind(terms->spec, term);
    for (uint32_t i = 0; is->counts && i < is->child_count; i++)
        *out |= is->counts[i] == CSP_OMEGA;
    *out |= kind != is->kind && csp_has_unknowns(is) && (kind == CSP_COUNTED || kind == CSP_INTERLEAVE);
    if (kind == CSP_CALL && !*out) {
        sd_status status = sd_csp_unfold(terms, term, &term);
        *out = ++*unfoldings > MAX_UNFOLDINGS;
        return status == SD_OK ? may_use_omega(terms, term, unfoldings, out) : status == SD_RUN_ERROR ? SD_OK : status;
    }
    bool steps_through = kind == CSP_GUARD || kind == CSP_IFA || kind == CSP_CHOICE || kind != is->kind;
    for (uint32_t i = 0; !*out && i < (steps_through ? is->child_count : csp_running_children(is)); i++)
        SD_TRY(may_use_omega(terms, is->children[i], unfoldings, out));
    return SD_OK;
}

static sd_status keep_local_state(csp_model *model, csp_component *c, uint32_t value, csp_term *term) {
    csp_local_state *local_state;
    while (c->local_states.count <= value)
        SD_TRY(SD_PUSH(&model->arena, c->local_states, NULL));
    if (c->local_states.at[value])
        return SD_OK;
    SD_TRY(SD_TAKE(&model->terms.slab, local_state, 1));
    local_state->term = term;
    if (model->base.can_be_abstract)
        SD_TRY(may_use_omega(&model->terms, term, &(uint32_t){0}, &local_state->is_abstract));
    c->local_states.at[value] = local_state;
    return SD_OK;
}

/* With ω, what a step does to a composition depends on which of its operands are equal. So it has no skeleton. */
static sd_status add_value(csp_model *model, const csp_component *c, csp_term *term, uint32_t *out) {
    SD_SCRATCH(scratch);
    csp_term_list leaves = {0};
    csp_term *skeleton = NULL;
    int32_t *ids;
    if (!model->base.can_be_abstract && !model->options.cutoff)
        SD_TRY(sd_csp_split(&model->terms, term, &scratch, &leaves, &skeleton));
    if (!skeleton)
        return sd_pool_add(c->values, CSP_WHOLE, (const int32_t *)&term->id, 1, out);
    SD_TRY(SD_NEW(&scratch, ids, leaves.count));
    for (size_t i = 0; i < leaves.count; i++)
        ids[i] = (int32_t)leaves.at[i]->id;
    return sd_pool_add(c->values, skeleton->id, ids, (uint32_t)leaves.count, out);
}

sd_status sd_csp_slot_value(csp_model *model, uint32_t component, csp_term *term, int32_t *value) {
    csp_component *c = &model->components.at[component];
    SD_TRY(sd_csp_begin(&model->terms, term, &term));
    if (term == model->aliased)
        term = model->alias;
    SD_TRY(add_value(model, c, term, (uint32_t *)value));
    return keep_local_state(model, c, (uint32_t)*value, term);
}

sd_status sd_csp_local_state(csp_model *model, uint32_t component, int32_t value, csp_local_state **out) {
    csp_component *c = &model->components.at[component];
    if ((size_t)value >= c->local_states.count || !c->local_states.at[value]) {
        const sd_tuple *parts = sd_pool_at(c->values, (uint32_t)value);
        csp_term *term;
        assert(parts->tag != CSP_WHOLE);
        SD_TRY(sd_csp_fill(&model->terms, model->terms.terms.at[parts->tag], parts->items, &term));
        SD_TRY(keep_local_state(model, c, (uint32_t)value, term));
    }
    *out = c->local_states.at[value];
    return SD_OK;
}

bool sd_csp_is_nested(const csp_model *model, uint32_t component, int32_t value) {
    const sd_tuple *parts = sd_pool_at(model->components.at[component].values, (uint32_t)value);
    bool is_nested = parts->tag != CSP_WHOLE && model->terms.terms.at[parts->tag]->processes > 1;
    for (uint32_t i = 0; i < parts->count; i++)
        is_nested |= model->terms.terms.at[parts->items[i]]->processes > 1;
    return is_nested;
}

/* A running term only ever moves to an earlier slot, so later ones are not asked about. */
sd_status sd_csp_find_values_in_slots(csp_model *model, uint32_t component, csp_local_state *local_state) {
    const csp_component *c = &model->components.at[component];
    assert(c->interleaving != SD_NONE);
    const sd_ids *interleaving = &model->interleavings.at[c->interleaving];
    bool is_finished = csp_is_finished(local_state->term);
    size_t count = is_finished ? interleaving->count : c->rank + 1;
    int32_t *value_in;
    if (local_state->value_in)
        return SD_OK;
    SD_TRY(SD_TAKE(&model->terms.slab, value_in, count));
    for (size_t i = 0; i < count; i++) {
        bool holds = is_finished || i == c->rank;
        if (!holds)
            SD_TRY(sd_csp_can_hold(model, interleaving->at[i], local_state->term, &holds));
        value_in[i] = -1;
        if (holds)
            SD_TRY(sd_csp_slot_value(model, interleaving->at[i], local_state->term, &value_in[i]));
    }
    local_state->value_in = value_in;
    return SD_OK;
}
