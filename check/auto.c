/* The search comes first, and another engine answers where that would run out of memory. There is one exception: a long
 * search is ended by a proof that also rules out run-time errors, since it could then come to no other answer. */
#include "check/auto.h"

#include "check/census.h"
#include "check/provers.h"
#include "check/search/portfolio.h"

/* The provers have their turns once the search has taken some seconds. Each gets a part of the search's work so far, in
 * which a transition counts for more if states are wide. */
enum { TRANSITIONS_BEFORE_PROOF = 1 << 24, PROOF_SHARE = 16, SLOTS_PER_STEP = 32 };

typedef struct {
    sd_arena *arena;
    const sd_check_setting *setting;
    const sd_problem *problem;
    sd_census_check *census; /* each is NULL if it may not answer */
    sd_provers *provers;
    sd_engine_answer *out;
    sd_error *err;
} contest;

/* ---- The search ---- */

static sd_status search(contest *c, sd_finding *out, sd_error *err) {
    sd_engine_answer *answer = c->out;
    SD_TRY(answer->options.kind == SD_SEARCH_PORTFOLIO
               ? sd_portfolio_run(c->arena, c->problem, c->setting->options->portfolio, &answer->options, out, err)
               : sd_search_run(c->arena, c->problem, &answer->options, out, err));
    answer->extent.states = sd_count_of(answer->extent.states.value + out->states);
    answer->extent.transitions = sd_count_of(answer->extent.transitions.value + out->transitions);
    return SD_OK;
}

/* Looks for another run that avoids ω and is certainly fair, and so cannot be spurious. */
static sd_status search_concretely(contest *c) {
    sd_finding concrete;
    sd_error err = {0};
    c->out->options.concrete = true;
    sd_status status = search(c, &concrete, &err);
    if (status != SD_OK || concrete.found != SD_FOUND_NOTHING) {
        c->out->finding = concrete;
        *c->err = err;
    }
    return status;
}

/* ---- The others ---- */

/* A census that settles nothing leaves a search's finding as it is. */
static sd_status take_census(contest *c, bool has_finding) {
    sd_finding finding;
    sd_extent extent;
    SD_TRY(sd_census_check_finish(c->arena, c->census, &finding, &extent, c->err));
    if (has_finding && finding.gap != SD_GAP_NONE && !finding.found)
        return SD_OK;
    c->out->finding = finding;
    c->out->extent = extent;
    c->out->model = sd_census_check_is_settled(c->census) ? sd_census_check_model(c->census) : NULL;
    return SD_OK;
}

static void take_answer(contest *c, const sd_prover *prover) {
    c->out->finding = prover->finding;
    c->out->extent = (sd_extent){.engine = prover->engine};
    c->out->model = NULL;
    c->out->notes = prover->notes;
    c->out->is_conditional = !prover->finding.found && !prover->finding.gap && !prover->excludes_errors;
    if (prover->finding.found == SD_FOUND_ERROR)
        *c->err = prover->error;
}

static void tell_of_answer(const contest *c, const sd_prover *prover) {
    sd_error hint;
    sd_error_set(&hint, c->setting->input->name, "--engine %s has an answer for %s", sd_engine_name(prover->engine),
                 c->problem->property.text);
    sd_error_note(&hint, "the search goes on until memory is full, since it could still %s",
                  prover->finding.found ? "find a shorter trace" : "meet a run-time error");
    sd_warn(c->setting->gen->observer, SD_WARN_QUICKER_ENGINE, &hint);
}

static bool needs_proof(const contest *c) {
    return c->provers && !(c->census && sd_census_check_is_settled(c->census));
}

