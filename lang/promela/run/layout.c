#include "lang/promela/flow/bounds.h"
#include "lang/promela/run/model.h"

enum { MOST_ACTIONS = 1 << 21 }; /* statements, counted once for each instance */

typedef struct {
    sd_arena *arena;
    pml_model *model;
} layout;

static sd_status add_slots(layout *l, pml_cell first, uint32_t count, sd_variable *variable) {
    variable->slot = (uint32_t)l->model->slots.count;
    variable->type = SD_TYPE_INT;
    variable->low = INT32_MIN;
    variable->high = INT32_MAX;
    for (; first.cell < count; first.cell++)
        SD_TRY(SD_PUSH(l->arena, l->model->slots, first));
    return SD_OK;
}

static bool is_array(const pml_leaf *leaf) {
    for (size_t i = 0; i < leaf->path.count; i++)
        if (leaf->path.at[i]->length)
            return true;
    return false;
}

/* Gives slots to the leaves of a frame that are hidden, or to the others. */
static sd_status add_leaves(layout *l, const pml_instance *instance, const pml_frame *frame, bool hidden,
                            pml_storage *out) {
    for (size_t i = 0; i < frame->leaves.count; i++) {
        const pml_leaf *leaf = frame->leaves.at[i];
        if (leaf->variable->is_hidden != hidden)
            continue;
        out[i].variable = (sd_variable){leaf->name, instance ? instance->name : NULL, SD_NONE,
                                        .length = is_array(leaf) ? leaf->cell_count : 0};
        if ((!pml_last_of(leaf)->channel || leaf->is_assigned) &&
            (!l->model->reduces_variables || l->model->is_needed[leaf->variable->number]))
            SD_TRY(add_slots(l, (pml_cell){instance, leaf, 0}, leaf->cell_count, &out[i].variable));
    }
    return SD_OK;
}

static sd_status add_channels(layout *l, const pml_instance *instance, const pml_frame *frame, pml_storage *out) {
    for (size_t i = 0; i < frame->leaves.count; i++) {
        const pml_leaf *leaf = frame->leaves.at[i];
        const pml_channel_type *type = pml_last_of(leaf)->channel;
        out[i].first_channel = (uint32_t)l->model->channels.count;
        for (uint32_t cell = 0; type && cell < leaf->cell_count; cell++)
            SD_TRY(SD_PUSH(l->arena, l->model->channels, (pml_channel){{instance, leaf, cell}, type}));
    }
    return SD_OK;
}

/* Halves the room for processes that may never be started, until the model is within the limits. */
static sd_status fit_bounds(const pml_program *program, uint32_t *bounds, sd_error *err) {
    for (bool shrank = true; shrank;) {
        uint64_t cells = program->globals.cell_count, actions = 0, instances = 0;
        for (size_t i = 0; i < program->processes.count; i++) {
            cells += (uint64_t)bounds[i] * program->processes.at[i]->frame.cell_count;
            actions += bounds[i] * program->processes.at[i]->nodes.count;
            instances += bounds[i];
        }
        if (cells <= PML_MAX_CELLS && actions <= MOST_ACTIONS && instances < INT16_MAX)
            return SD_OK;
        shrank = false;
        for (size_t i = 0; i < program->processes.count; i++) {
            uint32_t half = SD_MAX((bounds[i] + 1) / 2, program->processes.at[i]->active);
            shrank |= half < bounds[i];
            bounds[i] = half;
        }
    }
    return sd_fail(err, SD_BAD_INPUT, program->text.sources.at[0]->name,
                   "all processes together have more than %s cells or %s statements", sd_grouped(PML_MAX_CELLS).text,
                   sd_grouped(MOST_ACTIONS).text);
}

