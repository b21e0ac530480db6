#include "compare/verdicts/verdicts.h"

#include "check/select.h"
#include "compare/verdicts/locate.h"

#include <assert.h>

static bool has_verdict(const sd_result *result, sd_verdict verdict) {
    return result && result->verdict == verdict;
}

static sd_verdict_change change_of(const sd_verdict_pair *pair) {
    const sd_result *before = pair->result[SD_OLD], *after = pair->result[SD_NEW];
    if (has_verdict(before, SD_VALID) && has_verdict(after, SD_INVALID))
        return SD_BROKEN;
    if (before && after && before->verdict != SD_INVALID && after->verdict != SD_VALID)
        return SD_MAYBE_BROKEN;
    if (!before || !after || pair->relation == SD_ONLY_OLD || pair->relation == SD_ONLY_NEW)
        return pair->relation == SD_ONLY_OLD ? SD_NO_LONGER_ASSERTED : SD_NEWLY_ASSERTED;
    /* Replacing a bad event by a good one looks like a rename, and does mend `G !bad`. */
    if (pair->relation != SD_SAME_MEANING && (pair->relation != SD_OLD_NAMES || before->verdict != SD_INVALID))
        return SD_RESTATED;
    if (before->verdict == SD_INVALID && after->verdict == SD_VALID)
        return after->property.kind == SD_REACHES ? SD_REACHED : SD_MENDED;
    return before->verdict == after->verdict ? SD_UNCHANGED : SD_NOT_KNOWN;
}

static sd_answer passes(const sd_verdict_pair *pair, bool strict) {
    const sd_result *before = pair->result[SD_OLD], *after = pair->result[SD_NEW];
    if (pair->change == SD_BROKEN)
        return SD_NO;
    if (!strict)
        return pair->change == SD_MAYBE_BROKEN ? SD_UNKNOWN : SD_YES;
    bool is_lost = pair->relation != SD_SAME_MEANING && pair->relation != SD_ONLY_NEW && has_verdict(before, SD_VALID);
    bool is_new_failure = pair->relation == SD_ONLY_NEW && has_verdict(after, SD_INVALID);
    bool is_reached =
        has_verdict(before, SD_INVALID) && has_verdict(after, SD_VALID) && after->property.kind == SD_REACHES;
    if (is_lost || is_new_failure || is_reached)
        return SD_NO;
    return has_verdict(before, SD_VERDICT_UNKNOWN) || has_verdict(after, SD_VERDICT_UNKNOWN) ? SD_UNKNOWN : SD_YES;
}

static void choose_trace(sd_verdict_pair *pair) {
    const sd_result *before = pair->result[SD_OLD], *after = pair->result[SD_NEW], *carried = pair->carried;
    if (carried && carried->trace && carried->verdict != before->verdict && pair->change > SD_MAYBE_BROKEN)
        pair->shown = carried;
    else
        pair->shown = !before || (after && after->trace) ? after : before;
    pair->side = pair->shown == before ? SD_OLD : SD_NEW;
}

sd_status sd_add_verdicts(sd_arena *arena, sd_verdict_pairs *pairs, sd_comparison *c) {
    SD_SCRATCH(scratch);
    sd_behaviour b = {.arena = &scratch, .diff = c->diff};
    for (sd_verdict_pair *pair = pairs->at; pair != pairs->at + pairs->count; pair++) {
        pair->change = change_of(pair);
        pair->leaves = pair->departs = SD_NONE;
        choose_trace(pair);
        c->passes = sd_and(c->passes, passes(pair, c->options.strict));
        const char *process = pair->shown->property.process;
        bool comparable = !c->options.gen[!pair->side].por; /* a reduced LTS lacks steps that its model has */
        if (pair->shown->trace && (!process || sd_same_wording(process, c->diff->lts[pair->side]->process)))
            SD_TRY(sd_locate_trace(arena, &b, comparable, pair));
    }
    for (sd_verdict_change change = 0; change < SD_VERDICT_CHANGES; change++)
        for (size_t i = 0; i < pairs->count; i++)
            if (pairs->at[i].change == change)
                SD_TRY(SD_PUSH(arena, c->checks, pairs->at[i]));
    return SD_OK;
}

sd_status sd_pair_verdicts(sd_arena *arena, const sd_results results[SD_SIDES], sd_comparison *c) {
    SD_SCRATCH(scratch);
    sd_verdict_pairs pairs = {0};
    assert(results[SD_OLD].count == results[SD_NEW].count);
    for (size_t i = 0; i < results[SD_OLD].count; i++)
        SD_TRY(SD_PUSH(&scratch, pairs, (sd_verdict_pair){.result = {&results[SD_OLD].at[i], &results[SD_NEW].at[i]}}));
    return sd_add_verdicts(arena, &pairs, c);
}
