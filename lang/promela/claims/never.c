/* A state of the automaton is a place of the claim with the values of its own variables. An edge is one step, or one
 * whole path through an atomic sequence. A path that blocks half way is no edge: unlike a process, a claim does not
 * wait there. An assignment that reads the model has an edge for each value. Guards are put together as text and then
 * compiled, since a diff also compiles them for another version of the model. */
#include "lang/promela/claims/never.h"

#include "lang/promela/claims/own.h"

enum { MAX_STEPS = 500000, MAX_GUARDS = 20000, MAX_BYTES = 1 << 24 }; /* the bytes of guards and of states */
enum { MAX_COPIED_BITS = 8 };                                         /* of a value that the model decides */

/* What a path requires of the model. Without `bits`, `value` is a truth value; else it is that many low bits. */
typedef struct {
    const pml_expr *expr;
    int32_t value;
    uint32_t bits;
} condition;

typedef struct {
    sd_atom *atom;
    sd_span span;
} guard;

typedef struct {
    sd_arena *arena, *scratch;
    pml_own own;
    sd_error *err;
    SD_VEC(sd_claim_edge) edges;
    size_t step_count, bytes;
    sd_interner states; /* the values, and then the place */
    SD_VEC(bool) on_path;
    sd_interner guard_texts;
    SD_VEC(guard) guards; /* by text */

    /* Of the path so far. */
    uint32_t source, length;
    SD_VEC(condition) conditions;
    int32_t *values;
} builder;

static sd_status spend_step(builder *b, const pml_node *node) {
    if (++b->step_count <= MAX_STEPS && b->guards.count <= MAX_GUARDS && b->bytes <= MAX_BYTES &&
        b->length <= SD_MAX_NESTING)
        return SD_OK;
    sd_error_at(b->err, node->text.first->span, "the claim has too many paths, or too long a one");
    if (b->own.initial.count)
        sd_error_note(b->err, "its variables multiply them by every value that its own conditions allow");
    return SD_BAD_INPUT;
}

static sd_status state_at(builder *b, uint32_t place, uint32_t *out) {
    size_t size = (b->own.initial.count + 1) * sizeof *b->values;
    b->values[b->own.initial.count] = (int32_t)place;
    SD_TRY(sd_intern(&b->states, b->values, size, out));
    if (*out < b->on_path.count)
        return SD_OK;
    b->bytes += size;
    return SD_PUSH(b->scratch, b->on_path, false);
}

static const pml_place *place_of(const builder *b, uint32_t state) {
    return &b->own.claim->places.at[((const int32_t *)sd_interned(&b->states, state))[b->own.initial.count]];
}

/* ---- Guards ---- */

/* Adds to the path that an expression has this truth value. Clears *is_possible if it cannot. */
static sd_status require(sd_arena *arena, builder *b, const pml_expr *e, bool truth, bool *is_possible) {
    SD_TRY(sd_pml_substitute_own(arena, &b->own, b->values, e, &e));
    if (e->kind != PML_CONSTANT)
        return SD_PUSH(b->scratch, b->conditions, (condition){e, truth, 0});
    *is_possible &= (e->value != 0) == truth;
    return SD_OK;
}

/* An `else` yields to the steps before it, as does any step in a d_step, and any to the escapes of an `unless`. */
static bool yields_to(const pml_step *step, const pml_step *earlier) {
    return step->node->kind == PML_ELSE || earlier->level < step->level ||
           (step->node->d_step && step->node->d_step == earlier->node->d_step);
}

static sd_status require_enabled(sd_arena *arena, builder *b, const pml_place *place, const pml_step *step,
                                 bool *is_possible) {
    for (const pml_step *other = place->steps.at; other <= step && *is_possible; other++) {
        if (other < step && !yields_to(step, other))
            continue;
        if (other->node->kind == PML_CONDITION)
            SD_TRY(require(arena, b, other->node->expr, other == step, is_possible));
        else
            *is_possible = other == step;
    }
    return SD_OK;
}

/* How many bits its values need, with 32 for one that may be negative. */
static uint32_t bits_of(const pml_expr *e) {
    e = e->kind == PML_REMOTE ? e->operands.at[0] : e;
    if (e->kind == PML_CELL && !pml_last_of(e->leaf)->scalar.is_signed)
        return pml_last_of(e->leaf)->scalar.bits;
    bool is_condition = e->kind == PML_OPERATOR ? e->op == SD_OP_NOT || e->op == SD_OP_AND || e->op == SD_OP_OR ||
                                                      (e->op >= SD_OP_LESS && e->op <= SD_OP_NOT_EQUAL)
                                                : e->kind == PML_AT || e->kind == PML_POLL || e->kind == PML_IS_FULL;
    return is_condition ? 1 : 32;
}

