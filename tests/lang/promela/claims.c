/* What the properties of a Promela model say. */
#include "tests/support/checking.h"

#define STEPS "byte x; active proctype p() { x = 1; x = 2; x = 3 }\n"
#define FLIP "bit x, a; active proctype p() { do :: x = 1 - x od } "

static const struct {
    const char *model;
    sd_asked asked;
    sd_verdict verdict, if_fair;
    const char *note;
} cases[] = {
    {"active proctype p() { end: false }", {SD_ASK_DEADLOCK, NULL}, .verdict = SD_VALID},
    {"active proctype p() { end: false } active proctype q() { wait: false }",
     {SD_ASK_DEADLOCK, NULL},
     SD_INVALID,
     .note = "q[0] at wait"},
    {"active proctype p() { assert(false) }", {SD_ASK_DEADLOCK, NULL}, .verdict = SD_VALID},
    {"active proctype p() { assert(false) }", {SD_ASK_ASSERTS, NULL}, .verdict = SD_INVALID},
    {"active proctype p() { false; assert(false) }", {SD_ASK_ASSERTS, NULL}, .verdict = SD_VALID},
    {"active proctype p() { skip; accept: false }",
     {SD_ASK_ACCEPTANCE, NULL},
     SD_INVALID,
     .note = "stays at an accept label"},
    {FLIP "active proctype q() { accept: a = 1 }", {SD_ASK_ACCEPTANCE, NULL}, SD_INVALID, SD_VALID, "again and again"},
    {FLIP, {SD_ASK_ACCEPTANCE, NULL}, .verdict = SD_VALID},
    {FLIP, {SD_ASK_PROGRESS, NULL}, SD_INVALID, .note = "no process is at a progress label"},
    {FLIP "active proctype q() { do :: a = 1; progress: a = 0 od }",
     {SD_ASK_PROGRESS, NULL},
     SD_INVALID,
     SD_VALID,
     "starves"},
    {"active proctype p() { progress: skip; false }", {SD_ASK_PROGRESS, NULL}, .verdict = SD_VALID},

#define CLAIM(name) \
    { SD_ASK_ASSERTION, name }
    {STEPS "ltl a { x == 0 } ltl { [] (x < 3) }", CLAIM("ltl_0"), .verdict = SD_INVALID},
    {STEPS "ltl a { X (x == 1) && next next (x == 2) }", CLAIM("a"), .verdict = SD_VALID},
    {STEPS "ltl a { x == 5 -> x == 5 -> x == 5 }", CLAIM("a"), .verdict = SD_INVALID},
    {STEPS "ltl a { [] ((x > 1 implies x > 0) == 1) }", CLAIM("a"), .verdict = SD_VALID},
    {STEPS "ltl a { [] (x == 4 -> <> (x == 5)) }", CLAIM("a"), SD_VALID, .note = "vacuous"},
    {STEPS "byte b[2]; ltl a { [] (x < 2 -> b[x] == 0) }", CLAIM("a"), .verdict = SD_VALID},
    {STEPS "ltl bad { <> x == 1 } ltl a { <> (x == 1) }", CLAIM("a"), .verdict = SD_VALID},
    {"active proctype p() { byte v; v = 4; end: false } ltl a { <> (p@end && p[0]:v == 4) }", CLAIM("a"),
     .verdict = SD_VALID},
    {FLIP "active proctype q() { a = 1 } ltl f { <> a }", CLAIM("f"), SD_INVALID, SD_VALID, "starves"},
    {FLIP "active proctype q() { accept: false } ltl f { [] (x < 2) }", CLAIM("f"), SD_INVALID,
     .note = "against every claim"},
    {FLIP "active proctype q() { accept: false } never f { do :: true od }", CLAIM("f"), SD_INVALID,
     .note = "against every claim"},
    {FLIP "active proctype q() { accept: false } never f { true; false }", CLAIM("f"), .verdict = SD_VALID},
    {FLIP "active proctype q() { accept: false }", {SD_ASK_LTL, "[] (x < 2)"}, .verdict = SD_VALID},

    {STEPS "never a { false } never { x == 0; x == 1 }", CLAIM("never_1"), SD_INVALID, .note = "matched"},
    {STEPS "never { x == 0; x == 2 }", CLAIM("never_0"), .verdict = SD_VALID},
    {STEPS "never a { x == 0; printf(\"a\"); x == 2 }", CLAIM("a"), .verdict = SD_INVALID},
    {STEPS "never a { atomic { x == 0; x == 1 } }", CLAIM("a"), .verdict = SD_VALID},
    {STEPS "never a { atomic { x == 0; x < 1 }; x == 1 }", CLAIM("a"), .verdict = SD_INVALID},
    {STEPS "never a { do :: atomic { x == 2 -> assert(x != 2) } :: true od }", CLAIM("a"), .verdict = SD_INVALID},
    {STEPS "never a { do :: assert(x < 4) od }", CLAIM("a"), .verdict = SD_VALID},
    {STEPS "never a { do :: x < 4 :: else -> break od }", CLAIM("a"), .verdict = SD_VALID},
    {STEPS "never a { do :: x < 3 :: else -> break od }", CLAIM("a"), .verdict = SD_INVALID},
    {STEPS "never a { { do :: true od } unless { x == 1 -> false } }", CLAIM("a"), .verdict = SD_VALID},
    {STEPS "never a { do :: true :: x == 3 -> break od; accept: do :: x == 3 od }", CLAIM("a"), SD_INVALID,
     .note = "stuck"},
    {STEPS "never a { do :: true :: x == 1 -> break od; accept: do :: x < 3 od }", CLAIM("a"), .verdict = SD_VALID},

    {STEPS "never a { byte n; do :: atomic { x == 3 -> n++; assert(n < 9) } :: x < 3 od }", CLAIM("a"),
     .verdict = SD_INVALID},
    {STEPS "never a { int n; do :: atomic { x == 2 && n < 9 -> n++; assert(n < 2) } :: true od }", CLAIM("a"),
     .verdict = SD_VALID},
    {STEPS "never a { int last; do :: atomic { assert(x >= last); last = x } od }", CLAIM("a"), .verdict = SD_VALID},
    {STEPS "never a { byte last; do :: atomic { x > last -> last = x } :: x == 0 :: last == 3 -> break od }",
     CLAIM("a"), .verdict = SD_INVALID},
    {STEPS "never a { bit odd; true; true; odd = x + 5; assert(odd); false }", CLAIM("a"), .verdict = SD_VALID},
    {STEPS "never a { byte n = x + 258; assert(n == 2); false }", CLAIM("a"), .verdict = SD_VALID},
    {STEPS "never a { true; byte n = x + 2; assert(n == 3); false }", CLAIM("a"), .verdict = SD_VALID},
    {STEPS "never a { byte n; atomic { do :: n < 5 -> n++ :: else -> break od }; n == 5 }", CLAIM("a"),
     .verdict = SD_INVALID},
    {STEPS "never a { bit n; atomic { n = 1; x == 1 }; skip }", CLAIM("a"), .verdict = SD_VALID},
    {STEPS "never a { byte b[2] = {4, 5}, i; b[1]++; i++; assert(i < 2 && b[i] == 6); false }", CLAIM("a"),
     .verdict = SD_VALID},
    {STEPS "byte g = 7; never a { g++; assert(g == 8); false }", CLAIM("a"), .verdict = SD_VALID},
    {"chan c = [1] of {byte}; init { c!3 } never a { byte n; true; c?[n] }", CLAIM("a"), .verdict = SD_INVALID},

#define MACROS "#define LAST 3\n#define done (x == LAST)\n#define settles <> [] done\n" STEPS
    {MACROS, {SD_ASK_LTL, "settles"}, .verdict = SD_VALID},
    {MACROS, {SD_ASK_LTL, "(x < LAST) until done"}, .verdict = SD_VALID},
    {MACROS, {SD_ASK_LTL, "G (\"x == 1\" -> F done)"}, .verdict = SD_VALID},
    {MACROS, {SD_ASK_LTL, "G !done"}, .verdict = SD_INVALID},
    {MACROS, {SD_ASK_NEVER, "x > LAST"}, .verdict = SD_VALID},
    {MACROS, {SD_ASK_REACH, "done"}, .verdict = SD_VALID},
};

