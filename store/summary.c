#include "store/summary.h"

#include "compare/behaviour/behaviour.h"
#include "compare/comparison.h"
#include "store/audit.h"
#include "store/checks.h"
#include "store/scope.h"
#include "store/sweep.h"

enum { MOST_PATTERNS = 100 };

/* ---- The matching ---- */

static json_t *input_json(const sd_comparison *c, uint32_t side) {
    const sd_lts *lts = c->diff->lts[side];
    json_t *values = json_object();
    for (uint32_t a = 0; a < lts->attribute_count; a++)
        values =
            sd_json_set(values, lts->attributes[a].name, sd_json_value(sd_value_at(&lts->attributes[a], lts->initial)));
    sd_counts counts = sd_counts_of(c);
    return sd_json_merge(sd_json_extent(&counts.size[side]),
                         SD_OBJECT({"name", sd_json_text(lts->name)}, {"initial", sd_json_state(lts->initial, lts)},
                                   {"initial_values", values}));
}

static json_t *counts_json(const sd_count counts[SD_CHANGE_COUNT]) {
    json_t *object = json_object();
    for (sd_change change = 0; change < SD_CHANGE_COUNT; change++)
        object = sd_json_set(object, sd_change_name(change), sd_json_big_count(counts[change]));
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

static json_t *example_json(const sd_diff *diff, const sd_blame *blame) {
    if (blame->example == SD_NONE)
        return json_null();
    const sd_lts *lts = diff->lts[blame->example_side];
    sd_edge edge = lts->edges[blame->example];
    return SD_OBJECT({"side", sd_json_side(blame->example_side)},
                     {"source", sd_json_state(sd_lts_source(lts, blame->example), lts)},
                     {"label", sd_json_text(diff->labels[blame->example_side][edge.label])},
                     {"target", sd_json_state(edge.target, lts)});
}

static json_t *rules_json(const sd_blame *blame) {
    json_t *array = json_array();
    for (const sd_rule_at *rule = blame->rules.at; rule != blame->rules.at + blame->rules.count; rule++)
        array = sd_json_push(array, SD_OBJECT({"side", sd_json_side(rule->side)}, {"rule", sd_json_text(rule->name)},
                                              {"line", sd_json_count(rule->line)}));
    return array;
}

static json_t *blame_json(const sd_diff *diff, const sd_blame *blame) {
    const char *file = blame->span.source ? blame->span.source->name : diff->lts[blame->side]->name;
    return SD_OBJECT({"side", sd_json_side(blame->side)}, {"file", sd_json_text(file)},
                     {"line", sd_json_line(blame->span)}, {"rule", sd_json_text(blame->rule)},
                     {"edited", json_boolean(blame->edited)}, {"transitions", sd_json_big_count(blame->transitions)},
                     {"rules", rules_json(blame)}, {"indirect", sd_json_count(blame->indirect)},
                     {"example", example_json(diff, blame)});
}

static json_t *pattern_json(const sd_pattern *pattern) {
    return SD_OBJECT({"pattern", sd_json_hash(pattern->hash)}, {"description", sd_json_text(pattern->description)},
                     {"fragments", sd_json_count(pattern->fragments)}, {"states", sd_json_count(pattern->states)},
                     {"transitions", sd_json_count(pattern->transitions)});
}

static json_t *structure_json(const sd_comparison *c) {
    json_t *patterns = json_array();
    for (size_t i = 0; i < SD_MIN(c->fragments->patterns.count, MOST_PATTERNS); i++)
        patterns = sd_json_push(patterns, pattern_json(&c->fragments->patterns.at[i]));
    return SD_OBJECT({"matching", json_string("structure")},
                     {"engine", json_string(sd_engine_name(SD_ENGINE_EXPLICIT))},
                     {"bound", sd_json_count(c->diff->bound)}, {"anchored", sd_json_count(c->diff->anchored)},
                     {"patterns", patterns}, {"pattern_count", sd_json_count(c->fragments->patterns.count)});
}

static json_t *contents_json(const sd_comparison *c) {
    const sd_contents_diff *contents = c->contents;
    sd_counts sample = sd_counts_of(&(sd_comparison){.diff = c->diff});
    return SD_OBJECT(
        {"matching", json_string("contents")}, {"engine", json_string(sd_engine_name(contents->engine))},
        {"bound", json_null()}, {"anchored", sd_json_big_count(contents->counts.states[SD_SAME])},
        {"patterns", json_null()}, {"pattern_count", json_null()},
        {"sample", SD_OBJECT({"states", counts_json(sample.states)}, {"transitions", counts_json(sample.transitions)})},
        {"varying", SD_OBJECT({"old_only", sd_json_names(&contents->varying[SD_OLD])},
                              {"new_only", sd_json_names(&contents->varying[SD_NEW])})});
}

static json_t *matching_json(const sd_comparison *c) {
    const sd_diff *diff = c->diff;
    sd_counts counts = sd_counts_of(c);
    json_t *edits = json_array(), *blame = json_array();
    for (size_t i = 0; i < diff->edits.count; i++)
        edits = sd_json_push(edits, edit_json(&diff->edits.at[i]));
    for (size_t i = 0; i < diff->blame.count; i++)
        blame = sd_json_push(blame, blame_json(diff, &diff->blame.at[i]));
    json_t *object = SD_OBJECT({"states", counts_json(counts.states)}, {"transitions", counts_json(counts.transitions)},
                               {"labels", SD_OBJECT({"old_only", sd_json_names(&diff->only_labels[SD_OLD])},
                                                    {"new_only", sd_json_names(&diff->only_labels[SD_NEW])})},
                               {"variables", SD_OBJECT({"old_only", sd_json_names(&c->only[SD_OLD].variables)},
                                                       {"new_only", sd_json_names(&c->only[SD_NEW].variables)})},
                               {"renames", renames_json(diff)}, {"edits", edits}, {"blame", blame});
    return sd_json_merge(object, c->contents ? contents_json(c) : structure_json(c));
}

/* ---- Behaviour ---- */

static json_t *length_json(const sd_trace *trace) {
    return trace ? sd_json_count(trace->count) : json_null();
}

static json_t *witness_json(const sd_comparison *c, const sd_witness *witness) {
    static const char *const endings[] = {
        [SD_ENDS_REFUSED] = "refused",    [SD_ENDS_ANSWERED] = "answered", [SD_ENDS_OBSERVED] = "observed",
        [SD_ENDS_ACCEPTED] = "observed",  [SD_ENDS_INITIAL] = "initial",   [SD_ENDS_STABLE] = "stable",
        [SD_ENDS_DIVERGENT] = "divergent"};
    if (!witness)
        return json_null();
    uint32_t side = witness->side;
    json_t *object = SD_OBJECT({"side", sd_json_side(side)}, {"ending", json_string(endings[witness->ending])},
                               {"shortest", json_boolean(witness->shortest)},
                               {"steps", sd_json_steps(&witness->path[side], c->diff->lts[side])},
                               {"other_steps", sd_json_path(&witness->path[!side], c->diff->lts[!side])});
    return witness->ending == SD_ENDS_STABLE ? sd_json_set(object, "refused", sd_json_names(&witness->refused))
                                             : object;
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
        array = sd_json_push(array, SD_OBJECT({"side", sd_json_side(witness->side)},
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
    sd_counts counts = sd_counts_of(c);
    return SD_OBJECT(
        {"traces",
         SD_OBJECT({"old_only", own_trace_json(c, SD_OLD)}, {"new_only", own_trace_json(c, SD_NEW)},
                   {"complete", json_boolean(old->has_trace != SD_UNKNOWN && new->has_trace != SD_UNKNOWN)},
                   {"old_has_own", sd_json_answer(old->has_trace)}, {"new_has_own", sd_json_answer(new->has_trace)})},
        {"observed", sd_json_names(&c->observed.names)}, {"witnesses", witnesses_json(c)},
        {"disagreements", disagreements_json(c)}, {"disagreements_complete", json_boolean(c->all_kinds)},
        {"unreachable_disagreements", c->unreachable.is_known ? sd_json_count(c->unreachable.count) : json_null()},
        {"departures", SD_OBJECT({sd_side_name(SD_OLD), sd_json_path(old->departure, c->diff->lts[SD_OLD])},
                                 {sd_side_name(SD_NEW), sd_json_path(new->departure, c->diff->lts[SD_NEW])})},
        {"deadlocks",
         SD_OBJECT({"gained", sd_json_big_count(counts.own_deadlocks[SD_NEW])},
                   {"lost", sd_json_big_count(counts.own_deadlocks[SD_OLD])},
                   {"gained_depth", length_json(new->deadlock_trace)}, {"lost_depth", length_json(old->deadlock_trace)},
                   {"gained_steps", sd_json_path(new->deadlock_trace, c->diff->lts[SD_NEW])},
                   {"gained_other_steps", sd_json_steps_alongside(c->diff, SD_NEW, new->deadlock_trace)},
                   {"lost_other_steps", sd_json_steps_alongside(c->diff, SD_OLD, old->deadlock_trace)},
                   {"lost_steps", sd_json_path(old->deadlock_trace, c->diff->lts[SD_OLD])})});
}

/* ---- What the options ask ---- */

static json_t *questions_json(const sd_comparison *c) {
    json_t *object = json_object();
    if (c->options.equivalence)
        object =
            sd_json_merge(object, SD_OBJECT({"equivalence", json_string(sd_equivalence_name(c->options.equivalence))},
                                            {"equivalent", sd_json_answer(c->equivalent)},
                                            {"play", witness_json(c, c->play)}, {"word", witness_json(c, c->word)}));
    if (c->options.includes)
        object = sd_json_merge(object, SD_OBJECT({"includes", sd_json_side(c->options.includes == SD_INCLUDES_NEW)},
                                                 {"by", json_string(sd_semantics_name(c->options.by))},
                                                 {"included", sd_json_answer(c->included)},
                                                 {"violation", witness_json(c, c->violation)}));
    if (c->options.equivalence || c->options.includes)
        object = sd_json_set(object, "unobserved", sd_json_names(&c->unobserved));
    if (c->options.check)
        object = sd_json_set(object, "checks", sd_json_checks(c));
    if (c->sweep)
        object = sd_json_merge(object, sd_json_sweep_findings(c->sweep));
    return c->audit ? sd_json_set(object, "audit", sd_json_audit(c)) : object;
}

sd_status sd_summary_json(sd_arena *arena, const sd_comparison *c, json_t **out) {
    const char *headline;
    SD_TRY(sd_headline(arena, c, &headline));
    json_t *summary =
        SD_OBJECT({"headline", sd_json_text(headline)}, {sd_side_name(SD_OLD), input_json(c, SD_OLD)},
                  {sd_side_name(SD_NEW), input_json(c, SD_NEW)}, {"passes", sd_json_answer(c->passes)},
                  {"different", sd_json_answer(c->different)}, {"mealy", json_boolean(sd_both_mealy(c->diff))});
    if (c->scope)
        summary = sd_json_merge(summary, sd_json_scope(c->scope));
    else
        summary =
            sd_json_set(summary, "process", sd_json_text(c->diff->lts[c->diff->lts[SD_NEW]->process != NULL]->process));
    summary = sd_json_merge(summary, matching_json(c));
    summary = sd_json_merge(summary, behaviour_json(c));
    return sd_json_keep(arena, sd_json_merge(summary, questions_json(c)), out);
}
