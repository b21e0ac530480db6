/* A comparison as JSON: what --json prints and the database keeps. docs/json.md describes the fields. */
#ifndef SD_STORE_SUMMARY_H
#define SD_STORE_SUMMARY_H

#include "compare/result.h"
#include "store/json.h"

/* The arena owns the result. */
sd_status sd_summary_json(sd_arena *arena, const sd_comparison *comparison, json_t **out);

#endif
