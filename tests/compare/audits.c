/* Audits of reductions that are sound, and of others that are broken on purpose. */
#include "base/text.h"
#include "compare/audit/audit.h"
#include "lang/open.h"
#include "tests/compare/plain.h"
#include "tests/support/checking.h"

static sd_comparison *audit(const sd_lts *full, const sd_lts *reduced, const char *preserve) {
    sd_comparison *c;
    sd_input inputs[SD_SIDES] = {sd_input_of_lts(full), sd_input_of_lts(reduced)};
    inputs[SD_OLD].name = "full";
    inputs[SD_NEW].name = "reduced";
    assert_ok(sd_audit_pair(arena, inputs, &(sd_compare_options){0}, preserve, &c, err));
    return c;
}

static bool is_stuck(const plain *system, uint32_t state) {
    return !(system->next[state][0] | system->next[state][1] | system->next[state][2] | system->next[state][3]);
}

/* Keeps each transition or not, and then what can be reached, renumbered. */
static plain thinned(const plain *full, sd_random *random) {
    plain out = {.count = 1};
    uint32_t original[PLAIN_STATES] = {0};
    for (uint32_t s = 0; s < out.count; s++) {
        for (uint32_t i = 0; i < PLAIN_LABELS * full->count; i++) {
            uint32_t label = i / full->count, target = i % full->count, t = 0;
            if (!(full->next[original[s]][label] >> target & 1) || sd_random_below(random, 6) == 0)
                continue;
            while (t < out.count && original[t] != target)
                t++;
            original[t] = target;
            out.count += t == out.count;
            out.next[s][label] |= 1U << t;
        }
    }
    return out;
}

/* Tries every one-to-one map of the states from `state` on. */
static bool embeds(const plain *full, const plain *reduced, bool keep_deadlocks, uint32_t *image, uint32_t state,
                   uint32_t used) {
    for (uint32_t s = 0; s < state; s++)
        for (uint32_t i = 0; i < PLAIN_LABELS * state; i++)
            if (reduced->next[s][i / state] >> i % state & 1 &&
                !(full->next[image[s]][i / state] >> image[i % state] & 1))
                return false;
    if (state == reduced->count)
        return true;
    for (image[state] = 0; image[state] < (state ? full->count : 1); image[state]++)
        if (!(used >> image[state] & 1) &&
            (!keep_deadlocks || !is_stuck(reduced, state) || is_stuck(full, image[state])) &&
            embeds(full, reduced, keep_deadlocks, image, state + 1, used | 1U << image[state]))
            return true;
    return false;
}

TEST_LOOP(an_audit_agrees_with_trying_every_map, 4) {
    sd_random random = {(uint64_t)_i};
    int subgraphs = 0, sound = 0;
    for (int round = 0; round < 200; round++, sd_arena_free(arena)) {
        plain full = plain_random(&random, 14, 1 + sd_random_below(&random, 3)), reduced = thinned(&full, &random);
        if (round % 2) {
            uint32_t source = sd_random_below(&random, reduced.count);
            reduced.next[source][PLAIN_TAU] |= 1U << sd_random_below(&random, reduced.count);
        }
        const sd_lts *full_lts = plain_lts(&full, &random);
        const sd_comparison *c = audit(full_lts, plain_lts(&reduced, &random), NULL);
        uint32_t image[PLAIN_STATES];
        ck_assert_int_eq(c->audit->subgraph, sd_answer_of(embeds(&full, &reduced, false, image, 0, 0)));
        ck_assert_int_eq(c->audit->sound, sd_answer_of(c->size[SD_OLD].deadlocks == c->size[SD_NEW].deadlocks &&
                                                       embeds(&full, &reduced, true, image, 0, 0)));
        if (c->audit->subgraph == SD_YES) {
            ck_assert_uint_eq(c->diff->edge_counts[SD_SAME], c->size[SD_NEW].transitions);
            ck_assert_uint_eq(c->audit->states_lost, full.count - reduced.count);
            ck_assert((c->audit->sound == SD_YES) == (!c->only[SD_OLD].deadlocks && !c->only[SD_NEW].deadlocks));
        } else {
            assert_path(c->diff->lts[SD_NEW], c->audit->invented);
        }
        subgraphs += c->audit->subgraph == SD_YES;
        sound += c->audit->sound == SD_YES;
    }
    ck_assert(sound > 20 && subgraphs > sound + 20 && subgraphs < 180);
}

