#include "viz/draw.h"

#include "base/child.h"
#include "lts/cgraph.h"
#include "viz/chart_label.h"
#include "viz/labels.h"
#include "viz/markup.h"

#include <errno.h>
#include <string.h>

#define FONT "Helvetica,Arial,sans-serif"

/* Past MOST_LAYERED arrows a layered layout can take minutes, and a force-directed one is used. */
enum { DOT_MILLISECONDS = 60000, MOST_LAYERED = 400, SHORT_LABEL = 16, SMALL_PANEL = 5 };

typedef struct {
    const sd_figure *figure;
    Agraph_t *graph, **panels;
    Agnode_t **nodes;
    bool inner_loops;
    bool has_forces; /* Graphviz can lay out by them */
    sd_text text;    /* the attribute that is being written */
} drawing;

static void set(void *object, const char *name, const char *value) {
    agsafeset(object, (char *)name, (char *)value, "");
}

static void set_default(Agraph_t *graph, int kind, const char *name, const char *value) {
    agattr(graph, kind, (char *)name, (char *)value);
}

/* Moves the text into an attribute. */
static sd_status set_text(drawing *d, void *object, const char *name, bool html) {
    const char *value;
    SD_TRY(sd_text_finish(&d->text, &value));
    set(object, name, html ? agstrdup_html(d->graph, (char *)value) : value); /* the graph frees its strings */
    sd_text_cut(&d->text, 0);
    return SD_OK;
}

static Agnode_t *new_node(Agraph_t *graph, const char *prefix, size_t index) {
    char name[32];
    snprintf(name, sizeof name, "%s%zu", prefix, index);
    return agnode(graph, name, true);
}

/* Its parts are laid out one by one, and then put side by side. */
static bool is_packed(const sd_figure *figure) {
    return figure->panels.count || (figure->chart && figure->nodes.count);
}

static void mark_initial(Agraph_t *graph, Agnode_t *node, size_t index) {
    Agnode_t *start = new_node(graph, "start", index);
    set(start, "shape", "point");
    set(start, "width", "0.09");
    set(start, "fillcolor", "black");
    set(start, "tooltip", "the initial state");
    agedge(graph, start, node, NULL, true);
}

static sd_status add_node(drawing *d, size_t index) {
    const sd_figure_node *node = &d->figure->nodes.at[index];
    const sd_change_style *style = &sd_styles[node->change];
    Agraph_t *parent = d->panels[node->panel];
    Agnode_t *object = d->nodes[index] = new_node(parent, "n", index);
    bool square = node->marks & (SD_MARK_DEADLOCK | SD_MARK_BOX), copy = node->marks & SD_MARK_COPY;
    char lines[40];
    snprintf(lines, sizeof lines, "%sfilled,%s", square ? "" : "rounded,", style->line);
    set(object, "style", lines);
    if (node->marks & SD_MARK_DEADLOCK)
        set(object, "shape", "octagon");
    set(object, "color", copy ? SD_PALE : style->colour);
    set(object, "fontcolor", copy ? SD_GREY : style->colour);
    set(object, "fillcolor", node->marks & SD_MARK_HIGHLIGHT ? SD_HIGHLIGHT : style->fill);
    set(object, "penwidth", style->width);
    if (node->outcome)
        set(object, "peripheries", "2");
    if (node->marks & SD_MARK_INITIAL)
        mark_initial(parent, object, index);
    sd_label_node(&d->text, d->figure, index, d->inner_loops);
    SD_TRY(set_text(d, object, "label", true));
    sd_markup_tooltip(&d->text, node->tooltip ? node->tooltip : node->name);
    return set_text(d, object, "tooltip", false);
}

static sd_status set_arrow_tooltip(drawing *d, Agedge_t *edge, const sd_figure_arrow *arrow) {
    SD_SCRATCH(scratch);
    sd_text lines = {.arena = &scratch};
    for (size_t i = 0; i < arrow->captions.count; i++) {
        const sd_caption *caption = &arrow->captions.at[i];
        sd_text_printf(&lines, "%s%s", i ? "\n" : "", caption->tooltip ? caption->tooltip : caption->text);
    }
    const char *tooltip;
    SD_TRY(sd_text_finish(&lines, &tooltip));
    sd_markup_tooltip(&d->text, tooltip);
    SD_TRY(set_text(d, edge, "tooltip", false));
    set(edge, "labeltooltip", agget(edge, "tooltip"));
    return SD_OK;
}

