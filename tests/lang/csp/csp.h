/* What the tests of CSP# share. */
#ifndef SD_TESTS_LANG_CSP_CSP_H
#define SD_TESTS_LANG_CSP_CSP_H

#include "lang/csp/csp.h"

#include "base/hash.h"
#include "base/text.h"
#include "gen/explicit/explore.h"
#include "lang/csp/run/model.h"
#include "tests/support/exploration.h"
#include "tests/support/test.h"

static inline const sd_source *csp_source(sd_arena *memory, const char *text) {
    sd_source *source = sd_alloc(memory, 1, sizeof *source);
    *source = (sd_source){"m.csp", text, strlen(text)};
    return source;
}

/* One thread, unless the options say otherwise. */
static inline sd_status csp_try(sd_arena *memory, const char *text, sd_gen_options options, sd_lts **out) {
    const sd_model *model;
    sd_size size;
    options.threads = SD_MAX(options.threads, 1);
    SD_TRY(sd_csp.load(memory, csp_source(memory, text), &options, &model, err));
    return sd_explore(memory, model, &options, &size, out, err);
}

static inline sd_lts *csp_lts(sd_arena *memory, const char *text, sd_gen_options options) {
    sd_lts *lts;
    ck_assert_msg(csp_try(memory, text, options, &lts) == SD_OK, "%s: %s\n%.1500s", err->place, err->message, text);
    return lts;
}

/* A composition inside a term is stepped leaf by leaf only once its component has many terms. Tries it at once. */
static inline void csp_assert_leaves_agree(sd_arena *memory, const char *text, sd_gen_options options) {
    const char *shown[2];
    for (int by_leaves = 0; by_leaves < 2; by_leaves++) {
        const sd_model *model;
        assert_ok(sd_csp.load(memory, csp_source(memory, text), &options, &model, err));
        ((csp_model *)model)->first_nested = by_leaves ? 0 : INT32_MAX;
        shown[by_leaves] = exploration_text(memory, model, 300);
    }
    ck_assert_msg(strcmp(shown[0], shown[1]) == 0, "%s", text);
}

static inline uint64_t csp_step_hash(const char *label, uint64_t target) {
    return sd_hash_next(sd_hash_text(label), target);
}

/* A hash of a set of steps, in which repeats do not count. */
static inline uint64_t csp_set_hash(const uint64_t *steps, size_t count) {
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        size_t first = 0;
        while (steps[first] != steps[i])
            first++;
        sum += first == i ? steps[i] : 0;
    }
    return sum;
}

/* Equal for two LTSs if they are strongly bisimilar for 40 steps. */
static inline uint64_t csp_behaviour(const sd_lts *lts) {
    SD_SCRATCH(scratch);
    uint64_t *states = sd_alloc(&scratch, lts->state_count, sizeof *states);
    uint64_t *steps = sd_alloc(&scratch, lts->edge_count, sizeof *steps);
    for (int depth = 0; depth < 40; depth++) {
        for (uint32_t e = 0; e < lts->edge_count; e++)
            steps[e] = csp_step_hash(lts->labels[lts->edges[e].label], states[lts->edges[e].target]);
        for (uint32_t s = 0; s < lts->state_count; s++)
            states[s] = csp_set_hash(steps + lts->first_edge[s], sd_lts_degree(lts, s));
    }
    return states[lts->initial];
}

#endif
