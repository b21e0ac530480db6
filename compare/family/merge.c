#include "compare/family/merge.h"

#include "compare/family/tree.h"
#include "diff/diff.h"
#include "lts/builder.h"
#include "lts/formats/table.h"

typedef struct {
    uint32_t source, label, target;
} transition;

typedef struct {
    sd_arena *arena, *scratch;
    const sd_family *family;
    sd_ids states;  /* as in sd_merged */
    sd_ids founder; /* by state: the member that added it */
    sd_interner labels, transitions;
    SD_VEC(sd_member_set) owners; /* by transition */
    uint32_t initial;
} merger;

/* A state has the values of the member that added it, which guide the matching. */
static sd_status add_attributes(sd_arena *arena, const merger *m, sd_lts *lts) {
    sd_table table = sd_table_start(arena);
    for (uint32_t s = 0, column; s < lts->state_count; s++) {
        const sd_lts *own = m->family->members.at[m->founder.at[s]].lts;
        for (const sd_attribute *a = own->attributes; a != own->attributes + own->attribute_count; a++) {
            const char *text = sd_value_at(a, m->states.at[s * m->family->members.count + m->founder.at[s]])->text;
            SD_TRY(sd_table_column_named(&table, a->name, strlen(a->name), a->kind, &column));
            SD_TRY(sd_table_set_text(&table, column, s, text ? text : ""));
        }
    }
    return sd_table_finish(&table, lts);
}

static sd_status build(sd_arena *arena, const merger *m, sd_lts **out) {
    sd_builder builder = sd_builder_start(arena);
    for (uint32_t t = 0; t < sd_interner_count(&m->transitions); t++) {
        const transition *next = sd_interned(&m->transitions, t);
        SD_TRY(sd_builder_add(&builder, next->source, m->labels.keys.at[next->label], next->target));
    }
    SD_TRY(sd_builder_finish(&builder, (uint32_t)m->founder.count, m->initial, out));
    (*out)->name = "the merge";
    (*out)->mealy = m->family->members.at[0].lts->mealy;
    return SD_OK;
}

/* Gives each of the member's states its place in the merge, or SD_NONE. */
static sd_status match(const merger *m, const sd_lts *lts, const sd_diff_options *options, uint32_t *places,
                       sd_error *err) {
    SD_SCRATCH(scratch);
    sd_lts *merged;
    const sd_diff *diff;
    SD_TRY(build(&scratch, m, &merged));
    SD_TRY(add_attributes(&scratch, m, merged));
    SD_TRY(sd_diff_new(&scratch, merged, lts, options, &diff, err));
    memcpy(places, diff->states[SD_NEW].partner, lts->state_count * sizeof *places);
    return SD_OK;
}

static sd_status add_member(merger *m, uint32_t member, const sd_diff_options *options, sd_error *err) {
    SD_SCRATCH(scratch);
    const sd_lts *lts = m->family->members.at[member].lts;
    size_t count = m->family->members.count;
    uint32_t *places;
    SD_TRY(sd_new_nones(&scratch, lts->state_count, &places));
    if (m->founder.count)
        SD_TRY(match(m, lts, options, places, err));
    else
        m->initial = lts->initial;
    for (uint32_t s = 0; s < lts->state_count; s++) {
        if (places[s] == SD_NONE) {
            if ((m->founder.count + 1) * count > SD_MAX_STATES)
                return SD_NO_MEMORY;
            places[s] = (uint32_t)m->founder.count;
            SD_TRY(SD_PUSH(m->scratch, m->founder, member));
            SD_TRY(sd_ids_cover(m->arena, &m->states, (uint32_t)(m->founder.count * count - 1)));
        }
        m->states.at[places[s] * count + member] = s;
    }
    for (uint32_t s = 0, id; s < lts->state_count; s++) {
        for (SD_EACH_EDGE(e, lts, s)) {
            transition next = {.source = places[s], .target = places[lts->edges[e].target]};
            SD_TRY(sd_intern_text(&m->labels, lts->labels[lts->edges[e].label], &next.label));
            SD_TRY(sd_intern(&m->transitions, &next, sizeof next, &id));
            if (id == m->owners.count)
                SD_TRY(SD_PUSH(m->scratch, m->owners, (sd_member_set){0}));
            sd_add_member(&m->owners.at[id], member);
        }
    }
    return SD_OK;
}

static sd_status finish(const merger *m, sd_merged *out) {
    uint32_t count = (uint32_t)m->family->members.count;
    sd_lts *lts;
    sd_member_set *edges;
    bool *is_disputed;
    SD_TRY(build(m->arena, m, &lts));
    SD_TRY(SD_NEW(m->arena, edges, lts->edge_count));
    SD_TRY(SD_NEW(m->arena, is_disputed, lts->edge_count));
    *out = (sd_merged){.lts = lts, .states = m->states.at, .edges = edges, .is_disputed = is_disputed};
    for (uint32_t s = 0; s < lts->state_count; s++) {
        for (SD_EACH_EDGE(e, lts, s)) {
            transition key = {s, sd_interner_find_text(&m->labels, lts->labels[lts->edges[e].label]),
                              lts->edges[e].target};
            bool is_common = true;
            edges[e] = m->owners.at[sd_interner_find(&m->transitions, &key, sizeof key)];
            for (uint32_t member = 0; member < count; member++) {
                uint32_t own = m->states.at[s * count + member];
                bool is_expanded = own != SD_NONE && !(m->family->members.at[member].lts->flags[own] & SD_STATE_OPEN);
                is_common &= sd_has_member(&edges[e], member);
                is_disputed[e] |= is_expanded && !sd_has_member(&edges[e], member);
            }
            out->common += is_common;
            out->disputed += is_disputed[e];
        }
    }
    return SD_OK;
}

sd_status sd_merge_members(sd_arena *arena, const sd_diff_options *options, sd_family *family, sd_error *err) {
    SD_SCRATCH(scratch);
    merger m = {arena, &scratch, family, .labels = {.arena = &scratch}, .transitions = {.arena = &scratch}};
    sd_ids classes;
    SD_TRY(sd_classes_in_order(&scratch, family, &classes));
    for (size_t c = 0; c < classes.count; c++) {
        const sd_ids *members = &family->classes.at[classes.at[c]].members;
        for (size_t i = 0; i < members->count; i++)
            SD_TRY(add_member(&m, members->at[i], options, err));
    }
    return finish(&m, &family->merged);
}
