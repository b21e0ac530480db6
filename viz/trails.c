#include "viz/trails.h"

#include "base/text.h"
#include "store/parse.h"

static const char CANNOT[] = "cannot take this step";

/* `title` has one %s, for `subject`. */
static sd_status add(sd_excerpt *excerpt, sd_trail trail, const char *title, const char *subject, sd_trails *trails) {
    if (!json_is_array(trail.steps) || !subject)
        return SD_OK;
    SD_TRY(sd_format(excerpt->arena, &trail.title, title, subject));
    return SD_PUSH(excerpt->arena, *trails, trail);
}

/* What the other side does at the end of a witness. */
static const char *ending_of(const json_t *witness) {
    static const char *const endings[][2] = {{"answered", "answers the last input otherwise"},
                                             {"observed", "ends with another output or acceptance"},
                                             {"initial", "starts with other values"},
                                             {"stable", "cannot refuse as much there"},
                                             {"divergent", "cannot take tau steps for ever there"}};
    for (size_t i = 0; i < SD_LENGTH(endings); i++)
        if (sd_field_is(witness, "ending", endings[i][0]))
            return endings[i][1];
    const json_t *steps = json_object_get(witness, "steps");
    return json_object_get(json_array_get(steps, json_array_size(steps) - 1), "shown")
               ? "cannot take the last step with these values"
               : "cannot take the last step";
}

static sd_status add_witness(sd_excerpt *excerpt, const json_t *witness, const char *title, sd_trail_rank rank,
                             sd_trails *trails) {
    sd_trail trail = {.side = sd_field_side(witness),
                      .steps = json_object_get(witness, "steps"),
                      .other_steps = json_object_get(witness, "other_steps"),
                      .rank = json_object_get(excerpt->summary, "audit") ? SD_SHOWS_MORE : rank};
    if (sd_field_is(witness, "ending", "refused")) {
        trail.parting = CANNOT;
        trail.parts = json_array_size(trail.steps) - 1;
    }
    SD_TRY(sd_format(excerpt->arena, &trail.ending, "%s %s", excerpt->sides[!trail.side], ending_of(witness)));
    return add(excerpt, trail, title, excerpt->sides[trail.side], trails);
}

/* Sets the ending of a lasso. `loop` is its first repeated step, or null. */
static sd_status end_in_loop(sd_excerpt *excerpt, const json_t *loop, sd_trail *trail) {
    trail->loop = json_is_integer(loop) ? loop : NULL;
    return trail->loop ? sd_format(excerpt->arena, &trail->ending, "then it repeats from step %s for ever",
                                   sd_grouped((uint64_t)json_integer_value(loop) + 1).text)
                       : SD_OK;
}

/* `steps` are the other side's, with the first of the trail's visible labels. `leaves` is the first step that it is
 * proven unable to take, or null. */
static void set_alongside(const sd_excerpt *excerpt, sd_trail *trail, const json_t *steps, const json_t *leaves) {
    size_t labels = 0;
    if (!json_is_array(steps))
        return;
    trail->other_steps = steps;
    for (size_t i = 0; i < json_array_size(steps); i++)
        labels += !sd_is_internal_step(json_array_get(steps, i));
    for (; trail->parts < json_array_size(trail->steps); trail->parts++) {
        if (sd_is_internal_step(json_array_get(trail->steps, trail->parts)) || labels--)
            continue;
        const json_t *other = json_object_get(excerpt->summary, sd_side_name(!trail->side));
        trail->parting = json_is_integer(leaves) && (size_t)json_integer_value(leaves) == trail->parts ? CANNOT
                         : json_is_true(json_object_get(other, "complete"))
                             ? "has no such step here"
                             : "has no such step here, within the bounds";
        break;
    }
}

static sd_status add_culprit(sd_excerpt *excerpt, const json_t *culprit, sd_trails *trails) {
    const json_t *cycle = json_object_get(culprit, "cycle");
    sd_trail loss = {.side = SD_OLD,
                     .steps = json_object_get(culprit, "steps"),
                     .rank = SD_SHOWS_CULPRIT,
                     .outcome = "the reduction loses this",
                     .parting = "drops this step",
                     .parts = (size_t)sd_field_number(culprit, "step")};
    sd_trail lasso = {.side = SD_OLD, .steps = json_object_get(cycle, "steps")};
    SD_TRY(add(excerpt, loss, "The way through the dropped step %s", sd_field_text(culprit, "dropped"), trails));
    SD_TRY(end_in_loop(excerpt, json_object_get(cycle, "loop"), &lasso));
    return add(excerpt, lasso, "The cycle round which %s is put off", sd_field_text(culprit, "dropped"), trails);
}

