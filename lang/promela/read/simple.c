/* The statements that have no parts, and the declarations that count as statements. */
#include "lang/promela/read/parser.h"

enum { MOST_CELLS_SHOWN = 8 };

/* Makes a node of the tokens read since `first`. */
static sd_status add(pml_parser *p, pml_nodes *sequence, const sd_token *first, pml_node shape) {
    pml_node *node;
    SD_TRY(sd_pml_add_node(p, sequence, shape.kind, pml_read_since(p, first), &node));
    shape.number = node->number;
    shape.process = node->process;
    shape.text = node->text;
    *node = shape;
    return SD_OK;
}

/* ---- Declarations ---- */

/* The step assigns the first cell. A record, a channel and a list have their values from the start, as in Spin. */
static sd_status add_declaration_step(pml_parser *p, pml_nodes *sequence, pml_variable *variable) {
    pml_declaration *d = &variable->declaration;
    pml_range text = {p->in, d->name, d->text.end};
    pml_reference first = {d, variable->leaves, .text = text};
    const pml_expr *zero, *cell, *value;
    if (d->record || d->channel)
        return sd_pml_add_assignment(p, sequence, text, (pml_exprs){0}, (pml_exprs){0});
    SD_TRY(sd_pml_constant(p, 0, text, &zero));
    variable->is_late = !d->is_list;
    value = d->initial.count ? d->initial.at[0] : zero;
    d->initial.count = d->is_list ? d->initial.count : 0;
    if (d->length)
        SD_TRY(SD_PUSH(p->arena, first.indices, zero));
    SD_TRY(sd_pml_cell_of(p, &first, &cell));
    return sd_pml_add_store(p, sequence, text, cell, value);
}

/* local: declaration | ("xr" | "xs") reference {"," reference} */
sd_status sd_pml_parse_local_declaration(pml_parser *p, pml_nodes *sequence) {
    pml_variables variables = {0};
    pml_reference ignored;
    if (sd_accept(&p->tokens, "xr") || sd_accept(&p->tokens, "xs")) {
        do
            SD_TRY(sd_pml_parse_reference(p, &ignored));
        while (sd_accept(&p->tokens, ","));
        return SD_OK;
    }
    SD_TRY(sd_pml_parse_declaration(p, &variables));
    for (size_t i = 0; i < variables.count && p->is_late; i++)
        SD_TRY(add_declaration_step(p, sequence, variables.at[i]));
    return SD_OK;
}

/* ---- Messages ---- */

/* send: reference ("!" | "!!") (values | value "(" values ")") */
static sd_status parse_send(pml_parser *p, pml_nodes *sequence, const pml_reference *channel) {
    pml_node send = {PML_SEND, .is_sorted = sd_token_is(p->tokens.next++, "!!")};
    SD_TRY(sd_pml_channel_of(p, channel, &send.expr));
    SD_TRY(sd_pml_parse_values(p, &send.values));
    if (sd_accept(&p->tokens, "(")) {
        SD_TRY(sd_pml_parse_values(p, &send.values));
        SD_TRY(sd_expect(&p->tokens, ")"));
    }
    return add(p, sequence, channel->text.first, send);
}

/* receive: reference ("?" | "??") (fields | "<" fields ">") */
static sd_status parse_receive(pml_parser *p, pml_nodes *sequence, const pml_reference *channel) {
    pml_node receive = {PML_RECEIVE, .is_random = sd_token_is(p->tokens.next++, "??")};
    receive.is_copy = sd_accept(&p->tokens, "<");
    SD_TRY(sd_pml_channel_of(p, channel, &receive.expr));
    SD_TRY(sd_pml_parse_fields(p, &receive.targets));
    if (receive.is_copy)
        SD_TRY(sd_expect(&p->tokens, ">"));
    sd_pml_mark_assigned(&receive.targets);
    return add(p, sequence, channel->text.first, receive);
}

/* ---- Assertions and prints ---- */

static bool have_same_text(pml_range a, pml_range b) {
    if (a.end - a.first != b.end - b.first)
        return false;
    while (a.first < a.end && strcmp(a.first->text, b.first->text) == 0)
        a.first++, b.first++;
    return a.first == a.end;
}

/* What a reader needs to see why an assertion failed: each variable that it names, once. */
static sd_status add_named_cells(pml_parser *p, const pml_expr *e, pml_exprs *out) {
    bool is_shown = e->kind == PML_CELL || e->kind == PML_REMOTE || e->kind == PML_PID || e->kind == PML_PROCESS_COUNT;
    bool is_new = is_shown && out->count < MOST_CELLS_SHOWN;
    for (size_t i = 0; i < out->count && is_new; i++)
        is_new = !have_same_text(out->at[i]->text, e->text);
    if (is_new)
        SD_TRY(SD_PUSH(p->arena, *out, e));
    for (size_t i = 0; i < e->operands.count && e->kind != PML_REMOTE; i++)
        SD_TRY(add_named_cells(p, e->operands.at[i], out));
    return SD_OK;
}

/* assert: "assert" expression */
static sd_status parse_assert(pml_parser *p, pml_nodes *sequence) {
    const sd_token *first = p->tokens.next++;
    pml_node assertion = {.kind = PML_ASSERT};
    SD_TRY(sd_pml_parse_expression(p, &assertion.expr));
    SD_TRY(add_named_cells(p, assertion.expr, &assertion.values));
    return add(p, sequence, first, assertion);
}

