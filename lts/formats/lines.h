/* What the line-based formats share: a cursor that reads numbers and labels, and a buffer that writes them. */
#ifndef SD_LTS_FORMATS_LINES_H
#define SD_LTS_FORMATS_LINES_H

#include "base/text.h"
#include "lts/builder.h"
#include "lts/formats/formats.h"

#include <string.h>

/* ---- Reading ---- */

enum { SD_LINES_BETWEEN_REPORTS = 1 << 18 };

typedef struct {
    const sd_source *source;
    const char *at;
    sd_error *err;
} sd_cursor;

#define sd_fail_here(cursor, where, ...)    \
    sd_fail_at((cursor)->err, SD_BAD_INPUT, \
               sd_source_span((cursor)->source, (size_t)((where) - (cursor)->source->text)), __VA_ARGS__)

/* Fails with "expected `what`, but found ...". */
sd_status sd_cursor_expected(const sd_cursor *cursor, const char *what);

static inline bool sd_is_blank(char c) {
    return c == ' ' || c == '\t';
}

/* Skips blanks, and returns the character after them. */
static inline char sd_cursor_peek(sd_cursor *cursor) {
    while (sd_is_blank(*cursor->at))
        cursor->at++;
    return *cursor->at;
}

/* Skips blanks and empty lines; false at the end of the text. */
static inline bool sd_cursor_next_line(sd_cursor *cursor) {
    while (sd_cursor_peek(cursor) == '\n')
        cursor->at++;
    return *cursor->at;
}

static inline bool sd_cursor_at_line_end(sd_cursor *cursor) {
    return sd_cursor_peek(cursor) == '\n' || !*cursor->at;
}

static inline bool sd_cursor_take(sd_cursor *cursor, char wanted) {
    bool found = sd_cursor_peek(cursor) == wanted;
    cursor->at += found;
    return found;
}

/* A number that does not fit reads as UINT32_MAX. */
static inline bool sd_cursor_number(sd_cursor *cursor, uint32_t *out) {
    if (!sd_is_digit(sd_cursor_peek(cursor)))
        return false;
    const char *at = cursor->at;
    uint64_t number = 0;
    for (; sd_is_digit(*at) && number <= UINT32_MAX; at++)
        number = number * 10 + (uint64_t)(*at - '0');
    cursor->at = number > UINT32_MAX ? at + strspn(at, "0123456789") : at;
    *out = (uint32_t)SD_MIN(number, UINT32_MAX);
    return true;
}

/* Interns the label between `start` and `end`, less the blanks and one pair of quotes around it. */
sd_status sd_cursor_label(const sd_cursor *cursor, const char *start, const char *end, sd_builder *builder,
                          uint32_t *label);

/* Fails at `where` if there are more states than the limit, or far more than the edges can mention. */
sd_status sd_cursor_check_states(const sd_cursor *cursor, const char *where, uint32_t states, size_t edges);

/* ---- Writing ---- */

/* Start from {.file = f}, and flush at the end. It is several times as fast as fprintf. */
typedef struct {
    FILE *file;
    size_t used;
    char buffer[1 << 16];
} sd_line_writer;

void sd_writer_flush(sd_line_writer *writer);
void sd_write_number(sd_line_writer *writer, uint32_t number);

static inline void sd_write_char(sd_line_writer *writer, char c) {
    if (writer->used == sizeof writer->buffer)
        sd_writer_flush(writer);
    writer->buffer[writer->used++] = c;
}

static inline void sd_write_text(sd_line_writer *writer, const char *text) {
    size_t length = strlen(text);
    if (length > sizeof writer->buffer - writer->used) {
        sd_writer_flush(writer);
        fputs(text, writer->file);
        return;
    }
    memcpy(writer->buffer + writer->used, text, length);
    writer->used += length;
}

#endif
