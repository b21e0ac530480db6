/* Pictures and the HTML report, made from a database alone. */
#ifndef SD_VIZ_VIZ_H
#define SD_VIZ_VIZ_H

#include "lts/trace.h"
#include "viz/options.h"

#include <sqlite3.h>
#include <stdio.h>

/* `path` gives the format (.svg, .png, .pdf, .dot, .gv or .html) and the name for messages.
 * The caller opens and commits `file`. */
sd_status sd_viz_write(sqlite3 *db, const sd_viz_options *options, const char *path, FILE *file, sd_error *err);
/* Likewise, but for pictures only, of a counterexample, which may be a lasso. `outcome` marks its end, and may be NULL.
 */
sd_status sd_viz_write_trace(const sd_trace *trace, const char *title, const char *outcome, const char *path,
                             FILE *file, sd_error *err);

#endif
