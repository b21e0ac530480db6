/* specdiff diff: what changed, on one screen. */
#include "cli/screen/scope.h"
#include "cli/screen/verdicts.h"
#include "compare/replay/findings.h"
#include "compare/versions/versions.h"

static void show(sd_screen *screen) {
    const sd_comparison *c = screen->c;
    const char *old_name = c->diff->lts[SD_OLD]->name, *new_name = c->diff->lts[SD_NEW]->name;
    bool explained = c->different != SD_NO && (c->equivalent != SD_YES || c->included == SD_NO);
    sd_show_headline(screen, sd_page_format(&screen->page, "%s -> %s", old_name, new_name));
    sd_show_scope(screen);
    sd_show_caveats(screen);
    sd_show_checks(screen);
    sd_show_alphabets(screen);
    sd_show_edits(screen);
    if (explained) {
        sd_show_blame(screen);
        sd_show_witnesses(screen);
        sd_show_play(screen);
        sd_show_unreachable(screen);
    }
    if (c->different != SD_NO)
        sd_show_deadlocks(screen);
    if (explained)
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
    SD_TRY(cli->trace_outputs.count ? sd_traces_of_comparison(cli->arena, comparison, &cli->traces) : SD_OK);
    return sd_cli_report(cli, comparison, show, err);
}
