/* From a folded tree to instructions (code.h). A condition becomes jumps, and only makes a value if one is wanted. */
#include "lang/expr/asm.h"
#include "lang/expr/machine.h"

static bool is_constant(sd_asm *c, const sd_expr *e, sd_type type, int32_t *word) {
    bool known = false;
    if (c->status == SD_OK)
        c->status = sd_constant_word(c->factory->pool, e, type, &known, word);
    return known;
}

/* Whether running it surely changes no variable or local. A quantifier changes its own. */
static bool is_pure(const sd_expr *e) {
    return !e->has_effect && (e->op == SD_OP_LOCAL || !e->locals);
}

/* Whether its value already lies in the frame, as a word of this type. */
static bool is_in_frame(const sd_expr *e, sd_type type, int32_t *at) {
    *at = e->op == SD_OP_LOCAL ? -1 - e->value : (int32_t)sd_expr_slot(e);
    return e->type == type && (e->op == SD_OP_LOCAL || *at >= 0);
}

static void value(sd_asm *c, const sd_expr *e, sd_type type);
static void branch(sd_asm *c, const sd_expr *e, bool when, sd_asm_label *to);

/* Leaves `left` in the frame and `right` in the accumulator, and returns where `left` is. */
static int32_t pair(sd_asm *c, const sd_expr *left, const sd_expr *right, sd_type left_type, sd_type right_type) {
    int32_t at;
    if (!is_pure(right) || !is_in_frame(left, left_type, &at)) {
        value(c, left, left_type);
        at = sd_asm_save(c, left);
    }
    value(c, right, right_type);
    return at;
}

/* Without a pool a boolean is already an int; an int that is wanted as a condition never gets here. */
static void convert(sd_asm *c, const sd_expr *site, sd_type from, sd_type to) {
    if (to == SD_TYPE_NONE || from == to || (!c->factory->pool && from == SD_TYPE_BOOL))
        return;
    if (from != SD_TYPE_ANY)
        sd_asm_emit(c, site, (sd_instruction){.opcode = from == SD_TYPE_INT ? SD_DO_BOX_INT : SD_DO_BOX_BOOL});
    if (to != SD_TYPE_ANY)
        sd_asm_emit(c, site, (sd_instruction){.opcode = to == SD_TYPE_INT ? SD_DO_UNBOX_INT : SD_DO_UNBOX_BOOL});
}

/* ---- Conditions ---- */

/* Jumps if `e` compares with `bound` in one of these ways. */
static void compare_constant(sd_asm *c, const sd_expr *e, sd_type type, int32_t orders, int32_t bound,
                             sd_asm_label *to) {
    int64_t low = orders & SD_BELOW ? INT32_MIN : (int64_t)bound + !(orders & SD_EQUAL);
    int64_t high = orders & SD_ABOVE ? INT32_MAX : (int64_t)bound - !(orders & SD_EQUAL);
    if (orders == (SD_BELOW | SD_ABOVE)) {
        low = (int64_t)bound + 1;
        high = low + UINT32_MAX - 1;
    }
    int32_t at;
    bool direct = is_in_frame(e, type, &at);
    if (!direct)
        value(c, e, type);
    if (low <= high && direct)
        JUMP(c, e, to, JUMP_AT_IN, .at = at, .value = (int32_t)low, .limit = (uint32_t)(high - low));
    else if (low <= high)
        JUMP(c, e, to, JUMP_IN, .value = (int32_t)low, .limit = (uint32_t)(high - low));
}

static void compare(sd_asm *c, const sd_expr *e, sd_type type, int32_t orders, sd_asm_label *to) {
    const sd_expr *left = e->operands[0], *right = e->operands[1];
    int32_t bound, mirrored = (orders & SD_EQUAL) | (orders & SD_BELOW) << 2 | (orders & SD_ABOVE) >> 2;
    if (is_constant(c, right, type, &bound)) {
        compare_constant(c, left, type, orders, bound, to);
    } else if (is_constant(c, left, type, &bound)) {
        compare_constant(c, right, type, mirrored, bound, to);
    } else if (is_pure(left) && is_in_frame(right, type, &bound)) {
        value(c, left, type);
        JUMP(c, e, to, JUMP_COMPARE, .at = bound, .value = mirrored);
    } else {
        int32_t at = pair(c, left, right, type, type);
        JUMP(c, e, to, JUMP_COMPARE, .at = at, .value = orders);
    }
}

