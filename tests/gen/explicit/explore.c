/* The explorer, on a model whose moves are drawn from a hash of the state, against a plain search. */
#include "gen/explicit/explore.h"
#include "base/hash.h"
#include "base/intern.h"
#include "model/replay.h"
#include "tests/support/warnings.h"

enum { SHOWN = 4, SLOTS = SHOWN + 1, COUNTER_SLOT = 1, OMEGA = -1 };

typedef struct {
    sd_model base;
    uint64_t seed;
    uint32_t range;   /* of each slot's values */
    uint32_t failing; /* one state in so many fails; 0 for none */
} toy;

static const char *const toy_labels[] = {SD_TAU, "a", "b", "c", "d", "e"};

static sd_status toy_stepper(const sd_model *model, sd_arena *in, sd_stepper **out) {
    SD_TRY(SD_NEW(in, *out, 1));
    (*out)->model = model;
    return SD_OK;
}

static sd_status toy_moves(sd_stepper *stepper, const int32_t *state, sd_moves *out, sd_error *error) {
    const toy *t = (const toy *)stepper->model;
    sd_random random = {t->seed + sd_hash_bytes(state, SLOTS * sizeof *state)};
    bool initial = memcmp(state, t->base.initial, SLOTS * sizeof *state) == 0;
    if (t->failing && !sd_random_below(&random, t->failing))
        return sd_fail(error, SD_RUN_ERROR, NULL, "failed at %d %d %d %d", state[0], state[1], state[2], state[3]);
    out->moves.count = out->writes.count = 0;
    for (uint32_t m = initial ? 5 : sd_random_below(&random, 6); m-- > 0;) {
        sd_move move = {.label = sd_random_below(&random, SD_LENGTH(toy_labels)), .origin = SD_NONE};
        move.terminates = sd_random_below(&random, 2);
        move.first_write = (uint32_t)out->writes.count;
        move.write_count = sd_random_below(&random, 4);
        SD_TRY(SD_PUSH(out->arena, out->moves, move));
        for (uint32_t w = 0; w < move.write_count; w++) {
            uint32_t slot = sd_random_below(&random, SLOTS);
            int32_t value = (int32_t)sd_random_below(&random, t->range) - 1;
            SD_TRY(SD_PUSH(out->arena, out->writes, (sd_write){slot, slot >= 2 ? value * 100000007 : value}));
        }
    }
    return SD_OK;
}

static bool toy_is_abstract(sd_stepper *stepper, const int32_t *state) {
    (void)stepper;
    return state[0] == OMEGA;
}

static const char *toy_label(const sd_model *model, uint32_t label) {
    (void)model;
    return toy_labels[label];
}

/* Slot i is the variable vi, but for one that shows a counter named after its value's parity. */
static sd_status toy_describe(const sd_model *model, sd_arena *in, uint32_t slot, int32_t value, sd_readings *out) {
    (void)model;
    sd_reading reading = {.kind = slot == COUNTER_SLOT ? SD_COUNTER : SD_DATA,
                          .value = {.is_number = true, .number = value}};
    SD_TRY(sd_format(in, &reading.name, slot == COUNTER_SLOT ? "#%u" : "v%u",
                     slot == COUNTER_SLOT ? (uint32_t)value % 2 : slot));
    SD_TRY(sd_format(in, &reading.value.text, "%d", value));
    return SD_PUSH(in, *out, reading);
}

static toy new_toy(int seed, uint32_t range, uint32_t failing, bool abstract) {
    static const int32_t initial[SLOTS] = {1, 0, 0, 0, 0};
    sd_model_ops *ops;
    assert_ok(SD_NEW(arena, ops, 1));
    *ops = (sd_model_ops){.new_stepper = toy_stepper,
                          .moves = toy_moves,
                          .is_abstract = abstract ? toy_is_abstract : NULL,
                          .label = toy_label,
                          .describe = toy_describe};
    sd_model base = {.ops = ops, .name = "toy", .slot_count = SLOTS, .hidden_count = 1, .initial = initial};
    return (toy){base, sd_mix((uint64_t)seed), range, failing};
}

/* ---- The plain search ---- */

typedef struct {
    int32_t slots[SLOTS];
    uint32_t depth, first_edge, edge_count;
    bool expanded, entered_plainly;
} plain_state;

typedef struct {
    SD_VEC(plain_state) states;
    SD_VEC(sd_edge) edges;
    uint32_t failed; /* the first state that fails, or SD_NONE */
} plain_space;

