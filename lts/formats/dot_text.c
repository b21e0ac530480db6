#include "lts/formats/dot_text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_ENTITY = 10 };

/* The length of what has the form of an entity at `text`, or 0. */
static size_t entity_length(const char *text) {
    if (*text != '&')
        return 0;
    size_t length = 1;
    while (length < LONGEST_ENTITY && (isalnum((unsigned char)text[length]) || text[length] == '#'))
        length++;
    return length > 1 && text[length] == ';' ? length + 1 : 0;
}

/* The character that an entity names, or 0. */
static uint32_t entity_code(const char *text, size_t length) {
    static const struct {
        const char *name;
        char character;
    } named[] = {{"&amp;", '&'}, {"&lt;", '<'}, {"&gt;", '>'}, {"&quot;", '"'}, {"&apos;", '\''}, {"&nbsp;", ' '}};
    for (size_t i = 0; i < SD_LENGTH(named); i++)
        if (strncmp(text, named[i].name, length) == 0)
            return (uint32_t)named[i].character;
    if (text[1] != '#')
        return 0;
    char *end;
    bool hexadecimal = tolower((unsigned char)text[2]) == 'x';
    unsigned long code = strtoul(text + 2 + hexadecimal, &end, hexadecimal ? 16 : 10);
    bool valid = *end == ';' && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
    return !valid ? 0 : code == '\n' || code == '\r' ? ' ' : (uint32_t)code;
}

/* Writes the character of a numeric entity as up to four bytes of UTF-8, and returns how many. */
static size_t put_character(char *out, uint32_t code) {
    static const uint8_t lead[] = {0, 0xc0, 0xe0, 0xf0};
    size_t tail = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    out[0] = (char)(lead[tail] | code >> 6 * tail);
    for (size_t i = 1; i <= tail; i++)
        out[i] = (char)(0x80 | (code >> 6 * (tail - i) & 0x3f));
    return tail + 1;
}

/* Adds the byte or the entity at `text`, and returns the rest. */
static const char *add_decoded(sd_text *out, const char *text) {
    size_t length = entity_length(text);
    uint32_t code = length ? entity_code(text, length) : 0;
    char bytes[4];
    if (code)
        sd_text_append(out, bytes, put_character(bytes, code));
    else
        sd_text_append(out, *text == '\n' ? " " : text, 1);
    return text + (code ? length : 1);
}

void sd_dot_escape(sd_text *out, const char *text) {
    sd_text_cut(out, 0);
    /* cgraph leaves these two unquoted and then cannot read them: a byte-order mark, and a number without digits. */
    if (strcmp(text, "\xef\xbb\xbf") == 0 || strcmp(text, "-.") == 0) {
        sd_text_add(out, *text == '-' ? "-&#46;" : "&#xfeff;");
        return;
    }
    for (; *text; text++) {
        sd_text_append(out, text, 1);
        sd_text_add(out, *text == '\\' ? "\\" : entity_length(text) ? "amp;" : "");
    }
}

void sd_dot_unescape(sd_text *out, const char *string) {
    sd_text_cut(out, 0);
    while (*string)
        string = add_decoded(out, string + (string[0] == '\\' && string[1] == '\\'));
}

void sd_dot_strip_html(sd_text *out, const char *html) {
    sd_text_cut(out, 0);
    const char *gap = "", *line_break = " / ";
    while (*html) {
        if (*html == '<') {
            if (strncasecmp(html, "<br", 3) == 0 && !isalpha((unsigned char)html[3]) && out->length &&
                strlen(gap) <= 1) {
                gap = line_break;
                line_break = " ";
            }
            html += strcspn(html, ">");
            html += *html == '>';
        } else if (isspace((unsigned char)*html)) {
            gap = *gap || !out->length ? gap : " ";
            html++;
        } else {
            sd_text_add(out, gap);
            gap = "";
            html = add_decoded(out, html);
        }
    }
}

void sd_dot_unescape_tlc(sd_text *out, const char *string) {
    sd_text_cut(out, 0);
    for (; *string; string++) {
        bool escape = string[0] == '\\' && (string[1] == '\\' || string[1] == 'n');
        string += escape;
        sd_text_append(out, escape && *string == 'n' ? "\n" : string, 1);
    }
}
