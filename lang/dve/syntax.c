/* The configuration graph of a DVE model (lts/syntax.h). Properties are left out. Each instance has constructs of its
 * own, with its parameters as constants. */
#include "lang/dve/system.h"

#include "lts/builder.h"

#include <string.h>

typedef struct {
    sd_arena *arena;
    const sd_dve_system *system;
    SD_VEC(sd_construct) constructs;
    sd_builder graph;
    uint32_t *last_user[2]; /* by declaration: the last rule that reads it, and that writes it */
} syntax_builder;

enum { ROOT };
enum { LONGEST_EXPANSION = 1 << 12 }; /* of a macro's text; the macros that it uses past this keep their names */

static sd_status as_written(sd_arena *arena, sd_dve_token_range tokens, const char **out) {
    sd_text text = {.arena = arena};
    for (const sd_token *t = tokens.first; t < tokens.end; t++)
        sd_text_printf(&text, "%s%s", t > tokens.first ? " " : "", t->text);
    return sd_text_finish(&text, out);
}

static void print_data(const sd_dve_symbol *symbol, sd_text *text) {
    uint32_t count = symbol->variable.length;
    if (!count) {
        sd_text_printf(text, "%s = %d", symbol->type->name, symbol->values[0]);
        return;
    }
    sd_text_printf(text, "%s [ %u ]", symbol->type->name, count);
    while (count && !symbol->values[count - 1])
        count--;
    for (uint32_t i = 0; i < count; i++)
        sd_text_printf(text, "%s %d%s", i ? " ," : " = {", symbol->values[i], i + 1 == count ? " }" : "");
}

static void print_channel(const sd_dve_symbol *channel, sd_text *text) {
    sd_text_add(text, "channel");
    if (!channel->fields)
        return;
    for (uint32_t f = 0; f < channel->field_count; f++)
        sd_text_printf(text, " %s %s", f ? "," : "{", channel->fields[f]->name);
    sd_text_printf(text, " } [ %u ]", channel->capacity);
}

/* A declaration as written: the part of its text before the size, then its own tokens. */
static sd_status declaration_as_written(sd_arena *arena, const sd_dve_symbol *symbol, const char *text,
                                        const char **out) {
    const char *rest;
    SD_TRY(as_written(arena, symbol->text, &rest));
    return sd_format(arena, out, "%.*s%s", (int)strcspn(text, "[="), text, rest);
}

static bool has_parameter(const sd_dve_symbol *macro, const sd_token *name) {
    for (size_t i = 0; i < macro->parameters.count; i++)
        if (sd_token_is(name, macro->parameters.at[i].name->text))
            return true;
    return false;
}

/* A macro has a tree only where it is used. So this gives its tokens, with global constants and macros expanded. */
static void print_macro(const sd_dve_system *system, const sd_dve_symbol *macro, sd_text *text) {
    for (const sd_token *t = macro->text.first; t < macro->text.end; t++) {
        bool is_free = !has_parameter(macro, t) && !sd_token_is(t - 1, ".") && !sd_token_is(t - 1, "->");
        const sd_dve_symbol *data = is_free ? sd_dve_find(system, NULL, SD_DVE_CONSTANT, t->text) : NULL;
        const sd_dve_symbol *used = is_free ? sd_dve_find(system, NULL, SD_DVE_MACRO, t->text) : NULL;
        sd_text_add(text, t > macro->text.first ? " " : "");
        if (used && (!data || sd_token_is(t + 1, "(")) && text->length < LONGEST_EXPANSION && !text->failed)
            print_macro(system, used, text);
        else if (data && data->kind == SD_DVE_CONSTANT && !data->variable.length)
            sd_text_printf(text, "%d", data->values[0]);
        else
            sd_text_add(text, t->text);
    }
}

static sd_status add_construct(syntax_builder *b, sd_construct construct, uint32_t *out) {
    *out = (uint32_t)b->constructs.count;
    SD_TRY(SD_PUSH(b->arena, b->constructs, construct));
    return sd_builder_add(&b->graph, construct.owner == SD_NONE ? ROOT : construct.owner, "declares", *out);
}

