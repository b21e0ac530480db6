/* Property patterns against their definitions, which speak of the intervals of a run and not of LTL. */
#include "check/ltl/formula.h"
#include "check/meaning.h"
#include "tests/support/checking.h"

enum { ABSENCE, UNIVERSALITY, EXISTENCE, PRECEDENCE, RESPONSE, KINDS };
enum { GLOBALLY, BEFORE, AFTER, BETWEEN, AFTER_UNTIL, SCOPES };
enum { P = 1, Q = 2, R = 4, S = 8 };
enum { PATTERNS = KINDS * SCOPES, LONGEST_LASSO = 7 };

static const char *pattern_text(int kind, int scope) {
    static const char *const kinds[] = {"never p", "always p", "eventually p", "s precedes p", "s responds to p"};
    static const char *const scopes[] = {"", " before r", " after q", " between q and r", " after q until r"};
    const char *text;
    assert_ok(sd_format(arena, &text, "%s%s", kinds[kind], scopes[scope]));
    return text;
}

static sd_status parse(const char *text, sd_formula *out) {
    const sd_source source = {"f", text, strlen(text)};
    return sd_ltl_parse(arena, text, (sd_span){&source, 1, 1, 1}, out, err);
}

static sd_result check_formula(const sd_input *input, const char *formula) {
    return checked(input, (sd_gen_options){0}, (sd_check_options){ASKED(LTL, formula)});
}

/* ---- The definitions ---- */

/* An endless run: after the last position comes position `loop`. */
typedef struct {
    uint32_t holds[LONGEST_LASSO], count, loop;
} lasso;

static bool holds_at(const lasso *run, uint32_t atom, uint32_t i) {
    return run->holds[i < run->count ? i : run->loop + (i - run->loop) % (run->count - run->loop)] & atom;
}

/* The first position from `start` on at which the atom holds, or SD_NONE. */
static uint32_t first_from(const lasso *run, uint32_t atom, uint32_t start) {
    for (uint32_t i = start; i < start + run->count; i++)
        if (holds_at(run, atom, i))
            return i;
    return SD_NONE;
}

/* From `start` up to but without `end`, which is SD_NONE if there is none. */
static bool holds_in_interval(const lasso *run, int kind, uint32_t start, uint32_t end) {
    uint32_t first_p = first_from(run, P, start);
    if (kind == ABSENCE || kind == EXISTENCE)
        return (first_p < end) == (kind == EXISTENCE);
    if (kind == PRECEDENCE)
        return first_p >= end || first_from(run, S, start) <= first_p;
    for (uint32_t i = start; i < SD_MIN(end, start + run->count); i++)
        if (kind == UNIVERSALITY ? !holds_at(run, P, i) : holds_at(run, P, i) && first_from(run, S, i) >= end)
            return false;
    return true;
}

static bool holds_on(const lasso *run, int kind, int scope) {
    uint32_t first_q = first_from(run, Q, 0), first_r = first_from(run, R, 0);
    if (scope == GLOBALLY)
        return holds_in_interval(run, kind, 0, SD_NONE);
    if (scope == BEFORE)
        return first_r == SD_NONE || holds_in_interval(run, kind, 0, first_r);
    if (scope == AFTER)
        return first_q == SD_NONE || holds_in_interval(run, kind, first_q, SD_NONE);
    for (uint32_t start = 0; start < run->count; start++) {
        uint32_t end = first_from(run, R, start);
        bool is_interval = holds_at(run, Q, start) && end > start && (end != SD_NONE || scope == AFTER_UNTIL);
        if (is_interval && !holds_in_interval(run, kind, start, end))
            return false;
    }
    return true;
}

/* Each atom has a density of its own, so that some never hold and some always do. */
static lasso random_lasso(sd_random *random) {
    lasso run = {.count = 1 + sd_random_below(random, LONGEST_LASSO)};
    run.loop = sd_random_below(random, run.count);
    for (uint32_t atom = P; atom <= S; atom *= 2)
        for (uint32_t i = 0, density = 1 + sd_random_below(random, 3); i < run.count; i++)
            run.holds[i] |= sd_random_below(random, 5) < density ? atom : 0;
    return run;
}