static sd_status take_turn(void *context, const sd_outlook *outlook) {
    contest *c = context;
    if (c->census)
        SD_TRY(sd_census_check_take_turn(c->census, outlook));
    if (!needs_proof(c) || c->provers->winner || outlook->transitions < TRANSITIONS_BEFORE_PROOF)
        return SD_OK;
    uint64_t steps = outlook->transitions / PROOF_SHARE * (1 + c->problem->model->slot_count / SLOTS_PER_STEP);
    SD_TRY(sd_provers_try(c->provers, SD_MIN(steps, SD_PROOF_BUDGET), c->err));
    const sd_prover *winner = c->provers->winner;
    if (winner && !winner->excludes_errors)
        tell_of_answer(c, winner);
    return winner && winner->excludes_errors ? SD_OVERTAKEN : SD_OK;
}

/* A proof takes seconds at most, and a census may take an hour. But one that is quick says more. */
static sd_status go_on_without_search(contest *c, bool has_finding) {
    if (c->census)
        SD_TRY(sd_census_check_take_turn(c->census, &(sd_outlook){SD_FIRST_TURN, .most_states = UINT64_MAX}));
    if (needs_proof(c))
        SD_TRY(sd_provers_try(c->provers, SD_PROOF_BUDGET, c->err));
    if (needs_proof(c) && c->provers->winner) {
        take_answer(c, c->provers->winner);
        return SD_OK;
    }
    SD_TRY(c->census ? take_census(c, has_finding) : has_finding ? SD_OK : SD_NO_MEMORY);
    if (c->out->finding.found || c->out->finding.gap == SD_GAP_NONE || !c->provers)
        return SD_OK;
    for (const sd_prover *prover = c->provers->all; prover < c->provers->all + SD_PROVER_COUNT; prover++)
        for (size_t i = 0; i < prover->notes.count; i++)
            SD_TRY(SD_PUSH(c->arena, c->out->notes, prover->notes.at[i]));
    return SD_OK;
}

static sd_status search_first(contest *c) {
    const sd_finding *finding = &c->out->finding;
    bool has_rivals = c->census || c->provers;
    c->out->options.rival = (sd_search_rival){has_rivals ? take_turn : NULL, c};
    sd_status status = search(c, &c->out->finding, c->err);
    c->out->options.rival = (sd_search_rival){0};
    if (has_rivals && (status == SD_NO_MEMORY || (status == SD_OK && finding->gap == SD_GAP_MEMORY && !finding->found)))
        return go_on_without_search(c, status == SD_OK);
    SD_TRY(status);
    return sd_may_be_spurious(&finding->run) ? search_concretely(c) : SD_OK;
}

sd_status sd_ask_engines(sd_arena *arena, sd_arena *scratch, const sd_check_setting *setting, const sd_problem *problem,
                         sd_engine_answer *out, sd_error *err) {
    sd_engine_kind engine = setting->gen->engine;
    contest c = {arena, setting, problem, .out = out, .err = err};
    bool may_count;
    *out = (sd_engine_answer){.extent = {.complete = true, .engine = SD_ENGINE_EXPLICIT},
                              .options = sd_search_options_from(setting->gen, setting->options),
                              .model = problem->model};
    if (setting->options->portfolio)
        out->options.kind = SD_SEARCH_PORTFOLIO;
    SD_TRY(sd_may_check(setting, engine == SD_ENGINE_SYMBOLIC ? engine : SD_ENGINE_STREAM, problem, &may_count));
    if (may_count)
        SD_TRY(sd_census_check_new(scratch, problem, setting->input, setting->gen, &c.census));
    SD_TRY(sd_provers_new(arena, setting, problem, &c.provers));
    if (engine <= SD_ENGINE_EXPLICIT)
        return search_first(&c);
    if (!sd_is_prover(engine))
        return take_census(&c, false);
    out->options.budget = 0;
    SD_TRY(sd_provers_try(c.provers, setting->options->budget ? setting->options->budget : SD_PROOF_BUDGET, err));
    take_answer(&c, &c.provers->all[engine - SD_ENGINE_INEQUALITIES]);
    return SD_OK;
}
