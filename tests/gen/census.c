/* Every way to take a census, against a plain reference that stores both state spaces. */
#include "gen/census.h"
#include "base/intern.h"
#include "base/memory.h"
#include "gen/stream/stream.h"
#include "gen/symbolic/symbolic.h"
#include "tests/support/checking.h"
#include "tests/support/random_models.h"
#include "tests/support/variants.h"

static sd_census_start *const ways[] = {sd_stream_census, sd_symbolic_census};

/* A test's number chooses the way, and then its seed. */
#define WAYS SD_LENGTH(ways)
#define WAY (ways[(size_t)_i % WAYS])
#define SEED ((uint32_t)((size_t)_i / WAYS))

/* Check records each assertion that passes, which is too slow for inner loops. */
#define require(condition) ((condition) ? (void)0 : ck_abort_msg("%s", #condition))

/* ---- The reference ---- */

typedef struct {
    uint32_t label, target, rule;
    bool is_paired;
} plain_edge;

typedef struct {
    uint32_t distance; /* SD_NONE if the side does not reach it */
    uint32_t first_edge, edge_count;
    bool has_error, fails, is_valid_end, is_entered_plainly, is_accepting, is_progress;
} plain_state;

typedef struct {
    const sd_model *model;
    sd_stepper *stepper;
    SD_VEC(plain_state) states; /* by the id in `vectors` */
    SD_VEC(plain_edge) edges;
    bool has_error;
} plain_side;

typedef struct {
    sd_interner vectors;
    size_t bytes;
    uint32_t side_count;
    plain_side sides[SD_SIDES];
} reference;

static uint32_t id_of(reference *r, const int32_t *vector) {
    uint32_t id;
    assert_ok(sd_intern(&r->vectors, vector, r->bytes, &id));
    for (plain_side *side = r->sides; side < r->sides + SD_SIDES; side++)
        if (id == side->states.count)
            assert_ok(SD_PUSH(arena, side->states, (plain_state){.distance = SD_NONE}));
    return id;
}

static bool holds(const reference *r, const plain_side *side, const sd_atom *condition, uint32_t id) {
    bool result;
    assert_ok(sd_condition_holds(side->stepper, condition, sd_interned(&r->vectors, id), &result, err));
    return result;
}

static void explore_plainly(reference *r, plain_side *side) {
    const sd_model *model = side->model;
    sd_moves moves = {.arena = arena};
    sd_ids queue = {0};
    int32_t *target;
    assert_ok(model->ops->new_stepper(model, arena, &side->stepper));
    assert_ok(SD_NEW(arena, target, model->slot_count));
    assert_ok(SD_PUSH(arena, queue, id_of(r, model->initial)));
    side->states.at[queue.at[0]] = (plain_state){.is_entered_plainly = true};
    for (size_t q = 0; q < queue.count; q++) {
        uint32_t id = queue.at[q];
        const int32_t *source = sd_interned(&r->vectors, id);
        if (model->ops->moves(side->stepper, source, &moves, err) != SD_OK) {
            side->has_error = side->states.at[id].has_error = true;
            continue;
        }
        side->states.at[id].first_edge = (uint32_t)side->edges.count;
        side->states.at[id].edge_count = (uint32_t)moves.moves.count;
        side->states.at[id].is_valid_end = holds(r, side, model->valid_end, id);
        side->states.at[id].is_accepting = holds(r, side, model->accepting, id);
        side->states.at[id].is_progress = holds(r, side, model->progress, id);
        for (size_t m = 0; m < moves.moves.count; m++) {
            const sd_move *move = &moves.moves.at[m];
            memcpy(target, source, r->bytes);
            sd_move_apply(&moves, move, target);
            uint32_t next = id_of(r, target);
            assert_ok(SD_PUSH(arena, side->edges, (plain_edge){move->label, next, move->rule, false}));
            side->states.at[id].fails |= move->fails;
            side->states.at[next].is_entered_plainly |= !move->terminates;
            if (side->states.at[next].distance == SD_NONE) {
                side->states.at[next].distance = side->states.at[id].distance + 1;
                assert_ok(SD_PUSH(arena, queue, next));
            }
        }
    }
}

