/* A rename replaces whole words, so that one rule serves for a label, its event, a process in it, and a variable. */
#include "diff/overrides.h"

#include "base/text.h"

#include <string.h>

/* ---- Whole words ---- */

static bool is_boundary(const char *text, const char *at) {
    return at == text || !sd_is_word_byte(at[-1]) || !sd_is_word_byte(*at);
}

static bool stands_at(const char *name, const char *text, const char *at) {
    return is_boundary(text, at) && sd_starts_with(at, name) && is_boundary(text, at + strlen(name));
}

static bool occurs_in(const char *name, const char *text) {
    for (const char *at = text ? strstr(text, name) : NULL; at; at = strstr(at + 1, name))
        if (stands_at(name, text, at))
            return true;
    return false;
}

/* ---- Applying ---- */

static const char *name_on(const sd_override *override, uint32_t side) {
    return override->applies[side] ? override->from : override->to;
}

/* The override with the longest name that stands at `at`, or NULL. */
static sd_override *override_at(const sd_overrides *overrides, uint32_t side, const char *text, const char *at) {
    sd_override *best = NULL;
    for (sd_override *o = overrides->at; o != overrides->at + overrides->count; o++)
        if (o->applies[side] && stands_at(o->from, text, at) && (!best || strlen(o->from) > strlen(best->from)))
            best = o;
    return best;
}

bool sd_overrides_mention(const sd_overrides *overrides, uint32_t side, const char *text) {
    for (size_t i = 0; i < overrides->count; i++)
        if (occurs_in(name_on(&overrides->at[i], side), text))
            return true;
    return false;
}

sd_status sd_overrides_apply(sd_arena *arena, sd_overrides *overrides, uint32_t side, const char *text,
                             const char **out) {
    sd_text renamed = {.arena = arena};
    const char *copied = text;
    for (const char *at = text; overrides->count && *at; at = SD_MAX(at + 1, copied)) {
        sd_override *override = override_at(overrides, side, text, at);
        if (!override)
            continue;
        override->used = true;
        sd_text_append(&renamed, copied, (size_t)(at - copied));
        sd_text_add(&renamed, override->to);
        copied = at + strlen(override->from);
    }
    *out = text;
    if (copied == text)
        return SD_OK;
    sd_text_add(&renamed, copied);
    return sd_text_finish(&renamed, out);
}

sd_status sd_overrides_translate(sd_arena *arena, const sd_overrides *overrides, uint32_t side, const char *text,
                                 const char **out) {
    SD_SCRATCH(scratch);
    sd_overrides towards = {0};
    for (const sd_override *o = overrides->at; towards.count < overrides->count; o++)
        SD_TRY(SD_PUSH(&scratch, towards, (sd_override){name_on(o, !side), name_on(o, side), .applies = {true, true}}));
    return sd_overrides_apply(arena, &towards, side, text, out);
}

void sd_overrides_warn(const sd_overrides *overrides, const sd_observer *observer) {
    for (const sd_override *o = overrides->at; o != overrides->at + overrides->count; o++) {
        if (o->used)
            continue;
        sd_error warning = {0};
        sd_error_set(&warning, NULL, "--rename %s=%s does nothing: neither side has '%s'", o->from, o->to, o->from);
        sd_warn(observer, SD_WARN_UNUSED_OPTION, &warning);
    }
}

/* ---- Parsing ---- */

static bool is_a_label(const sd_lts *lts, const char *text, size_t length) {
    for (uint32_t l = 0; l < lts->label_count; l++)
        if (strncmp(lts->labels[l], text, length) == 0 && !lts->labels[l][length])
            return true;
    return false;
}

/* The `=` that has a whole label before it, else the first; or NULL. */
static const char *find_separator(const char *text, const sd_lts *const lts[SD_SIDES]) {
    for (uint32_t side = 0; side < SD_SIDES; side++)
        for (const char *at = strchr(text, '='); at; at = strchr(at + 1, '='))
            if (at > text && is_a_label(lts[side], text, (size_t)(at - text)))
                return at;
    return strchr(text, '=');
}

/* Whether `name` is that of a declaration, perhaps after that of its process. */
static bool declares(const sd_syntax *syntax, const sd_construct *c, const char *name) {
    const char *process = c->owner == SD_NONE ? NULL : syntax->constructs[c->owner].name;
    if (process && sd_starts_with(name, process) && name[strlen(process)] == '.')
        name += strlen(process) + 1;
    return c->role != SD_ROLE_RULE && strcmp(name, c->name) == 0;
}

