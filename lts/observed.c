#include "lts/observed.h"

#include "base/text.h"
#include "lts/builder.h"

#include <stdlib.h>
#include <strings.h>

enum { MOST_LISTED = 8, LONGEST_NAME = 40 };

/* ---- Choosing variables ---- */

bool sd_glob_matches_variable(const char *glob, const char *name) {
    for (const char *index = strchr(name, '['); index; index = strchr(index + 1, '['))
        if (sd_glob_matches_start(glob, name, (size_t)(index - name)))
            return true;
    return sd_glob_matches(glob, name);
}

bool sd_glob_observes(const char *glob, const char *name, sd_attribute_kind kind) {
    if (kind == SD_CONTROL)
        return name[0] != '@' && strcmp(glob, name) == 0;
    return kind != SD_COUNTER && sd_glob_matches_variable(glob, name);
}

sd_status sd_refuse_observing(const sd_lts *lts, const char *glob, sd_error *err) {
    SD_SCRATCH(scratch);
    sd_suggestion suggestion = {.typed = glob};
    sd_interner names = {.arena = &scratch};
    sd_text list = {.arena = &scratch};
    for (const sd_attribute *a = lts->attributes; a < lts->attributes + lts->attribute_count; a++) {
        uint32_t known = sd_interner_count(&names), id;
        if (!sd_glob_observes("*", a->name, a->kind))
            continue;
        SD_TRY(sd_intern(&names, a->name, strcspn(a->name, "["), &id));
        const char *name = sd_interned(&names, id), *dot = strrchr(name, '.');
        sd_suggest(&suggestion, name);
        if (dot && strcmp(dot + 1, glob) == 0 && (!suggestion.best || suggestion.distance))
            suggestion = (sd_suggestion){glob, name, 0}; /* a local variable, without its process */
        if (id == known && id <= MOST_LISTED)
            sd_text_printf(&list, "%s%s", id ? ", " : "", id < MOST_LISTED ? sd_clip(name, LONGEST_NAME).text : "...");
    }
    sd_error_set(err, lts->name, "--observe '%s' matches no variable", glob);
    sd_error_suggest(err, &suggestion);
    if (!suggestion.best)
        sd_error_note(err, "its states have %s", list.length ? list.at : "no variables");
    return list.failed ? SD_NO_MEMORY : SD_BAD_INPUT;
}

/* ---- Showing values ---- */

const char *sd_observed_text(const sd_value *value) {
    if (!value->text)
        return "(none)";
    return !strcasecmp(value->text, "true") ? "true" : !strcasecmp(value->text, "false") ? "false" : value->text;
}

typedef struct {
    sd_arena *arena, *scratch;
    const sd_lts *lts;
    sd_observed_variables variables;
    sd_names labels;
    sd_ids key;       /* of an edge: its label, then the index and the new cell of each variable that it changes */
    sd_interner keys; /* key i has the label lts->label_count + i */
} relabeller;

static sd_status make_key(relabeller *r, uint32_t source, sd_edge edge) {
    r->key.count = 0;
    SD_TRY(SD_PUSH(r->scratch, r->key, edge.label));
    for (uint32_t v = 0; v < r->variables.count; v++) {
        const sd_attribute *a = r->variables.at[v].attribute;
        uint32_t before = sd_cell(a, source), after = sd_cell(a, edge.target);
        if (before == after || !strcmp(sd_observed_text(&a->values[before]), sd_observed_text(&a->values[after])))
            continue;
        SD_TRY(SD_PUSH(r->scratch, r->key, v));
        SD_TRY(SD_PUSH(r->scratch, r->key, after));
    }
    return SD_OK;
}

/* A label that already ends in the values stays as it is, so an LTS that was written with them can be observed again.
 */
