/* Making a state's moves. Rules are compiled and indexed by location, and every pair that can meet is listed, so
 * that a state costs only the rules that start where its processes are. */
#include "lang/dve/model.h"

#include "model/unknown.h"

#include <assert.h>
#include <string.h>

/* ---- Compiling ---- */

static sd_status compile_effect(const sd_expr_factory *factory, const sd_dve_rule *rule, sd_dve_step *step) {
    SD_SCRATCH(scratch);
    sd_exprs statements = {0};
    for (size_t f = 0; !rule->sends && f < rule->message.count; f++) {
        const sd_expr *place = rule->message.at[f], *value, *store;
        sd_expr field = {.op = SD_OP_PARAMETER, .value = (int32_t)f, .name = "the message", .span = place->span};
        SD_TRY(sd_expr_new(factory, field, &value));
        SD_TRY(sd_expr_apply(factory, SD_OP_ASSIGN, place, value, place->span, &store));
        SD_TRY(SD_PUSH(&scratch, statements, store));
    }
    for (size_t e = 0; e < rule->effects.count; e++)
        SD_TRY(SD_PUSH(&scratch, statements, rule->effects.at[e]));
    sd_expr block = {.op = SD_OP_BLOCK,
                     .operands = statements.at,
                     .count = (uint32_t)statements.count,
                     .span = rule->text.first->span};
    SD_TRY(sd_expr_new(factory, block, &step->effect_tree));
    SD_TRY(sd_expr_fold(factory, step->effect_tree, NULL, &step->effect_tree));
    return statements.count ? sd_compile(factory, step->effect_tree, SD_TYPE_NONE, &step->effect) : SD_OK;
}

static sd_status compile_step(const sd_expr_factory *factory, const sd_dve_rule *rule, sd_dve_step *step) {
    *step = (sd_dve_step){.rule = rule,
                          .slot = rule->process->variable.slot,
                          .from = (int32_t)rule->from->number,
                          .to = (int32_t)rule->to->number,
                          .kind = !rule->channel            ? SD_DVE_ALONE
                                  : rule->channel->capacity ? SD_DVE_BUFFERED
                                                            : SD_DVE_RENDEZVOUS};
    if (rule->guard)
        SD_TRY(sd_expr_fold(factory, rule->guard, NULL, &step->guard_tree));
    SD_TRY(sd_compile_guard(factory, step->guard_tree, &step->guard));
    if (rule->sends) {
        SD_TRY(SD_NEW(factory->arena, step->message, rule->message.count));
        for (size_t f = 0; f < rule->message.count; f++)
            SD_TRY(sd_compile(factory, rule->message.at[f], SD_TYPE_INT, &step->message[f]));
    }
    return compile_effect(factory, rule, step);
}

static sd_status add_action(const sd_expr_factory *factory, sd_dve_model *m, uint32_t rule, uint32_t partner,
                            sd_text *label) {
    const sd_construct *constructs = m->base.syntax->constructs;
    const sd_construct *leader = &constructs[m->steps[rule].rule->construct];
    if (m->actions.count == SD_DVE_MAX_ACTIONS)
        return sd_fail_at(factory->err, SD_BAD_INPUT, leader->span,
                          "there are more than %s rules and pairs of rules that can meet",
                          sd_grouped(SD_DVE_MAX_ACTIONS).text);
    sd_dve_action action = {.rules = {rule, partner}};
    sd_text_cut(label, 0);
    sd_text_add(label, leader->name);
    if (partner != SD_NONE) {
        action.partner_slot = m->steps[partner].slot;
        action.partner_from = m->steps[partner].from;
        sd_text_printf(label, "|%s", constructs[m->steps[partner].rule->construct].name);
    }
    const char *text;
    SD_TRY(sd_text_finish(label, &text));
    SD_TRY(sd_intern_text(&m->labels, text, &action.label));
    return SD_PUSH(factory->arena, m->actions, action);
}

