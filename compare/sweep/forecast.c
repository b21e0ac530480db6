/* What the value after a sweep's last would cost, if the laws of growth go on. */
#include "compare/sweep/sweep.h"
#include "gen/auto.h"
#include "gen/explicit/set.h"

/* Measured peaks. A step of a sweep takes the first for each state and transition of its two LTSs. */
enum { DIFF_BYTES = 40, STREAM_BYTES_PER_STATE = 35, PROGRAM_BYTES = 16 << 20 };
#define LARGEST_FORECAST 1e15

static bool predicts(const sd_law *law, double least) {
    return law->kind != SD_NO_LAW && law->next >= least && law->next <= LARGEST_FORECAST;
}

static sd_status suggest_engine(const sd_input *input, sd_gen_options options, sd_forecast *forecast, sd_error *err) {
    SD_SCRATCH(scratch);
    const sd_model *model;
    options.observer = NULL;
    SD_TRY(sd_input_model(&scratch, input, &options, &model, err));
    bool stream_fits = forecast->states <= SD_MAX_SET_SIZE &&
                       PROGRAM_BYTES + STREAM_BYTES_PER_STATE * forecast->states <= sd_memory_bound(&options);
    forecast->engine = sd_needs_explicit(model, &options) ? SD_ENGINE_EXPLICIT
                       : stream_fits                      ? SD_ENGINE_STREAM
                                                          : SD_ENGINE_SYMBOLIC;
    return SD_OK;
}

sd_status sd_forecast_next(const sd_input *model, const sd_gen_options *options, sd_sweep *sweep, sd_error *err) {
    if (sweep->steps.count < SD_LEAST_STEPS || !predicts(&sweep->state_law, 1) || !predicts(&sweep->transition_law, 0))
        return SD_OK;
    const sd_size *last = sd_sweep_size(sweep, sweep->steps.count);
    sd_forecast *forecast = &sweep->forecast;
    forecast->states = (uint64_t)sweep->state_law.next;
    forecast->transitions = (uint64_t)sweep->transition_law.next;
    forecast->bytes =
        PROGRAM_BYTES + DIFF_BYTES * (last->states + last->transitions + forecast->states + forecast->transitions);
    forecast->fits = forecast->bytes <= sd_memory_bound(options);
    return forecast->fits ? SD_OK : suggest_engine(model, *options, forecast, err);
}
