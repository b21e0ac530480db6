#include "lts/parts.h"

#include "base/intern.h"
#include "lts/tla_value.h"

#include <assert.h>

static const sd_value no_value;

bool sd_names_part_of(const char *name, const char *whole) {
    return sd_starts_with(name, whole) && (name[strlen(whole)] == '.' || name[strlen(whole)] == '[');
}

bool sd_is_part_of(const sd_attribute *part, const sd_attribute *whole) {
    while ((part = sd_parent_of(part)))
        if (part == whole)
            return true;
    return false;
}

bool sd_has_parts(const sd_attribute *attribute) {
    for (uint32_t v = 0; v < attribute->value_count; v++)
        if (attribute->values[v].has_parts)
            return true;
    return false;
}

bool sd_has_unsplit_value(const sd_attribute *attribute) {
    for (uint32_t v = 0; v < attribute->value_count; v++)
        if (!attribute->values[v].has_parts && sd_tla_may_have_parts(attribute->values[v].text))
            return true;
    return false;
}

bool sd_is_fully_split(const sd_lts *lts, const sd_attribute *whole) {
    if (!sd_has_parts(whole) || sd_has_unsplit_value(whole))
        return false;
    for (const sd_attribute *a = lts->attributes; a < lts->attributes + lts->attribute_count; a++)
        if (sd_is_part_of(a, whole) && sd_has_unsplit_value(a))
            return false;
    return true;
}

/* ---- Linking ---- */

/* An attribute's id is its index, since the attributes of a file have distinct names. */
static sd_status intern_names(const sd_lts *lts, sd_interner *names) {
    for (uint32_t a = 0, id; a < lts->attribute_count; a++) {
        SD_TRY(sd_intern_text(names, lts->attributes[a].name, &id));
        assert(id == a);
    }
    return SD_OK;
}

/* The longest of the names that this one is a part of, or SD_NONE. */
static uint32_t find_whole(const sd_interner *names, const char *name) {
    uint32_t whole = SD_NONE;
    for (size_t length = strlen(name); whole == SD_NONE && length-- > 0;)
        if (name[length] == '.' || name[length] == '[')
            whole = sd_interner_find(names, name, length);
    return whole;
}

static bool can_hold(const sd_attribute *whole, const sd_attribute *part, uint32_t state_count) {
    bool can = whole->kind == SD_DATA && part->kind == SD_DATA;
    for (uint32_t s = 0; can && s < state_count; s++)
        can = !sd_value_at(part, s)->text || sd_value_at(whole, s)->has_parts ||
              sd_tla_may_have_parts(sd_value_at(whole, s)->text);
    return can;
}

sd_status sd_link_parts(sd_lts *lts) {
    SD_SCRATCH(scratch);
    sd_interner names = {.arena = &scratch};
    sd_attribute *all = (sd_attribute *)lts->attributes;
    SD_TRY(intern_names(lts, &names));
    for (uint32_t a = 0; a < lts->attribute_count; a++) {
        uint32_t whole = find_whole(&names, all[a].name);
        if (whole == SD_NONE || !can_hold(&all[whole], &all[a], lts->state_count))
            continue;
        all[a].to_parent = (int32_t)whole - (int32_t)a;
        for (uint32_t s = 0; s < lts->state_count; s++)
            if (sd_value_at(&all[a], s)->text)
                ((sd_value *)sd_value_at(&all[whole], s))->has_parts = true;
    }
    return SD_OK;
}

sd_status sd_add_missing_parts(sd_arena *arena, const sd_lts *other, sd_lts *lts) {
    SD_SCRATCH(scratch);
    sd_interner names = {.arena = &scratch};
    sd_attribute *all, blank = {.values = &no_value, .value_count = 1};
    SD_TRY(intern_names(lts, &names));
    SD_TRY(sd_lts_copy_attributes(arena, lts, other->attribute_count, &all));
    SD_TRY(sd_attribute_new_cells(arena, &blank, lts->state_count));
    for (const sd_attribute *a = other->attributes; a < other->attributes + other->attribute_count; a++) {
        if (!sd_parent_of(a) || sd_interner_find_text(&names, a->name) != SD_NONE)
            continue;
        uint32_t whole = find_whole(&names, a->name);
        if (whole == SD_NONE || sd_has_unsplit_value(&all[whole]))
            continue;
        blank.name = a->name;
        blank.to_parent = (int32_t)whole - (int32_t)lts->attribute_count;
        all[lts->attribute_count++] = blank;
    }
    return SD_OK;
}

