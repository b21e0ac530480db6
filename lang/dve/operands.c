/* What a name stands for in an expression, or after `sync`. */
#include "lang/dve/system.h"

#include <string.h>

enum { DATA = 1 << SD_DVE_CONSTANT | 1 << SD_DVE_VARIABLE };

/* The fewest rules that lead from each location of a process to this one, or the number of locations if there is no
 * way. */
static sd_status distances_to(sd_arena *arena, const sd_dve_system *system, const sd_dve_symbol *location,
                              const uint32_t **out) {
    uint32_t *distances, count = (uint32_t)location->process->locations.count;
    SD_TRY(SD_NEW(arena, distances, count));
    for (uint32_t l = 0; l < count; l++)
        distances[l] = l == location->number ? 0 : count;
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t r = system->rules.count; r--;) {
            const sd_dve_rule *rule = &system->rules.at[r];
            if (rule->process == location->process && distances[rule->to->number] + 1 < distances[rule->from->number]) {
                distances[rule->from->number] = distances[rule->to->number] + 1;
                changed = true;
            }
        }
    }
    *out = distances;
    return SD_OK;
}

static sd_status location_operand(sd_dve_scope *scope, const sd_dve_symbol *location, sd_span span,
                                  const sd_expr **out) {
    sd_expr shape = {.op = SD_OP_AT,
                     .variable = &location->process->variable,
                     .value = (int32_t)location->number,
                     .name = location->name->text,
                     .span = span};
    if (scope->with_distances)
        SD_TRY(distances_to(scope->parser.factory.arena, scope->system, location, &shape.distances));
    return sd_expr_new(&scope->parser.factory, shape, out);
}

static sd_status data_operand(sd_parser *p, const sd_dve_symbol *symbol, sd_span span, const sd_expr **out) {
    const char *name = symbol->name->text;
    if (symbol->kind == SD_DVE_PROCESS)
        return sd_fail_at(p->factory.err, SD_BAD_INPUT, span, "'%s' is a process; write %s.STATE or %s->VARIABLE", name,
                          name, name);
    if (symbol->kind == SD_DVE_CHANNEL)
        return sd_fail_at(p->factory.err, SD_BAD_INPUT, span, "'%s' is a channel, which has no value", name);
    if (!symbol->values)
        return sd_fail_at(p->factory.err, SD_BAD_INPUT, span, "'%s' is used in its own declaration", name);
    bool indexed = sd_accept(&p->tokens, "[");
    if (indexed && !symbol->variable.length)
        return sd_fail_at(p->factory.err, SD_BAD_INPUT, span, "'%s' is not an array", name);
    if (!symbol->variable.length && symbol->kind == SD_DVE_CONSTANT)
        return sd_expr_constant(&p->factory, SD_TYPE_INT, symbol->values[0], span, out);
    SD_TRY(sd_expr_variable(&p->factory, &symbol->variable, span, out));
    if (!symbol->variable.length)
        return SD_OK;
    /* As in DiVinE, an array without an index is its first cell. BEEM's train-gate relies on that. */
    const sd_expr *index;
    SD_TRY(indexed ? sd_parse_expression(p, &index) : sd_expr_constant(&p->factory, SD_TYPE_INT, 0, span, &index));
    SD_TRY(indexed ? sd_expect(&p->tokens, "]") : SD_OK);
    if (symbol->kind == SD_DVE_CONSTANT && !index->has_state) {
        const sd_expr *cell;
        SD_TRY(sd_expr_fold(&p->factory, index, NULL, &cell));
        if (cell->op == SD_OP_CONSTANT && (uint32_t)cell->value < symbol->variable.length)
            return sd_expr_constant(&p->factory, SD_TYPE_INT, symbol->values[cell->value], span, out);
    }
    return sd_expr_apply(&p->factory, SD_OP_INDEX, *out, index, span, out);
}

/* The process that `P` or `P(1)` names. */
static sd_status find_process(sd_dve_scope *scope, const sd_dve_call *call, sd_dve_symbol **out) {
    sd_error *err = scope->parser.factory.err;
    sd_token name = *call->name;
    SD_TRY(sd_dve_instance_name(scope, call, NULL, &name.text));
    if (!sd_dve_find(scope->system, NULL, SD_DVE_PROCESS, name.text) &&
        sd_dve_find(scope->system, NULL, SD_DVE_TEMPLATE, call->name->text)) {
        sd_error_at(err, name.span, "the process template %s has no instance %s", call->name->text, name.text);
        sd_error_note(err, "an instance is named by the values of its key parameters: %s(1) or %s_1", call->name->text,
                      call->name->text);
        return SD_BAD_INPUT;
    }
    SD_TRY(sd_dve_look_up(scope, NULL, SD_DVE_PROCESS, &name, out));
    if ((*out)->is_property)
        return sd_fail_at(err, SD_BAD_INPUT, name.span, "%s is a property process, which nothing can observe",
                          name.text);
    return SD_OK;
}