static void and_or(sd_asm *c, const sd_expr *e, bool when, sd_asm_label *to) {
    bool decisive = e->op != SD_OP_AND;
    sd_asm_label past = SD_NONE;
    if (!e->count && when != decisive)
        JUMP(c, e, to, JUMP, .at = 0);
    for (uint32_t i = 0; i + 1 < e->count; i++)
        branch(c, e->operands[i], e->op == SD_OP_OR, when == decisive ? to : &past);
    if (e->count)
        branch(c, e->operands[e->count - 1], when, to);
    sd_asm_bind_label(c, past);
}

static void quantifier(sd_asm *c, const sd_expr *e, bool when, sd_asm_label *to) {
    bool decisive = e->op == SD_OP_SOME;
    sd_asm_label past = SD_NONE, *decided = when == decisive ? to : &past, *exhausted = when == decisive ? &past : to;
    value(c, e->operands[1], SD_TYPE_INT);
    int32_t counter = sd_asm_save(c, e);
    value(c, e->operands[2], SD_TYPE_INT);
    int32_t last = sd_asm_save(c, e);
    JUMP(c, e, exhausted, JUMP_COMPARE, .at = counter, .value = SD_ABOVE);

    uint32_t top = (uint32_t)c->code.count;
    EMIT(c, e, LOAD, .at = counter);
    convert(c, e, SD_TYPE_INT, e->operands[0]->type);
    EMIT(c, e, SAVE, .at = -1 - e->operands[0]->value);
    branch(c, e->operands[3], decisive, decided);
    EMIT(c, e, LOAD, .at = last);
    JUMP(c, e, exhausted, JUMP_COMPARE, .at = counter, .value = SD_EQUAL);
    EMIT(c, e, ADD_AT, .at = counter, .value = 1);
    EMIT(c, e, SAVE, .at = counter);
    EMIT(c, e, LOOP, .target = top);
    sd_asm_bind_label(c, past);
}

static bool makes_jumps(const sd_expr *e) {
    return e->op == SD_OP_AT || e->op == SD_OP_NOT || (e->op >= SD_OP_LESS && e->op <= SD_OP_SOME);
}

/* Jumps if the condition's truth is `when`. */
static void branch(sd_asm *c, const sd_expr *e, bool when, sd_asm_label *to) {
    uint32_t used = c->used;
    int32_t flip = when ? 0 : SD_ANY_ORDER, differ = SD_BELOW | SD_ABOVE;
    if (!makes_jumps(e))
        compare_constant(c, e, c->factory->pool ? SD_TYPE_BOOL : SD_TYPE_INT, differ ^ flip, 0, to);
    else if (e->op == SD_OP_AT)
        JUMP(c, e, to, JUMP_AT_IN, .at = (int32_t)e->variable->slot, .value = e->value + !when,
             .limit = when ? 0 : UINT32_MAX - 1);
    else if (e->op == SD_OP_NOT)
        branch(c, e->operands[0], !when, to);
    else if (sd_op_compares(e->op))
        compare(c, e, sd_compared_type(c->factory->pool, e), sd_orders_of(e->op) ^ flip, to);
    else if (e->op == SD_OP_XOR)
        compare(c, e, SD_TYPE_BOOL, differ ^ flip, to);
    else if (e->op == SD_OP_ALL || e->op == SD_OP_SOME)
        quantifier(c, e, when, to);
    else
        and_or(c, e, when, to);
    c->used = used;
}

static void truth(sd_asm *c, const sd_expr *e) {
    sd_asm_label untrue = SD_NONE, done = SD_NONE;
    branch(c, e, false, &untrue);
    EMIT(c, e, CONSTANT, .value = 1);
    JUMP(c, e, &done, JUMP, .at = 0);
    sd_asm_bind_label(c, untrue);
    EMIT(c, e, CONSTANT, .value = 0);
    sd_asm_bind_label(c, done);
}

