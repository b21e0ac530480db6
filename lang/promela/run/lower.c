/* Expressions are C's on 32-bit ints, so the machine must wrap. A store cuts its value to the cell's type. */
#include "lang/promela/run/model.h"

static sd_status lower(const pml_lowering *l, const pml_expr *e, const sd_expr **out);

/* ---- Building ---- */

static sd_status number(const pml_lowering *l, int64_t value, sd_span span, const sd_expr **out) {
    return sd_expr_constant(&l->factory, SD_TYPE_INT, (int32_t)value, span, out);
}

/* *e = *e op right */
static sd_status apply(const pml_lowering *l, sd_op op, int64_t right, const sd_expr **e) {
    const sd_expr *constant;
    SD_TRY(number(l, right, (*e)->span, &constant));
    return sd_expr_apply(&l->factory, op, *e, constant, (*e)->span, e);
}

static sd_status node_of(const pml_lowering *l, sd_op op, const sd_exprs *operands, sd_span span, const sd_expr **out) {
    return sd_expr_new(&l->factory,
                       (sd_expr){op, .operands = operands->at, .count = (uint32_t)operands->count, .span = span}, out);
}

static sd_status call(const pml_lowering *l, const pml_native *native, const sd_exprs *arguments, sd_span span,
                      const sd_expr **out) {
    return sd_expr_new(&l->factory,
                       (sd_expr){SD_OP_CALL, .native = &native->base, .operands = arguments->at,
                                 .count = (uint32_t)arguments->count, .span = span},
                       out);
}

/* Both branches must be ints, and a condition is none. */
static sd_status choose(const pml_lowering *l, const sd_expr *condition, const sd_expr *yes, const sd_expr *no,
                        const sd_expr **out) {
    const sd_expr *operands[] = {condition, yes, no};
    for (size_t i = 1; i < SD_LENGTH(operands); i++)
        if (operands[i]->type != SD_TYPE_INT)
            SD_TRY(apply(l, SD_OP_ADD, 0, &operands[i]));
    return node_of(l, SD_OP_IF, &(sd_exprs){operands, 3, 0}, condition->span, out);
}

static sd_status parameter(const pml_lowering *l, size_t index, sd_span span, const sd_expr **out) {
    const char *name = index == PML_TIMEOUT_PARAMETER ? "timeout" : "the field";
    return sd_expr_new(&l->factory, (sd_expr){SD_OP_PARAMETER, .value = (int32_t)index, .name = name, .span = span},
                       out);
}

static sd_status cut(const pml_lowering *l, pml_scalar type, const sd_expr **value) {
    if (type.bits == 32 || ((*value)->type == SD_TYPE_BOOL && !type.is_signed))
        return SD_OK;
    if (!type.is_signed)
        return apply(l, SD_OP_BIT_AND, ((int64_t)1 << type.bits) - 1, value);
    SD_TRY(apply(l, SD_OP_SHIFT_LEFT, 32 - type.bits, value));
    return apply(l, SD_OP_SHIFT_RIGHT, 32 - type.bits, value);
}

/* ---- Cells ---- */

static sd_status check_index(const pml_lowering *l, uint32_t length, const sd_expr **index) {
    const sd_expr *arguments[2];
    SD_TRY(sd_expr_fold(&l->factory, *index, NULL, index));
    if ((*index)->op == SD_OP_CONSTANT && (uint32_t)(*index)->value < length)
        return SD_OK;
    arguments[0] = *index;
    SD_TRY(number(l, length, (*index)->span, &arguments[1]));
    return call(l, &l->model->check_index, &(sd_exprs){arguments, 2, 0}, (*index)->span, index);
}