/* A template has no text, since its instances hold that. It is there so that a new name for it is seen as a rename. */
static sd_status add_definition(syntax_builder *b, sd_dve_symbol *symbol) {
    sd_construct construct = {.role = SD_ROLE_CONSTANT,
                              .kind = "template",
                              .name = symbol->name->text,
                              .text = "",
                              .value = "",
                              .owner = SD_NONE,
                              .span = symbol->name->span};
    if (symbol->kind == SD_DVE_MACRO) {
        sd_text text = {.arena = b->arena};
        construct.kind = "expression";
        construct.span = sd_token_span(symbol->name, symbol->text.end - 1);
        print_macro(b->system, symbol, &text);
        SD_TRY(sd_text_finish(&text, &construct.text));
        SD_TRY(as_written(b->arena, symbol->text, &construct.written));
        SD_TRY(as_written(b->arena, (sd_dve_token_range){symbol->open + 1, symbol->text.end - 1}, &construct.value));
    }
    return add_construct(b, construct, &symbol->construct);
}

/* An instance stands where it is made, but its `init` in its template. So there it counts as part of a location. */
static void print_control(const sd_dve_symbol *symbol, sd_text *text, sd_span *span) {
    bool is_location = symbol->kind == SD_DVE_LOCATION;
    const sd_dve_symbol *process = is_location ? symbol->process : symbol;
    if (symbol == (process->is_instance ? process->initial : process))
        sd_text_printf(text, "init %s", process->initial->name->text);
    if (is_location && symbol->committed)
        sd_text_printf(text, "%scommit", text->length ? " " : "");
    if (is_location == process->is_instance)
        *span = sd_token_span(is_location ? process->body : process->name, process->header_end);
}

static sd_status add_symbol(syntax_builder *b, sd_dve_symbol *symbol) {
    static const sd_role roles[] = {SD_ROLE_CONSTANT, SD_ROLE_VARIABLE, SD_ROLE_CHANNEL, SD_ROLE_PROCESS,
                                    SD_ROLE_LOCATION};
    static const char *const kinds[] = {"const", "variable", "channel", "process", "state"};
    sd_construct construct = {.role = roles[symbol->kind],
                              .kind = kinds[symbol->kind],
                              .name = symbol->name->text,
                              .owner = symbol->process ? symbol->process->construct : SD_NONE,
                              .span = symbol->name->span};
    sd_text text = {.arena = b->arena};
    if (symbol->kind == SD_DVE_CHANNEL) {
        print_channel(symbol, &text);
    } else if (symbol->kind == SD_DVE_PROCESS || symbol->kind == SD_DVE_LOCATION) {
        print_control(symbol, &text, &construct.span);
    } else {
        print_data(symbol, &text);
    }
    SD_TRY(sd_text_finish(&text, &construct.text));
    construct.traits = symbol->kind == SD_DVE_PROCESS ? SD_TRAIT_NAMES_CONTROL
                       : symbol->variable.length      ? SD_TRAIT_ARRAY
                                                      : 0;
    if (symbol->kind == SD_DVE_CONSTANT)
        construct.value = symbol->variable.length ? construct.text : strrchr(construct.text, ' ') + 1;
    if (symbol->text.first != symbol->text.end) {
        bool is_argument = symbol->kind == SD_DVE_CONSTANT && symbol->is_parameter;
        construct.span = sd_token_span(is_argument ? symbol->text.first : symbol->name, symbol->text.end - 1);
        SD_TRY(declaration_as_written(b->arena, symbol, construct.text, &construct.written));
    }
    SD_TRY(add_construct(b, construct, &symbol->construct));
    if (symbol->kind == SD_DVE_LOCATION && symbol->process && symbol == symbol->process->initial)
        SD_TRY(sd_builder_add(&b->graph, construct.owner, "init", symbol->construct));
    return SD_OK;
}

static void print_list(const sd_dve_rule *rule, const sd_expr *const *exprs, size_t count, sd_text *text) {
    for (size_t i = 0; i < count; i++) {
        sd_text_add(text, i ? " , " : " ");
        sd_expr_print(NULL, exprs[i], rule->process->name->text, text);
    }
}

static void print_rule(const sd_dve_rule *rule, sd_text *text) {
    sd_text_printf(text, "%s -> %s {", rule->from->name->text, rule->to->name->text);
    if (rule->guard) {
        sd_text_add(text, " guard");
        print_list(rule, &rule->guard, 1, text);
        sd_text_add(text, " ;");
    }
    if (rule->channel) {
        bool several = rule->message.count > 1;
        sd_text_add(text, " sync");
        if (rule->channel->process && rule->channel->process != rule->process)
            sd_text_printf(text, " %s ->", rule->channel->process->name->text);
        sd_text_printf(text, " %s %c%s", rule->channel->name->text, rule->sends ? '!' : '?', several ? " {" : "");
        print_list(rule, rule->message.at, rule->message.count, text);
        sd_text_add(text, several ? " } ;" : " ;");
    }
    if (rule->effects.count) {
        sd_text_add(text, " effect");
        print_list(rule, rule->effects.at, rule->effects.count, text);
        sd_text_add(text, " ;");
    }
    sd_text_add(text, " }");
}