static bool is_reached(const reference *r, uint32_t side, uint32_t id) {
    return r->sides[side].states.at[id].distance != SD_NONE;
}

static bool is_shared(const reference *r, uint32_t id) {
    return is_reached(r, SD_OLD, id) && is_reached(r, SD_NEW, id);
}

static bool is_deadlock(const reference *r, uint32_t side, uint32_t id) {
    const plain_state *state = &r->sides[side].states.at[id];
    return is_reached(r, side, id) && !state->has_error && !state->edge_count && !state->is_valid_end &&
           state->is_entered_plainly;
}

static plain_edge *edge_of(const reference *r, uint32_t side, uint32_t id, uint32_t index) {
    const plain_state *state = &r->sides[side].states.at[id];
    return index < state->edge_count ? &r->sides[side].edges.at[state->first_edge + index] : NULL;
}

static int by_rule(const void *a, const void *b) {
    return sd_order_of(((const plain_edge *)a)->rule, ((const plain_edge *)b)->rule);
}

static void pair_plainly(const reference *r, uint32_t id) {
    for (uint32_t side = 0; side < SD_SIDES; side++)
        if (edge_of(r, side, id, 0))
            qsort(edge_of(r, side, id, 0), r->sides[side].states.at[id].edge_count, sizeof(plain_edge), by_rule);
    plain_edge *a, *b;
    for (int any_rule = 0; any_rule < 2; any_rule++)
        for (uint32_t i = 0; (a = edge_of(r, SD_OLD, id, i)); i++)
            for (uint32_t j = 0; !a->is_paired && (b = edge_of(r, SD_NEW, id, j)); j++)
                if (!b->is_paired && a->label == b->label && a->target == b->target && (any_rule || a->rule == b->rule))
                    a->is_paired = b->is_paired = true;
}

static uint32_t state_count(const reference *r) {
    return sd_interner_count(&r->vectors);
}

static reference reference_for(const sd_census_task *task) {
    reference r = {.vectors.arena = arena,
                   .bytes = task->models[0]->slot_count * sizeof(int32_t),
                   .side_count = task->models[SD_NEW] ? 2 : 1};
    for (uint32_t side = 0; side < r.side_count; side++) {
        r.sides[side].model = task->models[side];
        explore_plainly(&r, &r.sides[side]);
    }
    for (uint32_t id = 0; id < state_count(&r); id++)
        if (is_shared(&r, id))
            pair_plainly(&r, id);
    return r;
}

static uint32_t frontier_transitions(const reference *r, uint32_t side, uint32_t id, sd_list rules) {
    uint32_t count = 0;
    const plain_edge *edge;
    for (uint32_t i = 0; is_shared(r, id) && (edge = edge_of(r, side, id, i)); i++)
        for (uint32_t k = 0; k < rules.count; k++)
            count += !edge->is_paired && edge->rule == rules.at[k];
    return count;
}

static bool is_goal(const reference *r, const sd_goal *goal, uint32_t id) {
    const plain_side *side = &r->sides[goal->side];
    if (!is_reached(r, goal->side, id))
        return false;
    switch (goal->kind) {
    case SD_GOAL_DEADLOCK:
        return is_deadlock(r, goal->side, id);
    case SD_GOAL_CONDITION:
        return holds(r, side, goal->condition, id);
    case SD_GOAL_FAILURE:
        return side->states.at[id].fails;
    case SD_GOAL_OWN_DEADLOCK:
        return is_deadlock(r, goal->side, id) && !is_deadlock(r, !goal->side, id);
    default:
        return frontier_transitions(r, goal->side, id, goal->rules);
    }
}

