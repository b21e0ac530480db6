#include "viz/report_data.h"

#include "store/parse.h"
#include "viz/chart.h"
#include "viz/choose.h"
#include "viz/describe.h"
#include "viz/report_facts.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_PATTERNS = 48, MOST_TRAILS = 30, PATTERN_STATES = 8, SOURCE_BYTES_A_STATE = 128 };

/* A trail as far as it is held, and its object in the data. */
typedef struct {
    sd_row_path own, other;
    json_t *json;
} held_trail;

typedef struct {
    sd_excerpt *excerpt;
    sd_scene held; /* all that the page gets; it refers to a transition by its index here */
    size_t most_items, most_bytes;
    held_trail trails[MOST_TRAILS];
    size_t trail_count;
    json_t *data;
} data_builder;

static sd_status append(json_t *array, json_t *item) {
    return json_array_append_new(array, item) ? SD_NO_MEMORY : SD_OK;
}

static sd_status put(json_t *object, const char *key, json_t *value) {
    return json_object_set_new(object, key, value) ? SD_NO_MEMORY : SD_OK;
}

/* Adds an empty array to the data. */
static sd_status new_list(data_builder *d, const char *key, json_t **out) {
    return put(d->data, key, *out = json_array());
}

static json_t *text_json(const data_builder *d, const char *text) {
    size_t length = text ? sd_utf8_fit(text, d->most_bytes) : 0;
    if (!text || !text[length])
        return sd_json_text(text);
    SD_SCRATCH(scratch);
    return sd_format(&scratch, &text, "%.*s…", (int)length, text) == SD_OK ? sd_json_text(text) : NULL;
}

static json_t *described(const data_builder *d, const sd_text *text) {
    const char *finished;
    return sd_text_finish(text, &finished) == SD_OK ? text_json(d, finished) : NULL;
}

/* A copy with its texts and lists cut short. Beside a list `edits` that was cut stands its length, `edits_count`.
 * The depth is at most that which jansson's parser allows. */
static json_t *shortened(const data_builder *d, json_t *json) {
    if (json_is_string(json))
        return text_json(d, json_string_value(json));
    if (json_is_array(json)) {
        json_t *array = json_array();
        for (size_t i = 0; i < SD_MIN(json_array_size(json), d->most_items); i++)
            array = sd_json_push(array, shortened(d, json_array_get(json, i)));
        return array;
    }
    if (!json_is_object(json))
        return json_incref(json);
    json_t *object = json_object(), *value;
    const char *key;
    json_object_foreach(json, key, value) {
        /* The page has its steps as trails. */
        if (sd_glob_matches("*steps", key) || !strcmp(key, "departures"))
            continue;
        object = sd_json_set(object, key, shortened(d, value));
        if (json_array_size(value) > d->most_items) {
            char count_key[64];
            snprintf(count_key, sizeof count_key, "%s_count", key);
            object = sd_json_set(object, count_key, sd_json_count(json_array_size(value)));
        }
    }
    return object;
}

/* ---- What is held ---- */

/* Holds transitions, and lists them as far as they fit. */
static json_t *hold(data_builder *d, const sd_transition_rows *transitions) {
    json_t *array = json_array();
    for (size_t i = 0; i < transitions->count; i++) {
        if (sd_scene_add(&d->held, transitions->at[i]) != SD_OK)
            return sd_json_push(array, NULL);
        uint32_t index = sd_scene_find_transition(&d->held, transitions->at[i]);
        if (index == SD_NONE)
            break;
        array = sd_json_push(array, sd_json_count(index));
    }
    return array;
}

static json_t *hold_scene(data_builder *d, const sd_scene *scene) {
    json_t *states = json_array(), *gaps = json_array();
    for (size_t i = 0; i < scene->states.count; i++)
        if (sd_scene_add_state(&d->held, scene->states.at[i]) != SD_OK)
            states = sd_json_push(states, NULL);
        else if (sd_scene_find_state(&d->held, scene->states.at[i]) != SD_NONE)
            states = sd_json_push(states, json_integer(scene->states.at[i]->id));
    for (size_t i = 0; i < scene->gaps.count; i++) {
        const sd_scene_gap *gap = &scene->gaps.at[i];
        gaps = sd_json_push(gaps, SD_OBJECT({"from", json_integer(gap->from->id)}, {"to", json_integer(gap->to->id)},
                                            {"steps", sd_json_count(gap->steps)}));
    }
    return SD_OBJECT({"states", states}, {"transitions", hold(d, &scene->transitions)}, {"gaps", gaps});
}