TEST_LOOP(a_property_says_what_it_does_in_spin, SD_LENGTH(cases)) {
    const sd_input *input = input_named("m.pml", cases[_i].model);
    sd_check_options options = {.asked = {(sd_asked[]){cases[_i].asked}, 1, 1}};
    sd_result result = checked(input, (sd_gen_options){0}, options);
    ck_assert_int_eq(result.verdict, cases[_i].verdict);
    assert_contains(notes_of(result), cases[_i].note ? cases[_i].note : "");
    ck_assert_int_eq(checked(input, (sd_gen_options){.por = SD_POR_STUBBORN}, options).verdict, cases[_i].verdict);
    options.fair = SD_FAIR_WEAK;
    ck_assert_int_eq(checked(input, (sd_gen_options){0}, options).verdict,
                     cases[_i].if_fair ? cases[_i].if_fair : cases[_i].verdict);
}

static const struct {
    const char *claim, *message, *note;
} refusals[] = {
    {"ltl a { <> x == 1 }", "misread", "it needs brackets: <> (x == 1)"},
    {"ltl a { [] <> !x + 1 > 1 -> always x < 2 }", "misread", "[] <> (!x + 1 > 1) -> always (x < 2)"},
    {"ltl a { [] one }", "misread", "in the macro one"},
    {"ltl a { (<> x) == 1 }", "'==' needs a value", ""},
    {"ltl a { [] (y > 0) }", "'y'", ""},
    {"ltl a { [] (x > 0 }", "", ""},
    {"ltl a { x U }", "expected an expression or a formula", ""},
    {"never a { x++ }", "'x', which a process uses", ""},
    {"chan c = [1] of {bit}; never a { c!1 }", "may only watch", ""},
    {"never a { chan c; skip }", "channel", ""},
    {"never a { int n; do :: n++ od }", "too many paths", "its variables"},
    {"never a { int n; n = x + 1 }", "at most a byte", ""},
    {"never a { byte n = _nr_pr; skip }", "first value", ""},
    {"never a { bit b[2]; b[x] = 1 }", "can index it", ""},
    {"never a { bit b[2]; byte i; do :: b[i] == 0 -> i++ od }", "in range", ""},
    {"never a { atomic { do :: x < 1 od } }", "may never end", ""},
};

