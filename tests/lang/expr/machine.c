/* Random programs, compiled and run, against a plain interpreter of their trees. */
#include "lang/expr/machine.h"

#include "base/hash.h"
#include "lang/expr/footprint.h"
#include "lang/expr/jit.h"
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
} fixture;

/* ---- Making programs ---- */

static uint32_t below(fixture *f, uint32_t limit) {
    return sd_random_below(&f->random, limit);
}

static const sd_expr *node(fixture *f, sd_expr shape) {
    const sd_expr *e;
    assert_ok(sd_expr_new(&f->factory, shape, &e));
    return e;
}

#define NODE(f, operator, ...)                                     \
    node(f, (sd_expr){.op = operator,                              \
                      .operands =(const sd_expr *[]){__VA_ARGS__}, \
                      .count = SD_LENGTH(((const sd_expr *[]){__VA_ARGS__}))})

static int32_t some_int(fixture *f) {
    static const int32_t rare[] = {INT32_MIN, INT32_MAX, 1 << 30, -(1 << 30), -(1 << 30) - 1, -1, -7, 31, 255};
    return below(f, 10) ? (int32_t)below(f, 3) : rare[below(f, SD_LENGTH(rare))];
}

static const sd_expr *constant(fixture *f, sd_type type, int32_t value) {
    return node(f, (sd_expr){.op = SD_OP_CONSTANT, .type = type, .value = value});
}

static const sd_expr *variable(fixture *f, uint32_t slot) {
    return node(f, (sd_expr){.op = SD_OP_VARIABLE, .variable = &f->variables[slot]});
}

static const sd_expr *numbered(fixture *f, sd_op op, uint32_t number) {
    return node(f, (sd_expr){.op = op, .value = (int32_t)number, .name = "n"});
}

static const sd_expr *number(fixture *f, int depth);
static const sd_expr *condition(fixture *f, int depth);

static const sd_expr *place(fixture *f, int depth) {
    switch (below(f, depth > 0 ? 5 : 3)) {
    case 0:
        return variable(f, X);
    case 1:
        return variable(f, Y);
    case 2:
        return numbered(f, SD_OP_LOCAL, 0);
    default:
        return NODE(f, SD_OP_INDEX, variable(f, f->typed && below(f, 2) ? LIST : CELL), number(f, depth - 2));
    }
}

static const sd_expr *array(fixture *f, int depth) {
    if (below(f, 3))
        return variable(f, below(f, 2) ? LIST : CELL);
    return NODE(f, SD_OP_ARRAY, number(f, depth - 1), number(f, 0), number(f, 0));
}

static const sd_expr *number(fixture *f, int depth) {
    switch (below(f, depth > 0 ? 12 : 4)) {
    case 0:
    case 1:
        return constant(f, SD_TYPE_INT, some_int(f));
    case 2:
        return numbered(f, SD_OP_PARAMETER, below(f, PARAMETERS));
    case 3:
    case 4:
        return place(f, depth);
    case 5:
        return NODE(f, below(f, 2) ? SD_OP_NEGATE : SD_OP_COMPLEMENT, number(f, depth - 1));
    case 6:
        return NODE(f, SD_OP_ASSIGN, place(f, depth), number(f, depth - 1));
    case 7:
        return NODE(f, SD_OP_IF, condition(f, depth - 1), number(f, depth - 1), number(f, depth - 1));
    case 8:
        if (!f->typed)
            return condition(f, depth - 1);
        return below(f, 8) ? NODE(f, SD_OP_INDEX, array(f, depth), number(f, depth - 2))
                           : NODE(f, SD_OP_ADD, condition(f, 0), number(f, 0));
    default:
        return NODE(f, SD_OP_MULTIPLY + below(f, SD_OP_LESS - SD_OP_MULTIPLY), number(f, depth - 1),
                    number(f, depth - 1));
    }
}

