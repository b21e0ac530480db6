/* specdiff replay: for each trace, who follows it, and why the others stop. */
#include "compare/replay/replay.h"
#include "base/locate.h"
#include "cli/screen/screen.h"
#include "lts/label.h"
#include "store/results.h"

enum { VERDICT_WIDTH = 9, MOST_ROWS = 12, MOST_ROWS_ALONE = 200, MOST_GUARDS = 5, MOST_VALUES = 8 };
enum { WIDEST_CELL = 36 }; /* of the labels beside a table of outputs */

typedef struct {
    sd_page page;
    const sd_replays *replays;
    const char *path;
    sd_names titles; /* of the inputs */
} screen;

/* ---- Outputs side by side ---- */

static const char *output_at(const sd_replayed *r, size_t step) {
    return step < r->outputs.count ? (*r->outputs.at[step] ? r->outputs.at[step] : "(no output)")
           : step < r->followed    ? "(follows)"
           : step > r->followed    ? ""
           : r->follows == SD_NO   ? "(stops)"
                                   : "(unknown)";
}

static bool all_answer_alike(const screen *s, size_t trace, size_t step) {
    const char *first = NULL;
    for (uint32_t i = 0; i < s->replays->input_count; i++) {
        const sd_replayed *r = sd_replayed_at(s->replays, trace, i);
        if (step < r->outputs.count && first && strcmp(first, r->outputs.at[step]) != 0)
            return false;
        first = step < r->outputs.count ? r->outputs.at[step] : first;
    }
    return true;
}

static size_t column_width(const screen *s, size_t trace, uint32_t input) {
    size_t width = sd_printed_width(s->titles.at[input]);
    for (size_t step = 0; step < s->replays->traces.at[trace].labels.count; step++)
        width = SD_MAX(width, sd_printed_width(output_at(sd_replayed_at(s->replays, trace, input), step)));
    return width + 2;
}

/* The columns of the inputs from `first` up to `end`. Row 0 has the titles. */
static void show_band(screen *s, size_t trace, const size_t *starts, uint32_t first, uint32_t end) {
    const sd_names *labels = &s->replays->traces.at[trace].labels;
    sd_terminal *out = sd_page_table(&s->page);
    for (size_t row = 0; row <= labels->count; row++) {
        bool differs = row && !all_answer_alike(s, trace, row - 1);
        if (row) {
            sd_print(out, differs ? SD_YELLOW : SD_DIM, "%c %3zu  ", differs ? '!' : ' ', row);
            sd_print_cut(out, SD_PLAIN, starts[first] - 2, labels->at[row - 1]);
        }
        for (uint32_t i = first; i < end; i++) {
            const char *cell = row ? output_at(sd_replayed_at(s->replays, trace, i), row - 1) : s->titles.at[i];
            if (!*cell)
                continue;
            sd_print_pad(out, starts[i]);
            sd_print(out, !row ? SD_BOLD : differs ? SD_YELLOW : SD_PLAIN, "%s", cell);
        }
        sd_print(out, SD_PLAIN, "\n");
    }
}

/* Outputs are never cut short, so the table goes on below where the page is too narrow. */
static sd_status show_outputs(screen *s, size_t trace) {
    const sd_names *labels = &s->replays->traces.at[trace].labels;
    size_t *starts, margin = 0;
    SD_TRY(SD_NEW(s->page.arena, starts, s->replays->input_count));
    for (size_t i = 0; i < labels->count; i++)
        margin = SD_MAX(margin, SD_MIN(sd_printed_width(labels->at[i]), WIDEST_CELL));
    margin += strlen("! 999    ");
    for (uint32_t first = 0, end = 0; first < s->replays->input_count; first = end) {
        for (size_t column = margin; end < s->replays->input_count; end++) {
            starts[end] = column;
            column += column_width(s, trace, end);
            if (end > first && column - 2 > sd_page_width(&s->page))
                break;
        }
        show_band(s, trace, starts, first, end);
    }
    sd_print(s->page.out, SD_PLAIN, "\n");
    return SD_OK;
}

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
    show_note(s, sd_page_format(page, "%s: %s is false%s%s%s", place, guard->text, values.length ? ", where " : "",
                                sd_page_text(page, &values), guard->values.count > MOST_VALUES ? " ..." : ""));
}

