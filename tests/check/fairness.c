/* --fair against its definition: the formula with explicit premises, and the states and steps of each lasso. */
#include "tests/support/checking.h"

enum { PROCESSES = 3, LOCATIONS = 3, RULES = 4, VALUES = 2 };

/* A random system, twice: as it is, and with a variable that shows who moved last. Each label names one rule or one
 * pair of rules, and starts with the processes that move. */
typedef struct {
    const sd_input *plain, *marked;
    const char *enabled[PROCESSES]; /* a condition that holds where the process can move */
} subject;

typedef struct {
    uint32_t from, to, guard, effect; /* the guard is x == guard, and the effect x = effect, if that is a value */
    char sync;                        /* '!', '?' or 0 */
} rule;

static rule random_rule(sd_random *random, uint32_t index) {
    uint32_t from = index % LOCATIONS;
    return (rule){from, index < LOCATIONS ? (from + 1) % LOCATIONS : sd_random_below(random, 2) * 2,
                  sd_random_below(random, 2 * VALUES), sd_random_below(random, 2 * VALUES),
                  "!?\0\0\0\0\0\0"[sd_random_below(random, 8)]};
}

static void add_rule(sd_text *text, const rule *r, uint32_t process, bool marked) {
    sd_text_printf(text, "s%u -> s%u { ", r->from, r->to);
    if (r->guard < VALUES)
        sd_text_printf(text, "guard x == %u; ", r->guard);
    if (r->sync)
        sd_text_printf(text, "sync c%c; ", r->sync);
    sd_text_add(text, "effect unused = 0");
    if (r->effect < VALUES && !r->sync)
        sd_text_printf(text, ", x = %u", r->effect);
    if (marked && !r->sync)
        sd_text_printf(text, ", mover = %u, partner = %u", process + 1, process + 1);
    else if (marked)
        sd_text_printf(text, ", %s = %u", r->sync == '!' ? "mover" : "partner", process + 1);
    sd_text_add(text, "; }");
}

static const sd_input *system_of(rule rules[PROCESSES][RULES], bool marked) {
    sd_text text = {.arena = arena};
    sd_text_add(&text, "byte x, unused, mover, partner; channel c;\n");
    for (uint32_t p = 0; p < PROCESSES; p++) {
        sd_text_printf(&text, "process P%u { state s0, s1, s2; init s0; trans\n", p);
        for (uint32_t r = 0; r < RULES; r++) {
            add_rule(&text, &rules[p][r], p, marked);
            sd_text_add(&text, r + 1 < RULES ? ",\n" : "; }\n");
        }
    }
    sd_text_add(&text, "system async;\n");
    return input_named("random.dve", text.at);
}

static void add_readiness(sd_text *text, const rule *r, uint32_t process) {
    sd_text_printf(text, "(P%u.s%u", process, r->from);
    if (r->guard < VALUES)
        sd_text_printf(text, " && x == %u", r->guard);
    sd_text_add(text, ")");
}

static const char *enabledness(rule rules[PROCESSES][RULES], uint32_t p) {
    sd_text text = {.arena = arena};
    sd_text_add(&text, "false");
    for (const rule *r = rules[p]; r < rules[p] + RULES; r++) {
        sd_text_add(&text, " || (");
        add_readiness(&text, r, p);
        sd_text_add(&text, r->sync ? " && (false" : "");
        for (uint32_t i = 0; r->sync && i < PROCESSES * RULES; i++) {
            const rule *other = &rules[i / RULES][i % RULES];
            if (i / RULES != p && other->sync && other->sync != r->sync) {
                sd_text_add(&text, " || ");
                add_readiness(&text, other, i / RULES);
            }
        }
        sd_text_add(&text, r->sync ? "))" : ")");
    }
    return text.at;
}

static subject random_subject(sd_random *random) {
    rule rules[PROCESSES][RULES];
    for (uint32_t i = 0; i < PROCESSES * RULES; i++)
        rules[i / RULES][i % RULES] = random_rule(random, i % RULES);
    subject s = {system_of(rules, false), system_of(rules, true), {0}};
    for (uint32_t p = 0; p < PROCESSES; p++)
        s.enabled[p] = enabledness(rules, p);
    return s;
}