static const sd_expr *condition(fixture *f, int depth) {
    switch (below(f, depth > 0 ? 9 : 3)) {
    case 0:
        return f->typed && below(f, 20) ? constant(f, SD_TYPE_BOOL, (int32_t)below(f, 2)) : number(f, depth - 1);
    case 3:
        return NODE(f, SD_OP_NOT, condition(f, depth - 1));
    case 4:
        return NODE(f, below(f, 2) ? SD_OP_XOR : SD_OP_IMPLY, condition(f, depth - 1), condition(f, depth - 1));
    case 5:
    case 6:
        return NODE(f, SD_OP_AND + below(f, 2), condition(f, depth - 1), condition(f, depth - 1), condition(f, 0));
    case 7:
        return NODE(f, SD_OP_ALL + below(f, 2), numbered(f, SD_OP_LOCAL, 0),
                    constant(f, SD_TYPE_INT, (int32_t)below(f, 3)),
                    NODE(f, SD_OP_REMAINDER, number(f, 0), constant(f, SD_TYPE_INT, 4)), condition(f, depth - 1));
    case 8:
        return NODE(f, SD_OP_EQUAL + below(f, 2), f->typed && below(f, 2) ? array(f, depth) : condition(f, depth - 1),
                    f->typed && below(f, 2) ? array(f, depth) : number(f, 0));
    default:
        return NODE(f, SD_OP_LESS + below(f, 6), number(f, depth - 1), number(f, depth - 1));
    }
}

static const sd_expr *statement(fixture *f, int depth) {
    switch (below(f, depth > 0 ? 6 : 2)) {
    case 2:
        return NODE(f, SD_OP_IF, condition(f, 2), statement(f, depth - 1));
    case 3:
        return NODE(f, SD_OP_BLOCK, statement(f, depth - 1), statement(f, depth - 1));
    case 4: {
        const sd_expr *counter = numbered(f, SD_OP_LOCAL, (uint32_t)depth), *one = constant(f, SD_TYPE_INT, 1);
        return NODE(f, SD_OP_WHILE, NODE(f, SD_OP_LESS_EQUAL, counter, one),
                    NODE(f, SD_OP_BLOCK, statement(f, depth - 1),
                         NODE(f, SD_OP_ASSIGN, counter, NODE(f, SD_OP_ADD, counter, one))));
    }
    case 5:
        if (f->typed)
            return NODE(f, SD_OP_ASSIGN, variable(f, below(f, 2) ? LIST : CELL), array(f, 2));
        return number(f, 2);
    default:
        return NODE(f, SD_OP_ASSIGN, place(f, 3), number(f, 2));
    }
}

/* ---- The reference ---- */

static datum run(fixture *f, const sd_expr *e);

static int64_t require(fixture *f, bool met, int64_t value) {
    f->failed |= !met;
    return met ? value : 0;
}

static int64_t run_as(fixture *f, const sd_expr *e, sort wanted) {
    datum d = run(f, e);
    return require(f, !f->typed || d.sort == wanted, wanted == TRUTH ? d.at[0] != 0 : d.at[0]);
}

static datum number_of(fixture *f, int64_t n) {
    return (datum){NUMBER, {f->typed ? (int32_t)n : require(f, n >= INT32_MIN && n <= INT32_MAX, n)}};
}

static datum truth_of(const fixture *f, bool truth) {
    return (datum){f->typed ? TRUTH : NUMBER, {truth}};
}

static datum run_binary(fixture *f, sd_op op, int64_t a, int64_t b) {
    if ((op >= SD_OP_DIVIDE && op <= SD_OP_MODULO && !b) ||
        ((op == SD_OP_SHIFT_LEFT || op == SD_OP_SHIFT_RIGHT) && (b < 0 || b > 31)))
        return number_of(f, require(f, false, 0));
    switch (op) {
    case SD_OP_MULTIPLY:
        return number_of(f, a * b);
    case SD_OP_DIVIDE:
        return number_of(f, a / b);
    case SD_OP_REMAINDER:
        return number_of(f, a % b);
    case SD_OP_MODULO:
        return number_of(f, a % b < 0 ? a % b + b : a % b);
    case SD_OP_ADD:
        return number_of(f, a + b);
    case SD_OP_SUBTRACT:
        return number_of(f, a - b);
    case SD_OP_SHIFT_LEFT:
        return number_of(f, a * (1LL << b));
    case SD_OP_SHIFT_RIGHT:
        return number_of(f, a >> b);
    case SD_OP_BIT_AND:
        return number_of(f, a & b);
    case SD_OP_BIT_OR:
        return number_of(f, a | b);
    case SD_OP_BIT_XOR:
        return number_of(f, a ^ b);
    case SD_OP_LESS:
        return truth_of(f, a < b);
    case SD_OP_LESS_EQUAL:
        return truth_of(f, a <= b);
    case SD_OP_GREATER:
        return truth_of(f, a > b);
    default:
        return truth_of(f, a >= b);
    }
}

