#include "gen/explicit/explore.h"

#include "base/memory.h"
#include "base/text.h"
#include "gen/explicit/space.h"
#include "lts/builder.h"
#include "model/replay.h"

#include <string.h>

/* ---- Searching ---- */

static sd_status add_trace(sd_space *space, sd_error *err) {
    SD_SCRATCH(scratch);
    const sd_model *model = space->expansion.model;
    uint32_t shown = SD_MIN(space->depth, SD_STEPS_IN_ERROR);
    int32_t *states;
    SD_TRY(SD_NEW(&scratch, states, (size_t)(shown + 1) * model->slot_count));
    for (uint32_t i = shown + 1, state = space->failed; i-- > 0; state = space->parents.at[state])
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

/* The first path to a failure led through ω. It is real only if another, without ω, leads to a failure too. */
static sd_status settle_doubt(const sd_space *space, const sd_gen_options *options, sd_error *err) {
    SD_SCRATCH(scratch);
    sd_space *concrete;
    sd_expansion expansion = {.model = space->expansion.model, .concrete_only = true};
    SD_TRY(sd_space_new(&scratch, NULL, expansion, options, &concrete));
    SD_TRY(search(concrete, options, err));
    sd_error warning = space->doubt;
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

/* ---- The result ---- */

/* Leaves the states with the flags of an LTS. */
static sd_size settle_flags(sd_space *space) {
    sd_size size = {space->flags.count, space->edge_count, space->labels.ids.count, 0,
                    !space->bound && !space->doubtful};
    for (uint32_t s = 0; s < size.states; s++) {
        uint8_t *flags = &space->flags.at[s];
        size.deadlocks += (*flags & (SD_STATE_STUCK | SD_STATE_TERMINATED)) == SD_STATE_STUCK;
        *flags &= SD_STATE_OPEN | SD_STATE_ABSTRACT | (*flags & SD_STATE_STUCK ? SD_STATE_TERMINATED : 0);
        *flags |= s >= space->expanded ? SD_STATE_OPEN : 0;
    }
    return size;
}

/* An open state was never looked at, but whoever reads the LTS may need to know that it holds ω. */
static sd_status flag_abstract_open_states(sd_space *space) {
    SD_SCRATCH(scratch);
    const sd_model *model = space->expansion.model;
    sd_stepper *stepper;
    SD_TRY(model->ops->new_stepper(model, &scratch, &stepper));
    for (uint32_t s = 0; s < space->flags.count; s++)
        if (space->flags.at[s] & SD_STATE_OPEN && model->ops->is_abstract(stepper, sd_state_set_get(&space->states, s)))
            space->flags.at[s] |= SD_STATE_ABSTRACT;
    return SD_OK;
}

static sd_status name_labels_and_origins(sd_arena *arena, const sd_space *space, sd_lts *lts) {
    const sd_model *model = space->expansion.model;
    const char **labels;
    sd_origin *origins;
    SD_TRY(SD_NEW(arena, labels, lts->label_count));
    SD_TRY(SD_NEW(arena, origins, lts->origin_count));
    for (uint32_t l = 0; l < lts->label_count; l++) {
        labels[l] = model->ops->label(model, space->labels.ids.at[l]);
        if (space->labels.ids.at[l] == SD_LABEL_TAU)
            lts->tau = l;
    }
    for (uint32_t o = 0; o < lts->origin_count; o++)
        SD_TRY(model->ops->origin(model, arena, space->origins.ids.at[o], &origins[o]));
    lts->labels = labels;
    lts->origins = origins;
    return SD_OK;
}

/* The search may have left too little memory for them, and its result is still worth having without. */
static sd_status add_attributes(sd_arena *arena, const sd_space *space, const sd_gen_options *options, sd_lts *lts) {
    bool full = space->bound == SD_BOUND_MEMORY;
    uint64_t most_bytes = full ? sd_memory_bound(options) / 8 * 9 : sd_memory_limit() / 8 * 7;
    sd_status status = sd_space_columns(arena, space, sd_gen_threads(options), most_bytes, lts);
    if (status != SD_NO_MEMORY || !full)
        return status;
    sd_error warning;
    sd_error_set(&warning, lts->name, "no memory was left to describe the states, so they have no attributes");
    sd_warn(options->observer, SD_WARN_BOUND, &warning);
    return SD_OK;
}

static sd_status make_lts(sd_arena *arena, sd_space *space, const sd_size *size, const sd_gen_options *options,
                          sd_lts **out) {
    const sd_model *model = space->expansion.model;
    sd_release(space->arena, space->parents.at);
    SD_TRIM(space->result, space->edges);
    while (space->first_edge.count <= size->states)
        SD_TRY(SD_PUSH(space->result, space->first_edge, (uint32_t)size->transitions));
    SD_TRY(sd_sort_edges(space->edges.at, space->first_edge.at, (uint32_t)size->states));
    if (!size->complete && model->ops->is_abstract)
        SD_TRY(flag_abstract_open_states(space));
    SD_TRY(SD_NEW(arena, *out, 1));
    **out = (sd_lts){.name = model->name,
                     .state_count = (uint32_t)size->states,
                     .edge_count = (uint32_t)size->transitions,
                     .first_edge = space->first_edge.at,
                     .edges = space->edges.at,
                     .flags = space->flags.at,
                     .complete = size->complete,
                     .label_count = (uint32_t)size->labels,
                     .tau = SD_NONE,
                     .syntax = model->syntax,
                     .origin_count = (uint32_t)space->origins.ids.count};
    SD_TRY(name_labels_and_origins(arena, space, *out));
    return add_attributes(arena, space, options, *out);
}

sd_status sd_explore(sd_arena *arena, const sd_model *model, const sd_gen_options *options, sd_size *size, sd_lts **out,
                     sd_error *err) {
    SD_SCRATCH(scratch);
    sd_expansion expansion = {.model = model};
    if (options->por != SD_POR_NONE)
        SD_TRY(sd_reduction_new(&scratch, model, options->por, NULL, 0, &expansion.reduction, err));
    if (options->por == SD_POR_SLEEP)
        SD_TRY(sd_sleep_new(&scratch, expansion.reduction, &expansion.sleep));
    sd_space *space;
    SD_TRY(sd_space_new(&scratch, out ? arena : NULL, expansion, options, &space));
    SD_TRY(search(space, options, err));
    if (space->doubtful)
        SD_TRY(settle_doubt(space, options, err));
    if (space->bound)
        SD_TRY(warn_of_bound(space, options));
    *size = settle_flags(space);
    return out ? make_lts(arena, space, size, options, out) : SD_OK;
}
