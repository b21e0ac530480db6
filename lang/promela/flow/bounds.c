/* A type has as many processes as are active, and as all others can start in their lives. To count what one process can
 * start, its own automaton is explored with the variables that it alone writes, while every other value is unknown. So
 * the usual loop in `init` is counted exactly. */
#include "lang/promela/flow/bounds.h"

#include "lang/promela/flow/flow.h"

enum { MOST_TRACKED = 16, MOST_STATES = 20000 };

#define UNKNOWN INT64_MIN

typedef struct {
    int64_t place, started;
    int64_t values[MOST_TRACKED];
} state;

typedef struct {
    const pml_process *process, *child;
    const pml_leaf *tracked[MOST_TRACKED];
    uint32_t tracked_count;
    bool *can_start; /* by place: whether a `run` of the child can still come */
    sd_interner states;
    state current;
} counter;

static uint32_t index_of(const counter *c, const pml_leaf *leaf) {
    for (uint32_t i = 0; i < c->tracked_count; i++)
        if (c->tracked[i] == leaf)
            return i;
    return SD_NONE;
}

static bool known_value(const void *context, const pml_expr *cell, int32_t *out) {
    const counter *c = context;
    uint32_t i = index_of(c, cell->leaf);
    if (i == SD_NONE || c->current.values[i] == UNKNOWN)
        return false;
    *out = (int32_t)c->current.values[i];
    return true;
}

static int64_t stored_value(const counter *c, const pml_leaf *leaf, const pml_expr *value) {
    int32_t known = 0;
    if (value && !sd_pml_value(value, known_value, c, &known))
        return UNKNOWN;
    return pml_truncate(pml_last_of(leaf)->scalar, known);
}

/* ---- What to track ---- */

static bool writes(const pml_process *process, const pml_leaf *leaf) {
    for (size_t i = 0; i < process->nodes.count; i++)
        if (pml_writes(process->nodes.at[i], leaf))
            return true;
    return false;
}

static bool is_its_own(const pml_program *program, const pml_process *process, const pml_leaf *leaf) {
    if (leaf->variable->owner)
        return leaf->variable->owner == process;
    bool is_alone = process->active == 1 && !process->is_started;
    for (size_t i = 0; i < program->processes.count; i++)
        if ((program->processes.at[i] != process || !is_alone) && writes(program->processes.at[i], leaf))
            return false;
    return true;
}

static void track_named(const pml_program *program, counter *c, const pml_expr *e) {
    if (e->kind == PML_CELL && e->leaf->cell_count == 1 && c->tracked_count < MOST_TRACKED &&
        index_of(c, e->leaf) == SD_NONE && is_its_own(program, c->process, e->leaf)) {
        const pml_declaration *d = pml_last_of(e->leaf);
        c->current.values[c->tracked_count] =
            e->leaf->variable->is_parameter || d->channel
                ? UNKNOWN
                : stored_value(&(counter){0}, e->leaf, d->initial.count ? *d->initial.at : NULL);
        c->tracked[c->tracked_count++] = e->leaf;
    }
    for (size_t i = 0; i < e->operands.count && e->kind != PML_REMOTE; i++)
        track_named(program, c, e->operands.at[i]);
}

static void track_guards(const pml_program *program, counter *c) {
    for (size_t p = PML_FIRST_PLACE; p < c->process->places.count; p++) {
        const pml_place *place = &c->process->places.at[p];
        for (size_t i = 0; i < place->steps.count && c->can_start[p]; i++)
            if (place->steps.at[i].node->kind == PML_CONDITION)
                track_named(program, c, place->steps.at[i].node->expr);
    }
}

static void find_starting_places(counter *c) {
    for (bool grew = true; grew;) {
        grew = false;
        for (size_t p = c->process->places.count; p-- > PML_FIRST_PLACE;) {
            const pml_place *place = &c->process->places.at[p];
            for (size_t i = 0; i < place->steps.count && !c->can_start[p]; i++) {
                const pml_node *step = place->steps.at[i].node;
                grew |= c->can_start[p] = step->started == c->child || c->can_start[step->target];
            }
        }
    }
}

/* ---- Counting ---- */

