/* The LTS file formats. */
#ifndef SD_LTS_FORMAT_H
#define SD_LTS_FORMAT_H

#include "base/observer.h"
#include "lts/lts.h"

#include <stdio.h>

enum { SD_MAX_LABEL = 1 << 20 }; /* bytes */

typedef struct {
    const char *name;
    const char *extensions[2];
    bool (*recognises)(const sd_source *source);
    /* Call it through sd_lts_read. */
    sd_status (*read)(sd_arena *arena, const sd_source *source, const sd_observer *observer, sd_lts **out,
                      sd_error *err);
    /* Whoever closes the file checks it for failed writes. */
    sd_status (*write)(const sd_lts *lts, FILE *file, sd_error *err);
} sd_file_format;

/* Each is NULL if no format fits. */
const sd_file_format *sd_file_format_by_extension(const char *path);
const sd_file_format *sd_file_format_by_content(const sd_source *source);

/* The LTS points into nothing of `source`, which can be large and should be freed. */
sd_status sd_lts_read(sd_arena *arena, const sd_file_format *format, const sd_source *source,
                      const sd_observer *observer, const sd_lts **out, sd_error *err);

#endif
