/* A property made ready to check against one model. It does not change afterwards, so threads share it. */
#ifndef SD_CHECK_PROPERTY_PROBLEM_H
#define SD_CHECK_PROPERTY_PROBLEM_H

#include "check/ltl/formula.h"
#include "check/options.h"
#include "gen/reduce/reduce.h"
#include "model/input.h"

typedef struct {
    sd_property property;
    uint32_t assertion; /* as in sd_result */
    const sd_model *model;
    const sd_model *specification; /* of a refinement */
    sd_formula formula;
    const sd_atom *atoms; /* the formula's; or the goal, and then the objective if there is one */
    uint32_t atom_count;
    const sd_atom
        *accepting;       /* the model's accepting states, if a cycle through one violates the property; else NULL */
    bool reads_hidden;    /* some atom reads a hidden slot */
    sd_fairness fairness; /* none, unless the property is temporal */
    bool needs_cycle;     /* it is temporal, and may take an endless run to violate */
    bool counts;          /* the model counts like processes, and could keep them apart instead */
    bool uncounted;       /* fairness turned counting off */
    const sd_reduction *reduction; /* NULL: every move is taken */
    const char *unreduced;         /* why, if a reduction was asked for */
    sd_names notes;                /* for a person: the options that could not be followed, and why */
} sd_problem;

typedef SD_VEC(sd_problem) sd_problems;

/* The problems that the options select. Each has the model loaded for its own process. */
sd_status sd_problems_new(sd_arena *arena, const sd_input *input, const sd_gen_options *gen,
                          const sd_check_options *options, sd_problems *out, sd_error *err);

/* A bit for each atom that is this event. */
uint64_t sd_atoms_naming(const sd_problem *problem, const char *label);

/* The same problem on a model of its own, whose ids depend on no other search. It gives no warnings again. */
sd_status sd_problem_copy(sd_arena *arena, const sd_problem *problem, const sd_input *input, const sd_gen_options *gen,
                          const sd_problem **out, sd_error *err);

#endif
