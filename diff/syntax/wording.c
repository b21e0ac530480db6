#include "diff/syntax/wording.h"

#include "base/text.h"

#include <assert.h>
#include <stdlib.h>

enum { MOST_PHRASES = 3, LONGEST_VALUE = 24, MAX_DEPTH = 64 };

/* The parts of a rule's text: its head, and then each of the language's clauses. */
enum { PARTS = 1 + SD_MAX_CLAUSES };

/* A piece, as seen from the new side if it is there. */
typedef struct {
    const sd_versions *versions;
    const sd_outline_node *node[SD_SIDES]; /* NULL on a side that lacks it */
    uint32_t side, construct;
} view;

static view view_of(const sd_versions *v, sd_piece piece) {
    view w = {.versions = v, .side = piece.construct[SD_NEW] == SD_NONE ? SD_OLD : SD_NEW};
    w.construct = piece.construct[w.side];
    for (uint32_t side = 0; side < SD_SIDES; side++)
        w.node[side] = piece.construct[side] == SD_NONE ? NULL : &v->side[side].nodes[piece.construct[side]];
    return w;
}

static const sd_construct *construct_at(const view *w, uint32_t side, uint32_t i) {
    return w->versions->side[side].nodes[i].is;
}

static bool only_moved(const view *w) {
    const sd_outline_node *a = w->node[SD_OLD], *b = w->node[SD_NEW];
    return a && b &&
           sd_node_key(w->versions, SD_OLD, a, a->text, SD_EXACT_NAMES) ==
               sd_node_key(w->versions, SD_NEW, b, b->text, SD_EXACT_NAMES);
}

static bool is_unpaired(const view *w, uint32_t i) {
    return i != SD_NONE && w->versions->pairs.partner[w->side][i] == SD_NONE;
}

/* A construct that was added or removed with its parent or its process needs no phrase of its own. */
static bool is_implied(const view *w) {
    const sd_outline_node *node = w->node[w->side];
    if (!is_unpaired(w, w->construct))
        return false;
    if (is_unpaired(w, node->is->owner) || is_unpaired(w, node->parent))
        return true;
    if (node->parent == SD_NONE)
        return false;
    const sd_outline *other = &w->versions->side[sd_other_side(w->side)];
    uint32_t was = w->versions->pairs.partner[w->side][node->parent];
    return other->nodes[was].is->role == SD_ROLE_RULE && !sd_lts_degree(other->syntax->graph, was);
}

static uint32_t linked(const sd_outline_node *node, const char *label) {
    for (uint32_t i = 0; i < node->links.count; i++)
        if (sd_lexeme_is(node->links.at[i], label))
            return node->links.at[i].declaration;
    return SD_NONE;
}

/* A rule's first child that has no partner, else its first child, else NULL. */
static const sd_outline_node *first_child(const view *w, uint32_t side, const sd_outline_node *node) {
    const sd_outline *o = &w->versions->side[side];
    const sd_outline_node *found = NULL;
    uint32_t i = (uint32_t)(node - o->nodes);
    for (SD_EACH_EDGE(e, o->syntax->graph, i)) {
        uint32_t child = o->syntax->graph->edges[e].target;
        if (o->nodes[child].parent == i && w->versions->pairs.partner[side][child] == SD_NONE)
            return &o->nodes[child];
        if (o->nodes[child].parent == i && !found)
            found = &o->nodes[child];
    }
    return found;
}

/* What a process starts with, beneath its guards and operators. */
static const char *first_step(const view *w, uint32_t side, const sd_outline_node *node) {
    for (int depth = 0; depth < MAX_DEPTH && !sd_has_trait(node, SD_TRAIT_ACTION) && first_child(w, side, node);
         depth++)
        node = first_child(w, side, node);
    return sd_short_rule_name(node->is->name);
}

/* "variable x", "q3 -> q3", "push", "guard of push", "ifa". */
static void add_subject(sd_text *text, const view *w, uint32_t side) {
    const sd_outline_node *node = w->node[side];
    uint32_t from = linked(node, SD_LINK_FROM), to = linked(node, SD_LINK_TO);
    if (sd_is_declaration(node))
        sd_text_printf(text, "%s %s", sd_role_name(node->is->role), node->is->name);
    else if (from != SD_NONE && to != SD_NONE)
        sd_text_printf(text, "%s -> %s", construct_at(w, side, from)->name, construct_at(w, side, to)->name);
    else if (sd_has_trait(node, SD_TRAIT_GUARD))
        sd_text_printf(text, "guard of %s", first_step(w, side, node));
    else
        sd_text_add(text, sd_short_rule_name(node->is->name));
}

