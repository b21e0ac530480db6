#include "diff/match/bearings.h"

#include <string.h>

enum { MAX_SEEN = 256, TABLE_SIZE = 1024, MAX_ARCS = 64 };

/* Whether the node is new to the set. */
static bool see(uint32_t *table, uint32_t node) {
    uint32_t slot = node * 0x9e3779b1U >> 22;
    while (table[slot] && table[slot] != node + 1)
        slot = (slot + 1) % TABLE_SIZE;
    bool is_new = !table[slot];
    table[slot] = node + 1;
    return is_new;
}

void sd_take_bearings(const sd_board *board, int side, uint32_t node, sd_bearings *out, uint64_t *steps) {
    uint32_t table[TABLE_SIZE] = {0}, queue[MAX_SEEN] = {node}, distance[MAX_SEEN] = {0}, count = 1;
    see(table, node);
    out->count = 0;
    for (uint32_t i = 0; i < count && count < (uint32_t)96 && out->count < SD_MAX_LANDMARKS; i++) {
        sd_arcs arcs = sd_arcs_at(&board->graphs->side[side], queue[i]);
        if (sd_arcs_count(arcs) > MAX_ARCS)
            continue;
        *steps += sd_arcs_count(arcs);
        for (const sd_arc *arc = arcs.begin; arc < arcs.end && out->count < SD_MAX_LANDMARKS; arc++) {
            uint32_t end = sd_arc_node(*arc), partner = board->partner[side][end];
            if (!see(table, end))
                continue;
            if (partner == SD_NONE) {
                distance[count] = distance[i] + 1;
                queue[count++] = end;
            } else if (i)
                out->at[out->count++] = sd_arc_of(side == SD_OLD ? end : partner, distance[i] + 1);
        }
    }
    sd_sort_words(out->at, out->count);
}

int32_t sd_bearings_agreement(const sd_bearings *a, const sd_bearings *b) {
    int32_t total = 0;
    for (uint32_t i = 0, j = 0; i < a->count && j < b->count;) {
        uint64_t x = a->at[i], y = b->at[j];
        if (x == y)
            total += 1600 / (int32_t)(sd_arc_node(x) + (uint32_t)1);
        i += x <= y;
        j += y <= x;
    }
    return SD_MIN(total, SD_ONE);
}
