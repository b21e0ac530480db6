/* What the reductions keep of a Promela model, and what they save. tests/model/laws.c tests its groups. */
#include "gen/reduce/reduce.h"

#include "gen/explicit/explore.h"
#include "gen/explicit/set.h"
#include "model/groups.h"
#include "tests/support/checking.h"
#include "tests/support/random_models.h"

enum { MOST_STATES = 3000, SEEDS = 100 };

static const sd_model *load(sd_arena *memory, const char *text, sd_gen_options options) {
    const sd_model *model;
    ck_assert_msg(sd_input_model(memory, input_named("m.pml", text), &options, &model, err) == SD_OK, "%s: %s\n%s",
                  err->place, err->message, text);
    return model;
}

static const sd_model *model_of(sd_arena *memory, const char *text) {
    return load(memory, text, (sd_gen_options){0});
}

static sd_status explore(const sd_model *model, sd_por por, uint64_t max_states, sd_size *out) {
    SD_SCRATCH(scratch);
    return sd_explore(&scratch, model, &(sd_gen_options){.por = por, .threads = 1, .max_states = max_states}, out, NULL,
                      err);
}

static sd_size size_of(const sd_model *model, sd_por por) {
    sd_size size;
    assert_ok(explore(model, por, 0, &size));
    return size;
}

/* How many states without moves the reduction reaches, valid ends too. */
static uint32_t count_ends(const sd_model *model, sd_por por) {
    SD_SCRATCH(scratch);
    const sd_reduction *reduction;
    sd_reducer *reducer;
    sd_stepper *stepper;
    sd_state_set states;
    sd_moves moves = {.arena = &scratch};
    size_t bytes = model->slot_count * sizeof *model->initial;
    int32_t *state = sd_alloc(&scratch, 1, bytes), *next = sd_alloc(&scratch, 1, bytes);
    uint32_t ends = 0, id;
    assert_ok(sd_reduction_new(&scratch, model, por, NULL, 0, &reduction, err));
    assert_ok(model->ops->new_stepper(model, &scratch, &stepper));
    assert_ok(sd_reducer_new(&scratch, reduction, stepper, &reducer));
    assert_ok(sd_state_set_start(&scratch, model->slot_count, 0, model->initial, &states));
    assert_ok(sd_state_set_add(&states, model->initial, &id));
    for (uint32_t i = 0; i < states.count; i++) {
        memcpy(state, sd_state_set_get(&states, i), bytes);
        assert_ok(model->ops->moves(stepper, state, &moves, err));
        assert_ok(sd_reducer_choose(reducer, state, &moves));
        ends += !moves.moves.count;
        for (size_t m = 0; m < moves.moves.count; m++) {
            sd_move_apply(&moves, &moves.moves.at[m], memcpy(next, state, bytes));
            assert_ok(sd_state_set_add(&states, next, &id));
        }
    }
    return ends;
}

TEST_LOOP(the_reductions_keep_every_end_of_a_random_program, 4) {
    uint32_t reduced[SD_POR_SLEEP + 1] = {0};
    for (uint64_t seed = SEEDS * (uint64_t)_i; seed < SEEDS * (uint64_t)(_i + 1); seed++) {
        SD_SCRATCH(scratch);
        const char *text = random_promela(seed, false);
        const sd_model *model = load(&scratch, text, (sd_gen_options){.reduce_variables = seed % 4 == 0});
        sd_size full;
        assert_ok(explore(model, SD_POR_NONE, MOST_STATES, &full));
        if (!full.complete)
            continue;
        uint32_t ends = count_ends(model, SD_POR_SLEEP); /* which chooses all moves here */
        for (sd_por por = SD_POR_LOCAL; por <= SD_POR_SLEEP; por++) {
            sd_size size = size_of(model, por);
            ck_assert_msg(por == SD_POR_SLEEP ? size.states == full.states : count_ends(model, por) == ends,
                          "reduction %d, seed %d:\n%s", por, (int)seed, text);
            reduced[por] += size.transitions < full.transitions;
        }
    }
    for (sd_por por = SD_POR_LOCAL; por <= SD_POR_SLEEP; por++)
        ck_assert_uint_gt(reduced[por], SEEDS / 10);
}

