#include "diff/syntax/versions.h"

#include "base/text.h"

/* A parameter goes by its name rather than its declaration, so that a rule can move to another process. */
uint64_t sd_lexeme_key(const sd_versions *versions, uint32_t side, sd_lexeme token, sd_name_mode names) {
    if (token.declaration == SD_NONE)
        return sd_hash_bytes(token.at, token.length);
    const sd_outline_node *declared = &versions->side[side].nodes[token.declaration];
    uint32_t partner = versions->pairs.partner[side][token.declaration];
    if (partner != SD_NONE && declared->is->role != SD_ROLE_PARAMETER)
        return sd_hash_next(1, sd_versions_pair(versions, side, token.declaration));
    if (names == SD_WILDCARD_NAMES && (!declared->renamed_by_user || declared->is->role == SD_ROLE_PARAMETER))
        return sd_hash_next(2, declared->is->role);
    const char *name =
        partner != SD_NONE && side == SD_OLD ? versions->side[SD_NEW].nodes[partner].name : declared->name;
    return sd_hash_bytes(name, strlen(name));
}

uint64_t sd_lexemes_key(const sd_versions *versions, uint32_t side, sd_lexemes tokens, sd_name_mode names) {
    uint64_t key = 0;
    for (uint32_t i = 0; i < tokens.count; i++)
        key = sd_hash_next(key, sd_lexeme_key(versions, side, tokens.at[i], names));
    return key;
}

uint64_t sd_node_key(const sd_versions *versions, uint32_t side, const sd_outline_node *node, sd_lexemes text,
                     sd_name_mode names) {
    uint64_t links = 0;
    for (uint32_t i = 0; i < node->links.count; i++)
        links += sd_key_text(sd_lexeme_key(versions, side, node->links.at[i], names), node->links.at[i].at);
    return sd_hash_next(sd_key_text(sd_lexemes_key(versions, side, text, names), node->is->kind), links);
}

sd_status sd_versions_rename(sd_arena *arena, const sd_versions *versions, uint32_t side, const char *text,
                             const char **out) {
    sd_scanner scanner = {.outline = &versions->side[!side], .rest = text, .owner = SD_NONE, .in_head = true};
    sd_text renamed = {.arena = arena};
    const char *copied = text;
    for (sd_lexeme token; versions->has_renames && sd_scan(&scanner, &token);) {
        if (sd_versions_pair(versions, !side, token.declaration) == SD_NONE)
            continue;
        const char *name = versions->side[side].nodes[versions->pairs.partner[!side][token.declaration]].is->name;
        if (sd_lexeme_is(token, name))
            continue;
        sd_text_append(&renamed, copied, (size_t)(token.at - copied));
        sd_text_add(&renamed, name);
        copied = scanner.rest;
    }
    *out = text;
    if (copied == text)
        return SD_OK;
    sd_text_add(&renamed, copied);
    return sd_text_finish(&renamed, out);
}

uint32_t sd_edited_constant(const sd_versions *versions, uint32_t side, uint32_t construct) {
    const sd_outline_node *nodes = versions->side[side].nodes;
    for (uint32_t t = 0; t < nodes[construct].written.count; t++) {
        uint32_t used = nodes[construct].written.at[t].declaration;
        if (used != SD_NONE && used != construct && nodes[used].is->role == SD_ROLE_CONSTANT &&
            versions->change[side][used] == SD_CHANGED)
            return used;
    }
    return SD_NONE;
}

bool sd_is_rewritten(const sd_versions *v, uint32_t side, uint32_t construct) {
    const sd_outline_node *own = &v->side[side].nodes[construct];
    const sd_outline_node *partner = &v->side[!side].nodes[v->pairs.partner[side][construct]];
    return v->moved[side][construct] || sd_node_key(v, side, own, own->written, SD_EXACT_NAMES) !=
                                            sd_node_key(v, !side, partner, partner->written, SD_EXACT_NAMES);
}

/* An edited macro, or a call of another inline, may paste other rules. Other arguments only give rules other texts. */
static bool accounts_for(const sd_versions *v, uint32_t side, uint32_t paster, bool is_rewritten) {
    const sd_outline_node *own = &v->side[side].nodes[paster];
    if (own->is->role == SD_ROLE_CONSTANT || v->change[side][paster] == SD_SAME)
        return v->change[side][paster] == SD_CHANGED;
    if (v->change[side][paster] != SD_CHANGED || !is_rewritten)
        return true;
    const sd_outline_node *partner = &v->side[!side].nodes[v->pairs.partner[side][paster]];
    return sd_node_key(v, side, own, (sd_lexemes){0}, SD_EXACT_NAMES) !=
           sd_node_key(v, !side, partner, (sd_lexemes){0}, SD_EXACT_NAMES);
}

static uint32_t find_paster(const sd_versions *v, uint32_t side, uint32_t construct, bool is_rewritten) {
    const sd_lts *graph = v->side[side].syntax->graph;
    for (SD_EACH_EDGE(e, graph, construct)) {
        if (!sd_link_is(graph, e, SD_LINK_PASTED_BY))
            continue;
        uint32_t paster = graph->edges[e].target, outer = find_paster(v, side, paster, is_rewritten);
        if (outer != SD_NONE || accounts_for(v, side, paster, is_rewritten))
            return outer != SD_NONE ? outer : paster;
    }
    return SD_NONE;
}

uint32_t sd_edited_paster(const sd_versions *v, uint32_t side, uint32_t construct) {
    sd_change change = v->change[side][construct];
    if (change == SD_SAME)
        return SD_NONE;
    return find_paster(v, side, construct, change != SD_CHANGED || sd_is_rewritten(v, side, construct));
}
