/* The reader of .fsm files. */
#include "fuzz/files.h"

FUZZ_SOURCE {
    return fuzz_file(arena, ".fsm", source, err);
}
