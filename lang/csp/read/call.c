/* The grammar of calls: of macros, of the library's functions and of its methods. */
#include "lang/csp/read/library.h"
#include "lang/csp/read/parser.h"

static const csp_function *find_function(const csp_function *table, const sd_token *name) {
    while (table->native.name && !sd_token_is(name, table->native.name))
        table++;
    return table->native.name ? table : NULL;
}

static void suggest_from(sd_suggestion *suggestion, const csp_function *table) {
    for (; table->native.name; table++)
        sd_suggest(suggestion, table->native.name);
}

/* `written` is how many of the arguments stand in the source. */
static sd_status call_native(csp_parser *parser, const csp_function *table, const sd_token *name,
                             const sd_exprs *arguments, size_t written, const sd_expr **out) {
    const csp_function *function = find_function(table, name);
    if (!function || written < function->least || written > function->most)
        return csp_refuse(parser, name, "'%s' does not take %zu argument%s", name->text, written, sd_plural(written));
    sd_expr shape = {.op = SD_OP_CALL,
                     .native = &function->native,
                     .operands = arguments->at,
                     .count = (uint32_t)arguments->count,
                     .span = name->span};
    return sd_expr_new(&parser->factory, shape, out);
}

/* query: "," CHANNEL ["[" expression "]"] ")" */
static sd_status parse_query(csp_parser *parser, const sd_token *query, const sd_expr **out) {
    const sd_token *name;
    const sd_expr *operands[2], *index;
    SD_TRY(sd_expect(&parser->tokens, ","));
    SD_TRY(sd_expect_name(&parser->tokens, "a channel's name", &name));
    csp_declaration *channel = sd_csp_find_value(parser->spec, name->text);
    if (!channel || channel->sort != CSP_CHANNEL)
        return sd_csp_unknown(parser, name, CSP_CHANNEL);
    SD_TRY(sd_csp_read_on_demand(parser, channel, name));
    if (!channel->capacity)
        return csp_refuse(parser, name, "the channel '%s' is synchronous, and has no buffer to ask about", name->text);
    SD_TRY(sd_expr_variable(&parser->factory, &channel->variable, name->span, &operands[0]));
    if (channel->variable.length) {
        SD_TRY(sd_expect(&parser->tokens, "["));
        SD_TRY(sd_csp_parse_expression(parser, &index));
        SD_TRY(sd_expect(&parser->tokens, "]"));
        SD_TRY(sd_expr_apply(&parser->factory, SD_OP_INDEX, operands[0], index, name->span, &operands[0]));
    }
    SD_TRY(sd_expect(&parser->tokens, ")"));
    SD_TRY(sd_expr_constant(&parser->factory, SD_TYPE_INT, (int32_t)channel->capacity, name->span, &operands[1]));
    return call_native(parser, sd_csp_queries, query, &(sd_exprs){operands, 2, 2}, 1, out);
}

static sd_status refuse_function(csp_parser *parser, const sd_token *name) {
    sd_suggestion suggestion = {.typed = name->text};
    suggest_from(&suggestion, sd_csp_functions);
    suggest_from(&suggestion, sd_csp_queries);
    for (size_t i = 0; i < parser->spec->values.count; i++)
        if (parser->spec->values.at[i]->sort == CSP_CONSTANT)
            sd_suggest(&suggestion, parser->spec->values.at[i]->name->text);
    sd_error_at(parser->factory.err, name->span, "there is no macro or built-in function '%s'", name->text);
    sd_error_suggest(parser->factory.err, &suggestion);
    return SD_BAD_INPUT;
}

/* call: "(" NAME {"," expression} ")" */
sd_status sd_csp_parse_call(csp_parser *parser, const sd_expr **out) {
    const sd_token *name;
    SD_TRY(sd_expect(&parser->tokens, "("));
    SD_TRY(sd_expect_name(&parser->tokens, "a function's name", &name));
    if (find_function(sd_csp_queries, name))
        return parse_query(parser, name, out);
    csp_declaration *macro = sd_csp_find_value(parser->spec, name->text);
    bool is_macro = macro && macro->sort == CSP_CONSTANT;
    if (!is_macro && !find_function(sd_csp_functions, name))
        return refuse_function(parser, name);
    sd_exprs arguments = {0};
    SD_TRY(sd_accept(&parser->tokens, ",") ? sd_csp_parse_list(parser, ")", &arguments)
                                           : sd_expect(&parser->tokens, ")"));
    return is_macro ? sd_csp_expand(parser, macro, &arguments, name, out)
                    : call_native(parser, sd_csp_functions, name, &arguments, arguments.count, out);
}

/* method: NAME "(" list ")" */
sd_status sd_csp_parse_method(csp_parser *parser, const sd_expr *object, const sd_expr **out) {
    const sd_token *name = parser->tokens.next++;
    if (!find_function(sd_csp_methods, name)) {
        sd_suggestion suggestion = {.typed = name->text};
        suggest_from(&suggestion, sd_csp_methods);
        sd_error_at(parser->factory.err, name->span, "no Queue, Stack, List, Set or HashTable has a method '%s'",
                    name->text);
        sd_error_suggest(parser->factory.err, &suggestion);
        return SD_BAD_INPUT;
    }
    sd_exprs arguments = {0};
    SD_TRY(SD_PUSH(parser->factory.arena, arguments, object));
    SD_TRY(sd_expect(&parser->tokens, "("));
    SD_TRY(sd_csp_parse_list(parser, ")", &arguments));
    return call_native(parser, sd_csp_methods, name, &arguments, arguments.count - 1, out);
}

sd_status sd_csp_empty(const csp_parser *parser, const sd_token *type, const sd_expr **out) {
    for (uint32_t i = 0; sd_csp_collections[i]; i++) {
        sd_any empty;
        if (!sd_token_is(type, sd_csp_collections[i]))
            continue;
        SD_TRY(sd_any_tuple(parser->factory.pool, CSP_TAG_QUEUE + i, NULL, 0, &empty));
        return sd_expr_constant(&parser->factory, SD_TYPE_ANY, empty, type->span, out);
    }
    return csp_refuse(parser, type, "the type '%s' is not built in; Queue, Stack, List, Set and HashTable are",
                      type->text);
}

/* new: "new" TYPE "(" ")" | "new" "List" "(" expression ")" */
sd_status sd_csp_parse_new(csp_parser *parser, const sd_expr **out) {
    parser->tokens.next += 2;
    const sd_token *type = csp_next(parser) - 1;
    SD_TRY(sd_csp_empty(parser, type, out));
    SD_TRY(sd_expect(&parser->tokens, "("));
    if (sd_token_is(type, "List") && !csp_sees(parser, ")")) {
        const sd_expr *array;
        SD_TRY(sd_csp_parse_expression(parser, &array));
        sd_expr shape = {
            .op = SD_OP_CALL, .native = &sd_csp_new_list, .operands = &array, .count = 1, .span = type->span};
        SD_TRY(sd_expr_new(&parser->factory, shape, out));
    }
    return sd_expect(&parser->tokens, ")");
}
