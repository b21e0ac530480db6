/* The reader of CSP#, and the first states of what it reads, with and without a reduction. */
#include "lang/csp/csp.h"

#include "fuzz/fuzz.h"
#include "gen/explicit/explore.h"

#include <string.h>

FUZZ_SOURCE {
    if (strstr(source->text, "include")) /* a finding must not depend on other files */
        return SD_OK;
    sd_gen_options options = {.max_states = 50, .threads = 1, .cutoff = source->length % 3};
    const sd_model *model;
    SD_TRY(sd_csp.load(arena, source, &options, &model, err));
    for (uint32_t i = 0; i < model->assertion_count; i++) {
        const sd_property *p = &model->assertions[i];
        sd_atom atom;
        if (p->argument) /* a formula is no atom, but it must be refused cleanly */
            model->ops->compile(model, arena, &(sd_source){"assertion", p->argument, strlen(p->argument)}, true, &atom,
                                err);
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
