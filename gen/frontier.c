#include "gen/frontier.h"

#include "base/ids.h"

enum { MOVES_AHEAD = 4 };

/* A move, in a form that is the same for all moves with the same target. */
typedef struct sd_effect {
    uint32_t label, rule, index, change_count;
    const sd_write *changes; /* the slots whose values change, ascending */
} effect;

static bool are_written_alike(const sd_moves *a, const sd_move *x, const sd_moves *b, const sd_move *y) {
    if (x->rule != y->rule || x->label != y->label || x->write_count != y->write_count)
        return false;
    for (uint32_t w = 0; w < x->write_count; w++) {
        sd_write left = a->writes.at[x->first_write + w], right = b->writes.at[y->first_write + w];
        if (left.slot != right.slot || left.value != right.value)
            return false;
    }
    return true;
}

/* Most moves have a twin at about the same place on the other side. This leaves the others in frontier->moves. */
static void pair_twins(sd_state_frontier *frontier, const sd_moves *old_moves, const sd_moves *new_moves) {
    sd_ids *old_left = &frontier->moves[SD_OLD], *new_left = &frontier->moves[SD_NEW];
    uint32_t next = 0, new_count = (uint32_t)new_moves->moves.count;
    for (uint32_t m = 0; m < old_moves->moves.count; m++) {
        uint32_t twin = next, end = SD_MIN(next + MOVES_AHEAD, new_count);
        while (twin < end &&
               !are_written_alike(old_moves, &old_moves->moves.at[m], new_moves, &new_moves->moves.at[twin]))
            twin++;
        if (twin == end) {
            old_left->at[old_left->count++] = m;
            continue;
        }
        while (next < twin)
            new_left->at[new_left->count++] = next++;
        next++;
    }
    while (next < new_count)
        new_left->at[new_left->count++] = next++;
}

/* Writes a move's changes to `out`, which has room for all its writes, and returns how many there are. */
static uint32_t list_changes(const int32_t *state, const sd_moves *moves, const sd_move *move, sd_write *out) {
    uint32_t count = 0, changed = 0;
    for (uint32_t w = 0; w < move->write_count; w++) {
        sd_write write = moves->writes.at[move->first_write + w];
        uint32_t at = count;
        while (at && out[at - 1].slot > write.slot)
            at--;
        if (at && out[at - 1].slot == write.slot) {
            out[at - 1] = write;
            continue;
        }
        for (uint32_t later = count++; later > at; later--)
            out[later] = out[later - 1];
        out[at] = write;
    }
    for (uint32_t c = 0; c < count; c++)
        if (out[c].value != state[out[c].slot])
            out[changed++] = out[c];
    return changed;
}

static int transition_order(const effect *a, const effect *b) {
    if (a->label != b->label)
        return sd_order_of(a->label, b->label);
    if (a->change_count != b->change_count)
        return sd_order_of(a->change_count, b->change_count);
    return memcmp(a->changes, b->changes, a->change_count * sizeof *a->changes);
}

static int rule_order(const effect *a, const effect *b) {
    int order = transition_order(a, b);
    return order ? order : sd_order_of(a->rule, b->rule);
}

static int effect_order(const void *a, const void *b) {
    int order = rule_order(a, b);
    return order ? order : sd_order_of(((const effect *)a)->index, ((const effect *)b)->index);
}

static sd_status list_effects(sd_state_frontier *frontier, const int32_t *state,
                              const sd_moves *const moves[SD_SIDES]) {
    size_t writes = 1;
    for (uint32_t side = 0; side < SD_SIDES; side++)
        for (size_t i = 0; i < frontier->moves[side].count; i++)
            writes += moves[side]->moves.at[frontier->moves[side].at[i]].write_count;
    SD_TRY(SD_RESERVE(frontier->arena, frontier->changes, writes));
    sd_write *changes = frontier->changes.at;
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        const sd_ids *left = &frontier->moves[side];
        frontier->effects[side].count = 0;
        SD_TRY(SD_RESERVE(frontier->arena, frontier->effects[side], left->count));
        for (size_t i = 0; i < left->count; i++) {
            const sd_move *move = &moves[side]->moves.at[left->at[i]];
            uint32_t count = list_changes(state, moves[side], move, changes);
            frontier->effects[side].at[i] = (effect){move->label, move->rule, left->at[i], count, changes};
            changes += count;
        }
        frontier->effects[side].count = left->count;
        qsort(frontier->effects[side].at, left->count, sizeof(effect), effect_order);
    }
    return SD_OK;
}

/* Takes out of the two sorted lists the pairs that are equal by `order`. */
static void pair_effects(sd_state_frontier *frontier, int (*order)(const effect *, const effect *)) {
    effect *a = frontier->effects[SD_OLD].at, *b = frontier->effects[SD_NEW].at;
    size_t a_count = frontier->effects[SD_OLD].count, b_count = frontier->effects[SD_NEW].count;
    size_t a_kept = 0, b_kept = 0;
    for (size_t i = 0, j = 0; i < a_count || j < b_count;) {
        int sign = i == a_count ? 1 : j == b_count ? -1 : order(&a[i], &b[j]);
        if (sign < 0)
            a[a_kept++] = a[i];
        if (sign > 0)
            b[b_kept++] = b[j];
        i += sign <= 0;
        j += sign >= 0;
    }
    frontier->effects[SD_OLD].count = a_kept;
    frontier->effects[SD_NEW].count = b_kept;
}

sd_status sd_find_frontier(sd_state_frontier *frontier, const int32_t *state, const sd_moves *old_moves,
                           const sd_moves *new_moves) {
    const sd_moves *const moves[SD_SIDES] = {old_moves, new_moves};
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        frontier->moves[side].count = 0;
        SD_TRY(SD_RESERVE(frontier->arena, frontier->moves[side], moves[side]->moves.count));
    }
    pair_twins(frontier, old_moves, new_moves);
    if (!frontier->moves[SD_OLD].count || !frontier->moves[SD_NEW].count)
        return SD_OK;
    SD_TRY(list_effects(frontier, state, moves));
    pair_effects(frontier, rule_order);
    pair_effects(frontier, transition_order);
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        sd_ids *left = &frontier->moves[side];
        for (left->count = 0; left->count < frontier->effects[side].count; left->count++)
            left->at[left->count] = frontier->effects[side].at[left->count].index;
        sd_ids_sort_distinct(left);
    }
    return SD_OK;
}
