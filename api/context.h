/* What is behind the public header's opaque types. A specdiff_lts is an sd_lts. */
#ifndef SD_API_CONTEXT_H
#define SD_API_CONTEXT_H

#include "compare/comparison.h"
#include "include/specdiff.h"

struct specdiff_context {
    sd_arena arena;
    uint32_t max_states;
    char message[sizeof(sd_error) + sizeof ": \n"];
};

struct specdiff_diff {
    sd_comparison *comparison;
    const char *summary;
};

/* One public call: what it makes joins the context only if it succeeds. */
typedef struct {
    specdiff_context *context;
    sd_arena arena;
    sd_error err;
} sd_api_call;

specdiff_status sd_call_end(sd_api_call *call, sd_status status);

/* Both refuse a text that is NULL or not UTF-8; `what` names it in the message. The second also copies it. */
sd_status sd_require_text(const char *what, const char *text, sd_error *err);
sd_status sd_call_text(sd_api_call *call, const char *what, const char *text, const char **out);

#endif
