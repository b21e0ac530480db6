/* Formulas that hold only because a premise never does. */
#include "tests/support/checking.h"

static const char model[] = "process A { state a; init a; trans a -> a {}; }\n"
                            "process B { state waits, done, nowhere; init waits; trans waits -> done {}; }\n"
                            "system async;";

static const struct {
    const char *formula;
    sd_answer vacuous;
    sd_fairness fairness;
    const char *premise;
} formulas[] = {
    {"G (B.nowhere -> F B.done)", SD_YES, SD_FAIR_NONE, "B.nowhere"},
    {"G (B.done -> F B.done)", SD_NO, SD_FAIR_NONE, NULL},
    {"G (B.done -> B.done) && G (B.waits  &&\n B.done -> false)", SD_YES, SD_FAIR_NONE, "B.waits && B.done"},
    {"B.done -> false", SD_YES, SD_FAIR_NONE, "B.done"},
    {"X (B.done -> A.a)", SD_NO, SD_FAIR_NONE, NULL},
    {"G (B.done -> G (B.waits -> false))", SD_YES, SD_FAIR_NONE, "B.waits"},
    {"G (B.waits -> G (B.done -> A.a))", SD_NO, SD_FAIR_NONE, NULL},
    {"(B.done -> A.a) W false", SD_NO, SD_FAIR_NONE, NULL},
    {"GF B.nowhere -> F B.done", SD_YES, SD_FAIR_NONE, "GF B.nowhere"},
    {"G B.waits -> A.a", SD_NO, SD_FAIR_NONE, NULL},
    {"G B.waits -> A.a", SD_YES, SD_FAIR_WEAK, "G B.waits"},
    /* An implication that is itself a premise, or negated, is none to hold vacuously. */
    {"G (B.nowhere -> B.done) -> A.a", SD_NO, SD_FAIR_NONE, NULL},
    {"!(B.nowhere -> B.done) || A.a", SD_UNKNOWN, SD_FAIR_NONE, NULL},
    {"(B.nowhere -> B.done) <-> A.a", SD_UNKNOWN, SD_FAIR_NONE, NULL},
    {"G A.a", SD_UNKNOWN, SD_FAIR_NONE, NULL},
};

TEST_LOOP(a_premise_that_never_holds_is_named, SD_LENGTH(formulas)) {
    sd_result result = checked(input_named("m.dve", model), (sd_gen_options){0},
                               (sd_check_options){ASKED(LTL, formulas[_i].formula), .fair = formulas[_i].fairness});
    const char *note = "";
    if (formulas[_i].premise)
        assert_ok(sd_format(arena, &note, "it is vacuous: the premise %s never holds where the formula tests it\n",
                            formulas[_i].premise));
    ck_assert_int_eq(result.verdict, SD_VALID);
    ck_assert_int_eq(result.vacuous, formulas[_i].vacuous);
    ck_assert_str_eq(notes_of(result), note);
}

TEST(vacuity_is_open_where_it_was_not_established) {
    const sd_input *input = input_named("m.csp", "var n = 0; P() = a{n++} -> P();");
    sd_result result =
        checked(input, (sd_gen_options){0}, (sd_check_options){ASKED(LTL, "F \"n < 0\" -> \"n == 0\""), .budget = 100});
    ck_assert(result.verdict == SD_VALID && result.vacuous == SD_UNKNOWN);
    result = checked(input, (sd_gen_options){0}, (sd_check_options){ASKED(LTL, "G (\"n < 0\" -> a) && a")});
    ck_assert(result.verdict == SD_INVALID && result.vacuous == SD_UNKNOWN);
}

TEST_LOOP(a_response_is_vacuous_if_no_state_has_its_premise, 4) {
    sd_random random = {(uint64_t)_i};
    int vacuous = 0;
    enum { TRIALS = 20 };
    for (int i = 0; i < TRIALS; i++) {
        const sd_input *input = input_named("random.dve", random_system(&random));
        const char *premise, *formula;
        assert_ok(sd_format(arena, &premise, "P0.s%d && x == %d", i % 4, i % 3));
        assert_ok(sd_format(arena, &formula, "G (\"%s\" -> F \"x < 3\")", premise));
        sd_result never = checked(input, (sd_gen_options){0}, (sd_check_options){ASKED(NEVER, premise)});
        sd_result result = checked(input, (sd_gen_options){.por = i % 2 ? SD_POR_STUBBORN : SD_POR_NONE},
                                   (sd_check_options){ASKED(LTL, formula)});
        ck_assert_int_eq(result.vacuous, never.verdict == SD_VALID ? SD_YES : SD_NO);
        vacuous += result.vacuous == SD_YES;
    }
    ck_assert(vacuous > 0 && vacuous < TRIALS);
}
