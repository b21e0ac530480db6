/* The reader of DVE, and the first states of what it reads, with and without a reduction. */
#include "lang/dve/dve.h"

#include "fuzz/models.h"

FUZZ_SOURCE {
    return fuzz_language(arena, &sd_dve, source, 0, err);
}