/* A variable of the model has a known value if the path copies all of it. */
static bool copied_value(const void *context, const pml_expr *cell, int32_t *out) {
    const builder *b = context;
    for (const condition *c = b->conditions.at; c < b->conditions.at + b->conditions.count; c++)
        if (c->expr->kind == PML_CELL && c->expr->leaf == cell->leaf && !cell->operands.count &&
            c->bits == bits_of(cell)) {
            *out = c->value;
            return true;
        }
    return false;
}

static void print_condition(sd_text *out, const condition *c) {
    sd_text_printf(out, "%s%s(", out->length ? " && " : "", c->bits ? "(" : c->value ? "" : "!");
    sd_pml_print(out, c->expr);
    sd_text_add(out, ")");
    if (c->bits && c->bits < bits_of(c->expr))
        sd_text_printf(out, " & %u", (1U << c->bits) - 1);
    if (c->bits)
        sd_text_printf(out, ") == %d", c->value);
}

/* Leaves out the conditions that a copied variable decides, so that few guards differ. False if one of them fails. */
static bool print_guard(const builder *b, sd_text *out) {
    bool copies = false;
    for (size_t i = 0; i < b->conditions.count; i++)
        copies |= b->conditions.at[i].bits > 0;
    for (size_t i = 0; i < b->conditions.count; i++) {
        const condition *c = &b->conditions.at[i];
        int32_t value;
        if (c->bits || !copies || !sd_pml_value(c->expr, copied_value, b, &value))
            print_condition(out, c);
        else if ((value != 0) != c->value)
            return false;
    }
    return true;
}

static sd_status find_guard(builder *b, const sd_text *printed, sd_span span, const sd_atom **out) {
    const char *text;
    uint32_t id;
    SD_TRY(sd_text_finish(printed, &text));
    SD_TRY(sd_intern_text(&b->guard_texts, text, &id));
    if (id == b->guards.count) {
        SD_TRY(SD_PUSH(b->scratch, b->guards, (guard){NULL, span}));
        SD_TRY(SD_NEW(b->arena, b->guards.at[id].atom, 1));
    }
    *out = b->guards.at[id].atom;
    return SD_OK;
}

/* Without a target, the edge matches. */
static sd_status add_edge(builder *b, const pml_node *last, uint32_t target) {
    SD_SCRATCH(scratch);
    sd_claim_edge edge = {b->source, target == SD_NONE ? 0 : target, NULL, target == SD_NONE};
    sd_text text = {.arena = &scratch};
    bool is_possible = print_guard(b, &text);
    b->bytes += text.length + b->conditions.count;
    if (is_possible && b->conditions.count)
        SD_TRY(find_guard(b, &text, last->text.first->span, &edge.guard));
    return is_possible ? SD_PUSH(b->arena, b->edges, edge) : SD_OK;
}

static sd_status compile_guards(const builder *b) {
    for (uint32_t id = 0; id < b->guards.count; id++) {
        const guard *g = &b->guards.at[id];
        const char *text;
        SD_TRY(sd_format(b->arena, &text, "%s", b->guard_texts.keys.at[id]));
        SD_TRY(sd_compile_at(b->arena, &b->own.model->base, text, g->span, false, g->atom, b->err));
    }
    return SD_OK;
}

/* ---- Paths. Each function leaves the values as it found them, and its caller drops the conditions that it added. ----
 */

static sd_status leave_state(builder *b, uint32_t state);

static sd_status finish_step(builder *b, const pml_node *node) {
    uint32_t target;
    if (node->kind == PML_END || b->own.claim->places.at[node->target].node->kind == PML_END)
        return add_edge(b, node, SD_NONE);
    SD_TRY(state_at(b, node->target, &target));
    if (!node->continues)
        return add_edge(b, node, target);
    if (b->on_path.at[target])
        return sd_fail_at(b->err, SD_BAD_INPUT, node->text.first->span,
                          "this atomic sequence of the claim may never end");
    return leave_state(b, target);
}

