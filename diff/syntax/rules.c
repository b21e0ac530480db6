/* Pairs the rules of two versions. Rules whose text is unique on both sides are anchors, as are the declarations. From
 * those the matcher grows a matching of the two configuration graphs. */
#include "diff/syntax/rules.h"

#include "diff/match/match.h"

/* The features by which constructs are compared. Most take a name that may have been renamed as a wildcard. */
enum { KIND, NAME, PLAIN_TEXT, TEXT, WRITTEN, LINKS, EVENT, NODE, TREE, FEATURES };

typedef struct {
    sd_versions *versions;
    uint64_t *features[SD_SIDES][FEATURES]; /* by construct */
} comparison;

static sd_status find_features(sd_arena *arena, comparison *c, uint32_t side) {
    const sd_versions *v = c->versions;
    const sd_outline *o = &v->side[side];
    uint64_t **of = c->features[side];
    for (int feature = 0; feature < FEATURES; feature++)
        SD_TRY(SD_NEW(arena, of[feature], o->count));
    for (uint32_t i = 0; i < o->count; i++) {
        const sd_outline_node *node = &o->nodes[i];
        of[KIND][i] = sd_key_text(node->is->role, node->is->kind);
        of[NAME][i] = sd_key_text(0, node->name);
        of[PLAIN_TEXT][i] = sd_key_text(0, node->is->text);
        of[TEXT][i] = sd_lexemes_key(v, side, node->text, SD_WILDCARD_NAMES);
        of[EVENT][i] = sd_has_trait(node, SD_TRAIT_ACTION)
                           ? sd_node_key(v, side, node, (sd_lexemes){node->text.at, 1}, SD_EXACT_NAMES)
                           : SD_NO_KEY;
        of[LINKS][i] = node->links.count ? sd_node_key(v, side, node, (sd_lexemes){0}, SD_WILDCARD_NAMES) : SD_NO_KEY;
        of[WRITTEN][i] = of[TREE][i] = sd_node_key(v, side, node, node->written, SD_WILDCARD_NAMES);
        of[NODE][i] = sd_node_key(v, side, node, node->text, SD_WILDCARD_NAMES);
    }
    for (size_t i = o->top_down.count; i--;) {
        const sd_outline_node *node = &o->nodes[o->top_down.at[i]];
        of[TREE][node->parent] += sd_key_text(of[TREE][o->top_down.at[i]], node->branch);
    }
    return SD_OK;
}

typedef struct {
    int feature;
    bool in_any_process;
    bool needs_text; /* a bare operator such as Skip is identified by its position alone */
} anchoring;

typedef struct {
    const comparison *comparison;
    anchoring by;
} anchor_pass;

static uint64_t anchor_key(const void *context, uint32_t side, uint32_t i) {
    const anchor_pass *pass = context;
    const sd_versions *v = pass->comparison->versions;
    const sd_outline_node *node = &v->side[side].nodes[i];
    uint64_t *const *of = pass->comparison->features[side];
    uint64_t key = of[pass->by.feature][i];
    bool is_leaf = of[TREE][i] == of[WRITTEN][i] && !sd_has_trait(node, SD_TRAIT_STATEMENT);
    if (node->is->role != SD_ROLE_RULE || key == SD_NO_KEY || (pass->by.needs_text && !node->text.count))
        return SD_NO_KEY;
    /* A leaf, such as a reference, is identified by its position too: the same text elsewhere is another rule. */
    if (is_leaf && node->parent != SD_NONE && v->side[side].nodes[node->parent].is->role == SD_ROLE_RULE)
        return SD_NO_KEY;
    return pass->by.in_any_process ? key : sd_hash_next(key, sd_versions_pair(v, side, node->is->owner));
}

