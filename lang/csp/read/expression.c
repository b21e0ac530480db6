/* The grammar of expressions. */
#include "base/text.h"
#include "lang/csp/read/parser.h"
#include "lang/expr/infix.h"
#include "lang/expr/machine.h"

enum { LEVEL_OR = 1, LEVEL_AND, LEVEL_XOR, LEVEL_BITS, LEVEL_EQUAL, LEVEL_ORDER, LEVEL_ADD, LEVEL_MULTIPLY };

const sd_infix sd_csp_operators[] = {
    {"||", SD_OP_OR, LEVEL_OR},
    {"&&", SD_OP_AND, LEVEL_AND},
    {"xor", SD_OP_XOR, LEVEL_XOR},
    {"&", SD_OP_BIT_AND, LEVEL_BITS},
    {"|", SD_OP_BIT_OR, LEVEL_BITS},
    {"^", SD_OP_BIT_XOR, LEVEL_BITS},
    {"==", SD_OP_EQUAL, LEVEL_EQUAL},
    {"!=", SD_OP_NOT_EQUAL, LEVEL_EQUAL},
    {"<", SD_OP_LESS, LEVEL_ORDER},
    {"<=", SD_OP_LESS_EQUAL, LEVEL_ORDER},
    {">", SD_OP_GREATER, LEVEL_ORDER},
    {">=", SD_OP_GREATER_EQUAL, LEVEL_ORDER},
    {"+", SD_OP_ADD, LEVEL_ADD},
    {"-", SD_OP_SUBTRACT, LEVEL_ADD},
    {"*", SD_OP_MULTIPLY, LEVEL_MULTIPLY},
    {"/", SD_OP_DIVIDE, LEVEL_MULTIPLY},
    {"%", SD_OP_MODULO, LEVEL_MULTIPLY},
    {0},
};

sd_status sd_csp_new_expr(const csp_parser *parser, sd_op op, const sd_exprs *operands, sd_span span,
                          const sd_expr **out) {
    sd_expr shape = {.op = op, .operands = operands->at, .count = (uint32_t)operands->count, .span = span};
    return sd_expr_new(&parser->factory, shape, out);
}

sd_status sd_csp_parse_list(csp_parser *parser, const char *close, sd_exprs *out) {
    if (sd_accept(&parser->tokens, close))
        return SD_OK;
    do {
        const sd_expr *item;
        SD_TRY(sd_csp_parse_expression(parser, &item));
        SD_TRY(SD_PUSH(parser->factory.arena, *out, item));
    } while (sd_accept(&parser->tokens, ","));
    return sd_expect(&parser->tokens, close);
}

static sd_status number_of(const csp_parser *parser, const sd_token *first, const sd_expr *expr, int32_t *out) {
    if (expr->has_state || expr->has_parameters)
        return csp_refuse(parser, first, "a constant is needed here, but this depends on a %s",
                          expr->has_state ? "variable" : "parameter");
    return sd_expr_value(&parser->factory, expr, NULL, SD_TYPE_INT, out);
}

sd_status sd_csp_parse_number(csp_parser *parser, int32_t *out) {
    const sd_token *first = csp_next(parser);
    const sd_expr *expr;
    SD_TRY(sd_csp_parse_expression(parser, &expr));
    return number_of(parser, first, expr, out);
}

/* items: expression | expression "(" NUMBER ")" | NUMBER ".." NUMBER, which may count down */
static sd_status parse_items(csp_parser *parser, sd_arena *arena, sd_exprs *items) {
    const sd_token *first = csp_next(parser);
    const sd_expr *item;
    int32_t from = 0, to = 0, times = 1;
    SD_TRY(sd_csp_parse_expression(parser, &item));
    bool is_range = sd_accept(&parser->tokens, "..");
    if (is_range) {
        SD_TRY(number_of(parser, first, item, &from));
        SD_TRY(sd_csp_parse_number(parser, &to));
    } else if (sd_accept(&parser->tokens, "(")) {
        SD_TRY(sd_csp_parse_number(parser, &times));
        SD_TRY(sd_expect(&parser->tokens, ")"));
    }
    int64_t step = to < from ? -1 : 1, count = is_range ? ((int64_t)to - from) * step + 1 : times;
    if (count < 0 || count + (int64_t)items->count > SD_MAX_ITEMS)
        return csp_refuse(parser, first, "an array has from 0 to %s elements", sd_grouped(SD_MAX_ITEMS).text);
    sd_expr_factory factory = {arena, parser->factory.pool, parser->factory.err};
    for (int64_t i = 0; i < count; i++) {
        if (is_range)
            SD_TRY(sd_expr_constant(&factory, SD_TYPE_INT, (int32_t)(from + i * step), first->span, &item));
        SD_TRY(SD_PUSH(arena, *items, item));
    }
    return SD_OK;
}

