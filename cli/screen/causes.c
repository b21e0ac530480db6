/* Where a difference comes from: the edits, and the rules at which behaviour parts. */
#include "cli/screen/screen.h"
#include "compare/behaviour/behaviour.h"

#include <string.h>

enum { FEWEST_BLAMED = 2, WIDEST_RULE = 48, CONTEXT = 24, MARGIN = 10 };

/* ---- Edits ---- */

static size_t line_length(const char *text) {
    return strcspn(text, "\n");
}

static const char *next_line(const char *text) {
    return text && text[line_length(text)] ? text + line_length(text) + 1 : NULL;
}

static const char *unindented(const char *text) {
    return text + strspn(text, " \t");
}

/* How much of the start of two long lines to leave out, so that the place where they differ shows. */
static size_t shared_start(const char *a, const char *b, size_t room) {
    size_t same = 0;
    while (a[same] && a[same] != '\n' && a[same] == b[same])
        same++;
    if (same + CONTEXT <= room || SD_MAX(line_length(a), line_length(b)) <= room)
        return 0;
    for (same -= SD_MIN(same, room / 2); same && (a[same] & 0xc0) == 0x80;)
        same--;
    return same;
}

static bool same_line(const char *a, const char *b) {
    return line_length(a) == line_length(b) && strncmp(a, b, line_length(a)) == 0;
}

/* From the first line that differs. */
static void show_edit_lines(sd_screen *screen, const sd_edit *edit) {
    sd_terminal *out = sd_page_block(&screen->page);
    const char *lines[SD_SIDES] = {edit->text[SD_OLD], edit->text[SD_NEW]};
    size_t width = sd_page_width(&screen->page), skip = 0;
    bool alone = !screen->c->diff->edits.at[screen->c->diff->edits.count - 1].group;
    uint32_t first = 0, most = alone ? screen->list_rows + 1 : screen->list_rows / 2 + 1;
    for (; next_line(lines[SD_OLD]) && next_line(lines[SD_NEW]) &&
           same_line(unindented(lines[SD_OLD]), unindented(lines[SD_NEW]));
         first++)
        for (uint32_t side = 0; side < SD_SIDES; side++)
            lines[side] = next_line(lines[side]);
    if (lines[SD_OLD] && lines[SD_NEW])
        skip = shared_start(unindented(lines[SD_OLD]), unindented(lines[SD_NEW]), width - MARGIN);
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        for (uint32_t i = 0; lines[side] && i < most; i++) {
            const char *text = unindented(lines[side]) + (i ? 0 : skip);
            lines[side] = next_line(lines[side]);
            sd_print_sign(out, side);
            sd_print(out, SD_DIM, "%4u  ", edit->span[side].line + first + i);
            sd_print_cut(out, sd_side_style(side), width,
                         sd_page_format(&screen->page, "%s%.*s%s", !i && skip ? "..." : "", (int)line_length(text),
                                        text, i + 1 == most && lines[side] ? " ..." : ""));
            sd_print(out, SD_PLAIN, "\n");
        }
    }
}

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
    if (!same_text && !(first->group && same_place(first, first - 1)))
        show_edit_lines(screen, first);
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
    uint64_t transitions = 0;
    for (size_t i = 0; i < diff->blame.count; i++) {
        edited += diff->blame.at[i].edited;
        transitions += diff->blame.at[i].transitions;
    }
    sd_page *page = &screen->page;
    const char *kind = diff->blame.at[0].span.source ? "rules" : "labels";
    return sd_page_format(page, "behaviour parts at %s%s%s", sd_page_count(page, transitions, "transition"),
                          edited == diff->blame.count ? ", all owed to edits" : "",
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
        digits = SD_MAX(digits, strlen(sd_grouped(diff->blame.at[i].transitions).text));
        rules = SD_MAX(rules, SD_MIN(sd_printed_width(diff->blame.at[i].rule), WIDEST_RULE));
    }
    sd_page_section(&screen->page, SD_BOLD, "Blame:", "%s", blame_extent(screen, shown));
    sd_terminal *out = sd_page_block(&screen->page);
    for (const sd_blame *blame = diff->blame.at; blame < diff->blame.at + shown; blame++) {
        sd_print_sign(out, blame->side);
        sd_print(out, SD_PLAIN, " %*s  ", (int)digits, sd_grouped(blame->transitions).text);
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
