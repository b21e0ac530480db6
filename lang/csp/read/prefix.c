/* The grammar of events and of channel operations. */
#include "lang/csp/read/parser.h"
#include "lang/expr/footprint.h"

static sd_status check_pure(const csp_parser *parser, const sd_token *first, const sd_expr *expr) {
    SD_SCRATCH(scratch);
    sd_footprint footprint = {0};
    if (expr->has_effect)
        SD_TRY(sd_expr_footprint(&scratch, expr, &footprint));
    if (!footprint.writes.count)
        return SD_OK;
    sd_error_at(parser->factory.err, first->span, "only a program in braces may change a variable");
    if (expr->op == SD_OP_ASSIGN)
        sd_error_note(parser->factory.err, "to compare, write '=='");
    return SD_BAD_INPUT;
}

static sd_status parse_pure(csp_parser *parser, sd_status (*parse)(csp_parser *, const sd_expr **),
                            const sd_expr **out) {
    const sd_token *first = csp_next(parser);
    parser->local_count = 0;
    SD_TRY(parse(parser, out));
    return check_pure(parser, first, *out);
}

sd_status sd_csp_parse_operand(csp_parser *parser, csp_node *node) {
    const sd_expr *expr;
    SD_TRY(parse_pure(parser, sd_csp_parse_expression, &expr));
    return SD_PUSH(parser->factory.arena, node->exprs, expr);
}

static sd_status add_field(csp_parser *parser, csp_node *node, const sd_expr *field) {
    if (node->exprs.count == CSP_FIELDS + CSP_MAX_FIELDS)
        return csp_refuse(parser, csp_next(parser) - 1, "an event may have at most %d fields", CSP_MAX_FIELDS);
    return SD_PUSH(parser->factory.arena, node->exprs, field);
}

static sd_status parse_field(csp_parser *parser, csp_node *node) {
    const sd_expr *field;
    SD_TRY(parse_pure(parser, sd_csp_parse_field, &field));
    return add_field(parser, node, field);
}

/* In an input, an undeclared name binds the field. Any other expression must equal it. */
static sd_status parse_pattern(csp_parser *parser, csp_node *node) {
    const sd_token *first = csp_next(parser);
    bool is_word = sd_token_is(first, "true") || sd_token_is(first, "false") || sd_token_is(first, "call");
    if (first->kind == SD_TOKEN_NAME && !is_word && !sd_csp_find_bound(parser, first->text) &&
        !sd_csp_find_value(parser->spec, first->text)) {
        const sd_expr *parameter;
        SD_TRY(sd_csp_bind_parameter(parser, first->text, &parameter));
        parser->tokens.next++;
        SD_TRY(add_field(parser, node, parameter));
        node->binds |= (uint64_t)1 << (node->exprs.count - 1 - CSP_FIELDS);
        return SD_OK;
    }
    SD_TRY(parse_field(parser, node));
    if (!node->exprs.at[node->exprs.count - 1]->has_state)
        return SD_OK;
    sd_error_at(parser->factory.err, first->span, "a variable cannot stand in an input's pattern");
    sd_error_note(parser->factory.err, "bind a new name: 'c?v{x = v}' stores the value, and 'c?[v == x]v' compares it");
    return SD_BAD_INPUT;
}

static sd_status parse_message(csp_parser *parser, csp_node *node, sd_status (*parse)(csp_parser *, csp_node *)) {
    if (csp_sees(parser, "->") || csp_sees(parser, "{"))
        return SD_OK;
    do
        SD_TRY(parse(parser, node));
    while (sd_accept(&parser->tokens, "."));
    return SD_OK;
}

/* input: ["[" expression "]"] pattern {"." pattern}. The condition is read last, as it may use what is bound. */
static sd_status parse_input(csp_parser *parser, csp_node *node) {
    const sd_token *condition = csp_sees(parser, "[") ? csp_next(parser) : NULL;
    if (condition)
        parser->tokens.next = sd_csp_skip_brackets(condition);
    SD_TRY(parse_message(parser, node, parse_pattern));
    if (!condition)
        return SD_OK;
    const sd_token *after = csp_next(parser);
    parser->tokens.next = condition + 1;
    SD_TRY(parse_pure(parser, sd_csp_parse_expression, &node->exprs.at[CSP_CONDITION]));
    SD_TRY(sd_expect(&parser->tokens, "]"));
    parser->tokens.next = after;
    return SD_OK;
}

/* channel: NAME ["[" expression "]"] */
static sd_status parse_channel(csp_parser *parser, csp_node *node) {
    const sd_token *name = parser->tokens.next++;
    const csp_declaration *channel = sd_csp_find_value(parser->spec, name->text);
    if (!channel || channel->sort != CSP_CHANNEL)
        return sd_csp_unknown(parser, name, CSP_CHANNEL);
    node->name = channel->number;
    if (csp_sees(parser, "[") != (channel->variable.length > 0))
        return csp_refuse(parser, name, "'%s' is %s", name->text,
                          channel->variable.length ? "an array of channels, and needs an index" : "a single channel");
    if (!sd_accept(&parser->tokens, "["))
        return SD_OK;
    SD_TRY(parse_pure(parser, sd_csp_parse_expression, &node->exprs.at[CSP_CELL]));
    return sd_expect(&parser->tokens, "]");
}

