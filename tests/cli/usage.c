#include "cli/options.h"
#include "cli/parse.h"
#include "tests/support/test.h"

static sd_request parsed(const char *const *words) {
    sd_request request;
    assert_ok(sd_parse_request(arena, words, &request, err));
    return request;
}

#define PARSED(...) parsed((const char *[]){__VA_ARGS__, NULL})

TEST(an_option_for_one_side_outranks_one_for_both) {
    sd_request r = PARSED("diff", "--new-define", "N=3", "a", "-DN=2", "--old-por", "--por=local", "--", "-b");
    const sd_gen_options *gen = r.compare.gen;
    ck_assert_uint_eq(gen[SD_OLD].defines.count, 1);
    ck_assert_str_eq(gen[SD_NEW].defines.at[1], "N=3");
    ck_assert(gen[SD_OLD].por == SD_POR_STUBBORN && gen[SD_NEW].por == SD_POR_LOCAL);
    ck_assert_str_eq(r.arguments.at[1], "-b");
}

TEST(sizes_take_units) {
    ck_assert_uint_eq(PARSED("gen", "m", "--max-memory", "3g").compare.gen->max_memory, 3ULL << 30);
    ck_assert_uint_eq(PARSED("gen", "m", "--max-memory=500MiB").compare.gen->max_memory, 500U << 20);
}

TEST(the_command_line_is_kept_as_a_shell_would_take_it) {
    ck_assert_str_eq(PARSED("gen", "it's.csp", "--hide", "a*").typed, "gen 'it'\\''s.csp' --hide 'a*'");
}

static const struct {
    const char *words, *message;
} MISTAKES[] = {
    {"dif a b", "did you mean 'diff'?"},
    {"diff a b --witneses 2", "did you mean --witnesses?"},
    {"diff a b --equiv week", "did you mean 'weak'?"},
    {"gen a --equiv weak", "`gen` has no option --equiv"},
    {"diff a b --old-json", "has no option --old-json"},
    {"diff a", "usage: specdiff diff OLD NEW"},
    {"gen a b", "'b' is an argument too many"},
    {"gen a --max-states", "--max-states needs a value"},
    {"gen a --max-states -1", "whole number from 1 up"},
    {"gen a --max-states 99999999999999999999", "whole number from 1 up"},
    {"gen a --max-memory 99999999999T", "a size such as"},
    {"gen a --json=yes", "takes no value"},
    {"diff a b --by failures", "--by needs --includes"},
    {"diff a b --fair weak", "--fair applies to properties"},
    {"diff a b -o out.txt", "out.txt: error: the extension picks the format"},
    {"diff a b --append", "needs a database"},
    {"diff a b -o 1.db -o 2.db", "one database at a time"},
    {"gen a -o absent/x.aut", "cannot write: No such file"},
    {"gen \"$(printf 'a\\033[2J')\"", "a\\x1b[2J: error"},
};

TEST_LOOP(a_mistake_gets_a_helpful_message, SD_LENGTH(MISTAKES)) {
    outcome run = shell("specdiff %s", MISTAKES[_i].words);
    ck_assert_int_eq(run.code, 2);
    assert_contains(run.err, MISTAKES[_i].message);
    ck_assert_str_eq(shell("ls -A").out, ".err\n.out\n");
}

static void assert_fits_a_screen(const char *words) {
    outcome run = shell("specdiff %s", words);
    ck_assert_int_eq(run.code, 0);
    size_t lines = 0;
    const char *last = run.out;
    for (const char *line = run.out; *line; line += strcspn(line, "\n") + 1, lines++) {
        ck_assert_msg(strcspn(line, "\n") <= 80, "too wide: %.100s", line);
        last = line;
    }
    ck_assert_msg(lines <= 24, "`%s` has %zu lines", words, lines);
    ck_assert_int_eq(strncmp(last, "  specdiff ", 11), 0);
}

TEST(all_help_fits_a_screen_and_ends_with_examples) {
    assert_fits_a_screen("");
    assert_fits_a_screen("help models");
    assert_fits_a_screen("help matching");
    for (const sd_command *command = sd_commands; command->name; command++) {
        const char *words;
        assert_ok(sd_format(arena, &words, "%s --help", command->name));
        assert_fits_a_screen(words);
    }
    ck_assert_str_eq(shell("specdiff --version").out, "specdiff " SPECDIFF_VERSION "\n");
}

TEST(the_man_page_and_the_manual_have_every_option) {
    const char *page = shell("specdiff help man | sed 's/\\\\-/-/g'").out;
    const char *manual = shell("cat '" SOURCE_DIR "'/docs/*.md").out;
    for (const sd_option *option = sd_options; option->name; option++) {
        const char *spelt;
        assert_ok(sd_format(arena, &spelt, "--%s", option->name));
        assert_contains(page, spelt);
        assert_contains(manual, spelt);
    }
}

static const struct {
    const char *typed, *offered;
} COMPLETIONS[] = {
    {"au", "audit\n"},
    {"diff a b --new-p", "--new-process --new-por\n"},
    {"diff a b --equiv w", "weak\n"},
    {"gen a --por = s", "stubborn sleep\n"},
    {"query run.db fr", "frontier\n"},
    {"diff a", "\n"},
};

TEST_LOOP(bash_completes_commands_options_and_values, SD_LENGTH(COMPLETIONS)) {
    write_file("complete", "source <(specdiff help bash); COMP_WORDS=(specdiff \"$@\"); COMP_CWORD=$#\n"
                           "_specdiff specdiff \"${COMP_WORDS[-1]}\" \"${COMP_WORDS[-2]}\"; echo \"${COMPREPLY[@]}\"");
    ck_assert_str_eq(shell("bash complete %s", COMPLETIONS[_i].typed).out, COMPLETIONS[_i].offered);
}
