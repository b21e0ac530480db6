/* Turns the steps of the composition at the root into moves: applies priorities, runs effects, and writes the slots. */
#include "lang/csp/run/model.h"

#include <assert.h>

/* ---- Variables ---- */

static sd_status change_buffer(csp_stepper *stepper, const csp_effect *effect) {
    sd_machine *machine = &stepper->machine;
    const sd_tuple *buffer = sd_any_as_tuple(machine->pool, machine->slots[effect->buffer]);
    sd_any changed;
    assert(effect->prefix->is.kind != CSP_INPUT || buffer->count > 0);
    if (effect->prefix->is.kind == CSP_INPUT) {
        SD_TRY(sd_any_tuple(machine->pool, CSP_TAG_BUFFER, buffer->items + 1, buffer->count - 1, &changed));
    } else {
        stepper->words.count = 0;
        SD_TRY(SD_RESERVE(stepper->arena, stepper->words, buffer->count + 1));
        sd_any *items = memcpy(stepper->words.at, buffer->items, buffer->count * sizeof *items);
        items[buffer->count] = effect->message;
        SD_TRY(sd_any_tuple(machine->pool, CSP_TAG_BUFFER, items, buffer->count + 1, &changed));
    }
    return sd_machine_write(machine, effect->buffer, changed);
}

static sd_status run_effects(csp_stepper *stepper, const csp_offer *offer) {
    for (const csp_effect *effect = offer->effects; effect < offer->effects + offer->effect_count; effect++) {
        csp_question program = {CSP_ASK_FORMULA, CSP_PROGRAM, effect->prefix, effect->program};
        if (effect->buffer != SD_NONE)
            SD_TRY(change_buffer(stepper, effect));
        if (effect->program)
            SD_TRY(csp_answer_question(stepper, offer->leaf, &program, NULL, stepper->err));
    }
    return SD_OK;
}

/* As in PAT, a range is enforced only for the initial value. Leaving it later gives one warning. */
static void check_ranges(const csp_stepper *stepper, const sd_moves *out, size_t first_write) {
    const csp_model *model = stepper->model;
    for (size_t w = first_write; w < out->writes.count; w++) {
        uint32_t slot = out->writes.at[w].slot;
        const csp_declaration *variable = model->declared[slot];
        int32_t number;
        if (!variable->ranged || !sd_any_as_int(stepper->machine.pool, stepper->machine.slots[slot], &number) ||
            (number >= variable->low && number <= variable->high) || model->warned[variable->number] ||
            atomic_exchange(&model->warned[variable->number], true))
            continue;
        sd_error warning;
        sd_error_at(&warning, variable->name->span, "'%s' leaves its declared range, which is not enforced",
                    variable->name->text);
        sd_warn(model->options.observer, SD_WARN_MODEL_TEXT, &warning);
    }
}

/* ---- Components ---- */

static sd_status unfold(const csp_stepper *stepper, uint32_t component, sd_moves *out) {
    const csp_model *model = stepper->model;
    for (uint32_t f = model->components.at[component].fold; f != SD_NONE && stepper->state[model->folds.at[f].slot];
         f = model->folds.at[f].outer)
        SD_TRY(csp_write(out, model->folds.at[f].slot, 0));
    return SD_OK;
}

static sd_status write_final(csp_model *model, sd_moves *out) {
    for (uint32_t i = 0; i < model->frame.leaf_end; i++) {
        int32_t value;
        SD_TRY(sd_csp_slot_value(model, i, model->final, &value));
        SD_TRY(csp_write(out, model->first_component + i, value));
    }
    return SD_OK;
}

/* ---- Moves ---- */

static inline sd_status write_variables(csp_stepper *stepper, const csp_step *step, sd_moves *out) {
    size_t first_write = out->writes.count;
    const csp_offer *last = csp_part(&stepper->composer, step, step->other_count);
    assert(step->other_count < 2 || (!step->offer->effect_count && !last->effect_count));
    if (step->offer->effect_count)
        SD_TRY(run_effects(stepper, step->offer));
    if (step->other_count && last->effect_count) /* a receiver's; joint events have none */
        SD_TRY(run_effects(stepper, last));
    if (stepper->model->warned)
        check_ranges(stepper, out, first_write);
    sd_machine_undo(&stepper->machine, first_write);
    return SD_OK;
}

