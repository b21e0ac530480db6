/* Packed adjacency lists. An arc is one 64-bit word with a key, such as an action, in its high half and a target in its
 * low half. Sorting the words thus orders the arcs by key and then by target, and a binary search finds those of a key.
 * Any other pair of 32-bit numbers can be packed and sorted in the same way. */
#ifndef SD_LTS_ARCS_H
#define SD_LTS_ARCS_H

#include "base/arena.h"

typedef uint64_t sd_arc;
typedef SD_VEC(sd_arc) sd_arc_list;

static inline sd_arc sd_arc_of(uint32_t key, uint32_t target) {
    return (sd_arc)key << 32 | target;
}

static inline uint32_t sd_arc_key(sd_arc arc) {
    return (uint32_t)(arc >> 32);
}

static inline uint32_t sd_arc_target(sd_arc arc) {
    return (uint32_t)arc;
}

void sd_arcs_sort(sd_arc *arcs, size_t count);
/* Sorts, drops repeats, and returns how many are left. */
size_t sd_arcs_sort_distinct(sd_arc *arcs, size_t count);

/* A range of arcs, `end` excluded. */
typedef struct {
    const sd_arc *begin, *end;
} sd_arcs;

static inline uint32_t sd_arcs_count(sd_arcs arcs) {
    return (uint32_t)(arcs.end - arcs.begin);
}

/* One row of a graph in compressed sparse rows: arcs[first[row]] up to arcs[first[row + 1]]. */
static inline sd_arcs sd_arcs_row(const sd_arc *arcs, const uint32_t *first, uint32_t row) {
    return (sd_arcs){arcs + first[row], arcs + first[row + 1]};
}

/* `for (SD_EACH_ARC(arc, range))` points `arc` at each in turn. It evaluates `range` once. */
#define SD_EACH_ARC(arc, range)                                        \
    const sd_arc *arc##_end, *arc = sd_arcs_unpack(range, &arc##_end); \
    arc < arc##_end;                                                   \
    arc++

static inline const sd_arc *sd_arcs_unpack(sd_arcs arcs, const sd_arc **end) {
    *end = arcs.end;
    return arcs.begin;
}

/* ---- Searches. The ranges must be sorted, and each search takes O(log arcs). ---- */

/* The first that is not below `arc`, or the end. */
static inline const sd_arc *sd_arcs_seek(sd_arcs arcs, sd_arc arc) {
    size_t count = sd_arcs_count(arcs);
    for (; count > 1; count -= count / 2)
        arcs.begin += arcs.begin[count / 2 - 1] < arc ? count / 2 : 0;
    return arcs.begin + (count && *arcs.begin < arc);
}

/* Whether `arc` is there more than `times` times. */
static inline bool sd_arcs_have(sd_arcs arcs, sd_arc arc, uint32_t times) {
    const sd_arc *found = sd_arcs_seek(arcs, arc);
    return (size_t)(arcs.end - found) > times && found[times] == arc;
}

/* Those with this key. No target may be SD_NONE. A key mostly has few arcs, so the first few are scanned. */
static inline sd_arcs sd_arcs_with_key(sd_arcs arcs, uint32_t key) {
    const sd_arc *begin = sd_arcs_seek(arcs, sd_arc_of(key, 0)), *end = begin;
    while (end < arcs.end && sd_arc_key(*end) == key)
        if (++end == begin + 4)
            return (sd_arcs){begin, sd_arcs_seek((sd_arcs){end, arcs.end}, sd_arc_of(key, SD_NONE))};
    return (sd_arcs){begin, end};
}

/* Those whose keys are `from` up to `to`, which is excluded. */
static inline sd_arcs sd_arcs_between(sd_arcs arcs, uint32_t from, uint32_t to) {
    arcs.begin = sd_arcs_seek(arcs, sd_arc_of(from, 0));
    return (sd_arcs){arcs.begin, sd_arcs_seek(arcs, sd_arc_of(to, 0))};
}

/* Whether `whole` has every arc of `part`, at least as often. One search for each arc of `part`. */
bool sd_arcs_within(sd_arcs part, sd_arcs whole);

#endif
