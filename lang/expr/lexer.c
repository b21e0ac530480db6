/* Splitting a source into tokens. */
#include "lang/expr/lexer.h"

#include "base/intern.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

enum { MOST_STRAY_WARNINGS = 10 };

typedef struct {
    const char *at;
    sd_span span; /* of `at` */
    const sd_lexicon *lexicon;
    sd_interner texts;
    uint32_t stray_count;
    sd_error *err;
} lexer;

static void advance(lexer *l, size_t bytes) {
    sd_span_pass(&l->span, l->at, bytes);
    l->at += bytes;
}

/* Of the character that starts a well-formed text, which is not ASCII. */
static uint32_t code_point(const char *at) {
    size_t size = sd_utf8_size(at, strnlen(at, 4));
    uint32_t code = (unsigned char)*at & (0x7fU >> size);
    for (size_t i = 1; i < size; i++)
        code = code << 6 | ((unsigned char)at[i] & 0x3f);
    return code;
}

/* Letters include the two-byte characters from À on: accented Latin, Greek, Cyrillic. The exceptions look like
 * operators: ×, ÷, the modifiers such as ˂ and ˆ, and the Greek question mark and raised dot. */
static size_t letter_size(const char *at) {
    unsigned char c = (unsigned char)*at;
    if (c == '_' || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z'))
        return 1;
    if (c < 0xc3 || c > 0xdf)
        return 0;
    uint32_t code = code_point(at);
    return code == 0xd7 || code == 0xf7 || (code >= 0x2c2 && code <= 0x2ff) || code == 0x37e || code == 0x387 ? 0 : 2;
}

void sd_error_character(sd_error *err, sd_span span, const char *at) {
    unsigned char first = (unsigned char)*at;
    if (first < ' ' || first == 0x7f)
        sd_error_at(err, span, "unexpected control character %d", first);
    else
        sd_error_at(err, span, "unexpected character '%.*s'", (int)sd_utf8_size(at, strnlen(at, 4)), at);
    if (first > 0x7f)
        sd_error_note(err, "it is U+%04X, which is not ASCII", code_point(at));
}

/* The bytes of the characters that come next and are skipped, though they are no blanks. */
static size_t stray_size(const lexer *l) {
    const char *at = l->at;
    size_t size = 0;
    while (l->lexicon->skips_stray && (unsigned char)at[size] > 0x7f && !sd_blank_size(at + size) &&
           (l->lexicon->skips_letters || !letter_size(at + size)))
        size += SD_MAX(sd_utf8_size(at + size, strnlen(at + size, 4)), 1);
    return size;
}

static void warn_of_stray(lexer *l, size_t size) {
    if (++l->stray_count > MOST_STRAY_WARNINGS)
        return;
    sd_error warning;
    sd_error_at(&warning, l->span, "skipped '%.*s' (U+%04X%s), which is not ASCII",
                (int)SD_MIN(size, sd_utf8_fit(l->at, 40)), l->at, code_point(l->at),
                sd_utf8_count(l->at, size) > 1 ? " and more" : "");
    if (l->stray_count == MOST_STRAY_WARNINGS)
        sd_error_note(&warning, "any further such characters in this file are skipped without a warning");
    sd_warn(l->lexicon->observer, SD_WARN_MODEL_TEXT, &warning);
}

static sd_status skip_blanks(lexer *l) {
    for (size_t stray = 1; stray; advance(l, stray)) {
        advance(l, (size_t)(sd_after_blanks(l->at) - l->at));
        if ((stray = stray_size(l)))
            warn_of_stray(l, stray);
    }
    if (sd_starts_with(l->at, "/*"))
        return sd_fail_at(l->err, SD_BAD_INPUT, l->span, "this comment is never closed");
    return SD_OK;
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
    for (size_t i = 0; l->lexicon->skips_letters && i < *size; i++)
        if ((unsigned char)l->at[i] > 0x7f)
            *size = i;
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
    *size = strcspn(l->at + 1, (char[]){*l->at, '\n', 0}) + 2;
    if (l->at[*size - 1] != *l->at)
        return sd_fail_at(l->err, SD_BAD_INPUT, l->span, "this string is never closed");
    return SD_OK;
}

static sd_status scan_symbol(lexer *l, size_t *size) {
    for (const char *const *symbol = l->lexicon->symbols; *symbol; symbol++)
        if (**symbol == *l->at && sd_starts_with(l->at, *symbol))
            *size = SD_MAX(*size, strlen(*symbol));
    if (*size)
        return SD_OK;
    sd_error_character(l->err, l->span, l->at);
    return SD_BAD_INPUT;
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
    } else if (*l->at == '"' || (*l->at == '\'' && l->lexicon->has_single_quotes)) {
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

sd_status sd_lex(sd_arena *arena, const sd_source *source, const sd_lexicon *lexicon, sd_tokens *out, sd_error *err) {
    lexer l = {source->text, {source, 1, 1, 1}, lexicon, {.arena = arena}, .err = err};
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
