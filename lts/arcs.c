#include "lts/arcs.h"

#include <stdlib.h>

enum { MAX_INSERTION_SORT = 48 };

static int compare_arcs(const void *a, const void *b) {
    return sd_order_of(*(const sd_arc *)a, *(const sd_arc *)b);
}

void sd_arcs_sort(sd_arc *arcs, size_t count) {
    if (count > MAX_INSERTION_SORT) {
        qsort(arcs, count, sizeof *arcs, compare_arcs);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        sd_arc arc = arcs[i];
        size_t at = i;
        for (; at && arcs[at - 1] > arc; at--)
            arcs[at] = arcs[at - 1];
        arcs[at] = arc;
    }
}

size_t sd_arcs_sort_distinct(sd_arc *arcs, size_t count) {
    sd_arcs_sort(arcs, count);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (!kept || arcs[kept - 1] != arcs[i])
            arcs[kept++] = arcs[i];
    return kept;
}

bool sd_arcs_within(sd_arcs part, sd_arcs whole) {
    for (SD_EACH_ARC(arc, part), whole.begin++) {
        if (whole.begin < whole.end && *whole.begin < *arc) /* often it is the very next */
            whole.begin = sd_arcs_seek(whole, *arc);
        if (whole.begin == whole.end || *whole.begin != *arc)
            return false;
    }
    return true;
}
