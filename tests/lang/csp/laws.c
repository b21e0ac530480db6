/* What must hold of every model, on random ones whose processes are alike, finish, spawn and pass values. */
#include "tests/lang/csp/csp.h"

#include "base/intern.h"
#include "tests/support/shown.h"

typedef struct {
    sd_random random;
    sd_text text;
    uint32_t bound; /* inputs around what is being written */
} writer;

#define PUT_ANY(w, ...) put_any(w, (const char *const[]){__VA_ARGS__}, SD_LENGTH(((const char *const[]){__VA_ARGS__})))

static void put_any(writer *w, const char *const *texts, uint32_t count) {
    sd_text_add(&w->text, texts[sd_random_below(&w->random, count)]);
}

/* A reference comes last and after an event, so there are finitely many terms. */
static void put_process(writer *w, int size, bool may_call) {
    uint32_t form = size > 0 ? sd_random_below(&w->random, 14) : 14;
    PUT_ANY(w, "(");
    if (form < 4 || form == 14) {
        PUT_ANY(w, "own.i", "own.i", "own.i", "m", "done", "set{v[i] = 1 - v[i]}", "{x = i}", "r!i", "r?1", "q!i",
                "q?0", "r!x");
        PUT_ANY(w, " -> ");
        if (form < 4)
            put_process(w, size - 1, may_call);
        else if (may_call)
            PUT_ANY(w, "Skip", "Skip", "Stop", "P(i)", "Q(i)", "Q(1 - i)", "P(i)");
        else
            PUT_ANY(w, "Skip");
    } else if (form < 6) {
        sd_text_printf(&w->text, "%s?k%u -> {v[k%u] = x} -> ", form == 4 ? "r" : "q", w->bound, w->bound);
        w->bound++;
        put_process(w, size - 1, may_call);
    } else if (form < 8) {
        PUT_ANY(w, "[v[i] == 0] ", "[x == i && v[i] == 0] ", "[!(x == 0 || v[0] == 1)] ");
        put_process(w, size - 1, may_call);
    } else if (form < 10) {
        put_process(w, size - 1, may_call);
        PUT_ANY(w, " [] ", " [] ", " <> ");
        put_process(w, size - 2, may_call);
    } else if (form < 13) {
        PUT_ANY(w, "if (x == 0) {", "ifa (v[i] == 1) {tau -> ", "atomic{", "ifa (true) {");
        put_process(w, size - 2, false);
        PUT_ANY(w, "}; tau -> ", "}; done -> ");
        put_process(w, size - 1, may_call);
    } else {
        put_process(w, 0, false);
        PUT_ANY(w, " ||| ", " || ", " interrupt ", " \\ {m} [*] ");
        put_process(w, 0, false);
    }
    PUT_ANY(w, ")");
}

/* It defines P(i) and Q(i), for i of 0 and 1, and ends in `last`. */
static const char *random_model(sd_arena *memory, uint64_t seed, const char *last) {
    writer w = {.random = {seed}, .text = {.arena = memory}};
    PUT_ANY(&w, "#define N 2; var x; var v[2]; channel r 0; channel q 1;\nP(i) = ");
    put_process(&w, 2, true);
    PUT_ANY(&w, ";\nQ(i) = ");
    put_process(&w, 2, true);
    PUT_ANY(&w, ";\nPair = P(1) ||| Q(0);\nS = ");
    if (last)
        PUT_ANY(&w, last);
    else
        PUT_ANY(&w, "P(0) ||| P(1) ||| Q(0)", "P(0) || Pair", "Pair ||| Q(1)", "(|||{2} @ P(0)) ||| Q(1)",
                "go{x = 1} -> Skip; (P(0) ||| Q(1))", "(P(0) || Q(1)) \\ {m, r.1} || P(1)", "P(0) ||| P(0) ||| Q(1)");
    return w.text.at;
}

enum { MODELS = 60, MOST_STATES = 1500 };

#define EACH_SEED(seed)                    \
    uint64_t seed = MODELS * (uint64_t)_i; \
    seed < MODELS *((uint64_t)_i + 1);     \
    seed++

static uint64_t deadlocks_of(const sd_lts *lts) {
    sd_size size;
    assert_ok(sd_lts_size(lts, &size));
    return size.deadlocks;
}

TEST_LOOP(slots_and_counters_change_no_behaviour, 2) {
    int compared = 0;
    for (EACH_SEED(seed)) {
        SD_SCRATCH(scratch);
        const char *model = random_model(&scratch, seed, NULL), *nested;
        assert_ok(sd_format(&scratch, &nested, "%s; Nested = [true] S;", model));
        const sd_lts *apart =
            csp_lts(&scratch, model, (sd_gen_options){.no_counters = true, .max_states = MOST_STATES});
        const sd_lts *inside = csp_lts(&scratch, nested, (sd_gen_options){.max_states = MOST_STATES});
        if (!apart->complete || !inside->complete)
            continue;
        ck_assert_msg(csp_behaviour(apart) == csp_behaviour(inside), "%s", model);
        ck_assert_msg(csp_behaviour(apart) == csp_behaviour(csp_lts(&scratch, model, (sd_gen_options){0})), "%s",
                      model);
        compared++;
    }
    ck_assert_int_gt(compared, MODELS / 2);
}

