/* Asks the engines about each property, and turns their finding into a verdict that claims no more than was
 * established. */
#include "check/check.h"

#include "base/text.h"
#include "check/auto.h"
#include "check/property/fairness.h"
#include "check/vacuity.h"
#include "model/filter.h"
#include "model/replay.h"
#include "model/warnings.h"

#include <assert.h>

typedef struct {
    sd_arena *arena;
    const sd_problem *problem;
    sd_search_options options;
    sd_finding finding;
    sd_result result;
    sd_error *err;
} checker;

#define note(c, ...) sd_names_printf((c)->arena, &(c)->result.notes, __VA_ARGS__)

/* ---- Notes ---- */

static const char *gap_text(const sd_finding *finding) {
    switch (finding->gap) {
    case SD_GAP_STATES:
        return "the search reached --max-states";
    case SD_GAP_DEPTH:
        return "the search reached --max-depth";
    case SD_GAP_MEMORY:
        return "the search reached the memory bound";
    case SD_GAP_SPECIFICATION:
        return "the specification outgrew the bound on states or memory";
    case SD_GAP_BUDGET:
        return finding->evictions ? "the cache is too small, and the search used up its --budget"
                                  : "the search used up its --budget";
    default:
        return "this kind of search can miss states";
    }
}

static sd_status note_objective(checker *c) {
    const sd_property *property = &c->problem->property;
    const char *best = property->maximise ? "greatest" : "least";
    int objective = c->result.objective = c->finding.objective;
    c->result.has_objective = true;
    if (c->finding.gap == SD_GAP_NONE && !c->options.concrete)
        return note(c, "the %s %s at the goal is %d", best, property->objective, objective);
    return note(c, "the %s %s found at the goal is %d, but %s", best, property->objective, objective,
                c->options.concrete ? "a path through ω does as well or better" : gap_text(&c->finding));
}

/* A mistyped event is simply never true, which can make a formula hold. */
static sd_status note_unmet_events(checker *c) {
    for (uint32_t a = 0; a < c->problem->atom_count; a++)
        if (c->problem->atoms[a].event && !(c->finding.events_met >> a & 1))
            SD_TRY(note(c, "no step that the search met is labelled %s", c->problem->atoms[a].event));
    return SD_OK;
}

/* Names a starved process, or else a step that it could take; NULL if there is none. */
static sd_status find_starved(checker *c, sd_fairness fairness, sd_fairness_test test, const char **out) {
    const sd_run *run = &c->finding.run;
    const sd_model *model = c->problem->model;
    sd_move move;
    sd_origin origin = {0};
    SD_TRY(sd_find_starved(model, sd_list_of(&run->choices), run->loop, fairness, test, &move, c->err));
    *out = NULL;
    if (move.label == SD_NONE)
        return SD_OK;
    if (move.origin != SD_NONE)
        SD_TRY(model->ops->origin(model, c->arena, move.origin, &origin));
    if (!origin.actor)
        return sd_label_text(model, move.label, out);
    return sd_format(c->arena, out, "%.*s", (int)strcspn(origin.actor, " "), origin.actor);
}

/* Says so if more fairness would rule out the counterexample's cycle. */
static sd_status note_starvation(checker *c) {
    const char *step = NULL;
    for (sd_fairness fairness = c->problem->fairness + 1; fairness <= SD_FAIR_STRONG; fairness++) {
        SD_TRY(find_starved(c, fairness, SD_POSSIBLY_FAIR, &step));
        if (step)
            return note(c, "the cycle starves a process that %s (%s); --fair %s leaves out such runs",
                        fairness == SD_FAIR_WEAK ? "can move all the time" : "can move again and again", step,
                        sd_fairness_name(fairness));
    }
    if (c->problem->counts && !c->problem->fairness)
        SD_TRY(find_starved(c, SD_FAIR_STRONG, SD_CERTAINLY_FAIR, &step));
    return step ? note(c, "the cycle may starve one of the counted processes; --fair weak or strong would tell")
                : SD_OK;
}

static sd_status note_vacuity(checker *c) {
    sd_search_options options = c->options;
    sd_vacuity vacuity;
    options.kind = c->finding.kind;
    SD_TRY(sd_check_vacuity(c->problem, options, c->finding.states, &vacuity));
    c->result.vacuous = vacuity.vacuous;
    if (vacuity.vacuous != SD_YES)
        return SD_OK;
    return note(c, "it is vacuous: the premise %s never holds where the formula tests it", vacuity.premise);
}

