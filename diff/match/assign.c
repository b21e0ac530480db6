#include "diff/match/assign.h"

#include "diff/match/igraph.h"

sd_status sd_assign(sd_bid *bids, size_t *count, uint32_t rows, uint32_t columns) {
    if (*count < 2)
        return SD_OK;
    SD_SCRATCH(scratch);
    size_t vertices = (size_t)rows + columns;
    igraph_vector_int_t *ends, *partner;
    igraph_real_t *weights;
    igraph_bool_t *is_column;
    igraph_t *graph;
    SD_TRY(sd_igraph_enter(&scratch));
    SD_TRY(sd_igraph_vector(&scratch, 2 * *count, &ends));
    SD_TRY(sd_igraph_vector(&scratch, vertices, &partner));
    SD_TRY(SD_NEW(&scratch, weights, *count));
    SD_TRY(SD_NEW(&scratch, is_column, vertices));
    for (size_t i = 0; i < *count; i++) {
        VECTOR(*ends)[2 * i] = bids[i].row;
        VECTOR(*ends)[2 * i + 1] = rows + bids[i].column;
        weights[i] = bids[i].weight;
    }
    for (size_t vertex = rows; vertex < vertices; vertex++)
        is_column[vertex] = true;
    SD_TRY(sd_igraph_graph(&scratch, ends, vertices, false, &graph));

    /* With whole weights the solver needs no tolerance, and is exact. */
    igraph_vector_t weight_view;
    igraph_vector_bool_t type_view;
    igraph_vector_view(&weight_view, weights, (igraph_integer_t)*count);
    igraph_vector_bool_view(&type_view, is_column, (igraph_integer_t)vertices);
    SD_TRY(
        sd_igraph_status(igraph_maximum_bipartite_matching(graph, &type_view, NULL, NULL, partner, &weight_view, 0)));

    size_t kept = 0;
    for (size_t i = 0; i < *count; i++)
        if (VECTOR(*partner)[bids[i].row] == rows + bids[i].column)
            bids[kept++] = bids[i];
    *count = kept;
    return SD_OK;
}
