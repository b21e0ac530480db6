/* The grammar of processes. */
#include "base/text.h"
#include "lang/csp/read/parser.h"

/* Loosest first; the first five have indexed forms. */
static const csp_kind operators[] = {CSP_INTERLEAVE, CSP_PARALLEL,  CSP_CHOICE, CSP_INTERNAL,
                                     CSP_EXTERNAL,   CSP_INTERRUPT, CSP_HIDE,   CSP_SEQUENCE};
enum { INDEXED_LEVELS = 5, NO_OPERATOR = -1 };

const char *sd_csp_kind_name(csp_kind kind) {
    static const char *const names[] = {[CSP_STOP] = "Stop",
                                        [CSP_SKIP] = "Skip",
                                        [CSP_EVENT] = "prefix",
                                        [CSP_OUTPUT] = "output",
                                        [CSP_INPUT] = "input",
                                        [CSP_GUARD] = "guard",
                                        [CSP_IF] = "if",
                                        [CSP_IFA] = "ifa",
                                        [CSP_IFB] = "ifb",
                                        [CSP_CASE] = "case",
                                        [CSP_ASSERT] = "assert",
                                        [CSP_CALL] = "reference",
                                        [CSP_CHOICE] = "[]",
                                        [CSP_INTERNAL] = "<>",
                                        [CSP_EXTERNAL] = "[*]",
                                        [CSP_SEQUENCE] = ";",
                                        [CSP_INTERRUPT] = "interrupt",
                                        [CSP_HIDE] = "\\",
                                        [CSP_ATOMIC] = "atomic",
                                        [CSP_PARALLEL] = "||",
                                        [CSP_INTERLEAVE] = "|||",
                                        [CSP_COUNTED] = "|||",
                                        [CSP_THEN] = ";",
                                        [CSP_TERMINATED] = "terminated"};
    return names[kind];
}

sd_span sd_csp_span(const csp_node *node) {
    return sd_token_span(node->first, node->end > node->first ? node->end - 1 : node->first);
}

static int level_at(const csp_parser *parser) {
    for (int level = 0; csp_next(parser) != parser->end && level < (int)SD_LENGTH(operators); level++)
        if (csp_sees(parser, sd_csp_kind_name(operators[level])))
            return level;
    return NO_OPERATOR;
}

sd_status sd_csp_new_node(csp_parser *parser, csp_kind kind, csp_node **out) {
    SD_TRY(SD_NEW(parser->factory.arena, *out, 1));
    **out = (csp_node){.kind = kind,
                       .scope = parser->parameter_count,
                       .owner = parser->owner,
                       .first = csp_next(parser),
                       .end = csp_next(parser)};
    return SD_OK;
}

/* A node whose own text is the next token, which it passes. */
static sd_status pass_node(csp_parser *parser, csp_kind kind, csp_node **out) {
    SD_TRY(sd_csp_new_node(parser, kind, out));
    (*out)->end = ++parser->tokens.next;
    return SD_OK;
}

static uint64_t mentioned_in(const sd_expr *const *exprs, size_t count) {
    uint64_t mentions = 0;
    for (size_t i = 0; i < count; i++)
        if (exprs[i] && exprs[i]->has_parameters)
            mentions |= exprs[i]->op == SD_OP_PARAMETER ? csp_parameter_bit((uint32_t)exprs[i]->value)
                                                        : mentioned_in(exprs[i]->operands, exprs[i]->count);
    return mentions;
}

static uint64_t mentioned_by(const csp_node *node) {
    uint64_t mentions = mentioned_in(node->exprs.at, node->exprs.count);
    for (size_t i = 0; i < node->indices.count; i++)
        mentions |= mentioned_in(node->indices.at[i].values.at, node->indices.at[i].values.count);
    for (size_t i = 0; i < node->events.count; i++)
        mentions |= mentioned_by(node->events.at[i]);
    return mentions;
}

