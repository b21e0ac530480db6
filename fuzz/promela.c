/* The preprocessor and reader of Promela, and the first states of what they read, with and without a reduction. */
#include "lang/promela/promela.h"

#include "fuzz/fuzz.h"
#include "gen/explicit/explore.h"

#include <string.h>

FUZZ_SOURCE {
    if (strstr(source->text, "include")) /* a finding must not depend on other files */
        return SD_OK;
    sd_gen_options options = {.max_states = 50, .threads = 1};
    const sd_model *model;
    SD_TRY(sd_promela.load(arena, source, &options, &model, err));
    for (uint32_t i = 0; i < model->assertion_count; i++) {
        const sd_property *p = &model->assertions[i];
        sd_atom atom;
        if (p->argument) /* a formula is no atom, but it must be refused cleanly */
            sd_compile_at(arena, model, p->argument, (sd_span){0}, false, &atom, err);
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
