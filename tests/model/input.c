/* Inputs of either kind with the options applied: labels filtered, and an LTS wrapped as a model. */
#include "model/input.h"
#include "gen/explicit/explore.h"
#include "gen/generate.h"
#include "lang/open.h"
#include "tests/support/shown.h"
#include "tests/support/warnings.h"

#define GLOBS(...) \
    { (const char *[]){__VA_ARGS__}, SD_LENGTH(((const char *[]){__VA_ARGS__})), 0 }

static const char ring[] = "process P { state a, b, c; init a; trans a -> b {}, a -> c {}, b -> c {}, c -> a {}; }\n"
                           "system async;\n";
static const char ring_aut[] = "des (0,4,3)\n(0,P.a.b,1)\n(0,P.a.c,2)\n(1,P.b.c,2)\n(2,P.c.a,0)\n";

static sd_input opened(const char *name, const char *text) {
    sd_input input;
    assert_ok(sd_input_open(arena, write_file(name, text), NULL, &input, err));
    return input;
}

static const char *edges_of(const char *name, const char *text, const sd_gen_options *options) {
    sd_input input = opened(name, text);
    sd_size size;
    const sd_lts *lts;
    assert_ok(sd_input_lts(arena, &input, options, &size, &lts, err));
    sd_lts bare = *lts;
    bare.attribute_count = 0;
    ck_assert(size.transitions == lts->edge_count && size.labels == lts->label_count);
    return shown(&bare);
}

TEST(the_kind_comes_from_the_extension_and_else_from_the_content) {
    ck_assert_ptr_nonnull(opened("ring", ring).language);
    ck_assert_ptr_nonnull(opened("ring.txt", ring_aut).lts);
    ck_assert_ptr_nonnull(opened("RING.DVE.gz", ring_aut).language);
    sd_input input;
    ck_assert_int_eq(sd_input_open(arena, write_file("notes", "Dear all,\n"), NULL, &input, err), SD_BAD_INPUT);
    assert_contains(err->message, "cannot tell");
    ck_assert_int_eq(sd_input_open(arena, write_file("blank.aut", " \n"), NULL, &input, err), SD_BAD_INPUT);
    assert_contains(err->message, "empty");
}

TEST(comments_do_not_decide_the_language) {
    ck_assert_str_eq(opened("a", "channel c; system /* of two */ async;").language->name, "DVE");
    ck_assert_str_eq(
        opened("b", "channel c 0; // the system asynchronously, or system async\nP = Stop;").language->name, "CSP#");
}

TEST_LOOP(labels_are_hidden_and_dropped_alike_in_a_model_and_in_a_file, 2) {
    const char *name = _i ? "ring.dve" : "ring.aut", *text = _i ? ring : ring_aut;
    warning_log *log = new_warning_log();
    sd_gen_options options = {.hide = GLOBS("*.c"), .observer = &log->observer};
    ck_assert_str_eq(edges_of(name, text, &options), "*0 -P.a.b-> 1 -tau-> 2; 1 -tau-> 2; 2 -P.c.a-> 0");
    options = (sd_gen_options){.visible = GLOBS("P.a.*", "P.c.a"), .drop = GLOBS("P.a.c"), .observer = &log->observer};
    ck_assert_str_eq(edges_of(name, text, &options), "*0 -P.a.b-> 1; 1 -tau-> 2; 2 -P.c.a-> 0");
    ck_assert_str_eq(warnings_in(log), "");
    options.hide = (sd_names)GLOBS("P.a");
    edges_of(name, text, &options);
    assert_contains(warnings_in(log), "--hide 'P.a' matches no label\ndid you mean 'P.a*'?");
}

TEST_LOOP(dropping_keeps_every_deadlock_under_reduction, 3) {
    sd_input input =
        opened("m.dve", "byte x;\n"
                        "process P { state a, b, c; init a; trans a -> b {}, a -> c { guard x == 1; }; }\n"
                        "process Q { state a, b; init a; trans a -> b { effect x = 1; }; }\n"
                        "process R { state a, b; init a; trans a -> b {}; }\n"
                        "process S { state a, b, c; init a; trans a -> b {}, a -> c {}; }\nsystem async;\n");
    sd_gen_options options = {.drop = GLOBS("P.a.b", "R.*"), .por = (sd_por)(SD_POR_LOCAL + _i)};
    sd_size size;
    assert_ok(sd_input_lts(arena, &input, &options, &size, NULL, err));
    ck_assert_uint_eq(size.deadlocks, 2);
}

TEST(an_option_for_models_says_that_a_file_is_none) {
    sd_input input = opened("ring.aut", ring_aut);
    sd_size size;
    ck_assert_int_eq(sd_input_lts(arena, &input, &(sd_gen_options){.cutoff = 2}, &size, NULL, err), SD_BAD_INPUT);
    ck_assert_str_eq(err->message, "--cutoff needs a model, and this is an LTS file");
    warning_log *log = new_warning_log();
    edges_of("i.aut", "des (0,1,2)\n(0,i,1)\n", &(sd_gen_options){.max_states = 1, .observer = &log->observer});
    assert_contains(warnings_in(log), "--hide i");
    assert_contains(warnings_in(log), "--max-states does not apply");
}

