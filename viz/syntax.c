/* The syntax view: the two configuration graphs as one. */
#include "viz/views.h"

#include "viz/describe.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_CONSTRUCTS = 30, CONTEXT = 20 };

typedef struct {
    uint32_t source, target;
    sd_change change;
    const char *label;
} link;

typedef struct {
    const json_t *row;
    sd_change change;
    uint32_t first_link; /* of those that leave it */
    uint32_t arrival;    /* the last link of a shortest path from the root, or SD_NONE */
    uint32_t node;
    bool chosen;
} construct;

typedef struct {
    construct *constructs; /* with one more at the end, for its first_link */
    uint32_t count;
    SD_VEC(link) links; /* by source */
    sd_ids order;       /* the constructs, breadth first */
    uint64_t limit, chosen;
} syntax_graph;

static sd_status read_graph(sd_excerpt *excerpt, syntax_graph *graph) {
    json_t *constructs, *links;
    SD_TRY(sd_excerpt_rows(excerpt, "SELECT * FROM constructs WHERE diff_id = ?1 ORDER BY id", 0, &constructs));
    SD_TRY(sd_excerpt_rows(excerpt, "SELECT * FROM construct_links WHERE diff_id = ?1 ORDER BY source, target, label",
                           0, &links));
    graph->count = (uint32_t)json_array_size(constructs);
    SD_TRY(SD_NEW(excerpt->arena, graph->constructs, graph->count + 1));
    /* A diff's constructs have consecutive ids. */
    int64_t first = sd_field_number(json_array_get(constructs, 0), "id");
    for (size_t i = 0; i < json_array_size(links); i++) {
        const json_t *row = json_array_get(links, i);
        uint64_t source = (uint64_t)(sd_field_number(row, "source") - first);
        uint64_t target = (uint64_t)(sd_field_number(row, "target") - first);
        if (source >= graph->count || target >= graph->count || !sd_field_text(row, "label"))
            continue;
        SD_TRY(SD_PUSH(excerpt->arena, graph->links,
                       (link){(uint32_t)source, (uint32_t)target, sd_change_named(sd_field_text(row, "status")),
                              sd_field_text(row, "label")}));
        graph->constructs[source + 1].first_link++;
    }
    for (uint32_t i = 0; i < graph->count; i++) {
        construct *c = &graph->constructs[i];
        c->row = json_array_get(constructs, i);
        c->change = sd_change_named(sd_field_text(c->row, "status"));
        c->arrival = c->node = SD_NONE;
        c[1].first_link += c->first_link;
    }
    return SD_OK;
}

/* The root is the first construct. One that it does not lead to starts a tree of its own. */
static sd_status find_order(sd_arena *arena, syntax_graph *graph) {
    bool *seen;
    SD_TRY(SD_NEW(arena, seen, graph->count));
    for (uint32_t root = 0, next = 0; root < graph->count; root++) {
        if (!seen[root])
            SD_TRY(SD_PUSH(arena, graph->order, root));
        for (seen[root] = true; next < graph->order.count; next++) {
            const construct *c = &graph->constructs[graph->order.at[next]];
            for (uint32_t i = c->first_link; i < c[1].first_link; i++) {
                uint32_t target = graph->links.at[i].target;
                if (seen[target])
                    continue;
                seen[target] = true;
                graph->constructs[target].arrival = i;
                SD_TRY(SD_PUSH(arena, graph->order, target));
            }
        }
    }
    return SD_OK;
}

static void choose(syntax_graph *graph, uint32_t index) {
    construct *c = &graph->constructs[index];
    if (!c->chosen && graph->chosen < graph->limit) {
        c->chosen = true;
        graph->chosen++;
    }
}

/* What differs with the way to it from the root, and then what is next to that. */
static void choose_differences(syntax_graph *graph, bool with_context) {
    for (size_t i = 0; i < graph->order.count; i++) {
        uint32_t at = graph->order.at[i];
        if (graph->constructs[at].change == SD_SAME)
            continue;
        for (choose(graph, at); with_context && graph->constructs[at].arrival != SD_NONE; choose(graph, at))
            at = graph->links.at[graph->constructs[at].arrival].source;
    }
    for (size_t i = 0; i < graph->links.count; i++) {
        const link *l = &graph->links.at[i];
        const construct *source = &graph->constructs[l->source];
        if (l->change != SD_SAME || (with_context && source->chosen && source->change != SD_SAME)) {
            choose(graph, l->source);
            choose(graph, l->target);
        }
    }
}

typedef struct {
    const char *kind, *name, *text, *file;
    int64_t line;
} construct_side;

static construct_side side_of(const json_t *row, uint32_t side) {
    static const char *const keys[SD_SIDES][5] = {{"old_kind", "old_name", "old_text", "old_file", "old_line"},
                                                  {"new_kind", "new_name", "new_text", "new_file", "new_line"}};
    const char *const *key = keys[side];
    return (construct_side){sd_field_text(row, key[0]), sd_field_text(row, key[1]), sd_field_text(row, key[2]),
                            sd_field_text(row, key[3]), sd_field_number(row, key[4])};
}

static const char *or_empty(const char *text) {
    return text ? text : "";
}

