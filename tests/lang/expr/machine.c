/* Random programs, compiled and run, against a plain interpreter of their trees. */
#include "lang/expr/machine.h"

#include "base/hash.h"
#include "lang/expr/footprint.h"
#include "tests/support/test.h"

enum { CELLS = 3, SLOTS = 3 + CELLS, LOCALS = 3, PARAMETERS = 2 };
enum { X, Y, LIST, CELL }; /* slots; in a typed program LIST holds an array */

typedef enum { NUMBER, TRUTH, ARRAY } sort;

typedef struct {
    sort sort;
    int64_t at[CELLS]; /* an array's items are numbers */
} datum;

typedef struct {
    sd_random random;
    sd_expr_factory factory;
    sd_variable variables[4];
    bool typed;
    datum slots[SLOTS], locals[LOCALS], parameters[PARAMETERS];
    bool failed, read[SLOTS], written[SLOTS];
} world;

/* ---- Making programs ---- */

static uint32_t below(world *w, uint32_t limit) {
    return sd_random_below(&w->random, limit);
}

static const sd_expr *node(world *w, sd_expr shape) {
    const sd_expr *e;
    assert_ok(sd_expr_new(&w->factory, shape, &e));
    return e;
}

#define NODE(w, operator, ...)                                     \
    node(w, (sd_expr){.op = operator,                              \
                      .operands =(const sd_expr *[]){__VA_ARGS__}, \
                      .count = SD_LENGTH(((const sd_expr *[]){__VA_ARGS__}))})

static int32_t some_int(world *w) {
    static const int32_t rare[] = {INT32_MIN, INT32_MAX, 1 << 30, -(1 << 30), -(1 << 30) - 1, -1, -7, 31, 255};
    return below(w, 10) ? (int32_t)below(w, 3) : rare[below(w, SD_LENGTH(rare))];
}

static const sd_expr *constant(world *w, sd_type type, int32_t value) {
    return node(w, (sd_expr){.op = SD_OP_CONSTANT, .type = type, .value = value});
}

static const sd_expr *variable(world *w, uint32_t slot) {
    return node(w, (sd_expr){.op = SD_OP_VARIABLE, .variable = &w->variables[slot]});
}

static const sd_expr *numbered(world *w, sd_op op, uint32_t number) {
    return node(w, (sd_expr){.op = op, .value = (int32_t)number, .name = "n"});
}

static const sd_expr *number(world *w, int depth);
static const sd_expr *condition(world *w, int depth);

static const sd_expr *place(world *w, int depth) {
    switch (below(w, depth > 0 ? 5 : 3)) {
    case 0:
        return variable(w, X);
    case 1:
        return variable(w, Y);
    case 2:
        return numbered(w, SD_OP_LOCAL, 0);
    default:
        return NODE(w, SD_OP_INDEX, variable(w, w->typed && below(w, 2) ? LIST : CELL), number(w, depth - 2));
    }
}

static const sd_expr *array(world *w, int depth) {
    if (below(w, 3))
        return variable(w, below(w, 2) ? LIST : CELL);
    return NODE(w, SD_OP_ARRAY, number(w, depth - 1), number(w, 0), number(w, 0));
}

static const sd_expr *number(world *w, int depth) {
    switch (below(w, depth > 0 ? 12 : 4)) {
    case 0:
    case 1:
        return constant(w, SD_TYPE_INT, some_int(w));
    case 2:
        return numbered(w, SD_OP_PARAMETER, below(w, PARAMETERS));
    case 3:
    case 4:
        return place(w, depth);
    case 5:
        return NODE(w, below(w, 2) ? SD_OP_NEGATE : SD_OP_COMPLEMENT, number(w, depth - 1));
    case 6:
        return NODE(w, SD_OP_ASSIGN, place(w, depth), number(w, depth - 1));
    case 7:
        return NODE(w, SD_OP_IF, condition(w, depth - 1), number(w, depth - 1), number(w, depth - 1));
    case 8:
        if (!w->typed)
            return condition(w, depth - 1);
        return below(w, 8) ? NODE(w, SD_OP_INDEX, array(w, depth), number(w, depth - 2))
                           : NODE(w, SD_OP_ADD, condition(w, 0), number(w, 0));
    default:
        return NODE(w, SD_OP_MULTIPLY + below(w, SD_OP_LESS - SD_OP_MULTIPLY), number(w, depth - 1),
                    number(w, depth - 1));
    }
}

