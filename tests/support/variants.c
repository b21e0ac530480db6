#include "tests/support/variants.h"

#include "base/hash.h"
#include "model/groups.h"
#include "tests/support/test.h"

typedef struct {
    sd_model base;
    sd_model_ops ops;
    const sd_model *inner;
    uint64_t seed;
    uint32_t rarity;
    bool has_errors, is_backwards;
} variant;

typedef struct {
    sd_stepper base;
    sd_stepper *inner;
} variant_stepper;

typedef struct {
    sd_groups base;
    const sd_groups *inner;
} variant_groups;

enum { DROP, REPEAT, HIDE, LOOP, OTHER_RULE, FAIL, TERMINATE, ERROR, EDITS, KEEP };

static const sd_model *inner_model(const sd_model *model) {
    return ((const variant *)model)->inner;
}

static sd_stepper *inner_stepper(sd_stepper *stepper) {
    return ((variant_stepper *)stepper)->inner;
}

static sd_status new_stepper(const sd_model *model, sd_arena *in, sd_stepper **out) {
    variant_stepper *stepper;
    SD_TRY(SD_NEW(in, stepper, 1));
    stepper->base.model = model;
    *out = &stepper->base;
    return inner_model(model)->ops->new_stepper(inner_model(model), in, &stepper->inner);
}

static const char *label(const sd_model *model, uint32_t id) {
    return inner_model(model)->ops->label(inner_model(model), id);
}

static sd_status edit(const variant *v, sd_moves *moves, sd_error *error) {
    for (size_t m = moves->moves.count; m-- > 0;) {
        sd_move *move = &moves->moves.at[m], copy = *move;
        sd_random random = {sd_hash_next(v->seed, move->rule) + sd_hash_text(label(&v->base, move->label))};
        uint32_t kind = sd_random_below(&random, v->rarity) ? KEEP : sd_random_below(&random, EDITS - !v->has_errors);
        if (kind == ERROR)
            return sd_fail(error, SD_RUN_ERROR, NULL, "a planted error");
        move->label = kind == HIDE ? SD_LABEL_TAU : move->label;
        move->write_count = kind == LOOP ? 0 : move->write_count;
        move->rule = kind == OTHER_RULE ? sd_random_below(&random, 3) : move->rule;
        move->fails |= kind == FAIL;
        move->terminates ^= kind == TERMINATE;
        if (kind == DROP)
            *move = moves->moves.at[--moves->moves.count];
        for (uint32_t more = kind == REPEAT ? 1 + sd_random_below(&random, 2) : 0; more-- > 0;) {
            copy.rule = sd_random_below(&random, 2) ? copy.rule : sd_random_below(&random, 3);
            SD_TRY(SD_PUSH(moves->arena, moves->moves, copy));
        }
    }
    for (size_t m = 0, count = moves->moves.count; v->is_backwards && m < count / 2; m++) {
        sd_move front = moves->moves.at[m];
        moves->moves.at[m] = moves->moves.at[count - 1 - m];
        moves->moves.at[count - 1 - m] = front;
    }
    return SD_OK;
}

static sd_status moves(sd_stepper *stepper, const int32_t *state, sd_moves *out, sd_error *error) {
    SD_TRY(inner_model(stepper->model)->ops->moves(inner_stepper(stepper), state, out, error));
    return edit((const variant *)stepper->model, out, error);
}

static sd_status evaluate(sd_stepper *stepper, const sd_atom *atom, const int32_t *state, int32_t *out,
                          sd_error *error) {
    return inner_model(stepper->model)->ops->evaluate(inner_stepper(stepper), atom, state, out, error);
}

static sd_status group_moves(const sd_groups *groups, uint32_t group, sd_stepper *stepper, const int32_t *state,
                             sd_moves *out, bool *active, sd_error *error) {
    const sd_groups *inner = ((const variant_groups *)groups)->inner;
    SD_TRY(inner->moves(inner, group, inner_stepper(stepper), state, out, active, error));
    return edit((const variant *)stepper->model, out, error);
}

static sd_status groups(const sd_model *model, sd_arena *in, const sd_groups **out, sd_error *error) {
    variant_groups *wrapper;
    SD_TRY(SD_NEW(in, wrapper, 1));
    SD_TRY(sd_model_groups(in, inner_model(model), &wrapper->inner, error));
    wrapper->base = (sd_groups){.at = wrapper->inner->at, .count = wrapper->inner->count, .moves = group_moves};
    *out = &wrapper->base;
    return SD_OK;
}

static const int32_t *a_step_later(const sd_model *model, sd_random *random) {
    sd_stepper *stepper;
    sd_moves first = {.arena = arena};
    int32_t *state;
    assert_ok(model->ops->new_stepper(model, arena, &stepper));
    if (model->ops->moves(stepper, model->initial, &first, err) != SD_OK || !first.moves.count)
        return model->initial;
    assert_ok(SD_NEW(arena, state, model->slot_count));
    memcpy(state, model->initial, model->slot_count * sizeof *state);
    sd_move_apply(&first, &first.moves.at[sd_random_below(random, (uint32_t)first.moves.count)], state);
    return state;
}

const sd_model *variant_of(const sd_model *model, uint64_t seed, uint32_t rarity, bool has_errors) {
    sd_random random = {seed};
    variant *v;
    assert_ok(SD_NEW(arena, v, 1));
    *v = (variant){
        .base = *model,
        .ops = {.new_stepper = new_stepper, .moves = moves, .evaluate = evaluate, .label = label, .groups = groups},
        .inner = model,
        .seed = seed,
        .rarity = rarity,
        .has_errors = has_errors,
        .is_backwards = !sd_random_below(&random, 4)};
    v->base.ops = &v->ops;
    if (!sd_random_below(&random, 4))
        v->base.initial = a_step_later(model, &random);
    if (!sd_random_below(&random, 4))
        v->base.accepting = NULL;
    return &v->base;
}
