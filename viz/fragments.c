/* The fragmented view: each fragment in a panel of its own. */
#include "viz/views.h"

#include "base/text.h"
#include "viz/choose.h"
#include "viz/scene_figure.h"

#include <inttypes.h>

enum { ALL_STATES = 96, LEAST_PANEL_STATES = 8, MOST_BOXES = 4 };

static void add_size(sd_text *text, const json_t *fragment) {
    uint64_t states = (uint64_t)sd_field_number(fragment, "states");
    uint64_t transitions = (uint64_t)sd_field_number(fragment, "transitions");
    if (states)
        sd_text_printf(text, "%s state%s, ", sd_grouped(states).text, sd_plural(states));
    sd_text_printf(text, "%s transition%s", sd_grouped(transitions).text, sd_plural(transitions));
}

/* The field `alike`, if the fragment has it, counts the fragments that it stands for. */
static sd_status add_panel(sd_excerpt *excerpt, const json_t *fragment, sd_scene_size limit, bool hide_matched,
                           sd_figure *figure) {
    sd_scene scene = sd_scene_new(excerpt, limit, hide_matched);
    SD_TRY(sd_choose_fragment(&scene, fragment));

    sd_text text = {.arena = figure->arena};
    const char *description = sd_field_text(fragment, "description"), *heading;
    int64_t id = sd_field_number(fragment, "id"), alike = sd_field_number(fragment, "alike");
    if (alike > 1)
        sd_text_printf(&text, "× %s ", sd_grouped((uint64_t)alike).text);
    sd_text_printf(&text, "%sfragment %" PRId64 ": ", alike > 1 ? "like " : "", id);
    add_size(&text, fragment);
    if (scene.overflowed)
        sd_text_add(&text, ", in part");
    sd_text_printf(&text, "\n%s", description ? description : "matched");
    SD_TRY(sd_text_finish(&text, &heading));
    SD_TRY(SD_PUSH(figure->arena, figure->panels, heading));
    return sd_figure_add_scene(&scene, (sd_emphasis){.fragment = id}, figure);
}

sd_status sd_view_fragment(sd_excerpt *excerpt, const sd_viz_options *options, sd_figure *figure) {
    json_t *rows;
    SD_TRY(sd_excerpt_rows(excerpt, "SELECT * FROM fragments WHERE id = ?2 AND diff_id = ?1",
                           (int64_t)options->fragment, &rows));
    if (!json_array_size(rows))
        return sd_fail(excerpt->err, SD_BAD_INPUT, NULL, "diff %" PRId64 " has no fragment with the id %" PRIu64,
                       excerpt->diff, options->fragment);
    const json_t *fragment = json_array_get(rows, 0);
    sd_scene_size limit = sd_limit_for(options->max_nodes, SD_FRAGMENT_LIMIT);
    SD_TRY(add_panel(excerpt, fragment, limit, options->hide_matched, figure));
    return sd_figure_note(figure, "One fragment, with at most %s states; --max-nodes sets that.",
                          sd_grouped(limit.states).text);
}

static sd_status add_boxes(sd_excerpt *excerpt, sd_figure *figure) {
    json_t *rows;
    SD_TRY(sd_excerpt_rows(excerpt,
                           "SELECT id, states, transitions, count(*) OVER () AS total FROM fragments "
                           "WHERE diff_id = ?1 AND status = 'matched' ORDER BY states DESC, id LIMIT ?2",
                           MOST_BOXES, &rows));
    SD_TRY(SD_PUSH(figure->arena, figure->panels, "what matched"));
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *fragment = json_array_get(rows, i);
        int64_t id = sd_field_number(fragment, "id");
        sd_figure_node box = {.marks = SD_MARK_BOX, .panel = (uint32_t)figure->panels.count};
        sd_text text = {.arena = figure->arena};
        add_size(&text, fragment);
        SD_TRY(sd_text_finish(&text, &box.detail));
        SD_TRY(sd_format(figure->arena, &box.name, "fragment %" PRId64, id));
        SD_TRY(SD_PUSH(figure->arena, figure->nodes, box));
    }
    uint64_t total = (uint64_t)sd_field_number(json_array_get(rows, 0), "total");
    return total <= MOST_BOXES ? SD_OK
                               : sd_figure_note(figure, "The boxes are the %d largest of %s matched fragments.",
                                                MOST_BOXES, sd_grouped(total).text);
}

