/* The declarations of constants, variables and channels. */
#include "lang/dve/reader.h"

#include <stdlib.h>
#include <string.h>

enum { BYTE, INT };
static const sd_dve_type types[] = {[BYTE] = {"byte", 0, UINT8_MAX}, [INT] = {"int", INT16_MIN, INT16_MAX}};

sd_status sd_dve_give_slots(reader *r, sd_dve_symbol *symbol) {
    uint32_t count = SD_MAX(symbol->variable.length, 1);
    if (r->system->slots.count + count > SD_DVE_MAX_SLOTS)
        return refuse(r, symbol->name->span, "a state would have more than %s variables and cells",
                      sd_grouped(SD_DVE_MAX_SLOTS).text);
    symbol->variable.slot = (uint32_t)r->system->slots.count;
    while (count--)
        SD_TRY(SD_PUSH(r->arena, r->system->slots, symbol));
    return SD_OK;
}

sd_status sd_dve_read_constant(reader *r, const char *what, int32_t low, int32_t high, int32_t *out) {
    sd_span span = r->tokens->next->span;
    const sd_expr *expr;
    SD_TRY(sd_parse_expression(&r->scope.parser, &expr));
    SD_TRY(sd_expr_value(&r->scope.parser.factory, expr, NULL, SD_TYPE_INT, out));
    if (*out < low || *out > high)
        return refuse(r, span, "%s must be from %d to %d, not %d", what, low, high, *out);
    return SD_OK;
}

/* ---- Constants and variables ---- */

static bool is_definable(const sd_dve_symbol *symbol) {
    return symbol->kind == SD_DVE_CONSTANT && !symbol->is_parameter;
}

/* Whether a -D is for this constant, as N or P.N. */
static bool is_defined_by(const sd_dve_symbol *constant, const char *define) {
    const char *owner = constant->variable.owner, *name = constant->name->text;
    if (!is_definable(constant))
        return false;
    if (owner && sd_starts_with(define, owner) && define[strlen(owner)] == '.')
        define += strlen(owner) + 1;
    return sd_starts_with(define, name) && define[strlen(name)] == '=';
}

/* Passes one value of a -D, if it is a number or a truth value within the type. */
static bool accept_defined(const char **text, const sd_dve_type *type, int32_t *out) {
    const char *start = sd_after_blanks(*text);
    char *end;
    long long value = strtoll(start, &end, 10);
    size_t size = (size_t)(end - start);
    if (sd_is_word(start, "true") || sd_is_word(start, "false")) {
        value = *start == 't';
        size = sd_word_size(start);
    }
    *text = sd_after_blanks(start + size);
    *out = (int32_t)value;
    return size && value >= type->low && value <= type->high;
}

/* Reads "{1, 2}" into an array. The cells that are left become 0. */
static bool define_array(const char *text, sd_dve_symbol *array) {
    memset(array->values, 0, array->variable.length * sizeof *array->values);
    for (uint32_t i = 0; i < array->variable.length && *text == (i ? ',' : '{'); i++) {
        text++;
        if (!accept_defined(&text, array->type, &array->values[i]))
            return false;
        if (*text == '}')
            return !text[1];
    }
    return false;
}

static sd_status apply_defines(reader *r, sd_dve_symbol *constant) {
    size_t d = r->defines->count;
    while (d && !is_defined_by(constant, r->defines->at[d - 1]))
        d--;
    if (!d)
        return SD_OK;
    const char *define = r->defines->at[d - 1], *text = strchr(define, '=') + 1;
    const sd_dve_type *type = constant->type;
    uint32_t length = constant->variable.length;
    if (length && !define_array(text, constant))
        return refuse(r, constant->name->span, "-D %s: the value must be up to %u numbers from %d to %d, as in {1, 2}",
                      define, length, type->low, type->high);
    if (!length && (!accept_defined(&text, type, constant->values) || *text))
        return refuse(r, constant->name->span, "-D %s: the value must be a number from %d to %d", define, type->low,
                      type->high);
    return SD_OK;
}

sd_status sd_dve_check_define(reader *r, const char *define) {
    sd_suggestion suggestion = {.typed = sd_copy_text(r->arena, define, strcspn(define, "="))};
    if (!suggestion.typed)
        return SD_NO_MEMORY;
    for (size_t s = 0; s < r->system->symbols.count; s++) {
        const sd_dve_symbol *symbol = r->system->symbols.at[s];
        if (is_defined_by(symbol, define))
            return SD_OK;
        if (is_definable(symbol))
            sd_suggest(&suggestion, symbol->name->text);
    }
    if (!strchr(define, '='))
        return sd_fail(r->err, SD_BAD_INPUT, r->system->source->name, "-D %s: expected NAME=VALUE", define);
    sd_error_set(r->err, r->system->source->name, "-D %s: there is no constant '%s'", define, suggestion.typed);
    sd_error_suggest(r->err, &suggestion);
    return SD_BAD_INPUT;
}

static const sd_dve_type *accept_type(reader *r) {
    for (size_t t = 0; t < SD_LENGTH(types); t++)
        if (sd_accept(r->tokens, types[t].name))
            return &types[t];
    return NULL;
}

typedef struct {
    sd_dve_kind kind;
    const sd_dve_type *type;
    int32_t *values;
    uint32_t length, filled;
} data_declaration;

