/* Reads a whole model. A claim may name what is declared after it, so claims are read last. */
#include "lang/promela/read/parser.h"

/* ---- Processes ---- */

static sd_status process_new(pml_parser *p, const char *name, pml_process **out) {
    SD_TRY(SD_NEW(p->arena, *out, 1));
    (*out)->name = name;
    return SD_OK;
}

/* A `run` or a remote reference may come before the process that it names. */
static sd_status declare_processes(pml_parser *p) {
    for (const sd_token *token = pml_next(p); token->kind != SD_TOKEN_END; token++) {
        pml_process *process;
        if (!sd_token_is(token, "proctype") || token[1].kind != SD_TOKEN_NAME)
            continue;
        SD_TRY(process_new(p, token[1].text, &process));
        SD_TRY(sd_pml_declare(p, token + 1, true, (pml_meaning){.process = process}));
    }
    return SD_OK;
}

/* Skips "{" ... "}", and gives what is inside. */
static sd_status skip_body(pml_parser *p, pml_range *out) {
    SD_TRY(sd_expect(&p->tokens, "{"));
    *out = pml_read_since(p, pml_next(p));
    SD_TRY(sd_pml_skip_brackets(pml_next(p) - 1, &p->tokens.next, p->tokens.err));
    out->end = pml_next(p) - 1;
    return SD_OK;
}

static sd_status enter_process(pml_parser *p, pml_process *process) {
    p->process = process;
    p->is_late = false;
    return sd_pml_open_scope(p);
}

static sd_status finish_process(pml_parser *p, pml_range body) {
    pml_node *end;
    SD_TRY(sd_pml_separate_lines(p->arena, body, &body));
    SD_TRY(sd_pml_parse_body(p, body, &p->process->body));
    SD_TRY(sd_pml_add_node(p, &p->process->body, PML_END, (pml_range){body.in, body.end, body.end + 1}, &end));
    SD_TRY(sd_pml_resolve_gotos(p));
    sd_pml_close_scope(p);
    p->process = NULL;
    return SD_OK;
}

/* parameters: "(" {declaration [";"]} ")" */
static sd_status parse_parameters(pml_parser *p) {
    pml_variables parameters = {0};
    SD_TRY(sd_expect(&p->tokens, "("));
    for (; !sd_accept(&p->tokens, ")"); sd_accept(&p->tokens, ";"))
        SD_TRY(sd_pml_parse_declaration(p, &parameters));
    for (size_t i = 0; i < parameters.count; i++) {
        pml_variable *parameter = parameters.at[i];
        const pml_declaration *d = &parameter->declaration;
        if (d->length || d->initial.count || d->channel)
            return pml_refuse(p, d->name, "a parameter can be neither an array nor have a value of its own");
        parameter->is_parameter = true;
        SD_TRY(sd_pml_add_cells(p, &(pml_reference){d, parameter->leaves, .text = {p->in, d->name, d->name + 1}},
                                &p->process->arguments));
    }
    sd_pml_mark_assigned(&p->process->arguments);
    return SD_OK;
}

/* heading: "init" | ["active" ["[" constant "]"]] "proctype" NAME */
static sd_status parse_heading(pml_parser *p, pml_process **out) {
    const sd_token *name = pml_next(p);
    uint32_t active = pml_sees(p, "init") || pml_sees(p, "active");
    if (sd_accept(&p->tokens, "init")) {
        for (size_t i = 0; i < p->program->processes.count; i++)
            if (sd_token_is(p->program->processes.at[i]->declared, "init"))
                return pml_refuse(p, name, "the model already has an 'init'");
        SD_TRY(process_new(p, "init", out));
    } else {
        if (sd_accept(&p->tokens, "active") && sd_accept(&p->tokens, "[")) {
            SD_TRY(sd_pml_parse_count(p, "the number of processes", 0, PML_MAX_PROCESSES, &active));
            SD_TRY(sd_expect(&p->tokens, "]"));
        }
        SD_TRY(sd_expect(&p->tokens, "proctype"));
        SD_TRY(sd_expect_name(&p->tokens, "a proctype's name", &name));
        *out = sd_pml_meaning(p, name).process;
    }
    (*out)->declared = name;
    (*out)->active = active;
    (*out)->number = (uint32_t)p->program->processes.count;
    return SD_PUSH(p->arena, p->program->processes, *out);
}

/* process: heading [parameters ["provided" "(" expression ")"]] "{" sequence "}" */
static sd_status parse_process(pml_parser *p) {
    const sd_token *first = pml_next(p);
    pml_process *process;
    pml_range body;
    SD_TRY(parse_heading(p, &process));
    SD_TRY(enter_process(p, process));
    if (!sd_token_is(first, "init"))
        SD_TRY(parse_parameters(p));
    if (sd_accept(&p->tokens, "provided"))
        SD_TRY(sd_pml_parse_expression(p, &process->provided));
    process->header = pml_read_since(p, first);
    SD_TRY(skip_body(p, &body));
    return finish_process(p, body);
}

/* ---- Claims ---- */

