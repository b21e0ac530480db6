#include "lang/promela/reduce/segments.h"

#include "lang/expr/footprint.h"
#include "lang/promela/reduce/aliases.h"

/* How an instance can be at a place in the middle of a move. */
typedef enum {
    RUNNING, /* it moves on by itself */
    WAITING, /* it has sent on a rendezvous channel or was started, and may yet receive from another */
    MODE_COUNT,
} mode;

typedef struct {
    sd_arena *arena;
    const pml_model *model;
    pml_lowering lowering;
    pml_aliases *aliases;
    pml_grain grain;
    pml_segments *out;
    bool relays; /* in some move, a rendezvous may follow another or a `run` */

    pml_segment segment; /* being built */
    sd_exprs fallible;   /* its conditions so far that may fail */
    sd_ids visits;       /* its places and modes, in the order of finding */
    bool *is_visited;
} builder;

static sd_status add(builder *b, sd_ids *sorted, uint32_t id) {
    return sd_slots_add(b->arena, sorted, id, 1);
}

static sd_status join(builder *b, sd_ids *sorted, const sd_ids *more) {
    return sd_slots_join(b->arena, sorted, sd_list_of(more));
}

static bool is_rendezvous(const builder *b, uint32_t channel) {
    return !b->model->channels.at[channel].type->capacity;
}

/* ---- Expressions ---- */

static sd_status add_buffers(builder *b, const sd_ids *channels, sd_ids *slots) {
    for (size_t i = 0; i < channels->count; i++)
        SD_TRY(add(b, slots, b->model->buffers.slot + channels->at[i]));
    return SD_OK;
}

static sd_status add_store(builder *b, const sd_expr *place, const sd_expr *value) {
    const sd_variable *variable = sd_expr_variable_of(place);
    uint32_t slot = sd_expr_slot(place);
    if (slot == SD_NONE)
        return sd_slots_add(b->arena, &b->segment.computed, variable->slot, variable->length);
    if (value->op != SD_OP_CONSTANT)
        return add(b, &b->segment.computed, slot);
    return SD_PUSH(b->arena, b->segment.constants, (sd_write){slot, value->value});
}

/* Adds what a tree reads to a list, and what it stores to the segment. */
static sd_status add_tree(builder *b, const sd_expr *e, sd_ids *reads) {
    if (e->op == SD_OP_PARAMETER && e->value == PML_TIMEOUT_PARAMETER)
        return add(b, reads, pml_timeout_slot(b->model));
    if (sd_expr_slot(e) != SD_NONE)
        return add(b, reads, sd_expr_slot(e));
    if (e->op == SD_OP_VARIABLE)
        return sd_slots_add(b->arena, reads, e->variable->slot, e->variable->length);
    if (e->op == SD_OP_INDEX && sd_expr_variable_of(e) == &b->model->buffers) {
        SD_SCRATCH(scratch);
        sd_ids channels = {0};
        SD_TRY(sd_pml_add_aliases(b->aliases, &scratch, e->operands[1], &channels));
        SD_TRY(add_buffers(b, &channels, reads));
        return add_tree(b, e->operands[1], reads);
    }
    if (e->op == SD_OP_ASSIGN) {
        SD_TRY(add_store(b, e->operands[0], e->operands[1]));
        if (e->operands[0]->op == SD_OP_INDEX)
            SD_TRY(add_tree(b, e->operands[0]->operands[1], reads));
    }
    for (uint32_t i = e->op == SD_OP_ASSIGN; i < e->count; i++)
        SD_TRY(add_tree(b, e->operands[i], reads));
    return SD_OK;
}

static sd_status add_expression(builder *b, const pml_expr *e, sd_ids *reads) {
    const sd_expr *tree;
    SD_TRY(sd_pml_lower(&b->lowering, e, &tree));
    return add_tree(b, tree, reads);
}

static sd_status add_values(builder *b, const pml_node *node, sd_ids *reads) {
    for (size_t i = 0; i < node->values.count; i++)
        SD_TRY(add_expression(b, node->values.at[i], reads));
    return SD_OK;
}

