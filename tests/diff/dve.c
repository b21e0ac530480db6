/* Each kind of edit to a DVE model, and what the diff reports about it. */
#include "tests/support/diffs.h"

/* P counts to 2 and Q echoes each count. A location and a channel share a name. */
static const char model[] = "const byte N = 2;\n"
                            "byte x, seen[3];\n"
                            "channel done;\n"
                            "process P { byte k; state idle, done; init idle; trans\n"
                            "  idle -> done { guard x < N; effect x = x + 1, k = x; },\n"
                            "  done -> idle { sync done!; }; }\n"
                            "process Q { byte k; state wait, note; init wait; trans\n"
                            "  wait -> note { guard P.done; sync done?; },\n"
                            "  note -> wait { effect k = x, seen[x] = 1; }; }\n"
                            "system async;\n";

static const sd_diff *after(const char *edit, const sd_diff_options *options) {
    return diff_of(lts_from("old.dve", model, NULL), lts_from("new.dve", edited(model, edit), NULL), options);
}

static const struct {
    const char *edit, *renames;
} harmless[] = {
    {"\n=>\n\n // a comment\n  ", ""},
    {"byte x, seen[3];=>byte seen[3], x;;;idle, done=>done, idle", ""},
    {"x < N=>(x < 2)", ""},
    {"seen=>marks", "variable seen=marks"},
    {"x=>count", "variable x=count"},
    {"N=>LIMIT", "constant N=LIMIT"},
    {"byte k; state idle=>byte j; state idle;;k = x; }=>j = x; }", "variable P.k=P.j"},
    {"channel done=>channel go;;sync done=>sync go", "channel done=go"},
    {"idle, done=>idle, full;;-> done=>-> full;;done ->=>full ->;;P.done=>P.full", "location P.done=P.full"},
    {"Q=>Echo", "process Q=Echo"},
    {"P=>A;;Q=>B;;note=>jot;;x=>y", "variable x=y, process P=A, process Q=B, location Q.note=B.jot"},
};

TEST_LOOP(a_rename_is_that_and_nothing_else, SD_LENGTH(harmless)) {
    assert_only_renamed(after(harmless[_i].edit, NULL), harmless[_i].renames);
}

static const struct {
    const char *edit, *edits, *blame;
} edits[] = {
    {"x < N=>x < N - 1", "5>5 guard of idle -> done in P", "-5* x2"},
    {"x < N=>x < N - 1;;const=>\n\nconst", "5>7 guard of idle -> done in P", "-5* x2"},
    {"N = 2=>N = 1", "1>1 constant N from 2 to 1", "-5* x2"},
    /* The receiver's line, though the sender's stands for the rendezvous. */
    {"guard P.done=>guard P.done && x < 2", "8>8 guard of wait -> note in Q", "-8* x2"},
    {"sync done!; }=>guard x < 2; sync done!; effect k = x; }", "6>6 guard and effect of done -> idle in P", "-6* x2"},
    {"sync done!; }=>sync done!; },\n done -> done {}", "0>7 done -> done added in P", "+7* x4"},
    {"system=>process R { state a, b; init a; trans\n a -> b { guard x == 0; }; }\nsystem", "0>10 process R added",
     "+11* x1"},
    {"seen[3]=>seen[5]", "2>2 declaration of variable seen", ""},
    {"channel=>byte spare;\nchannel", "0>3 variable spare added", ""},
    {"byte k; state wait=>state wait;;k = x, seen=>seen",
     "7>0 variable k removed in Q | 9>9 effect of note -> wait in Q", ""},
    /* The edit that has an effect comes first. */
    {"seen[3]=>seen[5];;guard P.done=>guard P.done && x < 2",
     "8>8 guard of wait -> note in Q | 2>2 declaration of variable seen", "-8* x2"},
};

TEST_LOOP(an_edit_is_named_and_blamed, SD_LENGTH(edits)) {
    const sd_diff *diff = after(edits[_i].edit, NULL);
    ck_assert_str_eq(edits_of(diff), edits[_i].edits);
    ck_assert_str_eq(blame_of(diff), edits[_i].blame);
    ck_assert_str_eq(renames_of(diff), "");
}

/* No rule was edited, and the rules on the frontier use nothing that was. */
static const struct {
    const char *edit, *culprit;
} global_edits[] = {
    {"byte t;=>byte t = 1;", "variable t"},
    {"init a=>init b", "process P"},
    {"init a;=>init a; commit b;", "location P.b"},
};

