#include "model/groups.h"

static sd_status all_moves(const sd_groups *groups, uint32_t group, sd_stepper *stepper, const int32_t *state,
                           sd_moves *out, bool *active, sd_error *err) {
    (void)groups, (void)group;
    SD_TRY(stepper->model->ops->moves(stepper, state, out, err));
    *active = out->moves.count > 0;
    return SD_OK;
}

sd_status sd_model_groups(sd_arena *arena, const sd_model *model, const sd_groups **out, sd_error *err) {
    if (model->ops->groups)
        return model->ops->groups(model, arena, out, err);
    sd_groups *groups;
    sd_group *group;
    uint32_t *slots;
    SD_TRY(SD_NEW(arena, groups, 1));
    SD_TRY(SD_NEW(arena, group, 1));
    SD_TRY(SD_NEW(arena, slots, model->slot_count));
    for (uint32_t slot = 0; slot < model->slot_count; slot++)
        slots[slot] = slot;
    group->reads = group->writes = (sd_list){slots, model->slot_count};
    *groups = (sd_groups){group, 1, all_moves};
    *out = groups;
    return SD_OK;
}

static sd_status keep_sorted(sd_slab *slab, sd_ids *slots, sd_list *out) {
    sd_ids_sort_distinct(slots);
    return sd_keep_list(slab, slots, out);
}

sd_status sd_group_new(sd_slab *slab, sd_ids *reads, sd_ids *writes, uint32_t priority, sd_group *out) {
    out->priority = priority;
    SD_TRY(keep_sorted(slab, reads, &out->reads));
    return keep_sorted(slab, writes, &out->writes);
}
