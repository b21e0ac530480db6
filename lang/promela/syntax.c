/* Each statement is a rule, beneath the one before it. Each call of an inline has rules of its own, which lie on the
 * inline's lines. Claims are left out. */
#include "lang/promela/syntax.h"

#include "lts/builder.h"

enum { ROOT, LONGEST_NAME = 60 };

typedef struct {
    sd_arena *arena;
    const pml_program *program;
    pml_constructs *of;
    SD_VEC(sd_construct) constructs;
    sd_builder graph;
    uint32_t first_macro, first_inline;
    uint32_t call; /* the innermost around the statement at hand, or SD_NONE */
} builder;

/* ---- Texts ---- */

static void put(sd_text *out, const char *word) {
    sd_text_printf(out, "%s%s", out->length ? " " : "", word);
}

static void put_token(sd_text *out, const sd_token *token) {
    if (token->kind == SD_TOKEN_STRING)
        sd_text_printf(out, " \"%s\"", token->text);
    else
        put(out, token->text);
}

static bool is_from_body(const pml_tokens *in, const sd_token *token) {
    const pml_provenance *from = pml_provenance_of(in, token);
    return from->macro != SD_NONE &&
           (from->written.source != token->span.source || from->written.line != token->span.line ||
            from->written.column != token->span.column);
}

/* Without `expanded`, the tokens of a macro's body give way to its name, and an inline's argument to its
 * parameter. */
static void put_tokens(const builder *b, sd_text *out, pml_range range, bool expanded) {
    uint32_t named = SD_NONE;
    for (const sd_token *token = range.first; token < range.end; token++) {
        const pml_provenance *from = pml_provenance_of(range.in, token);
        if (!expanded && from->parameter) {
            if (*from->parameter)
                put(out, from->parameter);
            continue;
        }
        if (!expanded && from->macro != SD_NONE && from->macro != named)
            put(out, b->program->text.macros.at[from->macro].name);
        named = from->macro;
        if (expanded || !is_from_body(range.in, token))
            put_token(out, token);
    }
}

static sd_status set_texts(const builder *b, sd_construct *c, const char *start, const pml_range *ranges,
                           size_t count) {
    sd_text texts[] = {{.arena = b->arena}, {.arena = b->arena}};
    for (size_t t = 0; t < SD_LENGTH(texts); t++) {
        sd_text_add(&texts[t], start);
        for (size_t i = 0; i < count; i++)
            put_tokens(b, &texts[t], ranges[i], t == 0);
    }
    SD_TRY(sd_text_finish(&texts[0], &c->text));
    return sd_text_finish(&texts[1], &c->written);
}

static sd_span span_of(pml_range range) {
    sd_span span = range.first->span;
    for (const sd_token *token = range.first; token < range.end; token++)
        if (token->span.source == span.source)
            span.last_line = SD_MAX(span.last_line, token->span.last_line);
    return span;
}

/* ---- Declarations ---- */

static sd_status add(builder *b, uint32_t parent, const char *link, sd_construct construct, uint32_t *out) {
    *out = (uint32_t)b->constructs.count;
    SD_TRY(SD_PUSH(b->arena, b->constructs, construct));
    return sd_builder_add(&b->graph, parent, link, *out);
}

static sd_status declare(builder *b, sd_construct construct, uint32_t *out) {
    return add(b, construct.owner == SD_NONE ? ROOT : construct.owner, "declares", construct, out);
}

static sd_status add_macro(builder *b, const pml_macro *macro) {
    sd_construct c = {SD_ROLE_CONSTANT, "define", macro->name, .owner = SD_NONE, .span = macro->span};
    sd_text text = {.arena = b->arena};
    uint32_t id;
    if (!c.span.source)
        c.span = b->constructs.at[ROOT].span;
    for (size_t i = 0; i < macro->parameters.count; i++)
        sd_text_printf(&text, "%s%s%s", i ? ", " : "( ", macro->parameters.at[i],
                       i + 1 < macro->parameters.count ? " " : " ) ");
    sd_text_add(&text, macro->body);
    SD_TRY(sd_text_finish(&text, &c.text));
    c.value = c.text;
    return declare(b, c, &id);
}

/* What an inline says is in the rules of its calls. */
static sd_status add_inline(builder *b, const sd_token *name) {
    uint32_t id;
    return declare(
        b,
        (sd_construct){SD_ROLE_CONSTANT, "inline", name->text, "", .owner = SD_NONE, .span = name->span, .value = ""},
        &id);
}

