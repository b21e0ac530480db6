/* Fails the allocations and the writes of a small run in turn. The run must then end well, or with a message and exit
 * code 2; it must leak nothing; and the files that were there must be whole.
 *
 * The allocations are the project's own, jansson's and SQLite's. cgraph and igraph offer no way in. Of those that have
 * one call stack, only the first and the last are failed. */
#include "base/hash.h"
#include "base/ids.h"
#include "base/intern.h"
#include "cli/run.h"
#include "tests/support/test.h"

#include <dirent.h>
#include <errno.h>
#include <execinfo.h>
#include <fcntl.h>
#include <jansson.h>
#include <limits.h>
#include <malloc.h>
#include <sqlite3.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

/* ---- The seams: the linker sends the project's calls of calloc, realloc and free here ---- */

static atomic_bool running; /* Check's own calls come here too */
static atomic_long allocations_left = -1, writes_left = -1, live_blocks;

static bool is_next(atomic_long *left) {
    return running && atomic_fetch_sub(left, 1) == 0;
}

static bool notes_stacks;
static uint64_t stacks[1 << 20]; /* by allocation: the hash of its call stack */
static atomic_size_t stack_count;

static bool fails_allocation(void) {
    void *frames[64];
    if (running && notes_stacks)
        stacks[stack_count++ % SD_LENGTH(stacks)] =
            sd_hash_bytes(frames, (size_t)backtrace(frames, SD_LENGTH(frames)) * sizeof *frames);
    return is_next(&allocations_left);
}

void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void __real_free(void *block);

void *__wrap_calloc(size_t count, size_t size) {
    if (fails_allocation())
        return NULL;
    live_blocks++;
    return __real_calloc(count, size);
}

void *__wrap_realloc(void *block, size_t size) {
    if (fails_allocation())
        return NULL;
    live_blocks += !block;
    return __real_realloc(block, size);
}

void __wrap_free(void *block) {
    live_blocks -= block != NULL;
    __real_free(block);
}

/* The project frees what these two return. */
char *__real_aglasterr(void);
char *__real_realpath(const char *path, char *buffer);

char *__wrap_realpath(const char *path, char *buffer) {
    char *resolved = __real_realpath(path, buffer);
    live_blocks += resolved && !buffer;
    return resolved;
}

char *__wrap_aglasterr(void) {
    char *message = __real_aglasterr();
    live_blocks += message != NULL;
    return message;
}

static void *json_allocate(size_t size) {
    return __wrap_calloc(1, size);
}

static void *sql_allocate(int size) {
    return __wrap_realloc(NULL, (size_t)size);
}

static void *sql_reallocate(void *block, int size) {
    return __wrap_realloc(block, (size_t)size);
}

static int sql_size(void *block) {
    return (int)malloc_usable_size(block);
}

ssize_t __real_pwrite(int file, const void *bytes, size_t size, off_t offset);

ssize_t __wrap_pwrite(int file, const void *bytes, size_t size, off_t offset) {
    if (!is_next(&writes_left))
        return __real_pwrite(file, bytes, size, offset);
    errno = ENOSPC;
    return -1;
}

static void open_seams(void) {
    sqlite3_mem_methods methods;
    ck_assert_int_eq(sqlite3_config(SQLITE_CONFIG_GETMALLOC, &methods), SQLITE_OK);
    methods.xMalloc = sql_allocate;
    methods.xRealloc = sql_reallocate;
    methods.xFree = __wrap_free;
    methods.xSize = sql_size;
    ck_assert_int_eq(sqlite3_config(SQLITE_CONFIG_MALLOC, &methods), SQLITE_OK);
    sqlite3_vfs *files = sqlite3_vfs_find(NULL);
    ck_assert_int_eq(files->xSetSystemCall(files, "pwrite64", (sqlite3_syscall_ptr)__wrap_pwrite), SQLITE_OK);
    json_set_alloc_funcs(json_allocate, __wrap_free);
}

/* ---- One run ---- */

enum { MOST_WORDS = 12 };

static long leaked_blocks;

typedef struct {
    const char *words[MOST_WORDS];
    int code;
    const char *output; /* that is there before the run; NULL for none */
} scenario;