#define DIAMOND "0 a 1, 0 b 2, 1 b 3, 2 a 3, 2 c 4, 3 d 0"

TEST(a_reduction_that_takes_dependent_steps_for_independent_loses_a_deadlock) {
    const sd_comparison *c = audit(lts_of(DIAMOND), lts_of("0 a 1, 1 b 2, 2 d 0"), NULL);
    ck_assert(c->passes == SD_NO && c->audit->subgraph == SD_YES && c->only[SD_OLD].deadlocks == 1);
    ck_assert_uint_eq(assert_path(c->diff->lts[SD_OLD], c->only[SD_OLD].deadlock_trace), 4);
    ck_assert_str_eq(c->audit->deferrals.at[0].event, "b");
    ck_assert_str_eq(c->audit->deferrals.at[0].in_favour_of, "a");
}

TEST(a_reduction_that_chooses_nothing_invents_a_deadlock) {
    const sd_lts *reduced = lts_of("0 a 1, 0 b 2, 2 c 3");
    const sd_comparison *c = audit(lts_of(DIAMOND), reduced, NULL);
    ck_assert(c->passes == SD_NO && c->only[SD_NEW].deadlocks == 1 && !c->only[SD_OLD].deadlocks);
    ck_assert_uint_eq(assert_path(reduced, c->only[SD_NEW].deadlock_trace), 1);
}

TEST(a_reduction_without_a_cycle_proviso_fails_only_when_labels_are_asked_for) {
    const sd_lts *full = lts_of("0 spin 0, 0 work 1, 1 spin 1"), *reduced = lts_of("0 spin 0");
    ck_assert_int_eq(audit(full, reduced, NULL)->passes, SD_YES);
    const sd_comparison *c = audit(full, reduced, "deadlocks,labels");
    ck_assert_int_eq(c->passes, SD_NO);
    ck_assert_str_eq(c->audit->labels_lost.at[0], "work");
    ck_assert_uint_eq(assert_path(full, c->audit->label_trace), 1);
}

TEST(states_and_traces_are_kept_or_lost_apart) {
    const sd_lts *full = lts_of(DIAMOND), *asleep = lts_of("0 a 1, 0 b 2, 1 b 3, 2 c 4, 3 d 0");
    ck_assert_int_eq(audit(full, asleep, "states,deadlocks,labels")->passes, SD_YES);
    ck_assert_int_eq(audit(full, asleep, "traces")->passes, SD_NO);
    const sd_lts *hidden = lts_of("0 tau 1, 0 b 2, 1 b 3, 2 tau 3"), *ample = lts_of("0 tau 1, 1 b 2");
    ck_assert_int_eq(audit(hidden, ample, "traces")->passes, SD_YES);
    ck_assert_int_eq(audit(hidden, ample, "states")->passes, SD_NO);
}

TEST(a_repeated_transition_needs_a_repeat) {
    ck_assert_int_eq(audit(lts_of("0 a 1, 0 a 0, 1 b 0"), lts_of("0 a 1, 0 a 1, 1 b 0"), NULL)->audit->subgraph, SD_NO);
    ck_assert_int_eq(audit(lts_of("0 a 1, 0 a 1, 1 b 0"), lts_of("0 a 1, 0 a 1, 1 b 0"), NULL)->audit->subgraph,
                     SD_YES);
}

TEST(what_cannot_be_reached_does_not_count) {
    ck_assert_int_eq(audit(lts_of("0 a 0, 1 b 2"), lts_of("0 a 0, 1 x 1"), "deadlocks,labels,states,traces")->passes,
                     SD_YES);
}

TEST(values_decide_the_embedding_where_both_files_have_them) {
    const sd_lts *full =
        input_named("full.fsm",
                    "x(3) Nat \"0\" \"1\" \"2\"\n---\n0\n1\n2\n---\n1 2 \"a\"\n2 1 \"b\"\n1 3 \"a\"\n3 3 \"c\"\n")
            ->lts;
    const sd_lts *wrong =
        input_named("reduced.fsm", "x(2) Nat \"0\" \"2\"\n---\n0\n1\n---\n1 2 \"a\"\n2 1 \"b\"\n")->lts;
    ck_assert_int_eq(audit(full, wrong, NULL)->audit->subgraph, SD_NO);
}

/* A path through all the states of two parts of unequal size, between which every step alternates: there is none, but
 * only counting could tell. */
