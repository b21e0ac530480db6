/* DVE's expressions. */
#include "lang/expr/parse.h"

const char *const sd_expr_symbols[] = {"->", "..", "==", "!=", "<=", ">=", "<<", ">>", "&&", "||", "(", ")", "[",
                                       "]",  "{",  "}",  ",",  ";",  ":",  ".",  "=",  "<",  ">",  "+", "-", "*",
                                       "/",  "%",  "&",  "|",  "^",  "~",  "!",  "?",  "@",  "#",  NULL};

/* Unlike C's, `&&` and `||` share a level, and so do `&`, `|` and `^`. */
const sd_infix sd_expr_operators[] = {
    {"imply", SD_OP_IMPLY, 1},   {"||", SD_OP_OR, 2},
    {"or", SD_OP_OR, 2},         {"&&", SD_OP_AND, 2},
    {"and", SD_OP_AND, 2},       {"|", SD_OP_BIT_OR, 3},
    {"&", SD_OP_BIT_AND, 3},     {"^", SD_OP_BIT_XOR, 3},
    {"==", SD_OP_EQUAL, 4},      {"!=", SD_OP_NOT_EQUAL, 4},
    {"<", SD_OP_LESS, 5},        {"<=", SD_OP_LESS_EQUAL, 5},
    {">", SD_OP_GREATER, 5},     {">=", SD_OP_GREATER_EQUAL, 5},
    {"<<", SD_OP_SHIFT_LEFT, 6}, {">>", SD_OP_SHIFT_RIGHT, 6},
    {"+", SD_OP_ADD, 7},         {"-", SD_OP_SUBTRACT, 7},
    {"*", SD_OP_MULTIPLY, 8},    {"/", SD_OP_DIVIDE, 8},
    {"%", SD_OP_REMAINDER, 8},   {0},
};

/* primary: "(" expression ")" | "true" | "false" | NUMBER | whatever the caller resolves */
static sd_status parse_primary(sd_parser *p, const sd_expr **out) {
    const sd_token *first = p->tokens.next;
    if (sd_accept(&p->tokens, "(")) {
        SD_TRY(sd_parse_expression(p, out));
        return sd_expect(&p->tokens, ")");
    }
    if (sd_accept(&p->tokens, "true") || sd_accept(&p->tokens, "false"))
        return sd_expr_constant(&p->factory, SD_TYPE_INT, sd_token_is(first, "true"), first->span, out);
    if (first->kind != SD_TOKEN_NUMBER)
        return p->resolve(p, out);
    if (first->number > INT32_MAX)
        return sd_fail_at(p->factory.err, SD_BAD_INPUT, first->span, "this number does not fit in 32 bits");
    p->tokens.next++;
    return sd_expr_constant(&p->factory, SD_TYPE_INT, (int32_t)first->number, first->span, out);
}

/* unary: ("-" | "~" | "!" | "not") unary | primary */
static sd_status parse_unary(void *parser, const sd_token *after, const sd_expr **out) {
    sd_parser *p = parser;
    sd_tokens *tokens = &p->tokens;
    const sd_token *first = tokens->next;
    SD_TRY(sd_nest(tokens));
    if (sd_accept(tokens, "-") || sd_accept(tokens, "~") || sd_accept(tokens, "!") || sd_accept(tokens, "not")) {
        sd_op op = sd_token_is(first, "-") ? SD_OP_NEGATE : sd_token_is(first, "~") ? SD_OP_COMPLEMENT : SD_OP_NOT;
        SD_TRY(parse_unary(p, after, out));
        SD_TRY(sd_expr_apply(&p->factory, op, *out, NULL, first->span, out));
    } else {
        SD_TRY(parse_primary(p, out));
    }
    tokens->nesting--;
    return SD_OK;
}

sd_status sd_parse_expression(sd_parser *parser, const sd_expr **out) {
    const sd_infix *table = parser->operators ? parser->operators : sd_expr_operators;
    return sd_parse_infix(&(sd_infix_grammar){table, &parser->tokens, &parser->factory, parse_unary, parser}, 0, out);
}

sd_status sd_parse_source(sd_parser *parser, const sd_source *source, const sd_expr **out) {
    SD_TRY(sd_lex(parser->factory.arena, source, &(sd_lexicon){.symbols = sd_expr_symbols}, &parser->tokens,
                  parser->factory.err));
    SD_TRY(sd_parse_expression(parser, out));
    return parser->tokens.next->kind == SD_TOKEN_END ? SD_OK : sd_unexpected(&parser->tokens, "an operator");
}