/* Equal if the subjects are equal up to renames. */
static uint64_t subject_key(const view *w, uint32_t side) {
    const sd_outline_node *node = w->node[side];
    return sd_node_key(w->versions, side, node, (sd_lexemes){node->text.at, sd_has_trait(node, SD_TRAIT_ACTION)},
                       SD_EXACT_NAMES);
}

/* Whether something that one side lacks is, or brings, a whole operand of a choice or a composition. */
static bool is_operand(const view *w, const sd_outline_node **operation) {
    const sd_outline_node *node = w->node[w->side], *nodes = w->versions->side[w->side].nodes, *last = node;
    for (int depth = 0; depth < MAX_DEPTH && first_child(w, w->side, last); depth++)
        last = first_child(w, w->side, last);
    if (!is_unpaired(w, (uint32_t)(last - nodes)) || node->parent == SD_NONE)
        return false;
    const sd_outline_node *child = first_child(w, w->side, node);
    *operation = child && strcmp(child->branch, SD_LINK_OPERAND) == 0 ? node : &nodes[node->parent];
    return (*operation == node || strcmp(node->branch, SD_LINK_OPERAND) == 0) &&
           sd_lts_degree(w->versions->side[w->side].syntax->graph, (uint32_t)(*operation - nodes)) > 1;
}

static void find_parts(const view *w, uint32_t side, uint64_t keys[PARTS]) {
    const sd_syntax *syntax = w->versions->side[side].syntax;
    sd_lexemes tokens = w->node[side]->text;
    assert(syntax->clause_count <= SD_MAX_CLAUSES);
    for (uint32_t t = 0, part = 0; t < tokens.count; t++) {
        for (uint32_t p = part + 1; p <= syntax->clause_count && tokens.at[t].declaration == SD_NONE; p++)
            part = sd_lexeme_is(tokens.at[t], syntax->clauses[p - 1].opener) ? p : part;
        if (!strchr("{}", *tokens.at[t].at))
            keys[part] = sd_hash_next(keys[part], sd_lexeme_key(w->versions, side, tokens.at[t], SD_EXACT_NAMES));
    }
}

/* "guard and effect of ", if the difference lies in parts that have names. */
static void add_parts(sd_text *text, const view *w) {
    uint64_t keys[SD_SIDES][PARTS] = {0};
    for (uint32_t side = 0; side < SD_SIDES; side++)
        find_parts(w, side, keys[side]);
    const char *head = w->node[SD_NEW]->is->head;
    size_t left = 0;
    for (int p = 0; p < PARTS && (head || keys[SD_OLD][0] == keys[SD_NEW][0]); p++)
        left += keys[SD_OLD][p] != keys[SD_NEW][p];
    for (int p = 0; left && p < PARTS; p++) {
        if (keys[SD_OLD][p] == keys[SD_NEW][p])
            continue;
        left--;
        sd_text_printf(text, "%s%s", p ? w->versions->side[SD_NEW].syntax->clauses[p - 1].name : head,
                       left > 1 ? ", "
                       : left   ? " and "
                                : " of ");
    }
}

static void add_change(sd_text *text, const view *w) {
    sd_role role = w->node[SD_NEW]->is->role;
    if (role == SD_ROLE_CONSTANT) {
        const char *before = w->node[SD_OLD]->is->value, *after = w->node[SD_NEW]->is->value;
        add_subject(text, w, SD_NEW);
        if (strlen(before) <= LONGEST_VALUE && strlen(after) <= LONGEST_VALUE)
            sd_text_printf(text, " from %s to %s", before, after);
    } else if (role != SD_ROLE_RULE) {
        sd_text_add(text, "declaration of ");
        add_subject(text, w, SD_NEW);
    } else if (subject_key(w, SD_OLD) != subject_key(w, SD_NEW)) {
        add_subject(text, w, SD_OLD);
        sd_text_add(text, " became ");
        add_subject(text, w, SD_NEW);
    } else {
        add_parts(text, w);
        add_subject(text, w, SD_NEW);
    }
}

static void add_phrase(sd_text *text, const view *w) {
    bool both = w->node[SD_OLD] && w->node[SD_NEW];
    if (both && !only_moved(w)) {
        add_change(text, w);
        return;
    }
    const sd_outline_node *operation;
    if (!both && is_operand(w, &operation))
        sd_text_printf(text, "%s operand %s", operation->is->kind, first_step(w, w->side, w->node[w->side]));
    else
        add_subject(text, w, w->side);
    sd_text_add(text, both ? " moved" : w->side == SD_NEW ? " added" : " removed");
}

/* Copies of a process differ in numbers, also within names. */
static uint64_t key_without_digits(uint64_t key, const char *text, size_t length) {
    for (size_t i = 0; i < length; i++)
        if (!sd_is_digit(text[i]))
            key = sd_hash_next(key, (unsigned char)text[i]);
    return key;
}

