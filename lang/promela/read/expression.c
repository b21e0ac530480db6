/* Expressions, references to variables, and the lists of values and fields that messages have. */
#include "lang/promela/read/parser.h"

#include "lang/promela/read/operators.h"

/* ---- Building ---- */

sd_status sd_pml_expr_new(pml_parser *p, pml_expr shape, const pml_expr *left, const pml_expr *right,
                          const pml_expr **out) {
    pml_expr *e;
    SD_TRY(SD_NEW(p->arena, e, 1));
    *e = shape;
    if (left)
        SD_TRY(SD_PUSH(p->arena, e->operands, left));
    if (right)
        SD_TRY(SD_PUSH(p->arena, e->operands, right));
    for (size_t i = 0; i < e->operands.count; i++)
        e->depth = SD_MAX(e->depth, e->operands.at[i]->depth + 1);
    *out = e;
    if (e->depth > SD_MAX_NESTING)
        return pml_refuse(p, e->text.first, "this expression is more than %d operators deep", SD_MAX_NESTING);
    return SD_OK;
}

sd_status sd_pml_constant(pml_parser *p, int32_t value, pml_range text, const pml_expr **out) {
    return sd_pml_expr_new(p, (pml_expr){PML_CONSTANT, .value = value, .text = text}, NULL, NULL, out);
}

/* Of the tokens from `first` to the last that was read. */
static sd_status finish(pml_parser *p, pml_expr shape, const sd_token *first, const pml_expr *operand,
                        const pml_expr **out) {
    shape.text = pml_read_since(p, first);
    return sd_pml_expr_new(p, shape, operand, NULL, out);
}

static sd_status negate(pml_parser *p, const sd_token *first, const pml_expr **e) {
    return finish(p, (pml_expr){PML_OPERATOR, .op = SD_OP_NOT}, first, *e, e);
}

/* ---- References ---- */

static sd_status parse_index(pml_parser *p, const sd_token *name, pml_reference *r) {
    const pml_expr *index;
    r->is_whole_array = r->declaration->length && !pml_sees(p, "[");
    if (!sd_accept(&p->tokens, "["))
        return SD_OK;
    SD_TRY(sd_pml_parse_expression(p, &index));
    if (r->declaration->length)
        SD_TRY(SD_PUSH(p->arena, r->indices, index));
    else if (index->kind != PML_CONSTANT || index->value) /* Spin takes x[0] for x */
        return pml_refuse(p, name, "'%s' is not an array", name->text);
    return sd_expect(&p->tokens, "]");
}

static sd_status refuse_whole_array(const pml_parser *p, const pml_reference *r) {
    return pml_refuse(p, r->text.first, "'%s' is an array, so it needs an index", r->declaration->name->text);
}

static sd_status select_field(pml_parser *p, const sd_token *name, pml_reference *r) {
    const pml_record *record = r->declaration->record;
    sd_suggestion suggestion = {.typed = name->text};
    if (r->is_whole_array)
        return refuse_whole_array(p, r);
    if (!record)
        return pml_refuse(p, name, "'%s' is not a record", r->declaration->name->text);
    for (const pml_declaration *field = record->fields.at; field < record->fields.at + record->fields.count; field++) {
        if (strcmp(field->name->text, name->text) == 0) {
            r->declaration = field;
            r->first_leaf += field->first_leaf;
            return SD_OK;
        }
        sd_suggest(&suggestion, field->name->text);
    }
    sd_error_at(p->tokens.err, name->span, "%s has no field '%s'", record->name->text, name->text);
    sd_error_suggest(p->tokens.err, &suggestion);
    return SD_BAD_INPUT;
}

/* path: NAME ["[" expression "]"] {"." NAME ["[" expression "]"]} */
static sd_status parse_path(pml_parser *p, pml_variable *variable, pml_reference *out) {
    const sd_token *name = p->tokens.next++;
    *out = (pml_reference){&variable->declaration, variable->leaves, .text = pml_read_since(p, name)};
    SD_TRY(parse_index(p, name, out));
    while (sd_accept(&p->tokens, ".")) {
        SD_TRY(sd_expect_name(&p->tokens, "a field's name", &name));
        SD_TRY(select_field(p, name, out));
        SD_TRY(parse_index(p, name, out));
    }
    out->text.end = pml_next(p);
    return SD_OK;
}

