/* LTL against its definition: a formula is evaluated directly on a lasso. */
#include "check/ltl/formula.h"
#include "tests/support/checking.h"

typedef struct formula {
    char op; /* an atom is a digit; '=' is <-> and '>' is -> */
    const struct formula *left, *right;
} formula;

/* An endless run: after the last position comes position `loop`. */
typedef struct {
    const sd_lts *lts;
    const uint32_t *states;
    const char *const *arrivals; /* the label that led to each position; "" at the first */
    uint32_t count, loop;
} run;

static const char *const atoms[] = {"\"x == 0\"", "\"y == 1\"", "P0.s1", "\"P1.s0.s1\""};

static bool atom_holds(const run *r, int atom, uint32_t i) {
    if (atom < 2)
        return value_in(r->lts, r->states[i], atom ? "y" : "x")->number == atom;
    return atom == 2 ? strcmp(value_in(r->lts, r->states[i], "P0")->text, "s1") == 0
                     : strcmp(r->arrivals[i], "P1.s0.s1") == 0;
}

static const formula *random_formula(sd_random *random, int depth, bool stutters) {
    const char *ops = !depth ? "0123" : "!GFGF&|>=URW0X";
    formula *f;
    assert_ok(SD_NEW(arena, f, 1));
    f->op = ops[sd_random_below(random, (uint32_t)strlen(ops) - stutters)]; /* the last of each is left out */
    if (strchr("&|>=URW", f->op))
        f->left = random_formula(random, depth - 1, stutters);
    if (!strchr("0123", f->op))
        f->right = random_formula(random, depth - 1, stutters);
    return f;
}

static const char *text_of(const formula *f) {
    if (!f->right)
        return atoms[f->op - '0'];
    const char letter[] = {f->op, 0}, *text;
    const char *op = f->op == '&' ? "&&" : f->op == '|' ? "||" : f->op == '>' ? "->" : f->op == '=' ? "<->" : letter;
    assert_ok(sd_format(arena, &text, "(%s %s %s)", f->left ? text_of(f->left) : "", op, text_of(f->right)));
    return text;
}

/* At each position. The temporal operators are fixed points: the greatest for G, R and W, else the least. */
static const bool *truth(sd_arena *scratch, const formula *f, const run *r) {
    bool *is = sd_alloc(scratch, r->count, sizeof *is);
    const bool *b = f->right ? truth(scratch, f->right, r) : is, *a = f->left ? truth(scratch, f->left, r) : b;
    memset(is, strchr("GRW", f->op) != NULL, r->count);
    for (uint32_t turn = 2 * r->count; turn-- > 0;) {
        uint32_t i = turn % r->count, next = i + 1 < r->count ? i + 1 : r->loop;
        const bool values[] = {!b[i],
                               b[next],
                               a[i] && b[i],
                               a[i] || b[i],
                               !a[i] || b[i],
                               a[i] == b[i],
                               b[i] && is[next],
                               b[i] || is[next],
                               b[i] || (a[i] && is[next]),
                               b[i] || (a[i] && is[next]),
                               b[i] && (a[i] || is[next])};
        static const char ops[] = "!X&|>=GFUWR";
        is[i] = f->right ? values[strchr(ops, f->op) - ops] : atom_holds(r, f->op - '0', i);
    }
    return is;
}

/* A run with `steps` steps; without a loop its last position repeats. The position at which a loop starts is entered
 * by two different steps, so the loop is unrolled by one. */
static bool holds_on(const formula *f, run r, uint32_t steps, uint32_t loop) {
    SD_SCRATCH(scratch);
    r.count = steps + 1;
    r.loop = loop == SD_NONE ? steps : loop + 1;
    return truth(&scratch, f, &r)[0];
}

