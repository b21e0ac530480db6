/* The section of a screen that is about properties. */
#ifndef SD_CLI_SCREEN_VERDICTS_H
#define SD_CLI_SCREEN_VERDICTS_H

#include "cli/screen/screen.h"

void sd_show_checks(sd_screen *screen);
/* Whether that section shows a trace to a deadlock of this side. */
bool sd_checks_show_deadlock(const sd_comparison *c, uint32_t side);

#endif