/* Whether it can be a run-time error in one state and none in another. */
static bool may_fail(const builder *b, const sd_expr *e) {
    if (e->op == SD_OP_INDEX && sd_expr_slot(e) == SD_NONE)
        return true;
    if ((e->op == SD_OP_DIVIDE || e->op == SD_OP_REMAINDER) && e->operands[1]->op != SD_OP_CONSTANT)
        return true;
    if (e->op == SD_OP_CALL && (e->native == &b->model->check_index.base || e->operands[0]->op != SD_OP_CONSTANT ||
                                (size_t)e->operands[0]->value >= b->model->channels.count ||
                                b->model->channels.at[e->operands[0]->value].of.instance))
        return true;
    for (uint32_t i = 0; i < e->count; i++)
        if (may_fail(b, e->operands[i]))
            return true;
    return false;
}

static sd_status note_failure(builder *b, const pml_expr *e, bool *fails) {
    const sd_expr *tree;
    SD_TRY(sd_pml_lower(&b->lowering, e, &tree));
    *fails |= may_fail(b, tree);
    return SD_OK;
}

/* ---- Steps ---- */

static bool communicates(const pml_node *node) {
    return node->kind == PML_SEND || node->kind == PML_RECEIVE;
}

/* The channels that a step may use. */
typedef struct {
    sd_ids all, rendezvous;
} channels;

static sd_status find_channels(builder *b, const pml_node *node, channels *out) {
    const sd_expr *tree;
    *out = (channels){0};
    if (!communicates(node))
        return SD_OK;
    SD_TRY(sd_pml_lower(&b->lowering, node->expr, &tree));
    SD_TRY(sd_pml_add_aliases(b->aliases, b->lowering.factory.arena, tree, &out->all));
    for (size_t i = 0; i < out->all.count; i++)
        if (is_rendezvous(b, out->all.at[i]))
            SD_TRY(add(b, &out->rendezvous, out->all.at[i]));
    return SD_OK;
}

/* `_nr_pr == _pid + 1` */
static sd_status lower_is_youngest(builder *b, const pml_node *end, const sd_expr **out) {
    const pml_expr count = {PML_PROCESS_COUNT, .text = end->text}, pid = {PML_PID, .text = end->text},
                   one = {PML_CONSTANT, .value = 1, .text = end->text};
    const pml_expr sum = {PML_OPERATOR, SD_OP_ADD, .operands = {(const pml_expr *[]){&pid, &one}, 2, 0},
                          .text = end->text};
    const pml_expr test = {PML_OPERATOR, SD_OP_EQUAL, .operands = {(const pml_expr *[]){&count, &sum}, 2, 0},
                           .text = end->text};
    return sd_pml_lower(&b->lowering, &test, out);
}

/* The condition of a step that has one and does not communicate; or NULL. */
static sd_status lower_condition(builder *b, const pml_node *node, const sd_expr **out) {
    *out = NULL;
    return node->kind == PML_END         ? lower_is_youngest(b, node, out)
           : node->kind == PML_CONDITION ? sd_pml_lower(&b->lowering, node->expr, out)
                                         : SD_OK;
}

/* What a send or a receive reads of variables. */
static sd_status add_operands(builder *b, const pml_node *node) {
    const sd_expr *match;
    SD_TRY(add_expression(b, node->expr, &b->segment.reads));
    if (node->kind == PML_SEND)
        return add_values(b, node, &b->segment.reads);
    SD_TRY(sd_pml_lower_match(&b->lowering, node, &match));
    return add_tree(b, match, &b->segment.reads);
}

/* What decides whether a step is enabled, as reads. */
static sd_status add_test(builder *b, const pml_node *node, const channels *used) {
    const sd_expr *condition;
    SD_TRY(lower_condition(b, node, &condition));
    if (!communicates(node))
        return condition ? add_tree(b, condition, &b->segment.reads) : SD_OK;
    SD_TRY(add_buffers(b, &used->all, &b->segment.reads));
    if (node->kind == PML_SEND)
        SD_TRY(join(b, &b->segment.watches, &used->rendezvous));
    return add_operands(b, node);
}

static sd_status count_processes(builder *b) {
    SD_TRY(add(b, &b->segment.reads, PML_PROCESS_COUNT_SLOT));
    return add(b, &b->segment.computed, PML_PROCESS_COUNT_SLOT);
}

