/* Diffs of LTS files: renamed labels, arguments, contents, bounds and the options that overrule the matcher. */
#include "tests/support/diffs.h"
#include "tests/support/warnings.h"

static const struct {
    const char *before, *after, *rename, *counts, *renames, *blame;
} labelled[] = {
    {"0 a 1, 1 b 2, 2 a 0", "0 x 2, 2 b 1, 1 x 0", "", "3/0/0/0/0 1/2/0/0/0", "label a=x", ""},
    {"0 a 1, 0 b 2, 1 b 1", "0 y 1, 0 x 2, 2 y 2", "", "3/0/0/0/0 0/3/0/0/0", "label a=x, label b=y", ""},
    {"0 put(1) 1, 0 put(2) 2, 1 b 0", "0 send(2) 1, 0 send(1) 2, 2 b 0", "", "3/0/0/0/0 1/2/0/0/0", "event put=send",
     ""},
    /* A rename beside a real change. */
    {"0 a 1, 1 a 2, 2 a 3, 3 b 0", "0 x 1, 1 x 2, 2 x 3, 3 b 0, 3 b 3", "", "4/0/0/0/0 1/3/0/1/0", "label a=x",
     "+b x1"},
    /* Not renames: another place, other arguments, hiding. */
    {"0 a 1, 0 b 1, 1 b 0", "0 b 1, 1 b 0, 1 x 1", "", "2/0/0/0/0 2/0/1/1/0", "", "+x x1, -a x1"},
    {"0 c.1 1, 1 b 0", "0 c.2 1, 1 b 0", "", "2/0/0/0/0 1/1/0/0/0", "", "+c.2 x1"},
    {"0 a 1, 1 b 0", "0 tau 1, 1 b 0", "", "2/0/0/0/0 1/0/1/1/0", "", "+tau x1, -a x1"},
    /* The user's renames: of a label, of an event, a swap, a label with `=`, and one that forbids a detected one. */
    {"0 a 1, 1 ab 0", "0 x 1, 1 ab 0", "a=x", "2/0/0/0/0 2/0/0/0/0", "", ""},
    {"0 c.1 1, 1 c.2 0", "0 d.1 1, 1 d.2 0", "c=d", "2/0/0/0/0 2/0/0/0/0", "", ""},
    {"0 a 1, 1 b 0", "0 b 1, 1 a 0", "a=b b=a", "2/0/0/0/0 2/0/0/0/0", "", ""},
    {"0 n=1 1", "0 n=2 1", "n=1=n=2", "2/0/0/0/0 1/0/0/0/0", "", ""},
    {"0 a 1, 1 b 0", "0 x 1, 1 b 0", "a=a", "2/0/0/0/0 1/0/1/1/0", "", "+x x1, -a x1"},
    /* They apply to each side that has the name, unless the new side has given it to something else. */
    {"0 a 1, 1 b 0", "0 x 1, 1 b 0", "x=a", "2/0/0/0/0 2/0/0/0/0", "", ""},
    {"0 n=1 1", "0 n=2 1", "n=2=n=1", "2/0/0/0/0 1/0/0/0/0", "", ""},
    {"0 a 1, 1 a 0", "0 x 1, 1 y 0", "x=a y=a", "2/0/0/0/0 2/0/0/0/0", "", ""},
    {"0 a 1, 1 b 0", "0 b 1, 1 a 0", "a=b", "2/0/0/0/0 2/0/0/0/0", "", ""},
    {"0 a 1, 1 b 0", "0 a 1, 1 b 0", "a=z", "2/0/0/0/0 2/0/0/0/0", "", ""},
    {"0 a 1, 1 c 0", "0 b 1, 1 a 0", "a=b c=a", "2/0/0/0/0 2/0/0/0/0", "", ""},
    {"0 a 1", "0 b 1, 1 a 1", "a=b", "2/0/0/0/0 1/0/0/1/0", "", "+a x1"},
};

