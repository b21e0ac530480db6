#include "diff/match/seeds.h"

#include "base/hash.h"
#include "diff/match/assign.h"
#include "diff/match/igraph.h"
#include "diff/match/vectors.h"

#include <cblas.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum {
    MAX_CELLS = 1 << 16, /* of a bucket's matrix */
    EDGES_PER_ROW = 3,   /* the candidates that an old node keeps */
    CLOSE_TO_BEST = 12,  /* their weights are within 1 in this many of its best */
    MAX_READ = 64,       /* arcs of a hub */
    STEPS_PER_NODE = 48,
    STEPS_PER_CALL = 512,
};

typedef struct {
    uint64_t key; /* the high half is min_hash or 0, and the low half the orthant */
    uint32_t node;
    int32_t threshold; /* the similarity that a seed must exceed */
} entry;

typedef struct {
    const entry *at;
    uint32_t count;
} entries;

typedef struct {
    sd_arena *arena, *scratch;
    const sd_partial_matching *matching;
    sd_pairs *seeds;
    bool has_blas;
    SD_VEC(float) matrix[SD_SIDES], products;
    SD_VEC(int32_t) squares[SD_SIDES];
    SD_VEC(sd_weighted_edge) edges;
    sd_ids claimed; /* by column: the greatest weight among the rows whose first choice it is */
} seeder;

/* OpenBLAS maps 128 MiB on its first call, and tries for ever if a limit on the address space refuses that. */
static bool blas_has_room(void) {
    size_t size = (size_t)192 << 20;
    void *room = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return room != MAP_FAILED && munmap(room, size) == 0;
}

/* The sums are whole numbers below 2^24, so they are exact in any order, on any processor. */
static void multiply(seeder *s, uint32_t rows, uint32_t columns) {
    const float *a = s->matrix[SD_OLD].at, *b = s->matrix[SD_NEW].at;
    if (s->has_blas) {
        cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasTrans, (int)rows, (int)columns, SD_VECTOR_SIZE, 1, a,
                    SD_VECTOR_SIZE, b, SD_VECTOR_SIZE, 0, s->products.at, (int)columns);
        return;
    }
    for (uint32_t cell = 0; cell < rows * columns; cell++) {
        s->products.at[cell] = 0;
        for (uint32_t i = 0; i < SD_VECTOR_SIZE; i++)
            s->products.at[cell] += a[cell / columns * SD_VECTOR_SIZE + i] * b[cell % columns * SD_VECTOR_SIZE + i];
    }
}

static sd_status load_matrix(seeder *s, int side, entries bucket) {
    SD_TRY(SD_RESERVE(s->scratch, s->matrix[side], bucket.count * SD_VECTOR_SIZE));
    SD_TRY(SD_RESERVE(s->scratch, s->squares[side], bucket.count));
    for (uint32_t row = 0; row < bucket.count; row++) {
        sd_vector vector = s->matching->graphs->side[side].vectors[bucket.at[row].node];
        int32_t squares = 0;
        for (uint32_t i = 0; i < SD_VECTOR_SIZE; i++) {
            s->matrix[side].at[row * SD_VECTOR_SIZE + i] = vector.at[i];
            squares += vector.at[i] * vector.at[i];
        }
        s->squares[side].at[row] = squares;
    }
    return SD_OK;
}

/* Adds a row's best few edges to the assignment problem. Each row starts at another column, so that identical nodes,
 * which tie, do not all choose the same few. */
