/* What holds of every diff, on seeded random pairs and against plain definitions. */
#include "base/hash.h"
#include "lts/builder.h"
#include "tests/support/diffs.h"
#include "tests/support/random_models.h"

enum { MOST_STATES = 14, MOST_EDGES = 60, SEEDS = 25, PAIRS_A_SEED = 12 };

typedef struct {
    uint32_t states, count;
    struct {
        uint32_t source, label, target;
    } edges[MOST_EDGES];
} graph;

static const char *const labels[] = {"a", "b", "c.1", "c.2", "c.3", "tau", "d", "e"};

static void redraw_edge(graph *g, uint32_t i, sd_random *random) {
    g->edges[i].source = sd_random_below(random, g->states);
    g->edges[i].label = sd_random_below(random, SD_LENGTH(labels));
    g->edges[i].target = sd_random_below(random, g->states);
}

static graph random_graph(sd_random *random, uint32_t most_states) {
    graph g = {.states = 1 + sd_random_below(random, most_states)};
    g.count = sd_random_below(random, sd_random_below(random, 8) ? 2 * g.states + 2 : MOST_EDGES);
    for (uint32_t i = 0; i < g.count; i++)
        redraw_edge(&g, i, random);
    return g;
}

static graph mutated(graph g, sd_random *random, uint32_t one_in) {
    g.states += sd_random_below(random, 3) / 2;
    for (uint32_t i = 0; i < g.count; i++) {
        if (!sd_random_below(random, one_in))
            redraw_edge(&g, i, random);
        else if (!sd_random_below(random, one_in))
            g.edges[i].label ^= 1;
    }
    return g;
}

/* With its states renumbered at random. */
static const sd_lts *build(const graph *g, sd_random *random) {
    uint32_t number[MOST_STATES + 1] = {0};
    for (uint32_t s = 0; s < g->states; s++) {
        uint32_t other = sd_random_below(random, s + 1);
        number[s] = number[other];
        number[other] = s;
    }
    sd_builder builder = sd_builder_start(arena);
    sd_lts *lts;
    for (uint32_t i = 0; i < g->count; i++)
        assert_ok(sd_builder_add(&builder, number[g->edges[i].source], labels[g->edges[i].label],
                                 number[g->edges[i].target]));
    assert_ok(sd_builder_finish(&builder, g->states, number[0], &lts));
    return lts;
}

static const sd_diff *random_diff(sd_random *random, uint32_t most_states, uint32_t one_in) {
    graph before = random_graph(random, most_states), after = mutated(before, random, one_in);
    const sd_lts *first = build(&before, random), *second = build(&after, random);
    return sd_random_below(random, 2) ? diff_of(first, second, NULL) : diff_of(second, first, NULL);
}

static const char *label_of(const sd_lts *lts, uint32_t edge) {
    return lts->labels[lts->edges[edge].label];
}

/* The transitions with equal labels that a map of the old states keeps. */
static uint64_t kept(const sd_lts *const lts[SD_SIDES], const uint32_t *partner) {
    bool used[MOST_EDGES] = {0};
    uint64_t count = 0;
    for (uint32_t e = 0; e < lts[SD_OLD]->edge_count; e++) {
        for (uint32_t f = 0; f < lts[SD_NEW]->edge_count; f++) {
            if (!used[f] && partner[sd_lts_source(lts[SD_OLD], e)] == sd_lts_source(lts[SD_NEW], f) &&
                partner[lts[SD_OLD]->edges[e].target] == lts[SD_NEW]->edges[f].target &&
                strcmp(label_of(lts[SD_OLD], e), label_of(lts[SD_NEW], f)) == 0) {
                count += used[f] = true;
                break;
            }
        }
    }
    return count;
}

