/* `flag = 1` cannot falsify `flag == 1`, a send cannot empty its channel, and a step that neither enters nor leaves
 * `busy` does nothing to `P@busy`. */
#include "lang/promela/reduce/changes.h"

#include "lang/expr/footprint.h"

typedef struct {
    const pml_model *model;
    const pml_segment *segment;
} context;

/* How its first step changes the length of a buffer that is among these slots. */
static int growth_in(const context *c, uint32_t first, uint32_t count) {
    uint32_t channel = c->segment->channel;
    if (!channel || c->model->buffers.slot + channel - first >= count)
        return 0;
    return c->segment->step->node->kind == PML_SEND ? 1 : -1;
}

/* How many slots a variable or a cell may be, and the first. */
static uint32_t slots_of(const sd_expr *place, uint32_t *first) {
    const sd_variable *variable = sd_expr_variable_of(place);
    uint32_t slot = sd_expr_slot(place);
    *first = slot != SD_NONE ? slot : variable->slot;
    return slot != SD_NONE ? 1 : variable->length;
}

static bool affects(const context *c, const sd_expr *e) {
    if (e->op != SD_OP_VARIABLE && e->op != SD_OP_INDEX) {
        for (uint32_t i = 0; i < e->count; i++)
            if (affects(c, e->operands[i]))
                return true;
        return false;
    }
    uint32_t first, count = slots_of(e, &first);
    return sd_slots_overlap(&c->segment->writes, first, count) || growth_in(c, first, count) ||
           (e->op == SD_OP_INDEX && affects(c, e->operands[1]));
}

static bool compares(sd_op op, int32_t left, int32_t right) {
    int32_t result;
    return sd_op_result(op, left, right, true, &result) && result;
}

static bool may_change_slot(const context *c, uint32_t slot, sd_op op, int32_t bound, bool truth) {
    const pml_segment *s = c->segment;
    if (slot == s->instance->place.slot && s->step && compares(op, (int32_t)s->from, bound) == truth)
        return false;
    if (pml_removes(s) && c->model->slots.at[slot].instance == s->instance && compares(op, 0, bound) == truth)
        return true;
    for (size_t i = 0; i < s->constants.count; i++)
        if (s->constants.at[i].slot == slot && compares(op, s->constants.at[i].value, bound) == truth)
            return true;
    return sd_slots_overlap(&s->computed, slot, 1);
}

/* `len`, `full` and a poll. Their second argument is the buffer. */
static bool may_change_probe(const context *c, const sd_expr *probe, sd_op op, int32_t bound, bool truth) {
    uint32_t first, count = slots_of(probe->operands[1], &first);
    for (uint32_t i = 0; i < probe->count; i++)
        if (i == 1 ? sd_slots_overlap(&c->segment->writes, first, count) : affects(c, probe->operands[i]))
            return true;
    int growth = growth_in(c, first, count);
    if (probe->native == &c->model->front_fits.base)
        return growth < 0; /* a send falsifies it only where the buffer is empty, and its receive is disabled anyway */
    if (growth < 0 && probe->native == &c->model->poll.base)
        return true; /* the next message may match */
    /* The value moves by at most one, the way that the length does. */
    for (int64_t before = (int64_t)bound - 1; growth && before <= (int64_t)bound + 1; before++)
        if (SD_MIN(before, before + growth) >= 0 && compares(op, (int32_t)before, bound) != truth &&
            compares(op, (int32_t)(before + growth), bound) == truth)
            return true;
    return false;
}

static bool may_change(const context *c, const sd_expr *e, bool truth) {
    if (e->op == SD_OP_NOT)
        return may_change(c, e->operands[0], !truth);
    if (e->op == SD_OP_AND || e->op == SD_OP_OR) {
        for (uint32_t i = 0; i < e->count; i++)
            if (may_change(c, e->operands[i], truth))
                return true;
        return false;
    }
    bool has_bound = sd_op_compares(e->op) && e->operands[1]->op == SD_OP_CONSTANT;
    const sd_expr *value = has_bound ? e->operands[0] : e;
    sd_op op = has_bound ? e->op : SD_OP_NOT_EQUAL;
    int32_t bound = has_bound ? e->operands[1]->value : 0;
    if (sd_expr_slot(value) != SD_NONE)
        return may_change_slot(c, sd_expr_slot(value), op, bound, truth);
    if (value->op == SD_OP_CALL && value->native != &c->model->check_index.base)
        return may_change_probe(c, value, op, bound, truth);
    return affects(c, e);
}

bool sd_pml_may_change(const pml_model *model, const pml_segment *segment, const sd_expr *condition, bool truth) {
    return may_change(&(context){model, segment}, condition, truth);
}