static void assert_refutes(const formula *f, const sd_lts *lts, const sd_trace *trace) {
    const char **arrivals;
    const uint32_t *states = states_along(lts, trace);
    assert_ok(SD_NEW(arena, arrivals, trace->count + 1));
    for (uint32_t i = 0; i <= trace->count; i++)
        arrivals[i] = i ? trace->steps[i - 1].label : "";
    ck_assert(trace->loop != SD_NONE || !sd_lts_degree(lts, states[trace->count]));
    if (holds_on(f, (run){.lts = lts, .states = states, .arrivals = arrivals}, trace->count, trace->loop))
        ck_abort_msg("%s holds on %s", text_of(f), spelled(trace));
}

enum { LONGEST_SAMPLE = 40 };

/* Walks at random, and tries every lasso on the way. */
static void assert_holds_on_samples(const formula *f, const sd_lts *lts, sd_random *random) {
    uint32_t states[LONGEST_SAMPLE + 1] = {lts->initial};
    const char *arrivals[LONGEST_SAMPLE + 1] = {""};
    run r = {.lts = lts, .states = states, .arrivals = arrivals};
    for (uint32_t steps = 0; steps < LONGEST_SAMPLE; steps++) {
        uint32_t degree = sd_lts_degree(lts, states[steps]);
        for (uint32_t loop = 0; loop <= steps; loop++)
            if ((loop < steps ? states[loop] == states[steps] : !degree) &&
                !holds_on(f, r, steps, loop < steps ? loop : SD_NONE))
                ck_abort_msg("%s is called valid, but fails on a run of %u steps", text_of(f), steps);
        if (!degree)
            return;
        sd_edge edge = lts->edges[lts->first_edge[states[steps]] + sd_random_below(random, degree)];
        states[steps + 1] = edge.target;
        arrivals[steps + 1] = lts->labels[edge.label];
    }
}

static sd_verdict assert_right(const formula *f, const sd_input *input, const sd_lts *lts, sd_random *random,
                               int samples) {
    sd_result result = checked(input, (sd_gen_options){0}, (sd_check_options){ASKED(LTL, text_of(f))});
    ck_assert_int_ne(result.verdict, SD_VERDICT_UNKNOWN);
    if (result.verdict == SD_INVALID)
        assert_refutes(f, lts, result.trace);
    while (result.verdict == SD_VALID && samples--)
        assert_holds_on_samples(f, lts, random);
    return result.verdict;
}

/* A model with a single run, so that one sample decides. */
static const char *random_word(sd_random *random) {
    sd_text text = {.arena = arena};
    uint32_t length = 1 + sd_random_below(random, 6), loop = sd_random_below(random, length + 1);
    sd_text_add(&text,
                "byte x, y, t; process P0 { state s0, s1; init s0; }\nprocess P1 { state s0, s1; init s0; trans\n");
    sd_text_add(&text, "s0 -> s1 { guard false; }");
    for (uint32_t t = 0; t < length; t++) {
        uint32_t bits = sd_random_below(random, 8), next = t + 1 < length ? t + 1 : loop;
        for (int from = 0; from < 2; from++)
            sd_text_printf(&text, ",\ns%d -> s%u { guard t == %u; effect t = %u, x = %u, y = %u; }", from, bits & 1, t,
                           next, bits >> 1 & 1, bits >> 2);
    }
    sd_text_add(&text, "; }\nsystem async;\n");
    return text.at;
}

TEST_LOOP(a_formula_holds_on_a_word_as_defined, 8) {
    sd_random random = {(uint64_t)_i};
    for (int word = 0; word < 20; word++) {
        const sd_input *input = input_named("word.dve", random_word(&random));
        const sd_lts *lts = explored(input);
        for (int i = 0; i < 20; i++)
            assert_right(random_formula(&random, 1 + i % 4, false), input, lts, &random, 1);
    }
}

