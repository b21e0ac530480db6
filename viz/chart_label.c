/* It is one table. A lifeline has two columns, and is the border between them; a third column follows each. A step has
 * two rows, and the line between its events is the border between those. */
#include "viz/chart_label.h"

#include "viz/labels.h"
#include "viz/markup.h"

enum { EVENT_WIDTH = 24, EVENT_LINES = 4, EFFECT_WIDTH = 26, START_WIDTH = 20, REMARK_WIDTH = 44 };

#define LINE "border=\"1\" color=\"" SD_PALE "\""

/* With its number and its effect. */
static size_t columns_of(const sd_chart *chart, uint32_t side) {
    return 3 * chart->lifelines[side].count + 2;
}

static void add_text(sd_text *out, const char *colour, int size, const char *text, size_t width, size_t lines) {
    sd_text_printf(out, "<font point-size=\"%d\" color=\"%s\">", size, colour);
    sd_markup_wrap(out, text, width, lines);
    sd_text_add(out, "</font></td>");
}

static void add_heading(sd_text *out, const sd_chart *chart, uint32_t side) {
    sd_text_add(out, side && chart->sides[SD_OLD] ? "<td width=\"44\"></td>" : "<td></td>");
    for (size_t i = 0; i < chart->lifelines[side].count; i++) {
        sd_text_add(out, "<td colspan=\"2\" cellpadding=\"3\" bgcolor=\"#e8eaee\"><font point-size=\"10\"><b>");
        sd_markup_wrap(out, chart->lifelines[side].at[i], EVENT_WIDTH, 2);
        sd_text_add(out, *chart->starts[side].at[i] ? "</b></font><br/>" : "</b></font></td>");
        if (*chart->starts[side].at[i])
            add_text(out, SD_GREY, 8, chart->starts[side].at[i], START_WIDTH, 1);
        sd_text_add(out, "<td width=\"10\"></td>");
    }
    sd_text_add(out, "<td width=\"24\"></td>");
}

static const sd_chart_event *event_on(const sd_chart_cell *cell, size_t lifeline) {
    for (size_t i = 0; i < cell->events.count; i++)
        if (cell->events.at[i].lifeline == lifeline)
            return &cell->events.at[i];
    return NULL;
}

/* Whether the step has an event on this lifeline or before it, and one after it. */
static bool crosses_after(const sd_chart_cell *cell, size_t lifeline) {
    bool before = false, after = false;
    for (size_t i = 0; i < cell->events.count; i++)
        *(cell->events.at[i].lifeline <= lifeline ? &before : &after) = true;
    return before && after;
}

static void add_event(sd_text *out, const sd_chart_cell *cell, const sd_chart_event *event) {
    const sd_change_style *style = &sd_styles[cell->change];
    sd_text_printf(
        out,
        "<td colspan=\"2\" rowspan=\"2\" cellpadding=\"3\" border=\"%d\" style=\"%s\" color=\"%s\" bgcolor=\"%s\">",
        cell->change == SD_SAME ? 1 : 2, style->line, style->colour, style->fill);
    sd_text_printf(out, "<font point-size=\"10\" color=\"%s\">%s", style->colour,
                   event == cell->events.at ? style->sign : "");
    sd_markup_wrap(out, *event->text || event == cell->events.at ? event->text : "•", EVENT_WIDTH, EVENT_LINES);
    sd_text_add(out, "</font></td>");
}

/* What lies after a lifeline: an arrowhead, a line or nothing. */
static void add_link(sd_text *out, const sd_chart_cell *cell, size_t lifeline, bool is_upper) {
    bool crosses = crosses_after(cell, lifeline), rightwards = crosses && cell->events.at->lifeline <= lifeline;
    if (!crosses || !cell->is_message || !event_on(cell, lifeline + rightwards))
        sd_text_add(out, crosses && is_upper ? "<td border=\"1\" sides=\"b\"></td>" : "<td></td>");
    else if (is_upper)
        sd_text_printf(out, "<td rowspan=\"2\"><font point-size=\"14\">%s</font></td>", rightwards ? "→" : "←");
}

