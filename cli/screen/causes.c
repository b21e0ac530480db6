/* Where a difference comes from: the alphabets, the edits, and the rules at which behaviour parts. */
#include "check/behaviour/behaviour.h"
#include "cli/screen/screen.h"
#include "lts/label.h"

#include <string.h>

enum { MOST_NAMES = 3, MOST_EDITS = 3, MOST_EDIT_LINES = 2, MOST_BLAME = 4, WIDEST_RULE = 48, CONTEXT = 24 };

/* ---- Alphabets ---- */

typedef enum { EVENTS, OUTPUTS } label_part;

static sd_status gather_parts(const sd_diff *diff, uint32_t side, label_part part, sd_interner *out) {
    sd_lts lts = sd_renamed_side(diff, side);
    for (uint32_t l = 0, id; l < lts.label_count; l++) {
        sd_label_parts parts = sd_label_split(&lts, l);
        SD_TRY(part == EVENTS ? sd_intern(out, lts.labels[l], parts.event_length, &id)
                              : sd_intern_text(out, parts.arguments, &id));
    }
    return SD_OK;
}

/* The parts of a side's own labels that no label of the other side has, and a label for each. */
static sd_status own_parts(sd_arena *arena, const sd_diff *diff, uint32_t side, label_part part, sd_names *names,
                           sd_names *labels) {
    sd_interner seen = {.arena = arena};
    sd_lts own = {.labels = diff->only_labels[side].at, .mealy = diff->lts[side]->mealy};
    SD_TRY(gather_parts(diff, !side, part, &seen));
    for (uint32_t l = 0, id; l < diff->only_labels[side].count; l++) {
        sd_label_parts parts = sd_label_split(&own, l);
        uint32_t known = sd_interner_count(&seen);
        SD_TRY(part == EVENTS ? sd_intern(&seen, own.labels[l], parts.event_length, &id)
                              : sd_intern_text(&seen, parts.arguments, &id));
        if (id < known || strcmp(own.labels[l], SD_TAU) == 0)
            continue;
        SD_TRY(SD_PUSH(arena, *names, sd_interned(&seen, id)));
        SD_TRY(SD_PUSH(arena, *labels, own.labels[l]));
    }
    return SD_OK;
}

/* The option that drops a label's event: the label up to the character that starts its arguments, and a star. */
static void add_drop(sd_text *text, const char *event, const char *label) {
    size_t length = strlen(event);
    length += strspn(label + length, " ");
    length += label[length] && strchr(".(/", label[length]);
    sd_text_add(text, " --drop '");
    for (size_t i = 0; i < length; i++)
        sd_text_printf(text, label[i] == '\'' ? "'\\'%c" : "%c", label[i]);
    sd_text_add(text, label[length] ? "*'" : "'");
}

static sd_status describe_alphabets(sd_screen *screen, sd_text *text) {
    sd_page *page = &screen->page;
    const sd_diff *diff = screen->c->diff;
    bool mealy = sd_both_mealy(diff);
    sd_text drops = {.arena = page->arena};
    size_t own_events = 0;
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        sd_names events = {0}, labels = {0};
        if (diff->lts[!side]->complete) /* else it may have them further on */
            SD_TRY(own_parts(page->arena, diff, side, EVENTS, &events, &labels));
        if (events.count)
            sd_text_printf(text, "only %s has %s; ", screen->side[side], sd_page_list(page, &events, MOST_NAMES));
        for (size_t i = 0; i < events.count; i++)
            if (own_events++ < MOST_NAMES)
                add_drop(&drops, events.at[i], labels.at[i]);
    }
    if (own_events) {
        sd_page_section(page, SD_YELLOW,
                        mealy ? "Other inputs:" : "Other events:", "%sa witness may show no more than that.",
                        sd_page_text(page, text));
        sd_page_prose(page, SD_DIM, "To compare the rest, add%s%s", sd_page_text(page, &drops),
                      own_events > MOST_NAMES ? " ..." : "");
    }
    if (!mealy)
        return SD_OK;
    sd_interner inputs = {.arena = page->arena};
    SD_TRY(gather_parts(diff, SD_OLD, EVENTS, &inputs));
    sd_text_cut(text, 0);
    if (!own_events)
        sd_text_printf(text, "Mealy machines with the same %s. ",
                       sd_page_count(page, sd_interner_count(&inputs), "input"));
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        sd_names outputs = {0}, labels = {0};
        SD_TRY(own_parts(page->arena, diff, side, OUTPUTS, &outputs, &labels));
        if (outputs.count)
            sd_text_printf(text, "Only %s ever outputs %s. ", screen->side[side], sd_page_list(page, &outputs, 1));
    }
    if (text->length)
        sd_page_prose(page, SD_PLAIN, "%.*s", (int)text->length - 1, sd_page_text(page, text));
    return SD_OK;
}

