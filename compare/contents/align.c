/* Each stepper remembers its latest translations, so that it seldom needs the dictionary's lock. */
#include "compare/contents/align.h"

#include "model/groups.h"

enum { CACHE_BITS = 14 };

/* A joint slot with one model's slot. */
typedef struct {
    uint32_t joint, own;
} slot_pair;

typedef SD_VEC(slot_pair) slot_pairs;

typedef struct {
    sd_model base;
    sd_dictionary *dictionary;
    uint32_t side;
    const sd_model *inner;
    slot_pairs plain, coded;
} aligned;

/* The tables of a cache. Each joint slot has one to encode and one to decode, and one for the rules that move it. */
enum { LABELS = 1, RULES, FIRST_OF_SLOTS };
enum { ENCODING, DECODING, RULES_OF_COMPONENT, TABLES_OF_SLOT };

typedef struct {
    uint32_t table, from, to;
} translation;

typedef struct {
    sd_stepper base;
    const aligned *model;
    sd_stepper *inner;
    int32_t *state; /* the model's own vector */
    translation cache[1 << CACHE_BITS];
} aligned_stepper;

static sd_status new_stepper(const sd_model *model, sd_arena *arena, sd_stepper **out) {
    const sd_model *inner = ((const aligned *)model)->inner;
    aligned_stepper *s;
    SD_TRY(SD_NEW(arena, s, 1));
    SD_TRY(SD_NEW(arena, s->state, inner->slot_count));
    for (uint32_t slot = 0; slot < inner->slot_count; slot++)
        s->state[slot] = inner->initial[slot];
    s->base.model = model;
    s->model = (const aligned *)model;
    *out = &s->base;
    return inner->ops->new_stepper(inner, arena, &s->inner);
}

/* ---- Translating ---- */

static inline uint32_t table_of(uint32_t joint, uint32_t kind) {
    return FIRST_OF_SLOTS + joint * TABLES_OF_SLOT + kind;
}

static inline translation *entry_for(aligned_stepper *s, uint32_t table, uint32_t from) {
    return &s->cache[((table * (uint32_t)SD_GOLDEN >> (32 - CACHE_BITS)) + from) % (1 << CACHE_BITS)];
}

static sd_status look_up(const aligned *model, translation *entry, uint32_t table, uint32_t from) {
    sd_dictionary *d = model->dictionary;
    uint32_t joint = (table - FIRST_OF_SLOTS) / TABLES_OF_SLOT, to;
    if (table == LABELS)
        SD_TRY(sd_encode_label(d, model->side, from, &to));
    else if (table == RULES || table == table_of(joint, RULES_OF_COMPONENT))
        SD_TRY(sd_encode_rule(d, model->side, from, table == RULES ? SD_NONE : joint, &to));
    else
        SD_TRY(sd_encode_value(d, model->side, joint, (int32_t)from, (int32_t *)&to));
    *entry = (translation){table, from, to};
    return SD_OK;
}

static inline sd_status encode(aligned_stepper *s, uint32_t table, uint32_t *value) {
    translation *entry = entry_for(s, table, *value);
    if (entry->table != table || entry->from != *value)
        SD_TRY(look_up(s->model, entry, table, *value));
    *value = entry->to;
    return SD_OK;
}

static inline int32_t decode(aligned_stepper *s, uint32_t joint, int32_t code) {
    uint32_t table = table_of(joint, DECODING), from = (uint32_t)code;
    translation *entry = entry_for(s, table, from);
    if (entry->table != table || entry->from != from)
        *entry =
            (translation){table, from, (uint32_t)sd_decode_value(s->model->dictionary, s->model->side, joint, code)};
    return (int32_t)entry->to;
}

static void decode_all(aligned_stepper *s, const int32_t *state) {
    const slot_pairs plain = s->model->plain, coded = s->model->coded;
    int32_t *own = s->state;
    for (size_t i = 0; i < plain.count; i++)
        own[plain.at[i].own] = state[plain.at[i].joint];
    for (size_t i = 0; i < coded.count; i++)
        own[coded.at[i].own] = decode(s, coded.at[i].joint, state[coded.at[i].joint]);
}