static void add_best_edges(seeder *s, const entries bucket[SD_SIDES], uint32_t row) {
    const entry *own = &bucket[SD_OLD].at[row];
    uint32_t columns = bucket[SD_NEW].count, count = 0;
    const float *products = s->products.at + row * columns;
    sd_weighted_edge *best = s->edges.at + s->edges.count;
    for (uint32_t i = 0, column = row % columns; i < columns; i++, column = column + 1 < columns ? column + 1 : 0) {
        const entry *other = &bucket[SD_NEW].at[column];
        int32_t similarity = sd_similarity_at(s->squares[SD_OLD].at[row] + s->squares[SD_NEW].at[column] -
                                              2 * (int32_t)products[column]);
        if (own->key >> 32 && own->key >> 32 == other->key >> 32)
            similarity += SD_ONE / 2;
        if (similarity <= SD_MAX(own->threshold, other->threshold))
            continue;
        /* Squared, so that one excellent pair is not given up for two fair ones. */
        sd_weighted_edge edge = {row, column, (uint32_t)(similarity * similarity / (8 * SD_ONE))};
        if (edge.weight <= s->claimed.at[column] ||
            (count == EDGES_PER_ROW && edge.weight <= best[EDGES_PER_ROW - 1].weight))
            continue;
        uint32_t place = count < EDGES_PER_ROW ? count++ : EDGES_PER_ROW - 1;
        for (; place && best[place - 1].weight < edge.weight; place--)
            best[place] = best[place - 1];
        best[place] = edge;
    }
    while (count && best[count - 1].weight < best->weight - best->weight / CLOSE_TO_BEST)
        count--;
    if (count)
        s->claimed.at[best->column] = best->weight;
    s->edges.count += count;
}

static sd_status score_bucket(seeder *s, const entries bucket[SD_SIDES]) {
    uint32_t rows = bucket[SD_OLD].count, columns = bucket[SD_NEW].count;
    s->edges.count = 0;
    SD_TRY(load_matrix(s, SD_OLD, bucket[SD_OLD]));
    SD_TRY(load_matrix(s, SD_NEW, bucket[SD_NEW]));
    SD_TRY(SD_RESERVE(s->scratch, s->products, rows * columns));
    SD_TRY(SD_RESERVE(s->scratch, s->edges, rows * EDGES_PER_ROW));
    SD_TRY(SD_RESERVE(s->scratch, s->claimed, columns));
    memset(s->claimed.at, 0, columns * sizeof *s->claimed.at);
    multiply(s, rows, columns);
    for (uint32_t row = 0; row < rows; row++)
        add_best_edges(s, bucket, row);
    SD_TRY(sd_assign(s->edges.at, &s->edges.count, rows, columns));
    for (const sd_weighted_edge *edge = s->edges.at; edge < s->edges.at + s->edges.count; edge++) {
        sd_pair seed = {{bucket[SD_OLD].at[edge->row].node, bucket[SD_NEW].at[edge->column].node}};
        if (!sd_partial_has(s->matching, seed))
            SD_TRY(SD_PUSH(s->arena, *s->seeds, seed));
    }
    return SD_OK;
}

/* Splits a bucket that is too large by one bit of the keys after another, and in halves once the bits have run out. */
static sd_status split(seeder *s, const entries bucket[SD_SIDES], uint64_t bit) {
    uint64_t cells = (uint64_t)bucket[SD_OLD].count * bucket[SD_NEW].count;
    if (cells <= MAX_CELLS)
        return cells ? score_bucket(s, bucket) : SD_OK;
    entries low[SD_SIDES], high[SD_SIDES];
    for (int side = 0; side < SD_SIDES; side++) {
        uint32_t count = bit ? 0 : bucket[side].count / 2;
        while (bit && count < bucket[side].count && !(bucket[side].at[count].key & bit))
            count++;
        low[side] = (entries){bucket[side].at, count};
        high[side] = (entries){bucket[side].at + count, bucket[side].count - count};
    }
    SD_TRY(split(s, low, bit >> 1));
    return split(s, high, bit >> 1);
}

/* MinHash over the arcs to matched nodes: the more such arcs two nodes share, the likelier they get the same value. It
 * is 0 for a node that has none. */
