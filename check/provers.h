/* Settles a property by the engines that visit no global state: `inequalities` and `flow`. */
#ifndef SD_CHECK_PROVERS_H
#define SD_CHECK_PROVERS_H

#include "check/engines.h"
#include "check/search/finding.h"

enum { SD_PROOF_BUDGET = 1 << 26 }; /* steps, unless --budget says otherwise */
enum { SD_PROVER_COUNT = SD_ENGINE_FLOW - SD_ENGINE_INEQUALITIES + 1 };

typedef struct {
    sd_engine_kind engine;
    bool may_try;         /* it can take the problem, and has not given up for another reason than its budget */
    uint64_t budget;      /* of its last try */
    bool excludes_errors; /* it has a proof, which also shows that there is no run-time error */
    sd_finding finding;   /* with a gap, unless it has a proof or a run */
    sd_names notes;       /* what a proof rests on, or what was tried */
    sd_error error;       /* of SD_FOUND_ERROR */
} sd_prover;

typedef struct {
    sd_arena *arena;
    const sd_check_setting *setting;
    const sd_problem *problem;
    sd_prover all[SD_PROVER_COUNT];
    const sd_prover *winner; /* the one that has a proof or a run; NULL until there is one */
} sd_provers;

/* No work is done yet. It is NULL if neither may check the problem. */
sd_status sd_provers_new(sd_arena *arena, const sd_check_setting *setting, const sd_problem *problem, sd_provers **out);
/* Lets each start afresh with so many steps, unless it has had as many or there is a winner. */
sd_status sd_provers_try(sd_provers *provers, uint64_t budget, sd_error *err);

#endif
