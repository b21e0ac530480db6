#include "compare/replay/replay.h"

#include "check/select.h"
#include "compare/replay/stop.h"
#include "lts/label.h"
#include "lts/observed.h"
#include "lts/start.h"

/* ---- Inputs as subjects ---- */

static bool shows_values(const char *label) {
    return strchr(label, ';') && strchr(strchr(label, ';'), '=');
}

/* A diff gives a start to a file that lacks one if the other file has one, so a witness may begin with that step. */
static sd_status add_start_if_wanted(sd_arena *arena, const sd_label_traces *traces, const sd_lts **lts) {
    bool is_wanted = false;
    for (size_t t = 0; t < traces->count; t++)
        is_wanted |= sd_is_start_label(traces->at[t].labels.at[0]);
    for (uint32_t l = 0; l < (*lts)->label_count; l++)
        is_wanted &= !sd_is_start_label((*lts)->labels[l]);
    if (!is_wanted)
        return SD_OK;
    sd_lts *copy;
    SD_TRY(sd_lts_with_start(arena, *lts, lts));
    SD_TRY(sd_lts_copy(arena, *lts, &copy));
    copy->several_initials = true;
    *lts = copy;
    return SD_OK;
}

/* A TLC dump's variables count as behaviour if the traces show any. Otherwise its actions' names are enough. */
static sd_names observed_in(const sd_lts *lts, const sd_label_traces *traces, const sd_gen_options *options) {
    static const char *all = "*";
    for (size_t t = 0; lts->observed_by_default && !options->observe.count && t < traces->count; t++)
        for (size_t i = 0; i < traces->at[t].labels.count; i++)
            if (shows_values(traces->at[t].labels.at[i]))
                return (sd_names){&all, .count = 1};
    return options->observe;
}

static sd_status open_file(sd_arena *arena, const sd_input *input, const sd_label_traces *traces, sd_subject *subject,
                           const sd_lts **lts, sd_error *err) {
    SD_TRY(sd_input_file(arena, input, subject->options, lts, err));
    SD_TRY(add_start_if_wanted(arena, traces, lts));
    sd_names globs = observed_in(*lts, traces, subject->options);
    if (globs.count)
        SD_TRY(sd_observe_lts(arena, *lts, globs, lts, err));
    subject->mealy = (*lts)->mealy;
    return input->to_model(arena, *lts, subject->options->observer, &subject->model);
}

static sd_status open_model(sd_arena *arena, const sd_input *input, sd_subject *subject, sd_error *err) {
    SD_SCRATCH(scratch);
    sd_readings all = {0};
    SD_TRY(sd_input_model(arena, input, subject->options, &subject->model, err));
    const sd_model *model = subject->model;
    subject->observe = subject->options->observe;
    for (uint32_t slot = 0; subject->observe.count && slot < model->slot_count; slot++)
        SD_TRY(model->ops->describe(model, &scratch, slot, model->initial[slot], &all));
    for (size_t g = 0; g < subject->observe.count; g++) {
        sd_suggestion suggestion = {.typed = subject->observe.at[g]};
        bool is_used = false;
        for (const sd_reading *r = all.at; r != all.at + all.count; r++) {
            is_used |= sd_glob_observes(suggestion.typed, r->name, r->kind);
            sd_suggest(&suggestion, r->name);
        }
        if (is_used)
            continue;
        sd_error_set(err, input->name, "--observe '%s' matches no variable", suggestion.typed);
        sd_error_suggest(err, &suggestion);
        return SD_BAD_INPUT;
    }
    return SD_OK;
}

/* ---- Outputs ---- */

static sd_status output_of(sd_arena *arena, const sd_lts *lts, const char *label, uint32_t state, const char **out) {
    sd_text text = {.arena = arena};
    sd_text_add(&text, lts->mealy ? sd_mealy_split(label).arguments : "");
    for (const sd_attribute *a = lts->attributes; a != lts->attributes + lts->attribute_count; a++) {
        const sd_value *value = sd_value_at(a, state);
        if (a->kind == SD_OBSERVABLE)
            sd_text_printf(&text, "%s%s", text.length ? ", " : "",
                           strcmp(a->name, SD_ACCEPTING) != 0 ? sd_observed_text(value)
                           : sd_value_is_true(value)          ? "accepting"
                                                              : "not accepting");
    }
    return sd_text_finish(&text, out);
}

