/* --observe, against LTSs whose labels were given the values beforehand. */
#include "gen/generate.h"
#include "lts/builder.h"
#include "tests/compare/plain.h"
#include "tests/support/checking.h"
#include "tests/support/diffs.h"
#include "tests/support/random_models.h"

static sd_comparison *compare(const sd_lts *old_lts, const sd_lts *new_lts, sd_compare_options options) {
    sd_comparison *c;
    assert_ok(sd_compare_lts(arena, old_lts, new_lts, &options, &c, err));
    return c;
}

static sd_compare_options observing(const char *globs, sd_compare_options options) {
    options.gen[SD_OLD].observe = options.gen[SD_NEW].observe = names_of(globs);
    return options;
}

/* A system with a variable, which is bit s of `values` in state s. With `in_labels` the labels show it instead. */
static const sd_lts *with_values(const plain *system, uint32_t values, const char *name, bool in_labels) {
    sd_text text = {.arena = arena};
    sd_text_printf(&text, "%s(2) Nat \"0\" \"1\"\n---\n", name);
    for (uint32_t s = 0; s < system->count; s++)
        sd_text_printf(&text, "%u\n", in_labels ? 0 : values >> s & 1);
    sd_text_add(&text, "---\n");
    for (uint32_t s = 0; s < system->count; s++) {
        for (uint32_t i = 0; i < PLAIN_LABELS * system->count; i++) {
            uint32_t t = i / PLAIN_LABELS, label = i % PLAIN_LABELS;
            const char *change = !in_labels || !((values >> s ^ values >> t) & 1) ? ""
                                 : values >> t & 1                                ? "_on"
                                                                                  : "_off";
            if (system->next[s][label] >> t & 1)
                sd_text_printf(&text, "%u %u \"%s%s\"\n", s + 1, t + 1, plain_labels[label], change);
        }
    }
    return input_named("system.fsm", text.at)->lts;
}

static const sd_compare_options questions[] = {
    {.equivalence = SD_EQUIV_STRONG},
    {.equivalence = SD_EQUIV_BRANCHING},
    {.equivalence = SD_EQUIV_WEAK},
    {.equivalence = SD_EQUIV_TRACES},
    {.equivalence = SD_EQUIV_LANGUAGE, .diff.match = SD_MATCH_STRUCTURE},
    {.includes = SD_INCLUDES_OLD},
    {.includes = SD_INCLUDES_NEW, .by = SD_BY_FAILURES},
    {.includes = SD_INCLUDES_OLD, .by = SD_BY_DIVERGENCES},
};

TEST_LOOP(an_observed_variable_counts_as_a_part_of_the_labels, SD_LENGTH(questions)) {
    sd_random random = {(uint64_t)_i};
    int passes = 0, told_by_values = 0;
    for (int round = 0; round < 300; round++, sd_arena_free(arena)) {
        plain a = plain_random(&random, 8, 3), b = round % 3 ? plain_mutant(&a, &random) : a;
        uint32_t values = sd_random_below(&random, 1U << a.count), others = values ^ 1U << sd_random_below(&random, 16);
        sd_compare_options options = observing("x", questions[_i]);
        options.diff.renames = names_of(round % 2 ? "x=y" : "");
        const sd_lts *old_lts = with_values(&a, values, "x", false);
        const sd_lts *new_lts = with_values(&b, others, round % 2 ? "y" : "x", false);
        sd_answer expected = (values ^ others) & 1 ? SD_NO
                                                   : compare(with_values(&a, values, "x", true),
                                                             with_values(&b, others, "x", true), questions[_i])
                                                         ->passes;
        ck_assert_int_eq(compare(old_lts, new_lts, options)->passes, expected);
        passes += expected == SD_YES;
        told_by_values += expected == SD_NO && compare(old_lts, new_lts, questions[_i])->passes == SD_YES;
    }
    ck_assert(passes > 20 && told_by_values > 20);
}

