#include "check/census.h"

#include "check/property/monitors.h"
#include "gen/auto.h"

/* A shortest path can cost a census far more than its counts, and has no budget. So the rival looks for one only after
 * the search has made so many transitions, which takes some seconds. */
enum { TRANSITIONS_BEFORE_PATH = 1 << 24 };

struct sd_census_check {
    sd_arena *arena;
    const sd_problem *problem;
    const sd_input *input;
    const sd_gen_options *gen;
    sd_contest *contest;

    /* Of the winner. */
    sd_found found;
    sd_state_path path; /* once it was looked for */
    sd_error error;
};

/* ---- Taking the census ---- */

static sd_status load(void *context, sd_arena *arena, sd_census_task *task, void **data, sd_error *err) {
    (void)data;
    const sd_census_check *check = context;
    const sd_problem *copy;
    SD_TRY(sd_problem_copy(arena, check->problem, check->input, check->gen, &copy, err));
    sd_property_kind kind = check->problem->property.kind;
    sd_goal *goal;
    SD_TRY(SD_NEW(arena, goal, 1));
    goal->kind = kind == SD_DEADLOCK_FREE ? SD_GOAL_DEADLOCK : kind == SD_ASSERTS ? SD_GOAL_FAILURE : SD_GOAL_CONDITION;
    goal->condition = copy->atoms;
    *task = (sd_census_task){.models = {copy->model}, .options = check->gen, .goal = goal};
    return SD_OK;
}

sd_status sd_census_check_new(sd_arena *arena, const sd_problem *problem, const sd_input *input,
                              const sd_gen_options *gen, sd_census_check **out) {
    SD_TRY(SD_NEW(arena, *out, 1));
    **out = (sd_census_check){.arena = arena, .problem = problem, .input = input, .gen = gen};
    return sd_contest_new(arena, load, *out, &(*out)->contest);
}

/* A run-time error is a finding, since a search may still come to the goal first. */
static sd_status note_outcome(sd_census_check *check, sd_status status) {
    const sd_contender *winner = check->contest->winner;
    if (winner && status == SD_RUN_ERROR) {
        check->found = SD_FOUND_ERROR;
        check->path = winner->census->failure;
        return SD_OK;
    }
    if (winner && !check->found && winner->census->stage == SD_CENSUS_AT_GOAL)
        check->found = SD_FOUND_GOAL;
    return status;
}

/* Running out of memory leaves the path NULL. */
static sd_status need_path(sd_census_check *check) {
    const sd_contender *winner = check->contest->winner;
    if (!check->found || check->path.states)
        return SD_OK;
    sd_state_path path = {0};
    sd_status status = winner->census->find_path(winner->census, check->arena, winner->task.goal, &path, &check->error);
    if (status == SD_OK)
        check->path = path;
    return status == SD_NO_MEMORY ? SD_OK : note_outcome(check, status);
}

sd_status sd_census_check_take_turn(sd_census_check *check, const sd_outlook *outlook) {
    sd_contest *contest = check->contest;
    SD_TRY(note_outcome(check, sd_take_rival_turn(contest, outlook->transitions, &check->error)));
    if (!contest->winner || (contest->is_counted[0] && contest->totals->states.value <= outlook->most_states))
        return SD_OK;
    if (!check->found)
        return SD_OVERTAKEN;
    if (outlook->transitions < TRANSITIONS_BEFORE_PATH)
        return SD_OK;
    SD_TRY(need_path(check));
    return check->path.states && check->path.length > outlook->most_depth ? SD_OVERTAKEN : SD_OK;
}

bool sd_census_check_is_settled(const sd_census_check *check) {
    return check->contest->winner != NULL;
}

const sd_model *sd_census_check_model(const sd_census_check *check) {
    return check->contest->winner->task.models[0];
}

/* ---- From a path to a run ---- */

/* The first move that leads to `next`, but one that does not terminate if there is a choice: a deadlock needs that. */
static uint32_t move_to(const sd_moves *moves, const int32_t *state, const int32_t *next, int32_t *target,
                        size_t bytes) {
    uint32_t choice = SD_NONE;
    for (uint32_t m = 0; m < moves->moves.count; m++) {
        memcpy(target, state, bytes);
        sd_move_apply(moves, &moves->moves.at[m], target);
        if (memcmp(target, next, bytes) != 0)
            continue;
        if (!moves->moves.at[m].terminates)
            return m;
        choice = SD_MIN(choice, m);
    }
    return choice;
}

/* The order of a state's moves depends on no interned id, so the choices hold for every copy of the model. */
static sd_status list_choices(sd_arena *arena, const sd_census_check *check, sd_ids *out, sd_error *err) {
    SD_SCRATCH(scratch);
    const sd_model *model = sd_census_check_model(check);
    const int32_t *state = check->path.states;
    sd_stepper *stepper;
    sd_moves moves = {.arena = &scratch};
    int32_t *target;
    SD_TRY(model->ops->new_stepper(model, &scratch, &stepper));
    SD_TRY(SD_NEW(&scratch, target, model->slot_count));
    for (uint32_t step = 0; step < check->path.length; step++, state += model->slot_count) {
        SD_TRY(model->ops->moves(stepper, state, &moves, err));
        SD_TRY(SD_PUSH(arena, *out,
                       move_to(&moves, state, state + model->slot_count, target, model->slot_count * sizeof *state)));
    }
    if (check->found != SD_FOUND_GOAL || check->problem->property.kind != SD_ASSERTS)
        return SD_OK;
    SD_TRY(model->ops->moves(stepper, state, &moves, err));
    return SD_PUSH(arena, *out, sd_first_failing_move(&moves));
}

sd_status sd_census_check_finish(sd_arena *arena, sd_census_check *check, sd_finding *finding, sd_extent *extent,
                                 sd_error *err) {
    sd_contest *contest = check->contest;
    sd_status status = note_outcome(check, sd_contest_finish(contest, check->gen->engine, &check->error));
    if (status == SD_OK)
        status = need_path(check);
    if (status != SD_OK || check->found == SD_FOUND_ERROR)
        *err = check->error;
    SD_TRY(status);
    sd_engine_kind asked = check->gen->engine == SD_ENGINE_AUTO ? SD_ENGINE_STREAM : check->gen->engine;
    *extent =
        (sd_extent){.complete = contest->is_counted[0], .engine = contest->winner ? contest->winner->engine : asked};
    SD_TRY(sd_count_copy(arena, contest->totals->states, &extent->states));
    SD_TRY(sd_count_copy(arena, contest->totals->transitions, &extent->transitions));
    *finding = (sd_finding){.found = check->found, .run.loop = SD_NONE};
    if (!contest->winner || (check->found && !check->path.states))
        finding->gap = SD_GAP_MEMORY;
    if (!check->path.states)
        return SD_OK;
    if (check->found == SD_FOUND_GOAL && check->problem->property.kind == SD_DEADLOCK_FREE)
        finding->ending = SD_DEADLOCK_ENDING;
    return list_choices(arena, check, &finding->run.choices, err);
}
