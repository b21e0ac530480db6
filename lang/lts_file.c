#include "lang/lts_file.h"

#include "base/intern.h"
#include "lang/expr/atom.h"
#include "lang/expr/parse.h"
#include "lts/parts.h"
#include "lts/tla_value.h"
#include "model/lts_model.h"

#include <string.h>
#include <strings.h>

/* Expressions run on a vector with an int for each attribute and a last one for the state itself. A text that is no
 * number or boolean stands there as FIRST_TEXT plus its id. */
enum { ABSENT = INT32_MIN, FIRST_TEXT = INT32_MIN + 1 };

typedef struct {
    sd_lts_model base;
    const sd_observer *observer;
    sd_interner names, texts;
    sd_variable *variables;
    int32_t **codes; /* by variable, then by value; for the last, by state, and NULL if states have numbers */
} file_model;

typedef struct {
    sd_stepper base;
    sd_machine machine;
    int32_t *values;
} file_stepper;

static const file_model *file_of(const sd_model *model) {
    return (const file_model *)model;
}

static sd_status new_stepper(const sd_model *model, sd_arena *arena, sd_stepper **out) {
    uint32_t variable_count = file_of(model)->base.lts->attribute_count + 1;
    file_stepper *stepper;
    SD_TRY(SD_NEW(arena, stepper, 1));
    SD_TRY(SD_NEW(arena, stepper->values, variable_count));
    stepper->base.model = model;
    *out = &stepper->base;
    return sd_machine_new(arena, NULL, variable_count, &stepper->machine);
}

/* ---- Values as ints ---- */

/* The code of a number or a boolean. Any other text needs an id: then this is false, and *text and *length are the
 * text without its quotes. */
static bool plain_code(const char **text, size_t *length, int32_t *code) {
    sd_value value = sd_value_of_text(*text);
    *length = strlen(*text);
    *code = value.is_number ? (int32_t)value.number : strcasecmp(*text, "true") == 0;
    if (value.is_number ? value.number == *code : *code || strcasecmp(*text, "false") == 0)
        return true;
    if (*length >= 2 && **text == '"' && (*text)[*length - 1] == '"') {
        ++*text;
        *length -= 2;
    }
    return false;
}

static sd_status make_code(file_model *file, const char *text, int32_t *code) {
    size_t length;
    uint32_t id;
    *code = ABSENT;
    if (!text || plain_code(&text, &length, code))
        return SD_OK;
    SD_TRY(sd_intern(&file->texts, text, length, &id));
    *code = FIRST_TEXT + (int32_t)id;
    return SD_OK;
}

/* False if no state holds the text; it then gets a code that equals nothing. */
static bool find_code(const file_model *file, const char *text, int32_t *code) {
    size_t length;
    if (plain_code(&text, &length, code))
        return true;
    uint32_t id = sd_interner_find(&file->texts, text, length);
    *code = FIRST_TEXT + (int32_t)SD_MIN(id, sd_interner_count(&file->texts));
    return id != SD_NONE;
}

static const int32_t *values_for(file_stepper *stepper, const sd_atom *atom, uint32_t state) {
    const file_model *file = file_of(stepper->base.model);
    const sd_lts *lts = file->base.lts;
    for (uint32_t i = 0; i < atom->read_count; i++) {
        uint32_t v = atom->reads[i], index = v < lts->attribute_count ? sd_cell(&lts->attributes[v], state) : state;
        stepper->values[v] = file->codes[v] ? file->codes[v][index] : (int32_t)(state + lts->first_number);
    }
    return stepper->values;
}

static sd_status evaluate(sd_stepper *base, const sd_atom *atom, const int32_t *state, int32_t *out, sd_error *err) {
    file_stepper *stepper = (file_stepper *)base;
    return sd_atom_evaluate(&stepper->machine, atom->code, values_for(stepper, atom->code, (uint32_t)*state), out, err);
}