static const sd_expr *condition(world *w, int depth) {
    switch (below(w, depth > 0 ? 9 : 3)) {
    case 0:
        return w->typed && below(w, 20) ? constant(w, SD_TYPE_BOOL, (int32_t)below(w, 2)) : number(w, depth - 1);
    case 3:
        return NODE(w, SD_OP_NOT, condition(w, depth - 1));
    case 4:
        return NODE(w, below(w, 2) ? SD_OP_XOR : SD_OP_IMPLY, condition(w, depth - 1), condition(w, depth - 1));
    case 5:
    case 6:
        return NODE(w, SD_OP_AND + below(w, 2), condition(w, depth - 1), condition(w, depth - 1), condition(w, 0));
    case 7:
        return NODE(w, SD_OP_ALL + below(w, 2), numbered(w, SD_OP_LOCAL, 0),
                    constant(w, SD_TYPE_INT, (int32_t)below(w, 3)),
                    NODE(w, SD_OP_REMAINDER, number(w, 0), constant(w, SD_TYPE_INT, 4)), condition(w, depth - 1));
    case 8:
        return NODE(w, SD_OP_EQUAL + below(w, 2), w->typed && below(w, 2) ? array(w, depth) : condition(w, depth - 1),
                    w->typed && below(w, 2) ? array(w, depth) : number(w, 0));
    default:
        return NODE(w, SD_OP_LESS + below(w, 6), number(w, depth - 1), number(w, depth - 1));
    }
}

static const sd_expr *statement(world *w, int depth) {
    switch (below(w, depth > 0 ? 6 : 2)) {
    case 2:
        return NODE(w, SD_OP_IF, condition(w, 2), statement(w, depth - 1));
    case 3:
        return NODE(w, SD_OP_BLOCK, statement(w, depth - 1), statement(w, depth - 1));
    case 4: {
        const sd_expr *counter = numbered(w, SD_OP_LOCAL, (uint32_t)depth), *one = constant(w, SD_TYPE_INT, 1);
        return NODE(w, SD_OP_WHILE, NODE(w, SD_OP_LESS_EQUAL, counter, one),
                    NODE(w, SD_OP_BLOCK, statement(w, depth - 1),
                         NODE(w, SD_OP_ASSIGN, counter, NODE(w, SD_OP_ADD, counter, one))));
    }
    case 5:
        if (w->typed)
            return NODE(w, SD_OP_ASSIGN, variable(w, below(w, 2) ? LIST : CELL), array(w, 2));
        return number(w, 2);
    default:
        return NODE(w, SD_OP_ASSIGN, place(w, 3), number(w, 2));
    }
}

/* ---- The reference ---- */

static datum run(world *w, const sd_expr *e);

static int64_t demand(world *w, bool met, int64_t value) {
    w->failed |= !met;
    return met ? value : 0;
}

static int64_t run_as(world *w, const sd_expr *e, sort wanted) {
    datum d = run(w, e);
    return demand(w, !w->typed || d.sort == wanted, wanted == TRUTH ? d.at[0] != 0 : d.at[0]);
}

static datum number_of(world *w, int64_t n) {
    return (datum){NUMBER, {w->typed ? (int32_t)n : demand(w, n >= INT32_MIN && n <= INT32_MAX, n)}};
}

static datum truth_of(const world *w, bool truth) {
    return (datum){w->typed ? TRUTH : NUMBER, {truth}};
}

static datum run_binary(world *w, sd_op op, int64_t a, int64_t b) {
    if ((op >= SD_OP_DIVIDE && op <= SD_OP_MODULO && !b) ||
        ((op == SD_OP_SHIFT_LEFT || op == SD_OP_SHIFT_RIGHT) && (b < 0 || b > 31)))
        return number_of(w, demand(w, false, 0));
    switch (op) {
    case SD_OP_MULTIPLY:
        return number_of(w, a * b);
    case SD_OP_DIVIDE:
        return number_of(w, a / b);
    case SD_OP_REMAINDER:
        return number_of(w, a % b);
    case SD_OP_MODULO:
        return number_of(w, a % b < 0 ? a % b + b : a % b);
    case SD_OP_ADD:
        return number_of(w, a + b);
    case SD_OP_SUBTRACT:
        return number_of(w, a - b);
    case SD_OP_SHIFT_LEFT:
        return number_of(w, a * (1LL << b));
    case SD_OP_SHIFT_RIGHT:
        return number_of(w, a >> b);
    case SD_OP_BIT_AND:
        return number_of(w, a & b);
    case SD_OP_BIT_OR:
        return number_of(w, a | b);
    case SD_OP_BIT_XOR:
        return number_of(w, a ^ b);
    case SD_OP_LESS:
        return truth_of(w, a < b);
    case SD_OP_LESS_EQUAL:
        return truth_of(w, a <= b);
    case SD_OP_GREATER:
        return truth_of(w, a > b);
    default:
        return truth_of(w, a >= b);
    }
}

static int64_t run_index(world *w, const sd_expr *e) {
    int64_t index = run_as(w, e->operands[1], NUMBER);
    return demand(w, index >= 0 && index < CELLS, index);
}

