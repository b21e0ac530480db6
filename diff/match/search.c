#include "diff/match/search.h"

#include "diff/match/grow.h"
#include "diff/match/refine.h"
#include "diff/match/seeds.h"

#include <string.h>

/* Floors of confidence: growth goes down to each before more seeds are sought. */
enum { PLAUSIBLE = -150, PLAUSIBLE_SEED = -400 };
enum { MAX_ATTEMPTS = 6, ATTEMPT_STEPS = 8000000 /* for all of them */, MAX_RESTARTS = 5 };

/* One go at a whole matching, with vectors of its own. */
typedef struct {
    sd_arena arena;
    sd_graphs graphs;
    sd_board board;
    sd_survey survey;
    uint64_t steps, round;
} attempt;

/* Whether matching a node could keep anything: a transition, its contents, or that it has no transitions. */
static bool has_prospects(const sd_graph *graph, uint32_t node) {
    sd_arcs arcs = sd_arcs_at(graph, node);
    for (const sd_arc *arc = arcs.begin; arc < arcs.end; arc++)
        if (sd_arc_worth(*arc))
            return true;
    return graph->contents || !sd_arcs_count(arcs);
}

/* Offers seeds among the free nodes, and tells how many are free on the side that has fewer. */
static sd_status sow(attempt *a, sd_grower *grower, size_t *free_count) {
    SD_SCRATCH(scratch);
    sd_ids nodes[SD_SIDES] = {0};
    sd_pairs seeds = {0};
    for (int side = 0; side < SD_SIDES; side++)
        for (uint32_t node = 0; node < a->graphs.side[side].node_count; node++)
            if (sd_board_is_free(&a->board, side, node) && has_prospects(&a->graphs.side[side], node))
                SD_TRY(SD_PUSH(&scratch, nodes[side], node));
    SD_TRY(sd_find_seeds(&scratch, &a->board, nodes, a->round++, &seeds, &a->steps));
    for (size_t i = 0; i < seeds.count; i++)
        sd_grower_offer(grower, seeds.at[i]);
    *free_count = SD_MIN(nodes[SD_OLD].count, nodes[SD_NEW].count);
    return SD_OK;
}

/* Sows and grows until two rounds in a row, one of either sort, have matched little of what was free. */
static sd_status cover(attempt *a, sd_grower *grower, int32_t floor) {
    size_t free_count = 1;
    for (int idle = 0; idle < 2 && free_count;) {
        SD_TRY(sow(a, grower, &free_count));
        idle = sd_grower_run(grower, floor) > free_count / 16 ? 0 : idle + 1;
    }
    return SD_OK;
}

static sd_status make_attempt(attempt *a, const sd_graphs *graphs, uint32_t number, const sd_nucleus *nucleus) {
    SD_SCRATCH(scratch);
    /* A small radius suits many edits, and a large one few labels. */
    static const uint32_t radii[] = {2, 1, 3};
    sd_grower *grower;
    sd_arena_free(&a->arena);
    *a = (attempt){.graphs = *graphs, .round = (uint64_t)number << 32};
    if (!(graphs->problem->without & SD_WITHOUT_VECTORS))
        SD_TRY(sd_describe(&a->arena, &a->graphs, radii[number % SD_LENGTH(radii)], graphs->problem->seed + number));
    SD_TRY(sd_board_new(&a->arena, &a->graphs, &a->board));
    SD_TRY(sd_grower_new(&scratch, &a->graphs, &grower));
    sd_grower_start(grower, &a->board, NULL);
    for (uint32_t i = 0; i < nucleus->count; i++)
        if (sd_board_has_room(&a->board, nucleus->at[i])) {
            sd_board_put(&a->board, nucleus->at[i]);
            sd_grower_spread(grower, nucleus->at[i]);
        }
    sd_grower_run(grower, PLAUSIBLE);
    for (uint32_t anchor = 0; anchor < graphs->anchor_count; anchor++)
        sd_grower_spread(grower, (sd_pair){{anchor, anchor}});
    sd_grower_run(grower, PLAUSIBLE);
    SD_TRY(cover(a, grower, PLAUSIBLE_SEED));
    SD_TRY(cover(a, grower, SD_ANYTHING));
    a->steps +=
        sd_grower_steps(grower) + 4 * (sd_graph_size(&graphs->side[SD_OLD]) + sd_graph_size(&graphs->side[SD_NEW]));
    return sd_board_survey(&a->arena, &a->board, &a->survey);
}

/* A piece of the matching, as far as it has been followed. */
typedef struct {
    uint32_t *nodes, count;
    bool is_attached; /* to one that stays */
    uint64_t kept, arcs[SD_SIDES];
    bool equal_contents;
} piece;

enum { UNSEEN, IN_PIECE, STAYS };

