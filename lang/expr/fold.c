/* Constant folding. */
#include "lang/expr/code.h"

sd_status sd_constant_word(sd_pool *pool, const sd_expr *expr, sd_type type, bool *known, int32_t *word) {
    *known = expr->op == SD_OP_CONSTANT && (expr->type == type || type == SD_TYPE_ANY || !pool);
    *word = expr->value;
    if (!*known || expr->type == type)
        return SD_OK;
    if (!pool)
        *word = type == SD_TYPE_BOOL ? expr->value != 0 : expr->value;
    else if (expr->type == SD_TYPE_BOOL)
        *word = sd_any_bool(expr->value);
    else
        return sd_any_int(pool, expr->value, word);
    return SD_OK;
}

sd_type sd_compared_type(const sd_pool *pool, const sd_expr *comparison) {
    sd_type left = comparison->operands[0]->type, right = comparison->operands[1]->type;
    if (!pool || comparison->op < SD_OP_EQUAL)
        return SD_TYPE_INT;
    return left == right && left != SD_TYPE_NONE ? left : SD_TYPE_ANY;
}

bool sd_op_result(sd_op op, int32_t left, int32_t right, bool wraps, int32_t *out) {
    if (sd_op_compares(op))
        *out = (sd_ordering(left, right) & sd_orders_of(op)) != 0;
    else if (op == SD_OP_NOT)
        *out = !left;
    else if (op == SD_OP_XOR)
        *out = !left != !right;
    else if (op == SD_OP_IMPLY)
        *out = !left || right;
    else
        return sd_operate(op, left, right, wraps, out);
    return true;
}

/* What a node becomes: itself, if `known` stays false; else a constant. */
typedef struct {
    bool known;
    int32_t word;
} outcome;

/* Whether all the operands are constants of this type, and which. */
static sd_status constant_operands(const sd_expr_factory *factory, const sd_expr *e, sd_type type, bool *known,
                                   int32_t *words) {
    *known = true;
    for (uint32_t i = 0; i < e->count && *known; i++)
        SD_TRY(sd_constant_word(factory->pool, e->operands[i], type, known, &words[i]));
    return SD_OK;
}

static sd_status fold_operator(const sd_expr_factory *factory, const sd_expr *e, outcome *out) {
    int32_t words[2] = {0};
    SD_TRY(constant_operands(factory, e, sd_op_compares(e->op) ? sd_compared_type(factory->pool, e) : e->type,
                             &out->known, words));
    out->known = out->known && sd_op_result(e->op, words[0], words[1], factory->pool != NULL, &out->word);
    return SD_OK;
}

static void fold_index(const sd_expr_factory *factory, const sd_expr *array, const sd_expr *index, outcome *out) {
    if (array->op != SD_OP_CONSTANT || array->type != SD_TYPE_ANY || index->op != SD_OP_CONSTANT)
        return;
    const sd_tuple *tuple = sd_any_as_tuple(factory->pool, array->value);
    if (tuple && tuple->tag == SD_TAG_ARRAY && index->type == SD_TYPE_INT && (uint32_t)index->value < tuple->count)
        *out = (outcome){true, tuple->items[index->value]};
}

/* Kept out of line, so that its sd_error is not on the stack at every level of the recursion. */
__attribute__((noinline)) static sd_status fold_list(const sd_expr_factory *factory, const sd_expr *e, outcome *out) {
    SD_SCRATCH(scratch);
    sd_any *words;
    SD_TRY(SD_NEW(&scratch, words, e->count));
    SD_TRY(constant_operands(factory, e, SD_TYPE_ANY, &out->known, words));
    if (!out->known)
        return SD_OK;
    if (e->op == SD_OP_ARRAY)
        return sd_any_tuple(factory->pool, SD_TAG_ARRAY, words, e->count, &out->word);
    sd_error ignored;
    sd_call call = {e->native, factory->pool, &scratch, words, e->count, 0, &ignored};
    sd_status status = e->native->run(&call);
    *out = (outcome){status == SD_OK, call.result};
    return status == SD_NO_MEMORY ? status : SD_OK;
}

/* Drops the operands that cannot matter. */
static sd_status fold_and_or(const sd_expr_factory *factory, sd_expr *e, const sd_expr **operands, outcome *out) {
    int32_t decisive = e->op == SD_OP_OR;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < e->count; i++) {
        outcome operand;
        SD_TRY(sd_constant_word(factory->pool, operands[i], SD_TYPE_BOOL, &operand.known, &operand.word));
        if (operand.known && operand.word != decisive)
            continue;
        if (operand.known && !kept) {
            *out = operand;
            return SD_OK;
        }
        operands[kept++] = operands[i];
        if (operand.known)
            break;
    }
    e->count = kept;
    *out = (outcome){!kept, !decisive};
    return SD_OK;
}

/* `e` has folded operands, which may be overwritten. */
static sd_status fold_node(const sd_expr_factory *factory, sd_expr *e, const sd_expr **operands, outcome *out) {
    if (e->op == SD_OP_AND || e->op == SD_OP_OR)
        return fold_and_or(factory, e, operands, out);
    if (e->op >= SD_OP_NEGATE && e->op <= SD_OP_IMPLY)
        return fold_operator(factory, e, out);
    if (factory->pool && (e->op == SD_OP_ARRAY || e->op == SD_OP_CALL))
        return fold_list(factory, e, out);
    if (e->op == SD_OP_INDEX)
        fold_index(factory, operands[0], operands[1], out);
    return SD_OK;
}

sd_status sd_expr_fold(const sd_expr_factory *factory, const sd_expr *expr, const sd_any *parameters,
                       const sd_expr **out) {
    if (expr->op == SD_OP_PARAMETER && parameters)
        return sd_expr_constant(factory, expr->type, parameters[expr->value], expr->span, out);
    if (expr->op < SD_OP_INDEX) {
        *out = expr;
        return SD_OK;
    }

    SD_SCRATCH(scratch);
    const sd_expr *few[3] = {0}, **operands = few;
    if (expr->count > SD_LENGTH(few))
        SD_TRY(SD_NEW(&scratch, operands, expr->count));
    bool changed = false;
    for (uint32_t i = 0; i < expr->count; i++) {
        SD_TRY(sd_expr_fold(factory, expr->operands[i], parameters, &operands[i]));
        changed |= operands[i] != expr->operands[i];
    }
    sd_expr shape = *expr;
    shape.operands = operands;

    outcome result = {0};
    if (expr->op == SD_OP_IF && expr->count) {
        SD_TRY(sd_constant_word(factory->pool, operands[0], SD_TYPE_BOOL, &result.known, &result.word));
        if (result.known && !result.word && expr->count < 3)
            return sd_expr_new(factory, (sd_expr){.op = SD_OP_BLOCK, .span = expr->span}, out);
        if (result.known) {
            *out = operands[result.word ? 1 : 2];
            return SD_OK;
        }
    }
    SD_TRY(fold_node(factory, &shape, operands, &result));
    if (result.known)
        return sd_expr_constant(factory, expr->type, result.word, expr->span, out);
    *out = expr;
    return changed || shape.count != expr->count ? sd_expr_new(factory, shape, out) : SD_OK;
}
