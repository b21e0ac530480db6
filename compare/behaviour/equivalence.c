/* Each bisimilarity is decided by making a minimal graph, in which the two roots are one state or not. If not, a game
 * on that graph shows why. */
#include "compare/behaviour/explain.h"
#include "compare/behaviour/follow.h"
#include "compare/behaviour/subsets.h"

enum { MOST_POSITIONS = 1 << 22 };

/* ---- Weak bisimilarity is strong bisimilarity once every tau* a tau* is an arrow ---- */

static sd_status add_weak_arrows(sd_arena *arena, sd_subsets *subsets, uint32_t state, sd_arrows *arrows) {
    SD_SCRATCH(scratch);
    sd_arrows actions = {0};
    sd_arrow buffer;
    uint32_t near, set;
    SD_TRY(sd_subsets_closure(subsets, state, &near));
    SD_TRY(SD_PUSH(&scratch, actions, SD_ACTION_TAU));
    for (SD_EACH_ARROW(member, sd_subsets_members(subsets, near, &buffer)))
        for (SD_EACH_ARROW(arrow, sd_arrows_from(subsets->graph, (uint32_t)*member.at)))
            SD_TRY(SD_PUSH(&scratch, actions, sd_arrow_action(*arrow.at)));
    actions.count = sd_arrows_normalise(actions.at, actions.count);
    for (size_t i = 0; i < actions.count; i++) {
        uint32_t action = (uint32_t)actions.at[i];
        set = near;
        if (action != SD_ACTION_TAU)
            SD_TRY(sd_subsets_after(subsets, near, action, &set));
        for (SD_EACH_ARROW(member, sd_subsets_members(subsets, set, &buffer)))
            SD_TRY(SD_PUSH(arena, *arrows, sd_arrow_of(action, (uint32_t)*member.at)));
    }
    return SD_OK;
}

/* Leaves out->arrows NULL if they would not fit. */
static sd_status saturate(sd_arena *arena, const sd_automaton *graph, uint64_t bytes, sd_automaton *out) {
    SD_SCRATCH(scratch);
    sd_subsets subsets;
    sd_arrows arrows = {0};
    *out = *graph;
    out->arrows = NULL;
    SD_TRY(sd_subsets_start(&scratch, graph, &subsets));
    SD_TRY(SD_NEW(arena, out->first, (size_t)graph->state_count + 1));
    for (uint32_t s = 0; s < graph->state_count; s++) {
        SD_TRY(add_weak_arrows(arena, &subsets, s, &arrows));
        /* Refining takes as much again, and so does the minimal graph. */
        if (arrows.count >= SD_NONE || subsets.effort.bytes + 3 * arrows.count * sizeof(sd_arrow) > bytes)
            return SD_OK;
        out->first[s + 1] = (uint32_t)arrows.count;
    }
    out->arrows = arrows.at;
    return SD_OK;
}

static sd_status minimise_weak(sd_arena *arena, const sd_behaviour *b, uint64_t bytes, sd_minimal *out) {
    SD_SCRATCH(scratch);
    sd_automaton saturated;
    uint32_t *class_of;
    *out = (sd_minimal){0};
    SD_TRY(saturate(&scratch, &b->reduced.graph, bytes, &saturated));
    if (!saturated.arrows)
        return SD_OK;
    SD_TRY(sd_minimise_strong(arena, &saturated, out));
    SD_TRY(SD_NEW(arena, class_of, b->graph.state_count));
    for (uint32_t s = 0; s < b->graph.state_count; s++)
        class_of[s] = out->classes.of[b->reduced.classes.of[s]];
    out->classes.of = class_of;
    return SD_OK;
}

/* ---- The game: one side takes an arrow that the other lacks, and the other answers with the same action ---- */

typedef struct {
    uint32_t parent, action;
} move;

typedef struct {
    sd_arena *arena;
    const sd_automaton *graph;
    sd_interner positions; /* a state for each side, in the order found */
    SD_VEC(move) moves;    /* by position: how it was reached */
    uint32_t winner;       /* the side that has an action without an answer, or SD_NONE */
    move last;
} game;

static sd_status add_position(game *g, const uint32_t states[SD_SIDES], move from) {
    uint32_t id;
    SD_TRY(sd_intern(&g->positions, states, SD_SIDES * sizeof *states, &id));
    return id == g->moves.count ? SD_PUSH(g->arena, g->moves, from) : SD_OK;
}