static sd_status add_instances(layout *l, const uint32_t *bounds) {
    pml_model *m = l->model;
    const pml_program *program = m->program;
    SD_TRY(SD_NEW(l->arena, m->instances_of, program->processes.count));
    for (uint32_t p = 0, first_pid = 0; p < program->processes.count; p++) {
        const pml_process *process = program->processes.at[p];
        m->instances_of[p] = (pml_instances){(uint32_t)m->instances.count, bounds[p]};
        for (uint32_t rank = 0; rank < bounds[p]; rank++) {
            pml_instance instance = {process, (uint32_t)m->instances.count, rank,
                                     .fixed_pid = process->is_started ? SD_NONE : first_pid + rank};
            SD_TRY(sd_format(l->arena, &instance.name, "%s[%u]", process->name, rank));
            SD_TRY(SD_NEW(l->arena, instance.leaves, process->frame.leaves.count));
            SD_TRY(SD_PUSH(l->arena, m->instances, instance));
        }
        first_pid += process->active;
    }
    return SD_OK;
}

static sd_status add_frame(layout *l, pml_instance *instance) {
    instance->place.name = instance->name;
    instance->pid = (sd_variable){.name = "_pid", .owner = instance->name, .slot = SD_NONE};
    SD_TRY(add_slots(l, (pml_cell){.instance = instance}, 1, &instance->place));
    if (instance->fixed_pid == SD_NONE)
        SD_TRY(add_slots(l, (pml_cell){.instance = instance}, 1, &instance->pid));
    SD_TRY(add_leaves(l, instance, &instance->process->frame, false, instance->leaves));
    instance->end_slot = (uint32_t)l->model->slots.count;
    return SD_OK;
}

static sd_status add_buffers(layout *l) {
    pml_model *m = l->model;
    SD_TRY(SD_PUSH(l->arena, m->channels, (pml_channel){0}));
    SD_TRY(add_channels(l, NULL, &m->program->globals, m->globals));
    for (pml_instance *instance = m->instances.at; instance < m->instances.at + m->instances.count; instance++) {
        instance->first_channel = (uint32_t)m->channels.count;
        SD_TRY(add_channels(l, instance, &instance->process->frame, instance->leaves));
        instance->end_channel = (uint32_t)m->channels.count;
    }
    m->buffers = (sd_variable){"the list of channels", .length = (uint32_t)m->channels.count};
    return add_slots(l, (pml_cell){0}, m->buffers.length, &m->buffers);
}

static sd_status find_shown(layout *l) {
    pml_model *m = l->model;
    uint32_t *shown_while;
    SD_TRY(sd_new_nones(l->arena, m->slots.count, &shown_while));
    for (const pml_instance *instance = m->instances.at; instance < m->instances.at + m->instances.count; instance++)
        for (uint32_t slot = instance->place.slot + 1; slot < instance->end_slot; slot++)
            shown_while[slot] = instance->place.slot;
    m->base.shown_while = shown_while;
    return SD_OK;
}

static sd_status find_data(layout *l) {
    bool *holds_data;
    SD_TRY(SD_NEW(l->arena, holds_data, l->model->slots.count));
    for (size_t slot = 0; slot < l->model->slots.count; slot++)
        holds_data[slot] = l->model->slots.at[slot].leaf != NULL;
    l->model->base.holds_data = holds_data;
    return SD_OK;
}

sd_status sd_pml_lay_out(sd_arena *arena, pml_model *m, sd_error *err) {
    SD_SCRATCH(scratch);
    layout l = {arena, m};
    const pml_frame *globals = &m->program->globals;
    uint32_t *bounds;
    SD_TRY(sd_pml_find_bounds(&scratch, m->program, &bounds));
    SD_TRY(fit_bounds(m->program, bounds, err));
    SD_TRY(add_instances(&l, bounds));
    SD_TRY(SD_NEW(arena, m->globals, globals->leaves.count));

    m->process_count.name = "_nr_pr";
    SD_TRY(add_slots(&l, (pml_cell){0}, 1, &m->process_count));
    SD_TRY(add_leaves(&l, NULL, globals, false, m->globals));
    SD_TRY(add_buffers(&l));
    for (size_t i = 0; i < m->instances.count; i++)
        SD_TRY(add_frame(&l, &m->instances.at[i]));
    size_t visible = m->slots.count;
    SD_TRY(add_leaves(&l, NULL, globals, true, m->globals));
    m->base.slot_count = (uint32_t)m->slots.count;
    m->base.hidden_count = (uint32_t)(m->slots.count - visible);
    SD_TRY(find_data(&l));
    return find_shown(&l);
}