/* Pairs the rules of processes whose whole texts are equal, one by one, and copies of one process in their order. */
static sd_status anchor_whole_processes(const comparison *c) {
    SD_SCRATCH(scratch);
    uint64_t *keys[SD_SIDES];
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        const sd_outline *o = &c->versions->side[side];
        uint64_t *read; /* by process: a key of its rules so far */
        SD_TRY(SD_NEW(&scratch, keys[side], o->count));
        SD_TRY(SD_NEW(&scratch, read, o->count));
        for (uint32_t i = 0; i < o->count; i++) {
            uint32_t owner = o->nodes[i].is->owner;
            if (o->nodes[i].is->role == SD_ROLE_RULE)
                keys[side][i] = read[owner] = sd_hash_next(read[owner], c->features[side][TREE][i]);
        }
        for (uint32_t i = 0; i < o->count; i++) {
            uint32_t owner = o->nodes[i].is->owner;
            if (o->nodes[i].is->role == SD_ROLE_RULE)
                keys[side][i] = sd_hash_next(keys[side][i] + read[owner], sd_versions_pair(c->versions, side, owner));
        }
    }
    return sd_pair_by_key(&c->versions->pairs, sd_listed_key, keys, SD_IF_AS_MANY);
}

/* Statements repeat. So, as in a diff of lines, equal ones that follow the same anchor are paired in their order. */
static sd_status anchor_between(const comparison *c, int feature) {
    SD_SCRATCH(scratch);
    const sd_versions *v = c->versions;
    uint64_t *keys[SD_SIDES];
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        SD_TRY(SD_NEW(&scratch, keys[side], v->side[side].count));
        for (uint32_t i = 0, last = SD_NONE; i < v->side[side].count; i++) {
            const sd_outline_node *node = &v->side[side].nodes[i];
            if (!sd_has_trait(node, SD_TRAIT_STATEMENT))
                continue;
            if (node->parent == node->is->owner)
                last = sd_versions_pair(v, side, node->parent);
            if (v->pairs.partner[side][i] != SD_NONE)
                last = sd_versions_pair(v, side, i);
            keys[side][i] = sd_hash_next(c->features[side][feature][i], last);
        }
    }
    return sd_pair_by_key(&c->versions->pairs, sd_listed_key, keys, SD_IN_ORDER);
}

/* Texts as written are compared before expanded ones, which a renumbering of constants can make equal by chance. */
static sd_status anchor(const comparison *c) {
    static const anchoring passes[] = {{TREE, false, false},  {WRITTEN, false, true}, {NODE, false, true},
                                       {LINKS, false, false}, {EVENT, false, true},   {TREE, true, true},
                                       {TEXT, false, true}};
    for (size_t i = 0; i < SD_LENGTH(passes); i++)
        SD_TRY(sd_pair_by_key(&c->versions->pairs, anchor_key, &(anchor_pass){c, passes[i]}, SD_IF_UNIQUE));
    SD_TRY(anchor_between(c, NODE));
    return anchor_between(c, WRITTEN);
}

static sd_status share_feature(sd_arena *arena, const comparison *c, int feature, sd_shared_attribute *out) {
    sd_interner keys = {.arena = arena};
    sd_attribute *columns;
    SD_TRY(SD_NEW(arena, columns, SD_SIDES));
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        uint32_t count = c->versions->side[side].count, *codes;
        sd_value *values;
        SD_TRY(SD_NEW(arena, values, count));
        SD_TRY(SD_NEW(arena, codes, count));
        columns[side] = (sd_attribute){.name = "", .values = values, .value_count = count};
        SD_TRY(sd_attribute_new_cells(arena, &columns[side], count));
        for (uint32_t i = 0; i < count; i++) {
            SD_TRY(sd_intern(&keys, &c->features[side][feature][i], sizeof(uint64_t), &codes[i]));
            sd_set_cell(&columns[side], i, i);
        }
        out->attribute[side] = &columns[side];
        out->code[side] = codes;
    }
    return SD_OK;
}

