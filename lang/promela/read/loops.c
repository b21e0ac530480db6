/* `for` and `select`, as the statements that Spin makes of them. */
#include "lang/promela/read/parser.h"

#include <ctype.h>

enum { WIDEST_CHOICE = 32 };

/* counter = low; do :: counter `op` high od */
static sd_status start_loop(pml_parser *p, pml_nodes *sequence, pml_range header, const pml_expr *low, sd_op op,
                            const pml_expr *high, pml_loop *loop) {
    const pml_expr *condition;
    SD_TRY(sd_pml_add_store(p, sequence, header, loop->counter, low));
    SD_TRY(sd_pml_add_node(p, sequence, PML_DO, header, &loop->loop));
    SD_TRY(sd_pml_node_new(p, PML_JOIN, header, &loop->loop->exit));
    SD_TRY(SD_PUSH(p->arena, loop->loop->parts, (pml_nodes){0}));
    SD_TRY(sd_pml_expr_new(p, (pml_expr){PML_OPERATOR, .op = op, .text = header}, loop->counter, high, &condition));
    return sd_pml_add_condition(p, &loop->loop->parts.at[0], header, condition);
}

/* Adds `counter++` to the first option, and an option that leaves the loop. */
static sd_status finish_loop(pml_parser *p, pml_loop loop, bool with_else) {
    pml_range header = loop.loop->text;
    pml_nodes leaving = {0};
    pml_node *node;
    SD_TRY(sd_pml_add_count(p, &loop.loop->parts.at[0], header, loop.counter, SD_OP_ADD));
    if (with_else)
        SD_TRY(sd_pml_add_node(p, &leaving, PML_ELSE, header, &node));
    SD_TRY(sd_pml_add_node(p, &leaving, PML_GOTO, header, &node));
    node->jump = loop.loop->exit;
    return SD_PUSH(p->arena, loop.loop->parts, leaving);
}

sd_status sd_pml_finish_for(pml_parser *p, pml_loop loop) {
    return finish_loop(p, loop, true);
}

/* range: ":" expression ".." expression ")" */
static sd_status parse_range(pml_parser *p, const pml_expr **low, const pml_expr **high) {
    SD_TRY(sd_expect(&p->tokens, ":"));
    SD_TRY(sd_pml_parse_expression(p, low));
    SD_TRY(sd_expect(&p->tokens, ".."));
    SD_TRY(sd_pml_parse_expression(p, high));
    return sd_expect(&p->tokens, ")");
}

/* The loops over channels of one block share a counter. */
static sd_status message_counter(pml_parser *p, pml_range header, const pml_expr **out) {
    sd_token *name;
    SD_TRY(SD_NEW(p->arena, name, 1));
    *name = (sd_token){SD_TOKEN_NAME, "for'count", 0, header.first->span};
    pml_meaning known = sd_pml_meaning(p, name);
    pml_declaration declaration = {name, .scalar = {.bits = 16, .is_signed = true}};
    if (!known.variable || known.scope != p->scope)
        SD_TRY(sd_pml_add_variable(p, declaration, &known.variable));
    return sd_pml_cell_of(p, &(pml_reference){&known.variable->declaration, known.variable->leaves, .text = header},
                          out);
}

/* Each round takes the first message, and puts it back at the end. */
static sd_status start_rotation(pml_parser *p, pml_nodes *sequence, pml_range header, const pml_reference *message,
                                const pml_reference *channel, pml_loop *out) {
    const pml_expr *zero, *length, *number;
    pml_node *receive, *send;
    SD_TRY(sd_pml_channel_of(p, channel, &number));
    SD_TRY(sd_pml_constant(p, 0, header, &zero));
    SD_TRY(sd_pml_expr_new(p, (pml_expr){PML_LENGTH, .text = header}, number, NULL, &length));
    SD_TRY(message_counter(p, header, &out->counter));
    SD_TRY(start_loop(p, sequence, header, zero, SD_OP_LESS, length, out));
    SD_TRY(sd_pml_add_node(p, &out->loop->parts.at[0], PML_RECEIVE, header, &receive));
    SD_TRY(sd_pml_add_node(p, &out->loop->parts.at[0], PML_SEND, header, &send));
    receive->expr = send->expr = number;
    SD_TRY(sd_pml_add_cells(p, message, &receive->targets));
    send->values = receive->targets;
    sd_pml_mark_assigned(&receive->targets);
    return SD_OK;
}

