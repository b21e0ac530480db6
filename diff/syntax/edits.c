/* Gathers the constructs that differ into edits. Those that touch in the syntax tree are one edit. */
#include "diff/syntax/edits.h"

#include "base/sets.h"
#include "diff/syntax/wording.h"

#include <stdlib.h>

typedef struct {
    const sd_source *source;
    SD_VEC(size_t) starts; /* of each line, and then one past the end */
} line_index;

typedef struct {
    sd_arena *arena, *scratch;
    const sd_versions *versions;
    SD_VEC(sd_piece) pieces;
    uint32_t *piece_of[SD_SIDES]; /* by construct, or SD_NONE */
    uint32_t *sets;               /* of pieces */
    SD_VEC(line_index) indices;
    sd_interner places; /* numbered as the edits are */
} edit_finder;

/* Events, parameters and constants appear and disappear with their uses, which are the real edits. A construct that
 * differs only because a constant, or what pasted it, does was not edited either. */
static bool is_edited(const sd_versions *v, uint32_t side, uint32_t i) {
    sd_role role = v->side[side].nodes[i].is->role;
    if (v->change[side][i] == SD_SAME || role == SD_ROLE_MODEL || role == SD_ROLE_EVENT || role == SD_ROLE_PARAMETER ||
        sd_edited_paster(v, side, i) != SD_NONE)
        return false;
    if (v->change[side][i] != SD_CHANGED)
        return role != SD_ROLE_CONSTANT;
    return sd_edited_constant(v, side, i) == SD_NONE || sd_is_rewritten(v, side, i);
}

static sd_status add_piece(edit_finder *e, uint32_t side, uint32_t i) {
    if (e->piece_of[side][i] != SD_NONE || !is_edited(e->versions, side, i))
        return SD_OK;
    sd_piece piece;
    piece.construct[side] = i;
    piece.construct[sd_other_side(side)] = e->versions->pairs.partner[side][i];
    for (uint32_t s = 0; s < SD_SIDES; s++)
        if (piece.construct[s] != SD_NONE)
            e->piece_of[s][piece.construct[s]] = (uint32_t)e->pieces.count;
    return SD_PUSH(e->scratch, e->pieces, piece);
}

/* Processes come first and then each rule after its parent, so that an edit's first piece is its top. */
static sd_status find_pieces(edit_finder *e) {
    for (uint32_t side = 0; side < SD_SIDES; side++)
        SD_TRY(sd_new_nones(e->scratch, e->versions->side[side].count, &e->piece_of[side]));
    for (int processes = 1; processes >= 0; processes--)
        for (uint32_t side = 0; side < SD_SIDES; side++)
            for (uint32_t i = 0; i < e->versions->side[side].count; i++) {
                const sd_outline_node *node = &e->versions->side[side].nodes[i];
                if (processes ? node->is->role == SD_ROLE_PROCESS : node->parent == SD_NONE)
                    SD_TRY(add_piece(e, side, i));
            }
    for (uint32_t side = 0; side < SD_SIDES; side++)
        for (size_t i = 0; i < e->versions->side[side].top_down.count; i++)
            SD_TRY(add_piece(e, side, e->versions->side[side].top_down.at[i]));
    return SD_OK;
}

/* Whether a construct came or went with its whole process. */
static bool goes_with_process(const sd_versions *v, uint32_t side, uint32_t i) {
    uint32_t owner = v->side[side].nodes[i].is->owner;
    return owner != SD_NONE && v->pairs.partner[side][owner] == SD_NONE && v->pairs.partner[side][i] == SD_NONE;
}

static bool is_displaced(const sd_versions *v, uint32_t side, uint32_t i) {
    return v->pairs.partner[side][i] == SD_NONE || v->moved[side][i];
}

