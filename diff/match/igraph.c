#include "diff/match/igraph.h"

#include <pthread.h>

/* As process-wide as the state that it guards. */
static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;

typedef struct {
    igraph_error_handler_t *error;
    igraph_warning_handler_t *warning;
} handlers;

static void leave(void *resource) {
    const handlers *before = resource;
    igraph_set_error_handler(before->error);
    igraph_set_warning_handler(before->warning);
    pthread_mutex_unlock(&lock);
}

sd_status sd_igraph_enter(sd_arena *arena) {
    handlers *before;
    SD_TRY(SD_NEW(arena, before, 1));
    pthread_mutex_lock(&lock);
    before->error = igraph_set_error_handler(igraph_error_handler_ignore);
    before->warning = igraph_set_warning_handler(igraph_warning_handler_ignore);
    return sd_defer(arena, leave, before);
}

static void destroy_vector(void *vector) {
    igraph_vector_int_destroy(vector);
}

sd_status sd_igraph_vector(sd_arena *arena, size_t count, igraph_vector_int_t **out) {
    SD_TRY(SD_NEW(arena, *out, 1));
    SD_TRY(sd_igraph_status(igraph_vector_int_init(*out, (igraph_integer_t)count)));
    return sd_defer(arena, destroy_vector, *out);
}

static void destroy_graph(void *graph) {
    igraph_destroy(graph);
}

sd_status sd_igraph_graph(sd_arena *arena, const igraph_vector_int_t *ends, size_t vertices, bool directed,
                          igraph_t **out) {
    SD_TRY(SD_NEW(arena, *out, 1));
    SD_TRY(sd_igraph_status(igraph_create(*out, ends, (igraph_integer_t)vertices, directed)));
    return sd_defer(arena, destroy_graph, *out);
}