sd_status sd_pml_parse_reference(pml_parser *p, pml_reference *out) {
    pml_variable *variable = sd_pml_meaning(p, pml_next(p)).variable;
    if (variable)
        return parse_path(p, variable, out);
    if (pml_next(p)->kind != SD_TOKEN_NAME || sd_pml_is_keyword(pml_next(p)))
        return sd_unexpected(&p->tokens, "a variable");
    return sd_pml_unknown_name(p, pml_next(p), "variable");
}

sd_status sd_pml_cell_of(pml_parser *p, const pml_reference *r, const pml_expr **out) {
    pml_expr cell = {PML_CELL, .leaf = r->first_leaf, .text = r->text};
    if (r->is_whole_array)
        return refuse_whole_array(p, r);
    if (r->declaration->record)
        return pml_refuse(p, r->text.first, "'%s' is a record, so it needs a field", r->declaration->name->text);
    for (size_t i = 0; i < r->indices.count; i++)
        SD_TRY(SD_PUSH(p->arena, cell.operands, r->indices.at[i]));
    return sd_pml_expr_new(p, cell, NULL, NULL, out);
}

sd_status sd_pml_channel_of(pml_parser *p, const pml_reference *r, const pml_expr **out) {
    SD_TRY(sd_pml_cell_of(p, r, out));
    if (!r->declaration->scalar.is_channel)
        return pml_refuse(p, r->text.first, "'%s' is not a channel", r->declaration->name->text);
    return SD_OK;
}

/* It leaves the reference as it was. */
static sd_status add_cells(pml_parser *p, pml_reference *r, pml_exprs *out) {
    const pml_declaration *declaration = r->declaration;
    const pml_record *record = declaration->record;
    const pml_expr *e;
    if (!record) {
        if (out->count == PML_MAX_FIELDS)
            return pml_refuse(p, r->text.first, "there are more than %s values here", sd_grouped(PML_MAX_FIELDS).text);
        SD_TRY(sd_pml_cell_of(p, r, &e));
        return SD_PUSH(p->arena, *out, e);
    }
    for (const pml_declaration *field = record->fields.at; field < record->fields.at + record->fields.count; field++) {
        r->declaration = field;
        r->first_leaf += field->first_leaf;
        for (uint32_t i = 0; i < field->length; i++, r->indices.count--) {
            SD_TRY(sd_pml_constant(p, (int32_t)i, r->text, &e));
            SD_TRY(SD_PUSH(p->arena, r->indices, e));
            SD_TRY(add_cells(p, r, out));
        }
        if (!field->length)
            SD_TRY(add_cells(p, r, out));
        r->first_leaf -= field->first_leaf;
    }
    r->declaration = declaration;
    return SD_OK;
}

sd_status sd_pml_add_cells(pml_parser *p, const pml_reference *reference, pml_exprs *out) {
    pml_reference copy = *reference;
    copy.indices = (pml_exprs){0};
    if (reference->is_whole_array)
        return refuse_whole_array(p, reference);
    for (size_t i = 0; i < reference->indices.count; i++)
        SD_TRY(SD_PUSH(p->arena, copy.indices, reference->indices.at[i]));
    return add_cells(p, &copy, out);
}

/* ---- Lists ---- */

static sd_status parse_infix(pml_parser *p, const sd_token *first, int level, const pml_expr **e);
static sd_status parse_cell_or_poll(pml_parser *p, const pml_reference *reference, const pml_expr **out);

sd_status sd_pml_parse_value(pml_parser *p, pml_exprs *out) {
    const pml_expr *e = NULL;
    pml_reference reference;
    if (sd_pml_meaning(p, pml_next(p)).variable) {
        SD_TRY(sd_pml_parse_reference(p, &reference));
        if (reference.declaration->record)
            return sd_pml_add_cells(p, &reference, out);
        SD_TRY(parse_cell_or_poll(p, &reference, &e));
    }
    SD_TRY(e ? parse_infix(p, e->text.first, 0, &e) : sd_pml_parse_expression(p, &e));
    if (out->count == PML_MAX_FIELDS)
        return pml_refuse(p, e->text.first, "there are more than %s values here", sd_grouped(PML_MAX_FIELDS).text);
    return SD_PUSH(p->arena, *out, e);
}

/* values: value {"," value} */
sd_status sd_pml_parse_values(pml_parser *p, pml_exprs *out) {
    do
        SD_TRY(sd_pml_parse_value(p, out));
    while (sd_accept(&p->tokens, ","));
    return SD_OK;
}

static sd_status parse_unary(pml_parser *p, const pml_expr **out);

