/* Splitting a source into tokens. */
#include "lang/expr/lexer.h"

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
    sd_span_pass(&l->span, l->at, bytes);
    l->at += bytes;
}

static sd_status skip_blanks(lexer *l) {
    advance(l, (size_t)(sd_after_blanks(l->at) - l->at));
    if (sd_starts_with(l->at, "/*"))
        return sd_fail_at(l->err, SD_BAD_INPUT, l->span, "this comment is never closed");
    return SD_OK;
}

/* Letters include the two-byte characters from À on: accented Latin, Greek, Cyrillic. */
static size_t letter_size(const char *at) {
    unsigned char c = (unsigned char)*at;
    if (c == '_' || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z'))
        return 1;
    return c >= 0xc3 && c <= 0xdf ? 2 : 0;
}

size_t sd_word_size(const char *text) {
    size_t size = 0;
    for (size_t more; (more = sd_is_digit(text[size]) ? 1 : letter_size(text + size));)
        size += more;
    return size;
}

bool sd_is_word(const char *text, const char *word) {
    return sd_starts_with(text, word) && sd_word_size(text) == strlen(word);
}

static sd_status scan_name(lexer *l, size_t *size) {
    *size = sd_word_size(l->at);
    if (*size > SD_MAX_NAME_LENGTH)
        return sd_fail_at(l->err, SD_BAD_INPUT, l->span, "this name is longer than %d bytes", SD_MAX_NAME_LENGTH);
    return SD_OK;
}

static sd_status scan_number(lexer *l, size_t *size, int64_t *number) {
    for (; sd_is_digit(l->at[*size]); ++*size) {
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
        if (**symbol == *l->at && sd_starts_with(l->at, *symbol))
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
    } else if (sd_is_digit(*l->at)) {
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
