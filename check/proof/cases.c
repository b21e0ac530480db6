#include "check/proof/cases.h"

#include <assert.h>

/* The runs for all the cases, and those for one. */
enum { MOST_RUNS = 1 << 16, MOST_ANSWERS = 1 << 8, DEEPEST_CASE = 1 << 10 };
enum { STEPS_OF_A_RUN = 2, SLOTS_PER_STEP = 64, INSTRUCTIONS_PER_STEP = 8 };

/* One listing of cases. */
typedef struct {
    sd_evaluator *e;
    const sd_atom *atom; /* or else the group */
    uint32_t group;
    sd_list reads;
    uint32_t runs;
    bool reaches_tracked; /* an unknown value was written to a tracked slot */
    sd_cases *out;
} listing;

sd_status sd_evaluator_new(sd_arena *arena, sd_proof_task *task, const sd_range *ranges, sd_evaluator **out) {
    const sd_model *model = task->model;
    SD_TRY(SD_NEW(arena, *out, 1));
    sd_evaluator *e = *out;
    *e = (sd_evaluator){.task = task, .ranges = ranges, .arena = arena, .moves.arena = arena};
    SD_TRY(SD_NEW(arena, e->state, model->slot_count));
    SD_TRY(SD_NEW(arena, e->is_open, model->slot_count));
    SD_TRY(SD_NEW(arena, e->marks, model->slot_count));
    memcpy(e->state, task->start, model->slot_count * sizeof *e->state);
    SD_TRY(model->ops->new_stepper(model, arena, &e->stepper));
    model->ops->consult(e->stepper, &e->oracle);
    return SD_OK;
}

unsigned sd_outcomes_of(const sd_cases *cases) {
    unsigned outcomes = 0;
    for (size_t c = 0; c < cases->cases.count; c++)
        outcomes |= cases->cases.at[c].outcomes;
    return outcomes;
}

/* ---- One run ---- */

static bool may_be_unknown(const listing *l, uint32_t slot) {
    return l->atom || sd_holds_data(l->e->task->model, slot);
}

/* A slot that cannot be unknown holds its start value instead, which a run must then not read. */
static void open_slot(listing *l, uint32_t slot) {
    l->e->is_open[slot] = true;
    l->e->state[slot] = may_be_unknown(l, slot) ? sd_unknown_from(slot) : l->e->task->start[slot];
}

/* The first such slot that the last run did read, or SD_NONE. */
static uint32_t first_misread(const listing *l, bool has_unread) {
    sd_evaluator *e = l->e;
    e->mark++;
    for (size_t i = 0; has_unread && i < e->moves.unread.count; i++)
        e->marks[e->moves.unread.at[i]] = e->mark;
    for (const uint32_t *slot = l->reads.at; slot != l->reads.at + l->reads.count; slot++)
        if (e->is_open[*slot] && !may_be_unknown(l, *slot) && e->marks[*slot] != e->mark)
            return *slot;
    return SD_NONE;
}

/* Copies a move of the last run, with the last write to each slot. */
static sd_status keep_move(listing *l, sd_move move) {
    sd_evaluator *e = l->e;
    sd_moves *out = &l->out->moves;
    const sd_write *writes = sd_writes_of(&e->moves, &move);
    move.first_write = (uint32_t)out->writes.count;
    e->mark++;
    for (uint32_t w = move.write_count; w-- > 0;) {
        uint32_t slot = writes[w].slot, source = sd_source_of_unknown(writes[w].value, e->task->model->slot_count);
        if (e->marks[slot] == e->mark)
            continue;
        e->marks[slot] = e->mark;
        l->reaches_tracked = source != SD_NONE && e->is_tracked && e->is_tracked[slot];
        if (l->reaches_tracked || (source != SD_NONE && sd_oracle_lists(&e->oracle, source)))
            return sd_oracle_need(&e->oracle, source);
        SD_TRY(SD_PUSH(out->arena, out->writes, writes[w]));
    }
    move.write_count = (uint32_t)out->writes.count - move.first_write;
    return SD_PUSH(out->arena, out->moves, move);
}

static sd_status run(listing *l, sd_case *into) {
    sd_evaluator *e = l->e;
    const sd_groups *groups = e->task->groups;
    bool active = false;
    e->oracle.branch_count = e->oracle.instructions = 0;
    e->moves.unread.count = e->moves.moves.count = 0;
    sd_status status = l->atom ? sd_condition_holds(e->stepper, l->atom, e->state, &active, &e->ignored)
                               : groups->moves(groups, l->group, e->stepper, e->state, &e->moves, &active, &e->ignored);
    SD_TRY(status == SD_RUN_ERROR || status == SD_NEEDS_VALUE ? SD_OK : status);
    l->runs++;
    SD_TRY(sd_task_spend(e->task, STEPS_OF_A_RUN + e->moves.moves.count +
                                      (e->task->model->slot_count + 4 * l->reads.count) / SLOTS_PER_STEP +
                                      e->oracle.instructions / INSTRUCTIONS_PER_STEP));
    uint32_t misread = first_misread(l, status != SD_RUN_ERROR);
    if (misread != SD_NONE)
        return sd_oracle_need(&e->oracle, misread);
    if (status != SD_OK) {
        into->outcomes |= SD_MAY_ERR;
        return status == SD_RUN_ERROR ? SD_OK : status;
    }
    into->outcomes |= !active ? SD_MAY_BE_INACTIVE : l->atom || e->moves.moves.count ? SD_MAY_MOVE : SD_MAY_IDLE;
    for (size_t m = 0; m < e->moves.moves.count; m++)
        SD_TRY(keep_move(l, e->moves.moves.at[m]));
    return SD_OK;
}

