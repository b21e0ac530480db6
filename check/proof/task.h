/* What the engines that visit no global state are given, and what they give back. Each proves that a problem's goal
 * cannot be reached, proposes a run to it, or gives up. A proof covers the runs without a run-time error. */
#ifndef SD_CHECK_PROOF_TASK_H
#define SD_CHECK_PROOF_TASK_H

#include "check/proof/predicate.h"
#include "check/search/finding.h"
#include "check/search/options.h"
#include "model/groups.h"

/* The steps that a model takes before it first has a choice, such as starting its processes. Leaving them out of the
 * analysis keeps them from being combined with every later state. */
typedef struct {
    SD_VEC(int32_t) states; /* one more than there are steps */
    sd_ids labels, choices;
} sd_prefix;

typedef struct {
    sd_arena *arena; /* for the outcome */
    const sd_problem *problem;
    const sd_model *model;
    const sd_groups *groups;
    const sd_predicate *goal; /* if the problem is to reach a state that satisfies one; else NULL */
    sd_prefix prefix;
    const int32_t *start;     /* the state after the prefix */
    sd_search_options search; /* the bounds on memory, and the observer */
    uint64_t steps, budget;   /* a step is about the work of making one transition */
    uint64_t next_poll;
    bool is_at_memory_bound; /* SD_NO_MEMORY stands for that, and not for an allocation that failed */
    sd_error *err;

    /* The outcome. */
    bool is_proved;
    bool excludes_errors; /* the proof also shows that neither the model nor the property has a run-time error */
    sd_finding finding;   /* a run that was replayed, if it has found something */
    sd_names notes;       /* for a person: what the proof rests on, or what was tried */
} sd_proof_task;

/* Sets the groups, the goal, the prefix and the start, in `arena`; and the finding, if the prefix has one. */
sd_status sd_task_prepare(sd_arena *arena, sd_proof_task *task);
/* SD_OUT_OF_STEPS past the budget, and SD_NO_MEMORY past the bound on memory. */
sd_status sd_task_spend(sd_proof_task *task, uint64_t steps);
/* Replays a run on the model. If that comes to the goal or to a run-time error, it sets the finding. */
sd_status sd_task_replay(sd_proof_task *task, sd_list choices);
/* Appends the names of the first few of these slots, and how many more there are. */
sd_status sd_task_name_slots(const sd_proof_task *task, sd_list slots, sd_text *out);

#define sd_task_note(task, ...) sd_names_printf((task)->arena, &(task)->notes, __VA_ARGS__)

#endif