static sd_status make_problem(sd_arena *arena, const comparison *c, sd_match_problem *out) {
    sd_interner labels = {.arena = arena};
    sd_shared_attribute *attributes;
    SD_TRY(SD_NEW(arena, attributes, FEATURES));
    for (int feature = 0; feature < FEATURES; feature++)
        SD_TRY(share_feature(arena, c, feature, &attributes[feature]));
    *out = (sd_match_problem){.attributes = attributes, .attribute_count = FEATURES, .threads = 1};
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        const sd_lts *graph = out->lts[side] = c->versions->side[side].syntax->graph;
        uint32_t *codes;
        SD_TRY(SD_NEW(arena, codes, graph->label_count));
        for (uint32_t l = 0; l < graph->label_count; l++)
            SD_TRY(sd_intern_text(&labels, graph->labels[l], &codes[l]));
        out->label_code[side] = out->label_event[side] = codes;
    }
    out->code_count = out->event_count = sd_interner_count(&labels);
    out->anchors = c->versions->pairs.partner[SD_OLD];
    return SD_OK;
}

/* The matcher pairs any two nodes that keep an edge. An edited rule must stay in its process, and one that changes
 * its process must be unedited. */
static bool is_plausible(const comparison *c, uint32_t i, uint32_t j) {
    const sd_versions *v = c->versions;
    const sd_construct *a = v->side[SD_OLD].nodes[i].is, *b = v->side[SD_NEW].nodes[j].is;
    if (a->role != SD_ROLE_RULE || b->role != SD_ROLE_RULE)
        return false;
    if (sd_versions_pair(v, SD_OLD, a->owner) == sd_versions_pair(v, SD_NEW, b->owner))
        return true;
    uint32_t parents[SD_SIDES] = {v->side[SD_OLD].nodes[i].parent, v->side[SD_NEW].nodes[j].parent};
    return c->features[SD_OLD][NODE][i] == c->features[SD_NEW][NODE][j] && parents[SD_OLD] != SD_NONE &&
           v->pairs.partner[SD_OLD][parents[SD_OLD]] == parents[SD_NEW];
}

static void take(const comparison *c, uint32_t i, uint32_t j) {
    if (j != SD_NONE && is_plausible(c, i, j))
        sd_pair_up(&c->versions->pairs, SD_OLD, i, j);
}

/* When two prefixes change places, the subtree after them gets another parent but is unchanged. This key pairs it. */
static uint64_t orphan_key(const void *context, uint32_t side, uint32_t i) {
    const comparison *c = context;
    const sd_outline_node *node = &c->versions->side[side].nodes[i];
    if (sd_versions_pair(c->versions, side, node->parent) == SD_NONE)
        return SD_NO_KEY;
    return sd_hash_next(c->features[side][TREE][i], sd_versions_pair(c->versions, side, node->is->owner));
}

static bool has_unpaired_rule(const sd_versions *v, uint32_t side) {
    for (size_t i = 0; i < v->side[side].top_down.count; i++)
        if (v->pairs.partner[side][v->side[side].top_down.at[i]] == SD_NONE)
            return true;
    return false;
}

sd_status sd_match_rules(sd_versions *versions) {
    SD_SCRATCH(scratch);
    comparison c = {.versions = versions};
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        for (uint32_t i = 0; i < versions->side[side].count; i++)
            if (versions->side[side].nodes[i].is->role == SD_ROLE_RULE)
                versions->pairs.partner[side][i] = SD_NONE;
        SD_TRY(find_features(&scratch, &c, side));
    }
    SD_TRY(anchor_whole_processes(&c));
    SD_TRY(anchor(&c));
    if (!has_unpaired_rule(versions, SD_OLD) || !has_unpaired_rule(versions, SD_NEW))
        return SD_OK;
    sd_match_problem problem;
    sd_matching matching;
    SD_TRY(make_problem(&scratch, &c, &problem));
    SD_TRY(sd_match(&scratch, &problem, &matching));
    const sd_ids *top_down = &versions->side[SD_OLD].top_down;
    for (size_t i = 0; i < top_down->count; i++)
        take(&c, top_down->at[i], matching.partner[SD_OLD][top_down->at[i]]);
    return sd_pair_by_key(&versions->pairs, orphan_key, &c, SD_IF_UNIQUE);
}