static const char *model_of(const lasso *run) {
    sd_text text = {.arena = arena};
    sd_text_add(&text, "var t = 0; var holds = [");
    for (uint32_t i = 0; i < run->count; i++)
        sd_text_printf(&text, "%s%u", i ? ", " : "", run->holds[i]);
    sd_text_printf(&text, "];\nRun() = step{if (t < %u) { t++; } else { t = %u; }} -> Run();\n", run->count - 1,
                   run->loop);
    for (int atom = 0; atom < 4; atom++)
        sd_text_printf(&text, "#define %c holds[t] / %d %% 2 == 1;\n", 'p' + atom, 1 << atom);
    return text.at;
}

TEST_LOOP(a_pattern_holds_on_a_lasso_as_defined, PATTERNS) {
    enum { LASSOS = 400 };
    sd_random random = {(uint64_t)_i};
    int kind = _i / SCOPES, scope = _i % SCOPES, valid = 0;
    const char *text = pattern_text(kind, scope);
    for (int i = 0; i < LASSOS; i++) {
        lasso run = random_lasso(&random);
        sd_result result = check_formula(input_named("lasso.csp", model_of(&run)), text);
        if (result.verdict != (holds_on(&run, kind, scope) ? SD_VALID : SD_INVALID))
            ck_abort_msg("%s is %s on\n%s", text, sd_verdict_name(result.verdict), model_of(&run));
        valid += result.verdict == SD_VALID;
    }
    ck_assert(valid >= 10 && valid <= LASSOS - 10);
}

/* ---- The formulas ---- */

TEST_LOOP(a_pattern_is_the_formula_that_is_shown_and_safety_is_recognised, PATTERNS) {
    int kind = _i / SCOPES, scope = _i % SCOPES;
    sd_formula pattern, pasted;
    bool is_safety;
    assert_ok(parse(pattern_text(kind, scope), &pattern));
    assert_ok(parse(pattern.expansion, &pasted));
    ck_assert_ptr_null(pasted.expansion);
    sd_meaning meanings[2];
    for (int i = 0; i < 2; i++) {
        sd_property property = {.kind = SD_LTL, .argument = i ? pattern.expansion : pattern_text(kind, scope)};
        assert_ok(sd_meaning_of(arena, NULL, &property, NULL, &meanings[i]));
    }
    ck_assert(meanings[0].key == meanings[1].key);
    assert_ok(sd_ltl_is_safety(&pattern, &is_safety));
    ck_assert_int_eq(is_safety, (kind != EXISTENCE && kind != RESPONSE) || scope == BEFORE || scope == BETWEEN);
}

static const char *const expansions[][2] = {
    {"grant responds to ask after start", "G (start -> G (ask -> F grant))"},
    {" never (a ||\n /* or */ \"x >  0\") ", "G !(a || \"x >  0\")"},
    {"!c!1 precedes get.i.(i+1)%N", "!get.i.(i+1)%N W !c!1"},
    {"never a && b precedes c /\\ eventually d", "G !a && (!c W b) && (F d)"},
    {"never a before b && always c", "(F b -> !a W b) && G c"},
    {"GF run -> ( b responds to a )", "GF run -> ( G (a -> F b))"},
    {"always (a -> (b precedes c))", "G (a -> (!c W b))"},
    {"never X a", "G !X a"},
    {"\"never\" precedes after before before", "F before -> !after W (\"never\" || before)"},
    {"always never", "G never"},
    {"q responds to s between p and R", "G (p && !R && F R -> (s -> !R W (q && !R)) W R)"},
    /* No word is reserved. */
    {"never", NULL},
    {"never U after", NULL},
    {"always R (eventually) W precedes", NULL},
    {"G (before -> F responds) && to || !between <-> X until", NULL},
    {"never!a && always.1", NULL},
};