/* A verdict, or -1 for a run-time error. */
static int outcome_of(const char *text, sd_asked asked, sd_por por) {
    SD_SCRATCH(scratch);
    sd_results results = {0};
    sd_status status = sd_check(&scratch, input_named("m.pml", text),
                                &(sd_gen_options){.por = por, .threads = 1, .max_memory = 1 << 30},
                                &(sd_check_options){.asked = {&asked, 1, 1}}, &results, err);
    if (status == SD_RUN_ERROR)
        return -1;
    assert_ok(status);
    return (int)results.at[0].verdict;
}

/* A model with a run-time error is asked for a goal that it never reaches, so that the search must find the error. */
TEST_LOOP(the_reductions_keep_the_verdicts_and_errors_of_a_random_program, 4) {
    static const sd_asked questions[] = {
        {SD_ASK_NEVER, "P0@here && x == 1"},
        {SD_ASK_NEVER, "len(queue) == 1 && y == 2"},
        {SD_ASK_LTL, "<> P0@here"},
        {SD_ASK_LTL, "[] ((x == 1) -> <> (P0:own0 != 0))"},
        {SD_ASK_NEVER, "_nr_pr > 2 && a[0]"},
        {SD_ASK_LTL, "<> [] (len(pair[0]) == 0)"},
        {SD_ASK_NEVER, "queue?[1] && x != 1"},
    };
    uint32_t errors = 0, failures = 0;
    for (uint64_t seed = SEEDS * (uint64_t)_i; seed < SEEDS * (uint64_t)(_i + 1); seed++) {
        SD_SCRATCH(scratch);
        const char *text = random_promela(seed, true);
        sd_size full;
        bool fails = explore(model_of(&scratch, text), SD_POR_NONE, MOST_STATES, &full) == SD_RUN_ERROR;
        const sd_asked asked[] = {
            {SD_ASK_NEVER, "false"}, {SD_ASK_ASSERTS, NULL}, questions[seed % SD_LENGTH(questions)]};
        errors += fails;
        for (size_t i = !fails; i < (fails ? 1 : full.complete ? SD_LENGTH(asked) : 0); i++) {
            int wanted = outcome_of(text, asked[i], SD_POR_NONE);
            failures += asked[i].kind == SD_ASK_ASSERTS && wanted == SD_INVALID;
            for (sd_por por = SD_POR_LOCAL; por <= SD_POR_STUBBORN; por++)
                ck_assert_msg(outcome_of(text, asked[i], por) == wanted, "question %zu, reduction %d, seed %d:\n%s", i,
                              por, (int)seed, text);
        }
    }
    ck_assert(errors && failures);
}

#define TWO(body) "active [2] proctype p() { " body " } "
#define MEET "byte x; chan c = [0] of {byte}, d = [0] of {byte}; "

