/* What the reductions keep of a Promela model, and what they save. tests/model/laws.c tests its groups. */
#include "gen/reduce/reduce.h"

#include "gen/explicit/explore.h"
#include "gen/explicit/set.h"
#include "model/groups.h"
#include "tests/support/checking.h"
#include "tests/support/random_models.h"

enum { MOST_STATES = 3000, SEEDS = 100 };

static const sd_model *model_of(sd_arena *memory, const char *text) {
    const sd_model *model;
    ck_assert_msg(sd_input_model(memory, input_named("m.pml", text), &(sd_gen_options){0}, &model, err) == SD_OK,
                  "%s: %s\n%s", err->place, err->message, text);
    return model;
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
        const sd_model *model = model_of(&scratch, text);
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
