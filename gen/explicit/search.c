#include "gen/explicit/search.h"

#include "base/memory.h"
#include "gen/explicit/columns.h"

static bool is_over(const sd_space *space) {
    return space->bound || space->expanded == space->flags.count;
}

static sd_status run_rounds(sd_space *space, sd_round *round, const sd_rival *rival, sd_error *err) {
    for (uint64_t next_turn = SD_FIRST_TURN; !is_over(space);) {
        SD_TRY(sd_round_run(round, space->expanded, space->level_end));
        SD_TRY(sd_space_record(space, round));
        for (; rival && space->edge_count >= next_turn; next_turn *= 2)
            SD_TRY(rival->take_turn(rival->context, next_turn, err));
        if (!space->bound && sd_round_last(round)->status != SD_OK)
            SD_TRY(sd_space_record_failure(space, sd_round_last(round), err));
        if (!is_over(space) && sd_round_poll(round, space->flags.count) &&
            sd_memory_used() + (space->keep_edges ? sd_space_column_cost(space) : 0) > space->states.memory_bound)
            space->bound = SD_BOUND_MEMORY;
    }
    return SD_OK;
}

sd_status sd_space_search(sd_space *space, const sd_gen_options *options, sd_error *err) {
    SD_SCRATCH(scratch);
    sd_expander expander = sd_expander_for(&space->expansion);
    expander.labels = &space->labels;
    expander.origins = space->keep_edges ? &space->origins : NULL;
    sd_round *round;
    SD_TRY(sd_round_new(&scratch, &space->states, expander, options, &round));
    round->compresses = !space->keep_edges; /* an LTS takes more for its attributes than for the packed states */
    sd_status status = run_rounds(space, round, options->rival, err);
    sd_round_report(round, space->flags.count);
    if (sd_round_is_at_bound(round, status)) {
        space->bound = SD_BOUND_MEMORY;
        status = SD_OK;
    }
    sd_state_set_freeze(&space->states, (uint32_t)space->flags.count);
    return status;
}
