/* Detects renamed variables when there are no model texts to compare: two that agree in every pair of matched
 * states. */
#include "diff/contents/contents.h"

#include "diff/contents/values.h"

/* A hash of an attribute's value in each matched pair. It is SD_NO_KEY if the value is constant, which proves
 * nothing. */
static sd_status signature_of(const sd_diff *diff, uint32_t side, const sd_attribute *attribute, uint64_t *out) {
    SD_SCRATCH(scratch);
    const sd_lts *lts = diff->lts[side];
    const uint32_t *partner = diff->states[side].partner;
    uint64_t *keys, sum = 0;
    SD_TRY(SD_NEW(&scratch, keys, attribute->value_count));
    for (uint32_t v = 0; v < attribute->value_count; v++)
        keys[v] = sd_key_text(0, attribute->values[v].text);
    uint64_t first = keys[sd_cell(attribute, lts->initial)];
    bool varies = false;
    for (uint32_t s = 0; s < lts->state_count; s++) {
        if (partner[s] == SD_NONE)
            continue;
        sum += sd_hash_next(keys[sd_cell(attribute, s)], side == SD_OLD ? s : partner[s]);
        varies |= keys[sd_cell(attribute, s)] != first;
    }
    *out = varies ? sum : SD_NO_KEY;
    return SD_OK;
}

sd_status sd_contents_find_aliases(sd_arena *arena, sd_contents *contents, sd_overrides *overrides, sd_diff *diff) {
    SD_SCRATCH(scratch);
    const sd_ids *unshared = contents->unshared_attributes;
    if (!unshared[SD_OLD].count || !unshared[SD_NEW].count)
        return SD_OK;
    uint64_t *keys[SD_SIDES];
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        SD_TRY(SD_NEW(&scratch, keys[side], unshared[side].count));
        for (size_t i = 0; i < unshared[side].count; i++) {
            const sd_attribute *attribute = &diff->lts[side]->attributes[unshared[side].at[i]];
            if (!sd_overrides_mention(overrides, side, attribute->name))
                SD_TRY(signature_of(diff, side, attribute, &keys[side][i]));
        }
    }
    sd_pairing aliases;
    SD_TRY(sd_pairing_new(&scratch, (uint32_t)unshared[SD_OLD].count, (uint32_t)unshared[SD_NEW].count, &aliases));
    SD_TRY(sd_pair_by_key(&aliases, sd_listed_key, keys, SD_IF_AS_MANY));
    for (uint32_t i = 0; i < aliases.count[SD_OLD]; i++) {
        uint32_t j = aliases.partner[SD_OLD][i];
        if (j == SD_NONE)
            continue;
        sd_shared_attribute shared = {.attribute = {&diff->lts[SD_OLD]->attributes[unshared[SD_OLD].at[i]],
                                                    &diff->lts[SD_NEW]->attributes[unshared[SD_NEW].at[j]]}};
        SD_TRY(sd_code_values(arena, &(sd_vocabulary){.overrides = overrides}, &shared));
        SD_TRY(SD_PUSH(arena, contents->attributes, shared));
        sd_rename rename = {{shared.attribute[SD_OLD]->name, shared.attribute[SD_NEW]->name}, "variable"};
        SD_TRY(SD_PUSH(arena, diff->renames, rename));
    }
    return SD_OK;
}