/* array: "[" items {"," items} "]". One that is constant becomes a single node, however long it is. */
static sd_status parse_array(csp_parser *parser, const sd_expr **out) {
    SD_SCRATCH(scratch);
    sd_span span = parser->tokens.next++->span;
    sd_exprs items = {0};
    do
        SD_TRY(parse_items(parser, &scratch, &items));
    while (sd_accept(&parser->tokens, ","));
    SD_TRY(sd_expect(&parser->tokens, "]"));
    sd_expr_factory factory = {&scratch, parser->factory.pool, parser->factory.err};
    sd_expr shape = {.op = SD_OP_ARRAY, .operands = items.at, .count = (uint32_t)items.count, .span = span};
    SD_TRY(sd_expr_new(&factory, shape, out));
    if ((*out)->has_state || (*out)->has_parameters || (*out)->locals) {
        sd_arena_adopt(parser->factory.arena, &scratch);
        return SD_OK;
    }
    sd_any value;
    SD_TRY(sd_expr_value(&factory, *out, NULL, SD_TYPE_ANY, &value));
    return sd_expr_constant(&parser->factory, SD_TYPE_ANY, value, span, out);
}

static sd_status parse_quantified(csp_parser *parser, bool all, const sd_expr **out);

static sd_status parse_quantifier_body(csp_parser *parser, bool all, const sd_expr **out) {
    if (sd_accept(&parser->tokens, ";"))
        return parse_quantified(parser, all, out);
    SD_TRY(sd_expect(&parser->tokens, "@"));
    return sd_csp_parse_expression(parser, out);
}

/* Over a list, the body is read once for each value. */
static sd_status parse_unrolled(csp_parser *parser, bool all, const sd_token *name, sd_exprs *values,
                                const sd_expr **out) {
    const sd_token *body = csp_next(parser);
    csp_mark mark = csp_scope_mark(parser);
    for (size_t i = 0; i < values->count; i++) {
        parser->tokens.next = body;
        SD_TRY(sd_csp_bind(parser, name->text, values->at[i]));
        SD_TRY(parse_quantifier_body(parser, all, &values->at[i]));
        SD_TRY(sd_csp_count_reread(parser, body, csp_next(parser)));
        csp_scope_return(parser, mark);
    }
    return sd_csp_new_expr(parser, all ? SD_OP_AND : SD_OP_OR, values, name->span, out);
}

/* quantified: NAME ":" "{" (expression ".." expression | list) "}" (";" quantified | "@" expression) */
static sd_status parse_quantified(csp_parser *parser, bool all, const sd_expr **out) {
    const sd_token *name;
    const sd_expr *operands[4];
    csp_mark mark = csp_scope_mark(parser);
    SD_TRY(sd_nest(&parser->tokens));
    SD_TRY(sd_expect_name(&parser->tokens, "an index's name", &name));
    SD_TRY(sd_expect(&parser->tokens, ":"));
    SD_TRY(sd_expect(&parser->tokens, "{"));
    SD_TRY(sd_csp_parse_expression(parser, &operands[1]));
    if (sd_accept(&parser->tokens, "..")) {
        SD_TRY(sd_csp_parse_expression(parser, &operands[2]));
        SD_TRY(sd_expect(&parser->tokens, "}"));
        SD_TRY(sd_csp_bind_local(parser, name->text, &operands[0]));
        SD_TRY(parse_quantifier_body(parser, all, &operands[3]));
        SD_TRY(sd_csp_new_expr(parser, all ? SD_OP_ALL : SD_OP_SOME, &(sd_exprs){operands, 4, 4}, name->span, out));
    } else {
        sd_exprs values = {0};
        SD_TRY(SD_PUSH(parser->factory.arena, values, operands[1]));
        SD_TRY(sd_accept(&parser->tokens, ",") ? sd_csp_parse_list(parser, "}", &values)
                                               : sd_expect(&parser->tokens, "}"));
        SD_TRY(parse_unrolled(parser, all, name, &values, out));
    }
    csp_scope_return(parser, mark);
    parser->tokens.nesting--;
    return SD_OK;
}