static const scenario SCENARIOS[] = {
    {{"diff", "old.csp", "new.csp", "--check"}, 1, NULL},
    {{"diff", "old.dve", "new.dve", "--json", "--equiv", "weak"}, 1, NULL},
    {{"diff", "old.aut", "new.dot", "--witnesses", "2"}, 1, NULL},
    {{"audit", "old.dve", "--deadlock"}, 0, NULL},
    {{"audit", "full.aut", "reduced.aut", "--never", "work"}, 1, NULL},
    {{"sweep", "grows.csp", "--vary", "N=1..2", "--never", "x == 2"}, 1, NULL},
    {{"check", "old.dve", "--ltl", "G F \"P.b\""}, 1, NULL},
    {{"check", "all.csp", "--por", "--cutoff", "1", "--json"}, 1, NULL},
    {{"check", "old.dve", "--never", "x == 2", "--portfolio", "upor", "--por"}, 0, NULL},
    {{"check", "old.dve", "--never", "x == 2", "--search", "bitstate"}, 3, NULL},
    {{"check", "old.dve", "--never", "x == 2", "--deadlock", "--engine", "inequalities"}, 1, NULL},
    {{"check", "old.dve", "--ltl", "G (P.b -> X \"x < 2\")", "--reach", "x == 1", "--engine", "flow"}, 0, NULL},
    {{"hardness", "old.dve", "--deadlock", "--trials", "2", "--json"}, 0, NULL},
    {{"stats", "old.dve", "old.aut", "--json"}, 0, NULL},
    {{"diff", "utf16.aut", "latin1.aut"}, 0, NULL},
    {{"diff", "old.dve", "new.dve", "--engine", "stream"}, 1, NULL},
    {{"diff", "old.csp", "new.csp", "--engine", "symbolic", "--check"}, 1, NULL},
    {{"diff", "tlc1.dot", "tlc2.dot", "--never", "q[2].n == 1", "--ignore", "*.to"}, 1, NULL},
    {{"query", "run.db", "frontier", "--json"}, 0, NULL},
    {{"replay", "two.trace", "old.dve", "new.dve", "old.aut"}, 1, NULL},
    {{"replay", "two.trace", "old.csp", "--observe", "x", "--json"}, 1, NULL},
    {{"family", "old.aut", "new.dot", "latin1.aut"}, 1, NULL},
    {{"diff", "old.dve", "new.dve", "-o", "out.trace"}, 1, "out.trace"},
    {{"gen", "old.dve", "-o", "out.fsm"}, 0, "out.fsm"},
    {{"diff", "old.dve", "new.dve", "-o", "run.db"}, 1, "run.db"},
    {{"diff", "old.dve", "new.dve", "-o", "run.db", "--append"}, 1, "run.db"},
    {{"viz", "run.db", "-o", "out.dot"}, 0, "out.dot"},
    {{"viz", "run.db", "-o", "out.html"}, 0, "out.html"},
};
enum { FIRST_THAT_WRITES = 22 };

static void write_inputs(void) {
    write_file("old.csp", "var x;\nP() = [x < 1] a{x++;} -> P() [] b -> Skip;\n#assert P() deadlockfree;\n");
    write_file("new.csp", "var x;\nP() = [x < 1] a{x++;} -> P() [] b -> Stop;\n#assert P() deadlockfree;\n");
    write_file("old.dve", "byte x; process P { state a, b; init a; trans a -> b { guard x < 1; effect x = x + 1; },"
                          "b -> a {}; } system async;");
    write_file("new.dve", "byte x; process P { state a, b; init a; trans a -> b { guard x < 2; effect x = x + 1; },"
                          "b -> a {}; } system async;");
    write_file("all.csp", "var x; P = a{x = 1;} -> P [] b -> Stop; Q = tau -> Q [] a -> Q; R = go -> (|||{2} @ P);\n"
                          "#define g x == 1; #assert P refines <FD> Q; #assert Q deterministic; #assert P |= [] !g;\n"
                          "#assert R reaches g with max(x);");
    write_file("full.aut", "des (0,3,2)\n(0,spin,0)\n(0,work,1)\n(1,spin,1)\n");
    write_file("reduced.aut", "des (0,1,1)\n(0,spin,0)\n");
    write_file("grows.csp", "#define N 1;\nvar x;\nP = [x < N] up{x++;} -> P;\n");
    write_file("old.aut", "des (0,3,3)\n(0,a,1)\n(1,b,2)\n(1,tau,0)\n");
    write_file("new.dot", "digraph { 0 -> 1 [label=a]; 1 -> 2 [label=c]; 1 -> 0 [label=tau] }");
    write_file("two.trace", "P.a.b\nP.b.a\nP.a.b\n\na;x=1\na\n");
    write_file("tlc1.dot",
               "digraph DiskGraph { 1 [label=\"q = <<[to |-> {2, 1}]>>\", style=filled]; 1 -> 1 [label=Next] }");
    write_file("tlc2.dot", "digraph DiskGraph { 1 [label=\"q = <<[to |-> 1..2]>>\", style=filled]; 1 -> 2 [label=Next];"
                           "2 [label=\"q = <<1, [n |-> 1]>>\"] }");
    write_file("latin1.aut", "des (0,1,2)\n(0,z\xe4h,1)\n");
    ck_assert_int_eq(shell("iconv -f ISO-8859-1 -t UTF-16 latin1.aut > utf16.aut").code, 0);
    ck_assert_int_eq(shell("specdiff diff old.dve new.dve -o run.db").code, 1);
}

