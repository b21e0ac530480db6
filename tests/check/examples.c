/* Every assertion of these examples holds, at two sizes and with reduction, but for those marked "// invalid". */
#include "check/ltl/formula.h"
#include "lang/open.h"
#include "tests/support/checking.h"

static const char *const examples[][2] = {
    {EXAMPLE("programs/cyclic.csp"), "N=2"},           {EXAMPLE("programs/divide-and-conquer.csp"), "N=2"},
    {EXAMPLE("programs/dining-standard.csp"), "N=3"},  {EXAMPLE("programs/dining-dictionary.csp"), "N=3"},
    {EXAMPLE("programs/dining-manager.csp"), "N=5"},   {EXAMPLE("programs/dining-host.csp"), "N=3"},
    {EXAMPLE("programs/gas-station.csp"), "N=2"},      {EXAMPLE("programs/hartstone.csp"), "N=6"},
    {EXAMPLE("programs/memory.csp"), "BLOCKS=3"},      {EXAMPLE("programs/ring.csp"), "N=3"},
    {EXAMPLE("programs/readers-writers.csp"), "N=2"},  {EXAMPLE("chiron/single.csp"), "EVENTS=3"},
    {EXAMPLE("chiron/split.csp"), "EVENTS=3"},         {EXAMPLE("kernels/twostage.csp"), "READERS=2"},
    {EXAMPLE("kernels/reorder.csp"), "SETTERS=5"},     {EXAMPLE("kernels/wronglock.csp"), "CAREFUL=2"},
    {EXAMPLE("linearizability/stack.csp"), "NODES=3"},
};

static void assert_verdicts(const sd_input *input, sd_gen_options gen) {
    sd_results results = {0};
    assert_ok(sd_check(arena, input, &gen, &(sd_check_options){0}, &results, err));
    for (const sd_result *r = results.at; r < results.at + results.count; r++) {
        static const char mark[] = "// invalid";
        size_t length;
        ck_assert_uint_ne(r->assertion, 0);
        const char *line = sd_source_line(r->property.span.source, r->property.span.line, &length);
        ck_assert_msg(r->verdict == (memmem(line, length, mark, strlen(mark)) ? SD_INVALID : SD_VALID), "%s: %s is %s",
                      input->name, r->property.text, sd_verdict_name(r->verdict));
    }
}

TEST_LOOP(an_example_has_the_verdicts_that_it_claims, SD_LENGTH(examples)) {
    sd_input input;
    const char *define = examples[_i][1];
    assert_ok(sd_input_open(arena, examples[_i][0], NULL, &input, err));
    assert_verdicts(&input, (sd_gen_options){0});
    assert_verdicts(&input, (sd_gen_options){.defines = {&define, 1, 1}, .por = SD_POR_STUBBORN});
}

/* For each of Chiron's nine properties, an edit that breaks it. */
static const char *const chiron_faults[][2] = {
    {"[listens[a][e] == 0] register", "[size[e] < ARTISTS] register"},
    {"send?e -> Notifying(e, 0)", "send?e -> Notifying(e, 1)"},
    {"[] shutdown?0", "[] notify!0.0 -> Dispatcher() [] shutdown?0"},
    {"send?e -> Notifying(e, 0)", "send?e -> notify!0.1 -> Notifying(e, 0)"},
    {"ifa (i < size[e])", "ifa (i < size[e] || i == 0)"},
    {"notify!list[e][i].e", "notify!i.e"},
    {"notify!list[e][i].e", "notify!list[e][size[e] - 1 - i].e"},
    {"size[e]++;", "size[e] = size[e] + 1 + a * (1 - e);"},
    {"ifa (listens[a][e] == 1)", "ifa (false)"},
};

TEST_LOOP(each_of_chirons_patterns_is_a_safety_property_that_a_fault_breaks, SD_LENGTH(chiron_faults)) {
    const char *dispatcher = strstr(read_file(EXAMPLE("chiron/single.csp")), "Dispatcher()"), *text;
    const char *right = chiron_faults[_i][0], number[] = {(char)('1' + _i), 0};
    assert_ok(sd_format(arena, &text, "%s%s", read_file(EXAMPLE("chiron/clients.csp")), dispatcher));
    const char *at = strstr(text, right);
    ck_assert_ptr_nonnull(at);
    assert_ok(sd_format(arena, &text, "%.*s%s%s", (int)(at - text), text, chiron_faults[_i][1], at + strlen(right)));
    sd_result result =
        checked(input_named("faulty.csp", text), (sd_gen_options){0}, (sd_check_options){ASKED(ASSERTION, number)});
    ck_assert_int_eq(result.verdict, SD_INVALID);

    sd_formula formula;
    bool is_safety;
    assert_ok(sd_ltl_parse(arena, result.property.argument, result.property.span, &formula, err));
    assert_ok(sd_ltl_is_safety(&formula, &is_safety));
    ck_assert(formula.expansion && is_safety);
}
