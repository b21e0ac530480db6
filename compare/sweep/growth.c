/* Describes how the LTSs of a sweep grow. */
#include "base/text.h"
#include "compare/sweep/sweep.h"

#include <assert.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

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
    if (first && count - first < (adds || removes ? SD_LEAST_STEPS : 1))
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

static void name_polynomial(sd_text *text, const sd_law *law, double last) {
    static const char *const adverbs[] = {[1] = "linearly", [2] = "quadratically", [3] = "cubically"};
    const char *roughly = law->is_exact ? "" : "roughly ";
    sd_numeral change = sd_grouped((uint64_t)fabs(law->next - last));
    if (law->degree == 0)
        sd_text_printf(text, "stay at %s", sd_grouped((uint64_t)last).text);
    else if (law->degree == 1 && law->is_exact)
        sd_text_printf(text, "%s by %s a step", law->next < last ? "shrink" : "grow", change.text);
    else if (law->leading >= 0 && law->degree < SD_LENGTH(adverbs))
        sd_text_printf(text, "grow %s%s", roughly, adverbs[law->degree]);
    else
        sd_text_printf(text, "%sfollow a polynomial of degree %u", roughly, law->degree);
}

static void name_law(sd_text *text, const sd_sweep *sweep, const sd_law *law, uint64_t first, uint64_t last) {
    if (law->kind == SD_POLYNOMIAL)
        name_polynomial(text, law, (double)last);
    else if (law->kind == SD_EXPONENTIAL && law->is_exact)
        sd_text_printf(text, "%s exponentially, by a factor of %.0f", law->leading < 0 ? "shrink" : "grow",
                       law->factor);
    else if (law->kind == SD_EXPONENTIAL)
        sd_text_printf(text, "multiply by about %.1f a step", law->factor);
    else if (law->kind == SD_SUPEREXPONENTIAL)
        sd_text_add(text, "seem to grow faster than exponentially");
    else
        sd_text_printf(text, "go from %s to %s%s", sd_grouped(first).text, sd_grouped(last).text,
                       sweep->steps.count < SD_LEAST_STEPS ? "" : " by no simple law");
    if (law->is_exact && law->first)
        sd_text_printf(text, " from %s = %" PRId64 " on", sweep->parameter, sweep->from + (int64_t)law->first);
}

static sd_status find_laws(sd_sweep *sweep) {
    SD_SCRATCH(scratch);
    size_t count = sweep->steps.count + 1;
    uint64_t *states, *transitions;
    SD_TRY(SD_NEW(&scratch, states, count));
    SD_TRY(SD_NEW(&scratch, transitions, count));
    for (size_t i = 0; i < count; i++) {
        states[i] = sd_sweep_size(sweep, i)->states;
        transitions[i] = sd_sweep_size(sweep, i)->transitions;
    }
    SD_TRY(sd_find_law(states, count, &sweep->state_law));
    return sd_find_law(transitions, count, &sweep->transition_law);
}

sd_status sd_find_growth(sd_arena *arena, sd_sweep *sweep) {
    assert(sweep->steps.count);
    SD_SCRATCH(scratch);
    sd_text text = {.arena = arena};
    if (!sweep->complete) {
        sweep->growth = "a bound cut the exploration short, so the growth is not known";
        return SD_OK;
    }
    SD_TRY(find_laws(sweep));
    if (!name_constant(&text, sweep)) {
        const sd_size *first = sd_sweep_size(sweep, 0), *last = sd_sweep_size(sweep, sweep->steps.count);
        sd_text of_states = {.arena = &scratch}, of_transitions = of_states;
        name_law(&of_states, sweep, &sweep->state_law, first->states, last->states);
        name_law(&of_transitions, sweep, &sweep->transition_law, first->transitions, last->transitions);
        if (of_states.failed || of_transitions.failed)
            return SD_NO_MEMORY;
        if (strcmp(of_states.at, of_transitions.at) == 0)
            sd_text_printf(&text, "the states and the transitions %s", of_states.at);
        else
            sd_text_printf(&text, "the states %s, and the transitions %s", of_states.at, of_transitions.at);
    }
    return sd_text_finish(&text, &sweep->growth);
}
