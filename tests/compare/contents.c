/* The contents diff of random models and edits, by both engines, against one that is worked out from the two LTSs. */
#include "base/intern.h"
#include "compare/versions/versions.h"
#include "tests/support/checking.h"
#include "tests/support/diffs.h"
#include "tests/support/random_models.h"

enum { MOST_STATES = 3000, SEEDS = 100 };

/* ---- Edits ---- */

/* Each is "from=>to", at one place; with a star before it, everywhere. */
static const char *const any_edits[] = {"== =>!= ",     "<= =>< ", " = 1=> = 2",   " = 0=> = 1",
                                        " + 1)=> + 2)", "&&=>||",  "*own1=>mine1", "*a[=>cells["};
static const char *const dve_edits[] = {
    "byte x,=>byte x = 1,",
    "byte own1;=>int own1;",
    "byte own0;=>byte own0, idle = 2;",
    "init s0;=>init s1;",
    "init s0; trans=>init s0; commit s1; trans",
    " commit s1;=>",
    "-> s1=>-> s0",
    "-> s0=>-> s3",
    "queue[2]=>queue[1]",
    " sync go!;=>",
    "trans=>trans s0 -> s1 {},",
    "*s1=>busy",
    "*P1=>Q",
    "system=>process Z { state a, b; init a; trans a -> b { guard x == 1; }; } system"};
static const char *const csp_edits[] = {"var x = 0=>var x = 1", "ifa=>if",          "if (true) {=>atomic{",
                                        "atomic{=>if (true) {", " [] => <> ",       "Stop=>Skip",
                                        "queue 1=>queue 2",     "(f -> =>(e.0 -> ", "(work0 -> =>(work0 -> f -> ",
                                        " || => ||| ",          "*P0_1=>Other",     "*work1=>toil"};
static const char *const promela_edits[] = {"byte x,=>byte x = 1,",
                                            "byte own0=>bit own0",
                                            "byte own1=>short own1",
                                            "atomic {=>{",
                                            "d_step=>atomic",
                                            " :: else fi=> fi",
                                            " fi\n=> :: else fi\n",
                                            " od=> :: timeout; x = 0 od",
                                            "timeout=>true",
                                            "here:=>end: here:",
                                            "here:=>progress: here:",
                                            "here:=>here: skip;",
                                            "queue = [2]=>queue = [1]",
                                            "*queue=>line",
                                            "*P1=>Q"};

static const char *promela(uint64_t seed) {
    return random_promela(seed, false);
}

typedef struct {
    const char *name;
    const char *(*model)(uint64_t seed);
    const char *const *edits;
    uint32_t edit_count;
    const char *constant; /* declares THREE */
} language;

static const language languages[] = {{"m.dve", random_dve, dve_edits, SD_LENGTH(dve_edits), "const byte THREE = 3;\n"},
                                     {"m.csp", random_csp, csp_edits, SD_LENGTH(csp_edits), "#define THREE 3;\n"},
                                     {"m.pml", promela, promela_edits, SD_LENGTH(promela_edits), "#define THREE 3\n"}};

static const char *edited_once(const char *text, const char *edit, sd_random *random) {
    const char *arrow = strstr(edit, "=>");
    size_t length = (size_t)(arrow - edit);
    const char *from = sd_copy_text(arena, edit + (*edit == '*'), length - (*edit == '*')), *chosen = NULL;
    uint32_t count = 0;
    for (const char *at = text; (at = strstr(at, from)); at++)
        chosen = sd_random_below(random, ++count) ? chosen : at;
    if (!chosen || *edit == '*')
        return chosen ? edited(text, edit + 1) : NULL;
    assert_ok(sd_format(arena, &text, "%.*s%s%s", (int)(chosen - text), text, arrow + 2, chosen + length));
    return text;
}

static const char *random_edit(const language *l, const char *text, sd_random *random) {
    for (;;) {
        uint32_t kind = sd_random_below(random, 12);
        const char *edit = !kind      ? (strstr(text, "THREE =") ? "THREE = 3=>THREE = 2" : "THREE 3=>THREE 2")
                           : kind < 5 ? any_edits[sd_random_below(random, SD_LENGTH(any_edits))]
                                      : l->edits[sd_random_below(random, l->edit_count)];
        const char *result = edited_once(text, edit, random);
        if (result)
            return result;
    }
}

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

static bool is_small(const sd_input *input) {
    sd_extent size;
    sd_status status =
        sd_count_input(arena, input, &(sd_gen_options){.max_states = MOST_STATES, .threads = 1}, &size, err);
    return status == SD_OK && size.complete;
}

/* Tries seeds until both versions load, run and are small. */
static void random_pair(int number, sd_random *random, sd_input out[SD_SIDES]) {
    const language *l = &languages[number % (int)SD_LENGTH(languages)];
    do {
        const char *old;
        assert_ok(sd_format(arena, &old, "%s%s", l->constant, l->model(sd_random_next(random))));
        old = strstr(old, "% 3") ? edited(old, "% 3=>% THREE") : old;
        const char *new = random_edit(l, old, random);
        new = sd_random_below(random, 4) ? new : random_edit(l, new, random);
        bool is_reversed = sd_random_below(random, 2);
        out[is_reversed] = *input_named(l->name, old);
        out[!is_reversed] = *input_named(l->name, new);
    } while (!is_small(&out[SD_OLD]) || !is_small(&out[SD_NEW]));
}

static sd_compare_options random_question(sd_random *random) {
    return (sd_compare_options){.equivalence = sd_random_below(random, SD_EQUIV_LANGUAGE + 1),
                                .includes = SD_INCLUDES_OLD + sd_random_below(random, 2),
                                .by = sd_random_below(random, SD_BY_DIVERGENCES + 1)};
}

TEST_LOOP(the_engines_agree_on_random_edits, SEEDS *SD_LENGTH(languages)) {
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
