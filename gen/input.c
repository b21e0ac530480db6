#include "gen/input.h"

#include "base/locate.h"
#include "base/text.h"
#include "gen/csp/csp.h"
#include "gen/dve/dve.h"
#include "gen/explore.h"
#include "gen/filter.h"
#include "gen/lts_model.h"
#include "lts/format.h"

#include <string.h>

static const sd_language *const languages[] = {&sd_dve, &sd_csp, NULL};

/* Exactly one is set, once the kind of an input is known. */
typedef struct {
    const sd_language *language;
    const sd_file_format *format;
} kind;

static kind kind_by_extension(const char *path) {
    for (const sd_language *const *language = languages; *language; language++)
        if (sd_has_extension(path, (*language)->extension))
            return (kind){.language = *language};
    return (kind){.format = sd_file_format_by_extension(path)};
}

static kind kind_by_content(const sd_source *source) {
    const sd_file_format *format = sd_file_format_by_content(source);
    for (const sd_language *const *language = languages; !format && *language; language++)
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
    sd_error_note(err, "a model ends in .csp or .dve, and an LTS file in .aut, .fsm, .dot or .gv");
    return SD_BAD_INPUT;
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
    *out = (sd_input){.name = lts->name, .lts = lts};
    return SD_OK;
}

sd_status sd_input_open(sd_arena *arena, const char *path, const sd_observer *observer, sd_input *out, sd_error *err) {
    SD_SCRATCH(text);
    const sd_source *source;
    SD_TRY(sd_source_fetch(&text, path, &source, err));
    SD_TRY(sd_input_from(arena, source, observer, out, err));
    if (out->source)
        sd_arena_adopt(arena, &text);
    return SD_OK;
}

/* ---- Applying the options ---- */

static sd_status refuse_model_options(const sd_input *input, const sd_gen_options *options, sd_error *err) {
    const char *option = options->defines.count        ? "-D"
                         : options->process            ? "--process"
                         : options->cutoff             ? "--cutoff"
                         : options->no_counters        ? "--no-counters"
                         : options->por != SD_POR_NONE ? "partial-order reduction"
                                                       : NULL;
    if (!option)
        return SD_OK;
    return sd_fail(err, SD_BAD_INPUT, input->name, "%s needs a model, and this is an LTS file", option);
}

/* CADP's internal action may be an ordinary one elsewhere, so it is not hidden unasked. */
static void suggest_hiding_i(const sd_lts *lts, const sd_observer *observer) {
    for (uint32_t l = 0; lts->tau == SD_NONE && l < lts->label_count; l++) {
        if (strcmp(lts->labels[l], "i") == 0) {
            sd_error warning;
            sd_error_set(&warning, lts->name, "'i' counts as a visible label; if it is CADP's tau, give --hide i");
            sd_warn(observer, &warning);
        }
    }
}

static sd_status filtered_file(sd_arena *arena, const sd_input *input, const sd_gen_options *options,
                               const sd_lts **out, sd_error *err) {
    SD_TRY(refuse_model_options(input, options, err));
    SD_TRY(sd_filter_lts(arena, input->lts, options, out));
    suggest_hiding_i(*out, options->observer);
    return SD_OK;
}

sd_status sd_input_model(sd_arena *arena, const sd_input *input, const sd_gen_options *options, const sd_model **out,
                         sd_error *err) {
    if (input->lts) {
        const sd_lts *lts;
        SD_TRY(filtered_file(arena, input, options, &lts, err));
        return sd_lts_model(arena, lts, options->observer, out);
    }
    const sd_model *model;
    SD_TRY(input->language->load(arena, input->source, options, &model, err));
    return sd_filter_model(arena, model, options, out);
}

static sd_status load(sd_arena *arena, const sd_input *input, const sd_gen_options *options, sd_size *size,
                      const sd_lts **out, sd_error *err) {
    SD_TRY(filtered_file(arena, input, options, out, err));
    if (options->max_depth || (options->max_states && options->max_states < (*out)->state_count)) {
        sd_error warning;
        sd_error_set(&warning, input->name, "an LTS file is loaded whole: --max-%s does not apply to it",
                     options->max_depth ? "depth" : "states");
        sd_warn(options->observer, &warning);
    }
    return sd_lts_size(*out, size);
}

static sd_status generate(sd_arena *arena, const sd_input *input, const sd_gen_options *options, sd_size *size,
                          sd_lts **out, sd_error *err) {
    const sd_model *model;
    SD_TRY(sd_input_model(arena, input, options, &model, err));
    SD_TRY(sd_explore(arena, model, options, size, out, err));
    if (size->complete)
        sd_filter_warn_unused(model, options->observer);
    return SD_OK;
}

sd_status sd_input_lts(sd_arena *arena, const sd_input *input, const sd_gen_options *options, sd_size *size,
                       const sd_lts **out, sd_error *err) {
    const sd_lts *loaded = NULL;
    sd_lts *generated = NULL;
    SD_TRY(input->lts ? load(arena, input, options, size, &loaded, err)
                      : generate(arena, input, options, size, out ? &generated : NULL, err));
    if (out)
        *out = loaded ? loaded : generated;
    return SD_OK;
}
