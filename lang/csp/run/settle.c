/* The operands of `|||` keep their order, but where those that have finished stood makes no difference to the state.
 * So at the root each of the others takes the first free slot that can hold it, which is nearly always its own, and
 * Stop and then Skip fill the rest. */
#include "lang/csp/run/model.h"

enum { FREE = -1 };

/* A slot's value after a move's writes so far. */
static int32_t value_after(const csp_stepper *stepper, const sd_moves *out, size_t first_write, uint32_t slot) {
    for (size_t w = out->writes.count; w > first_write; w--)
        if (out->writes.at[w - 1].slot == slot)
            return out->writes.at[w - 1].value;
    return stepper->state[slot];
}

static sd_status homes_of(csp_stepper *stepper, uint32_t component, int32_t value, csp_memo **out) {
    SD_TRY(csp_memo_of(stepper, component, value, out));
    if ((*out)->homes)
        return SD_OK;
    csp_model *model = csp_lock(stepper->base.model);
    sd_status status = sd_csp_find_homes(model, component, (*out)->place);
    (*out)->homes = (*out)->place->homes;
    return csp_unlock(model, status, stepper->err);
}

/* What is inside a reference that is still folded stays where it is. */
static sd_status settle_interleaving(csp_stepper *stepper, const sd_ids *interleaving, size_t first_write,
                                     sd_moves *out) {
    const csp_model *model = stepper->model;
    stepper->words.count = 0;
    SD_TRY(SD_RESERVE(stepper->arena, stepper->words, 2 * interleaving->count));
    int32_t *values = (int32_t *)stepper->words.at, *settled = values + interleaving->count;
    const int32_t *finished_homes[2] = {0}; /* of Skip and of Stop */
    size_t stops = 0, next = 0;
    for (size_t i = 0; i < interleaving->count; i++) {
        uint32_t fold = model->components.at[interleaving->at[i]].fold;
        bool is_pinned = fold != SD_NONE && value_after(stepper, out, first_write, model->folds.at[fold].slot);
        csp_memo *memo;
        values[i] = value_after(stepper, out, first_write, model->first_component + interleaving->at[i]);
        settled[i] = FREE;
        SD_TRY(homes_of(stepper, interleaving->at[i], values[i], &memo));
        if (memo->is_finished && !is_pinned) {
            bool is_stop = memo->place->term->is.kind == CSP_STOP;
            finished_homes[is_stop] = memo->homes;
            stops += is_stop;
            continue;
        }
        next = is_pinned ? i : next;
        while (memo->homes[next] == FREE)
            next++;
        settled[next] = memo->homes[next];
        next++;
    }
    for (size_t i = 0, filled = 0; i < interleaving->count; i++) {
        const int32_t *filler = settled[i] == FREE ? finished_homes[filled++ < stops] : NULL;
        int32_t value = filler ? filler[i] : settled[i];
        if (value != values[i])
            SD_TRY(csp_write(out, model->first_component + interleaving->at[i], value));
    }
    return SD_OK;
}

sd_status sd_csp_settle(csp_stepper *stepper, const csp_step *step, size_t first_write, sd_moves *out) {
    const csp_model *model = stepper->model;
    for (uint32_t i = 0, last = SD_NONE; i <= step->other_count; i++) {
        uint32_t interleaving = model->components.at[csp_part(&stepper->composer, step, i)->leaf].interleaving;
        if (interleaving != SD_NONE && interleaving != last &&
            (!stepper->selection || stepper->selection->reorders[interleaving]))
            SD_TRY(settle_interleaving(stepper, &model->interleavings.at[last = interleaving], first_write, out));
    }
    return SD_OK;
}
