/* Linear systems, against trying every point. */
#include "check/inequalities/linear.h"

#include "tests/support/checking.h"

#include <math.h>

enum { VARIABLES = 4, HIGHEST = 3 };

static sd_system *new_system(sd_arena *scratch, sd_proof_task *task, sd_bounds bounds) {
    sd_system *system;
    uint32_t variable;
    *task = (sd_proof_task){.budget = UINT32_MAX, .search.max_resident = UINT64_MAX};
    assert_ok(sd_system_new(scratch, task, &system));
    for (uint32_t v = 0; v < VARIABLES; v++)
        assert_ok(sd_add_variable(system, bounds, true, &variable));
    return system;
}

static void add_row(sd_system *system, const int32_t coefficients[VARIABLES], sd_bounds bounds) {
    for (uint32_t v = 0; v < VARIABLES; v++)
        assert_ok(sd_add_term(system, v, coefficients[v]));
    assert_ok(sd_end_row(system, bounds));
}

static bool meets(const sd_system *system, const double *point) {
    bool does = true;
    for (const sd_row *row = system->rows.at; row < system->rows.at + system->rows.count; row++) {
        double sum = 0;
        for (uint32_t i = row->first_term; i < row->first_term + row->term_count; i++)
            sum += system->terms.at[i].coefficient * point[system->terms.at[i].variable];
        does &= sum > row->bounds.low - SD_NEARLY_ZERO && sum < row->bounds.high + SD_NEARLY_ZERO;
    }
    return does;
}

static bool has_whole_solution(const sd_system *system) {
    for (int n = 0; n < pow(HIGHEST + 1, VARIABLES); n++) {
        double point[VARIABLES];
        for (int v = 0, rest = n; v < VARIABLES; v++, rest /= HIGHEST + 1)
            point[v] = rest % (HIGHEST + 1);
        if (meets(system, point))
            return true;
    }
    return false;
}

/* Rows are added until there is no solution, so that each but the first starts from a basis. */
TEST(a_random_system_is_solved_or_refuted) {
    for (uint64_t seed = 0; seed < 300; seed++) {
        SD_SCRATCH(scratch);
        sd_random random = {seed};
        sd_proof_task task;
        sd_system *system = new_system(&scratch, &task, (sd_bounds){0, seed % 2 ? HIGHEST : SD_NO_UPPER_BOUND});
        for (sd_answer solvable = SD_YES; solvable == SD_YES;) {
            int32_t coefficients[VARIABLES], bound = (int32_t)sd_random_below(&random, 21) - 10;
            sd_bounds kinds[] = {{bound, bound}, {bound, SD_NO_UPPER_BOUND}, {SD_NO_LOWER_BOUND, bound}};
            double point[VARIABLES];
            for (int v = 0; v < VARIABLES; v++)
                coefficients[v] = (int32_t)sd_random_below(&random, 15) - 7;
            add_row(system, coefficients, kinds[sd_random_below(&random, SD_LENGTH(kinds))]);
            assert_ok(sd_system_solve(system, &solvable));
            for (int v = 0; v < VARIABLES; v++)
                point[v] = system->variables.at[v].value;
            ck_assert(solvable == SD_YES ? meets(system, point) : solvable == SD_NO && !has_whole_solution(system));
        }
    }
}

TEST(only_a_true_certificate_refutes) {
    sd_proof_task task;
    sd_system *system = new_system(arena, &task, (sd_bounds){0, SD_NO_UPPER_BOUND});
    add_row(system, (int32_t[]){3, -3, 0, 0}, (sd_bounds){1, SD_NO_UPPER_BOUND});
    add_row(system, (int32_t[]){-1, 1, -1, 0}, (sd_bounds){0, SD_NO_UPPER_BOUND});
    const struct {
        int64_t multiples[2];
        bool refutes;
    } tries[] = {{{1, 3}, true},         {{-2, -6}, true}, {{0, 0}, false},
                 {{1, 2}, false},        {{1, -3}, false}, {{1000000000, 3000000001}, false},
                 {{INT64_MAX, 3}, false}};
    for (size_t i = 0; i < SD_LENGTH(tries); i++) {
        bool refutes;
        assert_ok(sd_is_refuted_by(system, tries[i].multiples, &refutes));
        ck_assert_int_eq(refutes, tries[i].refutes);
    }
}
