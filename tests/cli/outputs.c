#include "tests/support/test.h"

TEST(an_input_is_never_an_output_under_any_name) {
    write_file("mine.aut", "des (0,1,2)\n(0,a,1)\n");
    outcome run =
        shell("ln -s mine.aut link.aut; specdiff gen mine.aut -o link.aut || specdiff gen - -o mine.aut <mine.aut");
    ck_assert_int_eq(run.code, 2);
    assert_contains(run.err, "link.aut: error: an output cannot be an input too");
    ck_assert_str_eq(read_file("mine.aut"), "des (0,1,2)\n(0,a,1)\n");
}

TEST(replacing_a_file_keeps_its_link_and_its_permissions) {
    write_file("in.aut", "des (0,1,2)\n(0,a,1)\n");
    outcome run =
        shell("touch real.aut; chmod 600 real.aut; ln -s real.aut link.aut; specdiff gen in.aut -o link.aut >log;"
              "stat -c '%%a %%F' real.aut; stat -c %%F link.aut");
    ck_assert_str_eq(run.out, "600 regular file\nsymbolic link\n");
}

TEST(an_interrupt_leaves_what_was_there_and_nothing_else) {
    write_file("endless.csp", "var x; P() = up{x++;} -> P();");
    write_file("out.aut", "what was there");
    outcome run = shell(
        "specdiff gen endless.csp -o out.aut & for i in $(seq 999); do ls .specdiff-* >/dev/null 2>&1 && break; sleep 0.01; done;"
        "kill $!; wait $!; echo $?; ls -A");
    ck_assert_str_eq(run.out, "143\n.err\n.out\nendless.csp\nout.aut\n");
    ck_assert_str_eq(read_file("out.aut"), "what was there");
}
