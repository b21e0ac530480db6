/* The first pass: splits the sources into declarations and learns their names, without reading what they say. */
#include "base/locate.h"
#include "base/text.h"
#include "lang/csp/read/library.h"
#include "lang/csp/read/parser.h"

#include <string.h>
#include <sys/stat.h>

enum { MAX_SOURCES = 256 };

typedef struct {
    csp_spec *spec;
    csp_directives *directives;
    sd_interner files;    /* the names of those that were read */
    sd_interner replaced; /* the names that stand before a `=` in an expression */
    sd_error *err;
} outliner;

static const char *const symbols[] = {"|||", "[*]", "<->", "||", "[]", "<>", "->", "..", "|=", "/\\", "\\/", "&&",
                                      "==",  "!=",  "<=",  ">=", "++", "--", "(",  ")",  "[",  "]",   "{",   "}",
                                      ";",   ":",   ",",   ".",  "@",  "#",  "!",  "?",  "\\", "=",   "<",   ">",
                                      "+",   "-",   "*",   "/",  "%",  "&",  "|",  "^",  NULL};

sd_status sd_csp_lex(sd_arena *arena, const sd_source *source, sd_tokens *out, sd_error *err) {
    return sd_lex(arena, source, &(sd_lexicon){.symbols = symbols}, out, err);
}

/* The character of a bracket in `brackets`, or NULL. */
static const char *bracket_in(const char *brackets, const sd_token *token) {
    return token->kind == SD_TOKEN_SYMBOL && !token->text[1] ? strchr(brackets, token->text[0]) : NULL;
}

const sd_token *sd_csp_skip_brackets(const sd_token *open) {
    size_t depth = 0;
    const sd_token *token = open;
    for (; token->kind != SD_TOKEN_END && (depth || token == open); token++)
        depth = depth + (bracket_in("([{", token) != NULL) - (bracket_in(")]}", token) != NULL);
    return token;
}

/* Brackets are checked first, since one that is left open would hide the declarations after it. */
static sd_status check_brackets(const sd_token *token, sd_error *err) {
    static const char opening[] = "([{", closing[] = ")]}";
    const sd_token *open[SD_MAX_NESTING];
    size_t depth = 0;
    for (;; token++) {
        const char *closer = bracket_in(closing, token);
        if (bracket_in(opening, token)) {
            if (depth == SD_LENGTH(open))
                return sd_fail_at(err, SD_BAD_INPUT, token->span, "brackets are nested more than %s deep",
                                  sd_grouped(SD_MAX_NESTING).text);
            open[depth++] = token;
        } else if (closer && !depth) {
            return sd_fail_at(err, SD_BAD_INPUT, token->span, "this '%s' closes nothing", token->text);
        } else if (closer && open[--depth]->text[0] != opening[closer - closing]) {
            return sd_fail_at(err, SD_BAD_INPUT, token->span, "this '%s' does not close the '%s' of line %u",
                              token->text, open[depth]->text, open[depth]->span.line);
        } else if (depth && (token->kind == SD_TOKEN_END || sd_token_is(token, "#"))) {
            return sd_fail_at(err, SD_BAD_INPUT, open[depth - 1]->span, "this '%s' is never closed",
                              open[depth - 1]->text);
        } else if (token->kind == SD_TOKEN_END) {
            return SD_OK;
        }
    }
}

static bool starts_definition(const sd_token *token) {
    if (token->kind != SD_TOKEN_NAME)
        return false;
    return sd_token_is(sd_token_is(token + 1, "(") ? sd_csp_skip_brackets(token + 1) : token + 1, "=");
}

/* A keyword is one only where a declaration can follow it, so that an event may be called `channel`. */
static bool starts_with_keyword(const sd_token *token) {
    if (sd_token_is(token, "var") || sd_token_is(token, "hvar") || sd_token_is(token, "channel"))
        return token[1].kind == SD_TOKEN_NAME || sd_token_is(token + 1, "<");
    return token->kind == SD_TOKEN_END || sd_token_is(token, "#") ||
           (sd_token_is(token, "enum") && sd_token_is(token + 1, "{"));
}

