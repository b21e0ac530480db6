/* specdiff sweep: a row for each step, the growth in words, the verdicts, a forecast, and the patterns that recur. */
#include "store/sweep.h"
#include "cli/screen/screen.h"
#include "store/summary.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

enum {
    MOST_ROWS = 24,
    MOST_PATTERNS = 4,
    SERIES_HEAD = 3,
    COLUMNS = 7,
    MOST_TRACES = 2,
    TRACE_ROWS = 14,
    MOST_RANGES = 6
};

typedef struct {
    sd_cli *cli;
    json_t *steps; /* NULL unless JSON is wanted */
} progress;

static sd_status take_step(void *context, const sd_sweep *sweep, const sd_comparison *comparison, sd_error *err) {
    SD_SCRATCH(scratch);
    progress *p = context;
    int64_t to = sweep->from + (int64_t)sweep->steps.count;
    json_t *summary;
    SD_TRY(
        sd_cli_store(p->cli, comparison, &(sd_provenance){.parameter = sweep->parameter, .value = {to - 1, to}}, err));
    if (!p->steps)
        return SD_OK;
    SD_TRY(sd_summary_json(&scratch, comparison, &summary));
    json_t *step =
        sd_json_merge(SD_OBJECT({"from", json_integer(to - 1)}, {"to", json_integer(to)}), json_incref(summary));
    return json_array_append_new(p->steps, step) == 0 ? SD_OK : SD_NO_MEMORY;
}

static const char *change(sd_page *page, const uint64_t counts[SD_CHANGE_COUNT]) {
    const char *added = sd_page_format(page, "+%s", sd_grouped(counts[SD_ADDED]).text);
    return counts[SD_REMOVED] ? sd_page_format(page, "%s -%s", added, sd_grouped(counts[SD_REMOVED]).text) : added;
}

/* Row 0 is the heading, row 1 the first value, and row i + 2 what step i leads to. */
static void fill_row(sd_page *page, const sd_sweep *sweep, size_t row, const char *cells[COLUMNS]) {
    const char *headings[COLUMNS] = {sweep->parameter, "states", "", "transitions", "", "deadlocks", ""};
    memcpy(cells, headings, sizeof headings);
    if (!row)
        return;
    const sd_sweep_step *step = &sweep->steps.at[row > 1 ? row - 2 : 0];
    const sd_size *size = sd_sweep_size(sweep, row - 1);
    cells[0] = sd_page_format(page, "%" PRId64, sweep->from + (int64_t)row - 1);
    cells[1] = sd_page_format(page, "%s", sd_grouped(size->states).text);
    cells[2] = row > 1 ? change(page, step->states) : "";
    cells[3] = sd_page_format(page, "%s", sd_grouped(size->transitions).text);
    cells[4] = row > 1 ? change(page, step->transitions) : "";
    cells[5] = sd_page_format(page, "%s", sd_grouped(size->deadlocks).text);
    cells[6] = size->complete ? "" : "cut short";
}

static bool is_shown(size_t row, size_t rows) {
    return row < MOST_ROWS / 2 || row + MOST_ROWS / 2 >= rows;
}

static void show_steps(sd_page *page, const sd_sweep *sweep) {
    size_t rows = sweep->steps.count + 2, widths[COLUMNS] = {2};
    const char *cells[COLUMNS];
    for (size_t row = 0; row < rows; row++) {
        fill_row(page, sweep, is_shown(row, rows) ? row : 0, cells);
        for (size_t i = 0; i < COLUMNS; i++)
            widths[i] = SD_MAX(widths[i], sd_printed_width(cells[i]));
    }
    sd_terminal *out = sd_page_table(page);
    for (size_t row = 0; row < rows; row++) {
        if (!is_shown(row, rows)) {
            sd_print(out, SD_DIM, is_shown(row - 1, rows) ? "    ...\n" : "");
            continue;
        }
        fill_row(page, sweep, row, cells);
        for (size_t i = 0, end = 2; i < COLUMNS; i++) {
            end += 2 + widths[i];
            if (*cells[i]) {
                sd_print_pad(out, end - sd_printed_width(cells[i]));
                sd_print(out, !row || (i && i % 2 == 0) ? SD_DIM : SD_PLAIN, "%s", cells[i]);
            }
        }
        sd_print(out, SD_PLAIN, "\n");
    }
}

