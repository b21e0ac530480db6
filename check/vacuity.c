#include "check/vacuity.h"

#include "check/search/search.h"

/* A formula can be settled in a few states while its premise leads through all of a huge model. */
enum { LEAST_BUDGET = 100000, BUDGET_FACTOR = 4 };

/* A search that fails, as by a run-time error that the formula's own search did not reach, leaves the answer open. */
static sd_status never_holds(const sd_problem *problem, const sd_ltl_premise *premise, const sd_search_options *options,
                             sd_answer *out) {
    SD_SCRATCH(scratch);
    sd_problem never = *problem;
    sd_finding finding;
    sd_error err = {0};
    *out = SD_UNKNOWN;
    never.accepting = NULL;
    sd_status status = sd_ltl_premise_never_holds(&scratch, &problem->formula, premise, &never.formula);
    if (status == SD_OK)
        status = sd_search_run(&scratch, &never, options, &finding, &err);
    if (status != SD_OK)
        return status == SD_NO_MEMORY ? status : SD_OK;
    if (finding.found == SD_FOUND_NOTHING && finding.gap == SD_GAP_NONE)
        *out = SD_YES;
    if ((finding.found == SD_FOUND_GOAL || finding.found == SD_FOUND_CYCLE) && !sd_may_be_spurious(&finding.run))
        *out = SD_NO;
    return SD_OK;
}

sd_status sd_check_vacuity(const sd_problem *problem, sd_search_options options, uint64_t states, sd_vacuity *out) {
    const sd_formula *formula = &problem->formula;
    options.budget = options.budget ? options.budget : SD_MAX(LEAST_BUDGET, BUDGET_FACTOR * states);
    options.prefix_only = true;
    *out = (sd_vacuity){formula->premise_count ? SD_NO : SD_UNKNOWN, NULL};
    for (uint32_t i = 0; i < formula->premise_count && out->vacuous != SD_YES; i++) {
        sd_answer never;
        SD_TRY(never_holds(problem, &formula->premises[i], &options, &never));
        if (never != SD_NO)
            *out = (sd_vacuity){never, never == SD_YES ? formula->premises[i].text : NULL};
    }
    return SD_OK;
}
