/* A backtracking search that gives the reduced states their images in breadth-first order. At a dead end it goes
 * back to the latest choice that caused a conflict, not merely to the one before (conflict-directed backjumping). */
#include "compare/audit/embedding.h"

#include "base/ids.h"
#include "compare/audit/candidates.h"

#include <assert.h>
#include <string.h>

enum { QUICK_STEPS = 1 << 20, BUDGET = 1 << 26, STEPS_PER_ARC = 32 };

/* A level of the search, at which one reduced state gets its image. */
typedef struct {
    uint32_t state;
    uint32_t parent, action; /* its candidates are the targets of this action from the image of this level */
    uint32_t tried;          /* how many candidates, of which the first is the matching's suggestion */
    size_t first_conflict;
} level;

typedef struct {
    sd_arena *arena;
    sd_candidates candidates;
    const sd_automaton *graph; /* the candidates', both ways */
    SD_VEC(level) levels;
    uint32_t *level_of; /* by reduced state, its level; by full state, the level whose image it is, or SD_NONE */
    uint32_t *image;    /* by level */
    sd_ids conflicts;   /* the conflict set of each level so far: the earlier levels that ruled out its candidates */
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

static sd_status order_levels(search *s) {
    SD_TRY(sd_new_nones(s->arena, s->graph->state_count, &s->level_of));
    SD_TRY(SD_PUSH(s->arena, s->levels, (level){.state = s->graph->root[SD_NEW], .parent = SD_NONE}));
    s->level_of[s->graph->root[SD_NEW]] = 0;
    for (uint32_t i = 0; i < s->levels.count; i++) {
        for (SD_EACH_ARC(arc, sd_automaton_arcs(s->graph, s->levels.at[i].state))) {
            uint32_t target = sd_arc_target(*arc);
            if (s->level_of[target] != SD_NONE)
                continue;
            s->level_of[target] = (uint32_t)s->levels.count;
            SD_TRY(SD_PUSH(s->arena, s->levels, (level){.state = target, .parent = i, .action = sd_arc_key(*arc)}));
        }
    }
    return SD_NEW(s->arena, s->image, s->levels.count);
}

/* The earliest level, up to `now`, that shares an arc with level `now` which their images lack; or `conflict` if
 * that is earlier. */
static uint32_t earliest_conflict(search *s, const sd_automaton *graph, uint32_t now, uint32_t conflict) {
    sd_arcs arcs = sd_automaton_arcs(graph, s->levels.at[now].state), offered = sd_automaton_arcs(graph, s->image[now]);
    for (uint32_t repeats = 0; arcs.begin < arcs.end; arcs.begin++, s->candidates.steps++) {
        uint32_t other = s->level_of[sd_arc_target(*arcs.begin)];
        if (other <= now && other < conflict &&
            !sd_arcs_have(offered, sd_arc_of(sd_arc_key(*arcs.begin), s->image[other]), repeats))
            conflict = other;
        repeats = arcs.begin + 1 < arcs.end && arcs.begin[1] == arcs.begin[0] ? repeats + 1 : 0;
    }
    return conflict;
}

/* SD_NONE when there are no more. */
static uint32_t next_candidate(search *s, level *t) {
    if (t->parent == SD_NONE)
        return t->tried++ ? SD_NONE : s->graph->root[SD_OLD];
    sd_arcs arcs = sd_automaton_arcs_with(s->graph, s->image[t->parent], t->action);
    uint32_t suggested = s->candidates.problem->diff->states[SD_NEW].partner[t->state - s->candidates.offset];
    if (!t->tried++ && sd_arcs_have(arcs, sd_arc_of(t->action, suggested), 0))
        return suggested;
    for (t->tried = SD_MAX(t->tried, 2); t->tried - 2 < sd_arcs_count(arcs); t->tried++)
        if (sd_arc_target(arcs.begin[t->tried - 2]) != suggested)
            return sd_arc_target(arcs.begin[t->tried - 2]);
    return SD_NONE;
}

static sd_status choose_image(search *s, uint32_t now, bool *chosen) {
    level *t = &s->levels.at[now];
    for (*chosen = false; !*chosen && (s->image[now] = next_candidate(s, t)) != SD_NONE; s->candidates.steps++) {
        if (!sd_is_candidate(&s->candidates, t->state, s->image[now]))
            continue;
        uint32_t conflict = earliest_conflict(s, &s->graph[SD_FORWARDS], now, s->level_of[s->image[now]]);
        conflict = earliest_conflict(s, &s->graph[SD_BACKWARDS], now, conflict);
        if (conflict < now)
            SD_TRY(SD_PUSH(s->arena, s->conflicts, conflict));
        *chosen = conflict == SD_NONE;
    }
    return SD_OK;
}

/* Undoes the levels back to the latest one in the conflict set, which inherits the rest of that set. */
static sd_status backjump(search *s, uint32_t *now) {
    const level *t = &s->levels.at[*now];
    SD_TRY(SD_PUSH(s->arena, s->conflicts, t->parent));
    uint32_t *conflicts = s->conflicts.at + t->first_conflict;
    size_t count = sd_sort_distinct(conflicts, s->conflicts.count - t->first_conflict) - 1;
    uint32_t latest = conflicts[count];
    assert(latest < *now);
    size_t start = s->levels.at[latest].first_conflict, end = s->levels.at[latest + 1].first_conflict;
    memmove(s->conflicts.at + end, conflicts, count * sizeof *conflicts);
    s->conflicts.count = start + sd_sort_distinct(s->conflicts.at + start, end + count - start);
    s->candidates.steps += 8 * (end + count - start);
    while (*now > latest)
        s->level_of[s->image[--*now]] = SD_NONE;
    return SD_OK;
}

static sd_status backtrack(search *s, uint64_t steps, sd_answer *exists) {
    uint64_t budget = s->candidates.steps + steps + STEPS_PER_ARC * (uint64_t)s->graph->first[s->graph->state_count];
    memset(s->level_of, 0xff, s->candidates.offset * sizeof *s->level_of);
    s->conflicts.count = s->levels.at[0].tried = 0;
    *exists = SD_UNKNOWN;
    for (uint32_t now = 0; s->candidates.steps < budget && *exists == SD_UNKNOWN;) {
        bool chosen;
        SD_TRY(choose_image(s, now, &chosen));
        if (chosen ? now + 1 == s->levels.count : now == 0) {
            *exists = chosen ? SD_YES : SD_NO;
        } else if (chosen) {
            s->level_of[s->image[now]] = now;
            s->levels.at[++now].tried = 0;
            s->levels.at[now].first_conflict = s->conflicts.count;
        } else {
            SD_TRY(backjump(s, &now));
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
    if (!s.candidates.counts_fit)
        return SD_OK;
    SD_TRY(order_levels(&s));
    SD_TRY(backtrack(&s, QUICK_STEPS, exists));
    if (*exists == SD_UNKNOWN) {
        SD_TRY(sd_candidates_narrow(&s.candidates));
        SD_TRY(backtrack(&s, BUDGET, exists));
    }
    SD_TRY(sd_new_nones(arena, s.candidates.offset, partner));
    for (size_t i = 0; *exists == SD_YES && i < s.levels.count; i++)
        (*partner)[s.image[i]] = s.levels.at[i].state - s.candidates.offset;
    return SD_OK;
}