/* Starting or removing the instance, apart from its variables. */
static sd_status add_start_or_end(builder *b) {
    const pml_instance *instance = b->segment.instance;
    SD_TRY(count_processes(b));
    return sd_slots_add(b->arena, &b->segment.computed, b->model->buffers.slot + instance->first_channel,
                        instance->end_channel - instance->first_channel);
}

static sd_status visit(builder *b, uint32_t place, mode how) {
    uint32_t id = place * MODE_COUNT + how;
    if (b->is_visited[id] || (how == WAITING && !b->relays))
        return SD_OK;
    b->is_visited[id] = true;
    return SD_PUSH(b->arena, b->visits, id);
}

static sd_status move_to(builder *b, uint32_t place) {
    return SD_PUSH(b->arena, b->segment.constants, (sd_write){b->segment.instance->place.slot, (int32_t)place});
}

/* What taking a step does, and where it leads. */
static sd_status add_effect(builder *b, const pml_node *node, const channels *used) {
    pml_segment *s = &b->segment;
    const sd_expr *effect;
    bool fails = false;
    SD_TRY(sd_pml_lower_effect(&b->lowering, node, &effect));
    SD_TRY(add_tree(b, effect, &s->reads));
    SD_TRY(move_to(b, node->target));
    if (node->kind == PML_ASSERT)
        SD_TRY(add_expression(b, node->expr, &s->reads));
    if (node->kind == PML_ASSERT || node->kind == PML_PRINT)
        SD_TRY(add_values(b, node, &s->shown));
    for (size_t i = 0; i < node->values.count && node->kind == PML_PRINT; i++)
        SD_TRY(note_failure(b, node->values.at[i], &fails));
    if (fails)
        SD_TRY(add_values(b, node, &s->reads));
    if (node->kind == PML_END) {
        uint32_t first = s->instance->place.slot;
        SD_TRY(add_start_or_end(b));
        SD_TRY(sd_slots_add(b->arena, &s->writes, first, s->instance->end_slot - first));
    }
    if (node->kind == PML_RUN) {
        SD_TRY(add_values(b, node, &s->reads));
        SD_TRY(count_processes(b));
        SD_TRY(add(b, &s->started, node->started->number));
    }
    bool hands_over = node->kind == PML_SEND && used->rendezvous.count;
    if (hands_over) {
        SD_TRY(join(b, &s->sends, &used->rendezvous));
        SD_TRY(visit(b, node->target, WAITING));
    }
    if (hands_over || !node->continues)
        SD_TRY(add(b, &s->to, node->target));
    bool always_hands_over = hands_over && used->rendezvous.count == used->all.count;
    return node->continues && !always_hands_over ? visit(b, node->target, RUNNING) : SD_OK;
}

/* ---- The rest of an atomic sequence ---- */

static bool may_block(const pml_place *place) {
    if (place->node->d_step)
        return false; /* that is an error */
    for (size_t i = 0; i < place->steps.count && !place->node->process->provided; i++) {
        const pml_node *node = place->steps.at[i].node;
        int32_t holds;
        if (node->kind == PML_CONDITION ? sd_pml_value(node->expr, NULL, NULL, &holds) && holds
                                        : !communicates(node) && node->kind != PML_END)
            return false;
    }
    return true;
}

static sd_status add_place(builder *b, uint32_t number, mode how) {
    const pml_process *process = b->segment.instance->process;
    const pml_place *place = &process->places.at[number];
    if (process->provided)
        SD_TRY(add_expression(b, process->provided, &b->segment.reads));
    if (how == RUNNING && may_block(place))
        SD_TRY(add(b, &b->segment.to, number));
    for (size_t i = 0; i < place->steps.count; i++) {
        const pml_node *node = place->steps.at[i].node;
        channels used;
        if (how == WAITING && node->kind != PML_RECEIVE)
            continue;
        SD_TRY(find_channels(b, node, &used));
        SD_TRY(add_test(b, node, &used));
        size_t possible = how == WAITING ? used.rendezvous.count : used.all.count - used.rendezvous.count;
        if (node->kind == PML_RECEIVE && !possible)
            continue;
        SD_TRY(add_buffers(b, &used.all, &b->segment.computed));
        SD_TRY(add_effect(b, node, &used));
    }
    return SD_OK;
}