static void check_side(const sd_diff *diff, uint32_t side) {
    const sd_lts *lts = diff->lts[side], *other = diff->lts[!side];
    const uint32_t *partner = diff->states[side].partner;
    sd_change unmatched = side == SD_OLD ? SD_REMOVED : SD_ADDED;
    uint64_t edges[SD_CHANGE_COUNT] = {0};
    ck_assert(partner[lts->initial] == other->initial);
    for (uint32_t s = 0; s < lts->state_count; s++) {
        ck_assert(diff->states[side].change[s] == (partner[s] == SD_NONE ? unmatched : SD_SAME));
        ck_assert(partner[s] == SD_NONE || diff->states[!side].partner[partner[s]] == s);
        for (SD_EACH_EDGE(e, lts, s)) {
            uint32_t f = diff->edges[side].partner[e];
            sd_change wanted = unmatched;
            if (f != SD_NONE) {
                ck_assert(diff->edges[!side].partner[f] == e && sd_lts_source(other, f) == partner[s] &&
                          other->edges[f].target == partner[lts->edges[e].target]);
                wanted = strcmp(label_of(lts, e), label_of(other, f)) == 0 ? SD_SAME : SD_CHANGED;
            }
            ck_assert(diff->edges[side].change[e] == wanted);
            edges[wanted]++;
        }
    }
    ck_assert(edges[SD_SAME] == diff->edge_counts[SD_SAME] && edges[SD_CHANGED] == diff->edge_counts[SD_CHANGED] &&
              edges[unmatched] == diff->edge_counts[unmatched]);
}

TEST_LOOP(a_diff_is_a_true_matching, SEEDS) {
    sd_random random = {(uint64_t)_i};
    for (int pair = 0; pair < PAIRS_A_SEED; pair++) {
        const sd_diff *diff = random_diff(&random, MOST_STATES, 6);
        check_side(diff, SD_OLD);
        check_side(diff, SD_NEW);
        ck_assert_uint_eq(diff->edge_counts[SD_SAME], kept(diff->lts, diff->states[SD_OLD].partner));
    }
}

TEST_LOOP(a_renumbered_copy_is_no_difference, SEEDS) {
    sd_random random = {(uint64_t)_i};
    graph g = random_graph(&random, MOST_STATES);
    const sd_lts *copy = build(&g, &random);
    const sd_diff *diff = diff_of(copy, build(&g, &random), NULL);
    ck_assert(diff->different == SD_NO && !diff->blame.count && !diff->renames.count);
    ck_assert(diff->edge_counts[SD_SAME] == g.count && diff->bound == g.count);
    for (uint32_t s = 0; s < g.states; s++)
        ck_assert(sd_diff_similarity(diff, s) == 1);
}

static void assert_mirrored(const sd_lts *a, const sd_lts *b, const sd_diff_options *options) {
    static const sd_change mirror[] = {SD_SAME, SD_CHANGED, SD_ADDED, SD_REMOVED, SD_UNDECIDED};
    const sd_diff *forth = diff_of(a, b, options), *back = diff_of(b, a, options);
    for (sd_change change = 0; change < SD_CHANGE_COUNT; change++)
        ck_assert_msg(forth->state_counts[change] == back->state_counts[mirror[change]] &&
                          forth->edge_counts[change] == back->edge_counts[mirror[change]],
                      "%s one way, and %s the other", counts_of(forth), counts_of(back));
    ck_assert(forth->bound == back->bound && forth->renamed == back->renamed && forth->different == back->different);
}

TEST_LOOP(swapping_two_files_mirrors_the_counts, SEEDS) {
    sd_random random = {(uint64_t)_i};
    for (int pair = 0; pair < 4 * PAIRS_A_SEED; pair++, sd_arena_free(arena)) {
        graph before = random_graph(&random, MOST_STATES), after = mutated(before, &random, 2 + (uint32_t)pair % 8);
        const sd_lts *first = build(&before, &random);
        assert_mirrored(first, build(&after, &random), NULL);
    }
}

/* The text with some of its digits 0 and 1 exchanged, where they stand alone. */
static const char *with_other_digits(const char *text, sd_random *random) {
    char *copy = sd_copy_text(arena, text, strlen(text));
    for (char *at = copy + 1; *at; at++)
        if ((*at == '0' || *at == '1') && at[-1] == ' ' && !sd_random_below(random, 8))
            *at ^= 1;
    return copy;
}

