/* Building and comparing strings, all of them UTF-8. */
#ifndef SD_BASE_TEXT_H
#define SD_BASE_TEXT_H

#include "base/arena.h"

#include <stdarg.h>
#include <string.h>

/* A growing string. Start from {.arena = a}. Running out of memory is remembered, so only the end needs a check. */
typedef struct {
    sd_arena *arena;
    char *at; /* terminated; NULL until something is added */
    size_t length, capacity;
    bool failed;
} sd_text;

void sd_text_append(sd_text *text, const char *bytes, size_t length);
void sd_text_add(sd_text *text, const char *string);
void sd_text_printf(sd_text *text, const char *format, ...) SD_PRINTF(2);
void sd_text_vprintf(sd_text *text, const char *format, va_list arguments) SD_VPRINTF(2);
/* Keeps the first `length` bytes, and the memory. */
void sd_text_cut(sd_text *text, size_t length);
/* The string so far, which lives in the text's arena and is valid until the text is changed. */
sd_status sd_text_finish(const sd_text *text, const char **out);

/* A formatted string in the arena. */
sd_status sd_format(sd_arena *arena, const char **out, const char *format, ...) SD_PRINTF(3);
sd_status sd_vformat(sd_arena *arena, const char **out, const char *format, va_list arguments) SD_VPRINTF(3);
/* The same, added to a list in that arena. */
sd_status sd_names_printf(sd_arena *arena, sd_names *names, const char *format, ...) SD_PRINTF(3);
/* Adds the words before the first NULL. */
sd_status sd_names_append(sd_arena *arena, sd_names *names, const char *const *words);
/* By their bytes. */
void sd_names_sort(sd_names *names);

/* The bytes of the well-formed character that starts `text`, or 0 if there is none within `length`. */
size_t sd_utf8_size(const char *text, size_t length);
/* The length of the longest prefix of `text` that is well-formed UTF-8. */
size_t sd_utf8_prefix(const char *text, size_t length);
/* The number of characters. */
size_t sd_utf8_count(const char *text, size_t length);

/* How much of a terminated text fits in `most` bytes without splitting a character. */
size_t sd_utf8_fit(const char *text, size_t most);

/* A user's text for a message: sd_clip(text, 40).text has what fits in that many bytes, and "..." if there was more.
 * It is valid to the end of the full expression. */
typedef struct {
    char text[128];
} sd_clipping;
sd_clipping sd_clip(const char *text, size_t most);

static inline bool sd_is_digit(char c) {
    return c >= '0' && c <= '9';
}

/* Whether a byte can be part of a name or a number. */
static inline bool sd_is_word_byte(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || sd_is_digit(c) || c == '_' || (c & 0x80);
}

static inline bool sd_starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static inline bool sd_ends_with(const char *text, const char *end) {
    return strlen(text) >= strlen(end) && strcmp(text + strlen(text) - strlen(end), end) == 0;
}

/* Either may be NULL. */
static inline bool sd_same_text(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

/* The bytes of the blank that starts a text, or 0. No-break spaces and byte-order marks count, since they come with
 * pasted text and cannot be seen. */
size_t sd_blank_size(const char *at);
/* What follows any blanks and closed C comments. */
const char *sd_after_blanks(const char *text);

/* Only `*` is special, since labels hold `?` and `[`. */
bool sd_glob_matches(const char *glob, const char *text);
bool sd_glob_matches_start(const char *glob, const char *text, size_t length);
/* A path without its folders. */
const char *sd_base_name(const char *path);
/* Whether a path ends in `extension` (".dot"), in any letter case. */
bool sd_has_extension(const char *path, const char *extension);

/* Cuts from each path the start and the extension that all share. A start ends in a separator. */
sd_status sd_shorten_paths(sd_arena *arena, sd_names *paths);

/* A number for a person: sd_grouped(12498).text is "12,498", valid to the end of the full expression. */
typedef struct {
    char text[28];
} sd_numeral;

sd_numeral sd_grouped(uint64_t number);

static inline const char *sd_plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

#endif
