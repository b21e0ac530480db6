/* The matcher against an exhaustive search, its laws, and planted edits. */
#include "tests/support/sketches.h"
#include "tests/support/test.h"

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
} exhaustion;

/* More pairs never keep less, so states are left out only when the other side has too few. */
static void exhaust(exhaustion *x, uint32_t state, int may_skip) {
    const sd_lts *a = x->problem->lts[SD_OLD], *b = x->problem->lts[SD_NEW];
    if (state == a->state_count) {
        uint64_t kept = kept_by(x->problem, x->partner);
        x->most = SD_MAX(x->most, kept);
        x->isomorphic |= is_isomorphism(x->problem, x->partner, kept);
        return;
    }
    x->partner[state] = SD_NONE;
    if (may_skip > 0 && state != a->initial)
        exhaust(x, state + 1, may_skip - 1);
    for (uint32_t other = 0; other < b->state_count; other++)
        if (!x->taken[other] && (state == a->initial) == (other == b->initial)) {
            x->taken[x->partner[state] = other] = true;
            exhaust(x, state + 1, may_skip);
            x->taken[other] = false;
        }
}

static exhaustion optimum(const sd_match_problem *p) {
    exhaustion x = {.problem = p};
    exhaust(&x, 0, (int)p->lts[SD_OLD]->state_count - (int)p->lts[SD_NEW]->state_count);
    return x;
}

static puzzle small_puzzle(sd_random *random) {
    uint32_t states = 1 + sd_random_below(random, SMALL - 1), labels = 1 + sd_random_below(random, 4);
    sketch a = sketch_random(arena, states, sd_random_below(random, 3 * states + 1), labels, random);
    sketch b = sketch_edited(arena, &a, 15 * sd_random_below(random, 4), random);
    if (b.state_count > SMALL || !sd_random_below(random, 4))
        b = sketch_random(arena, states + sd_random_below(random, 2), (uint32_t)a.steps.count, labels, random);
    return puzzle_of(arena, &a, &b, 1 + sd_random_below(random, 2), random);
}

