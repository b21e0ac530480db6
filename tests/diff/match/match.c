/* The matcher against an exhaustive search, its laws, and planted edits. */
#include "tests/support/families.h"
#include "tests/support/test.h"

#include <cblas.h>
#include <sys/resource.h>
#include <unistd.h>

static bool contents_are_equal(const sd_match_problem *p, uint32_t old_state, uint32_t new_state) {
    for (uint32_t i = 0; i < p->attribute_count; i++)
        if (sd_cell(p->attributes[i].attribute[SD_OLD], old_state) !=
            sd_cell(p->attributes[i].attribute[SD_NEW], new_state))
            return false;
    return true;
}

static bool is_isomorphism(const sd_match_problem *p, const uint32_t *partner, uint64_t kept) {
    const sd_lts *a = p->lts[SD_OLD], *b = p->lts[SD_NEW];
    for (uint32_t state = 0; state < a->state_count; state++)
        if (partner[state] == SD_NONE || !contents_are_equal(p, state, partner[state]))
            return false;
    return a->state_count == b->state_count && kept == a->edge_count && kept == b->edge_count;
}

/* Runs the matcher, and checks what must hold of every result. */
static sd_matching match(const sd_match_problem *p) {
    sd_matching m;
    assert_ok(sd_match(arena, p, &m));
    bool lawful = m.partner[SD_OLD][p->lts[SD_OLD]->initial] == p->lts[SD_NEW]->initial;
    for (int side = 0; side < SD_SIDES; side++)
        for (uint32_t state = 0; state < p->lts[side]->state_count; state++) {
            uint32_t partner = m.partner[side][state];
            lawful &= partner == SD_NONE || m.partner[!side][partner] == state;
            lawful &= side == SD_NEW || !p->anchors || p->anchors[state] == SD_NONE || p->anchors[state] == partner;
        }
    ck_assert(lawful);
    uint64_t kept = kept_by(p, m.partner[SD_OLD]);
    ck_assert_uint_ge(m.bound, kept);
    ck_assert_int_eq(m.isomorphic == SD_YES, is_isomorphism(p, m.partner[SD_OLD], kept));
    return m;
}

static uint64_t kept_of(const sd_match_problem *p) {
    return kept_by(p, match(p).partner[SD_OLD]);
}

enum { SMALL = 8 };

typedef struct {
    const sd_match_problem *problem;
    uint32_t partner[SMALL];
    bool taken[SMALL], isomorphic;
    uint64_t most;
} exhaustive_search;

/* More pairs never keep less, so states are left out only when the other side has too few. */
static void try_all(exhaustive_search *x, uint32_t state, int may_skip) {
    const sd_lts *a = x->problem->lts[SD_OLD], *b = x->problem->lts[SD_NEW];
    if (state == a->state_count) {
        uint64_t kept = kept_by(x->problem, x->partner);
        x->most = SD_MAX(x->most, kept);
        x->isomorphic |= is_isomorphism(x->problem, x->partner, kept);
        return;
    }
    x->partner[state] = SD_NONE;
    if (may_skip > 0 && state != a->initial)
        try_all(x, state + 1, may_skip - 1);
    for (uint32_t other = 0; other < b->state_count; other++)
        if (!x->taken[other] && (state == a->initial) == (other == b->initial)) {
            x->taken[x->partner[state] = other] = true;
            try_all(x, state + 1, may_skip);
            x->taken[other] = false;
        }
}

static exhaustive_search optimum(const sd_match_problem *p) {
    exhaustive_search x = {.problem = p};
    try_all(&x, 0, (int)p->lts[SD_OLD]->state_count - (int)p->lts[SD_NEW]->state_count);
    return x;
}

static planted_problem small_problem(sd_random *random) {
    uint32_t states = 1 + sd_random_below(random, SMALL - 1), labels = 1 + sd_random_below(random, 4);
    edge_list a = random_graph(arena, states, sd_random_below(random, 3 * states + 1), labels, random);
    edge_list b = randomly_edited(arena, &a, 15 * sd_random_below(random, 4), random);
    if (b.state_count > SMALL || !sd_random_below(random, 4))
        b = random_graph(arena, states + sd_random_below(random, 2), (uint32_t)a.edges.count, labels, random);
    return plant(arena, &a, &b, 1 + sd_random_below(random, 2), random);
}

