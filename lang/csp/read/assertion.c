/* Assertions, and the atoms of properties. A formula is passed on as text, for whoever checks it to read. */
#include "base/text.h"
#include "lang/csp/read/parser.h"
#include "lts/label.h"

#include <string.h>

/* Gives the columns that the token takes. */
static uint32_t add_token(sd_text *text, const sd_token *token) {
    bool is_string = token->kind == SD_TOKEN_STRING;
    sd_text_printf(text, is_string ? "\"%s\"" : "%s", token->text);
    return (uint32_t)sd_utf8_count(token->text, strlen(token->text)) + (is_string ? 2 : 0);
}

/* The tokens on one line and without comments, with a blank wherever the source has any. */
static sd_status spell(sd_arena *arena, const sd_token *first, const sd_token *end, const char **out) {
    sd_text text = {.arena = arena};
    sd_span touching = first->span;
    for (const sd_token *token = first; token < end; token++) {
        if (token->span.line != touching.line || token->span.column != touching.column)
            sd_text_add(&text, " ");
        touching = token->span;
        touching.column += add_token(&text, token);
    }
    return sd_text_finish(&text, out);
}

/* Parses a reference only to check it, and gives its text. */
static sd_status spell_reference(csp_parser *parser, const char **out) {
    csp_node *reference;
    SD_TRY(sd_csp_parse_reference(parser, &reference));
    return spell(parser->factory.arena, reference->first, reference->end, out);
}

static sd_status spell_expression(csp_parser *parser, const char **out) {
    const sd_token *first = csp_next(parser);
    csp_node holder = {0};
    SD_TRY(sd_csp_parse_operand(parser, &holder));
    return spell(parser->factory.arena, first, csp_next(parser), out);
}

/* reaches: expression ["with" ("min" | "max") "(" expression ")"] */
static sd_status parse_reaches(csp_parser *parser, sd_property *property) {
    property->kind = SD_REACHES;
    property->span = csp_next(parser)->span;
    SD_TRY(spell_expression(parser, &property->argument));
    if (!sd_accept(&parser->tokens, "with"))
        return SD_OK;
    property->maximise = sd_accept(&parser->tokens, "max");
    if (!property->maximise && !sd_accept(&parser->tokens, "min"))
        return sd_unexpected(&parser->tokens, "'min' or 'max'");
    SD_TRY(sd_expect(&parser->tokens, "("));
    SD_TRY(spell_expression(parser, &property->objective));
    return sd_expect(&parser->tokens, ")");
}

/* refines: ["<" ("F" | "FD") ">"] reference */
static sd_status parse_refines(csp_parser *parser, sd_property *property) {
    property->kind = SD_REFINES_TRACES;
    if (sd_accept(&parser->tokens, "<")) {
        property->kind = csp_sees(parser, "F") ? SD_REFINES_FAILURES : SD_REFINES_DIVERGENCES;
        if (!sd_accept(&parser->tokens, "F") && !sd_accept(&parser->tokens, "FD"))
            return sd_unexpected(&parser->tokens, "'F' or 'FD'");
        SD_TRY(sd_expect(&parser->tokens, ">"));
    }
    property->span = csp_next(parser)->span;
    return spell_reference(parser, &property->argument);
}

/* The tokens at their own lines and columns, so that a message about the text can point into the source. */
static sd_status spell_in_place(sd_arena *arena, const sd_token *first, const sd_token *end, const char **out) {
    sd_text text = {.arena = arena};
    sd_span at = first->span;
    for (const sd_token *token = first; token < end; token++) {
        for (; at.line < token->span.line; at.line++, at.column = 1)
            sd_text_add(&text, "\n");
        sd_text_printf(&text, "%*s", (int)(token->span.column - at.column), "");
        at.column = token->span.column + add_token(&text, token);
    }
    return sd_text_finish(&text, out);
}

static sd_status parse_formula(csp_parser *parser, sd_property *property) {
    const sd_token *first = csp_next(parser);
    if (first == parser->end)
        return sd_unexpected(&parser->tokens, "a formula");
    property->kind = SD_LTL;
    property->span = sd_token_span(first, parser->end - 1);
    parser->tokens.next = parser->end;
    return spell_in_place(parser->factory.arena, first, parser->end, &property->argument);
}

