/* Edits, renames and blame in Promela. */
#include "tests/support/diffs.h"

static const char model[] = "#define N 2\n"
                            "#define GIVE(v) v = 0; turn = 1 - turn\n"
                            "mtype = { ping, pong };\n"
                            "typedef Slot { mtype kind; byte count }\n"
                            "chan wire = [1] of { mtype };\n"
                            "byte busy, other, turn; Slot slot[2];\n"
                            "inline take(v) {\n"
                            "  atomic { v == 0 -> v = 1 }\n"
                            "}\n"
                            "inline pause() { skip }\n"
                            "active [2] proctype user() {\n"
                            "  mtype got;\n"
                            "again:\n"
                            "  take(busy);\n"
                            "  wire!ping;\n"
                            "  wire?got;\n"
                            "  for (other : 1 .. N) {\n"
                            "    slot[_pid].kind = got\n"
                            "  }\n"
                            "  printf(\"user got it\");\n"
                            "  GIVE(busy);\n"
                            "  goto again\n"
                            "}\n"
                            "active proctype idle() { take(busy); pause(); busy = 0 }\n";

static const sd_diff *diff_after(const char *edit) {
    return diff_of(lts_from("a.pml", model, NULL), lts_from("b.pml", edited(model, edit), NULL), NULL);
}

static const struct {
    const char *edit, *renames;
} renames[] = {
    {"busy=>held", "variable busy=held"},
    {"mtype got=>mtype seen;;?got=>?seen;;= got=>= seen", "variable user.got=user.seen"},
    {"slot=>cell", "variable slot=cell"},
    {"wire=>line", "channel wire=line"},
    {"ping=>hello", "event ping=hello"},
    {"proctype user=>proctype client", "process user=client"},
    {"take=>lock", "constant take=lock"},
    {"again=>top", "location user.again=user.top"},
    {"take(v)=>take(w);;v == 0 -> v=>w == 0 -> w", ""},
};

TEST_LOOP(a_rename_is_no_edit_and_keeps_every_state, SD_LENGTH(renames)) {
    const sd_diff *diff = diff_after(renames[_i].edit);
    ck_assert_str_eq(renames_of(diff), renames[_i].renames);
    ck_assert_str_eq(edits_of(diff), "");
    ck_assert_uint_eq(diff->state_counts[SD_SAME], diff->lts[SD_OLD]->state_count);
}

static const struct {
    const char *edit, *edits;
    uint32_t blamed;
} edits[] = {
    {"wire!ping=>wire!pong", "15>15 wire!pong in user", 15},
    /* An edit to an inline or a macro is found once, where it was made. */
    {"v = 1 }=>v = 2 }", "8>8 busy = 2 in user", 8},
    {"v = 1 }=>v = 1 }; skip", "8>8 skip added in user", 8},
    {"v = 0; turn=>v = 0; skip; turn", "2>2 constant GIVE", 2},
    {"N 2=>N 3", "1>1 constant N from 2 to 3", 17},
    /* So is one to a call. */
    {"  take(busy)=>  take(turn)", "14>14 again: take(turn) in user", 14},
    {"pause(); busy=>take(turn); busy", "24>24 pause() became take(turn) in idle", 24},
    {"  wire!ping=>  pause(); wire!ping", "15>15 pause() added in user", 15},
    {"1 .. N=>0 .. N", "17>17 for (other : 0 .. 2) in user", 17},
    {"  goto again=>  skip; goto again", "22>22 skip added in user", 22},
};

TEST_LOOP(an_edit_is_found_and_blamed_where_it_was_made, SD_LENGTH(edits)) {
    const sd_diff *diff = diff_after(edits[_i].edit);
    ck_assert_str_eq(edits_of(diff), edits[_i].edits);
    ck_assert(diff->blame.count && diff->blame.at[0].edited);
    ck_assert_uint_eq(diff->blame.at[0].span.line, edits[_i].blamed);
}

TEST(moving_a_label_is_an_edit) {
    const sd_diff *diff = diff_after("again:=>;;  wire!ping=>again: wire!ping");
    assert_contains(edits_of(diff), "again: wire!ping");
    ck_assert(diff->blame.count && diff->blame.at[0].edited);
}
