#include "cli/messages.h"

#include "base/clock.h"

#include <unistd.h>

static const double FIRST_PROGRESS_SECONDS = 1, PROGRESS_SECONDS = 0.2;

static void warn(void *context, const sd_warning *warning) {
    sd_messages *messages = context;
    flockfile(messages->terminal.file);
    sd_messages_clear(messages);
    sd_print_error(&messages->terminal, SD_YELLOW, "warning", warning->text);
    funlockfile(messages->terminal.file);
}

static void progress(void *context, const char *stage, uint64_t states) {
    sd_messages *messages = context;
    flockfile(messages->terminal.file);
    if (sd_seconds() >= messages->next_progress) {
        messages->next_progress = sd_seconds() + PROGRESS_SECONDS;
        messages->showing = true;
        if (states)
            fprintf(messages->terminal.file, "\033[K%s: %s states\r", stage, sd_grouped(states).text);
        else
            fprintf(messages->terminal.file, "\033[K%s\r", stage);
        fflush(messages->terminal.file);
    }
    funlockfile(messages->terminal.file);
}

void sd_messages_clear(sd_messages *messages) {
    if (messages->showing) {
        fputs("\033[K", messages->terminal.file);
        fflush(messages->terminal.file);
    }
    messages->showing = false;
}

sd_observer sd_messages_observer(sd_messages *messages) {
    messages->next_progress = sd_seconds() + FIRST_PROGRESS_SECONDS;
    return (sd_observer){warn, isatty(fileno(messages->terminal.file)) ? progress : NULL, .context = messages};
}
