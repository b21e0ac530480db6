/* The C preprocessor, from a model's files to Promela's tokens. Each token remembers where the user wrote it.
 *
 * It follows `gcc -std=gnu99 -E`, which Spin runs, but predefines only __LINE__, __FILE__ and __COUNTER__. No library
 * fits: mcpp and ucpp keep global state, open included files themselves and lose positions in macros, and Boost.Wave is
 * C++. Nor does any of them break lines where GCC does, and in Promela a line end can end a statement. */
#ifndef SD_LANG_PROMELA_TEXT_PREPROCESS_H
#define SD_LANG_PROMELA_TEXT_PREPROCESS_H

#include "base/observer.h"
#include "lang/promela/text/text.h"

/* Each of `defines` is "NAME=VALUE" or "NAME". It defines a macro, and outranks a #define of it in the text. */
sd_status sd_pml_preprocess(sd_arena *arena, const sd_source *source, sd_names defines, const sd_observer *observer,
                            pml_text *out, sd_error *err);
/* The tokens of another text, such as a property on the command line, with the model's macros expanded. */
sd_status sd_pml_expand(sd_arena *arena, const pml_text *text, const sd_source *source, pml_tokens *out, sd_error *err);

#endif
