#include "store/summary.h"

#include "compare/audit/audit.h"
#include "compare/behaviour/behaviour.h"
#include "store/results.h"

#include <inttypes.h>
#include <stdio.h>

enum { MOST_PATTERNS = 100, MOST_STEPS = 10000 };

static json_t *side_json(uint32_t side) {
    return json_string(sd_side_name(side));
}

/* ---- The matching ---- */

static json_t *input_json(const sd_comparison *c, uint32_t side) {
    const sd_lts *lts = c->diff->lts[side];
    json_t *values = json_object();
    for (uint32_t a = 0; a < lts->attribute_count; a++)
        values =
            sd_json_set(values, lts->attributes[a].name, sd_json_value(sd_value_at(&lts->attributes[a], lts->initial)));
    return sd_json_merge(sd_json_size(&c->size[side]),
                         SD_OBJECT({"name", sd_json_text(lts->name)}, {"initial", sd_json_state(lts->initial, lts)},
                                   {"initial_values", values}));
}

static json_t *counts_json(const uint64_t counts[SD_CHANGE_COUNT]) {
    json_t *object = json_object();
    for (sd_change change = 0; change < SD_CHANGE_COUNT; change++)
        object = sd_json_set(object, sd_change_name(change), sd_json_count(counts[change]));
    return object;
}

static json_t *renames_json(const sd_diff *diff) {
    json_t *array = json_array();
    for (size_t i = 0; i < diff->renames.count; i++) {
        const sd_rename *rename = &diff->renames.at[i];
        array = sd_json_push(array, SD_OBJECT({sd_side_name(SD_OLD), sd_json_text(rename->name[SD_OLD])},
                                              {sd_side_name(SD_NEW), sd_json_text(rename->name[SD_NEW])},
                                              {"kind", sd_json_text(rename->kind)}));
    }
    return array;
}

static json_t *last_line_json(sd_span span) {
    span.line = SD_MAX(span.line, span.last_line);
    return sd_json_line(span);
}

static json_t *edit_json(const sd_edit *edit) {
    return SD_OBJECT({"old_line", sd_json_line(edit->span[SD_OLD])}, {"new_line", sd_json_line(edit->span[SD_NEW])},
                     {"old_text", sd_json_text(edit->text[SD_OLD])}, {"new_text", sd_json_text(edit->text[SD_NEW])},
                     {"old_file", sd_json_file(edit->span[SD_OLD])}, {"new_file", sd_json_file(edit->span[SD_NEW])},
                     {"old_last_line", last_line_json(edit->span[SD_OLD])},
                     {"new_last_line", last_line_json(edit->span[SD_NEW])}, {"what", sd_json_text(edit->what)},
                     {"group", sd_json_count(edit->group)});
}

static json_t *blame_json(const sd_diff *diff, const sd_blame *blame) {
    const sd_lts *lts = diff->lts[blame->example_side];
    const char *file = blame->span.source ? blame->span.source->name : diff->lts[blame->side]->name;
    sd_edge edge = lts->edges[blame->example];
    json_t *example = SD_OBJECT({"side", side_json(blame->example_side)},
                                {"source", sd_json_state(sd_lts_source(lts, blame->example), lts)},
                                {"label", sd_json_text(diff->labels[blame->example_side][edge.label])},
                                {"target", sd_json_state(edge.target, lts)});
    return SD_OBJECT({"side", side_json(blame->side)}, {"file", sd_json_text(file)},
                     {"line", sd_json_line(blame->span)}, {"rule", sd_json_text(blame->rule)},
                     {"edited", json_boolean(blame->edited)}, {"transitions", sd_json_count(blame->transitions)},
                     {"example", example});
}

static json_t *hash_json(uint64_t hash) {
    char text[17];
    snprintf(text, sizeof text, "%016" PRIx64, hash);
    return json_string(text);
}

