#include "gen/symbolic/relations.h"

#include <assert.h>

enum { WORK_OF_A_RUN = 2 * SD_DD_WORK_PER_STEP, SLOTS_COPIED_PER_WORK = 64 };

/* `count` empty diagrams, as roots. */
static sd_status new_roots(const sd_relations *r, size_t count, sd_ids *out) {
    SD_TRY(SD_NEW(r->arena, out->at, count));
    out->count = out->capacity = count;
    return sd_dd_add_roots(r->d, out);
}

static uint32_t top_of(const sd_layout *layout, sd_list slots, uint32_t top) {
    for (uint32_t i = 0; i < slots.count; i++)
        top = SD_MIN(top, layout->positions[slots.at[i]]);
    return top;
}

/* What a run names as unread may depend on slots that its group does not list. Those always have their initial values,
 * so that the patterns of two runs never overlap. */
static void forget_state(sd_relations *r) {
    for (uint32_t slot = 0; slot < r->model->slot_count; slot++)
        r->state[slot] = r->model->initial[slot];
}

sd_status sd_relations_new(sd_arena *arena, const sd_layout *layout, const sd_model *model, const sd_groups *groups,
                           sd_relations *r) {
    *r = (sd_relations){arena, layout->d, layout, model, groups, .priority_count = 1};
    r->kinds.arena = r->moves.arena = arena;
    for (uint32_t g = 0; g < groups->count; g++)
        r->priority_count = SD_MAX(r->priority_count, groups->at[g].priority + 1);
    r->first_operation = sd_dd_new_operations(r->d, r->priority_count);
    SD_TRY(model->ops->new_stepper(model, arena, &r->stepper));
    SD_TRY(SD_NEW(arena, r->err, 1));
    SD_TRY(SD_NEW(arena, r->last_unread, model->slot_count));
    SD_TRY(SD_NEW(arena, r->state, model->slot_count));
    forget_state(r);
    SD_TRY(SD_NEW(arena, r->tops, sd_top_index(r, r->priority_count, 0)));
    SD_TRY(new_roots(r, sd_top_index(r, r->priority_count, 0), &r->by_top));
    SD_TRY(new_roots(r, 0, &r->by_kind));
    SD_TRY(new_roots(r, groups->count, &r->supports));
    SD_TRY(new_roots(r, groups->count, &r->known));
    SD_TRY(new_roots(r, r->priority_count, &r->idle));
    SD_TRY(new_roots(r, r->priority_count, &r->errors));
    for (uint32_t g = 0; g < groups->count; g++) {
        const sd_group *group = &groups->at[g];
        uint32_t top = top_of(layout, group->writes, top_of(layout, group->reads, (uint32_t)layout->slots.count));
        SD_TRY(SD_PUSH(arena, r->tops[sd_top_index(r, group->priority, top)], g));
        sd_dd_spend(r->d, group->reads.count);
        SD_TRY(sd_dd_assign(r->d, &r->supports.at[g], sd_pattern_of(layout, group->reads, model->initial)));
    }
    return SD_OK;
}

/* ---- One run of a group ---- */

static sd_status intern_kind(sd_relations *r, const sd_move_kind *kind, uint32_t *id) {
    SD_TRY(sd_intern(&r->kinds, kind, sizeof *kind, id));
    if (*id < r->by_kind.count)
        return SD_OK;
    r->has_terminating |= kind->terminates;
    SD_TRY(SD_PUSH(r->arena, r->uses, (sd_kind_use){0}));
    return SD_PUSH(r->arena, r->by_kind, SD_DD_EMPTY);
}

static sd_status find_kind(sd_relations *r, uint32_t group, const sd_move *move, uint32_t *id) {
    sd_move_kind kind = {group, move->label, move->rule, move->terminates, move->fails, 0};
    SD_TRY(intern_kind(r, &kind, id));
    sd_kind_use *use = &r->uses.at[*id];
    kind.repeat = use->run == r->run ? use->repeats + 1 : 0;
    *use = (sd_kind_use){r->run, kind.repeat};
    return kind.repeat ? intern_kind(r, &kind, id) : SD_OK;
}

