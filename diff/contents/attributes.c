/* Pairs the attributes of the two sides. */
#include "diff/contents/contents.h"

#include "base/text.h"
#include "diff/contents/values.h"

/* The keys by which attributes are paired. A component of a CSP# process has no declaration, so it is identified by the
 * term that it starts as. A counter is identified by the term that it counts. */
enum { NAME, PLACE, TERM, OPERAND, KEY_KINDS };

typedef struct {
    sd_arena *arena, *scratch;
    const sd_diff_options *options;
    sd_contents *contents;
    sd_vocabulary vocabulary;
    sd_pairing pairs;
    uint64_t *keys[SD_SIDES][KEY_KINDS]; /* by attribute */
    bool *ignored[SD_SIDES];
    unsigned compared; /* a bit for each kind of key that the current pass compares */
} aligner;

static const sd_attribute *attribute_at(const aligner *a, uint32_t side, uint32_t i) {
    return &a->contents->lts[side]->attributes[i];
}

static bool is_component(const aligner *a, uint32_t side, const sd_attribute *attribute) {
    const sd_syntax *syntax = a->contents->lts[side]->syntax;
    return syntax && attribute->kind == SD_CONTROL &&
           (!attribute->declared.count || syntax->constructs[attribute->declared.constructs[0]].role == SD_ROLE_RULE);
}

/* Adds what a name has in square brackets. The rest of it may have been renamed. */
static uint64_t key_indices(uint64_t key, const char *name) {
    for (const char *at = strchr(name, '['); at; at = strchr(at + 1, '['))
        key = sd_hash_next(key, sd_hash_bytes(at, strcspn(at, "]")));
    return key;
}

static sd_status compute_keys(aligner *a, uint32_t side, uint32_t i) {
    const sd_attribute *attribute = attribute_at(a, side, i);
    uint64_t *const *keys = a->keys[side];
    const char *name;
    SD_TRY(sd_overrides_apply(a->scratch, a->vocabulary.overrides, side, attribute->name, &name));
    keys[NAME][i] = sd_key_text(0, name);
    if (is_component(a, side, attribute)) {
        const sd_value *start = sd_value_at(attribute, a->contents->lts[side]->initial);
        sd_control operand = {start->control.constructs, .count = SD_MIN(start->control.count, 1)};
        keys[PLACE][i] = sd_control_key(&a->vocabulary, side, start->control);
        keys[OPERAND][i] = sd_control_key(&a->vocabulary, side, operand);
        return sd_term_key(&a->vocabulary, side, start->text, &keys[TERM][i]);
    }
    uint64_t place = sd_control_key(&a->vocabulary, side, attribute->declared);
    if (place != SD_NO_KEY)
        keys[PLACE][i] = key_indices(place + attribute->kind, attribute->kind == SD_DATA ? name : "");
    if (attribute->kind != SD_COUNTER)
        return SD_OK;
    return sd_term_key(&a->vocabulary, side, attribute->name + 1, &keys[TERM][i]);
}

static uint64_t combined_key(const void *context, uint32_t side, uint32_t i) {
    const aligner *a = context;
    uint64_t key = a->compared == 1U << NAME ? 0 : attribute_at(a, side, i)->kind;
    for (int kind = 0; kind < KEY_KINDS; kind++) {
        if (!(a->compared >> kind & 1))
            continue;
        if (a->keys[side][kind][i] == SD_NO_KEY)
            return SD_NO_KEY;
        key = sd_hash_next(key, a->keys[side][kind][i]);
    }
    return key;
}

static sd_status align(aligner *a) {
    static const unsigned passes[] = {1U << PLACE | 1U << TERM, 1U << PLACE, 1U << TERM, 1U << OPERAND, 1U << NAME};
    const sd_lts *const *lts = a->contents->lts;
    SD_TRY(sd_pairing_new(a->scratch, lts[SD_OLD]->attribute_count, lts[SD_NEW]->attribute_count, &a->pairs));
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        for (int kind = 0; kind < KEY_KINDS; kind++)
            SD_TRY(SD_NEW(a->scratch, a->keys[side][kind], a->pairs.count[side]));
        for (uint32_t i = 0; i < a->pairs.count[side]; i++)
            SD_TRY(compute_keys(a, side, i));
    }
    for (size_t i = 0; i < SD_LENGTH(passes); i++) {
        a->compared = passes[i];
        SD_TRY(sd_pair_by_key(&a->pairs, combined_key, a, SD_IN_ORDER));
    }
    return SD_OK;
}

static bool components_reordered(const aligner *a) {
    for (uint32_t i = 0, last = 0; i < a->pairs.count[SD_OLD]; i++) {
        uint32_t partner = a->pairs.partner[SD_OLD][i];
        if (partner == SD_NONE || !is_component(a, SD_OLD, attribute_at(a, SD_OLD, i)))
            continue;
        if (partner < last)
            return true;
        last = partner;
    }
    return false;
}

/* The name of an array stands for all its cells. */
static sd_status ignore(aligner *a, const char *glob) {
    const char *cells;
    bool any = false;
    SD_TRY(sd_format(a->scratch, &cells, "%s[*", glob));
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        for (uint32_t i = 0; i < a->pairs.count[side]; i++) {
            const char *name = attribute_at(a, side, i)->name;
            if (sd_glob_matches(glob, name) || sd_glob_matches(cells, name))
                any = a->ignored[side][i] = true;
        }
    }
    if (!any) {
        sd_error warning = {0};
        sd_error_set(&warning, NULL, "--ignore '%s' matches no variable", glob);
        sd_warn(a->options->observer, SD_WARN_UNUSED_OPTION, &warning);
    }
    return SD_OK;
}