TEST(an_embedding_that_is_neither_found_nor_refuted_is_unknown) {
    enum { SMALL = 12, LARGE = 14 };
    sd_text full = {.arena = arena}, path = {.arena = arena};
    for (uint32_t s = 0; s < SMALL; s++)
        for (uint32_t t = SMALL; t < SMALL + LARGE; t++)
            sd_text_printf(&full, "%s%u a %u, %u a %u", full.length ? ", " : "", s, t, t, s);
    for (uint32_t s = 0; s + 1 < SMALL + LARGE; s++)
        sd_text_printf(&path, "%s%u a %u, %u a %u", s ? ", " : "", s, s + 1, s + 1, s);
    const sd_comparison *c = audit(lts_of(full.at), lts_of(path.at), NULL);
    ck_assert(c->audit->subgraph == SD_UNKNOWN && c->passes == SD_UNKNOWN);
}

/* Like processes that walk through three terms, and guard and change a shared variable on the way. */
static const char *random_counted_model(sd_random *random) {
    sd_text text = {.arena = arena};
    sd_text_add(&text, "var x;\n");
    for (uint32_t term = 0; term < 3; term++) {
        sd_text_printf(&text, "T%u() = ", term);
        for (uint32_t branch = 0, branches = 1 + sd_random_below(random, 2); branch < branches; branch++) {
            uint32_t r = sd_random_below(random, 4 * 3 * 3 * 4);
            sd_text_printf(&text, "%s[x != %u] e%u{x = (x + %u) %% 3;} -> ", branch ? " [] " : "", r % 4, r / 4 % 3,
                           r / 12 % 3);
            sd_text_printf(&text, r / 36 == 3 ? "Skip" : "T%u()", r / 36);
        }
        sd_text_add(&text, ";\n");
    }
    uint32_t count = sd_random_below(random, 5);
    sd_text_printf(&text, count ? "All() = |||{%u} @ T0();\n" : "All() = |||{..} @ T0();\n", count + 1);
    return text.at;
}

TEST(every_concrete_trace_is_an_abstract_one) {
    sd_random random = {0};
    int spurious = 0;
    for (int round = 0; round < 60; round++, sd_arena_free(arena)) {
        const char *text = random_counted_model(&random);
        sd_input model = *input_named("crowd.csp", text);
        sd_compare_options options = {.gen[SD_NEW] = {.cutoff = 1 + (uint64_t)round % 2, .threads = 1}};
        sd_comparison *c;
        assert_ok(sd_audit_model(arena, &model, &options, NULL, &c, err));
        ck_assert_msg(c->passes == SD_YES, "%s", text);
        spurious += c->only[SD_NEW].has_trace == SD_YES;
    }
    ck_assert_int_gt(spurious, 5);
}

/* ---- Culprits ---- */

enum { FAR = 1000 };

static bool was_kept(const sd_diff *diff, uint32_t state) {
    return diff->states[SD_OLD].partner[state] != SD_NONE;
}

static bool was_dropped(const sd_diff *diff, uint32_t edge) {
    return diff->edges[SD_OLD].change[edge] != SD_SAME;
}

static bool has_label(const sd_lts *lts, const char *label) {
    for (uint32_t l = 0; l < lts->label_count; l++)
        if (strcmp(lts->labels[l], label) == 0)
            return true;
    return false;
}

/* Whether taking this edge of the full LTS gets to what was lost. */
static bool gets_to_loss(const sd_comparison *c, sd_preserved fault, uint32_t e) {
    const sd_lts *full = c->diff->lts[SD_OLD], *reduced = c->diff->lts[SD_NEW];
    uint32_t target = full->edges[e].target, source = c->diff->states[SD_OLD].partner[sd_lts_source(full, e)];
    if (fault == SD_KEEP_LABELS)
        return !has_label(reduced, full->labels[full->edges[e].label]);
    if (fault == SD_KEEP_VERDICTS)
        return strcmp(full->labels[full->edges[e].label], plain_labels[PLAIN_LABELS - 1]) == 0;
    if (fault == SD_KEEP_DEADLOCKS && !c->only[SD_OLD].deadlocks)
        return source != SD_NONE && sd_lts_is_deadlock(reduced, source);
    return !was_kept(c->diff, target) && (fault == SD_KEEP_STATES || sd_lts_is_deadlock(full, target));
}

