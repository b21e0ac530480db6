#include "check/engines.h"

#include "check/proof/predicate.h"
#include "gen/auto.h"

/* Each obstacle is worded as the subject of a sentence, and NULL is none. */

static const char *unfit_options(const sd_check_setting *s, const sd_problem *problem) {
    const sd_check_options *options = s->options;
    return options->portfolio                 ? "--portfolio"
           : options->search != SD_SEARCH_BFS ? "--search"
           : options->budget && !sd_is_prover(s->gen->engine)
               ? "--budget"
               : sd_needs_explicit(s->input->lts ? NULL : problem->model, s->gen);
}

static sd_status find_unfit_formula(sd_engine_kind engine, const sd_problem *problem, const char **out) {
    bool fits = false;
    if (sd_is_prover(engine))
        SD_TRY(engine == SD_ENGINE_FLOW ? sd_ltl_is_safety(&problem->formula, &fits)
                                        : sd_has_goal_predicate(problem, &fits));
    *out = !sd_is_prover(engine)                                  ? "a formula"
           : !fits && engine == SD_ENGINE_FLOW                    ? "a formula that an endless run can violate"
           : !fits                                                ? "a formula other than `G p` over states"
           : problem->accepting && problem->accepting->read_count ? "a claim on a model with accept labels"
                                                                  : NULL;
    return SD_OK;
}

static const char *unfit_kind(sd_engine_kind engine, const sd_property *property) {
    switch (property->kind) {
    case SD_DEADLOCK_FREE:
        return engine == SD_ENGINE_FLOW ? "deadlock" : NULL;
    case SD_ASSERTS:
    case SD_NEVER:
    case SD_REACHES:
        return property->objective ? "a goal with min or max" : NULL;
    case SD_CLAIM:
        return "a claim";
    case SD_ACCEPTANCE:
        return "--acceptance";
    case SD_PROGRESS:
        return "--progress";
    default:
        return sd_is_refinement(property->kind) ? "a refinement" : property->text;
    }
}

static sd_status find_obstacle(const sd_check_setting *s, sd_engine_kind engine, const sd_problem *problem,
                               const char **out) {
    *out = engine > SD_ENGINE_EXPLICIT ? unfit_options(s, problem) : NULL;
    if (*out || engine <= SD_ENGINE_EXPLICIT)
        return SD_OK;
    if (sd_is_prover(engine) && !problem->model->ops->consult)
        *out = "this language";
    else if (problem->property.kind == SD_LTL)
        return find_unfit_formula(engine, problem, out);
    else
        *out = unfit_kind(engine, &problem->property);
    return SD_OK;
}

sd_status sd_may_check(const sd_check_setting *setting, sd_engine_kind engine, const sd_problem *problem, bool *out) {
    const char *obstacle;
    *out = false;
    if (setting->gen->engine != SD_ENGINE_AUTO && setting->gen->engine != engine)
        return SD_OK;
    SD_TRY(find_obstacle(setting, engine, problem, &obstacle));
    *out = !obstacle;
    return SD_OK;
}

sd_status sd_require_engine(const sd_check_setting *setting, const sd_problem *problem, sd_error *err) {
    sd_engine_kind engine = setting->gen->engine;
    const char *obstacle;
    SD_TRY(find_obstacle(setting, engine, problem, &obstacle));
    if (!obstacle)
        return SD_OK;
    sd_status status = sd_refuse_engine(setting->gen, setting->input->name, obstacle, err);
    sd_engine_kind other = engine == SD_ENGINE_FLOW ? SD_ENGINE_INEQUALITIES : SD_ENGINE_FLOW;
    const char *other_obstacle = obstacle;
    if (sd_is_prover(engine))
        SD_TRY(find_obstacle(setting, other, problem, &other_obstacle));
    if (!other_obstacle)
        sd_error_set(err, setting->input->name, "%s needs --engine explicit or %s, not %s", obstacle,
                     sd_engine_name(other), sd_engine_name(engine));
    if (problem->assertion)
        sd_error_note(err, "while checking assertion %u, %s", problem->assertion, problem->property.text);
    return status;
}
