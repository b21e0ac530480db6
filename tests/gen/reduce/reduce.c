/* What the reductions must keep, on random models of both languages, and what they must save. */
#include "gen/reduce/reduce.h"

#include "base/text.h"
#include "gen/explicit/explore.h"
#include "lang/open.h"
#include "model/input.h"
#include "tests/support/random_models.h"
#include "tests/support/test.h"

static const sd_source *source_of(sd_arena *memory, const char *name, const char *text) {
    sd_source *source = sd_alloc(memory, 1, sizeof *source);
    *source = (sd_source){name, text, strlen(text)};
    return source;
}

static const sd_model *model_of(sd_arena *memory, const char *name, const char *text, const char *dropped) {
    sd_gen_options options = {.drop = {&dropped, dropped != NULL, 1}};
    sd_input input;
    const sd_model *model;
    assert_ok(sd_input_from(memory, source_of(memory, name, text), NULL, &input, err));
    ck_assert_msg(sd_input_model(memory, &input, &options, &model, err) == SD_OK, "%s: %s\n%s", err->place,
                  err->message, text);
    return model;
}

static sd_size size_of(const sd_model *model, sd_por por, uint64_t max_states) {
    SD_SCRATCH(scratch);
    sd_size size;
    assert_ok(sd_explore(&scratch, model, &(sd_gen_options){.por = por, .threads = 1, .max_states = max_states}, &size,
                         NULL, err));
    return size;
}

/* A reduced state space is part of the full one, so as many deadlocks are the same deadlocks. */
static void check_random_models(const char *name, const char *(*random_model)(uint64_t), const char *dropped,
                                uint64_t first, uint64_t count) {
    uint64_t with_deadlocks = 0, reduced[SD_POR_SLEEP + 1] = {0};
    for (uint64_t seed = first; seed < first + count; seed++) {
        SD_SCRATCH(scratch);
        const char *text = random_model(seed);
        const sd_model *model = model_of(&scratch, name, text, seed % 5 ? NULL : dropped);
        sd_size full = size_of(model, SD_POR_NONE, 3000);
        with_deadlocks += full.deadlocks > 0;
        for (sd_por por = SD_POR_LOCAL; por <= SD_POR_SLEEP && full.complete; por++) {
            sd_size size = size_of(model, por, 0);
            ck_assert_msg(size.deadlocks == full.deadlocks && (por != SD_POR_SLEEP || size.states == full.states),
                          "reduction %d, seed %d:\n%s", por, (int)seed, text);
            reduced[por] += size.transitions < full.transitions;
        }
    }
    ck_assert_uint_gt(with_deadlocks, count / 10);
    for (sd_por por = SD_POR_LOCAL; por <= SD_POR_SLEEP; por++)
        ck_assert_uint_gt(reduced[por], count / 20);
}

TEST_LOOP(every_reduction_keeps_every_deadlock_of_dve, 3) {
    check_random_models("m.dve", random_dve, "P1.s0.*", 200 * (uint64_t)_i, 200);
}

TEST_LOOP(every_reduction_keeps_every_deadlock_of_csp, 3) {
    check_random_models("m.csp", random_csp, "e.1", 100 * (uint64_t)_i, 100);
}

/* Once A has stopped, B's term may take its slot, since it fits A's text with `v` unknown. There B still reads x, which
 * A never does, and so conflicts with T. */
static const char *operand_that_changes_slots(uint64_t seed) {
    static const char *const steps[] = {"set{y = %s;} ->", "[%s == 0] set{y = 1;} ->",
                                        "if (%s == 0) {Skip} else {Stop};", "set{a[%s] = 1; y = a[0];} ->",
                                        "queue!%s -> queue?u{y = u;} ->"};
    static const char *const ends[] = {"Loop()", "Stop", "Skip", "e -> Loop()"};
    static const char *const starts[] = {"c?w ->", "c?w -> e ->", "go ->"};
    static const char *const systems[] = {"(A() ||| B()) || T()", "A() ||| B() ||| T()", "T() ||| A() ||| B()"};
    const char *step = steps[seed % 5], *end = ends[seed / 5 % 4], *own, *other, *text;
    assert_ok(sd_format(arena, &own, step, "v"));
    assert_ok(sd_format(arena, &other, step, "x"));
    assert_ok(
        sd_format(arena, &text,
                  "var x; var y; var a[2]; channel c 0; channel queue 1; Loop() = [y == 0] ok -> Loop();\n"
                  "A() = (c?v -> (%s %s)) [] c!0 -> Stop; B() = %s (%s %s); T() = flip{x = 1;} -> Stop; S() = %s;",
                  own, end, starts[seed / 20 % 3], other, end, systems[seed / 60 % 3]));
    return text;
}

