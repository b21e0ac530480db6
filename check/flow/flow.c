#include "check/flow/flow.h"

#include "check/flow/refine.h"
#include "check/search/search.h"

/* A goal that reads more slots than this is split into the ways in which it can hold, each with a proof of its own. */
enum { MOST_SLOTS_UNSPLIT = 8 };

typedef struct {
    sd_arena *arena;
    sd_proof_task *task;
    sd_ranges ranges;
    sd_evaluator *evaluator;
    sd_ids tracked; /* in the proof at hand */
    bool is_open;   /* some way to the goal was not ruled out */

    /* For the notes. */
    sd_ids largest; /* the most slots that were tracked together */
    uint64_t proofs, spurious, states;
} analysis;

/* ---- One proof ---- */

static sd_status search(analysis *f, sd_arena *arena, sd_abstraction *a, sd_finding *out) {
    static const sd_atom goal;
    sd_problem problem = *f->task->problem;
    sd_search_options options = f->task->search;
    problem.model = &a->base;
    problem.accepting = NULL;
    problem.fairness = SD_FAIR_NONE;
    options.prefix_only = true;
    if (a->goal)
        problem = (sd_problem){.property.kind = SD_NEVER, .model = &a->base, .atoms = &goal, .atom_count = 1};
    sd_status status = sd_search_run(arena, &problem, &options, out, f->task->err);
    f->states += out->states;
    SD_TRY(status);
    f->task->is_at_memory_bound = !out->found && out->gap != SD_GAP_NONE; /* the search has no other bound */
    return f->task->is_at_memory_bound ? SD_NO_MEMORY : SD_OK;
}

/* Searches with the slots that are tracked so far, and adds to them unless that settles it. */
static sd_status refine(analysis *f, const sd_predicate *goal) {
    SD_SCRATCH(scratch);
    sd_abstraction *a;
    sd_finding finding;
    sd_ids run = {0}, more = {0};
    SD_TRY(sd_abstraction_new(&scratch, f->evaluator, &f->ranges, goal, sd_list_of(&f->tracked), &a));
    sd_status status = search(f, &scratch, a, &finding);
    if (status == SD_NEEDS_VALUE) {
        f->is_open = a->needed == SD_NONE;
        return f->is_open ? SD_OK : SD_PUSH(f->arena, f->tracked, a->needed);
    }
    SD_TRY(status);
    f->task->finding.events_met = finding.events_met;
    if (!finding.found)
        return SD_OK;
    SD_TRY(sd_follow_abstract_run(&scratch, a, sd_list_of(&finding.run.choices), &run, &more));
    f->spurious += more.count > 0;
    f->is_open = !more.count;
    return more.count ? sd_ids_append(f->arena, &f->tracked, sd_list_of(&more))
                      : sd_task_replay(f->task, sd_list_of(&run));
}

/* `goal` is NULL if the task has none. */
static sd_status prove(analysis *f, const sd_predicate *goal) {
    const sd_problem *problem = f->task->problem;
    f->tracked.count = 0;
    if (goal)
        SD_TRY(sd_predicate_reads(f->arena, goal, &f->tracked));
    for (uint32_t a = 0; a < problem->atom_count && !goal; a++)
        SD_TRY(sd_ids_append(f->arena, &f->tracked, (sd_list){problem->atoms[a].reads, problem->atoms[a].read_count}));
    sd_ids_sort_distinct(&f->tracked);
    f->proofs++;
    for (size_t before = SIZE_MAX; before != f->tracked.count;) {
        before = f->tracked.count;
        if (before > f->largest.count) {
            f->largest.count = 0;
            SD_TRY(sd_ids_append(f->arena, &f->largest, sd_list_of(&f->tracked)));
        }
        SD_TRY(refine(f, goal));
    }
    return SD_OK;
}

/* ---- Splitting the goal ---- */

static sd_status prove_in_parts(analysis *f, const sd_predicate *goal);

/* Completes the `count` parts in `chosen` to as many as the goal needs, in every way that takes parts from `first` on.
 */
static sd_status prove_subsets(analysis *f, const sd_predicate *goal, uint32_t first, sd_predicate *chosen,
                               uint32_t count) {
    if (count == goal->needed)
        return count == 1 ? prove_in_parts(f, chosen)
                          : prove(f, &(sd_predicate){.parts = chosen, .part_count = count, .needed = count});
    for (uint32_t i = first; i + goal->needed - count <= goal->part_count && !f->is_open; i++) {
        chosen[count] = goal->parts[i];
        SD_TRY(prove_subsets(f, goal, i + 1, chosen, count + 1));
    }
    return SD_OK;
}

static sd_status prove_in_parts(analysis *f, const sd_predicate *goal) {
    SD_SCRATCH(scratch);
    sd_ids reads = {0};
    sd_predicate *chosen;
    SD_TRY(sd_predicate_reads(&scratch, goal, &reads));
    sd_ids_sort_distinct(&reads);
    if (reads.count <= MOST_SLOTS_UNSPLIT || goal->atom)
        return prove(f, goal);
    SD_TRY(SD_NEW(&scratch, chosen, goal->needed));
    return prove_subsets(f, goal, 0, chosen, 0);
}

/* ---- The whole ---- */

static sd_status analyse(analysis *f) {
    sd_proof_task *task = f->task;
    SD_TRY(sd_ranges_new(f->arena, task, NULL, &f->ranges));
    SD_TRY(sd_evaluator_new(f->arena, task, f->ranges.of, &f->evaluator));
    SD_TRY(task->goal ? prove_in_parts(f, task->goal) : prove(f, NULL));
    if (f->is_open)
        return SD_OK;
    SD_TRY(sd_ranges_exclude_errors(&f->ranges, &task->excludes_errors));
    task->is_proved = true;
    return SD_OK;
}

static sd_status add_notes(analysis *f, sd_status status) {
    sd_proof_task *task = f->task;
    sd_text text = {.arena = f->arena};
    const char *note;
    if (task->finding.found || !f->proofs)
        return task->is_proved ? sd_task_note(task, "the condition cannot hold in any state") : SD_OK;
    sd_text_add(&text, task->is_proved ? "it is proved " : "flow analysis tried ");
    if (f->proofs > 1)
        sd_text_printf(&text, "%s%s cases, ", task->is_proved ? "in " : "", sd_grouped(f->proofs).text);
    sd_text_printf(&text, "%stracking %s%s of %s variables and locations", task->is_proved ? "by " : "",
                   f->proofs > 1 ? "at most " : "", sd_grouped(f->largest.count).text,
                   sd_grouped(task->model->slot_count).text);
    sd_text_add(&text, f->largest.count ? ": " : "");
    SD_TRY(sd_task_name_slots(task, sd_list_of(&f->largest), &text));
    SD_TRY(sd_text_finish(&text, &note));
    SD_TRY(sd_task_note(task, "%s", note));
    SD_TRY(sd_task_note(task, "it searched %s abstract state%s, and ruled out %s spurious trace%s",
                        sd_grouped(f->states).text, sd_plural(f->states), sd_grouped(f->spurious).text,
                        sd_plural(f->spurious)));
    return status == SD_OK && !task->is_proved
               ? sd_task_note(task, "it stopped at a step that it cannot run on unknown values")
               : SD_OK;
}

sd_status sd_prove_by_flow(sd_proof_task *task) {
    SD_SCRATCH(scratch);
    analysis f = {&scratch, .task = task};
    sd_status status = analyse(&f);
    SD_TRY(add_notes(&f, status));
    return status;
}
