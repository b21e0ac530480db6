/* A name with arguments: a use of an expression macro, or an instance of a process template. */
#include "lang/dve/system.h"

#include <stdlib.h>

/* call: NAME ["(" [expr {"," expr}] ")"] */
sd_status sd_dve_read_call(sd_dve_scope *scope, sd_dve_call *out) {
    sd_tokens *tokens = &scope->parser.tokens;
    *out = (sd_dve_call){0};
    SD_TRY(sd_expect_name(tokens, "a name", &out->name));
    if (!sd_accept(tokens, "(") || sd_accept(tokens, ")"))
        return SD_OK;
    do {
        const sd_token *first = tokens->next;
        const sd_expr *argument;
        SD_TRY(sd_parse_expression(&scope->parser, &argument));
        SD_TRY(SD_PUSH(scope->parser.factory.arena, out->arguments, argument));
        SD_TRY(SD_PUSH(scope->parser.factory.arena, out->texts, (sd_dve_token_range){first, tokens->next}));
    } while (sd_accept(tokens, ","));
    return sd_accept(tokens, ")") ? SD_OK : sd_unexpected(tokens, "',' or ')'");
}

sd_status sd_dve_callee(const sd_dve_scope *scope, const sd_dve_call *call, sd_dve_kind kind, sd_dve_symbol **out) {
    SD_TRY(sd_dve_look_up(scope, NULL, kind, call->name, out));
    size_t count = (*out)->parameters.count;
    if (call->arguments.count == count)
        return SD_OK;
    return sd_fail_at(scope->parser.factory.err, SD_BAD_INPUT, call->name->span, "%s takes %zu argument%s, not %zu",
                      call->name->text, count, sd_plural(count), call->arguments.count);
}

sd_status sd_dve_count_reread(sd_dve_scope *scope, sd_dve_token_range tokens, sd_span use) {
    scope->reread += (size_t)(tokens.end - tokens.first);
    if (scope->reread <= SD_DVE_MAX_REREAD)
        return SD_OK;
    return sd_fail_at(scope->parser.factory.err, SD_BAD_INPUT, use,
                      "expressions, instances and loops expand to more than %s tokens",
                      sd_grouped(SD_DVE_MAX_REREAD).text);
}

/* A macro sees its own arguments, and none of the frames around it. */
const sd_expr *sd_dve_find_bound(const sd_dve_scope *scope, const sd_token *name) {
    for (const sd_dve_frame *frame = scope->frame; frame; frame = frame->macro ? NULL : frame->outer)
        for (size_t i = 0; i < frame->count; i++)
            if (sd_token_is(name, frame->names[i].name->text))
                return frame->values[i];
    return NULL;
}

sd_status sd_dve_expand(sd_dve_scope *scope, const sd_dve_call *call, const sd_expr **out) {
    sd_tokens *tokens = &scope->parser.tokens;
    sd_dve_symbol *macro;
    SD_TRY(sd_dve_callee(scope, call, SD_DVE_MACRO, &macro));
    for (const sd_dve_frame *outer = scope->frame; outer; outer = outer->outer)
        if (outer->macro == macro)
            return sd_fail_at(tokens->err, SD_BAD_INPUT, call->name->span, "the expression '%s' uses itself",
                              macro->name->text);
    SD_TRY(sd_dve_count_reread(scope, macro->text, call->name->span));
    sd_dve_frame frame = {macro, macro->parameters.at, call->arguments.at, call->arguments.count, scope->frame};
    const sd_token *after = tokens->next;
    tokens->next = macro->open + 1;
    scope->frame = &frame;
    sd_status status = sd_parse_expression(&scope->parser, out);
    scope->frame = frame.outer;
    SD_TRY(status);
    SD_TRY(sd_expect(tokens, "}"));
    tokens->next = after;
    return SD_OK;
}

sd_status sd_dve_instance_name(sd_dve_scope *scope, const sd_dve_call *call, const sd_dve_parameter *parameters,
                               const char **out) {
    const sd_expr_factory *factory = &scope->parser.factory;
    sd_text name = {.arena = factory->arena};
    *out = call->name->text;
    if (!call->arguments.count)
        return SD_OK;
    sd_text_add(&name, call->name->text);
    for (size_t i = 0; i < call->arguments.count; i++) {
        int32_t value;
        SD_TRY(sd_expr_value(factory, call->arguments.at[i], NULL, SD_TYPE_INT, &value));
        if (!parameters || parameters[i].is_key)
            sd_text_printf(&name, "_%s%lld", value < 0 ? "m" : "", llabs(value));
    }
    if (name.length > SD_MAX_NAME_LENGTH)
        return sd_fail_at(factory->err, SD_BAD_INPUT, call->name->span, "this instance's name is longer than %d bytes",
                          SD_MAX_NAME_LENGTH);
    return sd_text_finish(&name, out);
}