TEST_LOOP(an_operand_keeps_its_conflicts_in_another_s_slot, 180) {
    const char *text = operand_that_changes_slots((uint64_t)_i);
    const sd_model *model = model_of(arena, "m.csp", text, NULL);
    sd_size full = size_of(model, SD_POR_NONE, 0);
    for (sd_por por = SD_POR_LOCAL; por <= SD_POR_SLEEP; por++) {
        sd_size size = size_of(model, por, 0);
        ck_assert_msg(size.deadlocks == full.deadlocks && (por != SD_POR_SLEEP || size.states == full.states),
                      "reduction %d:\n%s", por, text);
    }
}

static int32_t value_after(sd_stepper *stepper, const sd_atom *atom, int32_t *state, const sd_moves *moves, size_t m) {
    int32_t value;
    sd_move_apply(moves, &moves->moves.at[m], state);
    assert_ok(stepper->model->ops->evaluate(stepper, atom, state, &value, err));
    return value;
}

/* Walks through the model, and counts the states that were reduced. */
static int check_visibility(sd_arena *memory, const sd_model *model, const char *expression, sd_por por) {
    sd_atom atom;
    const sd_reduction *reduction;
    sd_stepper *stepper;
    sd_reducer *reducer;
    sd_moves moves = {.arena = memory};
    assert_ok(model->ops->compile(model, memory, source_of(memory, "atom", expression), false, &atom, err));
    assert_ok(sd_reduction_new(memory, model, por, &atom, 1, &reduction, err));
    assert_ok(model->ops->new_stepper(model, memory, &stepper));
    assert_ok(sd_reducer_new(memory, reduction, stepper, &reducer));
    size_t bytes = model->slot_count * sizeof(int32_t);
    int32_t *state = memcpy(sd_alloc(memory, 1, bytes), model->initial, bytes), *next = sd_alloc(memory, 1, bytes),
            before;
    int reduced = 0;
    for (size_t step = 0; step < 30; step++) {
        assert_ok(model->ops->evaluate(stepper, &atom, state, &before, err));
        assert_ok(model->ops->moves(stepper, state, &moves, err));
        size_t all = moves.moves.count;
        if (!all)
            break;
        assert_ok(sd_reducer_choose(reducer, state, &moves));
        reduced += moves.moves.count < all;
        for (size_t m = 0; moves.moves.count < all && m < moves.moves.count; m++)
            ck_assert_int_eq(value_after(stepper, &atom, memcpy(next, state, bytes), &moves, m), before);
        assert_ok(model->ops->moves(stepper, state, &moves, err));
        sd_move_apply(&moves, &moves.moves.at[step * step % all], state);
    }
    return reduced;
}

TEST(a_reduced_state_has_no_move_that_changes_what_is_visible) {
    static const char *const expressions[] = {"P0.s1", "P0.s0 + P1.s1 > 1", "x == 1 || !(P1->own1 < 2)",
                                              "a[y % 2] != 0"};
    int reduced = 0;
    for (uint64_t seed = 0; seed < 200; seed++) {
        SD_SCRATCH(scratch);
        const sd_model *model = model_of(&scratch, "m.dve", random_dve(seed), NULL);
        reduced += check_visibility(&scratch, model, expressions[seed % 4], seed % 3 ? SD_POR_STUBBORN : SD_POR_LOCAL);
    }
    ck_assert_int_gt(reduced, 200);
}

