#include "viz/figure.h"

#include "base/text.h"

sd_status sd_figure_connect(sd_figure *figure, sd_course course, sd_caption caption) {
    uint32_t arrow;
    SD_TRY(sd_intern(&figure->courses, &course, sizeof course, &arrow));
    if (arrow == figure->arrows.count)
        SD_TRY(SD_PUSH(figure->arena, figure->arrows, (sd_figure_edge){.course = course}));
    return SD_PUSH(figure->arena, figure->arrows.at[arrow].captions, caption);
}

sd_status sd_figure_skip(sd_figure *figure, uint32_t from, uint32_t to, uint64_t steps) {
    sd_caption caption = {0};
    SD_TRY(sd_format(figure->arena, &caption.text, "… %s step%s", sd_grouped(steps).text, sd_plural(steps)));
    return sd_figure_connect(figure, (sd_course){from, to, SD_SAME, SD_MARK_GAP}, caption);
}
