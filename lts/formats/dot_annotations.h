/* Keeps what a graph says beyond its LTS, so that a diff can tell when two files differ there. */
#ifndef SD_LTS_FORMATS_DOT_ANNOTATIONS_H
#define SD_LTS_FORMATS_DOT_ANNOTATIONS_H

#include "lts/formats/dot_file.h"
#include "lts/lts.h"

sd_status sd_dot_read_annotations(sd_arena *arena, const sd_dot_file *file, sd_lts *lts);

#endif