/* Neither half of the rendezvous makes T's guard true by itself, and the receiver seems to make it false. */
TEST(a_rendezvous_enables_by_what_both_sides_leave_behind) {
    const char *text =
        "byte x = 1, y, z, last; channel k;"
        "process U { state a, b; init a; trans a -> b { effect last = 1; }; }"
        "process T { state a, b; init a; trans a -> b { guard (y == 1 && x == 1) || z; effect last = 2; }; }"
        "process S { state a, b; init a; trans a -> b { guard x == 1; sync k!; effect x = 1; }; }"
        "process R { state a, b; init a; trans a -> b { sync k?; effect y = 1, x = 0; }; }"
        "system async;";
    ck_assert_uint_eq(size_of(model_of(arena, "m.dve", text, NULL), SD_POR_STUBBORN, 0).deadlocks, 2);
}

/* Sets of rules span several words here. Every way in which the reader can overtake the writer is a deadlock. */
TEST(a_long_race_keeps_all_its_outcomes) {
    enum { STEPS = 150, STRIDE = 37 };
    sd_text text = {.arena = arena};
    sd_text_add(&text, "byte x, seen;");
    for (int reads = 0; reads < 2; reads++) {
        sd_text_printf(&text, "process P%d { state s0", reads);
        for (int s = 1; s <= STEPS; s++)
            sd_text_printf(&text, ", s%d", s);
        for (int s = 0; s < STEPS; s++)
            sd_text_printf(&text, "%s s%d -> s%d { %s }", s ? "," : "; init s0; trans", s, s + 1,
                           s % STRIDE ? ""
                           : reads    ? "effect seen = seen + x;"
                                      : "effect x = x + 1;");
        sd_text_add(&text, "; }");
    }
    sd_text_add(&text, "system async;");
    sd_size size = size_of(model_of(arena, "m.dve", text.at, NULL), SD_POR_STUBBORN, 0);
    ck_assert_uint_eq(size.deadlocks, 5 * 5 + 1);
    ck_assert_uint_lt(size.states, STEPS * STEPS);
}

#define CHAIN(name, first, second) \
    "process " #name " { byte v; state a, b, c; init a; trans a -> b {" first "}, b -> c {" second "}; }\n"

/* A model without its last line, then its states: in full, by `local`, and by `stubborn`. */
static const struct {
    const char *model;
    uint64_t full, local, stubborn;
} savings[] = {
    {CHAIN(P, "effect v = 1;", "") CHAIN(Q, "", "") CHAIN(R, "", ""), 27, 7, 7},
    /* Reading the same variable is no conflict, but is not local. */
    {"byte x;" CHAIN(P, "guard !x;", "guard !x;") CHAIN(Q, "guard !x;", "guard !x;"), 9, 9, 5},
    /* A write that cannot falsify a guard does not conflict with it. */
    {"byte x;" CHAIN(P, "effect x = 1;", "effect x = 2;") CHAIN(Q, "guard x < 3;", "guard x < 3;"), 9, 9, 5},
    /* Q's write waits for a guard that only P enables, so P's need not wait for Q. */
    {"byte x, y;" CHAIN(P, "effect x = 1;", "effect y = 1;") CHAIN(Q, "guard y < 2;", "guard y == 1; effect x = 2;"), 7,
     7, 5},
    /* Two pairs that synchronise independently. */
    {"channel k, l;" CHAIN(P, "sync k!;", "sync k!;") CHAIN(Q, "sync k?;", "sync k?;") CHAIN(R, "sync l!;", "sync l!;")
         CHAIN(S, "sync l?;", "sync l?;"),
     9, 9, 5},
    /* Committing stops the other for good, wherever it is. */
    {CHAIN(P, "", "") "process Q { state a, b; init a; commit b; trans a -> b {}; }", 6, 6, 6},
};

TEST_LOOP(each_reduction_saves_what_it_should, SD_LENGTH(savings)) {
    const char *text;
    assert_ok(sd_format(arena, &text, "%s system async;", savings[_i].model));
    const sd_model *model = model_of(arena, "m.dve", text, NULL);
    ck_assert_uint_eq(size_of(model, SD_POR_NONE, 0).states, savings[_i].full);
    ck_assert_uint_eq(size_of(model, SD_POR_LOCAL, 0).states, savings[_i].local);
    ck_assert_uint_eq(size_of(model, SD_POR_STUBBORN, 0).states, savings[_i].stubborn);
}
