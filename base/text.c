#include "base/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool make_room(sd_text *text, size_t more) {
    size_t wanted = text->length + more + 1;
    if (!text->failed && wanted > text->capacity)
        text->at = sd_grow(text->arena, text->at, &text->capacity, wanted, 1);
    text->failed |= wanted > text->capacity;
    return !text->failed;
}

void sd_text_append(sd_text *text, const char *bytes, size_t length) {
    if (!length || !make_room(text, length))
        return;
    memcpy(text->at + text->length, bytes, length);
    text->length += length;
    text->at[text->length] = '\0';
}

void sd_text_add(sd_text *text, const char *string) {
    sd_text_append(text, string, strlen(string));
}

void sd_text_vprintf(sd_text *text, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    text->failed |= length < 0;
    if (length > 0 && make_room(text, (size_t)length))
        text->length += (size_t)vsnprintf(text->at + text->length, (size_t)length + 1, format, arguments);
}

void sd_text_printf(sd_text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    sd_text_vprintf(text, format, arguments);
    va_end(arguments);
}

void sd_text_cut(sd_text *text, size_t length) {
    if (length < text->length) {
        text->length = length;
        text->at[length] = '\0';
    }
}

sd_status sd_text_finish(const sd_text *text, const char **out) {
    *out = text->at ? text->at : "";
    return text->failed ? SD_NO_MEMORY : SD_OK;
}

sd_status sd_vformat(sd_arena *arena, const char **out, const char *format, va_list arguments) {
    sd_text text = {.arena = arena};
    sd_text_vprintf(&text, format, arguments);
    return sd_text_finish(&text, out);
}

sd_status sd_format(sd_arena *arena, const char **out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    sd_status status = sd_vformat(arena, out, format, arguments);
    va_end(arguments);
    return status;
}

sd_status sd_names_printf(sd_arena *arena, sd_names *names, const char *format, ...) {
    const char *name;
    va_list arguments;
    va_start(arguments, format);
    sd_status status = sd_vformat(arena, &name, format, arguments);
    va_end(arguments);
    SD_TRY(status);
    return SD_PUSH(arena, *names, name);
}

sd_status sd_names_append(sd_arena *arena, sd_names *names, const char *const *words) {
    for (; *words; words++)
        SD_TRY(SD_PUSH(arena, *names, *words));
    return SD_OK;
}

static int by_text(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void sd_names_sort(sd_names *names) {
    if (names->count)
        qsort(names->at, names->count, sizeof *names->at, by_text);
}

static bool continues(char byte) {
    return ((unsigned char)byte & 0xc0) == 0x80;
}

size_t sd_utf8_size(const char *text, size_t length) {
    if (!length)
        return 0;
    unsigned lead = (unsigned char)text[0];
    if (lead < 0x80)
        return 1;
    size_t size = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    if (lead < 0xc2 || lead > 0xf4 || size > length)
        return 0;
    uint32_t code = lead & (0xffU >> (size + 1));
    for (size_t i = 1; i < size; i++) {
        if (!continues(text[i]))
            return 0;
        code = code << 6 | ((unsigned char)text[i] & 0x3fU);
    }
    static const uint32_t least[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    bool surrogate = code >= 0xd800 && code <= 0xdfff;
    return code < least[size] || code > 0x10ffff || surrogate ? 0 : size;
}

/* ASCII is checked 32 bytes at a time. */
size_t sd_utf8_prefix(const char *text, size_t length) {
    size_t at = 0;
    for (size_t size = 1; size && at < length; at += size) {
        uint64_t words[4] = {0x80};
        if (length - at >= sizeof words)
            memcpy(words, text + at, sizeof words);
        bool ascii = !((words[0] | words[1] | words[2] | words[3]) & 0x8080808080808080U);
        size = ascii ? sizeof words : sd_utf8_size(text + at, length - at);
    }
    return at;
}

size_t sd_utf8_count(const char *text, size_t length) {
    size_t count = 0;
    for (size_t i = 0; i < length; i++)
        count += !continues(text[i]);
    return count;
}

size_t sd_utf8_fit(const char *text, size_t most) {
    size_t length = strnlen(text, most);
    while (length && continues(text[length]))
        length--;
    return length;
}

sd_clipping sd_clip(const char *text, size_t most) {
    sd_clipping clipping;
    size_t length = sd_utf8_fit(text, SD_MIN(most, sizeof clipping.text - sizeof "..."));
    snprintf(clipping.text, sizeof clipping.text, "%.*s%s", (int)length, text, text[length] ? "..." : "");
    return clipping;
}

bool sd_glob_matches(const char *glob, const char *text) {
    return sd_glob_matches_start(glob, text, strlen(text));
}

bool sd_glob_matches_start(const char *glob, const char *text, size_t length) {
    const char *after_star = NULL, *retry = NULL, *end = text + length;
    while (text < end) {
        if (*glob == '*') {
            after_star = ++glob;
            retry = text;
        } else if (*glob == *text) {
            glob++;
            text++;
        } else if (after_star) {
            glob = after_star;
            text = ++retry;
        } else {
            return false;
        }
    }
    return glob[strspn(glob, "*")] == '\0';
}

const char *sd_base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool sd_has_extension(const char *path, const char *extension) {
    size_t length = strlen(path), tail = strlen(extension);
    return length >= tail && strcasecmp(path + length - tail, extension) == 0;
}

sd_numeral sd_grouped(uint64_t number) {
    char digits[21];
    int count = snprintf(digits, sizeof digits, "%" PRIu64, number);
    sd_numeral numeral = {{0}};
    char *out = numeral.text;
    for (int i = 0; i < count; i++) {
        if (i && (count - i) % 3 == 0)
            *out++ = ',';
        *out++ = digits[i];
    }
    return numeral;
}

size_t sd_blank_size(const char *at) {
    if (*at && strchr(" \t\n\r\f\v", *at))
        return 1;
    return sd_starts_with(at, "\xc2\xa0") ? 2 : sd_starts_with(at, "\xef\xbb\xbf") ? 3 : 0;
}

const char *sd_after_blanks(const char *text) {
    for (;;) {
        const char *end = sd_starts_with(text, "/*") ? strstr(text + 2, "*/") : NULL;
        size_t size = end                          ? (size_t)(end + 2 - text)
                      : sd_starts_with(text, "//") ? strcspn(text, "\n")
                                                   : sd_blank_size(text);
        if (!size)
            return text;
        text += size;
    }
}

sd_status sd_shorten_paths(sd_arena *arena, sd_names *paths) {
    const char *first = paths->count ? paths->at[0] : "", *dot = strrchr(sd_base_name(first), '.');
    size_t start = strlen(first), extension = dot ? strlen(dot) : 0;
    for (size_t i = 0; i < paths->count; i++) {
        size_t shared = 0;
        while (shared < start && paths->at[i][shared] == first[shared])
            shared++;
        start = shared;
        extension = dot && sd_has_extension(paths->at[i], dot) ? extension : 0;
    }
    while (start && !strchr("/_-", first[start - 1]))
        start--;
    for (size_t i = 0; i < paths->count; i++) {
        size_t length = strlen(paths->at[i]);
        if (length > start + extension)
            SD_TRY(sd_format(arena, &paths->at[i], "%.*s", (int)(length - start - extension), paths->at[i] + start));
    }
    return SD_OK;
}