static plain_space plain_search(const toy *t, const sd_gen_options *options, bool avoid_omega) {
    plain_space space = {.failed = SD_NONE};
    sd_interner ids = {.arena = arena};
    sd_stepper stepper = {&t->base};
    sd_moves moves = {.arena = arena};
    plain_state initial = {.entered_plainly = true};
    uint32_t id;
    memcpy(initial.slots, t->base.initial, sizeof initial.slots);
    assert_ok(sd_intern(&ids, initial.slots, SHOWN * sizeof(int32_t), &id));
    assert_ok(SD_PUSH(arena, space.states, initial));
    for (uint32_t s = 0; s < space.states.count; s++) {
        plain_state from = space.states.at[s];
        size_t known = space.states.count, first_edge = space.edges.count;
        if (options->max_depth && from.depth == options->max_depth)
            break;
        if (avoid_omega && from.slots[0] == OMEGA)
            continue;
        if (toy_moves(&stepper, from.slots, &moves, err) != SD_OK) {
            space.failed = s;
            break;
        }
        for (size_t m = 0; m < moves.moves.count; m++) {
            plain_state to = {.depth = from.depth + 1};
            memcpy(to.slots, from.slots, sizeof to.slots);
            sd_move_apply(&moves, &moves.moves.at[m], to.slots);
            if (sd_intern(&ids, to.slots, SHOWN * sizeof(int32_t), &id) != SD_OK ||
                (id == space.states.count && SD_PUSH(arena, space.states, to) != SD_OK) ||
                SD_PUSH(arena, space.edges, (sd_edge){moves.moves.at[m].label, id, SD_NONE}) != SD_OK)
                ck_abort();
        }
        if (options->max_states && space.states.count > options->max_states) {
            space.states.count = known;
            space.edges.count = first_edge;
            break;
        }
        for (size_t m = 0; m < moves.moves.count; m++)
            space.states.at[space.edges.at[first_edge + m].target].entered_plainly |= !moves.moves.at[m].terminates;
        space.states.at[s].expanded = true;
        space.states.at[s].first_edge = (uint32_t)first_edge;
        space.states.at[s].edge_count = (uint32_t)moves.moves.count;
    }
    return space;
}

static bool same_edges(const sd_lts *lts, uint32_t s, const plain_space *space) {
    const plain_state *state = &space->states.at[s];
    uint32_t e = lts->first_edge[s];
    if (sd_lts_degree(lts, s) != state->edge_count)
        return false;
    for (uint32_t label = 0; label < lts->label_count; label++) {
        for (uint32_t i = state->first_edge; i < state->first_edge + state->edge_count; i++) {
            if (lts->labels[label] != toy_labels[space->edges.at[i].label])
                continue;
            if (lts->edges[e].label != label || lts->edges[e++].target != space->edges.at[i].target)
                return false;
        }
    }
    return e == lts->first_edge[s + 1];
}

static bool same_values(const sd_lts *lts, uint32_t s, const int32_t *slots) {
    for (const sd_attribute *a = lts->attributes; a < lts->attributes + lts->attribute_count; a++) {
        uint32_t digit = (uint32_t)(a->name[1] - '0');
        int32_t counted = (uint32_t)slots[COUNTER_SLOT] % 2 == digit ? slots[COUNTER_SLOT] : 0;
        if (sd_value_at(a, s)->number != (a->kind == SD_COUNTER ? counted : slots[digit]))
            return false;
    }
    return lts->attribute_count >= SLOTS;
}

static uint8_t flags_of(const plain_state *state) {
    return (uint8_t)((state->slots[0] == OMEGA ? SD_STATE_ABSTRACT : 0) | (state->expanded ? 0 : SD_STATE_OPEN) |
                     (state->expanded && !state->edge_count && !state->entered_plainly ? SD_STATE_TERMINATED : 0));
}

TEST_LOOP(the_lts_is_that_of_a_plain_search_for_any_threads_and_bounds, 18) {
    toy t = new_toy(_i, _i < 9 ? 4 : 11, 0, true);
    warning_log *log = new_warning_log();
    sd_gen_options options = {.threads = (uint64_t[]){1, 2, 7}[_i % 3], .observer = &log->observer};
    options.max_states = _i / 3 % 3 == 1 ? (uint64_t)(_i * _i * _i) : 0;
    options.max_depth = _i / 3 % 3 == 2 ? (uint64_t)_i / 2 : 0;
    plain_space space = plain_search(&t, &options, false);
    sd_size size, counted, measured;
    sd_lts *lts;
    assert_ok(sd_explore(arena, &t.base, &options, &size, &lts, err));
    ck_assert_uint_eq(lts->state_count, space.states.count);
    for (uint32_t s = 0; s < lts->state_count; s++)
        if (!same_edges(lts, s, &space) || !same_values(lts, s, space.states.at[s].slots) ||
            lts->flags[s] != flags_of(&space.states.at[s]))
            ck_abort_msg("state %u differs", s);
    ck_assert_int_eq(lts->complete, space.states.at[space.states.count - 1].expanded);
    ck_assert_int_eq(lts->complete, !strstr(warnings_in(log), "stopped at the bound"));
    for (uint32_t l = 0; l < lts->label_count; l++)
        ck_assert_int_eq(l == lts->tau, lts->labels[l] == toy_labels[SD_LABEL_TAU]);
    assert_ok(sd_explore(arena, &t.base, &options, &counted, NULL, err));
    assert_ok(sd_lts_size(lts, &measured));
    ck_assert_mem_eq(&size, &counted, offsetof(sd_size, complete));
    ck_assert_mem_eq(&size, &measured, offsetof(sd_size, complete));
}

