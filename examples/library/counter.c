/* Compares a counter, given by a successor function, with its specification, given as a list of edges.
 *
 *     cc counter.c $(pkg-config --cflags --libs specdiff) -o counter && ./counter counter.db
 */
#include <specdiff.h>
#include <stdio.h>

/* It should count between 0 and 2, but can also be reset. */
static bool counter(void *user, const int32_t *state, specdiff_moves *moves) {
    int32_t n = state[0], top = *(const int32_t *)user;
    if (n < top)
        specdiff_move(moves, "up", (int32_t[]){n + 1});
    if (n > 0)
        specdiff_move(moves, "down", (int32_t[]){n - 1});
    if (n == top)
        specdiff_move(moves, "reset", (int32_t[]){0});
    return true;
}

static bool print_if_added(void *file, const specdiff_transition *t) {
    if (t->change == SPECDIFF_ADDED)
        fprintf(file, "added: %u -%s-> %u\n", t->source->new_state, t->new_label, t->target->new_state);
    return true;
}

int main(int argc, char **argv) {
    const specdiff_edge edges[] = {{0, 1, "up"}, {1, 2, "up"}, {2, 1, "down"}, {1, 0, "down"}};
    int32_t top = 2;
    const specdiff_lts *wanted, *built;
    const specdiff_diff *diff;
    specdiff_context *context = specdiff_new();
    if (!context)
        return 2;
    int code = 2;
    if (specdiff_build(context, "specification", 3, 0, edges, 4, &wanted) ||
        specdiff_explore(context, "counter", (const char *[]){"n"}, 1, (int32_t[]){0}, counter, &top, &built) ||
        specdiff_compare(context, wanted, built, &diff) || (argc > 1 && specdiff_store(context, diff, argv[1]))) {
        fprintf(stderr, "%s\n", specdiff_error(context));
    } else {
        specdiff_each_transition(diff, print_if_added, stdout);
        code = (int)specdiff_verdict_of(diff);
    }
    specdiff_free(context);
    return code;
}