static sd_status parse_event_name(csp_parser *parser, csp_node *node) {
    csp_spec *spec = parser->spec;
    const sd_token *name;
    SD_TRY(sd_expect_name(&parser->tokens, "an event", &name));
    SD_TRY(SD_RESERVE(spec->arena, spec->events, 1));
    SD_TRY(sd_intern_text(&spec->event_names, name->text, &node->name));
    if (node->name == spec->events.count)
        spec->events.at[spec->events.count++] = (csp_event){name->text, name->span};
    if (node->name == CSP_EVENT_TAU && csp_sees(parser, "."))
        return csp_refuse(parser, name, "'tau' has no fields");
    return SD_OK;
}

static sd_status parse_dotted(csp_parser *parser, csp_node *node) {
    while (sd_accept(&parser->tokens, "."))
        SD_TRY(parse_field(parser, node));
    return SD_OK;
}

static bool sees_channel(const csp_parser *parser) {
    return csp_sees_name_and(parser, "!") || csp_sees_name_and(parser, "?") || csp_sees_name_and(parser, "[");
}

static sd_status new_prefix(csp_parser *parser, csp_node **out) {
    SD_TRY(sd_csp_new_node(parser, CSP_EVENT, out));
    for (int i = 0; i < CSP_FIELDS; i++)
        SD_TRY(SD_PUSH(parser->factory.arena, (*out)->exprs, NULL));
    return SD_OK;
}

bool sd_csp_starts_prefix(const csp_parser *parser) {
    const sd_token *first = csp_next(parser);
    if (csp_sees_name_and(parser, "[")) {
        const sd_token *after = sd_csp_skip_brackets(first + 1);
        return sd_token_is(after, "!") || sd_token_is(after, "?");
    }
    if (csp_sees_name_and(parser, "{"))
        return !sd_token_is(first, "atomic") && !sd_token_is(first, "case") && !sd_token_is(first, "pcase");
    return csp_sees(parser, "{") || csp_sees_name_and(parser, ".") || csp_sees_name_and(parser, "->") ||
           sees_channel(parser);
}

/* prefix: (block | (NAME {"." field} | channel "!" fields | channel "?" input) [block]) */
sd_status sd_csp_parse_prefix(csp_parser *parser, csp_node **out) {
    SD_TRY(new_prefix(parser, out));
    csp_node *node = *out;
    if (sees_channel(parser)) {
        SD_TRY(parse_channel(parser, node));
        node->kind = sd_token_is(parser->tokens.next++, "!") ? CSP_OUTPUT : CSP_INPUT;
        SD_TRY(node->kind == CSP_OUTPUT ? parse_message(parser, node, parse_field) : parse_input(parser, node));
    } else if (!csp_sees(parser, "{")) {
        SD_TRY(parse_event_name(parser, node));
        SD_TRY(parse_dotted(parser, node));
    }
    parser->local_count = 0;
    if (csp_sees(parser, "{"))
        SD_TRY(sd_csp_parse_block(parser, &node->exprs.at[CSP_PROGRAM]));
    node->end = csp_next(parser);
    return SD_OK;
}

/* Of the channel operations only a rendezvous is written with a dot; that is a CSP_RENDEZVOUS. */
sd_status sd_csp_parse_event(csp_parser *parser, csp_node **out) {
    SD_TRY(new_prefix(parser, out));
    csp_node *node = *out;
    const csp_declaration *channel = sd_csp_find_value(parser->spec, csp_next(parser)->text);
    if (sees_channel(parser) || (channel && channel->sort == CSP_CHANNEL)) {
        SD_TRY(parse_channel(parser, node));
        node->kind = sd_accept(&parser->tokens, "!")   ? CSP_OUTPUT
                     : sd_accept(&parser->tokens, "?") ? CSP_INPUT
                                                       : CSP_RENDEZVOUS;
        if (node->kind != CSP_RENDEZVOUS && csp_next(parser)->kind != SD_TOKEN_END)
            SD_TRY(parse_field(parser, node));
    } else {
        SD_TRY(parse_event_name(parser, node));
    }
    SD_TRY(parse_dotted(parser, node));
    node->end = csp_next(parser);
    for (size_t i = CSP_CELL; i < node->exprs.count; i++)
        if (node->exprs.at[i] && node->exprs.at[i]->has_state)
            return csp_refuse(parser, node->first, "this event must not depend on a variable");
    return SD_OK;
}

static void warn_of_channel_operation(const csp_parser *parser, const csp_node *event) {
    sd_error warning;
    sd_error_at(&warning, event->first->span, "an input or output has no effect in a set of events");
    sd_error_note(&warning, "a rendezvous is written 'c.1', and only --hide hides a buffer's steps");
    sd_warn(parser->spec->observer, SD_WARN_MODEL_TEXT, &warning);
}

/* events: "{" [[indices] event {"," [indices] event}] "}" */
sd_status sd_csp_parse_events(csp_parser *parser, csp_nodes *out) {
    SD_TRY(sd_expect(&parser->tokens, "{"));
    if (sd_accept(&parser->tokens, "}"))
        return SD_OK;
    do {
        csp_mark mark = csp_scope_mark(parser);
        csp_node indexed = {0}, *event;
        if (csp_sees_name_and(parser, ":"))
            SD_TRY(sd_csp_parse_indices(parser, &indexed));
        SD_TRY(sd_csp_parse_event(parser, &event));
        event->indices = indexed.indices;
        if (event->kind == CSP_OUTPUT || event->kind == CSP_INPUT)
            warn_of_channel_operation(parser, event);
        else
            SD_TRY(SD_PUSH(parser->factory.arena, *out, event));
        csp_scope_return(parser, mark);
    } while (sd_accept(&parser->tokens, ","));
    return sd_expect(&parser->tokens, "}");
}
