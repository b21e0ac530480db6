/* The first line of a screen, and its last ones. */
#include "cli/screen/screen.h"

#include <string.h>

enum {
    ROWS_FOR_OTHERS = 2, /* patterns get this many rows fewer than other lists, so they are the first to be dropped */
    MOST_COLUMNS = SD_SIDES + SD_CHANGE_COUNT,
};

void sd_show_headline(sd_screen *screen, const char *subject) {
    const char *headline = "";
    screen->page.out->failed |= sd_headline(screen->page.arena, screen->c, &headline) != SD_OK;
    sd_page_title(&screen->page, subject, headline);
}

void sd_show_patterns(sd_screen *screen) {
    const sd_fragments *fragments = screen->c->fragments;
    size_t count = fragments->patterns.count, shown = 0;
    while (shown < count && shown + ROWS_FOR_OTHERS < screen->list_rows && fragments->patterns.at[shown].fragments > 1)
        shown++;
    if (!shown)
        return;
    sd_page_section(&screen->page, SD_BOLD, "Patterns:", "%s",
                    shown < count ? sd_page_format(&screen->page, "the commonest of %s", sd_grouped(count).text) : "");
    sd_terminal *out = sd_page_block(&screen->page);
    int digits = (int)strlen(sd_grouped(fragments->patterns.at[0].fragments).text);
    for (size_t i = 0; i < shown; i++) {
        sd_print(out, SD_PLAIN, "  %*s x ", digits, sd_grouped(fragments->patterns.at[i].fragments).text);
        sd_print_cut(out, SD_PLAIN, sd_page_width(&screen->page), fragments->patterns.at[i].description);
        sd_print(out, SD_PLAIN, "\n");
    }
}

static const char *matched_by(const sd_screen *screen) {
    const sd_diff *diff = screen->c->diff;
    if (screen->c->options.diff.match == SD_MATCH_IDS)
        return "state numbers";
    if (diff->anchored <= 1)
        return "structure";
    return diff->anchored >= diff->state_counts[SD_SAME] + diff->state_counts[SD_CHANGED]
               ? "state contents"
               : "state contents and structure";
}

const char *sd_screen_cut_short(const sd_screen *screen) {
    const sd_size *size = screen->c->size;
    return size[SD_OLD].complete == size[SD_NEW].complete ? "both" : screen->side[size[SD_OLD].complete];
}

static void show_quality(sd_screen *screen) {
    const sd_diff *diff = screen->c->diff;
    uint64_t kept = diff->edge_counts[SD_SAME] + diff->renamed;
    const char *quality = diff->bound <= kept
                              ? "optimal"
                              : sd_page_format(&screen->page, "at most %s could be the same",
                                               sd_page_count(&screen->page, diff->bound - kept, "more transition"));
    sd_print(screen->page.out, SD_DIM, "  matched by %s; %s\n", matched_by(screen), quality);
    const sd_size *size = screen->c->size;
    if (!size[SD_OLD].complete || !size[SD_NEW].complete)
        sd_print(screen->page.out, SD_YELLOW, "  a bound cut %s short: these are counts of the part explored\n",
                 sd_screen_cut_short(screen));
}

typedef struct {
    const char *heading;
    uint64_t count[2]; /* states and transitions */
    sd_style style;
} column;

void sd_show_counts(sd_screen *screen) {
    static const sd_style styles[SD_CHANGE_COUNT] = {SD_PLAIN, SD_YELLOW, SD_RED, SD_GREEN, SD_YELLOW};
    const sd_comparison *c = screen->c;
    column columns[MOST_COLUMNS];
    size_t count = 0;
    for (uint32_t side = 0; side < SD_SIDES; side++)
        columns[count++] = (column){screen->side[side], {c->size[side].states, c->size[side].transitions}, SD_PLAIN};
    for (sd_change change = 0; change < SD_CHANGE_COUNT; change++)
        if (change != SD_UNDECIDED || c->diff->state_counts[change] || c->diff->edge_counts[change])
            columns[count++] = (column){
                sd_change_name(change), {c->diff->state_counts[change], c->diff->edge_counts[change]}, styles[change]};
    sd_terminal *out = sd_page_table(&screen->page);
    for (int row = -1; row < 2; row++) {
        sd_print(out, SD_PLAIN, "  %-11s", row < 0 ? "" : row ? "transitions" : "states");
        for (size_t i = 0; i < count; i++) {
            size_t digits = strlen(sd_grouped(SD_MAX(columns[i].count[0], columns[i].count[1])).text);
            int width = 2 + (int)SD_MAX(digits, strlen(columns[i].heading));
            if (row < 0)
                sd_print(out, SD_DIM, "%*s", width, columns[i].heading);
            else
                sd_print(out, columns[i].count[row] ? columns[i].style : SD_PLAIN, "%*s", width,
                         sd_grouped(columns[i].count[row]).text);
        }
        sd_print(out, SD_PLAIN, "\n");
    }
    show_quality(screen);
}

void sd_show_more(sd_page *page, const sd_request *request) {
    if (page->markdown)
        return;
    if (request->outputs.count)
        sd_page_prose(page, SD_DIM, "Wrote %s.", sd_page_list(page, &request->outputs));
    else
        sd_page_prose(page, SD_DIM, "More: add -o report.html, or -o run.db and then `specdiff query run.db`");
}
