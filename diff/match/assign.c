#include "diff/match/assign.h"

#include "diff/match/igraph.h"

typedef struct {
    uint32_t bids;
    uint32_t vertex; /* from 1; 0 if it is not contested */
} bidder;

static bool is_contested(const bidder *row, const bidder *column) {
    return row->bids > 1 || column->bids > 1;
}

/* Says for each of the graph's vertices which other it gets. */
static sd_status solve(sd_arena *arena, const igraph_vector_int_t *ends, const igraph_real_t *weights,
                       const igraph_bool_t *is_column, uint32_t vertices, igraph_vector_int_t **partner) {
    igraph_t *graph;
    igraph_vector_t weight_view;
    igraph_vector_bool_t type_view;
    SD_TRY(sd_igraph_graph(arena, ends, vertices, false, &graph));
    SD_TRY(sd_igraph_vector(arena, vertices, partner));
    igraph_vector_view(&weight_view, weights, igraph_ecount(graph));
    igraph_vector_bool_view(&type_view, is_column, vertices);
    /* With whole weights the solver needs no tolerance, and is exact. */
    return sd_igraph_status(
        igraph_maximum_bipartite_matching(graph, &type_view, NULL, NULL, *partner, &weight_view, 0));
}

sd_status sd_assign(sd_bid *bids, size_t *count, uint32_t row_count, uint32_t column_count) {
    SD_SCRATCH(scratch);
    bidder *rows, *columns;
    SD_TRY(SD_NEW(&scratch, rows, row_count));
    SD_TRY(SD_NEW(&scratch, columns, column_count));
    for (size_t i = 0; i < *count; i++) {
        rows[bids[i].row].bids++;
        columns[bids[i].column].bids++;
    }
    size_t contested = 0;
    for (size_t i = 0; i < *count; i++)
        contested += is_contested(&rows[bids[i].row], &columns[bids[i].column]);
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
        bidder *row = &rows[bids[i].row], *column = &columns[bids[i].column];
        if (!is_contested(row, column))
            continue;
        row->vertex = row->vertex ? row->vertex : ++vertices;
        column->vertex = column->vertex ? column->vertex : ++vertices;
        is_column[column->vertex - 1] = true;
        VECTOR(*ends)[2 * edge] = row->vertex - 1;
        VECTOR(*ends)[2 * edge + 1] = column->vertex - 1;
        weights[edge++] = bids[i].weight;
    }
    SD_TRY(solve(&scratch, ends, weights, is_column, vertices, &partner));

    size_t kept = 0;
    for (size_t i = 0; i < *count; i++) {
        uint32_t vertex = rows[bids[i].row].vertex;
        if (!vertex || VECTOR(*partner)[vertex - 1] + 1 == columns[bids[i].column].vertex)
            bids[kept++] = bids[i];
    }
    *count = kept;
    return SD_OK;
}