/* claim: ("never" | "ltl") [NAME] "{" ... "}" */
static sd_status skip_claim(pml_parser *p, pml_formula *out) {
    out->keyword = p->tokens.next++;
    out->name = pml_next(p)->kind == SD_TOKEN_NAME ? p->tokens.next++ : NULL;
    return skip_body(p, &out->formula);
}

static sd_status parse_never(pml_parser *p, const pml_formula *never) {
    pml_process *claim;
    SD_TRY(process_new(p, never->name ? never->name->text : NULL, &claim));
    claim->declared = never->name ? never->name : never->keyword;
    claim->header = (pml_range){p->in, never->keyword, claim->declared + 1};
    claim->is_claim = true;
    claim->number = (uint32_t)p->program->claims.count;
    SD_TRY(SD_PUSH(p->arena, p->program->claims, claim));
    SD_TRY(enter_process(p, claim));
    return finish_process(p, never->formula);
}

static void name_remotely(const pml_process *process, const sd_token *name) {
    const pml_label *label = process ? sd_pml_find_label(process, name->text) : NULL;
    if (label)
        label->node->is_named_remotely = true;
}

/* A jump that a remote reference names keeps its place, even if no formula is checked. */
static void mark_remote_labels(const pml_parser *p) {
    for (size_t i = 0; i < p->references.count; i++)
        if (p->references.at[i]->kind == PML_AT)
            name_remotely(p->references.at[i]->process, p->references.at[i]->name);
    for (size_t i = 0; i < p->program->formulas.count; i++) {
        pml_range formula = p->program->formulas.at[i].formula;
        const pml_process *process = NULL;
        for (const sd_token *token = formula.first; token < formula.end; token++) {
            process = sd_pml_meaning(p, token).process ? sd_pml_meaning(p, token).process : process;
            if (sd_token_is(token, "@"))
                name_remotely(process, token + 1);
        }
    }
}

/* ---- The model ---- */

typedef SD_VEC(pml_formula) claims;

/* unit: process | claim | typedef | inline | declaration | ";" */
static sd_status parse_unit(pml_parser *p, claims *nevers) {
    pml_variables ignored = {0};
    pml_formula claim;
    if (sd_accept(&p->tokens, ";"))
        return SD_OK;
    if (pml_sees(p, "init") || pml_sees(p, "active") || pml_sees(p, "proctype"))
        return parse_process(p);
    if (pml_sees(p, "typedef"))
        return sd_pml_parse_typedef(p);
    if (pml_sees(p, "inline"))
        return sd_pml_parse_inline(p);
    if (sd_pml_sees_declaration(p))
        return sd_pml_parse_declaration(p, &ignored);
    if (!pml_sees(p, "never") && !pml_sees(p, "ltl"))
        return sd_unexpected(&p->tokens, "a declaration, a proctype, an inline or a claim");
    SD_TRY(skip_claim(p, &claim));
    if (sd_token_is(claim.keyword, "ltl"))
        return SD_PUSH(p->arena, p->program->formulas, claim);
    return SD_PUSH(p->arena, *nevers, claim);
}

static sd_status check_start(const pml_program *program, const sd_source *source, sd_error *err) {
    uint32_t count = 0;
    for (size_t i = 0; i < program->processes.count; i++) {
        count += program->processes.at[i]->active;
        if (count > PML_MAX_PROCESSES)
            return sd_fail_at(err, SD_BAD_INPUT, program->processes.at[i]->declared->span,
                              "there are more than %d processes at the start", PML_MAX_PROCESSES);
    }
    return count ? SD_OK : sd_fail(err, SD_BAD_INPUT, source->name, "no process is active, and there is no 'init'");
}

sd_status sd_pml_read(sd_arena *arena, const sd_source *source, sd_names defines, const sd_observer *observer,
                      pml_program **out, sd_error *err) {
    pml_program *program;
    claims nevers = {0};
    SD_TRY(SD_NEW(arena, program, 1));
    SD_TRY(SD_NEW(arena, program->names, 1));
    *out = program;
    program->names->ids.arena = arena;
    SD_TRY(sd_pml_preprocess(arena, source, defines, observer, &program->text, err));
    const pml_tokens *tokens = &program->text.expanded;
    pml_parser p = {arena, program, program->names, {.next = tokens->tokens.at, .err = err}, .in = tokens};
    SD_TRY(sd_pml_refuse_left_out(tokens, err));
    SD_TRY(declare_processes(&p));
    while (pml_next(&p)->kind != SD_TOKEN_END)
        SD_TRY(parse_unit(&p, &nevers));
    for (size_t i = 0; i < nevers.count; i++)
        SD_TRY(parse_never(&p, &nevers.at[i]));
    SD_TRY(sd_pml_check_references(&p));
    mark_remote_labels(&p);
    return check_start(program, source, err);
}

sd_status sd_pml_read_expression(sd_arena *arena, const pml_program *program, pml_range text, const pml_expr **out,
                                 sd_error *err) {
    pml_parser p = {arena, (pml_program *)program, program->names, {.next = text.first, .err = err}, .in = text.in};
    SD_TRY(sd_pml_refuse_left_out(text.in, err));
    SD_TRY(sd_pml_parse_expression(&p, out));
    if (pml_next(&p) != text.end)
        return sd_unexpected(&p.tokens, "an operator");
    return sd_pml_check_references(&p);
}
