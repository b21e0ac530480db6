#include "compare/contents/dictionary.h"

#include "diff/contents/contents.h"
#include "diff/syntax/match.h"
#include "lts/builder.h"
#include "lts/observed.h"

/* The values of one slot that have turned up on one side. */
typedef struct {
    sd_interner values;
    SD_VEC(sd_value) shown; /* by id in `values` */
    sd_ids code;            /* likewise */
    sd_ids id;              /* by code, or SD_NONE */
} side_values;

typedef struct sd_value_codes {
    side_values side[SD_SIDES];
    sd_renumberings renumbered;
    sd_interner keys;
    sd_ids code_of_key;
    uint32_t count;
} value_codes;

/* ---- Values ---- */

static sd_status keep_text(sd_slab *slab, const char **text) {
    return *text ? SD_KEEP(slab, *text, *text, strlen(*text) + 1) : SD_OK;
}

static sd_status keep_value(sd_slab *slab, sd_value *value) {
    SD_TRY(keep_text(slab, &value->text));
    SD_TRY(keep_text(slab, &value->control.arguments));
    return SD_KEEP(slab, value->control.constructs, value->control.constructs, value->control.count);
}

static uint32_t id_of_code(const side_values *own, uint32_t code) {
    return code < own->id.count ? own->id.at[code] : SD_NONE;
}

static sd_status give_code(sd_arena *arena, side_values *own, uint32_t id, uint32_t code) {
    SD_TRY(sd_ids_cover(arena, &own->id, code));
    own->id.at[code] = id;
    own->code.at[id] = code;
    return SD_OK;
}

/* The code of the values with the same key, unless one of this side has it already. */
static sd_status choose_code(sd_dictionary *d, const sd_joint_slot *slot, uint32_t side, const sd_reading *reading,
                             uint32_t *out) {
    value_codes *codes = slot->codes;
    uint64_t key;
    uint32_t id;
    *out = codes->count;
    if (slot->is_own || d->is_settled)
        return SD_OK;
    SD_TRY(sd_value_key(&d->vocabulary, &codes->renumbered, reading->kind, side, &reading->value, &key));
    SD_TRY(sd_ids_cover(&d->arena, &codes->code_of_key, sd_interner_count(&codes->keys)));
    SD_TRY(sd_intern(&codes->keys, &key, sizeof key, &id));
    if (codes->code_of_key.at[id] == SD_NONE)
        codes->code_of_key.at[id] = *out;
    if (id_of_code(&codes->side[side], codes->code_of_key.at[id]) == SD_NONE)
        *out = codes->code_of_key.at[id];
    return SD_OK;
}

/* The value is interned last, so that running out of memory leaves none without a code. */
static sd_status add_value(sd_dictionary *d, const sd_joint_slot *slot, uint32_t side, int32_t value, uint32_t *id) {
    SD_SCRATCH(scratch);
    const sd_model *model = d->models[side];
    side_values *own = &slot->codes->side[side];
    sd_reading reading;
    uint32_t code;
    SD_TRY(model->ops->describe_whole(model, &scratch, slot->slot[side], value, &reading));
    SD_TRY(choose_code(d, slot, side, &reading, &code));
    slot->codes->count += code == slot->codes->count;
    SD_TRY(keep_value(&d->slab, &reading.value));
    SD_TRY(SD_RESERVE(&d->arena, own->shown, 1));
    SD_TRY(SD_RESERVE(&d->arena, own->code, 1));
    SD_TRY(sd_ids_cover(&d->arena, &own->id, code));
    SD_TRY(sd_intern(&own->values, &value, sizeof value, id));
    own->shown.at[own->shown.count++] = reading.value;
    own->code.count++;
    return give_code(&d->arena, own, *id, code);
}

