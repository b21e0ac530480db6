/* Puts a shape into words. */
#include "diff/shape.h"

#include "base/intern.h"
#include "base/text.h"

enum { MOST_LISTED = 4, LONGEST_CHAIN = 8 };

#define KIND(kind) (1U << (kind))
#define ENDINGS (KIND(SD_FEATURE_LEAVES) | KIND(SD_FEATURE_STOPS) | KIND(SD_FEATURE_CUT))
#define INSIDE (KIND(SD_FEATURE_GOES_ON) | KIND(SD_FEATURE_REPEATS))

typedef struct {
    const sd_feature *features;
    size_t count;
    const char *const *events;
    sd_text text;
} shape;

static const char *name_of(const shape *s, uint32_t event) {
    return *s->events[event] ? s->events[event] : "(no label)";
}

static size_t count_features(const shape *s, uint32_t kinds) {
    size_t count = 0;
    for (size_t i = 0; i < s->count; i++)
        count += (KIND(s->features[i].kind) & kinds) != 0;
    return count;
}

/* The first feature of one of these kinds with this event, or with any event for SD_NONE; or NULL. */
static const sd_feature *find_feature(const shape *s, uint32_t kinds, uint32_t event) {
    for (size_t i = 0; i < s->count; i++)
        if (KIND(s->features[i].kind) & kinds && (event == SD_NONE || s->features[i].event == event))
            return &s->features[i];
    return NULL;
}

/* Adds `lead` and the events that have features of these kinds, if any has: "a, b and c", "a, b, c and 9 more". */
static sd_status add_events(shape *s, const char *lead, uint32_t kinds, const char *conjunction) {
    SD_SCRATCH(scratch);
    sd_interner names = {.arena = &scratch};
    uint32_t id;
    for (size_t i = 0; i < s->count; i++)
        if (KIND(s->features[i].kind) & kinds)
            SD_TRY(sd_intern_text(&names, name_of(s, s->features[i].event), &id));
    uint32_t count = sd_interner_count(&names), shown = count <= MOST_LISTED ? count : MOST_LISTED - 1;
    for (uint32_t i = 0; i < shown; i++)
        sd_text_printf(&s->text, "%s%s", !i ? lead : i + 1 == count ? conjunction : ", ", names.keys.at[i]);
    if (shown < count)
        sd_text_printf(&s->text, "%s%s more", conjunction, sd_grouped(count - shown).text);
    return SD_OK;
}

/* If the shape is a chain, with one entry and no branches, lists its events in order and returns how many; else 0. */
static size_t follow_chain(const shape *s, uint32_t chain[LONGEST_CHAIN]) {
    size_t links = count_features(s, KIND(SD_FEATURE_GOES_ON));
    if (count_features(s, KIND(SD_FEATURE_ENTERS)) != 1 || count_features(s, ENDINGS) != 1 || links >= LONGEST_CHAIN)
        return 0;
    chain[0] = find_feature(s, KIND(SD_FEATURE_ENTERS), SD_NONE)->event;
    for (size_t i = 0; i < links; i++) {
        const sd_feature *feature = find_feature(s, KIND(SD_FEATURE_GOES_ON), chain[i]);
        if (!feature || feature->next == SD_NONE)
            return 0;
        chain[i + 1] = feature->next;
    }
    return find_feature(s, ENDINGS, chain[links]) ? links + 1 : 0;
}

static void add_chain(shape *s, const uint32_t *chain, size_t length) {
    bool ends_at_once = length == 1 && !count_features(s, KIND(SD_FEATURE_REPEATS));
    for (size_t i = 0; i < length; i++)
        sd_text_printf(&s->text, "%s%s",
                       i              ? ", then "
                       : ends_at_once ? " transition "
                                      : " chain of ",
                       name_of(s, chain[i]));
    if (count_features(s, KIND(SD_FEATURE_STOPS)))
        sd_text_add(&s->text, " to a dead end");
    if (count_features(s, KIND(SD_FEATURE_CUT)))
        sd_text_add(&s->text, " up to the bound");
}

/* Whether two events both enter and both leave, and do nothing else but go on: the up and down of a counter. */
static bool is_two_way(const shape *s) {
    if (count_features(s, KIND(SD_FEATURE_ENTERS)) != 2 || count_features(s, ENDINGS) != 2 || s->count != 6)
        return false;
    for (size_t i = 0; i < s->count; i++) {
        uint32_t event = s->features[i].event;
        if (!find_feature(s, KIND(SD_FEATURE_ENTERS), event) || !find_feature(s, KIND(SD_FEATURE_LEAVES), event))
            return false;
    }
    return true;
}

static sd_status add_region(shape *s) {
    if (is_two_way(s))
        return add_events(s, " back-and-forth of ", INSIDE, " and ");
    SD_TRY(add_events(s, " region of ", INSIDE | ENDINGS, " and "));
    SD_TRY(add_events(s, "; entered by ", KIND(SD_FEATURE_ENTERS), " or "));
    if (!count_features(s, KIND(SD_FEATURE_ENTERS)))
        sd_text_add(&s->text, "; never entered");
    SD_TRY(add_events(s, "; left by ", KIND(SD_FEATURE_LEAVES), " or "));
    SD_TRY(add_events(s, "; dead end after ", KIND(SD_FEATURE_STOPS), " or "));
    if (count_features(s, KIND(SD_FEATURE_CUT)))
        sd_text_add(&s->text, "; cut short by the bound");
    else if (!count_features(s, ENDINGS))
        sd_text_add(&s->text, "; never left");
    return SD_OK;
}

sd_status sd_shape_describe(sd_arena *arena, sd_change change, const sd_feature *features, size_t count,
                            const char *const *events, const char **out) {
    shape s = {features, count, events, {.arena = arena}};
    uint32_t chain[LONGEST_CHAIN];
    size_t length = follow_chain(&s, chain);
    sd_text_add(&s.text, sd_change_name(change));
    if (!count)
        sd_text_add(&s.text, " state without transitions");
    else if (features->kind == SD_FEATURE_LINKS)
        sd_text_printf(&s.text, " transition %s between matched states", name_of(&s, features->event));
    else if (features->kind == SD_FEATURE_LOOPS)
        sd_text_printf(&s.text, " self-loop %s on a matched state", name_of(&s, features->event));
    else if (length)
        add_chain(&s, chain, length);
    else
        SD_TRY(add_region(&s));
    return sd_text_finish(&s.text, out);
}