static sd_status list_actions(const sd_expr_factory *factory, sd_dve_model *m) {
    SD_SCRATCH(scratch);
    const sd_dve_rules *rules = &m->system.rules;
    sd_text label = {.arena = &scratch};
    sd_ids *receivers;
    SD_TRY(SD_NEW(&scratch, receivers, m->system.channels.count));
    for (uint32_t r = 0; r < rules->count; r++)
        if (m->steps[r].kind == SD_DVE_RENDEZVOUS && !rules->at[r].sends)
            SD_TRY(SD_PUSH(&scratch, receivers[rules->at[r].channel->number], r));

    for (uint32_t r = 0; r < rules->count; r++) {
        const sd_dve_rule *rule = &rules->at[r];
        sd_dve_step *step = &m->steps[r];
        step->first_action = (uint32_t)m->actions.count;
        if (step->kind != SD_DVE_RENDEZVOUS) {
            SD_TRY(add_action(factory, m, r, SD_NONE, &label));
        } else if (rule->sends) {
            const sd_ids *partners = &receivers[rule->channel->number];
            for (size_t p = 0; p < partners->count; p++)
                if (rules->at[partners->at[p]].process != rule->process)
                    SD_TRY(add_action(factory, m, r, partners->at[p], &label));
        }
        step->action_count = (uint32_t)m->actions.count - step->first_action;
        if (step->action_count)
            SD_TRY(SD_PUSH(factory->arena, m->components[rule->process->number].locations[step->from].steps, *step));
    }
    return SD_OK;
}

sd_status sd_dve_compile_steps(sd_arena *arena, sd_dve_model *m, sd_error *err) {
    const sd_dve_system *system = &m->system;
    sd_expr_factory factory = {.arena = arena, .err = err};
    uint32_t first;
    m->labels.arena = arena;
    SD_TRY(sd_intern_text(&m->labels, SD_TAU, &first));
    assert(first == SD_LABEL_TAU);
    SD_TRY(sd_pool_new(arena, &m->buffers));
    SD_TRY(sd_pool_add(m->buffers, 0, NULL, 0, &first));
    assert(first == 0);

    SD_TRY(SD_NEW(arena, m->components, system->processes.count));
    for (size_t p = 0; p < system->processes.count; p++) {
        const sd_dve_symbol *process = system->processes.at[p];
        m->components[p].slot = process->variable.slot;
        SD_TRY(SD_NEW(arena, m->components[p].locations, process->locations.count));
        for (size_t l = 0; l < process->locations.count; l++)
            m->has_commits |= m->components[p].locations[l].committed = process->locations.at[l]->committed;
    }
    SD_TRY(SD_NEW(arena, m->steps, system->rules.count));
    for (size_t r = 0; r < system->rules.count; r++)
        SD_TRY(compile_step(&factory, &system->rules.at[r], &m->steps[r]));
    return list_actions(&factory, m);
}

sd_status sd_dve_footprint(const sd_expr_factory *factory, const sd_dve_step *step, sd_footprint *out) {
    const sd_dve_rule *rule = step->rule;
    SD_TRY(sd_expr_footprint(factory->arena, step->effect_tree, out));
    for (size_t f = 0; rule->sends && f < rule->message.count; f++) {
        const sd_expr *value;
        SD_TRY(sd_expr_fold(factory, rule->message.at[f], NULL, &value));
        SD_TRY(sd_expr_footprint(factory->arena, value, out));
    }
    if (rule->channel && rule->channel->capacity) {
        SD_TRY(sd_slots_add(factory->arena, &out->reads, rule->channel->variable.slot, 1));
        SD_TRY(sd_slots_add(factory->arena, &out->writes, rule->channel->variable.slot, 1));
    }
    return step->from == step->to ? SD_OK : sd_slots_add(factory->arena, &out->writes, step->slot, 1);
}

/* ---- Running ---- */

static inline sd_status change_location(sd_machine *machine, const sd_dve_step *step) {
    return step->from == step->to ? SD_OK : sd_machine_write(machine, step->slot, step->to);
}

/* Ends the move whose writes began at `first_write`. */
static inline sd_status add_move(const sd_dve_stepper *s, uint32_t action, size_t component, size_t first_write) {
    const sd_dve_model *m = (const sd_dve_model *)s->base.model;
    sd_moves *out = s->machine.moves;
    return SD_PUSH(out->arena, out->moves,
                   (sd_move){.label = m->actions.at[action].label,
                             .origin = action,
                             .rule = action,
                             .first_write = (uint32_t)first_write,
                             .write_count = (uint32_t)(out->writes.count - first_write),
                             .component = (uint16_t)component});
}