static sd_trail_rank rank_of(const json_t *check, const json_t *result, uint32_t side) {
    if (sd_field_is(check, "change", "broken"))
        return SD_SHOWS_BROKEN_PROPERTY;
    bool is_news = !sd_field_is(json_object_get(check, "old"), "verdict", "invalid");
    return side == SD_NEW && is_news && sd_field_is(result, "verdict", "invalid") ? SD_SHOWS_FAILING_PROPERTY
                                                                                  : SD_SHOWS_MORE;
}

static sd_status add_check(sd_excerpt *excerpt, const json_t *check, sd_trails *trails) {
    sd_trail trail = {.side = sd_field_side(check), .steps = json_object_get(check, "steps"), .check = check};
    const json_t *result = json_object_get(check, sd_side_name(trail.side)),
                 *carried = json_object_get(check, "old_on_new");
    if (json_is_array(json_object_get(carried, "steps")) && !json_is_array(json_object_get(result, "steps")))
        result = carried;
    trail.is_outside = !json_is_array(trail.steps);
    trail.steps = trail.is_outside ? json_object_get(result, "steps") : trail.steps;
    trail.rank = rank_of(check, result, trail.side);
    set_alongside(excerpt, &trail, json_object_get(check, "other_steps"), json_object_get(check, "leaves"));

    const char *subject, *property = sd_field_text(check, "property"), *process = sd_field_text(result, "process");
    bool names_process = process && !sd_field_is(excerpt->summary, "process", process);
    const char *verb = sd_field_is(result, "verdict", "valid")     ? "satisfies"
                       : sd_field_is(result, "verdict", "invalid") ? "violates"
                                                                   : "may violate";
    SD_TRY(sd_format(excerpt->arena, &trail.outcome, "%s %s%s%s", verb, names_process ? process : "",
                     names_process ? " " : "", property ? property : "it"));
    SD_TRY(sd_format(excerpt->arena, &subject, "%s %s", excerpt->sides[trail.side], trail.outcome));
    SD_TRY(end_in_loop(excerpt, json_object_get(result, "loop"), &trail));
    const char *failure = sd_field_text(json_array_get(trail.steps, json_array_size(trail.steps) - 1), "failure");
    if (failure && !trail.ending)
        SD_TRY(sd_format(excerpt->arena, &trail.ending, "the last fails %s", failure));
    return add(excerpt, trail, "How %s", subject, trails);
}

static sd_status add_deadlock(sd_excerpt *excerpt, uint32_t side, sd_trails *trails) {
    const json_t *deadlocks = json_object_get(excerpt->summary, "deadlocks");
    sd_trail trail = {.side = side,
                      .steps = json_object_get(deadlocks, side == SD_NEW ? "gained_steps" : "lost_steps"),
                      .rank = side == SD_NEW ? SD_SHOWS_DEADLOCK : SD_SHOWS_MORE,
                      .outcome = "nothing can move"};
    set_alongside(excerpt, &trail,
                  json_object_get(deadlocks, side == SD_NEW ? "gained_other_steps" : "lost_other_steps"), NULL);
    return add(excerpt, trail, "The way to a deadlock that only %s has", excerpt->sides[side], trails);
}

static sd_status add_losses(sd_excerpt *excerpt, const json_t *audit, sd_trails *trails) {
    static const struct {
        const char *field;
        uint32_t side;
        const char *title;
    } losses[] = {
        {"invented_steps", SD_NEW, "The way to a transition that only %s has"},
        {"label_steps", SD_OLD, "The way to a label that only %s has"},
        {"state_steps", SD_OLD, "The way to a state that only %s has"},
    };
    for (size_t i = 0; i < SD_LENGTH(losses); i++) {
        sd_trail trail = {.side = losses[i].side,
                          .steps = json_object_get(audit, losses[i].field),
                          .rank = losses[i].side == SD_NEW ? SD_SHOWS_CULPRIT : SD_SHOWS_MORE};
        SD_TRY(add(excerpt, trail, losses[i].title, excerpt->sides[trail.side], trails));
    }
    return SD_OK;
}