/* Values beyond an array's end are dropped. */
static sd_status read_initial(reader *r, void *context) {
    data_declaration *d = context;
    int32_t value;
    SD_TRY(sd_dve_read_constant(r, d->type == &types[BYTE] ? "a byte" : "an int", d->type->low, d->type->high, &value));
    if (d->filled < d->length)
        d->values[d->filled++] = value;
    return SD_OK;
}

/* NAME ["=" expr]  |  NAME "[" expr "]" ["=" "{" expr {"," expr} "}"] */
static sd_status read_data(reader *r, void *context) {
    data_declaration d = *(data_declaration *)context;
    sd_dve_symbol *symbol;
    int32_t length = 0;
    SD_TRY(declare(r, d.kind, &symbol));
    symbol->text.first = r->tokens->next;
    if (sd_accept(r->tokens, "[")) {
        SD_TRY(sd_dve_read_constant(r, "an array's length", 1, SD_DVE_MAX_SLOTS, &length));
        SD_TRY(sd_expect(r->tokens, "]"));
    }
    d.length = (uint32_t)SD_MAX(length, 1);
    SD_TRY(SD_NEW(r->arena, d.values, d.length));
    if (sd_accept(r->tokens, "=")) {
        SD_TRY(length ? sd_expect(r->tokens, "{") : SD_OK);
        SD_TRY(length ? read_list(r, read_initial, &d, "}") : read_initial(r, &d));
    }
    symbol->text.end = r->tokens->next;
    symbol->type = d.type;
    symbol->values = d.values;
    symbol->variable.length = (uint32_t)length;
    symbol->variable.low = d.type->low;
    symbol->variable.high = d.type->high;
    SD_TRY(apply_defines(r, symbol));
    if (d.kind == SD_DVE_CONSTANT && !length)
        return SD_OK;
    if (sd_dve_in_property(symbol))
        return refuse(r, symbol->name->span, "a property process cannot have variables");
    return sd_dve_give_slots(r, symbol);
}

sd_status sd_dve_declare_argument(reader *r, const sd_token *name, const sd_expr *value, sd_dve_token_range text) {
    sd_dve_symbol *constant;
    SD_TRY(declare_as(r, SD_DVE_CONSTANT, name, &constant));
    SD_TRY(SD_NEW(r->arena, constant->values, 1));
    constant->type = &types[INT];
    constant->text = text;
    constant->is_parameter = true;
    return sd_expr_value(&r->scope.parser.factory, value, NULL, SD_TYPE_INT, constant->values);
}

/* ---- Channels ---- */

typedef SD_VEC(const sd_dve_type *) field_list;

static sd_status read_field(reader *r, void *context) {
    field_list *fields = context;
    if (fields->count == SD_DVE_MAX_FIELDS)
        return refuse(r, r->tokens->next->span, "a message has at most %d values", SD_DVE_MAX_FIELDS);
    const sd_dve_type *type = accept_type(r);
    return type ? SD_PUSH(r->arena, *fields, type) : sd_unexpected(r->tokens, "'byte' or 'int'");
}

/* NAME ["[" expr "]"] */
static sd_status read_channel(reader *r, void *context) {
    const field_list *fields = context;
    sd_dve_symbol *channel;
    int32_t capacity = 0;
    SD_TRY(declare(r, SD_DVE_CHANNEL, &channel));
    if (sd_dve_in_property(channel))
        return refuse(r, channel->name->span, "a property process cannot have channels");
    channel->text.first = r->tokens->next;
    if (sd_accept(r->tokens, "[")) {
        SD_TRY(sd_dve_read_constant(r, "a channel's capacity", 0, SD_DVE_MAX_CAPACITY, &capacity));
        SD_TRY(sd_expect(r->tokens, "]"));
    }
    if (capacity && !fields->count)
        return refuse(r, channel->name->span, "a channel with a buffer needs types, as in 'channel {byte} %s[%d];'",
                      channel->name->text, capacity);
    channel->text.end = r->tokens->next;
    channel->fields = fields->at;
    channel->field_count = fields->count ? (uint32_t)fields->count : SD_NONE;
    channel->capacity = (uint32_t)capacity;
    channel->number = (uint32_t)r->system->channels.count;
    SD_TRY(SD_PUSH(r->arena, r->system->channels, channel));
    return capacity ? sd_dve_give_slots(r, channel) : SD_OK;
}

/* "channel" ["{" type {"," type} "}"] channel {"," channel} ";" */
static sd_status read_channels(reader *r) {
    field_list fields = {0};
    if (sd_accept(r->tokens, "{"))
        SD_TRY(read_list(r, read_field, &fields, "}"));
    return read_list(r, read_channel, &fields, ";");
}

/* ---- Either ---- */

/* channels  |  ["const" | "input"] type data {"," data} ";". An input is a constant, since -D can set any. */
sd_status sd_dve_read_data(reader *r, bool *found) {
    if ((*found = sd_accept(r->tokens, "channel")))
        return read_channels(r);
    bool is_constant = sd_accept(r->tokens, "const") || sd_accept(r->tokens, "input");
    data_declaration d = {.kind = is_constant ? SD_DVE_CONSTANT : SD_DVE_VARIABLE, .type = accept_type(r)};
    *found = d.type != NULL;
    if (!d.type)
        return is_constant ? sd_unexpected(r->tokens, "'byte' or 'int'") : SD_OK;
    return read_list(r, read_data, &d, ";");
}
