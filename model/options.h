/* How one input becomes an LTS. {0} is every default. */
#ifndef SD_MODEL_OPTIONS_H
#define SD_MODEL_OPTIONS_H

#include "base/arena.h"
#include "base/observer.h"

typedef enum { SD_POR_NONE, SD_POR_LOCAL, SD_POR_STUBBORN, SD_POR_SLEEP } sd_por;
typedef enum {
    SD_ENGINE_AUTO,
    SD_ENGINE_EXPLICIT,
    SD_ENGINE_STREAM,
    SD_ENGINE_SYMBOLIC,
    SD_ENGINE_INEQUALITIES,
    SD_ENGINE_FLOW
} sd_engine_kind;

/* Whether it visits no global state, and so can only check. */
static inline bool sd_is_prover(sd_engine_kind engine) {
    return engine >= SD_ENGINE_INEQUALITIES;
}

/* When guards and effects are compiled to native code: once that repays it; never; or all, while the search waits. */
typedef enum { SD_NATIVE_AUTO, SD_NATIVE_NEVER, SD_NATIVE_ALWAYS } sd_native_mode;

/* What a search took. Unlike its answer, this depends on the threads and the clock. */
typedef struct {
    double parallel_seconds;  /* in which several threads had work */
    uint64_t state_bytes;     /* of the stored states, with their table and all that is kept for each */
    uint64_t exchanged_bytes; /* between the ranks of a cluster */
    bool has_native_code, has_compressed;
} sd_profile;

/* Work that takes turns with an explicit search. The search calls it once for each power of two, from SD_FIRST_TURN on,
 * that its count of transitions passes. Any status but SD_OK ends the search with that status. */
typedef struct {
    sd_status (*take_turn)(void *context, uint64_t transitions, sd_error *err);
    void *context;
    bool takes_over; /* reaching the bound on memory then ends the search with SD_OVERTAKEN */
} sd_rival;

enum { SD_FIRST_TURN = 1 << 20 };

typedef struct {
    sd_names defines;    /* "NAME=VALUE"; the last for a name wins */
    const char *process; /* CSP#: "P(1)" */
    const char *config;  /* TLA+: the path of TLC's configuration */
    uint64_t cutoff;     /* CSP#: a count above it is ω; 0 for none */
    uint64_t unbounded;  /* CSP#: how many processes `|||{..}` stands for; 0 for ω */
    bool no_counters;
    bool reduce_variables; /* Promela: leave out what nothing reads, and zero dead locals */
    sd_names properties;   /* the texts of those that will be asked, whose variables that must keep */

    sd_names hide, visible, drop; /* globs over labels */
    sd_names observe;             /* globs over the variables that count as behaviour */
    sd_por por;
    sd_engine_kind engine;
    const sd_rival *rival;      /* may be NULL */
    struct sd_cluster *cluster; /* that takes the place of `stream` (gen/census.h); may be NULL */

    uint64_t max_states, max_depth, max_memory; /* 0: no bound, or most of the memory that the process may have */
    uint64_t threads;                           /* 0: one for each processor */
    sd_native_mode native;
    uint64_t seed;
    sd_profile *profile; /* is filled in; may be NULL */
    const sd_observer *observer;
} sd_gen_options;

/* As --engine spells it. */
const char *sd_engine_name(sd_engine_kind engine);
/* options->max_memory, within what the process may have; or three quarters of that. It bounds the whole process
 * (sd_memory_used). */
uint64_t sd_memory_bound(const sd_gen_options *options);
/* options->threads, or one for each processor. */
uint32_t sd_gen_threads(const sd_gen_options *options);

#endif
