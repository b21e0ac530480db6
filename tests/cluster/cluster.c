/* specdiff-mpi as a user runs it, with its ranks on this machine, against `specdiff --engine stream`. */
#include "base/text.h"
#include "tests/support/diffs.h"
#include "tests/support/random_edits.h"

#include <jansson.h>
#include <unistd.h>

/* Over loopback and shared memory only. Open MPI leaks, and its own words on a job that failed are left out. */
#define MPIRUN                                                                                    \
    "ASAN_OPTIONS=detect_leaks=0 timeout 100 mpirun --quiet --allow-run-as-root --oversubscribe " \
    "--mca oob_tcp_if_include lo --mca pml ob1 --mca btl self,vader --mca odls_base_sigkill_timeout 0 "

static outcome on_ranks(int count, const char *arguments) {
    return shell(MPIRUN "-n %d specdiff-mpi %s", count, arguments);
}

/* ---- Answers ---- */

/* Engines may choose different paths of one length. The sample follows those, and a search stops where it finds one. */
static void forget_paths(json_t *json) {
    static const char *const keys[] = {"example", "initial_values", "trace", "notes"};
    const char *key;
    size_t index;
    json_t *value;
    for (size_t k = 0; k < SD_LENGTH(keys); k++)
        json_object_del(json, keys[k]);
    if (json_is_array(json_object_get(json, "steps"))) {
        json_object_set_new(json, "steps", json_integer((json_int_t)json_array_size(json_object_get(json, "steps"))));
        json_object_del(json, "states");
    }
    json_array_foreach(json, index, value) forget_paths(value);
    json_object_foreach(json, key, value) forget_paths(value);
}

static void assert_same_fields(outcome one, outcome other, const char *const *fields) {
    json_t *json[] = {json_loads(one.out, 0, NULL), json_loads(other.out, 0, NULL)};
    ck_assert_msg(one.code == other.code && json[0] && json[1], "%d %.900s\n%d %.900s", one.code, one.err, other.code,
                  other.err);
    forget_paths(json[0]);
    forget_paths(json[1]);
    for (; *fields; fields++) {
        json_t *value[] = {json_object_get(json[0], *fields), json_object_get(json[1], *fields)};
        ck_assert_msg(json_equal(value[0], value[1]), "%s: %.1500s\nis not %.1500s", *fields,
                      json_dumps(value[0], JSON_ENCODE_ANY), json_dumps(value[1], JSON_ENCODE_ANY));
    }
    json_decref(json[0]);
    json_decref(json[1]);
}

/* The named fields are those of `stream`, and the whole output is the same on one rank and on several. */
static void assert_as_stream(int ranks, const char *arguments, const char *const *fields) {
    outcome alone = on_ranks(1, arguments), spread = on_ranks(ranks, arguments);
    ck_assert_int_eq(alone.code, spread.code);
    ck_assert_msg(strcmp(alone.out, spread.out) == 0, "%.1900s\n%.1900s", alone.out, spread.out);
    ck_assert_str_eq(alone.err, spread.err);
    assert_same_fields(spread, shell("specdiff %s --engine stream", arguments), fields);
}

/* Writes old.EXT and new.EXT. */
static void write_random_pair(int seed) {
    sd_random random = {(uint64_t)seed};
    sd_input inputs[SD_SIDES];
    random_pair(seed, &random, inputs);
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        const char *name;
        assert_ok(sd_format(arena, &name, "%s%s", side ? "new" : "old", strrchr(inputs[side].source->name, '.')));
        write_file(name, inputs[side].source->text);
    }
}

TEST_LOOP(a_random_diff_is_that_of_stream, 6) {
    write_random_pair(_i);
    assert_as_stream(2 + _i % 2, "diff old.* new.* --json",
                     (const char *[]){"old", "new", "states", "transitions", "blame", "different", NULL});
}

