/* A lock-step walk gives the reduced states their images in breadth-first order. At a dead end it goes back to the
 * latest state that had a part in it (Prosser's conflict-directed backjumping), not merely to the one before. */
#include "check/audit/embedding.h"

#include "check/behaviour/behaviour.h"

#include <string.h>

enum { BUDGET = 1 << 27, STEPS_AN_ARROW = 64 };

/* A reduced state's turn. */
typedef struct {
    uint32_t state;
    uint32_t parent, action; /* the turn from whose image its candidates are reached, and how */
    uint32_t tried;          /* candidates, the matching's suggestion first */
    size_t first_culprit;
} turn;

typedef struct {
    sd_arena *arena;
    const sd_embedding_problem *problem;
    sd_automaton graph, reverse; /* both sides, repeats kept; the reverse has only what can be reached */
    uint32_t offset;             /* of the reduced states; the full ones have their own numbers */
    SD_VEC(turn) turns;
    uint32_t *turn_of;  /* by reduced state, its turn; by full state, the turn that took it; or SD_NONE */
    uint32_t *image;    /* by turn */
    sd_arrows culprits; /* for each turn so far, the earlier turns that ruled out its candidates */
    uint64_t steps;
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

/* ---- Preparing ---- */

static uint32_t depth_of(const search *s, uint32_t state) {
    return state < s->offset ? s->problem->trees[SD_OLD].depth[state]
                             : s->problem->trees[SD_NEW].depth[state - s->offset];
}

static sd_status make_reverse(search *s) {
    const sd_automaton *graph = &s->graph;
    sd_automaton *reverse = &s->reverse;
    SD_TRY(SD_NEW(s->arena, reverse->first, (size_t)graph->state_count + 2));
    SD_TRY(SD_NEW(s->arena, reverse->arrows, graph->first[graph->state_count]));
    for (uint32_t state = 0; state < graph->state_count; state++)
        for (SD_EACH_ARROW(arrow, sd_arrows_from(graph, state)))
            reverse->first[sd_arrow_target(*arrow.at) + 2] += depth_of(s, state) != SD_NONE;
    for (uint32_t state = 0; state < graph->state_count; state++)
        reverse->first[state + 2] += reverse->first[state + 1];
    for (uint32_t state = 0; state < graph->state_count; state++)
        for (SD_EACH_ARROW(arrow, sd_arrows_from(graph, state)))
            if (depth_of(s, state) != SD_NONE)
                reverse->arrows[reverse->first[sd_arrow_target(*arrow.at) + 1]++] =
                    sd_arrow_of(sd_arrow_action(*arrow.at), state);
    for (uint32_t state = 0; state < graph->state_count; state++)
        sd_arrows_sort(reverse->arrows + reverse->first[state], reverse->first[state + 1] - reverse->first[state]);
    return SD_OK;
}

static sd_status order_turns(search *s) {
    SD_TRY(sd_new_nones(s->arena, s->graph.state_count, &s->turn_of));
    SD_TRY(SD_PUSH(s->arena, s->turns, (turn){.state = s->graph.root[SD_NEW], .parent = SD_NONE}));
    s->turn_of[s->graph.root[SD_NEW]] = 0;
    for (uint32_t i = 0; i < s->turns.count; i++) {
        for (SD_EACH_ARROW(arrow, sd_arrows_from(&s->graph, s->turns.at[i].state))) {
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

/* Whether the full side has enough of everything. The search would take long to find out that it has not. */
static sd_status has_room(const search *s, uint32_t action_count, bool *out) {
    int64_t *spare, *states, *deadlocks;
    SD_TRY(SD_NEW(s->arena, spare, (size_t)action_count + 2));
    states = &spare[action_count];
    deadlocks = states + 1;
    for (uint32_t state = 0; state < s->graph.state_count; state++) {
        uint32_t side = state >= s->offset;
        int64_t one = depth_of(s, state) == SD_NONE ? 0 : side == SD_OLD ? 1 : -1;
        *states += one;
        if (s->problem->keep_deadlocks && sd_lts_is_deadlock(s->problem->diff->lts[side], state - side * s->offset))
            *deadlocks += one;
        for (SD_EACH_ARROW(arrow, sd_arrows_from(&s->graph, state)))
            spare[sd_arrow_action(*arrow.at)] += one;
    }
    *out = true;
    for (size_t i = 0; i < (size_t)action_count + 2; i++)
        *out &= spare[i] >= 0;
    return SD_OK;
}

/* ---- One candidate ---- */

static bool has_actions_of(search *s, const sd_automaton *graph, uint32_t full, uint32_t reduced) {
    sd_arrow_range offered = sd_arrows_from(graph, full);
    for (SD_EACH_ARROW(arrow, sd_arrows_from(graph, reduced)), offered.at++) {
        s->steps++;
        offered.at = sd_arrows_seek(offered.at, offered.end, sd_arrow_of(sd_arrow_action(*arrow.at), 0));
        if (offered.at == offered.end || sd_arrow_action(*offered.at) != sd_arrow_action(*arrow.at))
            return false;
    }
    return true;
}

/* What can be told whatever the other states' images are. */
static bool could_be(search *s, uint32_t reduced, uint32_t full) {
    const sd_diff *diff = s->problem->diff;
    for (uint32_t a = 0; a < diff->attribute_count && s->problem->keep_values; a++) {
        const sd_shared_attribute *shared = &diff->attributes[a];
        if (shared->code[SD_OLD][sd_cell(shared->attribute[SD_OLD], full)] !=
            shared->code[SD_NEW][sd_cell(shared->attribute[SD_NEW], reduced - s->offset)])
            return false;
    }
    if (s->problem->keep_deadlocks && sd_lts_is_deadlock(diff->lts[SD_NEW], reduced - s->offset) &&
        !sd_lts_is_deadlock(diff->lts[SD_OLD], full))
        return false;
    return depth_of(s, full) <= depth_of(s, reduced) && has_actions_of(s, &s->graph, full, reduced) &&
           has_actions_of(s, &s->reverse, full, reduced);
}

/* The earliest turn, up to `now`, with which turn `now` has an arrow that their images lack; or `culprit`. */
static uint32_t earliest_clash(search *s, const sd_automaton *graph, uint32_t now, uint32_t culprit) {
    sd_arrow_range arrows = sd_arrows_from(graph, s->turns.at[now].state),
                   offered = sd_arrows_from(graph, s->image[now]);
    for (size_t repeats = 0; arrows.at < arrows.end; arrows.at++, s->steps++) {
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
        return t->tried++ ? SD_NONE : s->graph.root[SD_OLD];
    sd_arrow_range arrows = sd_arrows_with(&s->graph, s->image[t->parent], t->action);
    uint32_t suggested = s->problem->diff->states[SD_NEW].partner[t->state - s->offset];
    if (!t->tried++ && sd_arrows_within(&(sd_arrow){sd_arrow_of(t->action, suggested)}, 1, arrows.at,
                                        (size_t)(arrows.end - arrows.at)))
        return suggested;
    for (t->tried = SD_MAX(t->tried, 2); t->tried - 2 < arrows.end - arrows.at; t->tried++)
        if (sd_arrow_target(arrows.at[t->tried - 2]) != suggested)
            return sd_arrow_target(arrows.at[t->tried - 2]);
    return SD_NONE;
}

/* ---- The walk ---- */

static sd_status choose_image(search *s, uint32_t now, bool *chosen) {
    turn *t = &s->turns.at[now];
    for (*chosen = false; !*chosen && (s->image[now] = next_candidate(s, t)) != SD_NONE; s->steps++) {
        if (!could_be(s, t->state, s->image[now]))
            continue;
        uint32_t culprit = earliest_clash(s, &s->graph, now, s->turn_of[s->image[now]]);
        culprit = earliest_clash(s, &s->reverse, now, culprit);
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
    s->steps += 8 * (end + count - start);
    while (*now > latest)
        s->turn_of[s->image[--*now]] = SD_NONE;
    return SD_OK;
}

static sd_status walk(search *s, sd_answer *exists) {
    uint64_t budget = BUDGET + STEPS_AN_ARROW * (uint64_t)s->graph.first[s->graph.state_count];
    *exists = SD_UNKNOWN;
    for (uint32_t now = 0; s->steps < budget && *exists == SD_UNKNOWN;) {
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
    sd_behaviour behaviour = {.arena = &scratch, .diff = problem->diff, .keep_repeats = true};
    bool fits;
    SD_TRY(sd_behaviour_need_graph(&behaviour));
    search s = {.arena = &scratch, .problem = problem, .graph = behaviour.graph, .offset = behaviour.offset[SD_NEW]};
    SD_TRY(has_room(&s, s.graph.first_visible + sd_interner_count(&behaviour.labels), &fits));
    *exists = SD_NO;
    if (!fits)
        return SD_OK;
    SD_TRY(make_reverse(&s));
    SD_TRY(order_turns(&s));
    SD_TRY(walk(&s, exists));
    SD_TRY(sd_new_nones(arena, s.offset, partner));
    for (size_t i = 0; *exists == SD_YES && i < s.turns.count; i++)
        (*partner)[s.image[i]] = s.turns.at[i].state - s.offset;
    return SD_OK;
}