/* Skips the rest of a declaration and its `;`, which the last one may lack. Only a process has a `;` inside it. */
static sd_status skip_declaration(outliner *o, sd_tokens *tokens, const sd_token **end) {
    const sd_token *first = tokens->next, *token = first;
    while (token->kind != SD_TOKEN_END) {
        if (sd_token_is(token, ";") &&
            (starts_with_keyword(token + 1) || starts_definition(token + 1) || sd_token_is(token + 1, ";")))
            break;
        if (starts_with_keyword(token) ||
            (token > first + 1 && token->span.line > token[-1].span.line && starts_definition(token)))
            return sd_fail_at(o->err, SD_BAD_INPUT, token[-1].span,
                              "expected ';' after this, before the '%s' of line %u", token->text, token->span.line);
        token = bracket_in("([{", token) ? sd_csp_skip_brackets(token) : token + 1;
    }
    *end = tokens->next = token;
    return SD_OK;
}

static sd_status declare(outliner *o, csp_sort sort, const sd_token *name, csp_declaration **out) {
    csp_spec *spec = o->spec;
    bool is_process = sort == CSP_PROCESS;
    const csp_declaration *earlier = (is_process ? sd_csp_find_process : sd_csp_find_value)(spec, name->text);
    if (earlier) {
        sd_error_at(o->err, name->span, "'%s' is already defined", name->text);
        sd_error_note(o->err, "its first definition is at %s:%u", earlier->name->span.source->name,
                      earlier->name->span.line);
        return SD_BAD_INPUT;
    }
    static const char *const reserved[] = {"Skip", "Stop",  "true", "false", "if",
                                           "else", "while", "call", "var",   "tau"};
    for (size_t i = 0; i < SD_LENGTH(reserved); i++)
        if (sd_token_is(name, reserved[i]))
            return sd_fail_at(o->err, SD_BAD_INPUT, name->span, "'%s' is a keyword, and cannot be defined", name->text);
    csp_declaration *declaration;
    SD_TRY(SD_NEW(spec->arena, declaration, 1));
    *declaration = (csp_declaration){.variable = {.name = name->text, .type = SD_TYPE_ANY},
                                     .sort = sort,
                                     .number = (uint32_t)spec->declarations.count,
                                     .name = name,
                                     .first = name + 1,
                                     .end = name + 1};
    uint32_t id;
    SD_TRY(sd_intern_text(is_process ? &spec->process_names : &spec->value_names, name->text, &id));
    SD_TRY(is_process ? SD_PUSH(spec->arena, spec->processes, declaration)
                      : SD_PUSH(spec->arena, spec->values, declaration));
    *out = declaration;
    return SD_PUSH(spec->arena, spec->declarations, declaration);
}

static sd_status outline_named(outliner *o, sd_tokens *tokens, csp_sort sort, const char *what, csp_declaration **out) {
    const sd_token *name;
    SD_TRY(sd_expect_name(tokens, what, &name));
    SD_TRY(declare(o, sort, name, out));
    return skip_declaration(o, tokens, &(*out)->end);
}

/* variable: ("var" | "hvar") ["<" TYPE ">"] NAME ... */
static sd_status outline_variable(outliner *o, sd_tokens *tokens) {
    bool hidden = sd_token_is(tokens->next++, "hvar");
    const sd_token *type = NULL;
    if (sd_accept(tokens, "<")) {
        SD_TRY(sd_expect_name(tokens, "a type", &type));
        SD_TRY(sd_expect(tokens, ">"));
    }
    csp_declaration *variable;
    SD_TRY(outline_named(o, tokens, CSP_VARIABLE, "a variable's name", &variable));
    variable->hidden = hidden;
    variable->type = type;
    return SD_OK;
}

