/* What a picture shows, before it has a style or a layout. All its text is plain, and is borrowed. */
#ifndef SD_VIZ_FIGURE_H
#define SD_VIZ_FIGURE_H

#include "base/intern.h"
#include "base/text.h"
#include "diff/diff.h"
#include "viz/chart.h"

enum {
    SD_MARK_INITIAL = 1,
    SD_MARK_DEADLOCK = 2,
    SD_MARK_COPY = 4,       /* a matched state, repeated beside an unmatched fragment */
    SD_MARK_BOX = 8,        /* a whole fragment as one node */
    SD_MARK_HIGHLIGHT = 16, /* on the witness, or the state that was asked for */
    SD_MARK_PAIR = 32,      /* a state, whose name reads old/new */
    SD_MARK_GAP = 64,       /* an arrow for steps that are left out */
};

typedef struct {
    const char *name;
    const char *detail, *tooltip; /* lines of text, or NULL */
    const char *outcome;          /* what is bad about the state in which a trace ends; or NULL */
    sd_change change;
    uint32_t marks;
    uint64_t level; /* an arrow to a lower one is drawn against the flow */
    uint32_t panel; /* counted from 1; 0 for none */
    uint64_t more;  /* transitions that leave it and are not drawn */
} sd_figure_node;

typedef struct {
    const char *text;
    const char *new_text; /* of a changed transition, whose `text` is the old one; else NULL */
    const char *effect;   /* a line under it: what it assigns; or NULL */
    const char *tooltip;  /* or NULL */
    uint64_t step;        /* its number on a path, or 0 */
} sd_caption;

/* Transitions that agree in all of these share an arrow. */
typedef struct {
    uint32_t from, to;
    sd_change change;
    uint32_t marks;
} sd_arrow_key;

/* Parallel transitions of one kind. */
typedef struct {
    sd_arrow_key key;
    SD_VEC(sd_caption) captions;
} sd_figure_arrow;

typedef struct {
    sd_arena *arena;
    const char *title;
    sd_names notes;              /* under the title: the answer, what is left out */
    const char *sides[SD_SIDES]; /* "old" and "new", for the legend; NULL when there is only one system */
    const char *highlight;       /* what SD_MARK_HIGHLIGHT means here */
    sd_names panels;             /* the headings of framed groups of nodes */
    SD_VEC(sd_figure_node) nodes;
    SD_VEC(sd_figure_arrow) arrows;
    sd_interner arrow_keys;
    const sd_chart *chart; /* beside the nodes; may be NULL */
} sd_figure;

static inline bool sd_is_loop(const sd_figure_arrow *arrow) {
    return arrow->key.from == arrow->key.to;
}

static inline sd_figure sd_figure_new(sd_arena *arena) {
    return (sd_figure){.arena = arena, .arrow_keys = {.arena = arena}};
}

/* Adds a transition. It joins the arrow with the same key, if there is one. */
sd_status sd_figure_connect(sd_figure *figure, sd_arrow_key key, sd_caption caption);
/* Adds an arrow for steps that are left out. */
sd_status sd_figure_skip(sd_figure *figure, uint32_t from, uint32_t to, uint64_t steps);
#define sd_figure_note(figure, ...) sd_names_printf((figure)->arena, &(figure)->notes, __VA_ARGS__)

#endif
