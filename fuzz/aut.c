/* The reader of .aut files. */
#include "fuzz/files.h"

FUZZ_SOURCE {
    return fuzz_file(arena, ".aut", source, err);
}