/* The matcher may leave out a lone transition that only a coincidence would keep, so it is not always the optimum. */
TEST(small_graphs_are_matched_as_by_an_exhaustive_search) {
    enum { RUNS = 400 };
    uint32_t optimal = 0, proven = 0;
    for (uint64_t seed = 0; seed < RUNS; seed++) {
        sd_random random = {seed};
        planted_problem p = small_problem(&random);
        exhaustive_search best = optimum(&p.problem);
        sd_matching m = match(&p.problem);
        uint64_t kept = kept_by(&p.problem, m.partner[SD_OLD]);
        ck_assert_uint_ge(m.bound, best.most);
        ck_assert_uint_ge(kept + 1, best.most);
        ck_assert_int_eq(m.isomorphic, best.isomorphic ? SD_YES : SD_NO);
        optimal += kept == best.most;
        proven += kept == m.bound;
    }
    ck_assert_uint_ge(optimal, RUNS * 98 / 100);
    ck_assert_uint_ge(proven, RUNS * 3 / 4);
}

enum { SHAPES = 7 };

static edge_list shape(int which, sd_random *random) {
    switch (which) {
    case 0:
        return lock_graph(arena, 4, false);
    case 1:
        return mostly_hidden(lock_graph(arena, 4, true));
    case 2:
        return hanoi_graph(arena, 6, true);
    case 3:
        return hanoi_graph(arena, 5, false);
    case 4:
        return chains_graph(arena, 30, random);
    case 5:
        return mealy_graph(arena, 150, 8, random);
    default:
        return random_graph(arena, 400, 1000, 2, random);
    }
}

TEST_LOOP(a_renumbered_copy_is_isomorphic, SHAPES) {
    sd_random random = {(uint64_t)_i};
    edge_list graph = shape(_i, &random);
    planted_problem p = plant(arena, &graph, &graph, 1, &random);
    ck_assert_int_eq(match(&p.problem).isomorphic, SD_YES);
}

TEST_LOOP(planted_edits_are_undone, 2 * SHAPES) {
    sd_random random = {(uint64_t)_i};
    edge_list graph = shape(_i / 2, &random), edited = randomly_edited(arena, &graph, _i % 2 ? 20 : 2, &random);
    planted_problem p = plant(arena, &graph, &edited, 1, &random);
    ck_assert_uint_ge(100 * kept_of(&p.problem), (_i % 2 ? 93 : 98) * kept_by(&p.problem, p.truth));
}

TEST_LOOP(a_tenth_is_found_in_the_whole, 2) {
    sd_random random = {(uint64_t)_i};
    edge_list whole = lock_graph(arena, 5, _i), part = prefix_of(arena, &whole, whole.state_count / 10);
    planted_problem p = plant(arena, &part, &whole, 1, &random);
    ck_assert_uint_ge(100 * kept_of(&p.problem), (_i ? 100 : 99) * part.edges.count);
    p = plant(arena, &whole, &part, 1, &random);
    ck_assert_uint_ge(100 * kept_of(&p.problem), (_i ? 100 : 99) * part.edges.count);
}

/* A lone initial state, and rings of these lengths, which colour refinement cannot tell apart. */
static edge_list rings(const char *lengths) {
    edge_list graph = {.state_count = 1};
    for (; *lengths; lengths++)
        for (uint32_t first = graph.state_count, length = (uint32_t)(*lengths - '0'), i = 0; i < length; i++)
            add_edge(arena, &graph, first + i, 0, first + (i + 1) % length);
    return graph;
}

TEST_LOOP(isomorphism_is_settled_where_colours_say_nothing, 8) {
    sd_random random = {(uint64_t)_i};
    edge_list a = rings("334566"), same = rings("656343"), other = rings("333459");
    planted_problem p = plant(arena, &a, &same, 1, &random);
    ck_assert_int_eq(match(&p.problem).isomorphic, SD_YES);
    p = plant(arena, &a, &other, 1, &random);
    ck_assert_int_eq(match(&p.problem).isomorphic, SD_NO);
}

TEST(many_rings_are_too_many_for_a_search_but_still_isomorphic) {
    sd_random random = {0};
    char lengths[1001] = {0};
    for (size_t i = 0; i + 1 < sizeof lengths; i++)
        lengths[i] = (char)('3' + i % 7);
    edge_list graph = rings(lengths);
    planted_problem p = plant(arena, &graph, &graph, 1, &random);
    ck_assert_int_eq(match(&p.problem).isomorphic, SD_YES);
}

static edge_list star(uint32_t leaves) {
    edge_list graph = {0};
    for (uint32_t leaf = 1; leaf <= leaves; leaf++)
        add_edge(arena, &graph, 0, 0, leaf);
    return graph;
}

TEST(attributes_are_colours_and_break_ties) {
    sd_random random = {0};
    edge_list a = star(5), b = star(5);
    a.variable_count = b.variable_count = 2;
    a.contents = (uint32_t[]){0, 0x11, 0x22, 0x33, 0x44, 0x55};
    b.contents = (uint32_t[]){0, 0x11, 0x22, 0x37, 0x84, 0x55};
    for (int copy = 0; copy < 2; copy++) {
        planted_problem p = plant(arena, &a, copy ? &a : &b, 1, &random);
        sd_matching m = match(&p.problem);
        ck_assert_int_eq(m.isomorphic, copy ? SD_YES : SD_NO);
        ck_assert_mem_eq(m.partner[SD_OLD], p.truth, a.state_count * sizeof *p.truth);
    }
}

