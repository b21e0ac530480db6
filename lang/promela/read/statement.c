/* Sequences, and the statements that have parts. */
#include "lang/promela/read/parser.h"

static sd_status parse_sequence(pml_parser *p, pml_nodes *out);

static bool sees_end_of_sequence(const pml_parser *p) {
    return pml_sees(p, "}") || pml_sees(p, "::") || pml_sees(p, "fi") || pml_sees(p, "od") ||
           pml_next(p)->kind == SD_TOKEN_END;
}

static bool sees_separator(const pml_parser *p) {
    return pml_sees(p, ";") || pml_sees(p, "->");
}

static pml_node *last_of(const pml_nodes *sequence) {
    return sequence->at[sequence->count - 1];
}

/* ---- Choices ---- */

static bool is_skip(const pml_node *node) {
    return !node->label && (node->kind == PML_PRINT || (node->kind == PML_CONDITION &&
                                                        node->expr->kind == PML_CONSTANT && node->expr->value == 1));
}

/* As in Spin, an option loses each `skip` that follows another or a print, unless it is the last statement. */
static void drop_skips(pml_nodes *option) {
    size_t kept = 0;
    for (size_t i = 0; i < option->count; i++) {
        pml_node *node = option->at[i];
        if (!kept || i + 1 == option->count || node->kind == PML_PRINT || !is_skip(node) ||
            !is_skip(option->at[kept - 1]))
            option->at[kept++] = node;
    }
    option->count = kept;
}

static sd_status parse_options(pml_parser *p, pml_node *choice) {
    pml_nodes otherwise = {0};
    if (!pml_sees(p, "::"))
        return sd_unexpected(&p->tokens, "'::'");
    while (sd_accept(&p->tokens, "::")) {
        pml_nodes option = {0};
        SD_TRY(parse_sequence(p, &option));
        if (!option.count)
            return sd_unexpected(&p->tokens, "a statement");
        if (!p->process->is_claim)
            drop_skips(&option);
        if (option.at[0]->kind != PML_ELSE)
            SD_TRY(SD_PUSH(p->arena, choice->parts, option));
        else if (otherwise.count)
            return pml_refuse(p, option.at[0]->text.first, "this choice already has an 'else'");
        else
            otherwise = option;
    }
    return otherwise.count ? SD_PUSH(p->arena, choice->parts, otherwise) : SD_OK;
}

/* choice: "if" options "fi" | "do" options "od" */
static sd_status parse_choice(pml_parser *p, pml_nodes *sequence) {
    const sd_token *keyword = p->tokens.next++;
    bool repeats = sd_token_is(keyword, "do");
    pml_node *choice, *outer = p->loop;
    SD_TRY(sd_pml_add_node(p, sequence, repeats ? PML_DO : PML_IF, pml_read_since(p, keyword), &choice));
    if (repeats) {
        SD_TRY(sd_pml_node_new(p, PML_JOIN, choice->text, &choice->exit));
        p->loop = choice;
    }
    SD_TRY(parse_options(p, choice));
    p->loop = outer;
    if (sd_accept(&p->tokens, repeats ? "od" : "fi"))
        return SD_OK;
    sd_error_unexpected(&p->tokens, repeats ? "'::' or 'od'" : "'::' or 'fi'");
    sd_error_note(p->tokens.err, "the '%s' is on line %u", keyword->text, keyword->span.line);
    return SD_BAD_INPUT;
}

/* ---- Blocks ---- */

/* braces: "{" sequence "}" */
static sd_status parse_braces(pml_parser *p, pml_nodes *out) {
    SD_TRY(sd_expect(&p->tokens, "{"));
    SD_TRY(sd_pml_open_scope(p));
    SD_TRY(parse_sequence(p, out));
    sd_pml_close_scope(p);
    return sd_expect(&p->tokens, "}");
}

/* A block with no statement has a `skip`. */
static sd_status set_body(pml_parser *p, pml_node *block, pml_nodes body) {
    if (!body.count)
        SD_TRY(sd_pml_add_condition(p, &body, block->text, NULL));
    return SD_PUSH(p->arena, block->parts, body);
}

