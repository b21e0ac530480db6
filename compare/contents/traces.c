/* The two models form one graph, in which a side's state s is called 2s + side. */
#include "compare/contents/traces.h"

#include "compare/behaviour/inclusion.h"
#include "gen/explicit/unfolding.h"

/* What making a transition costs, beside a step for so many slots. */
enum { STEPS_OF_MOVE = 8, SLOTS_IN_STEP = 4 };

typedef struct {
    sd_unfolding unfolding;
    sd_arc_list row; /* the latest that was asked for, in the graph's terms */
    uint32_t row_state;
} side_graph;

typedef struct {
    sd_arena *arena;
    sd_sample *sample;
    const sd_trace_query *query;
    sd_error *err;
    sd_interner actions;
    side_graph sides[SD_SIDES];
    sd_subsets subsets;
    sd_ids states, trace; /* the path that the query gives, and its visible actions */
} search;

static sd_status row_of(void *graph, uint32_t state, sd_arcs *out) {
    search *s = graph;
    uint32_t side = state % SD_SIDES, own = state / SD_SIDES;
    side_graph *g = &s->sides[side];
    bool is_new = !sd_unfolding_is_expanded(&g->unfolding, own);
    *out = (sd_arcs){0};
    if (is_new && s->subsets.cost.steps > s->query->budget)
        return SD_OK;
    if (g->row_state != state) {
        SD_TRY(sd_unfolding_row(&g->unfolding, own, out));
        size_t count = sd_arcs_count(*out), slots = g->unfolding.labels.model->slot_count;
        s->subsets.cost.steps += is_new * (count + 1) * (STEPS_OF_MOVE + slots / SLOTS_IN_STEP);
        g->row.count = 0;
        SD_TRY(SD_RESERVE(s->arena, g->row, count + 1));
        for (SD_EACH_ARC(arc, *out)) {
            uint32_t action =
                sd_arc_key(*arc) == SD_ACTION_TAU ? SD_ACTION_TAU : SD_FIRST_OBSERVATION + sd_arc_key(*arc);
            g->row.at[g->row.count++] = sd_arc_of(action, SD_SIDES * sd_arc_target(*arc) + side);
        }
        g->row_state = state;
    }
    *out = (sd_arcs){g->row.at, g->row.at + g->row.count};
    return SD_OK;
}

static const int32_t *vector_of(search *s, uint32_t state) {
    return sd_state_set_get(&s->sides[state % SD_SIDES].unfolding.vectors, state / SD_SIDES);
}

static bool is_proper(uint32_t set) {
    return set != SD_EMPTY_SET && set != SD_UNKNOWN_SET;
}

/* Takes the query's path, and has the other side follow its labels as far as it can. */
static sd_status follow_path(search *s, uint32_t *set) {
    uint32_t side = s->query->side, slots = s->sides[side].unfolding.labels.model->slot_count;
    SD_TRY(SD_PUSH(s->arena, s->states, side));
    SD_TRY(sd_subsets_closure(&s->subsets, !side, set));
    for (size_t i = 1; i <= s->query->from.length && is_proper(*set); i++) {
        sd_arcs arcs;
        SD_TRY(row_of(s, s->states.at[i - 1], &arcs));
        if (!arcs.begin) {
            *set = SD_UNKNOWN_SET;
            break;
        }
        while (memcmp(vector_of(s, sd_arc_target(*arcs.begin)), s->query->from.states + i * slots,
                      slots * sizeof(int32_t)) != 0) {
            arcs.begin++;
            assert(arcs.begin < arcs.end);
        }
        uint32_t action = sd_arc_key(*arcs.begin);
        SD_TRY(SD_PUSH(s->arena, s->states, sd_arc_target(*arcs.begin)));
        if (action == SD_ACTION_TAU)
            continue;
        SD_TRY(SD_PUSH(s->arena, s->trace, action));
        SD_TRY(sd_subsets_after(&s->subsets, *set, action, set));
    }
    return SD_OK;
}

static sd_status sample_states(search *s, sd_list states) {
    for (uint32_t i = 0, id; i < states.count; i++)
        SD_TRY(sd_sample_add(s->sample, vector_of(s, states.at[i]), &id, s->err));
    return SD_OK;
}

/* Samples the sets that the other side passes from `set` on, and leaves the last one there. */
static sd_status sample_sets(search *s, sd_list actions, uint32_t *set) {
    for (uint32_t i = 0; is_proper(*set); i++) {
        uint32_t buffer;
        sd_members members = sd_subsets_members(&s->subsets, *set, &buffer);
        SD_TRY(sample_states(s, (sd_list){members.begin, (uint32_t)(members.end - members.begin)}));
        if (i == actions.count)
            break;
        SD_TRY(sd_subsets_after(&s->subsets, *set, actions.at[i], set));
    }
    return SD_OK;
}

static sd_status sample_findings(search *s, const sd_inclusion_result *found) {
    uint32_t after_path;
    SD_TRY(sd_subsets_closure(&s->subsets, !s->query->side, &after_path));
    SD_TRY(sample_states(s, sd_list_of(&s->states)));
    SD_TRY(sample_sets(s, sd_list_of(&s->trace), &after_path));
    for (size_t i = 0; i < found->counterexamples.count; i++) {
        uint32_t set = after_path;
        SD_TRY(sample_states(s, sd_list_of(&found->counterexamples.at[i].states)));
        SD_TRY(sample_sets(s, sd_list_of(&found->counterexamples.at[i].actions), &set));
    }
    return SD_OK;
}

sd_status sd_sample_traces(sd_sample *sample, const sd_trace_query *query, sd_trace_result *out, sd_error *err) {
    SD_SCRATCH(scratch);
    search s = {&scratch, sample, query, err, .actions.arena = &scratch};
    sd_inclusion_query inclusion = {query->side, SD_SEEK_TRACES, query->wanted, .limit = {query->budget, UINT64_MAX}};
    sd_inclusion_result found = {0};
    uint32_t set;
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        SD_TRY(sd_unfolding_start(&scratch, sample->steppers[side]->model, &s.actions, err, &s.sides[side].unfolding));
        s.sides[side].row_state = SD_NONE;
    }
    SD_TRY(sd_subsets_start(&scratch, &s, row_of, SD_SIDES, &s.subsets));
    SD_TRY(follow_path(&s, &set));
    if (is_proper(set))
        SD_TRY(sd_search_inclusion(&scratch, &s.subsets, s.states.at[s.states.count - 1], set, &inclusion, &found));
    *out = (sd_trace_result){found.exhausted ? SD_NO : SD_UNKNOWN, (uint32_t)s.trace.count};
    if (set != SD_EMPTY_SET && !found.counterexamples.count)
        return SD_OK;
    out->has_trace = SD_YES;
    out->length += found.counterexamples.count ? found.counterexamples.at[0].length : 0;
    return sample_findings(&s, &found);
}