TEST(the_leaves_of_a_hub_are_all_matched) {
    sd_random random = {0};
    edge_list a = star(3000), b = star(3100);
    planted_problem p = plant(arena, &a, &b, 1, &random);
    ck_assert_uint_eq(kept_of(&p.problem), 3000);
}

TEST(anchors_hold_even_when_wrong) {
    sd_random random = {0};
    edge_list graph = lock_graph(arena, 3, true);
    planted_problem p = plant(arena, &graph, &graph, 1, &random);
    uint32_t *anchors, one = (p.problem.lts[SD_OLD]->initial + 1) % graph.state_count;
    uint32_t another = (one + 1) % graph.state_count;
    assert_ok(sd_new_nones(arena, graph.state_count, &anchors));
    anchors[one] = p.truth[another];
    p.problem.anchors = anchors;
    sd_matching m = match(&p.problem);
    ck_assert_int_eq(m.isomorphic, SD_NO);
    ck_assert_uint_eq(m.bound, graph.edges.count);
    ck_assert_uint_ge(kept_by(&p.problem, m.partner[SD_OLD]), graph.edges.count - 12);
}

TEST_LOOP(what_anchors_leave_open_is_filled_in, 4) {
    sd_random random = {(uint64_t)_i};
    edge_list graph = lock_graph(arena, 4, false), edited = randomly_edited(arena, &graph, _i % 2 ? 10 : 0, &random);
    planted_problem p = plant(arena, &graph, &edited, 1, &random);
    uint64_t planted = kept_by(&p.problem, p.truth);
    for (uint32_t state = 0; state < graph.state_count; state++)
        p.truth[state] = sd_random_below(&random, 4) < (_i < 2 ? 1 : 3) ? SD_NONE : p.truth[state];
    p.problem.anchors = p.truth;
    ck_assert_uint_ge(kept_of(&p.problem), planted);
}

static uint32_t matched_states(const sd_match_problem *p) {
    sd_matching m = match(p);
    uint32_t count = 0;
    for (uint32_t state = 0; state < p->lts[SD_OLD]->state_count; state++)
        count += m.partner[SD_OLD][state] != SD_NONE;
    return count;
}

TEST(states_are_matched_only_if_labels_or_events_agree) {
    sd_random random = {0};
    edge_list a = hanoi_graph(arena, 3, false), b = hanoi_graph(arena, 3, false);
    for (size_t i = 0; i < b.edges.count; i++)
        b.edges.at[i].label = 1;
    b.label_count = 2;
    planted_problem two_events = plant(arena, &a, &b, 1, &random), one_event = plant(arena, &a, &b, 2, &random);
    ck_assert_uint_eq(matched_states(&two_events.problem), 1);
    ck_assert_uint_eq(matched_states(&one_event.problem), a.state_count);
}

TEST(a_same_transition_outweighs_changed_ones) {
    sd_random random = {0};
    edge_list a = {0}, b = {0};
    add_edge(arena, &a, 0, 0, 1);
    add_edge(arena, &a, 1, 2, 0);
    add_edge(arena, &b, 0, 0, 1);
    add_edge(arena, &b, 0, 1, 2);
    add_edge(arena, &b, 2, 3, 0);
    planted_problem p = plant(arena, &a, &b, 2, &random);
    ck_assert_mem_eq(match(&p.problem).partner[SD_OLD], p.truth, 2 * sizeof *p.truth);
}

/* One state has all of one side's transitions, and they are spread out on the other. */
TEST_LOOP(the_bound_knows_that_a_state_has_one_partner, 2) {
    sd_random random = {0};
    uint32_t count = _i ? 500 : 5;
    edge_list chain = {0}, hub = star(count);
    for (uint32_t state = 0; state < count; state++)
        add_edge(arena, &chain, state, 0, state + 1);
    planted_problem p = plant(arena, &hub, &chain, 1, &random);
    ck_assert_uint_eq(match(&p.problem).bound, 1);
}

/* The share of a graph's transitions that is kept when it is matched against a copy with one more, in percent. The
 * extra transition rules out the exact short cuts. */
static uint64_t percent_kept(edge_list graph, uint32_t without, uint64_t seed) {
    sd_random random = {seed};
    edge_list grown = prefix_of(arena, &graph, graph.state_count);
    add_edge(arena, &grown, 0, graph.label_count, 0);
    planted_problem p = plant(arena, &graph, &grown, 1, &random);
    p.problem.without = without;
    return 100 * kept_of(&p.problem) / graph.edges.count;
}

