/* What the nodes of a graph say about their states: valuations, outputs, acceptance, and our own attributes. */
#ifndef SD_LTS_FORMATS_DOT_CONTENTS_H
#define SD_LTS_FORMATS_DOT_CONTENTS_H

#include "lts/formats/dot_file.h"
#include "lts/lts.h"

/* Gives the LTS the attributes of the file's states, which are the first states of the LTS. */
sd_status sd_dot_read_contents(sd_arena *arena, const sd_dot_file *file, sd_lts *lts, sd_error *err);
/* Whether that reads all of a node's attribute other than its label. */
bool sd_dot_holds_contents(const sd_dot_file *file, const char *attribute);

#endif
