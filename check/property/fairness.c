/* A component is owed a turn wherever it can move, and any move of it takes that turn. That is exact while it holds one
 * process. While it holds several, the two tests differ:
 *
 * - Possibly fair. Under strong fairness the component is still owed a turn. Under weak fairness it need not be, as its
 *   processes may be enabled by turns. So each of its moves is owed by itself, and any move of the component settles
 * it.
 * - Certainly fair. The component is owed a turn that it can take only once it is one process again. Those that were
 *   nested in it have then finished, so none was starved for ever. */
#include "check/property/fairness.h"

#include <assert.h>
#include <string.h>

/* Component c has the turns 2c + ANY_MOVE and 2c + SOLE_MOVE. Those of nested moves are numbered after them all. */
enum { ANY_MOVE, SOLE_MOVE, FIRST_NESTED_MOVE = 2 * (UINT16_MAX + 1) };

typedef struct {
    uint32_t turn; /* that settles it */
    uint32_t origin;
} nested_move;

/* ---- Turns ---- */

sd_turns sd_turns_new(sd_arena *arena, sd_stepper *stepper, sd_fairness fairness, sd_fairness_test test) {
    assert(fairness != SD_FAIR_NONE);
    return (sd_turns){arena, stepper, fairness, test, {.arena = arena}, {.arena = arena}, {.arena = arena}, {0}};
}

static bool is_nested(const sd_turns *turns, const int32_t *state, uint32_t component) {
    const sd_model_ops *ops = turns->stepper->model->ops;
    assert(2 * component < FIRST_NESTED_MOVE);
    return ops->is_nested && ops->is_nested(turns->stepper, state, component);
}

static sd_status add_owed(sd_turns *turns, const int32_t *state, const sd_move *move, uint32_t component) {
    bool nested = is_nested(turns, state, component);
    uint32_t turn = 2 * component + (nested && turns->test == SD_CERTAINLY_FAIR ? SOLE_MOVE : ANY_MOVE);
    if (nested && turns->test == SD_POSSIBLY_FAIR && turns->fairness == SD_FAIR_WEAK) {
        SD_TRY(sd_intern(&turns->nested_moves, &(nested_move){turn, move->origin}, sizeof(nested_move), &turn));
        turn += FIRST_NESTED_MOVE;
    }
    return SD_PUSH(turns->arena, turns->members, turn);
}

static sd_status number_members(sd_turns *turns, uint32_t *set) {
    SD_TRY(SD_RESERVE(turns->arena, turns->members, 1));
    sd_ids_sort_distinct(&turns->members);
    return sd_intern(&turns->sets, turns->members.at, turns->members.count * sizeof *turns->members.at, set);
}

sd_status sd_turns_owed(sd_turns *turns, const int32_t *state, const sd_move *moves, size_t count, uint32_t *set) {
    turns->members.count = 0;
    for (size_t m = 0; m < count; m++) {
        SD_TRY(sd_move_participants(turns->stepper->model, &moves[m], &turns->participants));
        for (size_t i = 0; i < turns->participants.owed_count; i++)
            SD_TRY(add_owed(turns, state, &moves[m], turns->participants.components.at[i]));
    }
    return number_members(turns, set);
}

sd_status sd_turns_taken(sd_turns *turns, const int32_t *state, const sd_move *move, uint32_t *set) {
    turns->members.count = turns->participants.owed_count = 0;
    if (move)
        SD_TRY(sd_move_participants(turns->stepper->model, move, &turns->participants));
    for (size_t i = 0; i < turns->participants.owed_count; i++) {
        uint32_t component = turns->participants.components.at[i];
        SD_TRY(SD_PUSH(turns->arena, turns->members, 2 * component + ANY_MOVE));
        if (!is_nested(turns, state, component))
            SD_TRY(SD_PUSH(turns->arena, turns->members, 2 * component + SOLE_MOVE));
    }
    return number_members(turns, set);
}

static sd_list members_of(const sd_turns *turns, uint32_t set) {
    return (sd_list){sd_interned(&turns->sets, set), turns->sets.sizes.at[set] / (uint32_t)sizeof(uint32_t)};
}

static bool has(sd_list sorted, uint32_t turn) {
    return sorted.count && bsearch(&turn, sorted.at, sorted.count, sizeof turn, sd_ids_order);
}

static bool settles(const sd_turns *turns, sd_list taken, uint32_t owed) {
    if (owed >= FIRST_NESTED_MOVE)
        owed = ((const nested_move *)sd_interned(&turns->nested_moves, owed - FIRST_NESTED_MOVE))->turn;
    return has(taken, owed);
}

/* ---- Balances ---- */

