/* Files and their directives. */
#include "lang/promela/text/preprocess.h"

#include "base/locate.h"
#include "base/text.h"
#include "lang/promela/text/condition.h"
#include "lang/promela/text/tokens.h"

#include <stdlib.h>
#include <sys/stat.h>

typedef struct {
    pp_tokens tokens;
    bool is_once; /* it has `#pragma once` */
} file;

typedef struct {
    sd_arena *arena;
    pp_state state;
    pml_text *text;
    pp_tokens expanded;
    sd_interner file_names;
    SD_VEC(file) files;                  /* as text->sources */
    SD_VEC(const pp_definition *) given; /* by -D */
    uint32_t depth;                      /* of includes */
    const sd_observer *observer;
    sd_error *err;
} preprocessor;

/* An #if whose #endif is still to come. */
typedef struct {
    const pp_token *directive;
    bool is_taken;  /* the text of its current branch counts */
    bool is_closed; /* no later branch can be taken */
    bool has_else;
} conditional;

/* One pass through a file. */
typedef struct {
    preprocessor *p;
    uint32_t file;
    SD_VEC(conditional) open;
} inclusion;

/* A line that starts with `#`. */
typedef struct {
    const pp_token *name;
    pp_range rest;
    sd_span span;
} directive;

static bool has_next(const directive *d, pp_kind kind) {
    return d->rest.next < d->rest.end && d->rest.next->kind == kind;
}

static sd_status expect_name(preprocessor *p, const directive *d) {
    if (has_next(d, PP_NAME))
        return SD_OK;
    return sd_fail_at(p->err, SD_BAD_INPUT, d->span, "expected a macro's name after #%s", d->name->text);
}

/* ---- Macros ---- */

static sd_status bind(preprocessor *p, const char *name, const pp_definition *definition) {
    struct pml_definitions *all = p->text->in_force;
    uint32_t id;
    SD_TRY(sd_intern_text(&all->names, name, &id));
    if (id == all->by_name.count)
        return SD_PUSH(p->arena, all->by_name, definition);
    all->by_name.at[id] = definition;
    return SD_OK;
}

static sd_status add_macro(preprocessor *p, pp_definition *definition) {
    definition->number = (uint32_t)p->text->macros.count;
    SD_TRY(SD_PUSH(p->arena, p->text->macros, definition->macro));
    return bind(p, definition->macro.name, definition);
}

/* The last -D of this name, or NULL. */
static const pp_definition *given_as(const preprocessor *p, const char *name) {
    for (size_t i = p->given.count; i--;)
        if (!strcmp(p->given.at[i]->macro.name, name))
            return p->given.at[i];
    return NULL;
}

static sd_status define(preprocessor *p, const directive *d) {
    pp_definition *definition;
    SD_TRY(expect_name(p, d));
    SD_TRY(sd_pp_read_definition(p->arena, d->rest, &definition, p->err));
    const char *name = definition->macro.name;
    const pp_definition *given = given_as(p, name), *earlier = sd_pp_find(p->text->in_force, name);
    if (given && !p->text->macros.at[given->number].span.source) {
        p->text->macros.at[given->number].span = d->span;
        return bind(p, name, given);
    }
    if (given)
        *definition = *given;
    definition->macro.span = d->span;
    if (earlier && strcmp(earlier->macro.body, definition->macro.body) != 0) {
        sd_error text;
        sd_error_at(&text, d->rest.next->span, "the macro '%s' is defined again, differently", name);
        sd_error_note(&text, "its earlier definition is at %s:%u", earlier->macro.span.source->name,
                      earlier->macro.span.line);
        sd_warn(p->observer, SD_WARN_MODEL_TEXT, &text);
    }
    return add_macro(p, definition);
}

/* `-D NAME=VALUE` is `#define NAME VALUE`, and the value is 1 if there is none. */
static sd_status read_given(preprocessor *p, const char *option) {
    int length = (int)strcspn(option, "=");
    const char *line;
    const sd_source *source;
    pp_tokens tokens;
    pp_definition *definition;
    SD_TRY(sd_format(p->arena, &line, "%.*s %s", length, option, option[length] ? option + length + 1 : "1"));
    SD_TRY(sd_source_of_text(p->arena, "-D", line, &source));
    SD_TRY(sd_pp_scan(p->state.scratch, &p->state.texts, source, PML_MAX_TOKENS, &tokens, p->err));
    if (!sd_word_size(option) || !strchr("=(", option[sd_word_size(option)]))
        return sd_fail(p->err, SD_BAD_INPUT, NULL, "-D %s: expected NAME or NAME=VALUE", option);
    SD_TRY(sd_pp_read_definition(p->arena, pp_range_of(&tokens), &definition, p->err));
    if (given_as(p, definition->macro.name))
        return SD_OK; /* a later one, which was read first, outranks it */
    SD_TRY(SD_PUSH(p->state.scratch, p->given, definition));
    return add_macro(p, definition);
}

