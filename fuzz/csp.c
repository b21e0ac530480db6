/* The reader of CSP#, and the first states of what it reads, with and without a reduction. */
#include "lang/csp/csp.h"

#include "fuzz/models.h"

FUZZ_SOURCE {
    return fuzz_language(arena, &sd_csp, source, (uint32_t)(source->length % 3), err);
}
