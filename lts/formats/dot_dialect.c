#include "lts/formats/dot_dialect.h"

#include "base/intern.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* ---- Start markers ---- */

static bool is_invisible(Agnode_t *node) {
    const char *shape = sd_dot_get(node, "shape");
    return strcmp(shape, "none") == 0 || strcmp(shape, "point") == 0 || sd_starts_with(shape, "plain") ||
           strstr(sd_dot_get(node, "style"), "invis");
}

/* FlexFringe's is `I`. */
static bool has_name_of_marker(Agnode_t *node) {
    static const char *const names[] = {"", "i", "init", "initial", "start"};
    for (size_t i = 0; i < SD_LENGTH(names); i++)
        if (strcasecmp(agnameof(node), names[i]) == 0)
            return !sd_dot_has_label(node);
    return false;
}

/* Whether a node is only there to point at the initial state. */
static bool is_start_marker(Agraph_t *graph, Agnode_t *node) {
    if (agfstin(graph, node))
        return false;
    if (sd_starts_with(agnameof(node), "__start") || sd_starts_with(agnameof(node), "__init"))
        return true;
    Agedge_t *edge = agfstout(graph, node), *onward = edge ? agfstout(graph, aghead(edge)) : NULL;
    if (!edge || *sd_dot_edge_label(edge))
        return false;
    return (is_invisible(node) && !is_invisible(aghead(edge))) ||
           (has_name_of_marker(node) && !agnxtout(graph, edge) && onward && *sd_dot_edge_label(onward));
}

Agedge_t *sd_dot_start_arrow(const sd_dot_file *file, Agnode_t *node) {
    for (Agedge_t *edge = file->has_start_marker ? agfstin(file->graph, node) : NULL; edge;
         edge = agnxtin(file->graph, edge))
        if (file->state_of[AGSEQ(agtail(edge))] == SD_NONE)
            return edge;
    return NULL;
}

static bool is_synoptic_start(Agraph_t *graph, Agnode_t *node) {
    return sd_dot_is(node, "label", "INITIAL") && sd_dot_is(node, "shape", "box") && !agfstin(graph, node);
}

bool sd_dot_is_initial(const sd_dot_file *file, Agnode_t *node) {
    if (sd_dot_start_arrow(file, node) || sd_dot_is(node, "initial", "true"))
        return true;
    if (file->dialect == SD_DOT_TLC)
        return strstr(sd_dot_get(node, "style"), "filled") && !*sd_dot_get(node, "fillcolor");
    if (file->dialect == SD_DOT_MCRL2)
        return sd_dot_is(node, "peripheries", "2");
    return !file->has_start_marker && is_synoptic_start(file->graph, node);
}

/* ---- The labels of nodes ---- */

const char *sd_dot_output_mark(sd_dot_node_labels meaning, const char *label) {
    const char *mark = strpbrk(label, meaning == SD_LABELS_SPLIT ? "|/" : meaning == SD_LABELS_FIELDS ? "|" : "");
    return mark && !sd_starts_with(mark, "||") ? mark : NULL;
}

sd_status sd_dot_title(const sd_dot_file *file, sd_text *buffer, Agnode_t *node, const char **out) {
    SD_TRY(sd_dot_node_label(buffer, node, out));
    const char *end = sd_dot_has_label(node) ? sd_dot_output_mark(file->node_labels, *out) : NULL;
    if (!end)
        return SD_OK;
    size_t start = strspn(*out, "{ ");
    while (end > *out + start && end[-1] == ' ')
        end--;
    sd_text_cut(buffer, (size_t)(end - *out));
    *out += start;
    return SD_OK;
}

static size_t stem_length(const char *text) {
    size_t length = strlen(text);
    while (length && sd_is_digit(text[length - 1]))
        length--;
    return length;
}