static sd_status unite(sd_arena *arena, sd_ids *sorted, sd_list more) {
    uint32_t count = (uint32_t)sorted->count;
    for (uint32_t i = 0; i < more.count; i++)
        if (!has((sd_list){sorted->at, count}, more.at[i]))
            SD_TRY(SD_PUSH(arena, *sorted, more.at[i]));
    if (sorted->count > count)
        sd_ids_sort_distinct(sorted);
    return SD_OK;
}

static void intersect(sd_ids *sorted, sd_list other) {
    size_t kept = 0;
    for (size_t i = 0; i < sorted->count; i++)
        if (has(other, sorted->at[i]))
            sorted->at[kept++] = sorted->at[i];
    sorted->count = kept;
}

sd_status sd_balance_add_state(sd_turn_balance *balance, uint32_t owed) {
    const sd_turns *turns = balance->turns;
    if (balance->has_state && turns->fairness == SD_FAIR_WEAK)
        intersect(&balance->owed, members_of(turns, owed));
    else
        SD_TRY(unite(turns->arena, &balance->owed, members_of(turns, owed)));
    balance->has_state = true;
    return SD_OK;
}

sd_status sd_balance_add_move(sd_turn_balance *balance, uint32_t taken) {
    return unite(balance->turns->arena, &balance->taken, members_of(balance->turns, taken));
}

static bool is_settled(const sd_turn_balance *balance, uint32_t turn) {
    return settles(balance->turns, sd_list_of(&balance->taken), turn);
}

bool sd_balance_is_fair(const sd_turn_balance *balance) {
    for (size_t i = 0; i < balance->owed.count; i++)
        if (!is_settled(balance, balance->owed.at[i]))
            return false;
    return true;
}

bool sd_balance_starves(const sd_turn_balance *balance, uint32_t owed) {
    sd_list members = members_of(balance->turns, owed);
    for (uint32_t i = 0; i < members.count; i++)
        if (has(sd_list_of(&balance->owed), members.at[i]) && !is_settled(balance, members.at[i]))
            return true;
    return false;
}

bool sd_balance_improves(const sd_turn_balance *balance, uint32_t taken, uint32_t owed) {
    const sd_turns *turns = balance->turns;
    for (size_t i = 0; i < balance->owed.count; i++) {
        uint32_t turn = balance->owed.at[i];
        if (!is_settled(balance, turn) && (settles(turns, members_of(turns, taken), turn) ||
                                           (turns->fairness == SD_FAIR_WEAK && !has(members_of(turns, owed), turn))))
            return true;
    }
    return false;
}

/* ---- A lasso ---- */

/* A move that some state of the cycle has. */
typedef struct {
    sd_move move;
    uint32_t owed;
} offer;

typedef struct {
    sd_turns turns;
    sd_turn_balance balance;
    SD_VEC(offer) offers;
} cycle_turns;

static sd_status add_step(cycle_turns *c, const int32_t *state, const sd_moves *moves, uint32_t choice) {
    uint32_t set;
    for (const sd_move *move = moves->moves.at; move < moves->moves.at + moves->moves.count; move++) {
        SD_TRY(sd_turns_owed(&c->turns, state, move, 1, &set));
        SD_TRY(SD_PUSH(c->turns.arena, c->offers, (offer){*move, set}));
    }
    SD_TRY(sd_turns_owed(&c->turns, state, moves->moves.at, moves->moves.count, &set));
    SD_TRY(sd_balance_add_state(&c->balance, set));
    SD_TRY(sd_turns_taken(&c->turns, state, &moves->moves.at[choice], &set));
    return sd_balance_add_move(&c->balance, set);
}

sd_status sd_find_starved(const sd_model *model, sd_list choices, uint32_t loop, sd_fairness fairness,
                          sd_fairness_test test, sd_move *starved, sd_error *err) {
    SD_SCRATCH(scratch);
    sd_stepper *stepper;
    int32_t *state;
    sd_moves moves = {.arena = &scratch};
    SD_TRY(model->ops->new_stepper(model, &scratch, &stepper));
    SD_TRY(SD_NEW(&scratch, state, model->slot_count));
    memcpy(state, model->initial, model->slot_count * sizeof *state);
    cycle_turns c = {.turns = sd_turns_new(&scratch, stepper, fairness, test), .balance = {.turns = &c.turns}};
    for (uint32_t i = 0; i < choices.count; i++) {
        SD_TRY(model->ops->moves(stepper, state, &moves, err));
        if (i >= loop)
            SD_TRY(add_step(&c, state, &moves, choices.at[i]));
        sd_move_apply(&moves, &moves.moves.at[choices.at[i]], state);
    }
    *starved = (sd_move){.label = SD_NONE};
    for (size_t i = 0; i < c.offers.count && starved->label == SD_NONE; i++)
        if (sd_balance_starves(&c.balance, c.offers.at[i].owed))
            *starved = c.offers.at[i].move;
    return SD_OK;
}
