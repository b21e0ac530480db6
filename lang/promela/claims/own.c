#include "lang/promela/claims/own.h"

typedef struct {
    const pml_own *own;
    const int32_t *values;
    const int32_t *state; /* of the model, or NULL if it is not known */
} known;

static uint32_t first_of(const pml_own *own, const pml_leaf *leaf) {
    const pml_process *owner = leaf->variable->owner;
    return !owner ? own->first_global[leaf->number] : owner == own->claim ? own->first_local[leaf->number] : SD_NONE;
}

static bool is_own(const pml_own *own, const pml_expr *e) {
    return e->kind == PML_CELL && first_of(own, e->leaf) != SD_NONE;
}

/* ---- Values ---- */

static bool value_of(const void *context, const pml_expr *cell, int32_t *out);

/* The number of a cell within its leaf. False if an index is unknown or out of range. */
static bool number_of(const known *k, const pml_expr *cell, uint32_t *out) {
    *out = 0;
    for (size_t d = 0, i = 0; d < cell->leaf->path.count; d++) {
        uint32_t length = cell->leaf->path.at[d]->length;
        int32_t index;
        if (!length)
            continue;
        if (!sd_pml_value(cell->operands.at[i++], value_of, k, &index) || (uint32_t)index >= length)
            return false;
        *out = *out * length + (uint32_t)index;
    }
    return true;
}

static bool value_of(const void *context, const pml_expr *cell, int32_t *out) {
    const known *k = context;
    const int32_t *cells = k->values;
    uint32_t first = first_of(k->own, cell->leaf), number;
    if (first == SD_NONE && k->state && !cell->leaf->variable->owner) {
        cells = k->state;
        first = k->own->model->globals[cell->leaf->number].variable.slot;
    }
    if (first == SD_NONE || !number_of(k, cell, &number))
        return false;
    *out = cells[first + number];
    return true;
}

sd_status sd_pml_locate_own(const pml_own *own, const int32_t *values, const pml_expr *cell, uint32_t *out) {
    known k = {own, values, NULL};
    int32_t index;
    assert(is_own(own, cell));
    for (size_t i = 0; i < cell->operands.count; i++)
        if (!sd_pml_value(cell->operands.at[i], value_of, &k, &index))
            return sd_fail_at(own->err, SD_BAD_INPUT, pml_span_of(cell->operands.at[i]),
                              "'%s' is the claim's own, so only constants and its own variables can index it",
                              cell->leaf->name);
    if (!number_of(&k, cell, out))
        return sd_fail_at(own->err, SD_BAD_INPUT, pml_span_of(cell),
                          "the claim's conditions on its own variables do not keep this index of '%s' in range",
                          cell->leaf->name);
    *out += first_of(own, cell->leaf);
    return SD_OK;
}

static bool reads_own(const pml_own *own, const pml_expr *e) {
    for (size_t i = 0; i < e->operands.count; i++)
        if (reads_own(own, e->operands.at[i]))
            return true;
    return is_own(own, e);
}

sd_status sd_pml_substitute_own(sd_arena *arena, const pml_own *own, const int32_t *values, const pml_expr *expr,
                                const pml_expr **out) {
    static const pml_expr any_field = {.kind = PML_DISCARD};
    pml_expr *copy;
    uint32_t position;
    *out = expr;
    if (!reads_own(own, expr))
        return SD_OK;
    if (is_own(own, expr))
        SD_TRY(sd_pml_locate_own(own, values, expr, &position));
    SD_TRY(SD_NEW(arena, copy, 1));
    *out = copy;
    *copy = (pml_expr){PML_CONSTANT, .text = expr->text};
    if (sd_pml_value(expr, value_of, &(known){own, values, NULL}, &copy->value))
        return SD_OK;
    *copy = *expr;
    copy->operands = (pml_exprs){0};
    for (size_t i = 0; i < expr->operands.count; i++) {
        const pml_expr *operand = &any_field; /* which a variable in a poll stands for */
        if (expr->kind != PML_POLL || !i || !is_own(own, expr->operands.at[i]))
            SD_TRY(sd_pml_substitute_own(arena, own, values, expr->operands.at[i], &operand));
        SD_TRY(SD_PUSH(arena, copy->operands, operand));
    }
    return SD_OK;
}

/* ---- Finding them ---- */

static void mark_named(const pml_expr *e, bool *is_named) {
    if (!e)
        return;
    if (e->kind == PML_CELL)
        is_named[e->leaf->variable->number] = true;
    for (size_t i = 0; i < e->operands.count; i++)
        mark_named(e->operands.at[i], is_named);
}

