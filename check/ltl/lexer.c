/* Splits a formula into tokens. An atom is only delimited here: what it means is for the model's language to say. */
#include "check/ltl/lexer.h"

#include "base/text.h"

#include <string.h>

static const struct {
    const char *text;
    sd_ltl_token token;
} symbols[] = {
    {"(", SD_LTL_TOKEN_OPEN},     {")", SD_LTL_TOKEN_CLOSE},       {"!", SD_LTL_TOKEN_NOT},
    {"[]", SD_LTL_TOKEN_ALWAYS},  {"<>", SD_LTL_TOKEN_EVENTUALLY}, {"&&", SD_LTL_TOKEN_AND},
    {"/\\", SD_LTL_TOKEN_AND},    {"||", SD_LTL_TOKEN_OR},         {"\\/", SD_LTL_TOKEN_OR},
    {"->", SD_LTL_TOKEN_IMPLIES}, {"<->", SD_LTL_TOKEN_IFF},
};

static bool is_one_of(char c, const char *set) {
    return c && strchr(set, c);
}

static bool is_word(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || (c & 0x80);
}

static void consume(sd_ltl_lexer *lexer, size_t length) {
    sd_span_pass(&lexer->rest_span, lexer->rest, length);
    lexer->rest += length;
}

/* Up to the bracket that closes the one at the start; 0 if none does. */
static size_t group_length(const char *text) {
    size_t depth = 0;
    for (size_t i = 0; text[i]; i++)
        if (is_one_of(text[i], "(["))
            depth++;
        else if (is_one_of(text[i], ")]") && --depth == 0)
            return i + 1;
    return 0;
}

static size_t word_length(const char *text) {
    size_t length = 0;
    while (is_word(text[length]))
        length++;
    return length;
}

/* What follows the `.`, `!`, `?` or operator at the start of `text`, with it; 0 if that is no operand. */
static size_t field_length(const char *text) {
    size_t start = text[1] == '-' ? 2 : 1;
    size_t length = is_one_of(text[start], "([") ? group_length(text + start) : word_length(text + start);
    return length ? start + length : 0;
}

/* A word, its indices, and then fields, which may hold arithmetic: `c[i]!x.(i+1)%N`. */
static size_t name_length(const char *text) {
    size_t length = word_length(text);
    for (bool in_fields = false;;) {
        const char *rest = text + length;
        size_t more = 0;
        if (rest[0] == '[' && rest[1] != ']') {
            more = group_length(rest);
        } else if (is_one_of(rest[0], in_fields ? ".!?+-*/%" : ".!?")) {
            more = field_length(rest);
            in_fields = true;
        }
        if (!more)
            return length;
        length += more;
    }
}

/* `GF` is `G F`, but `Go` and `F.idle` are names. */
static bool starts_with_operator(const char *text) {
    size_t length = word_length(text);
    return length && strspn(text, "GFX") == length && text[length] != '.' && text[length] != '?';
}

static sd_status take(sd_ltl_lexer *lexer, sd_ltl_token token, size_t length) {
    lexer->token = token;
    lexer->length = length;
    consume(lexer, length);
    return SD_OK;
}

static sd_status take_quoted(sd_ltl_lexer *lexer, sd_error *err) {
    const char *end = lexer->rest + 1;
    while (*end && *end != '"')
        end += end[0] == '\\' && end[1] == '"' ? 2 : 1;
    if (!*end)
        return sd_fail_at(err, SD_BAD_INPUT, lexer->span, "this quote is never closed");
    return take(lexer, SD_LTL_TOKEN_QUOTED, (size_t)(end + 1 - lexer->rest));
}

sd_status sd_ltl_advance(sd_ltl_lexer *lexer, sd_error *err) {
    consume(lexer, (size_t)(sd_after_blanks(lexer->rest) - lexer->rest));
    const char *text = lexer->text = lexer->rest;
    lexer->span = lexer->rest_span;
    if (!*text)
        return take(lexer, SD_LTL_TOKEN_END, 0);
    if (*text == '"')
        return take_quoted(lexer, err);
    if (starts_with_operator(text))
        return take(lexer,
                    *text == 'G'   ? SD_LTL_TOKEN_ALWAYS
                    : *text == 'F' ? SD_LTL_TOKEN_EVENTUALLY
                                   : SD_LTL_TOKEN_NEXT,
                    1);
    if (is_one_of(*text, "URW") && text[1] == '!')
        return take(lexer, SD_LTL_TOKEN_NAME, 1); /* `a U!b` is no message on a channel U */
    if (is_word(*text))
        return take(lexer, SD_LTL_TOKEN_NAME, name_length(text));
    for (size_t i = 0; i < SD_LENGTH(symbols) && !sd_starts_with(text, "!="); i++)
        if (sd_starts_with(text, symbols[i].text))
            return take(lexer, symbols[i].token, strlen(symbols[i].text));
    sd_error_at(err, lexer->span, "'%c' is no operator of LTL", *text);
    sd_error_note(err, "an expression or an unusual label goes in double quotes: G \"x > 0\"");
    return SD_BAD_INPUT;
}

bool sd_ltl_at_word(const sd_ltl_lexer *lexer, const char *word) {
    return lexer->token == SD_LTL_TOKEN_NAME && lexer->length == strlen(word) && sd_starts_with(lexer->text, word);
}

bool sd_ltl_skip_operand(sd_ltl_lexer *lexer) {
    sd_error ignored;
    for (size_t depth = 0;;) {
        sd_ltl_token token = lexer->token;
        bool ends_operand = token == SD_LTL_TOKEN_NAME || token == SD_LTL_TOKEN_QUOTED || token == SD_LTL_TOKEN_CLOSE;
        if (token == SD_LTL_TOKEN_END || (!depth && (token == SD_LTL_TOKEN_CLOSE || token >= SD_LTL_TOKEN_AND)) ||
            sd_ltl_advance(lexer, &ignored) != SD_OK)
            return false;
        depth += token == SD_LTL_TOKEN_OPEN;
        depth -= token == SD_LTL_TOKEN_CLOSE;
        if (ends_operand && !depth)
            return true;
    }
}
