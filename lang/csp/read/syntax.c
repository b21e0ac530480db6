/* The configuration graph: a tree of operators beneath each process, and an edge from each reference to its process. */
#include "base/text.h"
#include "lang/csp/read/spec.h"
#include "lts/builder.h"

enum { ROOT, LONGEST_NAME = 60 };

typedef struct {
    const csp_spec *spec;
    sd_construct *constructs;
    sd_builder graph;
} syntax_builder;

static void separate(sd_text *out) {
    if (out->length)
        sd_text_add(out, " ");
}

static void say(sd_text *out, const char *word) {
    separate(out);
    sd_text_add(out, word);
}

static void say_tokens(sd_text *out, const sd_token *first, const sd_token *end) {
    for (const sd_token *token = first; token < end; token++)
        say(out, token->text);
}

static void say_number(sd_text *out, int64_t number) {
    separate(out);
    sd_text_printf(out, "%lld", (long long)number);
}

static void say_expr(const syntax_builder *m, sd_text *out, const char *before, const sd_expr *expr,
                     const char *after) {
    if (!expr)
        return;
    if (before)
        say(out, before);
    separate(out);
    sd_expr_print(m->spec->pool, expr, NULL, out);
    if (after)
        say(out, after);
}

static void say_list(const syntax_builder *m, sd_text *out, const sd_exprs *list, size_t first, const char *separator) {
    for (size_t i = first; i < list->count; i++)
        say_expr(m, out, i > first ? separator : NULL, list->at[i], NULL);
}

static void say_indices(const syntax_builder *m, sd_text *out, const csp_node *node) {
    for (size_t i = 0; i < node->indices.count; i++) {
        const csp_index *index = &node->indices.at[i];
        say(out, index->name->text);
        say(out, ": {");
        say_list(m, out, &index->values, 0, index->is_range ? ".." : ",");
        say(out, i + 1 < node->indices.count ? "} ;" : "} @");
    }
}

static void say_prefix(const syntax_builder *m, sd_text *out, const csp_node *node) {
    bool is_event = node->kind == CSP_EVENT;
    say(out, is_event ? m->spec->events.at[node->name].name : m->spec->declarations.at[node->name]->name->text);
    say_expr(m, out, "[", node->exprs.at[CSP_CELL], "]");
    if (node->kind == CSP_OUTPUT || node->kind == CSP_INPUT)
        say(out, node->kind == CSP_OUTPUT ? "!" : "?");
    else if (node->exprs.count > CSP_FIELDS)
        say(out, ".");
    say_expr(m, out, "[", node->exprs.at[CSP_CONDITION], "]");
    say_list(m, out, &node->exprs, CSP_FIELDS, ".");
    say_expr(m, out, "{", node->exprs.at[CSP_PROGRAM], "}");
}

static void say_events(const syntax_builder *m, sd_text *out, const csp_nodes *events) {
    say(out, "{");
    for (size_t i = 0; i < events->count; i++) {
        if (i)
            say(out, ",");
        say_indices(m, out, events->at[i]);
        say_prefix(m, out, events->at[i]);
    }
    say(out, "}");
}

static void say_node(const syntax_builder *m, sd_text *out, const csp_node *node) {
    if (csp_is_prefix(node->kind)) {
        say_prefix(m, out, node);
    } else if (node->kind == CSP_GUARD) {
        say_expr(m, out, "[", node->exprs.at[0], "]");
    } else if (node->kind == CSP_COUNTED) {
        say(out, node->exprs.at[0] ? "||| {" : "||| { ..");
        say_expr(m, out, NULL, node->exprs.at[0], NULL);
        say(out, "} @");
    } else {
        bool is_call = node->kind == CSP_CALL;
        say(out, is_call ? m->spec->declarations.at[node->name]->name->text : sd_csp_kind_name(node->kind));
        say_indices(m, out, node);
        if (node->kind == CSP_HIDE)
            say_events(m, out, &node->events);
        if (is_call || node->exprs.count) {
            say(out, "(");
            say_list(m, out, &node->exprs, 0, ",");
            say(out, ")");
        }
    }
}

/* A `case` says its conditions, which lie between its branches. */
static void say_written(sd_text *out, const csp_node *node) {
    say_tokens(out, node->first, node->kind == CSP_CASE ? node->first + 1 : node->end);
    for (size_t i = 0; i < node->arms.count; i++)
        say_tokens(out, node->arms.at[i].first, node->arms.at[i].end);
}