TEST(an_endless_model_ends_at_the_memory_bound_and_names_what_grows) {
    write_file("m.dve", "int a, b; byte c;\nprocess P { state s; init s; trans\n"
                        " s -> s { effect a = a + 1; }, s -> s { effect b = (b + 1) % 400, c = 1 - c; }; }\n"
                        "system async;\n");
    outcome run = shell("specdiff gen m.dve --max-memory 150M");
    ck_assert_int_eq(run.code, 3);
    assert_contains(run.err, "the bound on memory");
    assert_contains(run.err, "'a' keeps growing");
}

TEST(terms_too_long_to_describe_still_leave_a_bounded_lts) {
    write_file("m.csp", "P() = a -> (P(); an_event_with_a_long_name -> Skip);\n");
    outcome run = shell("specdiff gen m.csp --max-memory 150M -o m.aut && exit 9; head -c 3 m.aut");
    assert_contains(run.err, "'@0' keeps growing");
    ck_assert_str_eq(run.out + strlen(run.out) - 3, "des");
}

TEST(a_long_trace_to_a_failure_shows_its_end) {
    sd_input input = opened("m.dve", "byte x;\nprocess P { state s; init s;\n trans s -> s { effect x = x + 1; }; }\n"
                                     "system async;\n");
    sd_size size;
    ck_assert_int_eq(sd_input_lts(arena, &input, &(sd_gen_options){0}, &size, NULL, err), SD_RUN_ERROR);
    assert_contains(err->notes, "after 255 steps, of which the last are:\n  236  P.s.s  line 3  x = 236\n");
    assert_contains(err->notes, "  255  P.s.s  line 3  x = 255\n");
}

/* ---- An LTS as a model ---- */

static const sd_model *file_model(const sd_observer *observer) {
    sd_input input =
        opened("m.fsm", "P(2) \"idle\" \"busy\"\nv[0](3) \"-1\" \"7\" \"\"a\"\"\nok(2) \"FALSE\" \"TRUE\"\n---\n"
                        "0 0 1\n1 1 0\n1 2 1\n0 1 1\n---\n1 2 \"go(1)\"\n2 3 \"tau\"\n4 1 \"lost\"\n");
    const sd_model *model;
    assert_ok(sd_input_model(arena, &input, &(sd_gen_options){.observer = observer}, &model, err));
    return model;
}

static sd_status compile(const sd_model *model, const char *text, bool events, sd_atom *out) {
    sd_source *source;
    assert_ok(SD_NEW(arena, source, 1));
    *source = (sd_source){"atom", text, strlen(text)};
    return model->ops->compile(model, arena, source, events, out, err);
}

TEST(exploring_a_file_finds_what_can_be_reached) {
    sd_size size;
    sd_lts *lts;
    assert_ok(sd_explore(arena, file_model(NULL), &(sd_gen_options){0}, &size, &lts, err));
    ck_assert_str_eq(shown(lts),
                     "*0{state=1}{P=idle}{v[0]=-1}{ok=TRUE} -go(1)-> 1; "
                     "1{state=2}{P=busy}{v[0]=7}{ok=FALSE} -tau-> 2; 2{state=3}{P=busy}{v[0]=\"a\"}{ok=TRUE}");
    ck_assert_uint_eq(lts->tau, 1);
}

static const struct {
    const char *text, *truths;
} conditions[] = {
    {"P.busy", "0110"},
    {"P == idle", "1001"},
    {"v[0] == \"a\"", "0010"},
    {"v[0] + 1 == 8 && ok", "0001"},
    {"ok == FALSE", "0100"},
    {"P == \"absent\"", "0000"},
    {"state >= 3 || !ok", "0111"},
};

TEST_LOOP(conditions_read_the_attributes_of_a_file, SD_LENGTH(conditions)) {
    const sd_model *model = file_model(NULL);
    sd_atom atom;
    sd_stepper *stepper;
    assert_ok(compile(model, conditions[_i].text, true, &atom));
    assert_ok(model->ops->new_stepper(model, arena, &stepper));
    for (int32_t state = 0, truth; state < 4; state++) {
        assert_ok(model->ops->evaluate(stepper, &atom, &state, &truth, err));
        ck_assert_int_eq(truth != 0, conditions[_i].truths[state] == '1');
    }
}

TEST(a_name_that_is_no_attribute_is_an_event_or_a_mistake) {
    warning_log *log = new_warning_log();
    const sd_model *model = file_model(&log->observer);
    sd_atom atom;
    assert_ok(compile(model, "go(1)", true, &atom));
    ck_assert_str_eq(atom.event, "go(1)");
    ck_assert_str_eq(warnings_in(log), "");
    assert_ok(compile(model, "lsot", true, &atom));
    assert_contains(warnings_in(log), "no transition has the label 'lsot'\ndid you mean 'lost'?");
    ck_assert_int_eq(compile(model, "stat == 1", true, &atom), SD_BAD_INPUT);
    assert_contains(err->notes, "did you mean 'state'?");
    ck_assert_int_eq(compile(model, "lost", false, &atom), SD_BAD_INPUT);
}
