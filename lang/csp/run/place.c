/* Numbering the terms of each component. Each has its own numbers, so that its slot stays narrow. */
#include "lang/csp/run/survey.h"

enum { MAX_LOOKS = 1000 };

/* Whether a term's next step may start from a count of ω. When that takes too long to tell, it may. */
static sd_status meets_omega(csp_terms *terms, csp_term *term, uint32_t *looks, bool *out) {
    const csp_shape *is = &term->is;
    csp_kind kind = csp_true_kind(terms->spec, term);
    for (uint32_t i = 0; is->counts && i < is->child_count; i++)
        *out |= is->counts[i] == CSP_OMEGA;
    *out |= kind != is->kind && csp_has_unknowns(is) && (kind == CSP_COUNTED || kind == CSP_INTERLEAVE);
    if (kind == CSP_CALL && !*out) {
        sd_status status = sd_csp_unfold(terms, term, &term);
        *out = ++*looks > MAX_LOOKS;
        return status == SD_OK ? meets_omega(terms, term, looks, out) : status == SD_RUN_ERROR ? SD_OK : status;
    }
    bool steps_through = kind == CSP_GUARD || kind == CSP_IFA || kind == CSP_CHOICE || kind != is->kind;
    for (uint32_t i = 0; !*out && i < (steps_through ? is->child_count : csp_running_children(is)); i++)
        SD_TRY(meets_omega(terms, is->children[i], looks, out));
    return SD_OK;
}

sd_status sd_csp_place(csp_model *model, uint32_t component, csp_term *term, int32_t *value) {
    csp_component *c = &model->components.at[component];
    SD_TRY(sd_csp_begin(&model->terms, term, &term));
    if (term == model->aliased)
        term = model->alias;
    uint32_t key[] = {component, term->id}, id = sd_interner_find(&model->place_keys, key, sizeof key);
    if (id == SD_NONE) {
        csp_place *place;
        SD_TRY(SD_TAKE(&model->terms.slab, place, 1));
        place->term = term;
        if (model->can_abstract)
            SD_TRY(meets_omega(&model->terms, term, &(uint32_t){0}, &place->is_abstract));
        SD_TRY(SD_RESERVE(&model->arena, c->places, 1));
        SD_TRY(SD_RESERVE(&model->arena, model->place_values, 1));
        SD_TRY(sd_intern(&model->place_keys, key, sizeof key, &id));
        model->place_values.at[model->place_values.count++] = (uint32_t)c->places.count;
        c->places.at[c->places.count++] = place;
    }
    *value = (int32_t)model->place_values.at[id];
    return SD_OK;
}

/* A term that still runs only ever moves towards the front. */
sd_status sd_csp_find_homes(csp_model *model, uint32_t component, csp_place *place) {
    const csp_component *c = &model->components.at[component];
    const sd_ids *interleaving = &model->interleavings.at[c->interleaving];
    bool is_finished = csp_is_finished(place->term);
    size_t count = is_finished ? interleaving->count : c->rank + 1;
    int32_t *homes;
    if (place->homes)
        return SD_OK;
    SD_TRY(SD_TAKE(&model->terms.slab, homes, count));
    for (size_t i = 0; i < count; i++) {
        bool holds = is_finished || i == c->rank;
        if (!holds)
            SD_TRY(sd_csp_can_hold(model, interleaving->at[i], place->term, &holds));
        homes[i] = -1;
        if (holds)
            SD_TRY(sd_csp_place(model, interleaving->at[i], place->term, &homes[i]));
    }
    place->homes = homes;
    return SD_OK;
}
