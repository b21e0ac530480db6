/* Loads the properties' models and compiles their atoms. All that can be wrong with a property's text
 * shows here, before any search starts. */
#include "check/property/problem.h"

#include "check/select.h"

#include <string.h>

typedef struct {
    const char *process;
    uint64_t cutoff;
    const sd_model *model;
} loaded_model;

typedef struct {
    sd_arena *arena;
    const sd_input *input;
    const sd_gen_options *gen;
    SD_VEC(loaded_model) models;
    sd_problems *problems;
    sd_error *err;
} problem_builder;

/* ---- Models ---- */

static sd_status load(problem_builder *p, const char *process, uint64_t cutoff, const sd_model **out) {
    for (size_t i = 0; i < p->models.count; i++)
        if (p->models.at[i].cutoff == cutoff && sd_same_wording(p->models.at[i].process, process)) {
            *out = p->models.at[i].model;
            return SD_OK;
        }
    sd_gen_options *options;
    SD_TRY(SD_NEW(p->arena, options, 1));
    *options = *p->gen;
    options->process = process;
    options->cutoff = cutoff;
    SD_TRY(sd_input_model(p->arena, p->input, options, out, p->err));
    return SD_PUSH(p->arena, p->models, (loaded_model){process, cutoff, *out});
}

/* ---- Atoms ---- */

/* The model sees only the atom's text, so the place of its error is changed to where the atom stands. */
static sd_status compile(problem_builder *p, const sd_model *model, const char *text, sd_span span, bool events,
                         sd_atom *out) {
    const sd_source *source;
    SD_TRY(sd_source_of_text(p->arena, span.source ? span.source->name : model->name, text, &source));
    sd_status status = model->ops->compile(model, p->arena, source, events, out, p->err);
    if (status == SD_BAD_INPUT && span.source && span.source->text != text) {
        sd_error outer;
        sd_error_at(&outer, span, "%s", p->err->message);
        memcpy(p->err->place, outer.place, sizeof outer.place);
    }
    return status;
}

/* In an LTS file a goal may be a label, since its states may have no attributes. */
static sd_status compile_goal(problem_builder *p, sd_problem *problem) {
    const sd_property *property = &problem->property;
    sd_atom *atoms;
    problem->atom_count = property->objective ? 2 : 1;
    SD_TRY(SD_NEW(p->arena, atoms, problem->atom_count));
    problem->atoms = atoms;
    SD_TRY(compile(p, problem->model, property->argument, property->span, p->input->lts != NULL, &atoms[0]));
    return property->objective ? compile(p, problem->model, property->objective, property->span, false, &atoms[1])
                               : SD_OK;
}

static sd_status compile_formula(problem_builder *p, sd_problem *problem) {
    sd_formula *formula = &problem->formula;
    SD_TRY(sd_ltl_parse(p->arena, problem->property.argument, problem->property.span, formula, p->err));
    sd_atom *atoms;
    SD_TRY(SD_NEW(p->arena, atoms, formula->atom_count));
    problem->atoms = atoms;
    problem->atom_count = formula->atom_count;
    for (uint32_t i = 0; i < formula->atom_count; i++)
        SD_TRY(compile(p, problem->model, formula->atoms[i].text, formula->atoms[i].span, true, &atoms[i]));
    return SD_OK;
}

/* ---- Reduction ---- */

/* What keeps a partial-order reduction from preserving the verdict, or NULL. */
static const char *why_not_reducible(const sd_problem *problem, sd_por por) {
    sd_property_kind kind = problem->property.kind;
    if (por == SD_POR_SLEEP)
        return "sleep sets save no states and lose cycles";
    if (!problem->model->ops->rules)
        return "this input does not say which of its steps are independent";
    if (kind != SD_DEADLOCK_FREE && kind != SD_NONTERMINATING && kind != SD_REACHES && kind != SD_NEVER &&
        kind != SD_LTL)
        return "a reduction keeps only deadlocks, goals and LTL formulas";
    if (problem->formula.has_next)
        return "X can tell apart the orders of independent steps";
    for (uint32_t i = 0; i < problem->atom_count; i++)
        if (problem->atoms[i].event)
            return "the property speaks of events";
    return NULL;
}

static sd_status reduce(problem_builder *p, sd_problem *problem) {
    if (p->gen->por == SD_POR_NONE || (problem->unreduced = why_not_reducible(problem, p->gen->por)) != NULL)
        return SD_OK;
    return sd_reduction_new(p->arena, problem->model, p->gen->por, problem->atoms, problem->atom_count,
                            &problem->reduction, p->err);
}

/* ---- Properties ---- */

static sd_status add_problem(problem_builder *p, const sd_property *property, uint32_t assertion) {
    sd_problem problem = {.property = *property, .assertion = assertion};
    SD_TRY(load(p, property->process ? property->process : p->gen->process, p->gen->cutoff, &problem.model));
    switch (property->kind) {
    case SD_REACHES:
    case SD_NEVER:
        SD_TRY(compile_goal(p, &problem));
        break;
    case SD_LTL:
        SD_TRY(compile_formula(p, &problem));
        break;
    case SD_REFINES_TRACES:
    case SD_REFINES_FAILURES:
    case SD_REFINES_DIVERGENCES:
        /* The specification gets no cutoff, since its abstraction would allow more than it does. */
        SD_TRY(load(p, property->argument, 0, &problem.specification));
        break;
    default:
        break;
    }
    SD_TRY(reduce(p, &problem));
    return SD_PUSH(p->arena, *p->problems, problem);
}

sd_status sd_problems_new(sd_arena *arena, const sd_input *input, const sd_gen_options *gen,
                          const sd_check_options *options, sd_problems *out, sd_error *err) {
    *out = (sd_problems){0};
    problem_builder p = {.arena = arena, .input = input, .gen = gen, .problems = out, .err = err};
    sd_selection selection;
    if (options->selection)
        selection = *options->selection;
    else
        SD_TRY(sd_select(arena, input, gen, &options->asked, &selection, err));
    for (size_t i = 0; i < selection.properties.count; i++)
        SD_TRY(add_problem(&p, &selection.properties.at[i].property, selection.properties.at[i].assertion));
    return SD_OK;
}