TEST_LOOP(a_bad_claim_is_refused_when_it_is_checked, SD_LENGTH(refusals)) {
    const char *text;
    sd_results results = {0};
    assert_ok(sd_format(arena, &text, "#define one x == 1\n" STEPS "%s", refusals[_i].claim));
    const sd_input *input = input_named("m.pml", text);
    ck_assert_int_eq(checked(input, (sd_gen_options){0}, (sd_check_options){ASKED(ASSERTS, NULL)}).verdict, SD_VALID);
    ck_assert_int_eq(sd_check(arena, input, &(sd_gen_options){0}, &(sd_check_options){0}, &results, err), SD_BAD_INPUT);
    assert_contains(err->place, "m.pml:3:");
    assert_contains(err->message, refusals[_i].message);
    assert_contains(err->notes, refusals[_i].note);
}

TEST(an_atom_that_fails_where_it_matters_is_an_error) {
    sd_results results = {0};
    const sd_input *input = input_named("m.pml", STEPS "byte b[2]; ltl a { [] (x < 3 -> b[x] == 0) }");
    ck_assert_int_eq(sd_check(arena, input, &(sd_gen_options){0}, &(sd_check_options){0}, &results, err), SD_RUN_ERROR);
    assert_contains(err->message, "index 2");
}