static int64_t run_index(fixture *f, const sd_expr *e) {
    int64_t index = run_as(f, e->operands[1], NUMBER);
    return require(f, index >= 0 && index < CELLS, index);
}

static void write_slot(fixture *f, int64_t slot, datum d) {
    require(f, f->typed || (d.at[0] >= -100 && d.at[0] <= 255), 0);
    f->slots[slot] = d;
    f->written[slot] = true;
}

static datum run_assignment(fixture *f, const sd_expr *target, const sd_expr *source) {
    int64_t index = target->op == SD_OP_INDEX ? run_index(f, target) : 0;
    datum d = run(f, source);
    uint32_t slot = target->op == SD_OP_LOCAL ? SD_NONE : sd_expr_variable_of(target)->slot;
    if (target->op == SD_OP_LOCAL) {
        f->locals[target->value] = d;
    } else if (target->op == SD_OP_INDEX && slot == LIST) {
        f->slots[LIST].at[index] = d.at[0];
        f->read[LIST] = f->written[LIST] = true;
    } else if (d.sort == ARRAY && slot == CELL) {
        for (int c = 0; c < CELLS; c++)
            write_slot(f, CELL + c, number_of(f, d.at[c]));
    } else {
        write_slot(f, slot + index, d);
    }
    return d;
}

static datum read_slot(fixture *f, int64_t slot) {
    f->read[slot] = true;
    return f->slots[slot];
}

static datum run_quantifier(fixture *f, const sd_expr *e) {
    bool decisive = e->op == SD_OP_SOME;
    int64_t low = run_as(f, e->operands[1], NUMBER), high = run_as(f, e->operands[2], NUMBER);
    for (int64_t i = low; i <= high; i++) {
        f->locals[0] = number_of(f, i);
        if (run_as(f, e->operands[3], TRUTH) == decisive)
            return truth_of(f, decisive);
    }
    return truth_of(f, !decisive);
}

