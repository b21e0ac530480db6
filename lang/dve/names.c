/* DVE's names: declaring them and finding them. A process has a scope for its variables, constants and channels, which
 * hide the global ones, and another for its locations. */
#include "lang/dve/system.h"

#include <stdio.h>
#include <string.h>

static const char *const kind_names[] = {"constant", "variable",   "channel",          "process",
                                         "state",    "expression", "process template", "formula"};

/* `input`, `expression`, `key`, `for` and `ltl` are keywords only where no name can stand. */
static const char *const keywords[] = {"accept",  "and",      "assert", "async", "byte",   "channel", "commit", "const",
                                       "effect",  "false",    "guard",  "imply", "init",   "int",     "not",    "or",
                                       "process", "property", "state",  "sync",  "system", "trans",   "true"};

bool sd_dve_is_name(const sd_token *token) {
    for (size_t i = 0; i < SD_LENGTH(keywords); i++)
        if (sd_token_is(token, keywords[i]))
            return false;
    return token->kind == SD_TOKEN_NAME;
}

sd_status sd_dve_no_keyword(const sd_tokens *tokens, const char *what) {
    sd_suggestion suggestion = {.typed = tokens->next->text};
    for (size_t i = 0; sd_dve_is_name(tokens->next) && i < SD_LENGTH(keywords); i++)
        if (strstr(what, keywords[i]))
            sd_suggest(&suggestion, keywords[i]);
    sd_error_unexpected(tokens, what);
    sd_error_suggest(tokens->err, &suggestion);
    return SD_BAD_INPUT;
}

typedef struct {
    char text[2 * SD_MAX_NAME_LENGTH + 4];
} key;

static const char *key_of(key *k, const sd_dve_symbol *process, sd_dve_kind kind, const char *name) {
    snprintf(k->text, sizeof k->text, "%s %u %s", process ? process->name->text : "", SD_MAX(kind, SD_DVE_PROCESS),
             name);
    return k->text;
}

/* Out of line, to keep the key off the stack of the parser's recursion. */
__attribute__((noinline)) sd_dve_symbol *sd_dve_find(const sd_dve_system *system, const sd_dve_symbol *process,
                                                     sd_dve_kind kind, const char *name) {
    uint32_t id = sd_interner_find_text(&system->keys, key_of(&(key){0}, process, kind, name));
    return id == SD_NONE ? NULL : system->symbols.at[id];
}

/* A macro sees the names of the process that uses it, as in DiVinE, but not an instance's parameters. */
sd_dve_symbol *sd_dve_find_visible(const sd_dve_scope *scope, sd_dve_kind kind, const char *name) {
    sd_dve_symbol *own = sd_dve_find(scope->system, scope->process, kind, name);
    bool is_hidden = own && own->kind == SD_DVE_CONSTANT && own->is_parameter && scope->frame && scope->frame->macro;
    return own && !is_hidden ? own : sd_dve_find(scope->system, NULL, kind, name);
}

sd_status sd_dve_declare(sd_arena *arena, sd_dve_system *system, sd_dve_symbol shape, sd_dve_symbol **out,
                         sd_error *err) {
    const sd_token *name = shape.name;
    if (!sd_dve_is_name(name))
        return sd_fail_at(err, SD_BAD_INPUT, name->span, "expected a %s's name, found the keyword '%s'",
                          kind_names[shape.kind], name->text);
    uint32_t id;
    SD_TRY(sd_intern_text(&system->keys, key_of(&(key){0}, shape.process, shape.kind, name->text), &id));
    if (id < system->symbols.count) {
        const sd_dve_symbol *earlier = system->symbols.at[id];
        return sd_fail_at(err, SD_BAD_INPUT, name->span, "'%s' is already declared, as a %s on line %u", name->text,
                          kind_names[earlier->kind], earlier->name->span.line);
    }
    shape.construct = SD_NONE;
    shape.variable = (sd_variable){.name = name->text,
                                   .owner = shape.process ? shape.process->name->text : NULL,
                                   .slot = SD_NONE,
                                   .type = SD_TYPE_INT};
    SD_TRY(SD_NEW(arena, *out, 1));
    **out = shape;
    return SD_PUSH(arena, system->symbols, *out);
}

sd_status sd_dve_suggest(const sd_dve_scope *scope, const sd_token *name, unsigned kinds, const sd_dve_symbol *process,
                         bool globals) {
    sd_suggestion suggestion = {.typed = name->text};
    for (size_t i = 0; i < scope->system->symbols.count; i++) {
        const sd_dve_symbol *symbol = scope->system->symbols.at[i];
        if (kinds >> symbol->kind & 1 && (symbol->process == process || (globals && !symbol->process)))
            sd_suggest(&suggestion, symbol->name->text);
    }
    sd_error_suggest(scope->parser.factory.err, &suggestion);
    return SD_BAD_INPUT;
}

sd_status sd_dve_look_up(const sd_dve_scope *scope, const sd_dve_symbol *process, sd_dve_kind kind,
                         const sd_token *name, sd_dve_symbol **out) {
    sd_error *err = scope->parser.factory.err;
    *out = sd_dve_find(scope->system, process, kind, name->text);
    if (*out && (*out)->kind == kind)
        return SD_OK;
    if (*out)
        return sd_fail_at(err, SD_BAD_INPUT, name->span, "'%s' is a %s, not a %s", name->text, kind_names[(*out)->kind],
                          kind_names[kind]);
    if (process)
        sd_error_at(err, name->span, "process %s has no %s '%s'", process->name->text, kind_names[kind], name->text);
    else
        sd_error_at(err, name->span, "there is no %s '%s'", kind_names[kind], name->text);
    sd_dve_suggest(scope, name, 1U << kind, process ? process : scope->process, !process);
    return SD_BAD_INPUT;
}

sd_status sd_dve_read_name(sd_dve_scope *scope, sd_dve_kind kind, sd_dve_symbol **out) {
    sd_tokens *tokens = &scope->parser.tokens;
    const sd_token *name = tokens->next;
    if (!sd_dve_is_name(name))
        return sd_unexpected(tokens, kind == SD_DVE_LOCATION ? "a state's name" : "a name");
    tokens->next++;
    bool is_own = kind == SD_DVE_LOCATION || sd_dve_find(scope->system, scope->process, kind, name->text);
    return sd_dve_look_up(scope, is_own ? scope->process : NULL, kind, name, out);
}