sd_status sd_encode_value(sd_dictionary *d, uint32_t side, uint32_t joint, int32_t value, int32_t *out) {
    const sd_joint_slot *slot = &d->slots.at[joint];
    const side_values *own = &slot->codes->side[side];
    pthread_mutex_lock(&d->lock);
    uint32_t id = sd_interner_find(&own->values, &value, sizeof value);
    sd_status status = id != SD_NONE ? SD_OK : d->is_closed ? SD_UNSEEN : add_value(d, slot, side, value, &id);
    *out = status == SD_OK ? (int32_t)own->code.at[id] : 0;
    pthread_mutex_unlock(&d->lock);
    return status;
}

int32_t sd_decode_value(sd_dictionary *d, uint32_t side, uint32_t joint, int32_t code) {
    const side_values *own = &d->slots.at[joint].codes->side[side];
    pthread_mutex_lock(&d->lock);
    int32_t value = *(const int32_t *)sd_interned(&own->values, id_of_code(own, (uint32_t)code));
    pthread_mutex_unlock(&d->lock);
    return value;
}

uint64_t sd_hash_contents(const sd_dictionary *d, uint32_t side, const int32_t *state) {
    uint64_t hash = 0;
    for (size_t joint = 0; joint < d->slots.count; joint++) {
        const sd_joint_slot *slot = &d->slots.at[joint];
        if (slot->slot[side] == SD_NONE)
            continue;
        const side_values *own = slot->codes ? &slot->codes->side[side] : NULL;
        const char *text = own ? own->shown.at[id_of_code(own, (uint32_t)state[joint])].text : NULL;
        hash = sd_hash_next(hash, !own ? (uint32_t)state[joint] : text ? sd_hash_text(text) : 0);
    }
    return hash;
}

/* By old value: its one partner among the new ones, or SD_NONE. */
static sd_status pair_values(sd_arena *arena, const sd_dictionary *d, const sd_joint_slot *slot, sd_pairing *out) {
    sd_attribute attributes[SD_SIDES];
    sd_shared_attribute shared = {.attribute = {&attributes[SD_OLD], &attributes[SD_NEW]}};
    uint64_t *keys[SD_SIDES];
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        attributes[side] = *slot->shared.attribute[side];
        attributes[side].values = slot->codes->side[side].shown.at;
        attributes[side].value_count = (uint32_t)slot->codes->side[side].shown.count;
    }
    SD_TRY(sd_code_values(arena, &d->vocabulary, &shared));
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        SD_TRY(SD_NEW(arena, keys[side], attributes[side].value_count));
        for (uint32_t i = 0; i < attributes[side].value_count; i++)
            keys[side][i] = shared.code[side][i] + 1ULL;
    }
    SD_TRY(sd_pairing_new(arena, attributes[SD_OLD].value_count, attributes[SD_NEW].value_count, out));
    return sd_pair_by_key(out, sd_listed_key, keys, SD_IF_UNIQUE);
}

static sd_status settle_slot(sd_dictionary *d, uint32_t joint, bool *has_changed) {
    SD_SCRATCH(scratch);
    value_codes *codes = d->slots.at[joint].codes;
    side_values *old = &codes->side[SD_OLD], *new = &codes->side[SD_NEW];
    sd_pairing pairs;
    bool agrees = true;
    SD_TRY(pair_values(&scratch, d, &d->slots.at[joint], &pairs));
    for (uint32_t id = 0; id < pairs.count[SD_NEW]; id++)
        agrees &= pairs.partner[SD_NEW][id] == id_of_code(old, new->code.at[id]);
    if (agrees)
        return SD_OK;
    *has_changed = true;
    new->id.count = 0;
    for (uint32_t id = 0; id < pairs.count[SD_NEW]; id++) {
        uint32_t partner = pairs.partner[SD_NEW][id];
        SD_TRY(give_code(&d->arena, new, id, partner == SD_NONE ? codes->count++ : old->code.at[partner]));
    }
    d->initial[SD_NEW][joint] = (int32_t) new->code.at[0];
    return SD_OK;
}

