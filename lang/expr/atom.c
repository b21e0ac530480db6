/* Atoms, and the estimate of how far one is from holding. */
#include "lang/expr/atom.h"

#include "base/text.h"
#include "lang/expr/code.h"
#include "lang/expr/footprint.h"

/* FAR keeps sums within 32 bits. */
enum { FAR = 1 << 20, MAX_COUNTED = 64 };

/* Either `needed` of its parts must hold, or it is a leaf: `test` must come out as `wanted`. */
typedef struct goal {
    const struct goal *parts;
    uint32_t part_count, needed;

    const sd_code *test;
    bool wanted;
    const sd_expr *location; /* an AT that knows its distances, or NULL */
    const sd_code *sides[2]; /* of a comparison of numbers, or NULL */
    bool strict;             /* it is false if the sides are equal */
} goal;

typedef struct {
    const sd_expr *tree;
    sd_pool *pool;
    const sd_code *value;
    sd_type type;
    goal goal;
} compiled;

static sd_status plan(const sd_expr_factory *factory, const sd_expr *e, bool wanted, goal *out);

static sd_status plan_parts(const sd_expr_factory *factory, const sd_expr *const *parts, uint32_t count,
                            uint32_t needed, bool wanted, goal *out) {
    goal *goals;
    SD_TRY(SD_NEW(factory->arena, goals, count));
    *out = (goal){.parts = goals, .part_count = count, .needed = needed};
    for (uint32_t i = 0; i < count; i++)
        SD_TRY(plan(factory, parts[i], wanted, &goals[i]));
    return SD_OK;
}

/* Whether it is a sum of a few conditions, as in `P.cs + Q.cs + R.cs`, and which. */
static bool find_summands(const sd_expr *e, const sd_expr **summands, uint32_t *count) {
    if (e->op == SD_OP_ADD)
        return find_summands(e->operands[0], summands, count) && find_summands(e->operands[1], summands, count);
    if (e->type != SD_TYPE_BOOL || *count == MAX_COUNTED)
        return false;
    summands[(*count)++] = e;
    return true;
}

__attribute__((noinline)) static sd_status plan_comparison(const sd_expr_factory *factory, const sd_expr *e,
                                                           bool wanted, goal *out) {
    const sd_expr *left = e->operands[0], *right = e->operands[1], *summands[MAX_COUNTED];
    int32_t orders = sd_orders_of(e->op) ^ (wanted ? 0 : SD_ANY_ORDER);
    uint32_t count = 0;
    if (!factory->pool && !(orders & SD_BELOW) && right->op == SD_OP_CONSTANT &&
        find_summands(left, summands, &count)) {
        int64_t needed = (int64_t)right->value + !(orders & SD_EQUAL);
        if (needed >= 1 && needed <= count)
            return plan_parts(factory, summands, count, (uint32_t)needed, true, out);
    }
    if (factory->pool && e->op >= SD_OP_EQUAL && left->type != SD_TYPE_INT && right->type != SD_TYPE_INT)
        return SD_OK;
    out->strict = !(orders & SD_EQUAL);
    SD_TRY(sd_compile(factory, left, SD_TYPE_INT, &out->sides[0]));
    return sd_compile(factory, right, SD_TYPE_INT, &out->sides[1]);
}

static sd_status plan(const sd_expr_factory *factory, const sd_expr *e, bool wanted, goal *out) {
    if (e->op == SD_OP_NOT)
        return plan(factory, e->operands[0], !wanted, out);
    if ((e->op == SD_OP_AND || e->op == SD_OP_OR) && e->count)
        return plan_parts(factory, e->operands, e->count, (e->op == SD_OP_AND) == wanted ? e->count : 1, wanted, out);
    *out = (goal){.wanted = wanted, .location = e->op == SD_OP_AT && wanted && e->distances ? e : NULL};
    if (sd_op_compares(e->op))
        SD_TRY(plan_comparison(factory, e, wanted, out));
    return out->parts ? SD_OK : sd_compile(factory, e, SD_TYPE_BOOL, &out->test);
}

