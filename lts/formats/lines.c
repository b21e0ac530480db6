#include "lts/formats/lines.h"

#include "base/text.h"

/* A state that no edge mentions costs memory but no text, so a few bytes could otherwise ask for gigabytes. */
enum { MOST_ISOLATED_STATES = 10000000, LONGEST_QUOTED = 20 };

sd_status sd_cursor_expected(const sd_cursor *cursor, const char *what) {
    const char *at = cursor->at;
    if (!*at)
        return sd_fail_here(cursor, at, "expected %s, but the file ends here: is it cut off?", what);
    if (*at == '\n')
        return sd_fail_here(cursor, at, "expected %s, but the line ends here", what);
    size_t length = sd_utf8_size(at, strnlen(at, 4));
    while (length < LONGEST_QUOTED && !strchr(" \t\n,()", at[length]))
        length += sd_utf8_size(at + length, strnlen(at + length, 4));
    return sd_fail_here(cursor, at, "expected %s, but found '%.*s'", what, (int)length, at);
}

sd_status sd_cursor_label(const sd_cursor *cursor, const char *start, const char *end, sd_builder *builder,
                          uint32_t *label) {
    while (start < end && sd_is_blank(*start))
        start++;
    while (start < end && sd_is_blank(end[-1]))
        end--;
    if (end - start >= 2 && *start == '"' && end[-1] == '"') {
        start++;
        end--;
    } else if (start < end && *start == '"' && memrchr(start, '"', (size_t)(end - start)) == start) {
        return sd_fail_here(cursor, start, "this label's quote is never closed");
    }
    if (end - start > SD_MAX_LABEL)
        return sd_fail_here(cursor, start, "this label is longer than the limit of %s bytes",
                            sd_grouped(SD_MAX_LABEL).text);
    return sd_intern(&builder->labels, start, (size_t)(end - start), label);
}

sd_status sd_cursor_check_states(const sd_cursor *cursor, const char *where, uint32_t states, size_t edges) {
    if (states > SD_MAX_STATES)
        return sd_fail_here(cursor, where, "more states than the limit of %s", sd_grouped(SD_MAX_STATES).text);
    if (states > 2 * edges + MOST_ISOLATED_STATES)
        return sd_fail_here(cursor, where, "%s states for %s transition%s: at most %s states may lack any",
                            sd_grouped(states).text, sd_grouped(edges).text, sd_plural(edges),
                            sd_grouped(MOST_ISOLATED_STATES).text);
    return SD_OK;
}

void sd_writer_flush(sd_line_writer *writer) {
    fwrite(writer->buffer, 1, writer->used, writer->file);
    writer->used = 0;
}

void sd_write_number(sd_line_writer *writer, uint32_t number) {
    enum { MOST_DIGITS = 10 };
    if (sizeof writer->buffer - writer->used < MOST_DIGITS)
        sd_writer_flush(writer);
    size_t length = 1;
    for (uint64_t power = 10; power <= number; power *= 10)
        length++;
    writer->used += length;
    char *digit = writer->buffer + writer->used;
    for (; number >= 10; number /= 100) { /* each division waits for the one before, so take two digits at once */
        *--digit = (char)('0' + number % 100 % 10);
        *--digit = (char)('0' + number % 100 / 10);
    }
    if (length % 2)
        *--digit = (char)('0' + number);
}
