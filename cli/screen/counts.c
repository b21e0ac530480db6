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
    while (!screen->c->contents && shown < count && shown + ROWS_FOR_OTHERS < screen->list_rows &&
           fragments->patterns.at[shown].fragments > 1)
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

static void show_engine(sd_screen *screen) {
    sd_print(screen->page.out, SD_DIM, "  matched by state contents alone, and counted exactly by the %s engine\n",
             sd_engine_name(screen->c->contents->engine));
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
    sd_count count[2]; /* states and transitions */
    sd_style style;
} column;

void sd_show_counts(sd_screen *screen) {
    static const sd_style styles[SD_CHANGE_COUNT] = {SD_PLAIN, SD_YELLOW, SD_RED, SD_GREEN, SD_YELLOW};
    const sd_counts counts = sd_counts_of(screen->c);
    column columns[MOST_COLUMNS];
    size_t count = 0;
    for (uint32_t side = 0; side < SD_SIDES; side++)
        columns[count++] =
            (column){screen->side[side], {counts.size[side].states, counts.size[side].transitions}, SD_PLAIN};
    for (sd_change change = 0; change < SD_CHANGE_COUNT; change++)
        if (counts.states[change].value || counts.transitions[change].value ||
            (change != SD_UNDECIDED && !(change == SD_CHANGED && screen->c->contents)))
            columns[count++] =
                (column){sd_change_name(change), {counts.states[change], counts.transitions[change]}, styles[change]};
    sd_terminal *out = sd_page_table(&screen->page);
    for (int row = -1; row < 2; row++) {
        sd_print(out, SD_PLAIN, "  %-11s", row < 0 ? "" : row ? "transitions" : "states");
        for (size_t i = 0; i < count; i++) {
            size_t digits = SD_MAX(sd_count_width(columns[i].count[0]), sd_count_width(columns[i].count[1]));
            size_t width = 2 + SD_MAX(digits, strlen(columns[i].heading));
            if (row < 0)
                sd_print(out, SD_DIM, "%*s", (int)width, columns[i].heading);
            else
                sd_print_count(out, columns[i].count[row].value ? columns[i].style : SD_PLAIN, width,
                               columns[i].count[row]);
        }
        sd_print(out, SD_PLAIN, "\n");
    }
    (screen->c->contents ? show_engine : show_quality)(screen);
}

void sd_show_more(sd_page *page, const sd_request *request) {
    if (page->markdown)
        return;
    if (request->outputs.count)
        sd_page_prose(page, SD_DIM, "Wrote %s.", sd_page_list(page, &request->outputs));
    else
        sd_page_prose(page, SD_DIM, "More: add -o report.html, or -o run.db and then `specdiff query run.db`");
}
