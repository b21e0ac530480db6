/* Values are compared by their texts. The matching is more lenient, since it takes a constant that was given another
 * number for the same value. */
#include "compare/behaviour/values.h"

#include "base/text.h"
#include "compare/behaviour/witness.h"
#include "diff/overrides.h"

const sd_observed_variable *sd_observed_named(const sd_observed *observed, uint32_t side, const char *name) {
    for (size_t v = 0; v < observed->variables[side].count; v++)
        if (strcmp(observed->variables[side].at[v].name, name) == 0)
            return &observed->variables[side].at[v];
    return NULL;
}

const sd_observed_variable *sd_observed_attribute(const sd_observed *observed, uint32_t side,
                                                  const sd_attribute *attribute) {
    for (size_t v = 0; v < observed->variables[side].count; v++)
        if (observed->variables[side].at[v].attribute == attribute)
            return &observed->variables[side].at[v];
    return NULL;
}

bool sd_is_ignored(const sd_comparison *c, const char *name) {
    for (size_t i = 0; i < c->options.diff.ignore.count; i++)
        if (sd_glob_matches_variable(c->options.diff.ignore.at[i], name))
            return true;
    return false;
}

/* ---- Comparing values ---- */

static bool have_same_text(const sd_value *a, const sd_value *b) {
    return strcmp(sd_observed_text(a), sd_observed_text(b)) == 0;
}

bool sd_starts_otherwise(const sd_comparison *c, uint32_t side, const sd_observed_variable *variable) {
    const sd_observed_variable *other = sd_observed_named(&c->observed, !side, variable->name);
    return other && !have_same_text(sd_value_at(variable->attribute, c->diff->lts[side]->initial),
                                    sd_value_at(other->attribute, c->diff->lts[!side]->initial));
}

static sd_status agree_where_matched(const sd_diff *diff, const sd_attribute *old, const sd_attribute *new, bool *out) {
    SD_SCRATCH(scratch);
    uint32_t *equal; /* by old value: a new one with the same text */
    SD_TRY(sd_new_nones(&scratch, old->value_count, &equal));
    *out = true;
    for (uint32_t s = 0; s < diff->lts[SD_OLD]->state_count && *out; s++) {
        uint32_t partner = diff->states[SD_OLD].partner[s];
        if (partner == SD_NONE || equal[sd_cell(old, s)] == sd_cell(new, partner))
            continue;
        *out = have_same_text(sd_value_at(old, s), sd_value_at(new, partner));
        equal[sd_cell(old, s)] = sd_cell(new, partner);
    }
    return SD_OK;
}

static bool is_data(const sd_shared_attribute *shared) {
    return shared->attribute[SD_OLD]->kind == SD_DATA && shared->attribute[SD_NEW]->kind == SD_DATA;
}

/* ---- Choosing ---- */

/* The names of one attribute. */
typedef struct {
    const char *alias; /* on the other side, by --rename; otherwise its own */
    const char *shown; /* in labels */
} naming;

typedef struct {
    sd_arena *arena, *scratch;
    sd_comparison *c;
    naming *names[SD_SIDES]; /* by attribute */
} chooser;

static naming *naming_of(const chooser *self, uint32_t side, const sd_attribute *attribute) {
    return &self->names[side][attribute - self->c->diff->lts[side]->attributes];
}

static sd_status name_attributes(chooser *self, sd_error *err) {
    const sd_diff *diff = self->c->diff;
    sd_overrides renames;
    SD_TRY(sd_overrides_parse(self->scratch, self->c->options.diff.renames, diff->lts, &renames, err));
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        SD_TRY(SD_NEW(self->scratch, self->names[side], diff->lts[side]->attribute_count));
        for (uint32_t i = 0; i < diff->lts[side]->attribute_count; i++) {
            const char *name = diff->lts[side]->attributes[i].name;
            SD_TRY(sd_overrides_translate(self->scratch, &renames, !side, name, &self->names[side][i].alias));
            SD_TRY(sd_overrides_apply(self->arena, &renames, side, name, &self->names[side][i].shown));
        }
    }
    for (const sd_shared_attribute *a = diff->attributes; a < diff->attributes + diff->attribute_count; a++)
        if (a->attribute[SD_OLD]->kind != SD_COUNTER) /* a counter may be derived, and so be in neither LTS */
            naming_of(self, SD_OLD, a->attribute[SD_OLD])->shown = naming_of(self, SD_NEW, a->attribute[SD_NEW])->shown;
    return SD_OK;
}

