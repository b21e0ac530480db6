/* CSP#, the language of the PAT model checker. docs/csp.md is its reference. */
#ifndef SD_GEN_CSP_CSP_H
#define SD_GEN_CSP_CSP_H

#include "gen/model.h"

extern const sd_language sd_csp;

#endif