/* Follows the places that were visited, and keeps the segment. */
static sd_status finish(builder *b) {
    pml_segment *s = &b->segment;
    for (size_t i = 0; i < b->visits.count; i++)
        SD_TRY(add_place(b, b->visits.at[i] / MODE_COUNT, b->visits.at[i] % MODE_COUNT));
    while (b->visits.count)
        b->is_visited[b->visits.at[--b->visits.count]] = false;
    SD_TRY(join(b, &s->writes, &s->computed));
    for (size_t i = 0; i < s->constants.count; i++)
        SD_TRY(add(b, &s->writes, s->constants.at[i].slot));
    b->fallible.count = 0;
    return SD_PUSH(b->arena, b->out->all, *s);
}

/* ---- The first step ---- */

/* A condition must not hide that an earlier one fails, so it counts only together with those that may. */
static sd_status add_condition(builder *b, const sd_expr *e) {
    if (e->op == SD_OP_AND) {
        for (uint32_t i = 0; i < e->count; i++)
            SD_TRY(add_condition(b, e->operands[i]));
        return SD_OK;
    }
    if (e->op == SD_OP_CONSTANT && e->value)
        return SD_OK;
    pml_condition condition = {.tree = e};
    SD_TRY(SD_PUSH(b->arena, b->fallible, e));
    if (b->fallible.count > 1)
        SD_TRY(sd_expr_new(
            &b->lowering.factory,
            (sd_expr){SD_OP_AND, .operands = b->fallible.at, .count = (uint32_t)b->fallible.count, .span = e->span},
            &condition.tree));
    b->fallible.count -= !may_fail(b, e);
    SD_TRY(add_tree(b, condition.tree, &condition.reads));
    SD_TRY(join(b, &b->segment.tested, &condition.reads));
    return SD_PUSH(b->arena, b->segment.conditions, condition);
}

static sd_status add_negation(builder *b, const sd_expr *e) {
    SD_TRY(sd_expr_apply(&b->lowering.factory, SD_OP_NOT, e, NULL, e->span, &e));
    return add_condition(b, e);
}

/* The steps that come before it must be disabled. A receive in a rendezvous does not wait for their conditions. */
static sd_status add_precedence(builder *b, const pml_place *place, const pml_step *step) {
    for (const pml_step *earlier = place->steps.at; earlier < step; earlier++) {
        const sd_expr *condition;
        channels used;
        if (!pml_yields_to(step, earlier))
            continue;
        SD_TRY(lower_condition(b, earlier->node, &condition));
        SD_TRY(find_channels(b, earlier->node, &used));
        SD_TRY(condition && !b->segment.receives.count ? add_negation(b, condition)
                                                       : add_test(b, earlier->node, &used));
    }
    return SD_OK;
}

/* The step names the segment's channel, and if that has a buffer, there is room or a message that matches. */
static sd_status add_channel_conditions(builder *b, const pml_node *node) {
    const pml_expr number = {PML_CONSTANT, .value = (int32_t)b->segment.channel, .text = node->text};
    const pml_expr is_it = {PML_OPERATOR, SD_OP_EQUAL, .operands = {(const pml_expr *[]){node->expr, &number}, 2, 0},
                            .text = node->text};
    pml_expr probe = {node->kind == PML_SEND ? PML_IS_FULL : PML_POLL, .value = node->is_random, .text = node->text};
    const sd_expr *tree;
    SD_TRY(sd_pml_lower(&b->lowering, &is_it, &tree));
    SD_TRY(add_condition(b, tree));
    if (is_rendezvous(b, b->segment.channel))
        return SD_OK;
    /* The channel is the instance's own choice, so no other process can make that fail. */
    b->fallible.count -= tree->op != SD_OP_CONSTANT && may_fail(b, tree);
    SD_TRY(SD_PUSH(b->arena, probe.operands, &number));
    for (size_t i = 0; i < node->targets.count; i++)
        SD_TRY(SD_PUSH(b->arena, probe.operands, node->targets.at[i]));
    SD_TRY(sd_pml_lower(&b->lowering, &probe, &tree));
    if (node->kind == PML_SEND)
        return add_negation(b, tree);
    SD_TRY(add_condition(b, tree));
    if (node->is_random)
        return SD_OK;
    /* While the first message is one that it does not take, no send can enable it. */
    sd_expr front = *tree;
    front.native = &b->model->front_fits.base;
    SD_TRY(sd_expr_new(&b->lowering.factory, front, &tree));
    return add_condition(b, tree);
}

