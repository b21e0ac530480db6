/* What an audit found, as JSON. */
#ifndef SD_STORE_AUDIT_H
#define SD_STORE_AUDIT_H

#include "compare/result.h"
#include "store/json.h"

json_t *sd_json_audit(const sd_comparison *c);

#endif
