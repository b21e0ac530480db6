/* A model does the same step by step, as a linked program, and as native code. */
#include "lang/csp/csp.h"
#include "lang/dve/dve.h"
#include "lang/dve/model.h"
#include "lang/promela/promela.h"
#include "lang/promela/run/model.h"
#include "tests/support/exploration.h"
#include "tests/support/random_models.h"
#include "tests/support/test.h"

#include <stdlib.h>

enum { MOST_STATES = 400 };

static const sd_language *const languages[] = {&sd_dve, &sd_promela, &sd_csp};

/* In every other model, `a[x % 2]` is `a[x % 3]`, which may be past the end. */
static const char *random_text(const sd_language *language, uint64_t seed) {
    const char *original = language == &sd_dve   ? random_dve(seed)
                           : language == &sd_csp ? random_csp(seed)
                                                 : random_promela(seed, seed % 2);
    char *text = sd_copy_text(arena, original, strlen(original));
    for (char *index = text; seed % 2 && (index = strstr(index, "% 2]"));)
        index[2] = '3';
    return text;
}

static const sd_model *load(sd_arena *memory, const sd_language *language, const char *text, sd_gen_options options) {
    sd_source *source = sd_alloc(memory, 1, sizeof *source);
    const sd_model *model;
    *source = (sd_source){"m", text, strlen(text)};
    assert_ok(language->load(memory, source, &options, &model, err));
    return model;
}

static bool links_faithfully(const sd_language *language, const char *text) {
    SD_SCRATCH(scratch);
    const sd_model *model = load(&scratch, language, text, (sd_gen_options){.native = SD_NATIVE_NEVER});
    const char *linked = exploration_text(&scratch, model, MOST_STATES);
    sd_program *program = language == &sd_dve ? &((sd_dve_model *)model)->program : &((pml_model *)model)->linked;
    ck_assert_uint_gt(program->count, 0);
    program->count = 0;
    ck_assert_msg(strcmp(linked, exploration_text(&scratch, model, MOST_STATES)) == 0, "%s", text);
    return sd_starts_with(linked, "error");
}

TEST_LOOP(a_linked_program_makes_the_moves_and_the_errors_of_the_steps, 2) {
    enum { MODELS = 200 };
    int errors = 0;
    for (uint64_t seed = 0; seed < MODELS; seed++)
        errors += links_faithfully(languages[_i], random_text(languages[_i], seed));
    ck_assert_int_gt(errors, MODELS / 40);
    ck_assert_int_lt(errors, MODELS / 2);
}

static const char *const awkward_programs[] = {
    /* A process that reads its own place in the middle of a run. */
    "byte x; active proctype p() { atomic { x = 1; here: x = p@here + 2 } }",
    /* A run that stops where it blocks, and goes on later. */
    "byte x; active proctype p() { atomic { x = 1; x == 2; x = 3 } } active proctype q() { x == 1; x = 2 }",
    "byte x; active proctype p() { d_step { x = 1; x == 2; x = 3 } }",
    "byte x, y; active [2] proctype p() { do :: d_step { if :: x < 2 -> x++ :: x < 3 -> y = x; x++ :: else -> x = 0 fi } od }",
    "byte x; active proctype p() { do :: atomic { x < 5 -> do :: x % 3 != 2 -> x++ :: else -> break od }; x++ od }",
    "byte x; active proctype p() { { do :: x++ od } unless { x == 3 -> x = 9 } }",
    "byte x; active proctype p() provided (x < 3) { do :: x++ od } active proctype q() { timeout -> x = 0 }",
    "byte x; active proctype p() { do :: atomic { x = (x + 1) % 4; assert(x != 2); x = x } od }",
    /* The same statement under different pids, with the same label and other origins. */
    "byte x; proctype p() { x = 1 } proctype q() { skip } init { if :: run q() :: skip fi; run p() }",
    "byte a[3], i; hidden byte h; active proctype p() { do :: d_step { h = a[i]; a[i] = (h + 1) % 2; i = (i + a[i]) % 3 } od }",
};

TEST_LOOP(awkward_promela_is_linked_faithfully, SD_LENGTH(awkward_programs)) {
    links_faithfully(&sd_promela, awkward_programs[_i]);
}

TEST(a_long_program_is_cut_into_pieces) {
    const char *text =
        "byte x; active [200] proctype p() { do :: x == _pid -> x = (x + 1) % 200 :: x > 250 -> x = 0 od }";
    const pml_model *model = (const pml_model *)load(arena, &sd_promela, text, (sd_gen_options){0});
    ck_assert_uint_gt(model->linked.count, 1);
    ck_assert(!links_faithfully(&sd_promela, text));
}

#if HAS_NATIVE
TEST_LOOP(native_code_makes_the_moves_and_the_errors_of_the_interpreter, 12 * SD_LENGTH(languages)) {
    const sd_language *language = languages[_i % SD_LENGTH(languages)];
    const char *text = random_text(language, (uint64_t)_i);
    sd_profile profile = {0};
    const sd_model *model = load(arena, language, text, (sd_gen_options){.native = SD_NATIVE_NEVER});
    const char *wanted = exploration_text(arena, model, MOST_STATES);
    model = load(arena, language, text, (sd_gen_options){.native = SD_NATIVE_ALWAYS, .profile = &profile});
    for (int time = 0; time < 2; time++) /* CSP# makes its code as it goes */
        ck_assert_msg(strcmp(wanted, exploration_text(arena, model, MOST_STATES)) == 0, "%s", text);
    ck_assert(profile.has_native_code || language == &sd_csp);
}
#endif

TEST(a_model_runs_without_the_native_compiler) {
    const char *text = random_dve(1);
    sd_profile profile = {0};
    const char *wanted = exploration_text(arena, load(arena, &sd_dve, text, (sd_gen_options){0}), MOST_STATES);
    ck_assert_int_eq(shell("printf '#!/bin/sh\\necho rubbish' > specdiff-native; chmod +x specdiff-native").code, 0);
    for (int is_broken = 0; is_broken < 2; is_broken++) {
        setenv("PATH", is_broken ? "." : "nowhere", true);
        const sd_model *model =
            load(arena, &sd_dve, text, (sd_gen_options){.native = SD_NATIVE_ALWAYS, .profile = &profile});
        ck_assert_str_eq(exploration_text(arena, model, MOST_STATES), wanted);
        ck_assert(!profile.has_native_code);
    }
}
