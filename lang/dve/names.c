/* DVE's names: declaring them, finding them, and the operands that they make. A process has a scope for its
 * variables and constants, and another for its locations; all else shares the global one. */
#include "lang/dve/system.h"

#include <stdio.h>
#include <string.h>

static const char *const kind_names[] = {"constant", "variable", "channel", "process", "state"};

static const char *const keywords[] = {"accept",  "and",      "assert", "async", "byte",   "channel", "commit", "const",
                                       "effect",  "false",    "guard",  "imply", "init",   "int",     "not",    "or",
                                       "process", "property", "state",  "sync",  "system", "trans",   "true"};

static bool is_name(const sd_token *token) {
    for (size_t i = 0; i < SD_LENGTH(keywords); i++)
        if (sd_token_is(token, keywords[i]))
            return false;
    return token->kind == SD_TOKEN_NAME;
}

sd_status sd_dve_no_keyword(const sd_tokens *tokens, const char *what) {
    sd_suggestion suggestion = {.typed = tokens->next->text};
    for (size_t i = 0; is_name(tokens->next) && i < SD_LENGTH(keywords); i++)
        if (strstr(what, keywords[i]))
            sd_suggest(&suggestion, keywords[i]);
    sd_error_unexpected(tokens, what);
    sd_error_suggest(tokens->err, &suggestion);
    return SD_BAD_INPUT;
}

typedef struct {
    char text[2 * SD_MAX_NAME_LENGTH + 2];
} key;

static const char *key_of(key *k, const sd_dve_symbol *process, bool is_location, const char *name) {
    snprintf(k->text, sizeof k->text, "%s%c%s", process ? process->name->text : "", is_location ? '.' : '>', name);
    return k->text;
}

/* Out of line, to keep the key off the stack of the parser's recursion. */
__attribute__((noinline)) static sd_dve_symbol *find(const sd_dve_system *system, const sd_dve_symbol *process,
                                                     bool is_location, const sd_token *name) {
    uint32_t id = sd_interner_find_text(&system->keys, key_of(&(key){0}, process, is_location, name->text));
    return id == SD_NONE ? NULL : system->symbols.at[id];
}

sd_status sd_dve_declare(sd_arena *arena, sd_dve_system *system, sd_dve_symbol shape, sd_dve_symbol **out,
                         sd_error *err) {
    const sd_token *name = shape.name;
    if (!is_name(name))
        return sd_fail_at(err, SD_BAD_INPUT, name->span, "expected a %s's name, found the keyword '%s'",
                          kind_names[shape.kind], name->text);
    uint32_t id;
    SD_TRY(sd_intern_text(&system->keys, key_of(&(key){0}, shape.process, shape.kind == SD_DVE_LOCATION, name->text),
                          &id));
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

/* Adds the nearest name of these kinds that `process` declares or, if asked, that is global. */
static sd_status suggest(const sd_dve_scope *scope, const sd_token *name, unsigned kinds, const sd_dve_symbol *process,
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

enum { DATA = 1 << SD_DVE_CONSTANT | 1 << SD_DVE_VARIABLE };

static sd_status no_member(const sd_dve_scope *scope, const sd_dve_symbol *process, const sd_token *name,
                           sd_dve_kind kind, unsigned near) {
    sd_error_at(scope->parser.factory.err, name->span, "process %s has no %s '%s'", process->name->text,
                kind_names[kind], name->text);
    return suggest(scope, name, near, process, false);
}

sd_status sd_dve_read_name(sd_dve_scope *scope, sd_dve_kind kind, sd_dve_symbol **out) {
    sd_tokens *tokens = &scope->parser.tokens;
    const sd_token *name = tokens->next;
    if (!is_name(name))
        return sd_unexpected(tokens, kind == SD_DVE_LOCATION ? "a state's name" : "a name");
    tokens->next++;
    bool is_location = kind == SD_DVE_LOCATION;
    *out = find(scope->system, is_location ? scope->process : NULL, is_location, name);
    if (*out && (*out)->kind == kind)
        return SD_OK;
    if (*out)
        return sd_fail_at(tokens->err, SD_BAD_INPUT, name->span, "'%s' is a %s, not a %s", name->text,
                          kind_names[(*out)->kind], kind_names[kind]);
    if (is_location)
        return no_member(scope, scope->process, name, kind, 1U << kind);
    sd_error_at(tokens->err, name->span, "there is no %s '%s'", kind_names[kind], name->text);
    return suggest(scope, name, 1U << kind, NULL, false);
}

/* ---- Operands ---- */

/* The fewest rules that lead from each location of a process to this one, or the number of locations if there is no
 * way. */
static sd_status distances_to(sd_arena *arena, const sd_dve_system *system, const sd_dve_symbol *location,
                              const uint32_t **out) {
    uint32_t *distances, count = (uint32_t)location->process->locations.count;
    SD_TRY(SD_NEW(arena, distances, count));
    for (uint32_t l = 0; l < count; l++)
        distances[l] = l == location->number ? 0 : count;
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t r = system->rules.count; r--;) {
            const sd_dve_rule *rule = &system->rules.at[r];
            if (rule->process == location->process && distances[rule->to->number] + 1 < distances[rule->from->number]) {
                distances[rule->from->number] = distances[rule->to->number] + 1;
                changed = true;
            }
        }
    }
    *out = distances;
    return SD_OK;
}

