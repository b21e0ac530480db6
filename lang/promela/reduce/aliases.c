/* Channels flow through assignments, arguments and messages, whatever the order of the statements. Each leaf and each
 * field that has the type `chan` has a set of them. Any other number that is used as a channel may be any. */
#include "lang/promela/reduce/aliases.h"

#include "lang/expr/footprint.h"

/* What has a set: a leaf, or a field of the channels of one declaration. */
typedef struct {
    const void *leaf_or_type;
    size_t field;
} holder;

/* From `value` to `leaf`. If there is a `carrier`, a field of that channel stands for the one that is NULL. */
typedef struct {
    const pml_leaf *leaf;
    const sd_expr *value, *carrier;
    size_t field;
} flow;

struct pml_aliases {
    sd_arena *arena;
    const pml_model *model;
    SD_VEC(flow) flows;
    sd_interner holders;
    SD_VEC(sd_ids) sets; /* by holder */
    bool grew;
};

/* The pointer lasts until the next call. */
static sd_status set_of(pml_aliases *a, holder key, sd_ids **out) {
    uint32_t id;
    SD_TRY(sd_intern(&a->holders, &key, sizeof key, &id));
    if (id == a->sets.count)
        SD_TRY(SD_PUSH(a->arena, a->sets, (sd_ids){0}));
    *out = &a->sets.at[id];
    return SD_OK;
}

static sd_status add_held(pml_aliases *a, sd_arena *arena, holder key, sd_ids *channels) {
    sd_ids *held;
    SD_TRY(set_of(a, key, &held));
    return sd_slots_join(arena, channels, sd_list_of(held));
}

/* Adds those of these numbers that are channels. */
static sd_status add_range(const pml_aliases *a, sd_arena *arena, int64_t first, int64_t count, sd_ids *channels) {
    int64_t start = SD_MAX(first, 1), end = SD_MIN(first + count, (int64_t)a->model->channels.count);
    return start < end ? sd_slots_add(arena, channels, (uint32_t)start, (uint32_t)(end - start)) : SD_OK;
}

static sd_status add_all(const pml_aliases *a, sd_arena *arena, sd_ids *channels) {
    return add_range(a, arena, 0, (int64_t)a->model->channels.count, channels);
}

static bool holds_channels(const pml_leaf *leaf) {
    return leaf && pml_last_of(leaf)->scalar.is_channel;
}

sd_status sd_pml_add_aliases(pml_aliases *a, sd_arena *arena, const sd_expr *e, sd_ids *channels) {
    const pml_model *m = a->model;
    if (e->op == SD_OP_CONSTANT)
        return add_range(a, arena, e->value, 1, channels);
    if (e->op == SD_OP_VARIABLE || e->op == SD_OP_INDEX) {
        const pml_leaf *leaf = m->slots.at[sd_expr_variable_of(e)->slot].leaf;
        if (holds_channels(leaf))
            return add_held(a, arena, (holder){leaf, 0}, channels);
    }
    /* A cell of an array of channels is its checked index plus the array's first channel. */
    if (e->op == SD_OP_ADD && e->operands[0]->native == &m->check_index.base && e->operands[1]->op == SD_OP_CONSTANT)
        return add_range(a, arena, e->operands[1]->value, e->operands[0]->operands[1]->value, channels);
    return add_all(a, arena, channels);
}

/* ---- The flows of a model ---- */

static sd_status add_flow(pml_aliases *a, const pml_lowering *l, flow f, const pml_expr *value,
                          const pml_expr *carrier) {
    if (f.leaf && !holds_channels(f.leaf))
        return SD_OK;
    if (value)
        SD_TRY(sd_pml_lower(l, value, &f.value));
    if (carrier)
        SD_TRY(sd_pml_lower(l, carrier, &f.carrier));
    return SD_PUSH(a->arena, a->flows, f);
}