/* ---- Places ---- */

static bool is_item(const sd_expr *e) {
    return e->op == SD_OP_INDEX && !sd_expr_is_slots(e->operands[0]);
}

static void pack_slots(sd_asm *c, const sd_expr *e) {
    const sd_variable *array = e->variable;
    int32_t first = array->type == SD_TYPE_ANY ? (int32_t)array->slot : sd_asm_reserve(c, e, array->length);
    for (uint32_t i = 0; first < 0 && i < array->length; i++) {
        EMIT(c, e, LOAD, .at = (int32_t)(array->slot + i));
        convert(c, e, array->type, SD_TYPE_ANY);
        EMIT(c, e, SAVE, .at = first + (int32_t)i);
    }
    EMIT(c, e, PACK, .at = first, .limit = array->length);
}

static void store(sd_asm *c, const sd_expr *site, sd_opcode opcode, int32_t at, const sd_variable *variable) {
    bool ranged = variable->type == SD_TYPE_INT;
    uint32_t limit = ranged ? (uint32_t)variable->high - (uint32_t)variable->low : UINT32_MAX;
    sd_asm_emit(c, site,
                (sd_instruction){.opcode = opcode, .at = at, .value = ranged ? variable->low : 0, .limit = limit});
}

static void unpack_slots(sd_asm *c, const sd_expr *site, const sd_variable *array) {
    EMIT(c, site, CHECK_LENGTH, .limit = array->length);
    int32_t whole = sd_asm_save(c, site);
    for (uint32_t i = 0; i < array->length; i++) {
        EMIT(c, site, CONSTANT, .value = (int32_t)i);
        EMIT(c, site, ITEM, .at = whole);
        convert(c, site, SD_TYPE_ANY, array->type);
        store(c, site, SD_DO_STORE, (int32_t)(array->slot + i), array);
    }
    EMIT(c, site, LOAD, .at = whole);
}

/* Evaluates a place's indices once, into temporaries: that of its last index is the one returned, and those of the
 * indices before it follow. For a cell it holds the slot. */
static int32_t locate(sd_asm *c, const sd_expr *place) {
    if (place->op != SD_OP_INDEX || sd_expr_slot(place) != SD_NONE)
        return 0;
    const sd_expr *array = place->operands[0];
    locate(c, array);
    value(c, place->operands[1], SD_TYPE_INT);
    if (is_item(place))
        return sd_asm_save(c, place);
    int32_t at = sd_asm_reserve(c, place, 1);
    EMIT(c, place, ADDRESS, .at = at, .value = (int32_t)array->variable->slot, .limit = array->variable->length);
    return at;
}

static void load_place(sd_asm *c, const sd_expr *place, int32_t located) {
    if (is_item(place)) {
        load_place(c, place->operands[0], located + 1);
        convert(c, place, place->operands[0]->type, SD_TYPE_ANY);
        int32_t array = sd_asm_save(c, place);
        EMIT(c, place, LOAD, .at = located);
        EMIT(c, place, ITEM, .at = array);
        c->used--;
    } else if (place->op == SD_OP_INDEX && sd_expr_slot(place) == SD_NONE) {
        EMIT(c, place, CELL_AT, .at = located, .limit = UINT32_MAX);
    } else {
        value(c, place, place->type);
    }
}

/* Keeps the accumulator. */
static void store_place(sd_asm *c, const sd_expr *site, const sd_expr *place, int32_t located) {
    if (place->op == SD_OP_LOCAL) {
        EMIT(c, site, SAVE, .at = -1 - place->value);
    } else if (sd_expr_is_slots(place)) {
        unpack_slots(c, site, place->variable);
    } else if (is_item(place)) {
        const sd_expr *array = place->operands[0];
        int32_t item = sd_asm_save(c, place);
        load_place(c, array, located + 1);
        convert(c, place, array->type, SD_TYPE_ANY);
        EMIT(c, place, REPLACE, .at = item, .value = located);
        store_place(c, site, array, located + 1);
        EMIT(c, place, LOAD, .at = item);
    } else {
        const sd_variable *variable = sd_expr_variable_of(place);
        uint32_t slot = sd_expr_slot(place);
        store(c, site, slot == SD_NONE ? SD_DO_STORE_THROUGH : SD_DO_STORE, slot == SD_NONE ? located : (int32_t)slot,
              variable);
    }
}

