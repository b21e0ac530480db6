/* --reduce-variables: decides which variables a model keeps, and lays it out. */
#include "lang/promela/flow/liveness.h"
#include "lang/promela/flow/needed.h"
#include "lang/promela/run/model.h"
#include "lts/observed.h"

/* The globs match the names of cells, so this takes a layout that has them all. */
static sd_status mark_observed(const pml_program *program, sd_names globs, bool *is_watched, sd_error *err) {
    SD_SCRATCH(scratch);
    pml_model whole = {.program = program};
    SD_TRY(sd_pml_lay_out(&scratch, &whole, err));
    for (const pml_cell *cell = whole.slots.at; cell < whole.slots.at + whole.slots.count; cell++) {
        sd_text text = {.arena = &scratch};
        const char *name;
        if (!cell->leaf || is_watched[cell->leaf->variable->number])
            continue;
        sd_pml_add_variable_name(&text, *cell);
        SD_TRY(sd_text_finish(&text, &name));
        for (size_t i = 0; i < globs.count; i++)
            is_watched[cell->leaf->variable->number] |= sd_glob_observes(globs.at[i], name, SD_DATA);
    }
    return SD_OK;
}

static sd_status find_unread_slots(sd_arena *arena, pml_model *m) {
    bool *is_unread;
    SD_TRY(SD_NEW(arena, is_unread, m->slots.count));
    for (size_t slot = 0; slot < m->slots.count; slot++)
        is_unread[slot] = m->slots.at[slot].leaf && !m->is_needed[m->slots.at[slot].leaf->variable->number];
    m->base.is_unread = is_unread;
    return SD_OK;
}

sd_status sd_pml_place_variables(sd_arena *arena, pml_model *m, const sd_gen_options *options, sd_error *err) {
    const pml_program *program = m->program;
    bool *is_watched, *is_needed;
    SD_TRY(SD_NEW(arena, is_watched, program->variables.count + 1));
    SD_TRY(SD_NEW(arena, is_needed, program->variables.count + 1));
    SD_TRY(sd_pml_mark_watched(program, options->properties, is_watched));
    if (options->observe.count)
        SD_TRY(mark_observed(program, options->observe, is_watched, err));
    memcpy(is_needed, is_watched, program->variables.count * sizeof *is_needed);
    sd_pml_mark_needed(program, is_needed);
    m->is_watched = is_watched;
    m->is_needed = is_needed;
    m->reduces_variables = options->reduce_variables;
    for (size_t i = 0; i < program->processes.count && m->reduces_variables; i++)
        SD_TRY(sd_pml_find_dying(arena, program->processes.at[i], is_watched));
    SD_TRY(sd_pml_lay_out(arena, m, err));
    return find_unread_slots(arena, m);
}
