/* Text for a person. What users wrote stays text: control characters are shown, never sent. */
#ifndef SD_CLI_TERMINAL_H
#define SD_CLI_TERMINAL_H

#include "base/count.h"

#include <jansson.h>
#include <stdio.h>

typedef enum { SD_PLAIN, SD_BOLD, SD_DIM, SD_RED, SD_GREEN, SD_YELLOW, SD_CYAN } sd_style;
typedef enum { SD_COLOUR_AUTO, SD_COLOUR_ALWAYS, SD_COLOUR_NEVER } sd_colouring;

typedef struct {
    FILE *file;
    bool colour;
    size_t width;  /* of the window; 100 where there is none */
    size_t column; /* characters since the last newline */
    bool failed;   /* memory ran out; main reports it */
} sd_terminal;

/* Automatic colour needs a terminal, and no NO_COLOR. */
sd_terminal sd_terminal_open(FILE *file, sd_colouring colouring);

/* Newlines count as such only at the start and the end of `format` itself. */
void sd_print(sd_terminal *terminal, sd_style style, const char *format, ...) SD_PRINTF(3);
/* Blanks up to a column, or one if the line is already there. */
void sd_print_pad(sd_terminal *terminal, size_t column);
/* Words, broken between lines so as to end before `width`; further lines are indented. Leaves the last line open. */
void sd_print_wrapped(sd_terminal *terminal, sd_style style, size_t indent, size_t width, const char *text);
/* The columns that sd_print needs for a text. */
size_t sd_printed_width(const char *text);

/* "place: kind: message" and the notes. */
void sd_print_error(sd_terminal *terminal, sd_style style, const char *kind, const sd_error *err);

/* A count, set to the right in so many columns; and the columns that it needs. */
void sd_print_count(sd_terminal *terminal, sd_style style, size_t width, sd_count count);
size_t sd_count_width(sd_count count);

/* On one line, which it leaves open. */
sd_status sd_print_json(sd_terminal *terminal, const json_t *json);

#endif
