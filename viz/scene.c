#include "viz/scene.h"

sd_scene sd_scene_new(sd_excerpt *excerpt, sd_scene_size limit, bool hide_matched) {
    return (sd_scene){.excerpt = excerpt,
                      .limit = limit,
                      .hide_matched = hide_matched,
                      .state_ids = {.arena = excerpt->arena},
                      .transition_ids = {.arena = excerpt->arena}};
}

uint32_t sd_scene_find_state(const sd_scene *scene, const sd_state_row *state) {
    return sd_interner_find(&scene->state_ids, &state->id, sizeof state->id);
}

uint32_t sd_scene_find_transition(const sd_scene *scene, const sd_transition_row *transition) {
    return sd_interner_find(&scene->transition_ids, &transition->id, sizeof transition->id);
}

static bool lacks(const sd_scene *scene, const sd_state_row *state) {
    return sd_scene_find_state(scene, state) == SD_NONE;
}

static bool fits(const sd_scene *scene, uint64_t states, uint64_t transitions) {
    return scene->states.count + states <= scene->limit.states &&
           scene->transitions.count + transitions <= scene->limit.transitions;
}

static sd_status overflow(sd_scene *scene) {
    scene->overflowed = true;
    return SD_OK;
}

sd_status sd_scene_add_state(sd_scene *scene, const sd_state_row *state) {
    if (!lacks(scene, state))
        return SD_OK;
    if (!fits(scene, 1, 0))
        return overflow(scene);
    SD_TRY(sd_intern(&scene->state_ids, &state->id, sizeof state->id, &(uint32_t){0}));
    return SD_PUSH(scene->excerpt->arena, scene->states, state);
}

sd_status sd_scene_add(sd_scene *scene, const sd_transition_row *transition) {
    const sd_state_row *source = transition->source, *target = transition->target;
    if ((scene->hide_matched && transition->change == SD_SAME) ||
        sd_scene_find_transition(scene, transition) != SD_NONE)
        return SD_OK;
    if (!fits(scene, (uint64_t)lacks(scene, source) + (target != source && lacks(scene, target)), 1))
        return overflow(scene);
    SD_TRY(sd_scene_add_state(scene, source));
    SD_TRY(sd_scene_add_state(scene, target));
    SD_TRY(sd_intern(&scene->transition_ids, &transition->id, sizeof transition->id, &(uint32_t){0}));
    return SD_PUSH(scene->excerpt->arena, scene->transitions, transition);
}

sd_status sd_scene_add_gap(sd_scene *scene, sd_scene_gap gap) {
    SD_TRY(sd_scene_add_state(scene, gap.from));
    SD_TRY(sd_scene_add_state(scene, gap.to));
    return lacks(scene, gap.from) || lacks(scene, gap.to) ? SD_OK : SD_PUSH(scene->excerpt->arena, scene->gaps, gap);
}

sd_status sd_scene_add_path_to(sd_scene *scene, const sd_state_row *state, uint32_t side) {
    if (state->on[side].depth < 0)
        side = !side;
    const sd_transition_row *path[SD_LONGEST_PATH]; /* the last step first */
    const sd_state_row *start = state;
    size_t length = 0;
    while (!scene->hide_matched && length < SD_LONGEST_PATH && lacks(scene, start)) {
        SD_TRY(sd_excerpt_arrival(scene->excerpt, side, start, &path[length]));
        if (!path[length])
            break;
        start = path[length++]->source;
    }
    bool cut = length > SD_STEPS_AFTER_GAP + 1 && ((lacks(scene, start) && start->on[side].parent) ||
                                                   (scene->states.count <= 1 && !fits(scene, length + 2, length + 1)));
    if (cut) {
        length = SD_STEPS_AFTER_GAP;
        start = path[length - 1]->source;
    }
    if (!fits(scene, length + lacks(scene, start) + (cut && lacks(scene, scene->excerpt->initial)) + 1, length + 1))
        return overflow(scene);
    if (cut)
        SD_TRY(
            sd_scene_add_gap(scene, (sd_scene_gap){scene->excerpt->initial, start, (uint64_t)start->on[side].depth}));
    while (length)
        SD_TRY(sd_scene_add(scene, path[--length]));
    return sd_scene_add_state(scene, state);
}

/* An unmatched transition between matched states is a fragment of its own. It counts as part of their fragment too,
 * which may not be connected without it. */
static bool lies_in(const sd_transition_row *transition, int64_t fragment) {
    return transition->fragment == fragment ||
           (transition->source->fragment == fragment && transition->target->fragment == fragment);
}

static bool is_consequence(const sd_scene *scene, const sd_transition_row *transition) {
    return transition->change != SD_SAME &&
           (transition->source->change > SD_CHANGED || !lacks(scene, transition->target));
}

static sd_status add_wanted(sd_scene *scene, const sd_growth *growth, const sd_transition_rows *rows) {
    for (size_t i = 0; i < rows->count; i++) {
        const sd_transition_row *transition = rows->at[i];
        if ((!growth->consequences || is_consequence(scene, transition)) &&
            (!growth->fragment || lies_in(transition, growth->fragment)))
            SD_TRY(sd_scene_add(scene, transition));
    }
    scene->overflowed |= rows->count == SD_MOST_ADJACENT;
    return SD_OK;
}

sd_status sd_scene_grow(sd_scene *scene, sd_growth growth) {
    sd_transition_rows rows;
    uint64_t distance = 1;
    for (size_t i = 0, level_end = scene->states.count; i < scene->states.count; i++) {
        if (i == level_end && distance++ == growth.radius)
            break;
        if (i == level_end)
            level_end = scene->states.count;
        if (scene->overflowed && !fits(scene, 0, 1))
            break;
        const sd_state_row *state = scene->states.at[i];
        SD_TRY(sd_excerpt_outgoing(scene->excerpt, state, &rows));
        SD_TRY(add_wanted(scene, &growth, &rows));
        if (growth.backwards) {
            SD_TRY(sd_excerpt_incoming(scene->excerpt, state, &rows));
            SD_TRY(add_wanted(scene, &growth, &rows));
        }
    }
    return SD_OK;
}
