/* A screen is prose and preformatted blocks. On a terminal both are plain text; as Markdown, prose is escaped and a
 * block is fenced as a diff, so that its lines which start with "-" and "+" get their colours. */
#ifndef SD_CLI_SCREEN_PAGE_H
#define SD_CLI_SCREEN_PAGE_H

#include "cli/terminal.h"

typedef struct {
    sd_arena *arena; /* for temporary texts */
    sd_terminal *out;
    bool markdown;
    bool begun, in_block;
} sd_page;

/* The first line: what it is about, and the answer. */
void sd_page_title(sd_page *page, const char *subject, const char *answer);
/* Starts a section, after a blank line. `title` stands out, and may be empty. */
void sd_page_section(sd_page *page, sd_style style, const char *title, const char *format, ...) SD_PRINTF(4);
/* The same, but with no blank line if prose comes before it. */
void sd_page_entry(sd_page *page, sd_style style, const char *title, const char *format, ...) SD_PRINTF(4);
/* More prose in the same section. */
void sd_page_prose(sd_page *page, sd_style style, const char *format, ...) SD_PRINTF(3);
/* Where to print whole preformatted lines. What users wrote must not start within a line's first four columns. */
sd_terminal *sd_page_block(sd_page *page);
/* A block that is a section by itself. */
sd_terminal *sd_page_table(sd_page *page);
void sd_page_end(sd_page *page);

/* The column by which lines end. */
size_t sd_page_width(const sd_page *page);
/* These never fail: the terminal remembers that memory ran out. */
const char *sd_page_text(sd_page *page, const sd_text *text);
const char *sd_page_format(sd_page *page, const char *format, ...) SD_PRINTF(2);
/* "1 state", "1,200 states". */
const char *sd_page_count(sd_page *page, uint64_t count, const char *noun);
/* The start of a text and "...", if it is longer than this. */
const char *sd_page_shortened(sd_page *page, const char *text, size_t bytes);
/* "a, b, c and 4 more", in about half a line. */
const char *sd_page_list(sd_page *page, const sd_names *names);

#endif
