#include "check/inequalities/linear.h"

#include <assert.h>
#include <glpk.h>
#include <math.h>
#include <setjmp.h>

/* A pivot takes a step for so many rows, variables and terms. Getting ready to solve takes one for each. */
enum { SIZE_PER_PIVOT_STEP = 24, PIVOTS_AT_A_TIME = 1 << 12 };
enum { LARGEST_DENOMINATOR = 1 << 30 };

/* ---- Building ---- */

static void release(void *resource) {
    (void)resource;
    glp_free_env();
}

sd_status sd_system_new(sd_arena *arena, sd_proof_task *task, sd_system **out) {
    SD_TRY(SD_NEW(arena, *out, 1));
    **out = (sd_system){arena, .task = task};
    return sd_defer(arena, release, *out);
}

sd_status sd_add_variable(sd_system *system, sd_bounds bounds, bool is_minimised, uint32_t *out) {
    assert(bounds.low >= 0);
    *out = (uint32_t)system->variables.count;
    return SD_PUSH(system->arena, system->variables, (sd_linear_variable){bounds, is_minimised, 0});
}

sd_status sd_add_term(sd_system *system, uint32_t variable, int32_t coefficient) {
    assert(variable < system->variables.count);
    return SD_PUSH(system->arena, system->terms, (sd_term){variable, coefficient});
}

/* GLPK wants each variable at most once in a row. */
sd_status sd_end_row(sd_system *system, sd_bounds bounds) {
    size_t first = system->used_terms, end = first;
    sd_term *terms = system->terms.at;
    if (system->terms.count > first)
        qsort(terms + first, system->terms.count - first, sizeof *terms, sd_ids_order);
    for (size_t i = first; i < system->terms.count; i++) {
        if (end > first && terms[end - 1].variable == terms[i].variable)
            terms[end - 1].coefficient += terms[i].coefficient;
        else
            terms[end++] = terms[i];
    }
    system->used_terms = system->terms.count = end;
    SD_TRY(SD_PUSH(system->arena, system->rows, (sd_row){(uint32_t)first, (uint32_t)(end - first), bounds}));
    return sd_task_spend(system->task, 1 + end - first);
}

/* ---- Certificates ---- */

/* The values that a sum can take. It has no bound on a side on which one of its terms has none, or overflows. */
typedef struct {
    int64_t ends[2];
    bool is_unbounded[2];
} interval;

static void add_multiple(interval *sum, int64_t multiple, sd_bounds bounds) {
    for (int side = 0; multiple && side < 2; side++) {
        int32_t bound = (multiple > 0) == side ? bounds.high : bounds.low;
        int64_t term;
        sum->is_unbounded[side] |= bound == SD_NO_LOWER_BOUND || bound == SD_NO_UPPER_BOUND ||
                                   __builtin_mul_overflow(multiple, bound, &term) ||
                                   __builtin_add_overflow(sum->ends[side], term, &sum->ends[side]);
    }
}

/* Each row's value, less its terms, is 0. So is any sum of multiples of those differences. */
sd_status sd_is_refuted_by(const sd_system *system, const int64_t *multiples, bool *out) {
    SD_SCRATCH(scratch);
    interval sum = {0};
    int64_t *coefficients, product;
    bool overflows = false;
    SD_TRY(SD_NEW(&scratch, coefficients, system->variables.count));
    for (size_t r = 0; r < system->rows.count; r++) {
        const sd_row *row = &system->rows.at[r];
        add_multiple(&sum, multiples[r], row->bounds);
        for (uint32_t i = 0; multiples[r] && i < row->term_count; i++) {
            sd_term term = system->terms.at[row->first_term + i];
            overflows |= __builtin_mul_overflow(multiples[r], term.coefficient, &product) ||
                         __builtin_sub_overflow(coefficients[term.variable], product, &coefficients[term.variable]);
        }
    }
    for (size_t v = 0; v < system->variables.count; v++)
        add_multiple(&sum, coefficients[v], system->variables.at[v].bounds);
    *out = !overflows && ((!sum.is_unbounded[0] && sum.ends[0] > 0) || (!sum.is_unbounded[1] && sum.ends[1] < 0));
    return SD_OK;
}

