/* How much of a planted matching the matcher finds, and what each of its stages adds.
 *
 * Usage: bench_quality [--seeds FIRST-LAST] [MODEL-OR-LTS-FILE...]. The matcher was tuned on the default, seeds 0-1.
 *
 * Each system is matched against a shuffled copy with random edits, once for each seed. `kept` is the transitions kept,
 * as a share of what undoing the edits would keep. Precision and recall count the states that are matched to their own
 * copies; in a symmetric system a mirror image keeps as much, and counts as wrong. The further columns give `kept` with
 * stages left out, and the last rows compare each of those with the whole matcher, case by case. */
#include "gen/generate.h"
#include "lang/open.h"
#include "model/input.h"
#include "tests/support/families.h"

#include <math.h>
#include <string.h>
#include <time.h>

typedef struct {
    const char *name;
    edge_list graph;
    uint32_t labels_per_event;
    uint32_t old_share; /* the old side is 1 in so many of the states */
} subject;

typedef struct {
    double kept, precision, recall, seconds;
} figures;

static const struct {
    const char *name;
    uint32_t without;
} variants[] = {
    {"kept", 0},
    {"-vectors", SD_WITHOUT_VECTORS},
    {"-walk", SD_WITHOUT_WALK},
    {"-dist", SD_WITHOUT_DISTANCES},
    {"-both", SD_WITHOUT_WALK | SD_WITHOUT_DISTANCES},
    {"-refine", SD_WITHOUT_REFINEMENT},
    {"-all", SD_WITHOUT_VECTORS | SD_WITHOUT_WALK | SD_WITHOUT_DISTANCES | SD_WITHOUT_REFINEMENT},
    {"-blas", SD_WITHOUT_BLAS},
};

enum { VARIANTS = SD_LENGTH(variants) };

/* A variant against the whole matcher, summed over the cases. */
typedef struct {
    double cases, worse, better, change, change_squared, seconds;
} comparison;

static void add(figures *sum, figures term, double weight) {
    sum->kept += weight * term.kept;
    sum->precision += weight * term.precision;
    sum->recall += weight * term.recall;
    sum->seconds += weight * term.seconds;
}

static figures measure(const subject *s, uint32_t percent, uint64_t seed, uint32_t without) {
    SD_SCRATCH(scratch);
    sd_random random = {seed};
    edge_list old_graph = prefix_of(&scratch, &s->graph, s->graph.state_count / s->old_share);
    edge_list new_graph = randomly_edited(&scratch, &s->graph, percent, &random);
    planted_problem p = plant(&scratch, &old_graph, &new_graph, s->labels_per_event, &random);
    p.problem.without = without;
    sd_matching found;
    clock_t start = clock();
    must(sd_match(&scratch, &p.problem, &found));
    double seconds = (double)(clock() - start) / CLOCKS_PER_SEC, right = 0, matched = 0;
    for (uint32_t state = 0; state < old_graph.state_count; state++) {
        right += found.partner[SD_OLD][state] == p.truth[state];
        matched += found.partner[SD_OLD][state] != SD_NONE;
    }
    double kept = (double)kept_by(&p.problem, found.partner[SD_OLD]) / (double)kept_by(&p.problem, p.truth);
    return (figures){kept, right / matched, right / old_graph.state_count, seconds};
}

/* The variants take turns, so that a busy machine slows them all alike. */
static void run_case(const subject *s, uint32_t percent, uint64_t seed, double weight, figures *row,
                     comparison *against) {
    double whole = 0;
    for (size_t v = 0; v < VARIANTS; v++) {
        figures found = measure(s, percent, seed, variants[v].without);
        whole = v ? whole : found.kept;
        add(&row[v], found, weight);
        against[v].cases++;
        against[v].worse += found.kept < whole;
        against[v].better += found.kept > whole;
        against[v].change += found.kept - whole;
        against[v].change_squared += (found.kept - whole) * (found.kept - whole);
        against[v].seconds += found.seconds;
    }
}

static void print_comparisons(const comparison *against) {
    static const char *const names[] = {"mean change", "its standard error", "cases worse", "cases better",
                                        "CPU time, as a ratio"};
    static const int digits[] = {4, 4, 0, 0, 2};
    for (size_t line = 0; line < SD_LENGTH(names); line++) {
        printf("%-72s", names[line]);
        for (const comparison *c = against + 1; c < against + VARIANTS; c++) {
            double mean = c->change / c->cases, variance = fmax(0, c->change_squared / c->cases - mean * mean);
            double values[] = {mean, sqrt(variance / (c->cases - 1)), c->worse, c->better,
                               c->seconds / against->seconds};
            printf(" %8.*f", digits[line], values[line]);
        }
        printf("\n");
    }
}

