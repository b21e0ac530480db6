#include "gen/auto.h"

#include "gen/stream/stream.h"
#include "gen/symbolic/symbolic.h"
#include "model/replay.h"

#include <assert.h>

/* Budgets double up to the longest turn, which takes some seconds, so that the loser wastes no more than the winner
 * needs. A rival gets half as many steps in all as the search that it runs beside. */
enum { SHORTEST_TURN = 1 << 18, LONGEST_TURN = 1 << 24, RIVAL_SHARE = 4, LAST_TURN_SHARE = 2 };

const char *sd_needs_explicit(const sd_model *model, const sd_gen_options *options) {
    return !model                   ? "an LTS file"
           : options->por           ? "--por"
           : options->max_states    ? "--max-states"
           : options->max_depth     ? "--max-depth"
           : options->cutoff        ? "--cutoff"
           : model->can_be_abstract ? "an unbounded number of processes"
           : model->hidden_count    ? "a hidden variable"
                                    : NULL;
}

sd_status sd_refuse_engine(const sd_gen_options *options, const char *place, const char *what, sd_error *err) {
    if (options->cluster)
        return sd_fail(err, SD_BAD_INPUT, place,
                       "%s needs the explicit engine, which specdiff has and specdiff-mpi lacks", what);
    return sd_fail(err, SD_BAD_INPUT, place, "%s needs --engine explicit, not %s", what,
                   sd_engine_name(options->engine));
}

static void stop(sd_contender *contender) {
    sd_arena_free(&contender->work);
    sd_arena_free(&contender->models);
    contender->census = NULL;
}

static void release(void *resource) {
    sd_contest *contest = resource;
    stop(&contest->stream);
    stop(&contest->symbolic);
}

sd_status sd_contest_new(sd_arena *arena, sd_task_source *source, void *context, sd_contest **out) {
    SD_TRY(SD_NEW(arena, *out, 1));
    **out = (sd_contest){source, context, {.engine = SD_ENGINE_STREAM}, {.engine = SD_ENGINE_SYMBOLIC}, .arena = arena};
    return sd_defer(arena, release, *out);
}

static sd_census_start *const starts[SD_ENGINE_SYMBOLIC + 1] = {
    [SD_ENGINE_STREAM] = sd_stream_census, [SD_ENGINE_SYMBOLIC] = sd_symbolic_census};

static sd_status start_census(sd_contender *contender, sd_error *err) {
    const sd_cluster *cluster = contender->task.options->cluster;
    assert(!cluster || contender->engine == SD_ENGINE_STREAM);
    return (cluster ? cluster->start : starts[contender->engine])(&contender->work, &contender->task,
                                                                  &contender->census, err);
}

static sd_status keep_totals(sd_contest *contest, const sd_census *census) {
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        const sd_totals *found = &census->totals[side];
        sd_totals *kept = &contest->totals[side];
        if (contest->is_counted[side] || sd_count_order(found->states, kept->states) < 0)
            continue;
        SD_TRY(sd_count_copy(contest->arena, found->states, &kept->states));
        SD_TRY(sd_count_copy(contest->arena, found->transitions, &kept->transitions));
        SD_TRY(sd_count_copy(contest->arena, found->deadlocks, &kept->deadlocks));
        contest->is_counted[side] = census->is_counted[side];
    }
    return SD_OK;
}

static sd_status advance(sd_contest *contest, sd_contender *contender, uint64_t steps, sd_error *err) {
    sd_census *census = contender->census;
    sd_status status = census->advance(census, steps, err);
    contender->steps += SD_MIN(steps, UINT64_MAX - contender->steps);
    if (status == SD_RUN_ERROR || census->stage == SD_CENSUS_COMPLETE || census->stage == SD_CENSUS_AT_GOAL) {
        contest->winner = contender;
        stop(contender == &contest->stream ? &contest->symbolic : &contest->stream);
    }
    SD_TRY(status);
    SD_TRY(keep_totals(contest, census));
    contender->is_out_of_memory = census->stage == SD_CENSUS_OUT_OF_MEMORY;
    if (contender->is_out_of_memory)
        stop(contender);
    return SD_OK;
}

/* Gives one engine a turn, unless it has run out of memory or there is a winner. */
static sd_status take_turn(sd_contest *contest, sd_engine_kind engine, uint64_t steps, sd_error *err) {
    assert(engine == SD_ENGINE_STREAM || engine == SD_ENGINE_SYMBOLIC);
    sd_contender *contender = engine == SD_ENGINE_STREAM ? &contest->stream : &contest->symbolic;
    if (contest->winner || contender->is_out_of_memory)
        return SD_OK;
    if (!contender->census) {
        SD_TRY(contest->source(contest->context, &contender->models, &contender->task, &contender->data, err));
        SD_TRY(start_census(contender, err));
    }
    return advance(contest, contender, steps, err);
}

/* An engine that nobody asked for drops out if it cannot take the model. */
static sd_status offer_turn(sd_contest *contest, sd_contender *contender, uint64_t steps, sd_error *err) {
    sd_error own = {0};
    sd_status status = take_turn(contest, contender->engine, steps, &own);
    if (status == SD_RUN_ERROR)
        *err = own;
    if (status == SD_OK || contest->winner)
        return status;
    stop(contender);
    contender->is_out_of_memory = true;
    return SD_OK;
}

sd_status sd_take_rival_turn(sd_contest *contest, uint64_t transitions, sd_error *err) {
    return offer_turn(contest, &contest->symbolic, transitions / RIVAL_SHARE, err);
}

sd_status sd_contest_finish(sd_contest *contest, sd_engine_kind engine, sd_error *err) {
    if (engine != SD_ENGINE_AUTO)
        return take_turn(contest, engine, UINT64_MAX, err);
    contest->symbolic.is_out_of_memory = false; /* the explicit search has given its memory back */
    for (uint64_t steps = SHORTEST_TURN; !contest->winner && !contest->stream.is_out_of_memory;
         steps = SD_MIN(2 * steps, LONGEST_TURN)) {
        SD_TRY(offer_turn(contest, &contest->symbolic, steps, err));
        SD_TRY(offer_turn(contest, &contest->stream, steps, err));
    }
    contest->symbolic.is_out_of_memory = false;
    return offer_turn(contest, &contest->symbolic, contest->stream.steps / LAST_TURN_SHARE, err);
}

sd_status sd_contest_repeat(sd_contest *contest, sd_error *err) {
    sd_contender *contender = contest->winner;
    contest->winner = NULL;
    sd_arena_free(&contender->work);
    SD_TRY(start_census(contender, err));
    return advance(contest, contender, UINT64_MAX, err);
}

sd_status sd_add_path_to_error(const sd_model *model, sd_state_path path, sd_error *err) {
    SD_SCRATCH(scratch);
    uint32_t earlier = path.length - SD_MIN(path.length, SD_STEPS_IN_ERROR);
    sd_trace end;
    SD_TRY(sd_replay_states(&scratch, model, path.states + (size_t)earlier * model->slot_count, path.length - earlier,
                            &end, err));
    sd_error_add_trace_end(err, &end, earlier);
    return SD_OK;
}
