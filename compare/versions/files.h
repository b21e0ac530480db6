/* Makes a property mean the same in an LTS file as on the other side. */
#ifndef SD_COMPARE_VERSIONS_FILES_H
#define SD_COMPARE_VERSIONS_FILES_H

#include "check/select.h"
#include "compare/versions/texts.h"

/* Gives the input on which to check the properties of `side`, which is a file. It knows the values of the other side
 * too, so that a property can name one that the file has lost. Fails if the file would take a model's condition for a
 * label. */
sd_status sd_prepare_file(sd_arena *arena, const sd_texts *texts, uint32_t side, const sd_selection *selection,
                          sd_input *out, sd_error *err);

#endif