static uint32_t distance_to(const reference *r, const sd_goal *goal) {
    uint32_t distance = SD_NONE;
    for (uint32_t id = 0; id < state_count(r); id++)
        if (is_goal(r, goal, id))
            distance = SD_MIN(distance, r->sides[goal->side].states.at[id].distance);
    return distance;
}

/* ---- Comparing ---- */

static void assert_count(sd_count count, uint64_t expected, const char *what) {
    ck_assert_msg(count.value == expected, "%s: %s, not %s", what, sd_count_text(count).text,
                  sd_grouped(expected).text);
}

static void assert_totals(const reference *r, sd_census *census, uint32_t side) {
    uint64_t states = 0, deadlocks = 0;
    sd_ids labels = {0};
    for (uint32_t id = 0; id < state_count(r); id++) {
        bool reaches;
        assert_ok(census->reaches(census, side, sd_interned(&r->vectors, id), &reaches));
        require(reaches == is_reached(r, side, id));
        states += reaches;
        deadlocks += is_deadlock(r, side, id);
    }
    for (size_t e = 0; e < r->sides[side].edges.count; e++)
        assert_ok(SD_PUSH(arena, labels, r->sides[side].edges.at[e].label));
    sd_ids_sort_distinct(&labels);
    const sd_totals *totals = &census->totals[side];
    ck_assert(census->is_counted[side]);
    assert_count(totals->states, states, "states");
    assert_count(totals->transitions, r->sides[side].edges.count, "transitions");
    assert_count(totals->deadlocks, deadlocks, "deadlocks");
    ck_assert_uint_eq(totals->labels.count, labels.count);
    require(!labels.at || memcmp(totals->labels.at, labels.at, labels.count * sizeof *labels.at) == 0);
}

static void assert_overlap(const reference *r, const sd_overlap *overlap) {
    uint64_t states = 0, deadlocks = 0, paired = 0, unpaired[SD_SIDES] = {0};
    bool flags_differ = false;
    for (uint32_t id = 0; id < state_count(r); id++) {
        const plain_state *old = &r->sides[SD_OLD].states.at[id], *new = &r->sides[SD_NEW].states.at[id];
        if (!is_shared(r, id))
            continue;
        states++;
        deadlocks += is_deadlock(r, SD_OLD, id) && is_deadlock(r, SD_NEW, id);
        flags_differ |= old->is_accepting != new->is_accepting || old->is_progress != new->is_progress;
        for (uint32_t i = 0; i < old->edge_count; i++)
            paired += edge_of(r, SD_OLD, id, i)->is_paired;
        unpaired[SD_OLD] += old->edge_count;
        unpaired[SD_NEW] += new->edge_count;
    }
    assert_count(overlap->states, states, "shared states");
    assert_count(overlap->transitions, paired, "shared transitions");
    assert_count(overlap->deadlocks, deadlocks, "shared deadlocks");
    ck_assert_int_eq(overlap->flags_differ, flags_differ);
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        unpaired[side] -= paired;
        for (size_t i = 0; i < overlap->frontier[side].count; i++) {
            const sd_rule_total *total = &overlap->frontier[side].at[i];
            uint64_t transitions = 0;
            for (uint32_t id = 0; id < state_count(r); id++)
                transitions += frontier_transitions(r, side, id, (sd_list){&total->rule, 1});
            ck_assert(transitions && (!i || total[-1].rule < total->rule));
            assert_count(total->transitions, transitions, "a rule's frontier");
            unpaired[side] -= transitions;
        }
        ck_assert_uint_eq(unpaired[side], 0);
    }
}

/* Fails unless the side has the path, and no shorter one to its last state. Returns that state. */
static uint32_t end_of(const reference *r, uint32_t side, sd_state_path path) {
    uint32_t id = SD_NONE;
    ck_assert_ptr_nonnull(path.states);
    for (uint32_t step = 0; step <= path.length; step++) {
        uint32_t next = sd_interner_find(&r->vectors, (const char *)path.states + step * r->bytes, r->bytes), i = 0;
        require(next != SD_NONE && r->sides[side].states.at[next].distance == step);
        while (step && edge_of(r, side, id, i) && edge_of(r, side, id, i)->target != next)
            i++;
        require(!step || edge_of(r, side, id, i));
        id = next;
    }
    return id;
}

