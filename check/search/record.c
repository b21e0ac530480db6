#include "check/search/record.h"

#include "check/search/fair_lasso.h"
#include "check/search/lasso.h"
#include "check/search/run.h"

#include <string.h>

/* The visits allowed after the first goal, since there may be no end to better ones. */
enum { OPTIMISING_BUDGET = 2000000 };

static sd_status record_path(sd_search *search, sd_found found, const sd_path *path) {
    sd_finding *finding = search->finding;
    if (search->root == search->product->initial) /* otherwise the path extends the run that led to the root */
        finding->run = (sd_run){.loop = SD_NONE};
    finding->found = found;
    memcpy(search->end, search->root, search->region.width * sizeof *search->end);
    return sd_run_follow(search->result_arena, search->product, &search->region, path, search->end, &finding->run);
}

sd_status sd_search_record_node(sd_search *search, sd_found found, uint32_t node) {
    SD_SCRATCH(scratch);
    sd_path path = {0};
    SD_TRY(sd_region_path(&scratch, &search->region, node, &path));
    return record_path(search, found, &path);
}

sd_status sd_search_check_cycles(sd_search *search) {
    SD_SCRATCH(scratch);
    sd_path lasso = {0};
    search->next_cycle_check = SD_MAX(2 * search->finding->states, SD_FIRST_CYCLE_CHECK);
    SD_TRY(search->region.fair ? sd_region_fair_lasso(&scratch, &search->region, search->product, &lasso)
                               : sd_region_lasso(&scratch, &search->region, &lasso));
    if (!lasso.edges.count)
        return SD_OK;
    search->done = true;
    return record_path(search, SD_FOUND_CYCLE, &lasso);
}

sd_status sd_search_record_pending(sd_search *search) {
    uint32_t best = search->best;
    search->best = SD_NONE;
    if (best != SD_NONE)
        return sd_search_record_node(search, SD_FOUND_GOAL, best);
    return search->finding->found == SD_FOUND_NOTHING ? sd_search_check_cycles(search) : SD_OK;
}

void sd_search_note_goal(sd_search *search) {
    const sd_property *property = &search->product->problem->property;
    sd_finding *finding = search->finding;
    int32_t objective = search->product->objective;
    bool first = search->best == SD_NONE && finding->found == SD_FOUND_NOTHING;
    if (first || (property->maximise ? objective > finding->objective : objective < finding->objective)) {
        search->best = search->node;
        finding->objective = objective;
    }
    search->done = !property->objective;
    if (search->options.budget == UINT64_MAX)
        search->options.budget = finding->states + OPTIMISING_BUDGET;
}