static void show_first_deadlock(sd_page *page, const sd_sweep *sweep) {
    uint32_t first = sd_first_deadlock(sweep);
    bool earlier_complete = true;
    if (first == SD_NONE)
        return;
    for (uint32_t i = 0; i < first; i++)
        earlier_complete &= sd_sweep_size(sweep, i)->complete;
    sd_page_section(page, SD_BOLD, "Deadlocks:", "%s at %s = %" PRId64 ".%s",
                    !first             ? "already"
                    : earlier_complete ? "first"
                                       : "first found",
                    sweep->parameter, sweep->from + first,
                    sweep->properties.count ? "" : " --deadlock shows the way to one.");
}

/* "valid for N = 1..2, invalid for N = 3". */
static const char *verdict_ranges(sd_page *page, const sd_sweep *sweep, const sd_verdict *verdicts) {
    sd_text text = {.arena = page->arena};
    uint32_t start = 0;
    for (uint32_t ranges = 0, end = 0; start < sd_sweep_values(sweep) && ranges < MOST_RANGES; ranges++, start = end) {
        while (end < sd_sweep_values(sweep) && verdicts[end] == verdicts[start])
            end++;
        sd_text_printf(&text, "%s%s for %s = %" PRId64, start ? ", " : "", sd_verdict_name(verdicts[start]),
                       sweep->parameter, sweep->from + start);
        if (end - start > 1)
            sd_text_printf(&text, "..%" PRId64, sweep->from + end - 1);
    }
    sd_text_add(&text, start < sd_sweep_values(sweep) ? ", ..." : "");
    return sd_page_text(page, &text);
}

static void show_example(sd_page *page, const sd_sweep *sweep, const sd_swept_property *property) {
    static const char *const nouns[] = {
        [SD_VERDICT_UNKNOWN] = "unconfirmed trace", [SD_VALID] = "way to the goal", [SD_INVALID] = "violation"};
    const sd_result *result = property->example;
    const char *setting = sd_page_format(page, "%s = %" PRId64, sweep->parameter, property->example_value);
    if (result->trace && !result->trace->count) {
        sd_page_prose(page, SD_PLAIN, "With %s, the initial state shows it.", setting);
    } else if (result->trace) {
        sd_page_prose(page, SD_PLAIN, "%s %s with %s, %s:", result->shortest ? "A shortest" : "One",
                      nouns[result->verdict], setting, sd_page_count(page, result->trace->count, "step"));
        sd_print_trace(sd_page_block(page), result->trace, &(sd_trace_view){.most_rows = TRACE_ROWS});
    }
    for (size_t i = 0; i < result->notes.count; i++)
        sd_page_prose(page, SD_DIM, "(%s)", result->notes.at[i]);
}

static void show_properties(sd_page *page, const sd_sweep *sweep) {
    static const char *const titles[] = {
        [SD_BREAKS] = "BROKEN",         [SD_NEVER_VALID] = "INVALID",     [SD_TURNS_VALID] = "CHANGES",
        [SD_NOT_SETTLED] = "UNSETTLED", [SD_NEVER_REACHED] = "UNREACHED", [SD_ALWAYS_VALID] = "HOLDS"};
    static const sd_style styles[] = {SD_RED, SD_RED, SD_YELLOW, SD_YELLOW, SD_BOLD, SD_GREEN};
    size_t traces = 0;
    bool set_off = true;
    for (sd_course course = 0; course <= SD_ALWAYS_VALID; course++) {
        for (size_t i = 0; i < sweep->properties.count; i++) {
            const sd_swept_property *property = &sweep->properties.at[i];
            if (property->course != course)
                continue;
            (set_off ? sd_page_section : sd_page_entry)(page, styles[course], titles[course], "%s: %s", property->title,
                                                        verdict_ranges(page, sweep, property->verdicts));
            if (property->vacuous)
                sd_page_prose(page, SD_YELLOW, "(at %s it is vacuous: valid only because a premise never holds)",
                              sd_page_count(page, property->vacuous, "value"));
            set_off = property->example && course != SD_ALWAYS_VALID && traces++ < MOST_TRACES;
            if (set_off)
                show_example(page, sweep, property);
        }
    }
}

