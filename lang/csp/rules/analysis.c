#include "lang/csp/rules/analysis.h"

#include <assert.h>

sd_status sd_csp_formula_footprint(csp_terms *terms, const csp_formula *formula, sd_arena *arena, sd_footprint *out) {
    if (!formula || !formula->expr->has_state)
        return SD_OK;
    SD_SCRATCH(scratch);
    sd_expr_factory factory = {&scratch, terms->factory.pool, terms->factory.err};
    const sd_expr *expr;
    SD_TRY(sd_csp_share_storage(&factory, formula->expr, &expr));
    SD_TRY(sd_expr_fold(&factory, expr, NULL, &expr));
    return sd_expr_footprint(arena, expr, out);
}

csp_slots sd_csp_buffer_slots(const csp_terms *terms, const csp_term *prefix) {
    const sd_variable *buffers = &terms->spec->declarations.at[prefix->is.name]->variable;
    const csp_formula *cell = prefix->is.formulas[CSP_CELL];
    uint32_t count = SD_MAX(buffers->length, 1);
    int32_t index;
    if (!cell || cell->value == CSP_UNKNOWN || !sd_any_as_int(terms->factory.pool, cell->value, &index))
        return (csp_slots){buffers->slot, buffers->slot + count};
    uint32_t slot = buffers->slot + (uint32_t)index;
    return (uint32_t)index < count ? (csp_slots){slot, slot + 1} : (csp_slots){0};
}

static bool heads_may_be_equal(const csp_spec *spec, const csp_term *a, const csp_term *b) {
    if (!a->is_open || !b->is_open)
        return sd_csp_fits(spec, a, b) || sd_csp_fits(spec, b, a);
    if (a->is.kind != b->is.kind || a->is.name != b->is.name || a->is.formula_count != b->is.formula_count)
        return csp_true_kind(spec, a) == csp_true_kind(spec, b) &&
               (a->is.kind == CSP_DEFERRED || b->is.kind == CSP_DEFERRED);
    for (uint32_t i = 0; i < a->is.formula_count; i++) {
        const csp_formula *x = a->is.formulas[i], *y = b->is.formulas[i];
        if (x != y && (!x || !y || (!x->expr->has_parameters && !y->expr->has_parameters)))
            return false;
    }
    return true;
}

static bool surveys_may_share(const csp_spec *spec, const csp_survey *one, const csp_survey *other) {
    for (size_t i = 0; i < one->sites.count; i++)
        for (size_t j = 0; j < other->sites.count && !csp_is_finished(one->sites.at[i].term); j++)
            if (heads_may_be_equal(spec, one->sites.at[i].term, other->sites.at[j].term))
                return true;
    return false;
}

sd_status sd_csp_may_share_terms(const csp_model *model, const sd_ids *operands, size_t *spent, bool *out) {
    *out = false;
    for (size_t i = 0; i < operands->count; i++) {
        for (size_t j = 0; !*out && j < i; j++) {
            const csp_survey *one = model->components.at[operands->at[i]].survey;
            const csp_survey *other = model->components.at[operands->at[j]].survey;
            assert(one && other);
            SD_TRY(csp_spend(spent, one->sites.count * other->sites.count / 16));
            *out = surveys_may_share(model->spec, one, other);
        }
    }
    return SD_OK;
}
