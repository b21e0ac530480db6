/* Compiles each step once for each instance, so that its code names slots directly. */
#include "lang/expr/atom.h"
#include "lang/promela/run/stepper.h"

static sd_status compile_value(const pml_lowering *l, const pml_expr *expr, pml_value *out) {
    const sd_expr *lowered;
    SD_TRY(sd_pml_lower(l, expr, &lowered));
    *out = (pml_value){.constant = lowered->value};
    return lowered->op == SD_OP_CONSTANT ? SD_OK : sd_compile(&l->factory, lowered, SD_TYPE_INT, &out->code);
}

static sd_status compile_guard(const pml_lowering *l, const sd_expr *condition, sd_guard *out) {
    bool always = !condition || (condition->op == SD_OP_CONSTANT && condition->value);
    return sd_compile_guard(&l->factory, always ? NULL : condition, out);
}

static sd_status compile_effect(const pml_lowering *l, const sd_expr *effect, const sd_code **out) {
    *out = NULL;
    return effect->count ? sd_compile(&l->factory, effect, SD_TYPE_NONE, out) : SD_OK;
}

static sd_status compile_action(const pml_lowering *l, const pml_node *node, pml_action *out) {
    const sd_expr *guard = NULL, *effect;
    pml_value *values;
    if (node->kind == PML_CONDITION || node->kind == PML_ASSERT)
        SD_TRY(sd_pml_lower(l, node->expr, &guard));
    else if (node->kind == PML_RECEIVE)
        SD_TRY(sd_pml_lower_match(l, node, &guard));
    SD_TRY(compile_guard(l, guard, &out->guard));
    if (node->kind == PML_SEND || node->kind == PML_RECEIVE)
        SD_TRY(compile_value(l, node->expr, &out->channel));
    if (node->targets.count || node->dying.count) {
        SD_TRY(sd_pml_lower_effect(l, node, &effect));
        SD_TRY(compile_effect(l, effect, &out->effect));
    }
    if (node->kind == PML_ASSIGN || !node->values.count)
        return SD_OK;
    SD_TRY(SD_NEW(l->factory.arena, values, node->values.count));
    for (size_t i = 0; i < node->values.count; i++)
        SD_TRY(compile_value(l, node->values.at[i], &values[i]));
    out->values = values;
    return SD_OK;
}

static sd_status compile_instance(const pml_lowering *l, pml_instance *instance) {
    const pml_process *process = instance->process;
    const sd_expr *provided = NULL, *start;
    SD_TRY(SD_NEW(l->factory.arena, instance->actions, process->nodes.count));
    for (size_t i = 0; i < process->nodes.count; i++)
        if (process->nodes.at[i]->target)
            SD_TRY(compile_action(l, process->nodes.at[i], &instance->actions[i]));
    if (process->provided)
        SD_TRY(sd_pml_lower(l, process->provided, &provided));
    SD_TRY(compile_guard(l, provided, &instance->provided));
    SD_TRY(sd_pml_lower_start(l, &start));
    return compile_effect(l, start, &instance->start);
}

/* The globals get their values in order, and then the active processes are made, in order. */
static sd_status make_initial_state(sd_arena *arena, pml_model *m, sd_error *err) {
    SD_SCRATCH(scratch);
    pml_lowering l = {{&scratch, NULL, err}, m, NULL};
    const sd_expr *start;
    const sd_code *code;
    pml_stepper *s;
    int32_t *state;
    SD_TRY(SD_NEW(arena, state, m->base.slot_count));
    for (uint32_t c = 1; c < m->channels.count && !m->channels.at[c].of.instance; c++)
        state[m->buffers.slot + c] = PML_EMPTY_BUFFER;
    SD_TRY(sd_pml_new_stepper(&m->base, &scratch, (sd_stepper **)&s));
    sd_pml_enter(s, state, err);
    SD_TRY(sd_pml_lower_start(&l, &start));
    SD_TRY(sd_compile(&l.factory, start, SD_TYPE_NONE, &code));
    SD_TRY(sd_machine_run(&s->machine, code, NULL, err));
    for (size_t i = 0; i < m->instances.count; i++)
        if (m->instances.at[i].rank < m->instances.at[i].process->active)
            SD_TRY(sd_pml_start_process(s, &m->instances.at[i]));
    memcpy(state, s->machine.slots, m->base.slot_count * sizeof *state);
    m->base.initial = state;
    return SD_OK;
}

static sd_status compile_mark(sd_arena *arena, const pml_model *m, unsigned mark, const sd_atom **out, sd_error *err) {
    pml_lowering l = {{arena, NULL, err}, m, NULL};
    const sd_expr *condition;
    sd_atom *atom;
    SD_TRY(SD_NEW(arena, atom, 1));
    *out = atom;
    SD_TRY(sd_pml_lower_mark(&l, mark, mark == PML_MARK_END, &condition));
    return sd_atom_compile(&l.factory, condition, atom);
}

sd_status sd_pml_compile(sd_arena *arena, pml_model *m, sd_error *err) {
    for (pml_instance *instance = m->instances.at; instance < m->instances.at + m->instances.count; instance++)
        SD_TRY(compile_instance(&(pml_lowering){{arena, NULL, err}, m, instance}, instance));
    SD_TRY(compile_mark(arena, m, PML_MARK_END, &m->base.valid_end, err));
    SD_TRY(compile_mark(arena, m, PML_MARK_ACCEPT, &m->base.accepting, err));
    SD_TRY(compile_mark(arena, m, PML_MARK_PROGRESS, &m->base.progress, err));
    sd_status status = make_initial_state(arena, m, err);
    return status == SD_RUN_ERROR ? SD_BAD_INPUT : status;
}

/* A property that was not known when the variables were reduced must not read one that has lost its value. */
static sd_status check_watched(const pml_model *m, const pml_expr *e, sd_error *err) {
    const pml_variable *variable = e->kind == PML_CELL ? e->leaf->variable : NULL;
    if (variable && (variable->owner ? !m->is_watched[variable->number] : !m->is_needed[variable->number]))
        return sd_fail_at(err, SD_BAD_INPUT, pml_span_of(e), "--reduce-variables does not keep '%s'", variable->name);
    for (size_t i = 0; i < e->operands.count; i++)
        SD_TRY(check_watched(m, e->operands.at[i], err));
    return SD_OK;
}

sd_status sd_pml_compile_atom(sd_arena *arena, const pml_model *model, const pml_expr *expr, sd_atom *out,
                              sd_error *err) {
    pml_lowering l = {{arena, NULL, err}, model, NULL};
    const sd_expr *lowered;
    sd_text text = {.arena = arena};
    if (model->reduces_variables)
        SD_TRY(check_watched(model, expr, err));
    SD_TRY(sd_pml_lower(&l, expr, &lowered));
    SD_TRY(sd_atom_compile(&l.factory, lowered, out));
    sd_pml_print(&text, expr);
    return sd_text_finish(&text, &out->text);
}
