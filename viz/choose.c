#include "viz/choose.h"

enum { MOST_BLAMED = 8, MOST_ALTERNATIVES = 4, STEPS_BEFORE_DIFFERENCE = 3, STEPS_AT_START = 5 };

/* The rows of `what`, over the statuses from `first` on. */
static uint64_t total(const sd_excerpt *excerpt, const char *what, sd_change first) {
    uint64_t sum = 0;
    for (sd_change change = first; change < SD_CHANGE_COUNT; change++)
        sum += sd_count_rows(excerpt, what, change);
    return sum;
}

sd_scene_size sd_limit_for(uint64_t states, sd_scene_size otherwise) {
    states = SD_MIN(states, SD_MAX_STATES);
    return states ? (sd_scene_size){states, 32 * states} : otherwise;
}

sd_scene_size sd_excerpt_size(const sd_excerpt *excerpt) {
    return (sd_scene_size){total(excerpt, "states", SD_SAME), total(excerpt, "transitions", SD_SAME)};
}

static bool has_differences(const sd_excerpt *excerpt) {
    return total(excerpt, "states", SD_CHANGED) || total(excerpt, "transitions", SD_CHANGED);
}

static bool shows_all_differences(const sd_scene *scene) {
    uint64_t shown = 0;
    for (size_t i = 0; i < scene->states.count; i++)
        shown += scene->states.at[i]->change != SD_SAME;
    for (size_t i = 0; i < scene->transitions.count; i++)
        shown += scene->transitions.at[i]->change != SD_SAME;
    return shown == total(scene->excerpt, "states", SD_CHANGED) + total(scene->excerpt, "transitions", SD_CHANGED);
}

sd_status sd_choose_everything(sd_scene *scene) {
    json_t *rows;
    SD_TRY(sd_excerpt_rows(scene->excerpt,
                           "SELECT id FROM diffs JOIN states ON id BETWEEN first_state AND last_state "
                           "WHERE diffs.diff_id = ?1",
                           0, &rows));
    sd_transition_rows outgoing;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const sd_state_row *state;
        SD_TRY(sd_excerpt_state(scene->excerpt, sd_field_number(json_array_get(rows, i), "id"), &state));
        if (!scene->hide_matched || state->change != SD_SAME)
            SD_TRY(sd_scene_add_state(scene, state));
        SD_TRY(sd_excerpt_outgoing(scene->excerpt, state, &outgoing));
        for (size_t j = 0; j < outgoing.count; j++)
            SD_TRY(sd_scene_add(scene, outgoing.at[j]));
    }
    return SD_OK;
}

sd_status sd_blame_example(sd_excerpt *excerpt, const json_t *blame, const sd_transition_row **out) {
    const json_t *example = json_object_get(blame, "example");
    uint32_t side = sd_field_side(example);
    const sd_state_row *source, *target;
    SD_TRY(sd_excerpt_state_named(excerpt, side, json_object_get(example, "source"), &source));
    SD_TRY(sd_excerpt_state_named(excerpt, side, json_object_get(example, "target"), &target));
    *out = NULL;
    return source && target ? sd_excerpt_between(excerpt, side, source, target, sd_field_text(example, "label"), out)
                            : SD_OK;
}

sd_status sd_choose_difference(sd_scene *scene, const sd_transition_row *transition) {
    if (sd_scene_find_state(scene, transition->source) == SD_NONE)
        SD_TRY(sd_scene_add_path_to(scene, transition->source, transition->on[SD_OLD].label ? SD_OLD : SD_NEW));
    if (sd_scene_find_state(scene, transition->source) == SD_NONE)
        return SD_OK;
    SD_TRY(sd_scene_add(scene, transition));
    sd_transition_rows outgoing;
    SD_TRY(sd_excerpt_outgoing(scene->excerpt, transition->source, &outgoing));
    /* In an audit, a transition that the reduction kept shows why it left the others out. Those that are kept come
     * last. */
    if (json_object_get(scene->excerpt->summary, "audit") && outgoing.count)
        SD_TRY(sd_scene_add(scene, outgoing.at[outgoing.count - 1]));
    for (size_t i = 0; i < SD_MIN(outgoing.count, MOST_ALTERNATIVES) && outgoing.at[i]->change != SD_SAME; i++)
        SD_TRY(sd_scene_add(scene, outgoing.at[i]));
    return SD_OK;
}

