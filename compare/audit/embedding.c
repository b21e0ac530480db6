/* A lock-step walk gives the reduced states their images in breadth-first order. At a dead end it goes back to the
 * latest state that had a part in it (conflict-directed backjumping), not merely to the one before. */
#include "compare/audit/embedding.h"

#include "compare/audit/candidates.h"

#include <string.h>

enum { QUICK_STEPS = 1 << 20, BUDGET = 1 << 26, STEPS_AN_ARROW = 32 };

/* A reduced state's turn. */
typedef struct {
    uint32_t state;
    uint32_t parent, action; /* the turn from whose image its candidates are reached, and how */
    uint32_t tried;          /* candidates, the matching's suggestion first */
    size_t first_culprit;
} turn;

typedef struct {
    sd_arena *arena;
    sd_candidates candidates;
    const sd_automaton *graph; /* the candidates', both ways */
    SD_VEC(turn) turns;
    uint32_t *turn_of;  /* by reduced state, its turn; by full state, the turn that took it; or SD_NONE */
    uint32_t *image;    /* by turn */
    sd_arrows culprits; /* for each turn so far, the earlier turns that ruled out its candidates */
} search;

bool sd_matching_embeds(const sd_embedding_problem *problem) {
    const sd_diff *diff = problem->diff;
    const sd_lts *reduced = diff->lts[SD_NEW];
    for (uint32_t s = 0; s < reduced->state_count; s++) {
        uint8_t change = diff->states[SD_NEW].change[s];
        if (problem->trees[SD_NEW].depth[s] == SD_NONE)
            continue;
        if (change != SD_SAME && (change != SD_CHANGED || problem->keep_values))
            return false;
        if (problem->keep_deadlocks && sd_lts_is_deadlock(reduced, s) &&
            !sd_lts_is_deadlock(diff->lts[SD_OLD], diff->states[SD_NEW].partner[s]))
            return false;
        for (SD_EACH_EDGE(e, reduced, s))
            if (diff->edges[SD_NEW].change[e] != SD_SAME)
                return false;
    }
    return true;
}

static sd_status order_turns(search *s) {
    SD_TRY(sd_new_nones(s->arena, s->graph->state_count, &s->turn_of));
    SD_TRY(SD_PUSH(s->arena, s->turns, (turn){.state = s->graph->root[SD_NEW], .parent = SD_NONE}));
    s->turn_of[s->graph->root[SD_NEW]] = 0;
    for (uint32_t i = 0; i < s->turns.count; i++) {
        for (SD_EACH_ARROW(arrow, sd_arrows_from(s->graph, s->turns.at[i].state))) {
            uint32_t target = sd_arrow_target(*arrow.at);
            if (s->turn_of[target] != SD_NONE)
                continue;
            s->turn_of[target] = (uint32_t)s->turns.count;
            SD_TRY(SD_PUSH(s->arena, s->turns,
                           (turn){.state = target, .parent = i, .action = sd_arrow_action(*arrow.at)}));
        }
    }
    return SD_NEW(s->arena, s->image, s->turns.count);
}

/* The earliest turn, up to `now`, with which turn `now` has an arrow that their images lack; or `culprit`. */
static uint32_t earliest_clash(search *s, const sd_automaton *graph, uint32_t now, uint32_t culprit) {
    sd_arrow_range arrows = sd_arrows_from(graph, s->turns.at[now].state),
                   offered = sd_arrows_from(graph, s->image[now]);
    for (size_t repeats = 0; arrows.at < arrows.end; arrows.at++, s->candidates.steps++) {
        uint32_t other = s->turn_of[sd_arrow_target(*arrows.at)];
        if (other <= now && other < culprit) {
            sd_arrow wanted = sd_arrow_of(sd_arrow_action(*arrows.at), s->image[other]);
            const sd_arrow *found = sd_arrows_seek(offered.at, offered.end, wanted);
            if ((size_t)(offered.end - found) <= repeats || found[repeats] != wanted)
                culprit = other;
        }
        repeats = arrows.at + 1 < arrows.end && arrows.at[1] == arrows.at[0] ? repeats + 1 : 0;
    }
    return culprit;
}

