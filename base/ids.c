#include "base/ids.h"

enum { MAX_INSERTION_SORT = 32 };

static void insertion_sort(uint32_t *ids, size_t count) {
    for (size_t i = 1; i < count; i++) {
        uint32_t id = ids[i];
        size_t at = i;
        for (; at && ids[at - 1] > id; at--)
            ids[at] = ids[at - 1];
        ids[at] = id;
    }
}

size_t sd_sort_distinct(uint32_t *ids, size_t count) {
    if (count > MAX_INSERTION_SORT)
        qsort(ids, count, sizeof *ids, sd_ids_order);
    else
        insertion_sort(ids, count);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (!kept || ids[kept - 1] != ids[i])
            ids[kept++] = ids[i];
    return kept;
}

void sd_ids_reverse(sd_ids *ids) {
    for (size_t i = 0, j = ids->count; i + 1 < j; i++, j--) {
        uint32_t id = ids->at[i];
        ids->at[i] = ids->at[j - 1];
        ids->at[j - 1] = id;
    }
}
