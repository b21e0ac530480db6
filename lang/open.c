#include "lang/open.h"

#include "base/locate.h"
#include "base/text.h"
#include "lang/csp/csp.h"
#include "lang/dve/dve.h"
#include "lang/foreign.h"
#include "lang/lts_file.h"
#include "lang/promela/promela.h"
#include "lang/tla/tla.h"
#include "lts/builder.h"
#include "lts/format.h"

#include <string.h>

const sd_language *const sd_languages[] = {&sd_promela, &sd_dve, &sd_csp, NULL};

/* Exactly one is set, once the kind of an input is known. */
typedef struct {
    const sd_language *language;
    const sd_file_format *format;
    bool is_tla;
} kind;

static const sd_gen_options no_options;

static bool is_known(kind k) {
    return k.language || k.format || k.is_tla;
}

static kind kind_by_extension(const char *path) {
    for (const sd_language *const *language = sd_languages; *language; language++)
        for (const char *const *extension = (*language)->extensions; *extension; extension++)
            if (sd_has_extension(path, *extension))
                return (kind){.language = *language};
    return (kind){.format = sd_file_format_by_extension(path), .is_tla = sd_has_extension(path, ".tla")};
}

static kind kind_by_content(const sd_source *source) {
    const sd_file_format *format = sd_file_format_by_content(source);
    if (!format && sd_tla_recognises(source))
        return (kind){.is_tla = true};
    for (const sd_language *const *language = sd_languages; !format && *language; language++)
        if ((*language)->recognises(source))
            return (kind){.language = *language};
    return (kind){.format = format};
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

static sd_status open_as(sd_arena *arena, kind k, const sd_source *source, const sd_gen_options *options, sd_input *out,
                         sd_error *err) {
    if (k.language) {
        *out = (sd_input){.name = source->name, .language = k.language, .source = source};
        return SD_OK;
    }
    const sd_lts *lts;
    SD_TRY(k.is_tla ? sd_tla_explore(arena, source, options, &lts, err)
                    : sd_lts_read(arena, k.format, source, options->observer, &lts, err));
    *out = sd_input_of_lts(lts);
    out->is_tla = k.is_tla;
    return SD_OK;
}

/* With the extension of another tool, only a sound LTS file is read: its text may well resemble one of our languages.
 * Nothing resembles an .aut file, so the error about one stands. */
static sd_status open_by_content(sd_arena *arena, const sd_source *source, const char *unpacked,
                                 const sd_gen_options *options, sd_input *out, sd_error *err) {
    kind k = kind_by_content(source);
    if (sd_refuse_foreign(unpacked, true, err) && k.format != &sd_aut)
        return k.format ? open_as(arena, k, source, options, out, &(sd_error){0}) : SD_BAD_INPUT;
    if (is_known(k))
        return open_as(arena, k, source, options, out, err);
    sd_error_set(err, source->name, "cannot tell what kind of file this is");
    sd_error_note(err, "a model ends in .pml, .csp, .dve or .tla, and an LTS file in .aut, .fsm, .dot or .gv");
    return SD_BAD_INPUT;
}

sd_status sd_input_from(sd_arena *arena, const sd_source *source, const sd_gen_options *options, sd_input *out,
                        sd_error *err) {
    options = options ? options : &no_options;
    if (!source->text[strspn(source->text, " \t\n")])
        return sd_fail(err, SD_BAD_INPUT, source->name, "the file is empty");
    SD_SCRATCH(scratch);
    size_t packing = sd_has_extension(source->name, ".gz") ? strlen(".gz") : 0;
    const char *unpacked = sd_copy_text(&scratch, source->name, strlen(source->name) - packing);
    if (!unpacked)
        return SD_NO_MEMORY;
    kind k = kind_by_extension(unpacked);
    return is_known(k) ? open_as(arena, k, source, options, out, err)
                       : open_by_content(arena, source, unpacked, options, out, err);
}

sd_status sd_input_open(sd_arena *arena, const char *path, const sd_gen_options *options, sd_input *out,
                        sd_error *err) {
    SD_SCRATCH(text);
    const sd_source *source;
    options = options ? options : &no_options;
    sd_status status = sd_source_fetch(&text, path, options->observer, &source, err);
    if (status == SD_BAD_INPUT) /* it is no text */
        sd_refuse_foreign(path, false, err);
    SD_TRY(status);
    SD_TRY(sd_input_from(arena, source, options, out, err));
    if (out->source)
        sd_arena_adopt(arena, &text);
    return SD_OK;
}
