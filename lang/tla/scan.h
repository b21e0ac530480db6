/* Just enough of TLA+'s lexical rules to find the words of a module or a configuration. TLC does the parsing. */
#ifndef SD_LANG_TLA_SCAN_H
#define SD_LANG_TLA_SCAN_H

#include "base/text.h"

/* A word, a string, or any other character. At the end of the text its length is 0. */
typedef struct {
    const char *at;
    size_t length;
} sd_tla_token;

/* The first token of a text, after any blanks and comments. */
sd_tla_token sd_tla_scan(const char *text);
/* The name in the first `---- MODULE Name`; its length is 0 if there is none. */
sd_tla_token sd_tla_module_name(const char *text);
bool sd_tla_is_word(sd_tla_token token);

static inline sd_tla_token sd_tla_next(sd_tla_token token) {
    return sd_tla_scan(token.at + token.length);
}

static inline bool sd_tla_token_is(sd_tla_token token, const char *text) {
    return token.length == strlen(text) && sd_starts_with(token.at, text);
}

#endif
