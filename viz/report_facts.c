#include "viz/report_facts.h"

#include "lts/label.h"
#include "viz/choose.h"

static json_t *size_json(sd_scene_size size) {
    return SD_OBJECT({"states", sd_json_count(size.states)}, {"transitions", sd_json_count(size.transitions)});
}

static json_t *limits_json(void) {
    return SD_OBJECT({"overview", size_json(SD_OVERVIEW_LIMIT)}, {"neighbourhood", size_json(SD_NEIGHBOURHOOD_LIMIT)},
                     {"fragment", size_json(SD_FRAGMENT_LIMIT)}, {"radius", json_integer(SD_DEFAULT_RADIUS)},
                     {"longest_path", json_integer(SD_LONGEST_PATH)},
                     {"steps_after_gap", json_integer(SD_STEPS_AFTER_GAP)});
}

/* The transitions' ids, which give the order in which pictures take them. Most are consecutive, so each is written as
 * its difference from the one before. */
static json_t *id_deltas_json(const sd_transition_rows *transitions) {
    json_t *array = json_array();
    for (size_t i = 0; i < transitions->count; i++)
        array = sd_json_push(array, json_integer(transitions->at[i]->id - (i ? transitions->at[i - 1]->id : 0)));
    return array;
}

static json_t *deadlocks_json(const sd_state_rows *states) {
    json_t *array = json_array();
    for (size_t i = 0; i < states->count; i++)
        if (sd_is_deadlock_row(states->at[i]))
            array = sd_json_push(array, json_integer(states->at[i]->id));
    return array;
}

static bool leaves_parent(const sd_transition_row *transition, uint32_t side) {
    return transition->source->id == transition->target->on[side].parent;
}

/* For each held state, the index of a held transition that ends a shortest path to it, or SD_NONE. This is the one that
 * pictures take, sd_excerpt_arrival, if that is held. A query for each state would be slow, so the database is asked
 * only to choose between parallel transitions. */
static sd_status find_arrivals(const sd_scene *held, uint32_t side, uint32_t *arrivals) {
    for (uint32_t i = 0; i < held->transitions.count; i++) {
        const sd_transition_row *transition = held->transitions.at[i], *chosen = transition;
        int64_t depth = transition->source->on[side].depth;
        if (!transition->on[side].label || depth < 0 || transition->target->on[side].depth != depth + 1)
            continue;
        uint32_t *arrival = &arrivals[sd_scene_find_state(held, transition->target)];
        if (*arrival != SD_NONE && !leaves_parent(transition, side))
            continue;
        if (*arrival != SD_NONE && leaves_parent(held->transitions.at[*arrival], side))
            SD_TRY(sd_excerpt_arrival(held->excerpt, side, transition->target, &chosen));
        if (chosen == transition)
            *arrival = i;
    }
    return SD_OK;
}

/* One side's tree of shortest paths. */
static sd_status add_tree(const sd_scene *held, uint32_t side, json_t *trees) {
    SD_SCRATCH(scratch);
    uint32_t *arrival;
    SD_TRY(sd_new_nones(&scratch, held->states.count, &arrival));
    SD_TRY(find_arrivals(held, side, arrival));
    json_t *arrivals = json_array(), *depths = json_array();
    for (size_t i = 0; i < held->states.count; i++) {
        arrivals = sd_json_push(arrivals, json_integer(arrival[i] == SD_NONE ? -1 : (json_int_t)arrival[i]));
        depths = sd_json_push(depths, json_integer(held->states.at[i]->on[side].depth));
    }
    json_t *tree = SD_OBJECT({"arrivals", arrivals}, {"depths", depths});
    return json_object_set_new(trees, sd_side_name(side), tree) ? SD_NO_MEMORY : SD_OK;
}

static json_t *add_mealy_label(json_t *object, const char *label) {
    sd_label_parts parts = sd_mealy_split(label);
    return sd_json_set(
        object, label,
        SD_OBJECT({"input", json_stringn(label, parts.event_length)}, {"output", json_string(parts.arguments)}));
}

/* The input and the output of each label in the disagreements of two Mealy machines. */
static json_t *mealy_labels_json(const json_t *summary) {
    const json_t *kinds =
        json_is_true(json_object_get(summary, "mealy")) ? json_object_get(summary, "disagreements") : NULL;
    json_t *object = json_object();
    for (size_t i = 0; i < json_array_size(kinds); i++) {
        for (uint32_t side = 0; side < SD_SIDES; side++) {
            const json_t *labels = json_object_get(json_array_get(kinds, i), sd_side_name(side));
            for (size_t j = 0; j < json_array_size(labels); j++) {
                const char *label = json_string_value(json_array_get(labels, j));
                if (label && !json_object_get(object, label))
                    object = add_mealy_label(object, label);
            }
        }
    }
    return object;
}

sd_status sd_report_facts(const sd_scene *held, const json_t *summary, json_t **out) {
    json_t *trees = json_object();
    SD_TRY(sd_json_keep(held->excerpt->arena,
                        SD_OBJECT({"limits", limits_json()}, {"id_deltas", id_deltas_json(&held->transitions)},
                                  {"trees", trees}, {"deadlocks", deadlocks_json(&held->states)},
                                  {"mealy_labels", mealy_labels_json(summary)}),
                        out));
    for (uint32_t side = 0; side < SD_SIDES; side++)
        SD_TRY(add_tree(held, side, trees));
    return SD_OK;
}