sd_status sd_dictionary_settle(sd_dictionary *d, bool *has_changed) {
    *has_changed = false;
    d->is_settled = true;
    for (uint32_t joint = 0; joint < d->slots.count; joint++)
        if (d->slots.at[joint].codes && !d->slots.at[joint].is_own)
            SD_TRY(settle_slot(d, joint, has_changed));
    return SD_OK;
}

static bool may_observe(sd_names globs, const sd_attribute *attribute) {
    bool may = attribute->kind == SD_DATA;
    for (size_t g = 0; g < globs.count; g++)
        may |= sd_glob_observes(globs.at[g], attribute->name, attribute->kind);
    return may && globs.count;
}

bool sd_observes_alike(const sd_dictionary *d, sd_names globs) {
    for (const sd_joint_slot *slot = d->slots.at; slot < d->slots.at + d->slots.count; slot++) {
        if (!slot->codes || slot->is_own ||
            !(may_observe(globs, slot->shared.attribute[SD_OLD]) || may_observe(globs, slot->shared.attribute[SD_NEW])))
            continue;
        const side_values *old = &slot->codes->side[SD_OLD], *new = &slot->codes->side[SD_NEW];
        for (size_t id = 0; id < new->code.count; id++) {
            uint32_t partner = id_of_code(old, new->code.at[id]);
            if (partner != SD_NONE && strcmp(old->shown.at[partner].text, new->shown.at[id].text) != 0)
                return false;
        }
    }
    return true;
}

/* ---- Labels and rules ---- */

static sd_status add_label(sd_dictionary *d, uint32_t side, const char *text, uint32_t *out) {
    SD_SCRATCH(scratch);
    SD_TRY(sd_overrides_apply(&scratch, &d->renames, side, text, &text));
    if (d->is_closed && sd_interner_find_text(&d->labels, text) == SD_NONE)
        return SD_UNSEEN;
    return sd_intern_text(&d->labels, text, out);
}

sd_status sd_encode_label(sd_dictionary *d, uint32_t side, uint32_t label, uint32_t *out) {
    const char *text;
    SD_TRY(sd_label_text(d->models[side], label, &text));
    pthread_mutex_lock(&d->lock);
    sd_status status = add_label(d, side, text, out);
    pthread_mutex_unlock(&d->lock);
    return status;
}

const char *sd_decode_label(sd_dictionary *d, uint32_t label) {
    pthread_mutex_lock(&d->lock);
    const char *text = sd_interned(&d->labels, label);
    pthread_mutex_unlock(&d->lock);
    return text;
}

static sd_status add_rule(sd_dictionary *d, uint32_t side, uint32_t origin, uint32_t component, uint32_t *out) {
    SD_SCRATCH(scratch);
    const sd_versions *versions = d->vocabulary.versions;
    sd_origin described = {0};
    if (origin != SD_NONE)
        SD_TRY(d->models[side]->ops->origin(d->models[side], &scratch, origin, &described));
    uint64_t hash = component;
    for (uint32_t i = 0; i < described.count; i++) {
        uint32_t construct = described.constructs[i];
        uint32_t pair = versions ? sd_versions_pair(versions, side, construct) : SD_NONE;
        hash = sd_hash_next(hash, pair != SD_NONE ? pair : (side + 1ULL) << 32 | construct);
    }
    *out = (uint32_t)(hash >> 33);
    if (d->is_closed && sd_interner_find(&d->rules[side], out, sizeof *out) == SD_NONE)
        return SD_UNSEEN;
    uint32_t id;
    SD_TRY(SD_RESERVE(&d->arena, d->meanings[side], 1));
    SD_TRY(sd_intern(&d->rules[side], out, sizeof *out, &id));
    if (id == d->meanings[side].count)
        d->meanings[side].at[d->meanings[side].count++] =
            (sd_rule_meaning){origin, component == SD_NONE ? NULL : d->slots.at[component].shared.attribute[side]};
    return SD_OK;
}