/* print: "printf" "(" STRING {STRING} ["," values] ")" | "printm" "(" value ")" */
static sd_status parse_print(pml_parser *p, pml_nodes *sequence) {
    const sd_token *first = p->tokens.next++;
    bool has_format = sd_token_is(first, "printf");
    pml_node print = {.kind = PML_PRINT};
    sd_text format = {.arena = p->arena};
    SD_TRY(sd_expect(&p->tokens, "("));
    if (has_format && pml_next(p)->kind != SD_TOKEN_STRING)
        return sd_unexpected(&p->tokens, "a format in quotes");
    sd_text_add(&format, has_format ? "" : "%e");
    while (has_format && pml_next(p)->kind == SD_TOKEN_STRING)
        sd_text_add(&format, p->tokens.next++->text);
    SD_TRY(sd_text_finish(&format, &print.format));
    if (!has_format || sd_accept(&p->tokens, ","))
        SD_TRY(sd_pml_parse_values(p, &print.values));
    SD_TRY(sd_expect(&p->tokens, ")"));
    return add(p, sequence, first, print);
}

/* ---- Jumps and assignments ---- */

/* jump: "goto" NAME | "break" */
static sd_status parse_jump(pml_parser *p, pml_nodes *sequence) {
    const sd_token *first = p->tokens.next++, *label = NULL;
    if (sd_token_is(first, "goto"))
        SD_TRY(sd_expect_name(&p->tokens, "a label", &label));
    else if (!p->loop)
        return pml_refuse(p, first, "this 'break' is in no loop");
    SD_TRY(add(p, sequence, first, (pml_node){PML_GOTO, .jump = label ? NULL : p->loop->exit}));
    if (!label)
        return SD_OK;
    return SD_PUSH(p->arena, p->gotos, (pml_goto){sequence->at[sequence->count - 1], label, p->scope});
}

static sd_status parse_assigned(pml_parser *p, pml_nodes *sequence, const sd_token *first, pml_exprs targets) {
    pml_exprs values = {0};
    const pml_expr *value;
    if (sd_pml_meaning(p, pml_next(p)).variable) {
        SD_TRY(sd_pml_parse_value(p, &values));
    } else {
        SD_TRY(sd_pml_parse_expression_or_run(p, &value));
        SD_TRY(SD_PUSH(p->arena, values, value));
    }
    return sd_pml_add_assignment(p, sequence, pml_read_since(p, first), targets, values);
}

/* discard: "_" "=" expression */
static sd_status parse_discard(pml_parser *p, pml_nodes *sequence) {
    const sd_token *first = p->tokens.next++;
    const pml_expr *discard;
    pml_exprs targets = {0};
    SD_TRY(sd_pml_expr_new(p, (pml_expr){PML_DISCARD, .text = pml_read_since(p, first)}, NULL, NULL, &discard));
    SD_TRY(SD_PUSH(p->arena, targets, discard));
    SD_TRY(sd_expect(&p->tokens, "="));
    return parse_assigned(p, sequence, first, targets);
}

/* Reads a statement that starts with a variable, unless it is a condition. */
static sd_status parse_from_variable(pml_parser *p, pml_nodes *sequence, bool *is_condition) {
    const sd_token *first = pml_next(p);
    pml_reference reference;
    pml_exprs cells = {0};
    const pml_expr *cell;
    SD_TRY(sd_pml_parse_reference(p, &reference));
    *is_condition = false;
    if (pml_sees(p, "!") || pml_sees(p, "!!"))
        return parse_send(p, sequence, &reference);
    if ((pml_sees(p, "?") || pml_sees(p, "??")) && !sd_token_is(pml_next(p) + 1, "["))
        return parse_receive(p, sequence, &reference);
    if (sd_accept(&p->tokens, "=")) {
        SD_TRY(sd_pml_add_cells(p, &reference, &cells));
        return parse_assigned(p, sequence, first, cells);
    }
    if (sd_accept(&p->tokens, "++") || sd_accept(&p->tokens, "--")) {
        SD_TRY(sd_pml_cell_of(p, &reference, &cell));
        return sd_pml_add_count(p, sequence, pml_read_since(p, first), cell,
                                sd_token_is(pml_next(p) - 1, "++") ? SD_OP_ADD : SD_OP_SUBTRACT);
    }
    p->tokens.next = first;
    *is_condition = true;
    return SD_OK;
}

sd_status sd_pml_parse_simple(pml_parser *p, pml_nodes *sequence) {
    const sd_token *first = pml_next(p);
    const pml_expr *e;
    bool is_condition = true;
    if (sd_accept(&p->tokens, "else"))
        return add(p, sequence, first, (pml_node){.kind = PML_ELSE});
    if (pml_sees(p, "goto") || pml_sees(p, "break"))
        return parse_jump(p, sequence);
    if (pml_sees(p, "assert"))
        return parse_assert(p, sequence);
    if (pml_sees(p, "printf") || pml_sees(p, "printm"))
        return parse_print(p, sequence);
    if (pml_sees(p, "_"))
        return parse_discard(p, sequence);
    if (pml_sees(p, "return") && !p->result.count)
        return pml_refuse(p, first, "only an inline whose call is assigned can 'return'");
    if (sd_accept(&p->tokens, "return"))
        return parse_assigned(p, sequence, first, p->result);
    if (sd_pml_meaning(p, first).variable)
        SD_TRY(parse_from_variable(p, sequence, &is_condition));
    if (!is_condition)
        return SD_OK;
    SD_TRY(sd_pml_parse_expression_or_run(p, &e));
    return e->kind == PML_START ? sd_pml_add_store(p, sequence, pml_read_since(p, first), NULL, e)
                                : sd_pml_add_condition(p, sequence, pml_read_since(p, first), e);
}