/* "2 a step", or "2, 4, 6, ..., 38". */
static const char *series(sd_page *page, const uint64_t *values, size_t count) {
    sd_text text = {.arena = page->arena};
    if (memcmp(values, values + 1, (count - 1) * sizeof *values) == 0)
        return sd_page_format(page, "%s a step", sd_grouped(values[0]).text);
    for (size_t i = 0; i < count; i++)
        if (i < SERIES_HEAD || i + 1 == count || count == SERIES_HEAD + 2)
            sd_text_printf(&text, "%s%s", i ? ", " : "", sd_grouped(values[i]).text);
        else if (i == SERIES_HEAD)
            sd_text_add(&text, ", ...");
    return sd_page_text(page, &text);
}

static void show_recurrences(sd_page *page, const sd_sweep *sweep) {
    size_t count = sweep->patterns.count, steps = sweep->steps.count;
    if (count)
        sd_page_section(page, SD_BOLD, "Patterns that recur:", "%s",
                        count > MOST_PATTERNS ? sd_page_format(page, "%d of %zu", MOST_PATTERNS, count) : "");
    for (size_t i = 0; i < SD_MIN(count, MOST_PATTERNS); i++) {
        const sd_recurrence *pattern = &sweep->patterns.at[i];
        sd_terminal *out = sd_page_block(page);
        sd_print(out, SD_PLAIN, "    ");
        sd_print_wrapped(out, SD_PLAIN, 6, sd_page_width(page), pattern->description);
        sd_print(out, SD_DIM, "\n      in %s; fragments: %s",
                 pattern->steps == steps ? "every step"
                                         : sd_page_format(page, "%u of %zu steps", pattern->steps, steps),
                 series(page, pattern->fragments, steps));
        if (pattern->states[steps - 1] || pattern->states[0])
            sd_print(out, SD_DIM, "; their states: %s", series(page, pattern->states, steps));
        sd_print(out, SD_PLAIN, "\n");
    }
}

static const char *headline(sd_page *page, const sd_sweep *sweep) {
    if (!sweep->findings)
        return sd_page_format(page, "%s.", sweep->growth);
    return sd_page_format(page, "%s %c%s.", sweep->findings, toupper((unsigned char)*sweep->growth), sweep->growth + 1);
}

static void show(sd_cli *cli, const sd_input *model, const sd_sweep *sweep) {
    sd_page page = sd_cli_page(cli);
    sd_page_title(&page,
                  sd_page_format(&page, "%s, %s from %" PRId64 " to %" PRId64, model->name, sweep->parameter,
                                 sweep->from, sweep->to),
                  headline(&page, sweep));
    if (sweep->process)
        sd_page_prose(&page, SD_DIM, "The counts are those of the process %s.", sweep->process);
    if (sweep->observed.count)
        sd_page_prose(&page, SD_DIM, "Observed: %s.", sd_page_list(&page, &sweep->observed));
    if (cli->request.compare.checking.fair)
        sd_page_prose(&page, SD_DIM, "Formulas are checked on fair runs only.");
    show_steps(&page, sweep);
    show_first_deadlock(&page, sweep);
    show_properties(&page, sweep);
    sd_show_forecast(&page, sweep);
    show_recurrences(&page, sweep);
    sd_show_more(&page, &cli->request);
    sd_page_end(&page);
}

sd_status sd_run_sweep(sd_cli *cli, sd_error *err) {
    sd_input inputs[SD_SIDES];
    progress p = {.cli = cli};
    sd_sweep sweep;
    json_t *json;
    SD_TRY(sd_cli_inputs(cli, inputs, err));
    if (cli->request.json)
        SD_TRY(sd_json_keep(cli->arena, json_array(), &p.steps));
    SD_TRY(sd_sweep_run(cli->arena, inputs, &cli->request.compare, cli->request.vary, take_step, &p, &sweep, err));
    SD_TRY(sd_cli_finish_outputs(cli, err));
    cli->exit_code = sd_exit_code(sweep.passes);
    if (!cli->request.json) {
        show(cli, inputs, &sweep);
        return SD_OK;
    }
    SD_TRY(sd_sweep_json(cli->arena, &sweep, p.steps, &json));
    return sd_cli_print_json(cli, json);
}
