/* Reading JSON that a database holds. SQLite parses it, since jansson's parser drops a character, and says nothing,
 * when an allocation fails. */
#ifndef SD_STORE_PARSE_H
#define SD_STORE_PARSE_H

#include "store/database.h"

#include <jansson.h>

enum { SD_MOST_PARSED_STEPS = 50000 };

/* The arena owns the result. An array named `steps` keeps its length, but its members are null, except for
 * SD_MOST_PARSED_STEPS at each end. A witness can have millions, at a kilobyte each. */
sd_status sd_json_parse(sd_arena *arena, sqlite3 *db, const char *text, json_t **out, sd_error *err);

#endif