static void print_row(const figures *row) {
    printf(" %9.3f %6.3f %7.2f", row->precision, row->recall, row->seconds);
    for (size_t v = 0; v < VARIANTS; v++)
        printf(" %8.4f", row[v].kept);
    printf("\n");
    fflush(stdout);
}

static sd_status load(sd_arena *arena, const char *path, edge_list *out, sd_error *err) {
    sd_input input;
    sd_size size;
    const sd_lts *lts;
    SD_TRY(sd_input_open(arena, path, NULL, &input, err));
    SD_TRY(sd_input_lts(arena, &input, &(sd_gen_options){0}, &size, &lts, err));
    *out = (edge_list){.state_count = lts->state_count};
    for (uint32_t state = 0; state < lts->state_count; state++)
        for (SD_EACH_EDGE(e, lts, state)) /* rotated, so that the initial state is 0 */
            add_edge(arena, out, (state + lts->state_count - lts->initial) % lts->state_count, lts->edges[e].label,
                     (lts->edges[e].target + lts->state_count - lts->initial) % lts->state_count);
    return out->edges.count ? SD_OK : sd_fail(err, SD_BAD_INPUT, path, "it has no transitions");
}

static bool parse_range(const char *text, uint64_t *first, uint64_t *last) {
    char *end;
    *first = strtoull(text, &end, 10);
    if (end == text || *end != '-')
        return false;
    *last = strtoull(end + 1, &end, 10);
    return !*end && *first <= *last && *last < UINT32_MAX;
}

int main(int argc, char **argv) {
    uint64_t first_seed = 0, last_seed = 1;
    bool has_seeds = argc > 1 && strcmp(argv[1], "--seeds") == 0;
    if (has_seeds && (argc < 3 || !parse_range(argv[2], &first_seed, &last_seed))) {
        fprintf(stderr, "--seeds takes FIRST-LAST, such as 100-119\n");
        return 2;
    }
    SD_SCRATCH(arena);
    sd_random random = {1};
    edge_list with_variables = lock_graph(&arena, 5, false);
    with_variables.variable_count = 3;
    const subject own[] = {
        {"lock", lock_graph(&arena, 5, true), 1, 1},
        {"lock, mostly tau", mostly_hidden(lock_graph(&arena, 5, true)), 1, 1},
        {"lock, symmetric", lock_graph(&arena, 5, false), 1, 1},
        {"  with 3 of 6 variables", with_variables, 1, 1},
        {"lock, a tenth in OLD", lock_graph(&arena, 5, true), 1, 10},
        {"hanoi", hanoi_graph(&arena, 7, true), 1, 1},
        {"hanoi, no labels", hanoi_graph(&arena, 7, false), 1, 1},
        {"long chains", chains_graph(&arena, 100, &random), 1, 1},
        {"Mealy with a sink", mealy_graph(&arena, 500, 8, &random), MEALY_OUTPUTS, 1},
        {"random, no labels", random_graph(&arena, 2000, 5000, 1, &random), 1, 1},
    };
    SD_VEC(subject) subjects = {0};
    for (size_t i = 0; i < SD_LENGTH(own); i++)
        must(SD_PUSH(&arena, subjects, own[i]));
    for (int i = has_seeds ? 3 : 1; i < argc; i++) {
        subject given = {argv[i], {0}, 1, 1};
        sd_error err = {0};
        if (load(&arena, argv[i], &given.graph, &err) != SD_OK) {
            fprintf(stderr, "%s: %s\n", err.place, err.message);
            return 2;
        }
        must(SD_PUSH(&arena, subjects, given));
    }

    printf("%-24s %7s %5s %9s %6s %7s", "system", "states", "edits", "precision", "recall", "seconds");
    for (size_t v = 0; v < VARIANTS; v++)
        printf(" %8s", variants[v].name);
    printf("\n");
    figures mean[VARIANTS] = {0};
    comparison against[VARIANTS] = {0};
    for (const subject *s = subjects.at; s < subjects.at + subjects.count; s++)
        for (uint32_t percent = 2; percent <= 20; percent *= 10) {
            figures row[VARIANTS] = {0};
            for (uint64_t seed = first_seed; seed <= last_seed; seed++)
                run_case(s, percent, seed, 1.0 / (double)(last_seed - first_seed + 1), row, against);
            for (size_t v = 0; v < VARIANTS; v++)
                add(&mean[v], row[v], 0.5 / (double)subjects.count);
            printf("%-24s %7u %4u%%", s->name, s->graph.state_count, percent);
            print_row(row);
        }
    printf("%-38s", "mean");
    print_row(mean);
    print_comparisons(against);
    return 0;
}
