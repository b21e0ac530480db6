/* What the nodes of a graph say about their states: TLC's valuations, Moore outputs, acceptance, and our own. */
#ifndef SD_LTS_FORMATS_DOT_CONTENTS_H
#define SD_LTS_FORMATS_DOT_CONTENTS_H

#include "lts/formats/dot_file.h"
#include "lts/lts.h"

/* Gives the LTS the attributes of the file's states, which are the first states of the LTS. */
sd_status sd_dot_read_contents(sd_arena *arena, const sd_dot_file *file, sd_lts *lts, sd_error *err);

#endif
