/* Declaring processes, and the templates, loops and macros from which they are made. */
#include "lang/dve/reader.h"

/* The token after the brace that closes a block, from one inside it. If that brace is missing it stops at the next
 * process, and whoever reads the block says what is wrong. */
static const sd_token *after_block(const sd_token *t) {
    for (size_t depth = 1; depth && t->kind != SD_TOKEN_END && !sd_token_is(t, "process") && !sd_token_is(t, "system");
         t++)
        depth += (size_t)sd_token_is(t, "{") - sd_token_is(t, "}");
    return t;
}

/* ---- Macros and templates ---- */

/* parameter: ["key"] NAME */
static sd_status read_parameter(reader *r, void *context) {
    sd_dve_symbol *definition = context;
    sd_dve_parameter parameter = {.is_key =
                                      sd_token_is(r->tokens->next, "key") && r->tokens->next[1].kind == SD_TOKEN_NAME};
    r->tokens->next += parameter.is_key;
    if (!sd_dve_is_name(r->tokens->next))
        return sd_unexpected(r->tokens, "a parameter's name");
    parameter.name = r->tokens->next++;
    if (definition->parameters.count == SD_DVE_MAX_PARAMETERS)
        return refuse(r, parameter.name->span, "there are more than %d parameters", SD_DVE_MAX_PARAMETERS);
    for (size_t i = 0; i < definition->parameters.count; i++)
        if (sd_token_is(parameter.name, definition->parameters.at[i].name->text))
            return refuse(r, parameter.name->span, "there are two parameters called '%s'", parameter.name->text);
    return SD_PUSH(r->arena, definition->parameters, parameter);
}

/* definition: NAME "(" [parameter {"," parameter}] ")" "{" ... "}" */
static sd_status read_definition(reader *r, sd_dve_kind kind) {
    sd_dve_symbol *definition;
    SD_TRY(declare(r, kind, &definition));
    definition->text.first = r->tokens->next;
    SD_TRY(sd_expect(r->tokens, "("));
    if (!sd_accept(r->tokens, ")"))
        SD_TRY(read_list(r, read_parameter, definition, ")"));
    definition->open = r->tokens->next;
    SD_TRY(sd_expect(r->tokens, "{"));
    definition->text.end = r->tokens->next = after_block(r->tokens->next);
    return sd_token_is(r->tokens->next - 1, "}") ? SD_OK
                                                 : refuse(r, definition->open->span, "this '{' is never closed");
}

/* A template's parameters have no brackets in them, and a brace after them. */
static bool is_template(const sd_token *name) {
    if (name->kind != SD_TOKEN_NAME || !sd_token_is(name + 1, "("))
        return false;
    const sd_token *t = name + 2;
    while (t->kind == SD_TOKEN_NAME || sd_token_is(t, ","))
        t++;
    return sd_token_is(t, ")") && sd_token_is(t + 1, "{");
}

