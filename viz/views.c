#include "viz/views.h"

#include "base/text.h"
#include "viz/choose.h"
#include "viz/scene_figure.h"

#include <inttypes.h>

sd_status sd_view_overview(sd_excerpt *excerpt, const sd_viz_options *options, sd_figure *figure) {
    sd_scene scene = sd_scene_new(excerpt, sd_limit_for(options->max_nodes, SD_OVERVIEW_LIMIT), options->hide_matched);
    SD_TRY(sd_choose_overview(&scene, !options->max_nodes));
    SD_TRY(sd_figure_add_scene(&scene, (sd_emphasis){0}, figure));

    sd_scene_size size = sd_excerpt_size(excerpt);
    const char *what = sd_overview_title(&scene);
    if (!what)
        return SD_OK;
    SD_TRY(sd_figure_note(figure, "%s. Drawn: %s of %s%s states, %s of %s transitions.", what,
                          sd_grouped(scene.states.count).text, sd_is_sample(excerpt) ? "the sample's " : "",
                          sd_grouped(size.states).text, sd_grouped(scene.transitions.count).text,
                          sd_grouped(size.transitions).text));
    return sd_figure_note(figure, "For more: -o report.html, or specdiff viz with --max-nodes, --around or --view.");
}

sd_status sd_view_neighbourhood(sd_excerpt *excerpt, const sd_viz_options *options, sd_figure *figure) {
    sd_scene_size limit = sd_limit_for(options->max_nodes, SD_NEIGHBOURHOOD_LIMIT);
    sd_scene scene = sd_scene_new(excerpt, limit, options->hide_matched);
    uint64_t radius = options->radius ? options->radius : SD_DEFAULT_RADIUS;
    const sd_state_row *state;
    SD_TRY(sd_excerpt_state(excerpt, (int64_t)options->around, &state));
    SD_TRY(sd_choose_neighbourhood(&scene, state, radius));
    SD_TRY(sd_figure_add_scene(&scene, (sd_emphasis){.focus = state}, figure));
    figure->highlight = "the centre";
    return sd_figure_note(figure, "What lies within %s step%s of the state with the id %" PRId64 ", either way%s.%s",
                          sd_grouped(radius).text, sd_plural(radius), state->id,
                          options->hide_matched ? ", and differs" : "",
                          scene.overflowed ? " Only the nearest part fits; --max-nodes draws more." : "");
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
    uint64_t number = options->witness ? options->witness : 1;
    sd_trails trails;
    SD_TRY(sd_trails_list(excerpt, &trails));
    if (number > trails.count)
        return fail_to_find(&trails, number, excerpt->err);
    const sd_trail *trail = &trails.at[number - 1];

    sd_row_path path, other;
    sd_scene_size limit = sd_limit_for(options->max_nodes, SD_TRAIL_LIMIT);
    sd_scene scene = sd_scene_new(excerpt, limit, false);
    SD_TRY(sd_trail_path(excerpt, trail->side, trail->steps, SIZE_MAX, &path));
    SD_TRY(sd_trail_path(excerpt, !trail->side, trail->other_steps, SIZE_MAX, &other));
    SD_TRY(sd_choose_trail(&scene, &path, &other));
    SD_TRY(sd_figure_add_scene(&scene, (sd_emphasis){.focus = excerpt->initial, .path = &path}, figure));

    figure->highlight = "the witness";
    uint64_t length = path.skipped + path.steps.count;
    SD_TRY(sd_figure_note(figure, "%s, in %s step%s%s%s.", trail->title, sd_grouped(length).text, sd_plural(length),
                          trail->ending ? "; " : "", trail->ending ? trail->ending : ""));
    return trails.count == 1
               ? SD_OK
               : sd_figure_note(figure, "Witness %" PRIu64 " of %zu; --witness draws another.", number, trails.count);
}
