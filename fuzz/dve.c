/* The reader of DVE, and the first states of what it reads, with and without a reduction. */
#include "lang/dve/dve.h"

#include "fuzz/fuzz.h"
#include "gen/explicit/explore.h"

#include <string.h>

FUZZ_SOURCE {
    sd_gen_options options = {.max_states = 50, .threads = 1};
    const sd_model *model;
    SD_TRY(sd_dve.load(arena, source, &options, &model, err));
    for (const sd_property *p = model->assertions; p < model->assertions + model->assertion_count; p++) {
        sd_atom atom;
        if (p->argument)
            SD_TRY(model->ops->compile(model, arena, &(sd_source){"assertion", p->argument, strlen(p->argument)}, false,
                                       &atom, err));
    }
    sd_size full, reduced;
    sd_lts *lts;
    SD_TRY(sd_explore(arena, model, &options, &full, &lts, err));
    for (options.por = SD_POR_LOCAL; full.complete && options.por <= SD_POR_SLEEP; options.por++) {
        SD_TRY(sd_explore(arena, model, &options, &reduced, NULL, err));
        REQUIRE(!reduced.complete || reduced.deadlocks == full.deadlocks);
    }
    return SD_OK;
}
