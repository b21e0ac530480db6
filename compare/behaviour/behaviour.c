#include "compare/behaviour/behaviour.h"

#include "lts/label.h"

#include <assert.h>
#include <string.h>

/* ---- What states show ---- */

const sd_attribute *sd_acceptance(const sd_diff *diff, uint32_t side) {
    const sd_attribute *own = sd_lts_attribute(diff->lts[side], SD_ACCEPTING),
                       *other = sd_lts_attribute(diff->lts[!side], SD_ACCEPTING);
    return own && (own->kind == SD_OBSERVABLE || (other && other->kind == SD_OBSERVABLE)) ? own : NULL;
}

bool sd_has_accepting_state(const sd_diff *diff, uint32_t side) {
    const sd_attribute *acceptance = sd_acceptance(diff, side);
    for (uint32_t s = 0; acceptance && s < diff->lts[side]->state_count; s++)
        if (sd_value_is_true(sd_value_at(acceptance, s)))
            return true;
    return false;
}

static bool is_acceptance(const sd_diff *diff, const sd_shared_attribute *shared) {
    return strcmp(shared->attribute[SD_OLD]->name, SD_ACCEPTING) == 0 &&
           shared->attribute[SD_OLD] == sd_acceptance(diff, SD_OLD) &&
           shared->attribute[SD_NEW] == sd_acceptance(diff, SD_NEW);
}

static bool is_output(const sd_diff *diff, const sd_shared_attribute *shared) {
    return (shared->attribute[SD_OLD]->kind == SD_OBSERVABLE || shared->attribute[SD_NEW]->kind == SD_OBSERVABLE) &&
           !is_acceptance(diff, shared);
}

static bool shares(const sd_diff *diff, bool is_wanted(const sd_diff *, const sd_shared_attribute *)) {
    for (uint32_t a = 0; a < diff->attribute_count; a++)
        if (is_wanted(diff, &diff->attributes[a]))
            return true;
    return false;
}

bool sd_is_embedded(const sd_behaviour *b, uint32_t side) {
    const sd_diff *diff = b->diff;
    bool shares_acceptance = shares(diff, is_acceptance);
    if ((b->observed && !b->observed->matching_agrees) || (b->compares_words && !shares_acceptance))
        return false;
    return diff->edge_counts[SD_SAME] == diff->lts[side]->edge_count &&
           (!diff->state_counts[SD_CHANGED] || !(shares_acceptance || shares(diff, is_output)));
}

/* ---- Labels ---- */

bool sd_is_unlabelled(const sd_lts *lts) {
    bool any = false;
    for (uint32_t l = 0; l < lts->label_count; l++) {
        if (lts->labels[l][0] && strcmp(lts->labels[l], SD_INIT) != 0)
            return false;
        any |= !lts->labels[l][0];
    }
    return any;
}

bool sd_both_unlabelled(const sd_diff *diff) {
    const sd_lts *old = diff->lts[SD_OLD], *new = diff->lts[SD_NEW];
    return sd_is_unlabelled(old) ? sd_is_unlabelled(new) || !new->edge_count
                                 : sd_is_unlabelled(new) && !old->edge_count;
}

/* ---- The graph ---- */

/* By state of the graph, the action for its outputs; NULL if states have none. */
static sd_status number_observations(sd_arena *arena, sd_behaviour *b, uint32_t **out) {
    const sd_diff *diff = b->diff;
    sd_interner observations = {.arena = arena};
    sd_ids outputs = {0};
    uint32_t *codes;
    *out = NULL;
    b->graph.first_visible = SD_FIRST_OBSERVATION;
    for (uint32_t a = 0; a < diff->attribute_count; a++)
        if (is_output(diff, &diff->attributes[a]))
            SD_TRY(SD_PUSH(arena, outputs, a));
    if (!outputs.count)
        return SD_OK;
    SD_TRY(SD_NEW(arena, *out, b->graph.state_count));
    SD_TRY(SD_NEW(arena, codes, outputs.count));
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        for (uint32_t s = 0; s < diff->lts[side]->state_count; s++) {
            uint32_t id;
            for (size_t i = 0; i < outputs.count; i++) {
                const sd_shared_attribute *output = &diff->attributes[outputs.at[i]];
                codes[i] = output->code[side][sd_cell(output->attribute[side], s)];
            }
            SD_TRY(sd_intern(&observations, codes, outputs.count * sizeof *codes, &id));
            (*out)[b->offset[side] + s] = SD_FIRST_OBSERVATION + id;
        }
    }
    b->graph.first_visible += sd_interner_count(&observations);
    return SD_OK;
}

