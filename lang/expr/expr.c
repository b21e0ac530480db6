/* Building trees. */
#include "lang/expr/expr.h"

static sd_type type_of_if(const sd_expr *e) {
    if (e->count < 3 || e->operands[1]->type == SD_TYPE_NONE || e->operands[2]->type == SD_TYPE_NONE)
        return SD_TYPE_NONE;
    return e->operands[1]->type == e->operands[2]->type ? e->operands[1]->type : SD_TYPE_ANY;
}

static sd_type type_of(const sd_expr_factory *factory, const sd_expr *e) {
    switch (e->op) {
    case SD_OP_CONSTANT:
        return e->type;
    case SD_OP_VARIABLE:
        return e->variable->length ? SD_TYPE_ANY : e->variable->type;
    case SD_OP_LOCAL:
    case SD_OP_PARAMETER:
    case SD_OP_CALL:
        return factory->pool ? SD_TYPE_ANY : SD_TYPE_INT;
    case SD_OP_INDEX:
        return sd_expr_is_slots(e->operands[0]) ? e->operands[0]->variable->type : SD_TYPE_ANY;
    case SD_OP_ARRAY:
        return SD_TYPE_ANY;
    case SD_OP_ASSIGN:
        return e->operands[0]->type;
    case SD_OP_BLOCK:
        return e->count ? e->operands[e->count - 1]->type : SD_TYPE_NONE;
    case SD_OP_IF:
        return type_of_if(e);
    case SD_OP_WHILE:
        return SD_TYPE_NONE;
    case SD_OP_AT:
    case SD_OP_NOT:
        return SD_TYPE_BOOL;
    default:
        return e->op < SD_OP_LESS ? SD_TYPE_INT : SD_TYPE_BOOL;
    }
}

bool sd_expr_assigns(const sd_expr *e) {
    return e->op == SD_OP_ASSIGN || (e->op == SD_OP_CALL && e->native->updates && e->count);
}

static sd_status check_place(const sd_expr_factory *factory, const sd_expr *place) {
    while (place->op == SD_OP_INDEX)
        place = place->operands[0];
    if (place->op == SD_OP_VARIABLE || place->op == SD_OP_LOCAL)
        return SD_OK;
    if (place->op == SD_OP_PARAMETER)
        return sd_fail_at(factory->err, SD_BAD_INPUT, place->span, "the parameter '%s' cannot be assigned",
                          place->name);
    return sd_fail_at(factory->err, SD_BAD_INPUT, place->span, "only a variable can be assigned");
}

static sd_status measure(const sd_expr_factory *factory, sd_expr *e) {
    e->depth = e->size = 1;
    e->locals = e->op == SD_OP_LOCAL ? (uint32_t)e->value + 1 : 0;
    e->has_state = e->op == SD_OP_VARIABLE || e->op == SD_OP_AT;
    e->has_parameters = e->op == SD_OP_PARAMETER;
    e->has_effect = sd_expr_assigns(e);
    for (uint32_t i = 0; i < e->count && e->size <= SD_MAX_EXPR_SIZE; i++) {
        const sd_expr *operand = e->operands[i];
        e->depth = SD_MAX(e->depth, operand->depth + 1);
        e->size += operand->size;
        e->locals = SD_MAX(e->locals, operand->locals);
        e->has_state |= operand->has_state;
        e->has_parameters |= operand->has_parameters;
        e->has_effect |= operand->has_effect;
    }
    if (e->depth > SD_MAX_EXPR_DEPTH)
        return sd_fail_at(factory->err, SD_BAD_INPUT, e->span, "this expression is more than %s operators deep",
                          sd_grouped(SD_MAX_EXPR_DEPTH).text);
    if (e->size > SD_MAX_EXPR_SIZE)
        return sd_fail_at(factory->err, SD_BAD_INPUT, e->span, "this expression has more than %s parts",
                          sd_grouped(SD_MAX_EXPR_SIZE).text);
    if (e->locals > SD_MAX_LOCALS)
        return sd_fail_at(factory->err, SD_BAD_INPUT, e->span, "there are more than %s local variables here",
                          sd_grouped(SD_MAX_LOCALS).text);
    if (e->op == SD_OP_ARRAY && e->count > SD_MAX_ITEMS)
        return sd_fail_at(factory->err, SD_BAD_INPUT, e->span, "this array has more than %s items",
                          sd_grouped(SD_MAX_ITEMS).text);
    return SD_OK;
}

sd_status sd_expr_new(const sd_expr_factory *factory, sd_expr shape, const sd_expr **out) {
    SD_TRY(measure(factory, &shape));
    if (sd_expr_assigns(&shape))
        SD_TRY(check_place(factory, shape.operands[0]));
    shape.type = type_of(factory, &shape);

    struct {
        sd_expr expr;
        const sd_expr *operands[];
    } *node = sd_alloc(factory->arena, 1, sizeof *node + shape.count * sizeof *node->operands);
    if (!node)
        return SD_NO_MEMORY;
    for (uint32_t i = 0; i < shape.count; i++)
        node->operands[i] = shape.operands[i];
    node->expr = shape;
    node->expr.operands = node->operands;
    *out = &node->expr;
    return SD_OK;
}

sd_status sd_expr_constant(const sd_expr_factory *factory, sd_type type, int32_t value, sd_span span,
                           const sd_expr **out) {
    /* The narrowest type lets the compiler leave out conversions. */
    if (type == SD_TYPE_ANY && sd_any_is_bool(value)) {
        type = SD_TYPE_BOOL;
        value = value == SD_TRUE;
    } else if (type == SD_TYPE_ANY && sd_any_as_int(factory->pool, value, &value)) {
        type = SD_TYPE_INT;
    }
    return sd_expr_new(factory, (sd_expr){.op = SD_OP_CONSTANT, .type = type, .value = value, .span = span}, out);
}

sd_status sd_expr_variable(const sd_expr_factory *factory, const sd_variable *variable, sd_span span,
                           const sd_expr **out) {
    return sd_expr_new(factory, (sd_expr){.op = SD_OP_VARIABLE, .variable = variable, .span = span}, out);
}

sd_status sd_expr_apply(const sd_expr_factory *factory, sd_op op, const sd_expr *left, const sd_expr *right,
                        sd_span span, const sd_expr **out) {
    const sd_expr *operands[] = {left, right};
    return sd_expr_new(factory, (sd_expr){.op = op, .operands = operands, .count = right ? 2 : 1, .span = span}, out);
}

uint32_t sd_expr_slot(const sd_expr *expr) {
    if (expr->op == SD_OP_VARIABLE && !expr->variable->length)
        return expr->variable->slot;
    if (expr->op != SD_OP_INDEX || !sd_expr_is_slots(expr->operands[0]))
        return SD_NONE;
    const sd_variable *array = expr->operands[0]->variable;
    const sd_expr *index = expr->operands[1];
    bool known = index->op == SD_OP_CONSTANT && index->type == SD_TYPE_INT && (uint32_t)index->value < array->length;
    return known ? array->slot + (uint32_t)index->value : SD_NONE;
}
