#include "lang/promela/text/condition.h"

#include "base/text.h"
#include "lang/expr/lexer.h"

#include <stdlib.h>

typedef struct {
    uint64_t bits;
    bool is_unsigned;
} value;

typedef struct {
    pp_range tokens;
    const pp_token *directive;
    uint32_t nesting;
    sd_error *err;
} evaluator;

/* How tightly the operators bind that are not in the table of precedence(). */
enum { COMMA = 1, CONDITIONAL = 2, PREFIX = 13 };

/* 0 for a token that is no infix operator. */
static int precedence(const pp_token *token) {
    static const char *const levels[][4] = {
        {","},        {"?"},      {"||"},         {"&&"}, {"|"}, {"^"}, {"&"}, {"==", "!="}, {"<", ">", "<=", ">="},
        {"<<", ">>"}, {"+", "-"}, {"*", "/", "%"}};
    for (size_t level = 0; level < SD_LENGTH(levels); level++)
        for (size_t i = 0; i < SD_LENGTH(levels[0]) && levels[level][i]; i++)
            if (sd_pp_is(token, levels[level][i]))
                return (int)level + 1;
    return 0;
}

static sd_status unexpected(const evaluator *e, const char *what) {
    if (e->tokens.next == e->tokens.end)
        return sd_fail_at(e->err, SD_BAD_INPUT, e->directive->span, "expected %s, found the end of the #%s", what,
                          e->directive->text);
    return sd_fail_at(e->err, SD_BAD_INPUT, e->tokens.next->span, "expected %s in this #%s, found '%s'", what,
                      e->directive->text, sd_clip(e->tokens.next->text, 60).text);
}

static bool read_integer(const char *text, value *out) {
    char *suffix;
    bool is_binary = text[0] == '0' && (text[1] | 0x20) == 'b' && sd_is_digit(text[2]);
    out->bits = is_binary ? strtoull(text + 2, &suffix, 2) : strtoull(text, &suffix, 0);
    out->is_unsigned = strpbrk(suffix, "uU") || out->bits > INT64_MAX;
    return !suffix[strspn(suffix, "uUlL")];
}

static bool read_character(const char *text, value *out) {
    static const char letters[] = "abfnrtv", meanings[] = "\a\b\f\n\r\t\v";
    if (text[0] != '\'' || !sd_pp_quoted_size(text))
        return false;
    bool is_escaped = text[1] == '\\';
    const char *at = text + 1 + is_escaped, *letter = is_escaped ? strchr(letters, *at) : NULL;
    char *end = NULL;
    long code = letter ? meanings[letter - letters] : *at;
    if (is_escaped && (*at == 'x' || sd_is_digit(*at)))
        code = *at == 'x' ? strtol(at + 1, &end, 16) : strtol(at, &end, 8);
    *out = (value){(uint64_t)(int8_t)code, false};
    return !strcmp(end ? end : at + 1, "'");
}

static value truth(bool holds) {
    return (value){holds, false};
}

static bool is_negative(value v) {
    return !v.is_unsigned && v.bits > INT64_MAX;
}

/* As in GCC, a negative count shifts the other way. */
static value shift(value v, value count, bool is_left) {
    uint64_t by = is_negative(count) ? -count.bits : count.bits, fill = is_negative(v) ? UINT64_MAX : 0;
    if (is_left != is_negative(count))
        return (value){by < 64 ? v.bits << by : 0, v.is_unsigned};
    return (value){by < 64 ? ((v.bits ^ fill) >> by) ^ fill : fill, v.is_unsigned};
}

/* Both have the same type. A division by zero gives 0. */
static uint64_t divide(value a, value b, bool wants_remainder) {
    uint64_t x = is_negative(a) ? -a.bits : a.bits, y = is_negative(b) ? -b.bits : b.bits;
    if (!y)
        return 0;
    uint64_t result = wants_remainder ? x % y : x / y;
    return is_negative(a) != (is_negative(b) && !wants_remainder) ? -result : result;
}

