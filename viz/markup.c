#include "viz/markup.h"

#include <assert.h>
#include <string.h>

enum { TOOLTIP_BYTES = 6000 };

/* The bytes to step over at `text`, which is not at its end. */
static size_t character_size(const char *text) {
    assert(*text);
    size_t size = sd_utf8_size(text, strnlen(text, 4));
    return size ? size : 1;
}

static bool allowed_in_xml(const char *text) {
    return sd_utf8_size(text, strnlen(text, 4)) && (unsigned char)*text >= ' ' &&
           !sd_starts_with(text, "\xef\xbf\xbe") && !sd_starts_with(text, "\xef\xbf\xbf");
}

/* Adds the first character of `text`, and returns the rest. */
static const char *add_character(sd_text *out, const char *text, const char *backslash) {
    static const char special[] = "&<>\"\t\n\\";
    const char *const replacements[] = {"&amp;", "&lt;", "&gt;", "&quot;", " ", "&#10;", backslash};
    const char *found = strchr(special, *text);
    size_t size = character_size(text);
    if (found)
        sd_text_add(out, replacements[found - special]);
    else if (allowed_in_xml(text))
        sd_text_append(out, text, size);
    else
        sd_text_add(out, "\xef\xbf\xbd");
    return text + size;
}

void sd_markup_escape(sd_text *out, const char *text) {
    while (*text)
        text = add_character(out, text, "\\");
}

static const char *line_end(const char *text, size_t width) {
    const char *after_input = NULL, *after_blank = NULL, *after_punctuation = NULL;
    for (size_t column = 0; *text && *text != '\n'; column++) {
        if (column == width)
            return after_input ? after_input : after_blank ? after_blank : after_punctuation ? after_punctuation : text;
        if (!after_input && sd_starts_with(text, "/ ")) /* of a Mealy label */
            after_input = text + 2;
        if (column >= width / 2 && strchr(" |", *text))
            after_blank = text + 1;
        if (column >= width / 2 && strchr(",;._/(", *text))
            after_punctuation = text + 1;
        text += character_size(text);
    }
    return text;
}

void sd_markup_wrap(sd_text *out, const char *text, size_t width, size_t most_lines) {
    for (size_t line = 1;; line++) {
        const char *end = line_end(text, width);
        if (end == text)
            sd_text_add(out, " "); /* Graphviz refuses an empty run of text */
        while (text < end)
            text = add_character(out, text, "\\\\");
        text += *text == '\n';
        if (!*text)
            return;
        if (line == most_lines) {
            sd_text_add(out, "…");
            return;
        }
        sd_text_add(out, "<br/>");
    }
}

void sd_markup_tooltip(sd_text *out, const char *text) {
    size_t limit = out->length + TOOLTIP_BYTES;
    /* Graphviz undoes backslash escapes in a tooltip twice. */
    while (*text && out->length < limit)
        text = add_character(out, text, "\\\\\\\\");
    if (*text)
        sd_text_add(out, "…");
}