TEST_LOOP(patterns_are_written_out_and_formulas_are_left_alone, SD_LENGTH(expansions)) {
    sd_formula formula;
    assert_ok(parse(expansions[_i][0], &formula));
    ck_assert_pstr_eq(formula.expansion, expansions[_i][1]);
}

static const char *const mistakes[][3] = {
    {"grant responds ask", "f:1:16", "expected 'to', but found 'ask'"},
    {"grant respond to ask", "f:1:7", "expected an operator, but found 'respond'"},
    {"G (a preceeds b)", "f:1:6", "expected an operator or ')', but found 'preceeds'"},
    {"nevr a before b", "f:1:6", "expected an operator, but found 'a'"},
    {"a before b", "f:1:3", "expected 'precedes' or 'responds to', but found 'before'"},
    {"a precedes", "f:1:11", "expected an event or a condition, but the formula ends"},
    {"never a between b until c", "f:1:19", "expected 'and', but found 'until'"},
    {"never a until b", "f:1:9", "expected a scope, '&&' or the pattern's end"},
    {"never a after b\n before c", "f:2:2", "expected 'until', '&&' or the pattern's end"},
    {"never a before b after c", "f:1:18", "expected '&&' or the pattern's end"},
    /* Each of these could be read in two ways. */
    {"never a || b", "f:1:9", "found '||'"},
    {"never a && b", "f:1:13", "expected 'precedes' or 'responds to', but the formula ends"},
    {"always a -> b", "f:1:10", "found '->'"},
    {"a && b precedes c", "f:1:3", "found '&&'"},
    {"!never a", "f:1:8", "found 'a'"},
};

TEST_LOOP(a_mistyped_pattern_is_pointed_at_and_the_forms_are_listed, SD_LENGTH(mistakes)) {
    sd_formula formula;
    ck_assert_int_eq(parse(mistakes[_i][0], &formula), SD_BAD_INPUT);
    ck_assert_str_eq(err->place, mistakes[_i][1]);
    assert_contains(err->message, mistakes[_i][2]);
    assert_contains(err->notes, "S responds to P");
}

TEST(patterns_past_a_limit_are_refused) {
    sd_text wide = {.arena = arena};
    const char *deep = "a";
    sd_formula formula;
    for (int i = 0; i < 40; i++) {
        sd_text_printf(&wide, "%snever a%d", i ? " && " : "", i);
        assert_ok(sd_format(arena, &deep, "(never a between b and %s)", deep));
    }
    ck_assert_int_eq(parse(wide.at, &formula), SD_BAD_INPUT);
    ck_assert_str_eq(err->place, "f:1:1");
    assert_contains(err->message, "written out, the formula has more than 31 temporal operators");
    ck_assert_int_eq(parse(deep, &formula), SD_BAD_INPUT);
    assert_contains(err->message, "at most 100,000 bytes");
}

/* ---- Vacuity ---- */

static const char *const premises[][2] = {
    {"never no", NULL},
    {"never no before b", NULL},
    {"never no between a and b", NULL},
    {"b responds to a after a", NULL},
    {"never a before no", "F no"},
    {"eventually a after no", "F no"},
    {"a precedes b after no until a", "no && !a"},
    {"eventually b between a and no", "a && !no && F no"},
    {"a responds to no after b", "no"},
};

TEST_LOOP(a_pattern_is_vacuous_if_its_scope_or_its_cause_never_comes, SD_LENGTH(premises)) {
    const sd_input *input = input_named("m.csp", "P() = a -> b -> P() [] [false] no -> Stop;");
    sd_result result = check_formula(input, premises[_i][0]);
    const char *note;
    ck_assert_int_eq(result.verdict, SD_VALID);
    ck_assert_int_eq(result.vacuous == SD_YES, premises[_i][1] != NULL);
    if (premises[_i][1]) {
        assert_ok(sd_format(arena, &note, "the premise %s never holds", premises[_i][1]));
        assert_contains(notes_of(result), note);
    }
}

/* ---- The notations of Promela and DVE, on a counter that goes 0, 1, 2, 3, 0, ... ---- */

