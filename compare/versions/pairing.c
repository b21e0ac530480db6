/* Assertions pair by their names and meanings, by either alone, by their wordings, and last by the names that they
 * mention. */
#include "compare/versions/pairing.h"

#include "compare/versions/markers.h"
#include "diff/syntax/uses.h"

/* ---- One statement ---- */

static sd_status in_new_names(const void *texts, sd_arena *arena, const char *text, const char **out) {
    return sd_texts_translate(arena, texts, SD_NEW, text, out);
}

static sd_status new_process(sd_arena *arena, const sd_texts *texts, const sd_scope *scope, const char *old,
                             const char **out) {
    for (size_t i = 0; i < scope->processes.count; i++) {
        if (sd_same_wording(scope->processes.at[i].name[SD_OLD], old) && !scope->processes.at[i].is_gone) {
            *out = scope->processes.at[i].name[SD_NEW];
            return SD_OK;
        }
    }
    return in_new_names(texts, arena, old, out);
}

sd_status sd_state_property(sd_arena *arena, const sd_texts *texts, const sd_scope *scope, uint32_t side,
                            sd_selected selected, const sd_statement **out) {
    sd_statement *s;
    SD_TRY(SD_NEW(arena, s, 1));
    *out = s;
    s->selected = selected;
    s->process = selected.property.process ? selected.property.process : scope->processes.at[0].name[side];
    SD_TRY(sd_meaning_of(arena, texts->model[side], &selected.property, NULL, &s->meaning));
    s->written_key = s->meaning.key;
    if (side == SD_NEW)
        return SD_OK;
    if (s->process)
        SD_TRY(new_process(arena, texts, scope, s->process, &s->process));
    return sd_meaning_of(arena, texts->model[side], &selected.property, &(sd_renamer){in_new_names, texts},
                         &s->meaning);
}

/* ---- One pair ---- */

/* A constant array keeps its name in a meaning. */
static bool names_edited_constant(const sd_versions *versions, const char *meaning) {
    sd_scanner scanner = {.outline = &versions->side[SD_NEW], .rest = meaning ? meaning : "", .owner = SD_NONE};
    for (sd_lexeme token; sd_scan(&scanner, &token);)
        if (token.declaration != SD_NONE && scanner.outline->nodes[token.declaration].is->role == SD_ROLE_CONSTANT &&
            versions->change[SD_NEW][token.declaration] == SD_CHANGED)
            return true;
    return false;
}

static sd_status uses_edited_construct(const sd_versions *versions, uint32_t side, const char *process, bool *out) {
    SD_SCRATCH(scratch);
    bool *used;
    SD_TRY(SD_NEW(&scratch, used, versions->side[side].count));
    SD_TRY(sd_mark_used(&versions->side[side], process, used));
    for (uint32_t i = 0; i < versions->side[side].count; i++)
        *out |= used[i] && versions->change[side][i] != SD_SAME;
    return SD_OK;
}

sd_status sd_has_edited_definition(const sd_texts *texts, const sd_property_pair *pair, bool *out) {
    *out = false;
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        const sd_statement *s = pair->of[side];
        if (s && sd_is_refinement(s->selected.property.kind))
            SD_TRY(uses_edited_construct(texts->versions, side, s->selected.property.argument, out));
        else if (s)
            *out |= names_edited_constant(texts->versions, s->meaning.property.argument);
    }
    return SD_OK;
}

static sd_status find_marker(const sd_versions *versions, sd_property_pair *pair) {
    uint32_t edited[SD_SIDES];
    SD_TRY(sd_find_edited_marker(versions, &pair->of[SD_OLD]->selected.property, edited));
    for (uint32_t side = 0; side < SD_SIDES; side++)
        pair->marker[side] = edited[side] == SD_NONE ? NULL : versions->side[side].nodes[edited[side]].is;
    return SD_OK;
}

