#include "diff/match/nearby.h"

#include <string.h>

enum {
    MAX_SEEN = 256,
    MAX_SEEN_FOR_CYCLES = 100,
    TABLE_BITS = 10,
    MAX_ARCS = 32, /* a search does not pass a node that has more */
};

typedef struct {
    uint32_t node;
    uint16_t distance, branch; /* from the start, and by which of its neighbours */
} visit;

/* A breadth-first search that needs no memory but its own. */
typedef struct {
    visit visits[MAX_SEEN + MAX_ARCS];
    uint32_t count;
    uint16_t table[1 << TABLE_BITS]; /* a visit's index + 1 */
} search;

/* The node's visit; it is the last one, for the caller to complete, if the node is new. */
static visit *visit_of(search *s, uint32_t node, bool *is_new) {
    uint32_t slot = node * 0x9e3779b1U >> (32 - TABLE_BITS);
    while (s->table[slot] && s->visits[s->table[slot] - 1].node != node)
        slot = (slot + 1) % SD_LENGTH(s->table);
    *is_new = !s->table[slot];
    if (*is_new) {
        s->visits[s->count++] = (visit){.node = node};
        s->table[slot] = (uint16_t)s->count;
    }
    return &s->visits[s->table[slot] - 1];
}

static void start(search *s, uint32_t node) {
    bool is_new;
    s->count = 0;
    memset(s->table, 0, sizeof s->table);
    visit_of(s, node, &is_new);
}

static sd_arcs arcs_to_follow(const sd_graph *graph, uint32_t node) {
    sd_arcs arcs = sd_arcs_at(graph, node);
    return sd_arcs_count(arcs) > MAX_ARCS ? (sd_arcs){arcs.begin, arcs.begin} : arcs;
}

sd_cycles sd_cycles_at(const sd_graph *graph, uint32_t node) {
    sd_cycles cycles = {0};
    uint32_t shortest[MAX_ARCS + 1] = {0}; /* by branch */
    search s;
    start(&s, node);
    for (const visit *from = s.visits; from < s.visits + s.count && s.count < MAX_SEEN_FOR_CYCLES && from->distance < 3;
         from++) {
        sd_arcs arcs = arcs_to_follow(graph, from->node);
        for (const sd_arc *arc = arcs.begin; arc < arcs.end; arc++) {
            bool is_new;
            visit *to = visit_of(&s, sd_arc_target(*arc), &is_new);
            if (is_new) {
                to->distance = (uint16_t)(from->distance + 1);
                to->branch = from->branch ? from->branch : (uint16_t)(to - s.visits);
            } else if (from->branch && to->branch && from->branch != to->branch) {
                uint32_t length = from->distance + to->distance + 1U;
                for (int end = 0; end < 2; end++) {
                    uint32_t *known = &shortest[end ? from->branch : to->branch];
                    *known = *known ? SD_MIN(*known, length) : length;
                }
            }
        }
    }
    for (uint32_t branch = 1; branch <= MAX_ARCS; branch++)
        if (shortest[branch])
            cycles.of_length[shortest[branch]]++;
    return cycles;
}

void sd_take_bearings(const sd_board *board, int side, uint32_t node, sd_bearings *out, uint64_t *steps) {
    search s;
    start(&s, node);
    out->node = node;
    out->count = 0;
    for (const visit *from = s.visits; from < s.visits + s.count && s.count < MAX_SEEN; from++) {
        uint32_t partner = board->partner[side][from->node];
        if (partner != SD_NONE) {
            if (from->distance > 1) /* the caller has weighed the neighbours */
                out->landmarks[out->count++] = sd_arc_of(side == SD_OLD ? from->node : partner, from->distance);
            if (out->count == SD_MAX_LANDMARKS)
                break;
            continue;
        }
        sd_arcs arcs = arcs_to_follow(&board->graphs->side[side], from->node);
        *steps += sd_arcs_count(arcs);
        for (const sd_arc *arc = arcs.begin; arc < arcs.end; arc++) {
            bool is_new;
            visit *to = visit_of(&s, sd_arc_target(*arc), &is_new);
            if (is_new)
                to->distance = (uint16_t)(from->distance + 1);
        }
    }
    sd_arcs_sort(out->landmarks, out->count);
}

int32_t sd_bearings_agreement(const sd_bearings *a, const sd_bearings *b) {
    int32_t total = 0;
    for (uint32_t i = 0, j = 0; i < a->count && j < b->count;) {
        uint64_t x = a->landmarks[i], y = b->landmarks[j];
        if (x == y)
            total += 4 * SD_ONE / (int32_t)(sd_arc_target(x) + 1);
        i += x <= y;
        j += y <= x;
    }
    return SD_MIN(total, 5 * SD_ONE / 2);
}
