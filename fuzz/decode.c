/* Whatever the bytes, a decoded text is what sd_source promises. */
#include "base/text.h"
#include "fuzz/fuzz.h"

#include <string.h>

FUZZ_SOURCE {
    (void)arena;
    (void)err;
    REQUIRE(strlen(source->text) == source->length && !strchr(source->text, '\r'));
    for (size_t at = 0, size; at < source->length; at += size) {
        size = sd_utf8_size(source->text + at, source->length - at);
        REQUIRE(size);
    }
    return SD_OK;
}
