/* Loads the properties' models and compiles their atoms. All that can be wrong with a property's text
 * shows here, before any search starts. */
#include "check/property/problem.h"

#include "check/select.h"

#include <assert.h>
#include <string.h>

enum { MOST_APART = 1024 };

typedef struct {
    const sd_gen_options *options;
    const sd_model *model;
} loaded_model;

typedef struct {
    sd_arena *arena;
    const sd_input *input;
    const sd_gen_options *gen;
    sd_fairness fairness;
    SD_VEC(loaded_model) models;
    sd_problems *problems;
    sd_error *err;
} problem_builder;

/* ---- Models ---- */

/* The options of two models differ at most in the process, the cutoff and counting. */
static sd_status load(problem_builder *p, sd_gen_options wanted, const sd_model **out) {
    for (size_t i = 0; i < p->models.count; i++) {
        const sd_gen_options *known = p->models.at[i].options;
        if (known->cutoff == wanted.cutoff && known->no_counters == wanted.no_counters &&
            sd_same_wording(known->process, wanted.process)) {
            *out = p->models.at[i].model;
            return SD_OK;
        }
    }
    sd_gen_options *options;
    SD_TRY(SD_NEW(p->arena, options, 1));
    *options = wanted;
    SD_TRY(sd_input_model(p->arena, p->input, options, out, p->err));
    return SD_PUSH(p->arena, p->models, (loaded_model){options, *out});
}

/* Whether the model starts with counts of like processes, few enough to be kept apart. */
static sd_status counts_few(const sd_model *model, bool *out) {
    SD_SCRATCH(scratch);
    sd_readings readings = {0};
    for (uint32_t slot = 0; model->ops->is_nested && slot < model->slot_count; slot++)
        SD_TRY(model->ops->describe(model, &scratch, slot, model->initial[slot], &readings));
    int64_t total = 0;
    for (size_t i = 0; i < readings.count; i++)
        if (readings.at[i].kind == SD_COUNTER)
            total += readings.at[i].value.number < 0 ? MOST_APART + 1 : readings.at[i].value.number; /* ω is -1 */
    *out = total && total <= MOST_APART;
    return SD_OK;
}

/* Counts do not say which process moved, so fairness needs the processes apart. If they cannot be, they stay counted,
 * and fairness treats them as nested. */
static sd_status load_own_model(problem_builder *p, sd_problem *problem) {
    sd_gen_options options = *p->gen;
    options.process = problem->property.process ? problem->property.process : options.process;
    SD_TRY(load(p, options, &problem->model));
    if (problem->needs_cycle && !options.cutoff)
        SD_TRY(counts_few(problem->model, &problem->counts));
    if (!problem->counts || !problem->fairness)
        return SD_OK;
    options.no_counters = true;
    SD_TRY(load(p, options, &problem->model));
    problem->counts = false;
    problem->uncounted = true;
    return sd_names_printf(p->arena, &problem->notes, "counting was turned off: --fair must tell like processes apart");
}

/* The specification gets no cutoff, since its abstraction would allow more than it does. */
static sd_status load_specification(problem_builder *p, sd_problem *problem) {
    sd_gen_options options = *p->gen;
    options.process = problem->property.argument;
    options.cutoff = 0;
    return load(p, options, &problem->specification);
}

/* ---- Atoms ---- */

/* In an LTS file a goal may be a label, since its states may have no attributes. */
static sd_status compile_goal(problem_builder *p, sd_problem *problem) {
    const sd_property *property = &problem->property;
    sd_atom *atoms;
    problem->atom_count = property->objective ? 2 : 1;
    SD_TRY(SD_NEW(p->arena, atoms, problem->atom_count));
    problem->atoms = atoms;
    SD_TRY(sd_compile_at(p->arena, problem->model, property->argument, property->span, p->input->lts != NULL, &atoms[0],
                         p->err));
    return property->objective
               ? sd_compile_at(p->arena, problem->model, property->objective, property->span, false, &atoms[1], p->err)
               : SD_OK;
}

static sd_status compile_formula(problem_builder *p, sd_problem *problem) {
    const sd_formula *formula = &problem->formula;
    sd_atom *atoms;
    SD_TRY(SD_NEW(p->arena, atoms, formula->atom_count));
    problem->atoms = atoms;
    problem->atom_count = formula->atom_count;
    for (uint32_t i = 0; i < formula->atom_count; i++)
        SD_TRY(sd_compile_at(p->arena, problem->model, formula->atoms[i].text, formula->atoms[i].span, true, &atoms[i],
                             p->err));
    return SD_OK;
}

