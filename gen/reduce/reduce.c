#include "gen/reduce/reduce.h"

sd_status sd_reduction_new(sd_arena *arena, const sd_model *model, sd_por kind, const sd_atom *visible,
                           uint32_t visible_count, const sd_reduction **out, sd_error *err) {
    (void)arena, (void)kind, (void)visible, (void)visible_count, (void)out;
    return sd_fail(err, SD_BAD_INPUT, model->name, "this model does not describe its rules, so it cannot be reduced");
}

sd_status sd_reducer_new(sd_arena *arena, const sd_reduction *reduction, sd_stepper *stepper, sd_reducer **out) {
    (void)arena, (void)reduction, (void)stepper;
    *out = NULL;
    return SD_OK;
}

sd_status sd_reducer_choose(sd_reducer *reducer, const int32_t *state, sd_moves *moves, sd_error *err) {
    (void)reducer, (void)state, (void)moves, (void)err;
    return SD_OK;
}

bool sd_rules_commute(const sd_reduction *reduction, uint32_t a, uint32_t b) {
    (void)reduction, (void)a, (void)b;
    return false;
}
