/* DVE behind the model interface: loading, and what states and moves show. */
#include "lang/dve/dve.h"

#include "base/text.h"
#include "lang/dve/model.h"
#include "lang/expr/atom.h"
#include "lang/expr/split.h"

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
    sd_mover *movers;
    SD_TRY(SD_NEW(arena, movers, count));
    SD_TRY(SD_NEW(arena, constructs, count));
    SD_TRY(SD_NEW(arena, locations, count));
    for (uint32_t i = 0; i < count; i++) {
        const sd_dve_rule *rule = &rules[action->rules[i]];
        constructs[i] = rule->construct;
        locations[i] = (sd_location_change){rule->process->name->text, rule->from->name->text, rule->to->name->text};
        movers[i].process = locations[i].process;
        SD_TRY(sd_format(arena, &movers[i].does, "%s > %s", locations[i].from, locations[i].to));
    }
    *out = (sd_origin){label(model, action->label), constructs, count, locations, count, movers, .mover_count = count};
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
        SD_TRY(cell_name(arena, &symbol->variable, slot, &out->name));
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

/* ---- Conditions ---- */

static sd_status evaluate(sd_stepper *stepper, const sd_atom *atom, const int32_t *state, int32_t *out, sd_error *err) {
    return sd_atom_evaluate(&((sd_dve_stepper *)stepper)->machine, atom, state, out, err);
}

static void consult(sd_stepper *stepper, struct sd_oracle *oracle) {
    sd_machine_consult(&((sd_dve_stepper *)stepper)->machine, oracle);
}

static sd_status distance(sd_stepper *stepper, const sd_atom *atom, const int32_t *state, uint32_t *out,
                          sd_error *err) {
    return sd_atom_distance(&((sd_dve_stepper *)stepper)->machine, atom, state, out, err);
}

/* ---- Loading ---- */

static sd_status fill_slots(sd_arena *arena, const sd_dve_system *system, sd_model *out) {
    int32_t *state;
    bool *holds_data;
    SD_TRY(SD_NEW(arena, holds_data, system->slots.count));
    SD_TRY(SD_NEW(arena, state, system->slots.count));
    for (uint32_t slot = 0; slot < system->slots.count; slot++) {
        const sd_dve_symbol *symbol = system->slots.at[slot];
        holds_data[slot] = symbol->kind != SD_DVE_PROCESS && symbol->kind != SD_DVE_CHANNEL;
        if (symbol->kind == SD_DVE_PROCESS)
            state[slot] = (int32_t)symbol->initial->number;
        else if (holds_data[slot])
            state[slot] = symbol->values[slot - symbol->variable.slot];
    }
    out->initial = state;
    out->holds_data = holds_data;
    return SD_OK;
}

static const sd_model_ops ops = {
    .new_stepper = sd_dve_new_stepper,
    .moves = sd_dve_moves,
    .evaluate = evaluate,
    .distance = distance,
    .consult = consult,
    .participants = participants,
    .label = label,
    .origin = origin,
    .describe = describe,
    .describe_whole = describe_whole,
    .compile = sd_dve_compile,
    .split = sd_atom_split,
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
    SD_TRY(fill_slots(arena, &m->system, &m->base));
    SD_TRY(sd_dve_syntax(arena, &m->system, &m->base.syntax));
    SD_TRY(sd_dve_compile_steps(arena, m, err));
    SD_TRY(sd_dve_link(arena, m, options));
    SD_TRY(sd_dve_list_properties(arena, m, options->observer, err));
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