static datum run(fixture *f, const sd_expr *e) {
    const sd_expr *const *o = e->operands;
    datum d = {ARRAY, {0}}, other;
    switch (e->op) {
    case SD_OP_CONSTANT:
        return (datum){e->type == SD_TYPE_BOOL ? TRUTH : NUMBER, {e->value}};
    case SD_OP_LOCAL:
        return f->locals[e->value];
    case SD_OP_PARAMETER:
        return f->parameters[e->value];
    case SD_OP_VARIABLE:
        for (uint32_t c = 0; c < e->variable->length; c++)
            d.at[c] = read_slot(f, CELL + c).at[0];
        return e->variable->length ? d : read_slot(f, e->variable->slot);
    case SD_OP_INDEX:
        if (sd_expr_is_slots(o[0]))
            return read_slot(f, CELL + run_index(f, e));
        d = run(f, o[0]);
        return number_of(f, d.at[run_index(f, e)]);
    case SD_OP_ARRAY:
        for (int c = 0; c < CELLS; c++)
            d.at[c] = run_as(f, o[c], NUMBER);
        return d;
    case SD_OP_NEGATE:
        return number_of(f, -run_as(f, o[0], NUMBER));
    case SD_OP_COMPLEMENT:
        return number_of(f, ~run_as(f, o[0], NUMBER));
    case SD_OP_NOT:
        return truth_of(f, !run_as(f, o[0], TRUTH));
    case SD_OP_EQUAL:
    case SD_OP_NOT_EQUAL:
        d = run(f, o[0]);
        other = run(f, o[1]);
        return truth_of(f, (d.sort == other.sort && !memcmp(d.at, other.at, sizeof d.at)) == (e->op == SD_OP_EQUAL));
    case SD_OP_XOR:
        d = truth_of(f, run_as(f, o[0], TRUTH));
        return truth_of(f, d.at[0] != run_as(f, o[1], TRUTH));
    case SD_OP_IMPLY:
        return truth_of(f, !run_as(f, o[0], TRUTH) || run_as(f, o[1], TRUTH));
    case SD_OP_AND:
        return truth_of(f, run_as(f, o[0], TRUTH) && run_as(f, o[1], TRUTH) && run_as(f, o[2], TRUTH));
    case SD_OP_OR:
        return truth_of(f, run_as(f, o[0], TRUTH) || run_as(f, o[1], TRUTH) || run_as(f, o[2], TRUTH));
    case SD_OP_ALL:
    case SD_OP_SOME:
        return run_quantifier(f, e);
    case SD_OP_ASSIGN:
        return run_assignment(f, o[0], o[1]);
    case SD_OP_BLOCK:
        return run(f, o[0]), run(f, o[1]);
    case SD_OP_IF:
        return run_as(f, o[0], TRUTH) ? run(f, o[1]) : e->count == 3 ? run(f, o[2]) : d;
    case SD_OP_WHILE:
        while (run_as(f, o[0], TRUTH))
            run(f, o[1]);
        return d;
    default:
        d = number_of(f, run_as(f, o[0], NUMBER));
        return run_binary(f, e->op, d.at[0], run_as(f, o[1], NUMBER));
    }
}

/* ---- Comparing ---- */

static int32_t word_of(const fixture *f, datum d) {
    sd_any words[CELLS];
    if (!f->typed)
        return (int32_t)d.at[0];
    if (d.sort == TRUTH)
        return sd_any_bool(d.at[0]);
    for (int c = 0; c < CELLS; c++)
        assert_ok(sd_any_int(f->factory.pool, (int32_t)d.at[c], &words[c]));
    if (d.sort == ARRAY)
        assert_ok(sd_any_tuple(f->factory.pool, SD_TAG_ARRAY, words, CELLS, words));
    return words[0];
}

static bool lists(const sd_ids *slots, uint32_t slot) {
    for (size_t i = 0; i < slots->count; i++)
        if (slots->at[i] == slot)
            return true;
    return false;
}

/* A random program, with a state to run it in. The fixture has what it must then have done. */
typedef struct {
    fixture f;
    int32_t state[SLOTS], parameters[PARAMETERS];
    const sd_expr *program;
    bool is_guard;
    datum expected;
    sd_guard guard;
} trial;

static void start_trial(trial *t, uint64_t seed, sd_pool *pool) {
    fixture *f = &t->f;
    *f = (fixture){.random = {seed}, .factory = {arena, pool, err}, .typed = pool};
    for (uint32_t v = X; v <= CELL; v++)
        f->variables[v] = (sd_variable){(const char *[]){"x", "y", "list", "cell"}[v],
                                        NULL,
                                        v,
                                        v == CELL ? CELLS : 0,
                                        pool ? SD_TYPE_ANY : SD_TYPE_INT,
                                        -100,
                                        255};
    for (int s = 0; s < SLOTS; s++) {
        f->slots[s] = f->typed && s == LIST ? (datum){ARRAY, {2, 0, 1}} : number_of(f, below(f, 3));
        t->state[s] = word_of(f, f->slots[s]);
    }
    for (int p = 0; p < PARAMETERS; p++)
        t->parameters[p] = word_of(f, f->parameters[p] = number_of(f, some_int(f)));
    t->is_guard = below(f, 3) == 0;
    t->program = t->is_guard ? condition(f, 3) : NODE(f, SD_OP_BLOCK, statement(f, 2), number(f, 2));
    t->expected = t->is_guard ? truth_of(f, run_as(f, t->program, TRUTH)) : run(f, t->program);
    if (below(f, 2))
        assert_ok(sd_expr_fold(&f->factory, t->program, t->parameters, &t->program));
    assert_ok(t->is_guard ? sd_compile_guard(&f->factory, t->program, &t->guard)
                          : sd_compile(&f->factory, t->program, pool ? SD_TYPE_ANY : SD_TYPE_INT, &t->guard.code));
}