/* A guard runs only on the model that compiled it, and the claim was selected from another. */
static sd_status compile_claim(problem_builder *p, sd_problem *problem) {
    if (problem->assertion) {
        problem->property.claim = problem->model->assertions[problem->assertion - 1].claim;
        return SD_OK;
    }
    sd_claim *claim;
    sd_claim_edge *edges;
    sd_atom *guards;
    SD_TRY(SD_NEW(p->arena, claim, 1));
    *claim = *problem->property.claim;
    SD_TRY(SD_NEW(p->arena, edges, claim->edge_count));
    SD_TRY(SD_NEW(p->arena, guards, claim->edge_count));
    for (uint32_t e = 0; e < claim->edge_count; e++) {
        edges[e] = claim->edges[e];
        if (!edges[e].guard)
            continue;
        SD_TRY(sd_compile_at(p->arena, problem->model, edges[e].guard->text, (sd_span){0}, false, &guards[e], p->err));
        edges[e].guard = &guards[e];
    }
    claim->edges = edges;
    problem->property.claim = claim;
    return SD_OK;
}

static bool reads_hidden(const sd_problem *problem) {
    const sd_model *model = problem->model;
    for (uint32_t a = 0; a < problem->atom_count; a++)
        for (uint32_t i = 0; i < problem->atoms[a].read_count; i++)
            if (problem->atoms[a].reads[i] >= model->slot_count - model->hidden_count)
                return true;
    return false;
}

/* ---- Reduction ---- */

/* What keeps a partial-order reduction from preserving the verdict, or NULL. */
static const char *why_not_reducible(const sd_problem *problem, sd_por por) {
    sd_property_kind kind = problem->property.kind;
    if (por == SD_POR_SLEEP)
        return "sleep sets save no states and lose cycles";
    if (!problem->model->ops->rules)
        return "this input does not say which of its steps are independent";
    if (kind == SD_DIVERGENCE_FREE || kind == SD_DETERMINISTIC || kind == SD_CLAIM || sd_is_refinement(kind))
        return "a reduction keeps only deadlocks, goals and LTL formulas";
    if (problem->fairness && problem->needs_cycle)
        return "--por can lose the fair runs, so --fair turns it off";
    if (kind == SD_LTL && problem->reads_hidden)
        return "the formula reads a hidden variable";
    if (problem->formula.has_next)
        return "X can tell apart the orders of independent steps";
    for (uint32_t i = 0; i < problem->atom_count; i++)
        if (problem->atoms[i].event)
            return "the property speaks of events";
    return NULL;
}

static sd_status reduce(problem_builder *p, sd_problem *problem) {
    if (p->gen->por == SD_POR_NONE)
        return SD_OK;
    problem->unreduced = why_not_reducible(problem, p->gen->por);
    if (problem->unreduced)
        return sd_names_printf(p->arena, &problem->notes, "nothing was reduced: %s", problem->unreduced);
    SD_VEC(sd_atom) visible = {0};
    const sd_atom *labelled = problem->property.kind == SD_PROGRESS ? problem->model->progress : problem->accepting;
    for (uint32_t a = 0; a < problem->atom_count; a++)
        SD_TRY(SD_PUSH(p->arena, visible, problem->atoms[a]));
    if (labelled)
        SD_TRY(SD_PUSH(p->arena, visible, *labelled));
    return sd_reduction_new(p->arena, problem->model, p->gen->por, visible.at, (uint32_t)visible.count,
                            &problem->reduction, p->err);
}

/* ---- Properties ---- */

/* Reads a temporal property, as far as that needs no model. */
static sd_status read_temporal(problem_builder *p, sd_problem *problem) {
    const sd_property *property = &problem->property;
    bool is_safety = false;
    if (property->kind == SD_LTL) {
        SD_TRY(sd_ltl_parse(p->arena, property->argument, property->span, &problem->formula, p->err));
        SD_TRY(sd_ltl_is_safety(&problem->formula, &is_safety));
    }
    problem->property.expansion = problem->formula.expansion;
    if (property->expansion)
        SD_TRY(sd_names_printf(p->arena, &problem->notes, "it stands for %s", property->expansion));
    problem->needs_cycle = !is_safety || property->with_acceptance;
    problem->fairness = p->fairness;
    if (!p->fairness || !p->input->lts)
        return SD_OK;
    return sd_names_printf(p->arena, &problem->notes, "--fair leaves out no run, since an LTS file is one process");
}

