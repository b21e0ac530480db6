/* The grammar of programs. */
#include "lang/csp/read/parser.h"

/* local: "var" ["<" TYPE ">"] NAME dimensions ["=" expression] {"," NAME ...} */
static sd_status parse_locals(csp_parser *parser, sd_exprs *statements) {
    const sd_token *type = NULL, *name;
    if (sd_accept(&parser->tokens, "<")) {
        SD_TRY(sd_expect_name(&parser->tokens, "a type", &type));
        SD_TRY(sd_expect(&parser->tokens, ">"));
    }
    do {
        const sd_expr *value, *local;
        sd_ids dimensions = {0};
        uint32_t cells;
        SD_TRY(sd_expect_name(&parser->tokens, "a variable's name", &name));
        SD_TRY(sd_csp_parse_dimensions(parser, &dimensions, &cells));
        if (dimensions.count > 1)
            return csp_refuse(parser, name, "a local array has only one dimension");
        SD_TRY(sd_accept(&parser->tokens, "=") ? sd_csp_parse_expression(parser, &value)
               : cells                         ? sd_csp_zeros(parser, cells, name->span, &value)
               : type                          ? sd_csp_empty(parser, type, &value)
                      : sd_expr_constant(&parser->factory, SD_TYPE_INT, 0, name->span, &value));
        SD_TRY(sd_csp_bind_local(parser, name->text, &local));
        SD_TRY(sd_expr_apply(&parser->factory, SD_OP_ASSIGN, local, value, name->span, &value));
        SD_TRY(SD_PUSH(parser->factory.arena, *statements, value));
    } while (sd_accept(&parser->tokens, ","));
    return SD_OK;
}

static sd_status end_statement(csp_parser *parser) {
    bool ended = csp_sees(parser, "}") || sd_token_is(csp_next(parser) - 1, "}");
    return ended || csp_sees(parser, ";") ? SD_OK : sd_unexpected(&parser->tokens, "';'");
}

/* block: "{" statement {statement} "}", where the `;` after a statement may be left out next to a `}` */
sd_status sd_csp_parse_block(csp_parser *parser, const sd_expr **out) {
    const sd_token *open = csp_next(parser);
    csp_mark mark = csp_scope_mark(parser);
    sd_exprs statements = {0};
    SD_TRY(sd_expect(&parser->tokens, "{"));
    while (!sd_accept(&parser->tokens, "}")) {
        if (sd_accept(&parser->tokens, ";"))
            continue;
        if (sd_accept(&parser->tokens, "var")) {
            SD_TRY(parse_locals(parser, &statements));
        } else {
            SD_TRY(sd_csp_parse_command(parser, out));
            SD_TRY(SD_PUSH(parser->factory.arena, statements, *out));
        }
        SD_TRY(end_statement(parser));
    }
    if (!statements.count)
        return csp_refuse(parser, open, "a block needs at least one statement");
    csp_scope_return(parser, mark);
    *out = statements.at[0];
    return statements.count == 1 ? SD_OK : sd_csp_new_expr(parser, SD_OP_BLOCK, &statements, open->span, out);
}

/* control: ("if" | "while") "(" expression ")" command [[";"] "else" command] */
static sd_status parse_control(csp_parser *parser, const sd_expr **out) {
    const sd_token *keyword = parser->tokens.next++;
    const sd_expr *operands[3];
    size_t count = 2;
    SD_TRY(sd_expect(&parser->tokens, "("));
    SD_TRY(sd_csp_parse_expression(parser, &operands[0]));
    SD_TRY(sd_expect(&parser->tokens, ")"));
    SD_TRY(sd_csp_parse_command(parser, &operands[1]));
    bool is_if = sd_token_is(keyword, "if");
    if (is_if && csp_sees(parser, ";") && sd_token_is(csp_next(parser) + 1, "else"))
        parser->tokens.next++;
    if (is_if && sd_accept(&parser->tokens, "else"))
        SD_TRY(sd_csp_parse_command(parser, &operands[count++]));
    return sd_csp_new_expr(parser, is_if ? SD_OP_IF : SD_OP_WHILE, &(sd_exprs){operands, count, count}, keyword->span,
                           out);
}

sd_status sd_csp_parse_command(csp_parser *parser, const sd_expr **out) {
    if (csp_sees(parser, "for") && sd_token_is(csp_next(parser) + 1, "("))
        return csp_refuse(parser, csp_next(parser), "CSP# has no 'for'; use 'while'");
    bool is_block = csp_sees(parser, "{");
    if (!is_block && !csp_sees(parser, "if") && !csp_sees(parser, "while"))
        return sd_csp_parse_expression(parser, out);
    SD_TRY(sd_nest(&parser->tokens));
    SD_TRY(is_block ? sd_csp_parse_block(parser, out) : parse_control(parser, out));
    parser->tokens.nesting--;
    return SD_OK;
}