static sd_status hold_overview(data_builder *d) {
    sd_scene scene = sd_scene_new(d->excerpt, SD_OVERVIEW_LIMIT, false);
    SD_TRY(sd_choose_overview(&scene, true));
    const char *title = sd_overview_title(&scene);
    return put(d->data, "overview",
               sd_json_set(hold_scene(d, &scene), "title", json_string(title ? title : "Everything")));
}

/* What the summary says of each step: its effect and, in a language that names a step's actor, these fields. */
static json_t *step_words_json(const data_builder *d, const sd_row_path *path) {
    static const char *const fields[] = {"actor", "line", "statement", "partner", "output", "failure"};
    json_t *list = json_array();
    for (size_t i = 0; i < path->steps.count; i++) {
        SD_SCRATCH(scratch);
        const json_t *step = json_array_get(path->listed, sd_listed_index(path, i));
        sd_text effect = {.arena = &scratch};
        sd_describe_effect(&effect, step);
        json_t *words = SD_OBJECT({"effect", described(d, &effect)});
        for (size_t f = 0; f < SD_LENGTH(fields) && json_object_get(step, "actor"); f++)
            words = sd_json_set(words, fields[f], json_incref(json_object_get(step, fields[f])));
        list = sd_json_push(list, words);
    }
    return list;
}

static json_t *hold_path(data_builder *d, const sd_row_path *path) {
    return SD_OBJECT({"head", sd_json_count(path->head)}, {"skipped", sd_json_count(path->skipped)},
                     {"steps", hold(d, &path->steps)}, {"words", step_words_json(d, path)});
}

static json_t *cell_json(const data_builder *d, const sd_chart_cell *cell) {
    json_t *events = json_array();
    for (const sd_chart_event *event = cell->events.at; event != cell->events.at + cell->events.count; event++)
        events = sd_json_push(
            events, SD_OBJECT({"lifeline", sd_json_count(event->lifeline)}, {"text", text_json(d, event->text)}));
    return SD_OBJECT({"step", sd_json_count(cell->step)}, {"events", events},
                     {"message", json_boolean(cell->is_message)}, {"effect", text_json(d, cell->effect)},
                     {"remark", text_json(d, cell->remark)},
                     {"status", json_string(cell->is_outcome ? "outcome" : sd_change_name(cell->change))});
}

static json_t *chart_json(const data_builder *d, const sd_trail *trail) {
    SD_SCRATCH(scratch);
    const sd_chart *chart;
    if (sd_chart_of(&scratch, trail, d->excerpt->sides, d->excerpt->summary, &chart) != SD_OK)
        return NULL;
    json_t *sides = json_array();
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        if (!chart->sides[side])
            continue;
        json_t *lifelines = json_array(), *cells = json_array();
        for (size_t i = 0; i < chart->lifelines[side].count; i++)
            lifelines = sd_json_push(lifelines, SD_OBJECT({"name", text_json(d, chart->lifelines[side].at[i])},
                                                          {"start", text_json(d, chart->starts[side].at[i])}));
        for (size_t row = 0; row < chart->rows.count; row++)
            cells = sd_json_push(cells, cell_json(d, &chart->rows.at[row].on[side]));
        sides =
            sd_json_push(sides, SD_OBJECT({"side", sd_json_side(side)}, {"lifelines", lifelines}, {"cells", cells}));
    }
    return sides;
}

static json_t *check_index_json(const data_builder *d, const json_t *check) {
    const json_t *checks = json_object_get(d->excerpt->summary, "checks");
    for (size_t i = 0; i < json_array_size(checks); i++)
        if (json_array_get(checks, i) == check)
            return sd_json_count(i);
    return json_null();
}

static sd_status hold_trail(data_builder *d, const sd_trail *trail, size_t most_steps, json_t *object) {
    held_trail *held = &d->trails[d->trail_count++];
    held->json = object;
    SD_TRY(sd_trail_path(d->excerpt, trail->side, trail->steps, most_steps, &held->own));
    SD_TRY(sd_trail_path(d->excerpt, !trail->side, trail->other_steps, most_steps, &held->other));
    SD_TRY(put(object, "own", hold_path(d, &held->own)));
    return put(object, "other", hold_path(d, &held->other));
}