static sd_status choose_ignored(aligner *a) {
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        SD_TRY(SD_NEW(a->scratch, a->ignored[side], a->pairs.count[side]));
        for (uint32_t i = 0; i < a->pairs.count[side]; i++)
            a->ignored[side][i] =
                attribute_at(a, side, i)->is_ignored ||
                (a->options->match == SD_MATCH_STRUCTURE && attribute_at(a, side, i)->kind != SD_OBSERVABLE);
    }
    for (size_t i = 0; i < a->options->ignore.count; i++)
        SD_TRY(ignore(a, a->options->ignore.at[i]));
    return SD_OK;
}

static sd_status list_unshared(aligner *a) {
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        for (uint32_t i = 0; i < a->pairs.count[side]; i++) {
            if (a->pairs.partner[side][i] != SD_NONE)
                continue;
            if (is_component(a, side, attribute_at(a, side, i)))
                SD_TRY(SD_PUSH(a->arena, a->contents->unshared_components[side], i));
            else if (!a->ignored[side][i] && !sd_parent_of(attribute_at(a, side, i)))
                SD_TRY(SD_PUSH(a->arena, a->contents->unshared_attributes[side], i));
        }
    }
    return SD_OK;
}

static sd_status share(aligner *a, uint32_t side, const sd_attribute *own, const sd_attribute *theirs) {
    sd_shared_attribute shared = {0};
    shared.attribute[side] = own;
    shared.attribute[sd_other_side(side)] = theirs;
    SD_TRY(sd_code_values(a->arena, &a->vocabulary, &shared));
    return SD_PUSH(a->arena, a->contents->attributes, shared);
}

/* Adds 1 to `counts` in each state where a component is at the term that a counter of the other side counts. */
static sd_status count_component(const aligner *a, uint32_t side, const sd_attribute *component, uint32_t counter,
                                 sd_attribute *counts) {
    SD_SCRATCH(scratch);
    uint32_t other = sd_other_side(side);
    uint64_t place = sd_control_key(&a->vocabulary, other, attribute_at(a, other, counter)->declared), term;
    bool *counted, any = false;
    SD_TRY(SD_NEW(&scratch, counted, component->value_count));
    for (uint32_t v = 0; v < component->value_count; v++) {
        SD_TRY(sd_term_key(&a->vocabulary, side, component->values[v].text, &term));
        any |= counted[v] = term == a->keys[other][TERM][counter] ||
                            (place && place == sd_control_key(&a->vocabulary, side, component->values[v].control));
    }
    for (uint32_t s = 0; any && s < a->contents->lts[side]->state_count; s++)
        sd_set_cell(counts, s, sd_cell(counts, s) + counted[sd_cell(component, s)]);
    return SD_OK;
}

/* Computes the values that a counter of the other side would have on `side`, where those processes are separate
 * components or absent. */
static sd_status derive_counter(aligner *a, uint32_t side, uint32_t counter, sd_attribute **out) {
    sd_ids components = a->contents->unshared_components[side];
    sd_value *values;
    SD_TRY(SD_NEW(a->arena, values, components.count + 1));
    for (size_t n = 0; n <= components.count; n++) {
        values[n] = (sd_value){.is_number = true, .number = (int64_t)n};
        SD_TRY(sd_format(a->arena, &values[n].text, "%zu", n));
    }
    SD_TRY(SD_NEW(a->arena, *out, 1));
    **out = (sd_attribute){.name = attribute_at(a, sd_other_side(side), counter)->name,
                           .kind = SD_COUNTER,
                           .values = values,
                           .value_count = (uint32_t)components.count + 1};
    SD_TRY(sd_attribute_new_cells(a->arena, *out, a->contents->lts[side]->state_count));
    for (size_t i = 0; i < components.count; i++)
        SD_TRY(count_component(a, side, attribute_at(a, side, components.at[i]), counter, *out));
    return SD_OK;
}

static sd_status share_side(aligner *a, uint32_t side) {
    uint32_t other = sd_other_side(side);
    for (uint32_t i = 0; i < a->pairs.count[side]; i++) {
        const sd_attribute *own = attribute_at(a, side, i);
        uint32_t partner = a->pairs.partner[side][i];
        if (a->ignored[side][i])
            continue;
        if (partner != SD_NONE && side == SD_OLD && !a->ignored[other][partner]) {
            SD_TRY(share(a, side, own, attribute_at(a, other, partner)));
        } else if (partner == SD_NONE && own->kind == SD_COUNTER && a->vocabulary.versions) {
            sd_attribute *derived;
            SD_TRY(derive_counter(a, other, i, &derived));
            SD_TRY(share(a, side, own, derived));
        }
    }
    return SD_OK;
}

sd_status sd_contents_align(sd_arena *arena, const sd_lts *const lts[SD_SIDES], const sd_versions *versions,
                            sd_overrides *overrides, const sd_diff_options *options, sd_contents *out) {
    SD_SCRATCH(scratch);
    *out = (sd_contents){.lts = lts};
    aligner a = {.arena = arena, .scratch = &scratch, .options = options, .contents = out};
    SD_TRY(sd_vocabulary_new(&scratch, versions, overrides, &a.vocabulary));
    SD_TRY(align(&a));
    a.vocabulary.finished_alike = components_reordered(&a);
    SD_TRY(choose_ignored(&a));
    SD_TRY(list_unshared(&a));
    SD_TRY(share_side(&a, SD_OLD));
    return share_side(&a, SD_NEW);
}
