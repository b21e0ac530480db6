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

/* Adds a hit to `found`, and to the scene with a path to it, if it is of this diff. */
static sd_status add_hit(sd_scene *scene, sd_scene *found, sd_hit hit) {
    sd_excerpt *excerpt = scene->excerpt;
    const sd_state_row *state;
    sd_transition_rows outgoing = {0};
    if (hit.state < sd_field_number(excerpt->row, "first_state") ||
        hit.state > sd_field_number(excerpt->row, "last_state"))
        return SD_OK;
    SD_TRY(sd_excerpt_state(excerpt, hit.state, &state));
    SD_TRY(sd_scene_add_path_to(scene, state, sd_nearer_side(state)));
    if (sd_scene_find_state(scene, state) == SD_NONE)
        return SD_OK;
    SD_TRY(sd_scene_add_state(found, state));
    if (hit.target)
        SD_TRY(sd_excerpt_outgoing(excerpt, state, &outgoing));
    for (size_t i = 0; i < outgoing.count; i++) {
        if (outgoing.at[i]->target->id != hit.target)
            continue;
        SD_TRY(sd_scene_add(scene, outgoing.at[i]));
        SD_TRY(sd_scene_add(found, outgoing.at[i]));
    }
    return SD_OK;
}

sd_status sd_view_hits(sd_excerpt *excerpt, const sd_viz_options *options, sd_figure *figure) {
    const sd_hits *hits = options->hits;
    sd_scene scene = sd_scene_new(excerpt, sd_limit_for(options->max_nodes, SD_TRAIL_LIMIT), options->hide_matched);
    sd_scene found = sd_scene_new(excerpt, (sd_scene_size){UINT64_MAX, UINT64_MAX}, false);
    size_t drawn = 0;
    for (size_t i = 0; i < hits->rows.count && !scene.overflowed; i++) {
        SD_TRY(add_hit(&scene, &found, hits->rows.at[i]));
        drawn += !scene.overflowed &&
                 sd_interner_find(&found.state_ids, &hits->rows.at[i].state, sizeof(int64_t)) != SD_NONE;
    }
    SD_TRY(sd_figure_add_scene(&scene, (sd_emphasis){.found = &found}, figure));
    figure->highlight = "what the query returns";
    if (!hits->rows.count)
        return sd_figure_note(figure, "%s returns no state.", hits->query);
    return sd_figure_note(figure, "%s returns %s%s row%s. Drawn: %s%s%s.%s", hits->query, hits->has_more ? "over " : "",
                          sd_grouped(hits->rows.count).text, sd_plural(hits->rows.count),
                          drawn == hits->rows.count ? "all" : sd_grouped(drawn).text,
                          drawn < hits->rows.count && !scene.overflowed ? ", which are those of this diff" : "",
                          options->hide_matched ? "" : ", with the way there",
                          scene.overflowed ? " --max-nodes draws more." : "");
}