/* The number of a cell within its leaf. The machine checks a single index itself, if it is one into slots. */
static sd_status lower_index(const pml_lowering *l, const pml_expr *cell, bool has_slots, const sd_expr **out) {
    SD_TRY(number(l, 0, pml_span_of(cell), out));
    for (size_t d = 0, i = 0; d < cell->leaf->path.count; d++) {
        uint32_t length = cell->leaf->path.at[d]->length;
        const sd_expr *index;
        if (!length)
            continue;
        SD_TRY(lower(l, cell->operands.at[i++], &index));
        if (cell->operands.count > 1 || !has_slots)
            SD_TRY(check_index(l, length, &index));
        if (i > 1) {
            SD_TRY(apply(l, SD_OP_MULTIPLY, length, out));
            SD_TRY(sd_expr_apply(&l->factory, SD_OP_ADD, *out, index, index->span, &index));
        }
        *out = index;
    }
    return SD_OK;
}

static sd_status slot_at(const pml_lowering *l, const sd_variable *variable, const sd_expr *index, sd_span span,
                         const sd_expr **out) {
    SD_TRY(sd_expr_variable(&l->factory, variable, span, out));
    return variable->length ? sd_expr_apply(&l->factory, SD_OP_INDEX, *out, index, span, out) : SD_OK;
}

/* `owner` has the cell; its indices are those of l->instance. A variable that is left out reads as 0. */
static sd_status lower_cell(const pml_lowering *l, const pml_instance *owner, const pml_expr *cell,
                            const sd_expr **out) {
    const pml_storage *storage = pml_storage_of(l->model, owner, cell->leaf);
    bool has_slots = storage->variable.slot != SD_NONE;
    SD_TRY(lower_index(l, cell, has_slots, out));
    if (has_slots)
        return slot_at(l, &storage->variable, *out, pml_span_of(cell), out);
    return pml_last_of(cell->leaf)->channel ? apply(l, SD_OP_ADD, storage->first_channel, out)
                                            : apply(l, SD_OP_MULTIPLY, 0, out);
}

/* ---- Channels ---- */

/* The arguments start with the channel's number and its buffer. A poll has two more for each field: whether it must
 * match, and what. */
static sd_status lower_probe(const pml_lowering *l, const pml_expr *e, const sd_expr **out) {
    SD_SCRATCH(scratch);
    const pml_model *m = l->model;
    sd_span span = pml_span_of(e);
    sd_exprs arguments = {0};
    const sd_expr *argument;
    SD_TRY(lower(l, e->operands.at[0], &argument));
    SD_TRY(SD_PUSH(&scratch, arguments, argument));
    SD_TRY(slot_at(l, &m->buffers, argument, span, &argument));
    SD_TRY(SD_PUSH(&scratch, arguments, argument));
    if (e->kind != PML_POLL)
        return call(l, e->kind == PML_LENGTH ? &m->length : &m->is_full, &arguments, span, out);
    SD_TRY(number(l, e->value, span, &argument));
    SD_TRY(SD_PUSH(&scratch, arguments, argument));
    for (size_t i = 1; i < e->operands.count; i++) {
        const pml_expr *field = e->operands.at[i];
        SD_TRY(number(l, field->kind == PML_MATCH, span, &argument));
        SD_TRY(SD_PUSH(&scratch, arguments, argument));
        if (field->kind == PML_MATCH)
            SD_TRY(lower(l, field->operands.at[0], &argument));
        SD_TRY(SD_PUSH(&scratch, arguments, argument));
    }
    return call(l, &m->poll, &arguments, span, out);
}

/* ---- Other processes ---- */

static sd_status lower_pid(const pml_lowering *l, const pml_instance *instance, sd_span span, const sd_expr **out) {
    return instance->fixed_pid != SD_NONE ? number(l, instance->fixed_pid, span, out)
                                          : sd_expr_variable(&l->factory, &instance->pid, span, out);
}

static sd_status compare_place(const pml_lowering *l, const pml_instance *instance, sd_op op, uint32_t place,
                               sd_span span, const sd_expr **out) {
    SD_TRY(sd_expr_variable(&l->factory, &instance->place, span, out));
    return apply(l, op, place, out);
}