sd_status sd_dve_read_channel(sd_dve_scope *scope, sd_dve_symbol **out) {
    sd_tokens *tokens = &scope->parser.tokens;
    if (!sd_dve_is_name(tokens->next) || (!sd_token_is(tokens->next + 1, "(") && !sd_token_is(tokens->next + 1, "->")))
        return sd_dve_read_name(scope, SD_DVE_CHANNEL, out);
    sd_dve_call call;
    sd_dve_symbol *process;
    const sd_token *name;
    SD_TRY(sd_dve_read_call(scope, &call));
    SD_TRY(sd_expect(tokens, "->"));
    SD_TRY(find_process(scope, &call, &process));
    SD_TRY(sd_expect_name(tokens, "a channel's name", &name));
    return sd_dve_look_up(scope, process, SD_DVE_CHANNEL, name, out);
}

/* `P.busy` or `P->x`; also `P.x`, since that is how x is shown. */
static sd_status member_operand(sd_dve_scope *scope, const sd_dve_call *call, const sd_expr **out) {
    sd_tokens *tokens = &scope->parser.tokens;
    sd_dve_symbol *process;
    SD_TRY(find_process(scope, call, &process));
    bool dotted = sd_token_is(tokens->next++, ".");
    const sd_token *name;
    SD_TRY(sd_expect_name(tokens, dotted ? "a state's name" : "a variable's name", &name));
    const sd_dve_symbol *member = dotted ? sd_dve_find(scope->system, process, SD_DVE_LOCATION, name->text) : NULL;
    if (member)
        return location_operand(scope, member, call->name->span, out);
    if ((member = sd_dve_find(scope->system, process, SD_DVE_VARIABLE, name->text)))
        return data_operand(&scope->parser, member, call->name->span, out);
    sd_error_at(tokens->err, name->span, "process %s has no %s '%s'", process->name->text,
                dotted ? "state" : "variable", name->text);
    return sd_dve_suggest(scope, name, DATA | (unsigned)dotted << SD_DVE_LOCATION, process, false);
}

static sd_status undeclared(const sd_dve_scope *scope, const sd_token *name) {
    sd_error *err = scope->parser.factory.err;
    sd_error_at(err, name->span, "there is no variable or constant '%s'", name->text);
    for (size_t i = 0; i < scope->system->symbols.count; i++) {
        const sd_dve_symbol *s = scope->system->symbols.at[i];
        if (s->process && !s->process->is_property && s->kind != SD_DVE_CHANNEL && !strcmp(s->name->text, name->text)) {
            sd_error_note(err, "did you mean '%s%s%s'?", s->variable.owner, s->kind == SD_DVE_LOCATION ? "." : "->",
                          name->text);
            return SD_BAD_INPUT;
        }
    }
    return sd_dve_suggest(scope, name, DATA, scope->process, true);
}

/* A macro without parameters may go without brackets, as it does in a formula. */
static sd_status resolve(sd_parser *p, const sd_expr **out) {
    sd_dve_scope *scope = (sd_dve_scope *)p;
    const sd_token *name = p->tokens.next;
    sd_dve_call call;
    if (!sd_dve_is_name(name))
        return sd_unexpected(&p->tokens, "an expression");
    SD_TRY(sd_dve_read_call(scope, &call));
    if (sd_token_is(p->tokens.next, ".") || sd_token_is(p->tokens.next, "->"))
        return member_operand(scope, &call, out);
    if (sd_token_is(name + 1, "("))
        return sd_dve_expand(scope, &call, out);
    if ((*out = sd_dve_find_bound(scope, name)))
        return SD_OK;
    const sd_dve_symbol *symbol = sd_dve_find_visible(scope, SD_DVE_VARIABLE, name->text);
    if (symbol)
        return data_operand(p, symbol, name->span, out);
    return sd_dve_find(scope->system, NULL, SD_DVE_MACRO, name->text) ? sd_dve_expand(scope, &call, out)
                                                                      : undeclared(scope, name);
}

sd_dve_scope sd_dve_scope_of(sd_arena *arena, const sd_dve_system *system, sd_error *err) {
    return (sd_dve_scope){.parser = {.factory = {.arena = arena, .err = err}, .resolve = resolve}, .system = system};
}
