/* Gives each state and edge its status. Each side is judged by itself, so the two run at once. */
#include "diff/fates.h"

#include "base/parallel.h"

typedef struct {
    const sd_diff *diff;
    const sd_labels *labels;
    const sd_contents *contents;
    uint8_t *of_state[SD_SIDES], *of_edge[SD_SIDES];
    uint64_t state_counts[SD_SIDES][SD_CHANGE_COUNT], edge_counts[SD_SIDES][SD_CHANGE_COUNT], renamed[SD_SIDES];
} judge;

static uint8_t unmatched(uint32_t side) {
    return side == SD_OLD ? SD_REMOVED : SD_ADDED;
}

static void judge_states(judge *j, uint32_t side) {
    const uint32_t *partner = j->diff->states[side].partner;
    uint8_t *change = j->of_state[side];
    for (uint32_t s = 0, count = j->diff->lts[side]->state_count; s < count; s++) {
        if (partner[s] == SD_NONE)
            change[s] = unmatched(side);
        else
            change[s] = sd_contents_equal(j->contents, side, s, partner[s]) ? SD_SAME : SD_CHANGED;
    }
}

/* A matched edge's label is its partner's unless the event has several labels, and only then is the partner read. */
static sd_status judge_edges(judge *j, uint32_t side) {
    SD_SCRATCH(scratch);
    const sd_alphabet *stated = &j->labels->stated, *renamed = &j->labels->renamed;
    const sd_lts *lts = j->diff->lts[side];
    uint32_t other = sd_other_side(side), *sole;
    bool *varied;
    SD_TRY(sd_new_nones(&scratch, renamed->event_count, &sole));
    SD_TRY(SD_NEW(&scratch, varied, renamed->event_count));
    for (uint32_t l = 0; l < j->diff->lts[other]->label_count; l++) {
        uint32_t event = renamed->event[other][l];
        varied[event] = sole[event] != SD_NONE;
        sole[event] = l;
    }
    const uint32_t *partner = j->diff->edges[side].partner;
    uint8_t *change = j->of_edge[side];
    uint64_t renames = 0;
    for (uint32_t e = 0; e < lts->edge_count; e++) {
        if (partner[e] == SD_NONE) {
            change[e] = unmatched(side);
            continue;
        }
        uint32_t label = lts->edges[e].label, event = renamed->event[side][label];
        uint32_t theirs = varied[event] ? j->diff->lts[other]->edges[partner[e]].label : sole[event];
        if (stated->code[side][label] != stated->code[other][theirs]) {
            change[e] = SD_CHANGED;
            renames += renamed->code[side][label] == renamed->code[other][theirs];
        }
    }
    j->renamed[side] = renames;
    return SD_OK;
}

/* What a side does where the other was not expanded is unknown, and so is all that only it has from there on. */
static sd_status spread_doubt(judge *j, uint32_t side) {
    SD_SCRATCH(scratch);
    const sd_lts *lts = j->diff->lts[side], *other = j->diff->lts[sd_other_side(side)];
    const uint32_t *partner = j->diff->states[side].partner;
    uint32_t *queue, queued = 0;
    SD_TRY(SD_NEW(&scratch, queue, lts->state_count));
    for (uint32_t s = 0; s < lts->state_count; s++)
        if (partner[s] != SD_NONE && other->flags[partner[s]] & SD_STATE_OPEN)
            queue[queued++] = s;
    for (uint32_t i = 0; i < queued; i++) {
        for (SD_EACH_EDGE(e, lts, queue[i])) {
            uint32_t target = lts->edges[e].target;
            if (j->of_edge[side][e] == unmatched(side))
                j->of_edge[side][e] = SD_UNDECIDED;
            if (j->of_state[side][target] == unmatched(side)) {
                j->of_state[side][target] = SD_UNDECIDED;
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

static sd_status judge_side(void *context, uint32_t side, uint32_t thread) {
    (void)thread;
    judge *j = context;
    judge_states(j, side);
    SD_TRY(judge_edges(j, side));
    if (!j->diff->lts[sd_other_side(side)]->complete)
        SD_TRY(spread_doubt(j, side));
    tally(j->of_state[side], j->diff->lts[side]->state_count, j->state_counts[side]);
    tally(j->of_edge[side], j->diff->lts[side]->edge_count, j->edge_counts[side]);
    return SD_OK;
}

sd_status sd_fates_decide(sd_arena *arena, sd_diff *diff, const sd_labels *labels, const sd_contents *contents,
                          uint32_t threads) {
    judge j = {.diff = diff, .labels = labels, .contents = contents};
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        SD_TRY(SD_NEW(arena, j.of_state[side], diff->lts[side]->state_count));
        SD_TRY(SD_NEW(arena, j.of_edge[side], diff->lts[side]->edge_count));
        diff->states[side].change = j.of_state[side];
        diff->edges[side].change = j.of_edge[side];
    }
    SD_TRY(sd_parallel(threads, SD_SIDES, judge_side, &j));
    for (uint32_t change = 0; change < SD_CHANGE_COUNT; change++) {
        bool matched = change == SD_SAME || change == SD_CHANGED;
        diff->state_counts[change] = j.state_counts[SD_OLD][change] + (matched ? 0 : j.state_counts[SD_NEW][change]);
        diff->edge_counts[change] = j.edge_counts[SD_OLD][change] + (matched ? 0 : j.edge_counts[SD_NEW][change]);
    }
    diff->renamed = j.renamed[SD_OLD];
    return SD_OK;
}
