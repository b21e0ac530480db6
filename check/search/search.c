/* One search from start to finish: runs the loop, and then prepares the run that it found for a reader. */
#include "check/search/search.h"

#include "base/memory.h"
#include "check/ltl/tableau.h"
#include "check/property/fairness.h"
#include "check/property/monitors.h"
#include "check/search/loop.h"
#include "check/search/run.h"

enum {
    ENDING_BUDGET = 100000,
    /* The process may always grow by this much, so that a small bound limits only what a search stores. */
    LEAST_GROWTH = 64 << 20,
};

/* Extends a bad prefix of a formula to a cycle or a stuck state, so that the counterexample is a whole run. */
static sd_status complete_run(sd_arena *arena, sd_product *product, sd_search_options options, int32_t *root,
                              sd_finding *finding) {
    SD_SCRATCH(scratch);
    static const sd_search_kind kinds[] = {SD_SEARCH_BFS, SD_SEARCH_DFS};
    size_t steps = finding->run.choices.count;
    int32_t *end;
    SD_TRY(SD_NEW(&scratch, end, product->width));
    root[SD_MONITOR_STATE] = SD_TABLEAU_DONE;
    if (product->problem->fairness) /* only with all of a state's moves can a cycle be shown fair */
        product->concrete = product->unreduced = true;
    options = (sd_search_options){.budget = ENDING_BUDGET, .max_memory = options.max_memory, .stop = options.stop};
    sd_finding rest = {.run = finding->run};
    for (size_t k = 0; k < SD_LENGTH(kinds) && rest.found == SD_FOUND_NOTHING; k++) {
        options.kind = kinds[k];
        rest = (sd_finding){.run = rest.run};
        SD_TRY(sd_search_from(arena, product, root, &options, &rest, end));
    }
    bool whole = rest.found == SD_FOUND_CYCLE;
    finding->run.choices = rest.run.choices;
    finding->run.choices.count = whole ? rest.run.choices.count : steps;
    finding->run.loop = rest.run.loop;
    const char *lack = whole                        ? ""
                       : product->problem->fairness ? "; no fair cycle or deadlock was found to end the trace with"
                                                    : "; no cycle or deadlock was found to end the trace with";
    if (!steps)
        return sd_format(arena, &finding->ending, "it fails in the initial state, whatever follows%s", lack);
    return sd_format(arena, &finding->ending, "it has failed after %s step%s, whatever follows%s",
                     sd_grouped(steps).text, sd_plural(steps), lack);
}

static sd_status explain_goal(sd_arena *arena, sd_product *product, const int32_t *goal, sd_finding *finding) {
    sd_text text = {.arena = arena};
    SD_TRY(sd_product_expand(product, goal));
    product->monitor->explain(product, goal, &text);
    return sd_text_finish(&text, &finding->ending);
}

/* `end` is the node at which the run ends. */
static sd_status finish(sd_arena *arena, sd_product *product, const sd_search_options *options, int32_t *end,
                        sd_finding *out) {
    const sd_problem *problem = product->problem;
    out->met_abstract = product->met_abstract;
    out->events_met = product->events_met;
    if (out->found == SD_FOUND_GOAL && product->monitor->explain)
        SD_TRY(explain_goal(arena, product, end, out));
    if (out->found == SD_FOUND_GOAL && problem->property.kind == SD_LTL && !options->prefix_only)
        SD_TRY(complete_run(arena, product, *options, end, out));
    SD_TRY(sd_run_fold(product, &out->run));
    sd_move starved = {.label = SD_NONE};
    if (problem->fairness && !product->concrete)
        SD_TRY(sd_find_starved(problem->model, sd_list_of(&out->run.choices), out->run.loop, problem->fairness,
                               SD_CERTAINLY_FAIR, &starved, product->err));
    out->run.maybe_unfair = starved.label != SD_NONE;
    return SD_OK;
}

sd_status sd_search_run(sd_arena *arena, const sd_problem *problem, const sd_search_options *options, sd_finding *out,
                        sd_error *err) {
    SD_SCRATCH(scratch);
    sd_product *product;
    int32_t *end;
    *out = (sd_finding){.kind = options->kind, .run.loop = SD_NONE};
    SD_TRY(sd_product_new(&scratch, problem, sd_monitor_for(problem->property.kind), err, &product));
    SD_TRY(SD_NEW(&scratch, end, product->width));
    product->concrete = options->concrete;
    product->breadth_first = options->kind == SD_SEARCH_BFS;
    product->max_states = options->max_states ? options->max_states : UINT64_MAX;
    product->max_memory = options->max_memory / 2;
    SD_TRY(sd_search_from(arena, product, product->initial, options, out, end));
    return finish(arena, product, options, end, out);
}

sd_status sd_search_along(sd_arena *arena, const sd_problem *problem, const sd_search_options *options, sd_list choices,
                          sd_finding *out, sd_error *err) {
    SD_SCRATCH(scratch);
    sd_product *product;
    int32_t *end;
    *out = (sd_finding){.run.loop = SD_NONE};
    SD_TRY(sd_product_new(&scratch, problem, sd_monitor_for(problem->property.kind), err, &product));
    SD_TRY(SD_NEW(&scratch, end, product->width));
    SD_TRY(sd_run_until_goal(arena, product, choices, end, out));
    return finish(arena, product, options, end, out);
}

sd_search_options sd_search_options_from(const sd_gen_options *gen, const sd_check_options *options) {
    uint64_t memory = sd_memory_bound(gen), least = sd_memory_used() + LEAST_GROWTH;
    return (sd_search_options){.kind = options->search,
                               .seed = gen->seed,
                               .budget = options->budget,
                               .max_states = gen->max_states,
                               .max_depth = gen->max_depth,
                               .max_memory = memory,
                               .max_resident = SD_MAX(memory, least),
                               .observer = gen->observer};
}