static void write_slot(world *w, int64_t slot, datum d) {
    demand(w, w->typed || (d.at[0] >= -100 && d.at[0] <= 255), 0);
    w->slots[slot] = d;
    w->written[slot] = true;
}

static datum run_assignment(world *w, const sd_expr *target, const sd_expr *source) {
    int64_t index = target->op == SD_OP_INDEX ? run_index(w, target) : 0;
    datum d = run(w, source);
    uint32_t slot = target->op == SD_OP_LOCAL ? SD_NONE : sd_expr_variable_of(target)->slot;
    if (target->op == SD_OP_LOCAL) {
        w->locals[target->value] = d;
    } else if (target->op == SD_OP_INDEX && slot == LIST) {
        w->slots[LIST].at[index] = d.at[0];
        w->read[LIST] = w->written[LIST] = true;
    } else if (d.sort == ARRAY && slot == CELL) {
        for (int c = 0; c < CELLS; c++)
            write_slot(w, CELL + c, number_of(w, d.at[c]));
    } else {
        write_slot(w, slot + index, d);
    }
    return d;
}

static datum read_slot(world *w, int64_t slot) {
    w->read[slot] = true;
    return w->slots[slot];
}

static datum run_quantifier(world *w, const sd_expr *e) {
    bool decisive = e->op == SD_OP_SOME;
    int64_t low = run_as(w, e->operands[1], NUMBER), high = run_as(w, e->operands[2], NUMBER);
    for (int64_t i = low; i <= high; i++) {
        w->locals[0] = number_of(w, i);
        if (run_as(w, e->operands[3], TRUTH) == decisive)
            return truth_of(w, decisive);
    }
    return truth_of(w, !decisive);
}

static datum run(world *w, const sd_expr *e) {
    const sd_expr *const *o = e->operands;
    datum d = {ARRAY, {0}}, other;
    switch (e->op) {
    case SD_OP_CONSTANT:
        return (datum){e->type == SD_TYPE_BOOL ? TRUTH : NUMBER, {e->value}};
    case SD_OP_LOCAL:
        return w->locals[e->value];
    case SD_OP_PARAMETER:
        return w->parameters[e->value];
    case SD_OP_VARIABLE:
        for (uint32_t c = 0; c < e->variable->length; c++)
            d.at[c] = read_slot(w, CELL + c).at[0];
        return e->variable->length ? d : read_slot(w, e->variable->slot);
    case SD_OP_INDEX:
        if (sd_expr_is_slots(o[0]))
            return read_slot(w, CELL + run_index(w, e));
        d = run(w, o[0]);
        return number_of(w, d.at[run_index(w, e)]);
    case SD_OP_ARRAY:
        for (int c = 0; c < CELLS; c++)
            d.at[c] = run_as(w, o[c], NUMBER);
        return d;
    case SD_OP_NEGATE:
        return number_of(w, -run_as(w, o[0], NUMBER));
    case SD_OP_COMPLEMENT:
        return number_of(w, ~run_as(w, o[0], NUMBER));
    case SD_OP_NOT:
        return truth_of(w, !run_as(w, o[0], TRUTH));
    case SD_OP_EQUAL:
    case SD_OP_NOT_EQUAL:
        d = run(w, o[0]);
        other = run(w, o[1]);
        return truth_of(w, (d.sort == other.sort && !memcmp(d.at, other.at, sizeof d.at)) == (e->op == SD_OP_EQUAL));
    case SD_OP_XOR:
        d = truth_of(w, run_as(w, o[0], TRUTH));
        return truth_of(w, d.at[0] != run_as(w, o[1], TRUTH));
    case SD_OP_IMPLY:
        return truth_of(w, !run_as(w, o[0], TRUTH) || run_as(w, o[1], TRUTH));
    case SD_OP_AND:
        return truth_of(w, run_as(w, o[0], TRUTH) && run_as(w, o[1], TRUTH) && run_as(w, o[2], TRUTH));
    case SD_OP_OR:
        return truth_of(w, run_as(w, o[0], TRUTH) || run_as(w, o[1], TRUTH) || run_as(w, o[2], TRUTH));
    case SD_OP_ALL:
    case SD_OP_SOME:
        return run_quantifier(w, e);
    case SD_OP_ASSIGN:
        return run_assignment(w, o[0], o[1]);
    case SD_OP_BLOCK:
        return run(w, o[0]), run(w, o[1]);
    case SD_OP_IF:
        return run_as(w, o[0], TRUTH) ? run(w, o[1]) : e->count == 3 ? run(w, o[2]) : d;
    case SD_OP_WHILE:
        while (run_as(w, o[0], TRUTH))
            run(w, o[1]);
        return d;
    default:
        d = number_of(w, run_as(w, o[0], NUMBER));
        return run_binary(w, e->op, d.at[0], run_as(w, o[1], NUMBER));
    }
}