/* A key of the tokens that differ: those left when the common prefix and suffix of the two texts are removed. */
static uint64_t difference_key(const view *w) {
    sd_lexemes texts[SD_SIDES] = {w->node[SD_OLD]->written, w->node[SD_NEW]->written};
    for (int from_end = 0; from_end < 2; from_end++) {
        while (texts[SD_OLD].count && texts[SD_NEW].count) {
            uint64_t keys[SD_SIDES];
            for (uint32_t side = 0; side < SD_SIDES; side++)
                keys[side] = sd_lexeme_key(w->versions, side, texts[side].at[from_end ? texts[side].count - 1 : 0],
                                           SD_EXACT_NAMES);
            if (keys[SD_OLD] != keys[SD_NEW])
                break;
            for (uint32_t side = 0; side < SD_SIDES; side++)
                texts[side] = (sd_lexemes){texts[side].at + !from_end, texts[side].count - 1};
        }
    }
    uint64_t key = 0;
    for (uint32_t side = 0; side < SD_SIDES; side++, key++)
        for (uint32_t t = 0; t < texts[side].count; t++)
            key = key_without_digits(key, texts[side].at[t].at, texts[side].at[t].length);
    return key;
}

/* Constants that moved by the same amount are one renumbering. Gives SD_NO_KEY for anything else. */
static uint64_t renumbering_key(const view *w) {
    uint64_t values[SD_SIDES];
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        if (!w->node[side] || w->node[side]->is->role != SD_ROLE_CONSTANT)
            return SD_NO_KEY;
        char *end;
        values[side] = (uint64_t)strtoll(w->node[side]->is->value, &end, 10);
        if (*end)
            return SD_NO_KEY;
    }
    return sd_hash_next(0, values[SD_NEW] - values[SD_OLD]);
}

/* Describes two constructs that changed places. The one after them has moved too, but needs no mention. */
static void add_order(sd_text *text, const sd_versions *versions, const sd_piece *pieces) {
    for (int p = 0; p < 2; p++) {
        view w = view_of(versions, pieces[p]);
        sd_text_add(text, p ? " and " : "order of ");
        add_subject(text, &w, w.side);
    }
}

static bool is_reworded(const view *w) {
    return w->node[SD_OLD] && w->node[SD_NEW] && !only_moved(w) && subject_key(w, SD_OLD) == subject_key(w, SD_NEW);
}

/* Whether a guard and the prefix beneath it were both edited, which reads "guard and program of push". */
static bool shares_phrase(const view *guard, const view *next) {
    return is_reworded(guard) && is_reworded(next) && sd_has_trait(guard->node[SD_NEW], SD_TRAIT_GUARD) &&
           sd_has_trait(next->node[SD_NEW], SD_TRAIT_ACTION) && next->node[SD_NEW]->parent == guard->construct;
}

/* A piece that only moved, in an edit of several pieces, moved because of the others and gets no phrase. Returns a key
 * of what differs in the texts. */
static uint64_t add_phrases(sd_text *text, const sd_versions *versions, const sd_piece *pieces, size_t count) {
    size_t phrases = 0;
    uint64_t differences = 0;
    bool shared = false;
    for (size_t p = 0; p < count; p++) {
        view w = view_of(versions, pieces[p]), next = view_of(versions, pieces[SD_MIN(p + 1, count - 1)]);
        if (count > 1 && (only_moved(&w) || (phrases && is_implied(&w))))
            continue;
        differences += w.node[SD_OLD] && w.node[SD_NEW] ? difference_key(&w) : 0;
        if (!shared && ++phrases > MOST_PHRASES)
            continue;
        sd_text_add(text, phrases > 1 && !shared ? ", " : "");
        shared = shares_phrase(&w, &next);
        if (shared)
            sd_text_add(text, "guard and ");
        else
            add_phrase(text, &w);
    }
    if (phrases > MOST_PHRASES)
        sd_text_printf(text, " and %zu more", phrases - MOST_PHRASES);
    return differences;
}

sd_status sd_edit_describe(sd_arena *arena, const sd_versions *versions, const sd_piece *pieces, size_t count,
                           const char **what, uint64_t *similarity_key) {
    assert(count > 0);
    sd_text text = {.arena = arena};
    uint64_t differences = add_phrases(&text, versions, pieces, count);
    if (!text.length && !text.failed)
        add_order(&text, versions, pieces);
    view top = view_of(versions, pieces[0]);
    *similarity_key = renumbering_key(&top);
    if (*similarity_key == SD_NO_KEY)
        *similarity_key = key_without_digits(differences, text.at, text.length);
    uint32_t owner = top.node[top.side]->is->owner;
    if (owner != SD_NONE)
        sd_text_printf(&text, " in %s", construct_at(&top, top.side, owner)->name);
    return sd_text_finish(&text, what);
}
