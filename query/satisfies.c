/* A state may lack a variable, an index may be outside its array, and a divisor may be 0. The value is then absent, as
 * SQL's NULL is, and a state satisfies a condition only if that is true whatever the absent values are. */
#include "query/satisfies.h"

#include "base/text.h"
#include "query/condition.h"

#include <inttypes.h>

typedef struct {
    int64_t first_state, last_state; /* of its diff */
    uint32_t side;
    const char *text;
    sd_symbols symbols;
    const sd_expr *tree;
} condition;

struct sd_conditions {
    sd_arena *arena;
    sqlite3 *db;
    const sd_observer *observer;
    sqlite3_stmt *value; /* of an attribute in a state */
    SD_VEC(condition) known;
};

/* ---- Evaluating ---- */

typedef struct {
    sd_arena *arena;
    sqlite3_stmt *value; /* with the state and the side bound */
    const sd_symbols *symbols;
    int64_t indices[SD_MAX_QUANTIFIERS];
    sd_error *err;
} evaluator;

static const sd_operand absent;

static sd_operand number(int64_t n) {
    return (sd_operand){.is_number = true, .number = n};
}

static bool is_absent(sd_operand operand) {
    return !operand.is_number && !operand.text;
}

static sd_status evaluate(evaluator *e, const sd_expr *expr, sd_operand *out);

static sd_status read_attribute(evaluator *e, int64_t attribute, sd_operand *out) {
    bool found;
    sqlite3_reset(e->value);
    sqlite3_bind_int64(e->value, 3, attribute);
    SD_TRY(sd_sql_step(e->value, &found, e->err));
    *out = found ? number(sqlite3_column_int64(e->value, 0)) : absent;
    if (!found || sqlite3_column_type(e->value, 0) == SQLITE_INTEGER)
        return SD_OK;
    const char *text = (const char *)sqlite3_column_text(e->value, 0);
    SD_TRY(text ? sd_format(e->arena, &text, "%s", text) : SD_NO_MEMORY);
    *out = sd_operand_of_text(text);
    return SD_OK;
}

/* Appends the name of an array's cell. An absent index gives a name that nothing has. */
static sd_status name_cell(evaluator *e, const sd_expr *expr, sd_text *name) {
    if (expr->op == SD_OP_VARIABLE) {
        sd_text_add(name, expr->variable->name);
        return SD_OK;
    }
    sd_operand index;
    SD_TRY(name_cell(e, expr->operands[0], name));
    SD_TRY(evaluate(e, expr->operands[1], &index));
    if (index.is_number)
        sd_text_printf(name, "[%" PRId64 "]", index.number);
    else
        sd_text_printf(name, "[%.*s]", (int)index.length, index.text ? index.text : "");
    return SD_OK;
}

static sd_status read_cell(evaluator *e, const sd_expr *expr, sd_operand *out) {
    sd_text text = {.arena = e->arena};
    const char *name;
    const sd_symbol *cell;
    SD_TRY(name_cell(e, expr, &text));
    SD_TRY(sd_text_finish(&text, &name));
    SD_TRY(sd_symbols_find(e->symbols, name, &cell));
    if (cell && cell->kind == SD_SYMBOL_ATTRIBUTE)
        return read_attribute(e, cell->attribute, out);
    *out = cell && cell->kind == SD_SYMBOL_DEFINITION ? sd_operand_of_text(cell->text) : absent;
    return SD_OK;
}

/* Adds an operand to a conjunction, whose `unit` is 1, or a disjunction. Returns whether that decides it. */
static bool decides(sd_operand *result, sd_operand operand, bool unit) {
    bool deciding = operand.is_number && (operand.number != 0) != unit;
    if (deciding || !operand.is_number)
        *result = deciding ? number(!unit) : absent;
    return deciding;
}

static sd_status evaluate_junction(evaluator *e, const sd_expr *expr, sd_operand *out) {
    bool unit = expr->op == SD_OP_AND;
    *out = number(unit);
    for (uint32_t i = 0; i < expr->count; i++) {
        sd_operand operand;
        SD_TRY(evaluate(e, expr->operands[i], &operand));
        if (expr->op == SD_OP_IMPLY && !i)
            operand.number = !operand.number;
        if (decides(out, operand, unit))
            break;
    }
    return SD_OK;
}

