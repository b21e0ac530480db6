#include "gen/explicit/explore.h"

#include "base/text.h"
#include "gen/explicit/growth.h"
#include "gen/explicit/result.h"
#include "gen/explicit/search.h"
#include "lts/observed.h"
#include "model/filter.h"
#include "model/replay.h"

#include <string.h>

static sd_status add_trace(sd_space *space, sd_error *err) {
    SD_SCRATCH(scratch);
    const sd_model *model = space->expansion.model;
    uint32_t shown = SD_MIN(space->depth, SD_STEPS_IN_ERROR);
    int32_t *states;
    SD_TRY(SD_NEW(&scratch, states, (size_t)(shown + 1) * model->slot_count));
    for (uint32_t i = shown + 1, state = space->failed; i-- > 0; state = i ? sd_space_parent(space, state) : state)
        memcpy(states + (size_t)i * model->slot_count, sd_state_set_get(&space->states, state),
               model->slot_count * sizeof *states);
    sd_trace end;
    SD_TRY(sd_replay_states(&scratch, model, states, shown, &end, err));
    sd_error_add_trace_end(err, &end, space->depth - shown);
    return SD_OK;
}

static sd_status search(sd_space *space, const sd_gen_options *options, sd_error *err) {
    sd_status status = sd_space_search(space, options, err);
    if (status == SD_RUN_ERROR)
        SD_TRY(add_trace(space, err));
    return status;
}

/* The model failed on a path through ω, which may be spurious. Explores again without ω: a failure there is an
 * error, and otherwise the first one is only a warning. */
static sd_status recheck_without_omega(const sd_space *space, const sd_gen_options *options, sd_error *err) {
    SD_SCRATCH(scratch);
    sd_space *concrete;
    sd_expansion expansion = {.model = space->expansion.model, .concrete_only = true};
    SD_TRY(sd_space_new(&scratch, NULL, expansion, options, &concrete));
    SD_TRY(search(concrete, options, err));
    sd_error warning = space->abstract_error;
    sd_error_note(&warning, "only paths through a count of ω were found to lead here, so this may never happen:");
    sd_error_note(&warning, "what follows is unknown, and a larger --cutoff may tell");
    sd_warn(options->observer, SD_WARN_ABSTRACTION, &warning);
    return SD_OK;
}

static sd_status warn_of_bound(sd_space *space, const sd_gen_options *options) {
    static const char *const causes[] = {
        [SD_BOUND_STATES] = "the bound on states (--max-states)",
        [SD_BOUND_DEPTH] = "the bound on depth (--max-depth)",
        [SD_BOUND_MEMORY] = "the bound on memory (--max-memory)",
        [SD_BOUND_EDGES] = "the most transitions that an LTS can hold",
    };
    sd_error warning;
    sd_error_set(&warning, space->expansion.model->name, "stopped at %s, with %s of %s states not expanded",
                 causes[space->bound], sd_grouped(space->flags.count - space->expanded).text,
                 sd_grouped(space->flags.count).text);
    if (space->bound == SD_BOUND_MEMORY)
        SD_TRY(sd_space_note_growth(space, &warning));
    sd_warn(options->observer, SD_WARN_BOUND, &warning);
    return SD_OK;
}

/* The slots that show an observed variable, in increasing order. */
static sd_status find_observed_slots(sd_arena *arena, const sd_model *model, sd_names globs, sd_ids *out) {
    sd_readings readings = {0};
    for (uint32_t slot = 0; slot < model->slot_count && globs.count; slot++) {
        bool observed = false;
        readings.count = 0;
        SD_TRY(model->ops->describe(model, arena, slot, model->initial[slot], &readings));
        for (size_t r = 0; r < readings.count; r++)
            for (size_t g = 0; g < globs.count; g++)
                observed |= sd_glob_observes(globs.at[g], readings.at[r].name, readings.at[r].kind);
        if (observed)
            SD_TRY(SD_PUSH(arena, *out, slot));
    }
    return SD_OK;
}

sd_status sd_explore(sd_arena *arena, const sd_model *model, const sd_gen_options *options, sd_size *size, sd_lts **out,
                     sd_error *err) {
    SD_SCRATCH(scratch);
    sd_ids observed = {0};
    SD_TRY(find_observed_slots(&scratch, model, options->observe, &observed));
    if (observed.count) /* states that differ in an observed variable are never one */
        SD_TRY(sd_reveal_slot(&scratch, model, observed.at[observed.count - 1], &model));
    sd_expansion expansion = {.model = model};
    if (options->por != SD_POR_NONE)
        SD_TRY(sd_reduction_observing(&scratch, model, options->por, sd_list_of(&observed), &expansion.reduction, err));
    if (options->por == SD_POR_SLEEP)
        SD_TRY(sd_sleep_new(&scratch, expansion.reduction, &expansion.sleep));
    sd_space *space;
    SD_TRY(sd_space_new(&scratch, out ? arena : NULL, expansion, options, &space));
    SD_TRY(search(space, options, err));
    if (space->bound && options->rival && options->rival->takes_over)
        return SD_OVERTAKEN;
    if (space->has_abstract_error)
        SD_TRY(recheck_without_omega(space, options, err));
    if (space->bound)
        SD_TRY(warn_of_bound(space, options));
    *size = sd_space_finish(space);
    return out ? sd_space_to_lts(arena, space, size, options, out) : SD_OK;
}
