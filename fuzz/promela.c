/* The preprocessor and reader of Promela, and the first states of what they read, with and without a reduction. */
#include "lang/promela/promela.h"

#include "fuzz/models.h"

FUZZ_SOURCE {
    return fuzz_language(arena, &sd_promela, source, 0, err);
}