/* An edge from the latest rule to each variable and process that a tree mentions, unless there is one. */
static sd_status link_data(syntax_builder *b, const sd_expr *e, bool written) {
    uint32_t rule = (uint32_t)b->constructs.count - 1;
    for (uint32_t i = 0; i < e->count; i++)
        SD_TRY(link_data(b, e->operands[i], !i && (written || e->op == SD_OP_ASSIGN)));
    if (!e->variable)
        return SD_OK;
    uint32_t declaration = b->system->slots.at[e->variable->slot]->construct;
    if (b->last_user[written][declaration] == rule)
        return SD_OK;
    b->last_user[written][declaration] = rule;
    return sd_builder_add(&b->graph, rule, written ? "writes" : "reads", declaration);
}

static sd_status add_rule(syntax_builder *b, sd_dve_rule *rule) {
    sd_construct construct = {.role = SD_ROLE_RULE,
                              .kind = "transition",
                              .traits = SD_TRAIT_NAMES_CONTROL,
                              .owner = rule->process->construct,
                              .span = sd_token_span(rule->text.first, rule->text.end - 1)};
    sd_text text = {.arena = b->arena};
    print_rule(rule, &text);
    SD_TRY(sd_text_finish(&text, &construct.text));
    SD_TRY(as_written(b->arena, rule->text, &construct.written));
    SD_TRY(sd_format(b->arena, &construct.name, "%s.%s.%s", rule->process->name->text, rule->from->name->text,
                     rule->to->name->text));
    SD_TRY(add_construct(b, construct, &rule->construct));
    SD_TRY(sd_builder_add(&b->graph, rule->construct, SD_LINK_FROM, rule->from->construct));
    SD_TRY(sd_builder_add(&b->graph, rule->construct, SD_LINK_TO, rule->to->construct));
    if (rule->channel)
        SD_TRY(
            sd_builder_add(&b->graph, rule->construct, rule->sends ? "sends" : "receives", rule->channel->construct));
    if (rule->guard)
        SD_TRY(link_data(b, rule->guard, false));
    for (size_t i = 0; i < rule->message.count; i++)
        SD_TRY(link_data(b, rule->message.at[i], !rule->sends));
    for (size_t i = 0; i < rule->effects.count; i++)
        SD_TRY(link_data(b, rule->effects.at[i], false));
    return SD_OK;
}

sd_status sd_dve_syntax(sd_arena *arena, sd_dve_system *system, const sd_syntax **out) {
    syntax_builder b = {.arena = arena, .system = system, .graph = sd_builder_start(arena)};
    sd_construct root = {.role = SD_ROLE_MODEL,
                         .kind = "DVE",
                         .name = "system",
                         .text = "async",
                         .owner = SD_NONE,
                         .span = {system->source, 1, 0, 1}};
    SD_TRY(SD_PUSH(arena, b.constructs, root));
    for (size_t s = 0; s < system->symbols.count; s++) {
        sd_dve_symbol *symbol = system->symbols.at[s];
        if (symbol->kind <= SD_DVE_LOCATION && !sd_dve_in_property(symbol))
            SD_TRY(add_symbol(&b, symbol));
    }
    /* Macros and templates come last, so that a name that is also a variable's is taken for the variable. */
    for (size_t s = 0; s < system->symbols.count; s++)
        if (system->symbols.at[s]->kind == SD_DVE_MACRO || system->symbols.at[s]->kind == SD_DVE_TEMPLATE)
            SD_TRY(add_definition(&b, system->symbols.at[s]));
    SD_SCRATCH(scratch);
    for (size_t u = 0; u < SD_LENGTH(b.last_user); u++)
        SD_TRY(sd_new_nones(&scratch, b.constructs.count, &b.last_user[u]));
    for (size_t r = 0; r < system->rules.count; r++)
        SD_TRY(add_rule(&b, &system->rules.at[r]));

    static const sd_clause clauses[] = {{"guard", "guard"}, {"sync", "sync"}, {"effect", "effect"}};
    sd_syntax *syntax;
    sd_lts *graph;
    SD_TRY(sd_builder_finish(&b.graph, (uint32_t)b.constructs.count, ROOT, &graph));
    SD_TRY(SD_NEW(arena, syntax, 1));
    *syntax = (sd_syntax){.sources = &system->source,
                          .source_count = 1,
                          .constructs = b.constructs.at,
                          .graph = graph,
                          .clauses = clauses,
                          .clause_count = SD_LENGTH(clauses)};
    *out = syntax;
    return SD_OK;
}
