/* Where a difference comes from: the edits, and the rules at which behaviour parts. */
#include "cli/screen/edit_lines.h"
#include "compare/behaviour/behaviour.h"

#include <string.h>

enum { FEWEST_BLAMED = 2, WIDEST_RULE = 48 };

/* ---- Edits ---- */

static uint32_t edit_side(const sd_edit *edit) {
    return edit->span[SD_NEW].source ? SD_NEW : SD_OLD;
}

static bool same_place(const sd_edit *a, const sd_edit *b) {
    for (uint32_t side = 0; side < SD_SIDES; side++)
        if (a->span[side].source != b->span[side].source || a->span[side].line != b->span[side].line)
            return false;
    return true;
}

/* Shows the first of some like edits, and where the others are. */
static void show_group(sd_screen *screen, const sd_edit *first, const sd_edit *end) {
    sd_page *page = &screen->page;
    const sd_source *source = first->span[edit_side(first)].source;
    sd_text text = {.arena = page->arena};
    sd_names lines = {0};
    for (const sd_edit *edit = first + 1; edit < end; edit++)
        if (!same_place(edit, edit - 1))
            text.failed |=
                SD_PUSH(page->arena, lines, sd_page_format(page, "%u", edit->span[edit_side(edit)].line)) != SD_OK;
    sd_text_add(&text, first->what);
    if (source && source != screen->c->diff->lts[edit_side(first)]->syntax->sources[0])
        sd_text_printf(&text, " (%s)", sd_base_name(source->name));
    if (lines.count)
        sd_text_printf(&text, "; likewise at line%s %s", sd_plural(lines.count), sd_page_list(page, &lines));
    if (first->group)
        sd_page_end(page); /* so that no blank line parts two edits */
    (first->group ? sd_page_entry : sd_page_section)(page, SD_BOLD, "Edit:", "%s", sd_page_text(page, &text));
    /* With -D on one side, the line itself is the same. */
    bool same_text =
        first->text[SD_OLD] && first->text[SD_NEW] && strcmp(first->text[SD_OLD], first->text[SD_NEW]) == 0;
    bool alone = !screen->c->diff->edits.at[screen->c->diff->edits.count - 1].group;
    /* Of a long line that only one side has, the edit before showed another part. */
    bool shown = first->group && same_place(first, first - 1) &&
                 (!first->text[edit_side(first)] || first->text[!edit_side(first)] ||
                  sd_edit_line_fits(page, first->text[edit_side(first)]));
    if (!same_text && !shown)
        sd_show_edit_lines(screen, first, (alone ? screen->list_rows : screen->list_rows / 2) + 1);
}

static void show_renames(sd_screen *screen) {
    sd_page *page = &screen->page;
    const sd_diff *diff = screen->c->diff;
    sd_names renames = {0};
    for (const sd_rename *r = diff->renames.at; r < diff->renames.at + diff->renames.count; r++)
        page->out->failed |=
            SD_PUSH(page->arena, renames,
                    sd_page_format(page, "%s %s to %s", r->kind, r->name[SD_OLD], r->name[SD_NEW])) != SD_OK;
    if (renames.count)
        sd_page_section(page, SD_BOLD, "Renamed:", "%s.%s", sd_page_list(page, &renames),
                        diff->renamed ? " Traces see the labels as they are, unless you add --rename OLD=NEW." : "");
}

void sd_show_edits(sd_screen *screen) {
    const sd_diff *diff = screen->c->diff;
    size_t first = 0;
    show_renames(screen);
    for (size_t end = 0; first < diff->edits.count && diff->edits.at[first].group < screen->list_rows + 1;
         first = end) {
        while (end < diff->edits.count && diff->edits.at[end].group == diff->edits.at[first].group)
            end++;
        show_group(screen, diff->edits.at + first, diff->edits.at + end);
    }
    if (first < diff->edits.count)
        sd_page_prose(&screen->page, SD_DIM, "... and %s",
                      sd_page_count(&screen->page, diff->edits.count - first, "more edit"));
}

/* ---- Blame ---- */

static const char *blame_extent(sd_screen *screen, size_t shown) {
    const sd_diff *diff = screen->c->diff;
    size_t edited = 0;
    sd_count transitions = {0};
    for (size_t i = 0; i < diff->blame.count; i++) {
        edited += diff->blame.at[i].edited;
        screen->page.out->failed |=
            sd_count_add(screen->page.arena, transitions, diff->blame.at[i].transitions, &transitions) != SD_OK;
    }
    sd_page *page = &screen->page;
    const char *kind = diff->blame.at[0].span.source ? "rules" : "labels";
    return sd_page_format(page, "behaviour parts at %s transition%s%s%s", sd_count_text(transitions).text,
                          sd_plural(transitions.value), edited == diff->blame.count ? ", all owed to edits" : "",
                          shown < diff->blame.count ? sd_page_format(page, "; the first %zu of %s %s", shown,
                                                                     sd_grouped(diff->blame.count).text, kind)
                                                    : "");
}

void sd_show_blame(sd_screen *screen) {
    const sd_diff *diff = screen->c->diff;
    size_t shown = SD_MIN(diff->blame.count, SD_MAX(screen->list_rows, FEWEST_BLAMED)), digits = 3, rules = 0;
    if (!shown || sd_both_unlabelled(diff))
        return;
    for (size_t i = 0; i < shown; i++) {
        digits = SD_MAX(digits, sd_count_width(diff->blame.at[i].transitions));
        rules = SD_MAX(rules, SD_MIN(sd_printed_width(diff->blame.at[i].rule), WIDEST_RULE));
    }
    sd_page_section(&screen->page, SD_BOLD, "Blame:", "%s", blame_extent(screen, shown));
    sd_terminal *out = sd_page_block(&screen->page);
    for (const sd_blame *blame = diff->blame.at; blame < diff->blame.at + shown; blame++) {
        sd_print_sign(out, blame->side);
        sd_print_count(out, SD_PLAIN, digits + 1, blame->transitions);
        sd_print(out, SD_PLAIN, "  ");
        size_t end = blame->span.source ? out->column + rules : sd_page_width(&screen->page);
        sd_print_cut(out, sd_side_style(blame->side), end, *blame->rule ? blame->rule : "(no label)");
        if (blame->span.source) {
            sd_print_pad(out, end + 2);
            sd_print(out, SD_PLAIN, "%s:%u", sd_base_name(blame->span.source->name), blame->span.line);
            sd_print(out, SD_YELLOW, "%s", blame->edited ? "  edited" : "");
        }
        sd_print(out, SD_PLAIN, "\n");
    }
}
