/* Families of graphs that are hard to match. */
#ifndef SD_TESTS_SUPPORT_FAMILIES_H
#define SD_TESTS_SUPPORT_FAMILIES_H

#include "tests/support/planted.h"

/* Builds a graph by exploring it. A state is a word of hexadecimal digits, and is numbered when it is found. */
typedef struct {
    sd_arena *memory;
    sd_interner seen;
    sd_ids words;
    edge_list graph;
} explorer;

static inline uint32_t digit(uint32_t word, uint32_t place) {
    return word >> 4 * place & 15;
}

static inline uint32_t with_digit(uint32_t word, uint32_t place, uint32_t value) {
    return (word & ~(15U << 4 * place)) | value << 4 * place;
}

static inline uint32_t explorer_state(explorer *s, uint32_t word) {
    uint32_t state;
    must(sd_intern(&s->seen, &word, sizeof word, &state));
    if (state == s->words.count)
        must(SD_PUSH(s->memory, s->words, word));
    s->graph.contents = s->words.at;
    return state;
}

static inline void explorer_move(explorer *s, uint32_t source, uint32_t label, uint32_t word) {
    uint32_t target = explorer_state(s, word);
    add_edge(s->memory, &s->graph, source, label, target);
}

static inline explorer explorer_start(sd_arena *memory) {
    explorer s = {.memory = memory, .seen = {.arena = memory}};
    explorer_state(&s, 0);
    return s;
}

/* Up to 7 processes go round five locations, of which the last two need a lock. The last digit is who had it last,
 * and only the first process may take it twice running, so they are nearly but not quite symmetric. Labels name the
 * process or not. */
static inline edge_list lock_graph(sd_arena *memory, uint32_t processes, bool named) {
    enum { LOCATIONS = 5, CRITICAL = 3 };
    explorer s = explorer_start(memory);
    for (uint32_t state = 0; state < s.words.count; state++) {
        uint32_t word = s.words.at[state], last = digit(word, processes);
        for (uint32_t p = 0; p < processes; p++) {
            uint32_t at = digit(word, p), next = with_digit(word, p, (at + 1) % LOCATIONS);
            if (at + 1 != CRITICAL)
                explorer_move(&s, state, at + named * LOCATIONS * p, next);
            else if (digit(word, last) < CRITICAL && (p != last || !p))
                explorer_move(&s, state, at + named * LOCATIONS * p, with_digit(next, processes, p));
        }
    }
    return s.graph;
}

/* The towers of Hanoi with up to 8 discs, which looks the same at every scale. Labels name the pegs or nothing. */
static inline edge_list hanoi_graph(sd_arena *memory, uint32_t discs, bool named) {
    explorer s = explorer_start(memory);
    for (uint32_t state = 0; state < s.words.count; state++)
        for (uint32_t disc = 0, covered = 0; disc < discs; disc++) {
            uint32_t word = s.words.at[state], from = digit(word, disc);
            for (uint32_t to = 0; to < 3; to++)
                if (to != from && !(covered >> from & 1) && !(covered >> to & 1))
                    explorer_move(&s, state, named * (3 * from + to), with_digit(word, disc, to));
            covered |= 1U << from;
        }
    return s.graph;
}

/* Chains of 12 transitions between junctions. Each spells one of a few words, so every chain has many look-alikes. */
static inline edge_list chains_graph(sd_arena *memory, uint32_t junctions, sd_random *random) {
    enum { STEPS = 12, WORDS = 8, LABELS = 16 };
    edge_list graph = {.state_count = junctions};
    for (uint32_t chain = 0; chain < 2 * junctions; chain++) {
        uint32_t at = chain / 2, word = sd_random_below(random, WORDS);
        uint32_t end = chain % 2 ? sd_random_below(random, junctions) : (at + 1) % junctions;
        for (uint32_t i = 1; i <= STEPS; i++) {
            uint32_t next = i == STEPS ? end : graph.state_count;
            add_edge(memory, &graph, at, (uint32_t)(sd_hash_next(word, i) % LABELS), next);
            at = next;
        }
    }
    return graph;
}

enum { MEALY_OUTPUTS = 4 };

/* A Mealy machine as learners find them: most inputs are errors, and lead to one sink. */
static inline edge_list mealy_graph(sd_arena *memory, uint32_t states, uint32_t inputs, sd_random *random) {
    edge_list graph = {0};
    for (uint32_t state = 0, sink = states - 1; state < states; state++)
        for (uint32_t input = 0; input < inputs; input++) {
            bool fails = state == sink || (input != state % inputs && sd_random_below(random, 4));
            uint32_t target = input == state % inputs ? state + 1 : sd_random_below(random, states);
            uint32_t output = fails ? 0 : sd_random_below(random, MEALY_OUTPUTS);
            add_edge(memory, &graph, state, input * MEALY_OUTPUTS + output, fails ? sink : target);
        }
    return graph;
}

static inline edge_list random_graph(sd_arena *memory, uint32_t states, uint32_t edges, uint32_t labels,
                                     sd_random *random) {
    edge_list graph = {.state_count = states};
    for (uint32_t i = 0; i < edges; i++) {
        uint32_t source = i + 1 < states ? sd_random_below(random, i + 1) : sd_random_below(random, states);
        uint32_t target = i + 1 < states ? i + 1 : sd_random_below(random, states);
        add_edge(memory, &graph, source, sd_random_below(random, labels), target);
    }
    return graph;
}

/* Merges two labels in three into label 0, as hiding them would. */
static inline edge_list mostly_hidden(edge_list graph) {
    for (size_t i = 0; i < graph.edges.count; i++)
        graph.edges.at[i].label *= graph.edges.at[i].label % 3 == 1;
    return graph;
}

/* The first states, and the transitions among them. */
static inline edge_list prefix_of(sd_arena *memory, const edge_list *graph, uint32_t states) {
    edge_list out = {.state_count = states, .contents = graph->contents, .variable_count = graph->variable_count};
    for (const edge *s = graph->edges.at; s < graph->edges.at + graph->edges.count; s++)
        if (s->source < states && s->target < states)
            add_edge(memory, &out, s->source, s->label, s->target);
    return out;
}

#endif
