#include "diff/match/judge.h"

#include "diff/match/walk.h"

enum {
    CROWD = 24, /* more like arcs at one node than this say too little to propose anything */
    HOPELESS = INT32_MIN / 4,
};

/* The weights of a score, found by a search over planted edits. A tenth more or less changes little. */
enum {
    PRIOR = 1000,        /* against a pair of which nothing is known */
    CLASH = 40,          /* for each unit of evidence that is due and lacking */
    BACKGROUND = 160,    /* for each that the background gives */
    OWN_PERCENT = 35,    /* of a pair's likeness is its own similarity, and the rest the walk's */
    PLAIN = 950,         /* a similarity that leaves no doubt */
    TIE = 1200,          /* a margin that does */
    AT_A_TIE = 900,      /* the confidence when there is no margin at all */
    SEED_HANDICAP = 230, /* a seed may have twins anywhere */
};

sd_candidate *sd_ballot_entry(sd_ballot *ballot, uint32_t node) {
    for (uint32_t i = 0; i < ballot->count; i++)
        if (ballot->at[i].node == node)
            return &ballot->at[i];
    if (ballot->count == SD_MAX_CANDIDATES)
        return NULL;
    ballot->at[ballot->count] = (sd_candidate){.node = node};
    return &ballot->at[ballot->count++];
}

void sd_propose(sd_judge *judge, int side, uint32_t node, sd_ballot *out) {
    const sd_board *board = judge->board;
    const sd_graph *graphs = board->graphs->side;
    sd_arcs arcs = sd_arcs_at(&graphs[side], node);
    const sd_arc *arc = arcs.begin;
    out->count = 0;
    out->most_votes = 0;
    for (uint32_t voters = 0; arc < arcs.end && voters < SD_HUB; arc++) {
        uint32_t partner = board->partner[side][sd_arc_target(*arc)];
        if (partner == SD_NONE || !sd_arc_evidence(*arc))
            continue;
        sd_arcs like = sd_arcs_with_key(sd_arcs_at(&graphs[!side], partner), sd_arc_reverse(*arc));
        if (sd_arcs_count(like) > CROWD)
            continue;
        voters++;
        for (const sd_arc *other = like.begin; other < like.end; other++) {
            bool repeats = other > like.begin && other[-1] == *other;
            if (repeats || !sd_board_is_free(board, !side, sd_arc_target(*other)))
                continue;
            sd_candidate *candidate = sd_ballot_entry(out, sd_arc_target(*other));
            if (candidate) {
                candidate->votes += sd_arc_evidence(*arc);
                out->most_votes = SD_MAX(out->most_votes, candidate->votes);
            }
        }
        judge->steps += 2 + sd_arcs_count(like);
    }
    judge->steps += (uint64_t)(arc - arcs.begin);
}

/* The evidence that a node's arcs would give if its partner had all those that lead to matched nodes. */
static int32_t evidence_due(const sd_board *board, int side, uint32_t node) {
    sd_arcs arcs = sd_arcs_at(&board->graphs->side[side], node);
    int32_t due = 0;
    for (const sd_arc *arc = arcs.begin; arc < arcs.begin + SD_MIN(sd_arcs_count(arcs), SD_HUB); arc++)
        due += (!sd_board_is_free(board, side, sd_arc_target(*arc)) | (sd_arc_target(*arc) == node)) *
               sd_arc_evidence(*arc);
    return due;
}

static int32_t evidence_on(const sd_board *board, sd_pair pair) {
    int32_t evidence = sd_board_fit(board, pair).evidence;
    return SD_MIN(evidence, 1 << 16); /* more could overflow a score */
}

/* It is no surprise when the much larger side has an arc that the other lacks. */
static int32_t clash_cost(const sd_match_problem *problem, int side) {
    uint64_t own = problem->lts[side]->edge_count, other = problem->lts[!side]->edge_count;
    return own <= other ? CLASH : (int32_t)(CLASH * other / own);
}

static int32_t bearings_agreement(sd_judge *judge, sd_pair pair) {
    for (int side = 0; side < SD_SIDES; side++)
        if (judge->bearings[side].node != pair.node[side])
            sd_take_bearings(judge->board, side, pair.node[side], &judge->bearings[side], &judge->steps);
    return sd_bearings_agreement(&judge->bearings[SD_OLD], &judge->bearings[SD_NEW]);
}

