/* Expressions in properties: what a model needs for its `compile`, `evaluate` and `distance`. */
#ifndef SD_LANG_EXPR_ATOM_H
#define SD_LANG_EXPR_ATOM_H

#include "lang/expr/machine.h"

/* Refuses an expression that writes to the state. */
sd_status sd_atom_compile(const sd_expr_factory *factory, const sd_expr *expr, sd_atom *out);
/* The folded tree of an atom made here, and its factory's pool. */
const sd_expr *sd_atom_tree(const sd_atom *atom);
sd_pool *sd_atom_pool(const sd_atom *atom);

/* Both enter `state`. An int is itself, and a boolean 0 or 1. */
sd_status sd_atom_evaluate(sd_machine *machine, const sd_atom *atom, const int32_t *state, int32_t *out, sd_error *err);
/* The parts of a conjunction add up and a disjunction takes its nearest; a comparison is as far as its sides must
 * move, and a location as far as the process must go. */
sd_status sd_atom_distance(sd_machine *machine, const sd_atom *atom, const int32_t *state, uint32_t *out,
                           sd_error *err);

#endif
