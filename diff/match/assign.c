#include "diff/match/assign.h"

#include "diff/match/igraph.h"

#include <assert.h>

typedef struct {
    uint32_t degree;
    uint32_t vertex; /* its number in igraph, from 1; 0 if it is not contested */
} endpoint;

/* An edge that shares neither end with another is kept anyway, so igraph does not see it. */
static bool is_contested(const endpoint *row, const endpoint *column) {
    return row->degree > 1 || column->degree > 1;
}

/* Gives each of the graph's vertices its partner in a maximum-weight matching. */
static sd_status solve(sd_arena *arena, const igraph_vector_int_t *ends, const igraph_real_t *weights,
                       const igraph_bool_t *is_column, uint32_t vertices, igraph_vector_int_t **partner) {
    igraph_t *graph;
    SD_TRY(sd_igraph_graph(arena, ends, vertices, false, &graph));
    SD_TRY(sd_igraph_vector(arena, vertices, partner));
    igraph_vector_t weight_view = SD_IGRAPH_VIEW(vector, weights, igraph_ecount(graph));
    igraph_vector_bool_t type_view = SD_IGRAPH_VIEW(vector_bool, is_column, vertices);
    /* With whole weights the solver needs no tolerance, and is exact. */
    return sd_igraph_status(
        igraph_maximum_bipartite_matching(graph, &type_view, NULL, NULL, *partner, &weight_view, 0));
}

sd_status sd_assign(sd_weighted_edge *edges, size_t *count, uint32_t row_count, uint32_t column_count) {
    SD_SCRATCH(scratch);
    endpoint *rows, *columns;
    SD_TRY(SD_NEW(&scratch, rows, row_count));
    SD_TRY(SD_NEW(&scratch, columns, column_count));
    for (size_t i = 0; i < *count; i++) {
        assert(edges[i].row < row_count && edges[i].column < column_count);
        rows[edges[i].row].degree++;
        columns[edges[i].column].degree++;
    }
    size_t contested = 0;
    for (size_t i = 0; i < *count; i++)
        contested += is_contested(&rows[edges[i].row], &columns[edges[i].column]);
    if (!contested)
        return SD_OK;

    igraph_vector_int_t *ends, *partner;
    igraph_real_t *weights;
    igraph_bool_t *is_column;
    uint32_t vertices = 0;
    SD_TRY(sd_igraph_enter(&scratch));
    SD_TRY(sd_igraph_vector(&scratch, 2 * contested, &ends));
    SD_TRY(SD_NEW(&scratch, weights, contested));
    SD_TRY(SD_NEW(&scratch, is_column, 2 * contested));
    for (size_t i = 0, edge = 0; i < *count; i++) {
        endpoint *row = &rows[edges[i].row], *column = &columns[edges[i].column];
        if (!is_contested(row, column))
            continue;
        row->vertex = row->vertex ? row->vertex : ++vertices;
        column->vertex = column->vertex ? column->vertex : ++vertices;
        is_column[column->vertex - 1] = true;
        VECTOR(*ends)[2 * edge] = row->vertex - 1;
        VECTOR(*ends)[2 * edge + 1] = column->vertex - 1;
        weights[edge++] = edges[i].weight;
    }
    SD_TRY(solve(&scratch, ends, weights, is_column, vertices, &partner));

    size_t kept = 0;
    for (size_t i = 0; i < *count; i++) {
        uint32_t vertex = rows[edges[i].row].vertex;
        if (!vertex || VECTOR(*partner)[vertex - 1] + 1 == columns[edges[i].column].vertex)
            edges[kept++] = edges[i];
    }
    *count = kept;
    return SD_OK;
}
