/* Formulas are interned by their trees, in which a parameter's value is no different from a constant. */
#include "base/hash.h"
#include "lang/csp/term/term.h"

sd_type sd_csp_type_at(csp_kind kind, uint32_t i) {
    if (csp_is_prefix(kind))
        return i == CSP_PROGRAM ? SD_TYPE_NONE : i == CSP_CONDITION ? SD_TYPE_BOOL : SD_TYPE_ANY;
    return kind >= CSP_GUARD && kind <= CSP_ASSERT ? SD_TYPE_BOOL : SD_TYPE_ANY;
}

sd_status sd_csp_compile(const sd_expr_factory *factory, const sd_expr *expr, sd_type type, const sd_code **out) {
    if (type == SD_TYPE_NONE)
        SD_TRY(sd_csp_share_storage(factory, expr, &expr));
    return sd_compile(factory, expr, type, out);
}

sd_status sd_csp_leaf_value(sd_pool *pool, const sd_expr *expr, const sd_any *values, sd_any *out) {
    if (expr->op == SD_OP_CONSTANT && expr->type == SD_TYPE_INT)
        return sd_any_int(pool, expr->value, out);
    if (expr->op == SD_OP_CONSTANT)
        *out = expr->type == SD_TYPE_BOOL ? sd_any_bool(expr->value) : expr->value;
    else
        *out = expr->op == SD_OP_PARAMETER ? values[expr->value] : CSP_UNKNOWN;
    return SD_OK;
}

static bool is_closed(const sd_expr *expr, const sd_any *values) {
    if (expr->op == SD_OP_PARAMETER)
        return values[expr->value] != CSP_UNKNOWN;
    for (uint32_t i = 0; expr->has_parameters && i < expr->count; i++)
        if (!is_closed(expr->operands[i], values))
            return false;
    return true;
}

static sd_status add_word(csp_terms *terms, sd_op op, uint32_t high, uint32_t low) {
    return SD_PUSH(terms->factory.arena, terms->key, (uint64_t)op << 56 | (uint64_t)high << 32 | low);
}

static sd_status add_tree(csp_terms *terms, const sd_expr *expr, const sd_any *values) {
    sd_any value;
    uint32_t name = 0;
    SD_TRY(sd_csp_leaf_value(terms->factory.pool, expr, values, &value));
    if (value != CSP_UNKNOWN)
        return add_word(terms, SD_OP_CONSTANT, 0, (uint32_t)value);
    if (expr->op == SD_OP_VARIABLE)
        name = csp_declaration_of(expr->variable)->number;
    else if (expr->op == SD_OP_CALL || expr->op == SD_OP_LOCAL || expr->op == SD_OP_PARAMETER)
        SD_TRY(sd_intern_text(&terms->names, expr->op == SD_OP_CALL ? expr->native->name : expr->name, &name));
    SD_TRY(add_word(terms, expr->op, expr->op == SD_OP_LOCAL ? (uint32_t)expr->value : expr->count, name));
    for (uint32_t i = 0; i < expr->count; i++)
        SD_TRY(add_tree(terms, expr->operands[i], values));
    return SD_OK;
}

sd_status sd_csp_substitute(const sd_expr_factory *factory, const sd_expr *expr, const sd_any *values,
                            const sd_expr **out) {
    *out = expr;
    if (expr->op == SD_OP_PARAMETER && values[expr->value] != CSP_UNKNOWN)
        return sd_expr_constant(factory, SD_TYPE_ANY, values[expr->value], expr->span, out);
    if (!expr->has_parameters || !expr->count)
        return SD_OK;
    SD_SCRATCH(scratch);
    const sd_expr **operands;
    SD_TRY(SD_NEW(&scratch, operands, expr->count));
    for (uint32_t i = 0; i < expr->count; i++)
        SD_TRY(sd_csp_substitute(factory, expr->operands[i], values, &operands[i]));
    sd_expr shape = *expr;
    shape.operands = operands;
    return sd_expr_new(factory, shape, out);
}

/* CSP_UNKNOWN if the value depends on the state. Also if evaluating fails, which is an error only when a run gets
 * there. */
static sd_status constant_value(csp_terms *terms, const sd_expr *expr, const sd_any *values, sd_type type,
                                sd_any *out) {
    *out = CSP_UNKNOWN;
    if (type == SD_TYPE_NONE || expr->has_state || !is_closed(expr, values))
        return SD_OK;
    if (type == SD_TYPE_ANY && !expr->count)
        return sd_csp_leaf_value(terms->factory.pool, expr, values, out);
    sd_status status = sd_expr_value(&terms->factory, expr, values, type, out);
    if (status == SD_BAD_INPUT)
        *out = CSP_UNKNOWN;
    return status == SD_BAD_INPUT ? SD_OK : status;
}

static sd_status new_formula(csp_terms *terms, const sd_expr *expr, const sd_any *values, csp_formula *formula) {
    if (formula->value != CSP_UNKNOWN) {
        SD_TRY(sd_expr_constant(&terms->factory, SD_TYPE_ANY, formula->value, expr->span, &formula->expr));
    } else {
        SD_TRY(sd_csp_substitute(&terms->factory, expr, values, &formula->expr));
        if (formula->type == SD_TYPE_BOOL)
            SD_TRY(constant_value(terms, expr, values, SD_TYPE_BOOL, &formula->value));
    }
    SD_SCRATCH(scratch);
    sd_text text = {.arena = &scratch};
    const char *printed;
    sd_expr_print(terms->factory.pool, formula->expr, NULL, &text);
    SD_TRY(sd_text_finish(&text, &printed));
    formula->hash = sd_hash_bytes(printed, text.length);
    return SD_OK;
}

sd_status sd_csp_formula(csp_terms *terms, const sd_expr *expr, const sd_any *values, sd_type type, csp_formula **out) {
    *out = NULL;
    if (!expr)
        return SD_OK;
    csp_formula formula = {.type = type, .value = CSP_UNKNOWN};
    if (type == SD_TYPE_ANY)
        SD_TRY(constant_value(terms, expr, values, type, &formula.value));
    terms->key.count = 0;
    SD_TRY(SD_PUSH(terms->factory.arena, terms->key, type));
    SD_TRY(formula.value == CSP_UNKNOWN ? add_tree(terms, expr, values)
                                        : add_word(terms, SD_OP_CONSTANT, 0, (uint32_t)formula.value));
    size_t size = terms->key.count * sizeof *terms->key.at;
    uint32_t id = sd_interner_find(&terms->formula_keys, terms->key.at, size);
    if (id == SD_NONE) {
        SD_TRY(new_formula(terms, expr, values, &formula));
        SD_TRY(SD_KEEP(&terms->slab, *out, &formula, 1));
        SD_TRY(SD_RESERVE(terms->factory.arena, terms->formulas, 1));
        SD_TRY(sd_intern(&terms->formula_keys, terms->key.at, size, &id));
        terms->formulas.at[terms->formulas.count++] = *out;
    }
    *out = terms->formulas.at[id];
    return SD_OK;
}

sd_status sd_csp_constant(csp_terms *terms, const sd_expr *expr, const sd_any *values, sd_type type, int32_t *out) {
    if (is_closed(expr, values))
        return sd_expr_value(&terms->factory, expr, values, type, out);
    return sd_fail_at(terms->factory.err, SD_BAD_INPUT, expr->span,
                      "this depends on a variable, an input, or a parameter that recursion keeps changing");
}
