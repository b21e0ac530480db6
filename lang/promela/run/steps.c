/* When a statement is enabled, and what it does. */
#include "lang/promela/run/stepper.h"

sd_status sd_pml_new_stepper(const sd_model *model, sd_arena *arena, sd_stepper **out) {
    pml_stepper *s;
    SD_TRY(SD_NEW(arena, s, 1));
    *out = &s->base;
    s->base.model = model;
    s->model = (const pml_model *)model;
    s->arena = s->log.arena = arena;
    SD_TRY(SD_NEW(arena, s->seen, model->slot_count));
    SD_TRY(SD_NEW(arena, s->parameters, PML_FIRST_FIELD + PML_MAX_FIELDS));
    SD_TRY(sd_machine_new(arena, NULL, model->slot_count, &s->machine));
    s->machine.parameters = s->parameters;
    s->machine.wraps = true;
    return SD_OK;
}

void sd_pml_enter(pml_stepper *s, const int32_t *state, sd_error *err) {
    sd_machine_enter(&s->machine, state, &s->log);
    pml_reset(s, err);
}

static sd_status evaluate(pml_stepper *s, pml_value value, int32_t *out, sd_error *err) {
    *out = value.constant;
    return value.code ? sd_machine_run(&s->machine, value.code, out, err) : SD_OK;
}

static sd_status run_effect(pml_stepper *s, const sd_code *effect) {
    return effect ? sd_machine_run(&s->machine, effect, NULL, s->err) : SD_OK;
}

/* Gives an error that has no place that of a statement. */
static sd_status at_node(pml_stepper *s, const pml_node *node, sd_status status) {
    if (status == SD_RUN_ERROR) {
        memcpy(s->ignored.message, s->err->message, sizeof s->ignored.message);
        sd_error_at(s->err, node->text.first->span, "%s", s->ignored.message);
    }
    return status;
}

#define fail_at(s, node, ...) sd_fail_at((s)->err, SD_RUN_ERROR, (node)->text.first->span, __VA_ARGS__)

/* ---- Messages ---- */

static int32_t *fields_of(const pml_stepper *s) {
    return s->parameters + PML_FIRST_FIELD;
}

static uint32_t buffer_slot(const pml_stepper *s, int32_t channel) {
    return s->model->buffers.slot + (uint32_t)channel;
}

static const sd_tuple *messages_in(const pml_stepper *s, int32_t channel) {
    return sd_pool_at(s->model->messages, (uint32_t)s->machine.slots[buffer_slot(s, channel)]);
}

static sd_status find_channel(pml_stepper *s, pml_turn turn, int32_t *number, const pml_channel **out) {
    SD_TRY(evaluate(s, pml_action_of(turn)->channel, number, s->err));
    int32_t buffer =
        (uint32_t)*number < s->model->channels.count ? sd_machine_read(&s->machine, buffer_slot(s, *number)) : 0;
    return at_node(s, turn.node, sd_pml_find_channel(s->model, *number, buffer, out, s->err));
}

/* Puts the message of a send in the parameters. */
static sd_status make_message(pml_stepper *s, pml_turn send, const pml_channel *channel) {
    SD_TRY(at_node(s, send.node, sd_pml_check_fields(channel, send.node->values.count, s->err)));
    for (size_t i = 0; i < send.node->values.count; i++) {
        int32_t value;
        SD_TRY(evaluate(s, pml_action_of(send)->values[i], &value, s->err));
        fields_of(s)[i] = pml_truncate(channel->type->fields.at[i], value);
    }
    return SD_OK;
}

static void load_message(pml_stepper *s, const sd_tuple *messages, size_t index, size_t width) {
    memcpy(fields_of(s), messages->items + index * width, width * sizeof *messages->items);
}

/* Whether a receive takes the message in the parameters. As in Spin, it may lack fields while it takes none. */
static sd_status matches(pml_stepper *s, pml_turn receive, const pml_channel *channel, int32_t *out) {
    size_t count = receive.node->targets.count;
    *out = true;
    if (count <= channel->type->fields.count)
        SD_TRY(sd_machine_test(&s->machine, &pml_action_of(receive)->guard, out, s->err));
    return *out ? at_node(s, receive.node, sd_pml_check_fields(channel, count, s->err)) : SD_OK;
}

static bool is_greater(const int32_t *message, const int32_t *other, size_t width) {
    size_t i = 0;
    while (i < width && message[i] == other[i])
        i++;
    return i < width && message[i] > other[i];
}