/* for: "for" "(" reference (range | "in" reference ")") */
sd_status sd_pml_parse_for(pml_parser *p, pml_nodes *sequence, pml_loop *out) {
    const sd_token *first = p->tokens.next++;
    const pml_expr *low, *high;
    pml_reference counter, over;
    SD_TRY(sd_expect(&p->tokens, "("));
    SD_TRY(sd_pml_parse_reference(p, &counter));
    if (sd_accept(&p->tokens, "in")) {
        SD_TRY(sd_pml_parse_reference(p, &over));
        SD_TRY(sd_expect(&p->tokens, ")"));
        if (counter.declaration->record)
            return start_rotation(p, sequence, pml_read_since(p, first), &counter, &over, out);
        if (!over.declaration->length)
            return pml_refuse(p, over.text.first, "'%s' is not an array", over.declaration->name->text);
        SD_TRY(sd_pml_constant(p, 0, over.text, &low));
        SD_TRY(sd_pml_constant(p, (int32_t)over.declaration->length - 1, over.text, &high));
    } else {
        SD_TRY(parse_range(p, &low, &high));
    }
    SD_TRY(sd_pml_cell_of(p, &counter, &out->counter));
    return start_loop(p, sequence, pml_read_since(p, first), low, SD_OP_LESS_EQUAL, high, out);
}

/* Spin makes one choice only of `select (name : 1 .. 9)` as its lexer sees it. */
static bool is_one_choice(const pml_parser *p, pml_range header) {
    enum { NAME = 2, LOW = 4, HIGH = 6, LENGTH = 8 };
    const sd_token *t = header.first;
    if (p->inline_depth || header.end - t != LENGTH || t[LOW].kind != SD_TOKEN_NUMBER ||
        t[HIGH].kind != SD_TOKEN_NUMBER)
        return false;
    for (const char *c = t[NAME].text; *c; c++)
        if (!isalnum((unsigned char)*c))
            return false;
    return t[LOW].number <= t[HIGH].number && t[HIGH].number - t[LOW].number <= WIDEST_CHOICE;
}

static sd_status add_choice(pml_parser *p, pml_nodes *sequence, pml_range header, const pml_expr *target, int32_t low,
                            int32_t high) {
    pml_node *choice;
    SD_TRY(sd_pml_add_node(p, sequence, PML_IF, header, &choice));
    for (int64_t value = low; value <= high; value++) {
        pml_nodes option = {0};
        const pml_expr *constant;
        SD_TRY(sd_pml_constant(p, (int32_t)value, header, &constant));
        SD_TRY(sd_pml_add_store(p, &option, header, target, constant));
        SD_TRY(SD_PUSH(p->arena, choice->parts, option));
    }
    return SD_OK;
}

/* select: "select" "(" reference range */
sd_status sd_pml_parse_select(pml_parser *p, pml_nodes *sequence) {
    const sd_token *first = p->tokens.next++;
    const pml_expr *low, *high;
    pml_reference target;
    pml_loop loop;
    SD_TRY(sd_expect(&p->tokens, "("));
    SD_TRY(sd_pml_parse_reference(p, &target));
    SD_TRY(sd_pml_cell_of(p, &target, &loop.counter));
    SD_TRY(parse_range(p, &low, &high));
    pml_range header = pml_read_since(p, first);
    if (is_one_choice(p, header)) {
        SD_TRY(add_choice(p, sequence, header, loop.counter, low->value, high->value));
    } else {
        SD_TRY(start_loop(p, sequence, header, low, SD_OP_LESS, high, &loop));
        SD_TRY(finish_loop(p, loop, false));
        pml_nodes *options = loop.loop->parts.at, counting = options[0]; /* in a d_step, it leaves at once */
        options[0] = options[1];
        options[1] = counting;
    }
    return SD_OK;
}
