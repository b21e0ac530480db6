#include "lts/observed.h"

#include "base/text.h"
#include "lts/builder.h"
#include "lts/parts.h"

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
        if (sd_parent_of(a)) {
            sd_suggest(&suggestion, a->name);
            continue;
        }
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

/* ---- Parts ---- */

/* Whether observing a whole observes this part of it. */
static bool covers(const sd_attribute *whole, const sd_attribute *part) {
    return part->is_ignored == whole->is_ignored;
}

typedef struct {
    bool is_listed;
    const sd_attribute *twin; /* the observed variable of that name on the other side */
} listing;

/* Gives a listing for each attribute. A whole that only this side has gives way to parts that both have, such as the
 * cells of a model's array. */
static sd_status list_variables(sd_arena *arena, const sd_lts *lts, sd_observed_variables own,
                                sd_observed_variables other, listing **out) {
    sd_interner names = {.arena = arena};
    const sd_attribute **named;
    SD_TRY(SD_NEW(arena, named, other.count));
    SD_TRY(SD_NEW(arena, *out, lts->attribute_count));
    for (uint32_t v = 0, id; v < other.count; v++) {
        SD_TRY(sd_intern_text(&names, other.at[v].name, &id));
        named[id] = other.at[v].attribute;
    }
    listing *all = *out;
    for (size_t v = 0; v < own.count; v++) {
        uint32_t id = sd_interner_find_text(&names, own.at[v].name);
        all[own.at[v].attribute - lts->attributes] = (listing){true, id == SD_NONE ? NULL : named[id]};
    }
    for (uint32_t a = 0; a < lts->attribute_count; a++)
        for (const sd_attribute *whole = &lts->attributes[a]; all[a].twin && (whole = sd_parent_of(whole));)
            all[whole - lts->attributes].is_listed &= all[whole - lts->attributes].twin != NULL;
    return SD_OK;
}

static bool is_covered(const sd_lts *lts, const listing *all, const sd_attribute *part) {
    for (const sd_attribute *whole = part; (whole = sd_parent_of(whole));)
        if (all[whole - lts->attributes].is_listed && covers(whole, part))
            return true;
    return false;
}

sd_status sd_merge_observed_parts(const sd_lts *const lts[SD_SIDES], sd_observed_variables variables[SD_SIDES]) {
    SD_SCRATCH(scratch);
    listing *all[SD_SIDES];
    for (uint32_t side = 0; side < SD_SIDES; side++)
        SD_TRY(list_variables(&scratch, lts[side], variables[side], variables[!side], &all[side]));
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        size_t kept = 0;
        for (size_t v = 0; v < variables[side].count; v++) {
            sd_observed_variable variable = variables[side].at[v];
            listing own = all[side][variable.attribute - lts[side]->attributes];
            if (!own.is_listed || is_covered(lts[side], all[side], variable.attribute))
                continue;
            variable.by_parts = sd_is_fully_split(lts[side], variable.attribute) &&
                                (!own.twin || sd_is_fully_split(lts[!side], own.twin));
            variables[side].at[kept++] = variable;
        }
        variables[side].count = kept;
    }
    return SD_OK;
}

/* ---- Showing values ---- */

const char *sd_observed_text(const sd_value *value) {
    if (!value->text)
        return "(none)";
    return !strcasecmp(value->text, "true") ? "true" : !strcasecmp(value->text, "false") ? "false" : value->text;
}

/* An observed variable, or a part of one. */
typedef struct {
    sd_observed_variable variable;
    const sd_attribute *whole; /* that is observed, and directly around it; or NULL */
} column;

typedef struct {
    sd_arena *arena, *scratch;
    const sd_lts *lts;
    SD_VEC(column) columns;
    sd_names labels;
    sd_ids key;       /* of an edge: its label, then the index and the new cell of each variable that it changes */
    sd_interner keys; /* key i has the label lts->label_count + i */
} relabeller;

