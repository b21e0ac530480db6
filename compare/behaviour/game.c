#include "compare/behaviour/game.h"

#include "base/ids.h"
#include "compare/behaviour/follow.h"

#include <assert.h>

enum { MOST_POSITIONS = 1 << 22 };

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
    for (SD_EACH_ARC(arc, sd_automaton_arcs(g->graph, states[side]))) {
        move taken = {position, sd_arc_key(*arc)};
        sd_arcs answers = sd_automaton_arcs_with(g->graph, states[!side], taken.action);
        if (!sd_arcs_count(answers) && (g->winner == SD_NONE || g->last.action == SD_ACTION_TAU)) {
            g->winner = side; /* a later visible action replaces a tau, since it tells a reader more */
            g->last = taken;
        }
        if (sd_arcs_have(answers, *arc, 0))
            continue;
        for (; answers.begin < answers.end && g->moves.count < MOST_POSITIONS; answers.begin++) {
            uint32_t next[SD_SIDES];
            next[side] = sd_arc_target(*arc);
            next[!side] = sd_arc_target(*answers.begin);
            SD_TRY(add_position(g, next, taken));
        }
    }
    return SD_OK;
}

static sd_status make_witness(sd_arena *arena, const sd_behaviour *b, const game *g, sd_action_path route,
                              sd_witness *out) {
    const uint32_t *states = sd_interned(&g->positions, g->last.parent);
    SD_TRY(SD_PUSH(g->arena, route.actions, g->last.action));
    SD_TRY(SD_PUSH(g->arena, route.actions, SD_ACTION_IN_CLASS));
    for (move m = g->moves.at[g->last.parent]; m.parent != SD_NONE; m = g->moves.at[m.parent])
        if (route.strict || m.action != SD_ACTION_TAU)
            SD_TRY(SD_PUSH(g->arena, route.actions, m.action));
    sd_ids_reverse(&route.actions);
    bool observed = g->last.action != SD_ACTION_TAU && g->last.action < b->graph.first_visible;
    *out = (sd_witness){.side = g->winner, .ending = observed ? SD_ENDS_OBSERVED : SD_ENDS_REFUSED};
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        sd_action_path own = route;
        sd_followed followed;
        own.class = states[side];
        own.actions.count -= side != g->winner;
        SD_TRY(sd_follow(arena, b, side, &own, &followed));
        out->path[side] = followed.trace;
    }
    return SD_OK;
}

sd_status sd_play_game(sd_arena *arena, const sd_behaviour *b, const sd_minimal *minimal, sd_comparison *c) {
    assert(minimal->graph.root[SD_OLD] != minimal->graph.root[SD_NEW]);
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
    sd_action_path route = {.strict = c->options.equivalence == SD_EQUIV_STRONG, .class_of = minimal->classes.of};
    return make_witness(arena, b, &g, route, witness);
}