/* The denominator of the simplest fraction within `error` of a number, by its continued fraction. */
static double denominator_of(double number, double error) {
    double rest = number - floor(number), earlier = 0, denominator = 1;
    while (fabs(number * denominator - round(number * denominator)) > error * denominator &&
           denominator <= LARGEST_DENOMINATOR) {
        double whole = floor(1 / rest), next = whole * denominator + earlier;
        rest = 1 / rest - whole;
        earlier = denominator;
        denominator = next;
    }
    return denominator;
}

/* Rounds the solver's multiples to whole ones in the same proportion. How far off they are is a guess, and a wrong one
 * only fails to refute. */
static sd_status confirm(const sd_system *system, const double *multiples, bool *out) {
    SD_SCRATCH(scratch);
    static const double errors[] = {1e-11, 1e-9, 1e-13, 1e-7};
    int64_t *whole;
    double largest = 0;
    SD_TRY(SD_NEW(&scratch, whole, system->rows.count));
    for (size_t r = 0; r < system->rows.count; r++)
        largest = fmax(largest, fabs(multiples[r]));
    *out = false;
    for (size_t e = 0; e < SD_LENGTH(errors) && !*out; e++) {
        double scale = 1;
        for (size_t r = 0; r < system->rows.count && scale <= LARGEST_DENOMINATOR; r++)
            scale *= denominator_of(multiples[r] * scale, errors[e] * largest * scale);
        for (size_t r = 0; r < system->rows.count; r++)
            whole[r] = fabs(multiples[r] * scale) < 0x1p62 ? llround(multiples[r] * scale) : 0;
        SD_TRY(sd_is_refuted_by(system, whole, out));
    }
    return SD_OK;
}

/* ---- GLPK, which counts from 1 ---- */

typedef struct {
    sd_system *system;
    int *indices;
    double *numbers; /* the coefficients of a row; in the end, the multiples of a certificate */
    int pivots, status;
    jmp_buf on_error;
} solving;

static int kind_of(sd_bounds bounds) {
    assert(bounds.low <= bounds.high);
    return bounds.low == bounds.high          ? GLP_FX
           : bounds.low == SD_NO_LOWER_BOUND  ? GLP_UP
           : bounds.high == SD_NO_UPPER_BOUND ? GLP_LO
                                              : GLP_DB;
}

/* The basis of the last solution stays, so that the next takes few pivots. */
static void update_solver(solving *s) {
    const sd_system *system = s->system;
    glp_prob *solver = system->solver;
    int added = (int)system->variables.count - glp_get_num_cols(solver);
    if (added)
        glp_add_cols(solver, added);
    for (int v = 1; v <= (int)system->variables.count; v++) {
        const sd_linear_variable *variable = &system->variables.at[v - 1];
        glp_set_col_bnds(solver, v, kind_of(variable->bounds), variable->bounds.low, variable->bounds.high);
        glp_set_obj_coef(solver, v, variable->is_minimised);
    }
    for (int r = glp_get_num_rows(solver) + 1; r <= (int)system->rows.count; r++) {
        const sd_row *row = &system->rows.at[r - 1];
        for (uint32_t i = 0; i < row->term_count; i++) {
            s->indices[i + 1] = (int)system->terms.at[row->first_term + i].variable + 1;
            s->numbers[i + 1] = system->terms.at[row->first_term + i].coefficient;
        }
        glp_add_rows(solver, 1);
        glp_set_mat_row(solver, r, (int)row->term_count, s->indices, s->numbers);
        glp_set_row_bnds(solver, r, kind_of(row->bounds), row->bounds.low, row->bounds.high);
    }
}