static sd_status find_outputs(sd_arena *arena, const sd_lts *lts, sd_trace_search *search, sd_replayed *out) {
    out->has_outputs = lts->mealy;
    for (uint32_t a = 0; a < lts->attribute_count; a++)
        out->has_outputs |= lts->attributes[a].kind == SD_OBSERVABLE;
    if (!out->has_outputs)
        return SD_OK;
    SD_TRY(output_of(arena, lts, "", lts->initial, &out->first_output));
    out->outputs.count = out->followed;
    SD_TRY(SD_NEW(arena, out->outputs.at, out->followed));
    for (uint32_t pair = search->furthest, step = out->run.count; pair; pair = search->links.at[pair].parent, step--) {
        int32_t before = *sd_state_set_get(&search->pairs, search->links.at[pair].parent);
        const int32_t *after = sd_state_set_get(&search->pairs, pair);
        if (after[0] > before)
            SD_TRY(output_of(arena, lts, out->run.steps[step - 1].label, (uint32_t)after[1], &out->outputs.at[before]));
    }
    return SD_OK;
}

/* ---- All traces on all inputs ---- */

/* Unless the options name a process, a model with several runs the one that the trace names, if it has that. */
static sd_status choose_process(sd_arena *arena, const sd_input *input, const sd_subject *given, const char *process,
                                sd_subject *subject, sd_error *err) {
    if (!process || given->options->process || !given->model->process ||
        sd_same_wording(process, given->model->process)) {
        *subject = *given;
        return SD_OK;
    }
    if (sd_same_wording(process, subject->model->process))
        return SD_OK;
    sd_gen_options *options;
    SD_TRY(SD_NEW(arena, options, 1));
    *options = *given->options;
    options->process = process;
    *subject = (sd_subject){.options = options};
    sd_status status = open_model(arena, input, subject, err);
    if (status != SD_BAD_INPUT)
        return status;
    *subject = *given;
    sd_error warning;
    sd_error_set(&warning, input->name, "the trace is of %s, which does not load here, so %s runs in its place",
                 process, given->model->process);
    sd_warn(options->observer, SD_WARN_UNUSED_OPTION, &warning);
    return SD_OK;
}

static sd_status replay_on(sd_arena *arena, const sd_input *input, uint32_t index, const sd_gen_options *options,
                           sd_replays *replays, sd_error *err) {
    sd_subject given = {.options = options};
    const sd_lts *lts = NULL;
    SD_TRY(input->lts ? open_file(arena, input, &replays->traces, &given, &lts, err)
                      : open_model(arena, input, &given, err));
    sd_subject subject = given;
    for (size_t t = 0; t < replays->traces.count; t++) {
        SD_SCRATCH(scratch);
        sd_trace_search search;
        sd_replayed *result = sd_replayed_at(replays, t, index);
        SD_TRY(choose_process(arena, input, &given, replays->traces.at[t].process, &subject, err));
        result->name = input->name;
        result->process = subject.model->process;
        SD_TRY(sd_search_trace(arena, &scratch, &subject, &replays->traces.at[t].labels, &search, result, err));
        if (lts)
            SD_TRY(find_outputs(arena, lts, &search, result));
        if (result->follows == SD_NO)
            SD_TRY(sd_explain_stop(arena, &search, result->followed, &result->stop, err));
        replays->passes = sd_and(replays->passes, result->follows);
    }
    return SD_OK;
}

sd_status sd_replay_traces(sd_arena *arena, const sd_label_traces *traces, const sd_input *inputs, uint32_t count,
                           const sd_gen_options *options, sd_replays *out, sd_error *err) {
    sd_gen_options *each;
    *out = (sd_replays){*traces, count, .passes = SD_YES};
    SD_TRY(SD_NEW(arena, out->results, traces->count * count));
    SD_TRY(sd_options_for_each(arena, inputs, count, options, &each));
    for (uint32_t i = 0; i < count; i++)
        SD_TRY(replay_on(arena, &inputs[i], i, &each[i], out, err));
    return SD_OK;
}
