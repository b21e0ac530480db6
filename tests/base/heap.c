#include "base/heap.h"
#include "base/hash.h"
#include "tests/support/test.h"

enum { IDS = 40, STEPS = 600 };

/* The reference: an unordered list. */
typedef struct {
    sd_heap_entry at[STEPS];
    size_t count;
} list;

static size_t lowest(const list *l) {
    size_t best = 0;
    for (size_t i = 1; i < l->count; i++)
        if (l->at[i].priority != l->at[best].priority ? l->at[i].priority < l->at[best].priority
                                                      : l->at[i].id < l->at[best].id)
            best = i;
    return best;
}

static bool drop(list *l, uint32_t id) {
    for (size_t i = 0; i < l->count; i++)
        if (l->at[i].id == id) {
            l->at[i] = l->at[--l->count];
            return true;
        }
    return false;
}

static void pop_both(sd_heap *heap, list *l) {
    size_t best = lowest(l);
    ck_assert_uint_eq(sd_heap_top(heap).priority, l->at[best].priority);
    ck_assert_uint_eq(sd_heap_pop(heap), l->at[best].id);
    l->at[best] = l->at[--l->count];
}

/* Few priorities, so that ties are common, from both ends of the range. */
static sd_heap_entry random_entry(sd_random *random) {
    uint32_t id = sd_random_below(random, IDS);
    return (sd_heap_entry){id, sd_random_below(random, 8) - 4};
}

TEST_LOOP(a_plain_heap_pops_by_priority_and_then_by_id, 10) {
    sd_random random = {_i};
    sd_heap heap = {0};
    list l = {0};
    for (int step = 0; step < STEPS; step++) {
        sd_heap_entry entry = l.at[l.count++] = random_entry(&random);
        assert_ok(sd_heap_push(arena, &heap, entry.id, entry.priority));
        if (sd_random_below(&random, 2))
            pop_both(&heap, &l);
    }
    while (l.count)
        pop_both(&heap, &l);
    ck_assert_uint_eq(heap.entries.count, 0);
}

TEST_LOOP(an_indexed_heap_follows_changes_and_removals, 10) {
    sd_random random = {_i};
    sd_heap heap;
    list l = {0};
    assert_ok(sd_heap_new_indexed(arena, IDS, &heap));
    for (int step = 0; step < STEPS; step++) {
        sd_heap_entry entry = random_entry(&random);
        ck_assert_int_eq(sd_heap_has(&heap, entry.id), drop(&l, entry.id));
        if (sd_random_below(&random, 4)) {
            l.at[l.count++] = entry;
            sd_heap_set(&heap, entry.id, entry.priority);
        } else
            sd_heap_remove(&heap, entry.id);
        if (l.count && !sd_random_below(&random, 4))
            pop_both(&heap, &l);
        if (step == STEPS / 2) {
            sd_heap_clear(&heap);
            l.count = 0;
        }
        ck_assert_uint_eq(heap.entries.count, l.count);
    }
}
