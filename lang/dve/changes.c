/* Whether a step can make a condition true, or false: `flag = 1` cannot falsify `flag == 1`, and a step that neither
 * enters nor leaves `busy` does nothing to `P.busy`.
 *
 * The condition is evaluated as far as the step's own text allows, before it and after it. */
#include "lang/dve/model.h"

typedef struct {
    bool known;
    int32_t value;
} partial;

static partial exactly(int32_t value) {
    return (partial){true, value};
}

static partial constant_of(const sd_expr *e) {
    return (partial){e->op == SD_OP_CONSTANT, e->value};
}

static bool may_overlap(const sd_expr *a, const sd_expr *b) {
    uint32_t x = sd_expr_slot(a), y = sd_expr_slot(b);
    return sd_expr_variable_of(a) == sd_expr_variable_of(b) && (x == y || x == SD_NONE || y == SD_NONE);
}

/* The last assignment that may write a place, or NULL. */
static const sd_expr *last_write(const sd_dve_step *step, const sd_expr *place) {
    for (uint32_t i = step->effect_tree->count; i--;)
        if (may_overlap(step->effect_tree->operands[i]->operands[0], place))
            return step->effect_tree->operands[i];
    return NULL;
}

/* What a guard's `x == 3` says of x. */
static partial required_by(const sd_expr *guard, uint32_t slot) {
    if (guard->op == SD_OP_EQUAL && sd_expr_slot(guard->operands[0]) == slot)
        return constant_of(guard->operands[1]);
    partial found = {0};
    for (uint32_t i = 0; guard->op == SD_OP_AND && i < guard->count && !found.known; i++)
        found = required_by(guard->operands[i], slot);
    return found;
}

static partial value_of_place(const sd_dve_step *step, const sd_expr *place, bool after) {
    uint32_t slot = sd_expr_slot(place);
    if (slot == SD_NONE)
        return (partial){0};
    if (!after)
        return step->guard_tree ? required_by(step->guard_tree, slot) : (partial){0};
    const sd_expr *write = last_write(step, place);
    bool writes_last = step->kind != SD_DVE_RENDEZVOUS || step->rule->sends; /* the sender's effects run last */
    return writes_last && write && sd_expr_slot(write->operands[0]) == slot ? constant_of(write->operands[1])
                                                                            : (partial){0};
}

static partial evaluate(const sd_dve_step *step, const sd_expr *e, bool after);

static partial evaluate_and_or(const sd_dve_step *step, const sd_expr *e, bool after) {
    bool decisive = e->op == SD_OP_OR, all_known = true;
    for (uint32_t i = 0; i < e->count; i++) {
        partial operand = evaluate(step, e->operands[i], after);
        if (operand.known && (operand.value != 0) == decisive)
            return exactly(decisive);
        all_known &= operand.known;
    }
    return (partial){all_known, !decisive};
}

static partial evaluate(const sd_dve_step *step, const sd_expr *e, bool after) {
    if (e->op == SD_OP_CONSTANT)
        return constant_of(e);
    if (e->op == SD_OP_AT)
        return (partial){e->variable->slot == step->slot, e->value == (after ? step->to : step->from)};
    if (e->op == SD_OP_VARIABLE || e->op == SD_OP_INDEX)
        return value_of_place(step, e, after);
    if (e->op == SD_OP_AND || e->op == SD_OP_OR)
        return evaluate_and_or(step, e, after);
    partial left = evaluate(step, e->operands[0], after);
    partial right = e->count == 2 && left.known ? evaluate(step, e->operands[1], after) : exactly(0);
    if (!left.known || !right.known)
        return (partial){0};
    partial result = {0};
    result.known = sd_op_result(e->op, left.value, right.value, false, &result.value);
    return result;
}

static bool affects(const sd_dve_step *step, const sd_expr *e) {
    if (e->op == SD_OP_AT)
        return e->variable->slot == step->slot && (e->value == step->from) != (e->value == step->to);
    if (e->op == SD_OP_VARIABLE || e->op == SD_OP_INDEX)
        return last_write(step, e) || (e->op == SD_OP_INDEX && affects(step, e->operands[1]));
    for (uint32_t i = 0; i < e->count; i++)
        if (affects(step, e->operands[i]))
            return true;
    return false;
}

/* A conjunction or disjunction changes to a truth only if some operand changes to it. */
static bool some_part_changes(const sd_dve_step *step, const sd_expr *e, bool truth) {
    if (e->op == SD_OP_NOT)
        return sd_dve_may_change(step, e->operands[0], !truth);
    if (e->op != SD_OP_AND && e->op != SD_OP_OR)
        return affects(step, e);
    for (uint32_t i = 0; i < e->count; i++)
        if (sd_dve_may_change(step, e->operands[i], truth))
            return true;
    return false;
}

bool sd_dve_may_change(const sd_dve_step *step, const sd_expr *condition, bool truth) {
    partial before = evaluate(step, condition, false), after = evaluate(step, condition, true);
    if ((before.known && (before.value != 0) == truth) || (after.known && (after.value != 0) != truth))
        return false;
    return some_part_changes(step, condition, truth);
}
