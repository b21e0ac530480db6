#include "cli/screen/page.h"

#include <string.h>

enum { NARROWEST = 80, WIDEST = 120, HANG = 2, LIST_BYTES = 56, MOST_NAMES = 6 };

size_t sd_page_width(const sd_page *page) {
    return SD_MIN(SD_MAX(page->out->width, NARROWEST), WIDEST);
}

const char *sd_page_text(sd_page *page, const sd_text *text) {
    const char *string;
    page->out->failed |= sd_text_finish(text, &string) != SD_OK;
    return string;
}

SD_VPRINTF(2) static const char *format_text(sd_page *page, const char *format, va_list arguments) {
    const char *text;
    page->out->failed |= sd_vformat(page->arena, &text, format, arguments) != SD_OK;
    return text;
}

const char *sd_page_format(sd_page *page, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = format_text(page, format, arguments);
    va_end(arguments);
    return text;
}

const char *sd_page_count(sd_page *page, uint64_t count, const char *noun) {
    return sd_page_format(page, "%s %s%s", sd_grouped(count).text, noun, sd_plural(count));
}

const char *sd_page_shortened(sd_page *page, const char *text, size_t bytes) {
    return sd_page_format(page, "%s", sd_clip(text, bytes).text);
}

const char *sd_page_list(sd_page *page, const sd_names *names) {
    sd_text text = {.arena = page->arena};
    size_t shown = 0;
    for (; shown < SD_MIN(names->count, MOST_NAMES); shown++) {
        const char *name = *names->at[shown] ? names->at[shown] : "\"\"";
        if (shown && text.length + strlen(name) > LIST_BYTES)
            break;
        sd_text_printf(&text, "%s%s",
                       !shown                      ? ""
                       : shown + 1 == names->count ? " and "
                                                   : ", ",
                       sd_page_shortened(page, name, LIST_BYTES));
    }
    if (shown < names->count)
        sd_text_printf(&text, " and %s more", sd_grouped(names->count - shown).text);
    return sd_page_text(page, &text);
}

/* An @ or a # would notify someone or link to an issue, whatever its escape; a word joiner after it prevents that. */
static const char *escaped(sd_page *page, const char *prose) {
    sd_text text = {.arena = page->arena};
    size_t digits = strspn(prose, "0123456789");
    for (const char *at = prose; *at; at++) {
        bool starts_list = at == prose + digits && strchr(digits ? ".)" : "-+=", *at);
        sd_text_printf(&text, "%s%c%s", starts_list || strchr("\\`*_[]<>&|~$#!", *at) ? "\\" : "", *at,
                       strchr("@#", *at) ? "&#8288;" : "");
    }
    return sd_page_text(page, &text);
}

void sd_page_end(sd_page *page) {
    if (page->in_block && page->markdown)
        sd_print(page->out, SD_PLAIN, "```\n");
    page->in_block = false;
}

static void add_prose(sd_page *page, bool after_blank_line, sd_style title_style, const char *title, sd_style style,
                      const char *text) {
    const char *gap = *title && *text ? " " : "";
    sd_page_end(page);
    if (page->begun && (after_blank_line || page->markdown))
        sd_print(page->out, SD_PLAIN, "\n");
    page->begun = true;
    if (page->markdown) {
        const char *stars = *title ? "**" : "";
        sd_print(page->out, SD_PLAIN, "%s%s%s%s%s\n", stars, escaped(page, title), stars, gap, escaped(page, text));
        return;
    }
    sd_print_wrapped(page->out, title_style, HANG, sd_page_width(page), title);
    sd_print_wrapped(page->out, style, HANG, sd_page_width(page), sd_page_format(page, "%s%s", gap, text));
    sd_print(page->out, SD_PLAIN, "\n");
}

void sd_page_title(sd_page *page, const char *subject, const char *answer) {
    const char *whole = sd_page_format(page, "%s: %s", subject, answer);
    bool fits = !page->markdown && sd_printed_width(whole) <= sd_page_width(page);
    if (!fits)
        add_prose(page, false, SD_PLAIN, "", SD_PLAIN, sd_page_format(page, "%s:", subject));
    add_prose(page, false, SD_BOLD, fits ? whole : answer, SD_PLAIN, "");
}

void sd_page_section(sd_page *page, sd_style style, const char *title, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_prose(page, true, style, title, SD_PLAIN, format_text(page, format, arguments));
    va_end(arguments);
}

void sd_page_entry(sd_page *page, sd_style style, const char *title, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_prose(page, page->in_block, style, title, SD_PLAIN, format_text(page, format, arguments));
    va_end(arguments);
}

void sd_page_prose(sd_page *page, sd_style style, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_prose(page, false, SD_PLAIN, "", style, format_text(page, format, arguments));
    va_end(arguments);
}

sd_terminal *sd_page_block(sd_page *page) {
    if (!page->in_block && page->markdown)
        sd_print(page->out, SD_PLAIN, "\n```diff\n");
    page->in_block = true;
    return page->out;
}

sd_terminal *sd_page_table(sd_page *page) {
    sd_page_end(page);
    if (!page->markdown)
        sd_print(page->out, SD_PLAIN, "\n");
    return sd_page_block(page);
}
