/* The SQL function satisfies(state, side, condition): whether a state of a side, 'old' or 'new', meets a condition. */
#ifndef SD_QUERY_SATISFIES_H
#define SD_QUERY_SATISFIES_H

#include "base/observer.h"
#include "store/database.h"

/* 0 for "old", and 1 for "new" or NULL. */
sd_status sd_side_named(const char *name, uint32_t *out, sd_error *err);

typedef struct sd_conditions sd_conditions;

/* Gives the connection the function. It works until `arena` is freed. */
sd_status sd_conditions_new(sd_arena *arena, sqlite3 *db, const sd_observer *observer, sd_conditions **out,
                            sd_error *err);
/* Reads a condition ahead of its use, since SQL can report no more of an error than its first line. */
sd_status sd_conditions_add(sd_conditions *conditions, int64_t diff, const char *side, const char *text, sd_error *err);

#endif