static sd_status refuse(const chooser *self, uint32_t side, const char *glob, bool ignored, sd_error *err) {
    const sd_diff *diff = self->c->diff;
    if (ignored)
        return sd_fail(err, SD_BAD_INPUT, diff->lts[side]->name,
                       "--observe '%s' matches only variables that --ignore leaves out", glob);
    sd_status status = sd_refuse_observing(diff->lts[side], glob, err);
    for (const sd_shared_attribute *a = diff->attributes; a < diff->attributes + diff->attribute_count; a++) {
        const char *old = a->attribute[SD_OLD]->name, *new = a->attribute[SD_NEW]->name;
        if (!sd_glob_observes(glob, a->attribute[!side]->name, a->attribute[!side]->kind))
            continue;
        sd_error_note(err, "it seems to have been renamed; if so, give --rename %.*s=%.*s", (int)strcspn(old, "["), old,
                      (int)strcspn(new, "["), new);
        break;
    }
    return status;
}

/* Sets `taken` for each attribute that a glob takes. With a star in it, it spares those of --ignore. */
static sd_status take_by_glob(const chooser *self, uint32_t side, const char *glob, bool *taken, sd_error *err) {
    const sd_lts *lts = self->c->diff->lts[side];
    bool any = false, ignored = false;
    for (uint32_t i = 0; i < lts->attribute_count; i++) {
        const sd_attribute *a = &lts->attributes[i];
        const char *alias = self->names[side][i].alias;
        if (!sd_glob_observes(glob, a->name, a->kind) && !sd_glob_observes(glob, alias, a->kind))
            continue;
        if (strchr(glob, '*') ? a->is_ignored || sd_is_ignored(self->c, a->name) || sd_is_ignored(self->c, alias)
                              : a->is_ignored && sd_parent_of(a) && strcmp(glob, a->name) != 0)
            ignored = true;
        else
            any = taken[i] = true;
    }
    return any ? SD_OK : refuse(self, side, glob, ignored, err);
}

static sd_status choose_by_globs(chooser *self, uint32_t side, sd_error *err) {
    const sd_lts *lts = self->c->diff->lts[side];
    sd_names globs = self->c->options.gen[side].observe;
    bool *taken;
    SD_TRY(SD_NEW(self->scratch, taken, lts->attribute_count));
    for (size_t g = 0; g < globs.count; g++)
        SD_TRY(take_by_glob(self, side, globs.at[g], taken, err));
    for (uint32_t i = 0; i < lts->attribute_count; i++)
        if (taken[i])
            SD_TRY(SD_PUSH(self->arena, self->c->observed.variables[side],
                           (sd_observed_variable){&lts->attributes[i], .name = self->names[side][i].shown}));
    return SD_OK;
}

static sd_status choose_shared(sd_arena *arena, const sd_diff *diff, sd_observed *out) {
    for (const sd_shared_attribute *a = diff->attributes; a < diff->attributes + diff->attribute_count; a++)
        for (uint32_t side = 0; side < SD_SIDES && is_data(a); side++)
            SD_TRY(SD_PUSH(arena, out->variables[side],
                           (sd_observed_variable){a->attribute[side], .name = a->attribute[SD_NEW]->name}));
    out->by_default = out->variables[SD_OLD].count;
    return sd_merge_observed_parts(diff->lts, out->variables);
}

static sd_status compare_variable(sd_arena *arena, sd_comparison *c, uint32_t side, const sd_observed_variable *own) {
    sd_observed *observed = &c->observed;
    const sd_observed_variable *other = sd_observed_named(observed, !side, own->name);
    if (other && side == SD_NEW)
        return SD_OK;
    observed->start_differs |= sd_starts_otherwise(c, side, own);
    if (!other)
        observed->matching_agrees &= own->attribute->value_count == 1;
    else if (observed->matching_agrees)
        SD_TRY(agree_where_matched(c->diff, own->attribute, other->attribute, &observed->matching_agrees));
    return SD_PUSH(arena, observed->names, own->name);
}