TEST_LOOP(labels_are_compared, SD_LENGTH(labelled)) {
    sd_diff_options options = {.renames = names_of(labelled[_i].rename)};
    const sd_diff *diff = diff_of(lts_of(labelled[_i].before), lts_of(labelled[_i].after), &options);
    ck_assert_str_eq(counts_of(diff), labelled[_i].counts);
    ck_assert_str_eq(renames_of(diff), labelled[_i].renames);
    ck_assert_str_eq(blame_of(diff), labelled[_i].blame);
    ck_assert_uint_eq(diff->bound, diff->edge_counts[SD_SAME]);
    ck_assert_int_eq(diff->different, diff->edge_counts[SD_SAME] == diff->lts[SD_NEW]->edge_count ? SD_NO : SD_YES);
}

TEST(a_renamed_label_is_not_one_sided) {
    const sd_diff *diff = diff_of(lts_of("0 a 1, 1 a 2, 2 b 0"), lts_of("0 x 1, 1 x 2, 2 b 0, 0 c 0"), NULL);
    ck_assert(diff->renamed == 2 && !diff->only_labels[SD_OLD].count && diff->only_labels[SD_NEW].count == 1);
    ck_assert_str_eq(diff->only_labels[SD_NEW].at[0], "c");
    ck_assert_str_eq(diff->labels[SD_OLD][0], "a");
}

TEST(unused_options_get_a_warning_and_a_malformed_one_an_error) {
    warning_log *log = new_warning_log();
    sd_diff_options options = {.renames = names_of("a=b q=r"), .ignore = names_of("x*"), .observer = &log->observer};
    const sd_lts *lts = lts_of("0 a 1");
    const sd_diff *diff = diff_of(lts, lts, &options);
    assert_contains(warnings_in(log), "--ignore 'x*' matches no variable");
    assert_contains(warnings_in(log), "--rename q=r does nothing");
    ck_assert(!strstr(warnings_in(log), "a=b"));
    options.renames = names_of("a=");
    ck_assert_int_eq(sd_diff_new(arena, lts, lts, &options, &diff, err), SD_BAD_INPUT);
    assert_contains(err->message, "OLD=NEW");
}

#define FSM "x(2) Nat \"0\" \"1\"\ny(2) Bool \"false\" \"true\"\n---\n0 0\n1 0\n1 1\n---\n1 2 \"a\"\n1 3 \"a\"\n"
#define MEALY "digraph { __start0 -> p; p -> q [label=\"a / 1\"]; q -> p [label=\"a / 2\"]; }"
#define MOORE "digraph { __start0 -> p; p [label=\"p|0\"]; q [label=\"q|1\"]; p -> q [label=a]; }"
#define DFA "digraph { __start0 -> p; q [shape=doublecircle]; p -> q [label=a]; }"

static const struct {
    const char *name, *text, *edit, *ignore, *rename;
    sd_match_mode match;
    const char *counts;
} filled[] = {
    /* Values are compared by their texts, whatever their places in the tables. */
    {"a.fsm", FSM, "\"0\" \"1\"=>\"1\" \"0\";;0 0\n1 0\n1 1=>1 0\n0 1\n0 0;;true=>TRUE", "", "", SD_MATCH_AUTO,
     "3/0/0/0/0 2/0/0/0/0"},
    {"a.fsm", FSM, "1 1\n=>0 1\n", "", "", SD_MATCH_AUTO, "2/1/0/0/0 2/0/0/0/0"},
    {"a.fsm", FSM, "1 1\n=>0 1\n", "x", "", SD_MATCH_AUTO, "3/0/0/0/0 2/0/0/0/0"},
    {"a.fsm", FSM, "1 1\n=>0 1\n", "", "", SD_MATCH_STRUCTURE, "3/0/0/0/0 2/0/0/0/0"},
    {"a.fsm", FSM, "1 1\n=>0 1\n;;x(=>z(", "", "", SD_MATCH_AUTO, "3/0/0/0/0 2/0/0/0/0"},
    {"a.fsm", FSM, "1 1\n=>0 1\n;;x(=>z(", "", "x=z", SD_MATCH_AUTO, "2/1/0/0/0 2/0/0/0/0"},
    {"a.fsm", FSM, "1 0\n1 1=>1 1\n1 0", "", "", SD_MATCH_IDS, "1/2/0/0/0 2/0/0/0/0"},
    {"a.dot", MEALY, "a / 2=>a / 3", "", "", SD_MATCH_AUTO, "2/0/0/0/0 1/1/0/0/0"},
    {"a.dot", MEALY, "q=>r", "", "", SD_MATCH_IDS, "1/0/1/1/0 0/0/2/2/0"},
    /* Outputs and acceptance are behaviour, and count in every mode. */
    {"a.dot", MOORE, "q|1=>q|2", "", "", SD_MATCH_STRUCTURE, "1/1/0/0/0 1/0/0/0/0"},
    {"a.dot", DFA, "doublecircle=>circle", "", "", SD_MATCH_AUTO, "1/1/0/0/0 1/0/0/0/0"},
};

