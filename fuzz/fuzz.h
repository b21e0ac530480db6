/* What a fuzz target includes. It is the body of one of the two macros, and aborts where a promise is broken. */
#ifndef SD_FUZZ_FUZZ_H
#define SD_FUZZ_FUZZ_H

#include "base/read.h"

#include <stdio.h>
#include <stdlib.h>

#define REQUIRE(condition) ((condition) ? (void)0 : (fprintf(stderr, "broken promise: %s\n", #condition), abort()))

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Any failure is fine, so long as it says why. */
static inline int fuzz_finish(sd_status status, const sd_error *err) {
    REQUIRE(status == SD_OK || status == SD_NO_MEMORY || *err->message);
    return 0;
}

/* FUZZ_BYTES { ... } is a function of `arena`, `data`, `size` and `err` that returns a status. */
#define FUZZ_BYTES                                                                                 \
    static sd_status fuzz_bytes(sd_arena *arena, const uint8_t *data, size_t size, sd_error *err); \
    int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {                                 \
        SD_SCRATCH(arena);                                                                         \
        sd_error err = {0};                                                                        \
        return fuzz_finish(fuzz_bytes(&arena, data, size, &err), &err);                            \
    }                                                                                              \
    static sd_status fuzz_bytes(sd_arena *arena, const uint8_t *data, size_t size, sd_error *err)

/* FUZZ_SOURCE { ... } is one of `arena`, `source` and `err`, where `source` is the bytes, decoded. */
#define FUZZ_SOURCE                                                                        \
    static sd_status fuzz_source(sd_arena *arena, const sd_source *source, sd_error *err); \
    FUZZ_BYTES {                                                                           \
        const sd_source *source;                                                           \
        SD_TRY(sd_source_decode(arena, "fuzzed", data, size, &source, err));               \
        return fuzz_source(arena, source, err);                                            \
    }                                                                                      \
    static sd_status fuzz_source(sd_arena *arena, const sd_source *source, sd_error *err)

#endif
