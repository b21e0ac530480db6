#include "compare/contents/totals.h"

static int by_text(const void *a, const void *b) {
    return strverscmp(*(const char *const *)a, *(const char *const *)b);
}

static bool lists(const sd_names *sorted, const char *text) {
    return sorted->count && bsearch(&text, sorted->at, sorted->count, sizeof text, by_text);
}

static void sort(sd_names *names) {
    if (names->count)
        qsort(names->at, names->count, sizeof *names->at, by_text);
}

static sd_status count_side(sd_arena *arena, const sd_census *census, uint32_t side, sd_counts *out) {
    const sd_totals *own = &census->totals[side];
    const sd_overlap *shared = &census->overlap;
    sd_change change = side == SD_OLD ? SD_REMOVED : SD_ADDED;
    SD_TRY(sd_count_copy(arena, own->states, &out->size[side].states));
    SD_TRY(sd_count_copy(arena, own->transitions, &out->size[side].transitions));
    SD_TRY(sd_count_copy(arena, own->deadlocks, &out->size[side].deadlocks));
    SD_TRY(sd_count_subtract(arena, own->states, shared->states, &out->states[change]));
    SD_TRY(sd_count_subtract(arena, own->transitions, shared->transitions, &out->transitions[change]));
    return sd_count_subtract(arena, own->deadlocks, shared->deadlocks, &out->own_deadlocks[side]);
}

sd_status sd_contents_totals(sd_arena *arena, sd_dictionary *d, const sd_census *census, sd_engine_kind engine,
                             sd_contents_diff *out) {
    *out = (sd_contents_diff){.engine = engine};
    SD_TRY(sd_count_copy(arena, census->overlap.states, &out->counts.states[SD_SAME]));
    SD_TRY(sd_count_copy(arena, census->overlap.transitions, &out->counts.transitions[SD_SAME]));
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        const sd_ids *labels = &census->totals[side].labels;
        out->counts.size[side] = (sd_extent){.labels = labels->count, .complete = true, .engine = engine};
        SD_TRY(count_side(arena, census, side, &out->counts));
        for (size_t l = 0; l < labels->count; l++)
            SD_TRY(SD_PUSH(arena, out->labels[side], sd_decode_label(d, labels->at[l])));
        sort(&out->labels[side]);
        for (const sd_joint_slot *slot = d->slots.at; slot < d->slots.at + d->slots.count; slot++)
            if (slot->varies && slot->shared.attribute[side])
                SD_TRY(SD_PUSH(arena, out->varying[side], slot->shared.attribute[side]->name));
    }
    return SD_OK;
}

sd_status sd_whole_of(sd_arena *arena, sd_dictionary *d, const sd_census *census, sd_whole *out) {
    *out = (sd_whole){d->renames, .starts_differ =
                                      memcmp(d->initial[SD_OLD], d->initial[SD_NEW], d->slots.count * sizeof(int32_t))};
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        const sd_model *model = d->models[side];
        for (size_t i = 0; i < census->overlap.frontier[side].count; i++) {
            const sd_rule_total *total = &census->overlap.frontier[side].at[i];
            sd_rule_meaning meaning = sd_decode_rule(d, side, total->rule);
            sd_frontier_rule rule = {side, .component = meaning.component};
            SD_TRY(model->ops->origin(model, arena, meaning.origin, &rule.origin));
            SD_TRY(sd_count_copy(arena, total->transitions, &rule.transitions));
            SD_TRY(SD_PUSH(arena, out->frontier, rule));
        }
    }
    return SD_OK;
}

sd_status sd_find_only_labels(sd_arena *arena, const sd_dictionary *d, const sd_contents_diff *contents,
                              sd_diff *diff) {
    SD_SCRATCH(scratch);
    const sd_names *old = &contents->labels[SD_OLD], *new = &contents->labels[SD_NEW];
    sd_names respelt = {0};
    diff->only_labels[SD_OLD] = diff->only_labels[SD_NEW] = (sd_names){0};
    for (size_t l = 0; l < old->count; l++) {
        const char *renamed = old->at[l];
        if (lists(new, old->at[l]))
            continue;
        if (d->vocabulary.versions)
            SD_TRY(sd_versions_rename(&scratch, d->vocabulary.versions, SD_NEW, old->at[l], &renamed));
        SD_TRY(lists(new, renamed) ? SD_PUSH(&scratch, respelt, renamed)
                                   : SD_PUSH(arena, diff->only_labels[SD_OLD], old->at[l]));
    }
    sort(&respelt);
    diff->renamed = respelt.count;
    for (size_t l = 0; l < new->count; l++)
        if (!lists(old, new->at[l]) && !lists(&respelt, new->at[l]))
            SD_TRY(SD_PUSH(arena, diff->only_labels[SD_NEW], new->at[l]));
    return SD_OK;
}

sd_status sd_list_own_variables(sd_arena *arena, const sd_dictionary *d, uint32_t side, sd_names *out) {
    *out = (sd_names){0};
    for (const sd_joint_slot *slot = d->slots.at; slot < d->slots.at + d->slots.count; slot++)
        if (slot->is_own && slot->shared.attribute[side] && slot->shared.attribute[side]->kind == SD_DATA)
            SD_TRY(SD_PUSH(arena, *out, slot->shared.attribute[side]->name));
    return SD_OK;
}
