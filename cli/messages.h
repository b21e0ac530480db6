/* Standard error: warnings, and a line of progress on a terminal. */
#ifndef SD_CLI_MESSAGES_H
#define SD_CLI_MESSAGES_H

#include "base/observer.h"
#include "cli/terminal.h"

/* The lock of the terminal's file guards it. */
typedef struct {
    sd_terminal terminal;
    double next_progress; /* the time at which it is due */
    bool showing;
} sd_messages;

sd_observer sd_messages_observer(sd_messages *messages);
/* Wipes the line of progress. */
void sd_messages_clear(sd_messages *messages);

#endif
