#include "gen/explicit/table.h"

#include "base/memory.h"

#include <assert.h>

enum { SMALLEST_PART = 1 << 15, CELLS_MOVED_AT_ONCE = 1 << 19 };

/* The old table is cut at free cells. No run of full cells crosses such a cut, and in a larger table a run ends no
 * later in proportion, so two parts never write to the same place. */
typedef struct {
    sd_state_table from, to;
    uint32_t part_count;
    size_t cuts[SD_MAX_THREADS + 1];
} growth;

static void move_cells(uint64_t *cells, size_t count, sd_state_table to) {
    size_t used = 0;
    for (size_t c = 0; c < count; c++) { /* closing the gaps first needs no branch */
        cells[used] = cells[c];
        used += cells[c] != 0;
    }
    for (size_t c = 0; c < used; c++) {
        size_t i = sd_table_home(to, (uint32_t)(cells[c] >> 32));
        while (to.cells[i])
            i = sd_table_after(to, i);
        to.cells[i] = cells[c];
    }
}

static void move_part(void *context, uint32_t part, uint32_t thread) {
    (void)thread;
    const growth *g = context;
    uint64_t *cells = g->from.cells + g->cuts[part];
    for (size_t first = 0, size = g->cuts[part + 1] - g->cuts[part]; first < size; first += CELLS_MOVED_AT_ONCE) {
        size_t count = SD_MIN(size - first, CELLS_MOVED_AT_ONCE);
        move_cells(cells + first, count, g->to);
        if (count == CELLS_MOVED_AT_ONCE)
            sd_memory_discard(cells, (first + count) * sizeof *cells);
    }
}

static size_t next_free(sd_state_table table, size_t cell) {
    while (cell < table.size && table.cells[cell])
        cell++;
    return cell;
}

sd_status sd_table_grow(sd_arena *arena, sd_state_table *table, size_t size, sd_team *team) {
    assert(size > table->size);
    growth g = {.from = *table, .to.size = size};
    SD_TRY(SD_NEW(arena, g.to.cells, size));
    g.part_count = (uint32_t)SD_MIN(table->size / SMALLEST_PART + 1, sd_team_size(team));
    for (uint32_t part = 0; part <= g.part_count; part++)
        g.cuts[part] = next_free(*table, table->size * part / g.part_count);
    sd_team_run(team, g.part_count, move_part, &g);
    move_cells(table->cells, g.cuts[0], g.to); /* this run may have wrapped round from the end */
    sd_release(arena, table->cells);
    *table = g.to;
    return SD_OK;
}
