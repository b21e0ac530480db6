#include "api/context.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

const char *specdiff_version(void) {
    return SPECDIFF_VERSION;
}

specdiff_context *specdiff_new(void) {
    sd_arena arena = {0};
    specdiff_context *context = sd_alloc(&arena, 1, sizeof *context);
    if (context)
        context->arena = arena;
    return context;
}

void specdiff_free(specdiff_context *context) {
    if (!context)
        return;
    sd_arena arena = context->arena; /* it holds the context too */
    sd_arena_free(&arena);
}

const char *specdiff_error(const specdiff_context *context) {
    return context->message;
}

void specdiff_limit(specdiff_context *context, uint32_t max_states) {
    context->max_states = max_states;
}

specdiff_status sd_call_end(sd_api_call *call, sd_status status) {
    static const specdiff_status outside[] = {[SD_OK] = SPECDIFF_OK,
                                              [SD_NO_MEMORY] = SPECDIFF_NO_MEMORY,
                                              [SD_BAD_INPUT] = SPECDIFF_BAD_INPUT,
                                              [SD_RUN_ERROR] = SPECDIFF_MODEL_ERROR,
                                              [SD_IO_ERROR] = SPECDIFF_IO_ERROR};
    if (status == SD_OK) {
        sd_arena_adopt(&call->context->arena, &call->arena);
        return SPECDIFF_OK;
    }
    sd_arena_free(&call->arena);
    sd_error *err = &call->err;
    if (status == SD_NO_MEMORY)
        sd_error_set(err, NULL, "out of memory");
    snprintf(call->context->message, sizeof call->context->message, "%s%s%s%s%s", err->place, err->place[0] ? ": " : "",
             err->message, err->notes[0] ? "\n" : "", err->notes);
    return outside[status];
}

sd_status sd_require_text(const char *what, const char *text, sd_error *err) {
    if (!text)
        return sd_fail(err, SD_BAD_INPUT, NULL, "%s is NULL", what);
    size_t length = strlen(text);
    if (sd_utf8_prefix(text, length) < length)
        return sd_fail(err, SD_BAD_INPUT, NULL, "%s is not UTF-8", what);
    return SD_OK;
}

sd_status sd_call_text(sd_api_call *call, const char *what, const char *text, const char **out) {
    SD_TRY(sd_require_text(what, text, &call->err));
    return sd_format(&call->arena, out, "%s", text);
}
