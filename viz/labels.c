#include "viz/labels.h"

#include "viz/markup.h"

#include <stdio.h>
#include <string.h>

enum { LABEL_WIDTH = 42, LABEL_LINES = 5, MOST_CAPTIONS = 8, HEADING_WIDTH = 100 };

/* The green leans to blue and the red to orange, which people with red-green colour blindness can tell apart. */
const sd_change_style sd_styles[SD_CHANGE_COUNT] = {
    [SD_SAME] = {"#1a1a1a", "#ffffff", "solid", "1", ""},
    [SD_CHANGED] = {"#1d4fc4", "#eef3ff", "dotted", "2.2", ""},
    [SD_REMOVED] = {"#c8350a", "#fdebe3", "dashed", "1.6", "− "},
    [SD_ADDED] = {"#00785f", "#eaf7f2", "solid", "2.2", "+ "},
    [SD_UNDECIDED] = {SD_GREY, "#f3f3f3", "dotted", "1", "? "},
};

static void add_signed(sd_text *out, sd_change change, const char *text) {
    sd_text_add(out, sd_styles[change].sign);
    sd_markup_wrap(out, text, LABEL_WIDTH, LABEL_LINES);
}

/* "old/new" is clear only of short labels that have no slash of their own. */
static bool fits_one_line(const sd_caption *caption) {
    return strlen(caption->text) + strlen(caption->new_text) < LABEL_WIDTH && !strchr(caption->text, '/') &&
           !strchr(caption->new_text, '/');
}

static void add_caption(sd_text *out, const sd_caption *caption, sd_change change, const char *prefix) {
    sd_text_add(out, prefix);
    if (caption->step)
        sd_text_printf(out, "(%s) ", sd_grouped(caption->step).text);
    if (!caption->new_text) {
        add_signed(out, change, caption->text);
        return;
    }
    bool one_line = fits_one_line(caption);
    add_signed(out, one_line ? SD_CHANGED : SD_REMOVED, caption->text);
    sd_text_printf(out, "%s%s", one_line ? "/" : "<br/>", one_line ? "" : prefix);
    add_signed(out, one_line ? SD_CHANGED : SD_ADDED, caption->new_text);
}

static bool read_alike(const sd_caption *a, const sd_caption *b) {
    return a->step == b->step && !strcmp(a->text, b->text) && sd_same_text(a->new_text, b->new_text);
}

/* A cell of a table; `prefix` goes before each caption. */
static void add_captions(sd_text *out, const sd_figure_arrow *arrow, const char *prefix) {
    const sd_caption *caption = arrow->captions.at, *end = caption + arrow->captions.count;
    sd_text_printf(out, "<td align=\"left\" balign=\"left\"%s><font point-size=\"10\" color=\"%s\">",
                   arrow->key.marks & SD_MARK_HIGHLIGHT ? " bgcolor=\"" SD_HIGHLIGHT "\"" : "",
                   arrow->key.marks & SD_MARK_GAP ? SD_GREY : sd_styles[arrow->key.change].colour);
    for (int shown = 0; caption < end && shown < MOST_CAPTIONS; shown++) {
        size_t repeats = 1;
        while (caption + repeats < end && read_alike(caption, caption + repeats))
            repeats++;
        sd_text_add(out, shown ? "<br/>" : "");
        add_caption(out, caption, arrow->key.change, prefix);
        if (repeats > 1)
            sd_text_printf(out, " ×%s", sd_grouped(repeats).text);
        if (caption->effect && *caption->effect) {
            sd_text_add(out, "<br/><font point-size=\"9\" color=\"#333333\">");
            sd_markup_wrap(out, caption->effect, LABEL_WIDTH, 2);
            sd_text_add(out, "</font>");
        }
        caption += repeats;
    }
    if (caption < end)
        sd_text_printf(out, "<br/>and %s more", sd_grouped((uint64_t)(end - caption)).text);
    sd_text_add(out, "</font></td>");
}

void sd_label_arrow(sd_text *out, const sd_figure_arrow *arrow) {
    sd_text_add(out, "<table border=\"0\" cellspacing=\"0\" cellpadding=\"2\"><tr><td></td>");
    add_captions(out, arrow, "");
    sd_text_add(out, "</tr></table>");
}

void sd_label_node(sd_text *out, const sd_figure *figure, size_t index, bool inner_loops) {
    const sd_figure_node *node = &figure->nodes.at[index];
    sd_text_add(out, "<table border=\"0\" cellspacing=\"0\" cellpadding=\"0\"><tr><td>");
    sd_markup_wrap(out, node->name, LABEL_WIDTH, 2);
    if (node->detail && *node->detail) {
        sd_text_add(out, "</td></tr><tr><td balign=\"left\"><font point-size=\"9\">");
        sd_markup_wrap(out, node->detail, LABEL_WIDTH, 8);
        sd_text_add(out, "</font>");
    }
    sd_text_add(out, "</td></tr>");
    if (node->outcome) {
        sd_text_add(out,
                    "<tr><td bgcolor=\"" SD_OUTCOME "\" cellpadding=\"3\"><font point-size=\"10\" color=\"white\">");
        sd_markup_wrap(out, node->outcome, LABEL_WIDTH, 4);
        sd_text_add(out, "</font></td></tr>");
    }
    for (size_t i = 0; inner_loops && i < figure->arrows.count; i++) {
        if (figure->arrows.at[i].key.from != index || !sd_is_loop(&figure->arrows.at[i]))
            continue;
        sd_text_add(out, "<tr>");
        add_captions(out, &figure->arrows.at[i], "↻ ");
        sd_text_add(out, "</tr>");
    }
    if (node->more)
        sd_text_printf(out, "<tr><td><font point-size=\"8\" color=\"" SD_GREY "\">%s more</font></td></tr>",
                       sd_grouped(node->more).text);
    sd_text_add(out, "</table>");
}

