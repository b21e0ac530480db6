#include "base/source.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

/* The characters of a long line that are shown, and how many of them may lie before the caret. */
enum { EXCERPT = 110, BEFORE_CARET = 80 };

void sd_span_pass(sd_span *span, const char *text, size_t length) {
    const char *end = text + length;
    for (const char *newline; (newline = memchr(text, '\n', (size_t)(end - text))); text = newline + 1) {
        span->last_line = ++span->line;
        span->column = 1;
    }
    span->column += (uint32_t)sd_utf8_count(text, (size_t)(end - text));
}

sd_span sd_source_span(const sd_source *source, size_t offset) {
    sd_span span = {source, 1, 1, 1};
    sd_span_pass(&span, source->text, SD_MIN(offset, source->length));
    return span;
}

const char *sd_source_line(const sd_source *source, uint32_t line, size_t *length) {
    const char *start = source->text;
    for (; line > 1 && *start; line--) {
        start += strcspn(start, "\n");
        start += *start == '\n';
    }
    *length = strcspn(start, "\n");
    return start;
}

static const char *skip_characters(const char *text, const char *end, size_t count) {
    for (; count && text < end; count--) {
        size_t size = sd_utf8_size(text, (size_t)(end - text));
        text += size ? size : 1;
    }
    return text;
}

static void note_excerpt(sd_error *err, sd_span span) {
    size_t length;
    const char *line = sd_source_line(span.source, span.line, &length), *end = line + length;
    if (!length)
        return;
    size_t skipped = span.column > BEFORE_CARET ? span.column - BEFORE_CARET : 0;
    const char *from = skip_characters(line, end, skipped), *to = skip_characters(from, end, EXCERPT);
    char shown[4 * EXCERPT + 1];
    snprintf(shown, sizeof shown, "%.*s", (int)(to - from), from);
    for (char *tab = shown; (tab = strchr(tab, '\t'));)
        *tab = ' '; /* one column, so that the caret lines up */
    const char *cut = skipped ? "..." : "";
    sd_error_note(err, "%5u | %s%s%s", span.line, cut, shown, to < end ? "..." : "");
    if (span.column)
        sd_error_note(err, "%*s | %*s", SD_MAX(snprintf(NULL, 0, "%u", span.line), 5), "",
                      (int)(span.column - skipped + strlen(cut)), "^");
}

void sd_error_at(sd_error *err, sd_span span, const char *format, ...) {
    *err = (sd_error){0};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(err->message, sizeof err->message, format, arguments);
    va_end(arguments);
    if (!span.source)
        return;
    if (span.column)
        snprintf(err->place, sizeof err->place, "%s:%u:%u", span.source->name, span.line, span.column);
    else
        snprintf(err->place, sizeof err->place, "%s:%u", span.source->name, span.line);
    note_excerpt(err, span);
}

sd_status sd_source_of_text(sd_arena *arena, const char *name, const char *text, const sd_source **out) {
    sd_source *source;
    SD_TRY(SD_NEW(arena, source, 1));
    *source = (sd_source){name, text, strlen(text)};
    *out = source;
    return SD_OK;
}
