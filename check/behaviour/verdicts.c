/* The properties of two versions, side by side. */
#include "check/behaviour/explain.h"
#include "check/behaviour/follow.h"

#include <string.h>

static bool same_text(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

/* Gives each old result without a partner the first new one that says the same, if need be of another process. */
static void pair_up(sd_verdict_pair *pairs, size_t count, const sd_results *news, bool *taken, bool any_process) {
    for (size_t i = 0; i < count; i++) {
        const sd_property *property = &pairs[i].result[SD_OLD]->property;
        for (size_t j = 0; j < news->count && !pairs[i].result[SD_NEW]; j++) {
            const sd_property *other = &news->at[j].property;
            if (!taken[j] && same_text(property->text, other->text) &&
                (any_process || same_text(property->process, other->process))) {
                taken[j] = true;
                pairs[i].result[SD_NEW] = &news->at[j];
            }
        }
    }
}

static sd_verdict_change change_of(const sd_result *before, const sd_result *after) {
    if (!before || !after)
        return before ? SD_NO_LONGER_ASSERTED : SD_NEWLY_ASSERTED;
    if (before->verdict == SD_VALID && after->verdict == SD_INVALID)
        return SD_BROKEN;
    if (before->verdict != SD_INVALID && after->verdict != SD_VALID)
        return SD_MAYBE_BROKEN;
    return before->verdict == SD_INVALID && after->verdict == SD_VALID ? SD_MENDED : SD_NOT_BROKEN;
}

static bool leads_as(const sd_lts *lts, uint32_t source, uint32_t edge, const sd_step *step) {
    uint32_t target = lts->edges[edge].target;
    if (strcmp(lts->labels[lts->edges[edge].label], step->label) != 0)
        return false;
    if (step->state != SD_NONE)
        return step->state == target;
    for (const sd_attribute *a = lts->attributes; a < lts->attributes + lts->attribute_count; a++) {
        const char *wanted = sd_value_at(a, source)->text;
        for (uint32_t i = 0; i < step->change_count; i++)
            if (strcmp(step->changes[i].name, a->name) == 0)
                wanted = step->changes[i].value.text;
        if (!same_text(wanted, sd_value_at(a, target)->text))
            return false;
    }
    return true;
}

/* A search makes no LTS, so its trace is found again by its labels and values. */
static sd_status locate(sd_arena *arena, const sd_diff *diff, sd_verdict_pair *pair) {
    SD_SCRATCH(scratch);
    const sd_trace *trace = pair->result[pair->side]->trace;
    const sd_lts *lts = diff->lts[pair->side];
    uint32_t *edges;
    sd_trace *path;
    SD_TRY(SD_NEW(&scratch, edges, trace->count));
    for (uint32_t i = 0, state = lts->initial; i < trace->count; state = lts->edges[edges[i++]].target) {
        for (edges[i] = lts->first_edge[state];; edges[i]++) {
            if (edges[i] == lts->first_edge[state + 1])
                return SD_OK;
            if (leads_as(lts, state, edges[i], &trace->steps[i]))
                break;
        }
    }
    for (uint32_t i = trace->count; i-- > 0;)
        if (sd_departs(diff, pair->side, edges[i]))
            pair->departs = i;
    sd_lts renamed = sd_renamed_side(diff, pair->side);
    SD_TRY(SD_NEW(arena, path, 1));
    SD_TRY(sd_trace_along(arena, &renamed, edges, trace->count, path));
    path->loop = trace->loop;
    pair->path = path;
    return SD_OK;
}

static sd_status find_leaving_step(sd_behaviour *b, sd_verdict_pair *pair) {
    SD_SCRATCH(scratch);
    sd_route route = {0};
    sd_ids step_of = {0};
    sd_followed other;
    SD_TRY(sd_behaviour_need_graph(b));
    for (uint32_t i = 0; i < pair->path->count; i++) {
        uint32_t action = sd_behaviour_action(b, pair->path->steps[i].label);
        if (action == SD_ACTION_TAU)
            continue;
        SD_TRY(SD_PUSH(&scratch, route.actions, action));
        SD_TRY(SD_PUSH(&scratch, step_of, i));
    }
    SD_TRY(sd_follow(&scratch, b, !pair->side, &route, &other));
    if (other.actions < step_of.count && !other.met_open)
        pair->leaves = step_of.at[other.actions];
    return SD_OK;
}

sd_status sd_pair_verdicts(sd_arena *arena, sd_behaviour *b, const sd_results results[SD_SIDES], sd_comparison *c) {
    SD_SCRATCH(scratch);
    size_t count = results[SD_OLD].count;
    sd_verdict_pair *pairs;
    bool *taken;
    SD_TRY(SD_NEW(&scratch, pairs, count + results[SD_NEW].count));
    SD_TRY(SD_NEW(&scratch, taken, results[SD_NEW].count));
    for (size_t i = 0; i < count; i++)
        pairs[i].result[SD_OLD] = &results[SD_OLD].at[i];
    pair_up(pairs, count, &results[SD_NEW], taken, false);
    pair_up(pairs, count, &results[SD_NEW], taken, true);
    for (size_t j = 0; j < results[SD_NEW].count; j++)
        if (!taken[j])
            pairs[count++].result[SD_NEW] = &results[SD_NEW].at[j];
    for (size_t i = 0; i < count; i++) {
        const sd_result *before = pairs[i].result[SD_OLD], *after = pairs[i].result[SD_NEW];
        pairs[i].change = change_of(before, after);
        pairs[i].side = !before || (after && after->trace) ? SD_NEW : SD_OLD;
        pairs[i].leaves = pairs[i].departs = SD_NONE;
        if (pairs[i].result[pairs[i].side]->trace)
            SD_TRY(locate(arena, c->diff, &pairs[i]));
        if (pairs[i].path && !c->options.gen[!pairs[i].side].por) /* a reduced LTS lacks traces that its model has */
            SD_TRY(find_leaving_step(b, &pairs[i]));
    }
    for (sd_verdict_change change = 0; change <= SD_NOT_BROKEN; change++)
        for (size_t i = 0; i < count; i++)
            if (pairs[i].change == change)
                SD_TRY(SD_PUSH(arena, c->checks, pairs[i]));
    return SD_OK;
}
