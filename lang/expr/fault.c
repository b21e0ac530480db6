#include "lang/expr/fault.h"

enum { MAX_NAMES = 8, MAX_CELLS = 16 };

typedef struct {
    const sd_fault *fault;
    sd_text *text;
    const void *named[MAX_NAMES];
    uint32_t named_count;
} report;

static void add_word(const report *r, sd_type type, int32_t word) {
    if (type == SD_TYPE_ANY)
        sd_any_print(r->fault->pool, word, r->text);
    else
        sd_text_printf(r->text, "%d", word);
}

static void add_name(const report *r, const sd_variable *variable) {
    sd_text_printf(r->text, "%s%s%s", variable->owner ? variable->owner : "", variable->owner ? "." : "",
                   variable->name);
}

static void add_variable(const report *r, const sd_variable *variable) {
    add_name(r, variable);
    sd_text_add(r->text, variable->length ? " = [" : " = ");
    for (uint32_t i = 0; i < SD_MAX(variable->length, 1) && i < MAX_CELLS; i++) {
        sd_text_add(r->text, i ? ", " : "");
        add_word(r, variable->type, r->fault->frame[variable->slot + i]);
    }
    sd_text_add(r->text, variable->length > MAX_CELLS ? ", ...]" : variable->length ? "]" : "");
}

static void add_names(report *r, const sd_expr *e) {
    for (uint32_t i = 0; i < e->count; i++)
        add_names(r, e->operands[i]);
    bool is_variable = e->op == SD_OP_VARIABLE, is_local = e->op == SD_OP_LOCAL;
    if ((!is_variable && !is_local && e->op != SD_OP_PARAMETER) || r->named_count == MAX_NAMES)
        return;
    const void *identity = is_variable ? (const void *)e->variable : e->name;
    for (uint32_t i = 0; i < r->named_count; i++)
        if (r->named[i] == identity)
            return;
    sd_text_add(r->text, r->named_count ? ", " : "where ");
    r->named[r->named_count++] = identity;
    if (is_variable) {
        add_variable(r, e->variable);
    } else {
        sd_text_printf(r->text, "%s = ", e->name);
        add_word(r, e->type, is_local ? r->fault->frame[-1 - e->value] : r->fault->parameters[e->value]);
    }
}

static void explain_operator(const report *r, sd_op op, int32_t left, int32_t right) {
    if (op == SD_OP_NEGATE)
        sd_text_printf(r->text, "overflow: -(%d) does not fit in 32 bits", left);
    else if (op >= SD_OP_DIVIDE && op <= SD_OP_MODULO && !right)
        sd_text_printf(r->text, "division by zero: %d %s 0", left, sd_op_symbol(op));
    else if ((op == SD_OP_SHIFT_LEFT || op == SD_OP_SHIFT_RIGHT) && (right < 0 || right > 31))
        sd_text_printf(r->text, "a shift must be by 0 to 31 bits: %d %s %d", left, sd_op_symbol(op), right);
    else
        sd_text_printf(r->text, "overflow: %d %s %d does not fit in 32 bits", left, sd_op_symbol(op), right);
}

static void explain_store(const report *r, const sd_expr *place, int32_t slot, int32_t value) {
    while (place->op == SD_OP_INDEX)
        place = place->operands[0];
    const sd_variable *variable = place->variable;
    sd_text_add(r->text, "overflow: ");
    add_name(r, variable);
    if (variable->length)
        sd_text_printf(r->text, "[%u]", (uint32_t)slot - variable->slot);
    sd_text_printf(r->text, " cannot hold %d, only %d to %d", value, variable->low, variable->high);
}

static void explain_type(const report *r, const char *wanted, sd_any found) {
    sd_text_printf(r->text, "%s is needed here, but the value is ", wanted);
    add_word(r, SD_TYPE_ANY, found);
}

static void explain_item(const report *r, sd_any array, int32_t index) {
    const sd_tuple *tuple = sd_any_as_tuple(r->fault->pool, array);
    if (tuple && tuple->tag == SD_TAG_ARRAY)
        sd_text_printf(r->text, "index %d is out of range: the array has %u item%s", index, tuple->count,
                       sd_plural(tuple->count));
    else
        explain_type(r, "an array", array);
}

static void explain(const report *r, const sd_expr *site, const sd_instruction *i, int32_t acc, const sd_error *err) {
    const int32_t *frame = r->fault->frame;
    switch (i->opcode) {
    case SD_DO_CELL:
    case SD_DO_CELL_AT:
    case SD_DO_ADDRESS:
        sd_text_printf(r->text, "index %d is out of range: ", acc);
        add_name(r, site->operands[0]->variable);
        sd_text_printf(r->text, " has %u cell%s", i->limit, sd_plural(i->limit));
        break;
    case SD_DO_ADD_AT:
        explain_operator(r, site->op, frame[i->at], site->op == SD_OP_ADD ? i->value : -i->value);
        break;
    case SD_DO_OPERATE:
        explain_operator(r, site->op, frame[i->at], acc);
        break;
    case SD_DO_OPERATE_CONSTANT:
        explain_operator(r, site->op, acc, i->value);
        break;
    case SD_DO_STORE:
        explain_store(r, site->operands[0], i->at, acc);
        break;
    case SD_DO_STORE_THROUGH:
        explain_store(r, site->operands[0], frame[i->at], acc);
        break;
    case SD_DO_LOOP:
        sd_text_printf(r->text, "this loop has not ended after %s rounds", sd_grouped(SD_MAX_LOOP_ROUNDS).text);
        break;
    case SD_DO_UNBOX_INT:
        explain_type(r, "an integer", acc);
        break;
    case SD_DO_UNBOX_BOOL:
        explain_type(r, "a boolean", acc);
        break;
    case SD_DO_CHECK_LENGTH:
        sd_text_printf(r->text, "an array of %u item%s", i->limit, sd_plural(i->limit));
        explain_type(r, "", acc);
        break;
    case SD_DO_ITEM:
        explain_item(r, frame[i->at], acc);
        break;
    case SD_DO_REPLACE:
        explain_item(r, acc, frame[i->value]);
        break;
    default:
        sd_text_add(r->text, err->message);
        break; /* a native has said why */
    }
}

sd_status sd_report_fault(const sd_fault *fault, sd_error *err) {
    SD_SCRATCH(scratch);
    const sd_expr *site = fault->code->sites[fault->instruction - fault->code->instructions];
    sd_text text = {.arena = &scratch};
    report r = {.fault = fault, .text = &text};
    const char *words;
    explain(&r, site, fault->instruction, fault->acc, err);
    SD_TRY(sd_text_finish(&text, &words));
    sd_error_at(err, site->span, "%s", words);

    sd_text_cut(&text, 0);
    add_names(&r, site);
    SD_TRY(sd_text_finish(&text, &words));
    if (*words)
        sd_error_note(err, "%.1000s", words);
    return SD_RUN_ERROR;
}
