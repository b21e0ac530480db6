/* A value whose type is known only at run time, in one word. Two are equal exactly when their words are, so they can
 * sit in slots, be hashed, and be items of other values.
 *
 * An even word is twice an int; 1 and 3 are false and true; any other names a tuple in the model's pool. */
#ifndef SD_LANG_EXPR_ANY_H
#define SD_LANG_EXPR_ANY_H

#include "base/text.h"
#include "lang/expr/pool.h"

typedef int32_t sd_any;

enum { SD_FALSE = 1, SD_TRUE = 3 };
enum { SD_MAX_ITEMS = 1 << 16 }; /* of an array or a collection */

/* A tuple's tag. A language numbers its own kinds (queues, buffers) from SD_TAG_OWN; their items are values too. */
enum { SD_TAG_WIDE_INT, SD_TAG_ARRAY, SD_TAG_OWN };

static inline sd_any sd_any_bool(bool truth) {
    return truth ? SD_TRUE : SD_FALSE;
}

static inline bool sd_any_is_bool(sd_any value) {
    return value == SD_FALSE || value == SD_TRUE;
}

sd_status sd_any_int(sd_pool *pool, int32_t number, sd_any *out);
/* Whether it is an int, and which. */
bool sd_any_as_int(const sd_pool *pool, sd_any value, int32_t *out);

sd_status sd_any_tuple(sd_pool *pool, uint32_t tag, const sd_any *items, uint32_t count, sd_any *out);
/* NULL for an int or a boolean. */
const sd_tuple *sd_any_as_tuple(const sd_pool *pool, sd_any value);

/* "-3", "true", and "[1, 2]" for a tuple of any kind. */
void sd_any_print(const sd_pool *pool, sd_any value, sd_text *out);

#endif
