/* The first attempt leaves out the slots that have no range. If that is not enough, the locations and buffers among
 * them are assumed to keep to a few values, and then the variables too. The same inequalities prove that no move
 * escapes from those values, or the slot is given more. */
#include "check/inequalities/inequalities.h"

#include "check/inequalities/branching.h"
#include "check/inequalities/ordering.h"

enum { FIRST_DATA_VALUES = 8, FIRST_CONTROL_VALUES = 16, GROWTH = 4, MOST_ASSUMED_VALUES = 1 << 10 };

typedef struct {
    sd_arena *arena;
    sd_proof_task *task;
    uint32_t *assumed; /* as for sd_ranges_new */
    bool *was_assumed;
    bool goes_on; /* the assumptions have changed */

    /* For the notes, of the last attempt that came as far as the goal. */
    size_t rows, variables;
    sd_branching_counts counts;
    sd_answer solvable;
    sd_ids unbounded, bounded; /* the slots that were left out, and those whose assumed ranges were proved */
} analysis;

static sd_status may_escape(sd_system *system, const sd_net *net, const sd_ids *places, sd_branching_counts *counts,
                            sd_answer *out) {
    *out = SD_NO;
    for (size_t i = 0; i < places->count && *out == SD_NO; i++) {
        if (!net->places.at[places->at[i]].is_escape || !system->variables.at[places->at[i]].bounds.high)
            continue;
        system->variables.at[places->at[i]].bounds.low = 1;
        SD_TRY(sd_solve_in_whole_numbers(system, net, counts, out));
        system->variables.at[places->at[i]].bounds.low = 0;
    }
    return SD_OK;
}

static sd_status test_assumptions(analysis *a, sd_system *system, const sd_net *net, sd_branching_counts *counts) {
    for (uint32_t slot = 0; slot < a->task->model->slot_count; slot++) {
        sd_answer escapes;
        SD_TRY(may_escape(system, net, &net->places_of[slot], counts, &escapes));
        if (escapes == SD_NO)
            continue;
        a->assumed[slot] = a->assumed[slot] * GROWTH <= MOST_ASSUMED_VALUES ? a->assumed[slot] * GROWTH : 0;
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
    sd_ids_sort_distinct(&a->bounded);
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
    SD_TRY(sd_net_new(&scratch, a->task, ranges, &net));
    SD_TRY(sd_system_new(&scratch, a->task, &system));
    SD_TRY(sd_add_flow_equations(system, &net));
    SD_TRY(test_assumptions(a, system, &net, &counts));
    return a->goes_on ? SD_OK : look_for_goal(a, system, &net, counts);
}

/* Appends the slots of one kind that have no range, and of which nothing was assumed so far. */
static sd_status list_unassumed(sd_arena *arena, const analysis *a, const sd_ranges *ranges, bool of_data,
                                sd_ids *out) {
    for (size_t i = 0; i < ranges->unbounded.count; i++) {
        uint32_t slot = ranges->unbounded.at[i];
        if (!a->was_assumed[slot] && sd_holds_data(a->task->model, slot) == of_data)
            SD_TRY(SD_PUSH(arena, *out, slot));
    }
    return SD_OK;
}

/* It keeps half of the budget if another attempt can follow. */
static sd_status attempt(analysis *a) {
    SD_SCRATCH(scratch);
    sd_proof_task *task = a->task;
    uint64_t budget = task->budget;
    sd_ranges ranges;
    sd_ids next = {0};
    SD_TRY(sd_ranges_new(&scratch, task, a->assumed, &ranges));
    SD_TRY(list_unassumed(&scratch, a, &ranges, false, &next));
    if (!next.count)
        SD_TRY(list_unassumed(&scratch, a, &ranges, true, &next));
    task->budget -= next.count ? (budget - task->steps) / 2 : 0;
    a->goes_on = false;
    sd_status status = solve(a, &ranges);
    task->budget = budget;
    SD_TRY(status == SD_OUT_OF_STEPS && next.count ? SD_OK : status);
    if (a->goes_on || task->is_proved || task->finding.found)
        return SD_OK;
    for (const uint32_t *slot = next.at; slot != next.at + next.count; slot++) {
        a->assumed[*slot] = sd_holds_data(task->model, *slot) ? FIRST_DATA_VALUES : FIRST_CONTROL_VALUES;
        a->was_assumed[*slot] = a->goes_on = true;
    }
    return SD_OK;
}

static sd_status analyse(analysis *a) {
    sd_proof_task *task = a->task;
    SD_TRY(SD_NEW(a->arena, a->assumed, task->model->slot_count));
    SD_TRY(SD_NEW(a->arena, a->was_assumed, task->model->slot_count));
    for (a->goes_on = true; a->goes_on;)
        SD_TRY(attempt(a));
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

/* "3 inequalities in 5 unknowns, with 1 trap". */
static sd_status describe_system(const analysis *a, const char **out) {
    const struct {
        uint64_t count;
        const char *name;
    } cuts[] = {{a->counts.exclusions, "exclusion"}, {a->counts.traps, "trap"}, {a->counts.connections, "connection"}};
    sd_text text = {.arena = a->arena};
    const char *separator = ", with ";
    sd_text_printf(&text, "%s inequalities in %s unknown%s", sd_grouped(a->rows).text, sd_grouped(a->variables).text,
                   sd_plural(a->variables));
    for (size_t i = 0; i < SD_LENGTH(cuts); i++) {
        if (cuts[i].count)
            sd_text_printf(&text, "%s%s %s%s", separator, sd_grouped(cuts[i].count).text, cuts[i].name,
                           sd_plural(cuts[i].count));
        separator = cuts[i].count ? " and " : separator;
    }
    return sd_text_finish(&text, out);
}

static sd_status add_notes(analysis *a, sd_status status) {
    sd_proof_task *task = a->task;
    uint64_t certificates = a->counts.certificates;
    const char *system;
    if (task->finding.found || !a->rows)
        return SD_OK;
    SD_TRY(describe_system(a, &system));
    if (task->is_proved) {
        SD_TRY(sd_task_note(task, "the counts of moves would have to solve %s", system));
        SD_TRY(sd_task_note(task, "no whole numbers do, as %s exact certificate%s", sd_grouped(certificates).text,
                            certificates == 1 ? " shows" : "s show"));
        return note_slots(a, "the same inequalities bound the values of", &a->bounded);
    }
    SD_TRY(sd_task_note(task, "counting moves gave %s", system));
    if (a->solvable == SD_YES)
        SD_TRY(sd_task_note(task, "they have a solution, but no run was found that takes the moves which it counts"));
    else if (status == SD_OK)
        SD_TRY(sd_task_note(task, "they were neither solved nor refuted exactly"));
    return note_slots(a, "for having too many values, they leave out", &a->unbounded);
}

sd_status sd_prove_by_inequalities(sd_proof_task *task) {
    SD_SCRATCH(scratch);
    analysis a = {&scratch, .task = task};
    sd_status status = analyse(&a);
    SD_TRY(add_notes(&a, status));
    return status;
}