static sd_status evaluate_quantifier(evaluator *e, const sd_expr *expr, sd_operand *out) {
    bool unit = expr->op == SD_OP_ALL;
    sd_operand low, high, operand;
    SD_TRY(evaluate(e, expr->operands[1], &low));
    SD_TRY(evaluate(e, expr->operands[2], &high));
    *out = low.is_number && high.is_number ? number(unit) : absent;
    int64_t *index = &e->indices[expr->operands[0]->value], outer = *index; /* a definition numbers its own from 0 */
    for (*index = low.number; low.is_number && high.is_number && *index <= SD_MIN(high.number, INT32_MAX); ++*index) {
        SD_TRY(evaluate(e, expr->operands[3], &operand));
        if (decides(out, operand, unit))
            break;
    }
    *index = outer;
    return SD_OK;
}

/* As in SQL, every number comes before every text. */
static int32_t order_of(sd_operand a, sd_operand b) {
    if (a.is_number || b.is_number)
        return a.is_number && b.is_number ? (a.number > b.number) - (a.number < b.number) : b.is_number - a.is_number;
    int order = memcmp(a.text, b.text, SD_MIN(a.length, b.length));
    return order ? order : sd_order_of(a.length, b.length);
}

static bool is_word(sd_operand operand) {
    return operand.is_number && operand.number >= INT32_MIN && operand.number <= INT32_MAX;
}

static sd_status evaluate_operator(evaluator *e, const sd_expr *expr, sd_operand *out) {
    sd_operand left, right = number(0);
    SD_TRY(evaluate(e, expr->operands[0], &left));
    if (expr->count > 1)
        SD_TRY(evaluate(e, expr->operands[1], &right));
    if (sd_op_compares(expr->op) && !is_absent(left) && !is_absent(right)) {
        left = number(order_of(left, right));
        right = number(0);
    }
    int32_t result;
    bool has_result = is_word(left) && is_word(right) &&
                      sd_op_result(expr->op, (int32_t)left.number, (int32_t)right.number, false, &result);
    *out = has_result ? number(result) : absent;
    return SD_OK;
}

static sd_status evaluate(evaluator *e, const sd_expr *expr, sd_operand *out) {
    switch (expr->op) {
    case SD_OP_CONSTANT:
        *out = expr->name ? sd_operand_of_text(expr->name) : number(expr->value);
        return SD_OK;
    case SD_OP_LOCAL:
        *out = number(e->indices[expr->value]);
        return SD_OK;
    case SD_OP_VARIABLE:
        return read_attribute(e, e->symbols->all.at[expr->variable->slot].attribute, out);
    case SD_OP_INDEX:
        return read_cell(e, expr, out);
    case SD_OP_AND:
    case SD_OP_OR:
    case SD_OP_IMPLY:
        return evaluate_junction(e, expr, out);
    case SD_OP_ALL:
    case SD_OP_SOME:
        return evaluate_quantifier(e, expr, out);
    default:
        return evaluate_operator(e, expr, out);
    }
}

/* ---- The function ---- */

sd_status sd_side_named(const char *name, uint32_t *out, sd_error *err) {
    *out = !sd_same_text(name, "old");
    if (!name || strcmp(name, "old") == 0 || strcmp(name, "new") == 0)
        return SD_OK;
    return sd_fail(err, SD_BAD_INPUT, NULL, "the side is old or new, not '%s'", sd_clip(name, 40).text);
}