/* Makes the cells say what the run read. */
static sd_status list_reads(sd_relations *r, uint32_t g) {
    r->cells.count = 0;
    SD_TRY(SD_RESERVE(r->arena, r->cells, r->groups->at[g].reads.count + 1));
    for (size_t i = 0; i < r->moves.unread.count; i++)
        r->last_unread[r->moves.unread.at[i]] = r->run;
    for (const sd_dd_node *n = sd_dd_at(r->d, r->supports.at[g]); n->count; n = sd_dd_at(r->d, n->edges[0].child)) {
        uint32_t slot = r->layout->slots.at[n->level / 2];
        if (r->last_unread[slot] != r->run)
            r->cells.at[r->cells.count++] = (sd_dd_cell){n->level, r->state[slot]};
    }
    return SD_OK;
}

/* Appends a move's pattern to the cells, which begin with those that were read. The last write to a slot counts, and
 * one of the value that was read does not. */
static sd_status add_pattern(sd_relations *r, size_t read_count, const sd_move *move) {
    const sd_write *writes = r->moves.writes.at;
    r->cells.count = read_count;
    SD_TRY(SD_RESERVE(r->arena, r->cells, read_count + move->write_count));
    sd_dd_cell *pattern = r->cells.at + read_count;
    size_t count = 0;
    for (; count < read_count; count++)
        pattern[count] = r->cells.at[count];
    for (uint32_t w = move->first_write; w < move->first_write + move->write_count; w++) {
        assert(r->layout->positions[writes[w].slot] != SD_NONE);
        sd_dd_cell cell = {2 * r->layout->positions[writes[w].slot] + 1, writes[w].value};
        size_t at = count;
        while (at && pattern[at - 1].level >= cell.level)
            at--;
        size_t rest = at + (at < count && pattern[at].level == cell.level);
        bool changes = !at || pattern[at - 1].level != cell.level - 1 || pattern[at - 1].value != cell.value;
        memmove(pattern + at + changes, pattern + rest, (count - rest) * sizeof *pattern);
        count = at + changes + count - rest;
        if (changes)
            pattern[at] = cell;
        r->d->work += (count - at) / 16;
    }
    r->cells.count += count;
    return SD_OK;
}

static sd_status insert(sd_relations *r, sd_dd *set, size_t first_cell) {
    return sd_dd_assign(r->d, set, sd_dd_insert(r->d, *set, r->cells.at + first_cell, r->cells.count - first_cell));
}

/* Runs a group in `r->state`, and adds its moves to `*relation` too. `*read` is the pattern that they hold for. */
static sd_status run_group(sd_relations *r, uint32_t g, sd_dd *relation, sd_dd *read) {
    const sd_group *group = &r->groups->at[g];
    bool active;
    r->moves.unread.count = 0;
    sd_status status = r->groups->moves(r->groups, g, r->stepper, r->state, &r->moves, &active, r->err);
    if (status != SD_RUN_ERROR)
        SD_TRY(status);
    sd_dd_spend(r->d, WORK_OF_A_RUN + r->model->slot_count / SLOTS_COPIED_PER_WORK);
    r->run++;
    if (status == SD_RUN_ERROR)
        r->moves.unread.count = 0;
    SD_TRY(list_reads(r, g));
    SD_TRY(insert(r, read, 0));
    r->has_errors |= status == SD_RUN_ERROR;
    if (status == SD_RUN_ERROR)
        return insert(r, &r->errors.at[group->priority], 0);
    if (active && !r->moves.moves.count)
        return insert(r, &r->idle.at[group->priority], 0);
    for (size_t m = 0, read_count = r->cells.count; m < r->moves.moves.count; m++) {
        uint32_t kind;
        sd_dd_spend(r->d, WORK_OF_A_RUN);
        SD_TRY(find_kind(r, g, &r->moves.moves.at[m], &kind));
        SD_TRY(add_pattern(r, read_count, &r->moves.moves.at[m]));
        SD_TRY(insert(r, &r->by_kind.at[kind], read_count));
        SD_TRY(insert(r, relation, read_count));
    }
    return SD_OK;
}