/* The matcher may leave out a lone transition that only a coincidence would keep, so it is not always the optimum. */
TEST(small_graphs_are_matched_as_by_an_exhaustive_search) {
    enum { RUNS = 400 };
    uint32_t optimal = 0, proven = 0;
    for (uint64_t seed = 0; seed < RUNS; seed++) {
        sd_random random = {seed};
        puzzle p = small_puzzle(&random);
        exhaustion best = optimum(&p.problem);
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

static sketch shape(int which, sd_random *random) {
    switch (which) {
    case 0:
        return sketch_lock(arena, 4, false);
    case 1:
        return sketch_hidden(sketch_lock(arena, 4, true));
    case 2:
        return sketch_hanoi(arena, 6, true);
    case 3:
        return sketch_hanoi(arena, 5, false);
    case 4:
        return sketch_chains(arena, 30, random);
    case 5:
        return sketch_mealy(arena, 150, 8, random);
    default:
        return sketch_random(arena, 400, 1000, 2, random);
    }
}

TEST_LOOP(a_renumbered_copy_is_isomorphic, SHAPES) {
    sd_random random = {(uint64_t)_i};
    sketch graph = shape(_i, &random);
    puzzle p = puzzle_of(arena, &graph, &graph, 1, &random);
    ck_assert_int_eq(match(&p.problem).isomorphic, SD_YES);
}

TEST_LOOP(planted_edits_are_undone, 2 * SHAPES) {
    sd_random random = {(uint64_t)_i};
    sketch graph = shape(_i / 2, &random), edited = sketch_edited(arena, &graph, _i % 2 ? 20 : 2, &random);
    puzzle p = puzzle_of(arena, &graph, &edited, 1, &random);
    ck_assert_uint_ge(100 * kept_of(&p.problem), (_i % 2 ? 93 : 98) * kept_by(&p.problem, p.truth));
}

TEST_LOOP(a_tenth_is_found_in_the_whole, 2) {
    sd_random random = {(uint64_t)_i};
    sketch whole = sketch_lock(arena, 5, _i), part = sketch_prefix(arena, &whole, whole.state_count / 10);
    puzzle p = puzzle_of(arena, &part, &whole, 1, &random);
    ck_assert_uint_ge(100 * kept_of(&p.problem), (_i ? 100 : 99) * part.steps.count);
    p = puzzle_of(arena, &whole, &part, 1, &random);
    ck_assert_uint_ge(100 * kept_of(&p.problem), (_i ? 100 : 99) * part.steps.count);
}

/* A lone initial state, and rings of these lengths, which colour refinement cannot tell apart. */
static sketch rings(const char *lengths) {
    sketch graph = {.state_count = 1};
    for (; *lengths; lengths++)
        for (uint32_t first = graph.state_count, length = (uint32_t)(*lengths - '0'), i = 0; i < length; i++)
            sketch_add(arena, &graph, first + i, 0, first + (i + 1) % length);
    return graph;
}

TEST_LOOP(isomorphism_is_settled_where_colours_say_nothing, 8) {
    sd_random random = {(uint64_t)_i};
    sketch a = rings("334566"), same = rings("656343"), other = rings("333459");
    puzzle p = puzzle_of(arena, &a, &same, 1, &random);
    ck_assert_int_eq(match(&p.problem).isomorphic, SD_YES);
    p = puzzle_of(arena, &a, &other, 1, &random);
    ck_assert_int_eq(match(&p.problem).isomorphic, SD_NO);
}

TEST(many_rings_are_too_many_for_a_search_but_still_isomorphic) {
    sd_random random = {0};
    char lengths[1001] = {0};
    for (size_t i = 0; i + 1 < sizeof lengths; i++)
        lengths[i] = (char)('3' + i % 7);
    sketch graph = rings(lengths);
    puzzle p = puzzle_of(arena, &graph, &graph, 1, &random);
    ck_assert_int_eq(match(&p.problem).isomorphic, SD_YES);
}

static sketch star(uint32_t leaves) {
    sketch graph = {0};
    for (uint32_t leaf = 1; leaf <= leaves; leaf++)
        sketch_add(arena, &graph, 0, 0, leaf);
    return graph;
}

TEST(attributes_are_colours_and_break_ties) {
    sd_random random = {0};
    sketch a = star(5), b = star(5);
    a.variable_count = b.variable_count = 2;
    a.contents = (uint32_t[]){0, 0x11, 0x22, 0x33, 0x44, 0x55};
    b.contents = (uint32_t[]){0, 0x11, 0x22, 0x37, 0x84, 0x55};
    for (int copy = 0; copy < 2; copy++) {
        puzzle p = puzzle_of(arena, &a, copy ? &a : &b, 1, &random);
        sd_matching m = match(&p.problem);
        ck_assert_int_eq(m.isomorphic, copy ? SD_YES : SD_NO);
        ck_assert_mem_eq(m.partner[SD_OLD], p.truth, a.state_count * sizeof *p.truth);
    }
}

TEST(the_leaves_of_a_hub_are_all_matched) {
    sd_random random = {0};
    sketch a = star(3000), b = star(3100);
    puzzle p = puzzle_of(arena, &a, &b, 1, &random);
    ck_assert_uint_eq(kept_of(&p.problem), 3000);
}

TEST(anchors_hold_even_when_wrong) {
    sd_random random = {0};
    sketch graph = sketch_lock(arena, 3, true);
    puzzle p = puzzle_of(arena, &graph, &graph, 1, &random);
    uint32_t *anchors, one = (p.problem.lts[SD_OLD]->initial + 1) % graph.state_count;
    uint32_t another = (one + 1) % graph.state_count;
    assert_ok(sd_new_nones(arena, graph.state_count, &anchors));
    anchors[one] = p.truth[another];
    p.problem.anchors = anchors;
    sd_matching m = match(&p.problem);
    ck_assert_int_eq(m.isomorphic, SD_NO);
    ck_assert_uint_eq(m.bound, graph.steps.count);
    ck_assert_uint_ge(kept_by(&p.problem, m.partner[SD_OLD]), graph.steps.count - 12);
}

TEST_LOOP(what_anchors_leave_open_is_filled_in, 4) {
    sd_random random = {(uint64_t)_i};
    sketch graph = sketch_lock(arena, 4, false), edited = sketch_edited(arena, &graph, _i % 2 ? 10 : 0, &random);
    puzzle p = puzzle_of(arena, &graph, &edited, 1, &random);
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
    sketch a = sketch_hanoi(arena, 3, false), b = sketch_hanoi(arena, 3, false);
    for (size_t i = 0; i < b.steps.count; i++)
        b.steps.at[i].label = 1;
    b.label_count = 2;
    puzzle strangers = puzzle_of(arena, &a, &b, 1, &random), one_event = puzzle_of(arena, &a, &b, 2, &random);
    ck_assert_uint_eq(matched_states(&strangers.problem), 1);
    ck_assert_uint_eq(matched_states(&one_event.problem), a.state_count);
}

TEST(a_same_transition_outweighs_changed_ones) {
    sd_random random = {0};
    sketch a = {0}, b = {0};
    sketch_add(arena, &a, 0, 0, 1);
    sketch_add(arena, &a, 1, 2, 0);
    sketch_add(arena, &b, 0, 0, 1);
    sketch_add(arena, &b, 0, 1, 2);
    sketch_add(arena, &b, 2, 3, 0);
    puzzle p = puzzle_of(arena, &a, &b, 2, &random);
    ck_assert_mem_eq(match(&p.problem).partner[SD_OLD], p.truth, 2 * sizeof *p.truth);
}

/* One state has all of one side's transitions, and they are spread out on the other. */
TEST_LOOP(the_bound_knows_that_a_state_has_one_partner, 2) {
    sd_random random = {0};
    uint32_t count = _i ? 500 : 5;
    sketch chain = {0}, hub = star(count);
    for (uint32_t state = 0; state < count; state++)
        sketch_add(arena, &chain, state, 0, state + 1);
    puzzle p = puzzle_of(arena, &hub, &chain, 1, &random);
    ck_assert_uint_eq(match(&p.problem).bound, 1);
}

TEST(threads_change_nothing) {
    sd_random random = {0};
    sketch graph = sketch_lock(arena, 6, true), edited = sketch_edited(arena, &graph, 1, &random);
    puzzle p = puzzle_of(arena, &graph, &edited, 1, &random);
    sd_matching alone = match(&p.problem);
    p.problem.threads = 3;
    sd_matching together = match(&p.problem);
    ck_assert(!memcmp(alone.partner[SD_OLD], together.partner[SD_OLD], graph.state_count * sizeof(uint32_t)));
    ck_assert_uint_eq(alone.bound, together.bound);
}

#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
static rlim_t address_space(void) {
    return strtoul(read_file("/proc/self/statm"), NULL, 10) * (rlim_t)sysconf(_SC_PAGESIZE);
}

TEST(the_result_is_the_same_without_room_for_openblas) {
    sd_random random = {0};
    sketch graph = sketch_chains(arena, 30, &random), edited = sketch_edited(arena, &graph, 20, &random);
    puzzle p = puzzle_of(arena, &graph, &edited, 1, &random);
    struct rlimit before;
    ck_assert(!getrlimit(RLIMIT_AS, &before));
    ck_assert(!setrlimit(RLIMIT_AS, &(struct rlimit){address_space() + (32 << 20), before.rlim_max}));
    sd_matching cramped = match(&p.problem);
    ck_assert(!setrlimit(RLIMIT_AS, &before));
    ck_assert(
        !memcmp(match(&p.problem).partner[SD_OLD], cramped.partner[SD_OLD], graph.state_count * sizeof(uint32_t)));
}
#endif