static const char *const nestings[] = {
    "(P(0) ||| P(1) ||| Q(0)) interrupt (stop -> S)",
    "((P(0) || Q(1)) || (P(1) || Q(0)) || ((P(0) || P(1)) || Q(0))) [] stop -> Skip",
    "(((P(0) || Pair) \\ {m}) interrupt (own.0 -> Skip)) interrupt (stop -> Stop)",
    "(((P(0) ||| Q(1)); done -> Skip) [*] atomic{Pair}) || Q(0)",
    "[true] ((|||{2} @ P(0)) || (Q(1) interrupt Pair))",
};

TEST_LOOP(a_nested_composition_steps_alike_whole_and_by_leaves, SD_LENGTH(nestings)) {
    for (EACH_SEED(seed)) {
        SD_SCRATCH(scratch);
        csp_assert_leaves_agree(&scratch, random_model(&scratch, seed, nestings[_i]),
                                (sd_gen_options){.no_counters = seed % 2});
    }
}

TEST_LOOP(every_reduction_keeps_every_deadlock_of_identical_processes, 3) {
    int reduced = 0;
    for (EACH_SEED(seed)) {
        SD_SCRATCH(scratch);
        const char *model = random_model(&scratch, seed, NULL);
        sd_gen_options options = {.no_counters = seed % 4 == 0, .max_states = MOST_STATES};
        const sd_lts *full = csp_lts(&scratch, model, options);
        for (options.por = SD_POR_LOCAL; full->complete && options.por <= SD_POR_SLEEP; options.por++) {
            const sd_lts *lts = csp_lts(&scratch, model, options);
            ck_assert_msg(deadlocks_of(lts) == deadlocks_of(full), "reduction %d of %s", options.por, model);
            ck_assert_msg(options.por != SD_POR_SLEEP || lts->state_count == full->state_count, "%s", model);
            reduced += lts->edge_count < full->edge_count;
        }
    }
    ck_assert_int_gt(reduced, MODELS / 3);
}

TEST(independent_processes_are_reduced_to_one_order) {
    const char *model = "var v[9]; P(i, n) = [n < 2] work.i{v[i]++} -> P(i, n + 1) [] [n == 2] end.i -> Skip;"
                        "S = start -> Skip; (||| i:{0..8} @ P(i, 0));";
    ck_assert_uint_eq(csp_lts(arena, model, (sd_gen_options){.por = SD_POR_STUBBORN})->state_count, 1 + 9 * 3 + 2);
}

/* The attributes, with where each term stands, and the origins. */
static const char *all_of(const sd_lts *lts) {
    sd_text text = {.arena = arena};
    sd_text_add(&text, shown(lts));
    for (uint32_t a = 0; a < lts->attribute_count; a++)
        for (uint32_t v = 0; v < lts->attributes[a].value_count; v++) {
            sd_control control = lts->attributes[a].values[v].control;
            for (uint32_t i = 0; i < control.count; i++)
                sd_text_printf(&text, " %u%s", control.constructs[i], control.arguments);
        }
    for (uint32_t e = 0; e < lts->edge_count; e++) {
        const sd_origin *origin = &lts->origins[lts->edges[e].origin];
        for (uint32_t i = 0; i < origin->count; i++)
            sd_text_printf(&text, " %u", origin->constructs[i]);
    }
    return text.at;
}

/* Exploring it in part first makes the terms in another order, as threads do. */
TEST(nothing_depends_on_which_term_was_made_first) {
    for (EACH_SEED(seed)) {
        SD_SCRATCH(scratch);
        const char *text = random_model(&scratch, seed, NULL);
        sd_gen_options options = {.max_states = 400, .threads = 1};
        const sd_model *model;
        sd_stepper *stepper;
        sd_moves moves = {.arena = &scratch};
        assert_ok(sd_csp.load(&scratch, csp_source(&scratch, text), &options, &model, err));
        assert_ok(model->ops->new_stepper(model, &scratch, &stepper));
        size_t size = model->slot_count * sizeof *model->initial;
        int32_t *state = memcpy(sd_alloc(&scratch, 1, size), model->initial, size);
        for (int step = 0; step < 30 && model->ops->moves(stepper, state, &moves, err) == SD_OK && moves.moves.count;
             step++)
            sd_move_apply(&moves, &moves.moves.at[moves.moves.count - 1], state);
        sd_lts *lts;
        assert_ok(sd_explore(&scratch, model, &options, &(sd_size){0}, &lts, err));
        ck_assert_msg(strcmp(all_of(lts), all_of(csp_lts(&scratch, text, options))) == 0, "%s", text);
    }
}