static sd_state_path path_to(sd_census *census, const sd_goal *goal) {
    sd_state_path path;
    assert_ok(census->find_path(census, arena, goal, &path, err));
    return path;
}

static void assert_path(const reference *r, sd_census *census, sd_goal goal) {
    sd_state_path path = path_to(census, &goal);
    ck_assert_uint_eq(path.states ? path.length : SD_NONE, distance_to(r, &goal));
    ck_assert(!path.states || is_goal(r, &goal, end_of(r, goal.side, path)));
}

static void assert_frontier_paths(const reference *r, sd_census *census, uint32_t side) {
    sd_ids odd = {0};
    assert_path(r, census, (sd_goal){.kind = SD_GOAL_FRONTIER, .side = side});
    for (size_t i = 0; i < census->overlap.frontier[side].count; i++) {
        const uint32_t *rule = &census->overlap.frontier[side].at[i].rule;
        if (i % 2)
            assert_ok(SD_PUSH(arena, odd, *rule));
        else if (i < 8)
            assert_path(r, census, (sd_goal){.kind = SD_GOAL_FRONTIER, .side = side, .rules = {rule, 1}});
    }
    assert_path(r, census, (sd_goal){.kind = SD_GOAL_FRONTIER, .side = side, .rules = sd_list_of(&odd)});
}

static void assert_complete(const reference *r, sd_census *census, const sd_atom *condition) {
    ck_assert_int_eq(census->stage, SD_CENSUS_COMPLETE);
    if (r->side_count == 2)
        assert_overlap(r, &census->overlap);
    for (uint32_t side = 0; side < r->side_count; side++) {
        assert_totals(r, census, side);
        assert_path(r, census, (sd_goal){.kind = SD_GOAL_DEADLOCK, .side = side});
        assert_path(r, census, (sd_goal){.kind = SD_GOAL_FAILURE, .side = side});
        assert_path(r, census, (sd_goal){.kind = SD_GOAL_CONDITION, .side = side, .condition = condition});
        if (r->side_count == 1)
            continue;
        assert_path(r, census, (sd_goal){.kind = SD_GOAL_OWN_DEADLOCK, .side = side});
        assert_frontier_paths(r, census, side);
    }
}

/* ---- Running ---- */

static const sd_model *model_named(const char *name, const char *text) {
    static const sd_gen_options defaults;
    const sd_model *model;
    assert_ok(sd_input_model(arena, input_named(name, text), &defaults, &model, err));
    return model;
}

static const sd_model *random_model(uint32_t seed, bool may_fail) {
    const sd_model *model = seed % 3 == 0   ? model_named("m.dve", random_dve(seed))
                            : seed % 3 == 1 ? model_named("m.csp", random_csp(seed))
                                            : model_named("m.pml", random_promela(seed, may_fail));
    return model->hidden_count || model->can_be_abstract ? random_model(seed + 3000, may_fail) : model;
}

static const sd_atom *condition_of(const sd_model *model, const char *text) {
    sd_atom *atom;
    assert_ok(SD_NEW(arena, atom, 1));
    assert_ok(sd_compile_at(arena, model, text, (sd_span){0}, false, atom, err));
    return atom;
}

static const sd_atom *random_condition(const sd_model *model, uint32_t seed) {
    static const char *const texts[] = {"x == 1", "x == 2 && y == 1", "a[0] + a[1] > y + 1", "x > 2", "x == x"};
    return condition_of(model, texts[seed % SD_LENGTH(texts)]);
}

static sd_census *started(sd_census_start *way, const sd_census_task *task) {
    sd_census *census;
    assert_ok(way(arena, task, &census, err));
    return census;
}

