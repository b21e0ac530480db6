#include "gen/explicit/expansion.h"

typedef struct {
    sd_worker base;
    sd_stepper *stepper;
    sd_reducer *reducer;
} explorer_worker;

static sd_status begin(void *context, sd_worker *worker, sd_batch *batch) {
    const sd_expansion *expansion = context;
    explorer_worker *w = (explorer_worker *)worker;
    sd_sleep_lists *lists = &((sd_explorer_batch *)batch)->sleep_lists;
    lists->arena = &batch->arena;
    lists->rules.count = lists->lists.count = 0;
    if (w->stepper)
        return SD_OK;
    sd_stepper *stepper;
    SD_TRY(expansion->model->ops->new_stepper(expansion->model, &worker->arena, &stepper));
    if (expansion->reduction)
        SD_TRY(sd_reducer_new(&worker->arena, expansion->reduction, stepper, &w->reducer));
    w->stepper = stepper;
    return SD_OK;
}

static sd_status choose_moves(const sd_expansion *expansion, explorer_worker *w, sd_explorer_batch *batch) {
    const int32_t *state = w->base.packer.state;
    sd_moves *moves = &w->base.moves;
    SD_TRY(expansion->model->ops->moves(w->stepper, state, moves, &batch->base.error));
    if (expansion->sleep)
        return sd_sleep_choose(expansion->sleep, sd_batch_position(&batch->base), moves, &batch->sleep_lists);
    return w->reducer ? sd_reducer_choose(w->reducer, state, moves) : SD_OK;
}

static sd_status expand(void *context, sd_worker *worker, sd_batch *batch, uint8_t *flags) {
    const sd_expansion *expansion = context;
    const sd_model *model = expansion->model;
    explorer_worker *w = (explorer_worker *)worker;
    sd_explorer_batch *b = (sd_explorer_batch *)batch;
    b->is_abstract = model->ops->is_abstract && model->ops->is_abstract(w->stepper, worker->packer.state);
    if (b->is_abstract)
        *flags = SD_STATE_ABSTRACT | SD_STATE_THROUGH_OMEGA;
    if (b->is_abstract && expansion->concrete_only)
        worker->moves.moves.count = 0;
    else
        SD_TRY(choose_moves(expansion, w, b));
    if (worker->moves.moves.count)
        return SD_OK;
    bool valid_end;
    SD_TRY(sd_condition_holds(w->stepper, model->valid_end, worker->packer.state, &valid_end, &batch->error));
    *flags |= (uint8_t)(SD_STATE_STUCK | valid_end * SD_STATE_VALID_END);
    return SD_OK;
}

sd_expander sd_expander_for(sd_expansion *expansion) {
    return (sd_expander){.worker_size = sizeof(explorer_worker),
                         .batch_size = sizeof(sd_explorer_batch),
                         .begin = begin,
                         .expand = expand,
                         .context = expansion};
}
