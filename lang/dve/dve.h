/* DVE, the language of DiVinE and the BEEM benchmarks (docs/dve.md). */
#ifndef SD_LANG_DVE_DVE_H
#define SD_LANG_DVE_DVE_H

#include "model/model.h"

extern const sd_language sd_dve;

#endif
