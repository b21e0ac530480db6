/* The LTS file formats. A reader leaves what all formats share, such as naming the LTS, to sd_lts_read. */
#ifndef SD_LTS_FORMATS_FORMATS_H
#define SD_LTS_FORMATS_FORMATS_H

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

extern const sd_file_format sd_aut, sd_fsm, sd_dot;

#endif
