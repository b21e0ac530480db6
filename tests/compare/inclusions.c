/* Inclusion by failures and divergences, and accepted words, against the plain subset construction. */
#include "base/text.h"
#include "tests/compare/plain.h"
#include "tests/support/checking.h"

#define BIT(state) ((uint32_t)1 << (state))

/* A system whose state s accepts if bit s is set. */
typedef struct {
    plain steps;
    uint32_t accepting;
} automaton;

static sd_comparison *compare(const sd_lts *old_lts, const sd_lts *new_lts, sd_compare_options options) {
    sd_comparison *c;
    assert_ok(sd_compare_lts(arena, old_lts, new_lts, &options, &c, err));
    return c;
}

static uint32_t after(const plain *system, uint32_t states, uint32_t label) {
    return plain_closure(system, plain_step(system, states, label));
}

/* Where a system can be after the visible steps of a trace. */
static uint32_t after_trace(const plain *system, const sd_trace *trace) {
    uint32_t states = plain_closure(system, 1);
    for (uint32_t i = 0; i < trace->count; i++)
        if (plain_label(trace->steps[i].label) != PLAIN_TAU)
            states = after(system, states, plain_label(trace->steps[i].label));
    return states;
}

static uint32_t visible_length(const sd_trace *trace) {
    uint32_t length = 0;
    for (uint32_t i = 0; i < trace->count; i++)
        length += plain_label(trace->steps[i].label) != PLAIN_TAU;
    return length;
}

typedef enum { FINE, VIOLATED, ALL_ALLOWED } finding;
typedef finding judge(const automaton *own, uint32_t own_states, const automaton *other, uint32_t other_states);

/* Determinises both, and returns the length of a shortest trace of `own` after which the judge objects, or SD_NONE. */
static uint32_t shortest_violation(const automaton *own, const automaton *other, judge *decide) {
    SD_SCRATCH(scratch);
    sd_interner seen = {.arena = &scratch};
    uint32_t start[] = {plain_closure(&own->steps, 1), plain_closure(&other->steps, 1)}, id;
    assert_ok(sd_intern(&seen, start, sizeof start, &id));
    for (uint32_t length = 0, at = 0; at < sd_interner_count(&seen); length++) {
        for (uint32_t end = sd_interner_count(&seen); at < end; at++) {
            const uint32_t *sets = sd_interned(&seen, at);
            finding found = decide(own, sets[0], other, sets[1]);
            if (found == VIOLATED)
                return length;
            for (uint32_t label = 1; label < PLAIN_LABELS && found == FINE; label++) {
                uint32_t next[] = {after(&own->steps, sets[0], label), after(&other->steps, sets[1], label)};
                if (next[0])
                    assert_ok(sd_intern(&seen, next, sizeof next, &id));
            }
        }
    }
    return SD_NONE;
}

/* ---- Failures and divergences ---- */

/* Whether a stable one of these states refuses every label whose bit is set. */
static bool can_refuse(const plain *system, uint32_t states, uint32_t labels) {
    for (uint32_t s = 0; s < system->count; s++) {
        bool refuses = states & BIT(s);
        for (uint32_t label = 0; label < PLAIN_LABELS; label++)
            refuses &= !system->next[s][label] || (label != PLAIN_TAU && !(labels & BIT(label)));
        if (refuses)
            return true;
    }
    return false;
}

/* A run of as many tau steps as there are states repeats one. */
static bool can_diverge(const plain *system, uint32_t states) {
    for (uint32_t i = 0; i < system->count; i++)
        states = plain_step(system, states, PLAIN_TAU);
    return states;
}

static finding by_failures(const automaton *own, uint32_t own_states, const automaton *other, uint32_t other_states) {
    for (uint32_t labels = 0; labels < BIT(PLAIN_LABELS); labels++)
        if (can_refuse(&own->steps, own_states, labels) && !can_refuse(&other->steps, other_states, labels))
            return VIOLATED;
    return other_states ? FINE : VIOLATED;
}

static finding by_divergences(const automaton *own, uint32_t own_states, const automaton *other,
                              uint32_t other_states) {
    if (can_diverge(&other->steps, other_states))
        return ALL_ALLOWED;
    return can_diverge(&own->steps, own_states) ? VIOLATED : by_failures(own, own_states, other, other_states);
}

static plain without_a_step(plain system, sd_random *random) {
    uint32_t *targets = &system.next[sd_random_below(random, system.count)][sd_random_below(random, PLAIN_LABELS)];
    *targets &= *targets - 1;
    return system;
}

static void random_pair(sd_random *random, automaton pair[SD_SIDES]) {
    plain base = plain_random(random, 9, 2 + sd_random_below(random, 3));
    for (uint32_t side = 0; side < SD_SIDES; side++)
        pair[side] =
            (automaton){sd_random_below(random, 4) ? plain_mutant(&base, random) : without_a_step(base, random), 0};
}