/* Numbers a node whose children are finished. */
static sd_status finish(csp_parser *parser, csp_node *node) {
    node->lowest = node->number = (uint32_t)parser->spec->nodes.count;
    node->mentions = mentioned_by(node);
    parser->spec->kinds |= 1U << node->kind;
    for (size_t i = 0; i < node->children.count; i++) {
        const csp_node *child = node->children.at[i];
        node->lowest = SD_MIN(node->lowest, child->lowest);
        node->height = SD_MAX(node->height, child->height + 1);
        node->mentions |= child->mentions;
    }
    if (node->height > CSP_MAX_HEIGHT)
        return csp_refuse(parser, node->first, "a process may be at most %s prefixes and operators deep",
                          sd_grouped(CSP_MAX_HEIGHT).text);
    return SD_PUSH(parser->factory.arena, parser->spec->nodes, node);
}

static sd_status parse_level(csp_parser *parser, int level, csp_node **out);
static sd_status parse_unit(csp_parser *parser, csp_node **out);

static sd_status parse_child(csp_parser *parser, int level, csp_node *parent) {
    csp_node *child;
    SD_TRY(parse_level(parser, level, &child));
    return SD_PUSH(parser->factory.arena, parent->children, child);
}

static sd_status parse_braced_child(csp_parser *parser, csp_node *parent) {
    SD_TRY(sd_expect(&parser->tokens, "{"));
    SD_TRY(parse_child(parser, 0, parent));
    return sd_expect(&parser->tokens, "}");
}

/* The Skip that stands for a missing `else` or `default`. It is placed at its parent. */
static sd_status add_skip(csp_parser *parser, csp_node *parent) {
    csp_node *skip;
    SD_TRY(sd_csp_new_node(parser, CSP_SKIP, &skip));
    skip->first = skip->end = parent->first;
    SD_TRY(finish(parser, skip));
    return SD_PUSH(parser->factory.arena, parent->children, skip);
}

static sd_status parse_condition(csp_parser *parser, csp_node *node) {
    SD_TRY(sd_expect(&parser->tokens, "("));
    SD_TRY(sd_csp_parse_operand(parser, node));
    SD_TRY(sd_expect(&parser->tokens, ")"));
    node->end = csp_next(parser);
    return SD_OK;
}

/* conditional: "(" expression ")" "{" process "}" ["else" ("{" process "}" | conditional)]; `ifb` has no else */
static sd_status parse_conditional(csp_parser *parser, csp_node *node) {
    SD_TRY(parse_condition(parser, node));
    SD_TRY(parse_braced_child(parser, node));
    if (node->kind == CSP_IFB)
        return SD_OK;
    if (!sd_accept(&parser->tokens, "else"))
        return add_skip(parser, node);
    if (csp_sees(parser, "if") || csp_sees(parser, "ifa") || csp_sees(parser, "ifb"))
        return parse_child(parser, SD_LENGTH(operators), node);
    return parse_braced_child(parser, node);
}

/* case: "{" {expression ":" process} ["default" ":" process] "}" */
static sd_status parse_case(csp_parser *parser, csp_node *node) {
    SD_TRY(sd_expect(&parser->tokens, "{"));
    bool has_default = false;
    do {
        const sd_token *first = csp_next(parser);
        has_default = sd_accept(&parser->tokens, "default");
        if (!has_default)
            SD_TRY(sd_csp_parse_operand(parser, node));
        SD_TRY(sd_expect(&parser->tokens, ":"));
        SD_TRY(SD_PUSH(parser->factory.arena, node->arms, (csp_token_range){first, csp_next(parser)}));
        SD_TRY(parse_child(parser, 0, node));
    } while (!has_default && !csp_sees(parser, "}"));
    SD_TRY(sd_expect(&parser->tokens, "}"));
    node->end = csp_next(parser);
    return has_default ? SD_OK : add_skip(parser, node);
}

static sd_status parse_bound(csp_parser *parser, sd_exprs *values) {
    const sd_token *first = csp_next(parser);
    const sd_expr *bound;
    parser->local_count = 0;
    SD_TRY(sd_csp_parse_expression(parser, &bound));
    if (bound->has_state)
        return csp_refuse(parser, first, "an index may depend on constants and parameters, but not on a variable");
    return SD_PUSH(parser->factory.arena, *values, bound);
}

