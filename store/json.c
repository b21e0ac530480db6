#include "store/json.h"

#include "base/sides.h"
#include "base/text.h"
#include "lts/movers.h"

#include <inttypes.h>
#include <string.h>

static void release(void *json) {
    json_decref(json);
}

sd_status sd_json_keep(sd_arena *arena, json_t *json, json_t **out) {
    *out = json;
    return json ? sd_defer(arena, release, json) : SD_NO_MEMORY;
}

/* A large count, or the steps of a trace, is held verbatim: as a string of a NUL and its printed text. No other string
 * has a NUL. This is how it is dumped. */
static const char VERBATIM[] = "\"\\u0000";
static const uint64_t LARGEST_EXACT_DOUBLE = UINT64_C(1) << 53;

static int collect(const char *bytes, size_t size, void *text) {
    sd_text_append(text, bytes, size);
    return 0;
}

static sd_text start_verbatim(sd_arena *arena) {
    sd_text text = {.arena = arena};
    sd_text_append(&text, "", 1);
    return text;
}

static json_t *finish_verbatim(const sd_text *text) {
    return text->failed ? NULL : json_stringn(text->at, text->length);
}

/* Copies a dumped verbatim text without the escapes that dumping added, and moves `*from` past its closing quote. */
static char *copy_verbatim(char *to, const char **from, sd_json_use use) {
    const char *at = *from;
    bool is_quoted = use == SD_JSON_TO_STORE && *at != '[';
    if (is_quoted)
        *to++ = '"';
    for (bool in_string = false, escaped = false; *at != '"'; at++) {
        at += *at == '\\';
        if (*at != ' ' || in_string || use == SD_JSON_TO_PRINT)
            *to++ = *at;
        in_string ^= *at == '"' && !escaped;
        escaped = *at == '\\' && !escaped;
    }
    if (is_quoted)
        *to++ = '"';
    *from = at + 1;
    return to;
}

sd_status sd_json_write(sd_arena *arena, const json_t *json, sd_json_use use, const char **out) {
    sd_text text = {.arena = arena};
    size_t flags = JSON_ENCODE_ANY | (use == SD_JSON_TO_STORE ? JSON_COMPACT : JSON_REAL_PRECISION(15));
    if (json_dump_callback(json, collect, &text, flags) != 0 || text.failed)
        return SD_NO_MEMORY;
    char *to = text.at;
    for (const char *from = text.at; *from;) {
        if (*from != '"' || !sd_starts_with(from, VERBATIM)) {
            *to++ = *from++;
            continue;
        }
        from += strlen(VERBATIM);
        to = copy_verbatim(to, &from, use);
    }
    *to = '\0';
    *out = sd_trim(arena, text.at, &text.capacity, (size_t)(to - text.at) + 1, 1);
    return SD_OK;
}

static json_t *unless_failed(json_t *json, int failed) {
    if (!failed)
        return json;
    json_decref(json);
    return NULL;
}

json_t *sd_json_push(json_t *array, json_t *item) {
    return unless_failed(array, json_array_append_new(array, item));
}

json_t *sd_json_set(json_t *object, const char *key, json_t *value) {
    return unless_failed(object, json_object_set_new(object, key, value));
}

json_t *sd_json_object(const sd_json_field *fields) {
    json_t *object = json_object();
    for (; fields->key; fields++)
        object = sd_json_set(object, fields->key, fields->value);
    return object;
}

json_t *sd_json_merge(json_t *object, json_t *more) {
    if (!more)
        return unless_failed(object, true);
    const char *key;
    json_t *value;
    json_object_foreach(more, key, value) {
        object = sd_json_set(object, key, json_incref(value));
    }
    json_decref(more);
    return object;
}

json_t *sd_json_text(const char *text) {
    if (!text)
        return json_null();
    SD_SCRATCH(scratch);
    size_t length = strlen(text);
    char *clean = sd_copy_text(&scratch, text, length);
    for (size_t i = 0, size; clean && i < length; i += SD_MAX(size, 1))
        if (!(size = sd_utf8_size(clean + i, length - i)))
            clean[i] = '?';
    return json_string(clean);
}

json_t *sd_json_names(const sd_names *names) {
    json_t *array = json_array();
    for (size_t i = 0; i < names->count; i++)
        array = sd_json_push(array, sd_json_text(names->at[i]));
    return array;
}

json_t *sd_json_count(uint64_t count) {
    return json_integer((json_int_t)count);
}

json_t *sd_json_big_count(sd_count count) {
    if (count.value <= LARGEST_EXACT_DOUBLE)
        return sd_json_count(count.value);
    SD_SCRATCH(scratch);
    const char *digits;
    if (sd_count_digits(&scratch, count, &digits) != SD_OK)
        return NULL;
    sd_text text = start_verbatim(&scratch);
    sd_text_add(&text, digits);
    return finish_verbatim(&text);
}

json_t *sd_json_answer(sd_answer answer) {
    return answer == SD_UNKNOWN ? json_null() : json_boolean(answer == SD_YES);
}

