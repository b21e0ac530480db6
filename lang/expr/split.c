#include "lang/expr/split.h"

#include "lang/expr/atom.h"
#include "lang/expr/code.h"

enum { MOST_INSTANCES = 1 << 12 }; /* of a quantifier */

typedef struct {
    sd_expr_factory factory;
    sd_exprs parts;
    int64_t needed;
    bool negated;
} splitting;

/* An atom may be a number. Where values are typed a part may not, so it stays a condition. */
static sd_status add(splitting *s, const sd_expr *part) {
    const sd_expr *operands[3] = {part};
    if (s->factory.pool && part->type != SD_TYPE_BOOL) {
        SD_TRY(sd_expr_constant(&s->factory, SD_TYPE_BOOL, true, part->span, &operands[1]));
        SD_TRY(sd_expr_constant(&s->factory, SD_TYPE_BOOL, false, part->span, &operands[2]));
        SD_TRY(
            sd_expr_new(&s->factory, (sd_expr){SD_OP_IF, .operands = operands, .count = 3, .span = part->span}, &part));
    }
    return SD_PUSH(s->factory.arena, s->parts, part);
}

/* A copy of the tree with a constant for a local. */
static sd_status bind(const sd_expr_factory *factory, const sd_expr *e, const sd_expr *local, const sd_expr *constant,
                      const sd_expr **out) {
    SD_SCRATCH(scratch);
    const sd_expr **operands;
    *out = e->op == SD_OP_LOCAL && e->value == local->value ? constant : e;
    if (!e->count || !e->locals)
        return SD_OK;
    SD_TRY(SD_NEW(&scratch, operands, e->count));
    for (uint32_t i = 0; i < e->count; i++)
        SD_TRY(bind(factory, e->operands[i], local, constant, &operands[i]));
    sd_expr shape = *e;
    shape.operands = operands;
    return sd_expr_new(factory, shape, out);
}

static bool is_number(const sd_expr *e) {
    return e->op == SD_OP_CONSTANT && e->type == SD_TYPE_INT;
}

/* Whether the tree has a quantifier of its own over this local. */
static bool rebinds(const sd_expr *e, const sd_expr *local) {
    bool found = (e->op == SD_OP_ALL || e->op == SD_OP_SOME) && e->operands[0]->value == local->value;
    for (uint32_t i = 0; i < e->count && e->locals && !found; i++)
        found = rebinds(e->operands[i], local);
    return found;
}

static sd_status split_quantifier(splitting *s, const sd_expr *e) {
    const sd_expr *local = e->operands[0], *low = e->operands[1], *high = e->operands[2], *body = e->operands[3], *part;
    if (!is_number(low) || !is_number(high) || (int64_t)high->value - low->value >= MOST_INSTANCES ||
        rebinds(body, local))
        return SD_OK;
    for (int64_t value = low->value; value <= high->value; value++) {
        SD_TRY(sd_expr_constant(&s->factory, SD_TYPE_INT, (int32_t)value, local->span, &part));
        SD_TRY(bind(&s->factory, body, local, part, &part));
        SD_TRY(add(s, part));
    }
    s->needed = e->op == SD_OP_ALL ? (int64_t)s->parts.count : 1;
    return SD_OK;
}

/* Adds the conditions of a sum such as `P.cs + Q.cs + 1`, and takes its constants from `needed`. */
static sd_status add_summands(splitting *s, const sd_expr *e, bool *is_count) {
    if (e->op == SD_OP_ADD) {
        SD_TRY(add_summands(s, e->operands[0], is_count));
        return add_summands(s, e->operands[1], is_count);
    }
    s->needed -= is_number(e) ? e->value : 0;
    *is_count &= e->type == SD_TYPE_BOOL || (is_number(e) && e->value >= INT16_MIN && e->value <= INT16_MAX);
    return e->type == SD_TYPE_BOOL ? add(s, e) : SD_OK;
}

static sd_status split_comparison(splitting *s, const sd_expr *e) {
    bool is_mirrored = is_number(e->operands[0]), is_count = true;
    const sd_expr *sum = e->operands[is_mirrored], *bound = e->operands[!is_mirrored], *part;
    if (s->factory.pool || !is_number(bound))
        return SD_OK;
    SD_TRY(add_summands(s, sum, &is_count));
    if (!is_count || e->op >= SD_OP_EQUAL)
        s->parts.count = 0;
    if (is_count && e->op >= SD_OP_EQUAL) {
        SD_TRY(sd_expr_apply(&s->factory, SD_OP_LESS_EQUAL, sum, bound, e->span, &part));
        SD_TRY(add(s, part));
        SD_TRY(sd_expr_apply(&s->factory, SD_OP_GREATER_EQUAL, sum, bound, e->span, &part));
        SD_TRY(add(s, part));
        s->needed = 2;
        s->negated = e->op == SD_OP_NOT_EQUAL;
        return SD_OK;
    }
    int32_t orders = sd_orders_of(e->op);
    s->negated = orders & (is_mirrored ? SD_ABOVE : SD_BELOW);
    s->needed += (int64_t)bound->value + (s->negated == !!(orders & SD_EQUAL));
    return SD_OK;
}

static sd_status split(splitting *s, const sd_expr *e) {
    const sd_expr *premise;
    switch (e->op) {
    case SD_OP_NOT:
    case SD_OP_AND:
    case SD_OP_OR:
        for (uint32_t i = 0; i < e->count; i++)
            SD_TRY(add(s, e->operands[i]));
        s->needed = e->op == SD_OP_OR ? 1 : e->count;
        s->negated = e->op == SD_OP_NOT;
        return SD_OK;
    case SD_OP_IMPLY:
        SD_TRY(sd_expr_apply(&s->factory, SD_OP_NOT, e->operands[0], NULL, e->span, &premise));
        s->needed = 1;
        SD_TRY(add(s, premise));
        return add(s, e->operands[1]);
    case SD_OP_ALL:
    case SD_OP_SOME:
        return split_quantifier(s, e);
    default:
        return sd_op_compares(e->op) ? split_comparison(s, e) : SD_OK;
    }
}

sd_status sd_atom_split(sd_arena *arena, const sd_atom *condition, sd_parts *out, sd_error *err) {
    splitting s = {.factory = {arena, sd_atom_pool(condition), err}};
    const sd_expr *tree = sd_atom_tree(condition);
    sd_atom *atoms;
    if (!tree->has_effect)
        SD_TRY(split(&s, tree));
    SD_TRY(SD_NEW(arena, atoms, s.parts.count));
    for (size_t i = 0; i < s.parts.count; i++)
        SD_TRY(sd_atom_compile(&s.factory, s.parts.at[i], &atoms[i]));
    int64_t needed = SD_MIN(SD_MAX(s.needed, 0), (int64_t)s.parts.count + 1);
    *out = (sd_parts){atoms, (uint32_t)s.parts.count, (uint32_t)needed, s.negated};
    return SD_OK;
}