static sd_status add_arrow(drawing *d, const sd_figure_arrow *arrow) {
    sd_arrow_key key = arrow->key;
    const sd_change_style *style = &sd_styles[key.marks & SD_MARK_GAP ? SD_UNDECIDED : key.change];
    /* Left to break cycles itself, dot strings the states out in one long line. */
    bool back = d->figure->nodes.at[key.to].level < d->figure->nodes.at[key.from].level;
    Agnode_t *from = d->nodes[key.from], *to = d->nodes[key.to];
    Agedge_t *edge = agedge(d->graph, back ? to : from, back ? from : to, NULL, true);
    if (back)
        set(edge, "dir", "back");
    if (key.marks & SD_MARK_HIGHLIGHT)
        set(edge, "weight", "20");
    /* When it packs, Graphviz 2.42 forgets to leave a rank for the label, and drops it. */
    if (is_packed(d->figure))
        set(edge, "minlen", "2");
    set(edge, "color", style->colour);
    set(edge, "style", style->line);
    set(edge, "penwidth", style->width);
    sd_label_arrow(&d->text, arrow);
    SD_TRY(set_text(d, edge, "label", true));
    return set_arrow_tooltip(d, edge, arrow);
}

static sd_status add_panel(drawing *d, size_t index) {
    char name[32];
    snprintf(name, sizeof name, "cluster%zu", index);
    Agraph_t *panel = d->panels[index + 1] = agsubg(d->graph, name, true);
    set(panel, "color", "#c4c8ce");
    set(panel, "style", "rounded");
    set(panel, "margin", "10");
    sd_text_add(&d->text, "<table border=\"0\"><tr><td balign=\"left\"><font point-size=\"10\">");
    sd_markup_wrap(&d->text, d->figure->panels.at[index], 60, 6);
    sd_text_add(&d->text, "</font></td></tr></table>");
    return set_text(d, panel, "label", true);
}

/* dot runs other lines through the labels of loops. Unless those are few and short, they go inside their states. */
static bool loops_are_crowded(const sd_figure *figure) {
    if (figure->arrows.count <= 2 * figure->panels.count + 1 || figure->arrows.count > MOST_LAYERED)
        return false;
    for (size_t i = 0; i < figure->arrows.count; i++) {
        const sd_figure_arrow *arrow = &figure->arrows.at[i];
        if (sd_is_loop(arrow) && (arrow->captions.count > 2 || strlen(arrow->captions.at[0].text) > SHORT_LABEL))
            return true;
    }
    return false;
}

static void set_defaults(const drawing *d, const char *format) {
    static const struct {
        int kind;
        const char *name, *value;
    } defaults[] = {
        {AGRAPH, "fontname", FONT},     {AGRAPH, "labelloc", "t"},  {AGRAPH, "labeljust", "l"},
        {AGRAPH, "ranksep", "0.25"},    {AGRAPH, "nodesep", "0.3"}, {AGRAPH, "pad", "0.35,0.2"},
        {AGRAPH, "tooltip", " "},       {AGNODE, "fontname", FONT}, {AGNODE, "fontsize", "11"},
        {AGNODE, "shape", "box"},       {AGNODE, "height", "0.3"},  {AGNODE, "width", "0.5"},
        {AGNODE, "margin", "0.1,0.06"}, {AGEDGE, "fontname", FONT}, {AGEDGE, "arrowsize", "0.6"},
    };
    for (size_t i = 0; i < SD_LENGTH(defaults); i++)
        set_default(d->graph, defaults[i].kind, defaults[i].name, defaults[i].value);
    if (!strcmp(format, "png"))
        set(d->graph, "dpi", "120");
    if (is_packed(d->figure)) {
        set(d->graph, "pack", "12");
        set(d->graph, "packmode",
            d->figure->nodes.count > SMALL_PANEL * d->figure->panels.count ? "array_tu2" : "array_tu4");
    } else if (d->figure->arrows.count > MOST_LAYERED && d->has_forces) {
        set(d->graph, "layout", "sfdp");
        set(d->graph, "overlap", "prism");
    } else if (d->figure->arrows.count > MOST_LAYERED) {
        static const char *const hurried[][2] = {
            {"nslimit", "1"}, {"nslimit1", "1"}, {"mclimit", "0.01"}, {"splines", "line"}};
        for (size_t i = 0; i < SD_LENGTH(hurried); i++)
            set(d->graph, hurried[i][0], hurried[i][1]);
    }
}

