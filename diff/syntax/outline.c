/* A word names the declaration of that name in its process, or else the global one. */
#include "diff/syntax/outline.h"

#include "base/text.h"

#include <stdlib.h>

const char *sd_role_name(sd_role role) {
    static const char *const names[] = {
        [SD_ROLE_MODEL] = "model",         [SD_ROLE_CONSTANT] = "constant", [SD_ROLE_VARIABLE] = "variable",
        [SD_ROLE_CHANNEL] = "channel",     [SD_ROLE_EVENT] = "event",       [SD_ROLE_PROCESS] = "process",
        [SD_ROLE_PARAMETER] = "parameter", [SD_ROLE_LOCATION] = "location", [SD_ROLE_RULE] = "rule"};
    return names[role];
}

sd_status sd_outline_full_name(sd_arena *arena, const sd_outline *outline, uint32_t declaration, const char **out) {
    const sd_construct *constructs = outline->syntax->constructs, *c = &constructs[declaration];
    *out = c->name;
    return c->owner == SD_NONE ? SD_OK : sd_format(arena, out, "%s.%s", constructs[c->owner].name, c->name);
}

/* Locations and events have their own name space: one may have the same name as a variable, a channel or a process. */
static bool is_control_name(sd_role role) {
    return role == SD_ROLE_LOCATION || role == SD_ROLE_EVENT;
}

static uint64_t scoped_name(uint32_t scope, bool is_control, const char *name, size_t length) {
    return sd_hash_next(sd_hash_bytes(name, length) + is_control, scope);
}

static uint32_t look_up(const sd_outline *outline, uint32_t scope, bool is_control, sd_lexeme word) {
    uint64_t key = scoped_name(scope, is_control, word.at, word.length);
    uint32_t id = sd_interner_find(&outline->scoped_names, &key, sizeof key);
    return id == SD_NONE ? SD_NONE : outline->declarations.at[id];
}

static uint32_t resolve(const sd_scanner *scanner, sd_lexeme word) {
    uint32_t scopes[] = {scanner->qualified ? scanner->qualifier : scanner->owner, scanner->owner, SD_NONE};
    bool is_control = scanner->qualified || scanner->in_head;
    uint32_t found = word.at == scanner->remote_name
                         ? look_up(scanner->outline, scanner->remote_owner, scanner->remote_is_label, word)
                         : SD_NONE;
    for (size_t i = 0; found == SD_NONE && i < 2 * SD_LENGTH(scopes); i++)
        found = look_up(scanner->outline, scopes[i % SD_LENGTH(scopes)],
                        i < SD_LENGTH(scopes) ? is_control : !is_control, word);
    return found;
}

/* A word, a string, an operator, or one other character. */
static uint32_t token_length(const char *at, bool has_strings) {
    uint32_t length = 0;
    if (*at == '"' && has_strings) {
        for (length = 1; at[length] && at[length] != '"'; length++)
            length += at[length] == '\\' && at[length + 1];
        return length + (at[length] == '"');
    }
    while (sd_is_word_byte(at[length]))
        length++;
    if (length)
        return length;
    return at[1] && strchr("<>=!&|+-", at[0]) && strchr("<>=&|+-", at[1]) ? 2 : 1;
}

/* Looks past a process's name, and any index, for "@" or ":". */
static void find_remote_name(sd_scanner *scanner, uint32_t process) {
    const char *at = scanner->rest + strspn(scanner->rest, " ");
    for (int depth = 0; *at && (depth || *at == '[' || *at == ' '); at++)
        depth += (*at == '[') - (*at == ']');
    if (*at != '@' && *at != ':')
        return;
    scanner->remote_name = at + 1 + strspn(at + 1, " ");
    scanner->remote_owner = process;
    scanner->remote_is_label = *at == '@';
}

bool sd_scan(sd_scanner *scanner, sd_lexeme *out) {
    const char *at = scanner->rest + strspn(scanner->rest, " ");
    if (!*at)
        return false;
    *out = (sd_lexeme){at, token_length(at, scanner->has_strings), SD_NONE};
    scanner->rest = at + out->length;
    if (!sd_is_word_byte(*at)) {
        scanner->qualified &= sd_lexeme_is(*out, ".") || sd_lexeme_is(*out, "->");
        scanner->in_head &= sd_lexeme_is(*out, "->");
        return true;
    }
    out->declaration = resolve(scanner, *out);
    if (out->declaration != SD_NONE && scanner->outline->nodes[out->declaration].is->role == SD_ROLE_PROCESS) {
        scanner->qualified = true;
        scanner->qualifier = out->declaration;
        find_remote_name(scanner, out->declaration);
    }
    return true;
}