/* What a remote reference reads of one instance. */
static sd_status lower_remote_part(const pml_lowering *l, const pml_expr *e, const pml_instance *instance,
                                   const sd_expr **out) {
    if (e->kind == PML_REMOTE)
        return lower_cell(l, instance, e->operands.at[0], out);
    uint32_t place = sd_pml_find_label(e->process, e->name->text)->node->place;
    return place ? compare_place(l, instance, SD_OP_EQUAL, place, pml_span_of(e), out)
                 : number(l, 0, pml_span_of(e), out);
}

/* Without a pid it means the first instance. One that does not exist reads as 0. */
static sd_status lower_remote(const pml_lowering *l, const pml_expr *e, const sd_expr **out) {
    pml_instances all = l->model->instances_of[e->process->number];
    sd_span span = pml_span_of(e);
    const sd_expr *wanted, *part, *is_it, *exists;
    SD_TRY(number(l, 0, span, out));
    if (e->operands.count == (e->kind == PML_REMOTE))
        return all.count ? lower_remote_part(l, e, &l->model->instances.at[all.first], out) : SD_OK;
    SD_TRY(lower(l, e->operands.at[e->operands.count - 1], &wanted));
    for (uint32_t i = all.first + all.count; i-- > all.first;) {
        const pml_instance *instance = &l->model->instances.at[i];
        SD_TRY(lower_pid(l, instance, span, &is_it));
        SD_TRY(sd_expr_apply(&l->factory, SD_OP_EQUAL, is_it, wanted, span, &is_it));
        SD_TRY(compare_place(l, instance, SD_OP_NOT_EQUAL, PML_NO_PLACE, span, &exists));
        if (instance->fixed_pid == SD_NONE)
            SD_TRY(sd_expr_apply(&l->factory, SD_OP_AND, is_it, exists, span, &is_it));
        SD_TRY(lower_remote_part(l, e, instance, &part));
        SD_TRY(choose(l, is_it, part, *out, out));
    }
    return SD_OK;
}

sd_status sd_pml_lower_mark(const pml_lowering *l, unsigned mark, bool all, const sd_expr **out) {
    SD_SCRATCH(scratch);
    const pml_model *m = l->model;
    sd_span span = m->program->processes.at[0]->declared->span;
    sd_exprs instances = {0}, places = {0};
    for (const pml_instance *instance = m->instances.at; instance < m->instances.at + m->instances.count; instance++) {
        places.count = 0;
        for (uint32_t place = 0; place < instance->process->places.count; place++) {
            if (!(instance->process->places.at[place].marks & mark))
                continue;
            SD_TRY(compare_place(l, instance, SD_OP_EQUAL, place, span, out));
            SD_TRY(SD_PUSH(&scratch, places, *out));
        }
        SD_TRY(node_of(l, SD_OP_OR, &places, span, out));
        SD_TRY(SD_PUSH(&scratch, instances, *out));
    }
    return node_of(l, all ? SD_OP_AND : SD_OP_OR, &instances, span, out);
}

/* ---- Expressions ---- */

static sd_status lower_operator(const pml_lowering *l, const pml_expr *e, const sd_expr **out) {
    SD_SCRATCH(scratch);
    sd_exprs operands = {0};
    for (size_t i = 0; i < e->operands.count; i++) {
        SD_TRY(lower(l, e->operands.at[i], out));
        if (i && (e->op == SD_OP_SHIFT_LEFT || e->op == SD_OP_SHIFT_RIGHT))
            SD_TRY(apply(l, SD_OP_BIT_AND, 31, out)); /* as the processors that run Spin do */
        SD_TRY(SD_PUSH(&scratch, operands, *out));
    }
    return node_of(l, e->op, &operands, pml_span_of(e), out);
}

static sd_status lower_conditional(const pml_lowering *l, const pml_expr *e, const sd_expr **out) {
    const sd_expr *operands[3];
    assert(e->operands.count == SD_LENGTH(operands));
    for (size_t i = 0; i < SD_LENGTH(operands); i++)
        SD_TRY(lower(l, e->operands.at[i], &operands[i]));
    return choose(l, operands[0], operands[1], operands[2], out);
}

