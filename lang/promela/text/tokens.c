#include "lang/promela/text/tokens.h"

#include "base/text.h"

/* ---- Printing ---- */

/* Whether GCC puts a blank between two tokens that a macro has brought together. It knows only C's symbols, so that
 * `!` and `!` do become Promela's `!!`. */
static bool would_join(const pp_token *left, const pp_token *right) {
    char first = right->text[0];
    if (left->kind == PP_NAME || left->kind == PP_NUMBER)
        return right->kind != PP_SYMBOL || (left->kind == PP_NUMBER && strchr(".+-", first));
    if (left->kind != PP_SYMBOL || strlen(left->text) > 2)
        return false;
    if (sd_pp_is(left, "."))
        return first == '.' || right->kind == PP_NUMBER;
    char both[4] = {left->text[0], left->text[1]};
    both[strlen(both)] = first;
    pp_kind kind;
    return sd_pp_token_size(both, &kind) == strlen(both);
}

/* Notes in `starts` where each token is in the text. A token goes on a new line if it is from another line, and there
 * is a gap before it. So the lines of a macro call become one, and a comment or a backslash hides no line end. */
static sd_status print(const pp_tokens *tokens, sd_text *text, size_t *starts, const char **out) {
    uint32_t line = 0;
    for (size_t i = 0; i < tokens->count; i++) {
        const pp_token *token = &tokens->at[i];
        if (!i || (token->line != line && (token->after_blank || token->after_boundary)) || token->starts_line) {
            sd_text_add(text, "\n");
            line = token->line;
        } else if (token->after_blank || (token->after_boundary && would_join(token - 1, token))) {
            sd_text_add(text, " ");
        }
        starts[i] = text->length;
        sd_text_add(text, token->text);
    }
    return sd_text_finish(text, out);
}

/* ---- Splitting ---- */

static sd_status scan_number(const char *at, sd_token *token, size_t *size, sd_error *err) {
    for (*size = 0; sd_is_digit(at[*size]); ++*size) {
        token->number = token->number * 10 + at[*size] - '0';
        if (token->number > INT64_MAX / 100)
            return sd_fail_at(err, SD_BAD_INPUT, token->span, "this number does not fit in 32 bits");
    }
    if (token->number > -(int64_t)INT32_MIN)
        token->number = (int32_t)(uint32_t)token->number; /* Spin reads 4294967295 as -1 */
    return SD_OK;
}

/* Spin knows four escapes. Any other character after a backslash stands for itself, so that '\0' is '0'. */
static sd_status scan_character(const char *at, sd_token *token, size_t *size, sd_error *err) {
    static const char letters[] = "nrtf", meanings[] = "\n\r\t\f";
    bool is_escaped = at[1] == '\\';
    *size = sd_pp_quoted_size(at);
    if (*size != 3U + is_escaped)
        return sd_fail_at(err, SD_BAD_INPUT, token->span, "expected one character between apostrophes, as in 'a'");
    const char *letter = is_escaped ? strchr(letters, at[2]) : NULL;
    token->number = (unsigned char)(letter ? meanings[letter - letters] : at[*size - 2]);
    return SD_OK;
}

/* Every visible ASCII character is one, so that the parser can come as far as embedded C, and say what is wrong. */
static sd_status scan_symbol(const char *at, const sd_token *token, size_t *size, sd_error *err) {
    static const char *const symbols[] = {
        "<->", "::", "->", "..", "++", "--", "==", "!=", "<=", ">=", "<<", ">>", "&&", "||", "!!", "??", "/\\", "\\/"};
    unsigned char first = (unsigned char)*at;
    if (first < ' ' || first >= 0x7f) {
        sd_error_character(err, token->span, at);
        return SD_BAD_INPUT;
    }
    *size = 1;
    for (size_t i = 0; i < SD_LENGTH(symbols) && *size == 1; i++)
        if (*symbols[i] == *at && sd_starts_with(at, symbols[i]))
            *size = strlen(symbols[i]);
    return SD_OK;
}

