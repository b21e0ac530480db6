/* Puts a shape into words. */
#include "diff/shape.h"

#include "base/intern.h"
#include "base/text.h"

enum { MOST_LISTED = 4, LONGEST_CHAIN = 8 };

#define KIND(kind) (1U << (kind))
#define ENDINGS (KIND(SD_TURN_LEAVES) | KIND(SD_TURN_STOPS) | KIND(SD_TURN_CUT))
#define INSIDE (KIND(SD_TURN_GOES_ON) | KIND(SD_TURN_REPEATS))

typedef struct {
    const sd_turn *turns;
    size_t count;
    const char *const *events;
    sd_text text;
} shape;

static const char *name_of(const shape *s, uint32_t event) {
    return *s->events[event] ? s->events[event] : "(no label)";
}

static size_t count_turns(const shape *s, uint32_t kinds) {
    size_t count = 0;
    for (size_t i = 0; i < s->count; i++)
        count += (KIND(s->turns[i].kind) & kinds) != 0;
    return count;
}

/* The first turn of one of these kinds by this event, or by any for SD_NONE; or NULL. */
static const sd_turn *find_turn(const shape *s, uint32_t kinds, uint32_t event) {
    for (size_t i = 0; i < s->count; i++)
        if (KIND(s->turns[i].kind) & kinds && (event == SD_NONE || s->turns[i].event == event))
            return &s->turns[i];
    return NULL;
}

/* Adds `lead` and the events that have turns of these kinds, if any has: "a, b and c", "a, b, c and 9 more". */
static sd_status add_events(shape *s, const char *lead, uint32_t kinds, const char *conjunction) {
    SD_SCRATCH(scratch);
    sd_interner names = {.arena = &scratch};
    uint32_t id;
    for (size_t i = 0; i < s->count; i++)
        if (KIND(s->turns[i].kind) & kinds)
            SD_TRY(sd_intern_text(&names, name_of(s, s->turns[i].event), &id));
    uint32_t count = sd_interner_count(&names), shown = count <= MOST_LISTED ? count : MOST_LISTED - 1;
    for (uint32_t i = 0; i < shown; i++)
        sd_text_printf(&s->text, "%s%s", !i ? lead : i + 1 == count ? conjunction : ", ", names.keys.at[i]);
    if (shown < count)
        sd_text_printf(&s->text, "%s%s more", conjunction, sd_grouped(count - shown).text);
    return SD_OK;
}

/* The events of a shape that has one way in and then one way on, in their order; 0 for any other shape. */
static size_t follow_chain(const shape *s, uint32_t chain[LONGEST_CHAIN]) {
    size_t links = count_turns(s, KIND(SD_TURN_GOES_ON));
    if (count_turns(s, KIND(SD_TURN_ENTERS)) != 1 || count_turns(s, ENDINGS) != 1 || links >= LONGEST_CHAIN)
        return 0;
    chain[0] = find_turn(s, KIND(SD_TURN_ENTERS), SD_NONE)->event;
    for (size_t i = 0; i < links; i++) {
        const sd_turn *turn = find_turn(s, KIND(SD_TURN_GOES_ON), chain[i]);
        if (!turn || turn->next == SD_NONE)
            return 0;
        chain[i + 1] = turn->next;
    }
    return find_turn(s, ENDINGS, chain[links]) ? links + 1 : 0;
}

static void add_chain(shape *s, const uint32_t *chain, size_t length) {
    bool ends_at_once = length == 1 && !count_turns(s, KIND(SD_TURN_REPEATS));
    for (size_t i = 0; i < length; i++)
        sd_text_printf(&s->text, "%s%s",
                       i              ? ", then "
                       : ends_at_once ? " transition "
                                      : " chain of ",
                       name_of(s, chain[i]));
    if (count_turns(s, KIND(SD_TURN_STOPS)))
        sd_text_add(&s->text, " to a dead end");
    if (count_turns(s, KIND(SD_TURN_CUT)))
        sd_text_add(&s->text, " up to the bound");
}

/* Whether two events both enter and both leave, and do nothing else but go on: the up and down of a counter. */
static bool is_two_way(const shape *s) {
    if (count_turns(s, KIND(SD_TURN_ENTERS)) != 2 || count_turns(s, ENDINGS) != 2 || s->count != 6)
        return false;
    for (size_t i = 0; i < s->count; i++) {
        uint32_t event = s->turns[i].event;
        if (!find_turn(s, KIND(SD_TURN_ENTERS), event) || !find_turn(s, KIND(SD_TURN_LEAVES), event))
            return false;
    }
    return true;
}

static sd_status add_region(shape *s) {
    if (is_two_way(s))
        return add_events(s, " back-and-forth of ", INSIDE, " and ");
    SD_TRY(add_events(s, " region of ", INSIDE | ENDINGS, " and "));
    SD_TRY(add_events(s, "; entered by ", KIND(SD_TURN_ENTERS), " or "));
    if (!count_turns(s, KIND(SD_TURN_ENTERS)))
        sd_text_add(&s->text, "; never entered");
    SD_TRY(add_events(s, "; left by ", KIND(SD_TURN_LEAVES), " or "));
    SD_TRY(add_events(s, "; dead end after ", KIND(SD_TURN_STOPS), " or "));
    if (count_turns(s, KIND(SD_TURN_CUT)))
        sd_text_add(&s->text, "; cut short by the bound");
    else if (!count_turns(s, ENDINGS))
        sd_text_add(&s->text, "; never left");
    return SD_OK;
}

sd_status sd_shape_describe(sd_arena *arena, sd_change change, const sd_turn *turns, size_t count,
                            const char *const *events, const char **out) {
    shape s = {turns, count, events, {.arena = arena}};
    uint32_t chain[LONGEST_CHAIN];
    size_t length = follow_chain(&s, chain);
    sd_text_add(&s.text, sd_change_name(change));
    if (!count)
        sd_text_add(&s.text, " state without transitions");
    else if (turns->kind == SD_TURN_LINKS)
        sd_text_printf(&s.text, " transition %s between matched states", name_of(&s, turns->event));
    else if (turns->kind == SD_TURN_LOOPS)
        sd_text_printf(&s.text, " self-loop %s on a matched state", name_of(&s, turns->event));
    else if (length)
        add_chain(&s, chain, length);
    else
        SD_TRY(add_region(&s));
    return sd_text_finish(&s.text, out);
}
