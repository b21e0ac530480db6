/* Promela, the language of Spin. */
#ifndef SD_LANG_PROMELA_PROMELA_H
#define SD_LANG_PROMELA_PROMELA_H

#include "model/model.h"

extern const sd_language sd_promela;

#endif