static sd_status check_mentioned(const preprocessor *p, const pp_definition *given) {
    if (given->number < p->state.calls.count && p->state.calls.at[given->number])
        return SD_OK;
    sd_suggestion suggestion = {.typed = given->macro.name};
    for (size_t f = 0; f < p->files.count; f++)
        for (size_t i = 0; i < p->files.at[f].tokens.count; i++)
            if (sd_pp_is(&p->files.at[f].tokens.at[i], given->macro.name))
                return SD_OK;
    for (size_t f = 0; f < p->files.count; f++) {
        bool is_in_directive = false;
        for (size_t i = 0; i < p->files.at[f].tokens.count; i++) {
            const pp_token *token = &p->files.at[f].tokens.at[i];
            if (token->starts_line)
                is_in_directive = sd_pp_is(token, "#");
            else if (is_in_directive && token->kind == PP_NAME && !token[-1].starts_line)
                sd_suggest(&suggestion, token->text);
        }
    }
    sd_error_set(p->err, p->text->sources.at[0]->name, "-D %s: the model never mentions '%s'", suggestion.typed,
                 suggestion.typed);
    sd_error_suggest(p->err, &suggestion);
    return SD_BAD_INPUT;
}

/* ---- Conditionals ---- */

static bool is_skipping(const inclusion *in) {
    return in->open.count && !in->open.at[in->open.count - 1].is_taken;
}

static bool is_one_of(const pp_token *name, const char *a, const char *b, const char *c) {
    return sd_pp_is(name, a) || sd_pp_is(name, b) || sd_pp_is(name, c);
}

/* Whether the condition of an #if, an #elifdef or the like holds. */
static sd_status test(preprocessor *p, const directive *d, bool *holds) {
    if (strstr(d->name->text, "def")) {
        SD_TRY(expect_name(p, d));
        *holds = !sd_pp_find(p->text->in_force, d->rest.next->text) == (strstr(d->name->text, "ndef") != NULL);
        return SD_OK;
    }
    pp_tokens tokens = {0};
    SD_TRY(sd_pp_expand(&p->state, (pp_input){.tokens = d->rest, .is_condition = true}, &tokens));
    SD_TRY(sd_pp_evaluate(pp_range_of(&tokens), d->name, holds, p->err));
    sd_release(p->state.scratch, tokens.at);
    return SD_OK;
}

static sd_status enter_branch(inclusion *in, const directive *d) {
    if (!in->open.count)
        return sd_fail_at(in->p->err, SD_BAD_INPUT, d->span, "this #%s belongs to no #if", d->name->text);
    conditional *top = &in->open.at[in->open.count - 1];
    if (sd_pp_is(d->name, "endif")) {
        in->open.count--;
        return SD_OK;
    }
    if (top->has_else)
        return sd_fail_at(in->p->err, SD_BAD_INPUT, d->span, "the #%s of line %u already has an #else",
                          top->directive->text, top->directive->span.line);
    top->has_else = sd_pp_is(d->name, "else");
    top->is_taken = !top->is_closed;
    if (top->is_taken && !top->has_else)
        SD_TRY(test(in->p, d, &top->is_taken));
    top->is_closed |= top->is_taken;
    return SD_OK;
}

/* ---- Includes ---- */

static sd_status add_file(preprocessor *p, const sd_source *source) {
    uint32_t id;
    file added = {0};
    SD_TRY(sd_intern_text(&p->file_names, source->name, &id));
    assert(id == p->files.count);
    SD_TRY(sd_pp_scan(p->state.scratch, &p->state.texts, source, PML_MAX_TOKENS, &added.tokens, p->err));
    SD_TRY(SD_PUSH(p->arena, p->text->sources, source));
    return SD_PUSH(p->state.scratch, p->files, added);
}

static sd_status open_file(preprocessor *p, const char *name, sd_span where) {
    struct stat about;
    if (!strcmp(name, "-") || (stat(name, &about) == 0 && !S_ISREG(about.st_mode)))
        return sd_fail_at(p->err, SD_BAD_INPUT, where, "cannot include '%s': it is not a regular file", name);
    const sd_source *source;
    sd_status status = sd_source_fetch(p->arena, name, p->observer, &source, p->err);
    if (status != SD_IO_ERROR)
        return status == SD_OK ? add_file(p, source) : status;
    sd_error cause = *p->err;
    return sd_fail_at(p->err, SD_BAD_INPUT, where, "cannot include '%s': %s", name, cause.message);
}

