/* Each kind of edit to a CSP# model, and what the diff reports about it. */
#include "tests/support/diffs.h"

static const char model[] = "#define N 2;\n"
                            "enum {FREE, HELD, DIRTY};\n"
                            "var lock = FREE;\n"
                            "var uses[N][2];\n"
                            "channel log 1;\n"
                            "User(i) = [lock == FREE]\n"
                            "    take.i{lock = HELD;} ->\n"
                            "    work.i{uses[i][1] = 1;} ->\n"
                            "    log!i ->\n"
                            "    give.i{lock = DIRTY;} -> User(i);\n"
                            "Cleaner() = log?who ->\n"
                            "    ifa (lock == DIRTY) { clean{lock = FREE;} -> Cleaner() }\n"
                            "    else { wait -> Tidy() };\n"
                            "Tidy() = [lock == DIRTY] lock{lock = FREE;} -> Cleaner();\n"
                            "System() = (||| i:{0..N-1} @ User(i)) ||| Cleaner();\n"
                            "#assert System() deadlockfree;\n";

static const sd_diff *after(const char *edit) {
    return diff_of(lts_from("old.csp", model, NULL), lts_from("new.csp", edited(model, edit), NULL), NULL);
}

static const struct {
    const char *edit, *renames;
} harmless[] = {
    {"\n=>\n\n /* a comment */  ", ""},
    {"Tidy() = [lock == DIRTY] lock{lock = FREE;} -> Cleaner();=>;;User(i) = =>Tidy() = [lock == 2] lock{lock = 0;} -> Cleaner(); User(i) = ",
     ""},
    {"(||| i:{0..N-1} @ User(i)) ||| Cleaner()=>Cleaner() ||| (||| i:{0..N-1} @ User(i))", ""},
    {"User=>Client", "process User=Client"},
    {"uses=>count;;Tidy=>Mop;;Cleaner=>Janitor", "variable uses=count, process Cleaner=Janitor, process Tidy=Mop"},
    {"HELD=>BUSY", "constant HELD=BUSY"},
    {"who=>sender", "parameter Cleaner.who=Cleaner.sender"},
    {"log=>note", "channel log=note"},
    {"take=>get;;give=>put", "event take=get, event give=put"},
    /* An event and a variable that share a name. */
    {"lock{=>unlock{", "event lock=unlock"},
    {"lock =>mutex ", "variable lock=mutex"},
};

TEST_LOOP(a_renamed_or_moved_definition_is_no_edit, SD_LENGTH(harmless)) {
    assert_only_renamed(after(harmless[_i].edit), harmless[_i].renames);
}

static const struct {
    const char *edit, *edits;
    const char *blame; /* how it starts */
} edits[] = {
    {"[lock == FREE]=>[lock == FREE && i == 0]", "6>6 guard of take in User", "-6* "},
    {"uses[i][1] = 1=>uses[i][0] = 1", "8>8 program of work in User", "+8* "},
    {"[lock == FREE]=>[lock != HELD];;lock = HELD=>lock = HELD; uses[i][0] = 1",
     "6>6 guard and program of take in User", "+7* "},
    {"(lock == DIRTY)=>(lock != HELD)", "12>12 condition of ifa in Cleaner", ""},
    {"work.i=>work.i.1", "8>8 fields of work in User", "+8* "},
    {"ifa=>if", "12>12 ifa became if in Cleaner", "-12* "},
    /* These take transitions away from the old side, whose own lines were not edited. */
    {"log!i ->=>([i == 0]\n log!i ->;;-> User(i);=>-> User(i));", "0>9 guard of log! added in User", "+9* "},
    {"log!i ->=>rest ->\n log!i ->", "0>9 rest added in User", "+9* "},
    {"wait -> Tidy()=>Tidy()", "13>13 wait removed in Cleaner", "-13* "},
    {"wait -> Tidy()=>wait -> Tidy() [] quit -> Stop", "13>13 [] operand quit added in Cleaner", "+13* "},
    {"wait -> Tidy()=>wait -> Cleaner()", "13>13 Tidy() became Cleaner() in Cleaner", "-13* "},
    {"log!i ->=>;;-> User(i);=>-> log!i -> User(i);", "9>10 order of log! and give in User", "-9* "},
    {"var lock = FREE=>var lock = DIRTY", "3>3 declaration of variable lock", "-3* "},
    {"N 2=>N 3", "1>1 constant N from 2 to 3", "+15* "},
    {"||| Cleaner()=>||| Cleaner()\n ||| User(N - 2 + 1)", "0>16 ||| operand User() added in System", "+16* "},
    /* These change the behaviour of rules that were not edited. */
    {"= (|||=>= ((|||;;||| Cleaner()=>||| Cleaner()) \\ {wait}", "15>15 \\ added in System", "+15* "},
    {"channel=>var last; channel;;lock = HELD;=>lock = HELD; last = i;",
     "0>5 variable last added | 7>7 program of take in User", "+5* "},
};

