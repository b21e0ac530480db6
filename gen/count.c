/* Counting explicitly takes about as much memory as `stream` does, so `auto` has no use for that engine here. It counts
 * explicitly, with `symbolic` as the rival. */
#include "gen/count.h"

#include "gen/auto.h"
#include "gen/explicit/explore.h"
#include "gen/generate.h"
#include "model/filter.h"

typedef struct {
    const sd_input *input;
    const sd_gen_options *options;
    sd_contest *contest;
} counter;

/* The model was loaded before, and gave its warnings then. */
static sd_status load(void *context, sd_arena *arena, sd_census_task *task, void **data, sd_error *err) {
    (void)data;
    const counter *c = context;
    sd_gen_options *silent;
    SD_TRY(SD_NEW(arena, silent, 1));
    *silent = *c->options;
    silent->observer = NULL;
    *task = (sd_census_task){.options = c->options};
    return sd_input_model(arena, c->input, silent, &task->models[0], err);
}

static sd_status take_turn(void *context, uint64_t transitions, sd_error *err) {
    sd_contest *contest = ((counter *)context)->contest;
    sd_status status = sd_take_rival_turn(contest, transitions, err);
    return contest->winner ? SD_OVERTAKEN : status;
}

static sd_status report_winner(const counter *c, sd_extent *out, sd_error *err) {
    const sd_contender *winner = c->contest->winner;
    const sd_totals *totals = c->contest->totals;
    if (winner->census->stage != SD_CENSUS_COMPLETE) {
        SD_TRY(sd_add_path_to_error(winner->task.models[0], winner->census->failure, err));
        return SD_RUN_ERROR;
    }
    *out = (sd_extent){totals->states, totals->transitions, totals->deadlocks, winner->census->totals->labels.count,
                       true,           winner->engine};
    sd_filter_warn_unused(winner->task.models[0], c->options->observer);
    return SD_OK;
}

static sd_status count_by_census(const counter *c, sd_extent *out, sd_error *err) {
    sd_status status = sd_contest_finish(c->contest, c->options->engine, err);
    if (c->contest->winner)
        return report_winner(c, out, err);
    SD_TRY(status);
    *out = (sd_extent){.states = c->contest->totals->states, .engine = c->options->engine};
    sd_error warning;
    sd_error_set(&warning, c->input->name, "stopped at the bound on memory (--max-memory), after %s states",
                 sd_count_text(out->states).text);
    sd_warn(c->options->observer, SD_WARN_BOUND, &warning);
    return SD_OK;
}

sd_status sd_count_input(sd_arena *arena, const sd_input *input, const sd_gen_options *options, sd_extent *out,
                         sd_error *err) {
    counter c = {input, options, NULL};
    const sd_model *model = NULL;
    sd_size size;
    bool is_named = options->engine > SD_ENGINE_EXPLICIT;
    if (input->language && !options->observe.count)
        SD_TRY(sd_input_model(arena, input, options, &model, err));
    const char *obstacle = options->observe.count ? "--observe" : sd_needs_explicit(model, options);
    if (obstacle && is_named)
        return sd_refuse_engine(options, input->name, obstacle, err);
    if (!model) {
        SD_TRY(sd_input_lts(arena, input, options, &size, NULL, err));
        *out = sd_extent_of(size);
        return SD_OK;
    }
    SD_TRY(sd_contest_new(arena, load, &c, &c.contest));
    if (is_named)
        return count_by_census(&c, out, err);

    sd_gen_options with_rival = *options;
    sd_rival rival = {take_turn, &c, false};
    with_rival.rival = options->engine == SD_ENGINE_AUTO && !obstacle ? &rival : NULL;
    sd_status status = sd_explore(arena, model, &with_rival, &size, NULL, err);
    if (c.contest->winner)
        return report_winner(&c, out, err);
    SD_TRY(status);
    if (size.complete)
        sd_filter_warn_unused(model, options->observer);
    *out = sd_extent_of(size);
    return SD_OK;
}
