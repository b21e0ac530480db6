/* The target for a language: its assertions' atoms compile or are refused, and no reduction changes its deadlocks. */
#ifndef SD_FUZZ_MODELS_H
#define SD_FUZZ_MODELS_H

#include "fuzz/fuzz.h"
#include "gen/explicit/explore.h"

#include <string.h>

enum { MOST_EXPLORED_STATES = 50 };

static sd_status fuzz_language(sd_arena *arena, const sd_language *language, const sd_source *source, uint32_t cutoff,
                               sd_error *err) {
    if (strstr(source->text, "include")) /* a finding must not depend on other files */
        return SD_OK;
    sd_gen_options options = {.max_states = MOST_EXPLORED_STATES, .threads = 1, .cutoff = cutoff};
    const sd_model *model;
    SD_TRY(language->load(arena, source, &options, &model, err));
    for (uint32_t i = 0; i < model->assertion_count; i++) {
        const char *argument = model->assertions[i].argument;
        sd_atom atom;
        if (argument) /* a formula is no atom, but it must be refused cleanly */
            sd_compile_at(arena, model, argument, (sd_span){0}, true, &atom, err);
    }
    sd_size full, reduced;
    sd_lts *lts;
    SD_TRY(sd_explore(arena, model, &options, &full, &lts, err));
    /* With a hidden variable, what is reached depends on the order of the search. */
    for (options.por = SD_POR_LOCAL; full.complete && !model->hidden_count && options.por <= SD_POR_SLEEP;
         options.por++) {
        SD_TRY(sd_explore(arena, model, &options, &reduced, NULL, err));
        REQUIRE(!reduced.complete || reduced.deadlocks == full.deadlocks);
    }
    return SD_OK;
}

#endif