static const sd_input *counter_with(bool is_promela, const char *formula) {
    const char *text;
    assert_ok(sd_format(arena, &text,
                        is_promela
                            ? "byte x, after; active proctype P() { do :: x = (x + 1) %% 4 od }\n"
                              "#define one (x == 1)\nltl f {\n%s\n}"
                            : "byte x; process P { state s; init s; trans s -> s { effect x = (x + 1) %% 4; }; }\n"
                              "expression one() { x == 1 } expression two() { x == 2 }\n"
                              "expression after() { x == 3 } property ltl f\n\"%s\"\nsystem async;",
                        formula));
    return input_named(is_promela ? "m.pml" : "m.dve", text);
}

static const struct {
    bool is_promela;
    sd_verdict verdict;
    const char *formula, *expansion;
} blocks[] = {
    {true, SD_VALID, "one precedes x == 2", "!\"x == 2\" W \"x == 1\""},
    {true, SD_VALID, "always x < 3 after one until x == 3", "G (\"x == 1\" && !\"x == 3\" -> \"x < 3\" W \"x == 3\")"},
    {true, SD_INVALID, "always (x < 4) /\\ never (one || after)", "G \"x < 4\" && G !\"(x == 1) || after\""},
    {true, SD_VALID, "[]<> one -> (x == 0 responds to (one -> after))",
     "[] <> \"x == 1\" -> (G ((\"x == 1\" -> \"after\") -> F \"x == 0\"))"},
    {false, SD_VALID, "one precedes two && never (one*two)", "(!\"two()\" W \"one()\") && G !(\"one()\" && \"two()\")"},
    {false, SD_INVALID, "GFone -> (never two before after)",
     "G F \"one()\" -> (F \"after()\" -> !\"two()\" W \"after()\")"},
    /* These are formulas, as Spin and DiVinE read them. */
    {true, SD_VALID, "always (x < 4) && !after", NULL},
    {true, SD_VALID, "eventually one until !after && [] !after", NULL},
    {false, SD_VALID, "F after", NULL},
};

TEST_LOOP(a_model_states_patterns_in_its_own_notation, SD_LENGTH(blocks)) {
    const sd_input *input = counter_with(blocks[_i].is_promela, blocks[_i].formula);
    sd_result result = checked(input, (sd_gen_options){0}, (sd_check_options){ASKED(ASSERTION, "f")});
    ck_assert_int_eq(result.verdict, blocks[_i].verdict);
    ck_assert_pstr_eq(result.property.expansion, blocks[_i].expansion);
    if (blocks[_i].expansion)
        ck_assert_int_eq(check_formula(input, blocks[_i].expansion).verdict, result.verdict);
    if (blocks[_i].is_promela)
        ck_assert_pstr_eq(check_formula(input, blocks[_i].formula).property.expansion, blocks[_i].expansion);
}

static const char *const bad_blocks[][3] = {
    {"never one || after", "m.pml:4:11", "a scope"},
    {"x == 2 responds one", "m.pml:4:17", "'to'"},
    {"[] (one preceeds after)", "m.pml:4:9", "an operator"},
    {"never one before", "m.pml:5:1", "an event or a condition"},
    {"never one + two", "m.dve:4:12", "a scope"},
    {"one preceeds two", "m.dve:4:6", "an operator"},
};

TEST_LOOP(a_mistake_in_a_model_is_pointed_at, SD_LENGTH(bad_blocks)) {
    const sd_input *input = counter_with(strstr(bad_blocks[_i][1], "pml") != NULL, bad_blocks[_i][0]);
    sd_results results = {0};
    ck_assert_int_eq(
        sd_check(arena, input, &(sd_gen_options){0}, &(sd_check_options){ASKED(ASSERTION, "f")}, &results, err),
        SD_BAD_INPUT);
    ck_assert_str_eq(err->place, bad_blocks[_i][1]);
    assert_contains(err->message, bad_blocks[_i][2]);
    assert_contains(err->notes, "S responds to P");
}
