/* specdiff replay: for each trace, who follows it, and why the others stop. */
#include "compare/replay/replay.h"
#include "base/locate.h"
#include "cli/screen/outputs.h"
#include "cli/screen/screen.h"
#include "lts/label.h"
#include "model/filter.h"
#include "store/results.h"

enum { VERDICT_WIDTH = 9, MOST_ROWS = 12, MOST_ROWS_ALONE = 200, MOST_GUARDS = 5, MOST_VALUES = 8 };
enum { LONGEST_LABEL = 72 };

typedef struct {
    sd_page page;
    const sd_replays *replays;
    const char *path;
    const sd_gen_options *options;
} screen;

/* ---- One input ---- */

static void show_note(screen *s, const char *text) {
    sd_print_pad(s->page.out, VERDICT_WIDTH);
    sd_print_wrapped(s->page.out, SD_PLAIN, VERDICT_WIDTH + 2, sd_page_width(&s->page), text);
    sd_print(s->page.out, SD_PLAIN, "\n");
}

static void show_guard(screen *s, const sd_replayed *r, const sd_false_guard *guard) {
    sd_page *page = &s->page;
    sd_text values = {.arena = page->arena};
    const sd_source *source = guard->span.source;
    for (size_t i = 0; i < SD_MIN(guard->values.count, MOST_VALUES); i++)
        sd_add_assignment(&values, guard->values.at[i].name, guard->values.at[i].kind, guard->values.at[i].value);
    const char *place = !source ? "a guard"
                        : strcmp(source->name, r->name) == 0
                            ? sd_page_format(page, "line %u", guard->span.line)
                            : sd_page_format(page, "%s:%u", sd_base_name(source->name), guard->span.line);
    show_note(s, sd_page_format(page, "%s: %s is %s%s%s%s", place, guard->text,
                                guard->is_statement ? "not executable" : "false", values.length ? ", where " : "",
                                sd_page_text(page, &values), guard->values.count > MOST_VALUES ? " ..." : ""));
}

static void show_stop(screen *s, const sd_replayed *r, const char *label) {
    sd_page *page = &s->page;
    const sd_stop *stop = &r->stop;
    sd_names same_input = {0};
    bool is_removed = false;
    page->out->failed |= sd_filter_removes(s->options, label, &is_removed) != SD_OK;
    if (is_removed) {
        show_note(s, "the options hide or drop that label");
        return;
    }
    for (size_t i = 0; i < SD_MIN(stop->guards.count, MOST_GUARDS); i++)
        show_guard(s, r, &stop->guards.at[i]);
    if (stop->guards.count > MOST_GUARDS)
        show_note(s,
                  sd_page_format(page, "and %s", sd_page_count(page, stop->guards.count - MOST_GUARDS, "more guard")));
    for (size_t i = 0, length = sd_mealy_split(label).event_length; i < stop->instead.count; i++)
        if (sd_mealy_split(stop->instead.at[i]).event_length == length && !strncmp(stop->instead.at[i], label, length))
            page->out->failed |= SD_PUSH(page->arena, same_input, stop->instead.at[i]) != SD_OK;
    const sd_names *shown = same_input.count ? &same_input : &stop->instead;
    const char *list =
        shown->count == 1 ? sd_page_shortened(page, *shown->at, 4 * (size_t)LONGEST_LABEL) : sd_page_list(page, shown);
    size_t others = stop->instead.count - shown->count;
    show_note(s, !shown->count
                     ? "it can take no visible step there"
                     : sd_page_format(
                           page, "instead it can do %s%s", list,
                           others ? sd_page_format(page, ", or %s", sd_page_count(page, others, "other step")) : ""));
}

static const char *doubt_of(sd_page *page, const sd_replayed *r) {
    if (r->doubt == SD_THROUGH_OMEGA)
        return "its run passes a count of ω, so it may be no run with real counts";
    return sd_page_format(page, "the search reached %s after %s",
                          r->doubt == SD_OUT_OF_MEMORY ? "the bound on memory" : "the bound on states",
                          sd_page_count(page, r->states, "state"));
}

