/* Reads constants, macros, variables and channels, each when it is first needed. */
#include "base/text.h"
#include "lang/csp/read/parser.h"
#include "lang/expr/machine.h"

#include <stdio.h>
#include <string.h>

enum { MAX_EXPANDED = 1 << 21 };

/* ---- Constants and macros ---- */

sd_status sd_csp_count_reread(const csp_parser *parser, const sd_token *first, const sd_token *end) {
    parser->spec->expanded += (uint64_t)(end - first);
    if (parser->spec->expanded <= MAX_EXPANDED)
        return SD_OK;
    return csp_refuse(parser, csp_next(parser), "macros expand to more than %s tokens", sd_grouped(MAX_EXPANDED).text);
}

/* In `#define m(i) i + 1;` the bracket holds parameters, and in `#define m (i) + 1;` it does not. */
static bool has_parameters(const csp_declaration *macro) {
    if (!sd_token_is(macro->first, "("))
        return false;
    const sd_token *body = sd_csp_skip_brackets(macro->first);
    for (const sd_token *token = macro->first + 1; token < body - 1; token++)
        if ((token - macro->first) % 2 ? token->kind != SD_TOKEN_NAME : !sd_token_is(token, ","))
            return false;
    bool touches = macro->first->span.column == macro->name->span.column + strlen(macro->name->text);
    return body < macro->end && (body->kind != SD_TOKEN_SYMBOL || strchr("({", body->text[0]) ||
                                 sd_token_is(body, "!") || (touches && strchr("-&|[", body->text[0])));
}

/* parameters: "(" [NAME [":" "{" ... "}"] {"," ...}] ")". PAT ignores the ranges too. */
sd_status sd_csp_parse_parameters(csp_parser *parser, sd_names *out) {
    if (!sd_accept(&parser->tokens, "(") || sd_accept(&parser->tokens, ")"))
        return SD_OK;
    do {
        const sd_token *name;
        SD_TRY(sd_expect_name(&parser->tokens, "a parameter's name", &name));
        for (size_t i = 0; i < out->count; i++)
            if (sd_token_is(name, out->at[i]))
                return csp_refuse(parser, name, "there are two parameters called '%s'", name->text);
        if (out->count == CSP_MAX_FIELDS)
            return csp_refuse(parser, name, "there may be at most %d parameters", CSP_MAX_FIELDS);
        SD_TRY(SD_PUSH(parser->factory.arena, *out, name->text));
        if (sd_accept(&parser->tokens, ":") && csp_sees(parser, "{"))
            parser->tokens.next = sd_csp_skip_brackets(csp_next(parser));
    } while (sd_accept(&parser->tokens, ","));
    return sd_expect(&parser->tokens, ")");
}

static sd_status parse_macro_body(csp_parser *parser, const csp_declaration *macro, const sd_expr **out) {
    const sd_token *first = macro->first;
    parser->tokens.next = has_parameters(macro) ? sd_csp_skip_brackets(first) : first;
    if (macro->override)
        for (parser->tokens.next = parser->end = macro->override; parser->end->kind != SD_TOKEN_END;)
            parser->end++;
    SD_TRY(sd_csp_count_reread(parser, csp_next(parser), parser->end));
    SD_TRY(sd_csp_parse_command(parser, out));
    if (macro->override && csp_next(parser) != parser->end)
        return sd_unexpected(&parser->tokens, "nothing after the value");
    return csp_expect_end(parser);
}

static sd_status read_macro(csp_parser *parser, csp_declaration *macro) {
    if (has_parameters(macro))
        SD_TRY(sd_csp_parse_parameters(parser, &macro->parameters));
    for (size_t i = 0; i < macro->parameters.count; i++) {
        const sd_expr *stand_in;
        SD_TRY(sd_csp_bind_local(parser, macro->parameters.at[i], &stand_in));
    }
    SD_TRY(parse_macro_body(parser, macro, &macro->value));
    if (macro->value->has_state || macro->parameters.count || macro->value->has_effect)
        return SD_OK;
    return sd_expr_fold(&parser->factory, macro->value, NULL, &macro->value);
}

sd_status sd_csp_expand(csp_parser *parser, csp_declaration *macro, const sd_exprs *arguments, const sd_token *use,
                        const sd_expr **out) {
    SD_TRY(sd_csp_read_on_demand(parser, macro, use));
    size_t count = macro->parameters.count;
    if (arguments->count != count)
        return csp_refuse(parser, use, "the macro '%s' takes %zu argument%s, not %zu", macro->name->text, count,
                          sd_plural(count), arguments->count);
    *out = macro->value;
    if (!count && !macro->value->locals)
        return SD_OK;
    /* A macro is parsed again at each use, so that its locals are numbered after those of the program that uses it. */
    csp_parser inner = sd_csp_parser(parser->spec, macro->first, macro->end, parser->factory.err);
    inner.tokens.nesting = parser->tokens.nesting;
    inner.local_count = parser->local_count;
    for (size_t i = 0; i < count; i++)
        SD_TRY(sd_csp_bind(&inner, macro->parameters.at[i], arguments->at[i]));
    SD_TRY(parse_macro_body(&inner, macro, out));
    parser->local_count = inner.local_count;
    return SD_OK;
}

