#include "gen/explicit/growth.h"

#include "base/text.h"

enum { LONGEST_VALUE = 70, MOST_SAMPLES = 1 << 16, MOST_READS = 1 << 26, FEWEST_EXTREMES = 3 };

typedef struct {
    int32_t least, most, extreme; /* `extreme` is the latest value that extended the range */
    uint32_t extreme_count, extreme_state;
} slot_range;

static void find_ranges(sd_state_set *states, slot_range *ranges) {
    uint32_t slot_count = states->packer.slot_count;
    uint32_t samples = SD_MIN(MOST_SAMPLES, MOST_READS / (slot_count + 1) + 1), step = states->count / samples + 1;
    for (uint32_t first = (states->count - 1) % step, s = first; s < states->count; s += step) {
        const int32_t *state = sd_state_set_get(states, s);
        for (uint32_t slot = 0; slot < slot_count; slot++) {
            slot_range *range = &ranges[slot];
            int32_t value = state[slot];
            if (s == first)
                *range = (slot_range){value, value, value, 0, 0};
            else if (value < range->least || value > range->most)
                *range = (slot_range){SD_MIN(range->least, value), SD_MAX(range->most, value), value,
                                      range->extreme_count + 1, s};
        }
    }
}

static sd_status note_slot(sd_arena *scratch, const sd_model *model, uint32_t slot, int32_t value, sd_error *warning) {
    sd_readings readings = {0};
    SD_TRY(model->ops->describe(model, scratch, slot, value, &readings));
    const sd_reading *largest = NULL;
    for (size_t r = 0; r < readings.count; r++)
        if (readings.at[r].value.text && (!largest || readings.at[r].value.number > largest->value.number))
            largest = &readings.at[r];
    if (largest)
        sd_error_note(warning, "'%s' keeps growing: it has reached %s", sd_clip(largest->name, LONGEST_VALUE).text,
                      sd_clip(largest->value.text, LONGEST_VALUE).text);
    if (largest && model->is_unread && model->is_unread[slot])
        sd_error_note(warning, "nothing reads it, so --reduce-variables leaves it out");
    if (largest && largest->kind == SD_COUNTER)
        sd_error_note(warning, "--cutoff N makes every count above N one value");
    return SD_OK;
}

sd_status sd_space_note_growth(sd_space *space, sd_error *warning) {
    SD_SCRATCH(scratch);
    const sd_model *model = space->expansion.model;
    slot_range *ranges;
    SD_TRY(SD_NEW(&scratch, ranges, model->slot_count));
    find_ranges(&space->states, ranges);
    uint32_t recent = SD_MIN(space->previous_level, space->states.count / 2), best = SD_NONE;
    for (uint32_t slot = 0; slot < model->slot_count - model->hidden_count; slot++)
        if (ranges[slot].extreme_state >= recent && ranges[slot].extreme_count >= FEWEST_EXTREMES &&
            (best == SD_NONE || ranges[slot].extreme_count > ranges[best].extreme_count))
            best = slot;
    return best == SD_NONE ? SD_OK : note_slot(&scratch, model, best, ranges[best].extreme, warning);
}