/* Runs the step's own effect, which is the last of its move. */
static inline sd_status finish(sd_dve_stepper *s, const sd_dve_step *step, uint32_t action, size_t component,
                               size_t first_write, sd_error *err) {
    if (step->effect)
        SD_TRY(sd_machine_run(&s->machine, step->effect, NULL, err));
    sd_machine_undo(&s->machine, first_write);
    return add_move(s, action, component, first_write);
}

static inline sd_status move_alone(sd_dve_stepper *s, const sd_dve_step *step, size_t component, sd_error *err) {
    size_t first_write = s->machine.moves->writes.count;
    SD_TRY(change_location(&s->machine, step));
    return finish(s, step, step->first_action, component, first_write, err);
}

static sd_status evaluate_message(sd_dve_stepper *s, const sd_dve_step *sender, int32_t *message, sd_error *err) {
    const sd_dve_symbol *channel = sender->rule->channel;
    for (uint32_t f = 0; f < channel->field_count; f++) {
        SD_TRY((channel->capacity ? sd_machine_run : sd_machine_run_to_pass)(&s->machine, sender->message[f],
                                                                             &message[f], err));
        if (s->machine.oracle && sd_source_of_unknown(message[f], s->machine.slot_count) != SD_NONE)
            continue;
        const sd_dve_type *type = channel->fields ? channel->fields[f] : NULL;
        if (type && (message[f] < type->low || message[f] > type->high))
            return sd_fail_at(err, SD_RUN_ERROR, sender->rule->message.at[f]->span,
                              "overflow: channel %s cannot carry %d, only %d to %d", channel->name->text, message[f],
                              type->low, type->high);
    }
    return SD_OK;
}

static sd_status use_buffer(sd_dve_stepper *s, const sd_dve_step *step, size_t component, sd_error *err) {
    const sd_dve_model *m = (const sd_dve_model *)s->base.model;
    const sd_dve_symbol *channel = step->rule->channel;
    sd_machine *machine = &s->machine;
    const sd_tuple *held = sd_pool_at(m->buffers, (uint32_t)machine->state[channel->variable.slot]);
    uint32_t width = channel->field_count, next;
    assert(held->count <= channel->capacity * width);
    if (held->count == (step->rule->sends ? channel->capacity * width : 0))
        return SD_OK;

    if (step->rule->sends) {
        memcpy(s->buffer, held->items, held->count * sizeof *s->buffer);
        SD_TRY(evaluate_message(s, step, s->buffer + held->count, err));
        SD_TRY(sd_pool_add(m->buffers, 0, s->buffer, held->count + width, &next));
    } else {
        memcpy(s->message, held->items, width * sizeof *s->message);
        SD_TRY(sd_pool_add(m->buffers, 0, held->items + width, held->count - width, &next));
    }
    size_t first_write = machine->moves->writes.count;
    SD_TRY(change_location(machine, step));
    SD_TRY(sd_machine_write(machine, channel->variable.slot, (int32_t)next));
    return finish(s, step, step->first_action, component, first_write, err);
}

static sd_status synchronise(sd_dve_stepper *s, const sd_dve_step *sender, size_t component, bool committed,
                             sd_error *err) {
    const sd_dve_model *m = (const sd_dve_model *)s->base.model;
    sd_machine *machine = &s->machine;
    for (uint32_t a = sender->first_action; a < sender->first_action + sender->action_count; a++) {
        const sd_dve_action *action = &m->actions.at[a];
        if (machine->state[action->partner_slot] != action->partner_from)
            continue;
        const sd_dve_step *receiver = &m->steps[action->rules[1]];
        if (committed && !receiver->rule->from->committed)
            continue;
        int32_t enabled;
        SD_TRY(sd_machine_test(machine, &receiver->guard, &enabled, err));
        if (!enabled)
            continue;
        size_t first_write = machine->moves->writes.count;
        SD_TRY(evaluate_message(s, sender, s->message, err));
        SD_TRY(change_location(machine, sender));
        SD_TRY(change_location(machine, receiver));
        if (receiver->effect)
            SD_TRY(sd_machine_run(machine, receiver->effect, NULL, err));
        SD_TRY(finish(s, sender, a, component, first_write, err));
    }
    return SD_OK;
}