TEST_LOOP(swapping_two_models_mirrors_the_counts, 2 * SEEDS) {
    sd_random random = {(uint64_t)_i};
    const char *(*make)(uint64_t) = _i % 2 ? random_csp : random_dve;
    const char *name = _i % 2 ? "m.csp" : "m.dve", *text = make((uint64_t)_i);
    const sd_gen_options small = {.max_states = 200};
    const sd_lts *first = lts_from(name, text, &small);
    const sd_lts *second = lts_from(name, _i % 3 ? with_other_digits(text, &random) : make((uint64_t)_i + 999), &small);
    assert_mirrored(first, second, NULL);
    assert_mirrored(first, second, &(sd_diff_options){.match = SD_MATCH_STRUCTURE});
}

/* Tries every partial map of the old states from `state` on. */
static uint64_t optimum(const sd_lts *const lts[SD_SIDES], uint32_t *partner, uint32_t state, uint32_t taken) {
    if (state == lts[SD_OLD]->state_count)
        return kept(lts, partner);
    bool initial = state == lts[SD_OLD]->initial;
    partner[state] = initial ? lts[SD_NEW]->initial : SD_NONE;
    uint64_t best = optimum(lts, partner, state + 1, taken);
    for (uint32_t t = 0; !initial && t < lts[SD_NEW]->state_count; t++) {
        partner[state] = t;
        uint64_t found = taken >> t & 1 ? 0 : optimum(lts, partner, state + 1, taken | 1U << t);
        best = SD_MAX(best, found);
    }
    return best;
}

TEST_LOOP(the_bound_and_the_verdict_are_true, SEEDS) {
    sd_random random = {(uint64_t)_i};
    for (int pair = 0; pair < PAIRS_A_SEED; pair++) {
        const sd_diff *diff = random_diff(&random, 4, 10);
        const sd_lts *a = diff->lts[SD_OLD], *b = diff->lts[SD_NEW];
        uint32_t partner[MOST_STATES];
        uint64_t best = optimum(diff->lts, partner, 0, 1U << b->initial);
        ck_assert_uint_ge(diff->bound, best);
        bool equal = a->state_count == b->state_count && best == a->edge_count && best == b->edge_count;
        ck_assert_int_eq(diff->different, equal ? SD_NO : SD_YES);
    }
}

TEST_LOOP(blame_accounts_for_the_whole_frontier, SEEDS) {
    sd_random random = {(uint64_t)_i};
    const sd_diff *diff = random_diff(&random, MOST_STATES, 4);
    uint64_t frontier = diff->edge_counts[SD_CHANGED] - diff->renamed, blamed = 0;
    for (uint32_t side = 0; side < SD_SIDES; side++)
        for (uint32_t e = 0; e < diff->lts[side]->edge_count; e++)
            frontier += diff->edges[side].partner[e] == SD_NONE &&
                        diff->states[side].partner[sd_lts_source(diff->lts[side], e)] != SD_NONE;
    for (size_t i = 0; i < diff->blame.count; i++) {
        const sd_blame *blame = &diff->blame.at[i];
        const sd_lts *lts = diff->lts[blame->example_side];
        ck_assert(sd_diff_on_frontier(diff, blame->example_side, sd_lts_source(lts, blame->example), blame->example));
        ck_assert_str_eq(blame->rule, label_of(lts, blame->example));
        ck_assert(!i || blame->transitions.value <= blame[-1].transitions.value);
        blamed += blame->transitions.value;
    }
    ck_assert_uint_eq(blamed, frontier);
}

enum { NODES = 2 * (MOST_STATES + 1) };

/* A matched pair is one node. */
static uint32_t node_of(const sd_diff *diff, uint32_t side, uint32_t state) {
    uint32_t partner = diff->states[side].partner[state];
    return side == SD_OLD ? state : partner != SD_NONE ? partner : MOST_STATES + 1 + state;
}

static bool is_matched(const sd_diff *diff, uint32_t side, uint32_t state) {
    return diff->states[side].partner[state] != SD_NONE;
}