/* An mtype's number is left out of its text, since labels and states show only its name. */
static sd_status add_mtypes(builder *b, const pml_mtypes *mtypes) {
    for (uint32_t i = (uint32_t)mtypes->values.count, id; i-- > 0;) {
        const sd_token *name = mtypes->values.at[i];
        SD_TRY(declare(b, (sd_construct){SD_ROLE_EVENT, "mtype", name->text, "", .owner = SD_NONE, .span = name->span},
                       &id));
    }
    return SD_OK;
}

static sd_status add_record(builder *b, const pml_record *record) {
    sd_construct c = {SD_ROLE_CONSTANT, "typedef", record->name->text, .owner = SD_NONE, .span = span_of(record->text)};
    uint32_t id;
    SD_TRY(set_texts(b, &c, "", &record->text, 1));
    c.value = c.text;
    return declare(b, c, &id);
}

static sd_status add_variable(builder *b, const pml_variable *variable) {
    const pml_declaration *d = &variable->declaration;
    pml_range ranges[] = {d->type, d->text};
    sd_construct c = {d->channel ? SD_ROLE_CHANNEL : SD_ROLE_VARIABLE,
                      d->channel ? "chan" : "variable",
                      variable->name,
                      .owner = variable->owner ? b->of->of_process[variable->owner->number] : SD_NONE,
                      .span = d->text.in ? span_of((pml_range){d->text.in, d->name, d->text.end}) : d->name->span,
                      .traits = d->length ? SD_TRAIT_ARRAY : 0};
    if (variable->is_late) /* its value is that of a step */
        for (ranges[1].end = d->text.first; ranges[1].end < d->text.end && !sd_token_is(ranges[1].end, "=");)
            ranges[1].end++;
    SD_TRY(set_texts(b, &c, variable->is_hidden ? "hidden" : "", ranges, SD_LENGTH(ranges)));
    return declare(b, c, &b->of->of_variable[variable->number]);
}

static sd_status add_process(builder *b, const pml_process *process) {
    pml_range header = process->header;
    sd_construct c = {SD_ROLE_PROCESS, "proctype", process->name, .owner = SD_NONE, .span = span_of(header)};
    pml_range ranges[] = {{header.in, header.first, process->declared}, {header.in, process->declared + 1, header.end}};
    SD_TRY(set_texts(b, &c, "", ranges, SD_LENGTH(ranges)));
    SD_TRY(SD_NEW(b->arena, b->of->of_node[process->number], process->nodes.count));
    return declare(b, c, &b->of->of_process[process->number]);
}

/* ---- Statements ---- */

static const char *kind_of(const pml_node *node) {
    static const char *const kinds[] = {"condition", "else",  "assignment", "send",   "receive", "assert",
                                        "print",     "run",   "jump",       "join",   "end",     "if",
                                        "do",        "block", "atomic",     "d_step", "unless"};
    _Static_assert(SD_LENGTH(kinds) == PML_UNLESS + 1, "each kind has a name");
    return kinds[node->kind];
}

static uint32_t traits_of(const pml_node *node) {
    uint32_t marks = (node->marks & PML_MARK_END ? SD_TRAIT_VALID_END : 0) |
                     (node->marks & PML_MARK_ACCEPT ? SD_TRAIT_ACCEPTING : 0) |
                     (node->marks & PML_MARK_PROGRESS ? SD_TRAIT_PROGRESS : 0);
    if (node->kind == PML_ATOMIC || node->kind == PML_D_STEP || node->kind == PML_UNLESS)
        return marks | SD_TRAIT_SCHEDULES;
    if (node->kind == PML_ASSERT)
        return marks | SD_TRAIT_ASSERTS;
    return marks | (node->kind == PML_SEND || node->kind == PML_RECEIVE ? SD_TRAIT_ACTION : 0);
}

static sd_status state_condition(const builder *b, const pml_node *node, const char **out) {
    sd_text text = {.arena = b->arena};
    sd_pml_print(&text, node->expr);
    return sd_text_finish(&text, out);
}