static const char *random_formula(sd_random *random) {
    static const char *const atoms[] = {"P0.s1", "P1.s1", "P2.s2", "!P0.s0", "!P1.s0", "!P2.s1", "\"x == 1\""};
    static const char *const shapes[][3] = {{"F (", " || ", ")"},   {"GF (", " && ", ")"},  {"G (", " -> F ", ")"},
                                            {"FG ", " || GF ", ""}, {"GF ", " -> GF ", ""}, {"(", " U ", ")"},
                                            {"G (", " -> X ", ")"}, {"GF (", " || ", ")"}};
    const char *const *shape = shapes[sd_random_below(random, SD_LENGTH(shapes))];
    const char *first = atoms[sd_random_below(random, SD_LENGTH(atoms))], *text;
    assert_ok(sd_format(arena, &text, "%s%s%s%s%s", shape[0], first, shape[1],
                        atoms[sd_random_below(random, SD_LENGTH(atoms))], shape[2]));
    return text;
}

/* A stuck run has no process enabled, so it satisfies the premises. */
static sd_verdict verdict_with_premises(const subject *s, const char *formula, sd_fairness fairness) {
    sd_text text = {.arena = arena};
    for (uint32_t p = 0; p < PROCESSES; p++)
        sd_text_printf(&text, "(%s \"%s\" -> GF \"mover == %u || partner == %u\") && ",
                       fairness == SD_FAIR_WEAK ? "FG" : "GF", s->enabled[p], p + 1, p + 1);
    sd_text_printf(&text, "true -> (%s)", formula);
    return checked(s->marked, (sd_gen_options){0}, (sd_check_options){ASKED(LTL, text.at)}).verdict;
}

static unsigned movers_of(const char *label) {
    unsigned movers = 0;
    for (const char *at = label; (at = strchr(at, 'P')); at++)
        movers |= 1U << (at[1] - '0');
    return movers;
}

static bool is_fair(const sd_lts *lts, const sd_trace *trace, sd_fairness fairness) {
    const uint32_t *states = states_along(lts, trace);
    if (trace->loop == SD_NONE)
        return !sd_lts_degree(lts, states[trace->count]);
    unsigned always = ~0U, sometimes = 0, moved = 0;
    for (uint32_t i = trace->loop; i < trace->count; i++) {
        unsigned enabled = 0;
        for (SD_EACH_EDGE(e, lts, states[i]))
            enabled |= movers_of(lts->labels[lts->edges[e].label]);
        always &= enabled;
        sometimes |= enabled;
        moved |= movers_of(trace->steps[i].label);
    }
    return !((fairness == SD_FAIR_WEAK ? always : sometimes) & ~moved);
}

/* The hint names the least fairness that rules the lasso out. */
static void assert_hint(const sd_lts *lts, sd_result result) {
    if (result.verdict != SD_INVALID || strstr(notes_of(result), "whatever follows"))
        return;
    bool weak = is_fair(lts, result.trace, SD_FAIR_WEAK), strong = is_fair(lts, result.trace, SD_FAIR_STRONG);
    ck_assert_int_eq(strstr(notes_of(result), "--fair weak") != NULL, !weak);
    ck_assert_int_eq(strstr(notes_of(result), "--fair strong") != NULL, weak && !strong);
}

TEST_LOOP(fairness_is_the_formula_with_premises, 2) {
    sd_random random = {(uint64_t)_i};
    int mended[SD_FAIR_STRONG + 1] = {0}, invalid = 0;
    for (int model = 0; model < 50; model++) {
        subject s = random_subject(&random);
        const sd_lts *lts = explored(s.plain);
        for (int i = 0; i < 8; i++) {
            const char *formula = random_formula(&random);
            sd_verdict less_fair = SD_VALID;
            for (sd_fairness fairness = SD_FAIR_NONE; fairness <= SD_FAIR_STRONG; fairness++) {
                sd_gen_options gen = {.por = i % 2 && fairness ? SD_POR_STUBBORN : SD_POR_NONE};
                sd_result result = checked(s.plain, gen, (sd_check_options){ASKED(LTL, formula), .fair = fairness});
                assert_hint(lts, result);
                mended[fairness] += result.verdict == SD_VALID && less_fair == SD_INVALID;
                less_fair = result.verdict;
                if (!fairness)
                    continue;
                ck_assert_int_eq(result.verdict, verdict_with_premises(&s, formula, fairness));
                ck_assert(result.verdict == SD_VALID || is_fair(lts, result.trace, fairness));
                invalid += result.verdict == SD_INVALID;
            }
        }
    }
    ck_assert_msg(mended[SD_FAIR_WEAK] && mended[SD_FAIR_STRONG] && invalid, "fairness decided only %d and %d formulas",
                  mended[SD_FAIR_WEAK], mended[SD_FAIR_STRONG]);
}

