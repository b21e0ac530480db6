/* Values that are typed at run time. */
#include "lang/expr/any.h"

/* A run can nest tuples without bound and share their parts, so printing is limited in depth and length. */
enum { FIRST_TUPLE = 5, MAX_PRINTED_DEPTH = 1000, MAX_PRINTED_BYTES = 1 << 22 };

static const sd_tuple *pooled(const sd_pool *pool, sd_any value) {
    return value & 1 && value >= FIRST_TUPLE ? sd_pool_at(pool, (uint32_t)(value - FIRST_TUPLE) / 2) : NULL;
}

sd_status sd_any_tuple(sd_pool *pool, uint32_t tag, const sd_any *items, uint32_t count, sd_any *out) {
    uint32_t id;
    SD_TRY(sd_pool_add(pool, tag, items, count, &id));
    *out = FIRST_TUPLE + 2 * (sd_any)id;
    return SD_OK;
}

sd_status sd_any_int(sd_pool *pool, int32_t number, sd_any *out) {
    return __builtin_mul_overflow(number, 2, out) ? sd_any_tuple(pool, SD_TAG_WIDE_INT, &number, 1, out) : SD_OK;
}

bool sd_any_as_int(const sd_pool *pool, sd_any value, int32_t *out) {
    const sd_tuple *tuple = pooled(pool, value);
    if (value & 1 && !(tuple && tuple->tag == SD_TAG_WIDE_INT))
        return false;
    *out = tuple ? tuple->items[0] : value / 2;
    return true;
}

const sd_tuple *sd_any_as_tuple(const sd_pool *pool, sd_any value) {
    const sd_tuple *tuple = pooled(pool, value);
    return tuple && tuple->tag != SD_TAG_WIDE_INT ? tuple : NULL;
}

static void print(const sd_pool *pool, sd_any value, uint32_t depth, size_t end, sd_text *out) {
    const sd_tuple *tuple = sd_any_as_tuple(pool, value);
    int32_t number;
    if (sd_any_as_int(pool, value, &number)) {
        sd_text_printf(out, "%d", number);
    } else if (!tuple) {
        sd_text_add(out, value == SD_TRUE ? "true" : "false");
    } else if (depth == MAX_PRINTED_DEPTH || out->length > end || out->failed) {
        sd_text_add(out, "[...]");
    } else {
        sd_text_add(out, "[");
        for (uint32_t i = 0; i < tuple->count; i++) {
            sd_text_add(out, i ? ", " : "");
            print(pool, tuple->items[i], depth + 1, end, out);
        }
        sd_text_add(out, "]");
    }
}

void sd_any_print(const sd_pool *pool, sd_any value, sd_text *out) {
    print(pool, value, 0, out->length + MAX_PRINTED_BYTES, out);
}