/* Gives each node the least node of its fragment. */
static void flood(const sd_diff *diff, uint32_t least[NODES]) {
    for (uint32_t n = 0; n < NODES; n++)
        least[n] = n;
    for (int round = 0; round < NODES; round++) {
        for (uint32_t side = 0; side < SD_SIDES; side++) {
            for (uint32_t e = 0; e < diff->lts[side]->edge_count; e++) {
                uint32_t s = sd_lts_source(diff->lts[side], e), t = diff->lts[side]->edges[e].target;
                uint32_t *a = &least[node_of(diff, side, s)], *b = &least[node_of(diff, side, t)];
                if (is_matched(diff, side, s) == is_matched(diff, side, t))
                    *a = *b = SD_MIN(*a, *b);
            }
        }
    }
}

static void check_fragments(const sd_diff *diff, const sd_fragments *f) {
    uint32_t least[NODES], fragment_of[NODES], states[NODES + 2 * MOST_EDGES] = {0},
                                                                  edges[NODES + 2 * MOST_EDGES] = {0};
    uint32_t count = 0;
    flood(diff, least);
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        for (uint32_t s = 0; s < diff->lts[side]->state_count; s++) {
            uint32_t node = node_of(diff, side, s), fragment = f->of_state[side][s];
            bool first = side == SD_OLD || !is_matched(diff, side, s);
            if (first && least[node] == node) {
                fragment_of[node] = fragment;
                count++;
            }
            ck_assert(fragment == fragment_of[least[node]]);
            ck_assert((f->fragments.at[fragment].pattern == SD_NONE) == is_matched(diff, side, s));
            states[fragment] += first;
        }
        for (uint32_t e = 0; e < diff->lts[side]->edge_count; e++) {
            uint32_t s = sd_lts_source(diff->lts[side], e), t = diff->lts[side]->edges[e].target;
            bool paired = diff->edges[side].partner[e] != SD_NONE;
            bool alone = !paired && is_matched(diff, side, s) && is_matched(diff, side, t);
            uint32_t fragment = f->of_edge[side][e];
            ck_assert(alone ? !f->fragments.at[fragment].states && f->fragments.at[fragment].transitions == 1
                            : fragment == f->of_state[side][is_matched(diff, side, s) ? t : s]);
            count += alone;
            edges[fragment] += !paired || side == SD_OLD;
        }
    }
    ck_assert_uint_eq(f->fragments.count, count);
    for (uint32_t i = 0; i < count; i++)
        ck_assert(f->fragments.at[i].states == states[i] && f->fragments.at[i].transitions == edges[i]);
}

static void check_patterns(const sd_fragments *f) {
    for (uint32_t p = 0; p < f->patterns.count; p++) {
        const sd_pattern *pattern = &f->patterns.at[p];
        uint64_t fragments = 0, transitions = 0;
        for (size_t i = 0; i < f->fragments.count; i++) {
            if (f->fragments.at[i].pattern != p)
                continue;
            fragments++;
            transitions += f->fragments.at[i].transitions;
            ck_assert(f->fragments.at[i].transitions >= f->fragments.at[pattern->example].transitions);
        }
        ck_assert(pattern->fragments == fragments && pattern->transitions == transitions);
        ck_assert(f->fragments.at[pattern->example].pattern == p && (!p || fragments <= pattern[-1].fragments));
    }
}

/* Any matching will do here, and one by chance leaves fragments of every kind. */
TEST_LOOP(fragments_are_as_defined, SEEDS) {
    sd_random random = {(uint64_t)_i};
    for (int pair = 0; pair < PAIRS_A_SEED; pair++) {
        graph before = random_graph(&random, MOST_STATES), after = mutated(before, &random, 5);
        const sd_lts *a = build(&before, &(sd_random){1}), *b = build(&after, &(sd_random){1});
        uint32_t given[MOST_STATES];
        for (uint32_t s = 0; s < before.states; s++)
            given[s] = sd_random_below(&random, 2) ? s : SD_NONE;
        const sd_diff *diff = diff_of(a, b, &(sd_diff_options){.given = given, .threads = 2});
        const sd_fragments *fragments;
        check_side(diff, SD_OLD);
        assert_ok(sd_fragments_new(arena, diff, &fragments));
        check_fragments(diff, fragments);
        check_patterns(fragments);
    }
}
