/* Labels, and sets of them. A label is numbered by its text, which is kept in a pool so that any thread may read it. */
#include "lang/csp/term/term.h"

#include "base/ids.h"

#include <assert.h>

const char *sd_csp_label_text(const csp_terms *terms, uint32_t label) {
    return (const char *)sd_pool_at(terms->labels, label)->items;
}

sd_status sd_csp_text_label(csp_terms *terms, const char *text, uint32_t *out) {
    SD_SCRATCH(scratch);
    size_t length = strlen(text), count = length / sizeof(int32_t) + 1;
    int32_t *words;
    SD_TRY(SD_NEW(&scratch, words, count));
    memcpy(words, text, length + 1);
    return sd_pool_add(terms->labels, 0, words, (uint32_t)count, out);
}

static sd_status spell_label(csp_terms *terms, csp_kind kind, uint32_t name, sd_any cell, const sd_any *fields,
                             uint32_t count, uint32_t *out) {
    SD_SCRATCH(scratch);
    const csp_spec *spec = terms->spec;
    sd_text text = {.arena = &scratch};
    sd_text_add(&text, kind == CSP_EVENT ? spec->events.at[name].name : spec->declarations.at[name]->name->text);
    if (cell != CSP_UNKNOWN) {
        sd_text_add(&text, "[");
        sd_any_print(spec->pool, cell, &text);
        sd_text_add(&text, "]");
    }
    sd_text_add(&text, kind == CSP_OUTPUT ? "!" : kind == CSP_INPUT ? "?" : count ? "." : "");
    for (uint32_t i = 0; i < count; i++) {
        sd_text_add(&text, i ? "." : "");
        sd_any_print(spec->pool, fields[i], &text);
    }
    const char *label;
    SD_TRY(sd_text_finish(&text, &label));
    return sd_csp_text_label(terms, label, out);
}

/* The text is made only once for the same parts. */
sd_status sd_csp_label(csp_terms *terms, csp_kind kind, uint32_t name, sd_any cell, const sd_any *fields,
                       uint32_t count, uint32_t *out) {
    enum { HEAD = 3 };
    assert(count <= CSP_MAX_FIELDS);
    sd_any key[HEAD + CSP_MAX_FIELDS];
    key[0] = (sd_any)kind;
    key[1] = (sd_any)name;
    key[2] = cell;
    memcpy(key + HEAD, fields, count * sizeof *key);
    uint32_t id = sd_interner_find(&terms->label_keys, key, (HEAD + count) * sizeof *key);
    if (id == SD_NONE) {
        SD_TRY(spell_label(terms, kind, name, cell, fields, count, out));
        SD_TRY(SD_RESERVE(terms->factory.arena, terms->keyed_labels, 1));
        SD_TRY(sd_intern(&terms->label_keys, key, (HEAD + count) * sizeof *key, &id));
        terms->keyed_labels.at[terms->keyed_labels.count++] = *out;
    }
    *out = terms->keyed_labels.at[id];
    return SD_OK;
}

sd_status sd_csp_event_label(csp_terms *terms, const csp_term *event, uint32_t *out) {
    sd_any fields[CSP_MAX_FIELDS];
    uint32_t count = event->is.formula_count - CSP_FIELDS;
    *out = SD_NONE;
    for (uint32_t i = 0; i < count; i++)
        if ((fields[i] = event->is.formulas[CSP_FIELDS + i]->value) == CSP_UNKNOWN)
            return SD_OK;
    return sd_csp_label(terms, CSP_EVENT, event->is.name, CSP_UNKNOWN, fields, count, out);
}

typedef struct {
    csp_terms *terms;
    const csp_node *event;
    const sd_any *values;
    sd_arena *arena;
    sd_ids *out;
} lister;

static sd_status add_label(void *context) {
    const lister *l = context;
    const sd_exprs *exprs = &l->event->exprs;
    sd_any parts[CSP_FIELDS + CSP_MAX_FIELDS] = {[CSP_CELL] = CSP_UNKNOWN};
    for (size_t i = CSP_CELL; i < exprs->count; i++)
        if (exprs->at[i])
            SD_TRY(sd_csp_constant(l->terms, exprs->at[i], l->values, SD_TYPE_ANY, &parts[i]));
    uint32_t label;
    SD_TRY(sd_csp_label(l->terms, l->event->kind, l->event->name, parts[CSP_CELL], parts + CSP_FIELDS,
                        (uint32_t)exprs->count - CSP_FIELDS, &label));
    return SD_PUSH(l->arena, *l->out, label);
}

sd_status sd_csp_add_labels(csp_terms *terms, const csp_nodes *events, sd_any *values, sd_arena *arena, sd_ids *out) {
    for (size_t i = 0; i < events->count; i++) {
        lister l = {terms, events->at[i], values, arena, out};
        SD_TRY(sd_csp_each_index(terms, events->at[i], values, add_label, &l));
    }
    return SD_OK;
}

sd_status sd_csp_set(csp_terms *terms, sd_ids *labels, uint32_t *out) {
    sd_ids_sort_distinct(labels);
    return sd_pool_add(terms->sets, 0, (const int32_t *)labels->at, (uint32_t)labels->count, out);
}

sd_status sd_csp_unite(csp_terms *terms, uint32_t a, uint32_t b, uint32_t *out) {
    SD_SCRATCH(scratch);
    const sd_tuple *sets[] = {sd_pool_at(terms->sets, a), sd_pool_at(terms->sets, b)};
    sd_ids labels = {0};
    for (size_t s = 0; s < SD_LENGTH(sets); s++)
        for (uint32_t i = 0; i < sets[s]->count; i++)
            SD_TRY(SD_PUSH(&scratch, labels, (uint32_t)sets[s]->items[i]));
    return sd_csp_set(terms, &labels, out);
}

bool sd_csp_contains(const sd_tuple *set, uint32_t label) {
    return bsearch(&label, set->items, set->count, sizeof label, sd_ids_order);
}