static void show_input(screen *s, const sd_label_trace *trace, const sd_replayed *r) {
    sd_page *page = &s->page;
    sd_terminal *out = sd_page_block(page);
    bool is_alone = s->replays->input_count == 1 && s->replays->traces.count == 1;
    sd_print(out,
             r->follows == SD_YES  ? SD_GREEN
             : r->follows == SD_NO ? SD_RED
                                   : SD_YELLOW,
             "%s",
             r->follows == SD_YES  ? "follows"
             : r->follows == SD_NO ? "stops"
                                   : "unknown");
    sd_print_pad(out, VERDICT_WIDTH);
    sd_print(out, SD_BOLD, "%s", r->name);
    if (r->process)
        sd_print(out, SD_PLAIN, ", %s", r->process);
    if (r->followed < trace->labels.count)
        sd_print(out, SD_PLAIN, "    at step %s, %s (%s:%u)", sd_grouped(r->followed + 1).text,
                 sd_page_shortened(page, trace->labels.at[r->followed], LONGEST_LABEL), sd_base_name(s->path),
                 trace->lines.at[r->followed]);
    sd_print(out, SD_PLAIN, "\n");
    if (r->follows == SD_NO)
        show_stop(s, r, trace->labels.at[r->followed]);
    if (r->doubt)
        show_note(s, doubt_of(page, r));
    if (r->has_outputs && r->has_choice)
        show_note(s, "it is not deterministic here, so its outputs are those of one run, and are not compared");
    if (r->first_output && *r->first_output)
        show_note(s, sd_page_format(page, "at the start: %s", r->first_output));
    if (!r->has_outputs && r->run.count && (is_alone || (r->follows == SD_NO && r->run.steps->syntax))) {
        show_note(s, r->has_choice ? "one of its runs:" : "its run:");
        sd_print_trace(out, &r->run, &(sd_trace_view){.most_rows = is_alone ? MOST_ROWS_ALONE : MOST_ROWS});
    }
}

/* ---- The whole ---- */

static sd_status show_trace(screen *s, size_t t) {
    const sd_replays *replays = s->replays;
    const sd_label_trace *trace = &replays->traces.at[t];
    const sd_replayed *results = sd_replayed_at(replays, t, 0);
    sd_page *page = &s->page;
    sd_text summary = {.arena = page->arena};
    size_t followers = 0, step = 0;
    bool has_outputs = false, start_differs = false;
    for (uint32_t i = 0; i < replays->input_count; i++) {
        followers += results[i].follows == SD_YES;
        has_outputs |= results[i].has_outputs;
        for (uint32_t j = 0; j < i && results[i].has_outputs; j++)
            start_differs |= results[j].has_outputs && !sd_same_text(results[i].first_output, results[j].first_output);
    }
    while (step < trace->labels.count && !sd_outputs_differ(results, replays->input_count, step))
        step++;
    sd_text_add(&summary, sd_page_count(page, trace->labels.count, "step"));
    if (replays->input_count > 1)
        sd_text_printf(&summary, ", followed by %zu of %u inputs", followers, replays->input_count);
    if (start_differs)
        sd_text_add(&summary, "; the outputs differ from the start");
    else if (step < trace->labels.count)
        sd_text_printf(&summary, "; the outputs first differ at step %s", sd_grouped(step + 1).text);
    const char *line = replays->traces.count > 1 ? sd_page_format(page, "%u:", trace->lines.at[0]) : "";
    sd_page_section(page, SD_BOLD, sd_page_format(page, "%s:%s", s->path, line), "%s.", sd_page_text(page, &summary));
    if (has_outputs)
        SD_TRY(sd_show_outputs(page, &trace->labels, results, replays->input_count));
    for (uint32_t i = 0; i < replays->input_count; i++)
        show_input(s, trace, &results[i]);
    return SD_OK;
}

static sd_status show(sd_cli *cli, const sd_replays *replays) {
    screen s = {sd_cli_page(cli), replays, cli->request.arguments.at[0], cli->request.compare.gen};
    for (size_t t = 0; t < replays->traces.count; t++)
        SD_TRY(show_trace(&s, t));
    sd_page_end(&s.page);
    return SD_OK;
}

static void warn_if_idle(const sd_cli *cli, bool is_given, const char *option) {
    sd_error warning;
    sd_error_set(&warning, NULL, "%s has no effect on a replay", option);
    if (is_given)
        sd_warn(cli->observer, SD_WARN_UNUSED_OPTION, &warning);
}

sd_status sd_run_replay(sd_cli *cli, sd_error *err) {
    const sd_names *arguments = &cli->request.arguments;
    sd_gen_options *options = cli->request.compare.gen;
    const sd_source *source;
    sd_label_traces traces;
    sd_input *inputs;
    sd_replays replays;
    json_t *json;
    warn_if_idle(cli, options->por, "--por");
    warn_if_idle(cli, options->max_depth, "--max-depth");
    options->por = SD_POR_NONE;
    SD_TRY(sd_source_fetch(cli->arena, arguments->at[0], cli->observer, &source, err));
    SD_TRY(sd_read_traces(cli->arena, source, &traces, err));
    SD_TRY(sd_cli_many_inputs(cli, 1, &inputs, err));
    SD_TRY(sd_replay_traces(cli->arena, &traces, inputs, (uint32_t)arguments->count - 1, options, &replays, err));
    cli->exit_code = sd_exit_code(replays.passes);
    if (!cli->request.json)
        return show(cli, &replays);
    SD_TRY(sd_json_keep(cli->arena, sd_json_replays(&replays), &json));
    return sd_cli_print_json(cli, json);
}