static sd_status location_operand(sd_dve_scope *scope, const sd_dve_symbol *location, sd_span span,
                                  const sd_expr **out) {
    sd_expr shape = {.op = SD_OP_AT,
                     .variable = &location->process->variable,
                     .value = (int32_t)location->number,
                     .name = location->name->text,
                     .span = span};
    if (scope->with_distances)
        SD_TRY(distances_to(scope->parser.factory.arena, scope->system, location, &shape.distances));
    return sd_expr_new(&scope->parser.factory, shape, out);
}

static sd_status data_operand(sd_parser *p, const sd_dve_symbol *symbol, sd_span span, const sd_expr **out) {
    const char *name = symbol->name->text;
    bool indexed = sd_accept(&p->tokens, "[");
    if (indexed && !symbol->variable.length)
        return sd_fail_at(p->factory.err, SD_BAD_INPUT, span, "'%s' is not an array", name);
    if (!symbol->variable.length && symbol->kind == SD_DVE_CONSTANT)
        return sd_expr_constant(&p->factory, SD_TYPE_INT, symbol->values[0], span, out);
    SD_TRY(sd_expr_variable(&p->factory, &symbol->variable, span, out));
    if (!symbol->variable.length)
        return SD_OK;
    /* As in DiVinE, an array without an index is its first cell. BEEM's train-gate relies on that. */
    const sd_expr *index;
    SD_TRY(indexed ? sd_parse_expression(p, &index) : sd_expr_constant(&p->factory, SD_TYPE_INT, 0, span, &index));
    SD_TRY(indexed ? sd_expect(&p->tokens, "]") : SD_OK);
    if (symbol->kind == SD_DVE_CONSTANT && !index->has_state) {
        const sd_expr *cell;
        SD_TRY(sd_expr_fold(&p->factory, index, NULL, &cell));
        if (cell->op == SD_OP_CONSTANT && (uint32_t)cell->value < symbol->variable.length)
            return sd_expr_constant(&p->factory, SD_TYPE_INT, symbol->values[cell->value], span, out);
    }
    return sd_expr_apply(&p->factory, SD_OP_INDEX, *out, index, span, out);
}

/* `P.busy` or `P->x`; also `P.x`, since that is how x is shown. */
static sd_status member_operand(sd_dve_scope *scope, const sd_expr **out) {
    sd_tokens *tokens = &scope->parser.tokens;
    sd_span span = tokens->next->span;
    sd_dve_symbol *process;
    SD_TRY(sd_dve_read_name(scope, SD_DVE_PROCESS, &process));
    if (process == scope->system->property)
        return sd_fail_at(tokens->err, SD_BAD_INPUT, span, "%s is the property process, which nothing can observe",
                          process->name->text);
    bool dotted = sd_token_is(tokens->next++, ".");
    const sd_token *name;
    SD_TRY(sd_expect_name(tokens, dotted ? "a state's name" : "a variable's name", &name));
    const sd_dve_symbol *member = dotted ? find(scope->system, process, true, name) : NULL;
    if (member)
        return location_operand(scope, member, span, out);
    if ((member = find(scope->system, process, false, name)))
        return data_operand(&scope->parser, member, span, out);
    return no_member(scope, process, name, dotted ? SD_DVE_LOCATION : SD_DVE_VARIABLE,
                     DATA | (unsigned)dotted << SD_DVE_LOCATION);
}

static sd_status undeclared(const sd_dve_scope *scope, const sd_token *name) {
    sd_error *err = scope->parser.factory.err;
    sd_error_at(err, name->span, "there is no variable or constant '%s'", name->text);
    for (size_t i = 0; i < scope->system->symbols.count; i++) {
        const sd_dve_symbol *s = scope->system->symbols.at[i];
        if (s->process && s->process != scope->system->property && !strcmp(s->name->text, name->text)) {
            sd_error_note(err, "did you mean '%s%s%s'?", s->variable.owner, s->kind == SD_DVE_LOCATION ? "." : "->",
                          name->text);
            return SD_BAD_INPUT;
        }
    }
    return suggest(scope, name, DATA, scope->process, true);
}

static sd_status resolve(sd_parser *p, const sd_expr **out) {
    sd_dve_scope *scope = (sd_dve_scope *)p;
    const sd_token *name = p->tokens.next;
    if (!is_name(name))
        return sd_unexpected(&p->tokens, "an expression");
    if (sd_token_is(name + 1, ".") || sd_token_is(name + 1, "->"))
        return member_operand(scope, out);
    const sd_dve_symbol *symbol = find(scope->system, scope->process, false, name);
    if (!symbol && !(symbol = find(scope->system, NULL, false, name)))
        return undeclared(scope, name);
    if (symbol->kind == SD_DVE_PROCESS)
        return sd_fail_at(p->factory.err, SD_BAD_INPUT, name->span, "'%s' is a process; write %s.STATE or %s->VARIABLE",
                          name->text, name->text, name->text);
    if (symbol->kind == SD_DVE_CHANNEL)
        return sd_fail_at(p->factory.err, SD_BAD_INPUT, name->span, "'%s' is a channel, which has no value",
                          name->text);
    if (!symbol->values)
        return sd_fail_at(p->factory.err, SD_BAD_INPUT, name->span, "'%s' is used in its own declaration", name->text);
    p->tokens.next++;
    return data_operand(p, symbol, name->span, out);
}

sd_dve_scope sd_dve_scope_of(sd_arena *arena, const sd_dve_system *system, sd_error *err) {
    return (sd_dve_scope){.parser = {.factory = {.arena = arena, .err = err}, .resolve = resolve}, .system = system};
}
