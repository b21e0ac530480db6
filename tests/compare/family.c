/* Families against the plain relations on their pairs. */
#include "compare/family/family.h"
#include "lang/open.h"
#include "lts/builder.h"
#include "tests/compare/plain.h"

enum { MEMBERS = 6 };

static bool can_do(const plain *system, const sd_names *steps) {
    uint32_t states = plain_closure(system, 1);
    for (size_t i = 0; i < steps->count; i++)
        states = plain_closure(system, plain_step(system, states, plain_label(steps->at[i])));
    return states;
}

static bool is_told_apart(const sd_family *family, uint32_t a, uint32_t b) {
    for (const sd_test *test = family->tests.at; test != family->tests.at + family->tests.count; test++)
        if (strcmp(test->answers[a], test->answers[b]) != 0)
            return true;
    return false;
}

static bool has_edge(const sd_lts *lts, uint32_t source, const char *label, uint32_t target) {
    for (SD_EACH_EDGE(e, lts, source))
        if (lts->edges[e].target == target && strcmp(lts->labels[lts->edges[e].label], label) == 0)
            return true;
    return false;
}

/* What the merge says that a member has is that member, once each. */
static void assert_holds_member(const sd_family *family, uint32_t member) {
    const sd_merged *merged = &family->merged;
    const sd_lts *own = family->members.at[member].lts, *all = merged->lts;
    uint64_t states = 0;
    uint32_t edges = 0;
    for (uint32_t s = 0; s < all->state_count; s++) {
        uint32_t source = merged->states[s * MEMBERS + member];
        ck_assert(source == SD_NONE || !(states >> source & 1));
        states |= source == SD_NONE ? 0 : (uint64_t)1 << source;
        for (SD_EACH_EDGE(e, all, s)) {
            bool has = sd_has_member(&merged->edges[e], member);
            uint32_t target = merged->states[all->edges[e].target * MEMBERS + member];
            ck_assert_int_eq(has, source != SD_NONE && has_edge(own, source, all->labels[all->edges[e].label], target));
            ck_assert(has || source == SD_NONE || merged->is_disputed[e]);
            edges += has;
        }
    }
    ck_assert_uint_eq(states, ((uint64_t)1 << own->state_count) - 1);
    ck_assert_uint_eq(edges, own->edge_count);
}

static void assert_family(const sd_family *family, const plain *systems) {
    for (uint32_t a = 0; a < MEMBERS; a++) {
        uint32_t class = family->members.at[a].class;
        assert_holds_member(family, a);
        for (const sd_test *test = family->tests.at; test != family->tests.at + family->tests.count; test++)
            ck_assert_int_eq(strcmp(test->answers[class], "can do it") == 0, can_do(&systems[a], &test->steps));
        for (uint32_t b = 0; b < a; b++) {
            uint32_t other = family->members.at[b].class;
            double distance = sd_class_distance(family, class, other);
            ck_assert_int_eq(class == other, plain_equivalent(&systems[a], &systems[b], family->equivalence));
            ck_assert_int_eq(is_told_apart(family, class, other),
                             !plain_equivalent(&systems[a], &systems[b], SD_EQUIV_TRACES));
            ck_assert(class == other ? distance == 0 : distance > 0 && distance <= 1);
        }
    }
    ck_assert_uint_lt(family->tests.count, family->classes.count);
    ck_assert_uint_eq(family->joins.count, family->classes.count - 1);
    ck_assert_int_eq(family->passes, sd_answer_of(family->classes.count == 1));
}

TEST_LOOP(classes_tests_and_the_merge_agree_with_the_members, 4) {
    sd_random random = {(uint64_t)_i};
    size_t classes = 0;
    enum { ROUNDS = 15 };
    for (int round = 0; round < ROUNDS; round++, sd_arena_free(arena)) {
        plain systems[MEMBERS] = {plain_random(&random, 10, PLAIN_LABELS)};
        sd_input inputs[MEMBERS];
        sd_family family;
        for (uint32_t m = 0; m < MEMBERS; m++) {
            if (m)
                systems[m] = plain_mutant(&systems[sd_random_below(&random, m)], &random);
            inputs[m] = sd_input_of_lts(plain_lts(&systems[m], &random));
        }
        sd_compare_options options = {.equivalence = (sd_equivalence)(SD_EQUIV_STRONG + _i)};
        assert_ok(sd_family_new(arena, inputs, MEMBERS, &options, &family, err));
        assert_family(&family, systems);
        classes += family.classes.count;
    }
    ck_assert(classes > ROUNDS && classes < (size_t)ROUNDS * MEMBERS);
}

/* A ring of five states, in which one answers `ask` with yes. */
static const sd_lts *ring(uint32_t odd_state) {
    sd_builder builder = sd_builder_start(arena);
    sd_lts *lts;
    for (uint32_t s = 0; s < 5; s++) {
        assert_ok(sd_builder_add(&builder, s, "go / on", (s + 1) % 5));
        assert_ok(sd_builder_add(&builder, s, s == odd_state ? "ask / yes" : "ask / no", s));
    }
    assert_ok(sd_builder_finish(&builder, 5, 0, &lts));
    lts->mealy = true;
    return lts;
}

TEST(many_mealy_machines_are_told_apart_and_matched_closely) {
    enum { COUNT = 24, CLASSES = 6 };
    sd_input inputs[COUNT];
    sd_family family;
    for (uint32_t m = 0; m < COUNT; m++)
        inputs[m] = sd_input_of_lts(ring(m % CLASSES));
    assert_ok(sd_family_new(arena, inputs, COUNT, &(sd_compare_options){0}, &family, err));
    ck_assert_uint_eq(family.classes.count, CLASSES);
    ck_assert_uint_eq(family.merged.lts->state_count, 5);
    for (uint32_t a = 0; a < CLASSES; a++) {
        for (uint32_t b = 0; b < a; b++) {
            ck_assert(is_told_apart(&family, a, b));
            /* Of 15 states and transitions on each side, one or two differ. The last ring never says yes. */
            ck_assert_double_eq_tol(sd_class_distance(&family, a, b), (a == CLASSES - 1 ? 1 : 2) / 15.0, 1e-9);
        }
    }
}
