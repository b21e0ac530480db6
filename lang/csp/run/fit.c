/* Matching a term against a pattern: an open term, or the node that made it. */
#include "lang/csp/run/survey.h"

static bool expr_fits(const sd_expr *pattern, const sd_expr *expr) {
    if (pattern->op == SD_OP_PARAMETER)
        return true;
    if (pattern->op != expr->op || pattern->count != expr->count || pattern->value != expr->value ||
        pattern->variable != expr->variable || pattern->native != expr->native ||
        (pattern->op == SD_OP_CONSTANT && pattern->type != expr->type))
        return false;
    for (uint32_t i = 0; i < pattern->count; i++)
        if (!expr_fits(pattern->operands[i], expr->operands[i]))
            return false;
    return true;
}

static bool formula_fits(const csp_formula *pattern, const csp_formula *formula) {
    if (pattern == formula || !pattern || !formula || !pattern->expr->has_parameters)
        return pattern == formula;
    bool was_folded = formula->type == SD_TYPE_ANY && formula->value != CSP_UNKNOWN && !pattern->expr->has_state;
    return was_folded || expr_fits(pattern->expr, formula->expr);
}

static bool is_interleaving(csp_kind kind) {
    return kind == CSP_INTERLEAVE || kind == CSP_COUNTED;
}

/* The order of an interleaving and the expansion of a deferred node depend on the unknown values, so any term of their
 * kind is taken to fit them. */
bool sd_csp_fits(const csp_spec *spec, const csp_term *pattern, const csp_term *term) {
    while (pattern != term && pattern->is_open) {
        const csp_shape *wanted = &pattern->is, *is = &term->is;
        csp_kind kind = csp_true_kind(spec, pattern);
        if (is_interleaving(kind))
            return is_interleaving(csp_true_kind(spec, term)) || csp_is_finished(term);
        if (wanted->kind == CSP_DEFERRED)
            return kind == csp_true_kind(spec, term);
        if (kind != is->kind || pattern->prefixes != term->prefixes || wanted->name != is->name ||
            wanted->detail != is->detail || wanted->formula_count != is->formula_count ||
            wanted->child_count != is->child_count)
            return false;
        for (uint32_t i = 0; i < is->formula_count; i++)
            if (!formula_fits(wanted->formulas[i], is->formulas[i]))
                return false;
        if (!is->child_count)
            return true;
        for (uint32_t i = 0; i + 1 < is->child_count; i++)
            if (!sd_csp_fits(spec, wanted->children[i], is->children[i]))
                return false;
        pattern = wanted->children[is->child_count - 1];
        term = is->children[is->child_count - 1];
    }
    return pattern == term;
}

typedef struct {
    sd_pool *pool;
    sd_any *values;
    uint32_t count; /* of those to look for */
} binder;

static sd_status bind_in_expr(const binder *b, const sd_expr *written, const sd_expr *expr) {
    if (written->op == SD_OP_PARAMETER && expr->op == SD_OP_CONSTANT && (uint32_t)written->value < b->count &&
        b->values[written->value] == CSP_UNKNOWN)
        return sd_csp_leaf_value(b->pool, expr, NULL, &b->values[written->value]);
    for (uint32_t i = 0; written->has_parameters && written->count == expr->count && i < expr->count; i++)
        SD_TRY(bind_in_expr(b, written->operands[i], expr->operands[i]));
    return SD_OK;
}

static sd_status bind_in_head(const binder *b, const csp_node *node, const csp_shape *is) {
    for (uint32_t i = 0; is->formula_count == node->exprs.count && i < is->formula_count; i++)
        if (node->exprs.at[i] && is->formulas[i])
            SD_TRY(bind_in_expr(b, node->exprs.at[i], is->formulas[i]->expr));
    return SD_OK;
}

static sd_status bind_in_term(const binder *b, const csp_node *node, const csp_term *term);

static sd_status bind_in_sequence(const binder *b, const csp_node *node, const csp_shape *is) {
    size_t count = 1;
    for (const csp_term *then = is->children[1]; then && count <= node->children.count; then = csp_rest(then))
        count++;
    if (count != node->children.count)
        return SD_OK;
    SD_TRY(bind_in_term(b, node->children.at[0], is->children[0]));
    csp_node *const *next = node->children.at + 1;
    for (const csp_term *then = is->children[1]; then; then = csp_rest(then))
        SD_TRY(bind_in_term(b, *next++, then->is.children[0]));
    return SD_OK;
}

/* Goes on only where the term still has the node's shape. */
static sd_status bind_in_term(const binder *b, const csp_node *node, const csp_term *term) {
    const csp_shape *is = &term->is;
    if (node->kind != is->kind || is_interleaving(is->kind) || !node->mentions)
        return SD_OK;
    if (is->kind == CSP_SEQUENCE)
        return bind_in_sequence(b, node, is);
    SD_TRY(bind_in_head(b, node, is));
    for (size_t i = 0; i < node->children.count && i < is->child_count; i++)
        SD_TRY(bind_in_term(b, node->children.at[i], is->children[i]));
    return SD_OK;
}

sd_status sd_csp_site_values(csp_terms *terms, const csp_site *site, const csp_term *term, sd_arena *arena,
                             sd_any **out) {
    const csp_node *node = site->node;
    binder b = {.pool = terms->factory.pool, .count = node->owner->scope};
    SD_TRY(SD_NEW(arena, b.values, b.count));
    for (uint32_t i = 0; i < b.count; i++)
        b.values[i] = i < node->scope ? site->values[i] : CSP_UNKNOWN;
    *out = b.values;
    if (site->term == term)
        return SD_OK;
    SD_TRY(bind_in_head(&b, node, &term->is)); /* an input that has received shows what it bound */
    b.count = node->scope;
    return bind_in_term(&b, node, term);
}
