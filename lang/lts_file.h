/* An LTS file as a model whose attributes can be used in properties. */
#ifndef SD_LANG_LTS_FILE_H
#define SD_LANG_LTS_FILE_H

#include "model/model.h"

/* As model/lts_model.h, with DVE's expressions over the attributes and `state`, the state's number or name. `observer`
 * is warned of an event that is on no edge. */
sd_status sd_lts_file_model(sd_arena *arena, const sd_lts *lts, const sd_observer *observer, const sd_model **out);

#endif