/* Reads a condition for the diff that `selection`, a condition on the view `diffs` with one parameter, selects. */
static sd_status add(sd_conditions *all, const char *selection, int64_t id, condition c, sd_error *err) {
    SD_SCRATCH(scratch);
    const char *sql;
    sqlite3_stmt *diff;
    bool found;
    SD_TRY(sd_format(&scratch, &sql, "SELECT diff_id, first_state, last_state FROM diffs WHERE %s", selection));
    SD_TRY(sd_sql_prepare(&scratch, all->db, sql, &diff, err));
    sqlite3_bind_int64(diff, 1, id);
    SD_TRY(sd_sql_step(diff, &found, err));
    if (!found)
        return sd_fail(err, SD_BAD_INPUT, NULL, "there is no state %" PRId64, id);
    c.first_state = sqlite3_column_int64(diff, 1);
    c.last_state = sqlite3_column_int64(diff, 2);
    SD_TRY(sd_format(all->arena, &c.text, "%s", c.text));
    SD_TRY(sd_symbols_read(all->arena, all->db, sqlite3_column_int64(diff, 0), c.side, &c.symbols, err));
    SD_TRY(sd_condition_parse(all->arena, &c.symbols, c.text, all->known.count ? NULL : all->observer, &c.tree, err));
    return SD_PUSH(all->arena, all->known, c);
}

sd_status sd_conditions_add(sd_conditions *conditions, int64_t diff, const char *side, const char *text,
                            sd_error *err) {
    condition c = {.text = text};
    SD_TRY(sd_side_named(side, &c.side, err));
    return add(conditions, "diff_id = ?1", diff, c, err);
}

static sd_status satisfies(sd_conditions *all, int64_t state, const char *side, const char *text, bool *out,
                           sd_error *err) {
    condition wanted = {.text = text};
    SD_TRY(sd_side_named(side, &wanted.side, err));
    size_t i = 0;
    while (i < all->known.count && (state < all->known.at[i].first_state || state > all->known.at[i].last_state ||
                                    all->known.at[i].side != wanted.side || strcmp(all->known.at[i].text, text) != 0))
        i++;
    if (i == all->known.count)
        SD_TRY(add(all, "?1 BETWEEN first_state AND last_state", state, wanted, err));
    SD_SCRATCH(scratch);
    sd_operand result;
    sqlite3_reset(all->value);
    sqlite3_bind_int64(all->value, 1, state);
    sqlite3_bind_int(all->value, 2, (int)wanted.side);
    evaluator e = {&scratch, all->value, &all->known.at[i].symbols, .err = err};
    SD_TRY(evaluate(&e, all->known.at[i].tree, &result));
    *out = result.is_number && result.number;
    return SD_OK;
}

/* Its result is NULL if the state or the condition is. */
static void call_satisfies(sqlite3_context *context, int count, sqlite3_value **arguments) {
    (void)count;
    if (sqlite3_value_type(arguments[0]) == SQLITE_NULL || sqlite3_value_type(arguments[2]) == SQLITE_NULL)
        return;
    const char *side = (const char *)sqlite3_value_text(arguments[1]);
    const char *text = (const char *)sqlite3_value_text(arguments[2]);
    sd_error err;
    bool holds;
    sd_status status =
        text ? satisfies(sqlite3_user_data(context), sqlite3_value_int64(arguments[0]), side, text, &holds, &err)
             : SD_NO_MEMORY;
    if (status == SD_OK)
        sqlite3_result_int(context, holds);
    else if (status == SD_NO_MEMORY)
        sqlite3_result_error_nomem(context);
    else
        sqlite3_result_error(context, err.message, -1);
}

sd_status sd_conditions_new(sd_arena *arena, sqlite3 *db, const sd_observer *observer, sd_conditions **out,
                            sd_error *err) {
    SD_TRY(SD_NEW(arena, *out, 1));
    **out = (sd_conditions){.arena = arena, .db = db, .observer = observer};
    SD_TRY(sd_sql_prepare(arena, db,
                          "SELECT value FROM state s, attribute a CROSS JOIN value v "
                          "WHERE s.id = ?1 AND a.id = ?3 AND v.attribute = ?3 AND v.side = ?2 AND v.cell = "
                          "iif(?2, substr(new_cells, new_at, new_width), substr(old_cells, old_at, old_width))",
                          &(*out)->value, err));
    int code =
        sqlite3_create_function(db, "satisfies", 3, SQLITE_UTF8 | SQLITE_DIRECTONLY, *out, call_satisfies, NULL, NULL);
    return sd_sql_status(db, code, err);
}
