/* What a state shows: its variables, its components' terms, and the counts of identical processes. */
#include "lang/csp/run/survey.h"

enum { MOST_PARTS = 64 }; /* of a term that are located in the source; a hash covers the rest */

typedef struct {
    csp_model *model;
    sd_arena *arena;
    sd_readings *out;
    uint32_t component;
    bool is_whole; /* give one reading, as describe_whole does */
} describer;

static sd_status one_construct(sd_arena *arena, uint32_t construct, sd_control *out) {
    uint32_t *constructs;
    SD_TRY(SD_NEW(arena, constructs, 1));
    *constructs = construct;
    *out = (sd_control){.constructs = constructs, .count = 1};
    return SD_OK;
}

static sd_status number_value(sd_arena *arena, int64_t number, sd_value *out) {
    *out = (sd_value){.is_number = true, .number = number};
    return sd_format(arena, &out->text, "%lld", (long long)number);
}

/* ---- Variables ---- */

/* "[1.2, 3.4]" holds two messages of two fields. */
static void print_buffer(const sd_pool *pool, const sd_tuple *buffer, sd_text *out) {
    sd_text_add(out, "[");
    for (uint32_t i = 0; i < buffer->count; i++) {
        const sd_tuple *message = sd_any_as_tuple(pool, buffer->items[i]);
        sd_text_add(out, !i ? "" : ", ");
        sd_text_add(out, message->count ? "" : "()");
        for (uint32_t j = 0; j < message->count; j++) {
            sd_text_add(out, j ? "." : "");
            sd_any_print(pool, message->items[j], out);
        }
    }
    sd_text_add(out, "]");
}

static sd_status data_value(const describer *d, sd_any value, sd_value *out) {
    const sd_pool *pool = d->model->spec->pool;
    const sd_tuple *tuple = sd_any_as_tuple(pool, value);
    int32_t number;
    if (sd_any_as_int(pool, value, &number))
        return number_value(d->arena, number, out);
    sd_text text = {.arena = d->arena};
    if (tuple && tuple->tag == CSP_TAG_BUFFER)
        print_buffer(pool, tuple, &text);
    else
        sd_any_print(pool, value, &text);
    return sd_text_finish(&text, &out->text);
}

/* `cell` is SD_NONE for the variable as a whole. */
static sd_status add_cell(const describer *d, const csp_declaration *variable, uint32_t cell, sd_any value) {
    sd_reading reading = {.kind = SD_DATA};
    sd_text name = {.arena = d->arena};
    sd_text_add(&name, variable->name->text);
    for (size_t i = 0; cell != SD_NONE && i < SD_MAX(variable->dimensions.count, 1); i++) {
        uint32_t stride = 1;
        for (size_t j = i + 1; j < variable->dimensions.count; j++)
            stride *= variable->dimensions.at[j];
        sd_text_printf(&name, "[%u]", cell / stride);
        cell %= stride;
    }
    SD_TRY(sd_text_finish(&name, &reading.name));
    SD_TRY(one_construct(d->arena, csp_declaration_construct(variable), &reading.declared));
    SD_TRY(data_value(d, value, &reading.value));
    return SD_PUSH(d->arena, *d->out, reading);
}

/* An array shows its cells, whether or not each has a slot. */
static sd_status describe_variable(const describer *d, const csp_declaration *variable, uint32_t slot, sd_any value) {
    const sd_tuple *array = sd_any_as_tuple(d->model->spec->pool, value);
    if (variable->variable.length)
        return add_cell(d, variable, slot - variable->variable.slot, value);
    if (d->is_whole || !array || array->tag != SD_TAG_ARRAY || !array->count)
        return add_cell(d, variable, SD_NONE, value);
    for (uint32_t i = 0; i < array->count; i++)
        SD_TRY(add_cell(d, variable, i, array->items[i]));
    return SD_OK;
}

/* ---- A term's position in the source ---- */