/* field: "_" | reference | "eval" "(" expression ")" | constant */
static sd_status parse_field(pml_parser *p, pml_exprs *out) {
    const sd_token *first = pml_next(p);
    const pml_expr *e;
    pml_reference reference;
    if (sd_pml_meaning(p, first).variable) {
        SD_TRY(sd_pml_parse_reference(p, &reference));
        return sd_pml_add_cells(p, &reference, out);
    }
    if (sd_accept(&p->tokens, "_")) {
        SD_TRY(finish(p, (pml_expr){.kind = PML_DISCARD}, first, NULL, &e));
    } else {
        if (sd_accept(&p->tokens, "eval") && !pml_sees(p, "("))
            return sd_unexpected(&p->tokens, "'('");
        SD_TRY(parse_unary(p, &e));
        SD_TRY(finish(p, (pml_expr){.kind = PML_MATCH}, first, e, &e));
    }
    if (out->count == PML_MAX_FIELDS)
        return pml_refuse(p, first, "there are more than %s fields here", sd_grouped(PML_MAX_FIELDS).text);
    return SD_PUSH(p->arena, *out, e);
}

/* fields: (field ["(" fields ")"] | "(" fields ")") ["," fields] */
sd_status sd_pml_parse_fields(pml_parser *p, pml_exprs *out) {
    SD_TRY(sd_nest(&p->tokens));
    do {
        if (!pml_sees(p, "("))
            SD_TRY(parse_field(p, out));
        if (sd_accept(&p->tokens, "(")) {
            SD_TRY(sd_pml_parse_fields(p, out));
            SD_TRY(sd_expect(&p->tokens, ")"));
        }
    } while (sd_accept(&p->tokens, ","));
    p->tokens.nesting--;
    return SD_OK;
}

/* ---- Operands ---- */

/* poll: reference ("?" | "??") "[" fields "]" */
static sd_status parse_cell_or_poll(pml_parser *p, const pml_reference *reference, const pml_expr **out) {
    pml_expr poll = {PML_POLL, .value = pml_sees(p, "??")};
    if ((!poll.value && !pml_sees(p, "?")) || !sd_token_is(pml_next(p) + 1, "["))
        return sd_pml_cell_of(p, reference, out);
    p->tokens.next += 2;
    SD_TRY(sd_pml_channel_of(p, reference, out));
    SD_TRY(SD_PUSH(p->arena, poll.operands, *out));
    SD_TRY(sd_pml_parse_fields(p, &poll.operands));
    SD_TRY(sd_expect(&p->tokens, "]"));
    return finish(p, poll, reference->text.first, NULL, out);
}

/* probe: ("len" | "empty" | "nempty" | "full" | "nfull") "(" reference ")" */
static sd_status parse_probe(pml_parser *p, const pml_expr **out) {
    const sd_token *word = p->tokens.next++;
    bool is_length = !sd_token_is(word, "full") && !sd_token_is(word, "nfull");
    pml_reference reference;
    SD_TRY(sd_expect(&p->tokens, "("));
    SD_TRY(sd_pml_parse_reference(p, &reference));
    SD_TRY(sd_pml_channel_of(p, &reference, out));
    SD_TRY(sd_expect(&p->tokens, ")"));
    SD_TRY(finish(p, (pml_expr){.kind = is_length ? PML_LENGTH : PML_IS_FULL}, word, *out, out));
    if (sd_token_is(word, "empty") || sd_token_is(word, "nempty"))
        SD_TRY(negate(p, word, out));
    return word->text[0] == 'n' ? negate(p, word, out) : SD_OK;
}

static sd_status parse_remote_cell(pml_parser *p, const pml_process *process, const pml_expr **out) {
    const sd_token *name = pml_next(p);
    sd_suggestion suggestion = {.typed = name->text};
    pml_reference reference;
    if (name->kind != SD_TOKEN_NAME)
        return sd_unexpected(&p->tokens, "a variable");
    for (size_t i = 0; i < process->frame.variables.count; i++) {
        pml_variable *variable = process->frame.variables.at[i];
        sd_suggest(&suggestion, variable->name);
        if (strcmp(variable->name, name->text) != 0)
            continue;
        SD_TRY(parse_path(p, variable, &reference));
        return sd_pml_cell_of(p, &reference, out);
    }
    sd_error_at(p->tokens.err, name->span, "%s has no variable '%s'%s", process->name, name->text,
                process->declared ? "" : " yet: it is defined further down");
    sd_error_suggest(p->tokens.err, &suggestion);
    return SD_BAD_INPUT;
}

