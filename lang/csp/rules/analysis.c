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

/* Whether an unknown value in the pattern faces something that depends on the state. */
static bool hides_state(const sd_expr *pattern, const sd_expr *expr) {
    if (pattern->op == SD_OP_PARAMETER)
        return expr->has_state;
    for (uint32_t i = 0; pattern->has_parameters && pattern->count == expr->count && i < expr->count; i++)
        if (hides_state(pattern->operands[i], expr->operands[i]))
            return true;
    return false;
}

/* Whether some values for the unknowns of `term` may make it fit the pattern, at the head and beneath it. */
static bool may_fit(const csp_spec *spec, const csp_term *pattern, const csp_term *term) {
    for (;;) {
        if (csp_is_wildcard(pattern) || csp_is_wildcard(term))
            return true;
        bool fits = heads_may_be_equal(spec, pattern, term);
        uint32_t count = term->is.child_count;
        if (term->is.kind == CSP_CHOICE && count != pattern->is.child_count)
            return false;
        if (!fits || !pattern->is_open || !term->is_open || !count || count != pattern->is.child_count)
            return fits;
        for (uint32_t i = 0; i + 1 < count; i++)
            if (!may_fit(spec, pattern->is.children[i], term->is.children[i]))
                return false;
        pattern = pattern->is.children[count - 1];
        term = term->is.children[count - 1];
    }
}

/* Whether a head may fit an open one of this survey although no values for the unknowns make the two equal. */
static bool may_fit_loosely(const csp_spec *spec, const csp_survey *survey, const csp_term *pattern,
                            const csp_term *head) {
    bool is_loose = pattern->is_open && survey->has_wildcards;
    for (uint32_t i = 0; i < pattern->is.formula_count && i < head->is.formula_count; i++)
        is_loose |= pattern->is.formulas[i] && head->is.formulas[i] &&
                    hides_state(pattern->is.formulas[i]->expr, head->is.formulas[i]->expr);
    return is_loose && may_fit(spec, pattern, head);
}

/* Whether a head of `other` may equal an unfinished head of `one`. If `loosely`, it must also be no instance of it. */
static sd_status may_share_head(const csp_model *model, uint32_t one, uint32_t other, bool loosely, size_t *spent,
                                bool *out) {
    const csp_survey *a = model->components.at[one].survey, *b = model->components.at[other].survey;
    assert(a && b);
    SD_TRY(csp_spend(spent, a->sites.count * b->sites.count / 16));
    *out = false;
    for (size_t i = 0; !*out && i < a->sites.count; i++) {
        const csp_term *head = a->sites.at[i].term;
        if (csp_is_finished(head))
            continue;
        for (const csp_site *site = b->sites.at; !*out && site < b->sites.at + b->sites.count; site++)
            *out = heads_may_be_equal(model->spec, head, site->term) &&
                   (loosely ? may_fit_loosely(model->spec, a, head, site->term)
                            : may_fit(model->spec, head, site->term) || may_fit(model->spec, site->term, head));
    }
    return SD_OK;
}

sd_status sd_csp_may_share_terms(const csp_model *model, const sd_ids *operands, size_t *spent, bool *out) {
    *out = false;
    for (size_t i = 0; i < operands->count; i++)
        for (size_t j = 0; !*out && j < i; j++)
            SD_TRY(may_share_head(model, operands->at[i], operands->at[j], false, spent, out));
    return SD_OK;
}

sd_status sd_csp_slot_surveys(sd_arena *arena, const csp_model *model, uint32_t component, bool changes_slots,
                              size_t *spent, csp_surveys *out) {
    const csp_component *c = &model->components.at[component];
    SD_TRY(SD_PUSH(arena, *out, c->survey));
    if (!changes_slots)
        return SD_OK;
    const sd_ids *operands = &model->interleavings.at[c->interleaving];
    for (size_t i = c->rank + 1; i < operands->count; i++) {
        bool fits;
        SD_TRY(may_share_head(model, component, operands->at[i], true, spent, &fits));
        if (fits)
            SD_TRY(SD_PUSH(arena, *out, model->components.at[operands->at[i]].survey));
    }
    return SD_OK;
}