static json_t *pattern_json(const sd_pattern *pattern) {
    return SD_OBJECT({"pattern", hash_json(pattern->hash)}, {"description", sd_json_text(pattern->description)},
                     {"fragments", sd_json_count(pattern->fragments)}, {"states", sd_json_count(pattern->states)},
                     {"transitions", sd_json_count(pattern->transitions)});
}

static json_t *matching_json(const sd_comparison *c) {
    const sd_diff *diff = c->diff;
    json_t *edits = json_array(), *blame = json_array(), *patterns = json_array();
    for (size_t i = 0; i < diff->edits.count; i++)
        edits = sd_json_push(edits, edit_json(&diff->edits.at[i]));
    for (size_t i = 0; i < diff->blame.count; i++)
        blame = sd_json_push(blame, blame_json(diff, &diff->blame.at[i]));
    for (size_t i = 0; i < SD_MIN(c->fragments->patterns.count, MOST_PATTERNS); i++)
        patterns = sd_json_push(patterns, pattern_json(&c->fragments->patterns.at[i]));
    return SD_OBJECT({"states", counts_json(diff->state_counts)}, {"transitions", counts_json(diff->edge_counts)},
                     {"bound", sd_json_count(diff->bound)}, {"anchored", sd_json_count(diff->anchored)},
                     {"labels", SD_OBJECT({"old_only", sd_json_names(&diff->only_labels[SD_OLD])},
                                          {"new_only", sd_json_names(&diff->only_labels[SD_NEW])})},
                     {"variables", SD_OBJECT({"old_only", sd_json_names(&c->only[SD_OLD].variables)},
                                             {"new_only", sd_json_names(&c->only[SD_NEW].variables)})},
                     {"renames", renames_json(diff)}, {"edits", edits}, {"blame", blame}, {"patterns", patterns},
                     {"pattern_count", sd_json_count(c->fragments->patterns.count)});
}

/* ---- Behaviour ---- */

/* null for a trace of more than MOST_STEPS, since a step takes a kilobyte of memory as JSON. Only a witness's own steps
 * have no such limit. */
static json_t *steps_json(const sd_comparison *c, uint32_t side, const sd_trace *trace) {
    return sd_json_steps(trace && trace->count <= MOST_STEPS ? trace : NULL, c->diff->lts[side]);
}

static json_t *length_json(const sd_trace *trace) {
    return trace ? sd_json_count(trace->count) : json_null();
}

static json_t *witness_json(const sd_comparison *c, const sd_witness *witness) {
    static const char *const endings[] = {"refused", "answered", "observed"};
    if (!witness)
        return json_null();
    uint32_t side = witness->side;
    return SD_OBJECT({"side", side_json(side)}, {"ending", json_string(endings[witness->ending])},
                     {"shortest", json_boolean(witness->shortest)},
                     {"steps", sd_json_steps(&witness->path[side], c->diff->lts[side])},
                     {"other_steps", steps_json(c, !side, &witness->path[!side])});
}

static json_t *witnesses_json(const sd_comparison *c) {
    json_t *array = json_array();
    for (size_t i = 0; i < SD_MIN(c->kinds.count, c->options.witnesses); i++)
        array = sd_json_push(array, witness_json(c, &c->kinds.at[i]));
    for (uint32_t side = 0; side < SD_SIDES && !c->options.witnesses; side++)
        if (c->only[side].witness)
            array = sd_json_push(array, witness_json(c, c->only[side].witness));
    return array;
}

static json_t *disagreements_json(const sd_comparison *c) {
    json_t *array = json_array();
    for (size_t i = 0; i < c->kinds.count; i++) {
        const sd_witness *witness = &c->kinds.at[i];
        array = sd_json_push(array, SD_OBJECT({"side", side_json(witness->side)},
                                              {sd_side_name(SD_OLD), sd_json_labels(&witness->path[SD_OLD], false)},
                                              {sd_side_name(SD_NEW), sd_json_labels(&witness->path[SD_NEW], false)}));
    }
    return array;
}