/* Makes the node's assignments from number `i` on, and then finishes its step. */
static sd_status assign(builder *b, const pml_node *node, size_t i) {
    SD_SCRATCH(scratch);
    while (i < node->targets.count && node->targets.at[i]->kind != PML_CELL)
        i++;
    if (i == node->targets.count)
        return finish_step(b, node);
    const pml_expr *target = node->targets.at[i], *value;
    pml_scalar type = pml_last_of(target->leaf)->scalar;
    uint32_t position;
    SD_TRY(sd_pml_locate_own(&b->own, b->values, target, &position));
    SD_TRY(sd_pml_substitute_own(&scratch, &b->own, b->values, node->values.at[i], &value));
    bool is_known = value->kind == PML_CONSTANT;
    uint32_t bits = is_known ? 0 : SD_MIN(type.bits, bits_of(value));
    if (bits > MAX_COPIED_BITS)
        return sd_fail_at(b->err, SD_BAD_INPUT, pml_span_of(target),
                          "a claim can keep at most a byte of a value of the model, and '%s' is larger",
                          target->leaf->name);
    int32_t before = b->values[position];
    size_t count = b->conditions.count;
    b->length += i > 0;
    for (int32_t choice = 0; choice < 1 << bits; choice++) {
        SD_TRY(spend_step(b, node));
        if (!is_known)
            SD_TRY(SD_PUSH(b->scratch, b->conditions, (condition){value, choice, bits}));
        b->values[position] = is_known ? pml_truncate(type, value->value) : choice;
        SD_TRY(assign(b, node, i + 1));
        b->conditions.count = count;
    }
    b->length -= i > 0;
    b->values[position] = before;
    return SD_OK;
}

static sd_status take_step(sd_arena *arena, builder *b, const pml_node *node) {
    if (node->kind == PML_ASSERT) {
        size_t count = b->conditions.count;
        bool can_fail = true;
        SD_TRY(require(arena, b, node->expr, false, &can_fail));
        if (can_fail)
            SD_TRY(add_edge(b, node, SD_NONE));
        if (can_fail && b->conditions.count == count)
            return SD_OK; /* it must fail */
        b->conditions.count = count;
    }
    return assign(b, node, 0);
}

static sd_status leave_state(builder *b, uint32_t state) {
    const pml_place *from = place_of(b, state);
    size_t count = b->conditions.count;
    b->on_path.at[state] = true;
    b->length++;
    for (const pml_step *step = from->steps.at; step < from->steps.at + from->steps.count; step++) {
        SD_SCRATCH(scratch);
        bool is_possible = true;
        SD_TRY(spend_step(b, step->node));
        SD_TRY(require_enabled(&scratch, b, from, step, &is_possible));
        if (is_possible)
            SD_TRY(take_step(&scratch, b, step->node));
        b->conditions.count = count;
    }
    b->length--;
    b->on_path.at[state] = false;
    return SD_OK;
}

/* Leaves the initial state, and each that an edge leads to. */
static sd_status add_edges(builder *b) {
    size_t count = b->own.initial.count;
    SD_VEC(bool) is_left = {0};
    SD_TRY(SD_NEW(b->scratch, b->values, count + 1));
    for (size_t i = 0; i < count; i++)
        b->values[i] = b->own.initial.at[i];
    SD_TRY(state_at(b, PML_FIRST_PLACE, &b->source));
    for (size_t next = 0;; b->source = b->edges.at[next++].target) {
        while (is_left.count <= b->source)
            SD_TRY(SD_PUSH(b->scratch, is_left, false));
        if (!is_left.at[b->source]) {
            is_left.at[b->source] = true;
            memcpy(b->values, sd_interned(&b->states, b->source), count * sizeof *b->values);
            SD_TRY(leave_state(b, b->source));
        }
        if (next == b->edges.count)
            return SD_OK;
    }
}

sd_status sd_pml_never_automaton(sd_arena *arena, const pml_model *model, const pml_process *claim,
                                 const sd_claim **out, sd_error *err) {
    SD_SCRATCH(scratch);
    builder b = {arena, &scratch, .err = err, .states.arena = &scratch, .guard_texts.arena = &scratch};
    bool *accepting;
    sd_claim *automaton;
    SD_TRY(sd_pml_find_own(&scratch, model, claim, &b.own, err));
    SD_TRY(add_edges(&b));
    SD_TRY(compile_guards(&b));
    uint32_t count = sd_interner_count(&b.states);
    SD_TRY(SD_NEW(arena, accepting, count));
    for (uint32_t state = 0; state < count; state++)
        accepting[state] = place_of(&b, state)->marks & PML_MARK_ACCEPT;
    SD_TRY(SD_NEW(arena, automaton, 1));
    *automaton = (sd_claim){count, 0, (uint32_t)b.edges.count, accepting, b.edges.at};
    *out = automaton;
    return SD_OK;
}
