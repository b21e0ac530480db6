/* DVE behind the model interface: loading, properties, and what states and moves show. */
#include "lang/dve/dve.h"

#include "base/text.h"
#include "lang/dve/model.h"
#include "lang/expr/atom.h"

#include <string.h>

static const sd_dve_model *dve(const sd_model *model) {
    return (const sd_dve_model *)model;
}

/* ---- Labels, origins and attributes ---- */

static const char *label(const sd_model *model, uint32_t id) {
    return sd_interned(&dve(model)->labels, id);
}

static sd_status origin(const sd_model *model, sd_arena *arena, uint32_t id, sd_origin *out) {
    const sd_dve_action *action = &dve(model)->actions.at[id];
    const sd_dve_rule *rules = dve(model)->system.rules.at;
    uint32_t *constructs, count = action->rules[1] == SD_NONE ? 1 : 2;
    sd_location_change *locations;
    SD_TRY(SD_NEW(arena, constructs, count));
    SD_TRY(SD_NEW(arena, locations, count));
    for (uint32_t i = 0; i < count; i++) {
        const sd_dve_rule *rule = &rules[action->rules[i]];
        constructs[i] = rule->construct;
        locations[i] = (sd_location_change){rule->process->name->text, rule->from->name->text, rule->to->name->text};
    }
    *out = (sd_origin){label(model, action->label), constructs, count, .locations = locations, .location_count = count};
    return SD_OK;
}

static sd_status participants(const sd_model *model, const sd_move *move, sd_participants *out) {
    uint32_t receiver = dve(model)->actions.at[move->rule].rules[1];
    out->components.count = 0;
    SD_TRY(SD_PUSH(out->arena, out->components, move->component));
    if (receiver != SD_NONE)
        SD_TRY(SD_PUSH(out->arena, out->components, dve(model)->system.rules.at[receiver].process->number));
    out->owed_count = out->components.count;
    return SD_OK;
}

/* "[1, 2]", or "[{1, 2}, {3, 4}]" where a message has several values. */
static sd_status buffer_text(sd_arena *arena, const sd_tuple *held, uint32_t width, const char **out) {
    sd_text text = {.arena = arena};
    sd_text_add(&text, "[");
    for (uint32_t i = 0; i < held->count; i++)
        sd_text_printf(&text, "%s%s%d%s", i ? ", " : "", width > 1 && i % width == 0 ? "{" : "", held->items[i],
                       width > 1 && i % width == width - 1 ? "}" : "");
    sd_text_add(&text, "]");
    return sd_text_finish(&text, out);
}

static sd_status cell_name(sd_arena *arena, const sd_variable *variable, uint32_t slot, const char **out) {
    sd_text name = {.arena = arena};
    if (variable->owner)
        sd_text_printf(&name, "%s.", variable->owner);
    sd_text_add(&name, variable->name);
    if (variable->length)
        sd_text_printf(&name, "[%u]", slot - variable->slot);
    return sd_text_finish(&name, out);
}

static sd_status describe_whole(const sd_model *model, sd_arena *arena, uint32_t slot, int32_t value, sd_reading *out) {
    const sd_dve_symbol *symbol = dve(model)->system.slots.at[slot];
    *out = (sd_reading){.name = symbol->name->text, .kind = SD_DATA, .declared = {&symbol->construct, .count = 1}};
    if (symbol->kind == SD_DVE_CONSTANT) {
        out->name = NULL;
    } else if (symbol->kind == SD_DVE_PROCESS) {
        const sd_dve_symbol *location = symbol->locations.at[value];
        out->kind = SD_CONTROL;
        out->value = (sd_value){.text = location->name->text, .control = {&location->construct, .count = 1}};
    } else if (symbol->kind == SD_DVE_CHANNEL) {
        const sd_tuple *held = sd_pool_at(dve(model)->buffers, (uint32_t)value);
        SD_TRY(buffer_text(arena, held, symbol->field_count, &out->value.text));
    } else {
        out->is_plain = true;
        out->value = (sd_value){.is_number = true, .number = value};
        SD_TRY(sd_format(arena, &out->value.text, "%d", value));
        SD_TRY(cell_name(arena, &symbol->variable, slot, &out->name));
    }
    return SD_OK;
}

static sd_status describe(const sd_model *model, sd_arena *arena, uint32_t slot, int32_t value, sd_readings *out) {
    sd_reading reading;
    SD_TRY(describe_whole(model, arena, slot, value, &reading));
    return reading.name ? SD_PUSH(arena, *out, reading) : SD_OK;
}

/* ---- Properties ---- */

static sd_status evaluate(sd_stepper *stepper, const sd_atom *atom, const int32_t *state, int32_t *out, sd_error *err) {
    return sd_atom_evaluate(&((sd_dve_stepper *)stepper)->machine, atom, state, out, err);
}