static sd_status declare(sd_arena *arena, sd_outline *o, uint32_t side, sd_overrides *overrides, uint32_t i) {
    sd_outline_node *node = &o->nodes[i];
    const sd_construct *c = node->is;
    uint64_t key = scoped_name(c->owner, is_control_name(c->role), c->name, strlen(c->name));
    uint32_t id;
    SD_TRY(sd_intern(&o->scoped_names, &key, sizeof key, &id));
    if (id == o->declarations.count)
        SD_TRY(SD_PUSH(arena, o->declarations, i));
    node->name = c->name;
    if (!overrides->count)
        return SD_OK;
    const char *full, *renamed;
    SD_TRY(sd_outline_full_name(arena, o, i, &full));
    bool by_its_process = c->owner != SD_NONE && sd_overrides_mention(overrides, side, o->nodes[c->owner].is->name);
    node->renamed_by_user = sd_overrides_mention(overrides, side, by_its_process ? c->name : full);
    SD_TRY(sd_overrides_apply(arena, overrides, side, full, &renamed));
    node->name = strrchr(renamed, '.') ? strrchr(renamed, '.') + 1 : renamed;
    return SD_OK;
}

static sd_status tokenise(sd_arena *arena, const sd_outline *o, uint32_t i, const char *text, sd_lexemes *out) {
    const sd_construct *c = o->nodes[i].is;
    sd_scanner scanner = {.outline = o, .rest = text ? text : "", .owner = c->role == SD_ROLE_PROCESS ? i : c->owner};
    scanner.has_strings = true;
    scanner.in_head = c->traits & SD_TRAIT_NAMES_CONTROL;
    SD_VEC(sd_lexeme) tokens = {0};
    for (sd_lexeme token; sd_scan(&scanner, &token);)
        SD_TRY(SD_PUSH(arena, tokens, token));
    *out = (sd_lexemes){tokens.at, (uint32_t)tokens.count};
    return SD_OK;
}

typedef struct {
    uint32_t node;
    sd_lexeme token;
} link;

static int by_node_and_label(const void *first, const void *second) {
    const link *a = first, *b = second;
    if (a->node != b->node)
        return a->node < b->node ? -1 : 1;
    int order = strcmp(a->token.at, b->token.at);
    return order ? order : sd_order_of(a->token.declaration, b->token.declaration);
}

static sd_status find_links(sd_arena *arena, sd_outline *o) {
    SD_SCRATCH(scratch);
    const sd_lts *graph = o->syntax->graph;
    link *links;
    sd_lexeme *tokens;
    uint32_t count = 0;
    SD_TRY(SD_NEW(&scratch, links, graph->edge_count));
    for (uint32_t s = 0; s < o->count; s++) {
        for (SD_EACH_EDGE(e, graph, s)) {
            uint32_t target = graph->edges[e].target;
            const char *label = graph->labels[graph->edges[e].label];
            if (strcmp(label, SD_LINK_FROM) == 0 || strcmp(label, SD_LINK_TO) == 0 || strcmp(label, SD_LINK_CALLS) == 0)
                links[count++] = (link){s, {label, (uint32_t)strlen(label), target}};
        }
    }
    qsort(links, count, sizeof *links, by_node_and_label);
    SD_TRY(SD_NEW(arena, tokens, count));
    for (uint32_t i = count; i--;) {
        sd_lexemes *own = &o->nodes[links[i].node].links;
        tokens[i] = links[i].token;
        *own = (sd_lexemes){&tokens[i], own->count + 1};
    }
    return SD_OK;
}

static sd_status set_children(sd_arena *arena, sd_outline *o, uint32_t parent) {
    const sd_lts *graph = o->syntax->graph;
    for (SD_EACH_EDGE(e, graph, parent)) {
        sd_outline_node *child = &o->nodes[graph->edges[e].target];
        if (child->is->role != SD_ROLE_RULE || child->parent != SD_NONE || sd_link_is(graph, e, SD_LINK_LEADS_TO))
            continue;
        child->parent = parent;
        child->branch = graph->labels[graph->edges[e].label];
        SD_TRY(SD_PUSH(arena, o->top_down, graph->edges[e].target));
    }
    return SD_OK;
}

sd_status sd_outline_new(sd_arena *arena, const sd_syntax *syntax, uint32_t side, sd_overrides *overrides,
                         sd_outline *out) {
    *out = (sd_outline){.syntax = syntax, .count = syntax->graph->state_count, .scoped_names = {.arena = arena}};
    SD_TRY(SD_NEW(arena, out->nodes, out->count));
    for (uint32_t i = 0; i < out->count; i++)
        out->nodes[i] = (sd_outline_node){.is = &syntax->constructs[i], .parent = SD_NONE};
    for (uint32_t i = 0; i < out->count; i++)
        if (sd_is_declaration(&out->nodes[i]))
            SD_TRY(declare(arena, out, side, overrides, i));
    for (uint32_t i = 0; i < out->count; i++) {
        sd_outline_node *node = &out->nodes[i];
        SD_TRY(tokenise(arena, out, i, node->is->text, &node->text));
        node->written = node->text;
        if (node->is->written)
            SD_TRY(tokenise(arena, out, i, node->is->written, &node->written));
        if (node->is->role != SD_ROLE_RULE)
            SD_TRY(set_children(arena, out, i));
    }
    for (size_t i = 0; i < out->top_down.count; i++)
        SD_TRY(set_children(arena, out, out->top_down.at[i]));
    return find_links(arena, out);
}
