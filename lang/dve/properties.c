/* The atoms of properties, and the properties that a DVE model states itself. */
#include "lang/dve/model.h"
#include "lang/expr/atom.h"

#include <string.h>

static sd_status compile_event(const sd_interner *labels, const sd_source *text, sd_atom *out, sd_error *err) {
    uint32_t id = sd_interner_find_text(labels, text->text);
    if (id != SD_NONE) {
        *out = (sd_atom){.event = sd_interned(labels, id)};
        return SD_OK;
    }
    sd_suggestion suggestion = {.typed = text->text};
    for (id = 0; id < sd_interner_count(labels); id++)
        sd_suggest(&suggestion, sd_interned(labels, id));
    sd_error_at(err, sd_source_span(text, 0), "no rule or rendezvous has the label '%s'", text->text);
    sd_error_suggest(err, &suggestion);
    return SD_BAD_INPUT;
}

/* Every label but tau starts with `name.name.`, and no expression does. */
static bool is_label(const char *text) {
    static const char after_name[] = ". |&+-*/%^<>=!([";
    const char *dot = text + strcspn(text, after_name);
    return !strcmp(text, SD_TAU) || (*dot == '.' && dot[1 + strcspn(dot + 1, after_name)] == '.');
}

/* If the text is the goal of one of the model's assertions, uses the model's own tree for it, so that a run-time error
 * points into the model. */
static sd_status restore_assertion(const sd_expr_factory *factory, const sd_dve_model *m, const char *text,
                                   const sd_expr **goal) {
    for (size_t a = 0; a < m->system.assertions.count; a++) {
        const sd_dve_assertion *assertion = &m->system.assertions.at[a];
        const sd_expr *broken;
        if (strcmp(text, m->base.assertions[a].argument) != 0)
            continue;
        SD_TRY(sd_expr_apply(factory, SD_OP_NOT, assertion->condition, NULL, assertion->span, &broken));
        return sd_expr_apply(factory, SD_OP_AND, (*goal)->operands[0], broken, assertion->span, goal);
    }
    return SD_OK;
}

sd_status sd_dve_compile(const sd_model *model, sd_arena *arena, const sd_source *text, bool events, sd_atom *out,
                         sd_error *err) {
    const sd_dve_model *m = (const sd_dve_model *)model;
    if (events && is_label(text->text))
        return compile_event(&m->labels, text, out, err);
    sd_dve_scope scope = sd_dve_scope_of(arena, &m->system, err);
    scope.with_distances = true;
    const sd_expr *expr;
    SD_TRY(sd_parse_source(&scope.parser, text, &expr));
    SD_TRY(restore_assertion(&scope.parser.factory, m, text->text, &expr));
    return sd_atom_compile(&scope.parser.factory, expr, out);
}

/* `assert s: e` says that `P.s && !e` never holds. */
static sd_status state_assertion(sd_arena *arena, const sd_dve_assertion *assertion, sd_property *out) {
    const char *process = assertion->location->variable.owner, *location = assertion->location->name->text;
    sd_text goal = {.arena = arena};
    sd_text_printf(&goal, "%s.%s && !(", process, location);
    sd_expr_print(NULL, assertion->condition, NULL, &goal);
    sd_text_add(&goal, ")");
    *out = (sd_property){.kind = SD_NEVER,
                         .span = {assertion->span.source, assertion->span.line, 0, assertion->span.last_line}};
    SD_TRY(sd_text_finish(&goal, &out->argument));

    sd_text text = {.arena = arena};
    sd_text_printf(&text, "assert %s.%s: ", process, location);
    sd_expr_print(NULL, assertion->condition, process, &text);
    return sd_text_finish(&text, &out->text);
}

static sd_status claim_assertion(const sd_expr_factory *factory, const sd_dve_symbol *process,
                                 const sd_dve_rules *rules, sd_property *out) {
    sd_claim *claim;
    sd_claim_edge *edges;
    sd_atom *guards;
    bool *accepting;
    SD_TRY(SD_NEW(factory->arena, claim, 1));
    SD_TRY(SD_NEW(factory->arena, edges, rules->count));
    SD_TRY(SD_NEW(factory->arena, guards, rules->count));
    SD_TRY(SD_NEW(factory->arena, accepting, process->locations.count));
    for (size_t l = 0; l < process->locations.count; l++)
        accepting[l] = process->locations.at[l]->accepting;
    for (size_t r = 0; r < rules->count; r++) {
        const sd_dve_rule *rule = &rules->at[r];
        if (rule->guard)
            SD_TRY(sd_atom_compile(factory, rule->guard, &guards[r]));
        edges[r] = (sd_claim_edge){rule->from->number, rule->to->number, .guard = rule->guard ? &guards[r] : NULL};
    }
    *claim = (sd_claim){.state_count = (uint32_t)process->locations.count,
                        .initial = process->initial->number,
                        .edge_count = (uint32_t)rules->count,
                        .accepting = accepting,
                        .edges = edges};
    *out = (sd_property){.kind = SD_CLAIM, .name = process->name->text, .claim = claim, .span = process->name->span};
    return sd_format(factory->arena, &out->text, "property %s", process->name->text);
}

/* A formula that cannot be read is refused only when it is checked. */
static sd_status formula_assertion(sd_arena *arena, const sd_dve_system *system, const sd_dve_symbol *formula,
                                   const sd_observer *observer, sd_property *out) {
    const sd_token *string = formula->text.first;
    sd_error *refusal, err = {0};
    *out = (sd_property){.kind = SD_LTL, .name = formula->name->text, .argument = string->text, .span = string->span};
    SD_TRY(sd_format(arena, &out->text, "ltl %s: %s", out->name, string->text));
    sd_status status = sd_dve_translate_formula(arena, system, string, observer, &out->argument, &err);
    if (status != SD_BAD_INPUT)
        return status;
    SD_TRY(SD_NEW(arena, refusal, 1));
    *refusal = err;
    out->refusal = refusal;
    return SD_OK;
}

sd_status sd_dve_list_properties(sd_arena *arena, sd_dve_model *m, const sd_observer *observer, sd_error *err) {
    const sd_dve_system *system = &m->system;
    sd_property *properties;
    m->base.assertion_count = (uint32_t)(system->assertions.count + system->properties.count);
    SD_TRY(SD_NEW(arena, properties, m->base.assertion_count));
    m->base.assertions = properties;
    for (size_t a = 0; a < system->assertions.count; a++)
        SD_TRY(state_assertion(arena, &system->assertions.at[a], properties++));
    for (size_t p = 0, r = 0; p < system->properties.count; p++) {
        const sd_dve_symbol *property = system->properties.at[p];
        sd_dve_rules rules = {0};
        for (; r < system->property_rules.count && system->property_rules.at[r].process == property; r++)
            SD_TRY(SD_PUSH(arena, rules, system->property_rules.at[r]));
        SD_TRY(property->kind == SD_DVE_FORMULA
                   ? formula_assertion(arena, system, property, observer, properties++)
                   : claim_assertion(&(sd_expr_factory){.arena = arena, .err = err}, property, &rules, properties++));
    }
    return SD_OK;
}
