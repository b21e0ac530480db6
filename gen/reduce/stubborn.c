/* A stubborn set grows from one component until no run of moves outside it can interfere with the moves in it.
 *
 * A rule is *offered* if its component is at its point and its guards hold, and *ready* if it takes part in a move.
 * A ready rule in the set *holds* its component: the set takes in all the rules at the component's points, and the
 * rule's conflicts and partners. Any other rule in the set must stay without a move, so the set takes in the cheapest
 * of these, and treats the rule as ready if there is none:
 *   - the enablers of a guard that is false, or the rules that enter its point (necessary enabling sets);
 *   - the rules at the points where its component is instead (a necessary disabling set);
 *   - a party of which no rule is offered. Those rules are then *barred*: each must be kept from being offered, by
 *     one of the first two means, or two partners could each rely on the other to stay away.
 * The moves taken are those of the held components. Each component that can move is tried as the seed. */
#include "gen/reduce/stubborn.h"

#include <string.h>

/* What adding a rule costs: one at its component's point leaves fewer ways out, and a ready one brings moves. */
enum { COST_PRESENT = 2, COST_READY = 64 };

typedef struct {
    uint64_t ahead;      /* can still be reached */
    uint64_t present;    /* at a point where its component is */
    uint64_t ready;      /* takes part in a move */
    uint64_t in, barred; /* the set; both include what is not ahead */
    uint64_t pending;    /* in the set, and not yet seen to */
} word;

typedef enum { UNASKED, FALSE, TRUE } verdict;

struct sd_stubborn {
    const sd_analysis *analysis;
    sd_stepper *stepper;
    word *words;
    uint8_t *verdicts; /* by guard */
    sd_guard_value *answers;
    uint32_t answer_count;

    /* By component. */
    uint32_t *move_counts;
    bool *held, *best;
    uint32_t held_moves;
};

sd_status sd_stubborn_new(sd_arena *arena, const sd_analysis *analysis, sd_stepper *stepper, sd_stubborn **out) {
    const sd_rules *model = analysis->model;
    sd_stubborn *s;
    SD_TRY(SD_NEW(arena, s, 1));
    *s = (sd_stubborn){.analysis = analysis, .stepper = stepper};
    SD_TRY(SD_NEW(arena, s->words, analysis->words));
    SD_TRY(SD_NEW(arena, s->verdicts, model->guard_count));
    SD_TRY(SD_NEW(arena, s->answers, model->guard_count));
    SD_TRY(SD_NEW(arena, s->move_counts, model->component_count));
    SD_TRY(SD_NEW(arena, s->held, model->component_count));
    SD_TRY(SD_NEW(arena, s->best, model->component_count));
    *out = s;
    return SD_OK;
}

static bool holds(sd_stubborn *s, uint32_t guard) {
    if (s->verdicts[guard] == UNASKED) {
        bool answer = s->analysis->model->holds(s->analysis->model, s->stepper, guard);
        s->verdicts[guard] = answer ? TRUE : FALSE;
        s->answers[s->answer_count++] = (sd_guard_value){guard, answer};
    }
    return s->verdicts[guard] == TRUE;
}

/* ---- The state ---- */

static bool is_offered(sd_stubborn *s, uint32_t r) {
    sd_list guards = s->analysis->model->rules[r].guards;
    if (s->words[r / 64].ready >> r % 64 & 1)
        return true;
    for (uint32_t i = 0; i < guards.count; i++)
        if (!holds(s, guards.at[i]))
            return false;
    return true;
}

static bool has_offer(sd_stubborn *s, sd_rule_set party) {
    for (SD_EACH_CHUNK(chunk, party))
        for (uint64_t rest = chunk->bits & s->words[chunk->word].present; rest; rest &= rest - 1)
            if (is_offered(s, sd_lowest(chunk->word, rest)))
                return true;
    return false;
}

static void survey(sd_stubborn *s, sd_list points, const sd_moves *moves) {
    const sd_analysis *a = s->analysis;
    while (s->answer_count)
        s->verdicts[s->answers[--s->answer_count].guard] = UNASKED;
    memset(s->move_counts, 0, a->model->component_count * sizeof *s->move_counts);

    memset(s->words, 0, a->words * sizeof *s->words);
    for (uint32_t p = 0; p < points.count; p++) {
        for (SD_EACH_CHUNK(chunk, a->points[points.at[p]].ahead))
            s->words[chunk->word].ahead |= chunk->bits;
        for (SD_EACH_CHUNK(chunk, a->points[points.at[p]].leaving))
            s->words[chunk->word].present |= chunk->bits;
    }
    for (size_t m = 0; m < moves->moves.count; m++) {
        sd_list parts = a->model->parts(a->model, moves->moves.at[m].rule);
        s->move_counts[moves->moves.at[m].component]++;
        for (uint32_t i = 0; i < parts.count; i++)
            s->words[parts.at[i] / 64].ready |= (uint64_t)1 << parts.at[i] % 64;
    }
}

/* ---- Growing the set ---- */

static void add(sd_stubborn *s, sd_rule_set set) {
    for (SD_EACH_CHUNK(chunk, set)) {
        word *w = &s->words[chunk->word];
        w->pending |= chunk->bits & ~w->in;
        w->in |= chunk->bits;
    }
}

static void bar(sd_stubborn *s, sd_rule_set party) {
    for (SD_EACH_CHUNK(chunk, party)) {
        word *w = &s->words[chunk->word];
        w->pending |= chunk->bits & ~w->barred;
        w->in |= chunk->bits;
        w->barred |= chunk->bits;
    }
}

