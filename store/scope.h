/* What a diff compared, as JSON. */
#ifndef SD_STORE_SCOPE_H
#define SD_STORE_SCOPE_H

#include "compare/versions/scope.h"
#include "store/json.h"

/* {"process", "processes", "uncompared", "unread", "unchecked"} */
json_t *sd_json_scope(const sd_scope *scope);

#endif