static void assign(sd_asm *c, const sd_expr *e) {
    const sd_expr *place = e->operands[0];
    int32_t word;
    if (sd_expr_slot(place) != SD_NONE && is_constant(c, e->operands[1], place->type, &word)) {
        const sd_variable *variable = sd_expr_variable_of(place);
        if (variable->type != SD_TYPE_INT || (word >= variable->low && word <= variable->high)) {
            EMIT(c, e, STORE_CONSTANT, .at = (int32_t)sd_expr_slot(place), .value = word);
            return;
        }
    }
    int32_t located = locate(c, place);
    value(c, e->operands[1], place->type);
    store_place(c, e, place, located);
}

/* ---- Values ---- */

static void index_array(sd_asm *c, const sd_expr *e) {
    const sd_expr *array = e->operands[0], *index = e->operands[1];
    int32_t at;
    if (is_item(e)) {
        at = pair(c, array, index, SD_TYPE_ANY, SD_TYPE_INT);
        EMIT(c, e, ITEM, .at = at);
    } else if (is_in_frame(index, SD_TYPE_INT, &at)) {
        EMIT(c, e, CELL_AT, .at = at, .value = (int32_t)array->variable->slot, .limit = array->variable->length);
    } else {
        value(c, index, SD_TYPE_INT);
        EMIT(c, e, CELL, .value = (int32_t)array->variable->slot, .limit = array->variable->length);
    }
}

/* An array's items, or a native's arguments. */
static void gather(sd_asm *c, const sd_expr *e) {
    bool updates = e->op == SD_OP_CALL && e->native->updates && e->count;
    int32_t first = sd_asm_reserve(c, e, e->count), located = updates ? locate(c, e->operands[0]) : 0;
    for (uint32_t i = updates; i < e->count; i++) {
        value(c, e->operands[i], c->factory->pool ? SD_TYPE_ANY : SD_TYPE_INT);
        EMIT(c, e, SAVE, .at = first + (int32_t)i);
    }
    if (updates) { /* read last: in `q.Enqueue(q.Dequeue())` the argument changes it */
        load_place(c, e->operands[0], located);
        convert(c, e, e->operands[0]->type, SD_TYPE_ANY);
        EMIT(c, e, SAVE, .at = first);
    }
    sd_asm_emit(
        c, e,
        (sd_instruction){.opcode = e->op == SD_OP_CALL ? SD_DO_CALL : SD_DO_PACK, .at = first, .limit = e->count});
    if (updates) {
        int32_t result = sd_asm_save(c, e);
        EMIT(c, e, LOAD, .at = first);
        convert(c, e, SD_TYPE_ANY, e->operands[0]->type);
        store_place(c, e, e->operands[0], located);
        EMIT(c, e, LOAD, .at = result);
    }
}

static void arithmetic(sd_asm *c, const sd_expr *e) {
    int32_t right = 0, at;
    if (e->count == 2 && !is_constant(c, e->operands[1], SD_TYPE_INT, &right)) {
        at = pair(c, e->operands[0], e->operands[1], SD_TYPE_INT, SD_TYPE_INT);
        EMIT(c, e, OPERATE, .op = e->op, .at = at);
    } else if ((e->op == SD_OP_ADD || e->op == SD_OP_SUBTRACT) && right != INT32_MIN &&
               is_in_frame(e->operands[0], SD_TYPE_INT, &at)) {
        EMIT(c, e, ADD_AT, .at = at, .value = e->op == SD_OP_ADD ? right : -right);
    } else {
        value(c, e->operands[0], SD_TYPE_INT);
        EMIT(c, e, OPERATE_CONSTANT, .op = e->op, .value = right);
    }
}