sd_status sd_dve_read_definitions(reader *r) {
    const sd_token *first = r->tokens->next;
    while (r->tokens->next->kind != SD_TOKEN_END) {
        const sd_token *t = r->tokens->next++;
        if (sd_token_is(t, "process") && is_template(t + 1))
            SD_TRY(read_definition(r, SD_DVE_TEMPLATE));
        else if (sd_token_is(t, "expression") && sd_dve_is_name(t + 1) &&
                 (t == first || t[-1].kind == SD_TOKEN_STRING || sd_token_is(t - 1, ";") || sd_token_is(t - 1, "}")))
            SD_TRY(read_definition(r, SD_DVE_MACRO));
    }
    r->tokens->next = first;
    return SD_OK;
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

/* "state" names ";". The clauses that may stand before it are left to the second pass. */
static sd_status read_locations(reader *r) {
    sd_tokens *tokens = r->tokens;
    const sd_token *end = after_block(tokens->next);
    while (sd_accept(tokens, "init") || sd_accept(tokens, "commit") || sd_accept(tokens, "accept") ||
           sd_accept(tokens, "assert"))
        while (tokens->next < end && !sd_accept(tokens, ";"))
            tokens->next++;
    if (!sd_accept(tokens, "state"))
        return sd_dve_no_keyword(tokens, "'byte', 'int', 'const', 'channel' or 'state'");
    SD_TRY(read_list(r, read_location, NULL, ";"));
    tokens->next = end;
    return SD_OK;
}

static sd_status add_process(reader *r, const sd_token *name, bool is_property) {
    sd_dve_system *system = r->system;
    sd_dve_symbol *process;
    SD_TRY(declare_as(r, SD_DVE_PROCESS, name, &process));
    if (system->processes.count + system->properties.count >= SD_DVE_MAX_PROCESSES)
        return refuse(r, name->span, "there are more than %s processes", sd_grouped(SD_DVE_MAX_PROCESSES).text);
    enter(r, process);
    process->is_property = is_property;
    if (is_property)
        return SD_PUSH(r->arena, system->properties, process);
    process->number = (uint32_t)system->processes.count;
    SD_TRY(SD_PUSH(r->arena, system->processes, process));
    return sd_dve_give_slots(r, process);
}

/* "{" {declaration} body, of the process that was just added */
static sd_status read_members(reader *r) {
    SD_TRY(sd_expect(r->tokens, "{"));
    for (bool more = true; more;)
        SD_TRY(sd_dve_read_data(r, &more));
    r->process->body = r->tokens->next;
    SD_TRY(read_locations(r));
    enter(r, NULL);
    return SD_OK;
}

static sd_status read_plain_process(reader *r, bool is_property) {
    const sd_token *name;
    SD_TRY(sd_expect_name(r->tokens, "a name", &name));
    SD_TRY(add_process(r, name, is_property || (r->property_name && sd_token_is(r->property_name, name->text))));
    return read_members(r);
}

sd_status sd_dve_read_property_process(reader *r) {
    if (is_template(r->tokens->next))
        return refuse(r, r->tokens->next->span, "a property process cannot have parameters");
    return read_plain_process(r, true);
}

/* ---- Instances ---- */

static sd_status add_instance(reader *r, const sd_dve_call *call, const sd_dve_symbol *template) {
    sd_token *name;
    SD_TRY(SD_NEW(r->arena, name, 1));
    *name = *call->name;
    SD_TRY(sd_dve_instance_name(&r->scope, call, template->parameters.at, &name->text));
    bool is_taken = sd_dve_find(r->system, NULL, SD_DVE_PROCESS, name->text);
    sd_status status = add_process(r, name, false);
    if (status == SD_BAD_INPUT && is_taken)
        sd_error_note(r->err, "an instance is named by the values of its key parameters, as in 'process %s(key id)'",
                      template->name->text);
    SD_TRY(status);
    r->process->is_instance = true;
    for (size_t i = 0; i < call->arguments.count; i++)
        SD_TRY(sd_dve_declare_argument(r, template->parameters.at[i].name, call->arguments.at[i], call->texts.at[i]));
    return SD_OK;
}

/* instance: call ";". It reads the template's text, in which the variables of the loops around it mean nothing. */
static sd_status read_instance(reader *r) {
    sd_dve_call call;
    sd_dve_symbol *template;
    SD_TRY(sd_dve_read_call(&r->scope, &call));
    SD_TRY(sd_expect(r->tokens, ";"));
    SD_TRY(sd_dve_callee(&r->scope, &call, SD_DVE_TEMPLATE, &template));
    SD_TRY(sd_dve_count_reread(&r->scope, template->text, call.name->span));
    SD_TRY(add_instance(r, &call, template));
    const sd_token *after = r->tokens->next;
    const sd_dve_frame *loops = r->scope.frame;
    r->tokens->next = template->open;
    r->scope.frame = NULL;
    SD_TRY(read_members(r));
    r->tokens->next = after;
    r->scope.frame = loops;
    return SD_OK;
}

sd_status sd_dve_read_process(reader *r) {
    const sd_token *name = r->tokens->next;
    if (!is_template(name))
        return name->kind == SD_TOKEN_NAME && sd_token_is(name + 1, "(") ? read_instance(r)
                                                                         : read_plain_process(r, false);
    sd_dve_symbol *template;
    SD_TRY(sd_dve_read_name(&r->scope, SD_DVE_TEMPLATE, &template));
    r->tokens->next = template->text.end;
    return SD_OK;
}

/* round: "{" {"process" instance | "for" loop} "}" */
static sd_status read_round(reader *r) {
    const sd_token *open = r->tokens->next;
    SD_TRY(sd_expect(r->tokens, "{"));
    while (!sd_accept(r->tokens, "}")) {
        if (sd_accept(r->tokens, "process"))
            SD_TRY(read_instance(r));
        else if (sd_accept(r->tokens, "for"))
            SD_TRY(sd_dve_read_loop(r));
        else
            return sd_dve_no_keyword(r->tokens, "'process', 'for' or '}'");
    }
    return sd_dve_count_reread(&r->scope, (sd_dve_token_range){open, r->tokens->next}, open->span);
}

/* loop: "(" NAME ":" expr ".." expr ")" round */
sd_status sd_dve_read_loop(reader *r) {
    sd_dve_parameter index = {0};
    int32_t first, last;
    SD_TRY(sd_nest(r->tokens));
    SD_TRY(sd_expect(r->tokens, "("));
    SD_TRY(sd_expect_name(r->tokens, "a name", &index.name));
    SD_TRY(sd_expect(r->tokens, ":"));
    SD_TRY(sd_dve_read_constant(r, "a loop's first value", INT16_MIN, INT16_MAX, &first));
    SD_TRY(sd_expect(r->tokens, ".."));
    SD_TRY(sd_dve_read_constant(r, "this loop's last value", first, INT16_MAX, &last));
    SD_TRY(sd_expect(r->tokens, ")"));
    const sd_token *open = r->tokens->next;
    const sd_expr *value;
    sd_dve_frame frame = {.names = &index, .values = &value, .count = 1, .outer = r->scope.frame};
    for (int32_t i = first; i <= last; i++) {
        SD_TRY(sd_expr_constant(&r->scope.parser.factory, SD_TYPE_INT, i, index.name->span, &value));
        r->tokens->next = open;
        r->scope.frame = &frame;
        sd_status status = read_round(r);
        r->scope.frame = frame.outer;
        SD_TRY(status);
    }
    r->tokens->nesting--;
    return SD_OK;
}