TEST_LOOP(an_edit_that_bears_on_all_rules_is_blamed, SD_LENGTH(global_edits)) {
    const char *text = "byte t;\n"
                       "process P { state a, b; init a; trans a -> b {}, b -> a { effect t = 0; }; }\n"
                       "process Q { state c, d; init c; trans c -> d {}, d -> c {}; }\nsystem async;";
    const sd_lts *later = lts_from("b.dve", edited(text, global_edits[_i].edit), NULL);
    const sd_diff *diff = diff_of(lts_from("a.dve", text, NULL), later, NULL);
    ck_assert_uint_gt(diff->blame.count, 0);
    for (size_t i = 0; i < diff->blame.count; i++)
        ck_assert_str_eq(diff->blame.at[i].rule, global_edits[_i].culprit);
}

TEST(a_rule_is_not_blamed_in_a_state_that_differs_already) {
    const char *text = "byte x; process P { state a, b, c; init a; trans\n a -> b { effect x = 1; },\n"
                       " b -> c { guard x == 1; }; } system async;";
    const sd_lts *later = lts_from("b.dve", edited(text, "x = 1=>x = 2"), NULL);
    const sd_diff *diff = diff_of(lts_from("a.dve", text, NULL), later, NULL);
    ck_assert_str_eq(counts_of(diff), "1/1/1/0/0 1/0/1/0/0");
    ck_assert_str_eq(blame_of(diff), "+2* x1, -2* x1");
}

TEST(an_edit_quotes_both_lines) {
    const sd_edit *edit = after("x < N=>x < 1", NULL)->edits.at;
    ck_assert_str_eq(edit->text[SD_OLD], "  idle -> done { guard x < N; effect x = x + 1, k = x; },");
    ck_assert_str_eq(edit->text[SD_NEW], "  idle -> done { guard x < 1; effect x = x + 1, k = x; },");
}

TEST(a_rule_with_another_target_is_an_edit_and_no_rename) {
    const sd_diff *diff = after("note -> wait=>note -> note", NULL);
    ck_assert_str_eq(edits_of(diff), "9>9 note -> wait became note -> note in Q");
    ck_assert(!diff->renames.count && diff->blame.at[0].edited && diff->blame.at[0].span.line == 9);
}

TEST(a_process_that_does_other_things_is_another) {
    const sd_diff *diff = after("Q=>R;;guard P.done; =>;;k = x, seen[x] = 1=>x = 0", NULL);
    ck_assert_str_eq(renames_of(diff), "");
    ck_assert_uint_eq(diff->edits.count, 2);
    assert_contains(edits_of(diff), "7>0 process Q removed");
    assert_contains(edits_of(diff), "0>7 process R added");
}

TEST(a_rename_and_an_edit_are_told_apart) {
    const sd_diff *diff = after("P=>A;;x=>y;;y < N=>y < 1", NULL);
    ck_assert_str_eq(renames_of(diff), "variable x=y, process P=A");
    ck_assert_str_eq(edits_of(diff), "5>5 guard of idle -> done in A");
    ck_assert_str_eq(blame_of(diff), "-5* x2");
}

TEST(the_user_overrules_renames) {
    const sd_diff *diff = after("Q=>Echo;;note=>jot", &(sd_diff_options){.renames = names_of("Q=Echo note=jot")});
    ck_assert(diff->different == SD_NO && !diff->renames.count && !diff->edits.count);
    diff = after("seen=>marks", &(sd_diff_options){.renames = names_of("seen=seen")});
    ck_assert_str_eq(renames_of(diff), "");
    assert_contains(edits_of(diff), "variable marks added");
}

TEST(a_detected_rename_can_be_given_as_it_was_reported_or_in_reverse) {
    const char *edit = "Q=>Echo;;note=>jot;;wait=>rest";
    ck_assert_str_eq(renames_of(after(edit, NULL)),
                     "process Q=Echo, location Q.wait=Echo.rest, location Q.note=Echo.jot");
    static const char *const orders[] = {"Q=Echo Q.wait=Echo.rest Q.note=Echo.jot",
                                         "Echo=Q Echo.rest=Q.wait Echo.jot=Q.note"};
    for (size_t i = 0; i < SD_LENGTH(orders); i++) {
        const sd_diff *diff = after(edit, &(sd_diff_options){.renames = names_of(orders[i])});
        ck_assert(diff->different == SD_NO && !diff->renames.count && !diff->edits.count);
    }
}

TEST(ignored_variables_are_no_difference) {
    ck_assert_int_eq(after("seen[x] = 1=>seen[x] = 7", NULL)->different, SD_YES);
    ck_assert_int_eq(after("seen[x] = 1=>seen[x] = 7", &(sd_diff_options){.ignore = names_of("seen")})->different,
                     SD_NO);
}

static const char twins[] =
    "byte t;\n"
    "process P_0 { state a, b; init a; trans\n a -> b { guard t == 0; }, b -> a { effect t = 1; }; }\n"
    "process P_1 { state a, b; init a; trans\n a -> b { guard t == 1; }, b -> a { effect t = 0; }; }\n"
    "system async;\n";

