/* Declarations pair by name, rules by their texts and positions, and the remaining declarations by the rules that use
 * them. Each rename that is found makes more texts equal, so this repeats until it finds no more. */
#include "diff/syntax/match.h"

#include "diff/syntax/renames.h"
#include "diff/syntax/rules.h"

enum { MOST_ROUNDS = 8 };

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

/* Rules of unpaired processes were paired tentatively, to detect a renamed process. This unpairs those whose processes
 * still have no partners. */
static void unpair_orphans(sd_versions *v) {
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
    /* This pairs the global names. Local ones need their processes paired first, and follow in the loop. */
    SD_TRY(sd_pair_by_key(&v->pairs, name_in_scope, v, SD_IN_ORDER));
    bool found = true;
    for (int round = 1; found; round++) {
        SD_TRY(sd_pair_by_key(&v->pairs, name_in_scope, v, SD_IN_ORDER));
        SD_TRY(sd_pair_by_key(&v->pairs, variable_anywhere, v, SD_IF_UNIQUE));
        SD_TRY(sd_match_rules(v));
        found = false;
        if (round < MOST_ROUNDS)
            SD_TRY(sd_match_renamed(v, &found));
    }
    unpair_orphans(v);
    return SD_OK;
}

/* By construct, a key of its position: a declaration's process, or a rule's nearest ancestor that has a partner and
 * the branch taken there. So a rule that is merely wrapped in a new one, or follows one, has not moved. */
static sd_status find_positions(sd_arena *arena, const sd_versions *v, uint32_t side, uint64_t **out) {
    const sd_outline *o = &v->side[side];
    SD_TRY(SD_NEW(arena, *out, o->count));
    for (uint32_t i = 0; i < o->count; i++)
        if (sd_is_declaration(&o->nodes[i]))
            (*out)[i] = sd_versions_pair(v, side, o->nodes[i].is->owner);
    for (size_t i = 0; i < o->top_down.count; i++) {
        const sd_outline_node *node = &o->nodes[o->top_down.at[i]];
        uint32_t parent = sd_versions_pair(v, side, node->parent);
        (*out)[o->top_down.at[i]] = parent == SD_NONE ? (*out)[node->parent] : sd_key_text(parent, node->branch);
    }
    return SD_OK;
}

static sd_status classify(sd_arena *arena, sd_arena *scratch, sd_versions *v) {
    uint64_t *positions[SD_SIDES];
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        SD_TRY(find_positions(scratch, v, side, &positions[side]));
        SD_TRY(SD_NEW(scratch, v->moved[side], v->side[side].count));
        SD_TRY(SD_NEW(arena, v->change[side], v->side[side].count));
        memset(v->change[side], side == SD_OLD ? SD_REMOVED : SD_ADDED, v->side[side].count);
    }
    for (uint32_t i = 0; i < v->side[SD_OLD].count; i++) {
        uint32_t j = v->pairs.partner[SD_OLD][i];
        if (j == SD_NONE)
            continue;
        const sd_outline_node *a = &v->side[SD_OLD].nodes[i], *b = &v->side[SD_NEW].nodes[j];
        bool moved = positions[SD_OLD][i] != positions[SD_NEW][j];
        bool equal =
            sd_node_key(v, SD_OLD, a, a->text, SD_EXACT_NAMES) == sd_node_key(v, SD_NEW, b, b->text, SD_EXACT_NAMES);
        v->has_renames |= sd_is_declaration(a) && strcmp(a->is->name, b->is->name) != 0;
        v->moved[SD_OLD][i] = v->moved[SD_NEW][j] = moved;
        v->change[SD_OLD][i] = v->change[SD_NEW][j] = equal && !moved ? SD_SAME : SD_CHANGED;
    }
    return SD_OK;
}

sd_status sd_versions_report(sd_arena *arena, const sd_versions *v, sd_diff *diff) {
    for (uint32_t side = 0; side < SD_SIDES; side++)
        diff->constructs[side] = (sd_statuses){v->pairs.partner[side], v->change[side]};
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

sd_status sd_versions_new(sd_arena *arena, sd_arena *scratch, const sd_lts *const lts[SD_SIDES],
                          sd_overrides *overrides, const sd_versions **out) {
    const sd_syntax *syntax[SD_SIDES] = {lts[SD_OLD]->syntax, lts[SD_NEW]->syntax};
    *out = NULL;
    if (!syntax[SD_OLD] || !syntax[SD_NEW] || strcmp(language(syntax[SD_OLD]), language(syntax[SD_NEW])) != 0)
        return SD_OK;
    sd_versions *v;
    SD_TRY(SD_NEW(scratch, v, 1));
    for (uint32_t side = 0; side < SD_SIDES; side++)
        SD_TRY(sd_outline_new(scratch, syntax[side], side, overrides, &v->side[side]));
    SD_TRY(sd_pairing_new(arena, v->side[SD_OLD].count, v->side[SD_NEW].count, &v->pairs));
    SD_TRY(match(v));
    *out = v;
    return classify(arena, scratch, v);
}
