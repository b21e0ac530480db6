/* Chooses the properties, loads their models and compiles their atoms. All that can be wrong with a property's text
 * shows here, before any search starts. */
#include "check/property/problem.h"

#include "base/text.h"

#include <inttypes.h>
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

static const char *skip_padding(const char *text) {
    for (text += strspn(text, " \t\r\n"); strncmp(text, "()", 2) == 0; text += strspn(text, " \t\r\n"))
        text += 2;
    return text;
}

bool sd_same_wording(const char *a, const char *b) {
    if (!a || !b)
        return a == b;
    while (*(a = skip_padding(a)) == *(b = skip_padding(b)) && *a)
        a++, b++;
    return *a == *b;
}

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

static sd_status new_source(sd_arena *arena, const char *name, const char *text, const sd_source **out) {
    sd_source *source;
    SD_TRY(SD_NEW(arena, source, 1));
    *source = (sd_source){name, text, strlen(text)};
    *out = source;
    return SD_OK;
}

/* The model sees only the atom's text, so the place of its error is changed to where the atom stands. */
static sd_status compile(problem_builder *p, const sd_model *model, const char *text, sd_span span, bool events,
                         sd_atom *out) {
    const sd_source *source;
    SD_TRY(new_source(p->arena, span.source ? span.source->name : model->name, text, &source));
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

static sd_status add_deadlock_problem(problem_builder *p) {
    return add_problem(p, &(sd_property){.kind = SD_DEADLOCK_FREE, .text = "deadlockfree"}, 0);
}

static sd_status add_option_problem(problem_builder *p, sd_property_kind kind, const char *option, const char *word,
                                    const char *argument) {
    sd_property property = {.kind = kind, .argument = argument, .span = {NULL, 1, 1, 1}};
    SD_TRY(new_source(p->arena, option, argument, &property.span.source));
    SD_TRY(sd_format(p->arena, &property.text, "%s%s", word, argument));
    return add_problem(p, &property, 0);
}

/* If the options name a process, only the assertions about that process are selected. */
static sd_status add_assertion_problems(problem_builder *p, uint64_t wanted) {
    const sd_model *model;
    const char *process = p->gen->process;
    SD_TRY(load(p, process, p->gen->cutoff, &model));
    if (wanted > model->assertion_count)
        return sd_fail(p->err, SD_BAD_INPUT, p->input->name,
                       "there is no assertion %" PRIu64 ": the model has %" PRIu32, wanted, model->assertion_count);
    for (uint32_t i = 0; i < model->assertion_count; i++) {
        const sd_property *assertion = &model->assertions[i];
        bool other_process = process && assertion->process && !sd_same_wording(process, assertion->process);
        if (wanted == i + 1 && other_process)
            return sd_fail(p->err, SD_BAD_INPUT, p->input->name, "assertion %" PRIu64 " is about %s, not %s", wanted,
                           assertion->process, process);
        if (wanted ? wanted == i + 1 : !other_process)
            SD_TRY(add_problem(p, assertion, i + 1));
    }
    return p->problems->count ? SD_OK : add_deadlock_problem(p);
}

sd_status sd_problems_new(sd_arena *arena, const sd_input *input, const sd_gen_options *gen,
                          const sd_check_options *options, sd_problems *out, sd_error *err) {
    *out = (sd_problems){0};
    problem_builder p = {.arena = arena, .input = input, .gen = gen, .problems = out, .err = err};
    if (options->deadlock)
        return add_deadlock_problem(&p);
    if (options->never)
        return add_option_problem(&p, SD_NEVER, "--never", "never ", options->never);
    if (options->reach)
        return add_option_problem(&p, SD_REACHES, "--reach", "reaches ", options->reach);
    if (options->ltl)
        return add_option_problem(&p, SD_LTL, "--ltl", "", options->ltl);
    return add_assertion_problems(&p, options->assertion);
}