static void show_stop(screen *s, const sd_replayed *r, const char *label) {
    sd_page *page = &s->page;
    const sd_stop *stop = &r->stop;
    sd_names same_input = {0};
    for (size_t i = 0; i < SD_MIN(stop->guards.count, MOST_GUARDS); i++)
        show_guard(s, r, &stop->guards.at[i]);
    if (stop->guards.count > MOST_GUARDS)
        show_note(s,
                  sd_page_format(page, "and %s", sd_page_count(page, stop->guards.count - MOST_GUARDS, "more guard")));
    for (size_t i = 0, length = sd_mealy_split(label).event_length; i < stop->instead.count; i++)
        if (sd_mealy_split(stop->instead.at[i]).event_length == length && !strncmp(stop->instead.at[i], label, length))
            page->out->failed |= SD_PUSH(page->arena, same_input, stop->instead.at[i]) != SD_OK;
    const sd_names *shown = same_input.count ? &same_input : &stop->instead;
    size_t others = stop->instead.count - shown->count;
    show_note(s, !shown->count
                     ? "it can take no visible step there"
                     : sd_page_format(
                           page, "instead it can do %s%s", sd_page_list(page, shown),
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
    if (r->followed < trace->labels.count)
        sd_print(out, SD_PLAIN, "    at step %s, %s (%s:%u)", sd_grouped(r->followed + 1).text,
                 sd_page_shortened(page, trace->labels.at[r->followed], 2 * (size_t)WIDEST_CELL), sd_base_name(s->path),
                 trace->lines.at[r->followed]);
    sd_print(out, SD_PLAIN, "\n");
    if (r->follows == SD_NO)
        show_stop(s, r, trace->labels.at[r->followed]);
    if (r->doubt)
        show_note(s, doubt_of(page, r));
    if (r->has_outputs && r->has_choice)
        show_note(s, "it is not deterministic here, and the outputs are those of one run");
    if (!r->has_outputs && r->run.count && (is_alone || (r->follows == SD_NO && r->run.steps->syntax))) {
        show_note(s, r->has_choice ? "one of its runs:" : "its run:");
        sd_print_trace(out, &r->run, &(sd_trace_view){.most_rows = is_alone ? MOST_ROWS_ALONE : MOST_ROWS});
    }
}

/* ---- The whole ---- */

static sd_status show_trace(screen *s, size_t t) {
    const sd_replays *replays = s->replays;
    const sd_label_trace *trace = &replays->traces.at[t];
    sd_page *page = &s->page;
    size_t followers = 0, differing = 0;
    bool has_outputs = false;
    for (uint32_t i = 0; i < replays->input_count; i++) {
        followers += sd_replayed_at(replays, t, i)->follows == SD_YES;
        has_outputs |= sd_replayed_at(replays, t, i)->has_outputs;
    }
    while (differing < trace->labels.count && all_answer_alike(s, t, differing))
        differing++;
    sd_page_section(page, SD_BOLD,
                    replays->traces.count > 1 ? sd_page_format(page, "%s:%u:", s->path, trace->lines.at[0])
                                              : sd_page_format(page, "%s:", s->path),
                    "%s, which %zu of %s follow%s%s.", sd_page_count(page, trace->labels.count, "step"), followers,
                    sd_page_count(page, replays->input_count, "input"), followers == 1 ? "s" : "",
                    differing < trace->labels.count
                        ? sd_page_format(page, "; the outputs first differ at step %zu", differing + 1)
                        : "");
    if (has_outputs)
        SD_TRY(show_outputs(s, t));
    for (uint32_t i = 0; i < replays->input_count; i++)
        show_input(s, trace, sd_replayed_at(replays, t, i));
    return SD_OK;
}

static sd_status show(sd_cli *cli, const sd_replays *replays) {
    screen s = {sd_cli_page(cli), replays, .path = cli->request.arguments.at[0]};
    for (uint32_t i = 0; i < replays->input_count; i++)
        SD_TRY(SD_PUSH(cli->arena, s.titles, sd_replayed_at(replays, 0, i)->name));
    SD_TRY(sd_shorten_paths(cli->arena, &s.titles));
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