TEST_LOOP(every_search_agrees_on_a_formula, 6) {
    sd_random random = {(uint64_t)_i};
    const sd_input *input = input_named("random.dve", random_system(&random));
    const sd_lts *lts = explored(input);
    int invalid = 0;
    for (int i = 0; i < 8; i++) {
        const formula *f = random_formula(&random, 1 + i % 3, false);
        sd_verdict verdict = assert_right(f, input, lts, &random, 10);
        invalid += verdict == SD_INVALID;
        for (sd_search_kind kind = SD_SEARCH_DFS; kind <= SD_SEARCH_PORTFOLIO; kind++) {
            bool must_give_up = verdict == SD_VALID && proves_nothing(kind);
            sd_result result =
                checked(input, (sd_gen_options){.seed = (uint64_t)i},
                        (sd_check_options){ASKED(LTL, text_of(f)), .search = kind, .budget = must_give_up ? 500 : 0});
            ck_assert_int_eq(result.verdict, must_give_up ? SD_VERDICT_UNKNOWN : verdict);
            if (result.verdict == SD_INVALID)
                assert_refutes(f, lts, result.trace);
        }
    }
    ck_assert_int_gt(invalid, 0);
}

TEST_LOOP(a_reduction_keeps_the_verdict_of_a_formula, 4) {
    sd_random random = {(uint64_t)_i};
    int smaller = 0;
    for (int model = 0; model < 8; model++) {
        const sd_input *input = input_named("random.dve", random_system(&random));
        const sd_lts *lts = explored(input);
        for (int i = 0; i < 12; i++) {
            const formula *f = random_formula(&random, 1 + i % 3, true);
            sd_check_options options = {ASKED(LTL, text_of(f)), .search = i / 2 % 2 ? SD_SEARCH_RDFS : SD_SEARCH_BFS};
            sd_result reduced =
                checked(input, (sd_gen_options){.por = i % 2 ? SD_POR_LOCAL : SD_POR_STUBBORN}, options);
            ck_assert(!strstr(notes_of(reduced), "nothing was reduced"));
            sd_result full = checked(input, (sd_gen_options){0}, options);
            ck_assert(reduced.verdict == full.verdict && full.verdict != SD_VERDICT_UNKNOWN);
            smaller += reduced.states.value < full.states.value;
            if (reduced.verdict == SD_INVALID)
                assert_refutes(f, lts, reduced.trace);
        }
    }
    ck_assert_int_gt(smaller, 10);
}

/* ---- The atoms of CSP# ---- */

static const char atom_model[] = "hvar laps = 0; channel c 0; channel d[2] 0; channel buffer 1;\n"
                                 "Once() = leave -> back{laps = 1;} -> Once(); Count() = lap{laps++} -> Count();\n"
                                 "S() = ask -> c!1 -> d[1]!2.3 -> buffer!1 -> S(); R() = c?v -> d[1]?u.w -> R();\n"
                                 "Talk() = S() ||| R();";

static const struct {
    const char *process, *formula;
    sd_verdict verdict;
} atom_formulas[] = {
    {"Once()", "G \"laps == 0\"", SD_INVALID},
    {"Once()", "FG \"laps == 1\"", SD_VALID},
    {"Once()", "G (back -> \"laps == 1\")", SD_VALID},
    {"Count()", "G \"laps < 2\"", SD_INVALID},
    {"Count()", "G \"laps >= 0\"", SD_VALID},
    {"Talk()", "G (ask -> X c!1)", SD_VALID},
    {"Talk()", "G (c?1 <-> c.1) && F c?1 && F \"d[1]!2.3\" && F d[1]?2.3", SD_VALID},
    {"Talk()", "F c!2", SD_INVALID},
    {"Talk()", "F buffer!1 && G !buffer?1", SD_VALID},
};

TEST_LOOP(a_formula_sees_hidden_variables_and_both_halves_of_a_rendezvous, SD_LENGTH(atom_formulas)) {
    sd_gen_options gen = {.process = atom_formulas[_i].process, .por = SD_POR_STUBBORN};
    sd_result result =
        checked(input_named("m.csp", atom_model), gen, (sd_check_options){ASKED(LTL, atom_formulas[_i].formula)});
    ck_assert_int_eq(result.verdict, atom_formulas[_i].verdict);
    if (result.verdict == SD_VALID)
        ck_assert_int_eq(strstr(notes_of(result), "missed values") != NULL,
                         strstr(atom_formulas[_i].formula, "laps") != NULL);
}