sd_status sd_relate(const sd_texts *texts, sd_property_pair *pair) {
    const sd_statement *old = pair->of[SD_OLD], *new = pair->of[SD_NEW];
    bool is_edited = false;
    if (old && new && texts->versions) {
        SD_TRY(sd_has_edited_definition(texts, pair, &is_edited));
        SD_TRY(find_marker(texts->versions, pair));
        is_edited |= pair->marker[SD_OLD] != NULL;
    }
    if (!old || !new)
        pair->relation = old ? SD_ONLY_OLD : SD_ONLY_NEW;
    else if (!texts->versions) /* two languages have different words for one meaning */
        pair->relation = SD_SAME_MEANING;
    else if (!old->selected.assertion != !new->selected.assertion)
        pair->relation = old->selected.assertion ? SD_ONLY_OLD : SD_ONLY_NEW;
    else if (is_edited)
        pair->relation = SD_OTHER_DEFINITION;
    else if (!sd_same_wording(old->process, new->process))
        pair->relation = SD_OTHER_MEANING;
    else
        pair->relation = old->meaning.key == new->meaning.key   ? SD_SAME_MEANING
                         : old->written_key == new->written_key ? SD_OLD_NAMES
                                                                : SD_OTHER_MEANING;
    return SD_OK;
}

/* ---- All assertions ---- */

enum { NAME_AND_MEANING, MEANING, NAME, WORDING, RENAMED_WORDING, KEY_KINDS };

typedef struct {
    const sd_statement *statement;
    uint64_t keys[KEY_KINDS];
    sd_ids names; /* the declarations that it mentions and that both sides have, as sd_versions_pair numbers them */
} candidate;

typedef struct {
    sd_arena *arena, *scratch;
    const sd_texts *texts;
    const sd_scope *scope;
    SD_VEC(candidate) candidates[SD_SIDES];
    sd_pairing pairs;
    int kind; /* of the key that the current pass compares */
    bool any_process;
} pairer;

static bool has_id(const sd_ids *ids, uint32_t id) {
    for (size_t i = 0; i < ids->count; i++)
        if (ids->at[i] == id)
            return true;
    return false;
}

/* `text` is in the names of `side`. A process is left out, since all the assertions of a DVE process name it. */
static sd_status add_names(const pairer *p, uint32_t side, const char *text, sd_ids *names) {
    const sd_versions *versions = p->texts->versions;
    if (!versions || !text)
        return SD_OK;
    sd_scanner scanner = {.outline = &versions->side[side], .rest = text, .owner = SD_NONE};
    for (sd_lexeme token; sd_scan(&scanner, &token);) {
        uint32_t name = sd_versions_pair(versions, side, token.declaration);
        if (name != SD_NONE && versions->side[SD_OLD].nodes[name].is->role != SD_ROLE_PROCESS && !has_id(names, name))
            SD_TRY(SD_PUSH(p->scratch, *names, name));
    }
    return SD_OK;
}

static sd_status add_candidate(pairer *p, uint32_t side, sd_selected selected) {
    candidate c = {0};
    const char *wording = selected.property.text, *renamed = wording;
    SD_TRY(sd_state_property(p->arena, p->texts, p->scope, side, selected, &c.statement));
    if (side == SD_OLD)
        SD_TRY(in_new_names(p->texts, p->scratch, wording, &renamed));
    c.keys[MEANING] = c.statement->meaning.key;
    c.keys[WORDING] = sd_wording_key(wording);
    c.keys[NAME] = selected.property.name ? sd_wording_key(selected.property.name) : c.keys[MEANING];
    c.keys[NAME_AND_MEANING] = sd_hash_next(c.keys[NAME], c.keys[MEANING]);
    c.keys[RENAMED_WORDING] = sd_wording_key(renamed);
    SD_TRY(add_names(p, side, selected.property.argument, &c.names));
    SD_TRY(add_names(p, SD_NEW, c.statement->meaning.property.argument, &c.names));
    return SD_PUSH(p->scratch, p->candidates[side], c);
}

