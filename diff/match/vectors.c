#include "diff/match/vectors.h"

#include "base/hash.h"
#include "base/team.h"
#include "diff/match/cycles.h"

#include <math.h>
#include <string.h>

enum {
    LENGTH = 256,           /* of a vector; few of its components then reach 127, where they are clamped */
    NEIGHBOUR_LENGTH = 150, /* the length that the neighbours add in a round */
    CYCLE_WEIGHT = 2,       /* relative to an arc */
    AHEAD = 16,             /* how many arcs ahead to prefetch */
    /* A hub's arcs are sampled down to these numbers, so that a sum of squares cannot overflow. */
    MAX_FEATURES = 4096,
    MAX_NEIGHBOURS = 64,
    CHUNK = 4096, /* nodes to a task */
};

/* The types of feature. */
enum { ARC, MASK, VALUE, CYCLE, ISOLATED };

typedef struct {
    int16_t at[SD_VECTOR_SIZE];
} sum;

typedef struct {
    const sd_match_problem *problem;
    int side;
    const sd_graph *graph;
    uint64_t salt;
    bool counts_cycles;
    const sd_vector *before; /* the last round's vectors; NULL in the first */
    sd_vector *after;
    sum signs[2][256]; /* a feature's vector is the product of one from each half */
} vectoriser;

static inline sum signs_of(const vectoriser *v, uint32_t type, uint32_t what, uint32_t which) {
    uint64_t hash = sd_mix(sd_arc_of(what, which << 3 | type) + v->salt);
    sum signs = v->signs[0][hash & 255];
    for (int i = 0; i < SD_VECTOR_SIZE; i++)
        signs.at[i] = (int16_t)(signs.at[i] * v->signs[1][hash >> 56].at[i]);
    return signs;
}

static inline void add(sum *total, sum term) {
    for (int i = 0; i < SD_VECTOR_SIZE; i++)
        total->at[i] = (int16_t)(total->at[i] + term.at[i]);
}

static inline sum widened(const sd_vector *vector) {
    sum wide;
    for (int i = 0; i < SD_VECTOR_SIZE; i++)
        wide.at[i] = (int16_t)vector->at[i];
    return wide;
}

/* The only floating point here. IEEE 754 fixes how these operations round, so every processor gives the same result. */
static inline void scale(sum *s, int length) {
    int32_t squares = 1;
    for (int i = 0; i < SD_VECTOR_SIZE; i++)
        squares += s->at[i] * s->at[i];
    float factor = (float)length / sqrtf((float)squares);
    for (int i = 0; i < SD_VECTOR_SIZE; i++)
        s->at[i] = (int16_t)(int32_t)((float)s->at[i] * factor);
}

/* The second arc with a key is another feature than the first, so that a dot product counts the arcs in common. */
static sum own_features(const vectoriser *v, uint32_t node) {
    sum total = {0};
    sd_arcs arcs = sd_arcs_at(v->graph, node);
    uint32_t stride = sd_arcs_count(arcs) / MAX_FEATURES + 1;
    for (uint32_t i = 0, nth = 0; i < sd_arcs_count(arcs); i += stride) {
        uint32_t key = sd_arc_key(arcs.begin[i]);
        nth = i && sd_arc_key(arcs.begin[i - stride]) == key ? nth + 1 : 0;
        add(&total, signs_of(v, ARC, key, nth));
    }
    if (!sd_arcs_count(arcs))
        add(&total, signs_of(v, ISOLATED, 0, 0));
    for (uint32_t i = 0; i < SD_MIN(v->problem->attribute_count, SD_VALUATION_SIZE); i++)
        add(&total, signs_of(v, VALUE, i, v->graph->contents[node].at[i]));
    if (v->counts_cycles) {
        sd_cycles cycles = sd_cycles_at(v->graph, node);
        for (uint32_t length = 0; length < SD_LENGTH(cycles.of_length); length++)
            for (uint32_t i = 0; i < CYCLE_WEIGHT * cycles.of_length[length]; i++)
                add(&total, signs_of(v, CYCLE, length, i / CYCLE_WEIGHT));
    }
    return total;
}

/* Each neighbour's vector is multiplied by signs that depend on the arc to it. The sum is rotated by one component, so
 * that the order of the arcs on a path matters. */
static sum features_around(const vectoriser *v, uint32_t node) {
    sum total = {0}, rotated;
    const sd_arc *last = sd_arcs_at(v->graph, v->graph->node_count - 1).end;
    sd_arcs arcs = sd_arcs_at(v->graph, node);
    for (uint32_t i = 0, stride = sd_arcs_count(arcs) / MAX_NEIGHBOURS + 1; i < sd_arcs_count(arcs); i += stride) {
        if (last - arcs.begin > i + AHEAD)
            __builtin_prefetch(&v->before[sd_arc_target(arcs.begin[i + AHEAD])]);
        sum mask = signs_of(v, MASK, sd_arc_key(arcs.begin[i]), 0);
        sum neighbour = widened(&v->before[sd_arc_target(arcs.begin[i])]);
        for (int j = 0; j < SD_VECTOR_SIZE; j++)
            total.at[j] = (int16_t)(total.at[j] + mask.at[j] * neighbour.at[j]);
    }
    scale(&total, NEIGHBOUR_LENGTH);
    memcpy(rotated.at, total.at + 1, sizeof total - sizeof total.at[0]);
    rotated.at[SD_VECTOR_SIZE - 1] = total.at[0];
    add(&rotated, widened(&v->before[node]));
    return rotated;
}

