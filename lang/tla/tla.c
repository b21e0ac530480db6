/* TLC gets copies of the files, so that they may come from anywhere and nothing is written beside them. */
#include "lang/tla/tla.h"

#include "base/intern.h"
#include "base/locate.h"
#include "base/read.h"
#include "lang/tla/config.h"
#include "lang/tla/scan.h"
#include "lang/tla/tlc.h"
#include "lts/format.h"

bool sd_tla_recognises(const sd_source *source) {
    return sd_tla_module_name(source->text).length;
}

/* Adds the names after EXTENDS and INSTANCE. */
static sd_status add_used_modules(const char *text, sd_interner *modules) {
    for (sd_tla_token token = sd_tla_module_name(text); token.length; token = sd_tla_next(token)) {
        bool is_list = sd_tla_token_is(token, "EXTENDS");
        for (bool more = is_list || sd_tla_token_is(token, "INSTANCE"); more && sd_tla_is_word(sd_tla_next(token));) {
            uint32_t id;
            token = sd_tla_next(token);
            SD_TRY(sd_intern(modules, token.at, token.length, &id));
            more = is_list && sd_tla_token_is(sd_tla_next(token), ",");
            token = more ? sd_tla_next(token) : token;
        }
    }
    return SD_OK;
}

/* Copies the specification, which is the one module that is listed so far, and all that it uses. One that is not
 * beside it is left for TLC to find among its own. */
static sd_status copy_modules(sd_arena *arena, const sd_source *specification, sd_interner *modules, sd_tlc_run *run,
                              sd_error *err) {
    for (uint32_t m = 0; m < sd_interner_count(modules); m++) {
        const sd_source *source = specification;
        const char *file, *path;
        SD_TRY(sd_format(arena, &file, "%s.tla", modules->keys.at[m]));
        SD_TRY(sd_source_beside(arena, specification->name, file, &path));
        sd_status status = m ? sd_source_fetch(arena, path, run->options->observer, &source, err) : SD_OK;
        if (status == SD_IO_ERROR)
            continue;
        SD_TRY(status);
        SD_TRY(sd_workspace_write(arena, &run->workspace, file, source->text, m ? &path : &run->module, err));
        SD_TRY(add_used_modules(source->text, modules));
    }
    return SD_OK;
}

static sd_status prepare(sd_arena *arena, const sd_source *source, sd_tlc_run *run, sd_error *err) {
    sd_tla_token name = sd_tla_module_name(source->text);
    if (!name.length)
        return sd_fail(err, SD_BAD_INPUT, source->name, "a TLA+ module starts with a line like ---- MODULE Name ----");
    sd_interner modules = {.arena = arena};
    uint32_t root;
    const sd_source *config;
    const char *text, *file;
    SD_TRY(sd_intern(&modules, name.at, name.length, &root));
    SD_TRY(sd_tla_read_config(arena, source, modules.keys.at[root], run->options, &config, err));
    SD_TRY(sd_tla_config_for_dump(arena, config, run->options->observer, &text));
    SD_TRY(sd_workspace_new(arena, &run->workspace, err));
    SD_TRY(sd_format(arena, &file, "%s.cfg", modules.keys.at[root]));
    SD_TRY(sd_workspace_write(arena, &run->workspace, file, text, &run->config, err));
    return copy_modules(arena, source, &modules, run, err);
}

static sd_status fetch_dump(sd_arena *arena, const sd_source *source, const sd_gen_options *options, sd_source *out,
                            sd_error *err) {
    SD_SCRATCH(scratch);
    sd_tlc_run run = {.name = source->name, .options = options};
    const char *path;
    const sd_source *dump;
    SD_TRY(prepare(&scratch, source, &run, err));
    SD_TRY(sd_tlc_dump(&scratch, &run, &path, err));
    SD_TRY(sd_source_read(arena, path, &dump, err));
    *out = (sd_source){source->name, dump->text, dump->length};
    return SD_OK;
}

/* TLC writes a step once for each way in which it finds it, such as each witness of an \E, but Next is a relation. */
static sd_status drop_repeated_edges(sd_lts *lts) {
    SD_SCRATCH(scratch);
    sd_edge *edges = (sd_edge *)lts->edges;
    uint32_t *first_edge = (uint32_t *)lts->first_edge, *last_into, kept = 0;
    SD_TRY(sd_new_nones(&scratch, lts->state_count, &last_into));
    for (uint32_t s = 0, e = 0; s < lts->state_count; s++) {
        for (first_edge[s] = kept; e < first_edge[s + 1]; e++) { /* they are sorted by label */
            uint32_t *last = &last_into[edges[e].target];
            if (*last == SD_NONE || *last < first_edge[s] || edges[*last].label != edges[e].label)
                edges[ *last = kept++] = edges[e];
        }
    }
    first_edge[lts->state_count] = lts->edge_count = kept;
    return SD_OK;
}

sd_status sd_tla_explore(sd_arena *arena, const sd_source *source, const sd_gen_options *options, const sd_lts **out,
                         sd_error *err) {
    SD_SCRATCH(scratch);
    sd_source dump;
    sd_lts *lts;
    SD_TRY(fetch_dump(&scratch, source, options, &dump, err));
    SD_TRY(sd_lts_read(arena, &sd_dot, &dump, options->observer, out, err));
    SD_TRY(sd_lts_copy(arena, *out, &lts));
    lts->state_names = NULL; /* TLC's fingerprints */
    lts->first_number = 1;
    lts->annotations = NULL;
    *out = lts;
    return drop_repeated_edges(lts);
}