sd_status sd_trails_list(sd_excerpt *excerpt, sd_trails *out) {
    static const char *const relations[][2] = {{"play", "Moves of %s that cannot be mimicked"},
                                               {"word", "A word that only %s accepts"},
                                               {"violation", "Why %s is no refinement"}};
    const json_t *witnesses = json_object_get(excerpt->summary, "witnesses");
    const json_t *checks = json_object_get(excerpt->summary, "checks"),
                 *audit = json_object_get(excerpt->summary, "audit");
    *out = (sd_trails){0};
    SD_TRY(add_culprit(excerpt, json_object_get(audit, "culprit"), out));
    for (size_t i = 0; i < json_array_size(witnesses); i++) {
        const json_t *witness = json_array_get(witnesses, i);
        SD_TRY(add_witness(excerpt, witness, "A trace that only %s has",
                           sd_field_side(witness) == SD_NEW ? SD_SHOWS_NEW_TRACE : SD_SHOWS_OLD_TRACE, out));
    }
    for (size_t i = 0; i < SD_LENGTH(relations); i++)
        SD_TRY(add_witness(excerpt, json_object_get(excerpt->summary, relations[i][0]), relations[i][1],
                           SD_SHOWS_RELATION_FAILS, out));
    for (size_t i = 0; i < json_array_size(checks); i++)
        SD_TRY(add_check(excerpt, json_array_get(checks, i), out));
    SD_TRY(add_deadlock(excerpt, SD_NEW, out));
    SD_TRY(add_deadlock(excerpt, SD_OLD, out));
    SD_TRY(add_losses(excerpt, audit, out));
    /* Where no trace tells the sides apart, their nearest difference is what there is to show. */
    for (uint32_t side = 0; side < SD_SIDES && !json_array_size(witnesses); side++) {
        const json_t *departures = json_object_get(excerpt->summary, "departures");
        sd_trail trail = {.side = side,
                          .steps = json_object_get(departures, sd_side_name(side)),
                          .ending = "its last step differs, or the state that this leads to"};
        if (json_array_size(trail.steps))
            SD_TRY(add(excerpt, trail, "The way to the nearest difference in %s", excerpt->sides[side], out));
    }
    return SD_OK;
}

const sd_trail *sd_finding_of(const sd_trails *trails) {
    const sd_trail *best = NULL;
    for (const sd_trail *trail = trails->at; trail != trails->at + trails->count; trail++)
        best = trail->rank > (best ? best->rank : SD_SHOWS_MORE) ? trail : best;
    return best;
}

static sd_status fail_to_follow(sd_excerpt *excerpt) {
    return sd_fail(excerpt->err, SD_BAD_INPUT, NULL, "the database is damaged: a witness leaves the graph");
}

static sd_status state_after(sd_excerpt *excerpt, uint32_t side, const json_t *step, const sd_state_row **out) {
    SD_TRY(sd_excerpt_state_named(excerpt, side, json_object_get(step, "state"), out));
    return *out ? SD_OK : fail_to_follow(excerpt);
}

/* Adds the steps from `first` up to `end`. */
static sd_status follow(sd_excerpt *excerpt, uint32_t side, size_t first, size_t end, sd_row_path *path) {
    const sd_state_row *state = excerpt->initial, *next;
    if (first && first < end)
        SD_TRY(state_after(excerpt, side, json_array_get(path->listed, first - 1), &state));
    for (size_t i = first; i < end; i++, state = next) {
        const json_t *step = json_array_get(path->listed, i);
        const sd_transition_row *transition;
        SD_TRY(state_after(excerpt, side, step, &next));
        SD_TRY(sd_excerpt_between(excerpt, side, state, next, sd_field_text(step, "label"), &transition));
        if (!transition)
            return fail_to_follow(excerpt);
        SD_TRY(SD_PUSH(excerpt->arena, path->steps, transition));
    }
    return SD_OK;
}

sd_status sd_trail_path(sd_excerpt *excerpt, uint32_t side, const json_t *steps, size_t most, sd_row_path *out) {
    size_t count = json_array_size(steps), kept = SD_MIN(count, SD_MIN(SD_MAX(most, 2), SD_MOST_PARSED_STEPS));
    *out = (sd_row_path){.listed = steps, .head = kept / 2, .skipped = count - kept};
    SD_TRY(follow(excerpt, side, 0, out->head, out));
    return follow(excerpt, side, out->head + out->skipped, count, out);
}

size_t sd_first_difference(const sd_row_path *path) {
    size_t step = 0;
    while (step < path->steps.count && path->steps.at[step]->change == SD_SAME)
        step++;
    return step;
}
