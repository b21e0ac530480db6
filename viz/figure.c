#include "viz/figure.h"

#include "base/text.h"

sd_status sd_figure_connect(sd_figure *figure, sd_arrow_key key, sd_caption caption) {
    _Static_assert(sizeof key == 4 * sizeof(uint32_t), "a key that is interned has no padding");
    uint32_t arrow;
    SD_TRY(sd_intern(&figure->arrow_keys, &key, sizeof key, &arrow));
    if (arrow == figure->arrows.count)
        SD_TRY(SD_PUSH(figure->arena, figure->arrows, (sd_figure_arrow){.key = key}));
    return SD_PUSH(figure->arena, figure->arrows.at[arrow].captions, caption);
}

sd_status sd_figure_skip(sd_figure *figure, uint32_t from, uint32_t to, uint64_t steps) {
    sd_caption caption = {0};
    SD_TRY(sd_format(figure->arena, &caption.text, "… %s step%s", sd_grouped(steps).text, sd_plural(steps)));
    return sd_figure_connect(figure, (sd_arrow_key){from, to, SD_SAME, SD_MARK_GAP}, caption);
}