/* remote: NAME ["[" expression "]"] ("@" NAME | ":" path) */
static sd_status parse_remote(pml_parser *p, pml_process *process, const pml_expr **out) {
    const sd_token *first = p->tokens.next++;
    const pml_expr *pid = NULL, *cell;
    pml_expr remote = {PML_AT, .process = process};
    if (sd_accept(&p->tokens, "[")) {
        SD_TRY(sd_pml_parse_expression(p, &pid));
        SD_TRY(sd_expect(&p->tokens, "]"));
    }
    if (sd_accept(&p->tokens, "@")) {
        SD_TRY(sd_expect_name(&p->tokens, "a label", &remote.name));
        SD_TRY(finish(p, remote, first, pid, out));
        return SD_PUSH(p->arena, p->references, *out);
    }
    if (!sd_accept(&p->tokens, ":"))
        return sd_unexpected(&p->tokens, "'@' and a label, or ':' and a variable, after a process");
    SD_TRY(parse_remote_cell(p, process, &cell));
    remote.kind = PML_REMOTE;
    SD_TRY(SD_PUSH(p->arena, remote.operands, cell));
    return finish(p, remote, first, pid, out);
}

/* bracketed: "(" expression ["->" expression ":" expression] ")" */
static sd_status parse_bracketed(pml_parser *p, const pml_expr **out) {
    const sd_token *first = p->tokens.next++;
    pml_expr conditional = {.kind = PML_CONDITIONAL};
    SD_TRY(sd_pml_parse_expression(p, out));
    if (!sd_accept(&p->tokens, "->"))
        return sd_expect(&p->tokens, ")");
    SD_TRY(SD_PUSH(p->arena, conditional.operands, *out));
    SD_TRY(sd_pml_parse_expression(p, out));
    SD_TRY(SD_PUSH(p->arena, conditional.operands, *out));
    SD_TRY(sd_expect(&p->tokens, ":"));
    SD_TRY(sd_pml_parse_expression(p, out));
    SD_TRY(sd_expect(&p->tokens, ")"));
    return finish(p, conditional, first, *out, out);
}

/* An operand of one token. */
static sd_status parse_word(pml_parser *p, const pml_expr **out) {
    const sd_token *word = pml_next(p);
    pml_expr e = {PML_CONSTANT, .value = sd_pml_meaning(p, word).mtype};
    if (e.value)
        e.name = word;
    else if (word->kind == SD_TOKEN_NUMBER)
        e.value = (int32_t)(uint32_t)word->number;
    else if (pml_sees(p, "true") || pml_sees(p, "skip") || pml_sees(p, "false"))
        e.value = !pml_sees(p, "false");
    else if (pml_sees(p, "_pid") && (!p->process || p->process->is_claim))
        return pml_refuse(p, word, "only a process has a _pid");
    else if (pml_sees(p, "_pid") || pml_sees(p, "_nr_pr") || pml_sees(p, "timeout"))
        e.kind = pml_sees(p, "_pid") ? PML_PID : pml_sees(p, "_nr_pr") ? PML_PROCESS_COUNT : PML_TIMEOUT;
    else if (pml_sees(p, "run"))
        return pml_refuse(p, word, "a 'run' must be a whole statement, or all that is assigned");
    else if (pml_sees(p, "_priority"))
        return pml_refuse(p, word, "'_priority' is left out: " PML_NO_PRIORITIES);
    else if (pml_sees(p, "_"))
        return pml_refuse(p, word, "'_' can only be written");
    else if (word->kind == SD_TOKEN_NAME && !sd_pml_is_keyword(word) && !sd_pml_meaning(p, word).declared)
        return sd_pml_unknown_name(p, word, sd_token_is(word + 1, "(") ? "inline or macro" : "variable or constant");
    else
        return sd_unexpected(&p->tokens, "an expression");
    if (e.kind == PML_TIMEOUT && p->process)
        p->program->uses_timeout = true;
    p->tokens.next++;
    return finish(p, e, word, NULL, out);
}

static sd_status parse_primary(pml_parser *p, const pml_expr **out) {
    pml_meaning meaning = sd_pml_meaning(p, pml_next(p));
    pml_reference reference;
    if (pml_sees(p, "("))
        return parse_bracketed(p, out);
    if (pml_sees(p, "len") || pml_sees(p, "empty") || pml_sees(p, "nempty") || pml_sees(p, "full") ||
        pml_sees(p, "nfull"))
        return parse_probe(p, out);
    if (meaning.process)
        return parse_remote(p, meaning.process, out);
    if (!meaning.variable)
        return parse_word(p, out);
    SD_TRY(sd_pml_parse_reference(p, &reference));
    return parse_cell_or_poll(p, &reference, out);
}

