/* The statements are first linked, each to the one after it. A jump is then no step: the step before it lands beyond.
 * But it is one where it begins an option, and where passing it would leave an atomic sequence unnoticed. */
#include "lang/promela/flow/flow.h"

#include "base/ids.h"

enum { MOST_STEPS = 1 << 22 }; /* of all places together */

typedef struct {
    sd_arena *arena, *scratch;
    pml_process *process;
    pml_nodes escapes; /* the `unless` statements around the steps of one place */
    pml_nodes first_steps;
    sd_interner names;
    size_t step_count;
    sd_error *err;
} builder;

/* ---- Linking ---- */

/* What lies around a statement. */
typedef struct {
    pml_node *parent;
    const pml_node *d_step, *unless;
    bool in_atomic;
} context;

static void set_context(pml_node *node, context around) {
    node->parent = around.parent;
    node->d_step = around.d_step;
    node->unless = around.unless;
    node->in_atomic = node->continues = around.in_atomic;
}

static sd_status new_join(builder *b, context around, pml_node *next, pml_node **out) {
    if (!*out) {
        SD_TRY(SD_NEW(b->arena, *out, 1));
        **out = (pml_node){PML_JOIN, (uint32_t)b->process->nodes.count, b->process, .text = around.parent->text};
        SD_TRY(SD_PUSH(b->arena, b->process->nodes, *out));
    }
    set_context(*out, around);
    (*out)->next = next;
    return SD_OK;
}

static sd_status link_sequence(builder *b, const pml_nodes *sequence, context around, pml_node *next, bool ends_atomic,
                               pml_node **entry);

static sd_status link_block(builder *b, pml_node *block, context around, bool ends_atomic) {
    pml_node *end = NULL, *entry;
    if (block->kind == PML_D_STEP && !around.d_step) {
        around.d_step = block;
        SD_TRY(new_join(b, around, block->next, &end));
        end->continues = around.in_atomic && !ends_atomic;
        return link_sequence(b, &block->parts.at[0], around, end, false, &entry);
    }
    if (block->kind == PML_ATOMIC && !around.in_atomic && !around.d_step)
        around.in_atomic = ends_atomic = true;
    return link_sequence(b, &block->parts.at[0], around, block->next, ends_atomic, &entry);
}

/* `entry` is the node that the statement before leads to. With `ends_atomic`, it is the last of an atomic sequence. */
static sd_status link(builder *b, pml_node *node, context around, pml_node *next, bool ends_atomic, pml_node **entry) {
    pml_node *join = NULL, *ignored;
    set_context(node, around);
    node->next = next;
    *entry = node;
    around.parent = node;
    if (node->kind < PML_IF) {
        node->continues &= !ends_atomic;
        return SD_OK;
    }
    if (node->kind >= PML_BLOCK && node->kind <= PML_D_STEP)
        return link_block(b, node, around, ends_atomic);
    SD_TRY(new_join(b, around, node->kind == PML_DO ? node : next, &join));
    if (node->kind == PML_DO) {
        SD_TRY(new_join(b, around, next, &node->exit));
        *entry = join;
    }
    (node->kind == PML_DO ? node->exit : join)->continues &= !ends_atomic;
    for (size_t i = 0; i < node->parts.count; i++) {
        context inside = around;
        inside.unless = node->kind == PML_UNLESS && !i && !around.d_step ? node : around.unless;
        SD_TRY(link_sequence(b, &node->parts.at[i], inside, join, false, &ignored));
    }
    return SD_OK;
}

static sd_status link_sequence(builder *b, const pml_nodes *sequence, context around, pml_node *next, bool ends_atomic,
                               pml_node **entry) {
    *entry = next;
    for (size_t i = sequence->count; i-- > 0;)
        SD_TRY(link(b, sequence->at[i], around, *entry, ends_atomic && i + 1 == sequence->count, entry));
    return SD_OK;
}

/* A jump goes on atomically if it leads into a sequence, even another. One out of a d_step ends that. */
static void settle_jump(pml_node *jump) {
    bool was_atomic = jump->d_step && jump->jump->d_step != jump->d_step ? jump->d_step->in_atomic : jump->in_atomic;
    jump->continues = was_atomic && jump->jump->in_atomic;
}

/* ---- Where a step leads ---- */

pml_node *sd_pml_successor(const pml_node *node) {
    return node->kind == PML_GOTO ? node->jump : node->kind == PML_UNLESS ? node->parts.at[0].at[0] : node->next;
}