/* ---- Ignoring ---- */

static bool is_within_globs(const sd_attribute *attribute, sd_names globs) {
    for (; attribute; attribute = sd_parent_of(attribute))
        for (size_t g = 0; g < globs.count; g++)
            if (sd_glob_matches(globs.at[g], attribute->name))
                return true;
    return false;
}

/* The cells stay, so several values may then have one text. */
static sd_status omit_parts(sd_arena *arena, sd_tla_parser *parser, sd_names globs, sd_attribute *whole) {
    sd_interner texts = {.arena = arena};
    sd_value *values;
    SD_TRY(SD_NEW(arena, values, whole->value_count));
    for (uint32_t v = 0, id; v < whole->value_count; v++) {
        const char *text = whole->values[v].text;
        values[v] = whole->values[v];
        if (!sd_tla_may_have_parts(text))
            continue;
        SD_TRY(sd_tla_omit_parts(parser, whole->name, text, globs, &text));
        if (strcmp(text, values[v].text) == 0)
            continue;
        SD_TRY(sd_intern_text(&texts, text, &id));
        values[v].text = sd_interned(&texts, id);
        values[v].has_parts &= sd_tla_may_have_parts(text);
    }
    whole->values = values;
    return SD_OK;
}

sd_status sd_ignore_parts(sd_arena *arena, sd_names globs, const sd_lts **lts) {
    SD_SCRATCH(scratch);
    bool any = false;
    for (const sd_attribute *a = (*lts)->attributes; !any && a < (*lts)->attributes + (*lts)->attribute_count; a++)
        any = sd_parent_of(a) && is_within_globs(a, globs);
    if (!any)
        return SD_OK;
    sd_lts *copy;
    sd_attribute *all;
    sd_tla_parser *parser;
    SD_TRY(sd_tla_parser_new(&scratch, &parser));
    SD_TRY(sd_lts_copy(arena, *lts, &copy));
    *lts = copy;
    SD_TRY(sd_lts_copy_attributes(arena, copy, 0, &all));
    for (sd_attribute *a = all; a < all + copy->attribute_count; a++) {
        a->is_ignored = is_within_globs(a, globs);
        if (!a->is_ignored)
            SD_TRY(omit_parts(arena, parser, globs, a));
    }
    return SD_OK;
}

/* ---- Differences ---- */

static const sd_value *value_of(sd_valued valued) {
    return valued.attribute ? sd_value_at(valued.attribute, valued.state) : &no_value;
}

static const sd_attribute *find_part(sd_valued whole, const char *selector) {
    for (const sd_attribute *a = whole.lts->attributes; a < whole.lts->attributes + whole.lts->attribute_count; a++)
        if (sd_parent_of(a) == whole.attribute && strcmp(a->name + strlen(whole.attribute->name), selector) == 0)
            return a;
    return NULL;
}

/* Goes through the direct parts of one side; for the second side, only those that the first lacks. */
static sd_status compare_parts(sd_arena *arena, const sd_valued pair[2], int side, sd_differences *out) {
    const sd_lts *lts = pair[side].lts;
    for (const sd_attribute *a = lts->attributes; a < lts->attributes + lts->attribute_count; a++) {
        if (sd_parent_of(a) != pair[side].attribute || a->is_ignored)
            continue;
        sd_valued parts[2] = {pair[0], pair[1]};
        parts[side].attribute = a;
        parts[!side].attribute = find_part(pair[!side], a->name + strlen(pair[side].attribute->name));
        if (!side || !parts[0].attribute)
            SD_TRY(sd_find_differences(arena, parts, out));
    }
    return SD_OK;
}

sd_status sd_find_differences(sd_arena *arena, const sd_valued pair[2], sd_differences *out) {
    const sd_value *first = value_of(pair[0]), *second = value_of(pair[1]);
    if (sd_same_text(first->text, second->text))
        return SD_OK;
    if (!first->has_parts || !second->has_parts)
        return SD_PUSH(arena, *out, (sd_difference){pair[pair[1].attribute != NULL].attribute->name, {first, second}});
    SD_TRY(compare_parts(arena, pair, 0, out));
    return compare_parts(arena, pair, 1, out);
}
