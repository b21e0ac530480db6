/* Each side is classified by itself, so the two run in parallel. */
#include "diff/statuses.h"

#include "base/team.h"

typedef struct {
    const sd_diff *diff;
    const sd_labels *labels;
    const sd_contents *contents;
    uint8_t *of_state[SD_SIDES], *of_edge[SD_SIDES];
    uint64_t state_counts[SD_SIDES][SD_CHANGE_COUNT], edge_counts[SD_SIDES][SD_CHANGE_COUNT], renamed[SD_SIDES];
} classifier;

static uint8_t unmatched(uint32_t side) {
    return side == SD_OLD ? SD_REMOVED : SD_ADDED;
}

static void classify_states(classifier *c, uint32_t side) {
    const uint32_t *partner = c->diff->states[side].partner;
    uint8_t *change = c->of_state[side];
    for (uint32_t s = 0, count = c->diff->lts[side]->state_count; s < count; s++) {
        if (partner[s] == SD_NONE)
            change[s] = unmatched(side);
        else
            change[s] = sd_contents_equal(c->contents, side, s, partner[s]) ? SD_SAME : SD_CHANGED;
    }
}

/* If an event has one label on the other side, that must be the label of a matched edge's partner. So the partner, a
 * likely cache miss, is read only for events with several labels. */
static sd_status classify_edges(classifier *c, uint32_t side) {
    SD_SCRATCH(scratch);
    const sd_alphabet *stated = &c->labels->stated, *renamed = &c->labels->renamed;
    const sd_lts *lts = c->diff->lts[side];
    uint32_t other = sd_other_side(side), *sole;
    bool *varied;
    SD_TRY(sd_new_nones(&scratch, renamed->event_count, &sole));
    SD_TRY(SD_NEW(&scratch, varied, renamed->event_count));
    for (uint32_t l = 0; l < c->diff->lts[other]->label_count; l++) {
        uint32_t event = renamed->event[other][l];
        varied[event] = sole[event] != SD_NONE;
        sole[event] = l;
    }
    const uint32_t *partner = c->diff->edges[side].partner;
    uint8_t *change = c->of_edge[side];
    uint64_t renames = 0;
    for (uint32_t e = 0; e < lts->edge_count; e++) {
        if (partner[e] == SD_NONE) {
            change[e] = unmatched(side);
            continue;
        }
        uint32_t label = lts->edges[e].label, event = renamed->event[side][label];
        uint32_t theirs = varied[event] ? c->diff->lts[other]->edges[partner[e]].label : sole[event];
        if (stated->code[side][label] != stated->code[other][theirs]) {
            change[e] = SD_CHANGED;
            renames += renamed->code[side][label] == renamed->code[other][theirs];
        }
    }
    c->renamed[side] = renames;
    return SD_OK;
}

/* Where a state's partner was not expanded, its unmatched transitions are unknown rather than added or removed. So is
 * everything unmatched that they lead to. */
static sd_status mark_unknown(classifier *c, uint32_t side) {
    SD_SCRATCH(scratch);
    const sd_lts *lts = c->diff->lts[side], *other = c->diff->lts[sd_other_side(side)];
    const uint32_t *partner = c->diff->states[side].partner;
    uint32_t *queue, queued = 0;
    SD_TRY(SD_NEW(&scratch, queue, lts->state_count));
    for (uint32_t s = 0; s < lts->state_count; s++)
        if (partner[s] != SD_NONE && other->flags[partner[s]] & SD_STATE_OPEN)
            queue[queued++] = s;
    for (uint32_t i = 0; i < queued; i++) {
        for (SD_EACH_EDGE(e, lts, queue[i])) {
            uint32_t target = lts->edges[e].target;
            if (c->of_edge[side][e] == unmatched(side))
                c->of_edge[side][e] = SD_UNDECIDED;
            if (c->of_state[side][target] == unmatched(side)) {
                c->of_state[side][target] = SD_UNDECIDED;
                queue[queued++] = target;
            }
        }
    }
    return SD_OK;
}

static void tally(const uint8_t *change, uint32_t count, uint64_t counts[SD_CHANGE_COUNT]) {
    for (uint32_t i = 0, run; i < count; i += run) {
        for (run = 1; i + run < count && change[i + run] == change[i];)
            run++;
        counts[change[i]] += run;
    }
}

static sd_status classify_side(void *context, uint32_t side, uint32_t thread) {
    (void)thread;
    classifier *c = context;
    classify_states(c, side);
    SD_TRY(classify_edges(c, side));
    if (!c->diff->lts[sd_other_side(side)]->complete)
        SD_TRY(mark_unknown(c, side));
    tally(c->of_state[side], c->diff->lts[side]->state_count, c->state_counts[side]);
    tally(c->of_edge[side], c->diff->lts[side]->edge_count, c->edge_counts[side]);
    return SD_OK;
}

sd_status sd_statuses_assign(sd_arena *arena, sd_diff *diff, const sd_labels *labels, const sd_contents *contents,
                             uint32_t threads) {
    classifier c = {.diff = diff, .labels = labels, .contents = contents};
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        SD_TRY(SD_NEW(arena, c.of_state[side], diff->lts[side]->state_count));
        SD_TRY(SD_NEW(arena, c.of_edge[side], diff->lts[side]->edge_count));
        diff->states[side].change = c.of_state[side];
        diff->edges[side].change = c.of_edge[side];
    }
    SD_TRY(sd_parallel(threads, SD_SIDES, classify_side, &c));
    for (uint32_t change = 0; change < SD_CHANGE_COUNT; change++) {
        bool matched = change == SD_SAME || change == SD_CHANGED;
        diff->state_counts[change] = c.state_counts[SD_OLD][change] + (matched ? 0 : c.state_counts[SD_NEW][change]);
        diff->edge_counts[change] = c.edge_counts[SD_OLD][change] + (matched ? 0 : c.edge_counts[SD_NEW][change]);
    }
    diff->renamed = c.renamed[SD_OLD];
    return SD_OK;
}