/* ---- Comparing ---- */

static int32_t word_of(const world *w, datum d) {
    sd_any words[CELLS];
    if (!w->typed)
        return (int32_t)d.at[0];
    if (d.sort == TRUTH)
        return sd_any_bool(d.at[0]);
    for (int c = 0; c < CELLS; c++)
        assert_ok(sd_any_int(w->factory.pool, (int32_t)d.at[c], &words[c]));
    if (d.sort == ARRAY)
        assert_ok(sd_any_tuple(w->factory.pool, SD_TAG_ARRAY, words, CELLS, words));
    return words[0];
}

static bool lists(const sd_ids *slots, uint32_t slot) {
    for (size_t i = 0; i < slots->count; i++)
        if (slots->at[i] == slot)
            return true;
    return false;
}

/* Says whether the program ran to its end. */
static bool compare_one(world *w, sd_machine *machine) {
    int32_t state[SLOTS], parameters[PARAMETERS], result, holds;
    for (int s = 0; s < SLOTS; s++) {
        w->slots[s] = w->typed && s == LIST ? (datum){ARRAY, {2, 0, 1}} : number_of(w, below(w, 3));
        state[s] = word_of(w, w->slots[s]);
    }
    for (int p = 0; p < PARAMETERS; p++)
        parameters[p] = word_of(w, w->parameters[p] = number_of(w, some_int(w)));
    bool is_guard = below(w, 3) == 0;
    const sd_expr *program = is_guard ? condition(w, 3) : NODE(w, SD_OP_BLOCK, statement(w, 2), number(w, 2));
    datum expected = is_guard ? truth_of(w, run_as(w, program, TRUTH)) : run(w, program);

    sd_guard guard;
    sd_footprint footprint = {0};
    sd_moves moves = {.arena = w->factory.arena};
    if (below(w, 2))
        assert_ok(sd_expr_fold(&w->factory, program, parameters, &program));
    assert_ok(sd_expr_footprint(w->factory.arena, program, &footprint));
    assert_ok(is_guard ? sd_compile_guard(&w->factory, program, &guard)
                       : sd_compile(&w->factory, program, w->typed ? SD_TYPE_ANY : SD_TYPE_INT, &guard.code));
    machine->parameters = parameters;
    sd_machine_enter(machine, state, &moves);
    sd_status status =
        is_guard ? sd_machine_test(machine, &guard, &holds, err) : sd_machine_run(machine, guard.code, &result, err);

    sd_text text = {.arena = w->factory.arena};
    sd_expr_print(w->factory.pool, program, NULL, &text);
    ck_assert_msg(status == (w->failed ? SD_RUN_ERROR : SD_OK), "status %d of %s", status, text.at);
    if (w->failed)
        return false;
    bool agrees = is_guard ? holds == expected.at[0] : result == word_of(w, expected);
    sd_machine_undo(machine, 0);
    agrees &= !memcmp(machine->slots, state, sizeof state);
    sd_move_apply(&moves, &(sd_move){.write_count = (uint32_t)moves.writes.count}, state);
    for (uint32_t s = 0; s < SLOTS; s++) {
        agrees &= state[s] == word_of(w, w->slots[s]);
        agrees &= (!w->read[s] || lists(&footprint.reads, s)) && (!w->written[s] || lists(&footprint.writes, s));
    }
    ck_assert_msg(agrees, "%s", text.at);
    return true;
}

TEST_LOOP(code_does_what_its_tree_says, 4) {
    enum { PROGRAMS = 1500 };
    bool typed = _i % 2;
    sd_pool *pool = NULL;
    sd_machine machine;
    if (typed)
        assert_ok(sd_pool_new(arena, &pool));
    assert_ok(sd_machine_new(arena, pool, SLOTS, &machine));
    int ended = 0;
    for (int n = 0; n < PROGRAMS; n++) {
        SD_SCRATCH(scratch);
        world w = {.random = {(uint64_t)(_i * PROGRAMS + n)}, .factory = {&scratch, pool, err}, .typed = typed};
        for (uint32_t v = X; v <= CELL; v++)
            w.variables[v] = (sd_variable){(const char *[]){"x", "y", "list", "cell"}[v],
                                           NULL,
                                           v,
                                           v == CELL ? CELLS : 0,
                                           typed ? SD_TYPE_ANY : SD_TYPE_INT,
                                           -100,
                                           255};
        ended += compare_one(&w, &machine);
    }
    ck_assert_int_gt(ended, PROGRAMS / 2);
    ck_assert_int_lt(ended, PROGRAMS);
}
