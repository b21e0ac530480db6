#include "viz/depict.h"

#include "base/text.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_VALUES = 4, SHORT_VALUE = 14, FINGERPRINT_DIGITS = 12, KEPT_DIGITS = 5 };

static const char *or_dash(const char *text) {
    return text ? text : "–";
}

/* TLC names states by their hashes, which say nothing: such a name is cut short, and values are shown instead. */
static bool is_fingerprint(const char *name) {
    return name && strlen(name) > FINGERPRINT_DIGITS && !name[strspn(name, "-0123456789")];
}

static sd_status describe_name(sd_arena *arena, const sd_state_row *state, const char **out) {
    sd_text text = {.arena = arena};
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        const char *name = or_dash(state->on[side].name);
        bool cut = is_fingerprint(name);
        sd_text_printf(&text, "%s%.*s%s", side ? "/" : "", cut ? KEPT_DIGITS : INT_MAX, name, cut ? "…" : "");
    }
    return sd_text_finish(&text, out);
}

static void start_line(sd_text *text) {
    sd_text_add(text, text->length ? "\n" : "");
}

/* NULL for no text. */
static sd_status finish(const sd_text *text, const char **out) {
    *out = NULL;
    return text->length || text->failed ? sd_text_finish(text, out) : SD_OK;
}

/* "deadlock", or "deadlock in new" where the other side has the state and it is none there. */
static void add_flag(sd_text *text, const sd_excerpt *excerpt, const sd_state_row *state, const char *what, bool in_old,
                     bool in_new) {
    if (!in_old && !in_new)
        return;
    start_line(text);
    sd_text_add(text, what);
    if (in_old != in_new && state->on[SD_OLD].name && state->on[SD_NEW].name)
        sd_text_printf(text, " in %s", excerpt->sides[in_new]);
}

/* A change between values that are longer than `longest` is only named. */
static void add_value(sd_text *text, const sd_variable_row *variable, size_t longest) {
    const char *old = variable->value[SD_OLD], *new = variable->value[SD_NEW];
    start_line(text);
    if (!variable->differs)
        sd_text_printf(text, "%s: %s", variable->name, or_dash(new ? new : old));
    else if (strlen(or_dash(old)) <= longest && strlen(or_dash(new)) <= longest)
        sd_text_printf(text, "%s: %s → %s", variable->name, or_dash(old), or_dash(new));
    else
        sd_text_printf(text, "%s differs", variable->name);
}

static sd_status describe_detail(const sd_excerpt *excerpt, const sd_state_row *state,
                                 const sd_variable_rows *variables, const char **out) {
    sd_text text = {.arena = excerpt->arena};
    add_flag(&text, excerpt, state, "deadlock", state->on[SD_OLD].deadlock, state->on[SD_NEW].deadlock);
    add_flag(&text, excerpt, state, "not expanded", state->on[SD_OLD].open, state->on[SD_NEW].open);
    bool nameless = is_fingerprint(state->on[sd_nearer_side(state)].name);
    uint64_t values = 0;
    for (size_t i = 0; i < variables->count; i++) {
        const sd_variable_row *variable = &variables->at[i];
        if (variable->differs && ++values <= MOST_VALUES)
            add_value(&text, variable, SHORT_VALUE);
    }
    for (size_t i = 0; i < variables->count; i++) {
        const sd_variable_row *variable = &variables->at[i];
        if (!variable->differs && (variable->observable || nameless) && ++values <= MOST_VALUES)
            add_value(&text, variable, SHORT_VALUE);
    }
    if (values > MOST_VALUES)
        sd_text_printf(&text, "\nand %s other%s", sd_grouped(values - MOST_VALUES).text,
                       sd_plural(values - MOST_VALUES));
    return finish(&text, out);
}

static sd_status describe_values(const sd_excerpt *excerpt, const sd_state_row *state,
                                 const sd_variable_rows *variables, const char **out) {
    sd_text text = {.arena = excerpt->arena};
    sd_text_printf(&text, "%s state, id %" PRId64 ", in fragment %" PRId64, sd_change_name(state->change), state->id,
                   state->fragment);
    for (size_t i = 0; i < variables->count; i++)
        add_value(&text, &variables->at[i], SIZE_MAX);
    return finish(&text, out);
}

static sd_status add_node(sd_excerpt *excerpt, const sd_state_row *state, sd_emphasis emphasis, sd_figure *figure) {
    SD_SCRATCH(scratch);
    sd_variable_rows variables;
    SD_TRY(sd_excerpt_variables(&scratch, excerpt, state, &variables));
    bool copy = emphasis.fragment && state->fragment != emphasis.fragment;
    sd_node node = {.change = state->change,
                    .marks = SD_MARK_PAIR | (state == excerpt->initial ? SD_MARK_INITIAL : 0U) |
                             (copy ? SD_MARK_COPY : 0U) |
                             (state->on[SD_OLD].deadlock || state->on[SD_NEW].deadlock ? SD_MARK_DEADLOCK : 0U) |
                             (state == emphasis.focus ? SD_MARK_HIGHLIGHT : 0U),
                    .panel = emphasis.fragment ? (uint32_t)figure->panels.count : 0,
                    .more = copy ? 0 : state->degree};
    SD_TRY(describe_name(figure->arena, state, &node.name));
    SD_TRY(describe_detail(excerpt, state, &variables, &node.detail));
    SD_TRY(describe_values(excerpt, state, &variables, &node.tooltip));
    return SD_PUSH(figure->arena, figure->nodes, node);
}

