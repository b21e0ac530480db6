/* Splitting a source into tokens. */
#include "gen/expr/lexer.h"

#include "base/intern.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    const char *at;
    sd_span span; /* of `at` */
    const char *const *symbols;
    sd_interner texts;
    sd_error *err;
} lexer;

static void advance(lexer *l, size_t bytes) {
    for (; bytes; bytes--, l->at++) {
        if (*l->at == '\n') {
            l->span.last_line = ++l->span.line;
            l->span.column = 1;
        } else if ((*l->at & 0xc0) != 0x80) {
            l->span.column++;
        }
    }
}

static bool starts_with(const char *text, const char *start) {
    return *text == *start && !strncmp(text, start, strlen(start));
}

/* No-break spaces and byte-order marks come with pasted text, and cannot be seen. */
static size_t blank_size(const char *at) {
    if (*at && strchr(" \t\n\r\f\v", *at))
        return 1;
    return starts_with(at, "\xc2\xa0") ? 2 : starts_with(at, "\xef\xbb\xbf") ? 3 : 0;
}

static sd_status skip_blanks(lexer *l) {
    for (;;) {
        size_t size = blank_size(l->at);
        if (starts_with(l->at, "//")) {
            size = strcspn(l->at, "\n");
        } else if (starts_with(l->at, "/*")) {
            const char *end = strstr(l->at + 2, "*/");
            if (!end)
                return sd_fail_at(l->err, SD_BAD_INPUT, l->span, "this comment is never closed");
            size = (size_t)(end - l->at) + 2;
        }
        if (!size)
            return SD_OK;
        advance(l, size);
    }
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

/* Letters include the two-byte characters from À on: accented Latin, Greek, Cyrillic. */
static size_t letter_size(const char *at) {
    unsigned char c = (unsigned char)*at;
    if (c == '_' || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z'))
        return 1;
    return c >= 0xc3 && c <= 0xdf ? 2 : 0;
}

static sd_status scan_name(lexer *l, size_t *size) {
    for (size_t more; (more = is_digit(l->at[*size]) ? 1 : letter_size(l->at + *size));)
        *size += more;
    if (*size > SD_MAX_NAME_LENGTH)
        return sd_fail_at(l->err, SD_BAD_INPUT, l->span, "this name is longer than %d bytes", SD_MAX_NAME_LENGTH);
    return SD_OK;
}

static sd_status scan_number(lexer *l, size_t *size, int64_t *number) {
    for (; is_digit(l->at[*size]); ++*size) {
        *number = *number * 10 + l->at[*size] - '0';
        if (*number > -(int64_t)INT32_MIN)
            return sd_fail_at(l->err, SD_BAD_INPUT, l->span, "this number does not fit in 32 bits");
    }
    return SD_OK;
}

static sd_status scan_string(lexer *l, size_t *size) {
    *size = strcspn(l->at + 1, "\"\n") + 2;
    if (l->at[*size - 1] != '"')
        return sd_fail_at(l->err, SD_BAD_INPUT, l->span, "this string is never closed");
    return SD_OK;
}

static sd_status scan_symbol(lexer *l, size_t *size) {
    for (const char *const *symbol = l->symbols; *symbol; symbol++)
        if (starts_with(l->at, *symbol))
            *size = SD_MAX(*size, strlen(*symbol));
    if (*size)
        return SD_OK;
    if ((unsigned char)*l->at < ' ' || *l->at == 0x7f)
        return sd_fail_at(l->err, SD_BAD_INPUT, l->span, "unexpected control character %d", *l->at);
    int bytes = (int)sd_utf8_size(l->at, strnlen(l->at, 4));
    return sd_fail_at(l->err, SD_BAD_INPUT, l->span, "unexpected character '%.*s'", bytes, l->at);
}

static sd_status scan(lexer *l, sd_token *token) {
    size_t size = 0, quote = 0;
    *token = (sd_token){.kind = SD_TOKEN_END, .span = l->span};
    if (letter_size(l->at)) {
        token->kind = SD_TOKEN_NAME;
        SD_TRY(scan_name(l, &size));
    } else if (is_digit(*l->at)) {
        token->kind = SD_TOKEN_NUMBER;
        SD_TRY(scan_number(l, &size, &token->number));
    } else if (*l->at == '"') {
        token->kind = SD_TOKEN_STRING;
        quote = 1;
        SD_TRY(scan_string(l, &size));
    } else if (*l->at) {
        token->kind = SD_TOKEN_SYMBOL;
        SD_TRY(scan_symbol(l, &size));
    }
    uint32_t id;
    SD_TRY(sd_intern(&l->texts, l->at + quote, size - 2 * quote, &id));
    token->text = sd_interned(&l->texts, id);
    advance(l, size);
    return SD_OK;
}

sd_status sd_lex(sd_arena *arena, const sd_source *source, const char *const *symbols, sd_tokens *out, sd_error *err) {
    lexer l = {source->text, {source, 1, 1, 1}, symbols, {.arena = arena}, err};
    SD_VEC(sd_token) tokens = {0};
    sd_token token;
    do {
        sd_span after_last = l.span;
        SD_TRY(skip_blanks(&l));
        SD_TRY(scan(&l, &token));
        if (token.kind == SD_TOKEN_END)
            token.span = after_last; /* where something is missing */
        SD_TRY(SD_PUSH(arena, tokens, token));
    } while (token.kind != SD_TOKEN_END);
    *out = (sd_tokens){.next = tokens.at, .err = err};
    return SD_OK;
}

bool sd_token_is(const sd_token *token, const char *text) {
    return (token->kind == SD_TOKEN_NAME || token->kind == SD_TOKEN_SYMBOL) && !strcmp(token->text, text);
}

sd_span sd_token_span(const sd_token *first, const sd_token *last) {
    sd_span span = first->span;
    span.last_line = last->span.last_line;
    return span;
}

bool sd_accept(sd_tokens *tokens, const char *text) {
    bool found = sd_token_is(tokens->next, text);
    tokens->next += found;
    return found;
}

void sd_error_unexpected(const sd_tokens *tokens, const char *what) {
    const sd_token *found = tokens->next;
    char quote = found->kind == SD_TOKEN_STRING ? '"' : '\'';
    if (found->kind == SD_TOKEN_END)
        sd_error_at(tokens->err, found->span, "expected %s, found the end of the text", what);
    else
        sd_error_at(tokens->err, found->span, "expected %s, found %c%s%c", what, quote, found->text, quote);
}

sd_status sd_expect(sd_tokens *tokens, const char *text) {
    if (sd_accept(tokens, text))
        return SD_OK;
    char quoted[64];
    snprintf(quoted, sizeof quoted, "'%s'", text);
    return sd_unexpected(tokens, quoted);
}

sd_status sd_expect_name(sd_tokens *tokens, const char *what, const sd_token **out) {
    if (tokens->next->kind != SD_TOKEN_NAME)
        return sd_unexpected(tokens, what);
    *out = tokens->next++;
    return SD_OK;
}

sd_status sd_nest(sd_tokens *tokens) {
    if (++tokens->nesting <= SD_MAX_NESTING)
        return SD_OK;
    return sd_fail_at(tokens->err, SD_BAD_INPUT, tokens->next->span, "this is nested more than %d deep",
                      SD_MAX_NESTING);
}
