/* The normal form of `|||` at the root. As in PAT, its running operands keep their order, and the positions of the
 * finished ones make no difference to the state. So each running operand takes the first free slot that can hold its
 * term, which is nearly always its own. The remaining slots get the Stops, and then the Skips. */
#include "lang/csp/run/model.h"

#include <assert.h>

enum { FREE = -1 };

/* A slot's value after a move's writes so far. */
static int32_t value_after(const csp_stepper *stepper, const sd_moves *out, size_t first_write, uint32_t slot) {
    for (size_t w = out->writes.count; w > first_write; w--)
        if (out->writes.at[w - 1].slot == slot)
            return out->writes.at[w - 1].value;
    return stepper->state[slot];
}

static sd_status memo_with_values(csp_stepper *stepper, uint32_t component, int32_t value, csp_memo **out) {
    SD_TRY(csp_memo_of(stepper, component, value, out));
    if ((*out)->value_in)
        return SD_OK;
    csp_model *model = csp_lock(stepper->base.model);
    sd_status status = sd_csp_find_values_in_slots(model, component, (*out)->local_state);
    (*out)->value_in = (*out)->local_state->value_in;
    return csp_unlock(model, status, stepper->err);
}

/* What is inside a reference that is still folded stays where it is. */
static sd_status normalise_interleaving(csp_stepper *stepper, const sd_ids *interleaving, size_t first_write,
                                        sd_moves *out) {
    const csp_model *model = stepper->model;
    stepper->words.count = 0;
    SD_TRY(SD_RESERVE(stepper->arena, stepper->words, 2 * interleaving->count));
    int32_t *values = (int32_t *)stepper->words.at, *normal = values + interleaving->count;
    const int32_t *finished_in[2] = {0}; /* of Skip and of Stop */
    size_t stops = 0, next = 0;
    for (size_t i = 0; i < interleaving->count; i++) {
        uint32_t fold = model->components.at[interleaving->at[i]].fold;
        bool is_folded = fold != SD_NONE && value_after(stepper, out, first_write, model->folds.at[fold].slot);
        csp_memo *memo;
        values[i] = value_after(stepper, out, first_write, model->first_component + interleaving->at[i]);
        normal[i] = FREE;
        SD_TRY(memo_with_values(stepper, interleaving->at[i], values[i], &memo));
        if (memo->is_finished && !is_folded) {
            bool is_stop = memo->local_state->term->is.kind == CSP_STOP;
            finished_in[is_stop] = memo->value_in;
            stops += is_stop;
            continue;
        }
        next = is_folded ? i : next;
        assert(next <= i && memo->value_in[i] == values[i]);
        while (memo->value_in[next] == FREE)
            next++;
        normal[next] = memo->value_in[next];
        next++;
    }
    for (size_t i = 0, filled = 0; i < interleaving->count; i++) {
        const int32_t *filler = normal[i] == FREE ? finished_in[filled++ < stops] : NULL;
        int32_t value = filler ? filler[i] : normal[i];
        if (value != values[i])
            SD_TRY(csp_write(out, model->first_component + interleaving->at[i], value));
    }
    return SD_OK;
}

sd_status sd_csp_normalise(csp_stepper *stepper, const csp_step *step, size_t first_write, sd_moves *out) {
    const csp_model *model = stepper->model;
    for (uint32_t i = 0, last = SD_NONE; i <= step->other_count; i++) {
        uint32_t interleaving = model->components.at[csp_part(&stepper->composer, step, i)->leaf].interleaving;
        if (interleaving != SD_NONE && interleaving != last &&
            (!stepper->selection || stepper->selection->reorders[interleaving]))
            SD_TRY(normalise_interleaving(stepper, &model->interleavings.at[last = interleaving], first_write, out));
    }
    return SD_OK;
}
