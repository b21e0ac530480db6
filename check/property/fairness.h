/* Fairness by process: which turns a state owes, which a move takes, and whether a cycle leaves one unpaid.
 *
 * A cycle is weakly fair if each process that is enabled in all its states moves on it, and strongly fair if each that
 * is enabled in any does. A model tells components apart, but not the processes that are nested in one. Where there are
 * such, fairness is approximated, from one side or the other. */
#ifndef SD_CHECK_PROPERTY_FAIRNESS_H
#define SD_CHECK_PROPERTY_FAIRNESS_H

#include "base/ids.h"
#include "base/intern.h"
#include "check/options.h"
#include "model/model.h"

typedef enum {
    SD_POSSIBLY_FAIR,  /* every fair cycle passes, so finding none is a proof */
    SD_CERTAINLY_FAIR, /* only fair cycles pass, so finding one is a counterexample */
} sd_fairness_test;

/* Numbers turns, and sets of them. */
typedef struct {
    sd_arena *arena;
    sd_stepper *stepper;
    sd_fairness fairness;
    sd_fairness_test test;
    sd_interner sets, nested_moves;
    sd_participants participants;
    sd_ids members; /* working space */
} sd_turns;

sd_turns sd_turns_new(sd_arena *arena, sd_stepper *stepper, sd_fairness fairness, sd_fairness_test test);
/* The set of turns that a state owes, if these are its moves. */
sd_status sd_turns_owed(sd_turns *turns, const int32_t *state, const sd_move *moves, size_t count, uint32_t *set);
/* The set of turns that a move of the state takes. `move` is NULL if a stuck state stutters. */
sd_status sd_turns_taken(sd_turns *turns, const int32_t *state, const sd_move *move, uint32_t *set);

/* The turns of a cycle, or of any set of states and moves. Start from {.turns = t}. */
typedef struct {
    const sd_turns *turns;
    bool has_state;
    sd_ids owed;  /* in every state under weak fairness, in any under strong; sorted */
    sd_ids taken; /* sorted */
} sd_turn_balance;

static inline void sd_balance_clear(sd_turn_balance *balance) {
    balance->has_state = false;
    balance->owed.count = balance->taken.count = 0;
}

sd_status sd_balance_add_state(sd_turn_balance *balance, uint32_t owed);
sd_status sd_balance_add_move(sd_turn_balance *balance, uint32_t taken);
/* Whether every turn that is owed was taken. */
bool sd_balance_is_fair(const sd_turn_balance *balance);
/* Whether the set `owed` has a turn that the balance owes, and that was not taken. */
bool sd_balance_starves(const sd_turn_balance *balance, uint32_t owed);
/* Whether such a turn would be settled by adding a move that takes `taken` and a state that owes `owed`. */
bool sd_balance_improves(const sd_turn_balance *balance, uint32_t taken, uint32_t owed);

/* Tests the cycle of a lasso, given as for sd_replay. If it is unfair, *starved is a move that a starved
 * process could have made; else its label is SD_NONE. */
sd_status sd_find_starved(const sd_model *model, sd_list choices, uint32_t loop, sd_fairness fairness,
                          sd_fairness_test test, sd_move *starved, sd_error *err);

#endif