TEST_LOOP(a_local_has_a_value_only_while_its_process_lives, 2) {
    const char *text, *value = _i ? "100000000" : "7";
    assert_ok(sd_format(arena, &text, "proctype p() { int v; v = %s; v = 0 } init { run p() }", value));
    const sd_lts *lts = explored(input_named("m.pml", text));
    const char *expected[] = {NULL, "0", value, "0", NULL, NULL};
    ck_assert_uint_eq(lts->state_count, SD_LENGTH(expected));
    for (uint32_t s = 0; s < lts->state_count; s++)
        ck_assert_pstr_eq(value_in(lts, s, "p[0].v")->text, expected[s]);
}

/* ---- Random formulas ---- */

enum { ARROWS, OR, AND, UNTIL, PREFIX };

/* Writes one formula twice: with the fewest brackets that Spin's grammar needs, and with all in the other notation. */
static void add_formula(sd_random *random, uint32_t depth, int loosest, sd_text *spin, sd_text *ours) {
    static const struct {
        const char *spin, *ours;
        int level;
    } operators[] = {{"->", "->", ARROWS}, {"implies", "->", ARROWS},   {"<->", "<->", ARROWS},    {"||", "||", OR},
                     {"/\\", "&&", AND},   {"U", "U", UNTIL},           {"weakuntil", "W", UNTIL}, {"V", "R", UNTIL},
                     {"[]", "G", PREFIX},  {"eventually", "F", PREFIX}, {"X", "X", PREFIX},        {"!", "!", PREFIX}};
    if (!depth) {
        uint32_t value = sd_random_below(random, 4);
        sd_text_printf(spin, loosest == PREFIX ? "(x == %u)" : "x == %u", value);
        sd_text_printf(ours, "\"x == %u\"", value);
        return;
    }
    uint32_t op = sd_random_below(random, SD_LENGTH(operators));
    int level = operators[op].level;
    sd_text_add(spin, level < loosest ? "(" : "");
    sd_text_add(ours, "(");
    if (level != PREFIX)
        add_formula(random, sd_random_below(random, depth), level, spin, ours);
    sd_text_printf(spin, " %s ", operators[op].spin);
    sd_text_printf(ours, " %s ", operators[op].ours);
    add_formula(random, depth - 1, SD_MIN(level + 1, PREFIX), spin, ours);
    sd_text_add(spin, level < loosest ? ")" : "");
    sd_text_add(ours, ")");
}

TEST_LOOP(a_formula_groups_as_in_spin, 10) {
    sd_random random = {sd_mix((uint64_t)_i + 1)};
    const sd_input *input = input_named("m.pml", "byte x; active proctype p() { x = 1; do :: x = 2; x = 3; x = 2 od }");
    for (int round = 0; round < 30; round++) {
        sd_text spin = {.arena = arena}, ours = spin;
        add_formula(&random, 4, ARROWS, &spin, &ours);
        ck_assert_msg(checked(input, (sd_gen_options){0}, (sd_check_options){ASKED(LTL, spin.at)}).verdict ==
                          checked(input, (sd_gen_options){0}, (sd_check_options){ASKED(LTL, ours.at)}).verdict,
                      "%s is not %s", spin.at, ours.at);
    }
}

/* ---- Random models, against the definitions ---- */

