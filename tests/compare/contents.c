/* The contents diff of random models and edits, by both engines, against one that is worked out from the two LTSs. */
#include "base/intern.h"
#include "compare/versions/versions.h"
#include "tests/support/checking.h"
#include "tests/support/diffs.h"
#include "tests/support/random_edits.h"

enum { SEEDS = 100 };

/* ---- The reference ---- */

typedef struct {
    uint64_t states, transitions, frontier, deadlocks; /* the first two and the last of both sides */
    bool starts_differ;
} overlap;

static bool is_shared(const sd_diff *diff, uint32_t side, const sd_attribute *attribute) {
    for (uint32_t a = 0; a < diff->attribute_count; a++)
        if (diff->attributes[a].attribute[side] == attribute)
            return true;
    return false;
}

/* Numbers each state by what it holds. One in which a variable of its own has left its start value is its side's. */
static uint32_t *number_states(const sd_diff *diff, uint32_t side, sd_interner *contents) {
    const sd_lts *lts = diff->lts[side];
    uint32_t *number, *key, length = diff->attribute_count + 1;
    assert_ok(SD_NEW(arena, number, lts->state_count));
    assert_ok(SD_NEW(arena, key, length));
    for (uint32_t s = 0; s < lts->state_count; s++) {
        key[0] = 0;
        for (const sd_attribute *a = lts->attributes; a < lts->attributes + lts->attribute_count; a++)
            if (sd_cell(a, s) != sd_cell(a, lts->initial) && !is_shared(diff, side, a))
                key[0] = 2 * s + side + 1;
        for (uint32_t a = 0; a < diff->attribute_count; a++)
            key[a + 1] = diff->attributes[a].code[side][sd_cell(diff->attributes[a].attribute[side], s)];
        if (sd_intern(contents, key, length * sizeof *key, &number[s]) != SD_OK)
            ck_abort();
    }
    return number;
}

static uint32_t count_alike(const sd_diff *diff, uint32_t side, uint32_t state, uint32_t end, const uint32_t *number,
                            const char *label, uint32_t target) {
    const sd_lts *lts = diff->lts[side];
    uint32_t count = 0;
    for (SD_EACH_EDGE(e, lts, state))
        count += e < end && number[lts->edges[e].target] == target &&
                 strcmp(diff->labels[side][lts->edges[e].label], label) == 0;
    return count;
}

static overlap plain_overlap(const sd_diff *diff) {
    const sd_lts *old = diff->lts[SD_OLD], *new = diff->lts[SD_NEW];
    sd_interner contents = {.arena = arena};
    const uint32_t *old_number = number_states(diff, SD_OLD, &contents);
    ck_assert_uint_eq(sd_interner_count(&contents), old->state_count); /* so a number is an old state */
    const uint32_t *new_number = number_states(diff, SD_NEW, &contents);
    overlap o = {.starts_differ = new_number[new->initial] != old->initial};
    for (uint32_t s = 0; s < new->state_count; s++) {
        uint32_t partner = new_number[s];
        if (partner >= old->state_count)
            continue;
        o.states++;
        o.deadlocks += sd_lts_is_deadlock(old, partner) && sd_lts_is_deadlock(new, s);
        o.frontier += sd_lts_degree(old, partner) + sd_lts_degree(new, s);
        for (SD_EACH_EDGE(e, new, s)) {
            const char *label = diff->labels[SD_NEW][new->edges[e].label];
            uint32_t target = new_number[new->edges[e].target];
            o.transitions += count_alike(diff, SD_NEW, s, e, new_number, label, target) <
                             count_alike(diff, SD_OLD, partner, SD_NONE, old_number, label, target);
        }
    }
    o.frontier -= 2 * o.transitions;
    return o;
}

/* ---- Comparing ---- */

static const sd_comparison *compared(const sd_input inputs[SD_SIDES], sd_engine_kind engine,
                                     sd_compare_options options) {
    sd_comparison *c;
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        options.gen[side].engine = engine;
        options.gen[side].threads = 1;
    }
    options.diff.threads = 1;
    assert_ok(sd_compare(arena, inputs, &options, &c, err));
    return c;
}

static uint32_t visible_length(const sd_witness *witness) {
    uint32_t count = 0;
    for (uint32_t i = 0; witness && i < witness->path[witness->side].count; i++)
        count += strcmp(witness->path[witness->side].steps[i].label, SD_TAU) != 0;
    return count;
}