/* `step` is its number on a path, or 0. */
static sd_status describe_transition(const sd_excerpt *excerpt, const sd_transition_row *transition, uint64_t step,
                                     sd_caption *out) {
    const char *old = transition->on[SD_OLD].label, *new = transition->on[SD_NEW].label;
    *out = (sd_caption){.text = old ? old : new, .step = step};
    if (old && new && transition->change == SD_CHANGED)
        out->new_text = new;
    sd_text text = {.arena = excerpt->arena};
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        if (!transition->on[side].label)
            continue;
        start_line(&text);
        sd_text_printf(&text, "%s: %s", excerpt->sides[side], transition->on[side].label);
        if (transition->on[side].file)
            sd_text_printf(&text, ", at %s:%" PRId64, transition->on[side].file, transition->on[side].line);
    }
    return finish(&text, &out->tooltip);
}

/* The numbers that a step assigns. Locations and terms are left to the label. */
static sd_status describe_effect(sd_arena *arena, const json_t *step, const char **out) {
    sd_text text = {.arena = arena};
    const char *name;
    json_t *value;
    json_object_foreach(json_object_get(step, "changes"), name, value) {
        if (json_is_integer(value))
            sd_text_printf(&text, "%s%s=%" JSON_INTEGER_FORMAT, text.length ? " " : "", name,
                           json_integer_value(value));
    }
    return finish(&text, out);
}

typedef struct {
    const sd_walk *walk;
    const sd_scene *scene;
    sd_figure *figure;
    uint32_t *nodes; /* by index in the scene */
    bool *drawn;     /* likewise, of transitions */
} depiction;

static uint32_t node_of(const depiction *d, const sd_state_row *state) {
    return d->nodes[sd_scene_find_state(d->scene, state)];
}

static sd_status add_transition(depiction *d, uint32_t index, uint64_t step) {
    const sd_transition_row *transition = d->scene->transitions.at[index];
    sd_course course = {node_of(d, transition->source), node_of(d, transition->target), transition->change,
                        step ? SD_MARK_HIGHLIGHT : 0};
    sd_node *source = &d->figure->nodes.at[course.from];
    source->more -= source->more && !d->drawn[index];
    source->marks |= course.marks;
    d->figure->nodes.at[course.to].marks |= course.marks;
    d->drawn[index] = true;
    sd_caption caption;
    SD_TRY(describe_transition(d->scene->excerpt, transition, step, &caption));
    if (step)
        SD_TRY(describe_effect(d->figure->arena, json_array_get(d->walk->listed, step - 1), &caption.effect));
    return sd_figure_connect(d->figure, course, caption);
}

static int by_depth(const void *left, const void *right) {
    const sd_state_row *a = *(const sd_state_row *const *)left, *b = *(const sd_state_row *const *)right;
    uint64_t a_depth = (uint64_t)a->on[sd_nearer_side(a)].depth, b_depth = (uint64_t)b->on[sd_nearer_side(b)].depth;
    return a_depth != b_depth ? (a_depth > b_depth) - (a_depth < b_depth) : (a->id > b->id) - (a->id < b->id);
}

sd_status sd_depict(const sd_scene *scene, sd_emphasis emphasis, sd_figure *figure) {
    SD_SCRATCH(scratch);
    depiction d = {.walk = emphasis.walk, .scene = scene, .figure = figure};
    const sd_state_row **states;
    size_t count = scene->states.count;
    SD_TRY(SD_NEW(&scratch, states, count));
    SD_TRY(SD_NEW(&scratch, d.nodes, count));
    SD_TRY(SD_NEW(&scratch, d.drawn, scene->transitions.count));
    for (size_t i = 0; i < count; i++)
        states[i] = scene->states.at[i];
    if (!emphasis.walk && scene->transitions.count > 1)
        qsort(states, count, sizeof *states, by_depth);
    for (size_t i = 0; i < count; i++) {
        d.nodes[sd_scene_find_state(scene, states[i])] = (uint32_t)figure->nodes.count;
        SD_TRY(add_node(scene->excerpt, states[i], emphasis, figure));
    }

    for (size_t i = 0; emphasis.walk && i < emphasis.walk->steps.count; i++) {
        uint32_t index = sd_scene_find_transition(scene, emphasis.walk->steps.at[i]);
        if (index != SD_NONE)
            SD_TRY(add_transition(&d, index, emphasis.walk->skipped + i + 1));
    }
    for (uint32_t i = 0; i < scene->transitions.count; i++)
        if (!d.drawn[i])
            SD_TRY(add_transition(&d, i, 0));
    for (size_t i = 0; i < scene->gaps.count; i++) {
        const sd_gap *gap = &scene->gaps.at[i];
        SD_TRY(sd_figure_skip(figure, node_of(&d, gap->from), node_of(&d, gap->to), gap->steps));
    }
    return SD_OK;
}
