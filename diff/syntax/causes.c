#include "diff/syntax/causes.h"

enum { LONGEST_DEFINITION_CHAIN = 64 };

typedef struct {
    const sd_versions *versions;
    uint32_t *const *group_of;
    sd_cause *const *causes;
} cause_finder;

/* Follows constants that are defined by others down to the one that was edited. */
static uint32_t underlying_group(const cause_finder *f, uint32_t side, uint32_t i) {
    for (int step = 0; i != SD_NONE && step < LONGEST_DEFINITION_CHAIN; step++) {
        if (f->group_of[side][i] != SD_NONE)
            return f->group_of[side][i];
        i = sd_edited_constant(f->versions, side, i);
    }
    return SD_NONE;
}

/* A variable with another initial value or size, or a channel with another capacity. An array whose size only follows
 * an edited constant does not count, since its size alone causes no step. */
static bool changes_behaviour(const cause_finder *f, uint32_t side, uint32_t declaration) {
    if (declaration == SD_NONE || f->versions->change[side][declaration] != SD_CHANGED)
        return false;
    const sd_construct *c = f->versions->side[side].nodes[declaration].is;
    bool follows = f->group_of[side][declaration] == SD_NONE && c->traits & SD_TRAIT_ARRAY;
    return c->role == SD_ROLE_CHANNEL || (c->role == SD_ROLE_VARIABLE && !follows);
}

static sd_cause own_cause(const cause_finder *f, uint32_t side, uint32_t i) {
    if (f->group_of[side][i] != SD_NONE)
        return (sd_cause){SD_EDITED, side, i, f->group_of[side][i]};
    uint32_t paster = sd_edited_paster(f->versions, side, i);
    if (paster != SD_NONE && f->group_of[side][paster] != SD_NONE)
        return own_cause(f, side, paster);
    if (f->versions->change[side][i] != SD_SAME)
        return (sd_cause){SD_INDIRECT, side, i, underlying_group(f, side, paster == SD_NONE ? i : paster)};
    sd_lexemes text = f->versions->side[side].nodes[i].text;
    for (uint32_t t = 0; t < text.count; t++)
        if (changes_behaviour(f, side, text.at[t].declaration))
            return (sd_cause){SD_INDIRECT, side, text.at[t].declaration,
                              underlying_group(f, side, text.at[t].declaration)};
    return (sd_cause){SD_UNTOUCHED, side, i, SD_NONE};
}

/* Blames an edited construct for its neighbour's transitions, in both versions, if nothing else explains those. */
static void blame_neighbour(const cause_finder *f, uint32_t side, uint32_t edited, uint32_t neighbour) {
    sd_cause known = f->causes[side][edited];
    uint32_t both[SD_SIDES], edit = known.involvement == SD_EDITED ? known.construct : edited;
    both[side] = neighbour;
    both[sd_other_side(side)] = f->versions->pairs.partner[side][neighbour];
    for (uint32_t s = 0; s < SD_SIDES; s++)
        if (both[s] != SD_NONE && f->causes[s][both[s]].involvement == SD_UNTOUCHED)
            f->causes[s][both[s]] = (sd_cause){SD_ADJACENT, side, edit, known.group};
}

/* Whether a step that leads to this construct ends somewhere else than it did: the terms there do not correspond. */
static bool changes_target(const cause_finder *f, uint32_t side, uint32_t i) {
    const sd_versions *v = f->versions;
    const sd_outline_node *node = &v->side[side].nodes[i];
    if (v->change[side][i] != SD_CHANGED)
        return v->change[side][i] != SD_SAME;
    const sd_outline_node *partner = &v->side[sd_other_side(side)].nodes[v->pairs.partner[side][i]];
    return v->moved[side][i] || node->links.count || strcmp(node->is->kind, partner->is->kind) != 0;
}

/* A new guard removes transitions of the rule below it, so they are seen only on the side without the guard. And an
 * unedited step may lead to an edited construct. */
static void blame_neighbours(const cause_finder *f, uint32_t side) {
    const sd_outline *o = &f->versions->side[side];
    const sd_lts *graph = o->syntax->graph;
    for (size_t k = 0; k < o->top_down.count; k++) {
        uint32_t child = o->top_down.at[k], parent = o->nodes[child].parent;
        for (SD_EACH_EDGE(e, graph, child))
            if (sd_link_is(graph, e, SD_LINK_LEADS_TO) && changes_target(f, side, graph->edges[e].target))
                blame_neighbour(f, side, graph->edges[e].target, child);
        if (o->nodes[parent].is->role != SD_ROLE_RULE)
            continue;
        if (f->versions->pairs.partner[side][parent] == SD_NONE)
            blame_neighbour(f, side, parent, child);
        if (changes_target(f, side, child))
            blame_neighbour(f, side, child, parent);
    }
}

sd_status sd_causes_find(sd_arena *arena, const sd_versions *versions, uint32_t *const group_of[SD_SIDES],
                         sd_causes *causes) {
    *causes = (sd_causes){.versions = versions};
    cause_finder f = {versions, group_of, causes->of};
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        SD_TRY(SD_NEW(arena, causes->of[side], versions->side[side].count));
        for (uint32_t i = 0; i < versions->side[side].count; i++)
            causes->of[side][i] = own_cause(&f, side, i);
    }
    for (uint32_t side = 0; side < SD_SIDES; side++)
        blame_neighbours(&f, side);
    return SD_OK;
}

/* The cause of the nearest construct that differs, among an operand and the compositions around it. */
static sd_cause operand_cause(const sd_causes *causes, uint32_t side, uint32_t rule) {
    const sd_outline_node *nodes = causes->versions->side[side].nodes;
    for (bool composed = false; nodes[rule].parent != SD_NONE; rule = nodes[rule].parent) {
        bool in_composition = sd_has_trait(&nodes[nodes[rule].parent], SD_TRAIT_COMPOSITION);
        composed |= in_composition;
        if (composed && causes->versions->change[side][rule] != SD_SAME)
            return causes->of[side][rule];
        if (!in_composition)
            break;
    }
    return (sd_cause){SD_UNTOUCHED, side, SD_NONE, SD_NONE};
}

sd_cause sd_cause_of_component(const sd_causes *causes, uint32_t side, uint32_t start) {
    const sd_outline *o = &causes->versions->side[side];
    sd_cause best = operand_cause(causes, side, start);
    for (uint32_t i = 0; i < o->count; i++) {
        if (!o->nodes[i].links.count || o->nodes[i].links.at[0].declaration != start)
            continue;
        sd_cause cause = operand_cause(causes, side, i);
        best = cause.involvement > best.involvement ? cause : best;
    }
    return best;
}

static bool schedules(const sd_versions *v, uint32_t side, uint32_t i) {
    const sd_construct *c = v->side[side].nodes[i].is;
    if (c->role == SD_ROLE_LOCATION)
        return v->change[side][i] == SD_CHANGED;
    return c->traits & SD_TRAIT_SCHEDULES;
}

sd_cause sd_cause_of_scheduling(const sd_causes *causes) {
    for (uint32_t side = SD_SIDES; side--;)
        for (uint32_t i = 0; i < causes->versions->side[side].count; i++)
            if (causes->of[side][i].involvement == SD_EDITED && schedules(causes->versions, side, i))
                return causes->of[side][i];
    return (sd_cause){.involvement = SD_UNTOUCHED};
}
