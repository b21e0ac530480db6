/* An inline is kept as tokens. Each call is a copy of them, with the arguments put in as they are written. */
#include "lang/promela/read/parser.h"

/* inline: "inline" NAME "(" [NAME {"," NAME}] ")" "{" ... "}" */
sd_status sd_pml_parse_inline(pml_parser *p) {
    pml_inline *procedure;
    const sd_token *name, *after;
    SD_TRY(SD_NEW(p->arena, procedure, 1));
    p->tokens.next++;
    SD_TRY(sd_expect_name(&p->tokens, "an inline's name", &procedure->name));
    SD_TRY(sd_expect(&p->tokens, "("));
    while (procedure->parameters.count ? sd_accept(&p->tokens, ",") : !pml_sees(p, ")")) {
        SD_TRY(sd_expect_name(&p->tokens, "a parameter's name", &name));
        SD_TRY(SD_PUSH(p->arena, procedure->parameters, name));
    }
    SD_TRY(sd_expect(&p->tokens, ")"));
    SD_TRY(sd_expect(&p->tokens, "{"));
    SD_TRY(sd_pml_skip_brackets(pml_next(p) - 1, &after, p->tokens.err));
    SD_TRY(sd_pml_separate_lines(p->arena, (pml_range){p->in, pml_next(p), after - 1}, &procedure->body));
    p->tokens.next = after;
    procedure->number = (uint32_t)p->program->inlines.count;
    SD_TRY(SD_PUSH(p->arena, p->program->inlines, procedure->name));
    return sd_pml_declare(p, procedure->name, true, (pml_meaning){.procedure = procedure});
}

typedef SD_VEC(pml_range) ranges;

/* arguments: "(" [... {"," ...}] ")" */
static sd_status parse_arguments(pml_parser *p, sd_arena *arena, ranges *out) {
    const sd_token *after;
    SD_TRY(sd_expect(&p->tokens, "("));
    SD_TRY(sd_pml_skip_brackets(pml_next(p) - 1, &after, p->tokens.err));
    for (const sd_token *close = after - 1; pml_next(p) < close; sd_accept(&p->tokens, ",")) {
        const sd_token *first = pml_next(p);
        for (int64_t depth = 0; pml_next(p) < close && (depth || !pml_sees(p, ",")); p->tokens.next++)
            depth += pml_sees(p, "(") + pml_sees(p, "[") - pml_sees(p, ")") - pml_sees(p, "]");
        if (pml_next(p) == first)
            return sd_unexpected(&p->tokens, "an argument");
        SD_TRY(SD_PUSH(arena, *out, pml_read_since(p, first)));
    }
    p->tokens.next = after;
    return SD_OK;
}

/* The tokens take the place of `at`, so that a statement lies on the inline's own line. */
static sd_status paste(pml_parser *p, pml_range tokens, const pml_tokens *in, const sd_token *at, pml_tokens *out) {
    p->inlined_count += (size_t)(tokens.end - tokens.first);
    if (p->inlined_count > PML_MAX_INLINED)
        return pml_refuse(p, at, "the calls of inlines come to more than %s tokens", sd_grouped(PML_MAX_INLINED).text);
    for (const sd_token *token = tokens.first; token < tokens.end; token++) {
        sd_token copy = *token;
        pml_provenance provenance = *pml_provenance_of(tokens.in, token);
        copy.span = at->span;
        provenance.parameter = token == at ? NULL : token == tokens.first ? at->text : "";
        if (token == tokens.first) {
            provenance.after_blank = pml_provenance_of(in, at)->after_blank;
            provenance.after_newline = pml_provenance_of(in, at)->after_newline;
        }
        SD_TRY(sd_pml_add_token(p->arena, out, copy, provenance));
    }
    return SD_OK;
}

sd_status sd_pml_parse_call(pml_parser *p, const pml_inline *procedure, pml_range *body) {
    SD_SCRATCH(scratch);
    const sd_token *name = p->tokens.next++;
    const pml_tokens *in = procedure->body.in;
    ranges arguments = {0};
    pml_tokens *copy;
    SD_TRY(parse_arguments(p, &scratch, &arguments));
    if (arguments.count != procedure->parameters.count)
        return pml_refuse(p, name, "%s takes %zu argument%s, but is given %zu", name->text, procedure->parameters.count,
                          sd_plural(procedure->parameters.count), arguments.count);
    if (procedure->is_running)
        return pml_refuse(p, name, "the inline %s calls itself", name->text);
    SD_TRY(SD_NEW(p->arena, copy, 1));
    for (const sd_token *token = procedure->body.first; token < procedure->body.end; token++) {
        pml_range replacement = {in, token, token + 1};
        for (size_t i = 0; i < arguments.count && token->kind == SD_TOKEN_NAME; i++)
            if (strcmp(token->text, procedure->parameters.at[i]->text) == 0)
                replacement = arguments.at[i];
        SD_TRY(paste(p, replacement, in, token, copy));
    }
    size_t count = copy->tokens.count;
    SD_TRY(sd_pml_end_tokens(p->arena, copy, procedure->body.end));
    *body = (pml_range){copy, copy->tokens.at, copy->tokens.at + count};
    return SD_OK;
}