static sd_status lower(const pml_lowering *l, const pml_expr *e, const sd_expr **out) {
    sd_span span = pml_span_of(e);
    switch (e->kind) {
    case PML_CONSTANT:
        return number(l, e->value, span, out);
    case PML_CELL:
        if (e->leaf->variable->owner && !l->instance)
            return sd_fail_at(l->factory.err, SD_BAD_INPUT, span, "a claim cannot have variables of its own");
        return lower_cell(l, l->instance, e, out);
    case PML_PID:
        return lower_pid(l, l->instance, span, out);
    case PML_PROCESS_COUNT:
        return sd_expr_variable(&l->factory, &l->model->process_count, span, out);
    case PML_TIMEOUT:
        return parameter(l, PML_TIMEOUT_PARAMETER, span, out);
    case PML_LENGTH:
    case PML_IS_FULL:
    case PML_POLL:
        return lower_probe(l, e, out);
    case PML_AT:
    case PML_REMOTE:
        return lower_remote(l, e, out);
    case PML_CONDITIONAL:
        return lower_conditional(l, e, out);
    default:
        assert(e->kind == PML_OPERATOR);
        return lower_operator(l, e, out);
    }
}

sd_status sd_pml_lower(const pml_lowering *l, const pml_expr *expr, const sd_expr **out) {
    SD_TRY(lower(l, expr, out));
    return sd_expr_fold(&l->factory, *out, NULL, out);
}

/* ---- Statements ---- */

static sd_status finish(const pml_lowering *l, sd_op op, const sd_exprs *parts, sd_span span, const sd_expr **out) {
    SD_TRY(node_of(l, op, parts, span, out));
    return sd_expr_fold(&l->factory, *out, NULL, out);
}

sd_status sd_pml_lower_match(const pml_lowering *l, const pml_node *receive, const sd_expr **out) {
    SD_SCRATCH(scratch);
    sd_exprs tests = {0};
    for (size_t i = 0; i < receive->targets.count; i++) {
        const pml_expr *field = receive->targets.at[i];
        const sd_expr *found, *wanted;
        if (field->kind != PML_MATCH)
            continue;
        SD_TRY(parameter(l, PML_FIRST_FIELD + i, pml_span_of(field), &found));
        SD_TRY(lower(l, field->operands.at[0], &wanted));
        SD_TRY(sd_expr_apply(&l->factory, SD_OP_EQUAL, found, wanted, found->span, &found));
        SD_TRY(SD_PUSH(&scratch, tests, found));
    }
    return finish(l, SD_OP_AND, &tests, receive->text.first->span, out);
}

/* Where there is no slot to store to, the value and the indices are still computed, since they may fail. */
static sd_status add_store(const pml_lowering *l, sd_arena *arena, const pml_expr *target, const sd_expr *value,
                           sd_exprs *stores) {
    const sd_expr *cell;
    if (target->kind == PML_CELL) {
        SD_TRY(lower(l, target, &cell));
        if (pml_storage_of(l->model, l->instance, target->leaf)->variable.slot == SD_NONE) {
            SD_TRY(SD_PUSH(arena, *stores, cell));
        } else {
            SD_TRY(cut(l, pml_last_of(target->leaf)->scalar, &value));
            SD_TRY(sd_expr_apply(&l->factory, SD_OP_ASSIGN, cell, value, cell->span, &value));
        }
    }
    return SD_PUSH(arena, *stores, value);
}

/* Stores the machine's parameters in these cells. */
static sd_status add_field_stores(const pml_lowering *l, sd_arena *arena, const pml_exprs *targets, sd_exprs *stores) {
    for (size_t i = 0; i < targets->count; i++) {
        const sd_expr *field;
        if (targets->at[i]->kind != PML_CELL)
            continue;
        SD_TRY(parameter(l, PML_FIRST_FIELD + i, pml_span_of(targets->at[i]), &field));
        SD_TRY(add_store(l, arena, targets->at[i], field, stores));
    }
    return SD_OK;
}