/* "Push: ifa", "Phil: get". */
static sd_status name_node(const syntax_builder *m, const csp_node *node, const char **out) {
    const char *owner = node->owner->name->text, *what = sd_csp_kind_name(node->kind), *mark = "";
    if (node->kind == CSP_EVENT)
        what = m->spec->events.at[node->name].name;
    else if (csp_is_prefix(node->kind) || node->kind == CSP_CALL)
        what = m->spec->declarations.at[node->name]->name->text;
    if (node->kind == CSP_OUTPUT || node->kind == CSP_INPUT || node->kind == CSP_CALL)
        mark = node->kind == CSP_OUTPUT ? "!" : node->kind == CSP_INPUT ? "?" : "()";
    return sd_format(m->spec->arena, out, "%.*s" SD_RULE_NAME_SEPARATOR "%.*s%s", LONGEST_NAME, owner, LONGEST_NAME,
                     what, mark);
}

static const char *role_of_child(const csp_node *node, size_t i) {
    switch (node->kind) {
    case CSP_EVENT:
    case CSP_OUTPUT:
    case CSP_INPUT:
        return "next";
    case CSP_GUARD:
    case CSP_IF:
    case CSP_IFA:
    case CSP_IFB:
    case CSP_CASE:
        return i < node->exprs.count ? "then" : "else";
    case CSP_SEQUENCE:
        return i ? "after" : "first";
    case CSP_INTERRUPT:
        return i ? "handler" : "first";
    default:
        return SD_LINK_OPERAND;
    }
}

static uint32_t traits_of(csp_kind kind) {
    static const uint32_t traits[CSP_TERMINATED + 1] = {
        [CSP_EVENT] = SD_TRAIT_ACTION | SD_TRAIT_NAMES_CONTROL,
        [CSP_OUTPUT] = SD_TRAIT_ACTION,
        [CSP_INPUT] = SD_TRAIT_ACTION,
        [CSP_GUARD] = SD_TRAIT_GUARD,
        [CSP_INTERNAL] = SD_TRAIT_SCHEDULES,
        [CSP_HIDE] = SD_TRAIT_SCHEDULES,
        [CSP_ATOMIC] = SD_TRAIT_SCHEDULES,
        [CSP_PARALLEL] = SD_TRAIT_COMPOSITION | SD_TRAIT_SCHEDULES,
        [CSP_INTERLEAVE] = SD_TRAIT_COMPOSITION,
        [CSP_COUNTED] = SD_TRAIT_COMPOSITION,
    };
    return traits[kind];
}

static const char *head_of(csp_kind kind) {
    if (csp_is_prefix(kind))
        return "fields";
    return kind == CSP_CALL ? "arguments" : kind >= CSP_IF && kind <= CSP_CASE ? "condition" : NULL;
}

static sd_status add_node(syntax_builder *m, const csp_node *node) {
    uint32_t id = csp_node_construct(m->spec, node);
    sd_construct *construct = &m->constructs[id];
    *construct = (sd_construct){.role = SD_ROLE_RULE,
                                .kind = sd_csp_kind_name(node->kind),
                                .owner = csp_declaration_construct(node->owner),
                                .span = sd_csp_span(node),
                                .traits = traits_of(node->kind),
                                .head = head_of(node->kind)};
    sd_text text = {.arena = m->spec->arena}, written = {.arena = m->spec->arena};
    say_node(m, &text, node);
    say_written(&written, node);
    SD_TRY(sd_text_finish(&text, &construct->text));
    if (node->end > node->first)
        SD_TRY(sd_text_finish(&written, &construct->written));
    SD_TRY(name_node(m, node, &construct->name));
    for (size_t i = 0; i < node->children.count; i++)
        SD_TRY(
            sd_builder_add(&m->graph, id, role_of_child(node, i), csp_node_construct(m->spec, node->children.at[i])));
    if (node->kind != CSP_CALL)
        return SD_OK;
    return sd_builder_add(&m->graph, id, SD_LINK_CALLS,
                          csp_declaration_construct(m->spec->declarations.at[node->name]));
}

static void say_storage(const syntax_builder *m, sd_text *out, const csp_declaration *declaration) {
    for (size_t i = 0; i < declaration->dimensions.count; i++) {
        say(out, "[");
        say_number(out, declaration->dimensions.at[i]);
        say(out, "]");
    }
    if (declaration->sort == CSP_CHANNEL) {
        say_number(out, declaration->capacity);
        return;
    }
    if (declaration->ranged) {
        say(out, ": {");
        say_number(out, declaration->low);
        say(out, "..");
        say_number(out, declaration->high);
        say(out, "}");
    }
    say(out, "= ");
    sd_any_print(m->spec->pool, declaration->initial, out);
}

static void say_declaration(const syntax_builder *m, sd_text *out, const csp_declaration *declaration) {
    for (size_t i = 0; i < declaration->parameters.count; i++) {
        say(out, i ? "," : "(");
        say(out, declaration->parameters.at[i]);
    }
    if (declaration->parameters.count)
        say(out, ")");
    if (declaration->sort == CSP_CONSTANT)
        say_expr(m, out, NULL, declaration->value, NULL);
    else if (declaration->sort != CSP_PROCESS)
        say_storage(m, out, declaration);
    else if (declaration->alphabet_first)
        say_events(m, out, &declaration->alphabet);
}

