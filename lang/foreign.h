/* The files of neighbouring tools that we cannot read, and how to export each to one that we can. */
#ifndef SD_LANG_FOREIGN_H
#define SD_LANG_FOREIGN_H

#include "base/source.h"

/* If the extension is such a tool's, sets *err to say so and returns true. `is_text` tells the two uses of .lts
 * apart. */
bool sd_refuse_foreign(const char *path, bool is_text, sd_error *err);

/* For a text that is no CSP#: if it has a line that only FDR's CSPm would have, adds that guess and the export. */
void sd_note_if_cspm(const sd_source *source, sd_error *err);

#endif