static void assert_nearest(const sd_comparison *c, const sd_culprit *culprit) {
    const sd_lts *full = c->diff->lts[SD_OLD];
    uint32_t distance[PLAIN_STATES], least = FAR;
    for (uint32_t s = 0; s < PLAIN_STATES; s++)
        distance[s] = FAR;
    for (uint32_t i = 0; i < full->state_count * full->edge_count; i++) {
        uint32_t e = i % full->edge_count, source = sd_lts_source(full, e);
        distance[source] =
            SD_MIN(distance[source], gets_to_loss(c, culprit->fault, e) ? 1 : 1 + distance[full->edges[e].target]);
        least = was_kept(c->diff, source) ? SD_MIN(least, distance[source]) : least;
    }
    ck_assert_uint_eq(distance[culprit->state], least);
    ck_assert_uint_eq(culprit->trace.count - culprit->step, least);
    for (uint32_t i = 1; i < least; i++)
        ck_assert_uint_eq(distance[culprit->trace.steps[culprit->step + i - 1].state], least - i);
}

static uint32_t state_before(const sd_lts *lts, const sd_trace *trace, uint32_t step) {
    return step ? trace->steps[step - 1].state : lts->initial;
}

/* The states, as bits, that have a dropped or else a kept edge with this label. */
static uint32_t states_with(const sd_diff *diff, const char *label, bool dropped) {
    const sd_lts *full = diff->lts[SD_OLD];
    uint32_t states = 0;
    for (uint32_t e = 0; e < full->edge_count; e++)
        if (was_dropped(diff, e) == dropped && strcmp(full->labels[full->edges[e].label], label) == 0)
            states |= 1U << sd_lts_source(full, e);
    return states;
}

static uint32_t after_kept_step(const sd_diff *diff, uint32_t states) {
    const sd_lts *full = diff->lts[SD_OLD];
    uint32_t next = 0;
    for (uint32_t e = 0; e < full->edge_count; e++)
        if (!was_dropped(diff, e) && states >> sd_lts_source(full, e) & 1)
            next |= 1U << full->edges[e].target;
    return next;
}

/* A step is only put off if no run that puts it off goes on to take it, and one is longer than there are states. */
static void assert_cycle(const sd_diff *diff, const sd_culprit *culprit) {
    const char *label = culprit->trace.steps[culprit->step].label;
    uint32_t putting_off = states_with(diff, label, true), taking = states_with(diff, label, false) & ~putting_off;
    uint32_t states = 1U << culprit->state;
    ck_assert(states & putting_off);
    for (uint32_t i = 0; i < PLAIN_STATES; i++) {
        states = after_kept_step(diff, states);
        states = states & taking ? 0 : states & putting_off;
    }
    ck_assert((states != 0) == (culprit->cycle != NULL));
    const sd_trace *cycle = culprit->cycle;
    if (!cycle)
        return;
    ck_assert_uint_lt(cycle->loop, cycle->count);
    ck_assert_uint_eq(assert_path(diff->lts[SD_OLD], cycle), state_before(diff->lts[SD_OLD], cycle, cycle->loop));
    for (uint32_t i = 0; i < cycle->count; i++) {
        ck_assert(after_kept_step(diff, 1U << state_before(diff->lts[SD_OLD], cycle, i)) >> cycle->steps[i].state & 1);
        ck_assert(i < cycle->loop || putting_off >> cycle->steps[i].state & 1);
    }
}

static void assert_culprit(const sd_comparison *c, const sd_culprit *culprit) {
    size_t kept = 0;
    assert_path(c->diff->lts[SD_OLD], &culprit->trace);
    ck_assert(was_kept(c->diff, culprit->state));
    ck_assert_uint_eq(state_before(c->diff->lts[SD_OLD], &culprit->trace, culprit->step), culprit->state);
    for (uint32_t l = 0; l < PLAIN_LABELS; l++)
        kept += states_with(c->diff, plain_labels[l], false) >> culprit->state & 1;
    ck_assert_uint_eq(culprit->kept.count, kept);
    for (size_t i = 0; i < kept; i++)
        ck_assert(states_with(c->diff, culprit->kept.at[i], false) >> culprit->state & 1);
    if (culprit->fault != SD_KEEP_TRACES)
        assert_nearest(c, culprit);
    assert_cycle(c->diff, culprit);
}

