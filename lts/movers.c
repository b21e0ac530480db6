#include "lts/movers.h"

#include "base/ids.h"
#include "base/text.h"

static uint32_t place_of(const sd_mover *mover) {
    return sd_component_number(mover->process, SD_CONTROL);
}

static bool moves(const sd_step *step, uint32_t place) {
    for (uint32_t i = 0; i < step->origin->mover_count; i++)
        if (place_of(&step->origin->movers[i]) == place)
            return true;
    return false;
}

/* The places whose terms a step changes, and those of its movers; none unless some of them did not move. */
static sd_status find_shifted(sd_arena *arena, const sd_step *step, sd_ids *out) {
    out->count = 0;
    for (uint32_t i = 0; i < step->change_count; i++) {
        uint32_t place = sd_component_number(step->changes[i].name, step->changes[i].kind);
        if (place != SD_NONE && !step->changes[i].is_new && !moves(step, place))
            SD_TRY(SD_PUSH(arena, *out, place));
    }
    for (uint32_t i = 0; out->count && i < step->origin->mover_count; i++) {
        if (place_of(&step->origin->movers[i]) == SD_NONE) /* it starts the components */
            out->count = 0;
        else
            SD_TRY(SD_PUSH(arena, *out, place_of(&step->origin->movers[i])));
    }
    sd_ids_sort_distinct(out);
    return SD_OK;
}

/* Each of these places gets the component of the next, and the last that of the first. A further mover begins a
 * rotation of its own. */
static sd_status rotate(sd_arena *arena, const sd_step *step, const sd_ids *places, sd_names *names) {
    bool has_mover = false;
    for (size_t i = 0; i < places->count; i++) {
        bool is_mover = moves(step, places->at[i]);
        while (names->count <= places->at[i])
            SD_TRY(sd_names_printf(arena, names, SD_COMPONENT_NAME, (uint32_t)names->count));
        if (i && !(is_mover && has_mover)) {
            const char *earlier = names->at[places->at[i - 1]];
            names->at[places->at[i - 1]] = names->at[places->at[i]];
            names->at[places->at[i]] = earlier;
        }
        has_mover |= is_mover;
    }
    return SD_OK;
}

static sd_status rename_movers(sd_arena *arena, const sd_origin *origin, const sd_names *names, const sd_mover **out) {
    sd_mover *movers;
    SD_TRY(SD_NEW(arena, movers, origin->mover_count));
    for (uint32_t i = 0; i < origin->mover_count; i++) {
        movers[i] = origin->movers[i];
        if (place_of(&movers[i]) < names->count)
            movers[i].process = names->at[place_of(&movers[i])];
    }
    *out = movers;
    return SD_OK;
}

sd_status sd_trace_movers(sd_arena *arena, const sd_trace *trace, const sd_mover *const **out) {
    const sd_mover **movers;
    sd_names names = {0}; /* by place, up to the last that has changed hands */
    sd_ids shifted = {0};
    SD_TRY(SD_NEW(arena, movers, trace->count));
    for (uint32_t s = 0; s < trace->count; s++) {
        const sd_step *step = &trace->steps[s];
        movers[s] = step->origin->movers;
        if (names.count)
            SD_TRY(rename_movers(arena, step->origin, &names, &movers[s]));
        SD_TRY(step->origin->mover_count ? find_shifted(arena, step, &shifted) : SD_OK);
        SD_TRY(rotate(arena, step, &shifted, &names));
    }
    *out = movers;
    return SD_OK;
}
