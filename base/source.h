/* An input's text, and messages that point into it. */
#ifndef SD_BASE_SOURCE_H
#define SD_BASE_SOURCE_H

#include "base/arena.h"

/* Well-formed UTF-8 whose lines end in \n, with a NUL after it and none in it. */
typedef struct {
    const char *name;
    const char *text;
    size_t length;
} sd_source;

/* A stretch of a source. Lines and columns count from 1, columns in characters; a column of 0 is the whole line. */
typedef struct {
    const sd_source *source;
    uint32_t line, column, last_line;
} sd_span;

/* The place of the byte at `offset`. O(offset). */
sd_span sd_source_span(const sd_source *source, size_t offset);
/* Moves a place past some bytes of text. */
void sd_span_pass(sd_span *span, const char *text, size_t length);
/* Where a line starts, and its length without the newline; empty past the end. O(offset). */
const char *sd_source_line(const sd_source *source, uint32_t line, size_t *length);

/* As sd_fail, at "file:line:column" and with the source line and a caret as the first notes. */
#define sd_fail_at(err, status, span, ...) (sd_error_at(err, span, __VA_ARGS__), (status))
void sd_error_at(sd_error *err, sd_span span, const char *format, ...) SD_PRINTF(3);

/* A source that points at both texts. */
sd_status sd_source_of_text(sd_arena *arena, const char *name, const char *text, const sd_source **out);

#endif