TEST_LOOP(a_random_check_is_that_of_stream, 3) {
    write_random_pair(_i + 100);
    assert_as_stream(3, "check new.* --deadlock --never 'x == 2 && y == 1' --json", (const char *[]){"results", NULL});
}

/* Its buffer and its terms are interned, each rank meets them in another order, and the levels take many rounds. */
TEST(values_travel_by_their_contents) {
    write_file("m.csp", "channel c 3;\nvar x = 0;\nPut(i) = c!i -> Put((i + 1) % 3) [] c!x -> Put(i);\n"
                        "Get() = c?v -> got.v{x = (x * 7 + v + 1) % 11;} -> Get();\nAll() = Put(0) ||| Get();\n");
    assert_as_stream(3, "gen m.csp --json", (const char *[]){"states", "transitions", "labels", "deadlocks", NULL});
}

TEST(one_rank_writes_the_outputs) {
    outcome run =
        on_ranks(2, "diff " EXAMPLE("stack/stack-atomic.csp") " " EXAMPLE("stack/stack-racy.csp") " -o run.db");
    ck_assert_int_eq(run.code, 1);
    assert_contains(run.out, "Only NEW: a shortest trace, 6 steps");
    ck_assert_str_eq(shell("ls").out, "run.db\n");
    assert_contains(shell("specdiff query run.db blame").out, "Push: ifa");
}

/* ---- Failures ---- */

static void assert_fails_once(outcome run, const char *message) {
    ck_assert_int_eq(run.code, 2);
    ck_assert_str_eq(run.out, "");
    assert_contains(run.err, message);
    ck_assert_ptr_null(strstr(strstr(run.err, message) + 1, message));
    ck_assert_str_eq(shell("ls -A | grep run").out, "");
}

static const char COUNTERS[] =
    "int x, y;\nprocess P { state a; init a; trans\n a -> a { guard x < 30000; effect x = x + 1; },\n"
    " a -> a { guard y < 30000; effect y = y + 1; }; }\nsystem async;\n";

TEST(a_run_time_error_ends_all_ranks_with_its_trace) {
    write_file("old.dve", edited(COUNTERS, "30000=>9"));
    write_file("new.dve", edited(COUNTERS, "x < 30000=>x < 9 && 1 / (x * y - 12) < 5;;30000=>9"));
    outcome run = on_ranks(3, "diff old.dve new.dve -o run.db");
    assert_fails_once(run, "new.dve:3:");
    assert_contains(run.err, "this happens after 7 steps");
}

TEST(one_rank_out_of_memory_ends_all) {
    write_file("m.dve", COUNTERS);
    const char *command = "specdiff-mpi diff m.dve m.dve -o run.db";
    assert_fails_once(shell(MPIRUN "-n 1 %s : -n 1 %s --max-memory 60M", command, command),
                      "rank 1 of 2 ran out of memory");
}

TEST(ranks_must_read_the_same_files) {
    write_file("m.dve", COUNTERS);
    write_file("other.dve", edited(COUNTERS, "30000=>9"));
    assert_fails_once(shell(MPIRUN "-n 1 specdiff-mpi gen m.dve : -n 1 specdiff-mpi gen other.dve"), "different texts");
    outcome run = shell(MPIRUN "-n 1 specdiff-mpi gen m.dve : -n 1 specdiff-mpi gen absent.dve");
    assert_fails_once(run, "absent.dve");
    assert_contains(run.err, "this happened on rank 1 of 2");
}

TEST(it_says_what_it_cannot_do) {
    write_file("m.dve", COUNTERS);
    assert_fails_once(on_ranks(2, "audit m.dve"), "for audit, run specdiff");
    assert_fails_once(on_ranks(2, "diff m.dve m.dve --por -o run.db"), "--por needs the explicit engine");
}

TEST(specdiff_itself_does_not_link_mpi) {
    outcome run = shell("ldd \"$(command -v specdiff)\"");
    assert_contains(run.out, "libsqlite3");
    ck_assert(!strstr(run.out, "libmpi") && !strstr(run.out, "libgccjit"));
}