/* enum: "enum" "{" NAME {"," NAME} "}" */
static sd_status outline_enum(outliner *o, sd_tokens *tokens) {
    sd_expr_factory factory = {o->spec->arena, o->spec->pool, o->err};
    int32_t value = 0;
    SD_TRY(sd_expect(tokens, "{"));
    do {
        const sd_token *name;
        csp_declaration *member;
        SD_TRY(sd_expect_name(tokens, "a constant's name", &name));
        SD_TRY(declare(o, CSP_CONSTANT, name, &member));
        SD_TRY(sd_expr_constant(&factory, SD_TYPE_INT, value++, name->span, &member->value));
        member->progress = CSP_READ;
    } while (sd_accept(tokens, ","));
    return sd_expect(tokens, "}");
}

static sd_status expect_string(sd_tokens *tokens, const char *what, const sd_token **out) {
    if (tokens->next->kind != SD_TOKEN_STRING)
        return sd_unexpected(tokens, what);
    *out = tokens->next++;
    return SD_OK;
}

static sd_status outline_import(outliner *o, sd_tokens *tokens) {
    const sd_token *library;
    SD_TRY(expect_string(tokens, "a library's name in quotes", &library));
    if (sd_csp_has_library(library->text))
        return SD_OK;
    sd_error_at(o->err, library->span, "the library \"%s\" is C# code, which cannot be run here", library->text);
    sd_error_note(o->err, "built in are PAT.Math, and PAT.Lib.Array, HashTable, List, Queue, Set and Stack");
    return SD_BAD_INPUT;
}

static sd_status outline_source(outliner *o, const sd_source *source);

/* Whether a file of this name has been read before. */
static sd_status note_file(outliner *o, const char *name, bool *seen) {
    uint32_t id, count = sd_interner_count(&o->files);
    SD_TRY(sd_intern_text(&o->files, name, &id));
    *seen = id < count;
    return SD_OK;
}

/* Relative to the file that names it, whose author may have written backslashes. */
static sd_status included_name(sd_arena *arena, const sd_token *string, const char **out) {
    char *path = sd_copy_text(arena, string->text, strlen(string->text));
    if (!path)
        return SD_NO_MEMORY;
    for (char *c = path; (c = strchr(c, '\\'));)
        *c = '/';
    return sd_source_beside(arena, string->span.source->name, path, out);
}

static sd_status fetch_included(outliner *o, const sd_token *string, const char *name, const sd_source **out) {
    struct stat file;
    if (strcmp(name, "-") == 0 || (stat(name, &file) == 0 && !S_ISREG(file.st_mode)))
        return sd_fail_at(o->err, SD_BAD_INPUT, string->span, "cannot include %s: it is not a regular file", name);
    sd_error cause = {0};
    sd_status status = sd_source_fetch(o->spec->arena, name, o->spec->observer, out, &cause);
    if (status == SD_OK || status == SD_NO_MEMORY)
        return status;
    return sd_fail_at(o->err, SD_BAD_INPUT, string->span, "cannot include %s: %s", name, cause.message);
}

static sd_status outline_include(outliner *o, sd_tokens *tokens) {
    const sd_token *string;
    const sd_source *source;
    const char *name;
    bool seen;
    SD_TRY(expect_string(tokens, "a file's name in quotes", &string));
    SD_TRY(included_name(o->spec->arena, string, &name));
    SD_TRY(note_file(o, name, &seen));
    if (seen)
        return SD_OK;
    if (o->spec->sources.count == MAX_SOURCES)
        return sd_fail_at(o->err, SD_BAD_INPUT, string->span, "a model may have at most %d files", MAX_SOURCES);
    SD_TRY(fetch_included(o, string, name, &source));
    return outline_source(o, source);
}

