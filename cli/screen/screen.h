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
    const char *side[SD_SIDES];     /* "OLD" and "NEW", or what an audit calls them */
    uint32_t trace_rows, list_rows; /* the most for each trace, and for each list; at 1, extras are left out */
} sd_screen;

sd_page sd_cli_page(sd_cli *cli);
/* Stores the comparison, sets the exit code, and prints its JSON or what `show` makes of it, in as much detail as
 * fits one screen. */
sd_status sd_cli_report(sd_cli *cli, const sd_comparison *comparison, void (*show)(sd_screen *), sd_error *err);

/* alphabets.c */
void sd_show_alphabets(sd_screen *screen);

/* caveats.c */
void sd_show_caveats(sd_screen *screen);
/* The one that says which variables count as behaviour. */
void sd_show_observed(sd_screen *screen);

/* causes.c */
void sd_show_edits(sd_screen *screen);
void sd_show_blame(sd_screen *screen);

/* paths.c: the blocks that the sections with a trace share */
/* "6 steps", or "6 inputs". */
const char *sd_screen_length(sd_screen *screen, const sd_trace *trace);
/* Where a side is after some steps of its trace. */
uint32_t sd_screen_state(const sd_screen *screen, uint32_t side, const sd_trace *trace, uint32_t steps);
/* A trace of view.side; the screen fills in the rest of the view. */
void sd_show_trace(sd_screen *screen, const sd_trace *trace, sd_trace_view view);
void sd_show_witness(sd_screen *screen, const sd_witness *witness);
void sd_show_deadlock_trace(sd_screen *screen, uint32_t side);
/* The values of the deadlock in which a trace ends. */
void sd_show_stuck_values(sd_screen *screen, uint32_t side, const sd_trace *trace);
/* The values from which a step, counted from 0, is taken. */
void sd_show_values_before(sd_screen *screen, uint32_t side, const sd_trace *trace, uint32_t index);
/* The shared attributes in which two states differ. */
void sd_show_other_values(sd_screen *screen, const uint32_t states[SD_SIDES], bool observable_only);

/* behaviour.c */
void sd_show_witnesses(sd_screen *screen);
/* The disagreements of two Mealy machines that no test can show. */
void sd_show_unreachable(sd_screen *screen);
void sd_show_play(sd_screen *screen);
/* "3", or "3 so far" if a bound cut the side short. */
const char *sd_screen_deadlocks(sd_screen *screen, uint32_t side);
void sd_show_deadlocks(sd_screen *screen);

/* counts.c */
void sd_show_headline(sd_screen *screen, const char *subject);
/* The side that a bound cut short, or "both". */
const char *sd_screen_cut_short(const sd_screen *screen);
void sd_show_patterns(sd_screen *screen);
void sd_show_counts(sd_screen *screen);
void sd_show_more(sd_page *page, const sd_request *request);

/* forecast.c */
void sd_show_forecast(sd_page *page, const struct sd_sweep *sweep);

#endif
