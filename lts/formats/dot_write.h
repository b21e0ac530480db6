/* Writes DOT as LearnLib does, which most tools read, with the states' attributes as those of the nodes. */
#ifndef SD_LTS_FORMATS_DOT_WRITE_H
#define SD_LTS_FORMATS_DOT_WRITE_H

#include "lts/lts.h"

#include <stdio.h>

sd_status sd_dot_write(const sd_lts *lts, FILE *file, sd_error *err);

#endif