static sd_status choose_first_differences(sd_scene *scene) {
    sd_transition_rows frontier;
    SD_TRY(sd_excerpt_frontier(scene->excerpt, (int64_t)SD_MAX(SD_FRONTIER_SAMPLE, scene->limit.states), &frontier));
    if (frontier.count)
        SD_TRY(sd_choose_difference(scene, frontier.at[0]));
    const json_t *blame = json_object_get(scene->excerpt->summary, "blame");
    for (size_t i = 0; i < SD_MIN(json_array_size(blame), MOST_BLAMED); i++) {
        const sd_transition_row *example;
        SD_TRY(sd_blame_example(scene->excerpt, json_array_get(blame, i), &example));
        if (example)
            SD_TRY(sd_choose_difference(scene, example));
    }
    for (size_t i = 0; i < frontier.count; i++)
        SD_TRY(sd_choose_difference(scene, frontier.at[i]));
    return SD_OK;
}

/* For differences that no frontier leads to, such as states that cannot be reached. */
static sd_status choose_other_differences(sd_scene *scene) {
    json_t *rows;
    SD_TRY(sd_excerpt_rows(scene->excerpt,
                           "SELECT id FROM diffs JOIN states ON id BETWEEN first_state AND last_state "
                           "WHERE diffs.diff_id = ?1 AND status != 'same' LIMIT ?2",
                           (int64_t)scene->limit.states, &rows));
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const sd_state_row *state;
        SD_TRY(sd_excerpt_state(scene->excerpt, sd_field_number(json_array_get(rows, i), "id"), &state));
        SD_TRY(sd_scene_add_path_to(scene, state, sd_nearer_side(state)));
    }
    return SD_OK;
}

bool sd_all_fits(const sd_excerpt *excerpt, sd_scene_size limit) {
    sd_scene_size size = sd_excerpt_size(excerpt);
    return size.states <= limit.states && size.transitions <= limit.transitions;
}

sd_status sd_choose_overview(sd_scene *scene, bool may_stretch) {
    sd_scene_size limit = scene->limit, most = may_stretch ? SD_WHOLE_LIMIT : limit;
    if (sd_all_fits(scene->excerpt, most)) {
        scene->limit = most;
        return sd_choose_everything(scene);
    }
    if (!has_differences(scene->excerpt)) {
        if (!scene->hide_matched)
            SD_TRY(sd_scene_add_state(scene, scene->excerpt->initial));
        return sd_scene_grow(scene, (sd_growth){0});
    }
    /* A quarter of the room is kept for where the differences lead. */
    scene->limit = (sd_scene_size){limit.states - limit.states / 4, limit.transitions - limit.transitions / 4};
    SD_TRY(choose_first_differences(scene));
    if (!scene->states.count)
        SD_TRY(choose_other_differences(scene));
    if (!scene->states.count)
        SD_TRY(sd_scene_add_state(scene, scene->excerpt->initial));
    scene->limit = limit;
    /* A sample seldom goes on from there. */
    return sd_is_sample(scene->excerpt) ? SD_OK : sd_scene_grow(scene, (sd_growth){.consequences = true});
}

const char *sd_overview_title(const sd_scene *scene) {
    sd_scene_size size = sd_excerpt_size(scene->excerpt);
    if (scene->states.count == size.states && scene->transitions.count == size.transitions)
        return NULL;
    if (!has_differences(scene->excerpt))
        return scene->hide_matched ? "All matched, and is hidden" : "The first states";
    if (!sd_is_sample(scene->excerpt) && shows_all_differences(scene))
        return scene->hide_matched ? "All the differences" : "All the differences and the way there";
    return scene->hide_matched ? "The first differences" : "The first differences and the way there";
}

sd_status sd_choose_neighbourhood(sd_scene *scene, const sd_state_row *state, uint64_t radius) {
    SD_TRY(sd_scene_add_state(scene, state));
    return sd_scene_grow(scene, (sd_growth){.backwards = true, .radius = radius});
}