/* ---- Learning ---- */

static sd_status learn_group(sd_relations *r, uint32_t g, sd_dd states, sd_dd *relation) {
    sd_dd_store *d = r->d;
    sd_dd unknown = sd_dd_exclude(d, sd_dd_project(d, states, r->supports.at[g]), r->known.at[g]);
    if (unknown == SD_DD_EMPTY)
        return d->status;
    SD_DD_HOLD(d, unknown);
    forget_state(r);
    while (unknown != SD_DD_EMPTY) {
        sd_dd read = SD_DD_EMPTY;
        SD_TRY(d->status);
        sd_take_least(r->layout, unknown, r->state);
        SD_TRY(run_group(r, g, relation, &read));
        SD_TRY(sd_dd_assign(d, &r->known.at[g], sd_dd_union(d, r->known.at[g], read)));
        unknown = sd_dd_exclude(d, unknown, read);
        sd_dd_collect_if_due(d);
    }
    return d->status;
}

sd_status sd_learn_at_top(sd_relations *r, uint32_t priority, sd_dd states) {
    size_t top = sd_top_index(r, priority, sd_position_of(r->layout, states));
    SD_DD_HOLD(r->d, states);
    for (size_t i = 0; i < r->tops[top].count; i++)
        SD_TRY(learn_group(r, r->tops[top].at[i], states, &r->by_top.at[top]));
    return SD_OK;
}

static sd_status learn_nodes(sd_relations *r, uint32_t operation, uint32_t priority, sd_dd states) {
    sd_dd ignored;
    if (sd_dd_recall(r->d, operation, states, SD_DD_EMPTY, &ignored))
        return r->d->status;
    SD_TRY(sd_learn_at_top(r, priority, states));
    for (uint32_t i = 0; i < sd_dd_at(r->d, states)->count; i++)
        SD_TRY(learn_nodes(r, operation, priority, sd_dd_at(r->d, states)->edges[i].child));
    sd_dd_remember(r->d, operation, states, SD_DD_EMPTY, SD_DD_EMPTY);
    return SD_OK;
}

sd_status sd_learn(sd_relations *r, uint32_t below, sd_dd states) {
    SD_DD_HOLD(r->d, states);
    for (uint32_t priority = below; priority--;) {
        states = sd_not_preempted(r, priority, states);
        if (states != SD_DD_EMPTY)
            SD_TRY(learn_nodes(r, r->first_operation + priority, priority, states));
    }
    return r->d->status;
}

/* ---- What was learnt ---- */

sd_dd sd_relation_of(const sd_relations *r, uint32_t priority) {
    sd_dd relation = SD_DD_EMPTY;
    for (size_t top = sd_top_index(r, priority + 1, 0); top-- > sd_top_index(r, priority, 0);)
        relation = sd_dd_union(r->d, relation, r->by_top.at[top]);
    return relation;
}

sd_dd sd_not_preempted(const sd_relations *r, uint32_t priority, sd_dd states) {
    for (uint32_t higher = r->priority_count - 1; higher > priority; higher--)
        states = sd_dd_exclude(r->d, sd_dd_exclude(r->d, states, r->idle.at[higher]), sd_relation_of(r, higher));
    return states;
}

sd_dd sd_successors(const sd_relations *r, uint32_t below, sd_dd states) {
    sd_dd targets = SD_DD_EMPTY;
    for (uint32_t priority = 0; priority < below; priority++) {
        sd_dd sources = sd_not_preempted(r, priority, states);
        targets = sd_dd_union(r->d, targets, sd_dd_image(r->d, sources, sd_relation_of(r, priority), NULL));
    }
    return targets;
}