/* An entry of the legend. Its sample is a cell with these attributes and this content. */
static void add_entry(sd_text *out, const char *attributes, const char *content, const char *meaning,
                      const char *side) {
    sd_text_printf(out, "<td width=\"28\" height=\"15\" fixedsize=\"true\" cellpadding=\"0\" %s>", attributes);
    sd_text_printf(out, "<font point-size=\"8\">%s</font></td>", content);
    sd_text_printf(out, "<td align=\"left\"><font point-size=\"10\">%s%s  </font></td>", meaning, side);
}

static void add_change(sd_text *out, const sd_figure *figure, sd_change change) {
    static const char *const meanings[] = {"in both", "changed", "only in ", "only in ", "beyond a bound"};
    const sd_change_style *style = &sd_styles[change];
    char attributes[120];
    snprintf(attributes, sizeof attributes, "border=\"%d\" color=\"%s\" bgcolor=\"%s\" style=\"%s\"",
             change == SD_CHANGED || change == SD_ADDED ? 2 : 1, style->colour, style->fill, style->line);
    bool one_side = change == SD_REMOVED || change == SD_ADDED;
    add_entry(out, attributes, *style->sign ? style->sign : " ", meanings[change],
              one_side ? figure->sides[change == SD_ADDED] : "");
}

static void add_legend(sd_text *out, const sd_figure *figure, bool inner_loops) {
    uint32_t changes = 1U << SD_SAME, marks = 0;
    bool more = false;
    for (size_t i = 0; i < figure->nodes.count; i++) {
        changes |= 1U << figure->nodes.at[i].change;
        marks |= figure->nodes.at[i].marks;
        more |= figure->nodes.at[i].more > 0;
    }
    for (size_t i = 0; i < figure->arrows.count; i++)
        changes |= 1U << figure->arrows.at[i].key.change;

    sd_text_add(out, "<tr><td cellpadding=\"0\"><table border=\"0\" cellspacing=\"0\" cellpadding=\"4\"><tr>");
    for (sd_change change = 0; change < SD_CHANGE_COUNT && figure->sides[SD_OLD]; change++)
        if (changes >> change & 1)
            add_change(out, figure, change);
    if (marks & SD_MARK_HIGHLIGHT)
        add_entry(out, "bgcolor=\"" SD_HIGHLIGHT "\"", " ", figure->highlight, "");
    if (marks & SD_MARK_COPY)
        add_entry(out, "border=\"1\" color=\"" SD_PALE "\"", " ", "copy of a matched state", "");
    /* Spare width is shared out by column, so the last cell takes nearly all of it. */
    sd_text_add(
        out,
        "<td colspan=\"60\"></td></tr></table></td></tr><tr><td align=\"left\"><font point-size=\"9\" color=\"" SD_GREY
        "\">");
    if (marks & SD_MARK_PAIR)
        sd_text_printf(out, "States read %s/%s. ", figure->sides[SD_OLD], figure->sides[SD_NEW]);
    sd_text_add(out, marks & SD_MARK_INITIAL ? "The dot marks the start. " : "");
    sd_text_add(out, marks & SD_MARK_DEADLOCK ? "An octagon is a deadlock. " : "");
    sd_text_add(out, inner_loops ? "↻ is a loop. " : "");
    sd_text_add(out, more ? "“3 more” counts transitions out that are not drawn." : " ");
    sd_text_add(out, "</font></td></tr>");
}

static void add_row(sd_text *out, const char *font, const char *text) {
    sd_text_printf(out, "<tr><td align=\"left\" balign=\"left\"><font %s>", font);
    sd_markup_wrap(out, text, HEADING_WIDTH, 4);
    sd_text_add(out, "</font></td></tr>");
}

void sd_label_heading(sd_text *out, const sd_figure *figure, bool inner_loops) {
    sd_text_add(out, "<table border=\"0\" cellspacing=\"0\" cellpadding=\"2\">");
    add_row(out, "point-size=\"15\"", figure->title);
    for (size_t i = 0; i < figure->notes.count; i++)
        add_row(out, "point-size=\"10\" color=\"#333333\"", figure->notes.at[i]);
    add_legend(out, figure, inner_loops);
    sd_text_add(out, "<tr><td height=\"8\"></td></tr></table>");
}