/* The other slots keep the values of an earlier state, as the laws of groups allow. */
static void decode_some(aligned_stepper *s, const int32_t *state, sd_list joints) {
    const sd_joint_slot *slots = s->model->dictionary->slots.at;
    for (const uint32_t *joint = joints.at; joint != joints.at + joints.count; joint++)
        s->state[slots[*joint].slot[s->model->side]] =
            slots[*joint].codes ? decode(s, *joint, state[*joint]) : state[*joint];
}

static sd_status encode_move(aligned_stepper *s, sd_move *move, sd_write *writes) {
    sd_dictionary *d = s->model->dictionary;
    const uint32_t *joint = d->joint[s->model->side];
    uint32_t rules = RULES;
    for (sd_write *w = writes + move->first_write, *end = w + move->write_count; w < end; w++) {
        w->slot = joint[w->slot];
        sd_joint_slot *slot = &d->slots.at[w->slot];
        if (slot->codes)
            SD_TRY(encode(s, table_of(w->slot, ENCODING), (uint32_t *)&w->value));
        if (slot->is_own && w->value != s->base.model->initial[w->slot] && !slot->varies)
            slot->varies = true;
        if (slot->is_own_component && rules == RULES)
            rules = table_of(w->slot, RULES_OF_COMPONENT);
    }
    move->rule = move->origin;
    SD_TRY(encode(s, rules, &move->rule));
    return encode(s, LABELS, &move->label);
}

static sd_status encode_moves(aligned_stepper *s, sd_moves *moves) {
    for (size_t m = 0; m < moves->moves.count; m++) {
        sd_move *move = &moves->moves.at[m];
        assert(!m || move->first_write >= move[-1].first_write + move[-1].write_count); /* no write is shared */
        SD_TRY(encode_move(s, move, moves->writes.at));
    }
    return SD_OK;
}

void sd_decode_state(sd_dictionary *d, uint32_t side, const int32_t *state, int32_t *out) {
    for (uint32_t slot = 0; slot < d->models[side]->slot_count; slot++) {
        uint32_t joint = d->joint[side][slot];
        out[slot] = joint == SD_NONE           ? d->models[side]->initial[slot]
                    : d->slots.at[joint].codes ? sd_decode_value(d, side, joint, state[joint])
                                               : state[joint];
    }
}

/* The joint slots for some of a model's own, without the constants. */
static sd_status join(sd_arena *arena, const aligned *model, sd_list slots, sd_ids *out) {
    const uint32_t *joint = model->dictionary->joint[model->side];
    out->count = 0;
    for (uint32_t i = 0; i < slots.count; i++)
        if (joint[slots.at[i]] != SD_NONE)
            SD_TRY(SD_PUSH(arena, *out, joint[slots.at[i]]));
    return SD_OK;
}

/* ---- The model ---- */

static sd_status moves(sd_stepper *stepper, const int32_t *state, sd_moves *out, sd_error *err) {
    aligned_stepper *s = (aligned_stepper *)stepper;
    decode_all(s, state);
    SD_TRY(s->model->inner->ops->moves(s->inner, s->state, out, err));
    return encode_moves(s, out);
}

static sd_status evaluate(sd_stepper *stepper, const sd_atom *atom, const int32_t *state, int32_t *out, sd_error *err) {
    aligned_stepper *s = (aligned_stepper *)stepper;
    decode_some(s, state, (sd_list){atom->reads, atom->read_count});
    return s->model->inner->ops->evaluate(s->inner, atom->code, s->state, out, err);
}

static const char *label(const sd_model *model, uint32_t id) {
    return sd_decode_label(((const aligned *)model)->dictionary, id);
}

typedef struct {
    sd_groups base;
    const sd_groups *inner;
} aligned_groups;