/* unary: ("-" | "~" | "!" | "!!") unary | primary */
static sd_status parse_unary(pml_parser *p, const pml_expr **out) {
    const sd_token *first = pml_next(p);
    SD_TRY(sd_nest(&p->tokens));
    if (sd_accept(&p->tokens, "-") || sd_accept(&p->tokens, "~") || sd_accept(&p->tokens, "!") ||
        sd_accept(&p->tokens, "!!")) {
        sd_op op = *first->text == '-' ? SD_OP_NEGATE : *first->text == '~' ? SD_OP_COMPLEMENT : SD_OP_NOT;
        SD_TRY(parse_unary(p, out));
        for (size_t i = 0; first->text[i]; i++)
            SD_TRY(finish(p, (pml_expr){PML_OPERATOR, .op = op}, first, *out, out));
    } else {
        SD_TRY(parse_primary(p, out));
    }
    p->tokens.nesting--;
    return SD_OK;
}

/* ---- Operators ---- */

static const sd_infix *next_operator(const pml_parser *p) {
    for (const sd_infix *infix = sd_pml_operators; infix->symbol && pml_next(p)->kind == SD_TOKEN_SYMBOL; infix++)
        if (pml_sees(p, infix->symbol))
            return infix;
    return NULL;
}

/* Extends the operand *e, which starts at `first`, by the operators of this level and tighter ones. A run of `&&`, or
 * of `||`, is one node. */
static sd_status parse_infix(pml_parser *p, const sd_token *first, int level, const pml_expr **e) {
    for (const sd_infix *infix; (infix = next_operator(p)) && infix->level >= level;) {
        pml_expr node = {PML_OPERATOR, .op = infix->op};
        do {
            const sd_token *right = ++p->tokens.next;
            SD_TRY(SD_PUSH(p->arena, node.operands, *e));
            SD_TRY(parse_unary(p, e));
            SD_TRY(parse_infix(p, right, infix->level + 1, e));
        } while ((infix->op == SD_OP_AND || infix->op == SD_OP_OR) && next_operator(p) == infix);
        SD_TRY(finish(p, node, first, *e, e));
    }
    return SD_OK;
}

sd_status sd_pml_parse_expression(pml_parser *p, const pml_expr **out) {
    const sd_token *first = pml_next(p);
    SD_TRY(parse_unary(p, out));
    return parse_infix(p, first, 0, out);
}

/* run: "run" NAME "(" [values] ")" | "(" run ")" */
sd_status sd_pml_parse_expression_or_run(pml_parser *p, const pml_expr **out) {
    const sd_token *first = pml_next(p), *name;
    size_t brackets = 0;
    while (sd_token_is(first + brackets, "("))
        brackets++;
    if (!sd_token_is(first + brackets, "run"))
        return sd_pml_parse_expression(p, out);
    p->tokens.next += brackets + 1;
    SD_TRY(sd_expect_name(&p->tokens, "a proctype's name", &name));
    pml_expr start = {PML_START, .process = sd_pml_meaning(p, name).process};
    if (!start.process)
        return sd_pml_unknown_name(p, name, "proctype");
    start.process->is_started = true;
    SD_TRY(sd_expect(&p->tokens, "("));
    if (!pml_sees(p, ")"))
        SD_TRY(sd_pml_parse_values(p, &start.operands));
    for (size_t i = 0; i <= brackets; i++)
        SD_TRY(sd_expect(&p->tokens, ")"));
    SD_TRY(finish(p, start, first, NULL, out));
    return SD_PUSH(p->arena, p->references, *out);
}

sd_status sd_pml_parse_number(pml_parser *p, const char *what, int32_t low, int32_t high, uint32_t *out) {
    const sd_token *first = pml_next(p);
    const pml_expr *e;
    int32_t value;
    SD_TRY(sd_pml_parse_expression(p, &e));
    if (!sd_pml_value(e, NULL, NULL, &value))
        return pml_refuse(p, first, "%s must be a constant", what);
    if (value < low || value > high)
        return pml_refuse(p, first, "%s must be from %d to %s, not %d", what, low, sd_grouped((uint64_t)high).text,
                          value);
    *out = (uint32_t)value;
    return SD_OK;
}
