#include "cli/messages.h"
#include "tests/support/test.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

TEST(progress_shows_on_a_terminal_and_gives_way_to_a_warning) {
    int screen = posix_openpt(O_RDWR | O_NOCTTY);
    ck_assert(screen >= 0 && unlockpt(screen) == 0);
    FILE *file = fdopen(open(ptsname(screen), O_WRONLY | O_NOCTTY), "w");
    sd_messages messages = {.terminal = sd_terminal_open(file, SD_COLOUR_NEVER)};
    sd_observer observer = sd_messages_observer(&messages);
    messages.next_progress = 0;
    sd_progress(&observer, "exploring", 12000);
    sd_error_set(err, "m.csp", "odd");
    sd_warn(&observer, SD_WARN_BOUND, err);
    fflush(file);

    char shown[200] = {0};
    for (size_t length = 0; !strchr(shown, '\n'); length++)
        ck_assert_int_eq(read(screen, shown + length, 1), 1);
    ck_assert_str_eq(shown, "\033[Kexploring: 12,000 states\r\033[Km.csp: warning: odd\r\n");
    fclose(file);
    close(screen);
}

TEST(a_file_gets_no_progress) {
    sd_messages messages = {.terminal = sd_terminal_open(tmpfile(), SD_COLOUR_AUTO)};
    ck_assert(!sd_messages_observer(&messages).progress && !messages.terminal.colour);
    fclose(messages.terminal.file);
}
