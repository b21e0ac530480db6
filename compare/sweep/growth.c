/* Describes how the LTSs of a sweep grow. A law is named only if it holds for more steps than are needed to fit it. */
#include "base/text.h"
#include "compare/sweep/sweep.h"

#include <assert.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { HIGHEST_DEGREE = 4, LEAST_STEPS = 3 };
#define RATIO_TOLERANCE 1.2
#define LEAST_RATIO 1.3 /* lower ratios do not count as exponential, since a polynomial's are steady too */

static bool same_change(const sd_sweep_step *a, const sd_sweep_step *b) {
    return a->states[SD_ADDED] == b->states[SD_ADDED] && a->states[SD_REMOVED] == b->states[SD_REMOVED] &&
           a->transitions[SD_ADDED] == b->transitions[SD_ADDED] &&
           a->transitions[SD_REMOVED] == b->transitions[SD_REMOVED];
}

static void add_amounts(sd_text *text, const char *verb, const sd_sweep_step *step, sd_change change) {
    uint64_t states = step->states[change], transitions = step->transitions[change];
    sd_text_printf(text, "%s %s state%s and %s transition%s", verb, sd_grouped(states).text, sd_plural(states),
                   sd_grouped(transitions).text, sd_plural(transitions));
}

/* Whether the last steps are all alike. */
static bool name_constant(sd_text *text, const sd_sweep *sweep) {
    size_t count = sweep->steps.count, first = count - 1;
    const sd_sweep_step *last = &sweep->steps.at[first];
    while (first && same_change(&sweep->steps.at[first - 1], last))
        first--;
    bool adds = last->states[SD_ADDED] || last->transitions[SD_ADDED];
    bool removes = last->states[SD_REMOVED] || last->transitions[SD_REMOVED];
    if (first && count - first < (adds || removes ? LEAST_STEPS : 1))
        return false;
    if (first)
        sd_text_printf(text, "from %s = %" PRId64 " on, ", sweep->parameter, sweep->from + (int64_t)first);
    sd_text_add(text, count == 1 ? "the step " : "each step ");
    if (adds)
        add_amounts(text, "adds", last, SD_ADDED);
    if (removes)
        add_amounts(text, adds ? ", and removes" : "removes", last, SD_REMOVED);
    if (!adds && !removes)
        sd_text_add(text, "adds and removes nothing");
    return true;
}

/* Whether the differences of some order are constant. Changes the series. */
static bool name_polynomial(sd_text *text, int64_t *series, size_t count) {
    static const char *const adverbs[] = {[2] = "quadratically", [3] = "cubically"};
    for (size_t degree = 0; degree <= HIGHEST_DEGREE && count >= 2; degree++, count--) {
        if (memcmp(series, series + 1, (count - 1) * sizeof *series) == 0) {
            sd_numeral amount = sd_grouped((uint64_t)(series[0] < 0 ? -series[0] : series[0]));
            if (degree == 0)
                sd_text_printf(text, "stay at %s", amount.text);
            else if (degree == 1)
                sd_text_printf(text, "%s by %s a step", series[0] < 0 ? "shrink" : "grow", amount.text);
            else if (series[0] > 0 && degree < SD_LENGTH(adverbs))
                sd_text_printf(text, "grow %s", adverbs[degree]);
            else
                sd_text_printf(text, "follow a polynomial of degree %zu", degree);
            return true;
        }
        for (size_t i = 0; i + 1 < count; i++)
            series[i] = series[i + 1] - series[i];
    }
    return false;
}

static void name_series(sd_text *text, int64_t *series, size_t count) {
    uint64_t first = (uint64_t)series[0], last = (uint64_t)series[count - 1];
    double least = INFINITY, most = 0;
    for (size_t i = count - SD_MIN(count - 1, LEAST_STEPS); i < count; i++) {
        double ratio = (double)series[i] / (double)SD_MAX(series[i - 1], 1);
        least = fmin(least, ratio);
        most = fmax(most, ratio);
    }
    if (name_polynomial(text, series, count))
        return;
    if (count <= LEAST_STEPS)
        sd_text_printf(text, "go from %s to %s", sd_grouped(first).text, sd_grouped(last).text);
    else if (least < LEAST_RATIO || most > RATIO_TOLERANCE * least)
        sd_text_printf(text, "go from %s to %s by no simple law", sd_grouped(first).text, sd_grouped(last).text);
    else if (most - least < 0.1)
        sd_text_printf(text, "multiply by about %.1f a step", (least + most) / 2);
    else
        sd_text_printf(text, "multiply by %.1f to %.1f a step", least, most);
}

sd_status sd_name_growth(sd_arena *arena, const sd_sweep *sweep, const char **out) {
    assert(sweep->steps.count);
    SD_SCRATCH(scratch);
    sd_text text = {.arena = arena};
    size_t count = sweep->steps.count + 1;
    int64_t *states, *transitions;
    SD_TRY(SD_NEW(&scratch, states, count));
    SD_TRY(SD_NEW(&scratch, transitions, count));
    for (size_t i = 0; i < count; i++) {
        const sd_size *size = sd_sweep_size(sweep, i);
        states[i] = (int64_t)size->states;
        transitions[i] = (int64_t)size->transitions;
    }
    if (!sweep->complete) {
        sd_text_add(&text, "a bound cut the exploration short, so the growth is not known");
    } else if (!name_constant(&text, sweep)) {
        sd_text of_states = {.arena = &scratch}, of_transitions = of_states;
        name_series(&of_states, states, count);
        name_series(&of_transitions, transitions, count);
        if (of_states.failed || of_transitions.failed)
            return SD_NO_MEMORY;
        if (strcmp(of_states.at, of_transitions.at) == 0)
            sd_text_printf(&text, "the states and the transitions %s", of_states.at);
        else
            sd_text_printf(&text, "the states %s, and the transitions %s", of_states.at, of_transitions.at);
    }
    return sd_text_finish(&text, out);
}