static uint32_t min_hash(const sd_partial_matching *matching, int side, uint32_t node, uint64_t salt) {
    sd_arcs arcs = sd_arcs_at(&matching->graphs->side[side], node);
    uint32_t least = SD_NONE;
    for (const sd_arc *arc = arcs.begin; arc < arcs.begin + SD_MIN(sd_arcs_count(arcs), MAX_READ); arc++) {
        uint32_t end = sd_arc_target(*arc), partner = matching->partner[side][end];
        if (partner != SD_NONE) {
            uint32_t hash = (uint32_t)sd_hash_next(salt, sd_arc_of(sd_arc_key(*arc), side == SD_OLD ? end : partner));
            least = SD_MIN(least, hash);
        }
    }
    return least + 1;
}

/* A bit for each axis, in an order that the salt picks: on which side of the centre the vector lies. */
static uint32_t orthant(const sd_vector *vector, const sd_vector *centre, uint64_t salt) {
    uint32_t bits = 0, axis = (uint32_t)salt, stride = (uint32_t)(salt >> 32) | 1;
    for (int i = 0; i < SD_VECTOR_SIZE; i++, axis += stride)
        bits = bits << 1 | (vector->at[axis % SD_VECTOR_SIZE] > centre->at[axis % SD_VECTOR_SIZE]);
    return bits;
}

static int compare_entries(const void *left, const void *right) {
    const entry *a = left, *b = right;
    return a->key != b->key ? sd_order_of(a->key, b->key) : sd_order_of(a->node, b->node);
}

/* The mean of a sample. */
static sd_vector centre_of(const sd_graph *graph, const sd_ids *nodes) {
    enum { SAMPLES = 64 };
    sd_vector centre;
    for (int i = 0; i < SD_VECTOR_SIZE; i++) {
        int total = 0;
        for (size_t sample = 0; sample < SAMPLES; sample++)
            total += graph->vectors[nodes->at[sample * nodes->count / SAMPLES]].at[i];
        centre.at[i] = (int8_t)(total / SAMPLES);
    }
    return centre;
}

static int32_t threshold(const sd_partial_matching *matching, int side, uint32_t node) {
    if (sd_partial_is_free(matching, side, node))
        return SD_ONE / 2;
    sd_pair pair = sd_partial_pair(matching, side, node);
    return SD_MAX(SD_ONE / 2, sd_similarity(matching->graphs, pair.node[SD_OLD], pair.node[SD_NEW]));
}

sd_status sd_find_seeds(sd_arena *arena, const sd_partial_matching *matching, const sd_ids nodes[SD_SIDES],
                        uint64_t round, sd_pairs *seeds, uint64_t *steps) {
    const sd_graph *graphs = matching->graphs->side;
    if (!graphs[SD_OLD].vectors || !nodes[SD_OLD].count || !nodes[SD_NEW].count)
        return SD_OK;
    SD_SCRATCH(scratch);
    uint64_t salt = sd_hash_next(matching->graphs->problem->seed, round);
    sd_vector centre = centre_of(&graphs[SD_OLD], &nodes[SD_OLD]);
    entries all[SD_SIDES];
    for (int side = 0; side < SD_SIDES; side++) {
        entry *list;
        SD_TRY(SD_NEW(&scratch, list, nodes[side].count));
        for (size_t i = 0; i < nodes[side].count; i++) {
            uint32_t node = nodes[side].at[i], near = round % 2 ? 0 : min_hash(matching, side, node, salt);
            uint64_t key = (uint64_t)near << 32 | orthant(&graphs[side].vectors[node], &centre, salt);
            list[i] = (entry){key, node, threshold(matching, side, node)};
        }
        qsort(list, nodes[side].count, sizeof *list, compare_entries);
        all[side] = (entries){list, (uint32_t)nodes[side].count};
        *steps += STEPS_PER_NODE * nodes[side].count;
    }
    SD_TRY(sd_igraph_enter(&scratch)); /* its lock serves OpenBLAS too, whose serial build may have none */
    seeder s = {.arena = arena, .scratch = &scratch, .matching = matching, .seeds = seeds};
    s.has_blas = !(matching->graphs->problem->without & SD_WITHOUT_BLAS) && blas_has_room();
    *steps += STEPS_PER_CALL;
    return split(&s, all, UINT64_C(1) << 63);
}
