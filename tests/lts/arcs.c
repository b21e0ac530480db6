#include "lts/arcs.h"
#include "base/hash.h"
#include "tests/support/test.h"

enum { KEYS = 6, TARGETS = 5, MOST = 120 };

/* Sorted random arcs, and the reference: how often each was drawn. */
typedef struct {
    sd_arc at[MOST];
    uint32_t count, times[KEYS][TARGETS];
} sample;

static sd_arcs draw(sd_random *random, uint32_t count, sample *out) {
    *out = (sample){.count = count};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t key = sd_random_below(random, KEYS), target = sd_random_below(random, TARGETS);
        out->at[i] = sd_arc_of(key, target);
        out->times[key][target]++;
    }
    sd_arcs_sort(out->at, count);
    return sd_arcs_row(out->at, (uint32_t[]){0, count}, 0);
}

TEST_LOOP(sorted_arcs_are_found_where_counting_puts_them, 24) {
    sd_random random = {_i};
    sample s;
    sd_arcs arcs = draw(&random, _i < 6 ? _i : 5 * _i, &s);
    const sd_arc *next = s.at;
    for (uint32_t key = 0; key < KEYS; key++) {
        const sd_arc *first = next;
        for (uint32_t target = 0; target < TARGETS; target++) {
            sd_arc arc = sd_arc_of(key, target);
            ck_assert_ptr_eq(sd_arcs_seek(arcs, arc), next);
            for (uint32_t i = 0; i < s.times[key][target]; i++, next++)
                ck_assert(sd_arc_key(*next) == key && sd_arc_target(*next) == target && sd_arcs_have(arcs, arc, i));
            ck_assert(!sd_arcs_have(arcs, arc, s.times[key][target]));
        }
        sd_arcs with_key = sd_arcs_with_key(arcs, key), between = sd_arcs_between(arcs, key, key + 1);
        ck_assert(with_key.begin == first && with_key.end == next && between.begin == first && between.end == next);
        for (SD_EACH_ARC(arc, with_key))
            ck_assert_ptr_eq(arc, first++);
        ck_assert_ptr_eq(first, next);
    }
    size_t distinct = sd_arcs_sort_distinct(s.at, s.count), seen = 0;
    for (uint32_t key = 0; key < KEYS; key++)
        for (uint32_t target = 0; target < TARGETS; target++)
            if (s.times[key][target])
                ck_assert_uint_eq(s.at[seen++], sd_arc_of(key, target));
    ck_assert_uint_eq(distinct, seen);
}

TEST(inclusion_of_arcs_counts_repeats) {
    sd_random random = {0};
    int included = 0;
    for (int round = 0; round < 400; round++) {
        sample a, b;
        sd_arcs part = draw(&random, round % 8, &a), whole = draw(&random, round % 61, &b);
        bool expected = true;
        for (uint32_t key = 0; key < KEYS; key++)
            for (uint32_t target = 0; target < TARGETS; target++)
                expected &= a.times[key][target] <= b.times[key][target];
        ck_assert_int_eq(sd_arcs_within(part, whole), expected);
        included += expected;
    }
    ck_assert(included > 80 && included < 320);
}
