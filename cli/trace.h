/* A trace for a person: a row for each step, or for each run of one process, with the variables that it changes.
 *
 *      1-3  P_0  NCS > wait > q2 > q3  j=1 pos[0]=1
 *   +    4  P_1  q3 > q3               k=1  line 33
 */
#ifndef SD_CLI_TRACE_H
#define SD_CLI_TRACE_H

#include "cli/terminal.h"
#include "diff/diff.h"
#include "lts/trace.h"

/* {0}, like NULL, shows every step and marks none. */
typedef struct {
    uint32_t marked;              /* a step, counted from 1, that only `side` can take */
    uint32_t side;                /* SD_OLD is marked "-", and SD_NEW "+" */
    const sd_step *instead;       /* what the other side does at the marked step */
    const char *remark[SD_SIDES]; /* on each of those two */
    const sd_edit *edits;         /* steps on the lines that these have on `side` say so */
    size_t edit_count;
    uint32_t most_rows; /* beyond these, steps far from the start, the end and the mark are left out */
    bool whole;         /* no row is cut short */
    bool mealy;         /* inputs and outputs get a column each */
} sd_trace_view;

/* Whole lines. A lasso's cycle is set off. */
void sd_print_trace(sd_terminal *out, const sd_trace *trace, const sd_trace_view *view);

/* Appends "name=value", after a blank if need be. */
void sd_add_assignment(sd_text *text, const char *name, sd_attribute_kind kind, const sd_value *value);
/* A variable's name, without "Process." if the step's label already names that process. */
const char *sd_name_within(const sd_step *step, const char *name);

/* "-" in red or "+" in green. */
void sd_print_sign(sd_terminal *out, uint32_t side);
sd_style sd_side_style(uint32_t side);
/* As much of a text as ends by column `end`, with "..." if that is not all. */
void sd_print_cut(sd_terminal *out, sd_style style, size_t end, const char *text);

#endif