static void add_lifelines(sd_text *out, const sd_chart_cell *cell, size_t count, bool is_upper) {
    for (size_t i = 0; i < count; i++) {
        const sd_chart_event *event = event_on(cell, i);
        if (event && is_upper)
            add_event(out, cell, event);
        else if (!event && is_upper && crosses_after(cell, i))
            sd_text_add(
                out, "<td border=\"1\" sides=\"b\" width=\"20\"></td><td border=\"1\" sides=\"b\" width=\"20\"></td>");
        else if (!event)
            sd_text_add(out, "<td " LINE " sides=\"r\" width=\"20\" height=\"4\"></td><td width=\"20\"></td>");
        add_link(out, cell, i, is_upper);
    }
}

static void add_cell(sd_text *out, const sd_chart *chart, uint32_t side, const sd_chart_cell *cell, bool is_upper) {
    if (cell->remark && is_upper) {
        sd_text_printf(out, "<td rowspan=\"2\"></td><td rowspan=\"2\" colspan=\"%zu\" cellpadding=\"4\"%s>",
                       columns_of(chart, side) - 3, cell->is_outcome ? " bgcolor=\"" SD_OUTCOME "\"" : "");
        add_text(out, cell->is_outcome ? "white" : sd_styles[cell->change].colour, 10, cell->remark, REMARK_WIDTH, 4);
        sd_text_add(out, "<td rowspan=\"2\" colspan=\"2\"></td>");
    }
    if (cell->remark)
        return;
    if (is_upper) {
        sd_text_add(out, "<td rowspan=\"2\" align=\"right\" cellpadding=\"3\">");
        add_text(out, SD_GREY, 9, cell->step ? sd_grouped(cell->step).text : "", EFFECT_WIDTH, 1);
    }
    add_lifelines(out, cell, chart->lifelines[side].count, is_upper);
    if (is_upper) {
        sd_text_add(out, "<td rowspan=\"2\" align=\"left\" balign=\"left\" cellpadding=\"2\">");
        add_text(out, sd_styles[cell->change].colour, 9, cell->effect ? cell->effect : "", EFFECT_WIDTH, EVENT_LINES);
    }
}

/* The room between two rows, through which the lifelines of a side go on unless it has ended. */
static void add_spacer(sd_text *out, const sd_chart *chart, const bool has_ended[SD_SIDES]) {
    sd_text_add(out, "<tr>");
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        if (!chart->sides[side])
            continue;
        sd_text_add(out, "<td height=\"6\"></td>");
        if (has_ended[side])
            sd_text_printf(out, "<td colspan=\"%zu\"></td>", columns_of(chart, side) - 2);
        else
            add_lifelines(out, &(sd_chart_cell){0}, chart->lifelines[side].count, false);
        sd_text_add(out, "<td></td>");
    }
    sd_text_add(out, "</tr>");
}

static bool is_over(const sd_chart *chart, uint32_t side, size_t row) {
    while (row < chart->rows.count && !chart->rows.at[row].on[side].step && !chart->rows.at[row].on[side].remark)
        row++;
    return row == chart->rows.count;
}

static void add_row(sd_text *out, const sd_chart *chart, size_t row) {
    bool has_ended[SD_SIDES] = {is_over(chart, SD_OLD, row), is_over(chart, SD_NEW, row)};
    add_spacer(out, chart, has_ended);
    for (int is_upper = 1; is_upper >= 0; is_upper--) {
        sd_text_add(out, "<tr>");
        for (uint32_t side = 0; side < SD_SIDES; side++)
            if (chart->sides[side])
                add_cell(out, chart, side,
                         has_ended[side] ? &(sd_chart_cell){.remark = ""} : &chart->rows.at[row].on[side], is_upper);
        sd_text_add(out, "<td></td></tr>"); /* a row may not be empty */
    }
}

void sd_label_chart(sd_text *out, const sd_chart *chart) {
    sd_text_add(out, "<table border=\"0\" cellborder=\"0\" cellspacing=\"0\" cellpadding=\"0\"><tr>");
    for (uint32_t side = 0; side < SD_SIDES; side++)
        if (chart->sides[side])
            sd_text_printf(
                out,
                "<td></td><td colspan=\"%zu\" align=\"left\" cellpadding=\"2\"><font point-size=\"12\"><b>%s </b></font></td>",
                columns_of(chart, side) - 1, chart->sides[side]);
    sd_text_add(out, "</tr><tr>");
    for (uint32_t side = 0; side < SD_SIDES; side++)
        if (chart->sides[side])
            add_heading(out, chart, side);
    sd_text_add(out, "</tr>");
    for (size_t row = 0; row < chart->rows.count; row++)
        add_row(out, chart, row);
    sd_text_add(out, "</table>");
}
