/* A rename replaces whole words, so that one rule serves for a label, its event, a process in it, and a variable. */
#include "diff/overrides.h"

#include "base/text.h"

#include <string.h>

static bool is_a_label(const sd_lts *lts, const char *text, size_t length) {
    for (uint32_t l = 0; l < lts->label_count; l++)
        if (strncmp(lts->labels[l], text, length) == 0 && !lts->labels[l][length])
            return true;
    return false;
}

/* The `=` that has a whole label before it, else the first; or NULL. */
static const char *find_separator(const char *text, const sd_lts *lts) {
    for (const char *at = strchr(text, '='); at; at = strchr(at + 1, '='))
        if (at > text && is_a_label(lts, text, (size_t)(at - text)))
            return at;
    return strchr(text, '=');
}

/* The label "P.from.to" does not contain the words "P.to". So renaming the location `to` needs one more rename for each
 * `from`. */
static sd_status rename_as_target(sd_arena *arena, sd_overrides *overrides, sd_override rename, const sd_syntax *syntax,
                                  const sd_construct *location) {
    const char *dot = strrchr(rename.name[SD_NEW], '.'), *process = syntax->constructs[location->owner].name;
    for (uint32_t i = 0; i < syntax->graph->state_count; i++) {
        const sd_construct *from = &syntax->constructs[i];
        if (from->role != SD_ROLE_LOCATION || from->owner != location->owner)
            continue;
        sd_override implied = {.used = true};
        const char *start;
        SD_TRY(sd_format(arena, &start, "%s.%s", process, from->name));
        SD_TRY(sd_format(arena, &implied.name[SD_OLD], "%s.%s", start, location->name));
        SD_TRY(sd_overrides_apply(arena, overrides, start, &start));
        SD_TRY(sd_format(arena, &implied.name[SD_NEW], "%s.%s", start, dot ? dot + 1 : rename.name[SD_NEW]));
        SD_TRY(SD_PUSH(arena, *overrides, implied));
    }
    return SD_OK;
}

static sd_status follow_locations(sd_arena *arena, sd_overrides *overrides, const sd_syntax *syntax) {
    size_t given = overrides->count;
    for (uint32_t i = 0; given && i < syntax->graph->state_count; i++) {
        const sd_construct *c = &syntax->constructs[i];
        if (c->role != SD_ROLE_LOCATION)
            continue;
        const char *name;
        SD_TRY(sd_format(arena, &name, "%s.%s", syntax->constructs[c->owner].name, c->name));
        for (size_t k = 0; k < given; k++)
            if (strcmp(overrides->at[k].name[SD_OLD], name) == 0)
                SD_TRY(rename_as_target(arena, overrides, overrides->at[k], syntax, c));
    }
    return SD_OK;
}

sd_status sd_overrides_parse(sd_arena *arena, sd_names texts, const sd_lts *old_lts, sd_overrides *out, sd_error *err) {
    *out = (sd_overrides){0};
    for (size_t i = 0; i < texts.count; i++) {
        const char *text = texts.at[i], *equals = find_separator(text, old_lts);
        if (!equals || equals == text || !equals[1])
            return sd_fail(err, SD_BAD_INPUT, NULL, "--rename takes OLD=NEW, not '%s'", text);
        const char *old_name = sd_copy_text(arena, text, (size_t)(equals - text));
        if (!old_name)
            return SD_NO_MEMORY;
        SD_TRY(SD_PUSH(arena, *out, (sd_override){{old_name, equals + 1}, false}));
    }
    return old_lts->syntax ? follow_locations(arena, out, old_lts->syntax) : SD_OK;
}

static bool is_boundary(const char *text, const char *at) {
    return at == text || !sd_is_word_byte(at[-1]) || !sd_is_word_byte(*at);
}

/* The override with the longest name that stands at `at` as whole words, or NULL. */
static sd_override *override_at(const sd_overrides *overrides, uint32_t side, const char *text, const char *at) {
    sd_override *best = NULL;
    size_t longest = 0;
    for (size_t i = 0; i < overrides->count && is_boundary(text, at); i++) {
        const char *name = overrides->at[i].name[side];
        size_t length = strlen(name);
        if (length > longest && sd_starts_with(at, name) && is_boundary(text, at + length)) {
            best = &overrides->at[i];
            longest = length;
        }
    }
    return best;
}

bool sd_overrides_mention(const sd_overrides *overrides, uint32_t side, const char *text) {
    for (const char *at = text; overrides->count && *at; at++)
        if (override_at(overrides, side, text, at))
            return true;
    return false;
}

sd_status sd_overrides_apply(sd_arena *arena, sd_overrides *overrides, const char *text, const char **out) {
    *out = text;
    if (!sd_overrides_mention(overrides, SD_OLD, text))
        return SD_OK;
    sd_text renamed = {.arena = arena};
    for (const char *at = text; *at;) {
        sd_override *override = override_at(overrides, SD_OLD, text, at);
        if (override) {
            override->used = true;
            sd_text_add(&renamed, override->name[SD_NEW]);
            at += strlen(override->name[SD_OLD]);
        } else {
            sd_text_append(&renamed, at++, 1);
        }
    }
    return sd_text_finish(&renamed, out);
}

void sd_overrides_warn(const sd_overrides *overrides, const sd_observer *observer) {
    for (size_t i = 0; i < overrides->count; i++) {
        const sd_override *override = &overrides->at[i];
        if (override->used)
            continue;
        sd_error warning = {0};
        sd_error_set(&warning, NULL, "--rename %s=%s does nothing: the old side has no '%s'", override->name[SD_OLD],
                     override->name[SD_NEW], override->name[SD_OLD]);
        sd_warn(observer, SD_WARN_UNUSED_OPTION, &warning);
    }
}