TEST_LOOP(an_edit_to_a_process_is_named_and_blamed, SD_LENGTH(edits)) {
    const sd_diff *diff = after(edits[_i].edit);
    ck_assert_str_eq(edits_of(diff), edits[_i].edits);
    ck_assert_msg(!strncmp(blame_of(diff), edits[_i].blame, strlen(edits[_i].blame)), "blamed %s", blame_of(diff));
    ck_assert_str_eq(renames_of(diff), "");
}

static const char *const growths[] = {
    "N 2=>N 3",
    "[N][2]=>[N][3]",
    "System() = =>Idle() = idle -> Stop; System() = Idle() ||| ",
    "channel=>var last; channel;;lock = HELD;=>lock = HELD; last = i;",
};

TEST_LOOP(the_old_system_lies_within_a_grown_one, SD_LENGTH(growths)) {
    const sd_diff *diff = after(growths[_i]);
    ck_assert_uint_eq(diff->state_counts[SD_SAME], diff->lts[SD_OLD]->state_count);
    if (_i < 3) /* a variable that remembers unrolls cycles */
        ck_assert_uint_eq(diff->edge_counts[SD_SAME], diff->lts[SD_OLD]->edge_count);
}

TEST(a_process_cut_out_of_another_changes_no_state) {
    const sd_diff *diff = after("log!i ->=>Leave(i);\nLeave(i) = log!i ->");
    ck_assert(diff->different == SD_NO && !diff->blame.count);
    assert_contains(edits_of(diff), "process Leave added");
}

TEST(renumbered_constants_change_no_state) {
    const sd_diff *diff = after("{FREE,=>{SPARE, FREE,");
    ck_assert(diff->different == SD_NO && !diff->blame.count);
    ck_assert_str_eq(edits_of(diff), "2>2 constant FREE from 0 to 1 + 2>2 constant HELD from 1 to 2 + "
                                     "2>2 constant DIRTY from 2 to 3");
    ck_assert_int_eq(after("HELD, DIRTY=>DIRTY, HELD")->different, SD_NO);
}

TEST(rules_that_swap_values_with_their_constants_are_not_edited) {
    const char *text = "enum {A, B};\nP(m) = [m == A] a -> P(B) [] [m == B] b -> P(A); S() = P(A);";
    const sd_diff *diff =
        diff_of(lts_from("a.csp", text, NULL), lts_from("b.csp", edited(text, "A, B=>B, A"), NULL), NULL);
    ck_assert_str_eq(edits_of(diff), "1>1 constant A from 0 to 1 | 1>1 constant B from 1 to 0");
    ck_assert_uint_eq(diff->edge_counts[SD_SAME], 2);
}

TEST(operands_that_finish_can_be_reordered) {
    const char *text = "P() = a -> Skip; Q() = b -> c -> Q(); R() = d -> Stop; S() = P() ||| Q() ||| R();";
    const sd_lts *reordered = lts_from("b.csp", edited(text, "P() ||| Q() ||| R()=>R() ||| Q() ||| P()"), NULL);
    assert_only_renamed(diff_of(lts_from("a.csp", text, NULL), reordered, NULL), "");
}

TEST(a_start_that_follows_a_constant_is_blamed) {
    const char *text = "#define N 2;\nvar left = N;\nP() = [left > 0] take{left--;} -> P();";
    const sd_diff *diff =
        diff_of(lts_from("a.csp", text, NULL), lts_from("b.csp", edited(text, "N 2=>N 1"), NULL), NULL);
    ck_assert_str_eq(edits_of(diff), "1>1 constant N from 2 to 1");
    ck_assert(diff->blame.at[0].edited && diff->blame.at[0].span.line == 2);
}

