#include "diff/match/score.h"

#include "diff/match/objective.h"
#include "diff/match/vectors.h"
#include "diff/match/walk.h"

enum {
    MAX_FAN_OUT = 24,   /* a neighbour with more arcs of one key than this proposes no candidates */
    MAX_BY_SUPPORT = 3, /* the candidates that are scored at that depth */
    NO_SCORE = INT32_MIN / 4,
};

/* The weights of a score, tuned by a search over planted edits. A tenth more or less changes little. */
enum {
    PRIOR = 1000,         /* subtracted from every score */
    CONFLICT = 40,        /* subtracted for each unit of expected evidence that is missing */
    BACKGROUND = 160,     /* added for each further unit that the background gives */
    OWN_PERCENT = 35,     /* the share of a pair's own similarity; the rest is the walk's */
    OBVIOUS = 950,        /* a similarity above this needs no look-ahead */
    CLEAR_MARGIN = 1200,  /* a smaller margin over the runner-up is a tie */
    TIE_CONFIDENCE = 900, /* the confidence when there is no margin at all */
    SEED_PENALTY = 230,   /* a seed may have look-alikes anywhere in the graph */
};

sd_candidate *sd_candidate_entry(sd_candidate_list *candidates, uint32_t node) {
    for (uint32_t i = 0; i < candidates->count; i++)
        if (candidates->at[i].node == node)
            return &candidates->at[i];
    if (candidates->count == SD_MAX_CANDIDATES)
        return NULL;
    candidates->at[candidates->count] = (sd_candidate){.node = node};
    return &candidates->at[candidates->count++];
}

void sd_list_candidates(sd_scorer *scorer, int side, uint32_t node, sd_candidate_list *out) {
    const sd_partial_matching *matching = scorer->matching;
    const sd_graph *graphs = matching->graphs->side;
    sd_arcs arcs = sd_arcs_at(&graphs[side], node);
    const sd_arc *arc = arcs.begin;
    out->count = 0;
    out->max_support = 0;
    for (uint32_t supporters = 0; arc < arcs.end && supporters < SD_HUB_DEGREE; arc++) {
        uint32_t partner = matching->partner[side][sd_arc_target(*arc)];
        if (partner == SD_NONE || !sd_arc_evidence(*arc))
            continue;
        sd_arcs counterparts = sd_arcs_with_key(sd_arcs_at(&graphs[!side], partner), sd_arc_reverse(*arc));
        if (sd_arcs_count(counterparts) > MAX_FAN_OUT)
            continue;
        supporters++;
        for (SD_EACH_ARC(other, counterparts)) {
            bool repeats = other > counterparts.begin && other[-1] == *other;
            if (repeats || !sd_partial_is_free(matching, !side, sd_arc_target(*other)))
                continue;
            sd_candidate *candidate = sd_candidate_entry(out, sd_arc_target(*other));
            if (candidate) {
                candidate->support += sd_arc_evidence(*arc);
                out->max_support = SD_MAX(out->max_support, candidate->support);
            }
        }
        scorer->steps += 2 + sd_arcs_count(counterparts);
    }
    scorer->steps += (uint64_t)(arc - arcs.begin);
}

/* The evidence that a node's arcs would give if all those that lead to matched nodes, and its loops, were kept. */
static int32_t expected_evidence(const sd_partial_matching *matching, int side, uint32_t node) {
    sd_arcs arcs = sd_arcs_at(&matching->graphs->side[side], node);
    int32_t expected = 0;
    for (const sd_arc *arc = arcs.begin; arc < arcs.begin + SD_MIN(sd_arcs_count(arcs), SD_HUB_DEGREE); arc++)
        expected += (!sd_partial_is_free(matching, side, sd_arc_target(*arc)) | (sd_arc_target(*arc) == node)) *
                    sd_arc_evidence(*arc);
    return expected;
}

static int32_t actual_evidence(const sd_partial_matching *matching, sd_pair pair) {
    int32_t evidence = sd_contribution_of(matching, pair).evidence;
    return SD_MIN(evidence, 1 << 16); /* more could overflow a score */
}

/* A conflict costs less on the larger side, which is expected to have arcs that the other lacks. */
static int32_t conflict_cost(const sd_match_problem *problem, int side) {
    uint64_t own = problem->lts[side]->edge_count, other = problem->lts[!side]->edge_count;
    return own <= other ? CONFLICT : (int32_t)(CONFLICT * other / own);
}

static int32_t distance_agreement(sd_scorer *scorer, sd_pair pair) {
    for (int side = 0; side < SD_SIDES; side++)
        if (scorer->distances[side].node != pair.node[side])
            sd_measure_distances(scorer->matching, side, pair.node[side], &scorer->distances[side], &scorer->steps);
    return sd_distance_agreement(&scorer->distances[SD_OLD], &scorer->distances[SD_NEW]);
}