static value apply(const char *op, value a, value b) {
    if (!strcmp(op, "<<") || !strcmp(op, ">>"))
        return shift(a, b, op[0] == '<');
    if (op[0] == ',')
        return b;
    bool is_unsigned = a.is_unsigned = b.is_unsigned = a.is_unsigned || b.is_unsigned;
    bool is_less = is_unsigned ? a.bits < b.bits : (int64_t)a.bits < (int64_t)b.bits, is_equal = a.bits == b.bits;
    switch (op[0]) {
    case '|':
        return op[1] ? truth(a.bits || b.bits) : (value){a.bits | b.bits, is_unsigned};
    case '&':
        return op[1] ? truth(a.bits && b.bits) : (value){a.bits & b.bits, is_unsigned};
    case '^':
        return (value){a.bits ^ b.bits, is_unsigned};
    case '=':
        return truth(is_equal);
    case '!':
        return truth(!is_equal);
    case '<':
        return truth(is_less || (op[1] && is_equal));
    case '>':
        return truth(!is_less && (op[1] || !is_equal));
    case '+':
        return (value){a.bits + b.bits, is_unsigned};
    case '-':
        return (value){a.bits - b.bits, is_unsigned};
    case '*':
        return (value){a.bits * b.bits, is_unsigned};
    default:
        return (value){divide(a, b, op[0] == '%'), is_unsigned};
    }
}

static sd_status expression(evaluator *e, int weakest, bool is_live, value *out);

/* operand: NAME | NUMBER | CHARACTER | "(" expression ")" | ("+" | "-" | "~" | "!") operand */
static sd_status operand(evaluator *e, bool is_live, value *out) {
    const pp_token *token = e->tokens.next;
    *out = truth(false);
    if (token == e->tokens.end)
        return unexpected(e, "a value");
    if (sd_pp_accept(&e->tokens, "(")) {
        SD_TRY(expression(e, COMMA, is_live, out));
        return sd_pp_accept(&e->tokens, ")") ? SD_OK : unexpected(e, "')'");
    }
    char op = token->text[0];
    if (!token->text[1] && strchr("+-~!", op)) {
        e->tokens.next++;
        SD_TRY(expression(e, PREFIX, is_live, out));
        if (op == '!')
            *out = truth(!out->bits);
        else if (op != '+')
            out->bits = op == '-' ? -out->bits : ~out->bits;
        return SD_OK;
    }
    if (token->kind != PP_NAME && !(token->kind == PP_NUMBER ? read_integer : read_character)(token->text, out))
        return unexpected(e, "an integer");
    e->tokens.next++;
    return SD_OK;
}

/* After the `?`: expression ":" expression */
static sd_status branches(evaluator *e, bool is_live, value *condition) {
    value yes, no;
    SD_TRY(expression(e, COMMA, is_live && condition->bits, &yes));
    if (!sd_pp_accept(&e->tokens, ":"))
        return unexpected(e, "':'");
    SD_TRY(expression(e, CONDITIONAL, is_live && !condition->bits, &no));
    *condition = (value){condition->bits ? yes.bits : no.bits, yes.is_unsigned || no.is_unsigned};
    return SD_OK;
}

/* Reads the operators that bind at least as tightly as `weakest`. Only a live operand, one whose value is needed, may
 * not divide by zero. */
static sd_status expression(evaluator *e, int weakest, bool is_live, value *out) {
    if (++e->nesting > SD_MAX_NESTING)
        return sd_fail_at(e->err, SD_BAD_INPUT, e->directive->span, "this #%s is nested more than %s deep",
                          e->directive->text, sd_grouped(SD_MAX_NESTING).text);
    SD_TRY(operand(e, is_live, out));
    for (int level; e->tokens.next != e->tokens.end && (level = precedence(e->tokens.next)) >= weakest;) {
        const pp_token *op = e->tokens.next++;
        if (level == CONDITIONAL) {
            SD_TRY(branches(e, is_live, out));
            continue;
        }
        value right;
        SD_TRY(expression(e, level + 1, is_live && !sd_pp_is(op, out->bits ? "||" : "&&"), &right));
        if (is_live && !right.bits && (sd_pp_is(op, "/") || sd_pp_is(op, "%")))
            return sd_fail_at(e->err, SD_BAD_INPUT, op->span, "this #%s divides by zero", e->directive->text);
        *out = apply(op->text, *out, right);
    }
    e->nesting--;
    return SD_OK;
}

sd_status sd_pp_evaluate(pp_range tokens, const pp_token *directive, bool *holds, sd_error *err) {
    evaluator e = {.tokens = tokens, .directive = directive, .err = err};
    value result;
    SD_TRY(expression(&e, COMMA, true, &result));
    *holds = result.bits != 0;
    return e.tokens.next == e.tokens.end ? SD_OK : unexpected(&e, "an operator");
}
