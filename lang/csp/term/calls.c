/* Keeping finite the calls that an analysis follows. */
#include "lang/csp/term/term.h"

/* After so many calls, all arguments are unknown. */
enum { EXACT_CALLS = 1 << 17, HEAD_WORDS = sizeof(csp_call) / sizeof(sd_any) };

static const csp_call *enclosing(const csp_calls *calls, uint32_t caller, uint32_t process) {
    for (; caller != SD_NONE; caller = calls->callers.at[caller]) {
        const csp_call *call = sd_interned(&calls->keys, caller);
        if (call->process == process)
            return call;
    }
    return NULL;
}

sd_status sd_csp_reach(csp_calls *calls, const csp_term *call, uint32_t caller, uint32_t context, uint32_t *out) {
    sd_any key[HEAD_WORDS + CSP_MAX_FIELDS] = {(sd_any)call->is.name, (sd_any)context}, *arguments = key + HEAD_WORDS;
    uint32_t count = call->is.formula_count;
    size_t size = (HEAD_WORDS + count) * sizeof *key;
    sd_csp_arguments(call, arguments);
    *out = sd_interner_find(&calls->keys, key, size);
    if (*out != SD_NONE)
        return SD_OK;
    const csp_call *outer = count ? enclosing(calls, caller, call->is.name) : NULL;
    bool widens = outer && !calls->exact_changes;
    calls->exact_changes -= outer && !widens;
    for (uint32_t i = 0; i < count; i++)
        if (calls->callers.count > EXACT_CALLS || (widens && arguments[i] != outer->arguments[i]))
            arguments[i] = CSP_UNKNOWN;
    SD_TRY(SD_RESERVE(calls->keys.arena, calls->callers, 1));
    SD_TRY(sd_intern(&calls->keys, key, size, out));
    if (*out == calls->callers.count)
        calls->callers.at[calls->callers.count++] = caller;
    return SD_OK;
}