/* An `if` or a `while`. */
static void control(sd_asm *c, const sd_expr *e, sd_type type) {
    uint32_t top = (uint32_t)c->code.count;
    sd_asm_label untrue = SD_NONE, done = SD_NONE;
    branch(c, e->operands[0], false, &untrue);
    value(c, e->operands[1], type);
    if (e->op == SD_OP_WHILE)
        EMIT(c, e, LOOP, .target = top);
    else if (e->count == 3)
        JUMP(c, e, &done, JUMP, .at = 0);
    sd_asm_bind_label(c, untrue);
    if (e->count == 3)
        value(c, e->operands[2], type);
    sd_asm_bind_label(c, done);
}

/* Leaves a word of the tree's own type. */
static void own_value(sd_asm *c, const sd_expr *e) {
    int32_t at;
    if (e->op == SD_OP_CONSTANT)
        EMIT(c, e, CONSTANT, .value = e->value);
    else if (is_in_frame(e, e->type, &at))
        EMIT(c, e, LOAD, .at = at);
    else if (e->op == SD_OP_VARIABLE)
        pack_slots(c, e);
    else if (e->op == SD_OP_PARAMETER)
        EMIT(c, e, PARAMETER, .at = e->value);
    else if (e->op == SD_OP_INDEX)
        index_array(c, e);
    else if (e->op == SD_OP_ARRAY || e->op == SD_OP_CALL)
        gather(c, e);
    else if (e->op == SD_OP_ASSIGN)
        assign(c, e);
    else if (makes_jumps(e))
        truth(c, e);
    else
        arithmetic(c, e);
}

/* Leaves a word of this type in the accumulator. */
static void value(sd_asm *c, const sd_expr *e, sd_type type) {
    uint32_t used = c->used;
    int32_t word;
    if (c->status != SD_OK)
        return;
    if (e->type == SD_TYPE_NONE && type != SD_TYPE_NONE) {
        sd_asm_refuse(c, e, "a value is needed here, and this statement has none");
    } else if (e->op == SD_OP_BLOCK) {
        for (uint32_t i = 0; i < e->count; i++)
            value(c, e->operands[i], i + 1 == e->count ? type : SD_TYPE_NONE);
    } else if (e->op == SD_OP_IF || e->op == SD_OP_WHILE) {
        control(c, e, type);
    } else if (type != SD_TYPE_NONE && is_constant(c, e, type, &word)) {
        EMIT(c, e, CONSTANT, .value = word);
    } else if (type == SD_TYPE_BOOL && e->type == SD_TYPE_INT && !c->factory->pool) {
        truth(c, e);
    } else {
        own_value(c, e);
        convert(c, e, e->type, type);
    }
    c->used = used;
}

sd_status sd_compile(const sd_expr_factory *factory, const sd_expr *expr, sd_type result, const sd_code **out) {
    SD_SCRATCH(scratch);
    SD_TRY(sd_expr_fold(factory, expr, NULL, &expr));
    sd_asm c = {.factory = factory, .scratch = &scratch, .used = expr->locals};
    if (expr->locals)
        EMIT(&c, expr, CONSTANT, .value = 0);
    for (uint32_t local = 0; local < expr->locals; local++)
        EMIT(&c, expr, SAVE, .at = -1 - (int32_t)local);
    value(&c, expr, result);
    EMIT(&c, expr, RETURN, .at = 0);
    return sd_asm_finish(&c, (sd_code **)out);
}

static bool returns(const sd_instruction *i, int32_t word) {
    return i->opcode == SD_DO_RETURN_CONSTANT && i->value == word;
}

sd_status sd_compile_guard(const sd_expr_factory *factory, const sd_expr *condition, sd_guard *out) {
    *out = SD_TRUE_GUARD;
    if (!condition)
        return SD_OK;
    SD_TRY(sd_compile(factory, condition, SD_TYPE_BOOL, &out->code));
    const sd_instruction *first = out->code->instructions;
    if (first->opcode == SD_DO_JUMP_AT_IN && first->limit < UINT32_MAX && returns(first + first->target, false))
        *out = (sd_guard){first->at, (uint32_t)first->value + first->limit + 1, UINT32_MAX - first->limit - 1,
                          returns(first + 1, true) ? NULL : out->code};
    return SD_OK;
}
