/* Declarations pair by name, rules by their texts and places, and the declarations that are left by the rules that
 * use them. Each rename makes more texts equal, so this goes round until it finds no more. */
#include "diff/syntax/versions.h"

#include "base/text.h"

enum { MOST_ROUNDS = 8 };

/* A parameter goes by its name rather than its declaration, so that a rule can move to another process. */
uint64_t sd_lexeme_key(const sd_versions *versions, uint32_t side, sd_lexeme token, sd_name_mode reading) {
    if (token.declaration == SD_NONE)
        return sd_hash_bytes(token.at, token.length);
    const sd_outline_node *declared = &versions->side[side].nodes[token.declaration];
    uint32_t partner = versions->pairs.partner[side][token.declaration];
    if (partner != SD_NONE && declared->is->role != SD_ROLE_PARAMETER)
        return sd_hash_next(1, sd_versions_pair(versions, side, token.declaration));
    if (reading == SD_BLURRED && (!declared->settled || declared->is->role == SD_ROLE_PARAMETER))
        return sd_hash_next(2, declared->is->role);
    const char *name =
        partner != SD_NONE && side == SD_OLD ? versions->side[SD_NEW].nodes[partner].name : declared->name;
    return sd_hash_bytes(name, strlen(name));
}

uint64_t sd_lexemes_key(const sd_versions *versions, uint32_t side, sd_lexemes tokens, sd_name_mode reading) {
    uint64_t key = 0;
    for (uint32_t i = 0; i < tokens.count; i++)
        key = sd_hash_next(key, sd_lexeme_key(versions, side, tokens.at[i], reading));
    return key;
}

uint64_t sd_node_key(const sd_versions *versions, uint32_t side, const sd_outline_node *node, sd_lexemes text,
                     sd_name_mode reading) {
    uint64_t links = 0;
    for (uint32_t i = 0; i < node->links.count; i++)
        links += sd_key_text(sd_lexeme_key(versions, side, node->links.at[i], reading), node->links.at[i].at);
    return sd_hash_next(sd_key_text(sd_lexemes_key(versions, side, text, reading), node->is->kind), links);
}

static uint64_t name_anywhere(const void *context, uint32_t side, uint32_t i) {
    const sd_outline_node *node = &((const sd_versions *)context)->side[side].nodes[i];
    return sd_is_declaration(node) ? sd_key_text(node->is->role, node->name) : SD_NO_KEY;
}

static uint64_t name_in_scope(const void *context, uint32_t side, uint32_t i) {
    const sd_versions *v = context;
    const sd_outline_node *node = &v->side[side].nodes[i];
    uint32_t scope = sd_versions_pair(v, side, node->is->owner);
    if (!sd_is_declaration(node) || (node->is->owner != SD_NONE && scope == SD_NONE))
        return SD_NO_KEY;
    return sd_hash_next(name_anywhere(v, side, i), scope);
}

/* A variable that became global, or local. */
static uint64_t variable_anywhere(const void *context, uint32_t side, uint32_t i) {
    const sd_versions *v = context;
    const sd_construct *c = v->side[side].nodes[i].is;
    bool stays = c->owner == SD_NONE || sd_versions_pair(v, side, c->owner) != SD_NONE;
    return c->role == SD_ROLE_VARIABLE && stays ? name_anywhere(v, side, i) : SD_NO_KEY;
}

/* Rules of two single processes were paired to see whether those are one; they turned out not to be. */
static void part_strangers(sd_versions *v) {
    for (uint32_t i = 0; i < v->side[SD_OLD].count; i++) {
        uint32_t j = v->pairs.partner[SD_OLD][i];
        if (j != SD_NONE && v->side[SD_OLD].nodes[i].is->role == SD_ROLE_RULE &&
            sd_versions_pair(v, SD_OLD, v->side[SD_OLD].nodes[i].is->owner) == SD_NONE &&
            sd_versions_pair(v, SD_NEW, v->side[SD_NEW].nodes[j].is->owner) == SD_NONE)
            v->pairs.partner[SD_OLD][i] = v->pairs.partner[SD_NEW][j] = SD_NONE;
    }
}

static sd_status match(sd_versions *v) {
    sd_pair_up(&v->pairs, SD_OLD, v->side[SD_OLD].syntax->graph->initial, v->side[SD_NEW].syntax->graph->initial);
    SD_TRY(sd_pair_by_key(&v->pairs, name_in_scope, v, SD_IN_ORDER)); /* the global ones, which open the others */
    bool found = true;
    for (int round = 1; found; round++) {
        SD_TRY(sd_pair_by_key(&v->pairs, name_in_scope, v, SD_IN_ORDER));
        SD_TRY(sd_pair_by_key(&v->pairs, variable_anywhere, v, SD_IF_UNIQUE));
        SD_TRY(sd_match_rules(v));
        found = false;
        if (round < MOST_ROUNDS)
            SD_TRY(sd_match_renamed(v, &found));
    }
    part_strangers(v);
    return SD_OK;
}

/* By construct, a key of where it hangs: a declaration's process, or a rule's nearest ancestor that has a partner and
 * the branch taken there. So what is merely wrapped in something new, or follows it, has not moved. */