TEST(attributes_tell_states_apart_and_every_step_has_a_place) {
    for (EACH_SEED(seed)) {
        SD_SCRATCH(scratch);
        const char *model = random_model(&scratch, seed, NULL);
        const sd_lts *lts = csp_lts(&scratch, model, (sd_gen_options){.max_states = 400});
        sd_interner seen = {.arena = &scratch};
        for (uint32_t s = 0, id; s < lts->state_count; s++) {
            uint64_t hash = 0;
            for (uint32_t a = 0; a < lts->attribute_count; a++)
                hash = sd_hash_next(hash, sd_cell(&lts->attributes[a], s));
            assert_ok(sd_intern(&seen, &hash, sizeof hash, &id));
        }
        ck_assert_msg(sd_interner_count(&seen) == lts->state_count, "%s", model);
        for (uint32_t o = 0; o < lts->origin_count; o++)
            ck_assert_msg(lts->syntax->constructs[lts->origins[o].constructs[0]].role == SD_ROLE_RULE, "%s", model);
    }
}

/* ---- Counter abstraction ---- */

/* Follows random runs of the concrete system with the set of abstract states that they may lead to. */
static void check_runs(const sd_lts *concrete, const sd_lts *abstract, uint64_t seed, const char *model) {
    SD_SCRATCH(scratch);
    sd_random random = {seed};
    for (int run = 0; run < 20; run++) {
        bool *now = sd_alloc(&scratch, abstract->state_count, sizeof *now), is_followed = now[0] = true;
        for (uint32_t state = 0, step = 0; step < 15 && sd_lts_degree(concrete, state); step++) {
            sd_edge edge =
                concrete->edges[concrete->first_edge[state] + sd_random_below(&random, sd_lts_degree(concrete, state))];
            bool *next = sd_alloc(&scratch, abstract->state_count, sizeof *next);
            is_followed = false;
            for (uint32_t s = 0; s < abstract->state_count; s++)
                for (SD_EACH_EDGE(e, abstract, s))
                    if (now[s] && strcmp(abstract->labels[abstract->edges[e].label], concrete->labels[edge.label]) == 0)
                        is_followed = next[abstract->edges[e].target] = true;
            if (!is_followed)
                break;
            now = next;
            state = edge.target;
        }
        ck_assert_msg(is_followed, "%s", model);
    }
}

TEST(every_concrete_trace_is_an_abstract_one) {
    int compared = 0;
    for (EACH_SEED(seed)) {
        SD_SCRATCH(scratch);
        const char *model = random_model(&scratch, seed, seed % 2 ? "|||{..} @ P(0)" : "(|||{4} @ Q(1)) ||| P(0)");
        sd_gen_options options = {.cutoff = 1 + seed / 2 % 2, .max_states = 600};
        const sd_lts *abstract = csp_lts(&scratch, model, options);
        options = (sd_gen_options){.unbounded = options.cutoff + 1 + seed % 3, .max_states = 600};
        if (abstract->complete)
            check_runs(csp_lts(&scratch, model, options), abstract, seed, model);
        compared += abstract->complete;
    }
    ck_assert_int_gt(compared, MODELS / 3);
}

TEST(identical_processes_are_counted_unless_asked_not_to) {
    const char *model = "P = a -> b -> c -> P; S = ||| i:{1..4} @ P;";
    ck_assert_uint_eq(csp_lts(arena, model, (sd_gen_options){0})->state_count, 15);
    ck_assert_uint_eq(csp_lts(arena, model, (sd_gen_options){.no_counters = true})->state_count, 81);
}

TEST(a_cutoff_counts_what_is_spawned) {
    const char *model = "W = work -> Stop; P = spawn -> (P ||| W); S = P [] Stop;";
    const sd_lts *abstract = csp_lts(arena, model, (sd_gen_options){.cutoff = 1, .max_states = 600});
    ck_assert(abstract->complete);
    assert_contains(shown(abstract), "{#W()=-1}");
    check_runs(csp_lts(arena, model, (sd_gen_options){.max_states = 600}), abstract, 1, model);
}

TEST(omega_less_one_is_omega_or_the_cutoff) {
    const sd_lts *lts = csp_lts(arena, "P = a -> Q; Q = Stop; S = |||{..} @ P;", (sd_gen_options){.cutoff = 1});
    ck_assert_str_eq(shown(lts), "*0{#P()=-1}{#Q()=0} -a-> 1 -a-> 2; 1{#P()=-1}{#Q()=1} -a-> 3 -a-> 4; "
                                 "2{#P()=1}{#Q()=1} -a-> 5; 3{#P()=-1}{#Q()=-1} -a-> 3 -a-> 4; "
                                 "4{#P()=1}{#Q()=-1} -a-> 5; 5{#P()=0}{#Q()=-1}");
    for (uint32_t s = 0; s < lts->state_count; s++)
        ck_assert_int_eq(!(lts->flags[s] & SD_STATE_ABSTRACT), s == 2);
}

/* Its first step may leave no ω behind, and must not pass for concrete. */
TEST(a_reference_to_omega_is_abstract) {
    const char *model = "Many = |||{5} @ a -> Stop; S = go -> ([true] Many) [] Stop;";
    const sd_lts *lts = csp_lts(arena, model, (sd_gen_options){.cutoff = 2});
    ck_assert(!(lts->flags[0] & SD_STATE_ABSTRACT));
    ck_assert(lts->flags[1] & SD_STATE_ABSTRACT);
}
