/* The first pass over a DVE model: everything but the processes' assertions and rules. */
#include "lang/dve/reader.h"

#include <stdlib.h>
#include <string.h>

static const sd_dve_type types[] = {{"byte", 0, UINT8_MAX}, {"int", INT16_MIN, INT16_MAX}};

static void enter(reader *r, sd_dve_symbol *process) {
    r->scope.process = r->process = process;
}

static sd_status declare(reader *r, sd_dve_kind kind, sd_dve_symbol **out) {
    const sd_token *name;
    SD_TRY(sd_expect_name(r->tokens, "a name", &name));
    return sd_dve_declare(r->arena, r->system, (sd_dve_symbol){.kind = kind, .name = name, .process = r->process}, out,
                          r->err);
}

static sd_status give_slots(reader *r, sd_dve_symbol *symbol) {
    uint32_t count = SD_MAX(symbol->variable.length, 1);
    if (r->system->slots.count + count > SD_DVE_MAX_SLOTS)
        return refuse(r, symbol->name->span, "a state would have more than %s variables and cells",
                      sd_grouped(SD_DVE_MAX_SLOTS).text);
    symbol->variable.slot = (uint32_t)r->system->slots.count;
    while (count--)
        SD_TRY(SD_PUSH(r->arena, r->system->slots, symbol));
    return SD_OK;
}

/* `what` completes "... must be from `low` to `high`". */
static sd_status read_constant(reader *r, const char *what, int32_t low, int32_t high, int32_t *out) {
    sd_span span = r->tokens->next->span;
    const sd_expr *expr;
    SD_TRY(sd_parse_expression(&r->scope.parser, &expr));
    SD_TRY(sd_expr_value(&r->scope.parser.factory, expr, NULL, SD_TYPE_INT, out));
    if (*out < low || *out > high)
        return refuse(r, span, "%s must be from %d to %d, not %d", what, low, high, *out);
    return SD_OK;
}

/* ---- Constants and variables ---- */

/* Whether a -D is for this constant, as N or P.N. */
static bool is_defined_by(const sd_dve_symbol *constant, const char *define) {
    const char *owner = constant->variable.owner, *name = constant->name->text;
    if (constant->kind != SD_DVE_CONSTANT || constant->variable.length)
        return false;
    if (owner && sd_starts_with(define, owner) && define[strlen(owner)] == '.')
        define += strlen(owner) + 1;
    return sd_starts_with(define, name) && define[strlen(name)] == '=';
}

static sd_status apply_defines(reader *r, sd_dve_symbol *constant) {
    size_t d = r->defines->count;
    while (d && !is_defined_by(constant, r->defines->at[d - 1]))
        d--;
    if (!d)
        return SD_OK;
    const char *define = r->defines->at[d - 1], *text = strchr(define, '=') + 1;
    text = !strcmp(text, "true") ? "1" : !strcmp(text, "false") ? "0" : text;
    char *end;
    long long value = strtoll(text, &end, 10);
    if (end == text || *end || value < constant->type->low || value > constant->type->high)
        return refuse(r, constant->name->span, "-D %s: the value must be a number from %d to %d", define,
                      constant->type->low, constant->type->high);
    constant->values[0] = (int32_t)value;
    return SD_OK;
}