static json_t *own_trace_json(const sd_comparison *c, uint32_t side) {
    return sd_json_labels(c->only[side].witness ? &c->only[side].witness->path[side] : NULL, false);
}

static json_t *behaviour_json(const sd_comparison *c) {
    const sd_side_only *old = &c->only[SD_OLD], *new = &c->only[SD_NEW];
    return SD_OBJECT(
        {"traces",
         SD_OBJECT({"old_only", own_trace_json(c, SD_OLD)}, {"new_only", own_trace_json(c, SD_NEW)},
                   {"complete", json_boolean(old->has_trace != SD_UNKNOWN && new->has_trace != SD_UNKNOWN)},
                   {"old_has_own", sd_json_answer(old->has_trace)}, {"new_has_own", sd_json_answer(new->has_trace)})},
        {"witnesses", witnesses_json(c)}, {"disagreements", disagreements_json(c)},
        {"disagreements_complete", json_boolean(c->all_kinds)},
        {"departures", SD_OBJECT({sd_side_name(SD_OLD), steps_json(c, SD_OLD, old->departure)},
                                 {sd_side_name(SD_NEW), steps_json(c, SD_NEW, new->departure)})},
        {"deadlocks",
         SD_OBJECT({"gained", sd_json_count(new->deadlocks)}, {"lost", sd_json_count(old->deadlocks)},
                   {"gained_depth", length_json(new->deadlock_trace)}, {"lost_depth", length_json(old->deadlock_trace)},
                   {"gained_steps", steps_json(c, SD_NEW, new->deadlock_trace)},
                   {"lost_steps", steps_json(c, SD_OLD, old->deadlock_trace)})});
}

/* ---- What the options ask ---- */

static json_t *deferrals_json(const sd_audit *audit) {
    json_t *array = json_array();
    for (size_t i = 0; i < audit->deferrals.count; i++) {
        const sd_deferral *deferral = &audit->deferrals.at[i];
        array = sd_json_push(array, SD_OBJECT({"event", sd_json_text(deferral->event)},
                                              {"in_favour_of", sd_json_text(deferral->in_favour_of)},
                                              {"transitions", sd_json_count(deferral->transitions)}));
    }
    return array;
}

/* null unless the reduced LTS is a subgraph, since only then is it known which states correspond. */
static json_t *embedded_count(const sd_audit *audit, uint64_t count) {
    return audit->subgraph == SD_YES ? sd_json_count(count) : json_null();
}

static json_t *audit_json(const sd_comparison *c) {
    const sd_audit *audit = c->audit;
    json_t *preserve = json_array(), *kept = json_object();
    for (sd_preserved what = 0; what < SD_KEEP_COUNT; what++) {
        if (audit->asked[what])
            preserve = sd_json_push(preserve, json_string(sd_preserved_names[what]));
        kept = sd_json_set(kept, sd_preserved_names[what], sd_json_answer(audit->kept[what]));
    }
    return SD_OBJECT({"sound", sd_json_answer(audit->sound)}, {"reduction", sd_json_text(audit->reduction)},
                     {"preserve", preserve}, {"kept", kept}, {"subgraph", sd_json_answer(audit->subgraph)},
                     {"deadlocks_lost", embedded_count(audit, c->only[SD_OLD].deadlocks)},
                     {"deadlocks_added", embedded_count(audit, c->only[SD_NEW].deadlocks)},
                     {"states_lost", embedded_count(audit, audit->states_lost)},
                     {"labels_lost", sd_json_names(&audit->labels_lost)},
                     {"label_steps", steps_json(c, SD_OLD, audit->label_trace)},
                     {"state_steps", steps_json(c, SD_OLD, audit->state_trace)},
                     {"invented_steps", steps_json(c, SD_NEW, audit->invented)}, {"deferred", deferrals_json(audit)});
}