static sd_status take(counter *c, const pml_node *step) {
    state before = c->current;
    uint32_t id;
    for (size_t t = 0; t < step->targets.count; t++) {
        uint32_t i = index_of(c, step->targets.at[t]->leaf);
        if (i != SD_NONE)
            c->current.values[i] =
                step->kind == PML_ASSIGN ? stored_value(c, c->tracked[i], step->values.at[t]) : UNKNOWN;
    }
    c->current.place = step->target;
    c->current.started += step->started == c->child;
    SD_TRY(sd_intern(&c->states, &c->current, sizeof c->current, &id));
    c->current = before;
    return SD_OK;
}

static sd_status expand(counter *c) {
    const pml_place *place = &c->process->places.at[c->current.place];
    bool surely_enabled = false;
    for (size_t i = 0; i < place->steps.count; i++) {
        const pml_node *step = place->steps.at[i].node;
        int32_t holds;
        bool is_known = step->kind == PML_CONDITION && sd_pml_value(step->expr, known_value, c, &holds);
        bool yields = step->kind == PML_ELSE && surely_enabled && (!pml_is_inner_else(step) || place->node->d_step);
        if (!yields && (!is_known || holds))
            SD_TRY(take(c, step));
        surely_enabled |= is_known && holds;
    }
    return SD_OK;
}

/* SD_NONE if there are too many states. */
static sd_status explore(counter c, uint32_t *most) {
    SD_SCRATCH(scratch);
    uint32_t id;
    c.states = (sd_interner){.arena = &scratch};
    c.current.place = PML_FIRST_PLACE;
    SD_TRY(sd_intern(&c.states, &c.current, sizeof c.current, &id));
    for (*most = 0; id < sd_interner_count(&c.states) && *most < PML_MAX_PROCESSES; id++) {
        if (id == MOST_STATES) {
            *most = SD_NONE;
            break;
        }
        c.current = *(const state *)sd_interned(&c.states, id);
        *most = SD_MAX(*most, (uint32_t)c.current.started);
        if (c.can_start[c.current.place])
            SD_TRY(expand(&c));
    }
    return SD_OK;
}

/* How many children one process can start. */
static sd_status count_children(const pml_program *program, const pml_process *process, const pml_process *child,
                                uint32_t *out) {
    SD_SCRATCH(scratch);
    counter blind = {.process = process, .child = child};
    SD_TRY(SD_NEW(&scratch, blind.can_start, process->places.count));
    find_starting_places(&blind);
    SD_TRY(explore(blind, out));
    counter tracking = blind;
    uint32_t tracked = *out;
    track_guards(program, &tracking);
    if (*out > 1)
        SD_TRY(explore(tracking, &tracked));
    *out = SD_MIN(SD_MIN(*out, tracked), PML_MAX_PROCESSES);
    return SD_OK;
}

typedef struct {
    uint32_t parent, child, count;
} kinship;

typedef SD_VEC(kinship) kinships;

static sd_status add_kinships(sd_arena *arena, const pml_program *program, const pml_process *parent, kinships *out) {
    size_t first = out->count;
    for (size_t i = 0; i < parent->nodes.count; i++) {
        const pml_process *child = parent->nodes.at[i]->started;
        for (size_t k = first; k < out->count && child; k++)
            child = out->at[k].child == child->number ? NULL : child;
        if (!child)
            continue;
        kinship found = {parent->number, child->number, 0};
        SD_TRY(count_children(program, parent, child, &found.count));
        SD_TRY(SD_PUSH(arena, *out, found));
    }
    return SD_OK;
}

sd_status sd_pml_find_bounds(sd_arena *arena, const pml_program *program, uint32_t **out) {
    SD_SCRATCH(scratch);
    size_t count = program->processes.count;
    kinships all = {0};
    uint32_t *sums;
    SD_TRY(SD_NEW(arena, *out, count));
    SD_TRY(SD_NEW(&scratch, sums, count));
    for (size_t i = 0; i < count; i++)
        SD_TRY(add_kinships(&scratch, program, program->processes.at[i], &all));
    for (bool grew = true; grew;) {
        grew = false;
        for (size_t i = 0; i < count; i++)
            sums[i] = program->processes.at[i]->active;
        for (const kinship *k = all.at; k && k != all.at + all.count; k++)
            sums[k->child] = SD_MIN(sums[k->child] + (*out)[k->parent] * k->count, PML_MAX_PROCESSES);
        for (size_t i = 0; i < count; i++) {
            grew |= sums[i] > (*out)[i];
            (*out)[i] = sums[i];
        }
    }
    return SD_OK;
}
