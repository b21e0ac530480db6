#include "lts/label.h"

#include <ctype.h>
#include <string.h>

/* The slash between input and output: one with blanks around it, else the first outside brackets. Or NULL. */
static const char *mealy_slash(const char *label) {
    const char *first = NULL;
    size_t depth = 0;
    for (const char *at = label; *at; at++) {
        if (strchr("([{", *at))
            depth++;
        else if (strchr(")]}", *at))
            depth -= depth > 0;
        if (*at != '/' || depth)
            continue;
        if (at > label && at[-1] == ' ' && at[1] == ' ')
            return at;
        first = first ? first : at;
    }
    return first;
}

bool sd_labels_are_mealy(const char *const *labels, uint32_t count) {
    bool any = false;
    for (uint32_t l = 0; l < count; l++) {
        bool has_output = mealy_slash(labels[l]);
        if (!has_output && strcmp(labels[l], SD_TAU) != 0 && strcmp(labels[l], SD_INIT) != 0)
            return false;
        any |= has_output;
    }
    return any;
}

static bool starts_word(const char *text, const char *word) {
    size_t length = strlen(word);
    return strncmp(text, word, length) == 0 && (!text[length] || text[length] == '.');
}

/* A dot also separates names, as in "P.from.to", so it starts the arguments only if a value follows it. */
static bool starts_value(const char *text) {
    return isdigit((unsigned char)*text) || *text == '-' || *text == '[' || starts_word(text, "true") ||
           starts_word(text, "false");
}

static size_t event_length(const char *label) {
    for (const char *at = label; *at; at++) {
        if (at == label)
            continue;
        if (*at == '!' || *at == '?')
            return (size_t)(at - label) + (at[-1] != ' '); /* CSP#'s "c!1", or CADP's "GATE !1" */
        if (*at == '(' || (*at == '.' && starts_value(at + 1)) || (*at == ';' && strchr(at, '=')))
            return (size_t)(at - label);
    }
    return strlen(label);
}

sd_label_parts sd_label_split(const sd_lts *lts, uint32_t label) {
    const char *text = lts->labels[label], *slash = lts->mealy ? mealy_slash(text) : NULL;
    size_t length = slash ? (size_t)(slash - text) : event_length(text);
    const char *rest = text + length + (slash != NULL);
    while (length && text[length - 1] == ' ')
        length--;
    return (sd_label_parts){length, rest + strspn(rest, " ")};
}
