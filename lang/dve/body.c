/* The second pass over a DVE model: what follows a process's declarations. */
#include "lang/dve/reader.h"

static sd_status read_place(reader *r, const sd_expr **out) {
    const sd_token *first = r->tokens->next;
    if (first->kind != SD_TOKEN_NAME)
        return sd_unexpected(r->tokens, "a variable");
    SD_TRY(r->scope.parser.resolve(&r->scope.parser, out));
    if ((*out)->op == SD_OP_AT)
        return refuse(r, first->span, "a state cannot be assigned");
    if ((*out)->op != SD_OP_CONSTANT && (*out)->op != SD_OP_VARIABLE && (*out)->op != SD_OP_INDEX)
        return refuse(r, first->span, "only a variable can be assigned");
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

/* channel ("!" | "?") [part | "{" part {"," part} "}"] ";" */
static sd_status read_sync(reader *r, sd_dve_rule *rule) {
    const sd_token *name = r->tokens->next;
    sd_dve_symbol *channel;
    SD_TRY(sd_dve_read_channel(&r->scope, &channel));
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
        return refuse(r, name->span, "channel %s carries %u value%s on line %u, but %zu here", channel->name->text,
                      channel->field_count, sd_plural(channel->field_count),
                      (channel->fields ? channel->name : channel->first_use)->span.line, rule->message.count);
    return sd_expect(r->tokens, ";");
}

/* expr {"," expr} ";", all of which must hold */
static sd_status read_guard(reader *r, sd_dve_rule *rule) {
    SD_TRY(sd_parse_expression(&r->scope.parser, &rule->guard));
    for (const sd_expr *more; sd_accept(r->tokens, ",");) {
        SD_TRY(sd_parse_expression(&r->scope.parser, &more));
        SD_TRY(sd_expr_apply(&r->scope.parser.factory, SD_OP_AND, rule->guard, more, more->span, &rule->guard));
    }
    if (!sd_token_is(r->tokens->next, "="))
        return sd_expect(r->tokens, ";");
    return refuse(r, r->tokens->next->span, "a guard cannot assign; to compare, write '=='");
}

/* [NAME] "->" NAME "{" ["guard" guard] ["sync" sync] ["effect" effect {"," effect} ";"] "}" */
static sd_status read_rule(reader *r, sd_dve_symbol **from) {
    sd_dve_symbol *to;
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
    bool is_property = r->process->is_property;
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
    if (r->process->is_property)
        return refuse(r, first->span, "a property process cannot have assertions");
    SD_TRY(sd_dve_read_name(&r->scope, SD_DVE_LOCATION, &location));
    SD_TRY(sd_expect(r->tokens, ":"));
    SD_TRY(sd_parse_expression(&r->scope.parser, &condition));
    sd_dve_assertion assertion = {location, condition, sd_token_span(first, r->tokens->next - 1)};
    return SD_PUSH(r->arena, r->system->assertions, assertion);
}

static sd_status read_marked(reader *r, void *is_commit) {
    sd_dve_symbol *location;
    SD_TRY(sd_dve_read_name(&r->scope, SD_DVE_LOCATION, &location));
    *(*(bool *)is_commit ? &location->committed : &location->accepting) = true;
    return SD_OK;
}

/* NAME ";" */
static sd_status read_initial(reader *r) {
    const sd_token *name = r->tokens->next;
    sd_dve_symbol *initial;
    SD_TRY(sd_dve_read_name(&r->scope, SD_DVE_LOCATION, &initial));
    if (r->process->initial || sd_token_is(r->tokens->next, ","))
        return refuse(r, name->span, "several initial states are not supported");
    r->process->initial = initial;
    return sd_expect(r->tokens, ";");
}

/* In any order: "state" names ";"  "init" NAME ";"  {"commit" names ";"}  {"accept" names ";"}
 * {"assert" assertion {"," assertion} ";"} */
static sd_status read_header(reader *r) {
    for (bool has_states = false;;) {
        if (sd_accept(r->tokens, "assert")) {
            SD_TRY(read_list(r, read_assertion, NULL, ";"));
            continue;
        }
        bool is_commit = sd_accept(r->tokens, "commit");
        if (is_commit || sd_accept(r->tokens, "accept")) {
            SD_TRY(read_list(r, read_marked, &is_commit, ";"));
        } else if (sd_accept(r->tokens, "init")) {
            SD_TRY(read_initial(r));
        } else if (!has_states && (has_states = sd_accept(r->tokens, "state"))) {
            r->tokens->next += 2 * r->process->locations.count; /* the first pass read each name, and a ',' or ';' */
        } else {
            return r->process->initial ? SD_OK : sd_unexpected(r->tokens, "'init'");
        }
        r->process->header_end = r->tokens->next - 1;
    }
}

static bool starts_rule(const sd_token *token) {
    return sd_token_is(token, "->") || (token->kind == SD_TOKEN_NAME && sd_token_is(token + 1, "->"));
}

/* rule {[","] rule} [","] [";"] */
static sd_status read_rules(reader *r) {
    sd_dve_symbol *from = NULL;
    for (bool more = true; more;) {
        SD_TRY(read_rule(r, &from));
        bool has_comma = sd_accept(r->tokens, ",");
        more = starts_rule(r->tokens->next) || (has_comma && r->tokens->next->kind == SD_TOKEN_NAME);
    }
    if (sd_accept(r->tokens, ";") && starts_rule(r->tokens->next))
        return refuse(r, r->tokens->next[-1].span, "rules are separated by ',', and only the last ends in ';'");
    return SD_OK;
}

/* header ["trans" rules] "}" */
sd_status sd_dve_read_body(reader *r) {
    r->tokens->next = r->process->body;
    SD_TRY(read_header(r));
    bool has_rules = sd_accept(r->tokens, "trans");
    if (has_rules)
        SD_TRY(read_rules(r));
    return sd_accept(r->tokens, "}") ? SD_OK
                                     : sd_dve_no_keyword(r->tokens, has_rules ? "'}'" : "'assert', 'trans' or '}'");
}
