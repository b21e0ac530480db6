/* Matching problems whose answer is known: a graph, and a copy with random edits, both shuffled.
 * The matcher's tests and its benchmark share this. */
#ifndef SD_TESTS_SUPPORT_PLANTED_H
#define SD_TESTS_SUPPORT_PLANTED_H

#include "base/hash.h"
#include "diff/match/match.h"
#include "lts/builder.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    uint32_t source, label, target;
} edge;

/* A graph whose labels are numbers. State 0 is the initial one. */
typedef struct {
    uint32_t state_count, label_count;
    SD_VEC(edge) edges;
    const uint32_t *contents; /* by state: a variable in each hexadecimal digit */
    uint32_t variable_count;
} edge_list;

typedef struct {
    sd_match_problem problem;
    uint32_t *truth; /* by old state: the new state that it became, or SD_NONE */
} planted_problem;

static inline void must(sd_status status) {
    if (status != SD_OK)
        abort();
}

static inline void add_edge(sd_arena *memory, edge_list *graph, uint32_t source, uint32_t label, uint32_t target) {
    must(SD_PUSH(memory, graph->edges, (edge){source, label, target}));
    graph->state_count = SD_MAX(graph->state_count, SD_MAX(source, target) + 1);
    graph->label_count = SD_MAX(graph->label_count, label + 1);
}

/* A copy in which each transition is, with this chance, deleted, redirected, relabelled, joined by another from its
 * source, or split by a new state. */
static inline edge_list randomly_edited(sd_arena *memory, const edge_list *graph, uint32_t percent, sd_random *random) {
    edge_list out = {.state_count = graph->state_count, .variable_count = graph->variable_count};
    uint32_t *contents;
    must(SD_NEW(memory, contents, graph->state_count + graph->edges.count));
    for (uint32_t state = 0; graph->contents && state < graph->state_count; state++)
        contents[state] = graph->contents[state];
    for (size_t i = 0; i < graph->edges.count; i++) {
        enum { DELETE, REDIRECT, RELABEL, SIBLING, SPLIT, KEEP };
        edge s = graph->edges.at[i];
        uint32_t edit = sd_random_below(random, 100) < percent ? sd_random_below(random, KEEP) : KEEP;
        uint32_t label = sd_random_below(random, graph->label_count);
        uint32_t state = edit == SPLIT ? out.state_count : sd_random_below(random, graph->state_count);
        if (edit != DELETE)
            add_edge(memory, &out, s.source, edit == RELABEL ? label : s.label,
                     edit == REDIRECT || edit == SPLIT ? state : s.target);
        if (edit == SIBLING)
            add_edge(memory, &out, s.source, label, state);
        if (edit == SPLIT) {
            add_edge(memory, &out, state, label, s.target);
            contents[state] = contents[s.source];
        }
    }
    out.contents = contents;
    return out;
}

static inline uint32_t *permutation(sd_arena *memory, size_t count, sd_random *random) {
    uint32_t *order;
    must(SD_NEW(memory, order, count));
    for (uint32_t i = 0; i < count; i++) {
        uint32_t place = sd_random_below(random, i + 1);
        order[i] = order[place];
        order[place] = i;
    }
    return order;
}

static inline sd_lts *shuffled_lts(sd_arena *memory, const edge_list *graph, const uint32_t *number,
                                   sd_random *random) {
    SD_SCRATCH(scratch);
    sd_builder builder = sd_builder_start(memory);
    const uint32_t *order = permutation(&scratch, graph->edges.count, random);
    for (size_t i = 0; i < graph->edges.count; i++) {
        edge s = graph->edges.at[order[i]];
        char label[16];
        snprintf(label, sizeof label, "%u", s.label);
        must(sd_builder_add(&builder, number[s.source], label, number[s.target]));
    }
    sd_lts *lts;
    must(sd_builder_finish(&builder, graph->state_count, number[0], &lts));
    return lts;
}

static inline void share_variables(sd_arena *memory, const edge_list *graph, const uint32_t *number, int side,
                                   sd_shared_attribute *shared) {
    static const uint32_t digits[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    for (uint32_t i = 0; i < graph->variable_count; i++) {
        sd_attribute *attribute;
        must(SD_NEW(memory, attribute, 1));
        attribute->name = "";
        attribute->value_count = SD_LENGTH(digits);
        must(sd_attribute_new_cells(memory, attribute, graph->state_count));
        for (uint32_t state = 0; state < graph->state_count; state++)
            sd_set_cell(attribute, number[state], graph->contents[state] >> 4 * i & 15);
        shared[i].attribute[side] = attribute;
        shared[i].code[side] = digits;
    }
}

/* Shuffles both graphs into a problem. The true matching pairs the states that had equal numbers. Each event has
 * `labels_per_event` consecutive labels. */
static inline planted_problem plant(sd_arena *memory, const edge_list *old_graph, const edge_list *new_graph,
                                    uint32_t labels_per_event, sd_random *random) {
    const edge_list *graphs[SD_SIDES] = {old_graph, new_graph};
    uint32_t label_count = SD_MAX(old_graph->label_count, new_graph->label_count), *number[SD_SIDES];
    sd_shared_attribute *shared;
    must(SD_NEW(memory, shared, old_graph->variable_count));
    planted_problem out = {.problem = {.code_count = label_count,
                                       .event_count = label_count,
                                       .attributes = shared,
                                       .attribute_count = old_graph->variable_count,
                                       .threads = 1}};
    for (int side = 0; side < SD_SIDES; side++) {
        number[side] = permutation(memory, graphs[side]->state_count, random);
        const sd_lts *lts = out.problem.lts[side] = shuffled_lts(memory, graphs[side], number[side], random);
        uint32_t *code, *event;
        must(SD_NEW(memory, code, lts->label_count));
        must(SD_NEW(memory, event, lts->label_count));
        for (uint32_t label = 0; label < lts->label_count; label++) {
            code[label] = (uint32_t)strtoul(lts->labels[label], NULL, 10);
            event[label] = code[label] / labels_per_event;
        }
        out.problem.label_code[side] = code;
        out.problem.label_event[side] = event;
        share_variables(memory, graphs[side], number[side], side, shared);
    }
    must(sd_new_nones(memory, old_graph->state_count, &out.truth));
    for (uint32_t state = 0; state < SD_MIN(old_graph->state_count, new_graph->state_count); state++)
        out.truth[number[SD_OLD][state]] = number[SD_NEW][state];
    return out;
}

/* The transitions with equal codes that a matching keeps, counted plainly. */
static inline uint64_t kept_by(const sd_match_problem *problem, const uint32_t *partner) {
    SD_SCRATCH(scratch);
    const sd_lts *a = problem->lts[SD_OLD], *b = problem->lts[SD_NEW];
    bool *used;
    uint64_t kept = 0;
    must(SD_NEW(&scratch, used, b->edge_count));
    for (uint32_t state = 0; state < a->state_count; state++) {
        if (partner[state] == SD_NONE)
            continue;
        for (SD_EACH_EDGE(e, a, state))
            for (SD_EACH_EDGE(f, b, partner[state]))
                if (!used[f] && b->edges[f].target == partner[a->edges[e].target] &&
                    problem->label_code[SD_OLD][a->edges[e].label] == problem->label_code[SD_NEW][b->edges[f].label]) {
                    used[f] = true;
                    kept++;
                    break;
                }
    }
    return kept;
}

#endif
