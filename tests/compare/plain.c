#include "tests/compare/plain.h"

#include "lts/builder.h"

#define BIT(state) ((uint32_t)1 << (state))
#define EACH_MEMBER(s, set)                                 \
    uint32_t s##_left = (set), s;                           \
    s##_left && (s = (uint32_t)__builtin_ctz(s##_left), 1); \
    s##_left &= s##_left - 1

const char *const plain_labels[PLAIN_LABELS] = {SD_TAU, "a", "b", "c"};

plain plain_random(sd_random *random, uint32_t most_states, uint32_t labels) {
    plain system = {.count = 2 + sd_random_below(random, most_states - 1)};
    uint32_t reach = 1 + sd_random_below(random, system.count); /* a small one makes the system deep */
    for (uint32_t t = 1; t < system.count; t++) {
        uint32_t source = t - 1 - sd_random_below(random, SD_MIN(t, reach));
        system.next[source][sd_random_below(random, labels)] |= BIT(t);
    }
    for (uint32_t more = sd_random_below(random, system.count + 1); more > 0; more--) {
        uint32_t source = sd_random_below(random, system.count), label = sd_random_below(random, labels);
        system.next[source][label] |= BIT(sd_random_below(random, system.count));
    }
    return system;
}

plain plain_mutant(const plain *system, sd_random *random) {
    enum { COPY, INERT_STEP, SHORT_CUT, EARLY_CHOICE, NEW_STEP, REWRITINGS };
    plain out = *system;
    uint32_t s, label, t, fresh = out.count, rewriting = sd_random_below(random, REWRITINGS);
    do {
        s = sd_random_below(random, out.count);
        label = sd_random_below(random, PLAIN_LABELS);
        t = sd_random_below(random, out.count);
    } while (rewriting != NEW_STEP && !(out.next[s][label] & BIT(t)));
    if (rewriting == NEW_STEP || rewriting == SHORT_CUT) {
        out.next[s][label] |= plain_closure(system, BIT(t));
        return out;
    }
    out.count++;
    if (rewriting == INERT_STEP)
        out.next[fresh][PLAIN_TAU] = BIT(t);
    else
        memcpy(out.next[fresh], system->next[t], sizeof out.next[t]);
    if (rewriting == EARLY_CHOICE)
        out.next[fresh][sd_random_below(random, PLAIN_LABELS)] = 0;
    else
        out.next[s][label] &= ~BIT(t);
    out.next[s][label] |= BIT(fresh);
    return out;
}

sd_lts *plain_lts(const plain *system, sd_random *random) {
    uint32_t number[PLAIN_STATES] = {0};
    for (uint32_t s = 0; s < system->count; s++) {
        uint32_t other = random ? sd_random_below(random, s + 1) : s;
        number[s] = number[other];
        number[other] = s;
    }
    sd_builder builder = sd_builder_start(arena);
    for (uint32_t s = 0; s < system->count; s++)
        for (uint32_t label = 0; label < PLAIN_LABELS; label++)
            for (EACH_MEMBER(t, system->next[s][label]))
                assert_ok(sd_builder_add(&builder, number[s], plain_labels[label], number[t]));
    sd_lts *lts;
    assert_ok(sd_builder_finish(&builder, system->count, number[0], &lts));
    return lts;
}

const sd_automaton *plain_automaton(const plain *system) {
    sd_automaton *graph;
    assert_ok(SD_NEW(arena, graph, 1));
    *graph = (sd_automaton){.state_count = system->count, .first_visible = SD_FIRST_OBSERVATION};
    assert_ok(SD_NEW(arena, graph->first, system->count + 1));
    assert_ok(SD_NEW(arena, graph->arcs, PLAIN_LABELS * system->count * system->count));
    for (uint32_t s = 0, count = 0; s < system->count; graph->first[++s] = count)
        for (uint32_t label = 0; label < PLAIN_LABELS; label++)
            for (EACH_MEMBER(t, system->next[s][label]))
                graph->arcs[count++] = sd_arc_of(plain_action(label), t);
    return graph;
}

