/* Collections are tuples like any other value, so a method that changes one makes a new tuple. A set's is sorted.
 * A hash table's items are arrays of a key and its value, sorted by key. */
#include "lang/csp/read/library.h"

#include <math.h>
#include <string.h>
#include <strings.h>

const char *const sd_csp_collections[] = {"Queue", "Stack", "List", "Set", "HashTable", NULL};

bool sd_csp_has_library(const char *name) {
    static const char *const libraries[] = {"PAT.Math",    "PAT.Lib.Queue",     "PAT.Lib.Stack", "PAT.Lib.List",
                                            "PAT.Lib.Set", "PAT.Lib.HashTable", "PAT.Lib.Array"};
    for (size_t i = 0; i < SD_LENGTH(libraries); i++) {
        size_t length = strlen(libraries[i]);
        if (strncasecmp(name, libraries[i], length) == 0 && (!name[length] || strcasecmp(name + length, ".dll") == 0))
            return true;
    }
    return false;
}

static sd_status wrong_argument(sd_call *call, uint32_t i, const char *wanted) {
    sd_text text = {.arena = call->scratch};
    const char *value;
    sd_any_print(call->pool, call->arguments[i], &text);
    SD_TRY(sd_text_finish(&text, &value));
    return sd_fail(call->err, SD_RUN_ERROR, NULL, "%s is needed here, not %.80s", wanted, value);
}

static sd_status int_argument(sd_call *call, uint32_t i, int32_t *out) {
    return sd_any_as_int(call->pool, call->arguments[i], out) ? SD_OK : wrong_argument(call, i, "a number");
}

static sd_status array_argument(sd_call *call, uint32_t i, const sd_tuple **out) {
    *out = sd_any_as_tuple(call->pool, call->arguments[i]);
    return *out && (*out)->tag == SD_TAG_ARRAY ? SD_OK : wrong_argument(call, i, "an array");
}

#define METHOD(name, value)                \
    static sd_status name(sd_call *call) { \
        return value;                      \
    }

/* ---- Numbers and arrays ---- */

/* PAT computes in doubles and truncates; what does not fit becomes the least int. */
static sd_status calculate(sd_call *call, double (*function)(double, double)) {
    int32_t a, b = 0;
    SD_TRY(int_argument(call, 0, &a));
    if (call->count > 1)
        SD_TRY(int_argument(call, 1, &b));
    double result = function(a, b);
    return sd_any_int(call->pool, result > INT32_MIN && result < INT32_MAX + 1.0 ? (int32_t)result : INT32_MIN,
                      &call->result);
}