TEST_LOOP(the_culprit_is_the_kept_state_nearest_to_the_loss, SD_KEEP_COUNT) {
    sd_random random = {(uint64_t)_i};
    const char *goal = plain_labels[PLAIN_LABELS - 1];
    int culprits = 0, cycles = 0;
    for (int round = 0; round < 600; round++, sd_arena_free(arena)) {
        plain full = plain_random(&random, 12, PLAIN_LABELS), reduced = thinned(&full, &random);
        sd_input inputs[] = {sd_input_of_lts(plain_lts(&full, &random)), sd_input_of_lts(plain_lts(&reduced, &random))};
        sd_compare_options options = {.check = _i == SD_KEEP_VERDICTS, .checking = {ASKED(NEVER, goal)}};
        sd_comparison *c;
        assert_ok(sd_audit_pair(arena, inputs, &options, sd_preserved_names[_i], &c, err));
        const sd_culprit *culprit = c->audit->culprit;
        ck_assert((culprit != NULL) == (c->passes == SD_NO));
        if (_i == SD_KEEP_VERDICTS)
            ck_assert_int_eq(c->passes,
                             sd_answer_of(has_label(inputs[SD_OLD].lts, goal) == has_label(inputs[SD_NEW].lts, goal)));
        if (!culprit)
            continue;
        ck_assert_int_eq(culprit->fault, _i);
        assert_culprit(c, culprit);
        culprits++;
        cycles += culprit->cycle != NULL;
    }
    ck_assert_msg(culprits > 40 && cycles > 2 && cycles < culprits, "%d culprits, %d cycles", culprits, cycles);
}

/* ---- Properties and bounds ---- */

static const sd_comparison *audit_with(const char *text, sd_gen_options gen, const char *property) {
    sd_compare_options options = {.gen[SD_NEW] = gen, .check = true, .checking = {ASKED(NEVER, property)}};
    sd_comparison *c;
    assert_ok(sd_audit_model(arena, input_named("model.dve", text), &options, "deadlocks,labels", &c, err));
    return c;
}

static void assert_no_other_answer(sd_answer bounded, sd_answer whole) {
    ck_assert(bounded == SD_UNKNOWN || bounded == whole);
}

TEST_LOOP(a_bounded_audit_says_only_what_the_whole_one_says, 3) {
    sd_random random = {(uint64_t)_i};
    int open = 0, refuted = 0;
    for (int round = 0; round < 60; round++, sd_arena_free(arena)) {
        const char *text = random_system(&random), *property = round % 2 ? "x == 2" : "P1.s2 && P2.s1";
        sd_gen_options gen = {.por = SD_POR_LOCAL + (sd_por)_i, .threads = 1};
        const sd_comparison *whole = audit_with(text, gen, property);
        ck_assert_int_eq(whole->audit->kept[SD_KEEP_VERDICTS], SD_YES);
        if (round % 3)
            gen.max_states = 1 + sd_random_below(&random, (uint32_t)whole->size[SD_OLD].states);
        else
            gen.max_depth = 1 + sd_random_below(&random, 8);
        const sd_comparison *c = audit_with(text, gen, property);
        assert_no_other_answer(c->passes, whole->passes);
        assert_no_other_answer(c->audit->subgraph, SD_YES);
        for (sd_preserved what = 0; what < SD_KEEP_COUNT; what++)
            assert_no_other_answer(c->audit->kept[what], whole->audit->kept[what]);
        ck_assert_uint_le(c->audit->labels_lost.count, whole->audit->labels_lost.count);
        ck_assert(!c->only[SD_OLD].deadlocks && !c->only[SD_NEW].deadlocks && !c->audit->invented);
        open += c->passes == SD_UNKNOWN;
        refuted += c->audit->kept[SD_KEEP_TRACES] == SD_NO;
    }
    ck_assert(open > 10 && refuted > 5);
}

TEST(a_verdict_that_changes_either_way_is_unsound) {
    static const struct {
        const char *reduced, *formula, *dropped;
    } changes[] = {{"0 a 1, 1 b 2, 2 d 0", "G !c", "b"}, {"0 a 1, 0 b 2, 2 c 3", "G (a -> F d)", "b"}};
    for (size_t i = 0; i < SD_LENGTH(changes); i++) {
        sd_input inputs[] = {sd_input_of_lts(lts_of(DIAMOND)), sd_input_of_lts(lts_of(changes[i].reduced))};
        sd_compare_options options = {.checking = {ASKED(LTL, changes[i].formula)}};
        sd_comparison *c;
        assert_ok(sd_audit_pair(arena, inputs, &options, "verdicts", &c, err));
        const sd_culprit *culprit = c->audit->culprit;
        ck_assert(c->passes == SD_NO && culprit->fault == SD_KEEP_VERDICTS && culprit->state == i);
        ck_assert_str_eq(culprit->trace.steps[culprit->step].label, changes[i].dropped);
    }
}
