/* A stubborn set grows from one component until no run of moves outside it can interfere with the moves in it.
 *
 * A rule is *offered* if its component is at its point and its guards hold, and *enabled* if it takes part in a move.
 * An enabled rule in the set *includes* its component: the set takes in all the rules at the component's points, and
 * the rule's conflicts and partners. A disabled rule in the set must stay disabled until a move of the set is taken, so
 * the set takes in the cheapest of these necessary sets, and treats the rule as enabled if there is none:
 *   - the enablers of a guard that is false, or the rules that enter its point (necessary enabling sets);
 *   - the rules at the points where its component is instead (a necessary disabling set);
 *   - a set of its partners of which none is offered. Those rules are then *blocked*: each must be kept from being
 *     offered by one of the first two kinds of set, or two partners could each rely on the other to stay disabled.
 * The moves taken are those of the included components. Each component that can move is tried as the seed. */
#include "gen/reduce/stubborn.h"

#include <assert.h>
#include <string.h>

/* The heuristic cost of adding a rule. One at its component's point has fewer necessary sets to choose from, and an
 * enabled one brings moves. */
enum { COST_PRESENT = 2, COST_ENABLED = 64 };

typedef struct {
    uint64_t reachable;   /* can still be reached */
    uint64_t present;     /* at a point where its component is */
    uint64_t enabled;     /* takes part in a move */
    uint64_t in, blocked; /* the set; both count every unreachable rule */
    uint64_t pending;     /* in the set, and not yet processed */
} word;

typedef enum { UNASKED, FALSE, TRUE } guard_state;

struct sd_stubborn {
    const sd_analysis *analysis;
    sd_stepper *stepper;
    word *words;
    uint8_t *guard_states; /* by guard */
    sd_guard_value *answers;
    uint32_t answer_count;

    /* By component. */
    uint32_t *move_counts;
    bool *included, *best;
    uint32_t included_moves;
};

sd_status sd_stubborn_new(sd_arena *arena, const sd_analysis *analysis, sd_stepper *stepper, sd_stubborn **out) {
    const sd_rules *model = analysis->model;
    sd_stubborn *s;
    SD_TRY(SD_NEW(arena, s, 1));
    *s = (sd_stubborn){.analysis = analysis, .stepper = stepper};
    SD_TRY(SD_NEW(arena, s->words, analysis->words));
    SD_TRY(SD_NEW(arena, s->guard_states, model->guard_count));
    SD_TRY(SD_NEW(arena, s->answers, model->guard_count));
    SD_TRY(SD_NEW(arena, s->move_counts, model->component_count));
    SD_TRY(SD_NEW(arena, s->included, model->component_count));
    SD_TRY(SD_NEW(arena, s->best, model->component_count));
    *out = s;
    return SD_OK;
}

static bool holds(sd_stubborn *s, uint32_t guard) {
    if (s->guard_states[guard] == UNASKED) {
        bool answer = s->analysis->model->holds(s->analysis->model, s->stepper, guard);
        s->guard_states[guard] = answer ? TRUE : FALSE;
        s->answers[s->answer_count++] = (sd_guard_value){guard, answer};
    }
    return s->guard_states[guard] == TRUE;
}

/* ---- The state ---- */

