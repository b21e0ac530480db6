/* Joins continued lines, drops comments, and splits what is left. */
#include "lang/promela/text/scan.h"

#include "base/text.h"
#include "lang/expr/lexer.h"

bool sd_pp_is(const pp_token *token, const char *text) {
    return token->kind != PP_END && !strcmp(token->text, text);
}

bool sd_pp_accept(pp_range *range, const char *text) {
    if (range->next == range->end || !sd_pp_is(range->next, text))
        return false;
    range->next++;
    return true;
}

size_t sd_pp_quoted_size(const char *text) {
    for (size_t size = 1; text[size] && text[size] != '\n'; size++) {
        if (text[size] == text[0])
            return size + 1;
        size += text[size] == '\\' && text[size + 1] && text[size + 1] != '\n';
    }
    return 0;
}

/* A number takes in all letters and dots, and the sign of an exponent. */
static size_t number_size(const char *text) {
    for (size_t size = 1;; size++) {
        size += sd_word_size(text + size);
        bool is_sign = (text[size] == '+' || text[size] == '-') && strchr("eEpP", text[size - 1]);
        if (text[size] != '.' && !is_sign)
            return size;
    }
}

size_t sd_pp_token_size(const char *text, pp_kind *kind) {
    static const char *const symbols[] = {"...", "<<=", ">>=", "->", "++", "--", "<<", ">>", "<=", ">=", "==", "!=",
                                          "&&",  "||",  "*=",  "/=", "%=", "+=", "-=", "&=", "^=", "|=", "##", "::"};
    size_t size;
    if (sd_is_digit(text[text[0] == '.'])) {
        *kind = PP_NUMBER;
        return number_size(text);
    }
    if ((size = sd_word_size(text))) {
        *kind = PP_NAME;
        return size;
    }
    if (*text == '"' || *text == '\'') {
        *kind = PP_QUOTED;
        return (size = sd_pp_quoted_size(text)) ? size : strcspn(text, "\n");
    }
    *kind = PP_SYMBOL;
    for (size_t i = 0; i < SD_LENGTH(symbols); i++)
        if (*symbols[i] == *text && sd_starts_with(text, symbols[i]))
            return strlen(symbols[i]);
    size = sd_utf8_size(text, strnlen(text, 4));
    return size ? size : 1;
}

/* What follows any continuations. As in GCC, blanks may stand between a backslash and its line end. */
static const char *after_continuations(const char *text) {
    while (*text == '\\') {
        const char *end = text + 1 + strspn(text + 1, " \t");
        if (*end != '\n')
            break;
        text = end + 1;
    }
    return text;
}

/* One place, both in the text with its lines joined and in the source. */
typedef struct {
    const char *joined, *original;
    sd_span span;
} cursor;

static void advance(cursor *c, size_t bytes) {
    const char *from = c->original;
    c->joined += bytes;
    for (c->original = after_continuations(from); bytes; bytes--)
        c->original = after_continuations(c->original + 1);
    sd_span_pass(&c->span, from, (size_t)(c->original - from));
}

/* Passes blanks and comments, and notes them in the token that follows. */
static sd_status skip_blanks(cursor *c, pp_token *token, sd_error *err) {
    for (;; token->after_blank = true) {
        const char *at = c->joined;
        if (sd_blank_size(at)) {
            token->starts_line |= *at == '\n';
            advance(c, sd_blank_size(at));
        } else if (sd_starts_with(at, "//")) {
            advance(c, strcspn(at, "\n"));
        } else if (sd_starts_with(at, "/*")) {
            const char *end = strstr(at + 2, "*/");
            if (!end)
                return sd_fail_at(err, SD_BAD_INPUT, c->span, "this comment is never closed");
            advance(c, (size_t)(end + 2 - at));
        } else {
            return SD_OK;
        }
    }
}

sd_status sd_pp_scan(sd_arena *arena, sd_interner *texts, const sd_source *source, size_t most, pp_tokens *out,
                     sd_error *err) {
    SD_SCRATCH(scratch);
    char *joined;
    SD_TRY(SD_NEW(&scratch, joined, source->length + 1));
    size_t length = 0;
    for (const char *at = after_continuations(source->text); *at; at = after_continuations(at + 1))
        joined[length++] = *at;

    cursor c = {joined, source->text, {source, 1, 1, 1}};
    advance(&c, 0);
    for (*out = (pp_tokens){0}; out->count <= most;) {
        pp_token token = {.macro = SD_NONE, .starts_line = !out->count};
        SD_TRY(skip_blanks(&c, &token, err));
        if (!*c.joined)
            break;
        size_t size = sd_pp_token_size(c.joined, &token.kind);
        uint32_t id;
        SD_TRY(sd_intern(texts, c.joined, size, &id));
        token.text = sd_interned(texts, id);
        token.span = token.written = c.span;
        token.line = c.span.line;
        SD_TRY(SD_PUSH(arena, *out, token));
        advance(&c, size);
    }
    return SD_OK;
}