static void assert_violation(const sd_comparison *c, const plain *own, const plain *other) {
    const sd_witness *violation = c->violation;
    const sd_trace *trace = &violation->path[violation->side];
    uint32_t end = BIT(assert_path(c->diff->lts[violation->side], trace)), others = after_trace(other, trace),
             labels = 0;
    assert_path(c->diff->lts[!violation->side], &violation->path[!violation->side]);
    for (size_t i = 0; i < violation->refused.count; i++)
        labels |= BIT(plain_label(violation->refused.at[i]));
    ck_assert((violation->ending == SD_ENDS_REFUSED) == !others);
    if (violation->ending == SD_ENDS_STABLE)
        ck_assert(can_refuse(own, end, labels) && !can_refuse(other, others, labels));
    if (violation->ending == SD_ENDS_DIVERGENT)
        ck_assert(can_diverge(own, end) && !can_diverge(other, others));
}

TEST_LOOP(inclusions_agree_with_their_definitions, 4) {
    sd_random random = {(uint64_t)_i};
    sd_compare_options options = {.includes = SD_INCLUDES_OLD + _i / 2, .by = SD_BY_FAILURES + _i % 2};
    uint32_t side = sd_included_side(&options), endings[SD_ENDS_DIVERGENT + 1] = {0}, included = 0;
    for (int round = 0; round < 600; round++, sd_arena_free(arena)) {
        automaton pair[SD_SIDES];
        random_pair(&random, pair);
        uint32_t length = shortest_violation(&pair[side], &pair[!side], _i % 2 ? by_divergences : by_failures);
        const sd_comparison *c =
            compare(plain_lts(&pair[SD_OLD].steps, NULL), plain_lts(&pair[SD_NEW].steps, NULL), options);
        ck_assert_int_eq(c->passes, sd_answer_of(length == SD_NONE));
        included += length == SD_NONE;
        if (length == SD_NONE)
            continue;
        ck_assert_uint_eq(visible_length(&c->violation->path[side]), length);
        assert_violation(c, &pair[side].steps, &pair[!side].steps);
        endings[c->violation->ending]++;
    }
    ck_assert(included > 50 && endings[SD_ENDS_REFUSED] > 10 && endings[SD_ENDS_STABLE] > 10);
    ck_assert(_i % 2 ? endings[SD_ENDS_DIVERGENT] > 2 : !endings[SD_ENDS_DIVERGENT]);
}

/* The LTS as a bound would leave it, with one state not expanded. */
static const sd_lts *cut_at(plain system, uint32_t state) {
    uint8_t *flags;
    memset(system.next[state], 0, sizeof system.next[state]);
    sd_lts *lts = plain_lts(&system, NULL);
    assert_ok(SD_NEW(arena, flags, lts->state_count));
    flags[state] = SD_STATE_OPEN;
    lts->flags = flags;
    lts->complete = false;
    return lts;
}

TEST_LOOP(a_bounded_inclusion_is_right_or_unknown, 4) {
    sd_random random = {(uint64_t)_i};
    sd_compare_options options = {.includes = SD_INCLUDES_OLD, .by = SD_BY_FAILURES + _i % 2};
    uint32_t answers[SD_YES + 1] = {0}, cut = (uint32_t)_i / 2;
    for (int round = 0; round < 600; round++, sd_arena_free(arena)) {
        automaton pair[SD_SIDES];
        const sd_lts *lts[SD_SIDES];
        random_pair(&random, pair);
        lts[cut] = cut_at(pair[cut].steps, sd_random_below(&random, pair[cut].steps.count));
        lts[!cut] = plain_lts(&pair[!cut].steps, NULL);
        sd_answer answer = compare(lts[SD_OLD], lts[SD_NEW], options)->passes;
        bool holds = shortest_violation(&pair[SD_NEW], &pair[SD_OLD], _i % 2 ? by_divergences : by_failures) == SD_NONE;
        ck_assert(answer == SD_UNKNOWN || answer == sd_answer_of(holds));
        answers[answer]++;
    }
    ck_assert(answers[SD_UNKNOWN] > 50 && answers[SD_NO] > 10);
}

/* OLD may start in half of the states of a ring, so every step makes a large new set. The first search gives up, and
 * the one on the minimal graph, where the ring is one state, finds the divergence at the end of NEW's chain. */
