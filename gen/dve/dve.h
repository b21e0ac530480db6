/* DVE, the language of DiVinE and the BEEM benchmarks (docs/dve.md). */
#ifndef SD_GEN_DVE_DVE_H
#define SD_GEN_DVE_DVE_H

#include "gen/model.h"

extern const sd_language sd_dve;

#endif