/* Returns the error's message and notes, or NULL if the program ran to its end. */
static const char *run_trial(trial *t, sd_machine *machine) {
    SD_SCRATCH(scratch);
    fixture *f = &t->f;
    int32_t state[SLOTS], result;
    sd_footprint footprint = {0};
    sd_moves moves = {.arena = &scratch};
    const char *error;
    assert_ok(sd_expr_footprint(&scratch, t->program, &footprint));
    machine->parameters = t->parameters;
    sd_machine_enter(machine, memcpy(state, t->state, sizeof state), &moves);
    sd_status status = t->is_guard ? sd_machine_test(machine, &t->guard, &result, err)
                                   : sd_machine_run(machine, t->guard.code, &result, err);

    sd_text text = {.arena = &scratch};
    sd_expr_print(f->factory.pool, t->program, NULL, &text);
    ck_assert_msg(status == (f->failed ? SD_RUN_ERROR : SD_OK), "status %d of %s", status, text.at);
    if (f->failed) {
        assert_ok(sd_format(arena, &error, "%s\n%s", err->message, err->notes));
        return error;
    }
    bool agrees = result == (t->is_guard ? t->expected.at[0] : word_of(f, t->expected));
    sd_machine_undo(machine, 0);
    agrees &= !memcmp(machine->slots, state, sizeof state);
    sd_move_apply(&moves, &(sd_move){.write_count = (uint32_t)moves.writes.count}, state);
    for (uint32_t s = 0; s < SLOTS; s++) {
        agrees &= state[s] == word_of(f, f->slots[s]);
        agrees &= (!f->read[s] || lists(&footprint.reads, s)) && (!f->written[s] || lists(&footprint.writes, s));
    }
    ck_assert_msg(agrees, "%s", text.at);
    return NULL;
}

static sd_machine new_machine(bool typed) {
    sd_pool *pool = NULL;
    sd_machine machine;
    if (typed)
        assert_ok(sd_pool_new(arena, &pool));
    assert_ok(sd_machine_new(arena, pool, SLOTS, &machine));
    return machine;
}

TEST_LOOP(code_does_what_its_tree_says, 4) {
    enum { PROGRAMS = 1500 };
    sd_machine machine = new_machine(_i % 2);
    int ended = 0;
    for (int n = 0; n < PROGRAMS; n++) {
        trial t;
        start_trial(&t, (uint64_t)_i * PROGRAMS + n, machine.pool);
        ended += !run_trial(&t, &machine);
    }
    ck_assert_int_gt(ended, PROGRAMS / 2);
    ck_assert_int_lt(ended, PROGRAMS);
}

#if HAS_NATIVE
TEST_LOOP(native_code_does_what_its_tree_says_and_fails_as_the_interpreter_does, 2) {
    enum { PROGRAMS = 400 };
    sd_machine machine = new_machine(_i);
    const char *errors[PROGRAMS];
    const sd_code *some = NULL;
    trial *trials;
    sd_jit *jit;
    assert_ok(SD_NEW(arena, trials, PROGRAMS));
    assert_ok(sd_jit_new(arena, &(sd_gen_options){.native = SD_NATIVE_ALWAYS}, machine.wraps, &jit));
    for (int n = 0; n < PROGRAMS; n++) {
        start_trial(&trials[n], (uint64_t)n, machine.pool);
        errors[n] = run_trial(&trials[n], &machine);
        if (trials[n].guard.code)
            assert_ok(sd_jit_offer(jit, some = trials[n].guard.code));
    }
    sd_jit_sample(some, 1);
    for (int n = 0; n < PROGRAMS; n++) {
        ck_assert(!trials[n].guard.code || trials[n].guard.code->native);
        ck_assert_pstr_eq(run_trial(&trials[n], &machine), errors[n]);
    }
}
#endif
