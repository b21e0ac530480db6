/* The values in TLC's dumps, as the commands see them. */
#include "base/text.h"
#include "tests/support/test.h"

#define BOTH_HOLD "'phase[a] == \"holding\" && phase[b] == holding'"

static const struct {
    const char *command;
    int code;
    const char *printed;
} CASES[] = {
    {"diff lock.dot long.dot", 1, "from OLD to NEW, queue[1].lease: 2 -> 3\n"},
    {"diff lock.dot long.dot --ignore '*.lease'", 0, "No difference"},
    {"diff lock.dot long.dot --ignore queue", 0, "No difference"},
    {"diff lock.dot long.dot --ignore 'queue[1].lease'", 1, "queue[2].lease: 2 -> 3"},
    {"diff lock.dot long.dot --equiv strong", 0, "--observe queue"},
    {"diff lock.dot long.dot --equiv strong --observe queue", 1, "Observed: queue."},
    {"diff lock.dot long.dot --equiv strong --observe queue --ignore '*.lease'", 0, "are strongly bisimilar"},
    {"diff lock.dot long.dot --equiv strong --observe 'queue[1].from'", 0, "are strongly bisimilar"},
    {"diff lock.dot eager.dot --never " BOTH_HOLD, 1, "1 property broke"},
    {"diff lock.dot shuffled.dot", 0, "No difference"},
    {"diff lock.dot lock.fsm", 0, "No difference"},
    {"diff lock.fsm long.dot", 1, "queue[1].lease: 2 -> 3"},
    {"check lock.dot --never " BOTH_HOLD, 0, "valid"},
    {"check eager.dot --never " BOTH_HOLD, 1, "Grant   phase[b]=\"holding\" queue=<<>>\n"},
    {"check lock.dot --reach 'queue[2][\"from\"] == a'", 0, "2 steps"},
    {"check lock.dot --reach 'queue[1] == \"[lease |-> 2, from |-> b]\"'", 0, "1 step"},
    {"check lock.dot --never 'queue[1].lease < 2 || queue[1].lease != 2'", 0, "valid"},
    {"check lock.dot --never '!(queue[1].lease == 2)'", 1, "invalid"},
    {"check lock.dot --ltl 'G (\"phase[a] == waiting\" -> F \"phase[a] == holding\")'", 0, "valid"},
    {"check lock.dot --never 'queue[1].form == a'", 2, "did you mean 'queue[1].from'?"},
    {"check lock.dot --never 'queue[1].a'", 2, "no attribute 'queue[1].a'"},
    {"query run.db variables --format csv", 0, "queue[1].lease,2,3,6,"},
    {"query run.db states --param 'where=queue[2].from = a and phase[a] = \"waiting\"' --format csv | wc -l", 0, "2\n"},
    {"query run.db states --param 'where=queue[1] = \"[lease |-> 3, from |-> b]\"' --format csv | wc -l", 0, "4\n"},
    {"viz run.db -o out.dot; cat out.dot", 0, "queue[1].lease"},
};

TEST_LOOP(commands_look_inside_values, SD_LENGTH(CASES)) {
    shell("cp " EXAMPLE("tla/*.dot") " .; specdiff gen lock.dot -o lock.fsm; specdiff diff lock.dot long.dot -o run.db;"
                                     "sed -E 's/(from \\|-> .), (lease \\|-> .)/\\2, \\1/g' lock.dot > shuffled.dot");
    assert_contains(read_file("shuffled.dot"), "[lease |-> 2, from |-> a]");
    outcome run = shell("specdiff %s", CASES[_i].command);
    assert_contains(CASES[_i].code == 2 ? run.err : run.out, CASES[_i].printed);
    ck_assert_int_eq(run.code, CASES[_i].code);
}

TEST(a_property_may_name_a_part_that_only_one_side_has) {
    const char *start = "digraph DiskGraph { 1 [label=\"q = <<>>\", style=filled]; 1 -> 2 [label=Put];"
                        "2 -> 1 [label=Clear]; 2 [label=\"q = ";
    shell("echo '%s<<7>>\"] }' > old.dot; echo '%s<<7, 8>>\"] }' > new.dot", start, start);
    outcome run = shell("specdiff diff old.dot new.dot --never 'q[2] == 8'");
    assert_contains(run.out, "held in OLD, and fails in NEW");
    assert_contains(run.out, "q[2]: (none) -> 8");
}

TEST(a_function_with_too_many_keys_is_compared_whole) {
    sd_text text = {.arena = arena};
    sd_text_add(&text, "digraph DiskGraph { 1 [style=filled, label=\"f = <<0");
    for (int i = 0; i < 2000; i++)
        sd_text_add(&text, ", 0");
    sd_text_add(&text, ">>\"] }");
    write_file("old.dot", text.at);
    ck_assert_int_eq(shell("sed 's/0>>/1>>/' old.dot > new.dot; specdiff diff old.dot new.dot").code, 1);
    assert_contains(shell("specdiff check old.dot --never 'f[1] == 0'").err, "'f' was not split into parts");
}

TEST(a_value_that_the_label_replaces_has_no_parts) {
    write_file("m.dot", "digraph DiskGraph { 1 [label=\"f = 0\", tooltip=\"f = <<1>>\", style=filled] }");
    assert_contains(shell("specdiff check m.dot --never 'f[1] == 1'").err, "no attribute 'f[1]'");
}