sd_status sd_choose_patterns(sd_excerpt *excerpt, int64_t most, json_t **out) {
    return sd_excerpt_rows(excerpt,
                           "SELECT f.*, p.fragments AS alike, p.states AS all_states, p.transitions AS all_transitions "
                           "FROM patterns p JOIN fragments f ON f.id = p.example WHERE p.diff_id = ?1 "
                           "ORDER BY p.fragments DESC, p.transitions DESC, f.id LIMIT ?2",
                           most, out);
}

sd_status sd_choose_fragment(sd_scene *scene, const json_t *fragment) {
    const sd_state_row *state;
    SD_TRY(sd_excerpt_state(scene->excerpt, sd_field_number(fragment, "state"), &state));
    SD_TRY(sd_scene_add_state(scene, state));
    /* In case not all fits, a transition into the fragment comes first, then what follows, and last what leads back. */
    int64_t id = sd_field_number(fragment, "id");
    sd_transition_rows incoming;
    SD_TRY(sd_excerpt_incoming(scene->excerpt, state, &incoming));
    for (size_t i = 0; i < incoming.count && !scene->transitions.count; i++)
        if (incoming.at[i]->fragment == id && incoming.at[i]->source->fragment != id)
            SD_TRY(sd_scene_add(scene, incoming.at[i]));
    SD_TRY(sd_scene_grow(scene, (sd_growth){.fragment = id}));
    return sd_scene_grow(scene, (sd_growth){.backwards = true, .fragment = id});
}

sd_status sd_choose_path(sd_scene *scene, const sd_row_path *path) {
    const sd_transition_row *const *steps = path->steps.at;
    size_t count = path->steps.count, difference = sd_first_difference(path), room = scene->limit.states;
    /* The first steps, and two runs of steps with a state each to start from. */
    size_t start = SD_MIN(STEPS_AT_START, room / 6), run = room > 3 + start ? (room - 3 - start) / 2 : 0;
    size_t last_run = count < room - !!path->skipped ? 0 : count - SD_MIN(count, run);
    size_t first_run =
        SD_MIN(difference - SD_MIN(difference, STEPS_BEFORE_DIFFERENCE), last_run - SD_MIN(last_run, run));

    sd_scene_gap gap = {.from = scene->excerpt->initial};
    SD_TRY(sd_scene_add_state(scene, gap.from));
    for (size_t i = 0; i < count; i++) {
        gap.steps += i == path->head ? path->skipped : 0;
        gap.to = steps[i]->source;
        if (i >= start && i < last_run && (i < first_run || i >= first_run + run)) {
            gap.to = steps[i]->target;
            gap.steps++;
            continue;
        }
        if (gap.steps)
            SD_TRY(sd_scene_add_gap(scene, gap));
        SD_TRY(sd_scene_add(scene, steps[i]));
        gap = (sd_scene_gap){.from = steps[i]->target};
    }
    return gap.steps ? sd_scene_add_gap(scene, gap) : SD_OK;
}

sd_status sd_choose_trail(sd_scene *scene, const sd_row_path *path, const sd_row_path *other) {
    SD_TRY(sd_choose_path(scene, path));
    size_t shared = 0;
    while (shared < SD_MIN(other->steps.count, path->steps.count) && other->steps.at[shared] == path->steps.at[shared])
        shared++;
    for (size_t i = shared; i < other->steps.count; i++)
        if (sd_scene_find_state(scene, other->steps.at[i]->source) != SD_NONE)
            SD_TRY(sd_scene_add(scene, other->steps.at[i]));

    size_t difference = sd_first_difference(path);
    if (other->steps.count > difference || difference == path->steps.count ||
        sd_scene_find_transition(scene, path->steps.at[difference]) == SD_NONE)
        return SD_OK;
    sd_transition_rows outgoing;
    SD_TRY(sd_excerpt_outgoing(scene->excerpt, path->steps.at[difference]->source, &outgoing));
    for (size_t i = 0; i < SD_MIN(outgoing.count, MOST_ALTERNATIVES); i++)
        SD_TRY(sd_scene_add(scene, outgoing.at[i]));
    return SD_OK;
}