TEST(a_divergence_that_is_found_on_the_minimal_graph_is_a_path_of_the_lts) {
    enum { LENGTH = 2000 };
    sd_text ring = {.arena = arena}, chain = ring;
    for (uint32_t s = 1; s <= LENGTH; s++) {
        sd_text_printf(&ring, "%s%u a %u, 0 tau %u", s > 1 ? ", " : "", s, s % LENGTH + 1, (s + 1) / 2);
        sd_text_printf(&chain, "%u a %u, ", s - 1, s);
    }
    sd_text_printf(&chain, "%u tau %u", LENGTH, LENGTH);
    sd_compare_options options = {.includes = SD_INCLUDES_OLD, .by = SD_BY_DIVERGENCES};
    const sd_comparison *c = compare(lts_of(ring.at), lts_of(chain.at), options);
    ck_assert_int_eq(c->violation->ending, SD_ENDS_DIVERGENT);
    ck_assert_uint_eq(assert_path(c->diff->lts[SD_NEW], &c->violation->path[SD_NEW]), LENGTH);
}

/* ---- Acceptance ---- */

static finding by_words(const automaton *own, uint32_t own_states, const automaton *other, uint32_t other_states) {
    return own_states & own->accepting && !(other_states & other->accepting) ? VIOLATED : FINE;
}

static finding by_traces(const automaton *own, uint32_t own_states, const automaton *other, uint32_t other_states) {
    return other_states ? by_words(own, own_states, other, other_states) : VIOLATED;
}

static const sd_lts *drawn(const automaton *a) {
    sd_text text = {.arena = arena};
    sd_text_add(&text, "digraph { __start0 -> 0;");
    for (uint32_t s = 0; s < a->steps.count; s++) {
        sd_text_printf(&text, " %u [shape=%scircle];", s, a->accepting & BIT(s) ? "double" : "");
        for (uint32_t i = 0; i < PLAIN_LABELS * a->steps.count; i++)
            if (a->steps.next[s][i % PLAIN_LABELS] & BIT(i / PLAIN_LABELS))
                sd_text_printf(&text, " %u -> %u [label=%s];", s, i / PLAIN_LABELS, plain_labels[i % PLAIN_LABELS]);
    }
    sd_text_add(&text, "}");
    return input_named("automaton.dot", text.at)->lts;
}

static void assert_tells_apart(const sd_witness *witness, const automaton pair[SD_SIDES], judge *decide) {
    const automaton *own = &pair[witness->side], *other = &pair[!witness->side];
    const sd_trace *trace = &witness->path[witness->side];
    ck_assert(decide(own, after_trace(&own->steps, trace), other, after_trace(&other->steps, trace)) == VIOLATED);
    ck_assert_uint_eq(visible_length(trace), shortest_violation(own, other, decide));
}

TEST_LOOP(words_and_traces_agree_with_determinisation, 4) {
    sd_random random = {(uint64_t)_i};
    judge *decide = _i % 2 ? by_words : by_traces;
    sd_compare_options options = {.equivalence = _i % 2 ? SD_EQUIV_LANGUAGE : SD_EQUIV_TRACES};
    int equivalents = 0, rounds = 400;
    for (int round = 0; round < rounds; round++, sd_arena_free(arena)) {
        automaton pair[SD_SIDES];
        random_pair(&random, pair);
        pair[SD_OLD].accepting = sd_random_below(&random, BIT(pair[SD_OLD].steps.count));
        pair[SD_NEW].accepting = pair[SD_OLD].accepting ^ BIT(sd_random_below(&random, 16));
        const sd_comparison *c = compare(drawn(&pair[SD_OLD]), drawn(&pair[SD_NEW]), options);
        bool equivalent = true;
        for (uint32_t side = 0; side < SD_SIDES; side++) {
            equivalent &= shortest_violation(&pair[side], &pair[!side], decide) == SD_NONE;
            ck_assert_int_eq(c->only[side].has_trace,
                             sd_answer_of(shortest_violation(&pair[side], &pair[!side], by_traces) != SD_NONE));
            if (c->only[side].witness)
                assert_tells_apart(c->only[side].witness, pair, by_traces);
        }
        ck_assert_int_eq(c->passes, sd_answer_of(equivalent));
        if (!equivalent && decide == by_words)
            assert_tells_apart(c->word, pair, by_words);
        equivalents += equivalent;
    }
    ck_assert(equivalents > 40 && equivalents < rounds - 40);
}

TEST(without_marked_acceptance_every_state_accepts) {
    sd_compare_options options = {.equivalence = SD_EQUIV_LANGUAGE};
    automaton loop = {.steps = {.count = 1, .next[0][1] = 1}, .accepting = 1};
    ck_assert_int_eq(compare(drawn(&loop), lts_of("0 a 0"), options)->passes, SD_YES);
    loop.accepting = 0;
    ck_assert_int_eq(compare(drawn(&loop), lts_of("0 a 0"), options)->passes, SD_NO);
    ck_assert_int_eq(compare(lts_of("0 a 1, 1 a 0"), lts_of("0 a 0"), options)->passes, SD_YES);
    ck_assert_int_eq(compare(lts_of("0 a 1"), lts_of("0 a 0"), options)->passes, SD_NO);
}
