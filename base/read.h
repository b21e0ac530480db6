/* Reading a text file however it was saved. */
#ifndef SD_BASE_READ_H
#define SD_BASE_READ_H

#include "base/source.h"

/* Reads a file, a pipe, or standard input for "-", and decodes it. */
sd_status sd_source_read(sd_arena *arena, const char *path, const sd_source **out, sd_error *err);

/* Undoes gzip, byte-order marks, UTF-16, Latin-1 and CRLF, and refuses binary data. Copies `name` and `data`. */
sd_status sd_source_decode(sd_arena *arena, const char *name, const void *data, size_t size, const sd_source **out,
                           sd_error *err);

#endif
