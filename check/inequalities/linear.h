/* A system of linear inequalities with whole coefficients, over variables that are not negative.
 *
 * GLPK solves it over the reals, in floating point. That there is no solution is believed only if a Farkas certificate
 * shows it in whole numbers: a sum of multiples of the rows that no values within their bounds can meet. */
#ifndef SD_CHECK_INEQUALITIES_LINEAR_H
#define SD_CHECK_INEQUALITIES_LINEAR_H

#include "base/answer.h"
#include "check/proof/task.h"

enum { SD_NO_LOWER_BOUND = INT32_MIN, SD_NO_UPPER_BOUND = INT32_MAX };

#define SD_NEARLY_ZERO 1e-5 /* in a solution */

typedef struct {
    int32_t low, high;
} sd_bounds;

typedef struct {
    uint32_t variable;
    int32_t coefficient;
} sd_term;

typedef struct {
    sd_bounds bounds;
    bool is_minimised;
    double value; /* in the last solution */
} sd_linear_variable;

typedef struct {
    uint32_t first_term, term_count;
    sd_bounds bounds; /* of the sum */
} sd_row;

/* Variables and rows may be added, and the bounds of variables changed, between solutions. */
typedef struct {
    sd_arena *arena;
    sd_proof_task *task;
    SD_VEC(sd_linear_variable) variables;
    SD_VEC(sd_row) rows;
    SD_VEC(sd_term) terms; /* those after the last row are of the next */
    size_t used_terms;
    struct glp_prob *solver;
} sd_system;

/* A thread may have one at a time. */
sd_status sd_system_new(sd_arena *arena, sd_proof_task *task, sd_system **out);
sd_status sd_add_variable(sd_system *system, sd_bounds bounds, bool is_minimised, uint32_t *out);
/* Adds to the row that sd_end_row will end. */
sd_status sd_add_term(sd_system *system, uint32_t variable, int32_t coefficient);
sd_status sd_end_row(sd_system *system, sd_bounds bounds);

/* Whether it has a solution in the reals. SD_YES sets the values, to the least sum of those that are minimised, and is
 * approximate. SD_NO is exact. */
sd_status sd_system_solve(sd_system *system, sd_answer *out);

/* Whether these multiples of the rows, one for each, are such a certificate. */
sd_status sd_is_refuted_by(const sd_system *system, const int64_t *multiples, bool *out);

#endif