static sd_status attack(game *g, uint32_t position, uint32_t side) {
    const uint32_t *states = sd_interned(&g->positions, position);
    for (SD_EACH_ARROW(arrow, sd_arrows_from(g->graph, states[side]))) {
        move taken = {position, sd_arrow_action(*arrow.at)};
        sd_arrow_range answers = sd_arrows_with(g->graph, states[!side], taken.action);
        if (answers.at == answers.end && (g->winner == SD_NONE || g->last.action == SD_ACTION_TAU)) {
            g->winner = side; /* a visible action says more than a tau, so the search goes on in this position */
            g->last = taken;
        }
        if (sd_arrows_within(arrow.at, 1, answers.at, (size_t)(answers.end - answers.at)))
            continue;
        for (; answers.at < answers.end && g->moves.count < MOST_POSITIONS; answers.at++) {
            uint32_t next[SD_SIDES];
            next[side] = sd_arrow_target(*arrow.at);
            next[!side] = sd_arrow_target(*answers.at);
            SD_TRY(add_position(g, next, taken));
        }
    }
    return SD_OK;
}

static sd_status retrace(sd_arena *arena, const sd_behaviour *b, const game *g, sd_route route, sd_witness *out) {
    const uint32_t *states = sd_interned(&g->positions, g->last.parent);
    SD_TRY(SD_PUSH(g->arena, route.actions, g->last.action));
    SD_TRY(SD_PUSH(g->arena, route.actions, SD_ACTION_ARRIVE));
    for (move m = g->moves.at[g->last.parent]; m.parent != SD_NONE; m = g->moves.at[m.parent])
        if (route.strict || m.action != SD_ACTION_TAU)
            SD_TRY(SD_PUSH(g->arena, route.actions, m.action));
    sd_ids_reverse(&route.actions);
    bool observed = g->last.action != SD_ACTION_TAU && g->last.action < b->graph.first_visible;
    *out = (sd_witness){.side = g->winner, .ending = observed ? SD_ENDS_OBSERVED : SD_ENDS_REFUSED};
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        sd_route own = route;
        sd_followed followed;
        own.class = states[side];
        own.actions.count -= side != g->winner;
        SD_TRY(sd_follow(arena, b, side, &own, &followed));
        out->path[side] = followed.trace;
    }
    return SD_OK;
}

static sd_status play(sd_arena *arena, const sd_behaviour *b, const sd_minimal *minimal, sd_comparison *c) {
    SD_SCRATCH(scratch);
    game g = {.arena = &scratch, .graph = &minimal->graph, .positions = {.arena = &scratch}, .winner = SD_NONE};
    sd_witness *witness;
    SD_TRY(add_position(&g, minimal->graph.root, (move){SD_NONE, SD_NONE}));
    for (uint32_t position = 0; position < g.moves.count && g.winner == SD_NONE; position++)
        for (uint32_t side = 0; side < SD_SIDES; side++)
            SD_TRY(attack(&g, position, side));
    if (g.winner == SD_NONE)
        return SD_OK;
    SD_TRY(SD_NEW(arena, witness, 1));
    c->play = witness;
    sd_route route = {.strict = c->options.equivalence == SD_EQUIV_STRONG, .class_of = minimal->classes.of};
    return retrace(arena, b, &g, route, witness);
}

/* ---- The verdict ---- */

static bool roots_are_one(const sd_minimal *minimal) {
    return minimal->graph.root[SD_OLD] == minimal->graph.root[SD_NEW];
}

static sd_status decide_bisimilarity(sd_arena *arena, sd_behaviour *b, sd_comparison *c) {
    SD_SCRATCH(scratch);
    sd_minimal minimal;
    if (c->options.equivalence == SD_EQUIV_STRONG) {
        SD_TRY(sd_behaviour_need_graph(b));
        SD_TRY(sd_minimise_strong(&scratch, &b->graph, &minimal));
    } else {
        SD_TRY(sd_behaviour_need_reduced(b));
        minimal = b->reduced;
    }
    if (c->options.equivalence == SD_EQUIV_WEAK && !roots_are_one(&minimal))
        SD_TRY(minimise_weak(&scratch, b, sd_search_bytes(c), &minimal));
    if (!minimal.graph.arrows)
        return SD_OK;
    c->equivalent = roots_are_one(&minimal) ? SD_YES : SD_NO;
    if (c->equivalent == SD_NO)
        return play(arena, b, &minimal, c);
    c->own[SD_OLD].has_trace = c->own[SD_NEW].has_trace = SD_NO;
    return SD_OK;
}

sd_status sd_decide_equivalence(sd_arena *arena, sd_behaviour *b, sd_comparison *c) {
    if (c->own[SD_OLD].witness || c->own[SD_NEW].witness)
        c->equivalent = SD_NO; /* each of the equivalences keeps the traces */
    else if (!sd_both_complete(b->diff))
        c->equivalent = SD_UNKNOWN;
    else if (sd_lies_inside(b->diff, SD_OLD) && sd_lies_inside(b->diff, SD_NEW))
        c->equivalent = SD_YES;
    else if (c->options.equivalence != SD_EQUIV_TRACES)
        return decide_bisimilarity(arena, b, c);
    else
        c->equivalent = c->own[SD_OLD].has_trace == SD_NO && c->own[SD_NEW].has_trace == SD_NO ? SD_YES : SD_UNKNOWN;
    return SD_OK;
}