/* `channel` is the one of `used` that the segment is for, or 0. */
static sd_status add_segment(builder *b, uint32_t from, const pml_step *step, channels used, uint32_t channel) {
    const pml_process *process = b->lowering.instance->process;
    const pml_node *node = step->node;
    pml_segment *s = &b->segment;
    const sd_expr *condition;
    *s = (pml_segment){b->lowering.instance, from, step, .channel = channel};
    if (channel)
        used = (channels){{&channel, 1, 0}, {&channel, is_rendezvous(b, channel), 0}};
    if (node->kind == PML_RECEIVE) {
        SD_TRY(join(b, &s->receives, &used.rendezvous));
        SD_TRY(note_failure(b, node->expr, &s->may_fail_to_receive));
    }
    if (process->provided) {
        SD_TRY(sd_pml_lower(&b->lowering, process->provided, &condition));
        SD_TRY(add_condition(b, condition));
        s->may_fail_to_receive |= node->kind == PML_RECEIVE && b->fallible.count;
    }
    SD_TRY(add_precedence(b, &process->places.at[from], step));
    SD_TRY(lower_condition(b, node, &condition));
    if (condition) {
        SD_TRY(add_condition(b, condition));
    } else if (channel) {
        SD_TRY(add_channel_conditions(b, node));
        SD_TRY(add_operands(b, node));
    } else {
        SD_TRY(add_test(b, node, &used));
        SD_TRY(add_buffers(b, &used.all, &s->computed));
    }
    SD_TRY(join(b, &s->tested, &s->reads));
    SD_TRY(add_effect(b, node, &used));
    return finish(b);
}

/* Whether a step can have a segment for each of its channels. No other process may have a say in which it uses, or
 * make it fail while it waits for a rendezvous, or while its buffer is full. */
static sd_status can_split(builder *b, const pml_node *node, const channels *used, bool *out) {
    const pml_instance *instance = b->lowering.instance;
    sd_ids reads = {0};
    bool fails = false;
    *out = used->all.count && used->all.count <= b->grain.most_channels && !node->is_sorted;
    if (!*out)
        return SD_OK;
    SD_TRY(add_expression(b, node->expr, &reads));
    for (size_t i = 0; i < reads.count; i++)
        fails |= reads.at[i] < instance->place.slot || reads.at[i] >= instance->end_slot;
    for (size_t i = 0; i < node->values.count && used->rendezvous.count; i++)
        SD_TRY(note_failure(b, node->values.at[i], &fails));
    *out = !fails;
    return SD_OK;
}

static sd_status add_step(builder *b, uint32_t from, const pml_step *step) {
    channels used;
    bool splits;
    SD_TRY(find_channels(b, step->node, &used));
    SD_TRY(can_split(b, step->node, &used, &splits));
    for (size_t i = 0; i < (splits ? used.all.count : 1); i++)
        SD_TRY(add_segment(b, from, step, used, splits ? used.all.at[i] : 0));
    return SD_OK;
}

/* ---- Instances ---- */

static sd_status add_start(builder *b) {
    const sd_expr *start;
    b->segment = (pml_segment){b->lowering.instance, .from = PML_NO_PLACE};
    SD_TRY(sd_pml_lower_start(&b->lowering, &start));
    SD_TRY(add_tree(b, start, &b->segment.reads));
    SD_TRY(add_start_or_end(b));
    SD_TRY(add(b, &b->segment.computed, b->lowering.instance->pid.slot));
    SD_TRY(move_to(b, PML_FIRST_PLACE));
    SD_TRY(add(b, &b->segment.to, PML_FIRST_PLACE));
    SD_TRY(visit(b, PML_FIRST_PLACE, WAITING));
    return finish(b);
}