static sd_status add_columns(relabeller *r, sd_observed_variable variable) {
    const sd_attribute *whole = variable.attribute, *end = r->lts->attributes + r->lts->attribute_count;
    SD_TRY(SD_PUSH(r->scratch, r->columns, (column){variable, NULL}));
    for (const sd_attribute *a = r->lts->attributes; variable.by_parts && a < end; a++) {
        if (!sd_is_part_of(a, whole) || !covers(whole, a))
            continue;
        column part = {{.attribute = a, .by_parts = true}, sd_parent_of(a)};
        SD_TRY(sd_format(r->scratch, &part.variable.name, "%s%s", variable.name, a->name + strlen(whole->name)));
        SD_TRY(SD_PUSH(r->scratch, r->columns, part));
    }
    return SD_OK;
}

/* A value with parts is shown by those, and one without stands for all the parts that it lost. */
static bool is_shown(const column *c, uint32_t state) {
    return !(c->variable.by_parts && sd_value_at(c->variable.attribute, state)->has_parts) &&
           (!c->whole || sd_value_at(c->whole, state)->has_parts);
}

static sd_status make_key(relabeller *r, uint32_t source, sd_edge edge) {
    r->key.count = 0;
    SD_TRY(SD_PUSH(r->scratch, r->key, edge.label));
    for (uint32_t v = 0; v < r->columns.count; v++) {
        const sd_attribute *a = r->columns.at[v].variable.attribute;
        uint32_t before = sd_cell(a, source), after = sd_cell(a, edge.target);
        if (before == after || !is_shown(&r->columns.at[v], edge.target) ||
            !strcmp(sd_observed_text(&a->values[before]), sd_observed_text(&a->values[after])))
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
        sd_observed_variable variable = r->columns.at[r->key.at[i]].variable;
        sd_text_printf(&text, ";%s=%s", variable.name, sd_observed_text(&variable.attribute->values[r->key.at[i + 1]]));
    }
    SD_TRY(sd_text_finish(&text, &values));
    size_t length = strlen(label);
    bool has_them = length >= text.length && strcmp(label + length - text.length, values) == 0;
    return sd_names_printf(r->arena, &r->labels, "%s%s", label, has_them ? "" : values);
}

/* Of variables or columns. */
static int by_name(const void *left, const void *right) {
    return strcmp(((const sd_observed_variable *)left)->name, ((const sd_observed_variable *)right)->name);
}

sd_status sd_show_values(sd_arena *arena, const sd_lts *lts, sd_observed_variables variables, sd_lts *out) {
    *out = *lts;
    if (!variables.count)
        return SD_OK;
    SD_SCRATCH(scratch);
    relabeller r = {.arena = arena, .scratch = &scratch, .lts = lts, .keys.arena = &scratch};
    sd_edge *edges;
    qsort(variables.at, variables.count, sizeof *variables.at, by_name);
    for (size_t v = 0; v < variables.count; v++)
        SD_TRY(add_columns(&r, variables.at[v]));
    qsort(r.columns.at, r.columns.count, sizeof *r.columns.at, by_name);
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
            SD_TRY(SD_PUSH(arena, *out, (sd_observed_variable){a, .name = a->name}));
    }
    for (size_t g = 0; g < globs.count; g++)
        if (!used[g])
            return sd_refuse_observing(lts, globs.at[g], err);
    return SD_OK;
}

sd_status sd_observe_lts(sd_arena *arena, const sd_lts *lts, sd_names globs, const sd_lts **out, sd_error *err) {
    SD_SCRATCH(scratch);
    sd_observed_variables variables[SD_SIDES] = {0};
    sd_lts shown, *built;
    sd_builder builder = sd_builder_start(arena);
    SD_TRY(choose_variables(&scratch, lts, globs, variables, err));
    SD_TRY(sd_merge_observed_parts((const sd_lts *[]){lts, lts}, variables));
    SD_TRY(sd_show_values(&scratch, lts, *variables, &shown));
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