/* All but the confidence. */
static sd_best_candidate weigh(sd_judge *judge, sd_pair pair, int32_t votes, sd_scoring_depth effort) {
    const sd_graphs *graphs = judge->board->graphs;
    uint32_t a = pair.node[SD_OLD], b = pair.node[SD_NEW];
    int32_t due[SD_SIDES] = {evidence_due(judge->board, SD_OLD, a), evidence_due(judge->board, SD_NEW, b)};
    int32_t evidence = votes == due[SD_OLD] && votes == due[SD_NEW] ? votes : evidence_on(judge->board, pair);
    sd_best_candidate verdict = {.node = b, .score = evidence * SD_ONE / 2 - PRIOR};
    for (int side = 0; side < SD_SIDES; side++)
        if (due[side] > evidence) {
            verdict.score -= (due[side] - evidence) * clash_cost(graphs->problem, side);
            verdict.clashes = true;
        }
    if (judge->background)
        verdict.score += SD_MAX(0, evidence_on(judge->background, pair) - evidence) * BACKGROUND;

    int32_t likeness = sd_similarity(graphs, a, b);
    verdict.is_plain = !verdict.clashes && likeness > PLAIN;
    if (effort >= SD_BY_WALK)
        likeness =
            (likeness * OWN_PERCENT + sd_walk_similarity(judge->board, pair, &judge->steps) * (100 - OWN_PERCENT)) /
            100;
    verdict.score += 2 * likeness;
    if (effort == SD_BY_BEARINGS)
        verdict.score += bearings_agreement(judge, pair);
    if (graphs->side[SD_OLD].contents) {
        int32_t agreement = sd_agreement(graphs, a, b);
        verdict.score += 2 * agreement - (agreement == SD_ONE ? SD_ONE : SD_ONE * 3 / 2);
    }
    judge->steps += 2 * SD_MIN(sd_pair_degree(graphs, pair, SD_OLD), sd_pair_degree(graphs, pair, SD_NEW)) + 4;
    return verdict;
}

/* The best score that another old node would have with the new one. */
static int32_t best_suitor(sd_judge *judge, sd_pair pair, int32_t votes, sd_scoring_depth effort) {
    sd_ballot suitors;
    int32_t best = HOPELESS;
    sd_propose(judge, SD_NEW, pair.node[SD_NEW], &suitors);
    for (const sd_candidate *c = suitors.at; c < suitors.at + suitors.count; c++)
        if (c->node != pair.node[SD_OLD] && c->votes >= votes - 1) {
            int32_t score = weigh(judge, (sd_pair){{c->node, pair.node[SD_NEW]}}, c->votes, effort).score;
            best = SD_MAX(best, score);
        }
    return best;
}

static sd_best_candidate compare(sd_judge *judge, uint32_t node, const sd_ballot *ballot, sd_scoring_depth effort,
                                 bool *is_tie) {
    sd_best_candidate best = {.node = SD_NONE, .score = HOPELESS, .confidence = HOPELESS};
    const sd_candidate *chosen = NULL;
    int32_t rival = HOPELESS;
    judge->bearings[SD_OLD].node = judge->bearings[SD_NEW].node = SD_NONE;
    for (const sd_candidate *c = ballot->at; c < ballot->at + ballot->count; c++) {
        if (c->votes < ballot->most_votes - SD_ONE_TRANSITION)
            continue;
        sd_best_candidate verdict = weigh(judge, (sd_pair){{node, c->node}}, c->votes, effort);
        verdict.score += c->bonus;
        rival = SD_MAX(rival, SD_MIN(verdict.score, best.score));
        if (verdict.score > best.score) {
            best = verdict;
            chosen = c;
        }
    }
    if (!chosen)
        return best;
    /* If all the new node's matched neighbours, and several, speak for this one, no other can have more. */
    if (chosen->votes <= SD_ONE_TRANSITION || best.clashes || rival > HOPELESS) {
        int32_t suitor = best_suitor(judge, (sd_pair){{node, best.node}}, chosen->votes, effort);
        rival = SD_MAX(rival, suitor);
    }
    if (!chosen->votes && !chosen->bonus)
        rival = SD_MAX(rival, best.score + SEED_HANDICAP);

    int32_t margin = SD_MIN(best.score - rival, 4 * SD_ONE);
    best.is_plain &= rival == HOPELESS && chosen->votes;
    *is_tie = chosen->votes && margin < TIE;
    best.confidence = SD_MIN(best.score, AT_A_TIE + margin * 14 / 5 + best.score / 12);
    if (chosen->votes <= SD_ONE_TRANSITION)
        best.confidence = SD_MIN(best.confidence, SD_SURE - 1);
    return best;
}

sd_best_candidate sd_pick(sd_judge *judge, uint32_t node, const sd_ballot *ballot, sd_scoring_depth effort) {
    bool is_tie = false;
    sd_best_candidate verdict = compare(judge, node, ballot, SD_MIN(effort, SD_BY_WALK), &is_tie);
    return is_tie && effort == SD_BY_BEARINGS ? compare(judge, node, ballot, effort, &is_tie) : verdict;
}