static sd_status add_candidates(pairer *p, uint32_t side, sd_error *err) {
    const sd_input *input = &p->texts->inputs[side];
    sd_asked asked = {.kind = input->lts ? SD_ASK_DEADLOCK : SD_ASK_ALL_ASSERTIONS};
    sd_selection all;
    if (sd_input_is_absent(input))
        return SD_OK;
    SD_TRY(sd_select(p->arena, input, &p->texts->options.gen[side], &(sd_asked_list){&asked, 1, 1}, &all, err));
    for (size_t i = 0; i < all.properties.count; i++)
        SD_TRY(add_candidate(p, side, all.properties.at[i]));
    return SD_OK;
}

static uint64_t key_of(const void *context, uint32_t side, uint32_t i) {
    const pairer *p = context;
    const candidate *c = &p->candidates[side].at[i];
    return sd_hash_next(c->keys[p->kind], p->any_process ? 0 : sd_wording_key(c->statement->process));
}

/* 0 unless one may be an edit of the other: they are of one kind and process, and share a name or are refinements. */
static size_t likeness(const candidate *old, const candidate *new) {
    sd_property_kind kind = old->statement->selected.property.kind, other = new->statement->selected.property.kind;
    bool refine = sd_is_refinement(kind) && sd_is_refinement(other);
    size_t shared = refine || kind == SD_CLAIM;
    if ((kind != other && !refine) || !sd_same_wording(old->statement->process, new->statement->process))
        return 0;
    for (size_t i = 0; i < old->names.count; i++)
        shared += has_id(&new->names, old->names.at[i]);
    return shared;
}

static void pair_with_likest(pairer *p, uint32_t i) {
    uint32_t best = SD_NONE;
    size_t most = 0;
    for (uint32_t j = 0; j < p->pairs.count[SD_NEW]; j++) {
        size_t shared = p->pairs.partner[SD_NEW][j] == SD_NONE
                            ? likeness(&p->candidates[SD_OLD].at[i], &p->candidates[SD_NEW].at[j])
                            : 0;
        best = shared > most ? j : best;
        most = SD_MAX(most, shared);
    }
    if (best != SD_NONE)
        sd_pair_up(&p->pairs, SD_OLD, i, best);
}

static sd_status match(pairer *p) {
    SD_TRY(sd_pairing_new(p->scratch, (uint32_t)p->candidates[SD_OLD].count, (uint32_t)p->candidates[SD_NEW].count,
                          &p->pairs));
    for (int pass = 0; pass < 2 * KEY_KINDS; pass++) {
        p->kind = pass % KEY_KINDS;
        p->any_process = pass >= KEY_KINDS;
        SD_TRY(sd_pair_by_key(&p->pairs, key_of, p, SD_IN_ORDER));
    }
    for (uint32_t i = 0; i < p->pairs.count[SD_OLD] && p->texts->versions; i++)
        if (p->pairs.partner[SD_OLD][i] == SD_NONE)
            pair_with_likest(p, i);
    return SD_OK;
}

sd_status sd_pair_assertions(sd_arena *arena, const sd_texts *texts, const sd_scope *scope, sd_property_pairs *out,
                             sd_error *err) {
    SD_SCRATCH(scratch);
    pairer p = {.arena = arena, .scratch = &scratch, .texts = texts, .scope = scope};
    for (uint32_t side = 0; side < SD_SIDES; side++)
        SD_TRY(add_candidates(&p, side, err));
    SD_TRY(match(&p));
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        for (uint32_t i = 0; i < p.pairs.count[side]; i++) {
            uint32_t partner = p.pairs.partner[side][i];
            sd_property_pair pair = {0};
            if (side == SD_NEW && partner != SD_NONE)
                continue;
            pair.of[side] = p.candidates[side].at[i].statement;
            pair.of[!side] = partner == SD_NONE ? NULL : p.candidates[!side].at[partner].statement;
            SD_TRY(sd_relate(texts, &pair));
            SD_TRY(SD_PUSH(arena, *out, pair));
        }
    }
    return SD_OK;
}