static sd_status distance(sd_stepper *stepper, const sd_atom *atom, const int32_t *state, uint32_t *out,
                          sd_error *err) {
    return sd_atom_distance(&((sd_dve_stepper *)stepper)->machine, atom, state, out, err);
}

static sd_status compile_event(const sd_model *model, const sd_source *text, sd_atom *out, sd_error *err) {
    const sd_interner *labels = &dve(model)->labels;
    uint32_t id = sd_interner_find_text(labels, text->text);
    if (id != SD_NONE) {
        *out = (sd_atom){.event = label(model, id)};
        return SD_OK;
    }
    sd_suggestion suggestion = {.typed = text->text};
    for (id = 0; id < sd_interner_count(labels); id++)
        sd_suggest(&suggestion, label(model, id));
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

static sd_status compile(const sd_model *model, sd_arena *arena, const sd_source *text, bool events, sd_atom *out,
                         sd_error *err) {
    if (events && is_label(text->text))
        return compile_event(model, text, out, err);
    sd_dve_scope scope = sd_dve_scope_of(arena, &dve(model)->system, err);
    scope.with_distances = true;
    const sd_expr *expr;
    SD_TRY(sd_parse_source(&scope.parser, text, &expr));
    SD_TRY(restore_assertion(&scope.parser.factory, dve(model), text->text, &expr));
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

static sd_status claim_assertion(const sd_expr_factory *factory, const sd_dve_system *system, sd_property *out) {
    const sd_dve_symbol *process = system->property;
    const sd_dve_rules *rules = &system->property_rules;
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

static sd_status list_assertions(const sd_expr_factory *factory, sd_dve_model *m) {
    const sd_dve_system *system = &m->system;
    sd_property *properties;
    m->base.assertion_count = (uint32_t)system->assertions.count + (system->property != NULL);
    SD_TRY(SD_NEW(factory->arena, properties, m->base.assertion_count));
    m->base.assertions = properties;
    for (size_t a = 0; a < system->assertions.count; a++)
        SD_TRY(state_assertion(factory->arena, &system->assertions.at[a], properties++));
    return system->property ? claim_assertion(factory, system, properties) : SD_OK;
}

/* ---- Loading ---- */

static sd_status initial_state(sd_arena *arena, const sd_dve_system *system, const int32_t **out) {
    int32_t *state;
    SD_TRY(SD_NEW(arena, state, system->slots.count));
    for (uint32_t slot = 0; slot < system->slots.count; slot++) {
        const sd_dve_symbol *symbol = system->slots.at[slot];
        if (symbol->kind == SD_DVE_PROCESS)
            state[slot] = (int32_t)symbol->initial->number;
        else if (symbol->kind != SD_DVE_CHANNEL)
            state[slot] = symbol->values[slot - symbol->variable.slot];
    }
    *out = state;
    return SD_OK;
}

static const sd_model_ops ops = {
    .new_stepper = sd_dve_new_stepper,
    .moves = sd_dve_moves,
    .evaluate = evaluate,
    .distance = distance,
    .participants = participants,
    .label = label,
    .origin = origin,
    .describe = describe,
    .describe_whole = describe_whole,
    .compile = compile,
    .groups = sd_dve_groups,
    .rules = sd_dve_describe_rules,
};

static sd_status load(sd_arena *arena, const sd_source *source, const sd_gen_options *options, const sd_model **out,
                      sd_error *err) {
    if (options->process)
        return sd_fail(err, SD_BAD_INPUT, source->name, "--process is for CSP#; a DVE model runs all its processes");
    sd_dve_model *m;
    SD_TRY(SD_NEW(arena, m, 1));
    SD_TRY(sd_dve_parse(arena, source, &options->defines, &m->system, err));
    m->base = (sd_model){.ops = &ops, .name = source->name, .slot_count = (uint32_t)m->system.slots.count};
    SD_TRY(initial_state(arena, &m->system, &m->base.initial));
    SD_TRY(sd_dve_syntax(arena, &m->system, &m->base.syntax));
    SD_TRY(sd_dve_compile_steps(arena, m, err));
    SD_TRY(sd_dve_link(arena, m, options));
    SD_TRY(list_assertions(&(sd_expr_factory){.arena = arena, .err = err}, m));
    *out = &m->base;
    return SD_OK;
}

/* CSP# may start with `channel` too, but only DVE ends with `system async` or `system sync`. */
static bool recognises(const sd_source *source) {
    bool after_system = false;
    for (const char *at = source->text; *(at = sd_after_blanks(at)) && !sd_starts_with(at, "/*");) {
        if (after_system && (sd_is_word(at, "async") || sd_is_word(at, "sync")))
            return true;
        after_system = sd_is_word(at, "system");
        size_t size = sd_word_size(at);
        at += SD_MAX(size, 1);
    }
    return false;
}

const sd_language sd_dve = {.name = "DVE", .extensions = {".dve"}, .recognises = recognises, .load = load};