typedef struct {
    char bytes[1 << 20];
    size_t size;
} content;

static void read_content(const char *path, content *out) {
    int file = open(path, O_RDONLY);
    ssize_t size = read(file, out->bytes, sizeof out->bytes - 1);
    ck_assert_int_ge(size, 0);
    out->size = (size_t)size;
    out->bytes[size] = '\0';
    close(file);
}

static void write_content(const char *path, const content *from) {
    int file = open(path, O_WRONLY | O_TRUNC);
    ck_assert_int_eq(write(file, from->bytes, from->size), from->size);
    close(file);
}

static bool is_content(const char *path, const content *wanted) {
    static content found;
    read_content(path, &found);
    return found.size == wanted->size && memcmp(found.bytes, wanted->bytes, found.size) == 0;
}

static void assert_no_leftovers(void) {
    DIR *folder = opendir(".");
    ck_assert_ptr_nonnull(folder);
    for (const struct dirent *entry; (entry = readdir(folder));)
        ck_assert_msg(!strstr(entry->d_name, ".tmp") && !strstr(entry->d_name, "-journal"), "%s is left",
                      entry->d_name);
    closedir(folder);
}

/* Standard error is a pipe, which a limit on the size of files does not touch. */
static int run(const scenario *s, rlim_t largest_file, content *message) {
    int pipe_ends[2], saved_out = dup(STDOUT_FILENO), saved_err = dup(STDERR_FILENO);
    int screen = open(largest_file == RLIM_INFINITY ? "screen" : "/dev/null", O_WRONLY | O_CREAT | O_TRUNC, 0600);
    ck_assert_int_eq(pipe2(pipe_ends, O_NONBLOCK), 0);
    dup2(screen, STDOUT_FILENO);
    dup2(pipe_ends[1], STDERR_FILENO);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){largest_file, RLIM_INFINITY});
    live_blocks = 0;
    running = true;
    int code = sd_cli_run(s->words, NULL);
    running = false;
    leaked_blocks = live_blocks;
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){RLIM_INFINITY, RLIM_INFINITY});
    dup2(saved_out, STDOUT_FILENO);
    dup2(saved_err, STDERR_FILENO);
    ssize_t size = read(pipe_ends[0], message->bytes, sizeof message->bytes - 1);
    message->bytes[SD_MAX(size, 0)] = '\0';
    const int opened[] = {pipe_ends[0], pipe_ends[1], saved_out, saved_err, screen};
    for (size_t i = 0; i < SD_LENGTH(opened); i++)
        close(opened[i]);
    return code;
}

static content before, after, screen, message;

static void prepare(const scenario *s) {
    write_inputs();
    if (s->output && access(s->output, F_OK) != 0)
        write_file(s->output, "what was there");
    if (s->output)
        read_content(s->output, &before);
    open_seams();
    ck_assert_int_eq(run(s, RLIM_INFINITY, &message), s->code);
    read_content("screen", &screen);
    if (s->output)
        read_content(s->output, &after);
}