sd_status sd_csp_override_constant(csp_spec *spec, const char *define, sd_error *err) {
    const char *equals = strchr(define, '=');
    if (!equals || equals == define)
        return sd_fail(err, SD_BAD_INPUT, NULL, "-D needs NAME=VALUE, not '%s'", define);
    sd_token name = {.kind = SD_TOKEN_NAME, .text = sd_copy_text(spec->arena, define, (size_t)(equals - define))};
    if (!name.text)
        return SD_NO_MEMORY;
    csp_declaration *constant = sd_csp_find_value(spec, name.text);
    if (!constant || constant->sort != CSP_CONSTANT) {
        csp_parser parser = sd_csp_parser(spec, NULL, NULL, err);
        sd_csp_error_unknown(&parser, &name, CSP_CONSTANT);
        snprintf(err->place, sizeof err->place, "%s", spec->sources.at[0]->name);
        return SD_BAD_INPUT;
    }
    sd_source *source;
    SD_TRY(SD_NEW(spec->arena, source, 1));
    SD_TRY(sd_format(spec->arena, &source->name, "-D %s", name.text));
    SD_TRY(sd_format(spec->arena, &source->text, "%s", equals + 1));
    source->length = strlen(source->text);
    sd_tokens tokens;
    SD_TRY(sd_csp_lex(spec->arena, source, &tokens, err));
    constant->override = tokens.next;
    constant->progress = CSP_UNREAD;
    return SD_OK;
}

/* ---- Variables and channels ---- */

sd_status sd_csp_parse_dimensions(csp_parser *parser, sd_ids *out, uint32_t *cells) {
    *cells = 0;
    while (sd_accept(&parser->tokens, "[")) {
        const sd_token *first = csp_next(parser);
        int32_t length;
        SD_TRY(sd_csp_parse_number(parser, &length));
        if (length < 1)
            return csp_refuse(parser, first, "an array needs at least one element, not %d", length);
        uint64_t product = (uint64_t)SD_MAX(*cells, 1) * (uint64_t)length;
        if (product > SD_MAX_ITEMS)
            return csp_refuse(parser, first, "an array may have at most %s elements, not %s",
                              sd_grouped(SD_MAX_ITEMS).text, sd_grouped(product).text);
        *cells = (uint32_t)product;
        SD_TRY(SD_PUSH(parser->factory.arena, *out, (uint32_t)length));
        SD_TRY(sd_expect(&parser->tokens, "]"));
    }
    return SD_OK;
}

/* An array of `count` items: those of `start`, which may be NULL, and then `filler`. */
static sd_status fill_array(sd_pool *pool, const sd_tuple *start, sd_any filler, uint32_t count, sd_any *out) {
    SD_SCRATCH(scratch);
    sd_any *items;
    SD_TRY(SD_NEW(&scratch, items, count));
    for (uint32_t i = 0; i < count; i++)
        items[i] = start && i < start->count ? start->items[i] : filler;
    return sd_any_tuple(pool, SD_TAG_ARRAY, items, count, out);
}

sd_status sd_csp_zeros(const csp_parser *parser, uint32_t count, sd_span span, const sd_expr **out) {
    sd_any array;
    SD_TRY(fill_array(parser->factory.pool, NULL, 0, count, &array));
    return sd_expr_constant(&parser->factory, SD_TYPE_ANY, array, span, out);
}

/* range: "{" [NUMBER] ".." [NUMBER] "}" */
static sd_status parse_range(csp_parser *parser, csp_declaration *variable) {
    variable->ranged = true;
    SD_TRY(sd_expect(&parser->tokens, "{"));
    if (!csp_sees(parser, ".."))
        SD_TRY(sd_csp_parse_number(parser, &variable->low));
    SD_TRY(sd_expect(&parser->tokens, ".."));
    if (!csp_sees(parser, "}"))
        SD_TRY(sd_csp_parse_number(parser, &variable->high));
    return sd_expect(&parser->tokens, "}");
}

/* Replaces each variable by the value that it starts with. */
static sd_status at_start(const sd_expr_factory *factory, const sd_expr *expr, const sd_expr **out) {
    *out = expr;
    if (expr->op == SD_OP_VARIABLE)
        return sd_expr_constant(factory, SD_TYPE_ANY, csp_declaration_of(expr->variable)->initial, expr->span, out);
    if (!expr->has_state)
        return SD_OK;
    const sd_expr **operands;
    SD_TRY(SD_NEW(factory->arena, operands, expr->count));
    for (uint32_t i = 0; i < expr->count; i++)
        SD_TRY(at_start(factory, expr->operands[i], &operands[i]));
    sd_expr shape = *expr;
    shape.operands = operands;
    return sd_expr_new(factory, shape, out);
}