TEST(a_bound_that_the_space_just_fits_leaves_it_complete) {
    toy t = new_toy(1, 4, 0, false);
    sd_size size;
    sd_gen_options options = {0};
    options.max_states = plain_search(&t, &options, false).states.count;
    assert_ok(sd_explore(arena, &t.base, &options, &size, NULL, err));
    ck_assert(size.complete);
}

static void assert_fails_at(const plain_state *state) {
    const char *message, *steps;
    const int32_t *slots = state->slots;
    assert_ok(sd_format(arena, &message, "failed at %d %d %d %d", slots[0], slots[1], slots[2], slots[3]));
    assert_ok(sd_format(arena, &steps, state->depth ? "after %u step" : "in the initial state", state->depth));
    ck_assert_str_eq(err->message, message);
    assert_contains(err->notes, steps);
}

TEST_LOOP(the_first_failure_is_reported_with_a_shortest_trace, 6) {
    toy t = new_toy(_i, 11, _i ? 1500 : 1, false);
    sd_gen_options options = {.threads = 1 + (uint64_t)_i % 3};
    plain_space space = plain_search(&t, &options, false);
    sd_size size;
    ck_assert_uint_ne(space.failed, SD_NONE);
    ck_assert_int_eq(sd_explore(arena, &t.base, &options, &size, NULL, err), SD_RUN_ERROR);
    assert_fails_at(&space.states.at[space.failed]);
}

TEST(a_failure_is_an_error_only_if_a_path_without_omega_leads_to_one) {
    int errors = 0, warnings = 0;
    for (int seed = 0; seed < 60; seed++) {
        toy t = new_toy(seed, 3, 50, true);
        warning_log *log = new_warning_log();
        sd_gen_options options = {.threads = 1, .observer = &log->observer};
        bool fails = plain_search(&t, &options, false).failed != SD_NONE;
        sd_size size;
        sd_lts *lts;
        sd_status status = sd_explore(arena, &t.base, &options, &size, &lts, err);
        errors += status == SD_RUN_ERROR;
        if (status == SD_RUN_ERROR) {
            ck_assert_ptr_null(strstr(err->notes, "v0 = -1"));
            continue;
        }
        assert_ok(status);
        ck_assert_uint_eq(plain_search(&t, &options, true).failed, SD_NONE);
        ck_assert_int_eq(lts->complete, !fails);
        ck_assert_int_eq(strstr(warnings_in(log), "ω") != NULL, fails);
        warnings += fails;
    }
    ck_assert(errors > 3 && warnings > 3);
}

TEST(a_replay_shows_each_step_with_what_it_changed) {
    toy t = new_toy(3, 11, 0, false);
    sd_stepper stepper = {&t.base};
    sd_moves moves = {.arena = arena};
    assert_ok(toy_moves(&stepper, t.base.initial, &moves, err));
    for (uint32_t choice = 0; choice < moves.moves.count; choice++) {
        int32_t before[SLOTS], after[SLOTS];
        memcpy(before, t.base.initial, sizeof before);
        memcpy(after, before, sizeof after);
        sd_move_apply(&moves, &moves.moves.at[choice], after);
        sd_trace trace;
        assert_ok(sd_replay(arena, &t.base, &choice, 1, &trace, err));
        ck_assert_str_eq(trace.steps[0].label, toy_labels[moves.moves.at[choice].label]);
        for (const sd_assignment *c = trace.steps->changes; c < trace.steps->changes + trace.steps->change_count; c++)
            before[c->kind == SD_COUNTER ? COUNTER_SLOT : c->name[1] - '0'] = (int32_t)c->value->number;
        ck_assert_mem_eq(before, after, sizeof before);
    }
    sd_trace trace;
    ck_assert_int_eq(sd_replay(arena, &t.base, (uint32_t[]){99}, 1, &trace, err), SD_RUN_ERROR);
}