static bool is_committed(const sd_dve_model *m, const int32_t *state) {
    for (size_t p = 0; p < m->system.processes.count; p++)
        if (m->components[p].locations[state[m->components[p].slot]].committed)
            return true;
    return false;
}

/* Its guard holds. */
static inline sd_status take_step(sd_dve_stepper *s, const sd_dve_step *step, size_t component, bool committed,
                                  sd_error *err) {
    return step->kind == SD_DVE_RENDEZVOUS ? synchronise(s, step, component, committed, err)
           : step->kind == SD_DVE_BUFFERED ? use_buffer(s, step, component, err)
                                           : move_alone(s, step, component, err);
}

static inline sd_status try_step(sd_dve_stepper *s, const sd_dve_step *step, size_t component, bool committed,
                                 sd_error *err) {
    int32_t enabled;
    SD_TRY(sd_machine_test(&s->machine, &step->guard, &enabled, err));
    return enabled ? take_step(s, step, component, committed, err) : SD_OK;
}

static sd_status take_delegated(void *stepper, uint32_t rule, sd_error *err) {
    sd_dve_stepper *s = stepper;
    const sd_dve_step *step = &((const sd_dve_model *)s->base.model)->steps[rule];
    return take_step(s, step, step->rule->process->number, false, err);
}

sd_status sd_dve_new_stepper(const sd_model *model, sd_arena *arena, sd_stepper **out) {
    sd_dve_stepper *s;
    SD_TRY(SD_NEW(arena, s, 1));
    SD_TRY(SD_NEW(arena, s->buffer, SD_DVE_MAX_CAPACITY * SD_DVE_MAX_FIELDS));
    SD_TRY(SD_NEW(arena, s->points, ((const sd_dve_model *)model)->system.processes.count));
    SD_TRY(sd_machine_new(arena, NULL, model->slot_count, &s->machine));
    s->base.model = model;
    s->machine.parameters = s->message;
    s->machine.delegate = take_delegated;
    s->machine.owner = s;
    *out = &s->base;
    return SD_OK;
}

sd_status sd_dve_moves(sd_stepper *stepper, const int32_t *state, sd_moves *out, sd_error *err) {
    sd_dve_stepper *s = (sd_dve_stepper *)stepper;
    const sd_dve_model *m = (const sd_dve_model *)stepper->model;
    bool committed = m->has_commits && is_committed(m, state);
    sd_status status = committed ? SD_RUN_ERROR : sd_program_run(&s->machine, &m->program, state, out, err);
    if (status != SD_RUN_ERROR)
        return status;
    out->moves.count = out->writes.count = 0;
    sd_machine_enter(&s->machine, state, out);
    for (size_t p = 0; p < m->system.processes.count; p++) {
        const sd_dve_location *location = &m->components[p].locations[state[m->components[p].slot]];
        if (committed && !location->committed)
            continue;
        for (size_t i = 0; i < location->steps.count; i++)
            SD_TRY(try_step(s, &location->steps.at[i], p, committed, err));
    }
    return SD_OK;
}

sd_status sd_dve_action_moves(sd_stepper *stepper, uint32_t action, const int32_t *state, sd_moves *out,
                              sd_error *err) {
    sd_dve_stepper *s = (sd_dve_stepper *)stepper;
    const sd_dve_model *m = (const sd_dve_model *)stepper->model;
    assert(action < m->actions.count);
    sd_dve_step step = m->steps[m->actions.at[action].rules[0]];
    out->moves.count = out->writes.count = 0;
    if (state[step.slot] != step.from)
        return SD_OK;
    step.first_action = action;
    step.action_count = 1;
    sd_machine_enter(&s->machine, state, out);
    return try_step(s, &step, step.rule->process->number, step.rule->from->committed, err);
}
