/* Promela behind the model interface. text/ makes tokens of the files, read/ a program of the tokens, flow/ an
 * automaton of each process, and run/ states and moves of those. run/model.h is the place to start. */
#include "lang/promela/promela.h"

#include "lang/expr/atom.h"
#include "lang/expr/split.h"
#include "lang/promela/claims/assertions.h"
#include "lang/promela/claims/ltl.h"
#include "lang/promela/read/operators.h"
#include "lang/promela/reduce/groups.h"
#include "lang/promela/reduce/rules.h"
#include "lang/promela/run/stepper.h"
#include "lang/promela/syntax.h"

static sd_status evaluate(sd_stepper *stepper, const sd_atom *atom, const int32_t *state, int32_t *out, sd_error *err) {
    return sd_atom_evaluate(&((pml_stepper *)stepper)->machine, atom, state, out, err);
}

static void consult(sd_stepper *stepper, struct sd_oracle *oracle) {
    sd_machine_consult(&((pml_stepper *)stepper)->machine, oracle);
}

static sd_status distance(sd_stepper *stepper, const sd_atom *atom, const int32_t *state, uint32_t *out,
                          sd_error *err) {
    return sd_atom_distance(&((pml_stepper *)stepper)->machine, atom, state, out, err);
}

static sd_status compile(const sd_model *model, sd_arena *arena, const sd_source *text, bool events, sd_atom *out,
                         sd_error *err) {
    (void)events;
    const pml_model *m = (const pml_model *)model;
    const pml_expr *expr;
    pml_tokens *tokens;
    SD_TRY(SD_NEW(arena, tokens, 1));
    SD_TRY(sd_pml_expand(arena, &m->program->text, text, tokens, err));
    pml_range all = {tokens, tokens->tokens.at, tokens->tokens.at + tokens->tokens.count - 1};
    SD_TRY(sd_pml_read_expression(arena, m->program, all, &expr, err));
    return sd_pml_compile_atom(arena, m, expr, out, err);
}

static const sd_model_ops operations = {
    .new_stepper = sd_pml_new_stepper,
    .moves = sd_pml_moves,
    .evaluate = evaluate,
    .distance = distance,
    .consult = consult,
    .participants = sd_pml_participants,
    .label = sd_pml_label,
    .origin = sd_pml_origin,
    .describe = sd_pml_describe,
    .describe_whole = sd_pml_describe_whole,
    .compile = compile,
    .split = sd_atom_split,
    .groups = sd_pml_groups,
    .rules = sd_pml_rules,
};

static sd_status load(sd_arena *arena, const sd_source *source, const sd_gen_options *options, const sd_model **out,
                      sd_error *err) {
    if (options->process)
        return sd_fail(err, SD_BAD_INPUT, source->name, "--process is for CSP#; a Promela model says what is active");
    pml_model *m;
    pml_program *program;
    SD_TRY(sd_pml_read(arena, source, options->defines, options->observer, &program, err));
    for (size_t i = 0; i < program->processes.count; i++) {
        SD_TRY(sd_pml_find_flow(arena, program->processes.at[i], err));
        sd_pml_warn_of_unseen_labels(program->processes.at[i], options->observer);
    }
    SD_TRY(SD_NEW(arena, m, 1));
    *m = (pml_model){{.ops = &operations, .name = source->name}, .program = program};
    *out = &m->base;
    SD_TRY(sd_pml_syntax(arena, m));
    SD_TRY(sd_pml_place_variables(arena, m, options, err));
    SD_TRY(sd_pml_start_channels(arena, m));
    SD_TRY(sd_pml_start_labels(arena, m));
    SD_TRY(sd_pml_start_rules(arena, m));
    SD_TRY(sd_pml_compile(arena, m, err));
    SD_TRY(sd_pml_link(arena, m, options));
    return sd_pml_list_assertions(arena, program, &m->base);
}

static sd_status translate_formula(const sd_model *model, sd_arena *arena, const sd_source *formula, const char **out,
                                   sd_error *err) {
    return sd_pml_translate_given_ltl(arena, model, &((const pml_model *)model)->program->text, formula, out, err);
}

const sd_language sd_promela = {.name = "Promela",
                                .extensions = {".pml", ".pm", ".prom", ".spin"},
                                .operators = sd_pml_operators,
                                .recognises = sd_pml_recognises,
                                .load = load,
                                .translate_formula = translate_formula};
