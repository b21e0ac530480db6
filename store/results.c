#include "store/results.h"

json_t *sd_json_result(const sd_result *result) {
    const sd_trace *trace = result->trace;
    return SD_OBJECT(
        {"property", sd_json_text(result->property.text)}, {"process", sd_json_text(result->property.process)},
        {"assertion", result->assertion ? sd_json_count(result->assertion) : json_null()},
        {"line", result->assertion ? sd_json_line(result->property.span) : json_null()},
        {"verdict", sd_json_text(sd_verdict_name(result->verdict))}, {"trace", sd_json_labels(trace, true)},
        {"steps", sd_json_steps(trace, NULL)},
        {"loop", trace && trace->loop != SD_NONE ? sd_json_count(trace->loop) : json_null()},
        {"shortest", trace ? json_boolean(result->shortest) : json_null()},
        {"objective", result->has_objective ? json_integer(result->objective) : json_null()},
        {"notes", sd_json_names(&result->notes)}, {"search", sd_json_text(sd_result_method(result))},
        {"conditional", json_boolean(result->is_conditional)}, {"engine", sd_json_text(sd_engine_name(result->engine))},
        {"states", sd_json_big_count(result->states)},
        {"transitions", result->counts_transitions ? sd_json_big_count(result->transitions) : json_null()},
        {"fair", sd_json_text(sd_fairness_name(result->fairness))}, {"vacuous", sd_json_answer(result->vacuous)},
        {"formula", sd_json_text(result->property.expansion)});
}

json_t *sd_json_results(const sd_results *results) {
    json_t *array = json_array();
    for (size_t i = 0; i < results->count; i++)
        array = sd_json_push(array, sd_json_result(&results->at[i]));
    return SD_OBJECT({"results", array});
}

static json_t *counts_json(const sd_ids *counts) {
    json_t *array = json_array();
    for (size_t i = 0; i < counts->count; i++)
        array = sd_json_push(array, sd_json_count(counts->at[i]));
    return array;
}

json_t *sd_json_stats(const sd_stats *stats) {
    return sd_json_merge(
        sd_json_size(&stats->size),
        SD_OBJECT({"unreachable", sd_json_count(stats->unreachable)}, {"mean_degree", json_real(stats->mean_degree)},
                  {"max_in_degree", sd_json_count(stats->max_in_degree)}, {"degrees", counts_json(&stats->degrees)},
                  {"levels", sd_json_count(stats->levels.count)}, {"level_sizes", counts_json(&stats->levels)},
                  {"back_edges", sd_json_count(stats->back_edges)}, {"level_edges", sd_json_count(stats->level_edges)},
                  {"longest_back_edge", sd_json_count(stats->longest_back_edge)}, {"sccs", sd_json_count(stats->sccs)},
                  {"largest_scc", sd_json_count(stats->largest_scc)},
                  {"trivial_sccs", sd_json_count(stats->trivial_sccs)},
                  {"terminal_sccs", sd_json_count(stats->terminal_sccs)},
                  {"forks", stats->diamonds_known ? sd_json_count(stats->forks) : json_null()},
                  {"diamonds", stats->diamonds_known ? sd_json_count(stats->diamonds) : json_null()}));
}

static json_t *density_json(const sd_density *density) {
    return SD_OBJECT({"limit", sd_json_count(density->limit)}, {"hits", sd_json_count(density->hits)},
                     {"low", json_real(density->low)}, {"high", json_real(density->high)},
                     {"mean_states", density->hits ? json_real(density->mean_states) : json_null()});
}

json_t *sd_json_hardness(const sd_hardness *hardness) {
    return SD_OBJECT({"property", sd_json_text(hardness->property.text)}, {"trials", sd_json_count(hardness->trials)},
                     {"path_error_density", json_real(hardness->walks.density)},
                     {"rdfs_error_density", json_real(hardness->rdfs.density)},
                     {"path", density_json(&hardness->walks)}, {"rdfs", density_json(&hardness->rdfs)},
                     {"formula", sd_json_text(hardness->property.expansion)});
}

static json_t *guards_json(const sd_stop *stop) {
    json_t *array = json_array();
    for (const sd_false_guard *guard = stop->guards.at; guard != stop->guards.at + stop->guards.count; guard++) {
        json_t *values = json_object();
        for (size_t i = 0; i < guard->values.count; i++)
            values = sd_json_set(values, guard->values.at[i].name, sd_json_value(guard->values.at[i].value));
        array = sd_json_push(array, SD_OBJECT({"guard", sd_json_text(guard->text)}, {"file", sd_json_file(guard->span)},
                                              {"line", sd_json_line(guard->span)}, {"values", values}));
    }
    return array;
}

json_t *sd_json_replays(const sd_replays *replays) {
    json_t *array = json_array();
    for (size_t t = 0; t < replays->traces.count; t++) {
        const sd_names *labels = &replays->traces.at[t].labels;
        for (uint32_t input = 0; input < replays->input_count; input++) {
            const sd_replayed *r = sd_replayed_at(replays, t, input);
            bool stops = r->follows == SD_NO;
            array = sd_json_push(
                array,
                SD_OBJECT({"name", sd_json_text(r->name)}, {"process", sd_json_text(r->process)},
                          {"trace", sd_json_count(t)}, {"length", sd_json_count(labels->count)},
                          {"followed", sd_json_count(r->followed)}, {"follows", sd_json_answer(r->follows)},
                          {"refused", sd_json_text(stops ? labels->at[r->followed] : NULL)},
                          {"instead", stops ? sd_json_names(&r->stop.instead) : json_null()},
                          {"guards", stops ? guards_json(&r->stop) : json_null()},
                          {"outputs", r->has_outputs ? sd_json_names(&r->outputs) : json_null()},
                          {"first_output", sd_json_text(r->first_output && *r->first_output ? r->first_output : NULL)},
                          {"states", sd_json_count(r->states)}, {"steps", sd_json_path(&r->run, NULL)}));
        }
    }
    return SD_OBJECT({"replays", array});
}
