/* The sections of which the screens of diff and audit are made. Each prints nothing if it has nothing to say. */
#ifndef SD_CLI_SCREEN_SCREEN_H
#define SD_CLI_SCREEN_SCREEN_H

#include "cli/cli.h"
#include "cli/screen/page.h"
#include "cli/trace.h"

typedef struct {
    sd_page page;
    const sd_request *request;
    const sd_comparison *c;
    const char *side[SD_SIDES]; /* "OLD" and "NEW", or what an audit calls them */
    uint32_t trace_rows;        /* the share of the screen that each trace gets */
} sd_screen;

sd_page sd_cli_page(sd_cli *cli);
/* Stores the comparison, sets the exit code, and prints its JSON or what `show` makes of it. */
sd_status sd_cli_report(sd_cli *cli, const sd_comparison *comparison, void (*show)(sd_screen *), sd_error *err);

/* causes.c */
void sd_show_alphabets(sd_screen *screen);
void sd_show_edits(sd_screen *screen);
void sd_show_blame(sd_screen *screen);

/* traces.c */
void sd_show_path(sd_screen *screen, uint32_t side, const sd_trace *trace, const char *remark);
void sd_show_witness(sd_screen *screen, const sd_witness *witness);
void sd_show_checks(sd_screen *screen);
void sd_show_witnesses(sd_screen *screen);
void sd_show_play(sd_screen *screen);
void sd_show_deadlocks(sd_screen *screen);

/* counts.c */
void sd_show_headline(sd_screen *screen, const char *subject);
void sd_show_patterns(sd_screen *screen);
void sd_show_counts(sd_screen *screen);
void sd_show_more(sd_page *page, const sd_request *request);

#endif