TEST_LOOP(contents_are_compared, SD_LENGTH(filled)) {
    sd_diff_options options = {
        .ignore = names_of(filled[_i].ignore), .renames = names_of(filled[_i].rename), .match = filled[_i].match};
    const sd_lts *before = lts_from(filled[_i].name, filled[_i].text, NULL);
    const sd_diff *diff =
        diff_of(before, lts_from(filled[_i].name, edited(filled[_i].text, filled[_i].edit), NULL), &options);
    ck_assert_str_eq(counts_of(diff), filled[_i].counts);
    bool equal = diff->state_counts[SD_SAME] == before->state_count && diff->edge_counts[SD_SAME] == before->edge_count;
    ck_assert_int_eq(diff->different, equal ? SD_NO : SD_YES);
}

TEST(a_variable_of_a_file_is_renamed_if_its_values_stay) {
    const sd_lts *before = lts_from("a.fsm", FSM, NULL), *renamed = lts_from("b.fsm", edited(FSM, "x(=>z("), NULL);
    const sd_diff *diff = diff_of(before, renamed, NULL);
    ck_assert_str_eq(renames_of(diff), "variable x=z");
    ck_assert(diff->different == SD_NO && diff->attribute_count == 2);
    diff = diff_of(before, lts_from("b.fsm", edited(FSM, "x(=>z(;;1 1\n=>0 1\n"), NULL), NULL);
    ck_assert(!diff->renames.count && diff->attribute_count == 1);
}

TEST(a_format_without_contents_is_compared_by_structure) {
    ck_assert_int_eq(diff_of(lts_from("a.fsm", FSM, NULL), lts_of("0 a 1, 0 a 2"), NULL)->different, SD_NO);
    ck_assert_int_eq(diff_of(lts_from("a.dot", MOORE, NULL), lts_of("0 a 1"), NULL)->different, SD_NO);
}

TEST(a_poor_matching_that_was_given_proves_nothing) {
    const sd_lts *lts = lts_of("0 a 1, 0 b 2");
    const sd_diff *diff = diff_of(lts, lts, &(sd_diff_options){.given = (uint32_t[]){0, 2, 1}});
    ck_assert_str_eq(counts_of(diff), "3/0/0/0/0 0/0/2/2/0");
    ck_assert(diff->different == SD_UNKNOWN && diff->bound == 2);
    ck_assert(sd_diff_similarity(diff, 0) == 0);
}

TEST(the_example_of_a_label_is_the_nearest) {
    sd_lts *before = lts_of("0 a 3, 3 a 2, 2 a 1"), *after = lts_of("0 a 3, 3 a 2, 2 a 1, 1 b 1, 3 b 3");
    const sd_diff *diff = diff_of(before, after, NULL);
    ck_assert_str_eq(blame_of(diff), "+b x2");
    ck_assert_uint_eq(sd_lts_source(after, diff->blame.at[0].example), 3);
}
