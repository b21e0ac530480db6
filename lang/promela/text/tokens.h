/* From the preprocessor's tokens to Promela's. Spin reads the text that GCC prints, so this prints it likewise, and
 * splits it again. */
#ifndef SD_LANG_PROMELA_TEXT_TOKENS_H
#define SD_LANG_PROMELA_TEXT_TOKENS_H

#include "base/observer.h"
#include "lang/promela/text/macros.h"

/* The result ends in SD_TOKEN_END, which belongs to `source`. */
sd_status sd_pp_to_promela(sd_arena *arena, pp_state *state, const pp_tokens *tokens, const sd_source *source,
                           const sd_observer *observer, pml_tokens *out);

#endif