static sd_status add_label(relabeller *r) {
    SD_SCRATCH(scratch);
    sd_text text = {.arena = &scratch};
    const char *label = r->lts->labels[r->key.at[0]], *values;
    for (size_t i = 1; i < r->key.count; i += 2) {
        sd_observed_variable variable = r->variables.at[r->key.at[i]];
        sd_text_printf(&text, ";%s=%s", variable.name, sd_observed_text(&variable.attribute->values[r->key.at[i + 1]]));
    }
    SD_TRY(sd_text_finish(&text, &values));
    size_t length = strlen(label);
    bool has_them = length >= text.length && strcmp(label + length - text.length, values) == 0;
    return sd_names_printf(r->arena, &r->labels, "%s%s", label, has_them ? "" : values);
}

static int by_name(const void *left, const void *right) {
    return strcmp(((const sd_observed_variable *)left)->name, ((const sd_observed_variable *)right)->name);
}

sd_status sd_show_values(sd_arena *arena, const sd_lts *lts, sd_observed_variables variables, sd_lts *out) {
    *out = *lts;
    if (!variables.count)
        return SD_OK;
    SD_SCRATCH(scratch);
    relabeller r = {.arena = arena, .scratch = &scratch, .lts = lts, .variables = variables, .keys.arena = &scratch};
    sd_edge *edges;
    qsort(variables.at, variables.count, sizeof *variables.at, by_name);
    SD_TRY(SD_NEW(arena, edges, lts->edge_count));
    for (uint32_t l = 0; l < lts->label_count; l++)
        SD_TRY(SD_PUSH(arena, r.labels, lts->labels[l]));
    for (uint32_t s = 0, id; s < lts->state_count; s++) {
        for (SD_EACH_EDGE(e, lts, s)) {
            edges[e] = lts->edges[e];
            SD_TRY(make_key(&r, s, edges[e]));
            if (r.key.count == 1)
                continue;
            SD_TRY(sd_intern(&r.keys, r.key.at, r.key.count * sizeof *r.key.at, &id));
            edges[e].label = lts->label_count + id;
            if (edges[e].label == r.labels.count)
                SD_TRY(add_label(&r));
        }
    }
    out->edges = edges;
    out->labels = r.labels.at;
    out->label_count = (uint32_t)r.labels.count;
    return SD_OK;
}

static sd_status choose_variables(sd_arena *arena, const sd_lts *lts, sd_names globs, sd_observed_variables *out,
                                  sd_error *err) {
    bool *used;
    SD_TRY(SD_NEW(arena, used, globs.count));
    for (const sd_attribute *a = lts->attributes; a < lts->attributes + lts->attribute_count; a++) {
        bool taken = false;
        for (size_t g = 0; g < globs.count; g++)
            if (sd_glob_observes(globs.at[g], a->name, a->kind))
                taken = used[g] = true;
        if (taken)
            SD_TRY(SD_PUSH(arena, *out, (sd_observed_variable){a, a->name}));
    }
    for (size_t g = 0; g < globs.count; g++)
        if (!used[g])
            return sd_refuse_observing(lts, globs.at[g], err);
    return SD_OK;
}

sd_status sd_observe_lts(sd_arena *arena, const sd_lts *lts, sd_names globs, const sd_lts **out, sd_error *err) {
    SD_SCRATCH(scratch);
    sd_observed_variables variables = {0};
    sd_lts shown, *built;
    sd_builder builder = sd_builder_start(arena);
    SD_TRY(choose_variables(&scratch, lts, globs, &variables, err));
    SD_TRY(sd_show_values(&scratch, lts, variables, &shown));
    for (uint32_t s = 0; s < shown.state_count; s++)
        for (SD_EACH_EDGE(e, &shown, s))
            SD_TRY(sd_builder_add(&builder, s, shown.labels[shown.edges[e].label], shown.edges[e].target));
    SD_TRY(sd_builder_finish(&builder, shown.state_count, shown.initial, &built));
    shown.edges = built->edges;
    shown.labels = built->labels;
    shown.label_count = built->label_count;
    shown.tau = built->tau;
    *built = shown;
    *out = built;
    return SD_OK;
}