TEST_LOOP(every_search_agrees_under_fairness, 4) {
    sd_random random = {(uint64_t)_i + 100};
    sd_fairness fairness = _i % 2 ? SD_FAIR_WEAK : SD_FAIR_STRONG;
    for (int i = 0; i < 12; i++) {
        subject s = random_subject(&random);
        const sd_lts *lts = explored(s.plain);
        const char *formula = random_formula(&random);
        sd_verdict verdict = verdict_with_premises(&s, formula, fairness);
        for (sd_search_kind kind = SD_SEARCH_DFS; kind <= SD_SEARCH_PORTFOLIO; kind++) {
            bool must_give_up = verdict == SD_VALID && proves_nothing(kind);
            sd_result result = checked(s.plain, (sd_gen_options){.seed = (uint64_t)i},
                                       (sd_check_options){ASKED(LTL, formula), .search = kind, .fair = fairness,
                                                          .budget = must_give_up ? 500 : 0});
            ck_assert_int_eq(result.verdict, must_give_up ? SD_VERDICT_UNKNOWN : verdict);
            ck_assert(result.verdict != SD_INVALID || is_fair(lts, result.trace, fairness));
        }
    }
}

/* ---- CSP#, claims and files ---- */

static const char definitions[] =
    "var x = 0; channel c 0;\n"
    "Busy() = spin -> Busy(); Flip() = flip{x = 1 - x;} -> Flip();\n"
    "Done() = finish -> Stop; Fork() = (a -> Skip ||| b -> Skip); Fork();\n"
    "When(v) = [x == v] finish -> Stop; Send() = c!1 -> Send(); Take() = c?v -> Take();\n";

static const struct {
    const char *process, *formula;
    sd_verdict weak, strong;
    const char *note; /* under both */
    uint64_t cutoff;
} systems[] = {
    {"Busy() ||| Done()", "F finish", SD_VALID, SD_VALID, "", 0},
    {"Busy() [] Done()", "F finish", SD_INVALID, SD_INVALID, "", 0},
    {"Flip() ||| When(1)", "F finish", SD_INVALID, SD_VALID, "", 0},
    {"Send() ||| Take() ||| c?v -> Done()", "F finish", SD_VALID, SD_VALID, "", 0},
    {"a -> Stop ||| b -> Stop", "F finish", SD_INVALID, SD_INVALID, "stuck", 0},
    /* Counted processes. */
    {"Busy() ||| Busy() ||| Done()", "F finish", SD_VALID, SD_VALID, "counting was turned off", 0},
    {"|||{3} @ Busy()", "F finish", SD_INVALID, SD_INVALID, "counting was turned off", 0},
    {"Busy() ||| Busy() ||| Done()", "G !finish", SD_INVALID, SD_INVALID, "no fair cycle", 0},
    {"Busy() ||| Busy() ||| Done()", "F finish", SD_VERDICT_UNKNOWN, SD_VERDICT_UNKNOWN, "cannot be shown fair", 5},
    {"(|||{..} @ Busy()) ||| Done()", "F finish", SD_VALID, SD_VALID, "", 0},
    {"|||{2000} @ Busy()", "F finish", SD_VERDICT_UNKNOWN, SD_VERDICT_UNKNOWN, "cannot be shown fair", 0},
    /* Nested processes. */
    {"Flip() ||| go -> (Busy() ||| Done())", "F finish", SD_VERDICT_UNKNOWN, SD_VERDICT_UNKNOWN, "nested", 0},
    {"Busy() ||| go -> (Done() ||| a -> Stop)", "F finish", SD_VALID, SD_VALID, "", 0},
    {"Flip() ||| go -> (When(0) ||| When(1))", "F finish", SD_VERDICT_UNKNOWN, SD_VALID, "", 0},
    {"Fork()", "F finish", SD_INVALID, SD_INVALID, "", 0},
    {"(a -> (Busy() ||| Done())) [] b -> b -> b -> Busy()", "F finish", SD_INVALID, SD_INVALID, "", 0},
};

TEST_LOOP(fairness_is_by_process, SD_LENGTH(systems)) {
    const char *text;
    assert_ok(sd_format(arena, &text, "%sSys() = %s;", definitions, systems[_i].process));
    for (sd_fairness fairness = SD_FAIR_WEAK; fairness <= SD_FAIR_STRONG; fairness++) {
        sd_result result =
            checked(input_named("m.csp", text), (sd_gen_options){.process = "Sys()", .cutoff = systems[_i].cutoff},
                    (sd_check_options){ASKED(LTL, systems[_i].formula), .fair = fairness});
        ck_assert_int_eq(result.verdict, fairness == SD_FAIR_WEAK ? systems[_i].weak : systems[_i].strong);
        assert_contains(notes_of(result), systems[_i].note);
    }
}