/* SD_NONE when there are no more. */
static uint32_t next_candidate(search *s, turn *t) {
    if (t->parent == SD_NONE)
        return t->tried++ ? SD_NONE : s->graph->root[SD_OLD];
    sd_arrow_range arrows = sd_arrows_with(s->graph, s->image[t->parent], t->action);
    uint32_t suggested = s->candidates.problem->diff->states[SD_NEW].partner[t->state - s->candidates.offset];
    if (!t->tried++ && sd_arrows_within(&(sd_arrow){sd_arrow_of(t->action, suggested)}, 1, arrows.at,
                                        (size_t)(arrows.end - arrows.at)))
        return suggested;
    for (t->tried = SD_MAX(t->tried, 2); t->tried - 2 < arrows.end - arrows.at; t->tried++)
        if (sd_arrow_target(arrows.at[t->tried - 2]) != suggested)
            return sd_arrow_target(arrows.at[t->tried - 2]);
    return SD_NONE;
}

static sd_status choose_image(search *s, uint32_t now, bool *chosen) {
    turn *t = &s->turns.at[now];
    for (*chosen = false; !*chosen && (s->image[now] = next_candidate(s, t)) != SD_NONE; s->candidates.steps++) {
        if (!sd_is_candidate(&s->candidates, t->state, s->image[now]))
            continue;
        uint32_t culprit = earliest_clash(s, &s->graph[SD_FORWARDS], now, s->turn_of[s->image[now]]);
        culprit = earliest_clash(s, &s->graph[SD_BACKWARDS], now, culprit);
        if (culprit < now)
            SD_TRY(SD_PUSH(s->arena, s->culprits, culprit));
        *chosen = culprit == SD_NONE;
    }
    return SD_OK;
}

/* Undoes the turns back to the latest culprit, which inherits the others. */
static sd_status jump_back(search *s, uint32_t *now) {
    const turn *t = &s->turns.at[*now];
    SD_TRY(SD_PUSH(s->arena, s->culprits, t->parent));
    sd_arrow *culprits = s->culprits.at + t->first_culprit;
    size_t count = sd_arrows_normalise(culprits, s->culprits.count - t->first_culprit) - 1;
    uint32_t latest = (uint32_t)culprits[count];
    size_t start = s->turns.at[latest].first_culprit, end = s->turns.at[latest + 1].first_culprit;
    memmove(s->culprits.at + end, culprits, count * sizeof *culprits);
    s->culprits.count = start + sd_arrows_normalise(s->culprits.at + start, end + count - start);
    s->candidates.steps += 8 * (end + count - start);
    while (*now > latest)
        s->turn_of[s->image[--*now]] = SD_NONE;
    return SD_OK;
}

static sd_status walk(search *s, uint64_t steps, sd_answer *exists) {
    uint64_t budget = s->candidates.steps + steps + STEPS_AN_ARROW * (uint64_t)s->graph->first[s->graph->state_count];
    memset(s->turn_of, 0xff, s->candidates.offset * sizeof *s->turn_of);
    s->culprits.count = s->turns.at[0].tried = 0;
    *exists = SD_UNKNOWN;
    for (uint32_t now = 0; s->candidates.steps < budget && *exists == SD_UNKNOWN;) {
        bool chosen;
        SD_TRY(choose_image(s, now, &chosen));
        if (chosen ? now + 1 == s->turns.count : now == 0) {
            *exists = chosen ? SD_YES : SD_NO;
        } else if (chosen) {
            s->turn_of[s->image[now]] = now;
            s->turns.at[++now].tried = 0;
            s->turns.at[now].first_culprit = s->culprits.count;
        } else {
            SD_TRY(jump_back(s, &now));
        }
    }
    return SD_OK;
}

sd_status sd_find_embedding(sd_arena *arena, const sd_embedding_problem *problem, sd_answer *exists,
                            uint32_t **partner) {
    SD_SCRATCH(scratch);
    search s = {.arena = &scratch};
    s.graph = s.candidates.graph;
    SD_TRY(sd_candidates_start(&scratch, problem, &s.candidates));
    *exists = SD_NO;
    if (!s.candidates.has_room)
        return SD_OK;
    SD_TRY(order_turns(&s));
    SD_TRY(walk(&s, QUICK_STEPS, exists));
    if (*exists == SD_UNKNOWN) {
        SD_TRY(sd_candidates_narrow(&s.candidates));
        SD_TRY(walk(&s, BUDGET, exists));
    }
    SD_TRY(sd_new_nones(arena, s.candidates.offset, partner));
    for (size_t i = 0; *exists == SD_YES && i < s.turns.count; i++)
        (*partner)[s.image[i]] = s.turns.at[i].state - s.candidates.offset;
    return SD_OK;
}