static sd_status compute_chunk(void *context, uint32_t chunk, uint32_t thread) {
    (void)thread;
    const vectoriser *v = context;
    for (uint32_t node = chunk * CHUNK; node < SD_MIN((chunk + 1) * CHUNK, v->graph->node_count); node++) {
        sum total = v->before ? features_around(v, node) : own_features(v, node);
        scale(&total, LENGTH);
        sd_vector vector;
        for (int i = 0; i < SD_VECTOR_SIZE; i++)
            vector.at[i] = (int8_t)SD_MAX((int16_t)-127, SD_MIN((int16_t)127, total.at[i]));
        v->after[node] = vector;
    }
    return SD_OK;
}

static sd_status pack_attributes(void *context, uint32_t chunk, uint32_t thread) {
    (void)thread;
    const vectoriser *v = context;
    for (uint32_t i = 0; i < v->problem->attribute_count; i++) {
        const sd_shared_attribute *shared = &v->problem->attributes[i];
        for (uint32_t node = chunk * CHUNK; node < SD_MIN((chunk + 1) * CHUNK, v->graph->node_count); node++) {
            uint32_t code = shared->code[v->side][sd_cell(shared->attribute[v->side], v->graph->state[node])];
            uint8_t *byte = &v->graph->contents[node].at[i % SD_VALUATION_SIZE];
            *byte = (uint8_t)(*byte * 37 + code % 251);
        }
    }
    return SD_OK;
}

static uint64_t hash_keys(const sd_graph *graph, uint32_t node) {
    sd_arcs arcs = sd_arcs_at(graph, node);
    uint64_t hash = 0;
    for (uint32_t i = 0; i < SD_MIN(sd_arcs_count(arcs), MAX_NEIGHBOURS); i++)
        hash = sd_hash_next(hash, sd_arc_key(arcs.begin[i]));
    return hash;
}

/* Whether two nodes taken at random usually have arcs with the same keys. */
static bool is_regular(const sd_graph *graph) {
    enum { SAMPLES = 128 };
    sd_random random = {0};
    int alike = 0;
    for (int i = 0; i < SAMPLES; i++) {
        uint32_t a = sd_random_below(&random, graph->node_count), b = sd_random_below(&random, graph->node_count);
        alike += hash_keys(graph, a) == hash_keys(graph, b);
    }
    return alike * 3 > SAMPLES * 2;
}

static sd_status compute_side(sd_arena *arena, vectoriser *v, sd_graph *graph, uint32_t radius) {
    uint32_t chunks = (graph->node_count + CHUNK - 1) / CHUNK;
    v->graph = graph;
    if (v->problem->attribute_count) {
        SD_TRY(SD_NEW(arena, graph->contents, graph->node_count));
        SD_TRY(sd_parallel(v->problem->threads, chunks, pack_attributes, v));
    }
    sd_vector *buffers[2];
    SD_TRY(SD_NEW(arena, buffers[0], graph->node_count));
    SD_TRY(SD_NEW(arena, buffers[1], graph->node_count));
    v->before = NULL;
    for (uint32_t left = radius + 1; left--; v->before = v->after) {
        v->after = buffers[left % 2];
        SD_TRY(sd_parallel(v->problem->threads, chunks, compute_chunk, v));
    }
    graph->vectors = buffers[0];
    sd_release(arena, buffers[1]);
    return SD_OK;
}

sd_status sd_compute_vectors(sd_arena *arena, sd_graphs *graphs, uint32_t radius, uint64_t salt) {
    vectoriser v = {.problem = graphs->problem, .salt = sd_mix(salt + SD_GOLDEN)};
    sd_random random = {salt};
    for (int row = 0; row < 2 * 256; row++) {
        uint64_t bits = sd_random_next(&random);
        for (int i = 0; i < SD_VECTOR_SIZE; i++)
            v.signs[row % 2][row / 2].at[i] = (int16_t)((int)(bits >> i & 1) * 2 - 1);
    }
    /* In a regular graph, short cycles may tell nodes apart. The neighbours' vectors would add only the noise of the
     * edits, so the radius is 0. */
    v.counts_cycles = is_regular(&graphs->side[SD_OLD]) || is_regular(&graphs->side[SD_NEW]);
    for (v.side = 0; v.side < SD_SIDES; v.side++)
        SD_TRY(compute_side(arena, &v, &graphs->side[v.side], v.counts_cycles ? 0 : radius));
    return SD_OK;
}