/* The trails get at most half of the states that are left. If not all can be held, the finding is. */
static sd_status hold_trails(data_builder *d) {
    sd_trails trails;
    json_t *list;
    SD_TRY(sd_trails_list(d->excerpt, &trails));
    SD_TRY(new_list(d, "trails", &list));
    SD_TRY(put(d->data, "trails_count", sd_json_count(trails.count)));
    const sd_trail *finding = sd_finding_of(&trails);
    size_t count = SD_MIN(trails.count, SD_MIN(MOST_TRAILS, d->most_items));
    for (size_t i = 0; i < count; i++) {
        const sd_trail *trail = i + 1 == count && finding && finding > &trails.at[i] ? finding : &trails.at[i];
        json_t *object =
            SD_OBJECT({"title", text_json(d, trail->title)}, {"ending", sd_json_text(trail->ending)},
                      {"side", sd_json_count(trail->side)}, {"length", sd_json_count(json_array_size(trail->steps))},
                      {"finding", json_boolean(trail == finding)}, {"outcome", text_json(d, trail->outcome)},
                      {"check", check_index_json(d, trail->check)}, {"chart", chart_json(d, trail)});
        SD_TRY(append(list, object));
        if (!trail->is_outside)
            SD_TRY(hold_trail(d, trail, (d->held.limit.states - d->held.states.count) / (4 * (count - i)), object));
    }
    return SD_OK;
}

/* The scene that `--witness` draws of a trail. The page must be able to show every step, so a trail that is too long
 * for one picture gets a scene for each stretch of its steps, and each leaves room for the other side's steps. */
static sd_status add_scenes_of_trail(data_builder *d, const held_trail *trail) {
    const sd_row_path *path = &trail->own;
    size_t count = path->steps.count, first = 0, states = SD_TRAIL_LIMIT.states;
    size_t most = count < states ? count : states * 3 / 4;
    json_t *list = json_array();
    SD_TRY(put(trail->json, "scenes", list));
    do {
        size_t end = SD_MIN(first + most, path->skipped && first < path->head ? path->head : count);
        sd_row_path stretch = {{first ? path->steps.at + first : path->steps.at, .count = end - first},
                               .skipped = sd_listed_index(path, first),
                               .listed = path->listed};
        sd_scene scene = sd_scene_new(d->excerpt, SD_TRAIL_LIMIT, false);
        SD_TRY(sd_choose_trail(&scene, &stretch, &trail->other));
        SD_TRY(append(list, sd_json_set(hold_scene(d, &scene), "first", sd_json_count(first))));
        first = end;
    } while (first < count);
    return SD_OK;
}

static sd_status add_trail_scenes(data_builder *d) {
    for (size_t i = 0; i < d->trail_count; i++)
        SD_TRY(add_scenes_of_trail(d, &d->trails[i]));
    return SD_OK;
}

static sd_status hold_blame(data_builder *d) {
    const json_t *blame = json_object_get(d->excerpt->summary, "blame");
    json_t *list;
    SD_TRY(new_list(d, "blame_examples", &list));
    for (size_t i = 0; i < SD_MIN(json_array_size(blame), d->most_items); i++) {
        const sd_transition_row *example;
        SD_TRY(sd_blame_example(d->excerpt, json_array_get(blame, i), &example));
        if (example)
            SD_TRY(sd_choose_difference(&d->held, example));
        uint32_t index = example ? sd_scene_find_transition(&d->held, example) : SD_NONE;
        SD_TRY(append(list, index == SD_NONE ? json_null() : sd_json_count(index)));
    }
    return SD_OK;
}

static sd_status hold_patterns(data_builder *d) {
    json_t *rows, *list;
    /* The fragments of a sample end where it does, so their shapes say nothing. */
    int64_t most = sd_is_sample(d->excerpt) ? 0 : (int64_t)SD_MIN(MOST_PATTERNS, d->most_items);
    SD_TRY(sd_choose_patterns(d->excerpt, most, &rows));
    SD_TRY(new_list(d, "patterns", &list));
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *fragment = json_array_get(rows, i);
        sd_scene scene = sd_scene_new(d->excerpt, (sd_scene_size){PATTERN_STATES, PATTERN_STATES + 2}, false);
        SD_TRY(sd_choose_fragment(&scene, fragment));
        SD_TRY(append(list, sd_json_set(shortened(d, fragment), "scene", hold_scene(d, &scene))));
    }
    return SD_OK;
}

/* Everything if it fits; else more of the frontier, and what leads on from all that is held. */
static sd_status hold_the_rest(data_builder *d) {
    sd_scene_size limit = d->held.limit;
    if (sd_all_fits(d->excerpt, limit))
        return sd_choose_everything(&d->held);
    sd_transition_rows frontier;
    SD_TRY(sd_excerpt_frontier(d->excerpt, (int64_t)limit.states / 4, &frontier));
    d->held.limit = (sd_scene_size){limit.states * 2 / 3, limit.transitions * 2 / 3};
    for (size_t i = 0; i < frontier.count; i++)
        SD_TRY(sd_choose_difference(&d->held, frontier.at[i]));
    d->held.limit = limit;
    return sd_scene_grow(&d->held, (sd_growth){0});
}

