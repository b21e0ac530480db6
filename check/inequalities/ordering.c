#include "check/inequalities/ordering.h"

#include "base/hash.h"

#include <math.h>

enum { LONGEST_RUN = 1 << 13, MOST_VISITS = 1 << 15 };

/* A depth-first search. */
typedef struct {
    sd_arena *arena;
    sd_proof_task *task;
    const sd_net *net;
    sd_stepper *stepper;
    sd_ids transitions, left; /* those that are counted, and how often each is still to be taken */
    sd_ids choices;
    sd_interner visited; /* hashes of `left` and a state. A collision can only lose a run */
    sd_error ignored;
} search;

static bool holds(const search *s, uint32_t place, const int32_t *state) {
    sd_write value = s->net->places.at[place].value;
    return state[value.slot] == value.value;
}

/* Whether a step that changes so many places is this transition. */
static bool is_transition(const search *s, const sd_transition *arcs, const int32_t *source, const int32_t *target,
                          uint32_t changes) {
    for (const sd_net_arc *arc = arcs->at; arc < arcs->at + arcs->count; arc++) {
        if ((arc->from != SD_NONE && !holds(s, arc->from, source)) || !holds(s, arc->to, target))
            return false;
        changes -= source[arc->slot] != target[arc->slot];
    }
    return !changes;
}

/* An index into `transitions`, or SD_NONE. */
static uint32_t find_transition(const search *s, const int32_t *source, const int32_t *target) {
    uint32_t changes = 0;
    for (uint32_t slot = 0; slot < s->task->model->slot_count; slot++)
        changes += source[slot] != target[slot] && s->net->places_of[slot].count;
    for (uint32_t i = 0; i < s->transitions.count; i++)
        if (s->left.at[i] && is_transition(s, &s->net->transitions.at[s->transitions.at[i]], source, target, changes))
            return i;
    return SD_NONE;
}

static sd_status visit(search *s, const int32_t *state, uint32_t remaining) {
    SD_SCRATCH(scratch);
    const sd_model *model = s->task->model;
    size_t bytes = model->slot_count * sizeof *state;
    sd_moves moves = {.arena = &scratch};
    int32_t *target;
    uint32_t known = sd_interner_count(&s->visited), id;
    uint64_t hash = sd_hash_next(sd_hash_bytes(state, bytes), sd_hash_bytes(s->left.at, s->left.count * sizeof id));
    SD_TRY(sd_intern(&s->visited, &hash, sizeof hash, &id));
    if (id < known)
        return SD_OK;
    sd_status status = model->ops->moves(s->stepper, state, &moves, &s->ignored);
    if (status == SD_RUN_ERROR || !remaining)
        return sd_task_replay(s->task, sd_list_of(&s->choices));
    SD_TRY(status);
    SD_TRY(SD_NEW(&scratch, target, model->slot_count));
    for (uint32_t m = 0; m < moves.moves.count; m++) {
        if (s->task->finding.found || sd_interner_count(&s->visited) > MOST_VISITS)
            break;
        SD_TRY(sd_task_spend(s->task, 2 + (model->slot_count + 2 * s->transitions.count) / 32));
        sd_move_apply(&moves, &moves.moves.at[m], memcpy(target, state, bytes));
        uint32_t taken = find_transition(s, state, target);
        if (taken == SD_NONE)
            continue;
        s->left.at[taken]--;
        SD_TRY(SD_PUSH(s->arena, s->choices, m));
        SD_TRY(visit(s, target, remaining - 1));
        s->choices.count--;
        s->left.at[taken]++;
    }
    return SD_OK;
}

sd_status sd_order_solution(const sd_system *system, const sd_net *net) {
    SD_SCRATCH(scratch);
    sd_proof_task *task = system->task;
    search s = {&scratch, task, net, .visited.arena = &scratch};
    double total = 0;
    SD_TRY(task->model->ops->new_stepper(task->model, &scratch, &s.stepper));
    SD_TRY(SD_RESERVE(&scratch, s.left, 1));
    for (uint32_t t = 0; t < net->transitions.count; t++) {
        double count = round(system->variables.at[sd_count_variable(net, t)].value);
        total += count;
        if (total > LONGEST_RUN)
            return SD_OK;
        if (count <= 0)
            continue;
        SD_TRY(SD_PUSH(&scratch, s.transitions, t));
        SD_TRY(SD_PUSH(&scratch, s.left, (uint32_t)count));
    }
    SD_TRY(sd_ids_append(&scratch, &s.choices, sd_list_of(&task->prefix.choices)));
    return visit(&s, task->start, (uint32_t)total);
}