void sd_show_alphabets(sd_screen *screen) {
    sd_text text = {.arena = screen->page.arena};
    screen->page.out->failed |= describe_alphabets(screen, &text) != SD_OK;
}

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

static void show_edit_lines(sd_screen *screen, const sd_edit *edit) {
    sd_terminal *out = sd_page_block(&screen->page);
    size_t width = sd_page_width(&screen->page), skip = 0;
    if (edit->text[SD_OLD] && edit->text[SD_NEW])
        skip = shared_start(unindented(edit->text[SD_OLD]), unindented(edit->text[SD_NEW]), width - 10);
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        const char *line = edit->text[side];
        for (uint32_t i = 0; line && i < MOST_EDIT_LINES; i++, line = next_line(line)) {
            const char *text = unindented(line) + (i ? 0 : skip);
            bool more = i + 1 == MOST_EDIT_LINES && next_line(line);
            sd_print_sign(out, side);
            sd_print(out, SD_DIM, "%4u  ", edit->span[side].line + i);
            sd_print_cut(out, sd_side_style(side), width,
                         sd_page_format(&screen->page, "%s%.*s%s", !i && skip ? "..." : "", (int)line_length(text),
                                        text, more ? " ..." : ""));
            sd_print(out, SD_PLAIN, "\n");
        }
    }
}

static uint32_t edit_line(const sd_edit *edit) {
    return edit->span[edit->span[SD_NEW].source ? SD_NEW : SD_OLD].line;
}

/* Shows the first of some like edits, and where the others are. */
static void show_group(sd_screen *screen, const sd_edit *first, const sd_edit *end) {
    sd_page *page = &screen->page;
    sd_names lines = {0};
    for (const sd_edit *edit = first + 1; edit < end; edit++)
        page->out->failed |= SD_PUSH(page->arena, lines, sd_page_format(page, "%u", edit_line(edit))) != SD_OK;
    const char *also = lines.count ? sd_page_format(page, "; likewise at line%s %s", sd_plural(lines.count),
                                                    sd_page_list(page, &lines, MOST_NAMES))
                                   : "";
    (first->group ? sd_page_entry : sd_page_section)(page, SD_BOLD, "Edit:", "%s%s", first->what, also);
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
        sd_page_section(page, SD_BOLD, "Renamed:", "%s.%s", sd_page_list(page, &renames, MOST_NAMES),
                        diff->renamed ? " Traces see the labels as they are, unless you add --rename OLD=NEW." : "");
}

void sd_show_edits(sd_screen *screen) {
    const sd_diff *diff = screen->c->diff;
    size_t first = 0;
    show_renames(screen);
    for (size_t end = 0; first < diff->edits.count && diff->edits.at[first].group < MOST_EDITS; first = end) {
        while (end < diff->edits.count && diff->edits.at[end].group == diff->edits.at[first].group)
            end++;
        show_group(screen, diff->edits.at + first, diff->edits.at + end);
    }
    if (first < diff->edits.count)
        sd_page_prose(&screen->page, SD_DIM, "... and %s",
                      sd_page_count(&screen->page, diff->edits.count - first, "more edit"));
}

/* ---- Blame ---- */

static const char *base_name(const char *path) {
    return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

static const char *blame_extent(sd_screen *screen, size_t shown) {
    const sd_diff *diff = screen->c->diff;
    size_t edited = 0;
    uint64_t transitions = 0;
    for (size_t i = 0; i < diff->blame.count; i++) {
        edited += diff->blame.at[i].edited;
        transitions += diff->blame.at[i].transitions;
    }
    sd_page *page = &screen->page;
    return sd_page_format(page, "behaviour parts at %s, %s %s%s%s", sd_page_count(page, transitions, "transition"),
                          diff->blame.at[0].span.source ? "of" : "with",
                          sd_page_count(page, diff->blame.count, diff->blame.at[0].span.source ? "rule" : "label"),
                          edited == diff->blame.count && edited > 1 ? ", all edited" : "",
                          shown < diff->blame.count ? sd_page_format(page, "; the first %zu", shown) : "");
}

void sd_show_blame(sd_screen *screen) {
    const sd_diff *diff = screen->c->diff;
    size_t shown = SD_MIN(diff->blame.count, MOST_BLAME), digits = 3, rules = 0;
    if (!shown || (sd_is_unlabelled(diff->lts[SD_OLD]) && sd_is_unlabelled(diff->lts[SD_NEW])))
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
        sd_print_cut(out, sd_side_style(blame->side), end, blame->rule);
        if (blame->span.source) {
            sd_print_pad(out, end + 2);
            sd_print(out, SD_PLAIN, "%s:%u", base_name(blame->span.source->name), blame->span.line);
            sd_print(out, SD_YELLOW, "%s", blame->edited ? "  edited" : "");
        }
        sd_print(out, SD_PLAIN, "\n");
    }
}