/* Three processes that mostly keep to themselves. Each has at most one label of each kind. */
static const char *random_model(sd_random *random) {
    static const char *const statements[] = {"v = 1 - v",
                                             "v = 0",
                                             "v == 0",
                                             "v = 1",
                                             "x = (x + 1) % 3",
                                             "x != 1",
                                             "v = (x == 2)",
                                             "assert(x + v < 3)",
                                             "if :: v = 0 :: v = 1 fi"};
    static const char *const labels[] = {"accept: ", "progress: ", "end: "};
    sd_text text = {.arena = arena};
    sd_text_add(&text, "byte x;\n");
    for (int p = 0; p < 3; p++) {
        uint32_t first = sd_random_below(random, 6);
        sd_text_printf(&text, "active proctype p%d() { bit v; again: x < 3", p);
        for (uint32_t s = first; s < first + 3; s++)
            sd_text_printf(&text, "; %s%s", s < SD_LENGTH(labels) ? labels[s] : "",
                           statements[sd_random_below(random, SD_LENGTH(statements))]);
        sd_text_add(&text, sd_random_below(random, 3) ? "; goto again }\n" : " }\n");
    }
    return text.at;
}

static bool is_at(const sd_lts *lts, uint32_t state, const char *label) {
    for (const sd_attribute *a = lts->attributes; a < lts->attributes + lts->attribute_count; a++)
        if (a->kind == SD_CONTROL && sd_same_text(sd_value_at(a, state)->text, label))
            return true;
    return false;
}

/* Whether a state can be reached from itself, through none that is at `avoided`. */
static bool is_on_cycle(const sd_lts *lts, uint32_t start, const char *avoided) {
    SD_SCRATCH(scratch);
    sd_ids queue = {0};
    bool *seen;
    assert_ok(SD_NEW(&scratch, seen, lts->state_count));
    assert_ok(SD_PUSH(&scratch, queue, start));
    for (size_t i = 0; i < queue.count; i++) {
        for (SD_EACH_EDGE(e, lts, queue.at[i])) {
            uint32_t target = lts->edges[e].target;
            if (!seen[target] && !is_at(lts, target, avoided)) {
                seen[target] = true;
                assert_ok(SD_PUSH(&scratch, queue, target));
            }
        }
    }
    return seen[start];
}

TEST_LOOP(every_search_and_reduction_meets_the_definitions, 40) {
    sd_random random = {sd_mix((uint64_t)_i + 1)};
    const sd_input *input = input_named("m.pml", random_model(&random));
    const sd_lts *lts = explored(input);
    bool fails[SD_ASK_PROGRESS + 1] = {0};
    for (uint32_t l = 0; l < lts->label_count; l++)
        fails[SD_ASK_ASSERTS] |= strstr(lts->labels[l], "assert") != NULL;
    for (uint32_t s = 0; s < lts->state_count; s++) {
        fails[SD_ASK_DEADLOCK] |= sd_lts_is_deadlock(lts, s);
        if (!fails[SD_ASK_ACCEPTANCE] && is_at(lts, s, "accept"))
            fails[SD_ASK_ACCEPTANCE] = !sd_lts_degree(lts, s) || is_on_cycle(lts, s, "");
        fails[SD_ASK_PROGRESS] = fails[SD_ASK_PROGRESS] || is_on_cycle(lts, s, "progress");
    }
    for (sd_asked asked = {SD_ASK_DEADLOCK, NULL}; asked.kind <= SD_ASK_PROGRESS; asked.kind++) {
        for (sd_search_kind search = SD_SEARCH_BFS; search < SD_SEARCH_PORTFOLIO; search++) {
            sd_por por = (sd_por)(((uint32_t)_i + search) % SD_POR_SLEEP);
            sd_result result =
                checked(input, (sd_gen_options){.por = por},
                        (sd_check_options){
                            .asked = {&asked, 1, 1}, .search = search, .budget = proves_nothing(search) ? 2000 : 0});
            if (result.verdict != SD_VERDICT_UNKNOWN || !proves_nothing(search))
                ck_assert_int_eq(result.verdict, fails[asked.kind] ? SD_INVALID : SD_VALID);
        }
    }
}
