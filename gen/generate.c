#include "gen/generate.h"

#include "gen/explicit/explore.h"
#include "lts/observed.h"
#include "model/filter.h"

static sd_status load(sd_arena *arena, const sd_input *input, const sd_gen_options *options, sd_size *size,
                      const sd_lts **out, sd_error *err) {
    SD_TRY(sd_input_file(arena, input, options, out, err));
    if (options->max_depth || (options->max_states && options->max_states < (*out)->state_count)) {
        sd_error warning;
        sd_error_set(&warning, input->name, "an LTS file is loaded whole: --max-%s does not apply to it",
                     options->max_depth ? "depth" : "states");
        sd_warn(options->observer, SD_WARN_UNUSED_OPTION, &warning);
    }
    return sd_lts_size(*out, size);
}

static sd_status generate(sd_arena *arena, const sd_input *input, const sd_gen_options *options, sd_size *size,
                          sd_lts **out, sd_error *err) {
    const sd_model *model;
    SD_TRY(sd_input_model(arena, input, options, &model, err));
    SD_TRY(sd_explore(arena, model, options, size, out, err));
    if (size->complete)
        sd_filter_warn_unused(model, options->observer);
    return SD_OK;
}

sd_status sd_input_plain_lts(sd_arena *arena, const sd_input *input, const sd_gen_options *options, sd_size *size,
                             const sd_lts **out, sd_error *err) {
    const sd_lts *loaded = NULL;
    sd_lts *generated = NULL;
    SD_TRY(input->lts ? load(arena, input, options, size, &loaded, err)
                      : generate(arena, input, options, size, out ? &generated : NULL, err));
    if (out)
        *out = loaded ? loaded : generated;
    return SD_OK;
}

sd_status sd_input_lts(sd_arena *arena, const sd_input *input, const sd_gen_options *options, sd_size *size,
                       const sd_lts **out, sd_error *err) {
    if (!options->observe.count)
        return sd_input_plain_lts(arena, input, options, size, out, err);
    const sd_lts *lts;
    SD_TRY(sd_input_plain_lts(arena, input, options, size, &lts, err));
    SD_TRY(sd_observe_lts(arena, lts, options->observe, &lts, err));
    size->labels = lts->label_count;
    if (out)
        *out = lts;
    return SD_OK;
}
