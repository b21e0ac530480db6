#include "compare/sweep/properties.h"

#include <inttypes.h>

enum { TITLE_BYTES = 60 };

/* The index of the first value with this verdict, from `start` on; SD_NONE if there is none, or `start` is SD_NONE. */
static uint32_t first_with(const sd_sweep *sweep, const sd_swept_property *property, sd_verdict verdict,
                           uint32_t start) {
    for (uint32_t i = start; i < sd_sweep_values(sweep); i++)
        if (property->verdicts[i] == verdict)
            return i;
    return SD_NONE;
}

static uint32_t first_break(const sd_sweep *sweep, const sd_swept_property *property) {
    return first_with(sweep, property, SD_INVALID, first_with(sweep, property, SD_VALID, 0));
}

static sd_status find_property(sd_arena *arena, sd_sweep *sweep, const sd_result *result, sd_swept_property **out) {
    sd_swept_property fresh = {.is_asserted_goal = result->assertion && result->property.kind == SD_REACHES};
    SD_TRY(sd_property_title(arena, &result->property, &fresh.title));
    for (size_t i = 0; i < sweep->properties.count; i++) {
        *out = &sweep->properties.at[i];
        if (strcmp((*out)->title, fresh.title) == 0) {
            sd_release(arena, fresh.title);
            return SD_OK;
        }
    }
    SD_TRY(SD_NEW(arena, fresh.verdicts, sd_sweep_values(sweep)));
    SD_TRY(SD_PUSH(arena, sweep->properties, fresh));
    *out = &sweep->properties.at[sweep->properties.count - 1];
    return SD_OK;
}

sd_status sd_note_verdicts(sd_arena *arena, sd_sweep *sweep, int64_t value, const sd_results *results,
                           sd_arena *owner) {
    uint32_t index = (uint32_t)(value - sweep->from);
    for (const sd_result *result = results->at; result < results->at + results->count; result++) {
        sd_swept_property *property;
        SD_TRY(find_property(arena, sweep, result, &property));
        property->vacuous += result->vacuous == SD_YES && property->verdicts[index] == SD_VERDICT_UNKNOWN;
        property->verdicts[index] = result->verdict;
        if ((result->trace && !property->example) || first_break(sweep, property) == index) {
            property->example = result;
            property->example_value = value;
            sd_arena_adopt(arena, owner);
        }
    }
    return SD_OK;
}

static void find_course(const sd_sweep *sweep, sd_swept_property *property) {
    uint32_t valid = first_with(sweep, property, SD_VALID, 0), invalid = first_with(sweep, property, SD_INVALID, 0);
    const uint32_t first[] = {
        [SD_BREAKS] = first_break(sweep, property),
        [SD_NEVER_VALID] = valid == SD_NONE && !property->is_asserted_goal ? invalid : SD_NONE,
        [SD_TURNS_VALID] = invalid == SD_NONE ? SD_NONE : valid,
        [SD_NOT_SETTLED] = first_with(sweep, property, SD_VERDICT_UNKNOWN, 0),
        [SD_NEVER_REACHED] = invalid,
        [SD_ALWAYS_VALID] = 0,
    };
    for (property->course = 0; first[property->course] == SD_NONE;)
        property->course++;
    property->value = sweep->from + first[property->course];
}

static sd_answer passes(const sd_sweep *sweep, const sd_swept_property *property) {
    if (property->course == SD_BREAKS || property->course == SD_NEVER_VALID)
        return SD_NO;
    return first_with(sweep, property, SD_VERDICT_UNKNOWN, 0) == SD_NONE ? SD_YES : SD_UNKNOWN;
}

/* A sentence about the properties that take this course, if any do. */
static void add_finding(sd_text *text, const sd_sweep *sweep, sd_course course) {
    static const char *const verbs[][2] = {[SD_BREAKS] = {"breaks", "break"},
                                           [SD_NEVER_VALID] = {"is already invalid", "are already invalid"},
                                           [SD_TURNS_VALID] = {"only becomes valid", "only become valid"},
                                           [SD_NOT_SETTLED] = {"is not settled", "are not settled"},
                                           [SD_NEVER_REACHED] = {"never comes true", "never come true"}};
    const sd_swept_property *earliest = NULL;
    size_t count = 0;
    for (const sd_swept_property *p = sweep->properties.at; p < sweep->properties.at + sweep->properties.count; p++) {
        if (p->course == course && (!count++ || p->value < earliest->value))
            earliest = p;
    }
    if (!count)
        return;
    sd_text_add(text, text->length ? " " : "");
    if (count == 1)
        sd_text_printf(text, "%s %s", sd_clip(earliest->title, TITLE_BYTES).text, verbs[course][0]);
    else
        sd_text_printf(text, "%zu properties %s", count, verbs[course][1]);
    if (course != SD_NEVER_REACHED)
        sd_text_printf(text, "%s at %s = %" PRId64, count == 1 ? "" : ", the first", sweep->parameter, earliest->value);
    sd_text_add(text, ".");
}

sd_status sd_conclude_verdicts(sd_arena *arena, sd_sweep *sweep) {
    sd_text text = {.arena = arena};
    size_t vacuous = 0;
    sweep->passes = sweep->complete ? SD_YES : SD_UNKNOWN;
    if (!sweep->properties.count)
        return SD_OK;
    for (sd_swept_property *p = sweep->properties.at; p < sweep->properties.at + sweep->properties.count; p++) {
        find_course(sweep, p);
        vacuous += p->vacuous > 0;
        sweep->passes = sd_and(sweep->passes, passes(sweep, p));
    }
    for (sd_course course = 0; course < SD_ALWAYS_VALID; course++)
        add_finding(&text, sweep, course);
    if (!text.length)
        sd_text_printf(&text, "%s valid at each value.",
                       sweep->properties.count == 1 ? "The property is" : "Every property is");
    if (vacuous)
        sd_text_printf(&text, " %zu %s vacuous at some value.", vacuous, vacuous == 1 ? "is" : "are");
    return sd_text_finish(&text, &sweep->findings);
}
