#include "diff/match/vectors.h"

#include "base/hash.h"
#include "base/parallel.h"

#include <math.h>
#include <string.h>

enum {
    LENGTH = 256,    /* of a vector; then few of its components reach 127, where they are cut */
    MAX_TERMS = 250, /* what a sum of 16 bits can hold; a hub's arcs are sampled */
    CHUNK = 4096,    /* nodes to a task */
};

typedef struct {
    int16_t at[SD_VECTOR_SIZE];
} sum;

typedef struct {
    const sd_match_problem *problem;
    int side;
    const sd_graph *graph;
    const sd_vector *before; /* the last round's vectors; NULL in the first */
    sd_vector *after;
    int16_t signs[256][8]; /* a byte's bits as +1 and -1 */
} describer;

static sum signs_of(const describer *d, uint64_t feature) {
    uint64_t bits = sd_mix(feature + SD_GOLDEN);
    sum signs;
    for (int i = 0; i < SD_VECTOR_SIZE / 8; i++)
        memcpy(&signs.at[8 * i], d->signs[bits >> 8 * i & 255], sizeof d->signs[0]);
    return signs;
}

static void add(sum *total, sum term) {
    for (int i = 0; i < SD_VECTOR_SIZE; i++)
        total->at[i] = (int16_t)(total->at[i] + term.at[i]);
}

/* Floating point that every processor rounds alike. */
static sum scaled(sum s, int length) {
    int64_t squares = 1;
    for (int i = 0; i < SD_VECTOR_SIZE; i++)
        squares += s.at[i] * s.at[i];
    float factor = (float)length / sqrtf((float)squares);
    for (int i = 0; i < SD_VECTOR_SIZE; i++)
        s.at[i] = (int16_t)(int32_t)((float)s.at[i] * factor);
    return s;
}

/* The second arc of a kind is a feature apart from the first, so that a product counts the arcs in common. */
static sum own_features(const describer *d, uint32_t node, uint32_t stride) {
    sum total = {0};
    sd_arcs arcs = sd_arcs_at(d->graph, node);
    for (uint32_t i = 0, nth = 0; i < sd_arcs_count(arcs); i += stride) {
        uint32_t kind = sd_arc_kind(arcs.begin[i]);
        nth = i && sd_arc_kind(arcs.begin[i - stride]) == kind ? nth + 1 : 0;
        add(&total, signs_of(d, sd_arc_of(kind, nth)));
    }
    for (uint32_t i = 0; d->graph->contents && i < SD_MIN(d->problem->attribute_count, SD_CONTENTS_SIZE); i++)
        add(&total, signs_of(d, ~sd_arc_of(i, d->graph->contents[node].at[i])));
    if (!sd_arcs_count(arcs))
        add(&total, signs_of(d, UINT64_MAX / 2));
    return total;
}

/* Each neighbour's vector is masked by the arc to it, and the sum is rotated, so that the order on a path counts. */
static sum features_around(const describer *d, uint32_t node, uint32_t stride) {
    sum total = {0}, rotated;
    sd_arcs arcs = sd_arcs_at(d->graph, node);
    for (uint32_t i = 0; i < sd_arcs_count(arcs); i += stride) {
        sum mask = signs_of(d, sd_arc_of(sd_arc_kind(arcs.begin[i]), SD_NONE));
        const int8_t *neighbour = d->before[sd_arc_node(arcs.begin[i])].at;
        for (int j = 0; j < SD_VECTOR_SIZE; j++)
            total.at[j] = (int16_t)(total.at[j] + mask.at[j] * neighbour[j]);
    }
    memcpy(rotated.at, total.at + 1, sizeof total - sizeof total.at[0]);
    rotated.at[SD_VECTOR_SIZE - 1] = total.at[0];
    return rotated;
}

static sd_status describe_chunk(void *context, uint32_t chunk, uint32_t thread) {
    (void)thread;
    const describer *d = context;
    for (uint32_t node = chunk * CHUNK; node < SD_MIN((chunk + 1) * CHUNK, d->graph->node_count); node++) {
        uint32_t stride = sd_arcs_count(sd_arcs_at(d->graph, node)) / MAX_TERMS + 1;
        sum total = scaled(own_features(d, node, stride), LENGTH);
        if (d->before) {
            add(&total, scaled(features_around(d, node, stride), 256));
            total = scaled(total, LENGTH);
        }
        sd_vector vector;
        for (int i = 0; i < SD_VECTOR_SIZE; i++)
            vector.at[i] = (int8_t)SD_MAX(-127, SD_MIN(127, total.at[i]));
        d->after[node] = vector;
    }
    return SD_OK;
}

static sd_status fill_chunk(void *context, uint32_t chunk, uint32_t thread) {
    (void)thread;
    const describer *d = context;
    for (uint32_t i = 0; i < d->problem->attribute_count; i++) {
        const sd_shared_attribute *shared = &d->problem->attributes[i];
        for (uint32_t node = chunk * CHUNK; node < SD_MIN((chunk + 1) * CHUNK, d->graph->node_count); node++) {
            uint32_t code = shared->code[d->side][sd_cell(shared->attribute[d->side], d->graph->state[node])];
            uint8_t *byte = &d->graph->contents[node].at[i % SD_CONTENTS_SIZE];
            *byte = (uint8_t)(*byte * 37 + code % 251);
        }
    }
    return SD_OK;
}

sd_status sd_describe(sd_arena *arena, sd_graphs *graphs) {
    const sd_match_problem *problem = graphs->problem;
    describer d = {.problem = problem};
    for (int byte = 0; byte < 256; byte++)
        for (int bit = 0; bit < 8; bit++)
            d.signs[byte][bit] = byte >> bit & 1 ? 1 : -1;
    for (d.side = 0; d.side < SD_SIDES; d.side++) {
        sd_graph *graph = &graphs->side[d.side];
        uint32_t chunks = (graph->node_count + CHUNK - 1) / CHUNK;
        d.graph = graph;
        if (problem->attribute_count) {
            SD_TRY(SD_NEW(arena, graph->contents, graph->node_count));
            SD_TRY(sd_parallel(problem->threads, chunks, fill_chunk, &d));
        }
        sd_vector *buffers[2];
        SD_TRY(SD_NEW(arena, buffers[0], graph->node_count));
        SD_TRY(SD_NEW(arena, buffers[1], graph->node_count));
        d.before = NULL;
        for (int round = 3; round >= 0; round--) {
            d.after = buffers[round % 2];
            SD_TRY(sd_parallel(problem->threads, chunks, describe_chunk, &d));
            d.before = d.after;
        }
        graph->vectors = buffers[0];
        sd_release(arena, buffers[1]);
    }
    return SD_OK;
}