static bool holds_whole_diffs(const char *path) {
    return strcmp(
               shell("sqlite3 %s 'PRAGMA integrity_check; SELECT count(*) = 5 * max(diff_id) FROM states'", path).out,
               "ok\n1\n") == 0;
}

static bool shows_contents_diff(void) {
    static content shown;
    read_content("screen", &shown);
    return strstr(shown.bytes, "counted exactly by") || strstr(shown.bytes, "\"matching\": \"contents\"");
}

/* Returns whether the run failed. The fault is the `n`th event that `counter` counts or, without one, a full disk. */
static bool run_with_fault(const scenario *s, atomic_long *counter, long n) {
    if (s->output)
        write_content(s->output, &before);
    if (counter)
        *counter = n;
    int code = run(s, counter ? RLIM_INFINITY : (rlim_t)n, &message);
    bool met = counter ? atomic_exchange(counter, -1) < 0 : code != s->code;
    ck_assert_msg(leaked_blocks == 0, "fault %ld leaks %ld blocks", n, leaked_blocks);
    assert_no_leftovers();
    /* A search that runs out of memory has met a bound, and says so; or another engine answers in its place. */
    bool bounded = code != 2 && (strstr(message.bytes, "memory") || (counter && shows_contents_diff()));
    ck_assert_msg(code == 2 ? strstr(message.bytes, "error: ") != NULL : code == s->code || (bounded && code == 3),
                  "fault %ld: exit %d: %.500s", n, code, message.bytes);
    if (counter && code != 2 && !bounded)
        ck_assert_msg(is_content("screen", &screen), "fault %ld changes the answer and says nothing", n);
    bool whole = !s->output || is_content(s->output, &after) || (code == 2 && is_content(s->output, &before));
    ck_assert_msg(whole || bounded || (strstr(s->output, ".db") && holds_whole_diffs(s->output)),
                  "fault %ld damages %s", n, s->output);
    return met;
}

/* The first and the last allocation from each call stack. */
static sd_ids choose_allocations(const scenario *s) {
    sd_interner seen = {.arena = arena};
    sd_ids chosen = {0};
    notes_stacks = true;
    run_with_fault(s, &allocations_left, LONG_MAX);
    notes_stacks = false;
    ck_assert_uint_le(stack_count, SD_LENGTH(stacks));
    for (uint32_t n = 0, id; n < stack_count; n++) {
        assert_ok(sd_intern(&seen, &stacks[n], sizeof *stacks, &id));
        assert_ok(sd_ids_cover(arena, &chosen, 2 * id + 1));
        chosen.at[2 * id] = SD_MIN(chosen.at[2 * id], n);
        chosen.at[2 * id + 1] = n;
    }
    sd_ids_sort_distinct(&chosen);
    return chosen;
}

/* Under ASan a run takes ten times as long, so it sees a sample. */
#ifdef __SANITIZE_ADDRESS__
enum { STRIDE = 7 };
#else
enum { STRIDE = 1 };
#endif

TEST_LOOP(each_allocation_may_fail, SD_LENGTH(SCENARIOS)) {
    prepare(&SCENARIOS[_i]);
    sd_ids chosen = choose_allocations(&SCENARIOS[_i]);
    size_t met = 0;
    for (size_t i = 0; i < chosen.count; i += STRIDE)
        met += STRIDE * run_with_fault(&SCENARIOS[_i], &allocations_left, chosen.at[i]);
    ck_assert_uint_gt(met, SD_MAX(40, chosen.count / 2));
}

TEST_LOOP(each_write_may_fail, SD_LENGTH(SCENARIOS) - FIRST_THAT_WRITES) {
    const scenario *s = &SCENARIOS[FIRST_THAT_WRITES + _i];
    bool database = strstr(s->output, ".db");
    prepare(s);
    long n = 0;
    while (run_with_fault(s, database ? &writes_left : NULL, n))
        n += database ? 1 : BUFSIZ / 2;
    ck_assert_int_gt(n, 0);
}

TEST(a_result_that_cannot_be_written_is_an_error) {
    write_inputs();
    outcome full = shell("specdiff diff old.dve new.dve >/dev/full");
    ck_assert_int_eq(full.code, 2);
    assert_contains(full.err, "cannot write the result: No space left on device");
}
