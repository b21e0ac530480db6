#include "diff/match/orient.h"

#include "base/hash.h"
#include "base/ids.h"
#include "base/intern.h"
#include "lts/arcs.h"

static uint64_t hash_attribute(uint64_t hash, const sd_lts *lts, const sd_attribute *attribute) {
    for (uint32_t v = 0; v < attribute->value_count; v++)
        hash = sd_hash_next(hash, attribute->values[v].text ? sd_hash_text(attribute->values[v].text) : 0);
    for (uint32_t s = 0; s < lts->state_count; s++)
        hash = sd_hash_next(hash, sd_cell(attribute, s));
    return hash;
}

static uint64_t hash_lts(const sd_lts *lts) {
    uint64_t hash = sd_hash_next(lts->initial, sd_hash_bytes(lts->edges, lts->edge_count * sizeof *lts->edges));
    hash = sd_hash_next(hash, sd_hash_bytes(lts->first_edge, lts->state_count * sizeof *lts->first_edge));
    for (uint32_t l = 0; l < lts->label_count; l++)
        hash = sd_hash_next(hash, sd_hash_text(lts->labels[l]));
    for (uint32_t a = 0; a < lts->attribute_count; a++)
        hash = hash_attribute(hash, lts, &lts->attributes[a]);
    return hash;
}

/* The smaller side, or else the one with the smaller hash. */
static uint32_t first_side(const sd_lts *a, const sd_lts *b) {
    if (a->state_count != b->state_count)
        return a->state_count < b->state_count ? SD_OLD : SD_NEW;
    if (a->edge_count != b->edge_count)
        return a->edge_count < b->edge_count ? SD_OLD : SD_NEW;
    return hash_lts(a) <= hash_lts(b) ? SD_OLD : SD_NEW;
}

/* Numbers the codes of both sides anew, in the order of their first use. */
static sd_status renumber(sd_arena *arena, const uint32_t *codes[SD_SIDES], const uint32_t counts[SD_SIDES]) {
    SD_SCRATCH(scratch);
    sd_ids number = {0};
    for (uint32_t side = 0, next = 0; side < SD_SIDES; side++) {
        uint32_t *fresh;
        SD_TRY(SD_NEW(arena, fresh, counts[side]));
        for (uint32_t i = 0; i < counts[side]; i++) {
            uint32_t code = codes[side][i];
            SD_TRY(sd_ids_cover(&scratch, &number, code));
            if (number.at[code] == SD_NONE)
                number.at[code] = next++;
            fresh[i] = number.at[code];
        }
        codes[side] = fresh;
    }
    return SD_OK;
}

/* The shared attributes as sorted arcs: those that the first side declares in its order, and then the other side's. */
static sd_status order_attributes(sd_arena *arena, uint32_t first, const sd_match_problem *problem, sd_arc **out) {
    sd_interner names = {.arena = arena};
    for (uint32_t side = 0, id; side < SD_SIDES; side++)
        for (uint32_t a = 0; a < problem->lts[side]->attribute_count; a++)
            SD_TRY(sd_intern_text(&names, problem->lts[side]->attributes[a].name, &id));
    SD_TRY(SD_NEW(arena, *out, problem->attribute_count));
    for (uint32_t i = 0; i < problem->attribute_count; i++)
        (*out)[i] = sd_arc_of(sd_interner_find_text(&names, problem->attributes[i].attribute[first]->name), i);
    sd_arcs_sort(*out, problem->attribute_count);
    return SD_OK;
}

static sd_status orient_attributes(sd_arena *arena, uint32_t first, sd_match_problem *out) {
    SD_SCRATCH(scratch);
    sd_shared_attribute *attributes;
    sd_arc *order;
    SD_TRY(order_attributes(&scratch, first, out, &order));
    SD_TRY(SD_NEW(arena, attributes, out->attribute_count));
    for (uint32_t i = 0; i < out->attribute_count; i++) {
        const sd_shared_attribute *given = &out->attributes[sd_arc_target(order[i])];
        const sd_attribute *a = given->attribute[first], *b = given->attribute[!first];
        attributes[i] = (sd_shared_attribute){{a, b}, {given->code[first], given->code[!first]}};
        SD_TRY(renumber(arena, attributes[i].code, (uint32_t[]){a->value_count, b->value_count}));
    }
    out->attributes = attributes;
    return SD_OK;
}

sd_status sd_orient(sd_arena *arena, const sd_match_problem *problem, sd_match_problem *out, uint32_t *first) {
    uint32_t label_counts[SD_SIDES];
    *first = first_side(problem->lts[SD_OLD], problem->lts[SD_NEW]);
    *out = *problem;
    out->anchors = NULL;
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        out->lts[side] = problem->lts[side ^ *first];
        out->label_code[side] = problem->label_code[side ^ *first];
        out->label_event[side] = problem->label_event[side ^ *first];
        label_counts[side] = out->lts[side]->label_count;
    }
    SD_TRY(renumber(arena, out->label_code, label_counts));
    SD_TRY(renumber(arena, out->label_event, label_counts));
    return orient_attributes(arena, *first, out);
}
