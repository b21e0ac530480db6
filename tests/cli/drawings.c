/* Two DOT files: what they differ in is either a difference in behaviour, or is named as not read. */
#include "base/hash.h"
#include "base/text.h"
#include "tests/support/test.h"

static const struct {
    const char *old, *new;
    int code;
    const char *shown; /* NULL: nothing is left unread */
} PAIRS[] = {
    {"a -> b [label=\"x/1\"]; b [shape=doublecircle]", "a -> b [label=\"x/1\"]", 1, "accepts"},
    {"a -> b [label=go]", "a -> b [label=go]; b [label=\"b|entry / Beep\"]", 1, "entry / Beep"},
    {"a -> b [label=\"go:1.0\"]; b [label=N]", "a -> b [label=\"go:1.0\"]; b [label=Y]", 1, "output=Y"},
    {"a -> b [label=go]; b [label=Busy]", "a -> b [label=go]; b [label=Idle]", 0,
     "label, which for state b is \"Busy\" in OLD and \"Idle\" in NEW"},
    {"a -> close", "a -> crash", 0, "name, which for state crash"},
    {"a -> b [label=go, guard=\"x<1\"]", "a -> b [label=go]", 0, "guard, which for a -> b is \"x<1\" in OLD and none"},
    {"a -> b; subgraph cluster_0 { label=On; b }", "a -> b; subgraph cluster_0 { label=On; a }", 0, "cluster"},
    {"a -> b; __start0 -> a [label=\"x:=0\"]", "a -> b; __start0 -> a [label=\"x:=1\"]", 0, "initial arrow"},
    {"a -> b; label=v1", "a -> b; label=v2", 0, "for the graph"},
    {"s0 [label=50]; s1 [label=70]; s0 -> s1 [label=go]", "s0 [label=50]; s1 [label=90]; s0 -> s1 [label=go]", 0, "90"},
    {"s0 [label=0]; s1 [label=1]; s0 -> s1 [label=go]", "q7 -> q3 [label=go]", 0, NULL},
};

static outcome diff_of(const char *old, const char *new, const char *options) {
    const char *text;
    assert_ok(sd_format(arena, &text, "digraph { %s }", old));
    write_file("old.dot", text);
    assert_ok(sd_format(arena, &text, "digraph { %s }", new));
    write_file("new.dot", text);
    return shell("specdiff diff old.dot new.dot -q %s", options);
}

TEST_LOOP(no_difference_between_two_drawings_passes_in_silence, SD_LENGTH(PAIRS)) {
    outcome run = diff_of(PAIRS[_i].old, PAIRS[_i].new, "");
    ck_assert_int_eq(run.code, PAIRS[_i].code);
    assert_contains(run.out, PAIRS[_i].shown ? PAIRS[_i].shown : ": No difference.\n");
    ck_assert_int_eq(diff_of(PAIRS[_i].new, PAIRS[_i].old, "--equiv strong").code, PAIRS[_i].code);
}

TEST(what_an_unmatched_state_says_is_named_if_the_other_file_says_it_nowhere) {
    const char *loop = "s0 [color=red]; s0 -> s0 [label=a]";
    outcome run = diff_of(loop, "node [color=red]; s0 -> s1 -> s0 [label=a]", "--equiv strong --json");
    assert_contains(run.out, "\"unread\": []");
    run = diff_of(loop, "s0 [color=red]; s1 [color=blue]; s0 -> s1 -> s0 [label=a]", "--equiv strong --json");
    assert_contains(run.out, "\"unread\": [{\"attribute\": \"color\"");
}

/* A deterministic graph has one matching with a renumbered copy. `changed` picks a state or an edge to repaint. */
static const char *painted(uint64_t seed, uint32_t stride, uint32_t changed) {
    enum { STATES = 7, LABELS = 3 };
    sd_random random = {seed};
    sd_text text = {.arena = arena};
    sd_text_add(&text, "__start0 -> s0;");
    for (uint32_t s = 0, painting = 0; s < STATES; s++) {
        sd_text_printf(&text, "s%u [color=%u];", s * stride % STATES,
                       sd_random_below(&random, 2) ^ (painting++ == changed));
        for (uint32_t l = 0; l < LABELS; l++) {
            uint32_t target = l ? sd_random_below(&random, STATES) : s + 1;
            sd_text_printf(&text, "s%u -> s%u [label=l%u, weight=%u];", s * stride % STATES, target * stride % STATES,
                           l, sd_random_below(&random, 2) ^ (painting++ == changed));
        }
    }
    return text.at;
}

TEST_LOOP(one_changed_attribute_is_found_under_any_numbering, 28) {
    uint32_t stride = 1 + (uint32_t)_i % 6;
    const char *old = painted((uint64_t)_i, 1, SD_NONE);
    assert_contains(diff_of(old, painted((uint64_t)_i, stride, SD_NONE), "").out, ": No difference.\n");
    assert_contains(diff_of(old, painted((uint64_t)_i, stride, (uint32_t)_i), "").out,
                    _i % 4 ? "Not read: weight" : "Not read: color");
}

TEST(stuttering_hides_no_deadlock) {
    write_file("t.dot", "digraph DiskGraph { 1 [style=filled]; 1 -> 2 [label=Go]; 2 -> 2 [style=dashed] }");
    ck_assert_int_eq(shell("specdiff check t.dot --deadlock").code, 1);
    assert_contains(shell("specdiff gen t.dot").out, "2 transitions, 2 labels, 1 deadlock");
}
