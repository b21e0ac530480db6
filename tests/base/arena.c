#include "base/intern.h"
#include "tests/support/test.h"

static void count_down(void *counter) {
    --*(int *)counter;
}

TEST(a_scratch_arena_runs_deferred_calls_when_its_scope_ends) {
    int open = 2;
    {
        SD_SCRATCH(outer);
        sd_arena inner = {0};
        assert_ok(sd_defer(&outer, count_down, &open));
        assert_ok(sd_defer(&inner, count_down, &open));
        sd_arena_adopt(&outer, &inner);
        sd_arena_free(&inner);
        ck_assert_int_eq(open, 2);
    }
    ck_assert_int_eq(open, 0);
}

TEST(vectors_keep_their_contents_while_neighbours_move) {
    sd_ids up = {0}, down = {0};
    for (uint32_t i = 0; i < 2000000; i++) {
        assert_ok(SD_PUSH(arena, up, i));
        assert_ok(SD_PUSH(arena, down, ~i));
    }
    sd_release(arena, down.at);
    ck_assert_uint_eq(up.at[0] + up.at[1999999], 1999999);
}

TEST(a_size_that_overflows_is_refused) {
    uint64_t *cells;
    ck_assert_int_eq(SD_NEW(arena, cells, SIZE_MAX / 4), SD_NO_MEMORY);
}

TEST(interning_numbers_keys_by_first_use_and_never_moves_them) {
    sd_interner interner = {.arena = arena};
    uint32_t id;
    ck_assert_uint_eq(sd_interner_find_text(&interner, ""), SD_NONE);
    assert_ok(sd_intern_text(&interner, "", &id));
    const void *first = sd_interned(&interner, 0);
    for (uint32_t i = 0; i < 3000; i++) {
        uint32_t key = i % 1000 * 7;
        assert_ok(sd_intern(&interner, &key, sizeof key, &id));
        ck_assert_uint_eq(id, i % 1000 + 1);
    }
    ck_assert_ptr_eq(sd_interned(&interner, 0), first);
    ck_assert_uint_eq(sd_interner_find_text(&interner, ""), 0);
}
