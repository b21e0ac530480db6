#include "lang/tla/scan.h"

#include <ctype.h>

static bool is_in_word(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

bool sd_tla_is_word(sd_tla_token token) {
    return is_in_word(*token.at);
}

/* Comments in (* and *) nest. */
static const char *after_comments(const char *at) {
    for (size_t depth = 0; *at;) {
        if (sd_starts_with(at, "(*") || (depth && sd_starts_with(at, "*)"))) {
            depth = *at == '(' ? depth + 1 : depth - 1;
            at += 2;
        } else if (!depth && sd_starts_with(at, "\\*")) {
            at = strchrnul(at, '\n');
        } else if (depth || isspace((unsigned char)*at)) {
            at++;
        } else {
            break;
        }
    }
    return at;
}

sd_tla_token sd_tla_scan(const char *text) {
    const char *at = after_comments(text), *end = at + (*at != '\0');
    while (is_in_word(*at) && is_in_word(*end))
        end++;
    if (*at == '"') {
        while (*end && *end != '"' && *end != '\n')
            end += *end == '\\' && end[1] ? 2 : 1;
        end += *end == '"';
    }
    return (sd_tla_token){at, (size_t)(end - at)};
}

sd_tla_token sd_tla_module_name(const char *text) {
    for (const char *at = text; (at = strstr(at, "----"));) {
        at += strspn(at, "-");
        at += strspn(at, " \t");
        if (!sd_starts_with(at, "MODULE") || is_in_word(at[strlen("MODULE")]))
            continue;
        sd_tla_token name = sd_tla_scan(at + strlen("MODULE"));
        return sd_tla_is_word(name) ? name : (sd_tla_token){at, 0};
    }
    return (sd_tla_token){text, 0};
}