uint32_t plain_step(const plain *system, uint32_t states, uint32_t label) {
    uint32_t targets = 0;
    for (EACH_MEMBER(s, states))
        targets |= system->next[s][label];
    return targets;
}

uint32_t plain_closure(const plain *system, uint32_t states) {
    for (uint32_t before = 0; before != states;) {
        before = states;
        states |= plain_step(system, states, PLAIN_TAU);
    }
    return states;
}

uint32_t plain_label(const char *text) {
    uint32_t label = 0;
    while (label + 1 < PLAIN_LABELS && strcmp(plain_labels[label], text) != 0)
        label++;
    return label;
}

uint32_t plain_shortest_own(const plain *has, const plain *lacks, uint32_t last) {
    SD_SCRATCH(scratch);
    sd_interner seen = {.arena = &scratch};
    uint32_t start[] = {plain_closure(has, 1), plain_closure(lacks, 1)}, id;
    assert_ok(sd_intern(&seen, start, sizeof start, &id));
    for (uint32_t length = 1, at = 0; at < sd_interner_count(&seen); length++) {
        for (uint32_t end = sd_interner_count(&seen); at < end; at++) {
            const uint32_t *sets = sd_interned(&seen, at);
            for (uint32_t label = 1; label < PLAIN_LABELS; label++) {
                uint32_t next[] = {plain_closure(has, plain_step(has, sets[0], label)),
                                   plain_closure(lacks, plain_step(lacks, sets[1], label))};
                if (next[0] && !next[1] && (last == SD_NONE || last == label))
                    return length;
                if (next[0] && next[1] && sd_intern(&seen, next, sizeof next, &id) != SD_OK)
                    ck_abort();
            }
        }
    }
    return 0;
}

/* Whether t of `b` can answer every step of s of `a`, where related[x] holds the states of `b` related to x. */
static bool answers(const plain *a, uint32_t s, const plain *b, uint32_t t, const uint32_t *related,
                    sd_equivalence kind) {
    uint32_t before = kind == SD_EQUIV_STRONG ? BIT(t) : plain_closure(b, BIT(t));
    if (kind == SD_EQUIV_BRANCHING)
        before &= related[s];
    for (uint32_t label = 0; label < PLAIN_LABELS; label++) {
        uint32_t after = plain_step(b, before, label) | (label == PLAIN_TAU && kind != SD_EQUIV_STRONG ? BIT(t) : 0);
        if (kind == SD_EQUIV_WEAK)
            after = plain_closure(b, after);
        for (EACH_MEMBER(target, a->next[s][label]))
            if (!(after & related[target]))
                return false;
    }
    return true;
}

bool plain_equivalent(const plain *a, const plain *b, sd_equivalence equivalence) {
    if (equivalence == SD_EQUIV_TRACES)
        return !plain_shortest_own(a, b, SD_NONE) && !plain_shortest_own(b, a, SD_NONE);
    uint32_t forth[PLAIN_STATES], back[PLAIN_STATES];
    memset(forth, 0xff, sizeof forth);
    memset(back, 0xff, sizeof back);
    for (bool shrunk = true; shrunk;) {
        shrunk = false;
        for (uint32_t s = 0; s < a->count; s++) {
            for (uint32_t t = 0; t < b->count; t++) {
                if (!(forth[s] & BIT(t)) ||
                    (answers(a, s, b, t, forth, equivalence) && answers(b, t, a, s, back, equivalence)))
                    continue;
                forth[s] &= ~BIT(t);
                back[t] &= ~BIT(s);
                shrunk = true;
            }
        }
    }
    return forth[0] & 1;
}

uint32_t assert_path(const sd_lts *lts, const sd_trace *trace) {
    uint32_t state = lts->initial;
    ck_assert_ptr_nonnull(trace);
    for (uint32_t i = 0; i < trace->count; state = trace->steps[i++].state) {
        bool found = false;
        for (SD_EACH_EDGE(e, lts, state))
            found |= lts->edges[e].target == trace->steps[i].state &&
                     strcmp(lts->labels[lts->edges[e].label], trace->steps[i].label) == 0;
        if (!found)
            ck_abort_msg("step %u is no transition", i);
    }
    return state;
}