static json_t *step_json(uint32_t step) {
    return step == SD_NONE ? json_null() : sd_json_count(step);
}

static json_t *checks_json(const sd_comparison *c) {
    static const char *const changes[] = {"broken", "unsettled", "mended", "dropped", "added", "unchanged"};
    json_t *array = json_array();
    for (size_t i = 0; i < c->checks.count; i++) {
        const sd_verdict_pair *pair = &c->checks.at[i];
        const sd_result *before = pair->result[SD_OLD], *after = pair->result[SD_NEW];
        array = sd_json_push(
            array, SD_OBJECT({"property", sd_json_text(pair->result[pair->side]->property.text)},
                             {"change", json_string(changes[pair->change])},
                             {sd_side_name(SD_OLD), before ? sd_json_result(before) : json_null()},
                             {sd_side_name(SD_NEW), after ? sd_json_result(after) : json_null()},
                             {"side", side_json(pair->side)}, {"steps", steps_json(c, pair->side, pair->path)},
                             {"leaves", step_json(pair->leaves)}, {"departs", step_json(pair->departs)}));
    }
    return array;
}

static json_t *questions_json(const sd_comparison *c) {
    json_t *object = json_object();
    if (c->options.equivalence)
        object = sd_json_merge(
            object, SD_OBJECT({"equivalence", json_string(sd_equivalence_name(c->options.equivalence))},
                              {"equivalent", sd_json_answer(c->equivalent)}, {"play", witness_json(c, c->play)}));
    if (c->options.includes)
        object = sd_json_merge(object, SD_OBJECT({"includes", side_json(c->options.includes == SD_INCLUDES_NEW)},
                                                 {"included", sd_json_answer(c->included)}));
    if (c->options.check)
        object = sd_json_set(object, "checks", checks_json(c));
    if (c->growth)
        object = sd_json_set(object, "growth", sd_json_text(c->growth));
    return c->audit ? sd_json_set(object, "audit", audit_json(c)) : object;
}

sd_status sd_summary_json(sd_arena *arena, const sd_comparison *c, json_t **out) {
    const char *headline;
    SD_TRY(sd_headline(arena, c, &headline));
    json_t *summary =
        SD_OBJECT({"headline", sd_json_text(headline)}, {sd_side_name(SD_OLD), input_json(c, SD_OLD)},
                  {sd_side_name(SD_NEW), input_json(c, SD_NEW)}, {"passes", sd_json_answer(c->passes)},
                  {"different", sd_json_answer(c->different)}, {"mealy", json_boolean(sd_both_mealy(c->diff))});
    summary = sd_json_merge(summary, matching_json(c));
    summary = sd_json_merge(summary, behaviour_json(c));
    return sd_json_keep(arena, sd_json_merge(summary, questions_json(c)), out);
}

static json_t *series_json(const uint64_t *series, size_t count) {
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        array = sd_json_push(array, sd_json_count(series[i]));
    return array;
}

sd_status sd_sweep_json(sd_arena *arena, const sd_sweep *sweep, json_t *steps, json_t **out) {
    json_t *patterns = json_array();
    for (size_t i = 0; i < sweep->patterns.count; i++) {
        const sd_recurrence *pattern = &sweep->patterns.at[i];
        patterns = sd_json_push(patterns, SD_OBJECT({"pattern", hash_json(pattern->hash)},
                                                    {"description", sd_json_text(pattern->description)},
                                                    {"steps", sd_json_count(pattern->steps)},
                                                    {"fragments", series_json(pattern->fragments, sweep->steps.count)},
                                                    {"states", series_json(pattern->states, sweep->steps.count)}));
    }
    return sd_json_keep(arena,
                        SD_OBJECT({"parameter", sd_json_text(sweep->parameter)},
                                  {"growth", sd_json_text(sweep->growth)}, {"patterns", patterns},
                                  {"steps", json_incref(steps)}),
                        out);
}