static sd_status distance(sd_stepper *base, const sd_atom *atom, const int32_t *state, uint32_t *out, sd_error *err) {
    file_stepper *stepper = (file_stepper *)base;
    return sd_atom_distance(&stepper->machine, atom->code, values_for(stepper, atom->code, (uint32_t)*state), out, err);
}

/* ---- Expressions ---- */

typedef struct {
    const file_model *file;
    bool named_variable;
} resolver;

/* What follows the `]` that closes a `[`, or NULL. */
static const sd_token *after_key(const sd_token *token) {
    for (size_t depth = 0; token->kind != SD_TOKEN_END; token++) {
        depth += sd_token_is(token, "[");
        if (sd_token_is(token, "]") && !--depth)
            return token + 1;
    }
    return NULL;
}

/* Spells tokens as the name of an attribute is, with its keys in normal form. */
static sd_status spell_name(sd_arena *arena, const sd_token *token, const sd_token *end, const char **out) {
    sd_text name = {.arena = arena}, key = {.arena = arena};
    sd_tla_parser *values;
    SD_TRY(sd_tla_parser_new(arena, &values));
    for (; token < end; token++) {
        sd_text_add(&name, token->text);
        const sd_token *after = sd_token_is(token, "[") ? after_key(token) : NULL;
        if (!after)
            continue;
        for (sd_text_cut(&key, 0); token + 2 < after; token++)
            sd_text_printf(&key, token[1].kind == SD_TOKEN_STRING ? "\"%s\"" : "%s", token[1].text);
        SD_TRY(sd_text_finish(&key, out));
        SD_TRY(sd_tla_normalise(values, *out, out));
        sd_text_add(&name, *out);
    }
    return sd_text_finish(&name, out);
}

/* name: ['@'] word { '.' word | '[' key ']' } */
static sd_status parse_name(sd_parser *parser, const char **out) {
    sd_tokens *tokens = &parser->tokens;
    const sd_token *first = tokens->next;
    if (!sd_accept(tokens, "@") && first->kind != SD_TOKEN_NAME)
        return sd_unexpected(tokens, "a value or an attribute's name");
    if (tokens->next->kind != SD_TOKEN_END)
        tokens->next++;
    for (const sd_token *at = tokens->next;; tokens->next = at) {
        if (sd_token_is(at, ".") && at[1].kind == SD_TOKEN_NAME)
            at += 2;
        else if (sd_token_is(at, "[") && after_key(at))
            at = after_key(at);
        else
            break;
    }
    SD_TRY(spell_name(parser->factory.arena, first, tokens->next, out));
    return sd_tla_respell_fields(parser->factory.arena, *out, out);
}

static sd_status refuse_name(const sd_parser *parser, const file_model *file, const char *name, sd_span span) {
    sd_suggestion suggestion = {.typed = name};
    for (uint32_t v = 0; v <= file->base.lts->attribute_count; v++)
        sd_suggest(&suggestion, file->variables[v].name);
    sd_error_at(parser->factory.err, span, "the states of %s have no attribute '%s'", file->base.lts->name, name);
    sd_error_suggest(parser->factory.err, &suggestion);
    const sd_lts *lts = file->base.lts;
    for (const sd_attribute *a = lts->attributes; a < lts->attributes + lts->attribute_count; a++)
        if (sd_names_part_of(name, a->name) && sd_has_unsplit_value(a))
            sd_error_note(parser->factory.err, "'%s' was not split into parts, so it can only be compared whole",
                          a->name);
    return SD_BAD_INPUT;
}

/* A text that no state holds may be another spelling of a value of TLA+ that one does. */
static sd_status text_constant(sd_parser *parser, const file_model *file, const sd_token *token, const sd_expr **out) {
    const char *normal;
    sd_tla_parser *values;
    int32_t code;
    if (!find_code(file, token->text, &code) && sd_tla_may_have_spellings(token->text)) {
        SD_TRY(sd_tla_parser_new(parser->factory.arena, &values));
        SD_TRY(sd_tla_normalise(values, token->text, &normal));
        find_code(file, normal, &code);
    }
    return sd_expr_constant(&parser->factory, SD_TYPE_INT, code, token->span, out);
}