static void assert_same_counts(const sd_comparison *c, const sd_comparison *whole) {
    overlap wanted = plain_overlap(whole->diff);
    sd_counts counts = sd_counts_of(c);
    uint64_t blamed = 0;
    ck_assert_uint_eq(counts.states[SD_SAME].value, wanted.states);
    ck_assert_uint_eq(counts.transitions[SD_SAME].value, wanted.transitions);
    for (size_t i = 0; i < c->diff->blame.count; i++)
        blamed += c->diff->blame.at[i].transitions.value;
    ck_assert(wanted.starts_differ ? blamed > wanted.frontier : blamed == wanted.frontier);
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        const sd_size *size = &whole->size[side];
        ck_assert(c->size[side].states == size->states && c->size[side].transitions == size->transitions);
        ck_assert(c->size[side].labels == size->labels && c->size[side].deadlocks == size->deadlocks);
        ck_assert_uint_eq(counts.states[SD_REMOVED + side].value, size->states - wanted.states);
        ck_assert_uint_eq(counts.transitions[SD_REMOVED + side].value, size->transitions - wanted.transitions);
        ck_assert_uint_eq(c->only[side].deadlocks, size->deadlocks - wanted.deadlocks);
        ck_assert_int_eq(c->only[side].deadlock_trace != NULL, c->only[side].deadlocks > 0);
        ck_assert_uint_eq(c->diff->only_labels[side].count, whole->diff->only_labels[side].count);
    }
}

static void assert_never_contradicts(const sd_comparison *c, const sd_comparison *whole) {
    ck_assert(c->different == SD_UNKNOWN || whole->different == SD_UNKNOWN || c->different == whole->different);
    ck_assert(c->equivalent == SD_UNKNOWN || c->equivalent == whole->equivalent);
    ck_assert(c->included == SD_UNKNOWN || c->included == whole->included);
    for (uint32_t side = 0; side < SD_SIDES; side++)
        ck_assert(c->only[side].has_trace == SD_UNKNOWN || c->only[side].has_trace == whole->only[side].has_trace);
}

static void assert_same_witnesses(const sd_comparison *c, const sd_comparison *whole) {
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        const sd_witness *witness = c->only[side].witness;
        ck_assert_int_eq(c->only[side].has_trace, whole->only[side].has_trace);
        ck_assert_uint_eq(visible_length(witness), visible_length(whole->only[side].witness));
        ck_assert(!witness || witness->shortest);
    }
}

static sd_compare_options random_question(sd_random *random) {
    return (sd_compare_options){.equivalence = sd_random_below(random, SD_EQUIV_LANGUAGE + 1),
                                .includes = SD_INCLUDES_OLD + sd_random_below(random, 2),
                                .by = sd_random_below(random, SD_BY_DIVERGENCES + 1)};
}

TEST_LOOP(the_engines_agree_on_random_edits, 3 * SEEDS) {
    sd_random random = {(uint64_t)_i};
    sd_input inputs[SD_SIDES];
    random_pair(_i, &random, inputs);
    sd_compare_options options = random_question(&random);
    const sd_comparison *whole = compared(inputs, SD_ENGINE_EXPLICIT, options);
    const sd_comparison *stream = compared(inputs, SD_ENGINE_STREAM, options);
    const sd_comparison *symbolic = compared(inputs, SD_ENGINE_SYMBOLIC, options);
    const sd_comparison *both[] = {stream, symbolic};
    for (size_t i = 0; i < SD_LENGTH(both); i++) {
        assert_same_counts(both[i], whole);
        assert_never_contradicts(both[i], whole);
        assert_same_witnesses(both[i], whole);
    }
    for (size_t i = 0; i < stream->diff->blame.count; i++)
        ck_assert_uint_eq(stream->diff->blame.at[i].transitions.value, symbolic->diff->blame.at[i].transitions.value);
}

TEST_LOOP(observed_values_never_get_a_wrong_answer, SEEDS) {
    sd_random random = {(uint64_t)_i + 1000};
    sd_input inputs[SD_SIDES];
    random_pair(_i, &random, inputs);
    sd_compare_options options = random_question(&random);
    options.gen[SD_OLD].observe = options.gen[SD_NEW].observe = names_of("x y");
    assert_never_contradicts(compared(inputs, SD_ENGINE_STREAM + _i % 2, options),
                             compared(inputs, SD_ENGINE_EXPLICIT, options));
}
