/* The rows of the table of formats. A reader leaves what all share, such as the name, to sd_lts_read. */
#ifndef SD_LTS_FORMATS_FORMATS_H
#define SD_LTS_FORMATS_FORMATS_H

#include "lts/format.h"

extern const sd_file_format sd_aut, sd_fsm, sd_dot;

#endif