/* indices: NAME ":" "{" (bound ".." bound | bound {"," bound}) "}" {";" NAME ...} "@" */
sd_status sd_csp_parse_indices(csp_parser *parser, csp_node *node) {
    do {
        csp_index index = {0};
        SD_TRY(sd_expect_name(&parser->tokens, "an index's name", &index.name));
        SD_TRY(sd_expect(&parser->tokens, ":"));
        SD_TRY(sd_expect(&parser->tokens, "{"));
        SD_TRY(parse_bound(parser, &index.values));
        index.is_range = sd_accept(&parser->tokens, "..");
        if (index.is_range)
            SD_TRY(parse_bound(parser, &index.values));
        while (!index.is_range && sd_accept(&parser->tokens, ","))
            SD_TRY(parse_bound(parser, &index.values));
        SD_TRY(sd_expect(&parser->tokens, "}"));
        SD_TRY(SD_PUSH(parser->factory.arena, node->indices, index));
    } while (sd_accept(&parser->tokens, ";"));
    for (size_t i = 0; i < node->indices.count; i++) {
        const sd_expr *parameter;
        node->indices.at[i].parameter = parser->parameter_count;
        SD_TRY(sd_csp_bind_parameter(parser, node->indices.at[i].name->text, &parameter));
    }
    return sd_expect(&parser->tokens, "@");
}

/* indexed: (indices | "{" (bound | "..") "}" "@") process, where only `|||` has the second form */
static sd_status parse_indexed(csp_parser *parser, csp_node *node) {
    csp_mark mark = csp_scope_mark(parser);
    if (node->kind == CSP_INTERLEAVE && sd_accept(&parser->tokens, "{")) {
        node->kind = CSP_COUNTED;
        if (sd_accept(&parser->tokens, ".."))
            SD_TRY(SD_PUSH(parser->factory.arena, node->exprs, NULL));
        else
            SD_TRY(parse_bound(parser, &node->exprs));
        SD_TRY(sd_expect(&parser->tokens, "}"));
        SD_TRY(sd_expect(&parser->tokens, "@"));
    } else {
        SD_TRY(sd_csp_parse_indices(parser, node));
    }
    node->end = csp_next(parser);
    SD_TRY(parse_child(parser, 0, node));
    csp_scope_return(parser, mark);
    return SD_OK;
}

/* guard: expression "]" unit */
static sd_status parse_guard(csp_parser *parser, csp_node *node) {
    SD_TRY(sd_csp_parse_operand(parser, node));
    SD_TRY(sd_expect(&parser->tokens, "]"));
    node->end = csp_next(parser);
    return parse_child(parser, SD_LENGTH(operators), node);
}

/* In a `case`, a bracket after a process's name may start the next condition. */
static bool sees_arguments(const csp_parser *parser, const csp_declaration *process) {
    const sd_token *open = csp_next(parser);
    return sd_token_is(open, "(") &&
           (process->parameters.count || sd_token_is(open + 1, ")") || open->span.line == open[-1].span.line);
}

sd_status sd_csp_parse_reference(csp_parser *parser, csp_node **out) {
    const sd_token *name;
    SD_TRY(sd_csp_new_node(parser, CSP_CALL, out));
    SD_TRY(sd_expect_name(&parser->tokens, "a process", &name));
    csp_node *node = *out;
    const csp_declaration *process = sd_csp_find_process(parser->spec, name->text);
    if (!process)
        return sd_csp_unknown(parser, name, CSP_PROCESS);
    if (sees_arguments(parser, process) && sd_accept(&parser->tokens, "(") && !sd_accept(&parser->tokens, ")")) {
        do
            SD_TRY(sd_csp_parse_operand(parser, node));
        while (sd_accept(&parser->tokens, ","));
        SD_TRY(sd_expect(&parser->tokens, ")"));
    }
    size_t count = process->parameters.count;
    if (node->exprs.count != count)
        return csp_refuse(parser, name, "'%s' takes %zu argument%s, not %zu", name->text, count, sd_plural(count),
                          node->exprs.count);
    node->name = process->number;
    node->end = csp_next(parser);
    return SD_OK;
}