/* Inserts the message in the parameters at an index, or removes the one there. */
static sd_status change_buffer(pml_stepper *s, int32_t channel, size_t index, size_t width, bool inserts) {
    const sd_tuple *old = messages_in(s, channel);
    size_t before = index * width, after = old->count - before - (inserts ? 0 : width);
    size_t count = before + (inserts ? width : 0) + after;
    uint32_t id;
    s->words.count = 0;
    SD_TRY(SD_RESERVE(s->arena, s->words, count + 1));
    memcpy(s->words.at, old->items, before * sizeof *old->items);
    memcpy(s->words.at + before, fields_of(s), (count - before - after) * sizeof *old->items);
    memcpy(s->words.at + count - after, old->items + old->count - after, after * sizeof *old->items);
    SD_TRY(sd_pool_add(s->model->messages, inserts ? old->tag + 1 : old->tag - 1, s->words.at, (uint32_t)count, &id));
    return sd_machine_write(&s->machine, buffer_slot(s, channel), (int32_t)id);
}

/* ---- Enabled steps ---- */

static sd_status may_move(pml_stepper *s, const pml_instance *instance, const pml_place *place, int32_t *out) {
    *out = true;
    if (!instance->process->provided || place->node->d_step)
        return SD_OK;
    return sd_machine_test(&s->machine, &instance->provided, out, s->err);
}

static bool is_overruled(const pml_step *step, const pml_step *last_enabled) {
    return last_enabled && pml_yields_to(step, last_enabled);
}

static sd_status add_receives(pml_stepper *s, pml_choice choice, const pml_channel *channel,
                              const pml_instance *receiver) {
    const pml_place *place = pml_place_of(receiver, s->machine.slots);
    const pml_step *last_enabled = NULL;
    int32_t number, enabled;
    SD_TRY(may_move(s, receiver, place, &enabled));
    const pml_step *end = place->steps.at + (enabled ? place->steps.count : 0);
    for (const pml_step *step = place->steps.at; step < end; step++) {
        choice.receiver = (pml_turn){receiver, step->node};
        if (step->node->kind != PML_RECEIVE || is_overruled(step, last_enabled))
            continue;
        SD_TRY(evaluate(s, pml_action_of(choice.receiver)->channel, &number, s->err));
        if (number != choice.channel)
            continue;
        SD_TRY(matches(s, choice.receiver, channel, &enabled));
        if (!enabled)
            continue;
        SD_TRY(SD_PUSH(s->arena, s->choices, choice));
        last_enabled = step;
    }
    return SD_OK;
}

static sd_status add_rendezvous(pml_stepper *s, pml_choice choice, const pml_channel *channel) {
    const pml_model *m = s->model;
    if (choice.own.node->d_step)
        return fail_at(s, choice.own.node, "a d_step cannot send on a rendezvous channel");
    SD_TRY(make_message(s, choice.own, channel));
    for (size_t p = 0; p < m->program->processes.count; p++) {
        const pml_instance *other = m->instances.at + m->instances_of[p].first, *end = other + m->instances_of[p].count;
        for (; other < end && s->machine.slots[other->place.slot]; other++)
            if (other != choice.own.instance && pml_place_of(other, s->machine.slots)->receives)
                SD_TRY(add_receives(s, choice, channel, other));
    }
    return SD_OK;
}

/* The sender makes a rendezvous, so a receive is enabled by itself only on a buffer. */
static sd_status add_communication(pml_stepper *s, pml_choice choice) {
    const pml_node *node = choice.own.node;
    const pml_channel *channel;
    int32_t enabled = false;
    SD_TRY(find_channel(s, choice.own, &choice.channel, &channel));
    uint32_t capacity = channel->type->capacity;
    if (!capacity && node->is_copy)
        return fail_at(s, node, "a message on a rendezvous channel cannot be left there");
    if (!capacity)
        return node->kind == PML_SEND ? add_rendezvous(s, choice, channel) : SD_OK;
    const sd_tuple *messages = messages_in(s, choice.channel);
    if (node->kind == PML_SEND)
        enabled = messages->tag < capacity;
    for (uint32_t i = 0; node->kind == PML_RECEIVE && !enabled && i < messages->tag && (!i || node->is_random); i++) {
        load_message(s, messages, choice.message = i, channel->type->fields.count);
        SD_TRY(matches(s, choice.own, channel, &enabled));
    }
    if (!enabled)
        return SD_OK;
    return SD_PUSH(s->arena, s->choices, choice);
}