/* Follows the run again, and gives its last state. Says whether it is in an accepting state for ever again. */
static sd_status follow_run(checker *c, sd_arena *scratch, int32_t **end, bool *accepts) {
    const sd_model *model = c->problem->model;
    const sd_run *run = &c->finding.run;
    sd_stepper *stepper;
    sd_moves moves = {.arena = scratch};
    SD_TRY(model->ops->new_stepper(model, scratch, &stepper));
    SD_TRY(SD_NEW(scratch, *end, model->slot_count));
    memcpy(*end, model->initial, model->slot_count * sizeof **end);
    *accepts = false;
    for (size_t i = 0;; i++) {
        if (!*accepts && i >= SD_MIN(run->loop, run->choices.count))
            SD_TRY(sd_condition_holds(stepper, c->problem->accepting, *end, accepts, c->err));
        if (i == run->choices.count)
            return SD_OK;
        SD_TRY(model->ops->moves(stepper, *end, &moves, c->err));
        sd_move_apply(&moves, &moves.moves.at[run->choices.at[i]], *end);
    }
}

/* Where a language has valid ends, it is the processes' places that make a stuck state a deadlock. */
static sd_status note_places(checker *c) {
    SD_SCRATCH(scratch);
    const sd_model *model = c->problem->model;
    sd_readings readings = {0};
    sd_text places = {.arena = &scratch};
    int32_t *end;
    bool accepts;
    SD_TRY(follow_run(c, &scratch, &end, &accepts));
    for (uint32_t slot = 0; slot < model->slot_count; slot++)
        SD_TRY(sd_describe_slot(&scratch, model, end, slot, &readings));
    for (const sd_reading *r = readings.at; r < readings.at + readings.count; r++)
        if (r->kind == SD_CONTROL && r->value.text && !r->value.control.finished)
            sd_text_printf(&places, "%s%s at %s", places.length ? ", " : "", r->name, r->value.text);
    const char *text;
    SD_TRY(sd_text_finish(&places, &text));
    return note(c, "still waiting: %s", text);
}

/* Says what is wrong with a run that ends in a cycle, or stops. */
static sd_status note_cycle(checker *c) {
    SD_SCRATCH(scratch);
    sd_property_kind kind = c->problem->property.kind;
    int32_t *end;
    bool accepts = false;
    if (!sd_is_temporal(kind))
        return note(c, "it diverges: the steps that repeat are all internal");
    if (kind == SD_PROGRESS)
        return note(c, "no process is at a progress label while the steps repeat");
    if (c->finding.run.loop == SD_NONE)
        SD_TRY(note(c, "it is then stuck, and stays so for ever"));
    if (c->problem->accepting)
        SD_TRY(follow_run(c, &scratch, &end, &accepts));
    if (!accepts)
        return SD_OK;
    return note(c, "a process %s%s",
                c->finding.run.loop == SD_NONE ? "stays at an accept label" : "is at an accept label again and again",
                kind == SD_ACCEPTANCE ? "" : ", which counts against every claim");
}

/* ---- Verdicts ---- */

static sd_verdict verdict(const checker *c, bool found) {
    return found == (c->problem->property.kind == SD_REACHES) ? SD_VALID : SD_INVALID;
}

static sd_status conclude_without_run(checker *c) {
    if (c->finding.gap != SD_GAP_NONE && sd_is_prover(c->result.engine))
        return note(c, "neither a proof nor a trace was found");
    if (c->finding.gap != SD_GAP_NONE)
        return note(c, "nothing was found, but %s", gap_text(&c->finding));
    if (c->finding.met_abstract && c->problem->property.kind == SD_DETERMINISTIC)
        return note(c, "two steps may lead to states that ω does not tell apart");
    c->result.verdict = verdict(c, false);
    if (c->result.verdict == SD_INVALID)
        SD_TRY(note(c, "the goal cannot be reached"));
    SD_TRY(note_vacuity(c));
    return note_unmet_events(c);
}

static sd_status conclude_from_run(checker *c) {
    assert(c->finding.found != SD_FOUND_NOTHING);
    const sd_finding *finding = &c->finding;
    const sd_property *property = &c->problem->property;
    sd_trace *trace;
    SD_TRY(SD_NEW(c->arena, trace, 1));
    SD_TRY(sd_replay(c->arena, c->problem->model, finding->run.choices.at, (uint32_t)finding->run.choices.count, trace,
                     c->err));
    trace->loop = finding->run.loop;
    c->result.trace = trace;
    if (finding->found == SD_FOUND_ERROR && !finding->run.abstract) {
        if (c->problem->assertion)
            sd_error_note(c->err, "while checking assertion %u, %s", c->problem->assertion, property->text);
        sd_error_add_trace(c->err, trace);
        return SD_RUN_ERROR;
    }
    if (finding->found == SD_FOUND_ERROR)
        SD_TRY(note(c, "the model then fails: %s: %s", c->err->place, c->err->message));
    if (finding->ending)
        SD_TRY(note(c, "%s", finding->ending));
    if (finding->found == SD_FOUND_GOAL && property->kind == SD_DEADLOCK_FREE && c->problem->model->valid_end)
        SD_TRY(note_places(c));
    if (finding->found == SD_FOUND_CYCLE)
        SD_TRY(note_cycle(c));
    if (finding->run.abstract)
        return note(c, "this trace passes through ω, so the real system may not have it; a larger --cutoff may tell");
    if (finding->run.maybe_unfair)
        return note(
            c,
            "this cycle cannot be shown fair: it may starve one of the processes that are nested or counted in a component");
    if (finding->found == SD_FOUND_CYCLE && c->problem->needs_cycle)
        SD_TRY(note_starvation(c));
    c->result.verdict = verdict(c, true);
    c->result.shortest = finding->kind == SD_SEARCH_BFS && finding->found == SD_FOUND_GOAL &&
                         property->kind != SD_LTL && property->kind != SD_REFINES_DIVERGENCES &&
                         !c->problem->reduction && !c->options.concrete && !sd_is_prover(c->result.engine);
    return property->objective ? note_objective(c) : SD_OK;
}

