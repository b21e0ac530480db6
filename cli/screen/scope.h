/* The lines of a diff's screen that say what was compared, and what was not. */
#ifndef SD_CLI_SCREEN_SCOPE_H
#define SD_CLI_SCREEN_SCOPE_H

#include "cli/screen/screen.h"

void sd_show_scope(sd_screen *screen);

#endif
