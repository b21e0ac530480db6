/* Whether two LTSs fit is found out by generating them, which wastes nothing if they do. Meanwhile `symbolic` has
 * turns, and ends the attempt as soon as it has counted more than can fit. */
#include "compare/auto.h"

#include "compare/comparison.h"
#include "compare/contents/align.h"
#include "compare/contents/contents.h"
#include "model/filter.h"
#include "model/replay.h"

typedef struct {
    const sd_input *inputs;
    const sd_compare_options *options;
    sd_contest *contest;
} chooser;

/* ---- The models ---- */

static sd_status load_silently(sd_arena *arena, const chooser *self, uint32_t side, const sd_model **out,
                               sd_error *err) {
    sd_gen_options *silent;
    SD_TRY(SD_NEW(arena, silent, 1));
    *silent = self->options->gen[side];
    silent->observer = NULL;
    return sd_input_model(arena, &self->inputs[side], silent, out, err);
}

static sd_status load_aligned(void *context, sd_arena *arena, sd_census_task *task, void **data, sd_error *err) {
    const chooser *self = context;
    const sd_model *models[SD_SIDES];
    sd_dictionary *dictionary;
    for (uint32_t side = 0; side < SD_SIDES; side++)
        SD_TRY(load_silently(arena, self, side, &models[side], err));
    SD_TRY(sd_dictionary_new(arena, models, self->options->diff.renames, &dictionary, err));
    *task = (sd_census_task){.options = &self->options->gen[SD_NEW]};
    *data = dictionary;
    for (uint32_t side = 0; side < SD_SIDES; side++)
        SD_TRY(sd_aligned_model(arena, dictionary, side, &task->models[side]));
    return SD_OK;
}

/* What only `explicit` can do, or NULL. Loading also gives the models' warnings. */
static sd_status find_obstacle(const chooser *self, const char **out, sd_error *err) {
    const sd_diff_options *diff = &self->options->diff;
    *out = diff->ignore.count ? "--ignore" : diff->match != SD_MATCH_AUTO ? "--match" : NULL;
    for (uint32_t side = 0; side < SD_SIDES && !*out; side++) {
        SD_SCRATCH(scratch);
        const sd_model *model = NULL;
        if (self->inputs[side].language)
            SD_TRY(sd_input_model(&scratch, &self->inputs[side], &self->options->gen[side], &model, err));
        *out = sd_needs_explicit(model, &self->options->gen[side]);
    }
    return SD_OK;
}

/* ---- Trying explicitly ---- */

static bool may_fit(const chooser *self) {
    uint64_t room = sd_room_for_both(&self->options->gen[SD_NEW]) / sizeof(sd_edge);
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        const sd_totals *known = &self->contest->totals[side];
        uint64_t transitions = SD_MAX(known->states.value, known->transitions.value);
        if (transitions > room)
            return false;
        room -= transitions;
    }
    return true;
}

static sd_status take_turn(void *context, uint64_t transitions, sd_error *err) {
    const chooser *self = context;
    SD_TRY(sd_take_rival_turn(self->contest, transitions, err));
    return may_fit(self) ? SD_OK : SD_OVERTAKEN;
}

static sd_status try_explicitly(sd_arena *arena, chooser *self, sd_comparison **out, sd_error *err) {
    SD_SCRATCH(scratch);
    sd_rival rival = {take_turn, self, .takes_over = true};
    sd_compare_options options = *self->options;
    options.gen[SD_OLD].rival = options.gen[SD_NEW].rival = &rival;
    SD_TRY(sd_compare_pair(&scratch, self->inputs, &options, out, err));
    (*out)->options = *self->options;
    sd_arena_adopt(arena, &scratch);
    return SD_OK;
}

/* ---- By a census ---- */