/* A model, then its states: in full, by `local`, and by `stubborn`. */
static const struct {
    const char *model;
    uint64_t full, local, stubborn;
} savings[] = {
    {TWO("byte v; v = 1; v = 2; false"), 9, 5, 5},
    /* Each has its own cell, and what a print shows does not count. */
    {"byte a[2];" TWO("a[_pid] = 1; printf(\"%d\", a[1 - _pid]); false"), 9, 5, 5},
    /* A write that cannot falsify a condition does not conflict with it. */
    {"byte x; active proctype p() { x = 1; x = 2; false } active proctype q() { x < 3; x != 3; false }", 9, 9, 5},
    /* A send and a receive commute. */
    {"chan c = [3] of {byte}; active proctype p() { c!1; c!2; c!3; false }"
     "active proctype q() { c?1; c?2; c?3; false }",
     10, 10, 7},
    /* So they do in a pipeline whose stages are given their channels, and choose by the message. */
    {"chan q[4] = [2] of {bit}; proctype stage(chan from, to) { do :: from?0; to!0 :: from?1; to!1 od }"
     "init { byte i; atomic { for (i : 0 .. 2) { run stage(q[i], q[i + 1]) } }; q[0]!0; q[0]!1 }",
     34, 34, 16},
    /* Two pairs that meet independently. */
    {"chan c[2] = [0] of {bit};" TWO(
         "c[_pid]!0; c[_pid]!1; false") "active [2] proctype q() { c[_pid - 2]?_; c[_pid - 2]?_; false }",
     9, 9, 5},
    /* Waiting for a timeout holds nobody up, but who takes it matters. */
    {"byte x;" TWO("byte v; v = 1; v = 2; timeout; x = _pid; false"), 17, 13, 13},
    /* Whether the receiver has arrived decides an `else`, and where an atomic sequence stops. */
    {MEET "active proctype p() { skip; c?x } active proctype q() { if :: c!1 :: else fi }", 9, 9, 8},
    {MEET "active proctype p() { skip; c?_ } active proctype q() { atomic { x = 1; c!1 }; false }"
          "active proctype r() { c?_; false }",
     5, 5, 5},
    /* The sender is answered within its own move, and so writes x in it. */
    {MEET "active proctype r() { x = 2 } active proctype p() { c!1; d?x } active proctype q() { atomic { c?_; d!1 } }",
     13, 13, 11},
    /* So does a process that has only just been started. */
    {MEET "active proctype r() { x = 2 } proctype q() { c?x } init { atomic { run q(); c!1 } }", 13, 13, 11},
    /* The second process gets another pid if the first is gone. */
    {"proctype p() { skip } proctype q() { false } init { run p(); run q() }", 7, 6, 6},
};

TEST_LOOP(each_reduction_saves_what_it_should_of_promela, SD_LENGTH(savings)) {
    const sd_model *model = model_of(arena, savings[_i].model);
    ck_assert_uint_eq(size_of(model, SD_POR_NONE).states, savings[_i].full);
    ck_assert_uint_eq(size_of(model, SD_POR_LOCAL).states, savings[_i].local);
    ck_assert_uint_eq(size_of(model, SD_POR_STUBBORN).states, savings[_i].stubborn);
    ck_assert_uint_eq(size_of(model, SD_POR_SLEEP).states, savings[_i].full);
    ck_assert_uint_eq(count_ends(model, SD_POR_STUBBORN), count_ends(model, SD_POR_SLEEP));
}

/* There is room for 255 of them, since n is shared. Only the first have a rule for each statement. */
TEST(processes_of_high_rank_keep_their_conflicts) {
    sd_text text = {.arena = arena};
    sd_text_add(&text,
                "byte n, x; chan c = [0] of {byte};"
                "proctype p(byte id) { if :: id == 1 || id > 18 -> skip; if :: c!id :: c?x :: x = id fi :: id == 255");
    for (int i = 0; i < 300; i++)
        sd_text_add(&text, "; n = 0");
    sd_text_add(&text, " fi } init { atomic { do :: n < 20 -> n++; run p(n) :: else -> break od } }");
    const sd_model *model = model_of(arena, text.at);
    sd_size full = size_of(model, SD_POR_NONE);
    ck_assert_uint_lt(size_of(model, SD_POR_STUBBORN).states, full.states);
    ck_assert_uint_eq(size_of(model, SD_POR_SLEEP).states, full.states);
    ck_assert_uint_eq(count_ends(model, SD_POR_STUBBORN), count_ends(model, SD_POR_SLEEP));
}

/* The laws alone would allow one group that reads everything. */
TEST(each_statement_is_a_group_that_touches_only_what_it_names) {
    const sd_groups *groups;
    const sd_model *model = model_of(arena, "byte a[9]; chan c[9] = [1] of {byte};"
                                            "active [9] proctype p() { do :: a[_pid]++; c[_pid]!1 :: c[_pid]?_ od }");
    assert_ok(sd_model_groups(arena, model, &groups, err));
    ck_assert_uint_eq(groups->count, 9 * 3);
    for (uint32_t g = 0; g < groups->count; g++)
        ck_assert(groups->at[g].reads.count == 2 && groups->at[g].writes.count == 2);
}
