/* Scopes, and the labels and processes that may be named before they are defined. */
#include "base/ids.h"
#include "lang/promela/read/parser.h"

/* ---- Scopes ---- */

pml_meaning sd_pml_meaning(const pml_parser *p, const sd_token *name) {
    uint32_t id = name->kind == SD_TOKEN_NAME ? sd_interner_find_text(&p->names->ids, name->text) : SD_NONE;
    return id == SD_NONE ? (pml_meaning){0} : p->names->meanings.at[id];
}

sd_status sd_pml_declare(pml_parser *p, const sd_token *name, bool is_global, pml_meaning meaning) {
    pml_names *names = p->names;
    uint32_t id;
    if (sd_pml_is_keyword(name))
        return pml_refuse(p, name, "'%s' is a keyword, and cannot be declared", name->text);
    SD_TRY(sd_intern_text(&names->ids, name->text, &id));
    if (id == names->meanings.count)
        SD_TRY(SD_PUSH(p->arena, names->meanings, (pml_meaning){0}));
    pml_meaning *known = &names->meanings.at[id];
    meaning.declared = name;
    meaning.scope = is_global ? NULL : p->scope;
    if (known->declared && (is_global || known->scope == meaning.scope || known->mtype)) {
        sd_error_at(p->tokens.err, name->span, "'%s' is already declared", name->text);
        sd_error_note(p->tokens.err, "its first declaration is at %s:%u", known->declared->span.source->name,
                      known->declared->span.line);
        return SD_BAD_INPUT;
    }
    if (meaning.scope)
        SD_TRY(SD_PUSH(p->arena, p->scope->declared, (pml_hidden_name){id, *known}));
    *known = meaning;
    return SD_OK;
}

sd_status sd_pml_open_scope(pml_parser *p) {
    pml_scope *scope;
    SD_TRY(SD_NEW(p->arena, scope, 1));
    scope->outer = p->scope;
    p->scope = scope;
    return SD_OK;
}

void sd_pml_close_scope(pml_parser *p) {
    for (size_t i = 0; i < p->scope->declared.count; i++)
        p->names->meanings.at[p->scope->declared.at[i].id] = p->scope->declared.at[i].outer;
    p->scope = p->scope->outer;
}

sd_status sd_pml_unknown_name(const pml_parser *p, const sd_token *name, const char *what) {
    sd_suggestion suggestion = {.typed = name->text};
    const pml_text *text = &p->program->text;
    for (size_t i = 0; i < p->names->meanings.count; i++)
        if (p->names->meanings.at[i].declared)
            sd_suggest(&suggestion, p->names->meanings.at[i].declared->text);
    for (size_t i = 0; i < text->macros.count; i++)
        sd_suggest(&suggestion, text->macros.at[i].name);
    sd_error_at(p->tokens.err, name->span, "there is no %s '%s'", what, name->text);
    if (!sd_same_text(suggestion.best, name->text))
        sd_error_suggest(p->tokens.err, &suggestion);
    return SD_BAD_INPUT;
}

/* ---- Labels ---- */

const pml_label *sd_pml_find_label(const pml_process *process, const char *name) {
    for (size_t i = 0; i < process->labels.count; i++)
        if (strcmp(process->labels.at[i].name->text, name) == 0)
            return &process->labels.at[i];
    return NULL;
}

sd_status sd_pml_add_label(pml_parser *p, const sd_token *name, pml_node *node) {
    node->label = name;
    node->marks |= sd_starts_with(name->text, "end")        ? PML_MARK_END
                   : sd_starts_with(name->text, "accept")   ? PML_MARK_ACCEPT
                   : sd_starts_with(name->text, "progress") ? PML_MARK_PROGRESS
                                                            : 0;
    return SD_PUSH(p->arena, p->process->labels, (pml_label){name, node, p->scope, false});
}

static sd_status unknown_label(const pml_parser *p, const pml_process *process, const sd_token *name) {
    sd_suggestion suggestion = {.typed = name->text};
    for (size_t i = 0; i < process->labels.count; i++)
        sd_suggest(&suggestion, process->labels.at[i].name->text);
    sd_error_at(p->tokens.err, name->span, "%s has no label '%s'", process->name ? process->name : "the claim",
                name->text);
    sd_error_suggest(p->tokens.err, &suggestion);
    return SD_BAD_INPUT;
}

static sd_status key_label(sd_interner *keys, const sd_token *name, const pml_scope *scope, uint32_t *id) {
    uint32_t text;
    SD_TRY(sd_intern_text(keys, name->text, &text));
    const uintptr_t key[] = {text, (uintptr_t)scope};
    return sd_intern(keys, key, sizeof key, id);
}

/* A jump goes to the label of the nearest block around it that has one, so each call of an inline has its own. Failing
 * that, it goes into any block. */
sd_status sd_pml_resolve_gotos(pml_parser *p) {
    SD_SCRATCH(scratch);
    sd_interner keys = {.arena = &scratch};
    sd_ids label_of = {0}; /* by key; that without a scope has the last label of the name */
    const pml_process *process = p->process;
    for (uint32_t i = 0, id; i < process->labels.count; i++) {
        const pml_label *label = &process->labels.at[i];
        SD_TRY(key_label(&keys, label->name, label->scope, &id));
        SD_TRY(sd_ids_cover(&scratch, &label_of, id));
        if (label_of.at[id] != SD_NONE)
            return pml_refuse(p, label->name, "there is another label '%s', on line %u", label->name->text,
                              process->labels.at[label_of.at[id]].name->span.line);
        label_of.at[id] = i;
        SD_TRY(key_label(&keys, label->name, NULL, &id));
        SD_TRY(sd_ids_cover(&scratch, &label_of, id));
        label_of.at[id] = i;
    }
    for (size_t i = 0; i < p->gotos.count; i++) {
        const pml_goto *jump = &p->gotos.at[i];
        uint32_t id;
        for (const pml_scope *scope = jump->scope;; scope = scope->outer) {
            SD_TRY(key_label(&keys, jump->label, scope, &id));
            SD_TRY(sd_ids_cover(&scratch, &label_of, id));
            if (label_of.at[id] != SD_NONE || !scope)
                break;
        }
        if (label_of.at[id] == SD_NONE)
            return unknown_label(p, process, jump->label);
        process->labels.at[label_of.at[id]].is_named = true;
        jump->node->jump = process->labels.at[label_of.at[id]].node;
    }
    p->gotos.count = 0;
    return SD_OK;
}

/* ---- Other processes ---- */

sd_status sd_pml_check_references(pml_parser *p) {
    for (size_t i = 0; i < p->references.count; i++) {
        const pml_expr *e = p->references.at[i];
        if (e->kind == PML_AT && !sd_pml_find_label(e->process, e->name->text))
            return unknown_label(p, e->process, e->name);
        for (size_t l = 0; e->kind == PML_AT && l < e->process->labels.count; l++)
            e->process->labels.at[l].is_named |= strcmp(e->process->labels.at[l].name->text, e->name->text) == 0;
        if (e->kind == PML_START && e->operands.count != e->process->arguments.count)
            return pml_refuse(p, e->text.first, "%s takes %zu value%s, but is given %zu", e->process->name,
                              e->process->arguments.count, sd_plural(e->process->arguments.count), e->operands.count);
    }
    return SD_OK;
}