/* Then `r.busy` is a field, and not short for `r == "busy"`. */
static bool may_have_parts(const file_model *file, uint32_t variable) {
    const sd_attribute *a = &file->base.lts->attributes[variable];
    return variable < file->base.lts->attribute_count && a->kind == SD_DATA &&
           (sd_has_parts(a) || sd_has_unsplit_value(a));
}

/* An attribute; a text, in quotes or bare; or DVE's `Process.location`, for an attribute and its value. */
static sd_status resolve(sd_parser *parser, const sd_expr **out) {
    resolver *context = parser->context;
    const file_model *file = context->file;
    const sd_token *first = parser->tokens.next;
    int32_t code;
    if (first->kind == SD_TOKEN_STRING)
        return text_constant(parser, file, parser->tokens.next++, out);
    const char *name;
    SD_TRY(parse_name(parser, &name));
    uint32_t variable = sd_interner_find_text(&file->names, name);
    const char *dot = variable == SD_NONE ? strrchr(name, '.') : NULL;
    if (dot)
        variable = sd_interner_find(&file->names, name, (size_t)(dot - name));
    if (variable == SD_NONE)
        return find_code(file, name, &code) ? sd_expr_constant(&parser->factory, SD_TYPE_INT, code, first->span, out)
                                            : refuse_name(parser, file, name, first->span);
    context->named_variable = true;
    SD_TRY(sd_expr_variable(&parser->factory, &file->variables[variable], first->span, out));
    if (!dot)
        return SD_OK;
    const sd_expr *location;
    if (!find_code(file, dot + 1, &code) || may_have_parts(file, variable))
        return refuse_name(parser, file, name, first->span);
    SD_TRY(sd_expr_constant(&parser->factory, SD_TYPE_INT, code, first->span, &location));
    return sd_expr_apply(&parser->factory, SD_OP_EQUAL, *out, location, first->span, out);
}

/* Makes *condition false where a state lacks a part that `expr` reads. */
static sd_status require_parts(const sd_expr_factory *factory, const sd_lts *lts, const sd_expr *expr,
                               const sd_expr **condition) {
    for (uint32_t i = 0; i < expr->count; i++)
        SD_TRY(require_parts(factory, lts, expr->operands[i], condition));
    if (expr->op != SD_OP_VARIABLE || expr->variable->slot == lts->attribute_count ||
        !sd_parent_of(&lts->attributes[expr->variable->slot]))
        return SD_OK;
    const sd_expr *present;
    SD_TRY(sd_expr_constant(factory, SD_TYPE_INT, ABSENT, expr->span, &present));
    SD_TRY(sd_expr_apply(factory, SD_OP_NOT_EQUAL, expr, present, expr->span, &present));
    return sd_expr_apply(factory, SD_OP_AND, present, *condition, expr->span, condition);
}

/* Does that for each comparison, so that `q[1].to < 2` is false while `q` is empty. */
static sd_status guard_parts(const sd_expr_factory *factory, const sd_lts *lts, const sd_expr **expr) {
    sd_expr shape = **expr;
    if (shape.op != SD_OP_NOT && (shape.op < SD_OP_XOR || shape.op > SD_OP_OR))
        return require_parts(factory, lts, *expr, expr);
    const sd_expr **operands;
    SD_TRY(SD_NEW(factory->arena, operands, shape.count));
    for (uint32_t i = 0; i < shape.count; i++) {
        operands[i] = shape.operands[i];
        SD_TRY(guard_parts(factory, lts, &operands[i]));
    }
    shape.operands = operands;
    return sd_expr_new(factory, shape, expr);
}

