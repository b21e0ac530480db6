/* A caller's successor function as a model. */
#include "gen/explicit/explore.h"
#include "api/context.h"
#include "base/intern.h"
#include "base/text.h"

#include <assert.h>

typedef struct {
    sd_model model;
    const char **variables;
    specdiff_successors *successors;
    void *user;
    sd_interner *labels; /* only one thread explores */
} callback_model;

struct specdiff_moves {
    const callback_model *model;
    const int32_t *source;
    sd_moves *out;
    sd_status status;
    sd_error *err;
};

static sd_status add_move(specdiff_moves *moves, const char *label, const int32_t *target) {
    sd_moves *out = moves->out;
    sd_move move = {.origin = SD_NONE, .first_write = (uint32_t)out->writes.count};
    SD_TRY(sd_require_text("a label", label, moves->err));
    SD_TRY(sd_intern_text(moves->model->labels, label, &move.label));
    for (uint32_t slot = 0; slot < moves->model->model.slot_count; slot++)
        if (target[slot] != moves->source[slot])
            SD_TRY(SD_PUSH(out->arena, out->writes, (sd_write){slot, target[slot]}));
    move.write_count = (uint32_t)out->writes.count - move.first_write;
    return SD_PUSH(out->arena, out->moves, move);
}

void specdiff_move(specdiff_moves *moves, const char *label, const int32_t *target) {
    if (moves->status == SD_OK)
        moves->status = add_move(moves, label, target);
}

static sd_status new_stepper(const sd_model *model, sd_arena *arena, sd_stepper **out) {
    SD_TRY(SD_NEW(arena, *out, 1));
    (*out)->model = model;
    return SD_OK;
}

static sd_status moves_of(sd_stepper *stepper, const int32_t *state, sd_moves *out, sd_error *err) {
    const callback_model *model = (const callback_model *)stepper->model;
    specdiff_moves moves = {model, state, out, SD_OK, err};
    out->moves.count = out->writes.count = 0;
    if (!model->successors(model->user, state, &moves))
        return sd_fail(err, SD_RUN_ERROR, model->model.name, "the successor function failed");
    return moves.status;
}

static const char *label_text(const sd_model *model, uint32_t label) {
    return sd_interned(((const callback_model *)model)->labels, label);
}

static sd_status describe(const sd_model *model, sd_arena *arena, uint32_t slot, int32_t value, sd_readings *out) {
    sd_reading reading = {.name = ((const callback_model *)model)->variables[slot],
                          .value = {.is_number = true, .number = value}};
    SD_TRY(sd_format(arena, &reading.value.text, "%d", value));
    return SD_PUSH(arena, *out, reading);
}

static sd_status name_variables(sd_api_call *call, const char *const *variables, callback_model *model) {
    sd_interner names = {.arena = &call->arena};
    for (uint32_t slot = 0, id; slot < model->model.slot_count; slot++) {
        SD_TRY(sd_require_text("a variable's name", variables[slot], &call->err));
        SD_TRY(sd_intern_text(&names, variables[slot], &id));
        if (id != slot)
            return sd_fail(&call->err, SD_BAD_INPUT, model->model.name, "two variables are called '%s'",
                           variables[slot]);
    }
    model->variables = names.keys.at;
    return SD_OK;
}

static sd_status explore(sd_api_call *call, callback_model *model, const char *const *variables, sd_lts **out) {
    uint32_t tau;
    sd_size size;
    SD_TRY(sd_call_text(call, "the name", model->model.name, &model->model.name));
    SD_TRY(name_variables(call, variables, model));
    SD_TRY(sd_intern_text(model->labels, SD_TAU, &tau));
    assert(tau == SD_LABEL_TAU);
    sd_gen_options options = {.max_states = call->context->max_states, .threads = 1};
    return sd_explore(&call->arena, &model->model, &options, &size, out, &call->err);
}

specdiff_status specdiff_explore(specdiff_context *context, const char *name, const char *const *variables,
                                 uint32_t variable_count, const int32_t *initial, specdiff_successors *successors,
                                 void *user, const specdiff_lts **out) {
    static const sd_model_ops ops = {
        .new_stepper = new_stepper, .moves = moves_of, .label = label_text, .describe = describe};
    sd_api_call call = {.context = context};
    callback_model model = {.model = {.ops = &ops, .name = name, .slot_count = variable_count, .initial = initial},
                            .successors = successors,
                            .user = user,
                            .labels = &(sd_interner){.arena = &call.arena}};
    sd_lts *lts = NULL;
    sd_status status = explore(&call, &model, variables, &lts);
    *out = status == SD_OK ? (const specdiff_lts *)lts : NULL;
    return sd_call_end(&call, status);
}