static void mark_all_named(const pml_exprs *exprs, bool *is_named) {
    for (size_t i = 0; i < exprs->count; i++)
        mark_named(exprs->at[i], is_named);
}

static void mark_named_by(const pml_process *process, bool *is_named) {
    mark_named(process->provided, is_named);
    for (size_t i = 0; i < process->frame.leaves.count; i++)
        mark_all_named(&pml_last_of(process->frame.leaves.at[i])->initial, is_named);
    for (size_t i = 0; i < process->nodes.count; i++) {
        mark_named(process->nodes.at[i]->expr, is_named);
        mark_all_named(&process->nodes.at[i]->targets, is_named);
        mark_all_named(&process->nodes.at[i]->values, is_named);
    }
}

static sd_status refuse_channel(const pml_own *own, const pml_leaf *leaf, sd_span span) {
    if (!pml_last_of(leaf)->scalar.is_channel)
        return SD_OK;
    return sd_fail_at(own->err, SD_BAD_INPUT, span, "a never claim can neither declare a channel nor assign one");
}

static sd_status add_global(sd_arena *arena, pml_own *own, const pml_expr *target, const bool *is_named) {
    const pml_leaf *leaf = target->leaf;
    if (target->kind != PML_CELL || leaf->variable->owner == own->claim || is_own(own, target))
        return SD_OK;
    if (is_named[leaf->variable->number])
        return sd_fail_at(own->err, SD_BAD_INPUT, pml_span_of(target),
                          "a never claim may only watch the model, and this changes '%s', which a process uses",
                          leaf->variable->name);
    SD_TRY(refuse_channel(own, leaf, pml_span_of(target)));
    const int32_t *cells = own->model->base.initial + own->model->globals[leaf->number].variable.slot;
    own->first_global[leaf->number] = (uint32_t)own->initial.count;
    for (uint32_t cell = 0; cell < leaf->cell_count; cell++)
        SD_TRY(SD_PUSH(arena, own->initial, cells[cell]));
    return SD_OK;
}

static sd_status add_local(sd_arena *arena, pml_own *own, const pml_leaf *leaf) {
    const pml_declaration *d = pml_last_of(leaf);
    uint32_t first = (uint32_t)own->initial.count;
    SD_TRY(refuse_channel(own, leaf, d->name->span));
    for (uint32_t cell = 0; cell < leaf->cell_count; cell++) {
        size_t item = d->is_list ? SD_MIN(cell % d->length, d->initial.count - 1) : 0;
        known k = {own, own->initial.at, own->model->base.initial};
        int32_t value = 0;
        if (d->initial.count && !sd_pml_value(d->initial.at[item], value_of, &k, &value))
            return sd_fail_at(own->err, SD_BAD_INPUT, pml_span_of(d->initial.at[item]),
                              "the first value of a claim's variable must follow from constants and variables");
        SD_TRY(SD_PUSH(arena, own->initial, pml_truncate(d->scalar, value)));
    }
    own->first_local[leaf->number] = first;
    return SD_OK;
}

sd_status sd_pml_find_own(sd_arena *arena, const pml_model *model, const pml_process *claim, pml_own *out,
                          sd_error *err) {
    const pml_program *program = model->program;
    bool *is_named;
    *out = (pml_own){model, claim, .err = err};
    SD_TRY(sd_new_nones(arena, claim->frame.leaves.count, &out->first_local));
    SD_TRY(sd_new_nones(arena, program->globals.leaves.count, &out->first_global));
    SD_TRY(SD_NEW(arena, is_named, program->variables.count));
    for (size_t i = 0; i < program->processes.count; i++)
        mark_named_by(program->processes.at[i], is_named);
    for (size_t n = 0; n < claim->nodes.count; n++) {
        const pml_node *node = claim->nodes.at[n];
        if (node->kind == PML_SEND || node->kind == PML_RECEIVE || node->kind == PML_RUN)
            return sd_fail_at(err, SD_BAD_INPUT, node->text.first->span,
                              "a never claim may only watch the model, and this changes it");
        for (size_t i = 0; i < node->targets.count; i++)
            SD_TRY(add_global(arena, out, node->targets.at[i], is_named));
    }
    for (size_t i = 0; i < claim->frame.leaves.count; i++)
        SD_TRY(add_local(arena, out, claim->frame.leaves.at[i]));
    return SD_OK;
}