/* chain: prefix "->" {prefix "->"} unit. A loop reads it, since it may be long. */
static sd_status parse_chain(csp_parser *parser, csp_node **out) {
    SD_SCRATCH(scratch);
    csp_mark mark = csp_scope_mark(parser);
    csp_nodes prefixes = {0};
    while (sd_csp_starts_prefix(parser)) {
        SD_TRY(sd_csp_parse_prefix(parser, out));
        SD_TRY(sd_expect(&parser->tokens, "->"));
        SD_TRY(SD_PUSH(&scratch, prefixes, *out));
    }
    SD_TRY(parse_unit(parser, out));
    while (prefixes.count) {
        csp_node *prefix = prefixes.at[--prefixes.count];
        SD_TRY(SD_PUSH(parser->factory.arena, prefix->children, *out));
        SD_TRY(finish(parser, *out = prefix));
    }
    csp_scope_return(parser, mark);
    return SD_OK;
}

static sd_status parse_empty_brackets(csp_parser *parser, csp_node *node) {
    (void)node;
    if (csp_sees(parser, "(") && sd_token_is(csp_next(parser) + 1, ")"))
        parser->tokens.next += 2;
    return SD_OK;
}

/* A unit that is one node: by its first token, an indexed operator, or a reference. */
static sd_status parse_form(csp_parser *parser, csp_node **out) {
    static const struct {
        const char *first;
        csp_kind kind;
        sd_status (*parse_rest)(csp_parser *parser, csp_node *node);
    } forms[] = {
        {"Stop", CSP_STOP, parse_empty_brackets},
        {"Skip", CSP_SKIP, parse_empty_brackets},
        {"[", CSP_GUARD, parse_guard},
        {"if", CSP_IF, parse_conditional},
        {"ifa", CSP_IFA, parse_conditional},
        {"ifb", CSP_IFB, parse_conditional},
        {"case", CSP_CASE, parse_case},
        {"assert", CSP_ASSERT, parse_condition},
        {"atomic", CSP_ATOMIC, parse_braced_child},
    };
    for (size_t i = 0; i < SD_LENGTH(forms); i++) {
        if (csp_sees(parser, forms[i].first)) {
            SD_TRY(pass_node(parser, forms[i].kind, out));
            return forms[i].parse_rest(parser, *out);
        }
    }
    int level = level_at(parser);
    const sd_token *after = csp_next(parser) + 1;
    if (level == NO_OPERATOR || level >= INDEXED_LEVELS ||
        !(sd_token_is(after, "{") || (after->kind == SD_TOKEN_NAME && sd_token_is(after + 1, ":"))))
        return sd_csp_parse_reference(parser, out);
    SD_TRY(pass_node(parser, operators[level], out));
    return parse_indexed(parser, *out);
}

/* unit: chain | "(" process ")" | form */
static sd_status parse_unit(csp_parser *parser, csp_node **out) {
    if (sd_csp_starts_prefix(parser))
        return parse_chain(parser, out);
    if (sd_accept(&parser->tokens, "(")) {
        SD_TRY(sd_csp_parse_process(parser, out));
        return sd_expect(&parser->tokens, ")");
    }
    SD_TRY(parse_form(parser, out));
    return finish(parser, *out);
}

/* A `;` before a closing bracket is harmless. */
static bool skip_trailing_semicolon(csp_parser *parser) {
    const sd_token *after = csp_next(parser) + 1;
    return csp_sees(parser, ";") && (sd_token_is(after, "}") || sd_token_is(after, ")")) &&
           sd_accept(&parser->tokens, ";");
}

/* The operators of this level and tighter ones. A run of one operator is one node. */
static sd_status parse_level(csp_parser *parser, int level, csp_node **out) {
    SD_TRY(sd_nest(&parser->tokens));
    SD_TRY(parse_unit(parser, out));
    for (int found; !skip_trailing_semicolon(parser) && (found = level_at(parser)) >= level;) {
        csp_node *node;
        SD_TRY(pass_node(parser, operators[found], &node));
        SD_TRY(SD_PUSH(parser->factory.arena, node->children, *out));
        if (node->kind == CSP_HIDE) {
            SD_TRY(sd_csp_parse_events(parser, &node->events));
            node->end = csp_next(parser);
        } else {
            do
                SD_TRY(parse_child(parser, found + 1, node));
            while (node->kind != CSP_INTERRUPT && level_at(parser) == found && parser->tokens.next++);
        }
        SD_TRY(finish(parser, *out = node));
    }
    parser->tokens.nesting--;
    return SD_OK;
}

sd_status sd_csp_parse_process(csp_parser *parser, csp_node **out) {
    return parse_level(parser, 0, out);
}