/* Small budgets for half of the seeds. */
static sd_status finish(sd_census *census, uint32_t seed) {
    uint64_t found = 0;
    for (uint64_t steps = seed % 2 ? 1 : UINT64_MAX; census->stage == SD_CENSUS_RUNNING;
         steps += seed % 2 * (steps / 8 + 1)) {
        SD_TRY(census->advance(census, steps, err));
        const sd_totals *totals = &census->totals[SD_OLD];
        require(census->is_counted[SD_OLD] || (!totals->transitions.value && !totals->deadlocks.value));
        require(totals->states.value >= found);
        found = totals->states.value;
    }
    return SD_OK;
}

TEST_LOOP(a_census_of_one_model_is_exact, 90 * WAYS) {
    const sd_model *model = random_model(SEED, false);
    sd_census_task task = {.models = {SEED % 4 ? model : variant_of(model, SEED, 3, false)},
                           .options = &(sd_gen_options){.threads = 1 + SEED % 4}};
    reference r = reference_for(&task);
    sd_census *census = started(WAY, &task);
    assert_ok(finish(census, SEED));
    assert_complete(&r, census, random_condition(model, SEED));
}

TEST_LOOP(a_census_of_two_models_is_exact, 240 * WAYS) {
    const sd_model *model = random_model(SEED, false);
    sd_census_task task = {.models = {SEED % 5 ? variant_of(model, SEED + 1000, 6, false) : model,
                                      variant_of(model, SEED, 2 + SEED % 7, false)},
                           .options = &(sd_gen_options){.threads = 1 + SEED % 4}};
    reference r = reference_for(&task);
    sd_census *census = started(WAY, &task);
    assert_ok(finish(census, SEED));
    assert_complete(&r, census, random_condition(model, SEED));
}

TEST_LOOP(a_census_stops_at_its_goal, 135 * WAYS) {
    const sd_model *model = random_model(SEED, false);
    sd_goal goal = {.kind = SEED / 3 % 3, .condition = random_condition(model, SEED)};
    bool is_varied = goal.kind == SD_GOAL_FAILURE || SEED % 4 == 0;
    sd_census_task task = {.models = {is_varied ? variant_of(model, SEED, 3, false) : model},
                           .options = &(sd_gen_options){.threads = 1 + SEED % 4},
                           .goal = &goal};
    reference r = reference_for(&task);
    sd_census *census = started(WAY, &task);
    assert_ok(finish(census, SEED));
    ck_assert_uint_le(census->totals[SD_OLD].states.value, state_count(&r));
    if (distance_to(&r, &goal) == SD_NONE) {
        assert_complete(&r, census, goal.condition);
        return;
    }
    ck_assert_int_eq(census->stage, SD_CENSUS_AT_GOAL);
    assert_path(&r, census, goal);
}

TEST_LOOP(a_run_time_error_comes_with_its_path, 90 * WAYS) {
    const sd_model *model = random_model(SEED, true);
    sd_census_task task = {.models = {variant_of(model, SEED + 1000, 4, SEED % 4 == 0),
                                      SEED % 8 ? variant_of(model, SEED, 2, true) : NULL},
                           .options = &(sd_gen_options){.threads = 1 + SEED % 4}};
    reference r = reference_for(&task);
    sd_census *census = started(WAY, &task);
    *err = (sd_error){0};
    sd_status status = finish(census, SEED);
    ck_assert_int_eq(status, r.sides[SD_OLD].has_error || r.sides[SD_NEW].has_error ? SD_RUN_ERROR : SD_OK);
    if (status == SD_OK)
        return;
    ck_assert(*err->message);
    ck_assert(r.sides[census->failed_side].states.at[end_of(&r, census->failed_side, census->failure)].has_error);
}

