#include "check/proof/task.h"

#include "base/memory.h"
#include "check/search/search.h"

enum { LONGEST_PREFIX = 256, STEPS_BETWEEN_POLLS = 1 << 18, MOST_NAMES = 6 };

/* It stops before a termination, so that a stuck start is a deadlock. A run-time error is left to the replay. */
static sd_status find_prefix(sd_arena *arena, sd_proof_task *task) {
    SD_SCRATCH(scratch);
    const sd_model *model = task->model;
    sd_prefix *prefix = &task->prefix;
    sd_moves moves = {.arena = &scratch};
    sd_stepper *stepper;
    sd_error ignored;
    int32_t *state;
    SD_TRY(model->ops->new_stepper(model, &scratch, &stepper));
    SD_TRY(SD_NEW(arena, state, model->slot_count));
    task->start = memcpy(state, model->initial, model->slot_count * sizeof *state);
    for (;;) {
        for (uint32_t slot = 0; slot < model->slot_count; slot++)
            SD_TRY(SD_PUSH(arena, prefix->states, state[slot]));
        sd_status status = model->ops->moves(stepper, state, &moves, &ignored);
        if (status != SD_OK)
            return status == SD_RUN_ERROR ? SD_OK : status;
        const sd_move *only = moves.moves.count == 1 ? moves.moves.at : NULL;
        if (!only || only->terminates || only->fails || prefix->labels.count == LONGEST_PREFIX)
            return SD_OK;
        SD_TRY(SD_PUSH(arena, prefix->labels, only->label));
        SD_TRY(SD_PUSH(arena, prefix->choices, 0));
        sd_move_apply(&moves, only, state);
    }
}

sd_status sd_task_prepare(sd_arena *arena, sd_proof_task *task) {
    task->model = task->problem->model;
    SD_TRY(sd_model_groups(arena, task->model, &task->groups, task->err));
    SD_TRY(sd_goal_predicate(arena, task->problem, &task->goal, task->err));
    SD_TRY(find_prefix(arena, task));
    return sd_task_replay(task, sd_list_of(&task->prefix.choices));
}

sd_status sd_task_spend(sd_proof_task *task, uint64_t steps) {
    task->steps += steps;
    if (task->steps >= task->next_poll) {
        task->next_poll = task->steps + STEPS_BETWEEN_POLLS;
        sd_progress(task->search.observer, "proving", 0);
        task->is_at_memory_bound = sd_memory_used() > task->search.max_resident;
        if (task->is_at_memory_bound)
            return SD_NO_MEMORY;
    }
    return task->steps > task->budget ? SD_OUT_OF_STEPS : SD_OK;
}

sd_status sd_task_replay(sd_proof_task *task, sd_list choices) {
    SD_TRY(sd_task_spend(task, choices.count * (uint64_t)(1 + task->model->slot_count / 8)));
    return sd_search_along(task->arena, task->problem, &task->search, choices, &task->finding, task->err);
}

sd_status sd_task_name_slots(const sd_proof_task *task, sd_list slots, sd_text *out) {
    SD_SCRATCH(scratch);
    uint32_t named = 0;
    for (uint32_t i = 0; i < slots.count && named < MOST_NAMES; i++) {
        sd_reading reading = {0};
        SD_TRY(
            task->model->ops->describe_whole(task->model, &scratch, slots.at[i], task->start[slots.at[i]], &reading));
        if (reading.name)
            sd_text_printf(out, "%s%s", named++ ? ", " : "", reading.name);
    }
    if (named < slots.count)
        sd_text_printf(out, "%s%s%s", named ? " and " : "", sd_grouped(slots.count - named).text,
                       named ? " more" : " without a name");
    return SD_OK;
}
