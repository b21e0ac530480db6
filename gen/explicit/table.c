/* The table grows in place, so that no more memory is touched than it ends up with. Cells move up in proportion. They
 * are moved in stretches from the top down, each of which lands wholly above itself.
 *
 * Stretches, and their parts for the threads, are cut at free cells. No run of full cells crosses such a cut, and in a
 * larger table a run ends no later in proportion, so two parts never write to the same place. */
#include "gen/explicit/table.h"

#include <assert.h>
#include <string.h>

enum { SMALLEST_PART = 1 << 14, SMALLEST_STRETCH = 1 << 10, CELLS_MOVED_AT_ONCE = 1 << 12 };

typedef struct {
    sd_state_table table;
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
    memset(cells, 0, count * sizeof *cells);
}

static void move_part(void *context, uint32_t part, uint32_t thread) {
    (void)thread;
    const growth *g = context;
    for (size_t first = g->cuts[part], end = g->cuts[part + 1]; first < end; first += CELLS_MOVED_AT_ONCE)
        move_cells(g->table.cells + first, SD_MIN(end - first, CELLS_MOVED_AT_ONCE), g->table);
}

static void clear_part(void *context, uint32_t part, uint32_t thread) {
    (void)thread;
    const growth *g = context;
    memset(g->table.cells + g->cuts[part], 0, (g->cuts[part + 1] - g->cuts[part]) * sizeof *g->table.cells);
}

static size_t next_free(const uint64_t *cells, size_t cell, size_t end) {
    while (cell < end && cells[cell])
        cell++;
    return cell;
}

/* Cuts the cells from `first` to `end` into even parts, and returns how many. */
static uint32_t cut(growth *g, size_t first, size_t end, const sd_team *team) {
    uint32_t parts = (uint32_t)SD_MIN((end - first) / SMALLEST_PART + 1, sd_team_size(team));
    for (uint32_t part = 0; part <= parts; part++)
        g->cuts[part] = first + (end - first) * part / parts;
    return parts;
}

/* Where the stretch that ends at `end` begins; `end` if what is left is too little. */
static size_t stretch_below(const uint64_t *cells, size_t end, size_t old_size, size_t size) {
    return end < SMALLEST_STRETCH ? end : next_free(cells, end * old_size / size + 1, end);
}

sd_status sd_table_grow(sd_arena *arena, sd_state_table *table, size_t size, sd_team *team) {
    assert(size > table->size);
    SD_SCRATCH(scratch);
    size_t old_size = table->size, rest = old_size;
    for (size_t first; (first = stretch_below(table->cells, rest, old_size, size)) < rest;)
        rest = first;
    uint64_t *lowest; /* these may have wrapped round from the end, and have no room to move up */
    SD_TRY(SD_NEW(&scratch, lowest, rest));
    growth g = {.table = {sd_resize(arena, table->cells, size, sizeof *table->cells), size}};
    if (!g.table.cells)
        return SD_NO_MEMORY;
    *table = g.table;
    memcpy(lowest, table->cells, rest * sizeof *lowest);
    memset(table->cells, 0, rest * sizeof *lowest);
    sd_team_run(team, cut(&g, old_size, size, team), clear_part, &g);
    for (size_t end = old_size; end > rest; end = g.cuts[0]) {
        uint32_t parts = cut(&g, stretch_below(table->cells, end, old_size, size), end, team);
        for (uint32_t part = 1; part < parts; part++)
            g.cuts[part] = next_free(table->cells, g.cuts[part], end);
        sd_team_run(team, parts, move_part, &g);
    }
    move_cells(lowest, rest, *table);
    return SD_OK;
}
