/* Checking properties, on the fly. */
#ifndef SD_CHECK_CHECK_H
#define SD_CHECK_CHECK_H

#include "base/answer.h"
#include "base/count.h"
#include "check/options.h"
#include "lts/trace.h"
#include "model/input.h"

typedef enum { SD_VERDICT_UNKNOWN, SD_VALID, SD_INVALID } sd_verdict;

static inline const char *sd_verdict_name(sd_verdict verdict) {
    return verdict == SD_VALID ? "valid" : verdict == SD_INVALID ? "invalid" : "unknown";
}

typedef struct {
    sd_property property;
    uint32_t assertion;   /* its number in the model, from 1; 0 if the options gave the property */
    sd_fairness fairness; /* none, unless the property is temporal */
    sd_verdict verdict;
    /* The counterexample, the path to a goal, or NULL. With an unknown verdict it holds ω, or may be unfair. */
    const sd_trace *trace;
    bool shortest;         /* no trace with fewer steps would do */
    sd_names notes;        /* for a person: how the trace ends, why it is unknown, why nothing was reduced, ... */
    sd_answer vacuous;     /* a valid formula holds only because a premise never does; unknown if that was not tried */
    const char *unreduced; /* why nothing was reduced, if a reduction was asked for; else NULL */
    bool uncounted;        /* fairness turned counting off */
    bool is_conditional;   /* it rests on a proof that covers only the runs without a run-time error */
    bool has_objective;
    int32_t objective;     /* `reaches ... with min(e)`: e at the end of the trace */
    sd_engine_kind engine; /* that answered; never SD_ENGINE_AUTO */
    sd_search_kind search; /* under `explicit`; of a portfolio, the member that answered */
    /* Visited. A census that stopped early gives the states that it had reached, and counts no transitions. A prover
     * visits none. */
    sd_count states, transitions;
    bool counts_transitions;
} sd_result;

/* The search that answered, or else the engine. */
static inline const char *sd_result_method(const sd_result *result) {
    return result->engine > SD_ENGINE_EXPLICIT ? sd_engine_name(result->engine) : sd_search_name(result->search);
}

typedef SD_VEC(sd_result) sd_results;

/* Appends a result for each property. A bound or budget that is reached gives an unknown verdict, not an error.
 * gen->engine says who checks. If it names an engine that cannot check one of the properties, none is checked. */
sd_status sd_check(sd_arena *arena, const sd_input *input, const sd_gen_options *gen, const sd_check_options *options,
                   sd_results *out, sd_error *err);

#endif
