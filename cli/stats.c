/* specdiff stats: a table with a column for each input, and plots of the levels and the degrees. */
#include "cli/cli.h"
#include "gen/generate.h"
#include "store/results.h"

#include <string.h>

enum { NAME_WIDTH = 32, LEAST_COLUMN = 12, PLOT_ROWS = 20, RANGE_WIDTH = 12, BAR_WIDTH = 30, COUNT_WIDTH = 12 };

typedef struct {
    sd_terminal *out;
    size_t count;
    const char *names[SD_SIDES];
    sd_stats stats[SD_SIDES];
} screen;

/* ---- The table ---- */

typedef struct {
    const char *name;
    sd_numeral value;
} row;

enum { ROWS = 19 };

static sd_numeral decimal(double value, const char *unit) {
    sd_numeral numeral;
    snprintf(numeral.text, sizeof numeral.text, "%.2f%s", value, unit);
    return numeral;
}

static void list_rows(const sd_stats *s, row out[ROWS]) {
    const sd_numeral unknown = {"unknown"}, none = {"-"};
    const row rows[ROWS] = {
        {"states", sd_grouped(s->size.states)},
        {"  unreachable", sd_grouped(s->unreachable)},
        {"  deadlocks", sd_grouped(s->size.deadlocks)},
        {"transitions", sd_grouped(s->size.transitions)},
        {"  labels", sd_grouped(s->size.labels)},
        {"  out of a state, on average", decimal(s->mean_degree, "")},
        {"  out of a state, at most", s->degrees.count ? sd_grouped(s->degrees.count - 1) : none},
        {"  into a state, at most", sd_grouped(s->max_in_degree)},
        {"breadth-first levels", sd_grouped(s->levels.count)},
        {"  states in the widest", sd_grouped(s->widest_level)},
        {"  edges within a level", sd_grouped(s->level_edges)},
        {"  back edges", sd_grouped(s->back_edges)},
        {"  levels back, at most", sd_grouped(s->longest_back_edge)},
        {"strongly connected components", sd_grouped(s->sccs)},
        {"  states in the largest", sd_grouped(s->largest_scc)},
        {"  trivial", sd_grouped(s->trivial_sccs)},
        {"  terminal", sd_grouped(s->terminal_sccs)},
        {"diamonds", s->diamonds_known ? sd_grouped(s->diamonds) : unknown},
        {"  of all forks",
         s->diamonds_known && s->forks ? decimal(100.0 * (double)s->diamonds / (double)s->forks, "%") : none},
    };
    memcpy(out, rows, sizeof rows);
}

static void print_cell(const screen *s, size_t side, sd_style style, const char *text) {
    size_t width = SD_MAX(sd_printed_width(s->names[side]), LEAST_COLUMN) + 2;
    sd_print(s->out, style, "%*s%s", (int)(width - SD_MIN(width, sd_printed_width(text))), "", text);
}

static void print_table(const screen *s) {
    row rows[SD_SIDES][ROWS] = {0};
    sd_print_pad(s->out, NAME_WIDTH);
    for (size_t side = 0; side < s->count; side++) {
        list_rows(&s->stats[side], rows[side]);
        print_cell(s, side, SD_BOLD, s->names[side]);
    }
    for (size_t r = 0; r < ROWS; r++) {
        sd_print(s->out, SD_PLAIN, "\n%-*s", NAME_WIDTH, rows[0][r].name);
        for (size_t side = 0; side < s->count; side++)
            print_cell(s, side, SD_PLAIN, rows[side][r].value.text);
    }
    sd_print(s->out, SD_PLAIN, "\n");
}

/* ---- Plots, to one scale for both inputs ---- */

static uint64_t sum(const sd_ids *counts, size_t first, size_t span) {
    uint64_t total = 0;
    for (size_t i = first; i < first + span && i < counts->count; i++)
        total += counts->at[i];
    return total;
}

