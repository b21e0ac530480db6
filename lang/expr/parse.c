/* DVE's expressions, by precedence climbing. */
#include "lang/expr/parse.h"

const char *const sd_expr_symbols[] = {"->", "==", "!=", "<=", ">=", "<<", ">>", "&&", "||", "(", ")", "[",
                                       "]",  "{",  "}",  ",",  ";",  ":",  ".",  "=",  "<",  ">", "+", "-",
                                       "*",  "/",  "%",  "&",  "|",  "^",  "~",  "!",  "?",  "@", "#", NULL};

enum { UNARY = 9 };

typedef struct {
    const char *symbol;
    sd_op op;
    int level;
} notation;

/* Unlike C's, `&&` and `||` share a level, and so do `&`, `|` and `^`. */
static const notation notations[] = {
    {"imply", SD_OP_IMPLY, 1},
    {"||", SD_OP_OR, 2},
    {"or", SD_OP_OR, 2},
    {"&&", SD_OP_AND, 2},
    {"and", SD_OP_AND, 2},
    {"|", SD_OP_BIT_OR, 3},
    {"&", SD_OP_BIT_AND, 3},
    {"^", SD_OP_BIT_XOR, 3},
    {"==", SD_OP_EQUAL, 4},
    {"!=", SD_OP_NOT_EQUAL, 4},
    {"<", SD_OP_LESS, 5},
    {"<=", SD_OP_LESS_EQUAL, 5},
    {">", SD_OP_GREATER, 5},
    {">=", SD_OP_GREATER_EQUAL, 5},
    {"<<", SD_OP_SHIFT_LEFT, 6},
    {">>", SD_OP_SHIFT_RIGHT, 6},
    {"+", SD_OP_ADD, 7},
    {"-", SD_OP_SUBTRACT, 7},
    {"*", SD_OP_MULTIPLY, 8},
    {"/", SD_OP_DIVIDE, 8},
    {"%", SD_OP_REMAINDER, 8},
    {"-", SD_OP_NEGATE, UNARY},
    {"~", SD_OP_COMPLEMENT, UNARY},
    {"!", SD_OP_NOT, UNARY},
    {"not", SD_OP_NOT, UNARY},
};

static const notation *operator_at(const sd_token *token, bool unary) {
    for (size_t i = 0; i < SD_LENGTH(notations); i++)
        if ((notations[i].level == UNARY) == unary && sd_token_is(token, notations[i].symbol))
            return &notations[i];
    return NULL;
}

static sd_status parse_level(sd_parser *p, int level, const sd_expr **out);

static sd_status parse_operand(sd_parser *p, const sd_expr **out) {
    const sd_token *first = p->tokens.next;
    const notation *unary = operator_at(first, true);
    if (unary) {
        p->tokens.next++;
        SD_TRY(parse_level(p, UNARY, out));
        return sd_expr_apply(&p->factory, unary->op, *out, NULL, first->span, out);
    }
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

/* Takes in the next operator and its right side. A run of `&&`, or of `||`, becomes one node however long it is. */
static sd_status parse_infix(sd_parser *p, const notation *infix, const sd_expr **left) {
    SD_SCRATCH(scratch);
    sd_exprs operands = {0};
    sd_span span = p->tokens.next->span;
    const notation *next;
    SD_TRY(SD_PUSH(&scratch, operands, *left));
    do {
        const sd_expr *right;
        p->tokens.next++;
        SD_TRY(parse_level(p, infix->level + 1, &right));
        SD_TRY(SD_PUSH(&scratch, operands, right));
        next = operator_at(p->tokens.next, false);
    } while ((infix->op == SD_OP_AND || infix->op == SD_OP_OR) && next && next->op == infix->op);
    sd_expr shape = {.op = infix->op, .operands = operands.at, .count = (uint32_t)operands.count, .span = span};
    return sd_expr_new(&p->factory, shape, left);
}

static sd_status parse_level(sd_parser *p, int level, const sd_expr **out) {
    SD_TRY(sd_nest(&p->tokens));
    SD_TRY(parse_operand(p, out));
    for (const notation *infix; (infix = operator_at(p->tokens.next, false)) && infix->level >= level;)
        SD_TRY(parse_infix(p, infix, out));
    p->tokens.nesting--;
    return SD_OK;
}

sd_status sd_parse_expression(sd_parser *parser, const sd_expr **out) {
    return parse_level(parser, 0, out);
}

sd_status sd_parse_source(sd_parser *parser, const sd_source *source, const sd_expr **out) {
    SD_TRY(sd_lex(parser->factory.arena, source, sd_expr_symbols, &parser->tokens, parser->factory.err));
    SD_TRY(sd_parse_expression(parser, out));
    return parser->tokens.next->kind == SD_TOKEN_END ? SD_OK : sd_unexpected(&parser->tokens, "an operator");
}
