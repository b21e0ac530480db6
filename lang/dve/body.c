/* The second pass over a DVE model: a process's assertions and rules. */
#include "lang/dve/reader.h"

static sd_status read_place(reader *r, const sd_expr **out) {
    const sd_token *first = r->tokens->next;
    if (first->kind != SD_TOKEN_NAME)
        return sd_unexpected(r->tokens, "a variable");
    SD_TRY(r->scope.parser.resolve(&r->scope.parser, out));
    if ((*out)->op == SD_OP_AT)
        return refuse(r, first->span, "a state cannot be assigned");
    if ((*out)->op == SD_OP_CONSTANT || r->system->slots.at[sd_expr_variable_of(*out)->slot]->kind == SD_DVE_CONSTANT)
        return refuse(r, first->span, "a constant cannot be assigned");
    return SD_OK;
}

/* place "=" expr */
static sd_status read_effect(reader *r, void *context) {
    sd_dve_rule *rule = context;
    const sd_expr *place, *value, *effect;
    SD_TRY(read_place(r, &place));
    SD_TRY(sd_expect(r->tokens, "="));
    SD_TRY(sd_parse_expression(&r->scope.parser, &value));
    SD_TRY(sd_expr_apply(&r->scope.parser.factory, SD_OP_ASSIGN, place, value, place->span, &effect));
    return SD_PUSH(r->arena, rule->effects, effect);
}

static sd_status read_message_part(reader *r, void *context) {
    sd_dve_rule *rule = context;
    const sd_expr *part;
    if (rule->message.count == SD_DVE_MAX_FIELDS)
        return refuse(r, r->tokens->next->span, "a message has at most %d values", SD_DVE_MAX_FIELDS);
    SD_TRY(rule->sends ? sd_parse_expression(&r->scope.parser, &part) : read_place(r, &part));
    return SD_PUSH(r->arena, rule->message, part);
}

/* NAME ("!" | "?") [part | "{" part {"," part} "}"] ";" */
static sd_status read_sync(reader *r, sd_dve_rule *rule) {
    const sd_token *name = r->tokens->next;
    sd_dve_symbol *channel;
    SD_TRY(sd_dve_read_name(&r->scope, SD_DVE_CHANNEL, &channel));
    rule->channel = channel;
    rule->sends = sd_accept(r->tokens, "!");
    if (!rule->sends && !sd_accept(r->tokens, "?"))
        return sd_unexpected(r->tokens, "'!' or '?'");
    if (sd_accept(r->tokens, "{"))
        SD_TRY(read_list(r, read_message_part, rule, "}"));
    else if (!sd_token_is(r->tokens->next, ";"))
        SD_TRY(read_message_part(r, rule));

    if (channel->field_count == SD_NONE) {
        channel->field_count = (uint32_t)rule->message.count;
        channel->first_use = name;
    }
    if (channel->field_count != rule->message.count)
        return refuse(r, name->span, "channel %s carries %u value%s on line %u, but %zu here", name->text,
                      channel->field_count, sd_plural(channel->field_count),
                      (channel->fields ? channel->name : channel->first_use)->span.line, rule->message.count);
    return sd_expect(r->tokens, ";");
}

static sd_status read_guard(reader *r, sd_dve_rule *rule) {
    SD_TRY(sd_parse_expression(&r->scope.parser, &rule->guard));
    if (!sd_token_is(r->tokens->next, "="))
        return sd_expect(r->tokens, ";");
    return refuse(r, r->tokens->next->span, "a guard cannot assign; to compare, write '=='");
}

/* [NAME] "->" NAME "{" ["guard" expr ";"] ["sync" sync] ["effect" effect {"," effect} ";"] "}" */
static sd_status read_rule(reader *r, void *context) {
    sd_dve_symbol **from = context, *to;
    sd_tokens *tokens = r->tokens;
    sd_dve_rule rule = {.process = r->process, .text.first = tokens->next};
    if (!*from || !sd_token_is(tokens->next, "->"))
        SD_TRY(sd_dve_read_name(&r->scope, SD_DVE_LOCATION, from));
    SD_TRY(sd_expect(tokens, "->"));
    SD_TRY(sd_dve_read_name(&r->scope, SD_DVE_LOCATION, &to));
    rule.from = *from;
    rule.to = to;
    SD_TRY(sd_expect(tokens, "{"));
    if (sd_accept(tokens, "guard"))
        SD_TRY(read_guard(r, &rule));
    bool is_property = r->process == r->system->property;
    if (is_property && (sd_token_is(tokens->next, "sync") || sd_token_is(tokens->next, "effect")))
        return refuse(r, tokens->next->span, "a property process can only have guards");
    if (sd_accept(tokens, "sync"))
        SD_TRY(read_sync(r, &rule));
    if (sd_accept(tokens, "effect"))
        SD_TRY(read_list(r, read_effect, &rule, ";"));
    if (!sd_accept(tokens, "}"))
        return sd_dve_no_keyword(tokens, rule.effects.count ? "'}'"
                                         : rule.channel     ? "'effect' or '}'"
                                         : rule.guard       ? "'sync', 'effect' or '}'"
                                                            : "'guard', 'sync', 'effect' or '}'");
    rule.text.end = tokens->next;
    sd_dve_rules *rules = is_property ? &r->system->property_rules : &r->system->rules;
    return SD_PUSH(r->arena, *rules, rule);
}

/* NAME ":" expr */
static sd_status read_assertion(reader *r, void *unused) {
    (void)unused;
    const sd_token *first = r->tokens->next;
    sd_dve_symbol *location;
    const sd_expr *condition;
    if (r->process == r->system->property)
        return refuse(r, first->span, "a property process cannot have assertions");
    SD_TRY(sd_dve_read_name(&r->scope, SD_DVE_LOCATION, &location));
    SD_TRY(sd_expect(r->tokens, ":"));
    SD_TRY(sd_parse_expression(&r->scope.parser, &condition));
    sd_dve_assertion assertion = {location, condition, sd_token_span(first, r->tokens->next - 1)};
    return SD_PUSH(r->arena, r->system->assertions, assertion);
}

/* ["assert" assertion {"," assertion} ";"] ["trans" rule {"," rule} ";"] "}" */
sd_status sd_dve_read_body(reader *r) {
    sd_dve_symbol *from = NULL;
    r->tokens->next = r->process->body;
    while (sd_accept(r->tokens, "assert"))
        SD_TRY(read_list(r, read_assertion, NULL, ";"));
    if (sd_accept(r->tokens, "trans"))
        SD_TRY(read_list(r, read_rule, &from, ";"));
    if (sd_accept(r->tokens, "}"))
        return SD_OK;
    const sd_token *next = r->tokens->next;
    if (from && (sd_token_is(next, "->") || (next->kind == SD_TOKEN_NAME && sd_token_is(next + 1, "->"))))
        return refuse(r, next[-1].span, "rules are separated by ',', and only the last ends in ';'");
    return sd_dve_no_keyword(r->tokens, from ? "'}'" : "'assert', 'trans' or '}'");
}
