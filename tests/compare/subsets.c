/* The subset construction against a plain determinisation, over a stored graph and over a model. */
#include "compare/behaviour/automaton.h"
#include "gen/explicit/unfolding.h"
#include "model/lts_model.h"
#include "tests/compare/plain.h"
#include "tests/support/checking.h"

typedef struct {
    sd_subsets subsets;
    uint32_t action[PLAIN_LABELS];
    sd_unfolding *unfolding; /* NULL for a stored graph */
} construction;

static construction over_stored_graph(const plain *system) {
    construction c = {0};
    assert_ok(sd_automaton_subsets(arena, plain_automaton(system), &c.subsets));
    for (uint32_t label = 1; label < PLAIN_LABELS; label++)
        c.action[label] = plain_action(label);
    return c;
}

static sd_unfolding *unfolding_of(const sd_model *model, sd_interner *actions) {
    sd_unfolding *unfolding;
    assert_ok(SD_NEW(arena, unfolding, 1));
    assert_ok(sd_unfolding_start(arena, model, actions, err, unfolding));
    return unfolding;
}

static sd_interner *new_actions(void) {
    sd_interner *actions;
    assert_ok(SD_NEW(arena, actions, 1));
    actions->arena = arena;
    return actions;
}

static const sd_model *model_of(const sd_lts *lts) {
    sd_lts_model *model;
    assert_ok(SD_NEW(arena, model, 1));
    sd_lts_model_start(lts, model);
    return &model->base;
}

static construction over_model(const plain *system, sd_row_source *row) {
    sd_interner *actions = new_actions();
    construction c = {.unfolding = unfolding_of(model_of(plain_lts(system, NULL)), actions)};
    for (uint32_t label = 0; label < PLAIN_LABELS; label++)
        assert_ok(sd_intern_text(actions, plain_labels[label], &c.action[label]));
    assert_ok(sd_subsets_start(arena, c.unfolding, row, 1, &c.subsets));
    return c;
}

/* A set as bits of the plain system's states. */
static uint32_t bits_of(construction *c, uint32_t set) {
    uint32_t bits = 0;
    if (set != SD_EMPTY_SET)
        for (SD_EACH_MEMBER(member, &c->subsets, set))
            bits |= 1U << (c->unfolding ? (uint32_t)*sd_state_set_get(&c->unfolding->vectors, *member) : *member);
    return bits;
}

enum { MOST_SETS = 100, STATE_BOUND = 8 };

typedef struct {
    uint32_t sets[MOST_SETS], bits[MOST_SETS], count;
    uint32_t unknown, large;
} determinised;

static void add_set(construction *c, determinised *d, uint32_t set, uint32_t expected) {
    d->unknown += set == SD_UNKNOWN_SET;
    if (set == SD_UNKNOWN_SET)
        return;
    if (bits_of(c, set) != expected || (set == SD_EMPTY_SET) != !expected)
        ck_abort_msg("set %u should have the states %#x", set, expected);
    bool known = !expected;
    for (uint32_t i = 0; i < d->count && expected; i++) {
        known |= d->sets[i] == set;
        if ((d->sets[i] == set) != (d->bits[i] == expected) ||
            sd_subsets_within(&c->subsets, set, d->sets[i]) != !(expected & ~d->bits[i]) ||
            sd_subsets_within(&c->subsets, d->sets[i], set) != !(d->bits[i] & ~expected))
            ck_abort_msg("the sets %#x and %#x are compared wrongly", expected, d->bits[i]);
    }
    if (!known && d->count < MOST_SETS) {
        d->large += __builtin_popcount(expected) > 2;
        d->sets[d->count] = set;
        d->bits[d->count++] = expected;
    }
}

/* Asks for every transition twice, since the second answer comes from a table. */
static determinised assert_determinises(construction c, const plain *system) {
    determinised d = {0};
    uint32_t set;
    assert_ok(sd_subsets_closure(&c.subsets, 0, &set));
    add_set(&c, &d, set, plain_closure(system, 1));
    for (uint32_t i = 0; i < 2 * d.count; i++) {
        for (uint32_t label = 1; label < PLAIN_LABELS; label++) {
            assert_ok(sd_subsets_after(&c.subsets, d.sets[i / 2], c.action[label], &set));
            add_set(&c, &d, set, plain_closure(system, plain_step(system, d.bits[i / 2], label)));
        }
    }
    return d;
}

static sd_status bounded_row(void *graph, uint32_t state, sd_arcs *out) {
    const sd_unfolding *unfolding = graph;
    *out = (sd_arcs){0};
    bool allowed = sd_unfolding_is_expanded(unfolding, state) || unfolding->states.count <= STATE_BOUND;
    return allowed ? sd_unfolding_row(graph, state, out) : SD_OK;
}

