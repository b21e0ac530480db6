#include "store/database.h"
#include "base/hash.h"
#include "base/text.h"
#include "tests/support/test.h"

#define STACKS EXAMPLE("stack/stack-atomic.csp") " " EXAMPLE("stack/stack-racy.csp")

static const char *sql(const char *statement) {
    write_file("statement.sql", statement);
    outcome run = shell("sqlite3 run.db <statement.sql");
    ck_assert_str_eq(run.err, "");
    return run.out;
}

static void write_random_lts(const char *path, sd_random *random) {
    static const char *const labels[] = {"a", "b(1)", "b(2)", "tau", "it's"};
    uint32_t states = 2 + sd_random_below(random, 40), edges = sd_random_below(random, 120);
    sd_text text = {.arena = arena};
    sd_text_printf(&text, "des (%u,%u,%u)\n", sd_random_below(random, states), edges, states);
    while (edges--) {
        uint32_t source = sd_random_below(random, states), target = sd_random_below(random, states);
        sd_text_printf(&text, "(%u,\"%s\",%u)\n", source, labels[sd_random_below(random, SD_LENGTH(labels))], target);
    }
    write_file(path, text.at);
}

TEST_LOOP(both_sides_can_be_rebuilt_from_the_views, 12) {
    sd_random random = {(uint64_t)_i};
    write_random_lts("old.aut", &random);
    write_random_lts("new.aut", &random);
    ck_assert_int_eq(
        shell("specdiff diff new.aut old.aut -o run.db; specdiff diff old.aut new.aut -o run.db --append").code, 1);
    for (const char *const *side = (const char *[]){"old", "new", NULL}; *side; side++) {
        const char *stored =
            shell("sqlite3 run.db \"SELECT printf('(%%d,\\\"%%s\\\",%%d)', s.%1$s_id, %1$s_label, t.%1$s_id) "
                  "FROM transitions e JOIN states s ON s.id = source JOIN states t ON t.id = target "
                  "WHERE e.diff_id = 2 AND %1$s_label IS NOT NULL\" | sort",
                  *side)
                .out;
        ck_assert_str_eq(stored, shell("tail -n +2 %s.aut | sort", *side).out);
    }
    ck_assert_str_eq(sql("SELECT count(*) = count(DISTINCT id) FROM transitions;"
                         "SELECT sum(states) = (SELECT count(*) FROM states) FROM fragments;"
                         "SELECT count(*) FROM states s JOIN states p ON p.id = s.new_parent "
                         "WHERE s.new_depth != p.new_depth + 1 OR s.diff_id != p.diff_id"),
                     "1\n1\n0\n");
}

TEST(values_keep_their_types_however_many_there_are) {
    write_file(
        "old.dve",
        "int n = -1; process P { state s; init s; trans s -> s { guard n < 300; effect n = n + 1; }; } system async;");
    write_file(
        "new.dve",
        "byte b; int n = -1; process P { state s; init s; trans s -> s { guard n < 300; effect n = n + 1; }; } system async;");
    shell("specdiff diff old.dve new.dve -o run.db");
    ck_assert_str_eq(
        sql("SELECT old_values ->> 'n', old_values -> 'P', json_type(new_values, '$.b') FROM states WHERE old_id = 301;"
            "SELECT count(DISTINCT new), min(new) FROM variables WHERE name = 'n';"
            "SELECT count(old), count(new) FROM variables WHERE name = 'b'"),
        "300|\"s\"|integer\n302|-1\n0|302\n");
}

TEST(runs_that_append_at_once_all_land) {
    shell("for i in 1 2 3 4; do specdiff diff " STACKS " -o run.db --append & done; wait");
    ck_assert_str_eq(sql("PRAGMA integrity_check; SELECT count(old_id), count(new_id) FROM states GROUP BY diff_id"),
                     "ok\n438|1102\n438|1102\n438|1102\n438|1102\n");
}

static const struct {
    const char *spoil, *message;
} UNUSABLE[] = {
    {"sqlite3 run.db 'PRAGMA user_version = 2'", "format 2, from a newer specdiff"},
    {"rm run.db; sqlite3 run.db 'CREATE TABLE diffs (x)'", "not made by specdiff"},
    {"echo 'some notes of mine, and no database' >run.db", "this is not a database"},
    {"truncate -s 40000 run.db", "the database is damaged"},
    {"head -c 9000 /dev/zero | dd of=run.db bs=1 seek=100 conv=notrunc", "the database is damaged"},
};

TEST_LOOP(a_newer_foreign_or_damaged_database_is_left_untouched, SD_LENGTH(UNUSABLE)) {
    shell("specdiff diff " STACKS " -o run.db; %s; cp run.db copy", UNUSABLE[_i].spoil);
    static const char *const uses[] = {"query run.db blame", "viz run.db -o x.dot",
                                       ("diff " STACKS " -o run.db --append")};
    for (size_t i = 0; i < SD_LENGTH(uses); i++) {
        outcome run = shell("specdiff %s", uses[i]);
        ck_assert_int_eq(run.code, 2);
        assert_contains(run.err, UNUSABLE[_i].message);
        ck_assert_int_eq(shell("cmp run.db copy").code, 0);
    }
}