/* Eight paths leave the initial state, and differ only in a loop at the far end. That is beyond the radius of the
 * vectors, so only the walk can tell the first steps apart. Refinement would mend the wrong guesses, and is left out.
 */
TEST_LOOP(the_walk_tells_apart_paths_that_differ_far_ahead, 4) {
    enum { PATHS = 8, LENGTH = 6 };
    edge_list graph = {.state_count = 1};
    for (uint32_t path = 0; path < PATHS; path++) {
        for (uint32_t i = 0; i < LENGTH; i++)
            add_edge(arena, &graph, i ? graph.state_count - 1 : 0, 0, graph.state_count);
        add_edge(arena, &graph, graph.state_count - 1, 1 + path, graph.state_count - 1);
    }
    ck_assert_uint_eq(percent_kept(graph, SD_WITHOUT_REFINEMENT, _i), 100);
    ck_assert_uint_lt(percent_kept(graph, SD_WITHOUT_REFINEMENT | SD_WITHOUT_WALK, _i), 100);
}

/* Each transition has a label of its own, and is connected to nothing else. So no neighbour proposes a candidate, and
 * there are too many pairs for refinement to find them all by chance. */
TEST_LOOP(vectors_match_parts_that_growth_cannot_reach, 4) {
    edge_list graph = {.state_count = 1};
    for (uint32_t label = 0; label < 1000; label++)
        add_edge(arena, &graph, graph.state_count, label, graph.state_count + 1);
    ck_assert_uint_eq(percent_kept(graph, 0, _i), 100);
    ck_assert_uint_lt(percent_kept(graph, SD_WITHOUT_VECTORS, _i), 50);
}

TEST(threads_change_nothing) {
    sd_random random = {0};
    edge_list graph = lock_graph(arena, 6, true), edited = randomly_edited(arena, &graph, 1, &random);
    planted_problem p = plant(arena, &graph, &edited, 1, &random);
    sd_matching alone = match(&p.problem);
    p.problem.threads = 3;
    sd_matching together = match(&p.problem);
    ck_assert(!memcmp(alone.partner[SD_OLD], together.partner[SD_OLD], graph.state_count * sizeof(uint32_t)));
    ck_assert_uint_eq(alone.bound, together.bound);
}

/* The linker sends the matcher's calls of cblas_sgemm here, to be counted (see tests/CMakeLists.txt). */
static unsigned blas_calls;
__typeof__(cblas_sgemm) real_sgemm __asm__("__real_cblas_sgemm"), counted_sgemm __asm__("__wrap_cblas_sgemm");

void counted_sgemm(enum CBLAS_ORDER order, enum CBLAS_TRANSPOSE trans_a, enum CBLAS_TRANSPOSE trans_b, blasint m,
                   blasint n, blasint k, float alpha, const float *a, blasint lda, const float *b, blasint ldb,
                   float beta, float *c, blasint ldc) {
    blas_calls++;
    real_sgemm(order, trans_a, trans_b, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc);
}

/* It has many seeds to find, and so many matrices to multiply. */
static planted_problem broken_chains(void) {
    sd_random random = {0};
    edge_list graph = chains_graph(arena, 30, &random), edited = randomly_edited(arena, &graph, 20, &random);
    return plant(arena, &graph, &edited, 1, &random);
}

/* `plain` has just been found without OpenBLAS, and must be what OpenBLAS gives too. */
static void assert_same_with_openblas(sd_match_problem problem, sd_matching plain) {
    ck_assert_uint_eq(blas_calls, 0);
    problem.without = 0;
    sd_matching with_blas = match(&problem);
    ck_assert_uint_gt(blas_calls, 0);
    ck_assert(
        !memcmp(with_blas.partner[SD_OLD], plain.partner[SD_OLD], problem.lts[SD_OLD]->state_count * sizeof(uint32_t)));
}

TEST(the_result_is_the_same_with_openblas_left_out) {
    planted_problem p = broken_chains();
    p.problem.without = SD_WITHOUT_BLAS;
    blas_calls = 0;
    assert_same_with_openblas(p.problem, match(&p.problem));
}

#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
static rlim_t address_space(void) {
    return strtoul(read_file("/proc/self/statm"), NULL, 10) * (rlim_t)sysconf(_SC_PAGESIZE);
}

TEST(the_result_is_the_same_without_room_for_openblas) {
    planted_problem p = broken_chains();
    struct rlimit before;
    ck_assert(!getrlimit(RLIMIT_AS, &before));
    ck_assert(!setrlimit(RLIMIT_AS, &(struct rlimit){address_space() + (32 << 20), before.rlim_max}));
    blas_calls = 0;
    sd_matching plain = match(&p.problem);
    ck_assert(!setrlimit(RLIMIT_AS, &before));
    assert_same_with_openblas(p.problem, plain);
}
#endif