TEST_LOOP(the_sets_are_those_of_a_plain_determinisation, 4) {
    sd_random random = {(uint64_t)_i};
    uint32_t large = 0, cut_short = 0;
    for (int round = 0; round < 150; round++, sd_arena_free(arena)) {
        plain system = plain_random(&random, PLAIN_STATES, 2 + sd_random_below(&random, 3));
        determinised stored = assert_determinises(over_stored_graph(&system), &system);
        determinised unfolded = assert_determinises(over_model(&system, sd_unfolding_row), &system);
        determinised bounded = assert_determinises(over_model(&system, bounded_row), &system);
        ck_assert(stored.count && stored.count == unfolded.count && !stored.unknown && !unfolded.unknown);
        ck_assert(bounded.unknown ? system.count > STATE_BOUND : bounded.count == stored.count);
        large += stored.large;
        cut_short += bounded.unknown && bounded.count;
    }
    ck_assert(large > 500 && cut_short > 20);
}

static const sd_model *loaded(const char *name, const char *text) {
    const sd_model *model;
    assert_ok(sd_input_model(arena, input_named(name, text), &(sd_gen_options){0}, &model, err));
    return model;
}

TEST(two_endless_models_follow_one_trace_without_being_explored) {
    const sd_model *models[] = {loaded("m.csp", "var x; P = up{x++;} -> P [] [x == 3] win -> P;"),
                                loaded("m.csp", "var x; P = [x == 0] rest -> P [] up{x++;} -> (tau -> P);")};
    sd_interner *actions = new_actions();
    for (int side = 0; side < 2; side++) {
        sd_unfolding *unfolding = unfolding_of(models[side], actions);
        sd_subsets subsets;
        uint32_t set;
        assert_ok(sd_subsets_start(arena, unfolding, sd_unfolding_row, 1, &subsets));
        assert_ok(sd_subsets_closure(&subsets, 0, &set));
        for (int i = 0; i < 3; i++)
            assert_ok(sd_subsets_after(&subsets, set, sd_interner_find_text(actions, "up"), &set));
        assert_ok(sd_subsets_after(&subsets, set, sd_interner_find_text(actions, "win"), &set));
        ck_assert_int_eq(set == SD_EMPTY_SET, side == 1);
        ck_assert_uint_le(unfolding->states.count, 8);
    }
}

TEST(a_model_that_fails_leaves_the_other_sets_right) {
    sd_interner *actions = new_actions();
    const sd_model *model =
        loaded("m.csp", "var x; Q = e{x = 1 / x;} -> Stop; P = a -> Q [] a -> Stop [] b -> c -> P [] b -> d -> P;");
    sd_subsets subsets;
    uint32_t start, set;
    assert_ok(sd_subsets_start(arena, unfolding_of(model, actions), sd_unfolding_row, 1, &subsets));
    assert_ok(sd_subsets_closure(&subsets, 0, &start));
    ck_assert_int_eq(sd_subsets_after(&subsets, start, sd_interner_find_text(actions, "a"), &set), SD_RUN_ERROR);
    assert_ok(sd_subsets_after(&subsets, start, sd_interner_find_text(actions, "b"), &set));
    assert_ok(sd_subsets_after(&subsets, set, sd_interner_find_text(actions, "d"), &set));
    ck_assert_uint_eq(set, start);
}

/* ---- Large sets ---- */

enum { FIRST = SD_FIRST_OBSERVATION, STATES = 120, ACTIONS = 12 };

/* A graph of any size, by state. */
static sd_status listed_row(void *graph, uint32_t state, sd_arcs *out) {
    const sd_arc_list *row = (const sd_arc_list *)graph + state;
    *out = (sd_arcs){row->at, row->at + row->count};
    return SD_OK;
}

static sd_arc_list *new_rows(uint32_t count) {
    sd_arc_list *rows;
    assert_ok(SD_NEW(arena, rows, count));
    for (uint32_t state = 0; state < count; state++)
        assert_ok(SD_RESERVE(arena, rows[state], 1));
    return rows;
}

static void add_arc(sd_arc_list *row, uint32_t action, uint32_t target) {
    assert_ok(SD_PUSH(arena, *row, sd_arc_of(action, target)));
    row->count = sd_arcs_sort_distinct(row->at, row->count);
}

typedef struct {
    bool has[STATES];
} plain_set;

static plain_set plain_members(const sd_subsets *subsets, uint32_t set) {
    plain_set members = {0};
    for (SD_EACH_MEMBER(member, subsets, set))
        members.has[*member] = true;
    return members;
}

