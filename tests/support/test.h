/* What every test file includes. A test registers itself, and runs in a process and an empty folder of its own.
 * CK_RUN_CASE=name runs one test, and CK_RUN_SUITE=file.c those of one file. */
#ifndef SD_TESTS_SUPPORT_TEST_H
#define SD_TESTS_SUPPORT_TEST_H

#include "base/arena.h"
#include "lts/lts.h"

#include <check.h>
#include <string.h>

/* Runs the body with _i from 0 to runs - 1: a seed, or a row of a table. */
#define TEST_LOOP(name, runs)                                        \
    static void name(int _i);                                        \
    __attribute__((constructor)) static void register_##name(void) { \
        static const TTest test = {#name, name, __FILE__, __LINE__}; \
        test_register(&test, (int)(runs));                           \
    }                                                                \
    static void name(int _i __attribute__((unused)))
#define TEST(name) TEST_LOOP(name, 1)

void test_register(const TTest *test, int runs);

/* The running test's own; the arena is freed after it. */
extern sd_arena *const arena;
extern sd_error *const err;

#define assert_ok(call) test_assert_ok(call, #call, __FILE__, __LINE__)
_Noreturn void test_fail_call(sd_status status, const char *call, const char *file, int line);
static inline void test_assert_ok(sd_status status, const char *call, const char *file, int line) {
    if (status != SD_OK)
        test_fail_call(status, call, file, line);
}
#define assert_contains(text, part) test_assert_contains(text, part, __FILE__, __LINE__)
void test_assert_contains(const char *text, const char *part, const char *file, int line);

#define EXAMPLE(path) SOURCE_DIR "/examples/" path

/* Writes a file, and returns its path. */
const char *write_file(const char *path, const char *text);
const char *read_file(const char *path);

/* An LTS from "0 a 1, 1 tau 0", with initial state 0. */
sd_lts *lts_of(const char *edges);

typedef struct {
    int code;
    const char *out, *err;
} outcome;

/* Runs a shell command, in which `specdiff` is the program under test. */
outcome shell(const char *format, ...) SD_PRINTF(1);
/* The start of a git command that needs no configuration. */
#define GIT "git -c user.name=test -c user.email=test@example.invalid -c init.defaultBranch=main "

#endif
