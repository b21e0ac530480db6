/* The verdicts of both sides, as JSON. */
#ifndef SD_STORE_CHECKS_H
#define SD_STORE_CHECKS_H

#include "compare/result.h"
#include "store/json.h"

json_t *sd_json_checks(const sd_comparison *c);

#endif