static sd_status parse_name(csp_parser *parser, const sd_expr **out) {
    const sd_token *name = parser->tokens.next++;
    *out = sd_csp_find_bound(parser, name->text);
    if (*out)
        return SD_OK;
    csp_declaration *declaration = sd_csp_find_value(parser->spec, name->text);
    if (!declaration)
        return sd_csp_unknown(parser, name, CSP_VARIABLE);
    if (declaration->sort == CSP_CHANNEL)
        return csp_refuse(parser, name, "'%s' is a channel, and has no value", name->text);
    SD_TRY(sd_csp_read_on_demand(parser, declaration, name));
    if (declaration->sort == CSP_VARIABLE)
        return sd_expr_variable(&parser->factory, &declaration->variable, name->span, out);
    sd_exprs arguments = {0};
    if (declaration->parameters.count && sd_accept(&parser->tokens, "("))
        SD_TRY(sd_csp_parse_list(parser, ")", &arguments));
    SD_TRY(sd_csp_expand(parser, declaration, &arguments, name, out));
    if ((*out)->op != SD_OP_CONSTANT)
        return SD_OK;
    return sd_expr_constant(&parser->factory, (*out)->type, (*out)->value, name->span, out);
}

static sd_status parse_literal(csp_parser *parser, int64_t sign, const sd_expr **out) {
    const sd_token *token = parser->tokens.next++;
    if (sign * token->number > INT32_MAX)
        return csp_refuse(parser, token, "this number does not fit in 32 bits");
    return sd_expr_constant(&parser->factory, SD_TYPE_INT, (int32_t)(sign * token->number), token->span, out);
}

static sd_status parse_primary(csp_parser *parser, const sd_expr **out) {
    const sd_token *token = csp_next(parser);
    if (token->kind == SD_TOKEN_NUMBER)
        return parse_literal(parser, 1, out);
    if (sd_accept(&parser->tokens, "true") || sd_accept(&parser->tokens, "false"))
        return sd_expr_constant(&parser->factory, SD_TYPE_BOOL, sd_token_is(token, "true"), token->span, out);
    if (sd_accept(&parser->tokens, "(")) {
        SD_TRY(sd_csp_parse_expression(parser, out));
        return sd_expect(&parser->tokens, ")");
    }
    if (csp_sees(parser, "["))
        return parse_array(parser, out);
    if (sd_accept(&parser->tokens, "&&") || sd_accept(&parser->tokens, "||"))
        return parse_quantified(parser, sd_token_is(token, "&&"), out);
    if (sd_accept(&parser->tokens, "call"))
        return sd_csp_parse_call(parser, out);
    if (sd_token_is(token, "new") && token[1].kind == SD_TOKEN_NAME)
        return sd_csp_parse_new(parser, out);
    if (token->kind == SD_TOKEN_NAME)
        return parse_name(parser, out);
    return sd_unexpected(&parser->tokens, "an expression");
}

/* The indices of an array of several dimensions become one. */
static sd_status parse_index(csp_parser *parser, const sd_expr **array) {
    const sd_ids *dimensions =
        (*array)->op == SD_OP_VARIABLE ? &csp_declaration_of((*array)->variable)->dimensions : &(sd_ids){0};
    const sd_expr_factory *factory = &parser->factory;
    sd_span span = parser->tokens.next++->span;
    const sd_expr *index, *next, *length;
    SD_TRY(sd_csp_parse_expression(parser, &index));
    SD_TRY(sd_expect(&parser->tokens, "]"));
    for (size_t d = 1; d < dimensions->count && sd_accept(&parser->tokens, "["); d++) {
        SD_TRY(sd_csp_parse_expression(parser, &next));
        SD_TRY(sd_expect(&parser->tokens, "]"));
        SD_TRY(sd_expr_constant(factory, SD_TYPE_INT, (int32_t)dimensions->at[d], span, &length));
        SD_TRY(sd_expr_apply(factory, SD_OP_MULTIPLY, index, length, span, &index));
        SD_TRY(sd_expr_apply(factory, SD_OP_ADD, index, next, span, &index));
    }
    return sd_expr_apply(factory, SD_OP_INDEX, *array, index, span, array);
}