typedef struct {
    const describer *d;
    sd_ids constructs;
    sd_text arguments;
    uint32_t parts;
    bool is_ambiguous; /* the arguments do not tell it from every other term there */
} locator;

static void add_argument(locator *l, sd_any value) {
    sd_text_add(&l->arguments, " ");
    sd_any_print(l->d->model->spec->pool, value, &l->arguments);
}

/* A reference is located at its process's definition, wherever it was called from. */
static sd_status locate_head(locator *l, const csp_term *head) {
    csp_model *model = l->d->model;
    if (head->is.kind == CSP_CALL && csp_has_constant_arguments(head)) {
        for (uint32_t i = 0; i < head->is.formula_count; i++)
            add_argument(l, head->is.formulas[i]->value);
        return SD_PUSH(l->d->arena, l->constructs,
                       csp_declaration_construct(model->spec->declarations.at[head->is.name]));
    }
    if (!head->is.child_count && !head->is.formula_count) {
        sd_text_add(&l->arguments, sd_csp_kind_name(head->is.kind));
        return SD_OK;
    }
    SD_SCRATCH(scratch);
    const csp_site *site;
    sd_any *values;
    SD_TRY(sd_csp_find_site(model, l->d->component, head, &site));
    l->is_ambiguous |= !site;
    if (!site)
        return SD_OK;
    SD_TRY(sd_csp_site_values(&model->terms, site, head, &scratch, &values));
    for (uint32_t i = 0; i < site->node->scope; i++) {
        if (!(site->node->mentions & csp_parameter_bit(i)))
            continue;
        l->is_ambiguous |= values[i] == CSP_UNKNOWN;
        if (values[i] != CSP_UNKNOWN)
            add_argument(l, values[i]);
    }
    return SD_PUSH(l->d->arena, l->constructs, csp_node_construct(model->spec, site->node));
}

static sd_status locate(locator *l, const csp_term *term) {
    const csp_shape *is = &term->is;
    l->is_ambiguous |= ++l->parts > MOST_PARTS;
    if (l->parts > MOST_PARTS)
        return SD_OK;
    if (!csp_running_children(is) && is->kind != CSP_THEN)
        return locate_head(l, term);
    for (uint32_t i = 0; i < is->child_count; i++) {
        sd_text_add(&l->arguments, i ? ";" : "");
        if (is->counts)
            sd_text_printf(&l->arguments, "%d*", (int32_t)is->counts[i]);
        SD_TRY(locate(l, is->children[i]));
    }
    return SD_OK;
}

static sd_status control_of(const describer *d, const csp_term *term, sd_control *out) {
    locator l = {.d = d, .arguments = {.arena = d->arena}};
    SD_TRY(locate(&l, term));
    if (l.is_ambiguous)
        sd_text_printf(&l.arguments, " ~%016llx", (unsigned long long)term->hash);
    *out = (sd_control){
        .constructs = l.constructs.at, .count = (uint32_t)l.constructs.count, .finished = csp_is_finished(term)};
    return sd_text_finish(&l.arguments, &out->arguments);
}

static sd_status term_value(const describer *d, const csp_term *term, sd_value *out) {
    sd_text text = {.arena = d->arena};
    sd_csp_print(&d->model->terms, term, &text);
    SD_TRY(sd_text_finish(&text, &out->text));
    return control_of(d, term, &out->control);
}

/* ---- Components ---- */

/* "#Reader()", with "@2" after it if a component before this one may count the same term. */
static sd_status name_counter(const describer *d, csp_term *term, const char **out) {
    sd_text name = {.arena = d->arena};
    bool is_taken = false;
    for (uint32_t i = 0; i < d->component && !is_taken; i++) {
        const csp_survey *survey;
        SD_TRY(sd_csp_survey(d->model, i, &survey));
        if (survey->has_counters)
            SD_TRY(sd_csp_can_hold(d->model, i, term, &is_taken));
    }
    sd_text_add(&name, "#");
    sd_csp_print(&d->model->terms, term, &name);
    if (is_taken)
        sd_text_printf(&name, "@%u", d->component);
    return sd_text_finish(&name, out);
}

