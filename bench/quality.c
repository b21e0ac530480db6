/* How much of a planted matching the matcher finds, and what each of its stages adds.
 *
 * Each system is matched against a shuffled copy with random edits. `kept` is the transitions kept, as a share of what
 * undoing the edits would keep. Precision and recall count the states that are matched to their own copies; in a
 * symmetric system a mirror image keeps as much, and counts as wrong. Arguments are further models or LTS files. */
#include "gen/generate.h"
#include "lang/open.h"
#include "model/input.h"
#include "tests/support/sketches.h"

#include <time.h>

enum { SEEDS = 2 };

typedef struct {
    const char *name;
    sketch graph;
    uint32_t labels_an_event;
    uint32_t old_share; /* the old side is 1 in so many of the states */
} subject;

typedef struct {
    double kept, precision, recall, seconds;
} figures;

static const struct {
    const char *name;
    uint32_t without;
} variants[] = {{"kept", 0},
                {"-vectors", SD_WITHOUT_VECTORS},
                {"-walk", SD_WITHOUT_WALK},
                {"-refine", SD_WITHOUT_REFINEMENT},
                {"-all", SD_WITHOUT_VECTORS | SD_WITHOUT_WALK | SD_WITHOUT_REFINEMENT}};

static void add(figures *sum, figures term, double weight) {
    sum->kept += weight * term.kept;
    sum->precision += weight * term.precision;
    sum->recall += weight * term.recall;
    sum->seconds += weight * term.seconds;
}

static figures measure(const subject *s, uint32_t percent, uint64_t seed, uint32_t without) {
    SD_SCRATCH(scratch);
    sd_random random = {seed};
    sketch old_graph = sketch_prefix(&scratch, &s->graph, s->graph.state_count / s->old_share);
    sketch new_graph = sketch_edited(&scratch, &s->graph, percent, &random);
    puzzle p = puzzle_of(&scratch, &old_graph, &new_graph, s->labels_an_event, &random);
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

static void print_row(const figures *row) {
    printf(" %9.3f %6.3f %7.2f", row->precision, row->recall, row->seconds);
    for (size_t v = 0; v < SD_LENGTH(variants); v++)
        printf(" %8.4f", row[v].kept);
    printf("\n");
    fflush(stdout);
}

static sd_status load(sd_arena *arena, const char *path, sketch *out, sd_error *err) {
    sd_input input;
    sd_size size;
    const sd_lts *lts;
    SD_TRY(sd_input_open(arena, path, NULL, &input, err));
    SD_TRY(sd_input_lts(arena, &input, &(sd_gen_options){0}, &size, &lts, err));
    *out = (sketch){.state_count = lts->state_count};
    for (uint32_t state = 0; state < lts->state_count; state++)
        for (SD_EACH_EDGE(e, lts, state)) /* rotated, so that the initial state is 0 */
            sketch_add(arena, out, (state + lts->state_count - lts->initial) % lts->state_count, lts->edges[e].label,
                       (lts->edges[e].target + lts->state_count - lts->initial) % lts->state_count);
    return out->steps.count ? SD_OK : sd_fail(err, SD_BAD_INPUT, path, "it has no transitions");
}

int main(int argc, char **argv) {
    SD_SCRATCH(arena);
    sd_random random = {1};
    sketch with_variables = sketch_lock(&arena, 5, false);
    with_variables.variable_count = 3;
    const subject own[] = {
        {"lock", sketch_lock(&arena, 5, true), 1, 1},
        {"lock, mostly tau", sketch_hidden(sketch_lock(&arena, 5, true)), 1, 1},
        {"lock, symmetric", sketch_lock(&arena, 5, false), 1, 1},
        {"  with 3 of 6 variables", with_variables, 1, 1},
        {"lock, a tenth in OLD", sketch_lock(&arena, 5, true), 1, 10},
        {"hanoi", sketch_hanoi(&arena, 7, true), 1, 1},
        {"hanoi, no labels", sketch_hanoi(&arena, 7, false), 1, 1},
        {"long chains", sketch_chains(&arena, 100, &random), 1, 1},
        {"Mealy with a sink", sketch_mealy(&arena, 500, 8, &random), MEALY_OUTPUTS, 1},
        {"random, no labels", sketch_random(&arena, 2000, 5000, 1, &random), 1, 1},
    };
    SD_VEC(subject) subjects = {0};
    for (size_t i = 0; i < SD_LENGTH(own); i++)
        must(SD_PUSH(&arena, subjects, own[i]));
    for (int i = 1; i < argc; i++) {
        subject given = {argv[i], {0}, 1, 1};
        sd_error err = {0};
        if (load(&arena, argv[i], &given.graph, &err) != SD_OK) {
            fprintf(stderr, "%s: %s\n", err.place, err.message);
            return 2;
        }
        must(SD_PUSH(&arena, subjects, given));
    }

    printf("%-24s %7s %5s %9s %6s %7s", "system", "states", "edits", "precision", "recall", "seconds");
    for (size_t v = 0; v < SD_LENGTH(variants); v++)
        printf(" %8s", variants[v].name);
    printf("\n");
    figures mean[SD_LENGTH(variants)] = {0};
    for (const subject *s = subjects.at; s < subjects.at + subjects.count; s++)
        for (uint32_t percent = 2; percent <= 20; percent *= 10) {
            figures row[SD_LENGTH(variants)] = {0};
            for (size_t v = 0; v < SD_LENGTH(variants); v++) {
                for (uint64_t seed = 0; seed < SEEDS; seed++)
                    add(&row[v], measure(s, percent, seed, variants[v].without), 1.0 / SEEDS);
                add(&mean[v], row[v], 0.5 / (double)subjects.count);
            }
            printf("%-24s %7u %4u%%", s->name, s->graph.state_count, percent);
            print_row(row);
        }
    printf("%-38s", "mean");
    print_row(mean);
    return 0;
}