static sd_status add_statement(pml_aliases *a, const pml_lowering *l, const pml_node *node) {
    for (size_t i = 0; i < node->targets.count; i++)
        if (node->targets.at[i]->kind == PML_CELL)
            SD_TRY(add_flow(a, l, (flow){node->targets.at[i]->leaf, .field = i},
                            node->kind == PML_ASSIGN ? node->values.at[i] : NULL,
                            node->kind == PML_RECEIVE ? node->expr : NULL));
    for (size_t i = 0; i < node->values.count && node->kind == PML_SEND; i++)
        SD_TRY(add_flow(a, l, (flow){.field = i}, node->values.at[i], node->expr));
    for (size_t i = 0; i < node->values.count && node->kind == PML_RUN; i++)
        SD_TRY(add_flow(a, l, (flow){.leaf = node->started->arguments.at[i]->leaf}, node->values.at[i], NULL));
    return SD_OK;
}

static sd_status add_declarations(pml_aliases *a, const pml_lowering *l, const pml_frame *frame) {
    for (size_t i = 0; i < frame->leaves.count; i++) {
        const pml_leaf *leaf = frame->leaves.at[i];
        const pml_declaration *d = pml_last_of(leaf);
        for (size_t v = 0; v < d->initial.count; v++)
            SD_TRY(add_flow(a, l, (flow){.leaf = leaf}, d->initial.at[v], NULL));
        if (!d->channel)
            continue;
        sd_ids *held;
        SD_TRY(set_of(a, (holder){leaf, 0}, &held));
        SD_TRY(
            add_range(a, a->arena, pml_storage_of(a->model, l->instance, leaf)->first_channel, leaf->cell_count, held));
    }
    return SD_OK;
}

/* ---- Following them ---- */

static sd_status extend(pml_aliases *a, holder key, const sd_ids *channels) {
    sd_ids *held;
    SD_TRY(set_of(a, key, &held));
    size_t before = held->count;
    SD_TRY(sd_slots_join(a->arena, held, sd_list_of(channels)));
    a->grew |= held->count > before;
    return SD_OK;
}

static sd_status follow(pml_aliases *a, const flow *f) {
    SD_SCRATCH(scratch);
    sd_ids channels = {0}, carriers = {0};
    const pml_channel_type *last = NULL;
    if (f->value)
        SD_TRY(sd_pml_add_aliases(a, &scratch, f->value, &channels));
    if (f->carrier)
        SD_TRY(sd_pml_add_aliases(a, &scratch, f->carrier, &carriers));
    if (!f->value && !f->carrier)
        SD_TRY(add_all(a, &scratch, &channels)); /* the pid of a `run` */
    for (size_t i = 0; i < carriers.count; i++) {
        const pml_channel_type *type = a->model->channels.at[carriers.at[i]].type;
        if (type == last || f->field >= type->fields.count)
            continue;
        last = type;
        bool is_channel = type->fields.at[f->field].is_channel;
        if (f->leaf)
            SD_TRY(is_channel ? add_held(a, &scratch, (holder){type, f->field}, &channels)
                              : add_all(a, &scratch, &channels));
        else if (is_channel)
            SD_TRY(extend(a, (holder){type, f->field}, &channels));
    }
    return f->leaf ? extend(a, (holder){f->leaf, 0}, &channels) : SD_OK;
}

sd_status sd_pml_find_aliases(sd_arena *arena, const pml_model *m, pml_aliases **out, sd_error *err) {
    pml_lowering l = {{arena, NULL, err}, m, NULL};
    pml_aliases *a;
    SD_TRY(SD_NEW(arena, a, 1));
    *a = (pml_aliases){arena, m, .holders = {.arena = arena}};
    *out = a;
    SD_TRY(add_declarations(a, &l, &m->program->globals));
    for (l.instance = m->instances.at; l.instance < m->instances.at + m->instances.count; l.instance++) {
        const pml_process *process = l.instance->process;
        SD_TRY(add_declarations(a, &l, &process->frame));
        for (size_t n = 0; n < process->nodes.count; n++)
            SD_TRY(add_statement(a, &l, process->nodes.at[n]));
    }
    do {
        a->grew = false;
        for (size_t f = 0; f < a->flows.count; f++)
            SD_TRY(follow(a, &a->flows.at[f]));
    } while (a->grew);
    return SD_OK;
}