/* ---- The rows ---- */

/* A list without repeats. An item's index in `list` is the id of its key. */
typedef struct {
    json_t *list;
    sd_interner keys;
} value_table;

static sd_status number_variable(data_builder *d, value_table *table, const sd_variable_row *variable, uint32_t *out) {
    SD_SCRATCH(scratch);
    sd_text key = {.arena = &scratch};
    const char *parts[] = {variable->name, variable->old_name, variable->value[SD_OLD], variable->value[SD_NEW]}, *text;
    for (size_t i = 0; i < SD_LENGTH(parts); i++)
        sd_text_printf(&key, "%zu %s", parts[i] ? strlen(parts[i]) + 1 : 0, parts[i] ? parts[i] : "");
    sd_text_add(&key, variable->differs ? "!" : "=");
    SD_TRY(sd_text_finish(&key, &text));
    SD_TRY(sd_intern_text(&table->keys, text, out));
    if (*out < json_array_size(table->list))
        return SD_OK;
    return append(table->list, SD_OBJECT({"name", text_json(d, parts[0])}, {"old_name", text_json(d, parts[1])},
                                         {sd_side_name(SD_OLD), text_json(d, parts[2])},
                                         {sd_side_name(SD_NEW), text_json(d, parts[3])},
                                         {"differs", json_boolean(variable->differs)},
                                         {"observable", json_boolean(variable->observable)}));
}

static sd_status add_state(data_builder *d, value_table *table, const sd_state_row *state, json_t *list) {
    SD_SCRATCH(scratch);
    sd_variable_rows variables;
    SD_TRY(sd_excerpt_variables(&scratch, d->excerpt, state, &variables));
    sd_text name = {.arena = &scratch}, remarks = name, detail = name;
    sd_describe_name(&name, state);
    sd_describe_remarks(&remarks, d->excerpt, state);
    sd_describe_key_values(&detail, state, &variables);
    json_t *values = json_array();
    SD_TRY(append(list,
                  SD_OBJECT({"id", json_integer(state->id)}, {"status", json_string(sd_change_name(state->change))},
                            {sd_side_name(SD_OLD), text_json(d, state->on[SD_OLD].name)},
                            {sd_side_name(SD_NEW), text_json(d, state->on[SD_NEW].name)}, {"name", described(d, &name)},
                            {"remarks", described(d, &remarks)}, {"detail", described(d, &detail)},
                            {"depth", json_integer(state->on[sd_nearer_side(state)].depth)},
                            {"fragment", json_integer(state->fragment)}, {"degree", sd_json_count(state->degree)},
                            {"values", values})));
    for (size_t i = 0; i < variables.count; i++) {
        uint32_t value;
        SD_TRY(number_variable(d, table, &variables.at[i], &value));
        SD_TRY(append(values, sd_json_count(value)));
    }
    return SD_OK;
}

static sd_status add_states(data_builder *d) {
    value_table table = {.keys = {.arena = d->excerpt->arena}};
    json_t *list;
    SD_TRY(new_list(d, "states", &list));
    SD_TRY(new_list(d, "values", &table.list));
    for (size_t i = 0; i < d->held.states.count; i++)
        SD_TRY(add_state(d, &table, d->held.states.at[i], list));
    return SD_OK;
}

static sd_status add_action(data_builder *d, const sd_transition_row *transition, uint32_t side, json_t *list) {
    SD_SCRATCH(scratch);
    if (!transition->on[side].label)
        return append(list, json_null());
    const char *listed = transition->on[side].lines;
    json_t *lines;
    SD_TRY(sd_json_parse(&scratch, d->excerpt->db, listed ? listed : "[]", &lines, d->excerpt->err));
    sd_text caption = {.arena = &scratch};
    sd_describe_label(&caption, transition, side);
    return append(list,
                  SD_OBJECT({"label", text_json(d, transition->on[side].label)}, {"caption", described(d, &caption)},
                            {"rule", text_json(d, transition->on[side].rule)},
                            {"file", sd_json_text(transition->on[side].file)},
                            {"line", json_integer(transition->on[side].line)}, {"lines", json_incref(lines)}));
}

/* The index of what a transition does on one side. The excerpt keeps each text once, so pointers tell them apart. */
static sd_status number_action(data_builder *d, value_table *table, const sd_transition_row *transition, uint32_t side,
                               uint32_t *out) {
    SD_TRY(sd_intern(&table->keys, &transition->on[side], sizeof transition->on[side], out));
    return *out < json_array_size(table->list) ? SD_OK : add_action(d, transition, side, table->list);
}