static sd_status add_if_enabled(pml_stepper *s, pml_turn turn) {
    const int32_t *slots = s->machine.slots;
    int32_t enabled = true;
    if (turn.node->kind == PML_SEND || turn.node->kind == PML_RECEIVE)
        return add_communication(s, (pml_choice){.own = turn});
    if (turn.node->kind == PML_CONDITION)
        SD_TRY(sd_machine_test(&s->machine, &pml_action_of(turn)->guard, &enabled, s->err));
    else if (turn.node->kind == PML_END)
        enabled = pml_pid_of(turn.instance, slots) + 1 == (uint32_t)slots[PML_PROCESS_COUNT_SLOT];
    if (!enabled)
        return SD_OK;
    return SD_PUSH(s->arena, s->choices, (pml_choice){.own = turn});
}

sd_status sd_pml_add_choices(pml_stepper *s, const pml_instance *instance, const pml_step *only) {
    const pml_place *place = pml_place_of(instance, s->machine.slots);
    const pml_step *last_enabled = NULL;
    int32_t allowed;
    SD_TRY(may_move(s, instance, place, &allowed));
    for (const pml_step *step = place->steps.at; allowed && step < place->steps.at + place->steps.count; step++) {
        size_t before = s->choices.count;
        bool is_wanted = !only || step == only;
        if ((is_wanted || (step < only && pml_yields_to(only, step))) && !is_overruled(step, last_enabled))
            SD_TRY(add_if_enabled(s, (pml_turn){instance, step->node}));
        last_enabled = s->choices.count > before ? step : last_enabled;
        s->choices.count = is_wanted ? s->choices.count : before;
    }
    if (!last_enabled && place->node->d_step)
        return fail_at(s, place->node, "this blocks inside a d_step");
    return SD_OK;
}

/* ---- Processes ---- */

static sd_status set_buffers(pml_stepper *s, const pml_instance *instance, int32_t buffer) {
    for (uint32_t c = instance->first_channel; c < instance->end_channel; c++)
        SD_TRY(sd_machine_write(&s->machine, buffer_slot(s, (int32_t)c), buffer));
    return SD_OK;
}

sd_status sd_pml_start_process(pml_stepper *s, const pml_instance *instance) {
    int32_t pid = s->machine.slots[PML_PROCESS_COUNT_SLOT];
    SD_TRY(sd_machine_write(&s->machine, PML_PROCESS_COUNT_SLOT, pid + 1));
    SD_TRY(sd_machine_write(&s->machine, instance->place.slot, PML_FIRST_PLACE));
    if (instance->fixed_pid == SD_NONE)
        SD_TRY(sd_machine_write(&s->machine, instance->pid.slot, pid));
    SD_TRY(set_buffers(s, instance, PML_EMPTY_BUFFER));
    return run_effect(s, instance->start);
}

static sd_status run_process(pml_stepper *s, pml_turn turn) {
    const pml_process *process = turn.node->started;
    pml_instances all = s->model->instances_of[process->number];
    const pml_instance *instance = s->model->instances.at + all.first, *end = instance + all.count;
    int32_t pid = s->machine.slots[PML_PROCESS_COUNT_SLOT];
    while (instance < end && s->machine.slots[instance->place.slot])
        instance++;
    if (pid == PML_MAX_PROCESSES)
        return fail_at(s, turn.node, "there are already %d processes, the most that there can be", pid);
    if (instance == end)
        return fail_at(s, turn.node, "a state has room for only %u of the process %s, which is large", all.count,
                       process->name);
    for (size_t i = 0; i < turn.node->values.count; i++)
        SD_TRY(evaluate(s, pml_action_of(turn)->values[i], &fields_of(s)[i], s->err));
    SD_TRY(sd_pml_start_process(s, instance));
    *fields_of(s) = pid;
    return SD_OK;
}

static sd_status remove_process(pml_stepper *s, const pml_instance *instance) {
    for (uint32_t slot = instance->place.slot + 1; slot < instance->end_slot; slot++)
        if (sd_machine_read(&s->machine, slot))
            SD_TRY(sd_machine_write(&s->machine, slot, 0));
    SD_TRY(set_buffers(s, instance, PML_NO_BUFFER));
    return sd_machine_write(&s->machine, PML_PROCESS_COUNT_SLOT, s->machine.slots[PML_PROCESS_COUNT_SLOT] - 1);
}

