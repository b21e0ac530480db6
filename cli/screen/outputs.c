#include "cli/screen/outputs.h"

#include "cli/trace.h"
#include "lts/label.h"

enum { WIDEST_STEP = 36, NUMBER_WIDTH = 7, GAP = 2 };

typedef struct {
    sd_page *page;
    sd_terminal *out;
    const sd_replayed *results;
    uint32_t count;
    sd_names titles;
    sd_ids starts; /* of each column, and of one more */
} table;

bool sd_outputs_differ(const sd_replayed *results, uint32_t count, size_t step) {
    const char *last = NULL;
    for (const sd_replayed *r = results; r < results + count; r++) {
        if (step >= r->outputs.count || r->has_choice)
            continue;
        if (last && strcmp(last, r->outputs.at[step]) != 0)
            return true;
        last = r->outputs.at[step];
    }
    return false;
}

/* Empty after the step at which it stopped. */
static const char *cell_of(const sd_replayed *r, size_t step) {
    if (step < r->outputs.count)
        return *r->outputs.at[step] ? r->outputs.at[step] : "(no output)";
    return step < r->followed ? "(follows)" : step > r->followed ? "" : r->follows == SD_NO ? "(stops)" : "(unknown)";
}

/* A Mealy label's output stands in the cells of those that follow it. */
static const char *heading_of(sd_page *page, const char *label) {
    return sd_labels_are_mealy(&label, 1) ? sd_page_format(page, "%.*s", (int)sd_mealy_split(label).event_length, label)
                                          : label;
}

static void show_columns(const table *t, size_t step, sd_style style) {
    for (uint32_t i = 0; i < t->count; i++) {
        if (!*cell_of(&t->results[i], step))
            continue;
        sd_print_pad(t->out, t->starts.at[i]);
        sd_print(t->out, style, "%s", cell_of(&t->results[i], step));
    }
    sd_print(t->out, SD_PLAIN, "\n");
}

static void show_lines(const table *t, size_t step, sd_style style) {
    for (uint32_t i = 0; i < t->count; i++) {
        const char *cell = cell_of(&t->results[i], step);
        sd_text who = {.arena = t->page->arena};
        uint32_t first = SD_NONE, alike = 0;
        for (uint32_t other = 0; other < t->count; other++) {
            if (strcmp(cell, cell_of(&t->results[other], step)) != 0)
                continue;
            first = SD_MIN(first, other);
            sd_text_printf(&who, "%s%s", alike++ ? ", " : "", t->titles.at[other]);
        }
        if (first < i || !*cell)
            continue;
        sd_print_pad(t->out, t->starts.at[0]);
        if (alike < t->count)
            sd_print(t->out, SD_BOLD, "%s: ", sd_page_text(t->page, &who));
        sd_print(t->out, style, "%s\n", cell);
    }
    if (t->out->column)
        sd_print(t->out, SD_PLAIN, "\n");
}

static sd_status lay_out(table *t, const sd_names *labels) {
    sd_arena *arena = t->page->arena;
    size_t width = 0;
    for (uint32_t i = 0; i < t->count; i++)
        SD_TRY(SD_PUSH(arena, t->titles, t->results[i].name));
    SD_TRY(sd_shorten_paths(arena, &t->titles));
    for (size_t step = 0; step < labels->count; step++)
        width = SD_MAX(width, SD_MIN(sd_printed_width(heading_of(t->page, labels->at[step])), WIDEST_STEP));
    SD_TRY(SD_PUSH(arena, t->starts, (uint32_t)(NUMBER_WIDTH + width + GAP)));
    for (uint32_t i = 0; i < t->count; i++) {
        width = sd_printed_width(t->titles.at[i]);
        for (size_t step = 0; step < labels->count; step++)
            width = SD_MAX(width, sd_printed_width(cell_of(&t->results[i], step)));
        SD_TRY(SD_PUSH(arena, t->starts, (uint32_t)(t->starts.at[i] + width + GAP)));
    }
    return SD_OK;
}

sd_status sd_show_outputs(sd_page *page, const sd_names *labels, const sd_replayed *results, uint32_t count) {
    table t = {page, sd_page_table(page), results, .count = count};
    SD_TRY(lay_out(&t, labels));
    bool has_columns = count > 1 && t.starts.at[count] - GAP <= sd_page_width(page);
    for (uint32_t i = 0; has_columns && i < count; i++) {
        sd_print_pad(t.out, t.starts.at[i]);
        sd_print(t.out, SD_BOLD, i + 1 < count ? "%s" : "%s\n", t.titles.at[i]);
    }
    for (size_t step = 0; step < labels->count; step++) {
        bool differs = sd_outputs_differ(results, count, step);
        sd_print(t.out, differs ? SD_YELLOW : SD_DIM, "%c%4zu  ", differs ? '!' : ' ', step + 1);
        sd_print_cut(t.out, SD_PLAIN, t.starts.at[0] - GAP, heading_of(page, labels->at[step]));
        (has_columns ? show_columns : show_lines)(&t, step, differs ? SD_YELLOW : SD_PLAIN);
    }
    sd_print(t.out, SD_PLAIN, "\n");
    return SD_OK;
}