/* Fills in all but the token's span. */
static sd_status scan(pp_state *state, const char *at, sd_token *token, size_t *size) {
    if (sd_is_digit(*at) || *at == '\'') {
        token->kind = SD_TOKEN_NUMBER;
        SD_TRY((*at == '\'' ? scan_character : scan_number)(at, token, size, state->err));
    } else if (*at == '"') {
        token->kind = SD_TOKEN_STRING;
        if (!(*size = sd_pp_quoted_size(at)))
            return sd_fail_at(state->err, SD_BAD_INPUT, token->span, "this string is never closed");
    } else if ((*size = sd_word_size(at))) {
        token->kind = SD_TOKEN_NAME;
        if (*size > SD_MAX_NAME_LENGTH)
            return sd_fail_at(state->err, SD_BAD_INPUT, token->span, "this name is longer than %d bytes",
                              SD_MAX_NAME_LENGTH);
    } else {
        token->kind = SD_TOKEN_SYMBOL;
        SD_TRY(scan_symbol(at, token, size, state->err));
    }
    size_t quote = token->kind == SD_TOKEN_STRING;
    uint32_t id;
    SD_TRY(sd_intern(&state->texts, at + quote, *size - 2 * quote, &id));
    token->text = sd_interned(&state->texts, id);
    return SD_OK;
}

static bool is_same_place(sd_span a, sd_span b) {
    return a.source == b.source && a.line == b.line && a.column == b.column;
}

static void warn_of_hidden_macro(const sd_observer *observer, const sd_token *name, const pp_token *number) {
    sd_error text;
    sd_error_at(&text, name->span,
                "the macro '%s' is not replaced here, since the C preprocessor takes '%s' for a number", name->text,
                sd_clip(number->text, 60).text);
    sd_error_note(&text, "put a blank before '%s'", name->text);
    sd_warn(observer, SD_WARN_MODEL_TEXT, &text);
}

sd_status sd_pp_to_promela(sd_arena *arena, pp_state *state, const pp_tokens *tokens, const sd_source *source,
                           const sd_observer *observer, pml_tokens *out) {
    SD_SCRATCH(scratch);
    size_t *starts, current = 0, size;
    const char *text;
    SD_TRY(SD_NEW(&scratch, starts, tokens->count));
    SD_TRY(print(tokens, &(sd_text){.arena = &scratch}, starts, &text));

    *out = (pml_tokens){0};
    sd_span end = {source, 1, 1, 1};
    for (const char *at = text; *at; at += size) {
        at += *at == ' ' || *at == '\n';
        while (current + 1 < tokens->count && text + starts[current + 1] <= at)
            current++;
        const pp_token *from = &tokens->at[current];
        sd_token token = {.span = from->span};
        pml_provenance provenance = {at[-1] == '\n', at[-1] == '\n' || at[-1] == ' ', from->written, from->macro, NULL};
        provenance.written.column += (uint32_t)(at - text - (ptrdiff_t)starts[current]);
        bool is_in_place = is_same_place(from->span, from->written);
        if (is_in_place)
            token.span = provenance.written;
        SD_TRY(scan(state, at, &token, &size));
        if (from->kind == PP_NUMBER && token.kind == SD_TOKEN_NAME && sd_pp_find(state->definitions, token.text))
            warn_of_hidden_macro(observer, &token, from);
        SD_TRY(SD_PUSH(arena, out->tokens, token));
        SD_TRY(SD_PUSH(arena, out->provenance, provenance));
        end = token.span;
        if (is_in_place)
            sd_span_pass(&end, at, size);
    }
    SD_TRY(SD_PUSH(arena, out->tokens, (sd_token){.kind = SD_TOKEN_END, .text = "", .span = end}));
    return SD_PUSH(arena, out->provenance, (pml_provenance){true, true, end, SD_NONE, NULL});
}