static bool is_label(const sd_lts *lts, const char *text, sd_suggestion *suggestion) {
    for (uint32_t l = 0; l < lts->label_count; l++) {
        if (strcmp(lts->labels[l], text) == 0)
            return true;
        sd_suggest(suggestion, lts->labels[l]);
    }
    return false;
}

static sd_status compile(const sd_model *model, sd_arena *arena, const sd_source *text, bool events, sd_atom *out,
                         sd_error *err) {
    static const uint32_t the_slot = 0;
    const file_model *file = file_of(model);
    sd_suggestion suggestion = {.typed = text->text};
    *out = (sd_atom){0};
    if (events && is_label(file->base.lts, text->text, &suggestion))
        return sd_format(arena, &out->event, "%s", text->text);
    resolver context = {file, false};
    sd_parser parser = {.factory = {arena, NULL, err}, .resolve = resolve, .context = &context};
    const sd_expr *expr;
    sd_status status = sd_parse_source(&parser, text, &expr);
    /* An unknown label is only a warning, since the property may be that the event never happens. */
    if (status == SD_BAD_INPUT && events && !context.named_variable && !strpbrk(text->text, "=<>")) {
        sd_error warning;
        sd_error_set(&warning, model->name, "no transition has the label '%s'", text->text);
        sd_error_suggest(&warning, &suggestion);
        sd_warn(file->observer, SD_WARN_UNKNOWN_LABEL, &warning);
        return sd_format(arena, &out->event, "%s", text->text);
    }
    SD_TRY(status);
    SD_TRY(guard_parts(&parser.factory, file->base.lts, &expr));
    sd_atom *inner;
    SD_TRY(SD_NEW(arena, inner, 1));
    *out = (sd_atom){.code = inner, .reads = &the_slot, .read_count = 1};
    return sd_atom_compile(&parser.factory, expr, inner);
}

/* ---- The model ---- */

static sd_status declare(file_model *file, uint32_t v, const char *name) {
    uint32_t id;
    file->variables[v] = (sd_variable){.name = name, .slot = v, .type = SD_TYPE_INT, INT32_MIN, INT32_MAX};
    return sd_intern_text(&file->names, name, &id);
}

static sd_status declare_variables(sd_arena *arena, file_model *file) {
    const sd_lts *lts = file->base.lts;
    uint32_t last = lts->attribute_count;
    SD_TRY(SD_NEW(arena, file->variables, last + 1));
    SD_TRY(SD_NEW(arena, file->codes, last + 1));
    for (uint32_t a = 0; a < last; a++) {
        const sd_attribute *attribute = &lts->attributes[a];
        SD_TRY(declare(file, a, attribute->name));
        SD_TRY(SD_NEW(arena, file->codes[a], attribute->value_count));
        for (uint32_t v = 0; v < attribute->value_count; v++)
            SD_TRY(make_code(file, attribute->values[v].text, &file->codes[a][v]));
    }
    if (lts->state_names)
        SD_TRY(SD_NEW(arena, file->codes[last], lts->state_count));
    for (uint32_t s = 0; lts->state_names && s < lts->state_count; s++)
        SD_TRY(make_code(file, lts->state_names[s], &file->codes[last][s]));
    return declare(file, last, file->base.state_attribute);
}

sd_status sd_lts_file_model(sd_arena *arena, const sd_lts *lts, const sd_observer *observer, const sd_model **out) {
    file_model *file;
    SD_TRY(SD_NEW(arena, file, 1));
    *file = (file_model){.observer = observer, .names = {.arena = arena}, .texts = {.arena = arena}};
    sd_lts_model_start(lts, &file->base);
    file->base.ops.new_stepper = new_stepper;
    file->base.ops.evaluate = evaluate;
    file->base.ops.distance = distance;
    file->base.ops.compile = compile;
    *out = &file->base.base;
    return declare_variables(arena, file);
}