static void follow_piece(const sd_board *board, uint8_t *marks, piece *p) {
    const sd_graphs *graphs = board->graphs;
    for (uint32_t i = 0; i < p->count; i++) {
        sd_pair pair = {{p->nodes[i], board->partner[SD_OLD][p->nodes[i]]}};
        sd_arcs arcs = sd_arcs_at(&graphs->side[SD_OLD], p->nodes[i]);
        for (const sd_arc *arc = arcs.begin; arc < arcs.end; arc++) {
            uint32_t end = sd_arc_target(*arc);
            if (!sd_arc_worth(*arc) || !sd_board_keeps(board, pair, SD_OLD, arc))
                continue;
            if (marks[end] == STAYS) {
                p->is_attached = true;
                return;
            }
            if (marks[end] == UNSEEN)
                p->nodes[p->count++] = end;
            marks[end] = IN_PIECE;
            p->kept++;
        }
        for (int side = 0; side < SD_SIDES; side++)
            p->arcs[side] += sd_pair_degree(graphs, pair, side);
        p->equal_contents &= sd_agreement(graphs, pair.node[SD_OLD], pair.node[SD_NEW]) == SD_ONE;
    }
}

static bool is_coincidence(const piece *p) {
    if (p->is_attached || p->equal_contents)
        return false;
    return p->kept ? 4 * p->kept < SD_MIN(p->arcs[SD_OLD], p->arcs[SD_NEW]) : p->arcs[SD_OLD] || p->arcs[SD_NEW];
}

/* A piece that hangs on no anchor stays only if it keeps a fair share of the arcs at its nodes, or their contents. */
static sd_status drop_coincidences(sd_board *board) {
    SD_SCRATCH(scratch);
    uint32_t count = board->graphs->side[SD_OLD].node_count, *nodes;
    uint8_t *marks;
    SD_TRY(SD_NEW(&scratch, nodes, count));
    SD_TRY(SD_NEW(&scratch, marks, count));
    memset(marks, STAYS, board->graphs->anchor_count);
    for (uint32_t root = 0; root < count; root++) {
        if (marks[root] != UNSEEN || sd_board_is_free(board, SD_OLD, root))
            continue;
        piece p = {.nodes = nodes, .count = 1, .equal_contents = true};
        marks[nodes[0] = root] = IN_PIECE;
        follow_piece(board, marks, &p);
        for (uint32_t i = 0; i < p.count; i++)
            if (is_coincidence(&p))
                sd_board_lift(board, (sd_pair){{nodes[i], board->partner[SD_OLD][nodes[i]]}});
            else
                marks[nodes[i]] = STAYS;
    }
    return SD_OK;
}

/* The best attempt so far, and the room for another. */
typedef struct {
    const sd_graphs *graphs;
    attempt attempts[2], *best;
} contest;

static void free_contest(void *c) {
    for (int i = 0; i < 2; i++)
        sd_arena_free(&((contest *)c)->attempts[i].arena);
}

static sd_status challenge(contest *c, uint32_t number, const sd_nucleus *nucleus) {
    attempt *other = &c->attempts[c->best == &c->attempts[0]];
    SD_TRY(make_attempt(other, c->graphs, number, nucleus));
    if (!c->best || other->survey.worth > c->best->survey.worth)
        c->best = other;
    return SD_OK;
}

/* Refines the best, and starts afresh from the rivals that led it, for as long as one of those starts wins. */
static sd_status refine_and_restart(contest *c) {
    const attempt *refined = NULL;
    for (uint32_t restarts = 0; c->best != refined;) {
        sd_nuclei nuclei;
        refined = c->best;
        SD_TRY(sd_refine(&c->best->board, &c->best->survey, &nuclei));
        for (uint32_t i = 0; i < nuclei.count && c->best == refined && restarts < MAX_RESTARTS; i++, restarts++)
            SD_TRY(challenge(c, 0, &nuclei.at[i]));
    }
    return SD_OK;
}

sd_status sd_search_matching(sd_board *board) {
    contest c = {.graphs = board->graphs};
    const sd_nucleus none = {0};
    SD_SCRATCH(scratch);
    SD_TRY(sd_defer(&scratch, free_contest, &c));
    SD_TRY(challenge(&c, 0, &none));
    uint64_t affordable = SD_MIN(MAX_ATTEMPTS, ATTEMPT_STEPS / c.best->steps);
    for (uint32_t number = 1; number < affordable && sd_survey_has_hope(&c.best->survey); number++)
        SD_TRY(challenge(&c, number, &none));
    if (!(c.graphs->problem->without & SD_WITHOUT_REFINEMENT))
        SD_TRY(refine_and_restart(&c));
    SD_TRY(drop_coincidences(&c.best->board));
    sd_board_copy(board, &c.best->board);
    return SD_OK;
}
