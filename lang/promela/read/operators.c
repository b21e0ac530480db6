/* The operators, and what an expression comes to where its operands are known. */
#include "lang/promela/read/operators.h"

#include "lang/promela/read/program.h"

const sd_infix sd_pml_operators[] = {
    {"||", SD_OP_OR, 1},
    {"&&", SD_OP_AND, 2},
    {"|", SD_OP_BIT_OR, 3},
    {"^", SD_OP_BIT_XOR, 4},
    {"&", SD_OP_BIT_AND, 5},
    {"==", SD_OP_EQUAL, 6},
    {"!=", SD_OP_NOT_EQUAL, 6},
    {"<", SD_OP_LESS, 7},
    {"<=", SD_OP_LESS_EQUAL, 7},
    {">", SD_OP_GREATER, 7},
    {">=", SD_OP_GREATER_EQUAL, 7},
    {"<<", SD_OP_SHIFT_LEFT, 8},
    {">>", SD_OP_SHIFT_RIGHT, 8},
    {"+", SD_OP_ADD, 9},
    {"-", SD_OP_SUBTRACT, 9},
    {"*", SD_OP_MULTIPLY, 10},
    {"/", SD_OP_DIVIDE, 10},
    {"%", SD_OP_REMAINDER, 10},
    {0},
};

/* One known operand can decide a conjunction or a disjunction. */
static bool junction_value(const pml_expr *e, pml_valuation *valuation, const void *context, int32_t *out) {
    bool all_known = true, decisive = e->op == SD_OP_OR;
    *out = decisive;
    for (size_t i = 0; i < e->operands.count; i++) {
        int32_t value;
        bool known = sd_pml_value(e->operands.at[i], valuation, context, &value);
        if (known && (value != 0) == decisive)
            return true;
        all_known &= known;
    }
    *out = !decisive;
    return all_known;
}

bool sd_pml_value(const pml_expr *e, pml_valuation *valuation, const void *context, int32_t *out) {
    int32_t values[2] = {0};
    switch (e->kind) {
    case PML_CONSTANT:
        *out = e->value;
        return true;
    case PML_CELL:
        return valuation && valuation(context, e, out);
    case PML_CONDITIONAL:
        return sd_pml_value(e->operands.at[0], valuation, context, out) &&
               sd_pml_value(e->operands.at[*out ? 1 : 2], valuation, context, out);
    case PML_OPERATOR:
        if (e->op == SD_OP_AND || e->op == SD_OP_OR)
            return junction_value(e, valuation, context, out);
        for (size_t i = 0; i < e->operands.count; i++)
            if (!sd_pml_value(e->operands.at[i], valuation, context, &values[i]))
                return false;
        return sd_op_result(e->op, values[0], values[1], true, out);
    default:
        return false;
    }
}
