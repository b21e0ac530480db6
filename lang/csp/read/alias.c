/* In PAT `b = a` makes two names for one array or collection, until the program ends. Here they are values, so a
 * program that could notice is rewritten: a local for each such name says whose storage it has, and a change to one
 * name's contents is copied to the others that have the same. */
#include "lang/csp/read/spec.h"

enum { MAX_NAMES = 64 }; /* names beyond this many are not aliased */

typedef struct {
    const sd_expr_factory *factory;
    const sd_expr *names[MAX_NAMES];
    uint32_t count, first_local;
} sharing;

static bool is_name(const sd_expr *expr) {
    return expr->op == SD_OP_VARIABLE || expr->op == SD_OP_LOCAL;
}

static uint32_t find_name(const sharing *s, const sd_expr *name) {
    for (uint32_t i = 0; name && is_name(name) && i < s->count; i++)
        if (s->names[i]->op == name->op &&
            (name->op == SD_OP_LOCAL ? s->names[i]->value == name->value : s->names[i]->variable == name->variable))
            return i;
    return SD_NONE;
}

/* The name whose contents an expression changes, or NULL. */
static const sd_expr *changed_by(const sd_expr *expr) {
    if (expr->op == SD_OP_ASSIGN && expr->operands[0]->op == SD_OP_INDEX)
        return expr->operands[0]->operands[0];
    return expr->op == SD_OP_CALL && expr->native->updates ? expr->operands[0] : NULL;
}

static void collect_names(sharing *s, const sd_expr *expr) {
    bool shares = expr->op == SD_OP_ASSIGN && is_name(expr->operands[0]) && is_name(expr->operands[1]);
    for (uint32_t i = 0; expr->has_effect && i < expr->count; i++) {
        if (shares && s->count < MAX_NAMES && find_name(s, expr->operands[i]) == SD_NONE)
            s->names[s->count++] = expr->operands[i];
        collect_names(s, expr->operands[i]);
    }
}

static bool changes_contents(const sharing *s, const sd_expr *expr) {
    bool changes = find_name(s, changed_by(expr)) != SD_NONE;
    for (uint32_t i = 0; !changes && expr->has_effect && i < expr->count; i++)
        changes = changes_contents(s, expr->operands[i]);
    return changes;
}

/* Local i holds the storage of name i; the two after them hold the newest storage, and a statement's value. */
static sd_status local(const sharing *s, uint32_t i, const sd_expr **out) {
    sd_expr shape = {.op = SD_OP_LOCAL, .value = (int32_t)(s->first_local + i), .name = "storage"};
    return sd_expr_new(s->factory, shape, out);
}

static sd_status add_assignment(const sharing *s, uint32_t i, const sd_expr *value, sd_exprs *block) {
    const sd_expr *place;
    SD_TRY(local(s, i, &place));
    SD_TRY(sd_expr_apply(s->factory, SD_OP_ASSIGN, place, value, value->span, &value));
    return SD_PUSH(s->factory->arena, *block, value);
}

static sd_status add_new_storage(const sharing *s, uint32_t i, sd_exprs *block) {
    const sd_expr *newest, *value;
    SD_TRY(local(s, s->count, &newest));
    SD_TRY(sd_expr_constant(s->factory, SD_TYPE_INT, 1, newest->span, &value));
    SD_TRY(sd_expr_apply(s->factory, SD_OP_ADD, newest, value, newest->span, &value));
    SD_TRY(add_assignment(s, s->count, value, block));
    return add_assignment(s, i, newest, block);
}

static sd_status add_copies(const sharing *s, uint32_t changed, sd_span span, sd_exprs *block) {
    for (uint32_t i = 0; i < s->count; i++) {
        const sd_expr *theirs, *ours, *test, *copy;
        if (i == changed)
            continue;
        SD_TRY(local(s, i, &theirs));
        SD_TRY(local(s, changed, &ours));
        SD_TRY(sd_expr_apply(s->factory, SD_OP_EQUAL, theirs, ours, span, &test));
        SD_TRY(sd_expr_apply(s->factory, SD_OP_ASSIGN, s->names[i], s->names[changed], span, &copy));
        SD_TRY(sd_expr_apply(s->factory, SD_OP_IF, test, copy, span, &copy));
        SD_TRY(SD_PUSH(s->factory->arena, *block, copy));
    }
    return SD_OK;
}

static sd_status finish_block(const sharing *s, const sd_exprs *block, sd_span span, const sd_expr **out) {
    sd_expr shape = {.op = SD_OP_BLOCK, .operands = block->at, .count = (uint32_t)block->count, .span = span};
    return sd_expr_new(s->factory, shape, out);
}

static sd_status rewrite(const sharing *s, const sd_expr *expr, const sd_expr **out) {
    *out = expr;
    if (!expr->has_effect)
        return SD_OK;
    const sd_expr **operands, *value;
    SD_TRY(SD_NEW(s->factory->arena, operands, expr->count));
    for (uint32_t i = 0; i < expr->count; i++)
        SD_TRY(rewrite(s, expr->operands[i], &operands[i]));
    sd_expr shape = *expr;
    shape.operands = operands;
    SD_TRY(sd_expr_new(s->factory, shape, out));

    uint32_t changed = find_name(s, changed_by(expr));
    uint32_t assigned = expr->op == SD_OP_ASSIGN ? find_name(s, expr->operands[0]) : SD_NONE;
    if (changed == SD_NONE && assigned == SD_NONE)
        return SD_OK;
    sd_exprs block = {0};
    SD_TRY(add_assignment(s, s->count + 1, *out, &block));
    if (changed != SD_NONE) {
        SD_TRY(add_copies(s, changed, expr->span, &block));
    } else if (find_name(s, expr->operands[1]) == SD_NONE) {
        SD_TRY(add_new_storage(s, assigned, &block));
    } else {
        SD_TRY(local(s, find_name(s, expr->operands[1]), &value));
        SD_TRY(add_assignment(s, assigned, value, &block));
    }
    SD_TRY(local(s, s->count + 1, &value));
    SD_TRY(SD_PUSH(s->factory->arena, block, value));
    return finish_block(s, &block, expr->span, out);
}

sd_status sd_csp_share_storage(const sd_expr_factory *factory, const sd_expr *program, const sd_expr **out) {
    sharing s = {.factory = factory, .first_local = program->locals};
    *out = program;
    collect_names(&s, program);
    if (!changes_contents(&s, program))
        return SD_OK;
    sd_exprs block = {0};
    for (uint32_t i = 0; i < s.count; i++)
        SD_TRY(add_new_storage(&s, i, &block));
    SD_TRY(rewrite(&s, program, out));
    SD_TRY(SD_PUSH(factory->arena, block, *out));
    return finish_block(&s, &block, program->span, out);
}
