/* An error of MPI itself ends the job, as is its default. */
#include "cluster/ranks.h"

#include <limits.h>
#include <mpi.h>
#include <stdlib.h>

void sd_ranks_join(sd_ranks *out) {
    int own, count, on_machine;
    MPI_Comm machine;
    /* A rank that spins while it waits would hold up one that shares its core. */
    setenv("OMPI_MCA_mpi_yield_when_idle", "1", false);
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &own);
    MPI_Comm_size(MPI_COMM_WORLD, &count);
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_size(machine, &on_machine);
    MPI_Comm_free(&machine);
    *out = (sd_ranks){.own = (uint32_t)own, .count = (uint32_t)count, .on_machine = (uint32_t)on_machine};
}

/* ---- Failing together ---- */

static const uint64_t FAILED = UINT64_C(1) << 63;

static void describe_failure(sd_ranks *ranks, sd_status status, const sd_error *err, bool is_common) {
    if (status == SD_NO_MEMORY) {
        sd_error_set(&ranks->failure, NULL, "rank %u of %u ran out of memory", ranks->own, ranks->count);
        sd_error_note(&ranks->failure, "nothing was established; more machines, or a larger --max-memory, may do");
        return;
    }
    ranks->failure = *err;
    if (!is_common && ranks->own)
        sd_error_note(&ranks->failure, "this happened on rank %u of %u", ranks->own, ranks->count);
}

sd_status sd_ranks_agree(sd_ranks *ranks, sd_status status, const sd_error *err, uint64_t *flags) {
    if (ranks->has_failed)
        return SD_IO_ERROR;
    uint64_t bits = (flags ? *flags : 0) | (status != SD_OK ? FAILED : 0);
    sd_ranks_unite(&bits, 1);
    if (flags)
        *flags = bits;
    if (!(bits & FAILED))
        return SD_OK;
    uint64_t least[] = {status != SD_OK ? ranks->own : ranks->count, status != SD_OK};
    sd_ranks_least(least, SD_LENGTH(least));
    if (least[0] == ranks->own)
        describe_failure(ranks, status, err, least[1]);
    sd_ranks_broadcast((uint32_t)least[0], &ranks->failure, sizeof ranks->failure);
    ranks->has_failed = true;
    return SD_IO_ERROR;
}

void sd_ranks_leave(sd_ranks *ranks, sd_status status, const sd_error *err) {
    sd_error early;
    sd_error_set(&early, NULL, "a rank ended before the others; all must be given the same command and files");
    sd_ranks_agree(ranks, status == SD_OK ? SD_IO_ERROR : status, status == SD_OK ? &early : err, NULL);
    MPI_Finalize();
}

/* ---- Numbers ---- */

static void reduce(uint64_t *numbers, size_t count, MPI_Op operation) {
    MPI_Allreduce(MPI_IN_PLACE, numbers, (int)count, MPI_UINT64_T, operation, MPI_COMM_WORLD);
}

void sd_ranks_add(uint64_t *numbers, size_t count) {
    reduce(numbers, count, MPI_SUM);
}

void sd_ranks_least(uint64_t *numbers, size_t count) {
    reduce(numbers, count, MPI_MIN);
}

void sd_ranks_unite(uint64_t *bits, size_t count) {
    reduce(bits, count, MPI_BOR);
}

void sd_ranks_broadcast(uint32_t from, void *bytes, size_t size) {
    MPI_Bcast(bytes, (int)size, MPI_BYTE, (int)from, MPI_COMM_WORLD);
}

/* ---- Items ---- */

sd_status sd_traffic_new(sd_arena *arena, const sd_ranks *ranks, sd_traffic *out) {
    SD_TRY(SD_NEW(arena, out->sent, ranks->count));
    SD_TRY(SD_NEW(arena, out->received, ranks->count));
    SD_TRY(SD_NEW(arena, out->first_sent, ranks->count));
    return SD_NEW(arena, out->first_received, ranks->count);
}

static size_t find_starts(const int *counts, uint32_t ranks, int *starts) {
    size_t total = 0;
    for (uint32_t rank = 0; rank < ranks; total += (size_t)counts[rank++])
        starts[rank] = (int)SD_MIN(total, INT_MAX);
    return total;
}

bool sd_traffic_plan(const sd_ranks *ranks, sd_traffic *t) {
    MPI_Alltoall(t->sent, 1, MPI_INT, t->received, 1, MPI_INT, MPI_COMM_WORLD);
    find_starts(t->sent, ranks->count, t->first_sent);
    t->total_received = find_starts(t->received, ranks->count, t->first_received);
    return t->total_received < INT_MAX;
}

bool sd_traffic_plan_for_all(const sd_ranks *ranks, sd_traffic *t, size_t count) {
    for (uint32_t rank = 0; rank < ranks->count; rank++)
        t->sent[rank] = (int)count;
    bool fits = sd_traffic_plan(ranks, t);
    memset(t->first_sent, 0, ranks->count * sizeof *t->first_sent);
    return fits;
}

void sd_ranks_exchange(const sd_traffic *t, const void *sent, void *received, size_t size) {
    MPI_Datatype item;
    MPI_Type_contiguous((int)size, MPI_BYTE, &item);
    MPI_Type_commit(&item);
    MPI_Alltoallv(sent, t->sent, t->first_sent, item, received, t->received, t->first_received, item, MPI_COMM_WORLD);
    MPI_Type_free(&item);
}