/* The readings from `first` on are this component's counters so far. */
static sd_status add_count(const describer *d, size_t first, csp_term *term, uint32_t count) {
    sd_reading reading = {.kind = SD_COUNTER};
    int64_t number = count == CSP_OMEGA ? -1 : (int64_t)count;
    SD_TRY(name_counter(d, term, &reading.name));
    for (size_t i = first; i < d->out->count; i++) {
        sd_value *sum = &d->out->at[i].value;
        if (strcmp(d->out->at[i].name, reading.name) == 0)
            return number_value(d->arena, number < 0 || sum->number < 0 ? -1 : number + sum->number, sum);
    }
    SD_TRY(control_of(d, term, &reading.declared));
    SD_TRY(number_value(d->arena, number, &reading.value));
    return SD_PUSH(d->arena, *d->out, reading);
}

static sd_status add_counters(const describer *d, size_t first, const csp_term *term) {
    const csp_shape *is = &term->is;
    for (uint32_t i = 0; i < csp_running_children(is); i++)
        SD_TRY(is->counts ? add_count(d, first, is->children[i], is->counts[i])
                          : add_counters(d, first, is->children[i]));
    return SD_OK;
}

static sd_status describe_component(const describer *d, int32_t value) {
    csp_local_state *local_state;
    SD_TRY(sd_csp_local_state(d->model, d->component, value, &local_state));
    const csp_term *term = local_state->term;
    bool is_prelude = d->model->entry && d->component == d->model->prelude.leaf;
    sd_reading reading = {.name = CSP_PRELUDE_NAME, .kind = SD_CONTROL, .value = {.text = "begun"}};
    if (is_prelude && term == d->model->entry)
        return SD_PUSH(d->arena, *d->out, reading);
    if (!is_prelude)
        SD_TRY(sd_format(d->arena, &reading.name, SD_COMPONENT_NAME, d->component));
    if (d->is_whole || term->is.kind != CSP_COUNTED) {
        SD_TRY(term_value(d, term, &reading.value));
        SD_TRY(SD_PUSH(d->arena, *d->out, reading));
    }
    return d->is_whole ? SD_OK : add_counters(d, d->out->count, term);
}

static sd_status describe_fold(const describer *d, uint32_t fold, bool is_folded) {
    sd_reading reading = {.kind = SD_CONTROL, .value = {.text = "begun"}};
    SD_TRY(sd_format(d->arena, &reading.name, "@call%u", fold));
    if (is_folded)
        SD_TRY(term_value(d, d->model->folds.at[fold].call, &reading.value));
    return SD_PUSH(d->arena, *d->out, reading);
}

static sd_status describe(const sd_model *base, sd_arena *arena, uint32_t slot, int32_t value, bool is_whole,
                          sd_readings *out) {
    csp_model *model = csp_lock(base);
    describer d = {model, arena, out, slot - model->first_component, is_whole};
    uint32_t components = (uint32_t)model->components.count;
    return csp_unlock(model,
                      model->declared[slot]      ? describe_variable(&d, model->declared[slot], slot, value)
                      : d.component < components ? describe_component(&d, value)
                                                 : describe_fold(&d, d.component - components, value),
                      NULL);
}

sd_status sd_csp_describe(const sd_model *base, sd_arena *arena, uint32_t slot, int32_t value, sd_readings *out) {
    return describe(base, arena, slot, value, false, out);
}

sd_status sd_csp_describe_whole(const sd_model *base, sd_arena *arena, uint32_t slot, int32_t value, sd_reading *out) {
    sd_readings readings = {0};
    SD_TRY(describe(base, arena, slot, value, true, &readings));
    assert(readings.count == 1);
    *out = readings.at[0];
    return SD_OK;
}