/* "if" for a rule of CSP#, whose name only says where it is; "byte j" for a declaration. */
static void add_name(sd_text *text, construct_side side) {
    const char *name = or_empty(side.name), *kind = or_empty(side.kind);
    sd_text_add(text, kind);
    if (*name && !strstr(name, SD_RULE_NAME_SEPARATOR))
        sd_text_printf(text, " %s", name);
}

/* A construct's text has a blank after every token; brackets and dots read better without. */
static void add_tokens(sd_text *text, const char *tokens, size_t length) {
    for (size_t i = 0; i < length; i++)
        if (tokens[i] != ' ' || !i || !(strchr("[({.", tokens[i - 1]) || strchr("[])}.,;", tokens[i + 1])))
            sd_text_append(text, tokens + i, 1);
}

/* Two texts as a line each, without most of what they share at the start and the end. */
static void add_edit(sd_text *text, const char *const texts[SD_SIDES]) {
    sd_shared_ends shared = sd_find_shared_ends(texts[SD_OLD], texts[SD_NEW], CONTEXT);
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        sd_text_printf(text, "%s%s", side == SD_OLD ? "− " : "\n+ ", shared.start ? "…" : "");
        add_tokens(text, texts[side] + shared.start, strlen(texts[side]) - shared.start - shared.end);
        sd_text_add(text, shared.end ? "…" : "");
    }
}

static sd_status add_node(const sd_excerpt *excerpt, construct *c, sd_figure *figure) {
    construct_side sides[SD_SIDES] = {side_of(c->row, SD_OLD), side_of(c->row, SD_NEW)};
    const construct_side *latest = &sides[sides[SD_NEW].kind != NULL];
    sd_text name = {.arena = figure->arena}, detail = name, tooltip = name;
    if (c->change == SD_CHANGED && (strcmp(or_empty(sides[SD_OLD].kind), or_empty(latest->kind)) != 0 ||
                                    strcmp(or_empty(sides[SD_OLD].name), or_empty(latest->name)) != 0)) {
        add_name(&name, sides[SD_OLD]);
        sd_text_add(&name, " → ");
    }
    add_name(&name, *latest);
    if (c->change == SD_CHANGED && strcmp(or_empty(sides[SD_OLD].text), or_empty(latest->text)) != 0)
        add_edit(&detail, (const char *[]){or_empty(sides[SD_OLD].text), or_empty(latest->text)});
    else
        add_tokens(&detail, or_empty(latest->text), strlen(or_empty(latest->text)));
    for (uint32_t side = 0; side < SD_SIDES; side++)
        if (sides[side].file)
            sd_text_printf(&tooltip, "%s: %s:%" PRId64 "\n%s\n", excerpt->sides[side], sides[side].file,
                           sides[side].line, or_empty(sides[side].text));
    if (c->change != SD_SAME && latest->line)
        sd_text_printf(&name, ", line %" PRId64, latest->line);

    sd_figure_node node = {.change = c->change, .level = figure->nodes.count};
    SD_TRY(sd_text_finish(&name, &node.name));
    SD_TRY(sd_text_finish(&detail, &node.detail));
    SD_TRY(sd_text_finish(&tooltip, &node.tooltip));
    c->node = (uint32_t)figure->nodes.count;
    return SD_PUSH(figure->arena, figure->nodes, node);
}

sd_status sd_view_syntax(sd_excerpt *excerpt, const sd_viz_options *options, sd_figure *figure) {
    syntax_graph graph = {.limit = options->max_nodes ? options->max_nodes : MOST_CONSTRUCTS};
    SD_TRY(read_graph(excerpt, &graph));
    if (!graph.count)
        return sd_fail(excerpt->err, SD_BAD_INPUT, NULL, "the syntax view needs a diff of two models in one language");
    SD_TRY(find_order(excerpt->arena, &graph));
    choose_differences(&graph, !options->hide_matched);
    bool differs = graph.chosen > 0, cut = graph.chosen == graph.limit;
    for (size_t i = 0; i < graph.count && !options->hide_matched && (!differs || graph.count <= graph.limit); i++)
        choose(&graph, graph.order.at[i]);

    for (size_t i = 0; i < graph.count; i++)
        if (graph.constructs[graph.order.at[i]].chosen)
            SD_TRY(add_node(excerpt, &graph.constructs[graph.order.at[i]], figure));
    for (size_t i = 0; i < graph.links.count; i++) {
        const link *l = &graph.links.at[i];
        sd_arrow_key key = {graph.constructs[l->source].node, graph.constructs[l->target].node, l->change, 0};
        if (key.from != SD_NONE && key.to != SD_NONE)
            SD_TRY(sd_figure_connect(figure, key, (sd_caption){.text = l->label}));
    }
    if (graph.chosen == graph.count)
        return sd_figure_note(figure, "The configuration graphs%s.", differs ? "" : ", in which nothing differs");
    return sd_figure_note(figure, "The configuration graphs: %s. Drawn: %s of %s constructs; --max-nodes %u draws all.",
                          !differs ? "nothing differs"
                          : cut    ? "the first edits"
                                   : "the edits",
                          sd_grouped(graph.chosen).text, sd_grouped(graph.count).text, graph.count);
}
