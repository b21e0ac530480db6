/* The pictures of a trail: its path through the graph and, if several processes take part, its chart. */
#include "viz/views.h"

#include "viz/choose.h"
#include "viz/scene_figure.h"

#include <inttypes.h>

/* With `fills`, the rest of the diff stands around the path as far as it fits. */
static sd_status add_path(sd_excerpt *excerpt, const sd_viz_options *options, const sd_trail *trail, bool fills,
                          sd_figure *figure) {
    sd_row_path path, other;
    sd_scene scene = sd_scene_new(excerpt, sd_limit_for(options->max_nodes, SD_TRAIL_LIMIT), false);
    SD_TRY(sd_trail_path(excerpt, trail->side, trail->steps, SIZE_MAX, &path));
    SD_TRY(sd_trail_path(excerpt, !trail->side, trail->other_steps, SIZE_MAX, &other));
    SD_TRY(sd_choose_trail(&scene, &path, &other));
    if (fills)
        SD_TRY(sd_choose_overview(&scene, false));
    sd_emphasis emphasis = {.focus = excerpt->initial, .path = &path, .is_whole = fills, .outcome = trail->outcome};
    emphasis.end = path.steps.count ? path.steps.at[path.steps.count - 1]->target : excerpt->initial;
    figure->highlight = "the trace";
    return sd_figure_add_scene(&scene, emphasis, figure);
}

/* A small diff is drawn whole around its finding, unless that would dwarf a chart. */
static sd_status add_trail(sd_excerpt *excerpt, const sd_viz_options *options, const sd_trail *trail, bool is_finding,
                           sd_figure *figure) {
    bool has_path = !trail->is_outside && options->view != SD_VIEW_CHART;
    size_t length = json_array_size(trail->steps);
    const sd_chart *chart;
    SD_TRY(sd_chart_of(figure->arena, trail, excerpt->sides, excerpt->summary, &chart));
    figure->chart = !has_path || sd_has_several_lifelines(chart) ? chart : NULL;
    bool fills = is_finding && (options->max_nodes || (!figure->chart && sd_all_fits(excerpt, SD_WHOLE_LIMIT)));
    if (has_path)
        SD_TRY(add_path(excerpt, options, trail, fills, figure));
    return sd_figure_note(figure, "%s, in %s step%s%s%s.", trail->title, sd_grouped(length).text, sd_plural(length),
                          trail->ending ? "; " : "", trail->ending ? trail->ending : "");
}

sd_status sd_view_finding(sd_excerpt *excerpt, const sd_viz_options *options, sd_figure *figure) {
    sd_trails trails;
    SD_TRY(sd_trails_list(excerpt, &trails));
    const sd_trail *finding = sd_finding_of(&trails);
    if (!finding || options->hide_matched)
        return sd_view_overview(excerpt, options, figure);
    SD_TRY(add_trail(excerpt, options, finding, true, figure));
    bool is_all = figure->nodes.count == sd_excerpt_size(excerpt).states;
    for (size_t i = 0; i < figure->nodes.count; i++)
        is_all &= !figure->nodes.at[i].more;
    if (is_all)
        return SD_OK;
    return sd_figure_note(
        figure, "For the rest of the diff: -o report.html, or specdiff viz with --view, --max-nodes or --around.");
}

static sd_status fail_to_find(const sd_trails *trails, uint64_t number, sd_error *err) {
    if (!trails->count)
        return sd_fail(err, SD_BAD_INPUT, NULL, "this diff has no witness to draw");
    sd_error_set(err, NULL, "there is no witness %" PRIu64 "; this diff has these", number);
    for (size_t i = 0; i < trails->count; i++)
        sd_error_note(err, "%zu: %s", i + 1, trails->at[i].title);
    return SD_BAD_INPUT;
}

sd_status sd_view_witness(sd_excerpt *excerpt, const sd_viz_options *options, sd_figure *figure) {
    sd_trails trails;
    SD_TRY(sd_trails_list(excerpt, &trails));
    const sd_trail *finding = options->view == SD_VIEW_CHART ? sd_finding_of(&trails) : NULL;
    uint64_t number = options->witness ? options->witness : finding ? (uint64_t)(finding - trails.at) + 1 : 1;
    if (number > trails.count)
        return fail_to_find(&trails, number, excerpt->err);
    SD_TRY(add_trail(excerpt, options, &trails.at[number - 1], false, figure));
    return trails.count == 1
               ? SD_OK
               : sd_figure_note(figure, "Witness %" PRIu64 " of %zu; --witness draws another.", number, trails.count);
}