TEST(a_raised_limit_is_no_renumbering) {
    const char *text = "#define LOW 1; #define HIGH 5; var t = LOW;\n"
                       "P() = [t == LOW] up{t = HIGH;} -> P() [] [t > LOW] down{t = LOW;} -> P();";
    const sd_diff *diff = diff_of(lts_from("a.csp", text, NULL),
                                  lts_from("a.csp", text, &(sd_gen_options){.defines = names_of("HIGH=6")}), NULL);
    ck_assert_str_eq(counts_of(diff), "1/1/0/0/0 2/0/0/0/0");
    ck_assert_str_eq(edits_of(diff), "1>1 constant HIGH from 5 to 6");
}

/* "b -> P()" is one state, whichever place it is first reached from. */
TEST(equal_terms_from_two_places_are_equal) {
    const sd_lts *before = lts_from("a.csp", "P() = x -> b -> P() [] y -> b -> P();", NULL);
    const sd_diff *diff = diff_of(before, lts_from("b.csp", "P() = y -> b -> P() [] x -> b -> P();", NULL), NULL);
    ck_assert(diff->different == SD_NO && diff->anchored == before->state_count && !diff->edits.count);
}

TEST(a_macro_that_is_renamed_too_does_not_hide_a_rename) {
    const char *text = "var x; P() = a{x = 1;} -> P(); #define goal x == 1; #define fault x > 1;";
    const sd_lts *later = lts_from("b.csp", edited(text, "x=>y;;goal=>aim;;fault=>bug"), NULL);
    ck_assert_str_eq(renames_of(diff_of(lts_from("a.csp", text, NULL), later, NULL)),
                     "variable x=y, constant goal=aim, constant fault=bug");
}

TEST(operands_that_were_all_edited_are_known_by_their_events) {
    const char *text = "var x; P() = [x == 0] a{x = 1;} -> P() [] [x == 1] b{x = 0;} -> P();";
    const sd_lts *later = lts_from("b.csp", "var x; P() = [x > 0] b{x--;} -> P() [] [x < 1] a{x++;} -> P();", NULL);
    ck_assert_str_eq(edits_of(diff_of(lts_from("a.csp", text, NULL), later, NULL)),
                     "1>1 guard and program of a in P | 1>1 guard and program of b in P");
}

TEST(a_choice_that_became_internal_is_blamed_for_its_operands) {
    const char *text = "A() = a -> P(); B() = b -> P();\nP() = A() [] B();";
    const sd_diff *diff = diff_of(lts_from("a.csp", text, NULL), lts_from("b.csp", edited(text, "[]=><>"), NULL), NULL);
    ck_assert_str_eq(blame_of(diff), "+2* x4");
}

TEST(rules_that_share_a_line_are_blamed_apart) {
    const char *text = "P() = a -> P() [] b -> P() [] c -> P();";
    const sd_lts *less = lts_from("a.csp", text, &(sd_gen_options){.drop = names_of("b c")});
    const sd_diff *diff = diff_of(lts_from("a.csp", text, NULL), less, NULL);
    ck_assert_str_eq(blame_of(diff), "-1 x1, -1 x1");
    ck_assert_str_eq(diff->blame.at[1].rule, "P: c");
}

static const char counted[] = "#define N 2; P() = a -> b -> P(); System() = |||{N} @ P();";

TEST(counters_are_compared_with_the_processes_that_they_count) {
    const sd_diff *diff = diff_of(lts_from("a.csp", counted, &(sd_gen_options){.no_counters = true}),
                                  lts_from("a.csp", counted, NULL), NULL);
    ck_assert_str_eq(counts_of(diff), "3/0/1/0/0 4/0/4/0/0");
}

TEST(a_counter_that_one_side_lacks_is_zero_there) {
    const sd_lts *later = lts_from("b.csp", edited(counted, "b -> P()=>(b -> P() [] c -> d -> P())"), NULL);
    const sd_diff *diff = diff_of(lts_from("a.csp", counted, NULL), later, NULL);
    ck_assert_uint_eq(diff->attribute_count, later->attribute_count + 1);
}

TEST(models_in_two_languages_are_compared_as_graphs) {
    const sd_lts *dve = lts_from("b.dve", "process P { state s; init s; trans s -> s {}; } system async;", NULL);
    const sd_diff *diff = diff_of(lts_from("a.csp", "P() = a -> P();", NULL), dve, NULL);
    ck_assert_str_eq(renames_of(diff), "label a=P.s.s");
    ck_assert(!diff->edits.count && !diff->constructs[SD_OLD].partner);
}
