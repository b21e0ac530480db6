/* The canonical text of a tree, by which two versions of a model are compared. */
#include "lang/expr/code.h"

#include <string.h>

/* Levels on which both languages agree, loosest first. Where they differ, within a level, brackets are printed. */
enum { STATEMENT, ASSIGNMENT, LOGIC, BITS, EQUALITY, ORDER, SHIFT, SUM, PRODUCT, UNARY, PRIMARY };

static const struct {
    const char *symbol;
    int level;
} operators[SD_OP_WHILE + 1] = {
    [SD_OP_NEGATE] = {"-", UNARY},        [SD_OP_COMPLEMENT] = {"~", UNARY},
    [SD_OP_NOT] = {"!", UNARY},           [SD_OP_MULTIPLY] = {"*", PRODUCT},
    [SD_OP_DIVIDE] = {"/", PRODUCT},      [SD_OP_REMAINDER] = {"%", PRODUCT},
    [SD_OP_MODULO] = {"%", PRODUCT},      [SD_OP_ADD] = {"+", SUM},
    [SD_OP_SUBTRACT] = {"-", SUM},        [SD_OP_SHIFT_LEFT] = {"<<", SHIFT},
    [SD_OP_SHIFT_RIGHT] = {">>", SHIFT},  [SD_OP_BIT_AND] = {"&", BITS},
    [SD_OP_BIT_OR] = {"|", BITS},         [SD_OP_BIT_XOR] = {"^", BITS},
    [SD_OP_LESS] = {"<", ORDER},          [SD_OP_LESS_EQUAL] = {"<=", ORDER},
    [SD_OP_GREATER] = {">", ORDER},       [SD_OP_GREATER_EQUAL] = {">=", ORDER},
    [SD_OP_EQUAL] = {"==", EQUALITY},     [SD_OP_NOT_EQUAL] = {"!=", EQUALITY},
    [SD_OP_XOR] = {"xor", LOGIC},         [SD_OP_IMPLY] = {"imply", LOGIC},
    [SD_OP_AND] = {"&&", LOGIC},          [SD_OP_OR] = {"||", LOGIC},
    [SD_OP_ALL] = {"&&", STATEMENT},      [SD_OP_SOME] = {"||", STATEMENT},
    [SD_OP_ASSIGN] = {"=", ASSIGNMENT},   [SD_OP_IF] = {"if", STATEMENT},
    [SD_OP_WHILE] = {"while", STATEMENT},
};

const char *sd_op_symbol(sd_op op) {
    return operators[op].symbol;
}

typedef struct {
    const sd_pool *pool;
    const char *owner;
    sd_text *out;
    bool numbers_locals;
} printer;

static void print(const printer *p, const sd_expr *e, int loosest);

static void print_between(const printer *p, const char *before, const sd_expr *e, const char *after) {
    sd_text_add(p->out, before);
    print(p, e, STATEMENT);
    sd_text_add(p->out, after);
}

static void print_list(const printer *p, const char *open, const sd_expr *e, const char *separator, const char *close) {
    sd_text_add(p->out, open);
    for (uint32_t i = 0; i < e->count; i++)
        print_between(p, i ? separator : " ", e->operands[i], "");
    sd_text_printf(p->out, " %s", close);
}

static void print_constant(const printer *p, const sd_expr *e) {
    if (e->type == SD_TYPE_INT)
        sd_text_printf(p->out, "%s%lld", e->value < 0 ? "- " : "", e->value < 0 ? -(long long)e->value : e->value);
    else
        sd_any_print(p->pool, e->type == SD_TYPE_BOOL ? sd_any_bool(e->value) : e->value, p->out);
}

static void print_branch(const printer *p, const sd_expr *e) {
    bool bare = e->op != SD_OP_BLOCK;
    print_between(p, bare ? "{ " : "", e, bare ? " }" : "");
}

static void print_infix(const printer *p, const sd_expr *e) {
    int level = operators[e->op].level;
    bool associates = e->op == SD_OP_AND || e->op == SD_OP_OR;
    if (!e->count)
        sd_text_add(p->out, e->op == SD_OP_AND ? "true" : "false");
    for (uint32_t i = 0; i < e->count; i++) {
        bool alike = e->operands[i]->op == e->op;
        bool chains = (associates && alike) || (!i && (level > BITS || (level == BITS && alike)));
        if (i)
            sd_text_printf(p->out, " %s ", sd_op_symbol(e->op));
        print(p, e->operands[i], chains ? level : level + 1);
    }
}

static void print_bare(const printer *p, const sd_expr *e) {
    switch (e->op) {
    case SD_OP_CONSTANT:
        print_constant(p, e);
        break;
    case SD_OP_VARIABLE:
        if (e->variable->owner && !(p->owner && !strcmp(p->owner, e->variable->owner)))
            sd_text_printf(p->out, "%s -> ", e->variable->owner);
        sd_text_add(p->out, e->variable->name);
        break;
    case SD_OP_AT:
        sd_text_printf(p->out, "%s . %s", e->variable->name, e->name);
        break;
    case SD_OP_LOCAL:
    case SD_OP_PARAMETER:
        if (p->numbers_locals)
            sd_text_printf(p->out, "_%d", e->value);
        else
            sd_text_add(p->out, e->name);
        break;
    case SD_OP_INDEX:
        print(p, e->operands[0], PRIMARY);
        print_between(p, " [ ", e->operands[1], " ]");
        break;
    case SD_OP_ARRAY:
        print_list(p, "[", e, " , ", "]");
        break;
    case SD_OP_CALL:
        sd_text_add(p->out, e->native->name);
        print_list(p, " (", e, " , ", ")");
        break;
    case SD_OP_NEGATE:
    case SD_OP_COMPLEMENT:
    case SD_OP_NOT:
        sd_text_printf(p->out, "%s ", sd_op_symbol(e->op));
        print(p, e->operands[0], UNARY);
        break;
    case SD_OP_ALL:
    case SD_OP_SOME:
        sd_text_printf(p->out, "%s ", sd_op_symbol(e->op));
        print_bare(p, e->operands[0]);
        print_between(p, " : { ", e->operands[1], " .. ");
        print_between(p, "", e->operands[2], " } @ ");
        print_between(p, "( ", e->operands[3], " )");
        break;
    case SD_OP_BLOCK:
        print_list(p, "{", e, " ; ", "}");
        break;
    case SD_OP_IF:
    case SD_OP_WHILE:
        sd_text_add(p->out, sd_op_symbol(e->op));
        print_between(p, " ( ", e->operands[0], " ) ");
        for (uint32_t i = 1; i < e->count; i++) {
            sd_text_add(p->out, i == 2 ? " else " : "");
            print_branch(p, e->operands[i]);
        }
        break;
    default:
        print_infix(p, e);
        break;
    }
}

static void print(const printer *p, const sd_expr *e, int loosest) {
    bool bracketed = (sd_op_symbol(e->op) ? operators[e->op].level : PRIMARY) < loosest;
    sd_text_add(p->out, bracketed ? "( " : "");
    print_bare(p, e);
    sd_text_add(p->out, bracketed ? " )" : "");
}

void sd_expr_print(const sd_pool *pool, const sd_expr *expr, const char *owner, sd_text *out) {
    print(&(printer){pool, owner, out, false}, expr, STATEMENT);
}

void sd_expr_print_meaning(const sd_pool *pool, const sd_expr *expr, sd_text *out) {
    print(&(printer){pool, NULL, out, true}, expr, STATEMENT);
}
