#include "compare/versions/versions.h"

#include "compare/verdicts/verdicts.h"
#include "model/warnings.h"

sd_status sd_compare(sd_arena *arena, const sd_input inputs[SD_SIDES], const sd_compare_options *options,
                     sd_comparison **out, sd_error *err) {
    sd_results results[SD_SIDES] = {0};
    sd_compare_options merged = *options;
    SD_TRY(sd_merge_warnings(arena, merged.gen, SD_SIDES));
    for (uint32_t side = 0; side < SD_SIDES && options->check; side++)
        SD_TRY(sd_check_side(arena, inputs, side, &merged.gen[side], options, &results[side], err));
    SD_TRY(sd_compare_pair(arena, inputs, &merged, out, err));
    return options->check ? sd_pair_verdicts(arena, results, *out, err) : SD_OK;
}
