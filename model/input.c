#include "model/input.h"

#include "model/filter.h"
#include "model/warnings.h"

#include <assert.h>
#include <string.h>

static sd_status refuse_model_options(const sd_input *input, const sd_gen_options *options, sd_error *err) {
    const char *option = options->defines.count        ? "-D"
                         : options->process            ? "--process"
                         : options->cutoff             ? "--cutoff"
                         : options->no_counters        ? "--no-counters"
                         : options->reduce_variables   ? "--reduce-variables"
                         : options->por != SD_POR_NONE ? "partial-order reduction"
                                                       : NULL;
    if (!option)
        return SD_OK;
    return sd_fail(err, SD_BAD_INPUT, input->name,
                   input->is_tla ? "%s does not apply to TLA+, which TLC explores as its configuration says"
                                 : "%s needs a model, and this is an LTS file",
                   option);
}

void sd_leave_to_model(sd_gen_options *file, const sd_gen_options *model) {
    if (file->defines.count <= model->defines.count)
        file->defines.count = 0;
    file->process = model->process ? NULL : file->process;
    file->cutoff = model->cutoff ? 0 : file->cutoff;
    file->no_counters &= !model->no_counters;
    file->reduce_variables &= !model->reduce_variables;
    file->por = model->por ? SD_POR_NONE : file->por;
    file->max_states = model->max_states ? 0 : file->max_states;
    file->max_depth = model->max_depth ? 0 : file->max_depth;
}

sd_status sd_options_for_each(sd_arena *arena, const sd_input *inputs, uint32_t count, const sd_gen_options *options,
                              sd_gen_options **out) {
    bool has_model = false;
    SD_TRY(SD_NEW(arena, *out, count));
    for (uint32_t i = 0; i < count; i++)
        has_model |= !inputs[i].lts;
    for (uint32_t i = 0; i < count; i++) {
        (*out)[i] = *options;
        if (has_model && inputs[i].lts)
            sd_leave_to_model(&(*out)[i], options);
    }
    return sd_merge_warnings(arena, *out, count);
}

/* CADP's internal action may be an ordinary one elsewhere, so it is not hidden unasked. */
static void suggest_hiding_i(const sd_lts *lts, const sd_observer *observer) {
    for (uint32_t l = 0; lts->tau == SD_NONE && l < lts->label_count; l++) {
        if (strcmp(lts->labels[l], "i") == 0) {
            sd_error warning;
            sd_error_set(&warning, lts->name, "'i' counts as a visible label; if it is CADP's tau, give --hide i");
            sd_warn(observer, SD_WARN_MAYBE_INTERNAL, &warning);
        }
    }
}

sd_status sd_input_file(sd_arena *arena, const sd_input *input, const sd_gen_options *options, const sd_lts **out,
                        sd_error *err) {
    assert(input->lts && !input->language);
    SD_TRY(refuse_model_options(input, options, err));
    SD_TRY(sd_filter_lts(arena, input->lts, options, out));
    suggest_hiding_i(*out, options->observer);
    return SD_OK;
}

sd_status sd_input_model(sd_arena *arena, const sd_input *input, const sd_gen_options *options, const sd_model **out,
                         sd_error *err) {
    if (input->lts) {
        const sd_lts *lts;
        SD_TRY(sd_input_file(arena, input, options, &lts, err));
        return input->to_model(arena, lts, options->observer, out);
    }
    const sd_model *model;
    SD_TRY(input->language->load(arena, input->source, options, &model, err));
    if (options->reduce_variables && !model->is_unread)
        return sd_fail(err, SD_BAD_INPUT, input->name, "--reduce-variables is for Promela, and this is %s",
                       input->language->name);
    return sd_filter_model(arena, model, options, out);
}