static sd_status check_define(reader *r, const char *define) {
    sd_suggestion suggestion = {.typed = sd_copy_text(r->arena, define, strcspn(define, "="))};
    if (!suggestion.typed)
        return SD_NO_MEMORY;
    for (size_t s = 0; s < r->system->symbols.count; s++) {
        const sd_dve_symbol *symbol = r->system->symbols.at[s];
        if (is_defined_by(symbol, define))
            return SD_OK;
        if (symbol->kind == SD_DVE_CONSTANT && !symbol->variable.length)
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
    SD_TRY(read_constant(r, d->type == types ? "a byte" : "an int", d->type->low, d->type->high, &value));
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
        SD_TRY(read_constant(r, "an array's length", 1, SD_DVE_MAX_SLOTS, &length));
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
    if (d.kind == SD_DVE_CONSTANT && !length)
        return apply_defines(r, symbol);
    if (r->process && r->process == r->system->property)
        return refuse(r, symbol->name->span, "a property process cannot have variables");
    return give_slots(r, symbol);
}

/* ["const"] type data {"," data} ";", if that is what comes. */
static sd_status read_data_declaration(reader *r, bool *found) {
    data_declaration d = {.kind = sd_accept(r->tokens, "const") ? SD_DVE_CONSTANT : SD_DVE_VARIABLE};
    d.type = accept_type(r);
    *found = d.type != NULL;
    if (!d.type)
        return d.kind == SD_DVE_CONSTANT ? sd_unexpected(r->tokens, "'byte' or 'int'") : SD_OK;
    return read_list(r, read_data, &d, ";");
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
    channel->text.first = r->tokens->next;
    if (sd_accept(r->tokens, "[")) {
        SD_TRY(read_constant(r, "a channel's capacity", 0, SD_DVE_MAX_CAPACITY, &capacity));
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
    return capacity ? give_slots(r, channel) : SD_OK;
}

/* "channel" ["{" type {"," type} "}"] channel {"," channel} ";" */
static sd_status read_channels(reader *r) {
    field_list fields = {0};
    if (sd_accept(r->tokens, "{"))
        SD_TRY(read_list(r, read_field, &fields, "}"));
    return read_list(r, read_channel, &fields, ";");
}

/* ---- Processes ---- */

static sd_status read_location(reader *r, void *unused) {
    (void)unused;
    sd_dve_symbol *location;
    SD_TRY(declare(r, SD_DVE_LOCATION, &location));
    location->number = (uint32_t)r->process->locations.count;
    r->process->variable.high = (int32_t)location->number;
    return SD_PUSH(r->arena, r->process->locations, location);
}

static sd_status read_marked(reader *r, void *is_commit) {
    sd_dve_symbol *location;
    SD_TRY(sd_dve_read_name(&r->scope, SD_DVE_LOCATION, &location));
    *(*(bool *)is_commit ? &location->committed : &location->accepting) = true;
    return SD_OK;
}

/* "state" names ";" then, in any order: "init" NAME ";"  ["commit" names ";"]  ["accept" names ";"] */
static sd_status read_locations(reader *r) {
    if (!sd_accept(r->tokens, "state"))
        return sd_dve_no_keyword(r->tokens, "'byte', 'int', 'const' or 'state'");
    SD_TRY(read_list(r, read_location, NULL, ";"));
    for (;;) {
        bool is_commit = sd_accept(r->tokens, "commit");
        if (is_commit || sd_accept(r->tokens, "accept")) {
            SD_TRY(read_list(r, read_marked, &is_commit, ";"));
        } else if (r->process->initial) {
            return SD_OK;
        } else {
            sd_dve_symbol *initial;
            SD_TRY(sd_expect(r->tokens, "init"));
            SD_TRY(sd_dve_read_name(&r->scope, SD_DVE_LOCATION, &initial));
            SD_TRY(sd_expect(r->tokens, ";"));
            r->process->initial = initial;
        }
    }
}

/* Passes the brace that ends the process. If one is missing, the second pass says where. */
static void skip_body(reader *r) {
    const sd_token *t = r->process->body = r->tokens->next;
    for (size_t depth = 1; depth && t->kind != SD_TOKEN_END && !sd_token_is(t, "process") && !sd_token_is(t, "system");
         t++)
        depth += (size_t)sd_token_is(t, "{") - sd_token_is(t, "}");
    r->tokens->next = t;
}

/* "process" NAME "{" {data_declaration} locations body */
static sd_status read_process(reader *r) {
    sd_dve_system *system = r->system;
    sd_dve_symbol *process;
    SD_TRY(declare(r, SD_DVE_PROCESS, &process));
    if (system->processes.count == SD_DVE_MAX_PROCESSES)
        return refuse(r, process->name->span, "there are more than %s processes",
                      sd_grouped(SD_DVE_MAX_PROCESSES).text);
    if (r->property_name && sd_token_is(r->property_name, process->name->text)) {
        system->property = process;
    } else {
        process->number = (uint32_t)system->processes.count;
        SD_TRY(SD_PUSH(r->arena, system->processes, process));
        SD_TRY(give_slots(r, process));
    }
    enter(r, process);
    SD_TRY(sd_expect(r->tokens, "{"));
    for (bool more = true; more;)
        SD_TRY(read_data_declaration(r, &more));
    SD_TRY(read_locations(r));
    skip_body(r);
    enter(r, NULL);
    return SD_OK;
}

/* ---- The whole ---- */

/* "system" "async" ["property" NAME] ";" */
static sd_status read_system(reader *r) {
    if (sd_token_is(r->tokens->next, "sync"))
        return refuse(r, r->tokens->next->span, "synchronous systems are not supported, only 'system async'");
    SD_TRY(sd_expect(r->tokens, "async"));
    sd_dve_symbol *property;
    if (sd_accept(r->tokens, "property"))
        SD_TRY(sd_dve_read_name(&r->scope, SD_DVE_PROCESS, &property));
    SD_TRY(sd_expect(r->tokens, ";"));
    return r->tokens->next->kind == SD_TOKEN_END ? SD_OK : sd_unexpected(r->tokens, "nothing after 'system'");
}

static sd_status read_declarations(reader *r) {
    while (!sd_accept(r->tokens, "system")) {
        bool found = true;
        if (r->tokens->next->kind == SD_TOKEN_END)
            return refuse(r, r->tokens->next->span, "a model must end in 'system async;'");
        if (sd_accept(r->tokens, "process"))
            SD_TRY(read_process(r));
        else if (sd_accept(r->tokens, "channel"))
            SD_TRY(read_channels(r));
        else
            SD_TRY(read_data_declaration(r, &found));
        if (!found)
            return sd_dve_no_keyword(r->tokens, "'byte', 'int', 'const', 'channel', 'process' or 'system'");
    }
    return read_system(r);
}

sd_status sd_dve_parse(sd_arena *arena, const sd_source *source, const sd_names *defines, sd_dve_system *out,
                       sd_error *err) {
    *out = (sd_dve_system){.source = source, .keys = {.arena = arena}};
    reader r = {
        .scope = sd_dve_scope_of(arena, out, err), .arena = arena, .err = err, .system = out, .defines = defines};
    r.tokens = &r.scope.parser.tokens;
    SD_TRY(sd_lex(arena, source, &(sd_lexicon){sd_expr_symbols, .has_single_quotes = true}, r.tokens, err));
    /* The property process is named only at the end, but must be known earlier, since it gets no slot. */
    for (const sd_token *t = r.tokens->next; t->kind != SD_TOKEN_END; t++)
        if (sd_token_is(t, "property"))
            r.property_name = t + 1;

    SD_TRY(read_declarations(&r));
    for (size_t s = 0; s < out->symbols.count; s++) {
        enter(&r, out->symbols.at[s]);
        if (r.process->kind == SD_DVE_PROCESS)
            SD_TRY(sd_dve_read_body(&r));
    }
    for (size_t d = 0; d < defines->count; d++)
        SD_TRY(check_define(&r, defines->at[d]));
    return SD_OK;
}