static bool has_name(const sd_lts *lts, const char *name) {
    bool found = false;
    for (uint32_t l = 0; !found && l < lts->label_count; l++)
        found = occurs_in(name, lts->labels[l]);
    for (uint32_t i = 0; !found && lts->syntax && i < lts->syntax->graph->state_count; i++)
        found = declares(lts->syntax, &lts->syntax->constructs[i], name);
    for (uint32_t a = 0; !found && a < lts->attribute_count; a++) {
        found = occurs_in(name, lts->attributes[a].name);
        for (uint32_t v = 0; !found && v < lts->attributes[a].value_count; v++)
            found = occurs_in(name, lts->attributes[a].values[v].text);
    }
    return found;
}

/* A rename applies to each side that has its FROM. But the new side may have given that name to something else: if
 * another rename leads to it, or if that side has TO as well and the old side has only FROM. */
static void choose_sides(const sd_overrides *all, sd_override *o, const sd_lts *const lts[SD_SIDES]) {
    bool in_old = has_name(lts[SD_OLD], o->from);
    bool reused = in_old && !has_name(lts[SD_OLD], o->to) && has_name(lts[SD_NEW], o->to);
    for (size_t i = 0; i < all->count; i++)
        reused |= in_old && strcmp(all->at[i].to, o->from) == 0;
    o->applies[SD_NEW] = !reused && has_name(lts[SD_NEW], o->from);
    o->applies[SD_OLD] = in_old || !o->applies[SD_NEW];
}

/* The label "P.from.to" does not contain the words "P.to". So renaming the location `to` needs one more rename for each
 * `from`. */
static sd_status rename_as_target(sd_arena *arena, sd_overrides *overrides, uint32_t side, const char *to,
                                  const sd_syntax *syntax, const sd_construct *location) {
    const char *dot = strrchr(to, '.'), *process = syntax->constructs[location->owner].name;
    for (uint32_t i = 0; i < syntax->graph->state_count; i++) {
        const sd_construct *from = &syntax->constructs[i];
        if (from->role != SD_ROLE_LOCATION || from->owner != location->owner)
            continue;
        sd_override implied = {.applies = {side == SD_OLD, side == SD_NEW}, .used = true};
        const char *start;
        SD_TRY(sd_format(arena, &start, "%s.%s", process, from->name));
        SD_TRY(sd_format(arena, &implied.from, "%s.%s", start, location->name));
        SD_TRY(sd_overrides_apply(arena, overrides, side, start, &start));
        SD_TRY(sd_format(arena, &implied.to, "%s.%s", start, dot ? dot + 1 : to));
        SD_TRY(SD_PUSH(arena, *overrides, implied));
    }
    return SD_OK;
}

static sd_status follow_location(sd_arena *arena, sd_overrides *overrides, uint32_t side, sd_override rename,
                                 const sd_syntax *syntax) {
    for (uint32_t i = 0; syntax && rename.applies[side] && i < syntax->graph->state_count; i++) {
        const sd_construct *c = &syntax->constructs[i];
        if (c->role == SD_ROLE_LOCATION && strchr(rename.from, '.') && declares(syntax, c, rename.from))
            SD_TRY(rename_as_target(arena, overrides, side, rename.to, syntax, c));
    }
    return SD_OK;
}

sd_status sd_overrides_parse(sd_arena *arena, sd_names texts, const sd_lts *const lts[SD_SIDES], sd_overrides *out,
                             sd_error *err) {
    *out = (sd_overrides){0};
    for (size_t i = 0; i < texts.count; i++) {
        const char *text = texts.at[i], *equals = find_separator(text, lts);
        if (!equals || equals == text || !equals[1])
            return sd_fail(err, SD_BAD_INPUT, NULL, "--rename takes OLD=NEW, not '%s'", text);
        const char *from = sd_copy_text(arena, text, (size_t)(equals - text));
        if (!from)
            return SD_NO_MEMORY;
        SD_TRY(SD_PUSH(arena, *out, (sd_override){.from = from, .to = equals + 1}));
    }
    for (size_t i = 0; i < texts.count; i++)
        choose_sides(out, &out->at[i], lts);
    for (uint32_t side = 0; side < SD_SIDES; side++)
        for (size_t i = 0; i < texts.count; i++)
            SD_TRY(follow_location(arena, out, side, out->at[i], lts[side]->syntax));
    return SD_OK;
}