static bool is_passed(const pml_node *node) {
    return node->kind == PML_JOIN || node->kind == PML_UNLESS ||
           (node->kind == PML_GOTO && !node->marks && !node->is_named_remotely);
}

/* The first node from `node` on that has a place. `atomic` says that the step which leads there goes on. */
static sd_status land(const builder *b, pml_node *node, bool atomic, pml_node **out) {
    *out = node;
    for (size_t hops = 0; is_passed(*out); hops++) {
        pml_node *next = sd_pml_successor(*out);
        if ((*out)->kind != PML_UNLESS &&
            (next->d_step != (*out)->d_step || (atomic && !next->continues && !next->d_step)))
            break;
        if (hops > b->process->nodes.count)
            return sd_fail_at(b->err, SD_BAD_INPUT, (*out)->text.first->span, "this jump only leads round to itself");
        *out = next;
    }
    return SD_OK;
}

static sd_status place_of(builder *b, pml_node *node, uint32_t *out) {
    if (!node->place) {
        node->place = (uint32_t)b->process->places.count;
        SD_TRY(SD_PUSH(b->arena, b->process->places, (pml_place){node, .marks = node->marks}));
    }
    *out = node->place;
    return SD_OK;
}

static sd_status find_target(builder *b, pml_node *step) {
    pml_node *next = sd_pml_successor(step), *landing;
    if (step->kind == PML_END || step->target)
        return SD_OK;
    if (next->d_step && next->d_step != step->d_step)
        return sd_fail_at(b->err, SD_BAD_INPUT, step->text.first->span, "a jump cannot lead into a d_step");
    SD_TRY(land(b, next, step->continues && !next->d_step, &landing));
    step->continues |= landing->d_step != NULL;
    return place_of(b, landing, &step->target);
}

/* ---- The steps of a place ---- */

static size_t offered_parts(const pml_node *node) {
    return node->kind == PML_UNLESS ? 1 : node->parts.count;
}

/* A choice or a block offers the first steps of its parts. */
static sd_status add_first_steps(builder *b, pml_node *node) {
    if (node->kind < PML_IF)
        return SD_PUSH(b->scratch, b->first_steps, node);
    for (size_t i = 0; i < offered_parts(node); i++)
        SD_TRY(add_first_steps(b, node->parts.at[i].at[0]));
    return SD_OK;
}

static sd_status add_steps(builder *b, uint32_t place, size_t first, size_t end, uint32_t level) {
    for (size_t i = first; i < end; i++) {
        pml_node *step = b->first_steps.at[i];
        if (++b->step_count > MOST_STEPS)
            return sd_fail_at(b->err, SD_BAD_INPUT, step->text.first->span, "the process has more than %s steps",
                              sd_grouped(MOST_STEPS).text);
        SD_TRY(find_target(b, step));
        pml_place *places = b->process->places.at;
        places[place].receives |= step->kind == PML_RECEIVE;
        SD_TRY(SD_PUSH(b->arena, places[place].steps, (pml_step){step, level}));
    }
    return SD_OK;
}

/* Adds it after those that lie around it. */
static sd_status add_escape(builder *b, const pml_node *unless) {
    for (size_t i = 0; i < b->escapes.count; i++)
        if (b->escapes.at[i] == unless)
            return SD_OK;
    if (!unless)
        return SD_OK;
    SD_TRY(add_escape(b, unless->unless));
    return SD_PUSH(b->scratch, b->escapes, (pml_node *)unless);
}

static sd_status fill_place(builder *b, uint32_t place) {
    pml_node *node = (pml_node *)b->process->places.at[place].node;
    b->first_steps.count = b->escapes.count = 0;
    SD_TRY(add_first_steps(b, node));
    size_t own = b->first_steps.count;
    bool is_exposed = !node->d_step && (node->kind != PML_JOIN || node == node->parent->exit);
    for (size_t i = own; is_exposed && i-- > 0;) /* as in Spin, a later option's escape comes before an earlier one's */
        SD_TRY(add_escape(b, b->first_steps.at[i]->unless));
    for (uint32_t level = 0; level < b->escapes.count; level++) {
        pml_node *escape;
        size_t first = b->first_steps.count;
        SD_TRY(land(b, b->escapes.at[level]->parts.at[1].at[0], node->continues, &escape));
        SD_TRY(add_first_steps(b, escape));
        SD_TRY(add_steps(b, place, first, b->first_steps.count, level));
    }
    return add_steps(b, place, 0, own, (uint32_t)b->escapes.count);
}