static sd_status conclude(checker *c) {
    if (c->finding.found == SD_FOUND_NOTHING)
        return conclude_without_run(c);
    if (c->result.engine == SD_ENGINE_EXPLICIT || c->finding.gap == SD_GAP_NONE)
        return conclude_from_run(c);
    c->result.verdict = verdict(c, true);
    return note(c, "such a state is reached, but no memory was left to find the way to it");
}

static sd_status decide(checker *c, const sd_engine_answer *answer) {
    c->finding = answer->finding;
    c->options = answer->options;
    c->result.engine = answer->extent.engine;
    c->result.is_conditional = answer->is_conditional;
    c->result.states = answer->extent.states;
    c->result.transitions = answer->extent.transitions;
    c->result.counts_transitions = answer->extent.complete;
    c->result.search = c->finding.kind;
    c->result.unreduced = c->problem->unreduced;
    c->result.uncounted = c->problem->uncounted;
    SD_TRY(conclude(c));
    for (size_t i = 0; i < answer->notes.count; i++)
        SD_TRY(SD_PUSH(c->arena, c->result.notes, answer->notes.at[i]));
    if (c->problem->reads_hidden && c->finding.found != SD_FOUND_GOAL)
        SD_TRY(note(c, "it reads a hidden variable, which does not tell states apart, so it may have missed values"));
    if (c->finding.evictions)
        SD_TRY(note(c, "memory was full, so states were cached and some visited again"));
    for (size_t i = 0; i < c->problem->notes.count; i++)
        SD_TRY(SD_PUSH(c->arena, c->result.notes, c->problem->notes.at[i]));
    return SD_OK;
}

static sd_status warn_of_removed_events(const sd_problem *problem, const sd_gen_options *gen) {
    for (uint32_t a = 0; a < problem->atom_count; a++) {
        const char *event = problem->atoms[a].event;
        bool is_removed = false;
        sd_error warning;
        if (event && strcmp(event, SD_TAU) != 0)
            SD_TRY(sd_filter_removes(gen, event, &is_removed));
        if (!is_removed)
            continue;
        sd_error_set(&warning, NULL, "a property names '%s', which is hidden or dropped, so it never holds there",
                     event);
        sd_warn(gen->observer, SD_WARN_UNKNOWN_LABEL, &warning);
    }
    return SD_OK;
}

/* An automaton, a specification or a reduction can each keep a search from a part of the model. */
static bool met_every_label(const checker *c) {
    sd_property_kind kind = c->problem->property.kind;
    return c->finding.found == SD_FOUND_NOTHING && c->finding.gap == SD_GAP_NONE && !c->problem->reduction &&
           kind != SD_LTL && kind != SD_CLAIM && kind != SD_REFINES_DIVERGENCES;
}

static sd_status check_problem(sd_arena *arena, const sd_check_setting *s, const sd_problem *problem,
                               bool has_one_model, sd_results *out, sd_error *err) {
    SD_SCRATCH(scratch);
    checker c = {
        .arena = arena,
        .problem = problem,
        .result = {.property = problem->property, .assertion = problem->assertion, .fairness = problem->fairness},
        .err = err};
    sd_engine_answer answer;
    SD_TRY(warn_of_removed_events(problem, s->gen));
    SD_TRY(sd_ask_engines(arena, &scratch, s, problem, &answer, err));
    SD_TRY(decide(&c, &answer));
    if (has_one_model && answer.model && met_every_label(&c))
        sd_filter_warn_unused(answer.model, s->gen->observer);
    return SD_PUSH(arena, *out, c.result);
}

sd_status sd_check(sd_arena *arena, const sd_input *input, const sd_gen_options *gen, const sd_check_options *options,
                   sd_results *out, sd_error *err) {
    sd_problems problems;
    sd_gen_options merged = *gen; /* each process has a model of its own */
    sd_check_setting s = {input, &merged, options};
    bool has_one_model = true;
    SD_TRY(sd_merge_warnings(arena, &merged, 1));
    SD_TRY(sd_problems_new(arena, input, &merged, options, &problems, err));
    for (size_t i = 0; i < problems.count; i++) {
        SD_TRY(sd_require_engine(&s, &problems.at[i], err));
        has_one_model &= problems.at[i].model == problems.at->model;
    }
    for (size_t i = 0; i < problems.count; i++)
        SD_TRY(check_problem(arena, &s, &problems.at[i], has_one_model, out, err));
    return SD_OK;
}