/* block: ["atomic" | "d_step"] braces */
static sd_status parse_block(pml_parser *p, pml_nodes *sequence) {
    pml_node_kind kind = pml_sees(p, "atomic") ? PML_ATOMIC : pml_sees(p, "d_step") ? PML_D_STEP : PML_BLOCK;
    pml_node *block;
    pml_nodes body = {0};
    SD_TRY(sd_pml_add_node(p, sequence, kind, (pml_range){p->in, pml_next(p), pml_next(p) + 1}, &block));
    p->tokens.next += kind != PML_BLOCK;
    SD_TRY(parse_braces(p, &body));
    return set_body(p, block, body);
}

static sd_status parse_for(pml_parser *p, pml_nodes *sequence) {
    pml_node *outer = p->loop;
    pml_loop loop;
    SD_TRY(sd_pml_parse_for(p, sequence, &loop));
    sd_accept(&p->tokens, ";");
    p->loop = loop.loop;
    SD_TRY(parse_braces(p, &loop.loop->parts.at[0]));
    p->loop = outer;
    return sd_pml_finish_for(p, loop);
}

/* The inline that a statement calls, perhaps after `reference =`; or NULL. */
static pml_inline *called_inline(const pml_parser *p) {
    const sd_token *token = pml_next(p);
    if (!sd_pml_meaning(p, token).variable)
        return sd_pml_meaning(p, token).procedure;
    while (token->kind != SD_TOKEN_END && !sd_token_is(token, "=") && !sd_token_is(token, ";") &&
           !sd_token_is(token, "->") && !sd_token_is(token, "::") && !sd_token_is(token, "}"))
        token++;
    return sd_token_is(token, "=") ? sd_pml_meaning(p, token + 1).procedure : NULL;
}

/* call: [reference "="] NAME arguments */
static sd_status parse_call(pml_parser *p, pml_nodes *sequence, pml_inline *procedure) {
    const sd_token *first = pml_next(p);
    pml_exprs outer = p->result, result = {0};
    pml_reference reference;
    pml_range text;
    pml_nodes body = {0};
    pml_node *block;
    if (sd_pml_meaning(p, first).variable) {
        SD_TRY(sd_pml_parse_reference(p, &reference));
        SD_TRY(sd_pml_add_cells(p, &reference, &result));
        SD_TRY(sd_expect(&p->tokens, "="));
    }
    SD_TRY(sd_pml_parse_call(p, procedure, &text));
    SD_TRY(sd_pml_add_node(p, sequence, PML_BLOCK, pml_read_since(p, first), &block));
    block->called = &procedure->number;
    SD_TRY(sd_pml_open_scope(p));
    procedure->is_running = true;
    p->result = result;
    p->inline_depth++;
    sd_status status = sd_pml_parse_body(p, text, &body);
    if (status == SD_BAD_INPUT)
        sd_error_note(p->tokens.err, "in the call of %s at %s:%u", procedure->name->text, first->span.source->name,
                      first->span.line);
    SD_TRY(status);
    p->inline_depth--;
    p->result = outer;
    procedure->is_running = false;
    sd_pml_close_scope(p);
    return set_body(p, block, body);
}

/* ---- Sequences ---- */

static sd_status parse_unlabelled(pml_parser *p, pml_nodes *sequence) {
    pml_inline *procedure = called_inline(p);
    p->is_late = true;
    if (procedure)
        return parse_call(p, sequence, procedure);
    if (pml_sees(p, "if") || pml_sees(p, "do"))
        return parse_choice(p, sequence);
    if (pml_sees(p, "{") || pml_sees(p, "atomic") || pml_sees(p, "d_step"))
        return parse_block(p, sequence);
    if (pml_sees(p, "for"))
        return parse_for(p, sequence);
    return pml_sees(p, "select") ? sd_pml_parse_select(p, sequence) : sd_pml_parse_simple(p, sequence);
}

static bool sees_label(const pml_parser *p) {
    const sd_token *name = pml_next(p);
    const pml_process *process = sd_pml_meaning(p, name).process;
    if (name->kind != SD_TOKEN_NAME || sd_pml_is_keyword(name) || !sd_token_is(name + 1, ":"))
        return false;
    for (size_t i = 0; process && i < process->frame.variables.count; i++)
        if (sd_token_is(name + 2, process->frame.variables.at[i]->name))
            return false;
    return true;
}

static bool sees_local_declaration(const pml_parser *p) {
    return sd_pml_sees_declaration(p) || pml_sees(p, "xr") || pml_sees(p, "xs");
}