sd_status sd_encode_rule(sd_dictionary *d, uint32_t side, uint32_t origin, uint32_t component, uint32_t *out) {
    pthread_mutex_lock(&d->lock);
    sd_status status = add_rule(d, side, origin, component, out);
    pthread_mutex_unlock(&d->lock);
    return status;
}

sd_rule_meaning sd_decode_rule(sd_dictionary *d, uint32_t side, uint32_t rule) {
    pthread_mutex_lock(&d->lock);
    uint32_t id = sd_interner_find(&d->rules[side], &rule, sizeof rule);
    assert(id != SD_NONE);
    sd_rule_meaning meaning = d->meanings[side].at[id];
    pthread_mutex_unlock(&d->lock);
    return meaning;
}

/* ---- Pairing the slots ---- */

/* The slots of one model that are no constants. */
typedef struct {
    SD_VEC(sd_attribute) attributes;
    sd_ids slots;          /* by attribute */
    SD_VEC(bool) is_plain; /* likewise */
    uint32_t *partner;     /* likewise */
    bool *is_own_component;
} layout;

static sd_status describe_start(sd_dictionary *d, uint32_t side, layout *out) {
    static uint8_t first_value;
    const sd_model *model = d->models[side];
    sd_reading *readings;
    SD_TRY(SD_NEW(&d->arena, readings, model->slot_count));
    for (uint32_t slot = 0; slot < model->slot_count; slot++) {
        sd_reading *r = &readings[slot];
        SD_TRY(model->ops->describe_whole(model, &d->arena, slot, model->initial[slot], r));
        if (!r->name)
            continue;
        SD_TRY(SD_PUSH(&d->arena, out->attributes,
                       (sd_attribute){r->name, r->kind, r->declared, &r->value, 1, 1, .cells = &first_value}));
        SD_TRY(SD_PUSH(&d->arena, out->slots, slot));
        SD_TRY(SD_PUSH(&d->arena, out->is_plain, r->is_plain));
    }
    sd_builder builder = sd_builder_start(&d->arena);
    sd_lts *start;
    SD_TRY(sd_builder_finish(&builder, 1, 0, &start));
    start->name = model->name;
    start->syntax = model->syntax;
    start->attributes = out->attributes.at;
    start->attribute_count = (uint32_t)out->attributes.count;
    d->starts[side] = start;
    SD_TRY(sd_new_nones(&d->arena, model->slot_count, &d->joint[side]));
    SD_TRY(SD_NEW(&d->arena, out->is_own_component, out->attributes.count));
    return sd_new_nones(&d->arena, out->attributes.count, &out->partner);
}

static sd_status pair_attributes(sd_dictionary *d, const sd_versions *versions, layout layouts[SD_SIDES]) {
    SD_SCRATCH(scratch);
    sd_contents contents;
    SD_TRY(sd_contents_align(&scratch, d->starts, versions, &d->renames, &(sd_diff_options){0}, &contents));
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        for (size_t i = 0; i < contents.attributes.count; i++) {
            const sd_attribute *const *pair = contents.attributes.at[i].attribute;
            layouts[side].partner[pair[side] - layouts[side].attributes.at] =
                (uint32_t)(pair[!side] - layouts[!side].attributes.at);
        }
        for (size_t i = 0; i < contents.unshared_components[side].count; i++)
            layouts[side].is_own_component[contents.unshared_components[side].at[i]] = true;
    }
    return SD_OK;
}

