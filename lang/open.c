#include "lang/open.h"

#include "base/locate.h"
#include "base/text.h"
#include "lang/csp/csp.h"
#include "lang/dve/dve.h"
#include "lang/lts_file.h"
#include "lang/promela/promela.h"
#include "lts/builder.h"
#include "lts/format.h"

#include <string.h>

const sd_language *const sd_languages[] = {&sd_promela, &sd_dve, &sd_csp, NULL};

/* Exactly one is set, once the kind of an input is known. */
typedef struct {
    const sd_language *language;
    const sd_file_format *format;
} kind;

static kind kind_by_extension(const char *path) {
    for (const sd_language *const *language = sd_languages; *language; language++)
        for (const char *const *extension = (*language)->extensions; *extension; extension++)
            if (sd_has_extension(path, *extension))
                return (kind){.language = *language};
    return (kind){.format = sd_file_format_by_extension(path)};
}

static kind kind_by_content(const sd_source *source) {
    const sd_file_format *format = sd_file_format_by_content(source);
    for (const sd_language *const *language = sd_languages; !format && *language; language++)
        if ((*language)->recognises(source))
            return (kind){.language = *language};
    return (kind){.format = format};
}

static sd_status find_kind(const sd_source *source, kind *out, sd_error *err) {
    if (!source->text[strspn(source->text, " \t\n")])
        return sd_fail(err, SD_BAD_INPUT, source->name, "the file is empty");
    SD_SCRATCH(scratch);
    size_t packing = sd_has_extension(source->name, ".gz") ? strlen(".gz") : 0;
    const char *unpacked = sd_copy_text(&scratch, source->name, strlen(source->name) - packing);
    if (!unpacked)
        return SD_NO_MEMORY;
    *out = kind_by_extension(unpacked);
    if (!out->language && !out->format)
        *out = kind_by_content(source);
    if (out->language || out->format)
        return SD_OK;
    sd_error_set(err, source->name, "cannot tell what kind of file this is");
    sd_error_note(err, "a model ends in .pml, .csp or .dve, and an LTS file in .aut, .fsm, .dot or .gv");
    return SD_BAD_INPUT;
}

sd_input sd_input_of_lts(const sd_lts *lts) {
    return (sd_input){.name = lts->name, .lts = lts, .to_model = sd_lts_file_model};
}

/* An LTS of one state, which has terminated and so is no deadlock. */
sd_status sd_input_absent(sd_arena *arena, const char *name, sd_input *out) {
    static const uint8_t flags[] = {SD_STATE_TERMINATED};
    sd_builder builder = sd_builder_start(arena);
    sd_lts *lts;
    SD_TRY(sd_builder_finish(&builder, 1, 0, &lts));
    lts->name = name;
    lts->flags = flags;
    *out = sd_input_of_lts(lts);
    return SD_OK;
}

sd_status sd_input_from(sd_arena *arena, const sd_source *source, const sd_observer *observer, sd_input *out,
                        sd_error *err) {
    kind found;
    SD_TRY(find_kind(source, &found, err));
    if (found.language) {
        *out = (sd_input){.name = source->name, .language = found.language, .source = source};
        return SD_OK;
    }
    const sd_lts *lts;
    SD_TRY(sd_lts_read(arena, found.format, source, observer, &lts, err));
    *out = sd_input_of_lts(lts);
    return SD_OK;
}

sd_status sd_input_open(sd_arena *arena, const char *path, const sd_observer *observer, sd_input *out, sd_error *err) {
    SD_SCRATCH(text);
    const sd_source *source;
    SD_TRY(sd_source_fetch(&text, path, observer, &source, err));
    SD_TRY(sd_input_from(arena, source, observer, out, err));
    if (out->source)
        sd_arena_adopt(arena, &text);
    return SD_OK;
}