/* ---- Taking a step ---- */

static sd_status begin(pml_stepper *s, pml_turn turn, int32_t channel) {
    return SD_PUSH(s->arena, s->trail,
                   (pml_taken){turn, pml_pid_of(turn.instance, s->machine.slots), (uint32_t)channel,
                               .first_write = (uint32_t)s->log.writes.count, .first_value = (uint32_t)s->values.count});
}

static sd_status finish(pml_stepper *s, pml_turn turn) {
    SD_TRY(run_effect(s, pml_action_of(turn)->effect));
    return sd_machine_write(&s->machine, turn.instance->place.slot, (int32_t)turn.node->target);
}

static pml_taken *last_taken(const pml_stepper *s) {
    return &s->trail.at[s->trail.count - 1];
}

static sd_status note_message(pml_stepper *s, int32_t channel, size_t width) {
    last_taken(s)->channel = channel;
    for (size_t i = 0; i < width; i++)
        SD_TRY(SD_PUSH(s->arena, s->values, fields_of(s)[i]));
    return SD_OK;
}

/* A fault in what is printed is an error, as in Spin. An assertion shows even what it did not need to compute. */
static sd_status note_shown_values(pml_stepper *s, pml_turn turn) {
    bool may_fail = turn.node->kind == PML_ASSERT;
    for (size_t i = 0; i < turn.node->values.count; i++) {
        pml_value shown = pml_action_of(turn)->values[i];
        int32_t value = shown.constant;
        sd_status status =
            shown.code ? sd_machine_run_to_pass(&s->machine, shown.code, &value, may_fail ? &s->ignored : s->err)
                       : SD_OK;
        SD_TRY(may_fail && status == SD_RUN_ERROR ? SD_OK : status);
        SD_TRY(SD_PUSH(s->arena, s->values, status == SD_OK ? value : PML_NO_VALUE));
    }
    return SD_OK;
}

static sd_status send(pml_stepper *s, const pml_choice *choice) {
    const pml_channel *channel = &s->model->channels.at[choice->channel];
    const sd_tuple *messages = messages_in(s, choice->channel);
    size_t width = channel->type->fields.count, index = choice->own.node->is_sorted ? 0 : messages->tag;
    SD_TRY(make_message(s, choice->own, channel));
    SD_TRY(note_message(s, choice->channel, width));
    if (choice->receiver.instance)
        return SD_OK;
    while (index < messages->tag && !is_greater(messages->items + index * width, fields_of(s), width))
        index++;
    return change_buffer(s, choice->channel, index, width, true);
}

static sd_status receive(pml_stepper *s, const pml_choice *choice) {
    size_t width = choice->own.node->targets.count;
    load_message(s, messages_in(s, choice->channel), choice->message, width);
    if (choice->own.node->is_copy)
        return SD_OK;
    SD_TRY(note_message(s, choice->channel, width));
    return change_buffer(s, choice->channel, choice->message, width, false);
}

static sd_status check(pml_stepper *s, pml_turn assertion) {
    int32_t holds;
    SD_TRY(sd_machine_test(&s->machine, &pml_action_of(assertion)->guard, &holds, s->err));
    last_taken(s)->fails = !holds;
    return holds ? SD_OK : note_shown_values(s, assertion);
}

static sd_status act(pml_stepper *s, const pml_choice *choice) {
    switch (choice->own.node->kind) {
    case PML_SEND:
        return send(s, choice);
    case PML_RECEIVE:
        return receive(s, choice);
    case PML_ASSERT:
        return check(s, choice->own);
    case PML_PRINT:
        return note_shown_values(s, choice->own);
    case PML_RUN:
        return run_process(s, choice->own);
    case PML_END:
        return remove_process(s, choice->own.instance);
    default:
        return SD_OK;
    }
}

sd_status sd_pml_take(pml_stepper *s, const pml_choice *choice) {
    SD_TRY(begin(s, choice->own, choice->channel));
    SD_TRY(act(s, choice));
    SD_TRY(finish(s, choice->own));
    if (!choice->receiver.instance)
        return SD_OK;
    SD_TRY(begin(s, choice->receiver, choice->channel));
    return finish(s, choice->receiver);
}
