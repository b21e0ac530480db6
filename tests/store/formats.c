/* formats/N.db was written in format N, and is never written again. It holds a diff of two models, one of two Mealy
 * machines and a sweep; formats/N.txt is what formats/N.sql, which reads every view, said of it then. */
#include "query/query.h"
#include "tests/support/test.h"

TEST_LOOP(a_database_of_each_format_opens_whole, SD_FORMAT_VERSION) {
    ck_assert_int_eq(shell("cp '" SOURCE_DIR "'/tests/store/formats/%d.* .; mv *.db run.db", _i + 1).code, 0);
    outcome run = shell("specdiff diff " EXAMPLE(
        "stack/stack-atomic.csp") " /dev/null -o run.db --append >screen;"
                                  "while read -r sql; do specdiff query run.db --format csv --sql \"$sql\"; done <$(ls *.sql) | diff - *.txt");
    ck_assert_str_eq(run.err, "");
    ck_assert_msg(run.code == 0, "%.2000s", run.out);

    sd_named_queries all;
    assert_ok(sd_query_list(arena, &all));
    for (size_t i = 0; i < all.count; i++)
        if (!strstr(all.at[i].sql, "(required)") && !strstr(all.at[i].sql, "-- from:"))
            ck_assert_str_eq(shell("specdiff query run.db %s --diff 1", all.at[i].name).err, "");
    ck_assert_str_eq(shell("for d in 1 2 3 4 5; do specdiff viz run.db --diff $d -o x.dot -o x.html; done").err, "");
    ck_assert_int_eq(shell("specdiff query run.db blame --diff 5 | grep -q stack-atomic").code, 0);
}
