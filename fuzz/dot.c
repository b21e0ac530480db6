/* The reader of .dot files. */
#include "fuzz/files.h"

FUZZ_SOURCE {
    return fuzz_file(arena, ".dot", source, err);
}