/* Fails if the property is about something that the input's language lacks. */
static sd_status require_notion(const problem_builder *p, const sd_problem *problem) {
    const sd_model *model = problem->model;
    sd_property_kind kind = problem->property.kind;
    const char *lacking = kind == SD_ASSERTS && !model->moves_assert   ? "assert statements"
                          : kind == SD_ACCEPTANCE && !model->accepting ? "accept labels"
                          : kind == SD_PROGRESS && !model->progress    ? "progress labels"
                                                                       : NULL;
    if (!lacking)
        return SD_OK;
    sd_error_set(p->err, p->input->name, "--%s checks Promela's %s, and this is %s%s", problem->property.text, lacking,
                 p->input->lts ? "an LTS file" : "a model in ", p->input->lts ? "" : p->input->language->name);
    if (kind != SD_ASSERTS)
        sd_error_note(p->err, "a formula can say the same: --ltl '%s'",
                      kind == SD_PROGRESS ? "G F done" : "F G !waiting");
    else if (model->assertion_count)
        sd_error_note(p->err, "`check` without a property, and `diff --check`, check its own assertions");
    return SD_BAD_INPUT;
}

static sd_status add_problem(problem_builder *p, const sd_property *property, uint32_t assertion) {
    if (property->refusal) {
        *p->err = *property->refusal;
        return SD_BAD_INPUT;
    }
    sd_problem problem = {.property = *property, .assertion = assertion};
    if (sd_is_temporal(property->kind))
        SD_TRY(read_temporal(p, &problem));
    SD_TRY(load_own_model(p, &problem));
    SD_TRY(require_notion(p, &problem));
    if (property->kind == SD_ACCEPTANCE || property->with_acceptance)
        problem.accepting = problem.model->accepting;
    switch (property->kind) {
    case SD_REACHES:
    case SD_NEVER:
        SD_TRY(compile_goal(p, &problem));
        break;
    case SD_LTL:
        SD_TRY(compile_formula(p, &problem));
        break;
    case SD_CLAIM:
        SD_TRY(compile_claim(p, &problem));
        break;
    case SD_REFINES_TRACES:
    case SD_REFINES_FAILURES:
    case SD_REFINES_DIVERGENCES:
        SD_TRY(load_specification(p, &problem));
        break;
    default:
        break;
    }
    problem.reads_hidden = reads_hidden(&problem);
    SD_TRY(reduce(p, &problem));
    return SD_PUSH(p->arena, *p->problems, problem);
}

sd_status sd_problems_new(sd_arena *arena, const sd_input *input, const sd_gen_options *gen,
                          const sd_check_options *options, sd_problems *out, sd_error *err) {
    *out = (sd_problems){0};
    problem_builder p = {
        .arena = arena, .input = input, .gen = gen, .fairness = options->fair, .problems = out, .err = err};
    sd_selection selection;
    if (options->selection)
        selection = *options->selection;
    else
        SD_TRY(sd_select(arena, input, gen, &options->asked, &selection, err));
    for (size_t i = 0; i < selection.properties.count; i++)
        SD_TRY(add_problem(&p, &selection.properties.at[i].property, selection.properties.at[i].assertion));
    return SD_OK;
}

uint64_t sd_atoms_naming(const sd_problem *problem, const char *label) {
    assert(problem->atom_count <= SD_LTL_MAX_ATOMS);
    uint64_t naming = 0;
    for (uint32_t a = 0; a < problem->atom_count; a++)
        naming |= (uint64_t)sd_same_text(problem->atoms[a].event, label) << a;
    return naming;
}

sd_status sd_problem_copy(sd_arena *arena, const sd_problem *problem, const sd_input *input, const sd_gen_options *gen,
                          const sd_problem **out, sd_error *err) {
    sd_gen_options silent = *gen;
    sd_selection selection = {{&(sd_selected){problem->property, problem->assertion}, 1, 1}};
    sd_check_options options = {.fair = problem->fairness, .selection = &selection};
    sd_problems problems;
    silent.observer = NULL;
    SD_TRY(sd_problems_new(arena, input, &silent, &options, &problems, err));
    *out = problems.at;
    return SD_OK;
}
