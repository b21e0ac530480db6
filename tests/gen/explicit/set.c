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

/* Six words, of which each has few values; `late` widens a slot of them. */
static void wide_state(uint32_t n, uint32_t late, int32_t state[MOST_SLOTS]) {
    for (uint32_t slot = 0; slot < MOST_SLOTS; slot++)
        state[slot] = (int32_t)(n >> slot * 20 / MOST_SLOTS & 1) << 14;
    state[n / 50000] += n >= late ? (int32_t)n / -50000 * 99999 : 0;
}

TEST_LOOP(compressed_states_are_found_and_read_after_the_layout_changes, 2) {
    enum { COUNT = 300000, LATE = 160000 };
    int32_t state[MOST_SLOTS] = {0};
    sd_state_set set;
    uint32_t id;
    bool right = true;
    assert_ok(sd_state_set_start(arena, MOST_SLOTS, 0, state, &set));
    assert_ok(sd_team_new(arena, 1 + 2 * (uint32_t)_i, &set.team));
    for (uint32_t n = 0; n < COUNT; n++) {
        wide_state(n, LATE, state);
        right &= sd_state_set_compress(&set) == SD_OK && sd_state_set_add(&set, state, &id) == SD_OK && id == n;
    }
    ck_assert_uint_gt(set.first_plain, COUNT / 2);
    ck_assert_uint_gt(set.archive.changes.count, 1);
    ck_assert_uint_lt(set.archive.bytes, set.first_plain * set.packer.words.count * sizeof(uint64_t) / 4);
    for (uint32_t n = 0; n < COUNT; n += 7) {
        wide_state(n, LATE, state);
        right &= memcmp(sd_state_set_get(&set, n), state, sizeof state) == 0;
        right &= sd_state_set_add(&set, state, &id) == SD_OK && id == n;
    }
    ck_assert(right);
}

TEST(random_states_are_not_compressed) {
    sd_random random = {1};
    int32_t state[8] = {0};
    sd_state_set set;
    bool right = sd_state_set_start(arena, SD_LENGTH(state), 0, state, &set) == SD_OK;
    for (uint32_t n = 0, id; n < 2 * SD_BLOCK_STATES; n++) {
        for (size_t slot = 0; slot < SD_LENGTH(state); slot++)
            state[slot] = (int32_t)sd_random_below(&random, 1 << 30);
        right &= sd_state_set_compress(&set) == SD_OK && sd_state_set_add(&set, state, &id) == SD_OK;
    }
    ck_assert(right && set.next_compression && !set.first_plain);
}

/* Some seeds crowd the hashes at the two ends, so that runs are long and wrap round. */
TEST_LOOP(a_table_keeps_its_cells_as_it_grows_by_any_factor, 24) {
    sd_random random = {(uint64_t)_i};
    sd_state_table table = {.size = 500 + sd_random_below(&random, 100000)};
    uint32_t count = (uint32_t)table.size / 4 * 3, *hashes, found = 0;
    sd_team *team;
    assert_ok(SD_NEW(arena, table.cells, table.size));
    assert_ok(SD_NEW(arena, hashes, count));
    assert_ok(sd_team_new(arena, 1 + (uint32_t)_i % 4, &team));
    for (uint32_t id = 0; id < count; id++) {
        hashes[id] = _i % 3 == 0 && id < 300 ? id - 200 : (uint32_t)sd_random_next(&random);
        size_t i = sd_table_home(table, hashes[id]);
        while (table.cells[i])
            i = sd_table_after(table, i);
        table.cells[i] = sd_table_cell(hashes[id], 0, id);
    }
    assert_ok(sd_table_grow(arena, &table, table.size + table.size / (1 + (size_t)_i % 8), team));
    for (uint32_t id = 0; id < count; id++)
        for (size_t i = sd_table_home(table, hashes[id]); table.cells[i]; i = sd_table_after(table, i))
            found += sd_table_id(table.cells[i]) == id;
    ck_assert_uint_eq(found, count);
    for (size_t i = 0; i < table.size; i++)
        found -= table.cells[i] != 0;
    ck_assert_uint_eq(found, 0);
}
