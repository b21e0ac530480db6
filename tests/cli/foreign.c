/* The files of neighbouring tools. */
#include "tests/support/test.h"

static const struct {
    const char *name, *content; /* for printf */
    const char *hint;
} FILES[] = {
    {"m.mcrl2", "act a;\\nproc P = a . P;\\ninit P;", "  mcrl22lps m.mcrl2 m.lps && lps2lts m.lps m.fsm\n"},
    {"m.lps", "\\213\\0\\1", "  lps2lts m.lps m.fsm\n"},
    {"m.lts", "\\213\\0\\1", "  ltsconvert m.lts m.aut\n"},
    {"m.bcg", "\\1\\0\\1", "  bcg_io m.bcg m.aut\n"},
    {"M.LNT", "module M is process MAIN [a: none] is a end process end module",
     "  lnt.open M.LNT generator M.bcg && bcg_io M.bcg M.aut\n"},
    {"m.lts", "P = (a -> P).", "in LTSA"},
    {"m.smv", "---\\nMODULE main\\nVAR x : boolean;", "NuSMV"},
    {"m.cspm", "channel a\\nMAIN = a -> MAIN", "  cspm lts m.cspm --dotOut m.dot\n"},
    {"m.csp", "channel a, b\\nMAIN = a -> MAIN", "this looks like FDR's CSPm"},
    {"a;b.mcrl2", "init delta;", "  mcrl22lps model.mcrl2 model.lps"},
};

TEST_LOOP(the_error_says_how_to_export, SD_LENGTH(FILES)) {
    outcome run = shell("printf -- '%s' > '%s'; specdiff gen '%s'", FILES[_i].content, FILES[_i].name, FILES[_i].name);
    ck_assert_int_eq(run.code, 2);
    assert_contains(run.err, FILES[_i].hint);
}

TEST(an_lts_file_is_read_under_the_extension_of_another_tool) {
    write_file("m.lts", "des (0,1,2)\n(0,a,1)\n");
    ck_assert_int_eq(shell("specdiff gen m.lts").code, 0);
    write_file("m.lts", "digraph { 0 -> 1 [label=a] }");
    ck_assert_int_eq(shell("specdiff gen m.lts").code, 0);
    write_file("m.lts", "des (0,1,2)\n(0,a,7)\n");
    assert_contains(shell("specdiff gen m.lts").err, "m.lts:2:");
}

TEST(a_mistake_in_csp_sharp_is_not_taken_for_cspm) {
    write_file("m.csp", "channel c 1;\nP() = c!1 -> -> P();\n#assert P() deadlockfree;\n");
    outcome run = shell("specdiff gen m.csp");
    assert_contains(run.err, "m.csp:2:");
    ck_assert_ptr_null(strstr(run.err, "CSPm"));
}
