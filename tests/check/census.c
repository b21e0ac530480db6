/* Checking by a census, against checking by a search. */
#include "tests/support/checking.h"
#include "tests/support/random_models.h"

static const sd_engine_kind engines[] = {SD_ENGINE_STREAM, SD_ENGINE_SYMBOLIC};

#define ENGINE (engines[(size_t)_i % SD_LENGTH(engines)])
#define SEED ((uint32_t)((size_t)_i / SD_LENGTH(engines)))

static sd_status check_by(sd_engine_kind engine, const sd_input *input, sd_check_options options, sd_result *out) {
    sd_results results = {0};
    SD_TRY(sd_check(arena, input, &(sd_gen_options){.engine = engine, .threads = 2}, &options, &results, err));
    *out = results.at[0];
    return SD_OK;
}

static void assert_same_answer(sd_engine_kind engine, const sd_input *input, sd_check_options options) {
    sd_result searched, counted;
    assert_ok(check_by(SD_ENGINE_EXPLICIT, input, options, &searched));
    sd_status status = check_by(engine, input, options, &counted);
    if (status == SD_BAD_INPUT) {
        assert_contains(err->message, "a hidden variable");
        return;
    }
    assert_ok(status);
    ck_assert(counted.engine == engine && counted.verdict == searched.verdict);
    ck_assert(!counted.trace == !searched.trace && counted.shortest == searched.shortest);
    ck_assert_uint_eq(counted.notes.count, searched.notes.count);
    if (!counted.trace) {
        const sd_lts *lts = explored(input);
        ck_assert(counted.states.value == lts->state_count && counted.transitions.value == lts->edge_count);
        return;
    }
    ck_assert_uint_eq(counted.trace->count, searched.trace->count);
    if (counted.property.kind == SD_ASSERTS)
        ck_assert_ptr_nonnull(counted.trace->steps[counted.trace->count - 1].origin->failure);
    if (engine == SD_ENGINE_STREAM && counted.property.kind != SD_DEADLOCK_FREE) /* the same order of search */
        ck_assert_str_eq(spelled(counted.trace), spelled(searched.trace));
}

TEST_LOOP(a_census_gives_the_verdict_of_a_search, 90 * SD_LENGTH(engines)) {
    const sd_input *input = SEED % 3 == 0   ? input_named("m.dve", random_dve(SEED))
                            : SEED % 3 == 1 ? input_named("m.csp", random_csp(SEED))
                                            : input_named("m.pml", random_promela(SEED, false));
    assert_same_answer(ENGINE, input, (sd_check_options){ASKED(DEADLOCK, NULL)});
    assert_same_answer(ENGINE, input, (sd_check_options){ASKED(NEVER, "x == 2 && y == 1")});
    assert_same_answer(ENGINE, input, (sd_check_options){ASKED(REACH, "a[0] + a[1] > y")});
    if (SEED % 3 == 2)
        assert_same_answer(ENGINE, input, (sd_check_options){ASKED(ASSERTS, NULL)});
}

TEST_LOOP(a_census_reports_a_run_time_error_with_its_trace, SD_LENGTH(engines)) {
    const sd_input *input = input_named("m.csp", "var x = 0; var a[2];\nP() = up{x++; a[x] = 1} -> P();\n");
    sd_result result;
    ck_assert_int_eq(check_by(ENGINE, input, (sd_check_options){ASKED(DEADLOCK, NULL)}, &result), SD_RUN_ERROR);
    assert_contains(err->notes, "this happens after 1 step");
    ck_assert_int_eq(check_by(ENGINE, input, (sd_check_options){ASKED(NEVER, "a[2 * x] == 7")}, &result), SD_RUN_ERROR);
    assert_contains(err->notes, "this happens after 1 step");
}

static const struct {
    const char *options, *message;
} refusals[] = {
    {"--deadlock --ltl 'G F eat.0'", "a formula needs --engine explicit, not stream"},
    {"--deadlock --search dfs", "--search needs"},
    {"--deadlock --budget 10", "--budget needs"},
    {"--deadlock --por", "--por needs"},
    {"--deadlock --max-depth 3", "--max-depth needs"},
    {"", "while checking assertion 2"},
};

TEST_LOOP(a_census_refuses_what_only_a_search_can_do, SD_LENGTH(refusals)) {
    const char *model = EXAMPLE("programs/dining-standard.csp");
    outcome named = shell("specdiff check %s -D N=3 --engine stream %s", model, refusals[_i].options);
    ck_assert_int_eq(named.code, 2);
    ck_assert_str_eq(named.out, "");
    assert_contains(named.err, refusals[_i].message);
    outcome chosen = shell("specdiff check %s -D N=3 --json %s", model, refusals[_i].options);
    ck_assert_int_ne(chosen.code, 2);
    assert_contains(chosen.out, "\"engine\": \"explicit\"");
}

TEST_LOOP(a_census_that_runs_out_of_memory_claims_nothing, SD_LENGTH(engines)) {
    write_file("m.dve",
               "int x = 1; int y; process P { state s; init s; trans s -> s { effect x = (x * 75 + y) % 32749; },"
               " s -> s { effect y = (y * 31 + x) % 32719; }; } system async;");
    outcome result = shell("specdiff check m.dve --max-memory 1 --json --engine %s", sd_engine_name(ENGINE));
    ck_assert_int_eq(result.code, 3);
    assert_contains(result.out, "the search reached the memory bound");
    assert_contains(result.out, "\"transitions\": null");
}
