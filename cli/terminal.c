#include "cli/terminal.h"

#include "store/json.h"

#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { DEFAULT_WIDTH = 100, ESCAPE_SIZE = 8 };

sd_terminal sd_terminal_open(FILE *file, sd_colouring colouring) {
    const char *no_colour = getenv("NO_COLOR"), *kind = getenv("TERM");
    bool wanted = isatty(fileno(file)) && !(no_colour && *no_colour) && !(kind && strcmp(kind, "dumb") == 0);
    struct winsize window;
    bool sized = ioctl(fileno(file), TIOCGWINSZ, &window) == 0 && window.ws_col > 0;
    return (sd_terminal){.file = file,
                         .colour = colouring == SD_COLOUR_AUTO ? wanted : colouring == SD_COLOUR_ALWAYS,
                         .width = sized ? window.ws_col : DEFAULT_WIDTH};
}

/* The size of the next character; and how to show it, unless it can stand for itself. */
static size_t next_character(const char *text, size_t length, char escape[ESCAPE_SIZE]) {
    const unsigned char *byte = (const unsigned char *)text;
    size_t size = sd_utf8_size(text, length);
    unsigned code = size == 2   ? (byte[0] & 0x1fU) << 6 | (byte[1] & 0x3fU)
                    : size == 3 ? (byte[0] & 0xfU) << 12 | (byte[1] & 0x3fU) << 6 | (byte[2] & 0x3fU)
                                : byte[0];
    bool reorders = (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    escape[0] = '\0';
    if (code == '\n' || code == '\t')
        snprintf(escape, ESCAPE_SIZE, code == '\n' ? "\\n" : " ");
    else if (!size || code < 0x20 || (code >= 0x7f && code < 0xa0))
        snprintf(escape, ESCAPE_SIZE, "\\x%02x", code);
    else if (reorders)
        snprintf(escape, ESCAPE_SIZE, "\\u%04x", code);
    return size ? size : 1;
}

/* Returns the columns that it takes; with no file it only measures. */
static size_t show(FILE *file, const char *text, size_t length) {
    size_t columns = 0;
    for (size_t at = 0, size; at < length; at += size) {
        char escape[ESCAPE_SIZE];
        size = next_character(text + at, length - at, escape);
        columns += escape[0] ? strlen(escape) : 1;
        if (file)
            fwrite_unlocked(escape[0] ? escape : text + at, 1, escape[0] ? strlen(escape) : size, file);
    }
    return columns;
}

size_t sd_printed_width(const char *text) {
    return show(NULL, text, strlen(text));
}

static void print_styled(sd_terminal *terminal, sd_style style, const char *text, size_t length) {
    static const int codes[] = {
        [SD_BOLD] = 1, [SD_DIM] = 2, [SD_RED] = 31, [SD_GREEN] = 32, [SD_YELLOW] = 33, [SD_CYAN] = 36};
    bool styled = terminal->colour && style != SD_PLAIN && length;
    if (styled)
        fprintf(terminal->file, "\033[%dm", codes[style]);
    terminal->column += show(terminal->file, text, length);
    if (styled)
        fputs("\033[0m", terminal->file);
}

static void end_lines(sd_terminal *terminal, size_t count) {
    for (; count; count--) {
        fputc('\n', terminal->file);
        terminal->column = 0;
    }
}

void sd_print(sd_terminal *terminal, sd_style style, const char *format, ...) {
    SD_SCRATCH(scratch);
    sd_text text = {.arena = &scratch};
    va_list arguments;
    va_start(arguments, format);
    sd_text_vprintf(&text, format, arguments);
    va_end(arguments);
    terminal->failed |= text.failed;
    if (!text.length)
        return;
    size_t before = strspn(format, "\n"), after = 0;
    for (size_t end = strlen(format); end > before && format[end - 1] == '\n'; end--)
        after++;
    end_lines(terminal, before);
    print_styled(terminal, style, text.at + before, text.length - before - after);
    end_lines(terminal, after);
}

static void print_blanks(sd_terminal *terminal, size_t count) {
    fprintf(terminal->file, "%*s", (int)count, "");
    terminal->column += count;
}

void sd_print_pad(sd_terminal *terminal, size_t column) {
    print_blanks(terminal, column > terminal->column ? column - terminal->column : terminal->column > 0);
}

void sd_print_wrapped(sd_terminal *terminal, sd_style style, size_t indent, size_t width, const char *text) {
    while (*text) {
        size_t blanks = strspn(text, " "), length = blanks + strcspn(text + blanks, " ");
        if (terminal->column > indent && terminal->column + show(NULL, text, length) > width) {
            end_lines(terminal, 1);
            print_blanks(terminal, indent);
            text += blanks;
            length -= blanks;
        }
        print_styled(terminal, style, text, length);
        text += length;
    }
}

/* Allocates nothing, since the error may be that memory ran out. */
void sd_print_error(sd_terminal *terminal, sd_style style, const char *kind, const sd_error *err) {
    const char *place = err->place[0] ? err->place : "specdiff";
    print_styled(terminal, SD_BOLD, place, strlen(place));
    fputs(": ", terminal->file);
    print_styled(terminal, style, kind, strlen(kind));
    fputs(": ", terminal->file);
    print_styled(terminal, SD_PLAIN, err->message, strlen(err->message));
    end_lines(terminal, 1);
    for (const char *line = err->notes; *line;) {
        size_t length = strcspn(line, "\n");
        print_styled(terminal, SD_PLAIN, line, length);
        end_lines(terminal, 1);
        line += length + (line[length] == '\n');
    }
}

size_t sd_count_width(sd_count count) {
    return sd_printed_width(sd_count_text(count).text);
}

void sd_print_count(sd_terminal *terminal, sd_style style, size_t width, sd_count count) {
    sd_print(terminal, style, "%*s%s", (int)(width - SD_MIN(width, sd_count_width(count))), "",
             sd_count_text(count).text);
}

sd_status sd_print_json(sd_terminal *terminal, const json_t *json) {
    SD_SCRATCH(scratch);
    const char *text;
    SD_TRY(sd_json_write(&scratch, json, SD_JSON_TO_PRINT, &text));
    fputs(text, terminal->file);
    return SD_OK;
}