/* Wide enough for all threads to have work: 80,000 states. */
static const char COUNTERS[] =
    "byte x; byte y; byte z; byte w;"
    "process X { state s; init s; trans s -> s { guard x < 19; effect x = x + 1; }, s -> s { guard x > y; effect x = y; }; }"
    "process Y { state s; init s; trans s -> s { guard y < 19; effect y = y + 1; }, s -> s { guard y < 17; effect y = y + 3; }; }"
    "process Z { state s; init s; trans s -> s { guard z < 19; effect z = z + 1; }, s -> s { guard z < w; effect z = w; }; }"
    "process W { state s; init s; trans s -> s { guard w < 9; effect w = w + 1; }, s -> s { guard w < 5; effect w = w * 2; }; }"
    "system async;";

static bool same_path(sd_state_path a, sd_state_path b, size_t bytes) {
    return a.length == b.length && !a.states == !b.states &&
           (!a.states || memcmp(a.states, b.states, (a.length + 1) * bytes) == 0);
}

TEST_LOOP(a_census_does_not_depend_on_the_threads, 3 * WAYS) {
    const sd_model *model = model_named("m.dve", COUNTERS);
    sd_goal goal = {
        .kind = SD_GOAL_CONDITION, .side = !!SEED, .condition = condition_of(model, "x * y == 156 && z > 8")};
    sd_census_task alone = {.models = {SEED ? variant_of(model, SEED, 3, false) : model,
                                       SEED ? variant_of(model, SEED + 10, 3, false) : NULL},
                            .options = &(sd_gen_options){.threads = 1},
                            .goal = SEED ? NULL : &goal};
    sd_census_task together = alone;
    together.options = &(sd_gen_options){.threads = 5};
    sd_census *one = started(WAY, &alone), *many = started(WAY, &together);
    for (uint64_t steps = 100; one->stage == SD_CENSUS_RUNNING; steps += steps / 2) {
        assert_ok(one->advance(one, steps, err));
        assert_ok(many->advance(many, steps, err));
        ck_assert_int_eq(one->stage, many->stage);
        for (uint32_t side = 0; side < SD_SIDES; side++)
            assert_count(many->totals[side].states, one->totals[side].states.value, "states so far");
    }
    reference r = reference_for(&alone);
    ck_assert_uint_gt(state_count(&r), 20000);
    ck_assert(same_path(path_to(one, &goal), path_to(many, &goal), r.bytes));
    if (SEED)
        assert_complete(&r, many, goal.condition);
    else
        assert_path(&r, many, goal);
}

/* Its states are scattered, and there are too many of any kind. */
static const char SCATTERED[] = "int x = 1; int y; int z; process P { state s; init s; trans"
                                " s -> s { effect x = (x * 75 + y) % 32749; },"
                                " s -> s { effect y = (y * 31 + z + x) % 32719; },"
                                " s -> s { effect z = (z * 17 + x) % 32717; }; } system async;";

TEST_LOOP(running_out_of_memory_keeps_what_was_counted, WAYS) {
    const sd_model *model = model_named("m.dve", SCATTERED), *stuck;
    assert_ok(sd_input_model(arena, input_named("m.dve", SCATTERED),
                             &(sd_gen_options){.drop = {(const char *[]){"*"}, 1, 1}}, &stuck, err));
    uint64_t bound = sd_memory_used() + (40 << 20);
    sd_census_task task = {.models = {stuck, model}, .options = &(sd_gen_options){.max_memory = bound}};
    sd_census *census = started(WAY, &task);
    assert_ok(census->advance(census, UINT64_MAX, err));
    ck_assert_int_eq(census->stage, SD_CENSUS_OUT_OF_MEMORY);
    ck_assert(census->is_counted[SD_OLD] && !census->is_counted[SD_NEW]);
    assert_count(census->totals[SD_OLD].deadlocks, 1, "deadlocks");
    ck_assert_uint_gt(census->totals[SD_NEW].states.value, 100);
    assert_count(census->totals[SD_NEW].transitions, 0, "transitions");
    ck_assert_uint_lt(sd_memory_used(), bound + (20 << 20));
}
