/* specdiff diff: what changed, on one screen. */
#include "cli/screen/screen.h"

enum { ROWS_FOR_TRACES = 18, FEWEST_ROWS = 5, ROWS_ON_REQUEST = 40 };

static uint32_t rows_for_each_trace(const sd_comparison *c) {
    int traces = (c->own[SD_OLD].witness != NULL) + (c->own[SD_NEW].witness != NULL) + 2 * (c->play != NULL) +
                 (c->own[SD_OLD].deadlocks || c->own[SD_NEW].deadlocks) +
                 2 * (c->checks.count && c->checks.at[0].change <= SD_MENDED);
    return c->options.witnesses ? ROWS_ON_REQUEST : (uint32_t)SD_MAX(ROWS_FOR_TRACES / SD_MAX(traces, 1), FEWEST_ROWS);
}

static void show(sd_screen *screen) {
    const sd_comparison *c = screen->c;
    const char *old_name = c->diff->lts[SD_OLD]->name, *new_name = c->diff->lts[SD_NEW]->name;
    screen->trace_rows = rows_for_each_trace(c);
    sd_show_headline(screen, sd_page_format(&screen->page, "%s -> %s", old_name, new_name));
    sd_show_checks(screen);
    sd_show_alphabets(screen);
    sd_show_edits(screen);
    sd_show_blame(screen);
    sd_show_witnesses(screen);
    sd_show_play(screen);
    if (c->different != SD_NO)
        sd_show_deadlocks(screen);
    sd_show_patterns(screen);
    sd_show_counts(screen);
    if (c->different != SD_NO || screen->request->outputs.count)
        sd_show_more(&screen->page, screen->request);
}

sd_status sd_run_diff(sd_cli *cli, sd_error *err) {
    sd_input inputs[SD_SIDES];
    sd_comparison *comparison;
    SD_TRY(sd_cli_inputs(cli, inputs, err));
    SD_TRY(sd_compare(cli->arena, inputs, &cli->request.compare, &comparison, err));
    return sd_cli_report(cli, comparison, show, err);
}