static inline sd_status write_components(csp_stepper *stepper, const csp_step *step, sd_moves *out) {
    const csp_model *model = stepper->model;
    size_t first_write = out->writes.count;
    bool normalises = stepper->sees_finished;
    for (uint32_t i = 0; i <= step->other_count; i++) {
        const csp_offer *offer = csp_part(&stepper->composer, step, i);
        int32_t value = offer->target_value;
        if (offer->target_key)
            SD_TRY(sd_pool_add_key(model->components.at[offer->leaf].values, offer->target_key, (uint32_t *)&value));
        if (step->kind != CSP_ENDS)
            SD_TRY(csp_write(out, model->first_component + offer->leaf, value));
        if (model->folds.count)
            SD_TRY(unfold(stepper, offer->leaf, out));
        normalises |= offer->finishes;
    }
    if (step->kind == CSP_ENDS)
        return csp_unlock(stepper->model, write_final(csp_lock(stepper->base.model), out), stepper->err);
    return normalises ? sd_csp_normalise(stepper, step, first_write, out) : SD_OK;
}

static inline sd_status add_move(csp_stepper *stepper, const csp_step *step, sd_moves *out) {
    size_t first_write = out->writes.count;
    uint32_t origin = step->offer->origin;
    SD_TRY(write_variables(stepper, step, out));
    SD_TRY(write_components(stepper, step, out));
    if (step->other_count || step->hidden)
        SD_TRY(sd_csp_step_origin(stepper, step, &origin));
    return SD_PUSH(out->arena, out->moves,
                   (sd_move){.label = step->hidden ? SD_LABEL_TAU : step->label,
                             .origin = origin,
                             .rule = origin,
                             .first_write = (uint32_t)first_write,
                             .write_count = (uint32_t)(out->writes.count - first_write),
                             .component = (uint16_t)step->offer->leaf,
                             .terminates = step->kind == CSP_ENDS});
}

/* Keeps the selected steps. Without a selection, keeps the atomic ones if there are any. */
static void filter_steps(csp_composer *composer, const csp_selection *selection) {
    csp_step *steps = composer->steps.at;
    size_t count = composer->steps.count, kept = 0;
    bool atomic = selection && selection->atomic;
    for (size_t i = 0; !selection && i < count; i++)
        atomic |= steps[i].atomic && steps[i].kind != CSP_SENDS;
    if (!selection && !atomic)
        return;
    for (size_t i = 0; i < count; i++)
        if (steps[i].atomic == atomic && (!selection || steps[i].other_count + 1 == selection->components.count))
            steps[kept++] = steps[i];
    composer->steps.count = kept;
}

/* A send that nobody has answered is no step. */
static sd_status generate(csp_stepper *stepper, sd_moves *out) {
    const csp_model *model = stepper->model;
    const csp_frame *frame = csp_in_prelude(model, stepper->state) ? &model->prelude : &model->frame;
    const csp_selection *selection = stepper->selection;
    csp_composer *composer = &stepper->composer;
    out->moves.count = out->writes.count = 0;
    composer->steps.count = composer->parts.count = composer->operands.count = 0;
    composer->overflowed = false;
    sd_machine_enter(&stepper->machine, stepper->state, out);
    SD_TRY(selection ? sd_csp_gather_selected_offers(stepper, frame) : sd_csp_gather_offers(stepper, frame));
    SD_TRY(sd_csp_compose(&(csp_composition){composer, stepper->leaves, sd_csp_answer_send, stepper}, frame));
    if (selection || csp_uses(model->spec, CSP_ATOMIC))
        filter_steps(composer, selection);
    for (size_t i = 0, count = composer->steps.count; i < count; i++)
        if (composer->steps.at[i].kind != CSP_SENDS)
            SD_TRY(add_move(stepper, &composer->steps.at[i], out));
    return SD_OK;
}

sd_status sd_csp_selected_moves(csp_stepper *stepper, const csp_selection *selection, const int32_t *state,
                                sd_moves *out, sd_error *err) {
    stepper->selection = selection;
    stepper->state = state;
    stepper->err = err;
    stepper->guesses.count = 0;
    sd_csp_cache_trim(stepper);
    sd_status status = generate(stepper, out);
    if (status != SD_RUN_ERROR || stepper->machine.oracle)
        return status;
    if (stepper->composer.overflowed)
        return sd_fail(err, status, stepper->base.model->name, "a state has more than %s steps",
                       sd_grouped(CSP_MAX_STEPS).text);
    stepper->locating = true;
    status = generate(stepper, out);
    stepper->locating = false;
    return status;
}

sd_status sd_csp_moves(sd_stepper *base, const int32_t *state, sd_moves *out, sd_error *err) {
    return sd_csp_selected_moves((csp_stepper *)base, NULL, state, out, err);
}