static bool is_offered(sd_stubborn *s, uint32_t r) {
    sd_list guards = s->analysis->model->rules[r].guards;
    if (s->words[r / 64].enabled >> r % 64 & 1)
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

static void load_state(sd_stubborn *s, sd_list points, const sd_moves *moves) {
    const sd_analysis *a = s->analysis;
    while (s->answer_count)
        s->guard_states[s->answers[--s->answer_count].guard] = UNASKED;
    memset(s->move_counts, 0, a->model->component_count * sizeof *s->move_counts);

    memset(s->words, 0, a->words * sizeof *s->words);
    for (uint32_t p = 0; p < points.count; p++) {
        for (SD_EACH_CHUNK(chunk, a->points[points.at[p]].reachable))
            s->words[chunk->word].reachable |= chunk->bits;
        for (SD_EACH_CHUNK(chunk, a->points[points.at[p]].leaving))
            s->words[chunk->word].present |= chunk->bits;
    }
    for (size_t m = 0; m < moves->moves.count; m++) {
        sd_list parts = a->model->parts(a->model, moves->moves.at[m].rule);
        s->move_counts[moves->moves.at[m].component]++;
        for (uint32_t i = 0; i < parts.count; i++)
            s->words[parts.at[i] / 64].enabled |= (uint64_t)1 << parts.at[i] % 64;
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

static void block(sd_stubborn *s, sd_rule_set party) {
    for (SD_EACH_CHUNK(chunk, party)) {
        word *w = &s->words[chunk->word];
        w->pending |= chunk->bits & ~w->blocked;
        w->in |= chunk->bits;
        w->blocked |= chunk->bits;
    }
}

/* Adds the rules at a component's points. Its others are then blocked, since one of those must move first. */
static void add_component_rules(sd_stubborn *s, uint32_t component) {
    for (SD_EACH_CHUNK(chunk, s->analysis->owned[component])) {
        word *w = &s->words[chunk->word];
        uint64_t absent = chunk->bits & ~w->present;
        w->pending = (w->pending | (chunk->bits & ~w->in)) & ~absent;
        w->in |= chunk->bits;
        w->blocked |= absent;
    }
}

/* Counts the bits. __builtin_popcountll is a library call where the processor may lack the instruction. */
static uint32_t count(uint64_t bits) {
    bits -= bits >> 1 & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + (bits >> 2 & 0x3333333333333333U);
    return (uint32_t)(((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0fU) * 0x0101010101010101U >> 56);
}

static uint32_t cost_of(const word *w, uint64_t fresh) {
    return count(fresh) + (fresh & w->enabled ? COST_ENABLED : fresh & w->present ? COST_PRESENT : 0);
}

typedef enum { ADD, BLOCK, ADD_COMPONENT } method;

typedef struct {
    method method;
    sd_rule_set set;
    uint32_t cost;
} candidate;

static candidate estimate(const sd_stubborn *s, method how, sd_rule_set set, uint32_t limit) {
    candidate c = {how, set, 0};
    for (SD_EACH_CHUNK(chunk, set)) {
        const word *w = &s->words[chunk->word];
        c.cost += cost_of(w, chunk->bits & (how == BLOCK           ? ~w->blocked
                                            : how == ADD_COMPONENT ? ~w->in & w->present
                                                                   : ~w->in));
        if (c.cost >= limit)
            break;
    }
    return c;
}

static void consider(const sd_stubborn *s, method how, sd_rule_set set, candidate *best) {
    candidate c = estimate(s, how, set, best->cost);
    if (c.cost < best->cost)
        *best = c;
}

/* Adds a necessary set, so that the rule gets no move before one of the stubborn set's. False if it has none. */
static bool add_necessary_set(sd_stubborn *s, uint32_t r) {
    const sd_analysis *a = s->analysis;
    const sd_rule *rule = &a->model->rules[r];
    word *w = &s->words[r / 64];
    uint64_t bit = (uint64_t)1 << r % 64;
    candidate best = {.cost = UINT32_MAX};
    if (!(w->present & bit)) {
        consider(s, ADD_COMPONENT, a->owned[a->rules[r].component], &best);
        consider(s, ADD, a->points[rule->from].entering, &best);
    }
    for (uint32_t i = 0; i < rule->guards.count && best.cost; i++) {
        candidate c = estimate(s, ADD, a->enablers[rule->guards.at[i]], best.cost);
        if (c.cost < best.cost && !holds(s, rule->guards.at[i]))
            best = c;
    }
    for (uint32_t n = 0; n < rule->needs.count && best.cost && !(w->blocked & bit); n++) {
        candidate c = estimate(s, BLOCK, a->rules[r].parties[n], best.cost);
        if (c.cost < best.cost && !has_offer(s, c.set))
            best = c;
    }
    if (best.cost == UINT32_MAX)
        return false;

    w->blocked |= best.method == BLOCK ? 0 : bit;
    if (best.method == ADD_COMPONENT)
        add_component_rules(s, a->rules[r].component);
    else if (best.method == BLOCK)
        block(s, best.set);
    else
        add(s, best.set);
    return true;
}

static void include_component(sd_stubborn *s, uint32_t component) {
    if (s->included[component])
        return;
    s->included[component] = true;
    s->included_moves += s->move_counts[component];
    add_component_rules(s, component);
}

/* Enabled rules come first: they leave no choice, and what they add may make a choice free. */
static uint32_t take_pending(sd_stubborn *s, bool *enabled) {
    uint32_t found = SD_NONE;
    *enabled = false;
    for (uint32_t w = 0; w < s->analysis->words && !*enabled; w++) {
        uint64_t pending = s->words[w].pending, ready = pending & s->words[w].enabled;
        *enabled = ready != 0;
        if (ready || (pending && found == SD_NONE))
            found = sd_lowest(w, ready ? ready : pending);
    }
    if (found != SD_NONE)
        s->words[found / 64].pending &= ~((uint64_t)1 << found % 64);
    return found;
}

/* Whether a set grows from this component that has fewer moves than `limit`. */
static bool grow(sd_stubborn *s, uint32_t seed, uint32_t limit) {
    const sd_analysis *a = s->analysis;
    for (word *w = s->words; w < s->words + a->words; w++) {
        w->in = w->blocked = ~w->reachable;
        w->pending = 0;
    }
    memset(s->included, 0, a->model->component_count * sizeof *s->included);
    s->included_moves = 0;
    include_component(s, seed);
    bool enabled;
    for (uint32_t r; s->included_moves < limit && (r = take_pending(s, &enabled)) != SD_NONE;) {
        const sd_rule_facts *facts = &a->rules[r];
        if (!enabled && add_necessary_set(s, r))
            continue;
        /* An earlier seed has been tried, and a set that includes it would hardly be smaller. */
        if (facts->preempts || facts->visible || (facts->component < seed && s->move_counts[facts->component]))
            return false;
        include_component(s, facts->component);
        add(s, facts->conflicts);
        for (uint32_t n = 0; n < a->model->rules[r].needs.count; n++)
            add(s, facts->parties[n]);
    }
    return s->included_moves < limit;
}

sd_choice sd_stubborn_choose(sd_stubborn *s, sd_list points, const sd_moves *moves) {
    uint32_t components = s->analysis->model->component_count, fewest = (uint32_t)moves->moves.count;
    load_state(s, points, moves);
    for (uint32_t seed = 0; seed < components; seed++) {
        if (s->move_counts[seed] && s->move_counts[seed] < fewest && grow(s, seed, fewest)) {
            fewest = s->included_moves;
            assert(fewest > 0); /* or the reduction would make a deadlock */
            memcpy(s->best, s->included, components * sizeof *s->best);
        }
    }
    return (sd_choice){fewest < moves->moves.count ? s->best : NULL, s->answers, s->answer_count};
}