static sd_status outline_directive(outliner *o, sd_tokens *tokens) {
    csp_declaration *macro;
    if (sd_accept(tokens, "define"))
        return outline_named(o, tokens, CSP_CONSTANT, "a constant's name", &macro);
    if (sd_accept(tokens, "import"))
        return outline_import(o, tokens);
    if (sd_accept(tokens, "include"))
        return outline_include(o, tokens);
    bool is_alphabet = sd_accept(tokens, "alphabet");
    if (!is_alphabet && !sd_accept(tokens, "assert"))
        return sd_unexpected(tokens, "'define', 'assert', 'alphabet', 'import' or 'include'");
    csp_token_range directive = {.first = tokens->next};
    SD_TRY(skip_declaration(o, tokens, &directive.end));
    return is_alphabet ? SD_PUSH(o->spec->arena, o->directives->alphabets, directive)
                       : SD_PUSH(o->spec->arena, o->directives->assertions, directive);
}

static sd_status outline_declaration(outliner *o, sd_tokens *tokens) {
    csp_declaration *declaration;
    if (sd_accept(tokens, ";"))
        return SD_OK;
    if (sd_accept(tokens, "#"))
        return outline_directive(o, tokens);
    if (starts_definition(tokens->next))
        return outline_named(o, tokens, CSP_PROCESS, "a process's name", &declaration);
    if (sd_accept(tokens, "enum"))
        return outline_enum(o, tokens);
    if (sd_accept(tokens, "channel"))
        return outline_named(o, tokens, CSP_CHANNEL, "a channel's name", &declaration);
    if (sd_token_is(tokens->next, "var") || sd_token_is(tokens->next, "hvar"))
        return outline_variable(o, tokens);
    return sd_unexpected(tokens, CSP_A_DECLARATION);
}

static sd_status note_assignments(outliner *o, const sd_token *first) {
    for (const sd_token *token = first + 1; token[-1].kind != SD_TOKEN_END; token++) {
        bool declares = sd_token_is(token - 1, "var") || sd_token_is(token - 1, "hvar");
        uint32_t id;
        if (token->kind == SD_TOKEN_NAME && sd_token_is(token + 1, "=") && !declares)
            SD_TRY(sd_intern_text(&o->replaced, token->text, &id));
    }
    return SD_OK;
}

static sd_status outline_source(outliner *o, const sd_source *source) {
    sd_tokens tokens;
    SD_TRY(SD_PUSH(o->spec->arena, o->spec->sources, source));
    sd_lexicon lexicon = {symbols, .skips_stray = true, .skips_letters = o->spec->skips_letters,
                          .observer = o->spec->observer};
    SD_TRY(sd_lex(o->spec->arena, source, &lexicon, &tokens, o->err));
    SD_TRY(check_brackets(tokens.next, o->err));
    SD_TRY(note_assignments(o, tokens.next));
    while (tokens.next->kind != SD_TOKEN_END)
        SD_TRY(outline_declaration(o, &tokens));
    return SD_OK;
}

sd_status sd_csp_outline(csp_spec *spec, const sd_source *source, csp_directives *out, sd_error *err) {
    SD_SCRATCH(scratch);
    outliner o = {spec, out, {.arena = &scratch}, {.arena = &scratch}, err};
    const char *name;
    bool seen;
    SD_TRY(sd_source_beside(&scratch, source->name, sd_base_name(source->name), &name));
    SD_TRY(note_file(&o, name, &seen));
    SD_TRY(outline_source(&o, source));
    for (size_t i = 0; i < spec->values.count; i++)
        spec->values.at[i]->replaced = sd_interner_find_text(&o.replaced, spec->values.at[i]->name->text) != SD_NONE;
    return SD_OK;
}

bool sd_csp_recognises(const sd_source *source) {
    static const char *const keywords[] = {"define", "assert", "alphabet", "import", "include",
                                           "var",    "hvar",   "enum",     "channel"};
    const char *word = sd_after_blanks(source->text);
    word = *word == '#' ? sd_after_blanks(word + 1) : word;
    for (size_t i = 0; i < SD_LENGTH(keywords); i++)
        if (sd_is_word(word, keywords[i]))
            return true;
    size_t length = sd_word_size(word);
    const char *after = sd_after_blanks(word + length), *close = strchr(after, ')');
    return length && *(*after == '(' && close ? sd_after_blanks(close + 1) : after) == '=';
}
