/* What PAT's libraries offer, built in: mathematics, arrays, queries about channels, and collections. */
#ifndef SD_LANG_CSP_READ_LIBRARY_H
#define SD_LANG_CSP_READ_LIBRARY_H

#include "lang/csp/read/spec.h"

typedef struct {
    sd_native native;
    uint32_t least, most; /* arguments, without a method's object. A query is given a buffer and its capacity */
} csp_function;

/* Each table ends with a NULL name. */
extern const csp_function sd_csp_functions[], sd_csp_queries[], sd_csp_methods[];

/* `new List(array)` */
extern const sd_native sd_csp_new_list;

/* By tag, from CSP_TAG_QUEUE; it ends with NULL. */
extern const char *const sd_csp_collections[];

/* Whether an #import of this name is built in. */
bool sd_csp_has_library(const char *name);

#endif