static sd_status add_slot(sd_dictionary *d, const layout layouts[SD_SIDES], uint32_t side, uint32_t attribute) {
    sd_joint_slot slot = {.slot = {SD_NONE, SD_NONE}, .is_own_component = layouts[side].is_own_component[attribute]};
    uint32_t of[SD_SIDES];
    of[side] = attribute;
    of[!side] = layouts[side].partner[attribute];
    slot.is_own = of[!side] == SD_NONE;
    bool is_plain = true;
    for (uint32_t each = 0; each < SD_SIDES; each++) {
        if (of[each] == SD_NONE)
            continue;
        slot.slot[each] = layouts[each].slots.at[of[each]];
        slot.shared.attribute[each] = &layouts[each].attributes.at[of[each]];
        is_plain &= layouts[each].is_plain.at[of[each]];
        d->joint[each][slot.slot[each]] = (uint32_t)d->slots.count;
    }
    sd_renumberings renumbered = {0};
    if (!slot.is_own)
        SD_TRY(sd_find_renumberings(&d->arena, &d->vocabulary, &slot.shared, &renumbered));
    if (!is_plain || renumbered.count) {
        SD_TRY(SD_NEW(&d->arena, slot.codes, 1));
        slot.codes->renumbered = renumbered;
        slot.codes->keys.arena = slot.codes->side[SD_OLD].values.arena = slot.codes->side[SD_NEW].values.arena =
            &d->arena;
    }
    return SD_PUSH(&d->arena, d->slots, slot);
}

/* They have NEW's order, and one that only OLD has follows its neighbour there, since slots that are declared together
 * tend to change together. */
static sd_status join_slots(sd_dictionary *d, const layout layouts[SD_SIDES]) {
    const layout *old = &layouts[SD_OLD], *new = &layouts[SD_NEW];
    for (uint32_t next = 0, after = 0;; next++) {
        for (; after < old->attributes.count && old->partner[after] == SD_NONE; after++)
            SD_TRY(add_slot(d, layouts, SD_OLD, after));
        if (next == new->attributes.count)
            return SD_OK;
        SD_TRY(add_slot(d, layouts, SD_NEW, next));
        if (new->partner[next] != SD_NONE)
            after = new->partner[next] + 1;
    }
}

static sd_status encode_initials(sd_dictionary *d) {
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        SD_TRY(SD_NEW(&d->arena, d->initial[side], d->slots.count));
        for (uint32_t joint = 0; joint < d->slots.count; joint++) {
            const sd_joint_slot *slot = &d->slots.at[joint];
            uint32_t from = slot->slot[side] == SD_NONE ? !side : side;
            int32_t *value = &d->initial[side][joint];
            *value = d->models[from]->initial[slot->slot[from]];
            if (slot->codes)
                SD_TRY(sd_encode_value(d, from, joint, *value, value));
        }
    }
    return SD_OK;
}

sd_status sd_dictionary_new(sd_arena *arena, const sd_model *const models[SD_SIDES], sd_names renames,
                            sd_dictionary **out, sd_error *err) {
    sd_dictionary *d;
    layout layouts[SD_SIDES] = {0};
    const sd_versions *versions;
    uint32_t tau;
    SD_TRY(SD_NEW(arena, d, 1));
    *d = (sd_dictionary){.models = {models[SD_OLD], models[SD_NEW]}, .lock = PTHREAD_MUTEX_INITIALIZER};
    d->slab.arena = d->labels.arena = d->rules[SD_OLD].arena = d->rules[SD_NEW].arena = &d->arena;
    *out = d;
    SD_TRY(sd_defer_free(arena, &d->arena));
    SD_TRY(sd_intern_text(&d->labels, SD_TAU, &tau));
    for (uint32_t side = 0; side < SD_SIDES; side++)
        SD_TRY(describe_start(d, side, &layouts[side]));
    SD_TRY(sd_overrides_parse(&d->arena, renames, d->starts, &d->renames, err));
    SD_TRY(sd_versions_new(&d->arena, &d->arena, d->starts, &d->renames, &versions));
    SD_TRY(sd_vocabulary_new(&d->arena, versions, &d->renames, &d->vocabulary));
    SD_TRY(pair_attributes(d, versions, layouts));
    SD_TRY(join_slots(d, layouts));
    return encode_initials(d);
}