static sd_status parse_property(csp_parser *parser, sd_property *property) {
    static const struct {
        const char *word;
        sd_property_kind kind;
    } plain[] = {{"deadlockfree", SD_DEADLOCK_FREE},
                 {"nonterminating", SD_NONTERMINATING},
                 {"divergencefree", SD_DIVERGENCE_FREE},
                 {"deterministic", SD_DETERMINISTIC}};
    if (sd_accept(&parser->tokens, "reaches"))
        return parse_reaches(parser, property);
    if (sd_accept(&parser->tokens, "refines"))
        return parse_refines(parser, property);
    if (sd_accept(&parser->tokens, "|="))
        return parse_formula(parser, property);
    sd_suggestion suggestion = {.typed = csp_next(parser)->text};
    for (size_t i = 0; i < SD_LENGTH(plain); i++) {
        property->kind = plain[i].kind;
        if (sd_accept(&parser->tokens, plain[i].word))
            return SD_OK;
        sd_suggest(&suggestion, plain[i].word);
    }
    sd_suggest(&suggestion, "reaches");
    sd_suggest(&suggestion, "refines");
    sd_error_unexpected(&parser->tokens, "a property, such as 'deadlockfree', 'reaches', 'refines' or '|='");
    sd_error_suggest(parser->factory.err, &suggestion);
    return SD_BAD_INPUT;
}

/* assertion: reference property */
sd_status sd_csp_parse_assertion(csp_parser *parser) {
    sd_property property = {.span = csp_next(parser)->span};
    SD_TRY(spell_reference(parser, &property.process));
    const sd_token *first = csp_next(parser);
    SD_TRY(parse_property(parser, &property));
    SD_TRY(spell(parser->factory.arena, first, csp_next(parser), &property.text));
    return SD_PUSH(parser->factory.arena, parser->spec->assertions, property);
}

static bool is_event(const csp_spec *spec, const char *name) {
    uint32_t id = sd_interner_find_text(&spec->event_names, name);
    return id < spec->model_event_count || strcmp(name, SD_TERMINATE) == 0 || strcmp(name, "init") == 0;
}

/* A name that is both an event's and a value's means the event if a dot follows, or if it is a variable on its own. */
static bool sees_event(const csp_parser *parser) {
    const sd_token *name = csp_next(parser);
    if (name->kind != SD_TOKEN_NAME || csp_sees(parser, "true") || csp_sees(parser, "false") ||
        csp_sees(parser, "call"))
        return false;
    const csp_declaration *value = sd_csp_find_value(parser->spec, name->text);
    bool is_alone = name[1].kind == SD_TOKEN_END, has_fields = sd_token_is(name + 1, ".");
    if (!value)
        return is_alone || has_fields || sd_token_is(name + 1, "!") || sd_token_is(name + 1, "?");
    return value->sort == CSP_CHANNEL ||
           (is_event(parser->spec, name->text) && (has_fields || (is_alone && value->sort == CSP_VARIABLE)));
}

/* PAT takes an unknown name for an event that never happens, so this is no error. But it is usually a typo. */
static void warn_of_event(const csp_spec *spec, const sd_token *name) {
    sd_error warning;
    sd_error_set(&warning, spec->sources.at[0]->name, "there is no event or #define '%s', so it never holds",
                 name->text);
    sd_suggestion suggestion = {.typed = name->text};
    for (uint32_t i = 0; i < spec->model_event_count; i++)
        sd_suggest(&suggestion, spec->events.at[i].name);
    for (size_t i = 0; i < spec->values.count; i++)
        sd_suggest(&suggestion, spec->values.at[i]->name->text);
    sd_error_suggest(&warning, &suggestion);
    sd_warn(spec->observer, SD_WARN_MODEL_TEXT, &warning);
}

sd_status sd_csp_read_atom(csp_spec *spec, const sd_source *text, bool events, const sd_expr **expr, csp_node **event,
                           sd_error *err) {
    csp_parser parser = sd_csp_parser(spec, NULL, NULL, err);
    SD_TRY(sd_csp_lex(spec->arena, text, &parser.tokens, err));
    *expr = NULL;
    *event = NULL;
    if (events && sees_event(&parser)) {
        csp_node *node;
        SD_TRY(sd_csp_parse_event(&parser, &node));
        if (node->kind == CSP_EVENT && !is_event(spec, node->first->text))
            warn_of_event(spec, node->first);
        *event = node;
    } else {
        SD_TRY(sd_csp_parse_expression(&parser, expr));
    }
    return csp_next(&parser)->kind == SD_TOKEN_END ? SD_OK : sd_unexpected(&parser.tokens, "an operator");
}