/* Adds the rules at a component's points. Its others are then barred, since one of those must move first. */
static void pin(sd_stubborn *s, uint32_t component) {
    for (SD_EACH_CHUNK(chunk, s->analysis->owned[component])) {
        word *w = &s->words[chunk->word];
        uint64_t absent = chunk->bits & ~w->present;
        w->pending = (w->pending | (chunk->bits & ~w->in)) & ~absent;
        w->in |= chunk->bits;
        w->barred |= absent;
    }
}

/* The compiler's own is a library call where the processor may lack the instruction. */
static uint32_t count(uint64_t bits) {
    bits -= bits >> 1 & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + (bits >> 2 & 0x3333333333333333U);
    return (uint32_t)(((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0fU) * 0x0101010101010101U >> 56);
}

static uint32_t cost_of(const word *w, uint64_t fresh) {
    return count(fresh) + (fresh & w->ready ? COST_READY : fresh & w->present ? COST_PRESENT : 0);
}

typedef enum { ADD, BAR, PIN } means;

typedef struct {
    means means;
    sd_rule_set set;
    uint32_t cost;
} option;

static option price(const sd_stubborn *s, means how, sd_rule_set set, uint32_t limit) {
    option o = {how, set, 0};
    for (SD_EACH_CHUNK(chunk, set)) {
        const word *w = &s->words[chunk->word];
        o.cost += cost_of(w, chunk->bits & (how == BAR ? ~w->barred : how == PIN ? ~w->in & w->present : ~w->in));
        if (o.cost >= limit)
            break;
    }
    return o;
}

static void consider(const sd_stubborn *s, means how, sd_rule_set set, option *best) {
    option o = price(s, how, set, best->cost);
    if (o.cost < best->cost)
        *best = o;
}

/* Sees to it that a rule gets no move before one of the set's. False if nothing shows why it has none now. */
static bool keep_out(sd_stubborn *s, uint32_t r) {
    const sd_analysis *a = s->analysis;
    const sd_rule *rule = &a->model->rules[r];
    word *w = &s->words[r / 64];
    uint64_t bit = (uint64_t)1 << r % 64;
    option best = {.cost = UINT32_MAX};
    if (!(w->present & bit)) {
        consider(s, PIN, a->owned[a->rules[r].component], &best);
        consider(s, ADD, a->points[rule->from].entering, &best);
    }
    for (uint32_t i = 0; i < rule->guards.count && best.cost; i++) {
        option o = price(s, ADD, a->enablers[rule->guards.at[i]], best.cost);
        if (o.cost < best.cost && !holds(s, rule->guards.at[i]))
            best = o;
    }
    for (uint32_t n = 0; n < rule->needs.count && best.cost && !(w->barred & bit); n++) {
        option o = price(s, BAR, a->rules[r].parties[n], best.cost);
        if (o.cost < best.cost && !has_offer(s, o.set))
            best = o;
    }
    if (best.cost == UINT32_MAX)
        return false;

    w->barred |= best.means == BAR ? 0 : bit;
    if (best.means == PIN)
        pin(s, a->rules[r].component);
    else if (best.means == BAR)
        bar(s, best.set);
    else
        add(s, best.set);
    return true;
}

static void hold(sd_stubborn *s, uint32_t component) {
    if (s->held[component])
        return;
    s->held[component] = true;
    s->held_moves += s->move_counts[component];
    pin(s, component);
}

/* Ready rules come first: they leave no choice, and what they add may make a choice free. */
static uint32_t take_pending(sd_stubborn *s, bool *ready) {
    uint32_t found = SD_NONE;
    *ready = false;
    for (uint32_t w = 0; w < s->analysis->words && !*ready; w++) {
        uint64_t pending = s->words[w].pending, urgent = pending & s->words[w].ready;
        *ready = urgent != 0;
        if (urgent || (pending && found == SD_NONE))
            found = sd_lowest(w, urgent ? urgent : pending);
    }
    if (found != SD_NONE)
        s->words[found / 64].pending &= ~((uint64_t)1 << found % 64);
    return found;
}

/* Whether a set grows from this component that has fewer moves than `limit`. */
static bool grow(sd_stubborn *s, uint32_t seed, uint32_t limit) {
    const sd_analysis *a = s->analysis;
    for (word *w = s->words; w < s->words + a->words; w++) {
        w->in = w->barred = ~w->ahead;
        w->pending = 0;
    }
    memset(s->held, 0, a->model->component_count * sizeof *s->held);
    s->held_moves = 0;
    hold(s, seed);
    bool ready;
    for (uint32_t r; s->held_moves < limit && (r = take_pending(s, &ready)) != SD_NONE;) {
        const sd_rule_facts *facts = &a->rules[r];
        if (!ready && keep_out(s, r))
            continue;
        /* An earlier seed has been tried, and a set that holds it would hardly be smaller. */
        if (facts->preempts || facts->visible || (facts->component < seed && s->move_counts[facts->component]))
            return false;
        hold(s, facts->component);
        add(s, facts->conflicts);
        for (uint32_t n = 0; n < a->model->rules[r].needs.count; n++)
            add(s, facts->parties[n]);
    }
    return s->held_moves < limit;
}

sd_choice sd_stubborn_choose(sd_stubborn *s, sd_list points, const sd_moves *moves) {
    uint32_t components = s->analysis->model->component_count, fewest = (uint32_t)moves->moves.count;
    survey(s, points, moves);
    for (uint32_t seed = 0; seed < components; seed++) {
        if (s->move_counts[seed] && s->move_counts[seed] < fewest && grow(s, seed, fewest)) {
            fewest = s->held_moves;
            memcpy(s->best, s->held, components * sizeof *s->best);
        }
    }
    return (sd_choice){fewest < moves->moves.count ? s->best : NULL, s->answers, s->answer_count};
}