static sd_status add_chart(drawing *d) {
    Agnode_t *node = new_node(d->graph, "chart", 0);
    set(node, "shape", "plaintext");
    set(node, "tooltip", " ");
    sd_label_chart(&d->text, d->figure->chart);
    return set_text(d, node, "label", true);
}

static sd_status build(sd_arena *arena, drawing *d, const char *format) {
    const sd_figure *figure = d->figure;
    SD_TRY(SD_NEW(arena, d->nodes, figure->nodes.count));
    SD_TRY(SD_NEW(arena, d->panels, figure->panels.count + 1));
    SD_TRY(sd_cgraph_new(arena, "specdiff", &d->graph));
    d->panels[0] = d->graph;
    set_defaults(d, format);
    sd_label_heading(&d->text, figure, d->inner_loops);
    SD_TRY(set_text(d, d->graph, "label", true));
    if (figure->chart)
        SD_TRY(add_chart(d));
    for (size_t i = 0; i < figure->panels.count; i++)
        SD_TRY(add_panel(d, i));
    for (size_t i = 0; i < figure->nodes.count; i++)
        SD_TRY(add_node(d, i));
    for (size_t i = 0; i < figure->arrows.count; i++)
        if (!d->inner_loops || !sd_is_loop(&figure->arrows.at[i]))
            SD_TRY(add_arrow(d, &figure->arrows.at[i]));
    return SD_OK;
}

/* A child process, since a layout can take any time and Graphviz's library may exit. */
static sd_status run_dot(FILE *graph, const char *format, const char *path, FILE *file, sd_error *err) {
    sd_child dot = {(const char *[]){"dot", "-T", format, NULL}, graph, file, .milliseconds = DOT_MILLISECONDS};
    sd_child_end end;
    sd_status status = sd_child_run(&dot, &end, err);
    if (status == SD_OK && end == SD_CHILD_DONE)
        return SD_OK;
    snprintf(err->place, sizeof err->place, "%s", path);
    SD_TRY(status);
    if (end == SD_CHILD_MISSING)
        sd_error_note(err, "Install Graphviz, or write a .dot or .html file, which can do without it.");
    if (end == SD_CHILD_TIMED_OUT)
        sd_error_note(err, "Draw less with --max-nodes, or write a .dot file and lay it out yourself.");
    return SD_IO_ERROR;
}

/* Some builds of Graphviz lack sfdp, and others its removal of overlaps. Without any Graphviz, a .dot file may ask for
 * both. */
static sd_status try_forces(bool *out, sd_error *err) {
    SD_SCRATCH(scratch);
    sd_child_output output;
    SD_TRY(sd_child_capture(&scratch, (const char *[]){"dot", NULL},
                            "graph { layout=sfdp; overlap=prism; node [width=9]; a -- b -- c -- a }", &output, err));
    *out = output.end != SD_CHILD_FAILED;
    return SD_OK;
}

sd_status sd_viz_draw(const sd_figure *figure, const char *format, const char *path, FILE *file, sd_error *err) {
    SD_SCRATCH(scratch);
    drawing d = {.figure = figure, .inner_loops = loops_are_crowded(figure), .text = {.arena = &scratch}};
    if (figure->arrows.count > MOST_LAYERED)
        SD_TRY(try_forces(&d.has_forces, err));
    SD_TRY(build(&scratch, &d, format));
    bool as_text = !strcmp(format, "dot");
    FILE *text = file;
    if (!as_text)
        SD_TRY(sd_anonymous_file(&scratch, &text, err));
    if (agwrite(d.graph, text) == EOF || ferror(text))
        return sd_fail(err, SD_IO_ERROR, path, "cannot write: %s", strerror(errno));
    return as_text ? SD_OK : run_dot(text, format, path, file, err);
}
