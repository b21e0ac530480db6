/* An LTS from a file or from a list of edges. */
#include "api/context.h"
#include "base/text.h"
#include "gen/generate.h"
#include "lang/open.h"
#include "lts/builder.h"

static sd_status load(sd_api_call *call, const char *path, const char *process, const char *const *defines,
                      const sd_lts **out) {
    sd_gen_options options = {.max_states = call->context->max_states};
    SD_TRY(sd_format(&call->arena, &path, "%s", path));
    if (process)
        SD_TRY(sd_call_text(call, "the process", process, &options.process));
    for (; defines && *defines; defines++) {
        const char *define;
        SD_TRY(sd_call_text(call, "a definition", *defines, &define));
        SD_TRY(SD_PUSH(&call->arena, options.defines, define));
    }
    sd_input input;
    sd_size size;
    SD_TRY(sd_input_open(&call->arena, path, &options, &input, &call->err));
    return sd_input_lts(&call->arena, &input, &options, &size, out, &call->err);
}

specdiff_status specdiff_load(specdiff_context *context, const char *path, const char *process,
                              const char *const *defines, const specdiff_lts **out) {
    sd_api_call call = {.context = context};
    const sd_lts *lts = NULL;
    sd_status status = load(&call, path, process, defines, &lts);
    *out = status == SD_OK ? (const specdiff_lts *)lts : NULL;
    return sd_call_end(&call, status);
}

static sd_status build(sd_api_call *call, const char *name, uint32_t state_count, uint32_t initial,
                       const specdiff_edge *edges, size_t edge_count, sd_lts **out) {
    SD_TRY(sd_call_text(call, "the name", name, &name));
    if (state_count > SD_MAX_STATES || edge_count > SD_MAX_EDGES)
        return sd_fail(&call->err, SD_BAD_INPUT, name, "an LTS has at most %u states, and as many edges",
                       SD_MAX_STATES);
    if (initial >= state_count)
        return sd_fail(&call->err, SD_BAD_INPUT, name, "the initial state %u is not among the %u", initial,
                       state_count);
    sd_builder builder = sd_builder_start(&call->arena);
    for (size_t i = 0; i < edge_count; i++) {
        uint32_t highest = SD_MAX(edges[i].source, edges[i].target);
        if (highest >= state_count)
            return sd_fail(&call->err, SD_BAD_INPUT, name, "edge %zu has the state %u, which is not among the %u", i,
                           highest, state_count);
        SD_TRY(sd_require_text("a label", edges[i].label, &call->err));
        SD_TRY(sd_builder_add(&builder, edges[i].source, edges[i].label, edges[i].target));
    }
    SD_TRY(sd_builder_finish(&builder, state_count, initial, out));
    (*out)->name = name;
    return SD_OK;
}

specdiff_status specdiff_build(specdiff_context *context, const char *name, uint32_t state_count, uint32_t initial,
                               const specdiff_edge *edges, size_t edge_count, const specdiff_lts **out) {
    sd_api_call call = {.context = context};
    sd_lts *lts = NULL;
    sd_status status = build(&call, name, state_count, initial, edges, edge_count, &lts);
    *out = status == SD_OK ? (const specdiff_lts *)lts : NULL;
    return sd_call_end(&call, status);
}
