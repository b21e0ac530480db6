#include "viz/trails.h"

#include "base/text.h"
#include "store/parse.h"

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

static sd_status add_witness(sd_excerpt *excerpt, const json_t *witness, const char *title, sd_trails *trails) {
    sd_trail trail = {.side = sd_field_side(witness),
                      .steps = json_object_get(witness, "steps"),
                      .other_steps = json_object_get(witness, "other_steps")};
    SD_TRY(sd_format(excerpt->arena, &trail.ending, "%s %s", excerpt->sides[!trail.side], ending_of(witness)));
    return add(excerpt, trail, title, excerpt->sides[trail.side], trails);
}

/* Sets the ending of a lasso. `loop` is its first repeated step, or null. */
static sd_status end_in_loop(sd_excerpt *excerpt, const json_t *loop, sd_trail *trail) {
    return json_is_integer(loop) ? sd_format(excerpt->arena, &trail->ending, "then it repeats from step %s for ever",
                                             sd_grouped((uint64_t)json_integer_value(loop) + 1).text)
                                 : SD_OK;
}

static sd_status add_culprit(sd_excerpt *excerpt, const json_t *culprit, sd_trails *trails) {
    const json_t *cycle = json_object_get(culprit, "cycle");
    sd_trail loss = {.side = SD_OLD, .steps = json_object_get(culprit, "steps")};
    sd_trail lasso = {.side = SD_OLD, .steps = json_object_get(cycle, "steps")};
    SD_TRY(add(excerpt, loss, "The way through the dropped step %s", sd_field_text(culprit, "dropped"), trails));
    SD_TRY(end_in_loop(excerpt, json_object_get(cycle, "loop"), &lasso));
    return add(excerpt, lasso, "The cycle round which %s is put off", sd_field_text(culprit, "dropped"), trails);
}

static sd_status add_check(sd_excerpt *excerpt, const json_t *check, sd_trails *trails) {
    sd_trail trail = {.side = sd_field_side(check), .steps = json_object_get(check, "steps")};
    const json_t *result = json_object_get(check, sd_side_name(trail.side));
    const char *subject, *property = sd_field_text(check, "property");
    SD_TRY(sd_format(excerpt->arena, &subject, "%s %s %s", excerpt->sides[trail.side],
                     sd_field_is(result, "verdict", "valid") ? "satisfies" : "violates", property ? property : "it"));
    SD_TRY(end_in_loop(excerpt, json_object_get(result, "loop"), &trail));
    const char *failure = sd_field_text(json_array_get(trail.steps, json_array_size(trail.steps) - 1), "failure");
    if (failure && !trail.ending)
        SD_TRY(sd_format(excerpt->arena, &trail.ending, "the last fails %s", failure));
    return add(excerpt, trail, "How %s", subject, trails);
}

sd_status sd_trails_list(sd_excerpt *excerpt, sd_trails *out) {
    static const struct {
        const char *object, *field;
        uint32_t side;
        const char *title;
    } others[] = {
        {"deadlocks", "gained_steps", SD_NEW, "The way to a deadlock that only %s has"},
        {"deadlocks", "lost_steps", SD_OLD, "The way to a deadlock that only %s has"},
        {"audit", "invented_steps", SD_NEW, "The way to a transition that only %s has"},
        {"audit", "label_steps", SD_OLD, "The way to a label that only %s has"},
        {"audit", "state_steps", SD_OLD, "The way to a state that only %s has"},
    };
    const json_t *witnesses = json_object_get(excerpt->summary, "witnesses");
    const json_t *checks = json_object_get(excerpt->summary, "checks");
    *out = (sd_trails){0};
    SD_TRY(add_culprit(excerpt, json_object_get(json_object_get(excerpt->summary, "audit"), "culprit"), out));
    for (size_t i = 0; i < json_array_size(witnesses); i++)
        SD_TRY(add_witness(excerpt, json_array_get(witnesses, i), "A trace that only %s has", out));
    SD_TRY(add_witness(excerpt, json_object_get(excerpt->summary, "play"), "Moves of %s that cannot be mimicked", out));
    SD_TRY(add_witness(excerpt, json_object_get(excerpt->summary, "word"), "A word that only %s accepts", out));
    SD_TRY(add_witness(excerpt, json_object_get(excerpt->summary, "violation"), "Why %s is no refinement", out));
    for (size_t i = 0; i < json_array_size(checks); i++)
        SD_TRY(add_check(excerpt, json_array_get(checks, i), out));
    for (size_t i = 0; i < SD_LENGTH(others); i++) {
        const json_t *steps = json_object_get(json_object_get(excerpt->summary, others[i].object), others[i].field);
        sd_trail trail = {.side = others[i].side, .steps = steps};
        SD_TRY(add(excerpt, trail, others[i].title, excerpt->sides[trail.side], out));
    }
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

static sd_status fail_to_follow(sd_excerpt *excerpt) {
    return sd_fail(excerpt->err, SD_BAD_INPUT, NULL, "the database is damaged: a witness leaves the graph");
}

static sd_status state_after(sd_excerpt *excerpt, uint32_t side, const json_t *step, const sd_state_row **out) {
    SD_TRY(sd_excerpt_state_named(excerpt, side, json_object_get(step, "state"), out));
    return *out ? SD_OK : fail_to_follow(excerpt);
}

sd_status sd_trail_path(sd_excerpt *excerpt, uint32_t side, const json_t *steps, size_t most, sd_row_path *out) {
    size_t count = json_array_size(steps);
    most = SD_MIN(most, SD_MOST_PARSED_STEPS);
    *out = (sd_row_path){.listed = steps, .start = excerpt->initial, .skipped = count - SD_MIN(count, most)};
    if (out->skipped)
        SD_TRY(state_after(excerpt, side, json_array_get(steps, out->skipped - 1), &out->start));
    const sd_state_row *state = out->start, *next;
    for (size_t i = out->skipped; i < count; i++, state = next) {
        const json_t *step = json_array_get(steps, i);
        const sd_transition_row *transition;
        SD_TRY(state_after(excerpt, side, step, &next));
        SD_TRY(sd_excerpt_between(excerpt, side, state, next, sd_field_text(step, "label"), &transition));
        if (!transition)
            return fail_to_follow(excerpt);
        SD_TRY(SD_PUSH(excerpt->arena, out->steps, transition));
    }
    return SD_OK;
}

size_t sd_first_difference(const sd_row_path *path) {
    size_t step = 0;
    while (step < path->steps.count && path->steps.at[step]->change == SD_SAME)
        step++;
    return step;
}
