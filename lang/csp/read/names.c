/* Scopes, and looking names up. */
#include "base/text.h"
#include "lang/csp/read/parser.h"

#include <ctype.h>
#include <string.h>

enum { MAX_BOUND = 1000 };

csp_parser sd_csp_parser(csp_spec *spec, const sd_token *first, const sd_token *end, sd_error *err) {
    return (csp_parser){
        .spec = spec, .factory = {spec->arena, spec->pool, err}, .tokens = {.next = first, .err = err}, .end = end};
}

sd_status sd_csp_bind(csp_parser *parser, const char *name, const sd_expr *meaning) {
    if (parser->scope.count == MAX_BOUND)
        return csp_refuse(parser, csp_next(parser), "more than %s parameters and locals are in scope",
                          sd_grouped(MAX_BOUND).text);
    return SD_PUSH(parser->factory.arena, parser->scope, (csp_binding){name, meaning});
}

static sd_status bind_new(csp_parser *parser, sd_op op, uint32_t number, const char *name, const sd_expr **out) {
    sd_expr shape = {.op = op, .value = (int32_t)number, .name = name, .span = csp_next(parser)->span};
    SD_TRY(sd_expr_new(&parser->factory, shape, out));
    SD_TRY(sd_csp_bind(parser, name, *out));
    if (!parser->owner)
        return SD_OK;
    sd_names *bound = &parser->owner->bound;
    for (size_t i = 0; i < bound->count; i++)
        if (strcmp(bound->at[i], name) == 0)
            return SD_OK;
    return SD_PUSH(parser->factory.arena, *bound, name);
}

sd_status sd_csp_bind_parameter(csp_parser *parser, const char *name, const sd_expr **out) {
    SD_TRY(bind_new(parser, SD_OP_PARAMETER, parser->parameter_count++, name, out));
    if (parser->owner)
        parser->owner->scope = SD_MAX(parser->owner->scope, parser->parameter_count);
    return SD_OK;
}

sd_status sd_csp_bind_local(csp_parser *parser, const char *name, const sd_expr **out) {
    return bind_new(parser, SD_OP_LOCAL, parser->local_count++, name, out);
}

const sd_expr *sd_csp_find_bound(const csp_parser *parser, const char *name) {
    for (size_t i = parser->scope.count; i--;)
        if (strcmp(parser->scope.at[i].name, name) == 0)
            return parser->scope.at[i].meaning;
    return NULL;
}

csp_declaration *sd_csp_find_value(const csp_spec *spec, const char *name) {
    uint32_t id = sd_interner_find_text(&spec->value_names, name);
    return id == SD_NONE ? NULL : spec->values.at[id];
}

csp_declaration *sd_csp_find_process(const csp_spec *spec, const char *name) {
    uint32_t id = sd_interner_find_text(&spec->process_names, name);
    return id == SD_NONE ? NULL : spec->processes.at[id];
}

static bool is_timed(const sd_token *name) {
    static const char *const words[] = {"Wait", "pcase", "timeout", "deadline", "within", "waituntil"};
    for (size_t i = 0; i < SD_LENGTH(words); i++)
        if (sd_token_is(name, words[i]))
            return true;
    return false;
}

void sd_csp_error_unknown(const csp_parser *parser, const sd_token *name, csp_sort sort) {
    static const char *const sorts[] = {"constant", "variable or constant", "channel", "process"};
    const csp_spec *spec = parser->spec;
    sd_error *err = parser->factory.err;
    sd_error_at(err, name->span, "there is no %s '%s'", sorts[sort], name->text);
    sd_suggestion suggestion = {.typed = name->text};
    for (size_t i = 0; sort == CSP_VARIABLE && i < parser->scope.count; i++)
        sd_suggest(&suggestion, parser->scope.at[i].name);
    for (size_t i = 0; i < spec->declarations.count; i++) {
        const csp_declaration *known = spec->declarations.at[i];
        if (known->sort == sort || (sort == CSP_VARIABLE && known->sort == CSP_CONSTANT))
            sd_suggest(&suggestion, known->name->text);
    }
    if (sort == CSP_PROCESS) {
        sd_suggest(&suggestion, "Skip");
        sd_suggest(&suggestion, "Stop");
    }
    if (sort == CSP_PROCESS && is_timed(name))
        sd_error_note(err, "PAT's timed and probabilistic languages are not supported");
    else if (sort == CSP_PROCESS && !suggestion.best && islower((unsigned char)name->text[0]) &&
             !sd_token_is(name + 1, "("))
        sd_error_note(err, "if it is an event, a process must follow it: '%s -> Skip'", name->text);
    else
        sd_error_suggest(err, &suggestion);
}
