/* Finding the format of an LTS file, and reading the file. */
#ifndef SD_LTS_FORMAT_H
#define SD_LTS_FORMAT_H

#include "lts/formats/formats.h"

/* Each is NULL if no format fits. */
const sd_file_format *sd_file_format_by_extension(const char *path);
const sd_file_format *sd_file_format_by_content(const sd_source *source);

/* The LTS does not point into `source`, so the caller can free that text, which may be large. */
sd_status sd_lts_read(sd_arena *arena, const sd_file_format *format, const sd_source *source,
                      const sd_observer *observer, const sd_lts **out, sd_error *err);

#endif
