#include "compare/versions/unread.h"

#include "base/ids.h"
#include "base/intern.h"
#include "base/text.h"

typedef struct {
    sd_arena *arena;
    const sd_lts *const *files;
    sd_annotated kind;
    uint32_t rows[SD_SIDES];
    const uint32_t *partner[SD_SIDES]; /* by row; a row past the other side's last is no partner */
    sd_scope *scope;
} comparer;

/* Pairs the edges that have one label and matched ends. The diff's own pairs are of LTSs that options have changed. */
static sd_status pair_edges(sd_arena *arena, const sd_diff *diff, comparer *c) {
    sd_interner labels = {.arena = arena}, keys = {.arena = arena};
    sd_ids first_free = {0}; /* by key, the head of a list of OLD's edges */
    uint32_t *partner[SD_SIDES], *next_free;
    SD_TRY(SD_NEW(arena, next_free, c->rows[SD_OLD]));
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        const sd_lts *lts = c->files[side];
        SD_TRY(sd_new_nones(arena, c->rows[side], &partner[side]));
        c->partner[side] = partner[side];
        for (uint32_t i = 0; i < lts->edge_count; i++) {
            uint32_t e = side == SD_OLD ? lts->edge_count - 1 - i : i, id;
            uint32_t key[] = {sd_lts_source(lts, e), lts->edges[e].target, 0};
            for (size_t end = 0; end < 2 && side == SD_NEW; end++)
                key[end] = diff->states[SD_NEW].partner[key[end]];
            SD_TRY(sd_intern_text(&labels, lts->labels[lts->edges[e].label], &key[2]));
            SD_TRY(sd_intern(&keys, key, sizeof key, &id));
            SD_TRY(sd_ids_cover(arena, &first_free, id));
            uint32_t *head = &first_free.at[id];
            if (side == SD_OLD) {
                next_free[e] = *head;
                *head = e;
            } else if (*head != SD_NONE) {
                partner[SD_NEW][e] = *head;
                partner[SD_OLD][*head] = e;
                *head = next_free[*head];
            }
        }
    }
    return SD_OK;
}

static sd_status name_row(const comparer *c, uint32_t side, uint32_t row, const char **out) {
    const sd_lts *lts = c->files[side];
    char buffers[2][SD_STATE_NAME_SIZE];
    if (c->kind == SD_OF_GRAPH)
        return sd_format(c->arena, out, "the graph");
    if (c->kind == SD_OF_STATES)
        return sd_format(c->arena, out, "state %s", sd_lts_state_name(lts, row, buffers[0]));
    return sd_format(c->arena, out, "%s -> %s", sd_lts_state_name(lts, sd_lts_source(lts, row), buffers[0]),
                     sd_lts_state_name(lts, lts->edges[row].target, buffers[1]));
}

static const char *text_at(const sd_attribute *column, uint32_t row) {
    return column ? sd_value_at(column, row)->text : NULL;
}

/* Records the first row that differs, looking at NEW first. Either column may be NULL. */
static sd_status compare_columns(const comparer *c, const sd_attribute *const columns[SD_SIDES]) {
    SD_SCRATCH(scratch);
    for (uint32_t side = SD_SIDES; side-- > 0;) {
        const sd_attribute *other = columns[!side];
        sd_interner others = {.arena = &scratch};
        for (uint32_t v = 0, id; other && v < other->value_count; v++)
            SD_TRY(sd_intern_text(&others, other->values[v].text ? other->values[v].text : "", &id));
        for (uint32_t row = 0; columns[side] && row < c->rows[side]; row++) {
            uint32_t partner = c->partner[side][row];
            bool is_paired = partner < c->rows[!side];
            sd_unread unread = {.attribute = columns[side]->name};
            const char *own = unread.value[side] = text_at(columns[side], row);
            unread.value[!side] = is_paired ? text_at(other, partner) : NULL;
            if (is_paired ? sd_same_text(own, unread.value[!side])
                          : !own || sd_interner_find_text(&others, own) != SD_NONE)
                continue;
            SD_TRY(name_row(c, side, row, &unread.of));
            return SD_PUSH(c->arena, c->scope->unread, unread);
        }
    }
    return SD_OK;
}

static sd_status compare_kind(const comparer *c) {
    SD_SCRATCH(scratch);
    sd_interner names = {.arena = &scratch};
    const sd_annotations *annotations[] = {c->files[SD_OLD]->annotations, c->files[SD_NEW]->annotations};
    const sd_attribute *(*pairs)[SD_SIDES];
    SD_TRY(SD_NEW(&scratch, pairs, (size_t)annotations[SD_OLD]->count[c->kind] + annotations[SD_NEW]->count[c->kind]));
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        for (uint32_t i = 0, id; i < annotations[side]->count[c->kind]; i++) {
            const sd_attribute *column = &annotations[side]->columns[c->kind][i];
            SD_TRY(sd_intern_text(&names, column->name, &id));
            pairs[id][side] = column;
        }
    }
    for (uint32_t id = 0; id < sd_interner_count(&names); id++)
        SD_TRY(compare_columns(c, pairs[id]));
    return SD_OK;
}

sd_status sd_find_unread(sd_arena *arena, const sd_lts *const files[SD_SIDES], const sd_diff *diff, sd_scope *scope) {
    static const uint32_t the_graph = 0;
    SD_SCRATCH(scratch);
    const sd_lts *old = files[SD_OLD], *new = files[SD_NEW];
    if (!old || !new || !old->annotations || !new->annotations)
        return SD_OK;
    assert(old->state_count <= diff->lts[SD_OLD]->state_count && new->state_count <= diff->lts[SD_NEW]->state_count);
    SD_TRY(compare_kind(&(comparer){arena,
                                    files,
                                    SD_OF_STATES,
                                    {old->state_count, new->state_count},
                                    {diff->states[SD_OLD].partner, diff->states[SD_NEW].partner},
                                    scope}));
    comparer edges = {arena, files, SD_OF_EDGES, {old->edge_count, new->edge_count}, .scope = scope};
    if (old->annotations->count[SD_OF_EDGES] || new->annotations->count[SD_OF_EDGES]) {
        SD_TRY(pair_edges(&scratch, diff, &edges));
        SD_TRY(compare_kind(&edges));
    }
    return compare_kind(&(comparer){arena, files, SD_OF_GRAPH, {1, 1}, {&the_graph, &the_graph}, scope});
}