/* Fills in all but the confidence. */
static sd_best_candidate score_pair(sd_scorer *scorer, sd_pair pair, int32_t support, sd_scoring_depth depth) {
    const sd_graphs *graphs = scorer->matching->graphs;
    uint32_t a = pair.node[SD_OLD], b = pair.node[SD_NEW];
    int32_t expected[SD_SIDES] = {expected_evidence(scorer->matching, SD_OLD, a),
                                  expected_evidence(scorer->matching, SD_NEW, b)};
    int32_t evidence =
        support == expected[SD_OLD] && support == expected[SD_NEW] ? support : actual_evidence(scorer->matching, pair);
    sd_best_candidate scored = {.node = b, .score = evidence * SD_ONE / 2 - PRIOR};
    for (int side = 0; side < SD_SIDES; side++)
        if (expected[side] > evidence) {
            scored.score -= (expected[side] - evidence) * conflict_cost(graphs->problem, side);
            scored.conflicts = true;
        }
    if (evidence > SD_ONE_TRANSITION && 2 * evidence > SD_MIN(expected[SD_OLD], expected[SD_NEW]))
        scored.cycles = (uint16_t)((evidence - 1) / SD_ONE_TRANSITION);
    if (scorer->background)
        scored.score += SD_MAX(0, actual_evidence(scorer->background, pair) - evidence) * BACKGROUND;

    int32_t similarity = sd_similarity(graphs, a, b);
    scored.is_obvious = !scored.conflicts && similarity > OBVIOUS;
    if (depth >= SD_BY_WALK && !(graphs->problem->without & SD_WITHOUT_WALK))
        similarity = (similarity * OWN_PERCENT +
                      sd_walk_similarity(scorer->matching, pair, &scorer->steps) * (100 - OWN_PERCENT)) /
                     100;
    scored.score += 2 * similarity;
    if (depth == SD_BY_DISTANCES)
        scored.score += distance_agreement(scorer, pair);
    if (graphs->side[SD_OLD].contents) {
        int32_t agreement = sd_attribute_agreement(graphs, a, b);
        scored.score += 2 * agreement - (agreement == SD_ONE ? SD_ONE : SD_ONE * 3 / 2);
    }
    scorer->steps +=
        2 * sd_steps_for(SD_MIN(sd_pair_degree(graphs, pair, SD_OLD), sd_pair_degree(graphs, pair, SD_NEW))) + 4;
    return scored;
}

/* The best score that another old node would have with the new one. */
static int32_t best_competitor(sd_scorer *scorer, sd_pair pair, int32_t support, sd_scoring_depth depth) {
    sd_candidate_list competitors;
    int32_t best = NO_SCORE;
    sd_list_candidates(scorer, SD_NEW, pair.node[SD_NEW], &competitors);
    for (const sd_candidate *c = competitors.at; c < competitors.at + competitors.count; c++)
        if (c->node != pair.node[SD_OLD] && c->support >= support - 1) {
            int32_t score = score_pair(scorer, (sd_pair){{c->node, pair.node[SD_NEW]}}, c->support, depth).score;
            best = SD_MAX(best, score);
        }
    return best;
}

/* Picks the best candidate. Its confidence depends on its margin over the runner-up, which is the next candidate of
 * either node. */
static sd_best_candidate choose(sd_scorer *scorer, uint32_t node, const sd_candidate_list *candidates,
                                sd_scoring_depth depth, bool *is_tie) {
    sd_best_candidate best = {.node = SD_NONE, .score = NO_SCORE, .confidence = NO_SCORE};
    const sd_candidate *chosen = NULL;
    int32_t runner_up = NO_SCORE;
    scorer->distances[SD_OLD].node = scorer->distances[SD_NEW].node = SD_NONE;
    int32_t least_support = candidates->max_support - (depth == SD_BY_SUPPORT ? 0 : SD_ONE_TRANSITION);
    uint32_t left = depth == SD_BY_SUPPORT ? MAX_BY_SUPPORT : SD_MAX_CANDIDATES;
    for (const sd_candidate *c = candidates->at; c < candidates->at + candidates->count && left; c++) {
        if (c->support < least_support)
            continue;
        left--;
        sd_best_candidate scored = score_pair(scorer, (sd_pair){{node, c->node}}, c->support, depth);
        scored.score += c->bonus;
        runner_up = SD_MAX(runner_up, SD_MIN(scored.score, best.score));
        if (scored.score > best.score) {
            best = scored;
            chosen = c;
        }
    }
    if (!chosen)
        return best;
    /* Look for a competitor for the new node, unless several of its matched neighbours support this pair and none
     * conflicts with it: then no other old node can have more support. */
    if (depth > SD_BY_SUPPORT && (chosen->support <= SD_ONE_TRANSITION || best.conflicts || runner_up > NO_SCORE)) {
        int32_t competitor = best_competitor(scorer, (sd_pair){{node, best.node}}, chosen->support, depth);
        runner_up = SD_MAX(runner_up, competitor);
    }
    if (!chosen->support && !chosen->bonus)
        runner_up = SD_MAX(runner_up, best.score + SEED_PENALTY);

    int32_t margin = SD_MIN(best.score - runner_up, 4 * SD_ONE);
    best.is_obvious &= runner_up == NO_SCORE && chosen->support;
    *is_tie = chosen->support && margin < CLEAR_MARGIN;
    best.confidence = SD_MIN(best.score, TIE_CONFIDENCE + margin * 14 / 5 + best.score / 12);
    if (chosen->support <= SD_ONE_TRANSITION)
        best.confidence = SD_MIN(best.confidence, SD_CONFIDENT - 1);
    return best;
}

sd_best_candidate sd_score_candidates(sd_scorer *scorer, uint32_t node, const sd_candidate_list *candidates,
                                      sd_scoring_depth depth) {
    assert(sd_partial_is_free(scorer->matching, SD_OLD, node));
    if (scorer->matching->graphs->problem->without & SD_WITHOUT_DISTANCES)
        depth = SD_MIN(depth, SD_BY_WALK);
    bool is_tie = false;
    sd_best_candidate scored = choose(scorer, node, candidates, SD_MIN(depth, SD_BY_WALK), &is_tie);
    return is_tie && depth == SD_BY_DISTANCES ? choose(scorer, node, candidates, depth, &is_tie) : scored;
}