/* A number that is neither small nor that of the node's name may be a count or a reward. */
sd_status sd_dot_titles_are_numbers(const sd_dot_file *file, bool *out) {
    SD_SCRATCH(scratch);
    sd_text buffer = {.arena = &scratch};
    sd_interner stems = {.arena = &scratch}, labels = {.arena = &scratch};
    *out = true;
    for (uint32_t s = 0, labelled = 0; *out && s < file->states.count; s++) {
        const char *title, *name = agnameof(file->states.at[s]);
        uint32_t stem, label;
        SD_TRY(sd_dot_title(file, &buffer, file->states.at[s], &title));
        const char *number = title + stem_length(title);
        SD_TRY(sd_intern(&stems, title, (size_t)(number - title), &stem));
        *out = *number && !stem;
        if (!sd_dot_has_label(file->states.at[s]))
            continue;
        SD_TRY(sd_intern_text(&labels, title, &label));
        *out &= label == labelled++ &&
                (strtoull(number, NULL, 10) <= file->states.count || strcmp(number, name + stem_length(name)) == 0);
    }
    return SD_OK;
}

/* Whether a label is empty or ends in a probability: "0.5", "P: 1.00", "open:1". */
static bool is_chance(const char *label) {
    const char *colon = strrchr(label, ':'), *number = colon ? colon + 1 + strspn(colon + 1, " ") : label;
    bool is_probability = (*number == '0' || *number == '1') &&
                          (number[1] == '.' ? !number[2 + strspn(number + 2, "0123456789")] : colon && !number[1]);
    return !*label || is_probability;
}

/* Whether the edges say too little to be all of the behaviour. */
static bool has_behaviour_in_states(const sd_dot_file *file) {
    bool any = false, all = true;
    for (size_t s = 0; s < file->states.count; s++) {
        Agnode_t *node = file->states.at[s];
        if (!file->has_start_marker && is_synoptic_start(file->graph, node))
            return true;
        for (Agedge_t *edge = agfstout(file->graph, node); all && edge; edge = agnxtout(file->graph, edge)) {
            any = true;
            all = is_chance(sd_dot_edge_label(edge));
        }
    }
    return any && all;
}

/* A plain label may hold a slash by chance, so that marks an output only if every state has a mark. */
static sd_status find_node_labels(sd_dot_file *file) {
    SD_SCRATCH(scratch);
    sd_text buffer = {.arena = &scratch};
    bool all_split = true, any_fields = false, any_own = false, are_numbers;
    for (size_t s = 0; s < file->states.count; s++) {
        const char *label;
        SD_TRY(sd_dot_text(&buffer, file->states.at[s], "label", &label));
        all_split &= sd_dot_output_mark(SD_LABELS_SPLIT, label) != NULL;
        any_fields |= sd_dot_output_mark(SD_LABELS_FIELDS, label) != NULL;
        any_own |= sd_dot_has_label(file->states.at[s]) && strcmp(label, agnameof(file->states.at[s])) != 0;
    }
    if (!all_split && any_own && has_behaviour_in_states(file)) {
        SD_TRY(sd_dot_titles_are_numbers(file, &are_numbers));
        file->node_labels = are_numbers ? SD_LABELS_NAME : SD_LABELS_OUTPUT;
    } else {
        file->node_labels = all_split ? SD_LABELS_SPLIT : any_fields ? SD_LABELS_FIELDS : SD_LABELS_NAME;
    }
    return SD_OK;
}

/* ---- The dialect ---- */

sd_status sd_dot_find_dialect(sd_arena *arena, sd_dot_file *file) {
    Agraph_t *graph = file->graph, *legend = agsubg(graph, "cluster_legend", false);
    bool tlc = strcmp(agnameof(graph), "DiskGraph") == 0, double_border = false;
    for (Agnode_t *node = agfstnode(graph); node; node = agnxtnode(graph, node)) {
        if (is_start_marker(graph, node)) {
            file->has_start_marker = true;
        } else if (!legend || !agsubnode(legend, node, false)) {
            SD_TRY(SD_PUSH(arena, file->states, node));
            tlc |= sd_starts_with(sd_dot_get(node, "label"), "/\\");
            double_border |= sd_dot_is(node, "peripheries", "2");
        }
    }
    file->dialect = *sd_dot_get(graph, SD_DOT_MARK)            ? SD_DOT_OURS
                    : tlc                                      ? SD_DOT_TLC
                    : agattr(graph, AGNODE, "vloc", NULL)      ? SD_DOT_TCHECKER
                    : double_border && !file->has_start_marker ? SD_DOT_MCRL2
                                                               : SD_DOT_AUTOMATON;
    file->node_labels = tlc ? SD_LABELS_VALUATION : SD_LABELS_NAME;
    return file->dialect == SD_DOT_AUTOMATON ? find_node_labels(file) : SD_OK;
}