static sd_status explain_failure(const sd_contender *winner, sd_error *err) {
    SD_SCRATCH(scratch);
    sd_dictionary *dictionary = winner->data;
    sd_state_path path = winner->census->failure;
    uint32_t side = winner->census->failed_side;
    const sd_model *model = dictionary->models[side];
    int32_t *states;
    SD_TRY(SD_NEW(&scratch, states, (path.length + (size_t)1) * model->slot_count));
    for (size_t i = path.length - SD_MIN(path.length, SD_STEPS_IN_ERROR); i <= path.length; i++)
        sd_decode_state(dictionary, side, path.states + i * dictionary->slots.count, states + i * model->slot_count);
    SD_TRY(sd_add_path_to_error(model, (sd_state_path){states, path.length}, err));
    return SD_RUN_ERROR;
}

static sd_status take_census(sd_contest *contest, sd_engine_kind engine, sd_error *err) {
    bool has_changed = false;
    SD_TRY(sd_contest_finish(contest, engine, err));
    if (contest->winner)
        SD_TRY(sd_dictionary_settle(contest->winner->data, &has_changed));
    return has_changed ? sd_contest_repeat(contest, err) : SD_OK;
}

static void warn_of_memory(const chooser *self) {
    const sd_contest *contest = self->contest;
    sd_error warning;
    sd_error_set(&warning, NULL, "counting stopped at the bound on memory (--max-memory), so only a part is compared");
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        const sd_totals *known = &contest->totals[side];
        if (contest->is_counted[side])
            sd_error_note(&warning, "%s has %s states, %s transitions and %s deadlocks", self->inputs[side].name,
                          sd_count_text(known->states).text, sd_count_text(known->transitions).text,
                          sd_count_text(known->deadlocks).text);
        else if (known->states.value > 1)
            sd_error_note(&warning, "%s has at least %s states", self->inputs[side].name,
                          sd_count_text(known->states).text);
    }
    sd_warn(self->options->diff.observer, SD_WARN_BOUND, &warning);
}

static sd_status compare_contents(sd_arena *arena, const chooser *self, sd_comparison **out, sd_error *err) {
    sd_contender *winner = self->contest->winner;
    sd_dictionary *dictionary = winner->data;
    for (uint32_t side = 0; side < SD_SIDES; side++)
        sd_filter_warn_unused(dictionary->models[side], self->options->gen[side].observer);
    sd_arena_adopt(arena, &winner->models);
    return sd_compare_contents(arena, winner, dictionary, self->options, out, err);
}

sd_status sd_compare_by_engine(sd_arena *arena, const sd_input inputs[SD_SIDES], const sd_compare_options *options,
                               sd_comparison **out, sd_error *err) {
    SD_SCRATCH(scratch);
    chooser self = {inputs, options, NULL};
    sd_engine_kind engine = options->gen[SD_NEW].engine;
    const char *obstacle = NULL;
    if (engine != SD_ENGINE_EXPLICIT)
        SD_TRY(find_obstacle(&self, &obstacle, err));
    if (obstacle && engine != SD_ENGINE_AUTO)
        return sd_refuse_engine(&options->gen[SD_NEW], NULL, obstacle, err);
    if (obstacle || engine == SD_ENGINE_EXPLICIT)
        return sd_compare_pair(arena, inputs, options, out, err);

    SD_TRY(sd_contest_new(&scratch, load_aligned, &self, &self.contest));
    sd_status status = engine == SD_ENGINE_AUTO ? try_explicitly(arena, &self, out, err) : SD_OVERTAKEN;
    bool needs_census = status == SD_OVERTAKEN || status == SD_NO_MEMORY;
    if (needs_census)
        status = take_census(self.contest, engine, err);
    const sd_contender *winner = self.contest->winner;
    if (status == SD_RUN_ERROR && winner && winner->census->stage != SD_CENSUS_COMPLETE)
        return explain_failure(winner, err);
    if (status != SD_OK || !needs_census)
        return status;
    if (winner)
        return compare_contents(arena, &self, out, err);
    warn_of_memory(&self);
    sd_arena_free(&scratch);
    return sd_compare_pair(arena, inputs, options, out, err);
}
