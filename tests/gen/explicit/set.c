#include "gen/explicit/set.h"
#include "base/intern.h"
#include "tests/support/test.h"

enum { MOST_SLOTS = 24, STEPS = 4000 };

/* Mostly small, and ever more often not, so that slots widen late and in both directions. */
static int32_t any_value(sd_random *random, uint32_t step) {
    static const int32_t extremes[] = {INT32_MIN, INT32_MAX, -1, 1 << 30};
    uint32_t kind = sd_random_below(random, 4000);
    if (kind < step / 1000)
        return extremes[sd_random_below(random, SD_LENGTH(extremes))];
    if (kind < step / 20)
        return (int32_t)sd_random_below(random, step) - (int32_t)step / 4;
    return (int32_t)sd_random_below(random, 3);
}

TEST_LOOP(a_set_numbers_states_as_a_plain_table_does, 12) {
    sd_random random = {(uint64_t)_i};
    uint32_t slots = 1 + sd_random_below(&random, MOST_SLOTS), hidden = sd_random_below(&random, SD_MIN(slots, 3));
    size_t shown_size = (slots - hidden) * sizeof(int32_t);
    int32_t state[MOST_SLOTS];
    for (uint32_t slot = 0; slot < slots; slot++)
        state[slot] = any_value(&random, 2000);
    sd_state_set set;
    assert_ok(sd_state_set_start(arena, slots, hidden, state, &set));
    sd_interner plain = {.arena = arena};
    int32_t(*kept)[MOST_SLOTS];
    assert_ok(SD_NEW(arena, kept, STEPS));
    for (uint32_t step = 0; step < STEPS; step++) {
        uint32_t found, id, expected;
        state[sd_random_below(&random, slots)] = any_value(&random, step);
        assert_ok(sd_state_set_find(&set, state, &found));
        ck_assert_uint_eq(found, sd_interner_find(&plain, state, shown_size));
        assert_ok(sd_state_set_add(&set, state, &id));
        assert_ok(sd_intern(&plain, state, shown_size, &expected));
        ck_assert_uint_eq(id, expected);
        if (found == SD_NONE)
            memcpy(kept[id], state, sizeof state);
        uint32_t next = sd_random_below(&random, set.count);
        memcpy(state, sd_state_set_get(&set, next), slots * sizeof *state);
        ck_assert_mem_eq(state, kept[next], slots * sizeof *state);
    }
}

TEST(a_large_set_finds_all_its_states_again) {
    enum { COUNT = 450000 };
    sd_state_set set;
    assert_ok(sd_state_set_start(arena, 2, 0, (int32_t[]){0, 0}, &set));
    bool right = true;
    for (int32_t i = 0; i < 2 * COUNT; i++) {
        uint32_t id;
        right &= sd_state_set_add(&set, (int32_t[]){i % COUNT / 512, i % COUNT % 512}, &id) == SD_OK &&
                 id == (uint32_t)i % COUNT;
    }
    ck_assert(right);
    ck_assert_uint_eq(set.packer.words.count, 1);
}
