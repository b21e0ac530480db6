#include "cli/process.h"
#include "tests/support/test.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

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

TEST_LOOP(a_signal_leaves_what_was_there_and_nothing_else, 2) {
    int number = _i ? SIGKILL : SIGTERM;
    write_file("out.db", "what was there");
    /* The outputs are opened before the inputs, so they are open when the pipe has a reader. */
    outcome run = shell("mkfifo in.aut; specdiff diff in.aut in.aut -o out.db -o out.html & exec 3>in.aut;"
                        "kill -%d $!; wait $!; echo $(($? - %d)); ls -A",
                        number, number);
    ck_assert_str_eq(run.out, "128\n.err\n.out\nin.aut\nout.db\n");
    ck_assert_str_eq(read_file("out.db"), "what was there");
}

TEST(a_library_that_exits_gives_no_verdict) {
    pid_t child = fork();
    if (!child) {
        sd_cli cli = {.arena = arena};
        ck_assert_ptr_nonnull(freopen("message", "w", stderr));
        assert_ok(sd_cli_begin_run(&cli, err));
        exit(EXIT_FAILURE);
    }
    int status;
    waitpid(child, &status, 0);
    ck_assert_int_eq(WEXITSTATUS(status), SD_EXIT_TROUBLE);
    assert_contains(read_file("message"), "out of memory");
}

TEST_LOOP(nothing_is_appended_to_a_damaged_database, 3) {
    outcome run = shell(
        "specdiff diff " EXAMPLE("stack/stack-atomic.csp") " " EXAMPLE(
            "stack/stack-racy.csp") " -o a.db >log;"
                                    "page=$(sqlite3 a.db 'SELECT page_count * %d / 4 FROM pragma_page_count');"
                                    "yes | dd of=a.db bs=16384 seek=$page count=1 iflag=fullblock conv=notrunc 2>log; cp a.db b.db;"
                                    "specdiff diff /dev/null " EXAMPLE(
                                        "files/door.aut") " -o a.db --append; echo $?; cmp a.db b.db",
        _i + 1);
    ck_assert_str_eq(run.out, "2\n");
    assert_contains(run.err, "a.db: error: the database is damaged");
}

#ifndef __SANITIZE_ADDRESS__ /* which maps terabytes */
TEST_LOOP(a_dot_file_that_is_too_large_for_a_limit_is_refused, 4) {
    outcome run = shell("(echo 'digraph {'; seq 600000 | sed 's/.*/s& -> t& [label=a]/'; echo '}') >big.dot;"
                        "ulimit -%c %d; specdiff gen big.dot",
                        "vd"[_i % 2], 200000 + _i / 2 * 100000);
    ck_assert_int_eq(run.code, 2);
    assert_contains(run.err, "memory");
}

TEST(attributes_that_a_dot_file_names_late_are_reckoned_with) {
    outcome run = shell("(echo 'digraph {'; seq 90000; seq 900 | sed 's/.*/1 [a&=1]/'; echo '}') >wide.dot;"
                        "ulimit -v 400000; specdiff gen wide.dot");
    ck_assert_int_eq(run.code, 2);
    assert_contains(run.err, "too large for the memory");
}
#endif
