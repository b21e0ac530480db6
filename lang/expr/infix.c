#include "lang/expr/infix.h"

static const sd_infix *next_operator(const sd_infix_grammar *grammar) {
    for (const sd_infix *infix = grammar->operators; infix->symbol; infix++)
        if (sd_token_is(grammar->tokens->next, infix->symbol))
            return infix;
    return NULL;
}

static sd_status parse_level(const sd_infix_grammar *grammar, int level, const sd_token *after, const sd_expr **out) {
    SD_TRY(grammar->parse_operand(grammar->parser, after, out));
    for (const sd_infix *next = next_operator(grammar); next && next->level >= level;) {
        SD_SCRATCH(scratch);
        const sd_infix *infix = next;
        sd_span span = grammar->tokens->next->span;
        sd_exprs operands = {0};
        SD_TRY(SD_PUSH(&scratch, operands, *out));
        do {
            SD_TRY(parse_level(grammar, infix->level + 1, grammar->tokens->next++, out));
            SD_TRY(SD_PUSH(&scratch, operands, *out));
            next = next_operator(grammar);
        } while ((infix->op == SD_OP_AND || infix->op == SD_OP_OR) && next && next->op == infix->op);
        sd_expr shape = {.op = infix->op, .operands = operands.at, .count = (uint32_t)operands.count, .span = span};
        SD_TRY(sd_expr_new(grammar->factory, shape, out));
    }
    return SD_OK;
}

sd_status sd_parse_infix(const sd_infix_grammar *grammar, int level, const sd_expr **out) {
    return parse_level(grammar, level, NULL, out);
}
