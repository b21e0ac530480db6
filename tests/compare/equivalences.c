/* The four equivalences, and the partition refinement behind three of them. */
#include "compare/behaviour/bisimulation.h"
#include "tests/compare/plain.h"

static bool can_do(const sd_lts *lts, uint32_t state, const char *label) {
    for (SD_EACH_EDGE(e, lts, state))
        if (strcmp(lts->labels[lts->edges[e].label], label) == 0)
            return true;
    return false;
}

static void assert_play(const sd_comparison *c) {
    ck_assert_ptr_nonnull(c->play);
    uint32_t side = c->play->side;
    const sd_trace *own = &c->play->path[side];
    const char *last = own->steps[own->count - 1].label;
    assert_path(c->diff->lts[side], own);
    uint32_t stuck = assert_path(c->diff->lts[!side], &c->play->path[!side]);
    if (c->options.equivalence == SD_EQUIV_STRONG || strcmp(last, SD_TAU) != 0)
        ck_assert(!can_do(c->diff->lts[!side], stuck, last));
}

TEST_LOOP(equivalences_agree_with_their_definitions, 4) {
    sd_random random = {(uint64_t)_i};
    sd_compare_options options = {.equivalence = SD_EQUIV_STRONG + _i};
    int plays = 0, equivalents = 0;
    for (int round = 0; round < 300; round++, sd_arena_free(arena)) {
        plain a = plain_random(&random, 12, 2 + sd_random_below(&random, 3)), b = plain_mutant(&a, &random);
        a = plain_mutant(&a, &random);
        const sd_lts *old_lts = plain_lts(&a, &random), *new_lts = plain_lts(&b, &random);
        sd_comparison *c;
        assert_ok(sd_compare_lts(arena, old_lts, new_lts, &options, &c, err));
        ck_assert_int_eq(c->passes, sd_answer_of(plain_equivalent(&a, &b, options.equivalence)));
        equivalents += c->passes == SD_YES;
        if (c->passes == SD_NO && !c->only[SD_OLD].witness && !c->only[SD_NEW].witness) {
            assert_play(c);
            plays++;
        }
    }
    ck_assert(equivalents > 10 && (plays > 10 || options.equivalence == SD_EQUIV_TRACES));
}

/* ---- The classes themselves ---- */

static sd_automaton automaton_start(uint32_t states, size_t arcs) {
    sd_automaton graph = {.first_visible = SD_FIRST_OBSERVATION};
    assert_ok(SD_NEW(arena, graph.first, states + 2));
    assert_ok(SD_NEW(arena, graph.arcs, arcs));
    return graph;
}

/* To the state being built, in order. */
static void add_arc(sd_automaton *graph, uint32_t label, uint32_t target) {
    graph->arcs[graph->first[graph->state_count + 1]++] = sd_arc_of(plain_action(label), target);
}

static void end_state(sd_automaton *graph) {
    graph->state_count++;
    graph->first[graph->state_count + 1] = graph->first[graph->state_count];
}

static plain rooted_at(plain system, uint32_t root) {
    plain out = system;
    for (uint32_t s = 0; s < system.count; s++) {
        for (uint32_t label = 0; label < PLAIN_LABELS; label++) {
            uint32_t targets = system.next[s == root ? 0 : s ? s : root][label];
            bool differ = (targets & 1) != (targets >> root & 1);
            out.next[s][label] = differ ? targets ^ (1U | 1U << root) : targets;
        }
    }
    return out;
}

TEST_LOOP(every_pair_of_states_is_classed_rightly, 2) {
    sd_random random = {(uint64_t)_i};
    for (int round = 0; round < 150; round++) {
        plain system = plain_random(&random, 14, 2 + sd_random_below(&random, 2));
        sd_minimal minimal;
        assert_ok((_i ? sd_minimise_branching : sd_minimise_strong)(arena, plain_automaton(&system), &minimal));
        for (uint32_t s = 0; s < system.count; s++) {
            for (uint32_t t = 0; t < s; t++) {
                plain a = rooted_at(system, s), b = rooted_at(system, t);
                if ((minimal.classes.of[s] == minimal.classes.of[t]) != plain_equivalent(&a, &b, SD_EQUIV_STRONG + _i))
                    ck_abort_msg("states %u and %u in round %d", s, t, round);
            }
        }
    }
}

/* Two chains, two states that lead to all of their states, and two tau chains that do. Round by round this would take
 * hours, which the time limit of a test does not allow. */
TEST_LOOP(long_chains_take_no_quadratic_time, 2) {
    enum { LENGTH = 50000 };
    sd_automaton graph = automaton_start(4 * LENGTH + 2, 8 * LENGTH);
    for (uint32_t base = 0; base <= 2 * LENGTH + 1; base += 2 * LENGTH + 1) {
        for (uint32_t s = 0; s < LENGTH; s++, end_state(&graph))
            if (s)
                add_arc(&graph, 1, base + s - 1);
        for (uint32_t s = 0; s < LENGTH; s++, end_state(&graph)) {
            if (s)
                add_arc(&graph, PLAIN_TAU, base + LENGTH + s - 1);
            add_arc(&graph, 2, base + s);
        }
        for (uint32_t s = 0; s < LENGTH; s++)
            add_arc(&graph, 3, base + s);
        end_state(&graph);
    }
    sd_minimal minimal;
    assert_ok((_i ? sd_minimise_branching : sd_minimise_strong)(arena, &graph, &minimal));
    ck_assert_uint_eq(minimal.classes.count, 2 * LENGTH + 1);
}