static sd_status read_file(preprocessor *p, uint32_t id, sd_span where);

static sd_status include(inclusion *in, const directive *d) {
    SD_SCRATCH(scratch);
    preprocessor *p = in->p;
    pp_tokens words = {0};
    SD_TRY(sd_pp_expand(&p->state, (pp_input){.tokens = d->rest}, &words));
    const char *quoted = words.count ? words.at[0].text : "", *path, *name;
    sd_release(p->state.scratch, words.at);
    size_t size = strlen(quoted);
    if (size < 3 || quoted[0] != '"' || quoted[size - 1] != '"')
        return sd_fail_at(p->err, SD_BAD_INPUT, d->span, "expected a file's name in double quotes%s",
                          quoted[0] == '<' ? ", since a C compiler's own headers are not read" : "");
    if (p->depth == PML_MAX_INCLUDE_DEPTH)
        return sd_fail_at(p->err, SD_BAD_INPUT, d->span, "includes are nested more than %d deep",
                          PML_MAX_INCLUDE_DEPTH);
    SD_TRY(sd_format(&scratch, &path, "%.*s", (int)size - 2, quoted + 1));
    SD_TRY(sd_source_beside(&scratch, p->text->sources.at[in->file]->name, path, &name));
    if (sd_interner_find_text(&p->file_names, name) == SD_NONE) {
        SD_TRY(sd_format(p->arena, &name, "%s", name));
        SD_TRY(open_file(p, name, d->rest.next->span));
    }
    uint32_t id = sd_interner_find_text(&p->file_names, name);
    return p->files.at[id].is_once ? SD_OK : read_file(p, id, d->span);
}

/* ---- Directives ---- */

/* #error and #warning */
static sd_status report(preprocessor *p, const directive *d) {
    SD_SCRATCH(scratch);
    sd_text words = {.arena = &scratch};
    for (const pp_token *token = d->name; token < d->rest.end; token++)
        sd_text_printf(&words, "%s%s", token == d->name ? "#" : token->after_blank ? " " : "", token->text);
    const char *message;
    SD_TRY(sd_text_finish(&words, &message));
    if (sd_pp_is(d->name, "error"))
        return sd_fail_at(p->err, SD_BAD_INPUT, d->span, "%s", message);
    sd_error text;
    sd_error_at(&text, d->span, "%s", message);
    sd_warn(p->observer, SD_WARN_MODEL_TEXT, &text);
    return SD_OK;
}

/* This changes only __LINE__. Messages and traces keep to the lines that the user can open. */
static sd_status set_line(preprocessor *p, const directive *d, pp_range words) {
    pp_tokens number = {0};
    SD_TRY(sd_pp_expand(&p->state, (pp_input){.tokens = words}, &number));
    if (!number.count || !sd_is_digit(number.at[0].text[0]))
        return sd_fail_at(p->err, SD_BAD_INPUT, d->span, "expected a number after #line");
    p->state.line_shift = (int64_t)(uint32_t)strtoul(number.at[0].text, NULL, 10) - d->span.last_line - 1;
    sd_release(p->state.scratch, number.at);
    return SD_OK;
}

static sd_status refuse_directive(preprocessor *p, const directive *d) {
    static const char *const known[] = {"define", "undef", "include", "if",      "ifdef", "ifndef", "elif",
                                        "else",   "endif", "error",   "warning", "line",  "pragma"};
    sd_suggestion suggestion = {.typed = d->name->text};
    for (size_t i = 0; i < SD_LENGTH(known); i++)
        sd_suggest(&suggestion, known[i]);
    sd_error_at(p->err, d->span, "there is no directive '#%s'", sd_clip(d->name->text, 60).text);
    sd_error_suggest(p->err, &suggestion);
    return SD_BAD_INPUT;
}