static void print_bar(sd_terminal *out, uint64_t value, uint64_t most) {
    static const char *const eighths[] = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
    uint64_t length = (value * BAR_WIDTH * 8 + most - 1) / most;
    sd_print(out, SD_PLAIN, "%*s%s", COUNT_WIDTH, sd_grouped(value).text, value ? " " : "");
    for (; length >= 8; length -= 8)
        sd_print(out, SD_CYAN, "█");
    sd_print(out, SD_CYAN, "%s", eighths[length]);
}

static void print_plot(const screen *s, const char *title, const sd_ids *const counts[SD_SIDES]) {
    size_t length = SD_MAX(counts[0]->count, counts[1]->count), span = (length + PLOT_ROWS - 1) / PLOT_ROWS;
    uint64_t most = 1;
    for (size_t side = 0; side < s->count; side++)
        for (size_t first = 0; first < length; first += span)
            most = SD_MAX(most, sum(counts[side], first, span));
    sd_print(s->out, SD_BOLD, "\n%s\n", title);
    for (size_t first = 0; first < length; first += span) {
        size_t last = SD_MIN(first + span, length) - 1;
        char range[48];
        snprintf(range, sizeof range, last > first ? "%zu-%zu" : "%zu", first, last);
        sd_print(s->out, SD_DIM, "%*s", RANGE_WIDTH, range);
        for (size_t side = 0; side < s->count; side++) {
            if (side)
                sd_print_pad(s->out, RANGE_WIDTH + COUNT_WIDTH + 1 + BAR_WIDTH);
            print_bar(s->out, sum(counts[side], first, span), most);
        }
        sd_print(s->out, SD_PLAIN, "\n");
    }
}

static void print_screen(const screen *s) {
    print_table(s);
    print_plot(s, "States by level", (const sd_ids *[]){&s->stats[0].levels, &s->stats[1].levels});
    print_plot(s, "States by number of transitions", (const sd_ids *[]){&s->stats[0].degrees, &s->stats[1].degrees});
    for (size_t side = 0; side < s->count; side++)
        if (!s->stats[side].size.complete)
            sd_print(s->out, SD_YELLOW, "\nA bound stopped the search of %s: these are the figures of a part.\n",
                     s->names[side]);
}

static sd_status measure(sd_arena *arena, const sd_input *input, const sd_gen_options *options, sd_stats *out,
                         sd_error *err) {
    SD_SCRATCH(scratch);
    sd_size size;
    const sd_lts *lts;
    SD_TRY(sd_input_lts(&scratch, input, options, &size, &lts, err));
    return sd_stats_of(arena, lts, out);
}

sd_status sd_run_stats(sd_cli *cli, sd_error *err) {
    sd_input inputs[SD_SIDES];
    screen s = {.out = &cli->out, .count = cli->request.arguments.count};
    SD_TRY(sd_cli_inputs(cli, inputs, err));
    bool same_name = s.count > 1 && strcmp(inputs[SD_OLD].name, inputs[SD_NEW].name) == 0;
    for (size_t side = 0; side < s.count; side++) {
        s.names[side] = same_name ? sd_side_title((uint32_t)side) : inputs[side].name;
        SD_TRY(measure(cli->arena, &inputs[side], &cli->request.compare.gen[side], &s.stats[side], err));
        if (!s.stats[side].size.complete)
            cli->exit_code = SD_EXIT_OPEN;
    }
    if (!cli->request.json) {
        print_screen(&s);
        return SD_OK;
    }
    json_t *json = sd_json_stats(&s.stats[SD_OLD]);
    if (s.count > 1)
        json = SD_OBJECT({sd_side_name(SD_OLD), json}, {sd_side_name(SD_NEW), sd_json_stats(&s.stats[SD_NEW])});
    SD_TRY(sd_json_keep(cli->arena, json, &json));
    return sd_cli_print_json(cli, json);
}