TEST(similar_edits_are_grouped) {
    const sd_lts *changed = lts_from("new.dve", edited(twins, "t == 0=>t >= 0;;t == 1=>t >= 1;;byte t=>int t"), NULL);
    ck_assert_str_eq(edits_of(diff_of(lts_from("old.dve", twins, NULL), changed, NULL)),
                     "3>3 guard of a -> b in P_0 + 5>5 guard of a -> b in P_1 | 1>1 declaration of variable t");
}

TEST(copies_of_a_process_are_renamed_in_their_order) {
    const char *copies = edited(twins, "t == 1=>t == 0;;t = 1=>t = 0");
    const sd_diff *diff =
        diff_of(lts_from("old.dve", copies, NULL), lts_from("new.dve", edited(copies, "P_=>Q"), NULL), NULL);
    ck_assert_str_eq(renames_of(diff), "process P_0=Q0, process P_1=Q1");
}

TEST(what_a_bound_cut_short_is_unknown_and_not_blamed) {
    const sd_lts *whole = lts_from("a.dve", twins, NULL),
                 *cut = lts_from("a.dve", twins, &(sd_gen_options){.max_depth = 1});
    const sd_diff *diff = diff_of(cut, whole, NULL);
    ck_assert_str_eq(counts_of(diff), "2/0/0/0/2 1/0/0/0/3");
    ck_assert(diff->different == SD_UNKNOWN && !diff->blame.count);
    ck_assert_int_eq(diff_of(cut, cut, NULL)->different, SD_UNKNOWN);
}

/* Large enough for every stage to have several tasks. */
TEST(threads_change_nothing) {
    const char *grid = "int x, y; process P { state a; init a; trans a -> a { guard x < 270; effect x = x + 1; },\n"
                       "a -> a { guard y < 270; effect y = y + 1; }; } system async;";
    const sd_lts *before = lts_from("a.dve", grid, NULL),
                 *later = lts_from("b.dve", edited(grid, "y < 270=>y < 271"), NULL);
    const sd_diff *one = diff_of(before, later, NULL), *many = diff_of(before, later, &(sd_diff_options){.threads = 5});
    ck_assert_str_eq(counts_of(many), "73441/0/0/271/0 146340/0/0/541/0");
    ck_assert_str_eq(blame_of(many), "+2* x271");
    ck_assert_uint_eq(many->anchored, 73441);
    ck_assert(!memcmp(one->edges[SD_OLD].partner, many->edges[SD_OLD].partner, before->edge_count * sizeof(uint32_t)));
}

/* A token goes round a ring of instances. */
static const char ring[] = "input byte N = 2;\n"
                           "expression next(i) { (i + 1) % N }\n"
                           "expression full(i) { Node(i)->laps == 2 }\n"
                           "process Node(key id, limit) { channel token; byte laps; state wait, hold;\n"
                           "  init wait; trans\n"
                           "  wait -> hold { guard laps < limit; sync token?; effect laps = laps + 1; },\n"
                           "  hold -> wait { guard !full(id); sync Node(next(id))->token!; }; }\n"
                           "process Start { state a, b; init a; trans a -> b { sync Node(0)->token!; }; }\n"
                           "for (i : 0 .. N - 1) { process Node(i, 3); }\n"
                           "system async;\n";

static const char *const ring_edits[][3] = {
    {"laps < limit=>laps < limit - 2", "6>6 guard of wait -> hold in Node_0", ""},
    {"Node(i, 3)=>Node(i, 1)", "9>9 constant limit from 3 to 1 in Node_0", ""},
    {"laps == 2=>laps == 1", "3>3 constant full from Node ( i ) -> laps == 2 to Node ( i ) -> laps == 1", ""},
    {"N = 2=>N = 3", "0>9 process Node_2 added | 1>1 constant N from 2 to 3", ""},
    {"init wait=>init hold", "4>4 declaration of location wait in Node_0", ""},
    {"Node(0)->token=>Node(1)->token", "8>8 sync of a -> b in Start", ""},
    {"next=>succ", "", "constant next=succ"},
    {"token=>baton", "", "channel Node_0.token=Node_0.baton, channel Node_1.token=Node_1.baton"},
    {"Node=>Peer", "", "process Node_0=Peer_0, process Node_1=Peer_1, constant Node=Peer"},
};

TEST_LOOP(an_edit_to_a_template_or_a_macro_is_found_once_at_its_line, SD_LENGTH(ring_edits)) {
    const sd_diff *diff =
        diff_of(lts_from("old.dve", ring, NULL), lts_from("new.dve", edited(ring, ring_edits[_i][0]), NULL), NULL);
    ck_assert_str_eq(edits_of(diff), ring_edits[_i][1]);
    ck_assert_str_eq(renames_of(diff), ring_edits[_i][2]);
}
