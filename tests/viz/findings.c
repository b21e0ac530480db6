/* The default picture, and the charts. */
#include "base/hash.h"
#include "lts/movers.h"
#include "tests/support/checking.h"
#include "tests/support/diffs.h"
#include "tests/viz/fixtures.h"

static const char SERVER[] =
    "mtype = {ask, ack}; chan c = [0] of {mtype, byte}; chan back = [0] of {mtype}; byte served;\n"
    "active [2] proctype client() { c!ask,_pid; back?ack }\n"
    "active proctype server() { byte who; end: do :: c?ask,who -> served++; back!ack od }\n";

/* An edit, options, and what the picture must have. */
static const char *const FINDINGS[][6] = {
    {"served++=>served = served + 2", "--never 'served == 4'", "How new violates never served == 4",
     "\nviolates never served == 4\n", "\nserved=2\n", "\nserved=4\n"},
    {"back!ack=>if :: who == 0 -> back!ack :: else fi", "", "The way to a deadlock that only new has",
     "\nnothing can move\n", "\nback?ack\n", "\nelse\n"},
    {"back!ack=>back!ack; served = 0", "", "A trace that only new has", "cannot take this step", "\n+ served = 0\n",
     "\nserver[0]\n"},
};

TEST_LOOP(it_has_the_broken_property_or_else_the_deadlock_or_else_the_witness, SD_LENGTH(FINDINGS)) {
    const char *command;
    write_file("old.pml", SERVER);
    write_file("new.pml", edited(SERVER, FINDINGS[_i][0]));
    assert_ok(sd_format(arena, &command, "diff old.pml new.pml %s", FINDINGS[_i][1]));
    const char *text = drawn_by(command);
    for (size_t i = 2; i < SD_LENGTH(*FINDINGS); i++)
        assert_contains(text, FINDINGS[_i][i]);
    assert_contains(text, "\n→\n");
}

TEST(a_trace_of_another_process_is_a_chart_alone) {
    const char *model = "P() = a -> P(); Q() = b -> Q(); #assert P() deadlockfree; #assert Q() deadlockfree;";
    write_file("old.csp", model);
    write_file("new.csp", edited(model, "b -> Q()=>b -> c -> Stop;;a -> P()=>a -> Stop"));
    shell("specdiff diff old.csp new.csp --check -o run.db");
    const char *text = drawn_by("viz run.db --witness 3");
    assert_contains(text, "\nviolates Q() deadlockfree\n");
    assert_contains(text, "\nc\n");
    ck_assert_ptr_null(strstr(text, "0/0"));
}

TEST(an_audit_draws_its_culprit_and_otherwise_the_overview) {
    write_file("full.aut", "des (0,3,2)\n(0,spin,0)\n(0,work,1)\n(1,spin,1)\n");
    write_file("reduced.aut", "des (0,1,1)\n(0,spin,0)\n");
    assert_contains(drawn_by("audit full.aut reduced.aut --preserve labels"), "The way through the dropped step work");
    ck_assert_ptr_null(strstr(drawn_by("audit full.aut reduced.aut"), "the trace"));
}

TEST(a_long_chart_of_many_processes_has_its_start_and_its_end) {
    write_file("m.pml", "byte turn; active [20] proctype P() { do :: atomic { turn % 20 == _pid -> turn++ } od }");
    const char *text = drawn_by("check m.pml --never 'turn == 95'");
    assert_contains(text, "\nothers\n");
    assert_contains(text, "\n… 75 steps\n");
    assert_contains(text, "\nturn=1\n");
    assert_contains(text, "\nturn=95\n");
}

TEST(text_stays_text_in_a_chart) {
    write_file("m.pml", "byte x; active [2] proctype P() { x < 2 && x >= 0 -> printf(\"<b>\\\\N&amp;\"); x++ }");
    assert_contains(drawn_by("check m.pml --never 'x == 2'"), "\nprintf(\"<b>\\\\N&amp;\")\n");
}

/* Each component counts down from its own number and then says that number, so the labels tell who moves. */
TEST_LOOP(a_component_keeps_its_name_when_others_finish, 20) {
    const sd_lts *lts = lts_from("m.csp",
                                 "C(n) = if (n == 0) { end -> Skip } else { down.n -> C(n - 1) };"
                                 "S() = (go.0 -> C(1)) ||| (go.1 -> C(2)) ||| (go.2 -> C(3)) ||| (go.3 -> C(1));",
                                 NULL);
    sd_random random = {(uint64_t)_i};
    sd_ids edges = {0};
    sd_trace trace;
    const sd_mover *const *movers;
    for (uint32_t state = lts->initial; sd_lts_degree(lts, state); state = lts->edges[edges.at[edges.count - 1]].target)
        assert_ok(SD_PUSH(arena, edges, lts->first_edge[state] + sd_random_below(&random, sd_lts_degree(lts, state))));
    assert_ok(sd_trace_along(arena, lts, edges.at, (uint32_t)edges.count, &trace));
    assert_ok(sd_trace_movers(arena, &trace, &movers));
    static const char *const runs[] = {"go.0 down.1 end ", "go.1 down.2 down.1 end ", "go.2 down.3 down.2 down.1 end ",
                                       "go.3 down.1 end "};
    for (uint32_t component = 0; component < SD_LENGTH(runs); component++) {
        sd_text run = {.arena = arena};
        for (uint32_t s = 0; s < trace.count; s++)
            if (trace.steps[s].origin->mover_count == 1 &&
                sd_component_number(movers[s]->process, SD_CONTROL) == component &&
                strcmp(trace.steps[s].label, SD_TAU) != 0)
                sd_text_printf(&run, "%s ", trace.steps[s].label);
        ck_assert_str_eq(run.at, runs[component]);
    }
}

TEST(a_rendezvous_of_csp_is_an_arrow_from_the_sender) {
    write_file("m.csp", "channel c 0; S() = (c?v -> Stop) ||| (c!1 -> Stop);");
    assert_contains(drawn_by("check m.csp"), "←");
    write_file("m.csp", "channel c 0; S() = (c!1 -> Stop) ||| (c?v -> Stop);");
    assert_contains(drawn_by("check m.csp"), "→");
}
