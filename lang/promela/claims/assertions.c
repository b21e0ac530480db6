#include "lang/promela/claims/assertions.h"

#include "lang/promela/claims/ltl.h"
#include "lang/promela/claims/never.h"
#include "lang/promela/flow/flow.h"

enum { LONGEST_SHOWN_FORMULA = 100 };

typedef struct {
    sd_arena *arena;
    const pml_program *program;
    const sd_model *model;
    uint32_t unnamed_formulas;
    sd_error err;
} lister;

static sd_status keep_refusal(const lister *l, sd_status status, sd_property *property) {
    sd_error *refusal;
    if (status != SD_BAD_INPUT)
        return status;
    SD_TRY(SD_NEW(l->arena, refusal, 1));
    *refusal = l->err;
    property->refusal = refusal;
    return SD_OK;
}

/* ---- Formulas ---- */

static const char *text_at(sd_span span) {
    size_t length;
    const char *at = sd_source_line(span.source, span.line, &length), *end = at + length;
    for (uint32_t column = 1; column < span.column && at < end; column++)
        at += sd_utf8_size(at, (size_t)(end - at));
    return at;
}

/* Adds the block as the user wrote it, macros and all, on one line; but not if it is long, or made by a macro. */
static void add_block(sd_text *text, pml_range formula) {
    sd_span open = formula.first[-1].span, close = formula.end->span;
    const char *at = text_at(open), *end = text_at(close);
    size_t start = text->length;
    if (open.source != close.source || at >= end || *at != '{' || *end != '}')
        return;
    sd_text_add(text, " ");
    while (at <= end && *at != '#' && text->length - start <= LONGEST_SHOWN_FORMULA) {
        const char *next = sd_after_blanks(at);
        sd_text_append(text, next > at ? " " : at, 1);
        at = SD_MAX(next, at + 1);
    }
    if (at <= end)
        sd_text_cut(text, start);
}

static sd_status state_formula(lister *l, const pml_formula *block, sd_property *out) {
    sd_text text = {.arena = l->arena}, spelt = text;
    sd_span start = block->keyword->span;
    *out = (sd_property){.kind = SD_LTL,
                         .name = block->name ? block->name->text : NULL,
                         .span = {start.source, start.line, 0, start.line}};
    if (!out->name)
        SD_TRY(sd_format(l->arena, &out->name, "ltl_%u", l->unnamed_formulas++));
    sd_text_printf(&text, "ltl %s", out->name);
    add_block(&text, block->formula);
    SD_TRY(sd_text_finish(&text, &out->text));
    SD_TRY(keep_refusal(
        l, sd_pml_translate_ltl(l->arena, l->model, &l->program->text, block->formula, &out->argument, &l->err), out));
    if (!out->refusal)
        return SD_OK;
    sd_pml_spell(&spelt, block->formula);
    return sd_text_finish(&spelt, &out->argument);
}

/* ---- Never claims ---- */

/* Spin counts the named ones too when it names one, though not so for formulas. */
static sd_status state_never(lister *l, pml_process *claim, sd_property *out) {
    *out = (sd_property){.kind = SD_CLAIM, .name = claim->name, .span = claim->declared->span};
    if (!out->name)
        SD_TRY(sd_format(l->arena, &out->name, "never_%u", claim->number));
    SD_TRY(sd_format(l->arena, &out->text, "never claim %s", out->name));
    sd_status status = sd_pml_find_flow(l->arena, claim, &l->err);
    if (status == SD_OK)
        status = sd_pml_never_automaton(l->arena, (const pml_model *)l->model, claim, &out->claim, &l->err);
    return keep_refusal(l, status, out);
}

/* ---- The list ---- */

static bool has_accept_label(const pml_program *program) {
    for (size_t p = 0; p < program->processes.count; p++)
        for (size_t place = 0; place < program->processes.at[p]->places.count; place++)
            if (program->processes.at[p]->places.at[place].marks & PML_MARK_ACCEPT)
                return true;
    return false;
}

sd_status sd_pml_list_assertions(sd_arena *arena, const pml_program *program, sd_model *model) {
    lister l = {.arena = arena, .program = program, .model = model};
    size_t formulas = program->formulas.count, claims = program->claims.count;
    bool with_acceptance = has_accept_label(program);
    sd_property *properties;
    SD_TRY(SD_NEW(arena, properties, formulas + claims));
    for (size_t f = 0, c = 0; f + c < formulas + claims;) {
        sd_property *next = &properties[f + c];
        if (c == claims || (f < formulas && program->formulas.at[f].keyword < program->claims.at[c]->header.first))
            SD_TRY(state_formula(&l, &program->formulas.at[f++], next));
        else
            SD_TRY(state_never(&l, program->claims.at[c++], next));
        next->with_acceptance = with_acceptance;
    }
    model->moves_assert = true;
    model->assertions = properties;
    model->assertion_count = (uint32_t)(formulas + claims);
    return SD_OK;
}
