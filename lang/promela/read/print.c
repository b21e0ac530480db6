/* An expression in one fixed layout, by which two versions are compared. The parser can read it again. */
#include "lang/promela/read/operators.h"
#include "lang/promela/read/program.h"

enum { LOOSEST = 0, TIGHTEST = 100 };

static void print(sd_text *out, const pml_expr *e, int loosest);

static void print_between(sd_text *out, const char *before, const pml_expr *e, const char *after) {
    sd_text_add(out, before);
    print(out, e, LOOSEST);
    sd_text_add(out, after);
}

static void print_cell(sd_text *out, const pml_expr *e) {
    for (size_t d = 0, i = 0; d < e->leaf->path.count; d++) {
        sd_text_printf(out, "%s%s", d ? "." : "", e->leaf->path.at[d]->name->text);
        if (e->leaf->path.at[d]->length)
            print_between(out, "[", e->operands.at[i++], "]");
    }
}

static void print_operator(sd_text *out, const pml_expr *e, int loosest) {
    const sd_infix *infix = sd_pml_operators;
    while (infix->symbol && infix->op != e->op)
        infix++;
    if (!infix->symbol) {
        const pml_expr *operand = e->operands.at[0];
        bool doubles = e->op == SD_OP_NEGATE && operand->kind == PML_OPERATOR && operand->op == SD_OP_NEGATE;
        sd_text_add(out, e->op == SD_OP_NOT ? "!" : e->op == SD_OP_COMPLEMENT ? "~" : doubles ? "- " : "-");
        print(out, operand, TIGHTEST);
        return;
    }
    bool associates = e->op == SD_OP_AND || e->op == SD_OP_OR;
    sd_text_add(out, infix->level < loosest ? "(" : "");
    for (size_t i = 0; i < e->operands.count; i++) {
        if (i)
            sd_text_printf(out, " %s ", infix->symbol);
        print(out, e->operands.at[i], infix->level + (i && !associates));
    }
    sd_text_add(out, infix->level < loosest ? ")" : "");
}

static void print_remote(sd_text *out, const pml_expr *e) {
    sd_text_add(out, e->process->name);
    if (e->operands.count > (e->kind == PML_REMOTE))
        print_between(out, "[", e->operands.at[e->operands.count - 1], "]");
    if (e->kind == PML_AT)
        sd_text_printf(out, "@%s", e->name->text);
    else
        print_between(out, ":", e->operands.at[0], "");
}

static void print(sd_text *out, const pml_expr *e, int loosest) {
    static const char *const words[] = {
        [PML_PID] = "_pid",      [PML_PROCESS_COUNT] = "_nr_pr", [PML_TIMEOUT] = "timeout", [PML_LENGTH] = "len(",
        [PML_IS_FULL] = "full(", [PML_MATCH] = "eval(",          [PML_DISCARD] = "_"};
    switch (e->kind) {
    case PML_CONSTANT:
        if (e->name)
            sd_text_add(out, e->name->text);
        else
            sd_text_printf(out, "%d", e->value);
        break;
    case PML_CELL:
        print_cell(out, e);
        break;
    case PML_OPERATOR:
        print_operator(out, e, loosest);
        break;
    case PML_CONDITIONAL:
        print_between(out, "(", e->operands.at[0], " -> ");
        print_between(out, "", e->operands.at[1], " : ");
        print_between(out, "", e->operands.at[2], ")");
        break;
    case PML_POLL:
        print_between(out, "", e->operands.at[0], e->value ? "??[" : "?[");
        for (size_t i = 1; i < e->operands.count; i++)
            print_between(out, "", e->operands.at[i], i + 1 < e->operands.count ? ", " : "]");
        break;
    case PML_AT:
    case PML_REMOTE:
        print_remote(out, e);
        break;
    default:
        assert(e->kind < SD_LENGTH(words) && words[e->kind]);
        sd_text_add(out, words[e->kind]);
        if (e->operands.count)
            print_between(out, "", e->operands.at[0], ")");
        break;
    }
}

void sd_pml_print(sd_text *out, const pml_expr *expr) {
    print(out, expr, LOOSEST);
}