static void add_process(sd_text *text, sd_random *random, char name) {
    static const char *const guards[] = {"", "[x == 0] ", "[x == 1] "}, *const programs[] = {"", "{x = 0}", "{x = 1}"};
    for (uint32_t at = 0; at < 2; at++) {
        sd_text_printf(text, "%c%u() = Stop", name, at);
        for (uint32_t steps = 1 + sd_random_below(random, 2); steps--;) {
            sd_text_printf(text, " [] %s%c.%u", guards[sd_random_below(random, 3)], name + 'a' - 'A', at);
            sd_text_add(text, programs[sd_random_below(random, 3)]);
            sd_text_printf(text, " -> %c%u()", name, steps ? sd_random_below(random, 2) : !at);
        }
        sd_text_add(text, ";\n");
    }
}

/* The processes are the same in each, and none of them ever finishes. */
TEST_LOOP(nesting_or_counting_never_changes_a_verdict_that_is_given, 2) {
    static const char *const formulas[] = {"GF a.1", "F b.1", "GF (b.0 || c.0)", "G (c.0 -> F c.1)", "GF \"x == 1\""};
    static const sd_gen_options variants[] = {{.process = "Nested()", .no_counters = true},
                                              {.process = "Flat()", .cutoff = 9}};
    sd_random random = {(uint64_t)_i};
    int counts[SD_INVALID + 1] = {0};
    for (size_t i = 0; i < 100; i++) {
        sd_text text = {.arena = arena};
        sd_text_add(&text, "var x = 0; Flat() = A0() ||| B0() ||| B0() ||| C0();\n"
                           "Nested() = A0() ||| B0() ||| ((B0() ||| C0()); Stop);\n");
        for (const char *name = "ABC"; *name; name++)
            add_process(&text, &random, *name);
        const sd_input *input = input_named("m.csp", text.at);
        sd_check_options options = {ASKED(LTL, formulas[i % SD_LENGTH(formulas)]),
                                    .fair = _i ? SD_FAIR_STRONG : SD_FAIR_WEAK};
        sd_verdict flat = checked(input, (sd_gen_options){.process = "Flat()"}, options).verdict;
        ck_assert_int_ne(flat, SD_VERDICT_UNKNOWN);
        for (size_t v = 0; v < SD_LENGTH(variants); v++) {
            sd_verdict verdict = checked(input, variants[v], options).verdict;
            ck_assert_msg(verdict == flat || verdict == SD_VERDICT_UNKNOWN, "%s", text.at);
            counts[verdict]++;
        }
    }
    ck_assert(counts[SD_VALID] && counts[SD_INVALID] && counts[SD_VERDICT_UNKNOWN]);
}

TEST(a_claim_counts_only_fair_runs) {
    const sd_input *input =
        input_named("m.dve", "process A { state a; init a; trans a -> a {}; }\n"
                             "process B { state waits, done; init waits; trans waits -> done {}; }\n"
                             "process N { state q; init q; accept q; trans q -> q { guard B.waits; }; }\n"
                             "system async property N;");
    sd_result unfair = checked(input, (sd_gen_options){0}, (sd_check_options){0});
    ck_assert_int_eq(unfair.verdict, SD_INVALID);
    assert_contains(notes_of(unfair), "(B.waits.done); --fair weak");
    ck_assert_int_eq(checked(input, (sd_gen_options){0}, (sd_check_options){.fair = SD_FAIR_WEAK}).verdict, SD_VALID);
}

TEST(fairness_says_what_it_could_not_use) {
    sd_check_options options = {ASKED(LTL, "F b"), .fair = SD_FAIR_WEAK};
    sd_result result = checked(input_named("m.aut", "des (0,2,2)\n(0,a,0)\n(0,b,1)\n"), (sd_gen_options){0}, options);
    ck_assert_int_eq(result.verdict, SD_INVALID);
    assert_contains(notes_of(result), "an LTS file is one process");
    result = checked(input_named("m.csp", "A() = a -> A(); S() = A() ||| b -> Stop;"),
                     (sd_gen_options){.por = SD_POR_STUBBORN}, options);
    ck_assert_int_eq(result.verdict, SD_VALID);
    assert_contains(notes_of(result), "--fair turns it off");
}
