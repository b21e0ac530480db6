/* A condition that is split into parts, against the condition itself. */
#include "check/proof/predicate.h"

#include "tests/support/checking.h"

#define DVE "m.dve", "byte a, b, c[2]; process P { state s; init s; } system async;"
#define CSP "m.csp", "var a; var b; var c[2]; S() = Stop;"
#define PML "m.pml", "byte a, b, c[2]; active proctype P() { skip }"

static const struct {
    const char *name, *text, *condition;
    uint32_t parts;
} conditions[] = {
    {DVE, "a == 1 && (b > 0 || not (c[0] == c[1]))", 2},
    {DVE, "a == 1 imply b == 1", 2},
    {DVE, "(a > 0) + (b > 0) + (c[0] > 1) > 1", 3},
    {DVE, "(a > 0) + (b > 0) + (c[0] > 1) >= 1", 3},
    {DVE, "(a > 0) + 1 + (b > 0) + (c[0] > 1) < 3", 3},
    {DVE, "(a > 0) + (b > 0) <= 1", 2},
    {DVE, "1 < (a > 0) + (b > 0)", 2},
    {DVE, "1 >= (a > 0) + (b > 0)", 2},
    {DVE, "(a > 0) + (b > 0) > 5", 2},
    {DVE, "(a > 0) + (b > 0) > -5", 2},
    {DVE, "(a > 0) + (b > 0) + (c[1] > 0) == 2", 2},
    {DVE, "(a > 0) + (b > 0) + (c[1] > 0) != 1", 2},
    {DVE, "a + b > 1", 0},
    {DVE, "a < 2 && c[a] == 1", 2},
    {DVE, "a > 1 || c[a] == 1", 2},
    {CSP, "|| i:{0..1} @ (c[i] == a)", 2},
    {CSP, "&& i:{0..2} @ (|| j:{0..1} @ (c[j] != i || b == j))", 3},
    {CSP, "|| i:{0..a} @ (b == i)", 0},
    {PML, "(a > 0) + (b > 0) + (c[0] == 2) > 1", 3},
};

TEST_LOOP(the_parts_hold_exactly_where_the_condition_does, SD_LENGTH(conditions)) {
    const sd_model *model;
    sd_stepper *stepper;
    sd_atom atom;
    sd_predicate predicates[2];
    assert_ok(sd_input_model(arena, input_named(conditions[_i].name, conditions[_i].text), &(sd_gen_options){0}, &model,
                             err));
    assert_ok(model->ops->new_stepper(model, arena, &stepper));
    assert_ok(sd_compile_at(arena, model, conditions[_i].condition, (sd_span){0}, false, &atom, err));
    for (int wanted = 0; wanted < 2; wanted++)
        assert_ok(sd_predicate_new(arena, model, &atom, wanted, &predicates[wanted], err));
    ck_assert_uint_eq(predicates[1].part_count, conditions[_i].parts);
    int32_t state[model->slot_count], unit = strstr(conditions[_i].name, "csp") ? 2 : 1; /* CSP# boxes its numbers */
    for (int32_t values = 0; values < 3 * 3 * 3 * 3; values++) {
        bool truth, holds;
        for (uint32_t slot = 0, rest = (uint32_t)values; slot < model->slot_count; slot++) {
            state[slot] = model->holds_data[slot] ? (int32_t)(rest % 3) * unit : model->initial[slot];
            rest /= model->holds_data[slot] ? 3 : 1;
        }
        assert_ok(sd_condition_holds(stepper, &atom, state, &truth, err));
        for (int wanted = 0; wanted < 2; wanted++) {
            assert_ok(sd_predicate_holds(stepper, &predicates[wanted], state, &holds));
            ck_assert_int_eq(holds, truth == wanted);
        }
    }
}