static sd_status name_statement(const builder *b, const pml_node *node, const char **out) {
    SD_SCRATCH(scratch);
    sd_text text = {.arena = &scratch};
    const char *spelt;
    if (node->label)
        sd_text_printf(&text, "%s: ", node->label->text);
    if (node->kind == PML_END || (node->kind == PML_BLOCK && sd_token_is(node->text.first, "{")))
        sd_text_add(&text, kind_of(node));
    else
        sd_pml_spell(&text, node->text);
    SD_TRY(sd_text_finish(&text, &spelt));
    return sd_format(b->arena, out, "%s" SD_RULE_NAME_SEPARATOR "%s", node->process->name,
                     sd_clip(spelt, LONGEST_NAME).text);
}

static bool has_header_of(const pml_node *node, const pml_node *other) {
    return other && other->text.first == node->text.first;
}

/* `before` is the statement that it follows, or NULL. The parts of a `for` are pasted by its first. */
static sd_status link_statement(builder *b, const pml_node *node, const pml_node *before) {
    const uint32_t *of_node = b->of->of_node[node->process->number];
    uint32_t id = of_node[node->number], macro = pml_provenance_of(node->text.in, node->text.first)->macro;
    const pml_node *header = has_header_of(node, before) ? before : node->parent;
    if (has_header_of(node, header)) {
        b->constructs.at[id].written = "";
        return sd_builder_add(&b->graph, id, SD_LINK_PASTED_BY, of_node[header->number]);
    }
    if (b->call != SD_NONE)
        SD_TRY(sd_builder_add(&b->graph, id, SD_LINK_PASTED_BY, b->call));
    if (macro != SD_NONE && macro == pml_provenance_of(node->text.in, node->text.end - 1)->macro)
        SD_TRY(sd_builder_add(&b->graph, id, SD_LINK_PASTED_BY, b->first_macro + macro));
    if (node->called)
        SD_TRY(sd_builder_add(&b->graph, id, SD_LINK_CALLS, b->first_inline + *node->called));
    return node->started ? sd_builder_add(&b->graph, id, SD_LINK_CALLS, b->of->of_process[node->started->number])
                         : SD_OK;
}

static sd_status add_sequence(builder *b, const pml_nodes *sequence, uint32_t parent, const char *link);

static sd_status add_parts(builder *b, const pml_node *node, uint32_t id) {
    uint32_t outer = b->call;
    b->call = node->called ? id : outer;
    for (size_t i = 0; i < node->parts.count; i++)
        SD_TRY(add_sequence(b, &node->parts.at[i], id,
                            node->kind <= PML_DO ? SD_LINK_OPERAND
                            : i                  ? "escape"
                                                 : "first"));
    b->call = outer;
    return SD_OK;
}

static sd_status add_statement(builder *b, const pml_node *node, uint32_t parent, const char *link, uint32_t *id) {
    static const char *const marks[] = {"",
                                        "end :",
                                        "accept :",
                                        "end : accept :",
                                        "progress :",
                                        "end : progress :",
                                        "accept : progress :",
                                        "end : accept : progress :"};
    uint32_t process = node->process->number;
    sd_construct c = {SD_ROLE_RULE, kind_of(node), .owner = b->of->of_process[process], .span = span_of(node->text),
                      .traits = SD_TRAIT_STATEMENT | traits_of(node)};
    SD_TRY(set_texts(b, &c, marks[node->marks], &node->text, 1));
    SD_TRY(name_statement(b, node, &c.name));
    if (node->kind == PML_ASSERT)
        SD_TRY(state_condition(b, node, &c.value));
    SD_TRY(add(b, parent, link, c, id));
    b->of->of_node[process][node->number] = *id;
    return SD_OK;
}

static sd_status add_sequence(builder *b, const pml_nodes *sequence, uint32_t parent, const char *link) {
    for (size_t i = 0; i < sequence->count; i++) {
        SD_TRY(add_statement(b, sequence->at[i], parent, i ? "next" : link, &parent));
        SD_TRY(link_statement(b, sequence->at[i], i ? sequence->at[i - 1] : NULL));
        SD_TRY(add_parts(b, sequence->at[i], parent));
    }
    return SD_OK;
}

/* A label that a `goto` or a remote reference names is a location, so that moving it is an edit and renaming it is
 * none. */
