#include "gen/explicit/result.h"

#include "base/memory.h"
#include "gen/explicit/columns.h"
#include "lts/builder.h"

#include <assert.h>

sd_size sd_space_finish(sd_space *space) {
    sd_size size = {space->flags.count, space->edge_count, space->labels.ids.count, 0,
                    !space->bound && !space->has_abstract_error};
    uint8_t *flags = space->flags.at;
    for (size_t s = 0; s < size.states; s++)
        size.deadlocks += (flags[s] & (SD_STATE_STUCK | SD_STATE_TERMINATED | SD_STATE_VALID_END)) == SD_STATE_STUCK;
    for (size_t s = 0; space->keep_edges && s < size.states; s++) {
        flags[s] |= flags[s] & SD_STATE_VALID_END ? SD_STATE_TERMINATED : 0;
        flags[s] &= SD_STATE_OPEN | SD_STATE_ABSTRACT | (flags[s] & SD_STATE_STUCK ? SD_STATE_TERMINATED : 0);
        flags[s] |= s >= space->expanded ? SD_STATE_OPEN : 0;
    }
    return size;
}

/* An open state was never expanded, so it is not yet flagged if it holds ω. */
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
        SD_TRY(sd_label_text(model, space->labels.ids.at[l], &labels[l]));
        if (space->labels.ids.at[l] == SD_LABEL_TAU)
            lts->tau = l;
    }
    for (uint32_t o = 0; o < lts->origin_count; o++)
        SD_TRY(model->ops->origin(model, arena, space->origins.ids.at[o], &origins[o]));
    lts->labels = labels;
    lts->origins = origins;
    return SD_OK;
}

/* A search that reached the memory bound may leave no room for attributes. Its LTS is still returned without them. */
static sd_status add_attributes(sd_arena *arena, const sd_space *space, const sd_gen_options *options, sd_lts *lts) {
    bool full = space->bound == SD_BOUND_MEMORY;
    uint64_t most_bytes = full ? sd_memory_bound(options) / 8 * 9 : sd_memory_limit() / 8 * 7;
    sd_status status =
        sd_state_columns(arena, space->expansion.model, &space->states, sd_gen_threads(options), most_bytes, lts);
    if (status != SD_NO_MEMORY || !full)
        return status;
    sd_error warning;
    sd_error_set(&warning, lts->name, "no memory was left to describe the states, so they have no attributes");
    sd_warn(options->observer, SD_WARN_BOUND, &warning);
    return SD_OK;
}

sd_status sd_space_to_lts(sd_arena *arena, sd_space *space, const sd_size *size, const sd_gen_options *options,
                          sd_lts **out) {
    const sd_model *model = space->expansion.model;
    assert(space->keep_edges);
    SD_TRIM(space->result, space->edges);
    while (space->first_edge.count <= size->states)
        SD_TRY(SD_PUSH(space->result, space->first_edge, (uint32_t)size->transitions));
    SD_TRY(sd_sort_edges(space->edges.at, space->first_edge.at, (uint32_t)size->states));
    if (!size->complete && model->ops->is_abstract)
        SD_TRY(flag_abstract_open_states(space));
    SD_TRY(SD_NEW(arena, *out, 1));
    **out = (sd_lts){.name = model->name,
                     .process = model->process,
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