TEST_LOOP(a_reduction_keeps_every_sequence_of_observed_values, 6) {
    static const char *const globs[] = {"x", "y a", "*"};
    uint64_t saved = 0;
    for (uint64_t seed = 0; seed < 40; seed++, sd_arena_free(arena)) {
        sd_random random = {seed};
        const char *name = _i % 3 == 2 ? "m.csp" : "m.dve";
        const char *text = _i % 3 == 2 ? random_csp(seed) : _i % 3 ? random_dve(seed) : random_system(&random);
        sd_compare_options options =
            observing(globs[_i % 3 ? seed % 3 : 0], (sd_compare_options){.equivalence = SD_EQUIV_TRACES});
        sd_comparison *c;
        options.gen[SD_OLD].hide = options.gen[SD_NEW].hide = names_of("*");
        options.gen[SD_NEW].por = _i / 3 ? SD_POR_LOCAL : SD_POR_STUBBORN;
        const sd_input *input = input_named(name, text);
        assert_ok(sd_compare_pair(arena, (sd_input[]){*input, *input}, &options, &c, err));
        ck_assert_msg(c->passes == SD_YES, "seed %d", (int)seed);
        saved += c->size[SD_OLD].transitions - c->size[SD_NEW].transitions;
    }
    ck_assert(saved || _i % 3);
}

#define STORES(declarations, effect) \
    declarations " process P { state a, b; init a; trans a -> b { effect " effect "; }; } system async;"

static const struct {
    const char *name, *old_text, *new_text, *globs, *ignore;
    const char *shown; /* the last step of NEW's witness; "" if they start otherwise, and NULL if there is none */
} pairs[] = {
    {"m.dve", STORES("byte x;", "x = 1"), STORES("byte x;", "x = 200"), "x", "", "P.a.b;x=200"},
    {"m.dve", STORES("byte x = 2;", "x = 1"), STORES("byte x;", "x = 1"), "x", "", ""},
    {"m.dve", STORES("byte v[2];", "v[1] = 1"), STORES("byte v[2];", "v[0] = 1"), "v", "", "P.a.b;v[0]=1"},
    {"m.dve", STORES("byte x, y;", "x = 1, y = 2"), STORES("byte y, x;", "y = 2, x = 1"), "*", "", NULL},
    {"m.dve", STORES("byte x;", "x = 1"), STORES("byte y;", "y = 1"), "*", "", NULL},
    {"m.dve", STORES("byte x;", "x = 1"), STORES("byte x, y;", "x = 1, y = 2"), "*", "", "P.a.b;x=1;y=2"},
    {"m.dve", STORES("byte x;", "x = 1"), STORES("byte x, y;", "x = 1, y = 2"), "*", "y", NULL},
    {"m.dve", STORES("byte x;", "x = 1"), STORES("byte x;", "x = 2"), "x", "x", "P.a.b;x=2"},
    {"m.dve", STORES("byte x;", "x = 1"), STORES("byte x;", "x = 1, x = 0"), "x", "", "P.a.b"},
    {"m.csp", "#define OFF 0; #define ON 1; var x = OFF; P() = a{x = ON;} -> Stop;",
     "#define OFF 0; #define ON 200; var x = OFF; P() = a{x = ON;} -> Stop;", "x", "", "a;x=200"},
    {"m.csp", "var x = 0; P() = tau{x = 1;} -> Stop;", "var x = 0; P() = tau{x = 2;} -> Stop;", "x", "", "tau;x=2"},
    {"m.csp", "hvar x = 0; P() = a{x = 1;} -> P();", "hvar x = 0; P() = a{x = 2;} -> P();", "x", "", "a;x=2"},
};

TEST_LOOP(a_witness_shows_the_new_values, SD_LENGTH(pairs)) {
    sd_compare_options options = observing(pairs[_i].globs, (sd_compare_options){.equivalence = SD_EQUIV_WEAK});
    sd_input inputs[] = {*input_named(pairs[_i].name, pairs[_i].old_text),
                         *input_named(pairs[_i].name, pairs[_i].new_text)};
    sd_comparison *c;
    options.diff.ignore = names_of(pairs[_i].ignore);
    assert_ok(sd_compare_pair(arena, inputs, &options, &c, err));
    ck_assert_int_eq(c->passes, sd_answer_of(!pairs[_i].shown));
    if (!pairs[_i].shown)
        return;
    const sd_trace *trace = &c->only[SD_NEW].witness->path[SD_NEW];
    const sd_step *last = trace->count ? &trace->steps[trace->count - 1] : &(sd_step){.label = ""};
    ck_assert_str_eq(last->shown ? last->shown : last->label, pairs[_i].shown);
}