sd_status sd_atom_compile(const sd_expr_factory *factory, const sd_expr *expr, sd_atom *out) {
    sd_footprint footprint = {0};
    compiled *atom;
    SD_TRY(sd_expr_fold(factory, expr, NULL, &expr));
    SD_TRY(sd_expr_footprint(factory->arena, expr, &footprint));
    if (footprint.writes.count)
        return sd_fail_at(factory->err, SD_BAD_INPUT, expr->span, "a property cannot change a variable");
    SD_TRY(SD_NEW(factory->arena, atom, 1));
    atom->tree = expr;
    atom->pool = factory->pool;
    atom->type = expr->type == SD_TYPE_NONE ? SD_TYPE_BOOL : expr->type;
    SD_TRY(sd_compile(factory, expr, atom->type, &atom->value));
    *out = (sd_atom){
        .code = atom, .reads = footprint.reads.at, .read_count = (uint32_t)footprint.reads.count, .span = expr->span};
    sd_text text = {.arena = factory->arena};
    sd_expr_print_meaning(factory->pool, expr, &text);
    SD_TRY(sd_text_finish(&text, &out->text));
    return plan(factory, expr, true, &atom->goal);
}

const sd_expr *sd_atom_tree(const sd_atom *atom) {
    return ((const compiled *)atom->code)->tree;
}

sd_pool *sd_atom_pool(const sd_atom *atom) {
    return ((const compiled *)atom->code)->pool;
}

sd_status sd_atom_evaluate(sd_machine *machine, const sd_atom *atom, const int32_t *state, int32_t *out,
                           sd_error *err) {
    const compiled *code = atom->code;
    sd_machine_enter(machine, state, NULL);
    SD_TRY(sd_machine_run(machine, code->value, out, err));
    if (code->type != SD_TYPE_ANY || sd_any_as_int(machine->pool, *out, out))
        return SD_OK;
    if (!sd_any_is_bool(*out))
        return sd_fail_at(err, SD_RUN_ERROR, code->tree->span, "a boolean or an integer is needed here");
    *out = *out == SD_TRUE;
    return SD_OK;
}

/* A part may fail where the whole does not (`i < 3 && a[i] == 0`); then it counts as one step away. */
static uint32_t estimate_leaf(sd_machine *machine, const goal *g, sd_error *err) {
    int32_t truth, left, right;
    if (sd_machine_run(machine, g->test, &truth, err) != SD_OK)
        return 1;
    if (truth == g->wanted)
        return 0;
    if (g->location)
        return SD_MIN(g->location->distances[machine->slots[g->location->variable->slot]], FAR);
    if (!g->sides[0] || sd_machine_run(machine, g->sides[0], &left, err) != SD_OK ||
        sd_machine_run(machine, g->sides[1], &right, err) != SD_OK)
        return 1;
    int64_t gap = (int64_t)SD_MAX(left, right) - SD_MIN(left, right) + g->strict;
    return (uint32_t)SD_MIN(gap, FAR);
}

static uint32_t estimate(sd_machine *machine, const goal *g, sd_error *err) {
    if (!g->parts)
        return estimate_leaf(machine, g, err);
    uint32_t nearest[MAX_COUNTED + 1], kept = 0, sum = 0;
    for (uint32_t i = 0; i < g->part_count; i++) {
        uint32_t distance = estimate(machine, &g->parts[i], err), at = kept;
        if (g->needed == g->part_count) {
            sum = SD_MIN(sum + distance, FAR);
            continue;
        }
        for (; at && nearest[at - 1] > distance; at--)
            nearest[at] = nearest[at - 1];
        nearest[at] = distance;
        kept += kept < g->needed;
    }
    while (kept)
        sum += nearest[--kept];
    return SD_MIN(sum, FAR);
}

sd_status sd_atom_distance(sd_machine *machine, const sd_atom *atom, const int32_t *state, uint32_t *out,
                           sd_error *err) {
    int32_t holds;
    SD_TRY(sd_atom_evaluate(machine, atom, state, &holds, err));
    *out = holds ? 0 : estimate(machine, &((const compiled *)atom->code)->goal, err);
    *out += !holds && !*out;
    return SD_OK;
}
