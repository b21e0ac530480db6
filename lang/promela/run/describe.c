/* What the slots show. */
#include "lang/promela/run/model.h"

void sd_pml_add_cell_name(sd_text *out, pml_cell cell) {
    const pml_leaf *leaf = cell.leaf;
    uint32_t stride = leaf->cell_count;
    if (cell.instance)
        sd_text_printf(out, "%s.", cell.instance->name);
    for (size_t d = 0; d < leaf->path.count; d++) {
        uint32_t length = leaf->path.at[d]->length;
        sd_text_printf(out, "%s%s", d ? "." : "", d ? leaf->path.at[d]->name->text : leaf->variable->name);
        if (!length)
            continue;
        stride /= length;
        sd_text_printf(out, "[%u]", cell.cell / stride % length);
    }
}

void sd_pml_add_variable_name(sd_text *out, pml_cell cell) {
    sd_text_add(out, pml_last_of(cell.leaf)->channel ? "&" : "");
    sd_pml_add_cell_name(out, cell);
}

void sd_pml_add_value(const pml_model *m, sd_text *out, pml_scalar type, int32_t value) {
    if (value > 0 && type.mtypes && (size_t)value <= type.mtypes->values.count)
        sd_text_add(out, type.mtypes->values.at[value - 1]->text);
    else if (value > 0 && type.is_channel && (size_t)value < m->channels.count)
        sd_pml_add_cell_name(out, m->channels.at[value].of);
    else
        sd_text_printf(out, "%d", value);
}

/* "[1, 2]", or "[{ack, 1}, {ack, 2}]" where a message has several fields. */
static void add_messages(const pml_model *m, sd_text *out, const pml_channel_type *type, const sd_tuple *messages) {
    size_t width = type->fields.count;
    sd_text_add(out, "[");
    for (size_t i = 0; i < messages->count; i++) {
        sd_text_printf(out, "%s%s", i ? ", " : "", width > 1 && i % width == 0 ? "{" : "");
        sd_pml_add_value(m, out, type->fields.at[i % width], messages->items[i]);
        sd_text_add(out, width > 1 && i % width == width - 1 ? "}" : "");
    }
    sd_text_add(out, "]");
}

/* Two attributes correspond if their variables do, and they are the same part of them. */
static sd_status declared_by(const pml_model *m, sd_arena *arena, pml_cell cell, bool is_buffer, sd_control *out) {
    const pml_variable *variable = cell.leaf->variable;
    *out = (sd_control){&m->constructs.of_variable[variable->number], .count = 1};
    return sd_format(arena, &out->arguments, "%s%s", is_buffer ? "?" : "", cell.leaf->name + strlen(variable->name));
}

static sd_reading describe_place(const pml_model *m, const pml_instance *instance, int32_t value) {
    const pml_process *process = instance->process;
    sd_reading reading = {
        .name = instance->name,
        .kind = SD_CONTROL,
        .declared = {&m->constructs.of_process[process->number], 1, strchr(instance->name, '['), false},
        .value.text = "(none)"};
    if (!value)
        return reading;
    const pml_place *place = &process->places.at[value];
    const pml_node *node = place->node;
    const char *part = node->kind != PML_JOIN ? NULL : node == node->parent->exit ? "exit" : "join";
    reading.value = (sd_value){place->name, .control = {&m->constructs.of_node[process->number][node->number], 1, part,
                                                        node->kind == PML_END}};
    return reading;
}

/* The number of processes reads as its change since the start, so that a further process does not alter it. */
sd_status sd_pml_describe_whole(const sd_model *model, sd_arena *arena, uint32_t slot, int32_t value, sd_reading *out) {
    const pml_model *m = (const pml_model *)model;
    pml_cell cell = m->slots.at[slot];
    uint32_t number = slot - m->buffers.slot;
    sd_text name = {.arena = arena}, text = {.arena = arena};
    *out = (sd_reading){.kind = SD_DATA};
    if (cell.leaf) {
        pml_scalar type = pml_last_of(cell.leaf)->scalar;
        out->is_plain = !type.mtypes && !type.is_channel;
        sd_pml_add_variable_name(&name, cell);
        sd_pml_add_value(m, &text, type, value);
        SD_TRY(declared_by(m, arena, cell, false, &out->declared));
    } else if (cell.instance && slot == cell.instance->place.slot) {
        *out = describe_place(m, cell.instance, value);
        return SD_OK;
    } else if (cell.instance) {
        out->is_plain = true;
        sd_text_printf(&name, "%s._pid", cell.instance->name);
        sd_text_printf(&text, "%d", value);
        out->declared = (sd_control){&m->constructs.of_process[cell.instance->process->number], .count = 1};
    } else if (slot == m->process_count.slot) {
        sd_text_add(&name, m->process_count.name);
        sd_text_printf(&text, "%d", value - model->initial[slot]);
    } else if (number) {
        sd_pml_add_cell_name(&name, m->channels.at[number].of);
        if (value == PML_NO_BUFFER)
            sd_text_add(&text, "(none)");
        else
            add_messages(m, &text, m->channels.at[number].type, sd_pool_at(m->messages, (uint32_t)value));
        SD_TRY(declared_by(m, arena, m->channels.at[number].of, true, &out->declared));
    } else {
        return SD_OK;
    }
    SD_TRY(sd_text_finish(&name, &out->name));
    SD_TRY(sd_text_finish(&text, &out->value.text));
    out->value = sd_value_of_text(out->value.text);
    return SD_OK;
}

/* A process or a channel that does not exist shows nothing, nor does a rendezvous channel or the number of processes.
 */
static bool is_shown(const pml_model *m, uint32_t slot, int32_t value) {
    pml_cell cell = m->slots.at[slot];
    uint32_t number = slot - m->buffers.slot;
    if (cell.leaf || cell.instance)
        return cell.leaf || slot != cell.instance->place.slot || value;
    return number && number < m->channels.count && value != PML_NO_BUFFER && m->channels.at[number].type->capacity;
}

sd_status sd_pml_describe(const sd_model *model, sd_arena *arena, uint32_t slot, int32_t value, sd_readings *out) {
    sd_reading reading;
    if (!is_shown((const pml_model *)model, slot, value))
        return SD_OK;
    SD_TRY(sd_pml_describe_whole(model, arena, slot, value, &reading));
    return SD_PUSH(arena, *out, reading);
}