json_t *sd_json_line(sd_span span) {
    return span.source ? json_integer(span.line) : json_null();
}

json_t *sd_json_file(sd_span span) {
    return sd_json_text(span.source ? span.source->name : NULL);
}

json_t *sd_json_extent(const sd_extent *size) {
    bool is_known = size->complete || size->engine == SD_ENGINE_EXPLICIT;
    return SD_OBJECT({"states", sd_json_big_count(size->states)},
                     {"transitions", is_known ? sd_json_big_count(size->transitions) : json_null()},
                     {"labels", is_known ? sd_json_count(size->labels) : json_null()},
                     {"deadlocks", is_known ? sd_json_big_count(size->deadlocks) : json_null()},
                     {"complete", json_boolean(size->complete)});
}

json_t *sd_json_size(const sd_size *size) {
    sd_extent extent = sd_extent_of(*size);
    return sd_json_extent(&extent);
}

json_t *sd_json_labels(const sd_trace *trace, bool with_tau) {
    if (!trace)
        return json_null();
    json_t *array = json_array();
    for (uint32_t i = 0; i < trace->count; i++) {
        const char *label = sd_shown_label(&trace->steps[i]);
        if (with_tau || strcmp(label, SD_TAU) != 0)
            array = sd_json_push(array, sd_json_text(label));
    }
    return array;
}

json_t *sd_json_state(uint32_t state, const sd_lts *lts) {
    if (state == SD_NONE)
        return json_null();
    if (lts && lts->state_names)
        return sd_json_text(lts->state_names[state]);
    return sd_json_count((uint64_t)state + (lts ? lts->first_number : 0));
}

json_t *sd_json_value(const sd_value *value) {
    return value->is_number ? json_integer(value->number) : sd_json_text(value->text);
}

static json_t *changes_json(const sd_step *step) {
    json_t *object = json_object();
    for (uint32_t i = 0; i < step->change_count; i++)
        object = sd_json_set(object, step->changes[i].name, sd_json_value(step->changes[i].value));
    return object;
}

static json_t *variables_json(const sd_step *step) {
    json_t *array = json_array();
    for (uint32_t i = 0; i < step->change_count; i++)
        if (sd_is_worth_showing(step, &step->changes[i]))
            array = sd_json_push(array, sd_json_text(step->changes[i].name));
    return array;
}

static json_t *movers_json(const sd_mover *movers, uint32_t count) {
    json_t *array = json_array();
    for (uint32_t i = 0; i < count; i++)
        array = sd_json_push(array, sd_json_push(sd_json_push(json_array(), sd_json_text(movers[i].process)),
                                                 sd_json_text(movers[i].does)));
    return array;
}

static json_t *step_json(const sd_step *step, const sd_mover *movers, const sd_lts *lts) {
    json_t *object =
        SD_OBJECT({"label", sd_json_text(step->label)}, {"state", sd_json_state(step->state, lts)},
                  {"rule", sd_json_text(step->origin->rule)}, {"file", sd_json_file(sd_step_span(step))},
                  {"line", sd_json_line(sd_step_span(step))}, {"changes", changes_json(step)},
                  {"variables", variables_json(step)}, {"movers", movers_json(movers, step->origin->mover_count)});
    if (step->origin->actor)
        object = sd_json_merge(object, SD_OBJECT({"actor", sd_json_text(step->origin->actor)},
                                                 {"statement", sd_json_text(step->origin->statement)},
                                                 {"partner", sd_json_text(step->origin->partner)},
                                                 {"output", sd_json_text(step->origin->output)},
                                                 {"failure", sd_json_text(step->origin->failure)}));
    return step->shown ? sd_json_set(object, "shown", sd_json_text(step->shown)) : object;
}

/* Steps take a tenth of the memory as text that they take as objects. */
json_t *sd_json_steps(const sd_trace *trace, const sd_lts *lts) {
    SD_SCRATCH(scratch);
    const sd_mover *const *movers;
    if (!trace)
        return json_null();
    if (sd_trace_movers(&scratch, trace, &movers) != SD_OK)
        return NULL;
    sd_text text = start_verbatim(&scratch);
    sd_text_add(&text, "[");
    for (uint32_t i = 0; i < trace->count; i++) {
        json_t *step = step_json(&trace->steps[i], movers[i], lts);
        sd_text_add(&text, i ? ", " : "");
        bool written = step && json_dump_callback(step, collect, &text, 0) == 0;
        json_decref(step);
        if (!written)
            return NULL;
    }
    sd_text_add(&text, "]");
    return finish_verbatim(&text);
}

json_t *sd_json_path(const sd_trace *trace, const sd_lts *lts) {
    return sd_json_steps(trace && trace->count <= SD_LONGEST_JSON_PATH ? trace : NULL, lts);
}

json_t *sd_json_side(uint32_t side) {
    return json_string(sd_side_name(side));
}

json_t *sd_json_hash(uint64_t hash) {
    return json_sprintf("%016" PRIx64, hash);
}