/* A rule and its parent are one edit if both are new to their places, or if their lines touch. */
static bool goes_with_parent(const sd_versions *v, uint32_t side, uint32_t i) {
    const sd_outline_node *nodes = v->side[side].nodes;
    uint32_t parent = nodes[i].parent;
    if (parent == SD_NONE || nodes[parent].is->role != SD_ROLE_RULE)
        return false;
    sd_span above = nodes[parent].is->span, own = nodes[i].is->span;
    return (is_displaced(v, side, i) && is_displaced(v, side, parent)) ||
           (own.line <= above.last_line + 1 && above.line <= own.last_line + 1);
}

static void join_pieces(edit_finder *e, uint32_t side) {
    const sd_outline *o = &e->versions->side[side];
    for (uint32_t i = 0; i < o->count; i++) {
        uint32_t above = o->nodes[i].parent;
        if (goes_with_process(e->versions, side, i))
            above = o->nodes[i].is->owner;
        else if (!goes_with_parent(e->versions, side, i))
            continue;
        if (e->piece_of[side][i] != SD_NONE && e->piece_of[side][above] != SD_NONE)
            sd_sets_unite(e->sets, e->piece_of[side][i], e->piece_of[side][above]);
    }
}

static sd_status index_lines(edit_finder *e, const sd_source *source, const line_index **out) {
    for (size_t i = 0; i < e->indices.count; i++) {
        *out = &e->indices.at[i];
        if ((*out)->source == source)
            return SD_OK;
    }
    line_index index = {.source = source};
    for (const char *at = source->text; at <= source->text + source->length; at = strchrnul(at, '\n') + 1)
        SD_TRY(SD_PUSH(e->scratch, index.starts, (size_t)(at - source->text)));
    SD_TRY(SD_PUSH(e->scratch, index.starts, source->length + 1));
    SD_TRY(SD_PUSH(e->scratch, e->indices, index));
    *out = &e->indices.at[e->indices.count - 1];
    return SD_OK;
}

static sd_status quote(edit_finder *e, sd_span span, const char **out) {
    const line_index *index;
    if (!span.source || !span.line)
        return SD_OK;
    SD_TRY(index_lines(e, span.source, &index));
    size_t lines = index->starts.count - 1;
    size_t start = index->starts.at[SD_MIN(span.line, lines) - 1],
           end = index->starts.at[SD_MIN(span.last_line, lines)];
    *out = sd_copy_text(e->arena, span.source->text + start, end - 1 - start);
    return *out ? SD_OK : SD_NO_MEMORY;
}

static void widen(sd_span *span, sd_span more) {
    more.last_line = SD_MAX(more.line, more.last_line);
    if (!span->source)
        *span = more;
    if (span->source != more.source)
        return;
    uint32_t last_line = SD_MAX(span->last_line, more.last_line);
    if (more.line < span->line || (more.line == span->line && more.column < span->column))
        *span = more;
    span->last_line = last_line;
}

/* What was added within a line, or removed from one, is shown against that line's other version. */
static void show_against(const sd_versions *v, uint32_t side, uint32_t neighbour, sd_edit *edit) {
    if (sd_versions_pair(v, side, neighbour) == SD_NONE)
        return;
    uint32_t other = sd_other_side(side);
    sd_span near = v->side[side].nodes[neighbour].is->span, own = edit->span[side];
    if (near.source == own.source && near.line >= own.line && near.line <= own.last_line)
        widen(&edit->span[other], v->side[other].nodes[v->pairs.partner[side][neighbour]].is->span);
}

static void show_neighbours(const sd_versions *v, uint32_t side, uint32_t i, sd_edit *edit) {
    const sd_outline *o = &v->side[side];
    uint32_t parent = o->nodes[i].parent;
    if (parent == SD_NONE)
        return;
    show_against(v, side, parent, edit);
    for (SD_EACH_EDGE(e, o->syntax->graph, i))
        if (o->nodes[o->syntax->graph->edges[e].target].parent == i)
            show_against(v, side, o->syntax->graph->edges[e].target, edit);
}