/* statement: {NAME ":"} (local | unlabelled). A label before no statement labels a `skip`. */
static sd_status parse_statement(pml_parser *p, pml_nodes *sequence) {
    const sd_token *first = pml_next(p);
    while (sees_label(p))
        p->tokens.next += 2;
    pml_range labels = pml_read_since(p, first);
    size_t labelled = sequence->count;
    SD_TRY(sd_nest(&p->tokens));
    if (sees_local_declaration(p)) {
        SD_TRY(sd_pml_parse_local_declaration(p, sequence));
    } else if (labels.end == first || !(sees_separator(p) || sees_end_of_sequence(p))) {
        SD_TRY(parse_unlabelled(p, sequence));
        labelled = sequence->count - 1; /* of a `for`, Spin labels the loop and not its start */
    }
    p->tokens.nesting--;
    if (labels.end > first && labelled == sequence->count) {
        p->is_late = true;
        SD_TRY(sd_pml_add_condition(p, sequence, labels, NULL));
    }
    for (const sd_token *label = labels.end; label > first; label -= 2)
        SD_TRY(sd_pml_add_label(p, label - 2, sequence->at[labelled]));
    return SD_OK;
}

static sd_status part_of(pml_parser *p, pml_node *node, pml_nodes *out) {
    *out = (pml_nodes){0};
    if (node->kind != PML_BLOCK || node->label)
        return SD_PUSH(p->arena, *out, node);
    *out = node->parts.at[0];
    return SD_OK;
}

/* unless: statement "unless" statement. A labelled block stays around the whole, so that its label still has a place.
 */
static sd_status parse_unless(pml_parser *p, pml_nodes *sequence) {
    const sd_token *keyword = p->tokens.next++;
    pml_node *body = last_of(sequence), *unless;
    pml_nodes parts[2], escape = {0}, *holder = sequence;
    SD_TRY(sd_pml_node_new(p, PML_UNLESS, pml_read_since(p, keyword), &unless));
    SD_TRY(parse_statement(p, &escape));
    if (!escape.count)
        return sd_unexpected(&p->tokens, "a statement after 'unless'");
    if (body->label && body->kind >= PML_BLOCK && body->kind <= PML_D_STEP) {
        holder = &body->parts.at[0];
        parts[0] = *holder;
        *holder = (pml_nodes){0};
    } else {
        SD_TRY(part_of(p, body, &parts[0]));
        sequence->count--;
    }
    parts[1] = escape;
    if (escape.count == 1)
        SD_TRY(part_of(p, escape.at[0], &parts[1]));
    for (size_t i = 0; i < SD_LENGTH(parts); i++)
        SD_TRY(SD_PUSH(p->arena, unless->parts, parts[i]));
    return SD_PUSH(p->arena, *holder, unless);
}

static bool needs_separator(const sd_token *last) {
    return !sd_token_is(last, "}") && !sd_token_is(last, "else") && !sd_token_is(last, "fi") &&
           !sd_token_is(last, "od");
}

/* sequence: {statement | unless | ";" | "->"} */
static sd_status parse_sequence(pml_parser *p, pml_nodes *out) {
    for (;;) {
        while (sees_separator(p))
            p->tokens.next++;
        if (sees_end_of_sequence(p))
            return SD_OK;
        size_t before = out->count;
        uint32_t nesting = p->tokens.nesting;
        SD_TRY(parse_statement(p, out));
        while (pml_sees(p, "unless") && out->count > before) {
            SD_TRY(sd_nest(&p->tokens));
            SD_TRY(parse_unless(p, out));
        }
        p->tokens.nesting = nesting;
        if (!sees_separator(p) && !sees_end_of_sequence(p) && needs_separator(pml_next(p) - 1))
            return sd_unexpected(&p->tokens, "';' or the end of the line");
    }
}

sd_status sd_pml_parse_body(pml_parser *p, pml_range body, pml_nodes *out) {
    const pml_tokens *in = p->in;
    const sd_token *after = pml_next(p);
    p->in = body.in;
    p->tokens.next = body.first;
    SD_TRY(parse_sequence(p, out));
    if (pml_next(p) != body.end)
        return pml_refuse(p, pml_next(p), "this '%s' belongs to no 'if' or 'do'", pml_next(p)->text);
    p->in = in;
    p->tokens.next = after;
    return SD_OK;
}
