#include "check/hardness.h"

#include "base/hash.h"
#include "base/team.h"
#include "base/text.h"
#include "check/search/search.h"
#include "model/replay.h"

#include <math.h>

enum { DEFAULT_TRIALS = 200, MAX_TRIALS = 1000000000, DEFAULT_WALK = 1000, DEFAULT_BUDGET = 100000 };

/* The counts of one thread. */
typedef struct {
    uint64_t hits, states;
    uint32_t failed_trial;
} tally;

typedef struct {
    const sd_problem *problem;
    sd_search_options options;
    const sd_observer *observer;
    tally *tallies;
    atomic_uint_fast64_t visited;
} experiment;

static sd_status search(sd_arena *arena, const experiment *x, uint32_t trial, sd_finding *finding, sd_error *err) {
    sd_search_options options = x->options;
    options.seed = sd_hash_next(options.seed, trial);
    return sd_search_run(arena, x->problem, &options, finding, err);
}

static sd_status run_trial(void *context, uint32_t trial, uint32_t thread) {
    experiment *x = context;
    tally *t = &x->tallies[thread];
    SD_SCRATCH(scratch);
    sd_finding finding;
    sd_error err;
    sd_status status = search(&scratch, x, trial, &finding, &err);
    if (status != SD_OK || finding.found == SD_FOUND_ERROR) {
        t->failed_trial = trial;
        return status == SD_OK ? SD_RUN_ERROR : status;
    }
    if (finding.found != SD_FOUND_NOTHING) {
        t->hits++;
        t->states += finding.states;
    }
    sd_progress(x->observer, "sampling", atomic_fetch_add(&x->visited, finding.states) + finding.states);
    return SD_OK;
}

/* Repeats the first trial that failed. The model can describe a trace only now that no other thread is running it. */
static sd_status report_failure(const experiment *x, uint32_t threads, sd_error *err) {
    SD_SCRATCH(scratch);
    uint32_t trial = SD_NONE;
    for (uint32_t i = 0; i < threads; i++)
        trial = SD_MIN(trial, x->tallies[i].failed_trial);
    sd_finding finding;
    sd_trace trace;
    SD_TRY(search(&scratch, x, trial, &finding, err));
    SD_TRY(sd_replay(&scratch, x->problem->model, finding.run.choices.at, (uint32_t)finding.run.choices.count, &trace,
                     err));
    sd_error_add_trace(err, &trace);
    return SD_RUN_ERROR;
}

static void summarise(const tally *tallies, uint32_t threads, uint64_t trials, sd_density *out) {
    uint64_t states = 0;
    for (uint32_t i = 0; i < threads; i++) {
        out->hits += tallies[i].hits;
        states += tallies[i].states;
    }
    const double z = 1.959964, n = (double)trials, p = (double)out->hits / n;
    double centre = p + z * z / (2 * n), half_width = z * sqrt(p * (1 - p) / n + z * z / (4 * n * n));
    out->density = p;
    out->low = out->hits ? (centre - half_width) / (1 + z * z / n) : 0;
    out->high = out->hits < trials ? (centre + half_width) / (1 + z * z / n) : 1;
    out->mean_states = out->hits ? (double)states / (double)out->hits : 0;
}

static sd_status measure(experiment *x, uint32_t threads, uint64_t trials, sd_density *out, sd_error *err) {
    for (uint32_t i = 0; i < threads; i++)
        x->tallies[i] = (tally){.failed_trial = SD_NONE};
    sd_status status = sd_parallel(threads, (uint32_t)trials, run_trial, x);
    if (status == SD_OK)
        summarise(x->tallies, threads, trials, out);
    return status == SD_OK || status == SD_NO_MEMORY ? status : report_failure(x, threads, err);
}

sd_status sd_hardness_estimate(sd_arena *arena, const sd_input *input, const sd_gen_options *gen,
                               const sd_check_options *options, uint64_t trials, sd_hardness *out, sd_error *err) {
    SD_SCRATCH(scratch);
    sd_problems problems;
    if (trials > MAX_TRIALS)
        return sd_fail(err, SD_BAD_INPUT, NULL, "--trials can be at most %s", sd_grouped(MAX_TRIALS).text);
    SD_TRY(sd_problems_new(arena, input, gen, options, &problems, err));
    if (problems.count > 1)
        return sd_fail(err, SD_BAD_INPUT, input->name,
                       options->asked.count > 1 ? "%zu properties were given: give one at a time"
                       : problems.at->assertion
                           ? "the model has %zu assertions: choose one with --assertion N"
                           : "the model has %zu properties: choose --deadlock, --asserts or --assertion NAME",
                       problems.count);
    *out = (sd_hardness){.property = problems.at->property,
                         .fairness = problems.at->fairness,
                         .notes = problems.at->notes,
                         .trials = trials ? trials : DEFAULT_TRIALS,
                         .walks.limit = gen->max_depth ? gen->max_depth : DEFAULT_WALK,
                         .rdfs.limit = options->budget ? options->budget : DEFAULT_BUDGET};
    problems.at->property.objective = NULL; /* any goal will do */

    uint32_t threads = sd_gen_threads(gen);
    experiment x = {.problem = problems.at, .options = sd_search_options_from(gen, options), .observer = gen->observer};
    SD_TRY(SD_NEW(&scratch, x.tallies, threads));
    x.options.max_memory /= threads;
    x.options.observer = NULL;
    x.options.trial = x.options.prefix_only = x.options.concrete = true;
    x.options.kind = SD_SEARCH_WALK;
    x.options.budget = out->walks.limit + 1;
    SD_TRY(measure(&x, threads, out->trials, &out->walks, err));
    x.options.kind = SD_SEARCH_RDFS;
    x.options.budget = out->rdfs.limit;
    return measure(&x, threads, out->trials, &out->rdfs, err);
}