/* They belong to matched fragments, which are only boxes. */
static sd_status add_changed(sd_excerpt *excerpt, uint64_t count, sd_figure *figure) {
    sd_scene scene =
        sd_scene_new(excerpt, (sd_scene_size){LEAST_PANEL_STATES, 2 * (uint64_t)LEAST_PANEL_STATES}, false);
    sd_transition_rows frontier;
    SD_TRY(sd_excerpt_frontier(excerpt, SD_FRONTIER_SAMPLE, &frontier));
    for (size_t i = 0; i < frontier.count; i++)
        SD_TRY(frontier.at[i]->change == SD_CHANGED ? sd_scene_add(&scene, frontier.at[i]) : SD_OK);
    if (scene.transitions.count < count)
        SD_TRY(sd_figure_note(figure, "Of %s changed transition%s, %zu %s drawn.", sd_grouped(count).text,
                              sd_plural(count), scene.transitions.count, scene.transitions.count == 1 ? "is" : "are"));
    if (!scene.transitions.count)
        return SD_OK;
    SD_TRY(SD_PUSH(figure->arena, figure->panels, "changed transitions between matched states"));
    return sd_figure_add_scene(&scene, (sd_emphasis){0}, figure);
}

sd_status sd_view_fragments(sd_excerpt *excerpt, const sd_viz_options *options, sd_figure *figure) {
    uint64_t states = sd_limit_for(options->max_nodes, (sd_scene_size){.states = ALL_STATES}).states;
    int64_t most_panels = (int64_t)SD_MAX(1, states / LEAST_PANEL_STATES);
    json_t *totals, *rows;
    SD_TRY(sd_excerpt_rows(excerpt,
                           "SELECT count(*) AS patterns, sum(fragments) AS fragments FROM patterns WHERE diff_id = ?1",
                           0, &totals));
    int64_t fragments = sd_field_number(json_array_get(totals, 0), "fragments");
    int64_t patterns = sd_field_number(json_array_get(totals, 0), "patterns");
    if (fragments <= most_panels)
        SD_TRY(sd_excerpt_rows(
            excerpt, "SELECT * FROM fragments WHERE diff_id = ?1 AND status = 'unmatched' ORDER BY id", 0, &rows));
    else
        SD_TRY(sd_choose_patterns(excerpt, most_panels, &rows));

    size_t count = json_array_size(rows);
    if (!count)
        SD_TRY(sd_figure_note(figure, "There is no unmatched fragment."));
    if (fragments > most_panels)
        SD_TRY(sd_figure_note(figure,
                              "%s unmatched fragments, in %s pattern%s. Drawn: the smallest fragment of each%s. For "
                              "more: --fragment, --max-nodes, or specdiff query.",
                              sd_grouped((uint64_t)fragments).text, sd_grouped((uint64_t)patterns).text,
                              sd_plural((uint64_t)patterns), patterns > most_panels ? " of the commonest" : ""));
    uint64_t changed = sd_count_rows(excerpt, "states", SD_CHANGED);
    if (changed)
        SD_TRY(sd_figure_note(figure, "Changed states (%s) count as matched; the normal view draws them.",
                              sd_grouped(changed).text));
    if (!options->hide_matched)
        SD_TRY(add_boxes(excerpt, figure));
    if ((changed = sd_count_rows(excerpt, "transitions", SD_CHANGED)))
        SD_TRY(add_changed(excerpt, changed, figure));
    for (size_t i = 0; i < count; i++) {
        uint64_t share = states / count, inner = (uint64_t)sd_field_number(json_array_get(rows, i), "states");
        /* A sample of a big fragment says as much with a few states as with many. */
        uint64_t sample =
            SD_MIN(share, inner <= SD_OVERVIEW_LIMIT.states / 2 ? SD_OVERVIEW_LIMIT.states : LEAST_PANEL_STATES + 2);
        sd_scene_size limit = sd_limit_for(options->max_nodes ? share : 0, (sd_scene_size){sample, 3 * sample / 2});
        SD_TRY(add_panel(excerpt, json_array_get(rows, i), limit, false, figure));
    }
    return SD_OK;
}
