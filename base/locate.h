/* Where a named input is: in a file or, for REVISION:PATH where no file has that name, in git's history. */
#ifndef SD_BASE_LOCATE_H
#define SD_BASE_LOCATE_H

#include "base/observer.h"
#include "base/source.h"

/* As sd_source_read, for either. PATH counts from the current folder, or else from the top of the repository;
 * after a `/`, only from the top. A version is read as a checkout would give it: through symbolic links, and through
 * git's filters. */
sd_status sd_source_fetch(sd_arena *arena, const char *name, const sd_observer *observer, const sd_source **out,
                          sd_error *err);
/* Whether the file does not exist, or the revision exists and lacks the path. */
sd_status sd_source_is_absent(const char *name, bool *out, sd_error *err);

/* The name of `path` as seen from the input `name`: in the same folder, and in the same revision. It has no `.` or
 * needless `..` parts, so that two ways to one file give one name. */
sd_status sd_source_beside(sd_arena *arena, const char *name, const char *path, const char **out);

#endif
