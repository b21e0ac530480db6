/* The first attempt leaves out the slots that have no range. If that is not enough, each is assumed to keep to a few
 * values. The same inequalities then prove that no move escapes from those, or the slot is given more. */
#include "check/inequalities/inequalities.h"

#include "check/inequalities/branching.h"
#include "check/inequalities/ordering.h"

enum { FIRST_DATA_VALUES = 8, FIRST_CONTROL_VALUES = 16, GROWTH = 4, MOST_ASSUMED_VALUES = 1 << 10 };
enum { FIRST_ATTEMPT_SHARE = 4 }; /* it gets one part in so many of the budget, if another can follow */

typedef struct {
    sd_arena *arena;
    sd_proof_task *task;
    uint32_t *assumed; /* as for sd_ranges_new */
    bool goes_on;      /* the assumptions have changed */

    /* For the notes, of the last attempt that came as far as the goal. */
    size_t rows, variables;
    sd_branching_counts counts;
    sd_answer solvable;
    sd_ids unbounded, bounded; /* the slots that were left out, and those whose assumed ranges were proved */
} analysis;

static sd_status test_assumptions(analysis *a, sd_system *system, const sd_net *net, sd_branching_counts *counts) {
    for (uint32_t place = sd_interner_count(&net->ranges->places); place < net->places.count; place++) {
        uint32_t *assumed = &a->assumed[net->places.at[place].value.slot];
        sd_answer escapes;
        system->variables.at[place].bounds.low = 1;
        SD_TRY(sd_solve_in_whole_numbers(system, net, counts, &escapes));
        system->variables.at[place].bounds.low = 0;
        if (escapes == SD_NO)
            continue;
        *assumed = *assumed * GROWTH <= MOST_ASSUMED_VALUES ? *assumed * GROWTH : 0;
        a->goes_on = true;
    }
    return SD_OK;
}

static sd_status look_for_goal(analysis *a, sd_system *system, const sd_net *net, sd_branching_counts counts) {
    a->bounded.count = a->unbounded.count = 0;
    SD_TRY(sd_ids_append(a->arena, &a->unbounded, sd_list_of(&net->ranges->unbounded)));
    for (uint32_t place = sd_interner_count(&net->ranges->places); place < net->places.count; place++) {
        system->variables.at[place].bounds.high = 0;
        SD_TRY(SD_PUSH(a->arena, a->bounded, net->places.at[place].value.slot));
    }
    SD_TRY(sd_add_goal(system, net));
    a->rows = system->rows.count;
    a->variables = system->variables.count;
    a->counts = counts;
    a->solvable = SD_UNKNOWN;
    sd_answer solvable;
    SD_TRY(sd_solve_in_whole_numbers(system, net, &a->counts, &solvable));
    a->solvable = solvable;
    if (solvable != SD_NO)
        return solvable == SD_YES ? sd_order_solution(system, net) : SD_OK;
    SD_TRY(sd_ranges_exclude_errors(net->ranges, &a->task->excludes_errors));
    a->task->is_proved = true;
    return SD_OK;
}

static sd_status solve(analysis *a, const sd_ranges *ranges) {
    SD_SCRATCH(scratch);
    sd_branching_counts counts = {0};
    sd_system *system;
    sd_net net;
    a->goes_on = false;
    SD_TRY(sd_net_new(&scratch, a->task, ranges, &net));
    SD_TRY(sd_system_new(&scratch, a->task, &system));
    SD_TRY(sd_add_flow_equations(system, &net));
    SD_TRY(test_assumptions(a, system, &net, &counts));
    return a->goes_on ? SD_OK : look_for_goal(a, system, &net, counts);
}

static sd_status attempt_first(analysis *a) {
    SD_SCRATCH(scratch);
    sd_proof_task *task = a->task;
    uint64_t budget = task->budget;
    sd_ranges ranges;
    SD_TRY(sd_ranges_new(&scratch, task, NULL, &ranges));
    if (ranges.unbounded.count)
        task->budget = task->steps + (budget - task->steps) / FIRST_ATTEMPT_SHARE;
    sd_status status = solve(a, &ranges);
    task->budget = budget;
    a->goes_on = ranges.unbounded.count && !task->is_proved && !task->finding.found;
    for (const uint32_t *slot = ranges.unbounded.at; slot != ranges.unbounded.at + ranges.unbounded.count; slot++)
        a->assumed[*slot] = sd_holds_data(task->model, *slot) ? FIRST_DATA_VALUES : FIRST_CONTROL_VALUES;
    return status == SD_OUT_OF_STEPS && a->goes_on ? SD_OK : status;
}

static sd_status analyse(analysis *a) {
    sd_proof_task *task = a->task;
    sd_ids prefix = {0};
    for (size_t step = 0; step < task->prefix.labels.count; step++)
        SD_TRY(SD_PUSH(a->arena, prefix, 0));
    SD_TRY(sd_task_replay(task, sd_list_of(&prefix)));
    if (task->finding.found)
        return SD_OK;
    SD_TRY(SD_NEW(a->arena, a->assumed, task->model->slot_count));
    SD_TRY(attempt_first(a));
    while (a->goes_on) {
        SD_SCRATCH(scratch);
        sd_ranges ranges;
        SD_TRY(sd_ranges_new(&scratch, task, a->assumed, &ranges));
        SD_TRY(solve(a, &ranges));
    }
    return SD_OK;
}

/* ---- Notes ---- */

static sd_status note_slots(analysis *a, const char *what, const sd_ids *slots) {
    sd_text names = {.arena = a->arena};
    const char *text;
    if (!slots->count)
        return SD_OK;
    SD_TRY(sd_task_name_slots(a->task, sd_list_of(slots), &names));
    SD_TRY(sd_text_finish(&names, &text));
    return sd_task_note(a->task, "%s %s", what, text);
}

static sd_status add_notes(analysis *a, sd_status status) {
    sd_proof_task *task = a->task;
    const sd_branching_counts *counts = &a->counts;
    const char *system;
    if (task->finding.found || !a->rows)
        return SD_OK;
    SD_TRY(sd_format(a->arena, &system,
                     "%s inequalities in %s unknown%s, with %s trap%s and %s cut%s for connectedness",
                     sd_grouped(a->rows).text, sd_grouped(a->variables).text, sd_plural(a->variables),
                     sd_grouped(counts->traps).text, sd_plural(counts->traps), sd_grouped(counts->connections).text,
                     sd_plural(counts->connections)));
    if (task->is_proved) {
        SD_TRY(sd_task_note(task, "it is proved by counting moves: no whole numbers solve %s", system));
        SD_TRY(sd_task_note(task, "%s certificate%s that in exact arithmetic", sd_grouped(counts->certificates).text,
                            counts->certificates == 1 ? " confirms" : "s confirm"));
        return note_slots(a, "it also proves, and uses, bounds on", &a->bounded);
    }
    SD_TRY(sd_task_note(task, "counting moves gave %s", system));
    if (a->solvable == SD_YES)
        SD_TRY(sd_task_note(task, "they have a solution, but no run was found that takes the moves which it counts"));
    else if (status == SD_OK)
        SD_TRY(sd_task_note(task, "the solver found no solution, but that could not be confirmed exactly"));
    return note_slots(a, "for having too many values, they leave out", &a->unbounded);
}

sd_status sd_prove_by_inequalities(sd_proof_task *task) {
    SD_SCRATCH(scratch);
    analysis a = {&scratch, .task = task};
    sd_status status = analyse(&a);
    SD_TRY(add_notes(&a, status));
    return status;
}