static sd_status add_declaration(syntax_builder *m, const csp_declaration *declaration) {
    static const sd_role roles[] = {SD_ROLE_CONSTANT, SD_ROLE_VARIABLE, SD_ROLE_CHANNEL, SD_ROLE_PROCESS};
    static const char *const kinds[] = {"define", "var", "channel", "process"};
    uint32_t id = csp_declaration_construct(declaration);
    sd_construct *construct = &m->constructs[id];
    *construct = (sd_construct){.role = roles[declaration->sort],
                                .kind = declaration->hidden ? "hvar" : kinds[declaration->sort],
                                .name = declaration->name->text,
                                .owner = SD_NONE,
                                .span = sd_token_span(declaration->name, declaration->end - 1)};
    sd_text text = {.arena = m->spec->arena}, written = {.arena = m->spec->arena};
    say_declaration(m, &text, declaration);
    say_tokens(&written, declaration->first, declaration->end);
    say_tokens(&written, declaration->alphabet_first, declaration->alphabet_end);
    SD_TRY(sd_text_finish(&text, &construct->text));
    SD_TRY(sd_text_finish(&written, &construct->written));
    construct->traits = declaration->sort == CSP_PROCESS ? SD_TRAIT_NAMES_CONTROL
                        : strchr(construct->text, '[')   ? SD_TRAIT_ARRAY
                                                         : 0;
    construct->value = declaration->sort == CSP_CONSTANT ? construct->text : NULL;
    SD_TRY(sd_builder_add(&m->graph, ROOT, "declares", id));
    if (declaration->sort != CSP_PROCESS)
        return SD_OK;
    return sd_builder_add(&m->graph, id, SD_LINK_BODY, csp_node_construct(m->spec, declaration->body));
}

/* A construct that is only a name. */
static sd_status add_name(syntax_builder *m, sd_construct name, uint32_t *count) {
    name.text = "";
    m->constructs[*count] = name;
    return sd_builder_add(&m->graph, name.owner == SD_NONE ? ROOT : name.owner, "declares", (*count)++);
}

static sd_status add_names(syntax_builder *m, uint32_t *count) {
    const csp_spec *spec = m->spec;
    for (uint32_t i = CSP_EVENT_TAU + 1; i < spec->model_event_count; i++) {
        const csp_event *event = &spec->events.at[i];
        SD_TRY(add_name(m, (sd_construct){SD_ROLE_EVENT, "event", event->name, .owner = SD_NONE, .span = event->span},
                        count));
    }
    for (size_t i = 0; i < spec->processes.count; i++) {
        const csp_declaration *process = spec->processes.at[i];
        sd_construct name = {SD_ROLE_PARAMETER, "parameter", .owner = csp_declaration_construct(process),
                             .span = process->name->span};
        for (size_t j = 0; j < process->bound.count; j++) {
            name.name = process->bound.at[j];
            SD_TRY(add_name(m, name, count));
        }
    }
    return SD_OK;
}

sd_status sd_csp_syntax(const csp_spec *spec, const sd_syntax **out) {
    uint32_t count = (uint32_t)(1 + spec->declarations.count + spec->nodes.count);
    size_t names = spec->model_event_count;
    for (size_t i = 0; i < spec->processes.count; i++)
        names += spec->processes.at[i]->bound.count;
    syntax_builder m = {.spec = spec, .graph = sd_builder_start(spec->arena)};
    SD_TRY(SD_NEW(spec->arena, m.constructs, count + names));
    m.constructs[ROOT] =
        (sd_construct){SD_ROLE_MODEL, "CSP#", "", "", .owner = SD_NONE, .span = {spec->sources.at[0], 1, 0, 1}};
    for (size_t i = 0; i < spec->declarations.count; i++)
        SD_TRY(add_declaration(&m, spec->declarations.at[i]));
    for (size_t i = 0; i < spec->nodes.count; i++)
        SD_TRY(add_node(&m, spec->nodes.at[i]));
    SD_TRY(add_names(&m, &count));
    static const sd_clause program = {"{", "program"};
    sd_lts *graph;
    sd_syntax *syntax;
    SD_TRY(sd_builder_finish(&m.graph, count, ROOT, &graph));
    SD_TRY(SD_NEW(spec->arena, syntax, 1));
    *syntax = (sd_syntax){spec->sources.at, (uint32_t)spec->sources.count, m.constructs, graph, &program, 1};
    *out = syntax;
    return SD_OK;
}