static sd_status group_moves(const sd_groups *groups, uint32_t group, sd_stepper *stepper, const int32_t *state,
                             sd_moves *out, bool *active, sd_error *err) {
    const sd_groups *inner = ((const aligned_groups *)groups)->inner;
    aligned_stepper *s = (aligned_stepper *)stepper;
    decode_some(s, state, groups->at[group].reads);
    SD_TRY(inner->moves(inner, group, s->inner, s->state, out, active, err));
    const uint32_t *joint = s->model->dictionary->joint[s->model->side];
    size_t kept = 0;
    for (size_t i = 0; i < out->unread.count; i++)
        if (joint[out->unread.at[i]] != SD_NONE)
            out->unread.at[kept++] = joint[out->unread.at[i]];
    out->unread.count = kept;
    return encode_moves(s, out);
}

static sd_status groups(const sd_model *base, sd_arena *arena, const sd_groups **out, sd_error *err) {
    SD_SCRATCH(scratch);
    const aligned *model = (const aligned *)base;
    sd_slab slab = {.arena = arena};
    sd_ids reads = {0}, writes = {0};
    aligned_groups *wrapper;
    sd_group *joined;
    SD_TRY(SD_NEW(arena, wrapper, 1));
    SD_TRY(sd_model_groups(arena, model->inner, &wrapper->inner, err));
    SD_TRY(SD_NEW(arena, joined, wrapper->inner->count));
    for (uint32_t g = 0; g < wrapper->inner->count; g++) {
        const sd_group *own = &wrapper->inner->at[g];
        SD_TRY(join(&scratch, model, own->reads, &reads));
        SD_TRY(join(&scratch, model, own->writes, &writes));
        SD_TRY(sd_group_new(&slab, &reads, &writes, own->priority, &joined[g]));
    }
    wrapper->base = (sd_groups){.at = joined, .count = wrapper->inner->count, .moves = group_moves};
    *out = &wrapper->base;
    return SD_OK;
}

sd_status sd_aligned_atom(sd_arena *arena, const sd_model *base, const sd_atom *own, const sd_atom **out) {
    const aligned *model = (const aligned *)base;
    sd_atom *atom;
    sd_ids reads = {0};
    if (!own)
        return SD_OK;
    SD_TRY(join(arena, model, (sd_list){own->reads, own->read_count}, &reads));
    sd_ids_sort_distinct(&reads);
    SD_TRY(SD_NEW(arena, atom, 1));
    *atom = (sd_atom){.text = own->text, .code = own, .reads = reads.at, .read_count = (uint32_t)reads.count};
    *out = atom;
    return SD_OK;
}

sd_status sd_aligned_model(sd_arena *arena, sd_dictionary *d, uint32_t side, const sd_model **out) {
    static const sd_model_ops operations = {
        .new_stepper = new_stepper, .moves = moves, .evaluate = evaluate, .label = label, .groups = groups};
    const sd_model *inner = d->models[side];
    aligned *model;
    assert(!inner->hidden_count && !inner->can_be_abstract);
    SD_TRY(SD_NEW(arena, model, 1));
    *model = (aligned){.base = {.ops = &operations,
                                .name = inner->name,
                                .slot_count = (uint32_t)d->slots.count,
                                .initial = d->initial[side]},
                       .dictionary = d,
                       .side = side,
                       .inner = inner};
    for (uint32_t slot = 0; slot < inner->slot_count; slot++) {
        uint32_t joint = d->joint[side][slot];
        if (joint == SD_NONE)
            continue;
        slot_pairs *list = d->slots.at[joint].codes ? &model->coded : &model->plain;
        SD_TRY(SD_PUSH(arena, *list, (slot_pair){joint, slot}));
    }
    SD_TRY(sd_aligned_atom(arena, &model->base, inner->valid_end, &model->base.valid_end));
    SD_TRY(sd_aligned_atom(arena, &model->base, inner->accepting, &model->base.accepting));
    SD_TRY(sd_aligned_atom(arena, &model->base, inner->progress, &model->base.progress));
    *out = &model->base;
    return SD_OK;
}

sd_dictionary *sd_dictionary_of(const sd_model *model) {
    assert(model->ops->moves == moves);
    return ((const aligned *)model)->dictionary;
}