#define FORMULA(name, value)                                              \
    static double name##_of(double a, __attribute__((unused)) double b) { \
        return value;                                                     \
    }                                                                     \
    static sd_status name(sd_call *call) {                                \
        return calculate(call, name##_of);                                \
    }

FORMULA(absolute, fabs(a))
FORMULA(sign, (a > 0) - (a < 0))
FORMULA(rounded, a)
FORMULA(maximum, fmax(a, b))
FORMULA(minimum, fmin(a, b))
FORMULA(power, pow(a, b))
FORMULA(square_root, sqrt(a))
FORMULA(exponential, exp(a))
FORMULA(logarithm, b ? log(a) / log(b) : log(a))
FORMULA(decimal_logarithm, log10(a))

static sd_status array_length(sd_call *call) {
    const sd_tuple *array;
    SD_TRY(array_argument(call, 0, &array));
    return sd_any_int(call->pool, (int32_t)array->count, &call->result);
}

static sd_status is_array_empty(sd_call *call) {
    const sd_tuple *array;
    SD_TRY(array_argument(call, 0, &array));
    call->result = sd_any_bool(!array->count);
    return SD_OK;
}

static sd_status array_extreme(sd_call *call, bool greatest) {
    const sd_tuple *array;
    SD_TRY(array_argument(call, 0, &array));
    if (!array->count)
        return sd_fail(call->err, SD_RUN_ERROR, NULL, "the array is empty");
    int32_t best = greatest ? INT32_MIN : INT32_MAX, number;
    for (uint32_t i = 0; i < array->count; i++) {
        if (!sd_any_as_int(call->pool, array->items[i], &number))
            return wrong_argument(call, 0, "an array of numbers");
        best = greatest ? SD_MAX(best, number) : SD_MIN(best, number);
    }
    return sd_any_int(call->pool, best, &call->result);
}

METHOD(array_max, array_extreme(call, true))
METHOD(array_min, array_extreme(call, false))

const csp_function sd_csp_functions[] = {
    {{"Abs", absolute, false}, 1, 1},
    {{"Sign", sign, false}, 1, 1},
    {{"Ceiling", rounded, false}, 1, 1},
    {{"Floor", rounded, false}, 1, 1},
    {{"Round", rounded, false}, 1, 1},
    {{"Max", maximum, false}, 2, 2},
    {{"Min", minimum, false}, 2, 2},
    {{"Pow", power, false}, 2, 2},
    {{"Sqrt", square_root, false}, 1, 1},
    {{"Exp", exponential, false}, 1, 1},
    {{"Log", logarithm, false}, 1, 2},
    {{"Log10", decimal_logarithm, false}, 1, 1},
    {{"ArrayLength", array_length, false}, 1, 1},
    {{"IsArrayEmpty", is_array_empty, false}, 1, 1},
    {{"ArrayMax", array_max, false}, 1, 1},
    {{"ArrayMin", array_min, false}, 1, 1},
    {{NULL, NULL, false}, 0, 0},
};

/* ---- Channels ---- */

static const sd_tuple *buffer_of(const sd_call *call) {
    return sd_any_as_tuple(call->pool, call->arguments[0]);
}

static sd_status is_full(sd_call *call) {
    int32_t capacity;
    SD_TRY(int_argument(call, 1, &capacity));
    call->result = sd_any_bool(buffer_of(call)->count >= (uint32_t)capacity);
    return SD_OK;
}

static sd_status is_empty(sd_call *call) {
    call->result = sd_any_bool(!buffer_of(call)->count);
    return SD_OK;
}

static sd_status count_messages(sd_call *call) {
    return sd_any_int(call->pool, (int32_t)buffer_of(call)->count, &call->result);
}

static sd_status capacity_of(sd_call *call) {
    call->result = call->arguments[1];
    return SD_OK;
}

static sd_status peek_message(sd_call *call) {
    if (!buffer_of(call)->count)
        return sd_fail(call->err, SD_RUN_ERROR, NULL, "cpeek finds the channel empty");
    call->result = buffer_of(call)->items[0];
    return SD_OK;
}

const csp_function sd_csp_queries[] = {
    {{"cfull", is_full, false}, 1, 1},         {{"cempty", is_empty, false}, 1, 1},
    {{"ccount", count_messages, false}, 1, 1}, {{"csize", capacity_of, false}, 1, 1},
    {{"cpeek", peek_message, false}, 1, 1},    {{NULL, NULL, false}, 0, 0},
};

/* ---- Collections ---- */

enum { ANY_COLLECTION = 0 }; /* but a hash table, which shares only the name `Add` with the others */

static const char *type_of(const sd_tuple *collection) {
    return sd_csp_collections[collection->tag - CSP_TAG_QUEUE];
}

static sd_status collection_argument(sd_call *call, uint32_t i, uint32_t tag, const sd_tuple **out) {
    static const char *const wanted[] = {"a Queue", "a Stack", "a List", "a Set", "a HashTable"};
    *out = sd_any_as_tuple(call->pool, call->arguments[i]);
    if (*out &&
        (tag == ANY_COLLECTION ? (*out)->tag >= CSP_TAG_QUEUE && (*out)->tag <= CSP_TAG_SET : (*out)->tag == tag))
        return SD_OK;
    return wrong_argument(call, i, tag == ANY_COLLECTION ? "a Queue, Stack, List or Set" : wanted[tag - CSP_TAG_QUEUE]);
}

static uint32_t position_of(const sd_tuple *collection, sd_any item) {
    uint32_t i = 0;
    while (i < collection->count && collection->items[i] != item)
        i++;
    return i;
}

/* Replaces `removed` items from position `at` on by the `added` ones. */
static sd_status splice(sd_call *call, const sd_tuple *old, uint32_t at, uint32_t removed, const sd_any *added,
                        uint32_t added_count, sd_any *out) {
    uint32_t count = old->count - removed + added_count;
    if (count > SD_MAX_ITEMS)
        return sd_fail(call->err, SD_RUN_ERROR, NULL, "a %s may hold at most %s items", type_of(old),
                       sd_grouped(SD_MAX_ITEMS).text);
    sd_any *items;
    SD_TRY(SD_NEW(call->scratch, items, count));
    for (uint32_t i = 0; i < count; i++)
        items[i] = i < at                 ? old->items[i]
                   : i < at + added_count ? added[i - at]
                                          : old->items[i - added_count + removed];
    return sd_any_tuple(call->pool, old->tag, items, count, out);
}

static sd_status append(sd_call *call, uint32_t tag) {
    const sd_tuple *self;
    SD_TRY(collection_argument(call, 0, tag, &self));
    return splice(call, self, self->count, 0, &call->arguments[1], 1, &call->arguments[0]);
}

/* Gives the first or last item, and takes it out if `take`. */
static sd_status access_end(sd_call *call, uint32_t tag, bool last, bool take) {
    const sd_tuple *self;
    SD_TRY(collection_argument(call, 0, tag, &self));
    if (!self->count)
        return sd_fail(call->err, SD_RUN_ERROR, NULL, "the %s is empty", type_of(self));
    uint32_t at = last ? self->count - 1 : 0;
    call->result = self->items[at];
    return take ? splice(call, self, at, 1, NULL, 0, &call->arguments[0]) : SD_OK;
}

static sd_status access_index(sd_call *call, bool take) {
    const sd_tuple *self;
    int32_t at;
    SD_TRY(collection_argument(call, 0, ANY_COLLECTION, &self));
    SD_TRY(int_argument(call, 1, &at));
    if (at < 0 || (uint32_t)at >= self->count)
        return sd_fail(call->err, SD_RUN_ERROR, NULL, "index %d is outside a %s of %u item%s", at, type_of(self),
                       self->count, sd_plural(self->count));
    call->result = self->items[at];
    return take ? splice(call, self, (uint32_t)at, 1, NULL, 0, &call->arguments[0]) : SD_OK;
}

static sd_status count_items(sd_call *call) {
    const sd_tuple *self;
    SD_TRY(collection_argument(call, 0, ANY_COLLECTION, &self));
    return sd_any_int(call->pool, (int32_t)self->count, &call->result);
}

static sd_status contains(sd_call *call) {
    const sd_tuple *self;
    SD_TRY(collection_argument(call, 0, ANY_COLLECTION, &self));
    call->result = sd_any_bool(position_of(self, call->arguments[1]) < self->count);
    return SD_OK;
}

static sd_status clear(sd_call *call) {
    const sd_tuple *self;
    SD_TRY(collection_argument(call, 0, ANY_COLLECTION, &self));
    return splice(call, self, 0, self->count, NULL, 0, &call->arguments[0]);
}

static sd_status remove_item(sd_call *call) {
    const sd_tuple *self;
    SD_TRY(collection_argument(call, 0, ANY_COLLECTION, &self));
    uint32_t at = position_of(self, call->arguments[1]);
    call->result = sd_any_bool(at < self->count);
    return at < self->count ? splice(call, self, at, 1, NULL, 0, &call->arguments[0]) : SD_OK;
}

static sd_status concatenate(sd_call *call) {
    const sd_tuple *first, *second;
    SD_TRY(collection_argument(call, 0, ANY_COLLECTION, &first));
    uint32_t tag = first->tag == CSP_TAG_QUEUE ? CSP_TAG_QUEUE : CSP_TAG_LIST;
    SD_TRY(collection_argument(call, 1, tag, &first));
    SD_TRY(collection_argument(call, 2, tag, &second));
    return splice(call, first, first->count, 0, second->items, second->count, &call->result);
}

static sd_status list_of(sd_call *call) {
    const sd_tuple *array;
    SD_TRY(array_argument(call, 0, &array));
    return sd_any_tuple(call->pool, CSP_TAG_LIST, array->items, array->count, &call->result);
}

const sd_native sd_csp_new_list = {"List", list_of, false};

static int32_t number_at(const sd_call *call, const sd_tuple *numbers, uint32_t i) {
    int32_t number = 0;
    sd_any_as_int(call->pool, numbers->items[i], &number);
    return number;
}

/* Where a key is in a hash table, or belongs. */
typedef struct {
    const sd_tuple *table, *entry; /* `entry` is NULL if the key is missing */
    int32_t key;
    uint32_t at;
} lookup;

static sd_status look_up(sd_call *call, lookup *out) {
    *out = (lookup){0};
    SD_TRY(collection_argument(call, 0, CSP_TAG_TABLE, &out->table));
    SD_TRY(int_argument(call, 1, &out->key));
    for (; out->at < out->table->count; out->at++) {
        const sd_tuple *entry = sd_any_as_tuple(call->pool, out->table->items[out->at]);
        int32_t key = number_at(call, entry, 0);
        out->entry = key == out->key ? entry : NULL;
        if (key >= out->key)
            break;
    }
    return SD_OK;
}

static sd_status contains_key(sd_call *call) {
    lookup found;
    SD_TRY(look_up(call, &found));
    call->result = sd_any_bool(found.entry);
    return SD_OK;
}

static sd_status get_value(sd_call *call) {
    lookup found;
    SD_TRY(look_up(call, &found));
    if (!found.entry)
        return sd_fail(call->err, SD_RUN_ERROR, NULL, "the HashTable has no key %d", found.key);
    call->result = found.entry->items[1];
    return SD_OK;
}

/* As in PAT, a key that is there keeps its value. */
static sd_status add_entry(sd_call *call) {
    lookup found;
    int32_t value;
    sd_any entry;
    SD_TRY(look_up(call, &found));
    SD_TRY(int_argument(call, 2, &value));
    if (found.entry)
        return SD_OK;
    SD_TRY(sd_any_tuple(call->pool, SD_TAG_ARRAY, &call->arguments[1], 2, &entry));
    return splice(call, found.table, found.at, 0, &entry, 1, &call->arguments[0]);
}

static sd_status add(sd_call *call) {
    const sd_tuple *self;
    int32_t number;
    if (call->count == 3)
        return add_entry(call);
    SD_TRY(collection_argument(call, 0, ANY_COLLECTION, &self));
    if (self->tag != CSP_TAG_SET)
        return append(call, CSP_TAG_LIST);
    SD_TRY(int_argument(call, 1, &number));
    uint32_t at = 0;
    while (at < self->count && number_at(call, self, at) < number)
        at++;
    bool present = at < self->count && self->items[at] == call->arguments[1];
    call->result = sd_any_bool(!present);
    return splice(call, self, at, present, &call->arguments[1], 1, &call->arguments[0]);
}

enum { ONLY_FIRST = 1, ONLY_SECOND = 2, IN_BOTH = 4 };

/* The set of those items of the last two arguments that `keep` names. */
static sd_status merge(sd_call *call, unsigned keep, sd_any *out) {
    const sd_tuple *a, *b;
    SD_TRY(collection_argument(call, call->count - 2, CSP_TAG_SET, &a));
    SD_TRY(collection_argument(call, call->count - 1, CSP_TAG_SET, &b));
    sd_any *items;
    uint32_t count = 0;
    SD_TRY(SD_NEW(call->scratch, items, a->count + b->count));
    for (uint32_t i = 0, j = 0; i < a->count || j < b->count;) {
        unsigned where = j == b->count                                   ? ONLY_FIRST
                         : i == a->count                                 ? ONLY_SECOND
                         : a->items[i] == b->items[j]                    ? IN_BOTH
                         : number_at(call, a, i) < number_at(call, b, j) ? ONLY_FIRST
                                                                         : ONLY_SECOND;
        if (keep & where)
            items[count++] = where == ONLY_SECOND ? b->items[j] : a->items[i];
        i += where != ONLY_SECOND;
        j += where != ONLY_FIRST;
    }
    return splice(call, a, 0, a->count, items, count, out);
}

/* Keeps the items whose positions are the bits of a number, and gives them as an array. */
static sd_status keep_subset(sd_call *call) {
    const sd_tuple *self;
    int32_t bits;
    SD_TRY(collection_argument(call, 0, CSP_TAG_SET, &self));
    SD_TRY(int_argument(call, 1, &bits));
    sd_any items[32];
    uint32_t count = 0;
    for (uint32_t i = 0; bits > 0 && i < self->count; i++, bits /= 2)
        if (bits % 2)
            items[count++] = self->items[i];
    SD_TRY(sd_any_tuple(call->pool, CSP_TAG_SET, items, count, &call->arguments[0]));
    return sd_any_tuple(call->pool, SD_TAG_ARRAY, items, count, &call->result);
}

static sd_status overlap_is(sd_call *call, bool wanted) {
    sd_any merged;
    SD_TRY(merge(call, IN_BOTH, &merged));
    call->result = sd_any_bool((sd_any_as_tuple(call->pool, merged)->count > 0) == wanted);
    return SD_OK;
}

METHOD(enqueue, append(call, CSP_TAG_QUEUE))
METHOD(dequeue, access_end(call, CSP_TAG_QUEUE, false, true))
METHOD(first_item, access_end(call, ANY_COLLECTION, false, false))
METHOD(last_item, access_end(call, ANY_COLLECTION, true, false))
METHOD(push, append(call, CSP_TAG_STACK))
METHOD(pop, access_end(call, CSP_TAG_STACK, true, true))
METHOD(peek, access_end(call, CSP_TAG_STACK, true, false))
METHOD(get, access_index(call, false))
METHOD(remove_at, access_index(call, true))
METHOD(unite, merge(call, ONLY_FIRST | ONLY_SECOND | IN_BOTH, &call->result))
METHOD(intersect, merge(call, IN_BOTH, &call->result))
METHOD(subtract, merge(call, ONLY_FIRST, &call->result))
METHOD(is_disjoint, overlap_is(call, false))
METHOD(is_overlapping, overlap_is(call, true))

/* The names are PAT's, "Substract" too. */
const csp_function sd_csp_methods[] = {
    {{"Count", count_items, false}, 0, 0},
    {{"Contains", contains, false}, 1, 1},
    {{"Clear", clear, true}, 0, 0},
    {{"Enqueue", enqueue, true}, 1, 1},
    {{"Dequeue", dequeue, true}, 0, 0},
    {{"First", first_item, false}, 0, 0},
    {{"Last", last_item, false}, 0, 0},
    {{"Push", push, true}, 1, 1},
    {{"Pop", pop, true}, 0, 0},
    {{"Peek", peek, false}, 0, 0},
    {{"Add", add, true}, 1, 2},
    {{"Remove", remove_item, true}, 1, 1},
    {{"Get", get, false}, 1, 1},
    {{"RemoveAt", remove_at, true}, 1, 1},
    {{"Concat", concatenate, false}, 2, 2},
    {{"Union", unite, false}, 2, 2},
    {{"Intersect", intersect, false}, 2, 2},
    {{"Substract", subtract, false}, 2, 2},
    {{"IsDisjoint", is_disjoint, false}, 1, 1},
    {{"IsOverlapping", is_overlapping, false}, 1, 1},
    {{"GetSubsetByIndex", keep_subset, true}, 1, 1},
    {{"ContainsKey", contains_key, false}, 1, 1},
    {{"GetValue", get_value, false}, 1, 1},
    {{NULL, NULL, false}, 0, 0},
};
