/* The files of neighbouring tools that we cannot read, and how to export each to one that we can. */
#ifndef SD_LANG_FOREIGN_H
#define SD_LANG_FOREIGN_H

#include "base/source.h"

/* If the extension is such a tool's, sets *err to say so and returns true. `is_text` tells the two uses of .lts
 * apart. */
bool sd_refuse_foreign(const char *path, bool is_text, sd_error *err);

/* Whether a text has a line that only FDR's CSPm would have, and not CSP#. It is a guess. */
bool sd_resembles_cspm(const sd_source *source);
/* Adds that guess, and the export, to an error. */
void sd_note_cspm(const char *path, sd_error *err);

#endif