/* The dual simplex method ends at a basic variable that cannot reach its bounds. Its row of the basis's inverse says
 * which multiples of the rows show that. */
static void find_multiples(solving *s) {
    glp_prob *solver = s->system->solver;
    int rows = glp_get_num_rows(solver), stuck = glp_get_unbnd_ray(solver);
    memset(s->numbers, 0, (size_t)(rows + 1) * sizeof *s->numbers);
    if (!stuck || (!glp_bf_exists(solver) && glp_factorize(solver)))
        return;
    s->numbers[stuck <= rows ? glp_get_row_bind(solver, stuck) : glp_get_col_bind(solver, stuck - rows)] = 1;
    glp_btran(solver, s->numbers);
}

static void pivot(solving *s) {
    sd_system *system = s->system;
    glp_smcp options;
    glp_init_smcp(&options);
    options.msg_lev = GLP_MSG_OFF;
    options.meth = GLP_DUAL;
    options.it_lim = s->pivots;
    system->solver = system->solver ? system->solver : glp_create_prob();
    update_solver(s);
    int before = glp_get_it_cnt(system->solver), failure = glp_simplex(system->solver, &options);
    if (failure && failure != GLP_EITLIM) { /* the last basis may have been ill-conditioned */
        glp_std_basis(system->solver);
        failure = glp_simplex(system->solver, &options);
    }
    s->pivots = glp_get_it_cnt(system->solver) - before;
    s->status = failure == GLP_EITLIM ? GLP_INFEAS : failure ? GLP_UNDEF : glp_get_status(system->solver);
    if (s->status == GLP_NOFEAS)
        find_multiples(s);
    for (size_t v = 0; v < system->variables.count && s->status == GLP_OPT; v++)
        system->variables.at[v].value = glp_get_col_prim(system->solver, (int)v + 1);
}

static int keep_silent(void *context, const char *text) {
    (void)context;
    (void)text;
    return true;
}

static void leave(void *context) {
    longjmp(((solving *)context)->on_error, 1);
}

/* GLPK would abort when memory runs out. Its hook is the way to go on, after which all that it had must be freed. */
static sd_status pivot_safely(solving *s) {
    if (glp_init_env() > 1)
        return SD_NO_MEMORY;
    glp_term_hook(keep_silent, NULL);
    glp_error_hook(leave, s);
    if (setjmp(s->on_error)) {
        glp_free_env();
        s->system->solver = NULL;
        return SD_NO_MEMORY;
    }
    pivot(s);
    glp_error_hook(NULL, NULL);
    return SD_OK;
}

sd_status sd_system_solve(sd_system *system, sd_answer *out) {
    SD_SCRATCH(scratch);
    sd_proof_task *task = system->task;
    uint64_t size = system->rows.count + system->variables.count + system->used_terms;
    uint64_t steps_of_a_pivot = 1 + size / SIZE_PER_PIVOT_STEP;
    solving s = {system, .status = GLP_INFEAS};
    bool is_refuted = false;
    assert(system->rows.count && system->variables.count);
    SD_TRY(SD_NEW(&scratch, s.indices, system->variables.count + 1));
    SD_TRY(SD_NEW(&scratch, s.numbers, SD_MAX(system->variables.count, system->rows.count) + 1));
    while (s.status == GLP_INFEAS) {
        SD_TRY(sd_task_spend(task, size));
        s.pivots = (int)SD_MIN(1 + (task->budget - task->steps) / steps_of_a_pivot, PIVOTS_AT_A_TIME);
        SD_TRY(pivot_safely(&s));
        SD_TRY(sd_task_spend(task, (uint64_t)s.pivots * steps_of_a_pivot));
    }
    if (s.status == GLP_NOFEAS)
        SD_TRY(confirm(system, s.numbers + 1, &is_refuted));
    *out = s.status == GLP_OPT ? SD_YES : is_refuted ? SD_NO : SD_UNKNOWN;
    return SD_OK;
}