static sd_status add_labels(builder *b, const pml_process *process) {
    SD_SCRATCH(scratch);
    sd_interner names = {.arena = &scratch};
    uint32_t first = (uint32_t)b->constructs.count, number, id;
    for (size_t i = 0; i < process->labels.count; i++) {
        const pml_label *label = &process->labels.at[i];
        uint32_t statement = b->of->of_node[process->number][label->node->number];
        if (!label->is_named)
            continue;
        SD_TRY(sd_intern_text(&names, label->name->text, &number));
        if (first + number == b->constructs.count)
            SD_TRY(declare(b,
                           (sd_construct){SD_ROLE_LOCATION, "label", label->name->text, "",
                                          .owner = b->of->of_process[process->number], .span = label->name->span},
                           &id));
        SD_TRY(sd_builder_add(&b->graph, statement, SD_LINK_FROM, first + number));
    }
    for (size_t i = 0; i < process->nodes.count; i++) {
        const pml_node *node = process->nodes.at[i];
        if (node->kind == PML_GOTO && sd_token_is(node->text.first, "goto"))
            SD_TRY(sd_builder_add(&b->graph, b->of->of_node[process->number][i], SD_LINK_TO,
                                  first + sd_interner_find_text(&names, node->text.first[1].text)));
    }
    return SD_OK;
}

static sd_status link_step(builder *b, const pml_node *step) {
    const uint32_t *of_node = b->of->of_node[step->process->number];
    const pml_node *target = step->process->places.at[step->target].node, *node = step;
    do {
        node = sd_pml_successor(node);
        if (node == target || node->kind == PML_GOTO)
            SD_TRY(sd_builder_add(&b->graph, of_node[step->number], SD_LINK_LEADS_TO, of_node[node->number]));
    } while (node != target);
    return SD_OK;
}

static sd_status add_body(builder *b, const pml_process *process) {
    uint32_t *of_node = b->of->of_node[process->number];
    SD_TRY(add_sequence(b, &process->body, b->of->of_process[process->number], SD_LINK_BODY));
    for (size_t i = 0; i < process->nodes.count; i++)
        if (process->nodes.at[i]->kind == PML_JOIN)
            of_node[i] = of_node[process->nodes.at[i]->parent->number];
    for (size_t i = 0; i < process->nodes.count; i++)
        if (process->nodes.at[i]->target)
            SD_TRY(link_step(b, process->nodes.at[i]));
    return add_labels(b, process);
}

static sd_status add_all(builder *b) {
    const pml_program *program = b->program;
    b->first_inline = (uint32_t)b->constructs.count;
    for (size_t i = 0; i < program->inlines.count; i++)
        SD_TRY(add_inline(b, program->inlines.at[i]));
    b->first_macro = (uint32_t)b->constructs.count;
    for (size_t i = 0; i < program->text.macros.count; i++)
        SD_TRY(add_macro(b, &program->text.macros.at[i]));
    for (size_t i = 0; i < program->mtypes.count; i++)
        SD_TRY(add_mtypes(b, program->mtypes.at[i]));
    for (size_t i = 0; i < program->records.count; i++)
        SD_TRY(add_record(b, program->records.at[i]));
    for (size_t i = 0; i < program->processes.count; i++)
        SD_TRY(add_process(b, program->processes.at[i]));
    for (size_t i = 0; i < program->variables.count; i++)
        if (!program->variables.at[i]->owner || !program->variables.at[i]->owner->is_claim)
            SD_TRY(add_variable(b, program->variables.at[i]));
    for (size_t i = 0; i < program->processes.count; i++)
        SD_TRY(add_body(b, program->processes.at[i]));
    return SD_OK;
}

sd_status sd_pml_syntax(sd_arena *arena, pml_model *model) {
    const pml_program *program = model->program;
    const pml_text *text = &program->text;
    builder b = {arena, program, &model->constructs, .graph = sd_builder_start(arena), .call = SD_NONE};
    sd_syntax *syntax;
    sd_lts *graph;
    SD_TRY(SD_NEW(arena, b.of->of_variable, program->variables.count));
    SD_TRY(SD_NEW(arena, b.of->of_process, program->processes.count));
    SD_TRY(SD_NEW(arena, b.of->of_node, program->processes.count));
    SD_TRY(SD_PUSH(
        arena, b.constructs,
        (sd_construct){SD_ROLE_MODEL, "Promela", "", "", .owner = SD_NONE, .span = {*text->sources.at, 1, 0, 1}}));
    SD_TRY(add_all(&b));
    SD_TRY(sd_builder_finish(&b.graph, (uint32_t)b.constructs.count, ROOT, &graph));
    SD_TRY(SD_NEW(arena, syntax, 1));
    *syntax = (sd_syntax){text->sources.at, (uint32_t)text->sources.count, b.constructs.at, .graph = graph};
    model->base.syntax = syntax;
    return SD_OK;
}