static sd_status locate(edit_finder *e, const sd_piece *pieces, size_t count, sd_edit *edit) {
    const sd_versions *v = e->versions;
    for (uint32_t side = 0; side < SD_SIDES; side++)
        for (size_t p = 0; p < count; p++) {
            uint32_t i = pieces[p].construct[side];
            if (i != SD_NONE && !goes_with_process(v, side, i))
                widen(&edit->span[side], v->side[side].nodes[i].is->span);
        }
    for (uint32_t side = 0; side < SD_SIDES; side++)
        for (size_t p = 0; p < count; p++)
            if (pieces[p].construct[sd_other_side(side)] == SD_NONE && edit->span[side].source)
                show_neighbours(v, side, pieces[p].construct[side], edit);
    SD_TRY(quote(e, edit->span[SD_OLD], &edit->text[SD_OLD]));
    return quote(e, edit->span[SD_NEW], &edit->text[SD_NEW]);
}

typedef struct {
    uint32_t set, piece;
} member;

static int by_set(const void *first, const void *second) {
    const member *a = first, *b = second;
    return a->set != b->set ? (a->set < b->set ? -1 : 1) : (a->piece < b->piece ? -1 : 1);
}

/* An edit to an inline is found once for each call, but always at the same place. */
static sd_status number_place(edit_finder *e, const sd_edit *edit, uint32_t *out) {
    uint64_t key = 0;
    for (const sd_span *span = edit->span; span < edit->span + SD_SIDES; span++)
        key = sd_hash_next(sd_hash_next(sd_hash_next(key, (uintptr_t)span->source), span->line), span->column);
    return sd_intern(&e->places, &key, sizeof key, out);
}

static sd_status add_edit(edit_finder *e, const sd_piece *pieces, size_t count, sd_interner *groups,
                          uint32_t *const group_of[SD_SIDES], sd_diff *diff) {
    sd_edit edit = {0};
    uint64_t similarity_key;
    uint32_t number;
    SD_TRY(locate(e, pieces, count, &edit));
    SD_TRY(number_place(e, &edit, &number));
    if (number == diff->edits.count) {
        SD_TRY(sd_edit_describe(e->arena, e->versions, pieces, count, &edit.what, &similarity_key));
        SD_TRY(sd_intern(groups, &similarity_key, sizeof similarity_key, &edit.group));
        SD_TRY(SD_PUSH(e->arena, diff->edits, edit));
    }
    for (size_t p = 0; p < count; p++)
        for (uint32_t side = 0; side < SD_SIDES; side++)
            if (pieces[p].construct[side] != SD_NONE)
                group_of[side][pieces[p].construct[side]] = diff->edits.at[number].group;
    return SD_OK;
}

static sd_status add_edits(edit_finder *e, uint32_t *const group_of[SD_SIDES], sd_diff *diff) {
    uint32_t count = (uint32_t)e->pieces.count;
    sd_interner groups = {.arena = e->scratch};
    member *members;
    sd_piece *sorted;
    SD_TRY(SD_NEW(e->scratch, members, count));
    SD_TRY(SD_NEW(e->scratch, sorted, count));
    for (uint32_t p = 0; p < count; p++)
        members[p] = (member){sd_sets_root(e->sets, p), p};
    qsort(members, count, sizeof *members, by_set);
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        for (; end < count && members[end].set == members[first].set; end++)
            sorted[end] = e->pieces.at[members[end].piece];
        SD_TRY(add_edit(e, &sorted[first], end - first, &groups, group_of, diff));
    }
    return SD_OK;
}

sd_status sd_edits_find(sd_arena *arena, sd_arena *scratch, const sd_versions *versions, sd_diff *diff,
                        sd_causes *causes) {
    edit_finder e = {.arena = arena, .scratch = scratch, .versions = versions, .places = {.arena = scratch}};
    uint32_t *group_of[SD_SIDES];
    SD_TRY(find_pieces(&e));
    SD_TRY(sd_sets_new(scratch, (uint32_t)e.pieces.count, &e.sets));
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        join_pieces(&e, side);
        SD_TRY(sd_new_nones(scratch, versions->side[side].count, &group_of[side]));
    }
    SD_TRY(add_edits(&e, group_of, diff));
    return sd_causes_find(scratch, versions, group_of, causes);
}