static sd_status number_labels(sd_behaviour *b) {
    SD_SCRATCH(scratch);
    sd_interner events = {.arena = &scratch};
    uint32_t first_visible = b->graph.first_visible;
    b->labels.arena = b->arena;
    SD_TRY(
        SD_NEW(b->arena, b->event, (size_t)first_visible + b->side[SD_OLD].label_count + b->side[SD_NEW].label_count));
    for (uint32_t action = 0; action < first_visible; action++)
        b->event[action] = action == SD_ACTION_REJECT ? SD_ACTION_ACCEPT : SD_MIN(action, SD_FIRST_OBSERVATION);
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        sd_lts lts = b->side[side];
        SD_TRY(SD_NEW(b->arena, b->action[side], lts.label_count));
        for (uint32_t l = 0, label, event; l < lts.label_count; l++) {
            if (strcmp(lts.labels[l], SD_TAU) == 0)
                continue;
            SD_TRY(sd_intern_text(&b->labels, lts.labels[l], &label));
            SD_TRY(sd_intern(&events, lts.labels[l], sd_label_split(&lts, l).event_length, &event));
            b->action[side][l] = first_visible + label;
            b->event[first_visible + label] = SD_FIRST_OBSERVATION + 1 + event;
        }
    }
    return SD_OK;
}

static void add_side(sd_behaviour *b, uint32_t side, const uint32_t *observation) {
    const sd_lts *lts = &b->side[side];
    const sd_attribute *acceptance = sd_acceptance(b->diff, side);
    bool marks_acceptance = b->compares_words || shares(b->diff, is_acceptance);
    sd_automaton *graph = &b->graph;
    graph->root[side] = b->offset[side] + lts->initial;
    for (uint32_t s = 0, state = b->offset[side]; s < lts->state_count; s++, state++) {
        sd_arc *arcs = graph->arcs + graph->first[state];
        size_t count = 0;
        if (lts->flags[s] & SD_STATE_OPEN)
            arcs[count++] = sd_arc_of(SD_ACTION_OPEN, state);
        if (marks_acceptance)
            arcs[count++] = sd_arc_of(!acceptance || sd_value_is_true(sd_value_at(acceptance, s)) ? SD_ACTION_ACCEPT
                                                                                                  : SD_ACTION_REJECT,
                                      state);
        if (observation)
            arcs[count++] = sd_arc_of(observation[state], state);
        for (SD_EACH_EDGE(e, lts, s))
            arcs[count++] = sd_arc_of(b->action[side][lts->edges[e].label], b->offset[side] + lts->edges[e].target);
        if (b->keep_repeats)
            sd_arcs_sort(arcs, count);
        else
            count = sd_arcs_sort_distinct(arcs, count);
        graph->first[state + 1] = graph->first[state] + (uint32_t)count;
    }
}

sd_status sd_behaviour_need_graph(sd_behaviour *b) {
    if (b->graph.arcs)
        return SD_OK;
    SD_SCRATCH(scratch);
    const sd_lts *old_lts = b->diff->lts[SD_OLD], *new_lts = b->diff->lts[SD_NEW];
    uint64_t states = (uint64_t)old_lts->state_count + new_lts->state_count;
    uint64_t arcs = (uint64_t)old_lts->edge_count + new_lts->edge_count + 3 * states;
    uint32_t *observation;
    if (arcs >= SD_NONE)
        return SD_NO_MEMORY;
    b->graph.state_count = (uint32_t)states;
    b->offset[SD_NEW] = old_lts->state_count;
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        sd_lts renamed = sd_renamed_side(b->diff, side);
        sd_observed_variables variables = b->observed ? b->observed->variables[side] : (sd_observed_variables){0};
        SD_TRY(sd_show_values(b->arena, &renamed, variables, &b->side[side]));
    }
    SD_TRY(number_observations(&scratch, b, &observation));
    SD_TRY(number_labels(b));
    SD_TRY(SD_NEW(b->arena, b->graph.first, states + 1));
    SD_TRY(SD_NEW(b->arena, b->graph.arcs, arcs));
    for (uint32_t side = 0; side < SD_SIDES; side++)
        add_side(b, side, observation);
    return SD_OK;
}

sd_status sd_behaviour_need_reduced(sd_behaviour *b) {
    SD_TRY(sd_behaviour_need_graph(b));
    return b->reduced.graph.arcs ? SD_OK : sd_minimise_branching(b->arena, &b->graph, &b->reduced);
}

uint32_t sd_behaviour_action(const sd_behaviour *b, const char *label) {
    assert(b->graph.arcs);
    if (strcmp(label, SD_TAU) == 0)
        return SD_ACTION_TAU;
    uint32_t id = sd_interner_find_text(&b->labels, label);
    return id == SD_NONE ? SD_NONE : b->graph.first_visible + id;
}
