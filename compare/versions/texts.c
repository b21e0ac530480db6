#include "compare/versions/texts.h"

#include "diff/syntax/match.h"

sd_status sd_texts_read(sd_arena *arena, const sd_input inputs[SD_SIDES], const sd_compare_options *options,
                        sd_texts *out, sd_error *err) {
    sd_lts unexplored[SD_SIDES] = {0};
    const sd_lts *lts[SD_SIDES];
    *out = (sd_texts){.inputs = inputs, .options = *options};
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        const sd_input *input = &inputs[side];
        out->options.gen[side].observer = NULL;
        lts[side] = input->lts ? input->lts : &unexplored[side];
        if (input->lts)
            continue;
        SD_TRY(input->language->load(arena, input->source, &out->options.gen[side], &out->model[side], err));
        unexplored[side].syntax = out->model[side]->syntax;
    }
    SD_TRY(sd_overrides_parse(arena, options->diff.renames, lts, &out->renames, err));
    return sd_versions_new(arena, arena, lts, &out->renames, &out->versions);
}

sd_status sd_texts_translate(sd_arena *arena, const sd_texts *texts, uint32_t side, const char *text,
                             const char **out) {
    *out = text;
    if (texts->versions)
        SD_TRY(sd_versions_rename(arena, texts->versions, side, text, out));
    /* The user may have renamed a whole label, which is no declaration. */
    return *out == text ? sd_overrides_translate(arena, &texts->renames, side, text, out) : SD_OK;
}
