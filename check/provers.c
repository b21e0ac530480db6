#include "check/provers.h"

#include "check/flow/flow.h"
#include "check/inequalities/inequalities.h"
#include "check/search/search.h"

sd_status sd_provers_new(sd_arena *arena, const sd_check_setting *setting, const sd_problem *problem,
                         sd_provers **out) {
    sd_provers *provers;
    SD_TRY(SD_NEW(arena, provers, 1));
    *provers = (sd_provers){arena, setting, .problem = problem};
    *out = NULL;
    for (uint32_t i = 0; i < SD_PROVER_COUNT; i++) {
        sd_prover *prover = &provers->all[i];
        prover->engine = SD_ENGINE_INEQUALITIES + i;
        SD_TRY(sd_may_check(setting, prover->engine, problem, &prover->may_try));
        *out = prover->may_try ? provers : *out;
    }
    return SD_OK;
}

static sd_status run(const sd_provers *provers, sd_engine_kind engine, sd_proof_task *task) {
    SD_SCRATCH(scratch);
    sd_gen_options gen = *provers->setting->gen;
    task->search = sd_search_options_from(&gen, &(sd_check_options){0});
    gen.native = SD_NATIVE_NEVER;
    SD_TRY(sd_problem_copy(&scratch, provers->problem, provers->setting->input, &gen, &task->problem, task->err));
    SD_TRY(sd_task_prepare(&scratch, task));
    if (task->finding.found)
        return SD_OK;
    return engine == SD_ENGINE_FLOW ? sd_prove_by_flow(task) : sd_prove_by_inequalities(task);
}

static sd_status add_last_note(sd_proof_task *task, sd_engine_kind engine, sd_status status) {
    if (status == SD_OK && task->is_proved)
        return sd_task_note(task,
                            task->excludes_errors
                                ? "the proof covers every run, and shows that none has a run-time error"
                                : "the proof covers the runs without a run-time error, and does not rule one out");
    if (status == SD_OUT_OF_STEPS)
        return sd_task_note(task, "%s used up its --budget of %s step%s", sd_engine_name(engine),
                            sd_grouped(task->budget).text, sd_plural(task->budget));
    if (status == SD_NO_MEMORY)
        return sd_task_note(task, "%s reached the memory bound", sd_engine_name(engine));
    return status == SD_OK ? SD_OK : sd_task_note(task, "%s: %s", sd_engine_name(engine), task->err->message);
}

/* An engine that nobody asked for drops out if it cannot take the model. */
static sd_status try_one(sd_provers *provers, sd_prover *prover, uint64_t budget, sd_error *err) {
    sd_proof_task task = {provers->arena, .budget = budget, .err = &prover->error};
    sd_status status = run(provers, prover->engine, &task);
    bool has_failed = status != SD_OK && status != SD_OUT_OF_STEPS && !task.is_at_memory_bound;
    if (has_failed && provers->setting->gen->engine != SD_ENGINE_AUTO) {
        *err = prover->error;
        return status;
    }
    SD_TRY(add_last_note(&task, prover->engine, status));
    bool has_answer = status == SD_OK && (task.is_proved || task.finding.found);
    prover->may_try = status == SD_OUT_OF_STEPS || status == SD_NO_MEMORY;
    prover->budget = status == SD_NO_MEMORY ? 0 : budget; /* a search beside it may give its memory back */
    prover->excludes_errors = has_answer && task.excludes_errors;
    prover->finding = has_answer ? task.finding : (sd_finding){.gap = SD_GAP_METHOD};
    prover->notes = task.notes;
    provers->winner = has_answer ? prover : NULL;
    return SD_OK;
}

sd_status sd_provers_try(sd_provers *provers, uint64_t budget, sd_error *err) {
    for (sd_prover *prover = provers->all; prover < provers->all + SD_PROVER_COUNT && !provers->winner; prover++)
        if (prover->may_try && prover->budget < budget)
            SD_TRY(try_one(provers, prover, budget, err));
    return SD_OK;
}
