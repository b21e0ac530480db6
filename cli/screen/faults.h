/* The sections of an audit's screen that show a trace to each fault, and the culprit. */
#ifndef SD_CLI_SCREEN_FAULTS_H
#define SD_CLI_SCREEN_FAULTS_H

#include "cli/screen/screen.h"

void sd_show_faults(sd_screen *screen);
/* The title of a pair's property. */
const char *sd_screen_property(sd_screen *screen, const sd_verdict_pair *pair);

#endif