static sd_status find_places(sd_arena *arena, const sd_versions *v, uint32_t side, uint64_t **out) {
    const sd_outline *o = &v->side[side];
    SD_TRY(SD_NEW(arena, *out, o->count));
    for (uint32_t i = 0; i < o->count; i++)
        if (sd_is_declaration(&o->nodes[i]))
            (*out)[i] = sd_versions_pair(v, side, o->nodes[i].is->owner);
    for (size_t i = 0; i < o->descent.count; i++) {
        const sd_outline_node *node = &o->nodes[o->descent.at[i]];
        uint32_t parent = sd_versions_pair(v, side, node->parent);
        (*out)[o->descent.at[i]] = parent == SD_NONE ? (*out)[node->parent] : sd_key_text(parent, node->branch);
    }
    return SD_OK;
}

static sd_status judge(sd_arena *arena, sd_arena *scratch, sd_versions *v) {
    uint64_t *places[SD_SIDES];
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        SD_TRY(find_places(scratch, v, side, &places[side]));
        SD_TRY(SD_NEW(scratch, v->moved[side], v->side[side].count));
        SD_TRY(SD_NEW(arena, v->change[side], v->side[side].count));
        memset(v->change[side], side == SD_OLD ? SD_REMOVED : SD_ADDED, v->side[side].count);
    }
    for (uint32_t i = 0; i < v->side[SD_OLD].count; i++) {
        uint32_t j = v->pairs.partner[SD_OLD][i];
        if (j == SD_NONE)
            continue;
        const sd_outline_node *a = &v->side[SD_OLD].nodes[i], *b = &v->side[SD_NEW].nodes[j];
        bool moved = places[SD_OLD][i] != places[SD_NEW][j];
        bool equal = sd_node_key(v, SD_OLD, a, a->text, SD_STRICTLY) == sd_node_key(v, SD_NEW, b, b->text, SD_STRICTLY);
        v->respelt |= sd_is_declaration(a) && strcmp(a->is->name, b->is->name) != 0;
        v->moved[SD_OLD][i] = v->moved[SD_NEW][j] = moved;
        v->change[SD_OLD][i] = v->change[SD_NEW][j] = equal && !moved ? SD_SAME : SD_CHANGED;
    }
    return SD_OK;
}

static sd_status list_renames(sd_arena *arena, const sd_versions *v, sd_diff *diff) {
    for (uint32_t i = 0; i < v->side[SD_OLD].count; i++) {
        const sd_outline_node *node = &v->side[SD_OLD].nodes[i];
        uint32_t j = v->pairs.partner[SD_OLD][i];
        if (j == SD_NONE || !sd_is_declaration(node) || strcmp(node->name, v->side[SD_NEW].nodes[j].name) == 0)
            continue;
        sd_rename rename = {.kind = sd_role_name(node->is->role)};
        SD_TRY(sd_outline_full_name(arena, &v->side[SD_OLD], i, &rename.name[SD_OLD]));
        SD_TRY(sd_outline_full_name(arena, &v->side[SD_NEW], j, &rename.name[SD_NEW]));
        SD_TRY(SD_PUSH(arena, diff->renames, rename));
    }
    return SD_OK;
}

static const char *language(const sd_syntax *syntax) {
    return syntax->constructs[syntax->graph->initial].kind;
}

sd_status sd_versions_new(sd_arena *arena, sd_arena *scratch, sd_diff *diff, sd_overrides *overrides,
                          const sd_versions **out) {
    const sd_syntax *syntax[SD_SIDES] = {diff->lts[SD_OLD]->syntax, diff->lts[SD_NEW]->syntax};
    *out = NULL;
    if (!syntax[SD_OLD] || !syntax[SD_NEW] || strcmp(language(syntax[SD_OLD]), language(syntax[SD_NEW])) != 0)
        return SD_OK;
    sd_versions *v;
    SD_TRY(SD_NEW(scratch, v, 1));
    for (uint32_t side = 0; side < SD_SIDES; side++)
        SD_TRY(sd_outline_new(scratch, syntax[side], side, overrides, &v->side[side]));
    SD_TRY(sd_pairing_new(arena, v->side[SD_OLD].count, v->side[SD_NEW].count, &v->pairs));
    SD_TRY(match(v));
    SD_TRY(judge(arena, scratch, v));
    for (uint32_t side = 0; side < SD_SIDES; side++)
        diff->constructs[side] = (sd_statuses){v->pairs.partner[side], v->change[side]};
    *out = v;
    return list_renames(arena, v, diff);
}

sd_status sd_versions_respell(sd_arena *arena, const sd_versions *versions, const char *text, const char **out) {
    sd_scanner scanner = {.outline = &versions->side[SD_OLD], .rest = text, .owner = SD_NONE, .in_head = true};
    sd_text respelt = {.arena = arena};
    const char *copied = text;
    for (sd_lexeme token; versions->respelt && sd_scan(&scanner, &token);) {
        if (sd_versions_pair(versions, SD_OLD, token.declaration) == SD_NONE)
            continue;
        const char *name = versions->side[SD_NEW].nodes[versions->pairs.partner[SD_OLD][token.declaration]].name;
        if (sd_lexeme_is(token, name))
            continue;
        sd_text_append(&respelt, copied, (size_t)(token.at - copied));
        sd_text_add(&respelt, name);
        copied = scanner.rest;
    }
    *out = text;
    if (copied == text)
        return SD_OK;
    sd_text_add(&respelt, copied);
    return sd_text_finish(&respelt, out);
}
