/* The target for a file format: what it reads can be written in every format, and reads back the same. */
#ifndef SD_FUZZ_FILES_H
#define SD_FUZZ_FILES_H

#include "base/hash.h"
#include "fuzz/fuzz.h"
#include "lts/format.h"

#include <string.h>

enum { MOST_REWRITTEN_STATES = 200 };

static uint64_t text_hash(const char *text) {
    return text ? sd_hash_bytes(text, strlen(text)) : 0;
}

/* Of the labels and, if asked, the attributes, around each state; it does not depend on their order. */
static uint64_t fingerprint(const sd_lts *lts, bool attributes) {
    uint64_t sum = 0;
    for (uint32_t s = 0; s < lts->state_count; s++) {
        uint64_t state = s == lts->initial;
        for (SD_EACH_EDGE(e, lts, s))
            state +=
                sd_hash_next(text_hash(lts->labels[lts->edges[e].label]), sd_lts_degree(lts, lts->edges[e].target));
        for (uint32_t a = 0; attributes && a < lts->attribute_count; a++)
            state += sd_hash_next(lts->attributes[a].kind, text_hash(sd_value_at(&lts->attributes[a], s)->text));
        sum += sd_mix(state + 1);
    }
    return sum;
}

static sd_status rewrite(sd_arena *arena, const sd_lts *lts, const char *extension, bool attributes, sd_error *err) {
    const sd_file_format *format = sd_file_format_by_extension(extension);
    char *text;
    sd_source source = {.name = extension};
    FILE *file = open_memstream(&text, &source.length);
    REQUIRE(file);
    sd_status status = format->write(lts, file, err);
    fclose(file);
    SD_TRY(sd_defer(arena, free, text));
    SD_TRY(status);
    source.text = text;
    const sd_lts *copy;
    REQUIRE(sd_file_format_by_content(&source) == format);
    REQUIRE(sd_lts_read(arena, format, &source, NULL, &copy, err) == SD_OK);
    REQUIRE(fingerprint(copy, attributes) == fingerprint(lts, attributes));
    return SD_OK;
}

static sd_status fuzz_file(sd_arena *arena, const char *extension, const sd_source *source, sd_error *err) {
    const sd_lts *lts;
    sd_file_format_by_content(source);
    SD_TRY(sd_lts_read(arena, sd_file_format_by_extension(extension), source, NULL, &lts, err));
    if (lts->state_count > MOST_REWRITTEN_STATES)
        return SD_OK;
    SD_TRY(rewrite(arena, lts, ".aut", false, err));
    SD_TRY(rewrite(arena, lts, ".dot", true, err));
    return rewrite(arena, lts, ".fsm", true, err);
}

#endif