/* ---- The parser ---- */

static sd_status parse(const char *text, sd_formula *out) {
    const sd_source source = {"f", text, strlen(text)};
    return sd_ltl_parse(arena, text, (sd_span){&source, 1, 1, 1}, out, err);
}

static const char *const same_formulas[][2] = {
    {"GF a", "G (F a)"},
    {"[]<>a", "G (F a)"},
    {"!a U b", "(!a) U b"},
    {"a U!b", "a U (!b)"},
    {"G a U b", "(G a) U b"},
    {"a U b R c", "a U (b R c)"},
    {"a && b U c", "a && (b U c)"},
    {"a \\/ b /\\ c", "a || (b && c)"},
    {"a -> b -> c || d", "a -> (b -> (c || d))"},
    {"a -> b <-> c", "(a -> b) <-> c"},
    {"a.1->b", "\"a.1\" -> b"},
    {"X!c!1", "X (! \"c!1\")"},
    {"c[0]?7 || e.-3 || e.[1, 2]", "\"c[0]?7\" || \"e.-3\" || \"e.[1, 2]\""},
    {"(get.i.(i+1)%N)", "\"get.i.(i+1)%N\""},
    {"Go U F.idle", "\"Go\" U \"F.idle\""},
    {"a /* or */ && // and\n b", "a && b"},
};

TEST_LOOP(operators_bind_as_documented, SD_LENGTH(same_formulas)) {
    sd_formula a, b;
    assert_ok(parse(same_formulas[_i][0], &a));
    assert_ok(parse(same_formulas[_i][1], &b));
    ck_assert(a.negation == b.negation && a.node_count == b.node_count && a.atom_count == b.atom_count);
    ck_assert_mem_eq(a.nodes, b.nodes, a.node_count * sizeof *a.nodes);
    for (uint32_t i = 0; i < a.atom_count; i++)
        ck_assert_str_eq(a.atoms[i].text, b.atoms[i].text);
}

static const char *const bad_formulas[][3] = {
    {"", "f:1:1", "expected an atom or '(', but the formula ends"},
    {"G (a ->\n  F b", "f:2:6", "expected an operator or ')'"},
    {"a b", "f:1:3", "expected an operator, but found 'b'"},
    {"G x > 0", "f:1:5", "'>' is no operator"},
    {"G x != 0", "f:1:5", "is no operator"},
    {"F \"é\" U \"x", "f:1:9", "never closed"},
    {"F \"\"", "f:1:3", "nothing between the quotes"},
    {"a && || b", "f:1:6", "found '||'"},
    {"XXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXX a", "f:1:35", "more than 31 temporal operators"},
};

TEST_LOOP(a_bad_formula_is_pointed_at, SD_LENGTH(bad_formulas)) {
    sd_formula f;
    ck_assert_int_eq(parse(bad_formulas[_i][0], &f), SD_BAD_INPUT);
    ck_assert_str_eq(err->place, bad_formulas[_i][1]);
    assert_contains(err->message, bad_formulas[_i][2]);
}

TEST(a_formula_past_a_limit_is_refused) {
    sd_text deep = {.arena = arena}, wide = {.arena = arena};
    sd_formula f;
    for (int i = 0; i < 100000; i++) {
        sd_text_add(&deep, "(");
        sd_text_printf(&wide, "a%d || ", i);
    }
    ck_assert_int_eq(parse(deep.at, &f), SD_BAD_INPUT);
    assert_contains(err->message, "nests");
    ck_assert_int_eq(parse(wide.at, &f), SD_BAD_INPUT);
    assert_contains(err->message, "more than 64 atoms");
}