/* ---- Cases ---- */

/* Adds the case of the values that are being tried, unless a run needs another. */
static sd_status add_case(listing *l) {
    sd_evaluator *e = l->e;
    sd_cases *out = l->out;
    sd_case added = {(uint32_t)out->reads.count, (uint32_t)e->tried.count,
                     .first_move = (uint32_t)out->moves.moves.count};
    uint32_t answers = 0;
    e->oracle.answered = 0;
    do {
        if (answers++ == MOST_ANSWERS)
            return sd_oracle_need(&e->oracle, e->oracle.branches->slot);
        SD_TRY(run(l, &added));
    } while (sd_oracle_advance(&e->oracle));
    added.move_count = (uint32_t)out->moves.moves.count - added.first_move;
    for (size_t i = 0; i < e->tried.count; i++)
        SD_TRY(SD_PUSH(out->moves.arena, out->reads, e->tried.at[i]));
    return SD_PUSH(out->moves.arena, out->cases, added);
}

/* Of the slots that are being tried, the one with the largest range; one that may be unknown if there is any. */
static uint32_t widest_tried(const listing *l) {
    uint32_t widest = SD_NONE;
    uint64_t most = 0;
    for (size_t i = 0; i < l->e->tried.count; i++) {
        uint32_t slot = l->e->tried.at[i].slot;
        uint64_t size = l->e->ranges[slot].count,
                 width = size > 1 && may_be_unknown(l, slot) ? size + UINT32_MAX : size;
        widest = width > most ? slot : widest;
        most = SD_MAX(most, width);
    }
    return widest;
}

/* SD_NEEDS_VALUE names the obstacle. */
static sd_status add_cases(listing *l) {
    sd_evaluator *e = l->e;
    sd_moves *moves = &l->out->moves;
    size_t move_count = moves->moves.count, write_count = moves->writes.count;
    if (l->runs > MOST_RUNS || e->tried.count > DEEPEST_CASE)
        return sd_oracle_need(&e->oracle, widest_tried(l));
    sd_status status = add_case(l);
    uint32_t slot = e->oracle.needed;
    if (status != SD_NEEDS_VALUE)
        return status;
    if (slot == SD_NONE) /* too long, which it may not be with fewer unknown values */
        slot = e->oracle.branch_count ? e->oracle.branches->slot : widest_tried(l);
    if (slot == SD_NONE || l->reaches_tracked || !e->is_open[slot] || !e->ranges[slot].count)
        return sd_oracle_need(&e->oracle, slot);
    moves->moves.count = move_count;
    moves->writes.count = write_count;
    e->is_open[slot] = false;
    SD_TRY(SD_PUSH(e->arena, e->tried, (sd_write){.slot = slot}));
    for (size_t v = 0; v < e->ranges[slot].count; v++) {
        e->state[slot] = e->tried.at[e->tried.count - 1].value = e->ranges[slot].at[v];
        SD_TRY(add_cases(l));
    }
    e->tried.count--;
    open_slot(l, slot);
    return SD_OK;
}

static void clear(sd_cases *cases) {
    cases->cases.count = cases->reads.count = cases->moves.moves.count = cases->moves.writes.count = 0;
}

static sd_status make_coarse(const listing *l) {
    sd_moves *moves = &l->out->moves;
    sd_list writes = l->atom ? (sd_list){0} : l->e->task->groups->at[l->group].writes;
    clear(l->out);
    for (uint32_t i = 0; i < writes.count; i++)
        SD_TRY(SD_PUSH(moves->arena, moves->writes, (sd_write){writes.at[i], sd_unknown_from(writes.at[i])}));
    SD_TRY(
        SD_PUSH(moves->arena, moves->moves, (sd_move){.label = SD_NONE, .write_count = writes.count, .fails = true}));
    return SD_PUSH(moves->arena, l->out->cases, (sd_case){.move_count = 1, .outcomes = SD_MAY_DO_ANYTHING});
}

static sd_status list_cases(listing *l, const bool *is_known, const int32_t *state) {
    sd_evaluator *e = l->e;
    for (const uint32_t *slot = l->reads.at; slot != l->reads.at + l->reads.count; slot++) {
        if (is_known && is_known[*slot])
            e->state[*slot] = state[*slot];
        else
            open_slot(l, *slot);
    }
    clear(l->out);
    e->tried.count = 0;
    sd_status status = add_cases(l);
    for (const uint32_t *slot = l->reads.at; slot != l->reads.at + l->reads.count; slot++) {
        e->is_open[*slot] = false;
        e->state[*slot] = e->task->start[*slot];
    }
    l->out->is_coarse = status == SD_NEEDS_VALUE;
    if (!l->out->is_coarse)
        return status;
    uint32_t needed = e->oracle.needed;
    l->out->obstacle = needed != SD_NONE && is_known && is_known[needed] ? SD_NONE : needed;
    return make_coarse(l);
}

sd_status sd_cases_of_group(sd_evaluator *e, uint32_t group, const bool *is_known, const int32_t *state,
                            sd_cases *out) {
    assert(group < e->task->groups->count);
    return list_cases(&(listing){e, .group = group, .reads = e->task->groups->at[group].reads, .out = out}, is_known,
                      state);
}

sd_status sd_cases_of_atom(sd_evaluator *e, const sd_atom *atom, sd_cases *out) {
    assert(!atom->event);
    return list_cases(&(listing){e, atom, .reads = {atom->reads, atom->read_count}, .out = out}, NULL, NULL);
}
