#include "tests/support/test.h"

#include "base/text.h"
#include "lts/builder.h"

#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SECONDS_FOR_A_TEST = 120 };

/* Under ASan a run takes several times as long, so a test with many seeds sees only the first. */
#ifdef __SANITIZE_ADDRESS__
enum { MOST_RUNS = 90 };
#else
enum { MOST_RUNS = INT32_MAX };
#endif

static sd_arena test_arena;
static sd_error test_error;
sd_arena *const arena = &test_arena;
sd_error *const err = &test_error;

static SRunner *runner;
static char scratch_root[PATH_MAX];

static void set_up(void) {
    const char *folder;
    assert_ok(sd_format(arena, &folder, "%s/XXXXXX", scratch_root));
    ck_assert(mkdtemp((char *)folder) && chdir(folder) == 0);
}

static void tear_down(void) {
    sd_arena_free(arena);
}

void test_register(const TTest *test, int runs) {
    static Suite *suite;
    static const char *file = "";
    if (!runner)
        runner = srunner_create(NULL);
    if (strcmp(file, test->file) != 0) {
        file = test->file;
        suite = suite_create(strrchr(file, '/') + 1);
        srunner_add_suite(runner, suite);
    }
    TCase *test_case = tcase_create(test->name);
    tcase_add_checked_fixture(test_case, set_up, tear_down);
    tcase_set_timeout(test_case, SECONDS_FOR_A_TEST);
    tcase_add_loop_test(test_case, test, 0, SD_MIN(runs, MOST_RUNS));
    suite_add_tcase(suite, test_case);
}

void test_fail_call(sd_status status, const char *call, const char *file, int line) {
    ck_abort_msg("%s:%d: %s gave %d: %s: %s\n%.1500s", file, line, call, status, err->place, err->message, err->notes);
    abort();
}

void test_assert_contains(const char *text, const char *part, const char *file, int line) {
    if (!text || !strstr(text, part))
        ck_abort_msg("%s:%d: no \"%s\" in:\n%.3000s", file, line, part, text ? text : "(null)");
}

const char *write_file(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    ck_assert(file && fputs(text, file) >= 0 && fclose(file) == 0);
    return path;
}

const char *read_file(const char *path) {
    FILE *file = fopen(path, "r");
    ck_assert_msg(file, "cannot read %s", path);
    sd_text text = {.arena = arena};
    char buffer[4096];
    for (size_t size; (size = fread(buffer, 1, sizeof buffer, file)) > 0;)
        sd_text_append(&text, buffer, size);
    fclose(file);
    const char *content;
    assert_ok(sd_text_finish(&text, &content));
    return content;
}

sd_lts *lts_of(const char *edges) {
    sd_builder builder = sd_builder_start(arena);
    uint32_t last = 0;
    char *rest = sd_copy_text(arena, edges, strlen(edges));
    while (*rest) {
        uint32_t source = (uint32_t)strtoul(rest, &rest, 10);
        rest += strspn(rest, " ");
        const char *label = strsep(&rest, " ");
        ck_assert_ptr_nonnull(rest);
        uint32_t target = (uint32_t)strtoul(rest, &rest, 10);
        rest += strspn(rest, ", ");
        assert_ok(sd_builder_add(&builder, source, label, target));
        last = SD_MAX(last, SD_MAX(source, target));
    }
    sd_lts *lts;
    assert_ok(sd_builder_finish(&builder, last + 1, 0, &lts));
    return lts;
}

outcome shell(const char *format, ...) {
    sd_text text = {.arena = arena};
    sd_text_add(&text, "{\n");
    va_list arguments;
    va_start(arguments, format);
    sd_text_vprintf(&text, format, arguments);
    va_end(arguments);
    sd_text_add(&text, "\n} </dev/null >.out 2>.err");
    const char *command;
    assert_ok(sd_text_finish(&text, &command));
    int status = system(command);
    return (outcome){WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_file(".out"), read_file(".err")};
}

static int remove_entry(const char *path, const struct stat *info, int kind, struct FTW *walk) {
    (void)info, (void)kind, (void)walk;
    return remove(path);
}

int main(void) {
    const char *temporary = getenv("TMPDIR");
    snprintf(scratch_root, sizeof scratch_root, "%s/specdiff-test-XXXXXX", temporary ? temporary : "/tmp");
    char *path; /* for the programs under test */
    if (!runner || asprintf(&path, "%s:%s", BUILD_DIR, getenv("PATH")) < 0 || setenv("PATH", path, true) != 0)
        return EXIT_FAILURE;
    free(path);
    if (!mkdtemp(scratch_root))
        return EXIT_FAILURE;
    srunner_run_all(runner, CK_ENV);
    bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    nftw(scratch_root, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
