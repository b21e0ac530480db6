/* An observer that keeps what it is warned of. */
#ifndef SD_TESTS_SUPPORT_WARNINGS_H
#define SD_TESTS_SUPPORT_WARNINGS_H

#include "base/observer.h"
#include "base/text.h"
#include "tests/support/test.h"

typedef struct {
    sd_observer observer;
    sd_text text;
} warning_log;

static inline void log_warning(void *context, const sd_warning *warning) {
    sd_text_printf(context, "%s: %s\n%s", warning->text->place, warning->text->message, warning->text->notes);
}

static inline warning_log *new_warning_log(void) {
    warning_log *log;
    assert_ok(SD_NEW(arena, log, 1));
    *log = (warning_log){{.warn = log_warning, .context = &log->text}, {.arena = arena}};
    return log;
}

static inline const char *warnings_in(const warning_log *log) {
    return log->text.at ? log->text.at : "";
}

#endif
