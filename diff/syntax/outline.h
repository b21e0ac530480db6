/* One side's syntax, prepared for comparing: its texts as tokens with their names resolved, and its rules as a tree. */
#ifndef SD_DIFF_SYNTAX_OUTLINE_H
#define SD_DIFF_SYNTAX_OUTLINE_H

#include "base/intern.h"
#include "diff/keys.h"
#include "diff/overrides.h"

typedef struct {
    const char *at;
    uint32_t length;
    uint32_t declaration; /* what it names, or SD_NONE */
} sd_lexeme;

typedef struct {
    const sd_lexeme *at;
    uint32_t count;
} sd_lexemes;

typedef struct {
    const sd_construct *is;
    const char *name;     /* of a declaration, after the user's renames */
    bool renamed_by_user; /* a --rename names it, so no other rename is sought */
    sd_lexemes text, written;
    /* The declarations that it leaves, enters or calls. Each token is spelt as the label of that edge. */
    sd_lexemes links;
    uint32_t parent;    /* of a rule; else SD_NONE */
    const char *branch; /* the label of the edge from its parent */
} sd_outline_node;

typedef struct {
    const sd_syntax *syntax;
    sd_outline_node *nodes; /* by construct */
    uint32_t count;
    sd_ids top_down; /* the rules that have a parent, each after it */
    sd_interner scoped_names;
    sd_ids declarations; /* by scoped name */
} sd_outline;

sd_status sd_outline_new(sd_arena *arena, const sd_syntax *syntax, uint32_t side, sd_overrides *overrides,
                         sd_outline *out);

/* Reads a text token by token. Start from {outline, text, owner}. */
typedef struct {
    const sd_outline *outline;
    const char *rest;
    uint32_t owner;   /* the process whose names hide the global ones, or SD_NONE */
    bool in_head;     /* a location or an event is expected here (SD_TRAIT_NAMES_CONTROL) */
    bool has_strings; /* what is in quotes is mere text, and not an expression as it is in a formula */
    /* After "P." or "P.a." comes a name of P's, wherever it stands. */
    bool qualified;
    uint32_t qualifier;
    /* Where the label of "P[i]@l" or the variable of "P[i]:v" starts, and whose it is. */
    const char *remote_name;
    uint32_t remote_owner;
    bool remote_is_label;
} sd_scanner;

/* False at the end of the text. */
bool sd_scan(sd_scanner *scanner, sd_lexeme *out);

static inline bool sd_lexeme_is(sd_lexeme token, const char *text) {
    return strlen(text) == token.length && memcmp(token.at, text, token.length) == 0;
}

static inline bool sd_link_is(const sd_lts *graph, uint32_t edge, const char *label) {
    return strcmp(graph->labels[graph->edges[edge].label], label) == 0;
}

static inline bool sd_has_trait(const sd_outline_node *node, uint32_t trait) {
    return node->is->traits & trait;
}

static inline bool sd_is_declaration(const sd_outline_node *node) {
    return node->is->role != SD_ROLE_RULE && node->is->role != SD_ROLE_MODEL;
}

/* "variable", "process", ... */
const char *sd_role_name(sd_role role);
/* A declaration's name as written, after its process's if it has one: "P_0.j". */
sd_status sd_outline_full_name(sd_arena *arena, const sd_outline *outline, uint32_t declaration, const char **out);

#endif