static sd_status check_range(csp_parser *parser, const csp_declaration *variable) {
    const sd_tuple *array = sd_any_as_tuple(parser->factory.pool, variable->initial);
    for (uint32_t i = 0; i < (array ? array->count : 1); i++) {
        int32_t number;
        if (sd_any_as_int(parser->factory.pool, array ? array->items[i] : variable->initial, &number) &&
            (number < variable->low || number > variable->high))
            return csp_refuse(parser, variable->name, "'%s' starts at %d, outside its range", variable->name->text,
                              number);
    }
    return SD_OK;
}

static sd_status parse_initial(csp_parser *parser, csp_declaration *variable) {
    const sd_expr *expr;
    if (sd_accept(&parser->tokens, "=")) {
        if (csp_sees(parser, "*"))
            return csp_refuse(parser, csp_next(parser),
                              "a variable needs one initial value; choose among several with '<>'");
        SD_TRY(sd_csp_parse_expression(parser, &expr));
    } else if (variable->type) {
        SD_TRY(sd_csp_empty(parser, variable->type, &expr));
    } else {
        int32_t nearest_zero = variable->low > 0 ? variable->low : SD_MIN(variable->high, 0);
        return sd_any_int(parser->factory.pool, nearest_zero, &variable->initial);
    }
    SD_TRY(at_start(&parser->factory, expr, &expr));
    return sd_expr_value(&parser->factory, expr, NULL, SD_TYPE_ANY, &variable->initial);
}

/* variable: dimensions [":" range] ["=" expression] */
static sd_status read_variable(csp_parser *parser, csp_declaration *variable) {
    sd_pool *pool = parser->factory.pool;
    uint32_t cells;
    variable->low = INT32_MIN;
    variable->high = INT32_MAX;
    SD_TRY(sd_csp_parse_dimensions(parser, &variable->dimensions, &cells));
    if (sd_accept(&parser->tokens, ":"))
        SD_TRY(parse_range(parser, variable));
    SD_TRY(parse_initial(parser, variable));
    const sd_tuple *array = sd_any_as_tuple(pool, variable->initial);
    if (array && array->tag != SD_TAG_ARRAY)
        array = NULL;
    if (cells && array && array->count > cells)
        return csp_refuse(parser, variable->name, "'%s' has %u element%s, but %u initial values", variable->name->text,
                          cells, sd_plural(cells), array->count);
    if (variable->dimensions.count > 1 && array && array->count && array->count < cells &&
        sd_any_as_tuple(pool, array->items[0]))
        return csp_refuse(parser, variable->name,
                          "arrays are flat: give the rows of '%s' in one list, as in [1, 2, 3, 4]",
                          variable->name->text);
    if (cells)
        SD_TRY(fill_array(pool, array, array ? 0 : variable->initial, cells, &variable->initial));
    /* An array that is assigned as a whole may change its length, so it takes one slot. */
    variable->variable.length = variable->replaced ? 0 : cells ? cells : array ? array->count : 0;
    SD_TRY(check_range(parser, variable));
    return csp_expect_end(parser);
}

/* channel: ["[" NUMBER "]"] NUMBER */
static sd_status read_channel(csp_parser *parser, csp_declaration *channel) {
    SD_TRY(sd_csp_parse_dimensions(parser, &channel->dimensions, &channel->variable.length));
    if (channel->dimensions.count > 1)
        return csp_refuse(parser, channel->name, "an array of channels has only one dimension");
    const sd_token *first = csp_next(parser);
    if (first == parser->end)
        return sd_unexpected(&parser->tokens, "the size of the channel's buffer, or 0");
    int32_t capacity;
    SD_TRY(sd_csp_parse_number(parser, &capacity));
    if (capacity < 0 || capacity > SD_MAX_ITEMS)
        return csp_refuse(parser, first, "a buffer holds from 0 to %s messages, not %d", sd_grouped(SD_MAX_ITEMS).text,
                          capacity);
    channel->capacity = (uint32_t)capacity;
    SD_TRY(sd_any_tuple(parser->factory.pool, CSP_TAG_BUFFER, NULL, 0, &channel->initial));
    if (channel->variable.length)
        SD_TRY(fill_array(parser->factory.pool, NULL, channel->initial, channel->variable.length, &channel->initial));
    return csp_expect_end(parser);
}

sd_status sd_csp_read_on_demand(const csp_parser *parser, csp_declaration *declaration, const sd_token *use) {
    if (declaration->progress == CSP_READ)
        return SD_OK;
    if (declaration->progress == CSP_READING)
        return csp_refuse(parser, use, "'%s' is defined in terms of itself", declaration->name->text);
    csp_parser inner = sd_csp_parser(parser->spec, declaration->first, declaration->end, parser->factory.err);
    inner.tokens.nesting = parser->tokens.nesting;
    SD_TRY(sd_nest(&inner.tokens));
    declaration->progress = CSP_READING;
    SD_TRY(declaration->sort == CSP_CONSTANT   ? read_macro(&inner, declaration)
           : declaration->sort == CSP_VARIABLE ? read_variable(&inner, declaration)
                                               : read_channel(&inner, declaration));
    declaration->progress = CSP_READ;
    return SD_OK;
}
