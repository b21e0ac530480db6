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

static void put(sd_text *out, const char *word) {
    separate(out);
    sd_text_add(out, word);
}

static void put_tokens(sd_text *out, const sd_token *first, const sd_token *end) {
    for (const sd_token *token = first; token < end; token++)
        put(out, token->text);
}

static void put_number(sd_text *out, int64_t number) {
    separate(out);
    sd_text_printf(out, "%lld", (long long)number);
}

static void put_expr(const syntax_builder *b, sd_text *out, const char *before, const sd_expr *expr,
                     const char *after) {
    if (!expr)
        return;
    if (before)
        put(out, before);
    separate(out);
    sd_expr_print(b->spec->pool, expr, NULL, out);
    if (after)
        put(out, after);
}

static void put_list(const syntax_builder *b, sd_text *out, const sd_exprs *list, size_t first, const char *separator) {
    for (size_t i = first; i < list->count; i++)
        put_expr(b, out, i > first ? separator : NULL, list->at[i], NULL);
}

static void put_indices(const syntax_builder *b, sd_text *out, const csp_node *node) {
    for (size_t i = 0; i < node->indices.count; i++) {
        const csp_index *index = &node->indices.at[i];
        put(out, index->name->text);
        put(out, ": {");
        put_list(b, out, &index->values, 0, index->is_range ? ".." : ",");
        put(out, i + 1 < node->indices.count ? "} ;" : "} @");
    }
}

static void put_prefix(const syntax_builder *b, sd_text *out, const csp_node *node) {
    bool is_event = node->kind == CSP_EVENT;
    put(out, is_event ? b->spec->events.at[node->name].name : b->spec->declarations.at[node->name]->name->text);
    put_expr(b, out, "[", node->exprs.at[CSP_CELL], "]");
    if (node->kind == CSP_OUTPUT || node->kind == CSP_INPUT)
        put(out, node->kind == CSP_OUTPUT ? "!" : "?");
    else if (node->exprs.count > CSP_FIELDS)
        put(out, ".");
    put_expr(b, out, "[", node->exprs.at[CSP_CONDITION], "]");
    put_list(b, out, &node->exprs, CSP_FIELDS, ".");
    put_expr(b, out, "{", node->exprs.at[CSP_PROGRAM], "}");
}

static void put_events(const syntax_builder *b, sd_text *out, const csp_nodes *events) {
    put(out, "{");
    for (size_t i = 0; i < events->count; i++) {
        if (i)
            put(out, ",");
        put_indices(b, out, events->at[i]);
        put_prefix(b, out, events->at[i]);
    }
    put(out, "}");
}

static void put_node(const syntax_builder *b, sd_text *out, const csp_node *node) {
    if (csp_is_prefix(node->kind)) {
        put_prefix(b, out, node);
    } else if (node->kind == CSP_GUARD) {
        put_expr(b, out, "[", node->exprs.at[0], "]");
    } else if (node->kind == CSP_COUNTED) {
        put(out, node->exprs.at[0] ? "||| {" : "||| { ..");
        put_expr(b, out, NULL, node->exprs.at[0], NULL);
        put(out, "} @");
    } else {
        bool is_call = node->kind == CSP_CALL;
        put(out, is_call ? b->spec->declarations.at[node->name]->name->text : sd_csp_kind_name(node->kind));
        put_indices(b, out, node);
        if (node->kind == CSP_HIDE)
            put_events(b, out, &node->events);
        if (is_call || node->exprs.count) {
            put(out, "(");
            put_list(b, out, &node->exprs, 0, ",");
            put(out, ")");
        }
    }
}

/* The text of a `case` includes its conditions, which lie between its branches. */
static void put_written(sd_text *out, const csp_node *node) {
    put_tokens(out, node->first, node->kind == CSP_CASE ? node->first + 1 : node->end);
    for (size_t i = 0; i < node->arms.count; i++)
        put_tokens(out, node->arms.at[i].first, node->arms.at[i].end);
}

