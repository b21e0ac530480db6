/* The top level of a DVE model, and the order in which its parts are read. */
#include "lang/dve/reader.h"

/* "property" ("process" process | "ltl" NAME STRING [";"]) */
static sd_status read_property(reader *r) {
    sd_dve_symbol *formula;
    if (sd_accept(r->tokens, "process"))
        return sd_dve_read_property_process(r);
    if (!sd_accept(r->tokens, "ltl"))
        return sd_dve_no_keyword(r->tokens, "'process' or 'ltl'");
    SD_TRY(declare(r, SD_DVE_FORMULA, &formula));
    if (r->tokens->next->kind != SD_TOKEN_STRING)
        return sd_unexpected(r->tokens, "a formula in quotes");
    formula->text.first = r->tokens->next++;
    formula->text.end = r->tokens->next;
    sd_accept(r->tokens, ";");
    return SD_PUSH(r->arena, r->system->properties, formula);
}

static sd_status skip_macro(reader *r) {
    sd_dve_symbol *macro;
    SD_TRY(sd_dve_read_name(&r->scope, SD_DVE_MACRO, &macro));
    r->tokens->next = macro->text.end;
    return SD_OK;
}

/* "system" "async" ["property" NAME] ";" */
static sd_status read_system(reader *r) {
    if (sd_token_is(r->tokens->next, "sync"))
        return refuse(r, r->tokens->next->span, "synchronous systems are not supported, only 'system async'");
    SD_TRY(sd_expect(r->tokens, "async"));
    sd_dve_symbol *property;
    if (sd_accept(r->tokens, "property")) {
        bool is_formula = sd_dve_find(r->system, NULL, SD_DVE_FORMULA, r->tokens->next->text);
        SD_TRY(sd_dve_read_name(&r->scope, is_formula ? SD_DVE_FORMULA : SD_DVE_PROCESS, &property));
        if (!is_formula && !property->is_property)
            return refuse(r, r->tokens->next[-1].span, "an instance cannot be a property process");
    }
    SD_TRY(sd_expect(r->tokens, ";"));
    return r->tokens->next->kind == SD_TOKEN_END ? SD_OK : sd_unexpected(r->tokens, "nothing after 'system'");
}

static sd_status read_declarations(reader *r) {
    while (!sd_accept(r->tokens, "system")) {
        bool found = true;
        if (r->tokens->next->kind == SD_TOKEN_END)
            return refuse(r, r->tokens->next->span, "a model must end in 'system async;'");
        if (sd_token_is(r->tokens->next, "if"))
            return refuse(r, r->tokens->next->span, "'if' blocks of instances are not supported, only 'for' loops");
        if (sd_accept(r->tokens, "process"))
            SD_TRY(sd_dve_read_process(r));
        else if (sd_accept(r->tokens, "for"))
            SD_TRY(sd_dve_read_loop(r));
        else if (sd_accept(r->tokens, "property"))
            SD_TRY(read_property(r));
        else if (sd_accept(r->tokens, "expression"))
            SD_TRY(skip_macro(r));
        else
            SD_TRY(sd_dve_read_data(r, &found));
        if (!found)
            return sd_dve_no_keyword(r->tokens,
                                     "'byte', 'int', 'const', 'input', 'channel', 'expression', 'process', 'for', "
                                     "'property' or 'system'");
    }
    return read_system(r);
}

sd_status sd_dve_parse(sd_arena *arena, const sd_source *source, const sd_names *defines, sd_dve_system *out,
                       sd_error *err) {
    *out = (sd_dve_system){.source = source, .keys = {.arena = arena}};
    reader r = {
        .scope = sd_dve_scope_of(arena, out, err), .arena = arena, .err = err, .system = out, .defines = defines};
    r.tokens = &r.scope.parser.tokens;
    SD_TRY(sd_lex(arena, source, &(sd_lexicon){sd_expr_symbols, .has_single_quotes = true}, r.tokens, err));
    /* A property process may be named as such only at the end, but must be known earlier, since it gets no slot. */
    for (const sd_token *t = r.tokens->next; t->kind != SD_TOKEN_END; t++)
        if (sd_token_is(t, "async") && sd_token_is(t + 1, "property"))
            r.property_name = t + 2;

    SD_TRY(sd_dve_read_definitions(&r));
    SD_TRY(read_declarations(&r));
    for (size_t s = 0; s < out->symbols.count; s++) {
        enter(&r, out->symbols.at[s]);
        if (r.process->kind == SD_DVE_PROCESS)
            SD_TRY(sd_dve_read_body(&r));
    }
    for (size_t d = 0; d < defines->count; d++)
        SD_TRY(sd_dve_check_define(&r, defines->at[d]));
    return SD_OK;
}