sd_status sd_choose_observed(sd_arena *arena, sd_comparison *c, sd_error *err) {
    SD_SCRATCH(scratch);
    chooser self = {.arena = arena, .scratch = &scratch, .c = c};
    c->observed = (sd_observed){.matching_agrees = true};
    if (c->options.gen[SD_OLD].observe.count || c->options.gen[SD_NEW].observe.count) {
        SD_TRY(name_attributes(&self, err));
        for (uint32_t side = 0; side < SD_SIDES; side++)
            SD_TRY(choose_by_globs(&self, side, err));
        SD_TRY(sd_merge_observed_parts(c->diff->lts, c->observed.variables));
    } else if (c->diff->lts[SD_OLD]->observed_by_default || c->diff->lts[SD_NEW]->observed_by_default) {
        SD_TRY(choose_shared(arena, c->diff, &c->observed));
    }
    for (uint32_t side = 0; side < SD_SIDES; side++)
        for (size_t v = 0; v < c->observed.variables[side].count; v++)
            SD_TRY(compare_variable(arena, c, side, &c->observed.variables[side].at[v]));
    return SD_OK;
}

/* ---- What is not observed ---- */

static bool is_unobserved(const sd_comparison *c, const sd_shared_attribute *shared) {
    return is_data(shared) && !sd_are_both_parts(shared) &&
           !sd_observed_attribute(&c->observed, SD_NEW, shared->attribute[SD_NEW]);
}

/* Adds the variables that the last step of a witness changes or, if it changes none, all that might be the cause. */
static sd_status add_last_changes(sd_arena *arena, const sd_witness *witness, sd_comparison *c) {
    const sd_diff *diff = c->diff;
    const sd_trace *trace = &witness->path[witness->side];
    uint32_t initial = diff->lts[witness->side]->initial, count = trace->count;
    uint32_t from = count > 1 ? trace->steps[count - 2].state : initial,
             to = count ? trace->steps[count - 1].state : from;
    for (int all = 0; all <= 1 && !c->unobserved.count; all++)
        for (const sd_shared_attribute *a = diff->attributes; a < diff->attributes + diff->attribute_count; a++)
            if (is_unobserved(c, a) &&
                (all || sd_cell(a->attribute[witness->side], from) != sd_cell(a->attribute[witness->side], to)))
                SD_TRY(SD_PUSH(arena, c->unobserved, a->attribute[SD_NEW]->name));
    return SD_OK;
}

/* States that are matched by their contents never differ, even where the same steps lead to other ones. So this looks,
 * within the usual budget, for a witness that there would be if every shared variable were observed. */
static sd_status try_observing_all(sd_arena *arena, sd_comparison *c) {
    SD_SCRATCH(scratch);
    sd_comparison trial = {.diff = c->diff, .options = c->options, .observed.matching_agrees = true};
    sd_behaviour behaviour = {.arena = &scratch, .diff = c->diff, .observed = &trial.observed};
    SD_TRY(choose_shared(&scratch, c->diff, &trial.observed));
    for (uint32_t side = 0; side < SD_SIDES && !c->unobserved.count; side++) {
        bool asked = c->equivalent == SD_YES || side == sd_included_side(&c->options);
        if (asked && c->only[side].has_trace == SD_NO)
            SD_TRY(sd_find_witness(&scratch, &behaviour, side, false, &trial));
        if (trial.only[side].witness)
            SD_TRY(add_last_changes(arena, trial.only[side].witness, c));
    }
    return SD_OK;
}

sd_status sd_find_unobserved(sd_arena *arena, sd_comparison *c) {
    bool any = false;
    for (const sd_shared_attribute *a = c->diff->attributes; a < c->diff->attributes + c->diff->attribute_count; a++) {
        bool agree = true;
        if (!is_unobserved(c, a))
            continue;
        any = true;
        SD_TRY(agree_where_matched(c->diff, a->attribute[SD_OLD], a->attribute[SD_NEW], &agree));
        if (!agree)
            SD_TRY(SD_PUSH(arena, c->unobserved, a->attribute[SD_NEW]->name));
    }
    return any && !c->unobserved.count ? try_observing_all(arena, c) : SD_OK;
}