static void plain_targets(const sd_arc_list *rows, const plain_set *from, uint32_t action, plain_set *to) {
    for (uint32_t state = 0; state < STATES; state++)
        for (size_t i = 0; i < rows[state].count && from->has[state]; i++)
            to->has[sd_arc_target(rows[state].at[i])] |= sd_arc_key(rows[state].at[i]) == action;
}

static bool plain_offers_only(const sd_arc_list *rows, const plain_set *set, uint32_t one, uint32_t another) {
    for (uint32_t state = 0; state < STATES; state++) {
        bool only = set->has[state];
        for (size_t i = 0; i < rows[state].count; i++)
            only &= sd_arc_key(rows[state].at[i]) == one || sd_arc_key(rows[state].at[i]) == another;
        if (only)
            return true;
    }
    return false;
}

static bool plain_within(plain_set part, plain_set whole) {
    bool within = true;
    for (uint32_t state = 0; state < STATES; state++)
        within &= !part.has[state] || whole.has[state];
    return within;
}

/* Tau steps lead forwards, so one pass closes a set. */
static sd_arc_list *random_rows(sd_random *random) {
    sd_arc_list *rows = new_rows(STATES);
    for (uint32_t state = 0; state < STATES; state++) {
        for (uint32_t i = 0; i < 2 && state + 8 < STATES && sd_random_below(random, 6); i++)
            add_arc(&rows[state], SD_ACTION_TAU, state + 1 + sd_random_below(random, 8));
        for (uint32_t i = sd_random_below(random, 40) ? 1 + sd_random_below(random, 2) : 0; i > 0; i--)
            add_arc(&rows[state], FIRST + sd_random_below(random, ACTIONS), sd_random_below(random, STATES));
    }
    return rows;
}

TEST_LOOP(a_large_set_gives_the_same_answers_before_and_after_it_gets_an_index, 8) {
    sd_random random = {(uint64_t)_i};
    sd_arc_list *rows = random_rows(&random);
    sd_subsets subsets;
    uint32_t sets[12], next, wrong = 0;
    assert_ok(sd_subsets_start(arena, rows, listed_row, STATES, &subsets));
    for (uint32_t i = 0; i < SD_LENGTH(sets); i++)
        assert_ok(sd_subsets_closure(&subsets, 5 * i, &sets[i]));
    for (int round = 0; round < 1500; round++) {
        uint32_t set = sets[sd_random_below(&random, SD_LENGTH(sets))];
        uint32_t actions[] = {FIRST + sd_random_below(&random, ACTIONS), 0};
        actions[1] = actions[0] + 1 + sd_random_below(&random, 3);
        plain_set members = plain_members(&subsets, set), expected = {0};
        bool offers_only;
        assert_ok(sd_subsets_can_offer_only(&subsets, set, (sd_list){actions, 2}, &offers_only, NULL));
        wrong += offers_only != plain_offers_only(rows, &members, actions[0], actions[1]);
        if (round % 8) /* successors are kept, so some must be left to ask for late */
            continue;
        plain_targets(rows, &members, actions[0], &expected);
        plain_targets(rows, &expected, SD_ACTION_TAU, &expected);
        assert_ok(sd_subsets_after(&subsets, set, actions[0], &next));
        wrong += memcmp(plain_members(&subsets, next).has, expected.has, sizeof expected.has) != 0;
        wrong += sd_subsets_within(&subsets, next, set) != plain_within(expected, members);
        wrong += sd_subsets_within(&subsets, set, next) != plain_within(members, expected);
    }
    ck_assert_uint_eq(wrong, 0);
    ck_assert_uint_gt(subsets.offer_count, 0);
}

/* All exits lead to the end of the chain, or back to its start. */
TEST_LOOP(the_exits_of_a_tau_chain_take_linear_time, 2) {
    enum { LENGTH = 5000 };
    sd_arc_list *rows = new_rows(LENGTH + 1);
    for (uint32_t state = 0; state < LENGTH; state++) {
        add_arc(&rows[state], SD_ACTION_TAU, state + 1);
        add_arc(&rows[state], FIRST + state, _i ? 0 : LENGTH);
    }
    sd_subsets subsets;
    uint32_t start, set, right = 0;
    assert_ok(sd_subsets_start(arena, rows, listed_row, LENGTH + 1, &subsets));
    assert_ok(sd_subsets_closure(&subsets, 0, &start));
    for (uint32_t exit = 0; exit < LENGTH; exit++) {
        assert_ok(sd_subsets_after(&subsets, start, FIRST + exit, &set));
        right += set == (_i ? start : sd_singleton(LENGTH));
    }
    ck_assert_uint_eq(right, LENGTH);
    ck_assert_uint_le(subsets.cost.steps, UINT64_C(100) * LENGTH);
}
