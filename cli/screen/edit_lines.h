/* The source lines of an edit. A line that is too long for the screen is cut down to the parts that changed. */
#ifndef SD_CLI_SCREEN_EDIT_LINES_H
#define SD_CLI_SCREEN_EDIT_LINES_H

#include "cli/screen/screen.h"

/* Whether the first line of a text is shown whole. */
bool sd_edit_line_fits(const sd_page *page, const char *text);
/* Up to `most` lines of each side, from the first that changed. */
void sd_show_edit_lines(sd_screen *screen, const sd_edit *edit, uint32_t most);

#endif
