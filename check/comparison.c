#include "check/comparison.h"

sd_status sd_compare_lts(sd_arena *arena, const sd_lts *old_lts, const sd_lts *new_lts,
                         const sd_compare_options *options, sd_comparison **out, sd_error *err) {
    sd_comparison *comparison;
    SD_TRY(SD_NEW(arena, comparison, 1));
    comparison->options = *options;
    SD_TRY(sd_lts_size(old_lts, &comparison->size[SD_OLD]));
    SD_TRY(sd_lts_size(new_lts, &comparison->size[SD_NEW]));
    SD_TRY(sd_diff_new(arena, old_lts, new_lts, &options->diff, &comparison->diff, err));
    SD_TRY(sd_fragments_new(arena, comparison->diff, &comparison->fragments));
    comparison->different = old_lts->complete && new_lts->complete ? comparison->diff->different : SD_UNKNOWN;
    comparison->passes = comparison->different == SD_UNKNOWN ? SD_UNKNOWN
                         : comparison->different == SD_NO    ? SD_YES
                                                             : SD_NO;
    *out = comparison;
    return SD_OK;
}

sd_status sd_compare(sd_arena *arena, const sd_input inputs[SD_SIDES], const sd_compare_options *options,
                     sd_comparison **out, sd_error *err) {
    const sd_lts *lts[SD_SIDES];
    sd_size size;
    for (uint32_t side = 0; side < SD_SIDES; side++)
        SD_TRY(sd_input_lts(arena, &inputs[side], &options->gen[side], &size, &lts[side], err));
    return sd_compare_lts(arena, lts[SD_OLD], lts[SD_NEW], options, out, err);
}
