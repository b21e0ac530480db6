#include "compare/verdicts/locate.h"

#include "base/text.h"
#include "compare/behaviour/departures.h"
#include "compare/behaviour/follow.h"
#include "model/lts_model.h"

static const char *value_after(const sd_step *step, const char *name, const char *before) {
    for (uint32_t i = 0; i < step->change_count; i++)
        if (strcmp(step->changes[i].name, name) == 0)
            return step->changes[i].value->text;
    return before;
}

/* Steps with one label and one target may still be those of different processes or statements. */
static bool reads_alike(const sd_origin *origin, const sd_step *step) {
    return sd_same_text(origin->actor, step->origin->actor) &&
           sd_same_text(origin->statement, step->origin->statement) &&
           sd_same_text(origin->partner, step->origin->partner) && sd_same_text(origin->output, step->origin->output) &&
           sd_same_text(origin->failure, step->origin->failure);
}

static bool matches_step(const sd_lts *lts, uint32_t source, uint32_t edge, const sd_step *step) {
    uint32_t target = lts->edges[edge].target;
    if (strcmp(lts->labels[lts->edges[edge].label], step->label) != 0)
        return false;
    if (step->state != SD_NONE)
        return step->state == target;
    if (!lts->syntax) { /* a file's states need not differ in their values, but the step names its target */
        char buffers[2][SD_STATE_NAME_SIZE];
        return sd_same_text(value_after(step, sd_state_attribute(lts), sd_lts_state_name(lts, source, buffers[0])),
                            sd_lts_state_name(lts, target, buffers[1]));
    }
    for (const sd_attribute *a = lts->attributes; a < lts->attributes + lts->attribute_count; a++) {
        const char *value = sd_value_at(a, target)->text;
        bool is_removed = step->origin->actor && a->kind == SD_DATA && !value; /* which the step does not list */
        if (!is_removed && !sd_same_text(value_after(step, a->name, sd_value_at(a, source)->text), value))
            return false;
    }
    return !step->origin->actor || reads_alike(&lts->origins[lts->edges[edge].origin], step);
}

/* A search stores no LTS, so its trace is found in this one by its labels and values. */
static sd_status find_path(sd_arena *arena, const sd_diff *diff, bool comparable, sd_verdict_pair *pair) {
    SD_SCRATCH(scratch);
    const sd_trace *trace = pair->shown->trace;
    const sd_lts *lts = diff->lts[pair->side];
    uint32_t *edges;
    sd_trace *path;
    SD_TRY(SD_NEW(&scratch, edges, trace->count));
    for (uint32_t i = 0, state = lts->initial; i < trace->count; state = lts->edges[edges[i++]].target) {
        for (edges[i] = lts->first_edge[state];; edges[i]++) {
            if (edges[i] == lts->first_edge[state + 1])
                return SD_OK;
            if (matches_step(lts, state, edges[i], &trace->steps[i]))
                break;
        }
    }
    for (uint32_t i = trace->count; comparable && i-- > 0;)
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
    sd_action_path route = {0};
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

sd_status sd_locate_trace(sd_arena *arena, sd_behaviour *b, bool comparable, sd_verdict_pair *pair) {
    SD_TRY(find_path(arena, b->diff, comparable, pair));
    return pair->path && comparable ? find_leaving_step(b, pair) : SD_OK;
}
