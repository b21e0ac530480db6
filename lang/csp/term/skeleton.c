/* Taking a composite term apart into its skeleton and its leaves, and putting it together again. */
#include "lang/csp/term/term.h"

/* A skeleton and a leaf together stay far below the depth at which the interpreter refuses a term. */
enum { MOST_HEIGHT = 32 };

typedef sd_status replacer(void *context, csp_term *child, csp_term **out);

static sd_status replace_running(csp_terms *terms, const csp_term *term, replacer *replace, void *context,
                                 csp_term **out) {
    SD_SCRATCH(scratch);
    csp_shape shape = term->is;
    csp_term **children;
    SD_TRY(SD_NEW(&scratch, children, shape.child_count));
    memcpy(children, shape.children, shape.child_count * sizeof *children);
    for (uint32_t i = 0; i < csp_running_children(&shape); i++)
        SD_TRY(replace(context, children[i], &children[i]));
    shape.children = children;
    return sd_csp_make(terms, shape, out);
}

typedef struct {
    csp_terms *terms;
    sd_arena *arena;
    csp_term_list *leaves;
    sd_list opened;         /* the leaves that get holes even if they have finished */
    bool is_in_composition; /* of the term in hand: its operator is one */
} splitter;

/* A hole says whether its leaf is, so that a skeleton is split as its terms are. */
static bool is_composite(const csp_term *term) {
    return term->is.kind == CSP_HOLE ? term->is.detail : term->is_composite;
}

static bool is_pair(const csp_shape *is) {
    return is->kind == CSP_PARALLEL && is->child_count == 2 && !is_composite(is->children[0]) &&
           !is_composite(is->children[1]);
}

static sd_status split(void *context, csp_term *term, csp_term **out) {
    splitter *s = context;
    if (term->is_composite && !(s->is_in_composition && is_pair(&term->is))) {
        splitter inner = *s;
        inner.is_in_composition = term->is.kind >= CSP_PARALLEL;
        return replace_running(s->terms, term, split, &inner, out);
    }
    uint32_t number = (uint32_t)s->leaves->count;
    bool is_hole = !csp_is_finished(term);
    for (uint32_t i = 0; i < s->opened.count; i++)
        is_hole |= s->opened.at[i] == number;
    SD_TRY(SD_PUSH(s->arena, *s->leaves, term));
    *out = term;
    return is_hole ? sd_csp_make(s->terms, (csp_shape){CSP_HOLE, .name = number, .detail = is_composite(term)}, out)
                   : SD_OK;
}

sd_status sd_csp_split(csp_terms *terms, csp_term *term, sd_arena *arena, csp_term_list *leaves, csp_term **skeleton) {
    *skeleton = NULL;
    if (!term->is_composite || term->height > 2 * MOST_HEIGHT)
        return SD_OK;
    SD_TRY(split(&(splitter){terms, arena, .leaves = leaves}, term, skeleton));
    uint8_t height = (*skeleton)->height;
    for (size_t i = 0; i < leaves->count; i++)
        height = SD_MAX(height, leaves->at[i]->height);
    if (height > MOST_HEIGHT)
        *skeleton = NULL;
    return SD_OK;
}

sd_status sd_csp_open_leaves(csp_terms *terms, csp_term *skeleton, sd_list leaves, csp_term **out) {
    SD_SCRATCH(scratch);
    return split(&(splitter){terms, &scratch, &(csp_term_list){0}, .opened = leaves}, skeleton, out);
}

typedef struct {
    csp_terms *terms;
    const int32_t *leaves;
} filler;

static sd_status fill(void *context, csp_term *term, csp_term **out) {
    const filler *f = context;
    *out = term->is.kind == CSP_HOLE ? f->terms->terms.at[f->leaves[term->is.name]] : term;
    return term->has_holes && term->is.kind != CSP_HOLE ? replace_running(f->terms, term, fill, context, out) : SD_OK;
}

sd_status sd_csp_fill(csp_terms *terms, csp_term *term, const int32_t *leaves, csp_term **out) {
    return fill(&(filler){terms, leaves}, term, out);
}