static sd_status obey(inclusion *in, directive *d, bool is_in_call) {
    preprocessor *p = in->p;
    const pp_token *name = d->name;
    bool opens = is_one_of(name, "if", "ifdef", "ifndef");
    if (opens)
        SD_TRY(SD_PUSH(p->state.scratch, in->open, (conditional){.directive = name, .is_closed = is_skipping(in)}));
    if (opens || is_one_of(name, "elif", "elifdef", "elifndef") || sd_pp_is(name, "else") || sd_pp_is(name, "endif"))
        return enter_branch(in, d);
    if (is_skipping(in))
        return SD_OK;
    if (sd_pp_is(name, "define"))
        return define(p, d);
    if (sd_pp_is(name, "undef")) {
        SD_TRY(expect_name(p, d));
        return bind(p, d->rest.next->text, NULL);
    }
    if (sd_pp_is(name, "include") && is_in_call)
        return sd_fail_at(p->err, SD_BAD_INPUT, d->span, "an #include cannot stand in a macro's arguments");
    if (sd_pp_is(name, "include"))
        return include(in, d);
    if (sd_pp_is(name, "error") || sd_pp_is(name, "warning"))
        return report(p, d);
    if (sd_pp_is(name, "line") || name->kind == PP_NUMBER)
        return set_line(p, d, (pp_range){name->kind == PP_NUMBER ? name : name + 1, d->rest.end});
    if (sd_pp_is(name, "pragma") && sd_pp_accept(&d->rest, "once"))
        p->files.at[in->file].is_once = true;
    return is_one_of(name, "pragma", "ident", "sccs") ? SD_OK : refuse_directive(p, d);
}

/* Reads the directive at the start of `rest`, and then lines for as long as they are skipped. */
static sd_status pass_directive(void *context, pp_range *rest, bool is_in_call) {
    inclusion *in = context;
    do {
        const pp_token *first = rest->next++;
        while (rest->next < rest->end && !rest->next->starts_line)
            rest->next++;
        if (sd_pp_is(first, "#") && first + 1 < rest->next) {
            directive d = {first + 1, {first + 2, rest->next}, first->span};
            d.span.last_line = rest->next[-1].span.line;
            SD_TRY(obey(in, &d, is_in_call));
        }
    } while (rest->next < rest->end && is_skipping(in));
    return SD_OK;
}

static sd_status read_file(preprocessor *p, uint32_t id, sd_span where) {
    inclusion in = {.p = p, .file = id};
    pp_range tokens = pp_range_of(&p->files.at[id].tokens);
    int64_t line_shift = p->state.line_shift;
    SD_TRY(sd_pp_spend(&p->state, tokens, where));
    p->state.line_shift = 0;
    p->depth++;
    SD_TRY(sd_pp_expand(&p->state, (pp_input){tokens, .directive = pass_directive, .context = &in}, &p->expanded));
    p->depth--;
    p->state.line_shift = line_shift;
    if (in.open.count) {
        const pp_token *open = in.open.at[in.open.count - 1].directive;
        return sd_fail_at(p->err, SD_BAD_INPUT, open[-1].span, "this #%s has no #endif", open->text);
    }
    sd_release(p->state.scratch, in.open.at);
    return SD_OK;
}

sd_status sd_pml_preprocess(sd_arena *arena, const sd_source *source, sd_names defines, const sd_observer *observer,
                            pml_text *out, sd_error *err) {
    SD_SCRATCH(scratch);
    *out = (pml_text){0};
    SD_TRY(SD_NEW(arena, out->in_force, 1));
    out->in_force->names.arena = arena;
    preprocessor p = {
        .arena = arena,
        .state = {.scratch = &scratch, .texts = {.arena = arena}, .definitions = out->in_force, .err = err},
        .text = out,
        .file_names = {.arena = &scratch},
        .observer = observer,
        .err = err};
    for (size_t i = defines.count; i--;)
        SD_TRY(read_given(&p, defines.at[i]));
    SD_TRY(add_file(&p, source));
    SD_TRY(read_file(&p, 0, (sd_span){source, 1, 0, 1}));
    for (size_t i = 0; i < p.given.count; i++)
        SD_TRY(check_mentioned(&p, p.given.at[i]));
    return sd_pp_to_promela(arena, &p.state, &p.expanded, source, observer, &out->expanded);
}

sd_status sd_pml_expand(sd_arena *arena, const pml_text *text, const sd_source *source, pml_tokens *out,
                        sd_error *err) {
    SD_SCRATCH(scratch);
    pp_state state = {.scratch = &scratch, .texts = {.arena = arena}, .definitions = text->in_force, .err = err};
    pp_tokens written, expanded = {0};
    SD_TRY(sd_pp_scan(&scratch, &state.texts, source, PML_MAX_TOKENS, &written, err));
    SD_TRY(sd_pp_spend(&state, pp_range_of(&written), (sd_span){source, 1, 0, 1}));
    SD_TRY(sd_pp_expand(&state, (pp_input){.tokens = pp_range_of(&written)}, &expanded));
    return sd_pp_to_promela(arena, &state, &expanded, source, NULL, out);
}