static sd_status assign(csp_parser *parser, const sd_token *symbol, const sd_expr *place, const sd_expr *value,
                        const sd_expr **out) {
    if (place->op == SD_OP_PARAMETER)
        return csp_refuse(parser, symbol, "'%s' is a parameter, and cannot be assigned", place->name);
    return sd_expr_apply(&parser->factory, SD_OP_ASSIGN, place, value, symbol->span, out);
}

static sd_status parse_increment(csp_parser *parser, const sd_expr **place) {
    const sd_token *symbol = parser->tokens.next++;
    const sd_expr *value;
    SD_TRY(sd_expr_constant(&parser->factory, SD_TYPE_INT, 1, symbol->span, &value));
    SD_TRY(sd_expr_apply(&parser->factory, sd_token_is(symbol, "++") ? SD_OP_ADD : SD_OP_SUBTRACT, *place, value,
                         symbol->span, &value));
    return assign(parser, symbol, *place, value, place);
}

/* In `e.q.First()` the second dot calls a method, and in `e.q.call(f)` it starts a field. */
static bool sees_method(const csp_parser *parser) {
    const sd_token *dot = csp_next(parser);
    if (!sd_token_is(dot, ".") || dot[1].kind != SD_TOKEN_NAME || !sd_token_is(dot + 2, "("))
        return false;
    const csp_declaration *macro = sd_csp_find_value(parser->spec, dot[1].text);
    return !sd_token_is(dot + 1, "call") && !(macro && macro->sort == CSP_CONSTANT);
}

/* postfix: primary {"[" expression "]" | "." NAME "(" list ")"} ["++" | "--"] */
static sd_status parse_postfix(csp_parser *parser, const sd_expr **out) {
    SD_TRY(parse_primary(parser, out));
    while (csp_sees(parser, "[") || sees_method(parser))
        SD_TRY(sd_accept(&parser->tokens, ".") ? sd_csp_parse_method(parser, *out, out) : parse_index(parser, out));
    return csp_sees(parser, "++") || csp_sees(parser, "--") ? parse_increment(parser, out) : SD_OK;
}

/* unary: ("-" | "+" | "!") unary | postfix */
static sd_status parse_unary(csp_parser *parser, const sd_expr **out) {
    const sd_token *symbol = csp_next(parser);
    if (!sd_accept(&parser->tokens, "-") && !sd_accept(&parser->tokens, "+") && !sd_accept(&parser->tokens, "!"))
        return parse_postfix(parser, out);
    if (sd_token_is(symbol, "-") && csp_next(parser)->kind == SD_TOKEN_NUMBER)
        return parse_literal(parser, -1, out);
    SD_TRY(sd_nest(&parser->tokens));
    SD_TRY(parse_unary(parser, out));
    parser->tokens.nesting--;
    if (sd_token_is(symbol, "+"))
        return SD_OK;
    return sd_expr_apply(&parser->factory, sd_token_is(symbol, "-") ? SD_OP_NEGATE : SD_OP_NOT, *out, NULL,
                         symbol->span, out);
}

static sd_status parse_operand(void *context, const sd_token *after, const sd_expr **out) {
    csp_parser *parser = context;
    if (after && csp_sees(parser, "="))
        return csp_refuse(parser, after, "CSP# has no '%s='; write 'x = x %s y'", after->text, after->text);
    return parse_unary(parser, out);
}

static sd_status parse_binary(csp_parser *parser, int level, const sd_expr **out) {
    return sd_parse_infix(
        &(sd_infix_grammar){sd_csp_operators, &parser->tokens, &parser->factory, parse_operand, parser}, level, out);
}

sd_status sd_csp_parse_field(csp_parser *parser, const sd_expr **out) {
    return parse_binary(parser, LEVEL_ADD, out);
}

/* expression: binary ["=" expression] */
sd_status sd_csp_parse_expression(csp_parser *parser, const sd_expr **out) {
    SD_TRY(sd_nest(&parser->tokens));
    SD_TRY(parse_binary(parser, LEVEL_OR, out));
    const sd_token *symbol = csp_next(parser);
    if (csp_sees(parser, "?"))
        return csp_refuse(parser, symbol, "CSP# has no '?:'; use 'if' and 'else'");
    if (sd_accept(&parser->tokens, "=")) {
        const sd_expr *value;
        SD_TRY(sd_csp_parse_expression(parser, &value));
        SD_TRY(assign(parser, symbol, *out, value, out));
    }
    parser->tokens.nesting--;
    return SD_OK;
}
