/* A marker is kept if its partner is the same marker. Failing that, an equal one that NEW has to spare in the same
 * process will do, since the matching may not follow a statement that was moved or rewritten. */
#include "compare/versions/markers.h"

typedef struct {
    const sd_versions *versions;
    uint32_t trait;
} finder;

static uint32_t trait_of(const sd_property *property) {
    if (property->kind == SD_ACCEPTANCE || property->with_acceptance)
        return SD_TRAIT_ACCEPTING;
    return property->kind == SD_ASSERTS         ? SD_TRAIT_ASSERTS
           : property->kind == SD_DEADLOCK_FREE ? SD_TRAIT_VALID_END
           : property->kind == SD_PROGRESS      ? SD_TRAIT_PROGRESS
                                                : 0;
}

static bool is_marker(const finder *f, uint32_t side, uint32_t construct) {
    return construct != SD_NONE && sd_has_trait(&f->versions->side[side].nodes[construct], f->trait);
}

/* A label says the same whatever the statement after it. */
static uint64_t key_of(const finder *f, uint32_t side, uint32_t marker) {
    const sd_outline *outline = &f->versions->side[side];
    const sd_construct *is = outline->nodes[marker].is;
    sd_scanner scanner = {
        .outline = outline, .rest = f->trait == SD_TRAIT_ASSERTS ? is->value : "", .owner = is->owner};
    uint64_t key = 0;
    for (sd_lexeme token; sd_scan(&scanner, &token);)
        key = sd_hash_next(key, sd_lexeme_key(f->versions, side, token, SD_EXACT_NAMES));
    return key;
}

static bool is_kept_by_partner(const finder *f, uint32_t side, uint32_t marker) {
    uint32_t partner = f->versions->pairs.partner[side][marker];
    return is_marker(f, !side, partner) && key_of(f, side, marker) == key_of(f, !side, partner);
}

/* A label that has left a statement which is still there was moved, and that is an edit. */
static bool can_stand_in(const finder *f, uint32_t old, uint32_t new) {
    const sd_versions *v = f->versions;
    bool is_rewritten = v->pairs.partner[SD_OLD][old] == SD_NONE || v->pairs.partner[SD_NEW][new] == SD_NONE;
    return (f->trait == SD_TRAIT_ASSERTS || is_rewritten) && key_of(f, SD_OLD, old) == key_of(f, SD_NEW, new) &&
           sd_versions_pair(v, SD_OLD, v->side[SD_OLD].nodes[old].is->owner) ==
               sd_versions_pair(v, SD_NEW, v->side[SD_NEW].nodes[new].is->owner);
}

sd_status sd_find_edited_marker(const sd_versions *versions, const sd_property *property, uint32_t out[SD_SIDES]) {
    SD_SCRATCH(scratch);
    finder f = {versions, trait_of(property)};
    sd_ids spare = {0};
    out[SD_OLD] = out[SD_NEW] = SD_NONE;
    for (uint32_t new = 0; new < versions->side[SD_NEW].count; new ++)
        if (is_marker(&f, SD_NEW, new) && !is_kept_by_partner(&f, SD_NEW, new))
            SD_TRY(SD_PUSH(&scratch, spare, new));
    for (uint32_t old = 0; old < versions->side[SD_OLD].count; old++) {
        if (!is_marker(&f, SD_OLD, old) || is_kept_by_partner(&f, SD_OLD, old))
            continue;
        size_t i = 0;
        while (i < spare.count && !can_stand_in(&f, old, spare.at[i]))
            i++;
        if (i == spare.count) {
            uint32_t partner = versions->pairs.partner[SD_OLD][old];
            out[SD_OLD] = old;
            out[SD_NEW] = is_marker(&f, SD_NEW, partner) ? partner : SD_NONE;
            return SD_OK;
        }
        spare.at[i] = spare.at[--spare.count];
    }
    return SD_OK;
}
