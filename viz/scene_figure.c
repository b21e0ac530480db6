#include "viz/scene_figure.h"

#include "viz/describe.h"

#include <assert.h>
#include <inttypes.h>

static sd_status add_node(sd_excerpt *excerpt, const sd_state_row *state, int64_t level, sd_emphasis emphasis,
                          sd_figure *figure) {
    SD_SCRATCH(scratch);
    sd_variable_rows variables;
    SD_TRY(sd_excerpt_variables(&scratch, excerpt, state, &variables));
    bool copy = emphasis.fragment && state->fragment != emphasis.fragment;
    sd_figure_node node = {
        .change = state->change,
        .marks = SD_MARK_PAIR |
                 (copy                        ? SD_MARK_COPY
                  : state == excerpt->initial ? SD_MARK_INITIAL
                                              : 0U) |
                 (sd_is_deadlock_row(state) ? SD_MARK_DEADLOCK : 0U) |
                 (state == emphasis.focus || (emphasis.found && sd_scene_find_state(emphasis.found, state) != SD_NONE)
                      ? SD_MARK_HIGHLIGHT
                      : 0U),
        .level = (uint64_t)level,
        .panel = (uint32_t)figure->panels.count,
        .outcome = state == emphasis.end ? emphasis.outcome : NULL,
        .more = copy ? 0 : state->degree};
    sd_text name = {.arena = figure->arena}, detail = name, tooltip = name;
    sd_describe_name(&name, state);
    sd_describe_remarks(&detail, excerpt, state);
    sd_describe_key_values(&detail, state, &variables);
    sd_text_printf(&tooltip, "%s state, id %" PRId64 ", in fragment %" PRId64, sd_change_name(state->change), state->id,
                   state->fragment);
    sd_describe_all_values(&tooltip, &variables);
    SD_TRY(sd_text_finish(&name, &node.name));
    SD_TRY(sd_text_finish(&detail, &node.detail));
    SD_TRY(sd_text_finish(&tooltip, &node.tooltip));
    return SD_PUSH(figure->arena, figure->nodes, node);
}

static sd_status describe_transition(const sd_excerpt *excerpt, const sd_transition_row *transition, sd_caption *out) {
    const char *labels[SD_SIDES] = {NULL, NULL};
    sd_text tooltip = {.arena = excerpt->arena};
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        if (!transition->on[side].label)
            continue;
        sd_text label = {.arena = excerpt->arena};
        sd_describe_label(&label, transition, side);
        SD_TRY(sd_text_finish(&label, &labels[side]));
        sd_text_printf(&tooltip, "%s%s: %s", tooltip.length ? "\n" : "", excerpt->sides[side], labels[side]);
        if (transition->on[side].file)
            sd_text_printf(&tooltip, ", at %s:%" PRId64, transition->on[side].file, transition->on[side].line);
    }
    out->text = labels[SD_OLD] ? labels[SD_OLD] : labels[SD_NEW];
    out->new_text = labels[SD_OLD] && transition->change == SD_CHANGED ? labels[SD_NEW] : NULL;
    return sd_text_finish(&tooltip, &out->tooltip);
}

typedef struct {
    const sd_row_path *path;
    const sd_scene *scene;
    sd_figure *figure;
    uint32_t first_node;
    bool *drawn; /* by the index of a transition in the scene */
} figure_builder;

static uint32_t node_of(const figure_builder *d, const sd_state_row *state) {
    uint32_t index = sd_scene_find_state(d->scene, state);
    assert(index != SD_NONE); /* a scene has the ends of its transitions and gaps */
    return d->first_node + index;
}

static sd_status add_transition(figure_builder *d, uint32_t index, uint64_t step, bool is_highlighted) {
    const sd_transition_row *transition = d->scene->transitions.at[index];
    sd_arrow_key key = {node_of(d, transition->source), node_of(d, transition->target), transition->change,
                        is_highlighted ? SD_MARK_HIGHLIGHT : 0};
    sd_figure_node *source = &d->figure->nodes.at[key.from];
    source->more -= source->more && !d->drawn[index];
    source->marks |= key.marks;
    d->figure->nodes.at[key.to].marks |= key.marks;
    d->drawn[index] = true;
    sd_caption caption = {.step = step};
    SD_TRY(describe_transition(d->scene->excerpt, transition, &caption));
    sd_text effect = {.arena = d->figure->arena};
    if (step)
        sd_describe_effect(&effect, json_array_get(d->path->listed, step - 1));
    SD_TRY(sd_text_finish(&effect, &caption.effect));
    return sd_figure_connect(d->figure, key, caption);
}

sd_status sd_figure_add_scene(const sd_scene *scene, sd_emphasis emphasis, sd_figure *figure) {
    SD_SCRATCH(scratch);
    figure_builder d = {
        .path = emphasis.path, .scene = scene, .figure = figure, .first_node = (uint32_t)figure->nodes.count};
    SD_TRY(SD_NEW(&scratch, d.drawn, scene->transitions.count));
    for (size_t i = 0; i < scene->states.count; i++) {
        const sd_state_row *state = scene->states.at[i];
        int64_t level = emphasis.path && !emphasis.is_whole ? (int64_t)i
                        : scene->transitions.count > 1      ? state->on[sd_nearer_side(state)].depth
                                                            : 0;
        SD_TRY(add_node(scene->excerpt, state, level, emphasis, figure));
    }

    for (size_t i = 0; emphasis.path && i < emphasis.path->steps.count; i++) {
        uint32_t index = sd_scene_find_transition(scene, emphasis.path->steps.at[i]);
        if (index != SD_NONE)
            SD_TRY(add_transition(&d, index, sd_listed_index(emphasis.path, i) + 1, true));
    }
    for (uint32_t i = 0; i < scene->transitions.count; i++)
        if (!d.drawn[i])
            SD_TRY(add_transition(&d, i, 0,
                                  emphasis.found &&
                                      sd_scene_find_transition(emphasis.found, scene->transitions.at[i]) != SD_NONE));
    for (size_t i = 0; i < scene->gaps.count; i++) {
        const sd_scene_gap *gap = &scene->gaps.at[i];
        SD_TRY(sd_figure_skip(figure, node_of(&d, gap->from), node_of(&d, gap->to), gap->steps));
    }
    return SD_OK;
}