/* "Push: ifa", "Phil: get". */
static sd_status name_node(const syntax_builder *b, const csp_node *node, const char **out) {
    const char *owner = node->owner->name->text, *what = sd_csp_kind_name(node->kind), *mark = "";
    if (node->kind == CSP_EVENT)
        what = b->spec->events.at[node->name].name;
    else if (csp_is_prefix(node->kind) || node->kind == CSP_CALL)
        what = b->spec->declarations.at[node->name]->name->text;
    if (node->kind == CSP_OUTPUT || node->kind == CSP_INPUT || node->kind == CSP_CALL)
        mark = node->kind == CSP_OUTPUT ? "!" : node->kind == CSP_INPUT ? "?" : "()";
    return sd_format(b->spec->arena, out, "%.*s" SD_RULE_NAME_SEPARATOR "%.*s%s", LONGEST_NAME, owner, LONGEST_NAME,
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

static sd_status add_node(syntax_builder *b, const csp_node *node) {
    uint32_t id = csp_node_construct(b->spec, node);
    sd_construct *construct = &b->constructs[id];
    *construct = (sd_construct){.role = SD_ROLE_RULE,
                                .kind = sd_csp_kind_name(node->kind),
                                .owner = csp_declaration_construct(node->owner),
                                .span = sd_csp_span(node),
                                .traits = traits_of(node->kind),
                                .head = head_of(node->kind)};
    sd_text text = {.arena = b->spec->arena}, written = {.arena = b->spec->arena};
    put_node(b, &text, node);
    put_written(&written, node);
    SD_TRY(sd_text_finish(&text, &construct->text));
    if (node->end > node->first)
        SD_TRY(sd_text_finish(&written, &construct->written));
    SD_TRY(name_node(b, node, &construct->name));
    for (size_t i = 0; i < node->children.count; i++)
        SD_TRY(
            sd_builder_add(&b->graph, id, role_of_child(node, i), csp_node_construct(b->spec, node->children.at[i])));
    if (node->kind != CSP_CALL)
        return SD_OK;
    return sd_builder_add(&b->graph, id, SD_LINK_CALLS,
                          csp_declaration_construct(b->spec->declarations.at[node->name]));
}

static void put_storage(const syntax_builder *b, sd_text *out, const csp_declaration *declaration) {
    for (size_t i = 0; i < declaration->dimensions.count; i++) {
        put(out, "[");
        put_number(out, declaration->dimensions.at[i]);
        put(out, "]");
    }
    if (declaration->sort == CSP_CHANNEL) {
        put_number(out, declaration->capacity);
        return;
    }
    if (declaration->ranged) {
        put(out, ": {");
        put_number(out, declaration->low);
        put(out, "..");
        put_number(out, declaration->high);
        put(out, "}");
    }
    put(out, "= ");
    sd_any_print(b->spec->pool, declaration->initial, out);
}

static void put_declaration(const syntax_builder *b, sd_text *out, const csp_declaration *declaration) {
    for (size_t i = 0; i < declaration->parameters.count; i++) {
        put(out, i ? "," : "(");
        put(out, declaration->parameters.at[i]);
    }
    if (declaration->parameters.count)
        put(out, ")");
    if (declaration->sort == CSP_CONSTANT)
        put_expr(b, out, NULL, declaration->value, NULL);
    else if (declaration->sort != CSP_PROCESS)
        put_storage(b, out, declaration);
    else if (declaration->alphabet_first)
        put_events(b, out, &declaration->alphabet);
}

static sd_status add_declaration(syntax_builder *b, const csp_declaration *declaration) {
    static const sd_role roles[] = {SD_ROLE_CONSTANT, SD_ROLE_VARIABLE, SD_ROLE_CHANNEL, SD_ROLE_PROCESS};
    static const char *const kinds[] = {"define", "var", "channel", "process"};
    uint32_t id = csp_declaration_construct(declaration);
    sd_construct *construct = &b->constructs[id];
    *construct = (sd_construct){.role = roles[declaration->sort],
                                .kind = declaration->hidden ? "hvar" : kinds[declaration->sort],
                                .name = declaration->name->text,
                                .owner = SD_NONE,
                                .span = sd_token_span(declaration->name, declaration->end - 1)};
    sd_text text = {.arena = b->spec->arena}, written = {.arena = b->spec->arena};
    put_declaration(b, &text, declaration);
    put_tokens(&written, declaration->first, declaration->end);
    put_tokens(&written, declaration->alphabet_first, declaration->alphabet_end);
    SD_TRY(sd_text_finish(&text, &construct->text));
    SD_TRY(sd_text_finish(&written, &construct->written));
    construct->traits = declaration->sort == CSP_PROCESS ? SD_TRAIT_NAMES_CONTROL
                        : strchr(construct->text, '[')   ? SD_TRAIT_ARRAY
                                                         : 0;
    construct->value = declaration->sort == CSP_CONSTANT ? construct->text : NULL;
    SD_TRY(sd_builder_add(&b->graph, ROOT, "declares", id));
    if (declaration->sort != CSP_PROCESS)
        return SD_OK;
    return sd_builder_add(&b->graph, id, SD_LINK_BODY, csp_node_construct(b->spec, declaration->body));
}

/* A construct that is only a name. */
static sd_status add_name(syntax_builder *b, sd_construct name, uint32_t *count) {
    name.text = "";
    b->constructs[*count] = name;
    return sd_builder_add(&b->graph, name.owner == SD_NONE ? ROOT : name.owner, "declares", (*count)++);
}

static sd_status add_names(syntax_builder *b, uint32_t *count) {
    const csp_spec *spec = b->spec;
    for (uint32_t i = CSP_EVENT_TAU + 1; i < spec->model_event_count; i++) {
        const csp_event *event = &spec->events.at[i];
        SD_TRY(add_name(b, (sd_construct){SD_ROLE_EVENT, "event", event->name, .owner = SD_NONE, .span = event->span},
                        count));
    }
    for (size_t i = 0; i < spec->processes.count; i++) {
        const csp_declaration *process = spec->processes.at[i];
        sd_construct name = {SD_ROLE_PARAMETER, "parameter", .owner = csp_declaration_construct(process),
                             .span = process->name->span};
        for (size_t j = 0; j < process->bound.count; j++) {
            name.name = process->bound.at[j];
            SD_TRY(add_name(b, name, count));
        }
    }
    return SD_OK;
}

sd_status sd_csp_syntax(const csp_spec *spec, const sd_syntax **out) {
    uint32_t count = (uint32_t)(1 + spec->declarations.count + spec->nodes.count);
    size_t names = spec->model_event_count;
    for (size_t i = 0; i < spec->processes.count; i++)
        names += spec->processes.at[i]->bound.count;
    syntax_builder b = {.spec = spec, .graph = sd_builder_start(spec->arena)};
    SD_TRY(SD_NEW(spec->arena, b.constructs, count + names));
    b.constructs[ROOT] =
        (sd_construct){SD_ROLE_MODEL, "CSP#", "", "", .owner = SD_NONE, .span = {spec->sources.at[0], 1, 0, 1}};
    for (size_t i = 0; i < spec->declarations.count; i++)
        SD_TRY(add_declaration(&b, spec->declarations.at[i]));
    for (size_t i = 0; i < spec->nodes.count; i++)
        SD_TRY(add_node(&b, spec->nodes.at[i]));
    SD_TRY(add_names(&b, &count));
    static const sd_clause program = {"{", "program"};
    sd_lts *graph;
    sd_syntax *syntax;
    SD_TRY(sd_builder_finish(&b.graph, count, ROOT, &graph));
    SD_TRY(SD_NEW(spec->arena, syntax, 1));
    *syntax = (sd_syntax){spec->sources.at, (uint32_t)spec->sources.count, b.constructs, graph, &program, 1};
    *out = syntax;
    return SD_OK;
}
