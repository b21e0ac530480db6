/* CSP#, the language of the PAT model checker. docs/csp.md is its reference. */
#ifndef SD_LANG_CSP_CSP_H
#define SD_LANG_CSP_CSP_H

#include "model/model.h"

extern const sd_language sd_csp;

#endif