static sd_status add_whole_process(builder *b) {
    const pml_process *process = b->lowering.instance->process;
    pml_segment *s = &b->segment;
    *s = (pml_segment){b->lowering.instance, .from = PML_FIRST_PLACE};
    for (uint32_t p = PML_FIRST_PLACE; p < process->places.count; p++) {
        const pml_place *place = &process->places.at[p];
        SD_TRY(add_place(b, p, WAITING));
        SD_TRY(visit(b, p, RUNNING));
        for (size_t i = 0; i < place->steps.count; i++) {
            channels used;
            SD_TRY(find_channels(b, place->steps.at[i].node, &used));
            if (place->steps.at[i].node->kind == PML_RECEIVE)
                SD_TRY(join(b, &s->receives, &used.rendezvous));
        }
    }
    SD_TRY(join(b, &s->tested, &s->reads));
    return finish(b);
}

static int by_place(const void *a, const void *b) {
    const pml_segment *x = a, *y = b;
    return x->from != y->from   ? sd_order_of(x->from, y->from)
           : x->step != y->step ? (x->step < y->step ? -1 : 1)
                                : sd_order_of(x->channel, y->channel);
}

/* Only the places where the instance can stop have segments. */
static sd_status add_steps(builder *b) {
    SD_SCRATCH(scratch);
    const pml_process *process = b->lowering.instance->process;
    size_t first = b->out->all.count, followed = first;
    sd_ids found = {0};
    bool *is_found;
    SD_TRY(SD_NEW(&scratch, is_found, process->places.count));
    is_found[PML_NO_PLACE] = is_found[PML_FIRST_PLACE] = true;
    SD_TRY(SD_PUSH(&scratch, found, PML_FIRST_PLACE));
    while (found.count) {
        uint32_t from = found.at[--found.count];
        for (size_t i = 0; i < process->places.at[from].steps.count; i++)
            SD_TRY(add_step(b, from, &process->places.at[from].steps.at[i]));
        for (; followed < b->out->all.count; followed++) {
            const sd_ids *to = &b->out->all.at[followed].to;
            for (size_t i = 0; i < to->count; is_found[to->at[i++]] = true)
                if (!is_found[to->at[i]])
                    SD_TRY(SD_PUSH(&scratch, found, to->at[i]));
        }
    }
    qsort(b->out->all.at + first, b->out->all.count - first, sizeof *b->out->all.at, by_place);
    return SD_OK;
}

static sd_status add_instances(builder *b) {
    const pml_model *m = b->model;
    b->out->all.count = 0;
    for (const pml_instance *instance = m->instances.at; instance < m->instances.at + m->instances.count; instance++) {
        SD_SCRATCH(scratch);
        b->lowering.instance = instance;
        SD_TRY(SD_NEW(&scratch, b->is_visited, MODE_COUNT * instance->process->places.count));
        if (instance->process->is_started)
            SD_TRY(add_start(b));
        SD_TRY(pml_has_steps(b->grain, instance) ? add_steps(b) : add_whole_process(b));
    }
    return SD_OK;
}

static sd_status index_segments(builder *b) {
    pml_segments *out = b->out;
    SD_TRY(SD_NEW(b->arena, out->receivers, b->model->channels.count));
    SD_TRY(SD_NEW(b->arena, out->starts, b->model->program->processes.count));
    for (uint32_t i = 0; i < out->all.count; i++) {
        const pml_segment *s = &out->all.at[i];
        for (size_t c = 0; c < s->receives.count; c++)
            SD_TRY(SD_PUSH(b->arena, out->receivers[s->receives.at[c]], i));
        if (s->from == PML_NO_PLACE)
            SD_TRY(SD_PUSH(b->arena, out->starts[s->instance->process->number], i));
    }
    return SD_OK;
}

sd_status sd_pml_find_segments(sd_arena *arena, const pml_model *model, pml_grain grain, pml_segments *out,
                               sd_error *err) {
    builder b = {arena, model, {{arena, NULL, err}, model, NULL}, .grain = grain, .out = out};
    *out = (pml_segments){0};
    SD_TRY(sd_pml_find_aliases(arena, model, &b.aliases, err));
    SD_TRY(add_instances(&b));
    for (const pml_segment *s = out->all.at; s < out->all.at + out->all.count; s++)
        b.relays |= s->sends.count && (s->receives.count || s->started.count);
    if (b.relays)
        SD_TRY(add_instances(&b));
    return index_segments(&b);
}