static sd_status add_zeroes(const pml_lowering *l, sd_arena *arena, pml_leaves dying, sd_span span, sd_exprs *stores) {
    for (size_t i = 0; i < dying.count; i++) {
        const sd_variable *variable = &pml_storage_of(l->model, l->instance, dying.at[i])->variable;
        const sd_expr *zero, *store;
        if (variable->slot == SD_NONE)
            continue;
        SD_TRY(number(l, 0, span, &zero));
        SD_TRY(slot_at(l, variable, zero, span, &store));
        SD_TRY(sd_expr_apply(&l->factory, SD_OP_ASSIGN, store, zero, span, &store));
        SD_TRY(SD_PUSH(arena, *stores, store));
    }
    return SD_OK;
}

sd_status sd_pml_lower_effect(const pml_lowering *l, const pml_node *node, const sd_expr **out) {
    SD_SCRATCH(scratch);
    sd_exprs stores = {0};
    if (node->kind != PML_ASSIGN)
        SD_TRY(add_field_stores(l, &scratch, &node->targets, &stores));
    for (size_t i = 0; i < node->targets.count && node->kind == PML_ASSIGN; i++) {
        SD_TRY(lower(l, node->values.at[i], out));
        SD_TRY(add_store(l, &scratch, node->targets.at[i], *out, &stores));
    }
    SD_TRY(add_zeroes(l, &scratch, node->dying, node->text.first->span, &stores));
    return finish(l, SD_OP_BLOCK, &stores, node->text.first->span, out);
}

/* NULL for a cell that starts as 0. */
static sd_status first_value(const pml_lowering *l, const pml_leaf *leaf, uint32_t cell, const sd_expr **out) {
    const pml_declaration *d = pml_last_of(leaf);
    size_t item = d->is_list ? cell % d->length : 0;
    *out = NULL;
    if (d->channel)
        return number(l, pml_storage_of(l->model, l->instance, leaf)->first_channel + cell, d->name->span, out);
    if (!d->initial.count)
        return SD_OK;
    SD_TRY(lower(l, d->initial.at[SD_MIN(item, d->initial.count - 1)], out)); /* a short list repeats its last value */
    SD_TRY(cut(l, d->scalar, out));
    SD_TRY(sd_expr_fold(&l->factory, *out, NULL, out));
    *out = (*out)->op == SD_OP_CONSTANT && !(*out)->value ? NULL : *out;
    return SD_OK;
}

static sd_status add_first_values(const pml_lowering *l, sd_arena *arena, const pml_leaf *leaf, sd_exprs *stores) {
    const sd_variable *variable = &pml_storage_of(l->model, l->instance, leaf)->variable;
    const pml_declaration *d = pml_last_of(leaf);
    const sd_expr *value = NULL, *store;
    for (uint32_t cell = 0; cell < leaf->cell_count && variable->slot != SD_NONE; cell++) {
        if (!cell || d->is_list || d->channel)
            SD_TRY(first_value(l, leaf, cell, &value));
        if (!value)
            continue;
        SD_TRY(number(l, cell, d->name->span, &store));
        SD_TRY(slot_at(l, variable, store, d->name->span, &store));
        SD_TRY(sd_expr_apply(&l->factory, SD_OP_ASSIGN, store, value, d->name->span, &store));
        SD_TRY(SD_PUSH(arena, *stores, store));
    }
    return SD_OK;
}

sd_status sd_pml_lower_start(const pml_lowering *l, const sd_expr **out) {
    SD_SCRATCH(scratch);
    const pml_program *program = l->model->program;
    const pml_process *process = l->instance ? l->instance->process : program->processes.at[0];
    const pml_frame *frame = l->instance ? &process->frame : &program->globals;
    sd_exprs stores = {0};
    if (l->instance)
        SD_TRY(add_field_stores(l, &scratch, &process->arguments, &stores));
    for (size_t i = 0; i < frame->leaves.count; i++)
        if (!frame->leaves.at[i]->variable->is_parameter)
            SD_TRY(add_first_values(l, &scratch, frame->leaves.at[i], &stores));
    if (l->instance)
        SD_TRY(add_zeroes(l, &scratch, process->dying, process->declared->span, &stores));
    return finish(l, SD_OP_BLOCK, &stores, process->declared->span, out);
}