/* ---- Labels ---- */

/* As in Spin, a label that begins an option marks the places after its first steps, even if no run takes them. A whole
 * d_step is one step. */
static sd_status pass_marks_on(const builder *b, const pml_node *node, unsigned marks) {
    if (node->kind >= PML_IF && node->kind != PML_D_STEP) {
        for (size_t i = 0; i < offered_parts(node); i++)
            SD_TRY(pass_marks_on(b, node->parts.at[i].at[0], marks));
        return SD_OK;
    }
    pml_node *landing;
    SD_TRY(land(b, sd_pml_successor(node), node->continues, &landing));
    b->process->places.at[landing->place].marks |= landing->place ? marks : 0;
    return SD_OK;
}

static sd_status pass_on_marks_of_parts(const builder *b, const pml_node *node) {
    /* A block that an `unless` has taken apart has no next node. */
    if (!node->next || node->d_step || node->kind == PML_D_STEP || node->kind == PML_UNLESS)
        return SD_OK;
    for (size_t i = 0; i < node->parts.count; i++) {
        const pml_node *first = node->parts.at[i].at[0];
        unsigned marks = first->marks;
        while (first->kind == PML_UNLESS) {
            first = first->parts.at[0].at[0];
            marks |= first->marks;
        }
        if (marks)
            SD_TRY(pass_marks_on(b, first, marks));
    }
    return SD_OK;
}

static sd_status name_place(builder *b, pml_place *place, sd_ids *uses) {
    const pml_node *node = place->node;
    uint32_t id;
    if (node->label || node->kind == PML_END)
        place->name = node->label ? node->label->text : "finished";
    else
        SD_TRY(sd_format(b->arena, &place->name, "line %u", node->text.first->span.line));
    SD_TRY(sd_intern_text(&b->names, place->name, &id));
    if (id == uses->count)
        SD_TRY(SD_PUSH(b->scratch, *uses, 0));
    return ++uses->at[id] == 1 ? SD_OK : sd_format(b->arena, &place->name, "%s'%u", place->name, uses->at[id]);
}

sd_status sd_pml_find_flow(sd_arena *arena, pml_process *process, sd_error *err) {
    SD_SCRATCH(scratch);
    builder b = {arena, &scratch, process, .names = {.arena = &scratch}, .err = err};
    pml_node *start;
    uint32_t first;
    sd_ids uses = {0};
    SD_TRY(link_sequence(&b, &process->body, (context){0}, NULL, false, &start));
    for (size_t i = 0; i < process->nodes.count; i++)
        if (process->nodes.at[i]->kind == PML_GOTO)
            settle_jump(process->nodes.at[i]);
    SD_TRY(SD_PUSH(arena, process->places, (pml_place){.marks = PML_MARK_END}));
    SD_TRY(land(&b, start, false, &start));
    SD_TRY(place_of(&b, start, &first));
    for (uint32_t place = first; place < process->places.count; place++)
        SD_TRY(fill_place(&b, place));
    for (size_t i = 0; i < process->nodes.count; i++) {
        pml_place *place = &process->places.at[process->nodes.at[i]->place];
        SD_TRY(pass_on_marks_of_parts(&b, process->nodes.at[i]));
        if (!place->node)
            continue;
        place->marks |= place->node->kind == PML_END ? PML_MARK_END : 0;
        SD_TRY(name_place(&b, place, &uses));
    }
    return SD_OK;
}

static bool is_passed_unseen(const pml_process *process, uint32_t place) {
    for (const pml_place *from = process->places.at; from < process->places.at + process->places.count; from++)
        for (size_t i = 0; i < from->steps.count; i++)
            if (from->steps.at[i].node->continues && from->steps.at[i].node->target == place)
                return true;
    return false;
}

void sd_pml_warn_of_unseen_labels(const pml_process *process, const sd_observer *observer) {
    for (uint32_t p = PML_FIRST_PLACE; p < process->places.count; p++) {
        const pml_place *place = &process->places.at[p];
        if (!(place->marks & (PML_MARK_ACCEPT | PML_MARK_PROGRESS)) || !is_passed_unseen(process, p))
            continue;
        sd_error text;
        sd_error_at(&text, place->node->text.first->span,
                    "an atomic sequence passes the %s label of this statement unseen, unless it blocks here",
                    place->marks & PML_MARK_ACCEPT ? "accept" : "progress");
        sd_warn(observer, SD_WARN_MODEL_TEXT, &text);
        return;
    }
}
