/* The rules of the language, one by one; its labels and attributes; and its errors. */
#include "tests/support/checking.h"
#include "tests/support/diffs.h"

static bool is_violated(const char *model, sd_check_options options) {
    return checked(input_named("m.pml", model), (sd_gen_options){.threads = 1}, options).verdict == SD_INVALID;
}

TEST(each_probe_has_spins_counts_and_verdicts) {
    const char *rest = strstr(read_file(SOURCE_DIR "/tests/lang/promela/probes.txt"), "\n== ");
    ck_assert_ptr_nonnull(rest);
    while (rest) {
        const char *heading = rest + strlen("\n== "), *start = strchr(heading, '\n'), *found;
        rest = strstr(start, "\n== ");
        const char *model = sd_copy_text(arena, start, rest ? (size_t)(rest - start) : strlen(start));
        const sd_lts *lts = lts_from("m.pml", model, NULL);
        assert_ok(sd_format(arena, &found, "%.*s %u %u %s %s", (int)strcspn(heading, " "), heading, lts->state_count,
                            lts->edge_count,
                            is_violated(model, (sd_check_options){ASKED(DEADLOCK, NULL)}) ? "yes" : "no",
                            is_violated(model, (sd_check_options){ASKED(ASSERTS, NULL)}) ? "yes" : "no"));
        ck_assert_str_eq(found, sd_copy_text(arena, heading, (size_t)(start - heading)));
    }
}

static const struct {
    const char *model;
    uint32_t states;
} rules[] = {
    {"byte n = 3; byte a[n]; init { a[2] = 1 }", 3},
    {"byte x; init { x[0] = 1; x == 1 }", 4},
    {"typedef T { byte _priority }; T t; init { t._priority = 1 }", 3},
    /* A block that ends an option ends the atomic sequence too. */
    {"bit x; init { do :: atomic { if :: { x = 1 - x } fi } od }", 2},
    /* A state has room for all that a loop starts. */
    {"proctype p() { end: false } init { byte i; atomic { do :: i < 200 -> run p(); i++ :: else -> break od } }", 2},
};

TEST_LOOP(what_public_models_rely_on_is_accepted, SD_LENGTH(rules)) {
    ck_assert_uint_eq(lts_from("m.pml", rules[_i].model, NULL)->state_count, rules[_i].states);
}

static const struct {
    const char *model, *label;
} labels[] = {
    {"mtype = { ack }; chan c = [1] of { mtype, byte }; active proctype p() { c!ack,3 }", "p[0]:c!ack,3"},
    {"chan c = [1] of { byte }; byte t; active proctype p() { c!2; c?t }", "p[0]:c?2;t=2"},
    {"byte z, a[2]; active [2] proctype p() { atomic { z = 1; a[_pid] = 2; z = 3 } }", "p[1]:a[1]=2;z=3"},
    {"chan c = [0] of { bit }; active proctype p() { c!1 } active proctype q() { c?_ }", "p[0]:c!1|q[0]"},
    {"typedef T { byte f }; T t[2]; init { t[1].f = 4 }", "init[0]:t[1].f=4"},
    {"chan c = [1] of { chan }; init { chan own = [1] of { bit }; c!own }", "init[0]:c!init[0].own"},
    {"active proctype other() { skip } active proctype p() { assert(false) }", "p[0]:assert"},
    {"hidden byte h; init { byte l; l = 1; h = 1 }", SD_TAU},
};

TEST_LOOP(a_label_is_what_others_could_notice, SD_LENGTH(labels)) {
    const sd_lts *lts = lts_from("m.pml", labels[_i].model, NULL);
    bool found = false;
    for (uint32_t l = 0; l < lts->label_count; l++)
        found |= strcmp(lts->labels[l], labels[_i].label) == 0;
    ck_assert_msg(found, "no label is %s", labels[_i].label);
    ck_assert(strcmp(labels[_i].label, SD_TAU) != 0 || lts->label_count == 1);
}

TEST(a_state_shows_variables_places_and_messages) {
    const sd_lts *lts = lts_from("m.pml",
                                 "mtype = { go }; chan c = [2] of { mtype, byte };\n"
                                 "proctype p(byte n) { end: false }\n"
                                 "init { atomic { c!go,1; run p(7) }; false }",
                                 NULL);
    ck_assert_str_eq(value_in(lts, 1, "c")->text, "[{go, 1}]");
    ck_assert_str_eq(value_in(lts, 1, "p[0].n")->text, "7");
    ck_assert_str_eq(value_in(lts, 1, "p[0]")->text, "end");
    ck_assert_str_eq(value_in(lts, 1, "init[0]")->text, "line 3'3");
    ck_assert_ptr_null(value_in(lts, 0, "p[0].n")->text);
}

static const struct {
    const char *model, *message;
} mistakes[] = {
    {"byte count; init { cuont++ }", "1:20: error: there is no variable or constant 'cuont'"},
    {"init { goto away }", "1:13: error: init has no label 'away'"},
    {"byte x; byte y = (x + 1) / x; init { skip }", "1:18: error: division by zero"},
    {"init { break }", "1:8: error: this 'break' is in no loop"},
    {"init {\nif :: skip\n}", "the 'if' is on line 2"},
    {"byte a[2]; init { a = 1 }", "'a' is an array, so it needs an index"},
    {"byte x; init { x[1] = 1 }", "'x' is not an array"},
    {"proctype p(byte a) { skip } init { run p() }", "p takes 1 value, but is given 0"},
    {"inline f() { f() } init { f() }", "the inline f calls itself"},
    {"inline f(v) { v = 1 }\ninit { f(y) }", "in the call of f at m.pml:2"},
    {"proctype p() { skip }", "no process is active"},
    {"init { c_code { abort(); } }", "1:8: error: 'c_code' is left out: embedded C is never run"},
    {"init { _priority > 0 }", "'_priority' is left out"},
    {"init { L: goto L }", "this jump only leads round to itself"},
    {"init { goto L; d_step { skip; L: skip } }", "a jump cannot lead into a d_step"},
    {"byte a[2000000]; init { skip }", "must be from 1 to 1,048,576"},
    /* At run time. */
    {"byte a[2], i; init { i = 2; a[i] = 1 }", "this happens after 1 step"},
    {"init { d_step { skip; false } }", "this blocks inside a d_step"},
    {"init { atomic { do :: skip od } }", "1:8: error: this sequence can go on for ever"},
    {"chan c; init { c!1 }", "this variable holds no channel"},
    {"chan c = [0] of { bit }; init { c?[1] }", "is a rendezvous, and cannot be polled"},
    {"proctype p() { false } init { do :: run p() od }", "there are already 255 processes"},
};

TEST_LOOP(a_mistake_has_its_place_and_its_cause, SD_LENGTH(mistakes)) {
    outcome run = shell("specdiff gen %s", write_file("m.pml", mistakes[_i].model));
    ck_assert_int_eq(run.code, 2);
    assert_contains(run.err, mistakes[_i].message);
}
