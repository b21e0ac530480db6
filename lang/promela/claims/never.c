/* The automaton's states are the claim's places, and an edge is one step, or one whole path through an atomic sequence.
 * A path that blocks half way is no edge: unlike a process, a claim does not wait there. Guards are put together as
 * text and then compiled, since a diff also compiles them for another version of the model. */
#include "lang/promela/claims/never.h"

enum { MAX_STEPS = 100000, MAX_GUARD_BYTES = 1 << 24 }; /* on all paths together */

typedef struct {
    sd_arena *arena;
    const sd_model *model;
    const pml_process *claim;
    sd_error *err;
    SD_VEC(sd_claim_edge) edges;
    size_t step_count, guard_bytes;

    /* Of the path so far. */
    uint32_t source, length;
    sd_text guard;
    bool *on_path; /* by place */
} builder;

/* Whether it is `skip` or `true`, or no condition at all. */
static bool is_always_enabled(const pml_node *node) {
    return node->kind != PML_CONDITION || (node->expr->kind == PML_CONSTANT && node->expr->value);
}

static void require(builder *b, const pml_expr *condition, bool truth) {
    sd_text_printf(&b->guard, "%s%s(", b->guard.length ? " && " : "", truth ? "" : "!");
    sd_pml_print(&b->guard, condition);
    sd_text_add(&b->guard, ")");
}

static sd_status add_edge(builder *b, const pml_node *last, bool matches) {
    sd_atom *guard = NULL;
    const char *text;
    SD_TRY(sd_text_finish(&b->guard, &text));
    b->guard_bytes += b->guard.length;
    if (*text) {
        SD_TRY(SD_NEW(b->arena, guard, 1));
        SD_TRY(sd_format(b->arena, &text, "%s", text));
        SD_TRY(sd_compile_at(b->arena, b->model, text, last->text.first->span, false, guard, b->err));
    }
    return SD_PUSH(b->arena, b->edges, (sd_claim_edge){b->source, matches ? 0 : last->target, guard, matches});
}

/* An `else` yields to the steps before it, as does any step in a d_step, and any to the escapes of an `unless`. */
static bool yields_to(const pml_step *step, const pml_step *earlier) {
    return step->node->kind == PML_ELSE || earlier->level < step->level ||
           (step->node->d_step && step->node->d_step == earlier->node->d_step);
}

/* Adds to the guard what enables the step. False if nothing can. */
static bool require_enabled(builder *b, const pml_place *place, const pml_step *step) {
    for (const pml_step *earlier = place->steps.at; earlier < step; earlier++) {
        if (!yields_to(step, earlier))
            continue;
        if (is_always_enabled(earlier->node))
            return false;
        require(b, earlier->node->expr, false);
    }
    if (!is_always_enabled(step->node))
        require(b, step->node->expr, true);
    return true;
}

static sd_status leave_place(builder *b, uint32_t place);

static sd_status take_step(builder *b, const pml_node *node) {
    sd_span span = node->text.first->span;
    if (++b->step_count > MAX_STEPS || b->guard_bytes > MAX_GUARD_BYTES || b->length > SD_MAX_NESTING)
        return sd_fail_at(b->err, SD_BAD_INPUT, span, "the claim has too many paths, or too long a one");
    if (node->kind == PML_ASSIGN || node->kind == PML_SEND || node->kind == PML_RECEIVE || node->kind == PML_RUN)
        return sd_fail_at(b->err, SD_BAD_INPUT, span, "a never claim may only watch the model, and this changes it");
    if (node->kind == PML_ASSERT) {
        size_t length = b->guard.length;
        require(b, node->expr, false);
        SD_TRY(add_edge(b, node, true));
        sd_text_cut(&b->guard, length);
    }
    if (node->kind == PML_END || b->claim->places.at[node->target].node->kind == PML_END)
        return add_edge(b, node, true);
    if (!node->continues)
        return add_edge(b, node, false);
    if (b->on_path[node->target])
        return sd_fail_at(b->err, SD_BAD_INPUT, span, "this atomic sequence of the claim may never end");
    return leave_place(b, node->target);
}

static sd_status leave_place(builder *b, uint32_t place) {
    const pml_place *from = &b->claim->places.at[place];
    size_t length = b->guard.length;
    b->on_path[place] = true;
    b->length++;
    for (size_t i = 0; i < from->steps.count; i++) {
        if (require_enabled(b, from, &from->steps.at[i]))
            SD_TRY(take_step(b, from->steps.at[i].node));
        sd_text_cut(&b->guard, length);
    }
    b->length--;
    b->on_path[place] = false;
    return SD_OK;
}

sd_status sd_pml_never_automaton(sd_arena *arena, const sd_model *model, const pml_process *claim, const sd_claim **out,
                                 sd_error *err) {
    SD_SCRATCH(scratch);
    builder b = {.arena = arena, .model = model, .claim = claim, .err = err, .source = 1, .guard.arena = &scratch};
    uint32_t count = (uint32_t)claim->places.count;
    bool *accepting, *is_explored;
    sd_claim *automaton;
    if (claim->frame.variables.count)
        return sd_fail_at(err, SD_BAD_INPUT, claim->frame.variables.at[0]->declaration.name->span,
                          "a never claim may only watch the model, and have no variables of its own");
    SD_TRY(SD_NEW(&scratch, b.on_path, count));
    SD_TRY(SD_NEW(&scratch, is_explored, count));
    SD_TRY(SD_NEW(arena, accepting, count));
    for (size_t next = 0;; b.source = b.edges.at[next++].target) {
        if (!is_explored[b.source])
            SD_TRY(leave_place(&b, b.source));
        is_explored[b.source] = true;
        accepting[b.source] = claim->places.at[b.source].marks & PML_MARK_ACCEPT;
        if (next == b.edges.count)
            break;
    }
    SD_TRY(SD_NEW(arena, automaton, 1));
    *automaton = (sd_claim){count, 1, (uint32_t)b.edges.count, accepting, b.edges.at};
    *out = automaton;
    return SD_OK;
}