static sd_status add_transitions(data_builder *d) {
    value_table table = {.keys = {.arena = d->excerpt->arena}};
    json_t *list;
    SD_TRY(new_list(d, "transitions", &list));
    SD_TRY(new_list(d, "actions", &table.list));
    for (size_t i = 0; i < d->held.transitions.count; i++) {
        const sd_transition_row *transition = d->held.transitions.at[i];
        uint32_t old, new;
        SD_TRY(number_action(d, &table, transition, SD_OLD, &old));
        SD_TRY(number_action(d, &table, transition, SD_NEW, &new));
        SD_TRY(
            append(list, json_pack("[IIIsIIi]", (json_int_t)transition->source->id, (json_int_t)transition->target->id,
                                   (json_int_t)transition->fragment, sd_change_name(transition->change),
                                   (json_int_t)old, (json_int_t) new, transition->is_frontier)));
    }
    return SD_OK;
}

/* The pattern of each unmatched fragment of which something is held. */
static sd_status add_occurrence(data_builder *d, int64_t fragment, sd_change change, json_t *patterns) {
    json_t *rows;
    char id[24];
    snprintf(id, sizeof id, "%" PRId64, fragment);
    if (change <= SD_CHANGED || json_object_get(patterns, id))
        return SD_OK;
    SD_TRY(
        sd_excerpt_rows(d->excerpt, "SELECT pattern FROM fragments WHERE id = ?2 AND diff_id = ?1", fragment, &rows));
    return put(patterns, id, sd_json_text(sd_field_text(json_array_get(rows, 0), "pattern")));
}

static sd_status add_occurrences(data_builder *d) {
    json_t *patterns = json_object();
    SD_TRY(put(d->data, "occurrences", patterns));
    for (size_t i = 0; i < d->held.states.count; i++)
        SD_TRY(add_occurrence(d, d->held.states.at[i]->fragment, d->held.states.at[i]->change, patterns));
    for (size_t i = 0; i < d->held.transitions.count; i++)
        SD_TRY(add_occurrence(d, d->held.transitions.at[i]->fragment, d->held.transitions.at[i]->change, patterns));
    return SD_OK;
}

static sd_status add_sources(data_builder *d) {
    json_t *rows;
    SD_TRY(sd_excerpt_rows(d->excerpt,
                           "SELECT side, file, iif(length(CAST(text AS BLOB)) <= ?2, text, NULL) AS text "
                           "FROM sources WHERE diff_id = ?1",
                           (int64_t)d->held.limit.states * SOURCE_BYTES_A_STATE, &rows));
    return put(d->data, "sources", json_incref(rows));
}

static sd_status add_facts(data_builder *d) {
    json_t *facts;
    SD_TRY(sd_report_facts(&d->held, json_object_get(d->data, "summary"), &facts));
    return put(d->data, "facts", json_incref(facts));
}

sd_status sd_report_data(sd_excerpt *excerpt, uint64_t states, json_t **out) {
    uint64_t held = SD_MAX(states, 4 * SD_OVERVIEW_LIMIT.states);
    data_builder d = {.excerpt = excerpt,
                      .held = sd_scene_new(excerpt, (sd_scene_size){held, 5 * held}, false),
                      .most_items = 4 + states / 20,
                      .most_bytes = 200 + states};
    const char *title;
    SD_TRY(sd_excerpt_title(excerpt, &title));
    sd_scene_size size = sd_excerpt_size(excerpt);
    SD_TRY(sd_json_keep(
        excerpt->arena,
        SD_OBJECT({"id", json_integer(excerpt->diff)}, {"title", text_json(&d, title)},
                  {"options", text_json(&d, sd_field_text(excerpt->row, "options"))},
                  {"sides", json_pack("[ss]", excerpt->sides[SD_OLD], excerpt->sides[SD_NEW])},
                  {"size",
                   SD_OBJECT({"states", sd_json_count(size.states)}, {"transitions", sd_json_count(size.transitions)})},
                  {"initial", json_integer(excerpt->initial->id)}, {"summary", shortened(&d, excerpt->summary)}),
        &d.data));
    SD_TRY(sd_scene_add_state(&d.held, excerpt->initial));
    sd_status (*const stages[])(data_builder *) = {hold_overview,   hold_trails,      hold_patterns, hold_blame,
                                                   hold_the_rest,   add_trail_scenes, add_states,    add_transitions,
                                                   add_occurrences, add_sources,      add_facts};
    for (size_t i = 0; i < SD_LENGTH(stages); i++)
        SD_TRY(stages[i](&d));
    *out = d.data;
    return SD_OK;
}
