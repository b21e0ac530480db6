#include "lts/complete.h"

#include "base/intern.h"
#include "base/text.h"
#include "lts/label.h"
#include "lts/start.h"

/* An automaton that is drawn without outputs or double circles has none, and so differs from one that has some. */
static sd_status add_blank_observable(sd_arena *arena, const sd_lts *other, const char *name, const sd_value *blank,
                                      const sd_lts **lts) {
    const sd_attribute *theirs = sd_lts_attribute(other, name);
    if (!(*lts)->shows_observables || !theirs || theirs->kind != SD_OBSERVABLE || sd_lts_attribute(*lts, name))
        return SD_OK;
    sd_lts *copy;
    sd_attribute *attributes;
    SD_TRY(sd_lts_copy(arena, *lts, &copy));
    SD_TRY(sd_lts_copy_attributes(arena, copy, 1, &attributes));
    sd_attribute *added = &attributes[copy->attribute_count++];
    *added = (sd_attribute){.name = name, .kind = SD_OBSERVABLE, .values = blank, .value_count = 1};
    *lts = copy;
    return sd_attribute_new_cells(arena, added, copy->state_count);
}

/* The width of the first slash between an input and an output, with its blanks. */
static size_t slash_width(const sd_lts *lts) {
    size_t width = 0;
    for (uint32_t l = 0; l < lts->label_count && !width; l++) {
        sd_label_parts parts = sd_label_split(lts, l);
        width = (size_t)(parts.arguments - lts->labels[l]) - parts.event_length;
    }
    return width;
}

/* One tool writes "a/0" and another "a / 0". Then both get the blanks, unless that would make two labels one. */
static sd_status respell_slashes(sd_arena *arena, const sd_lts *other, const sd_lts **lts) {
    if (!(*lts)->mealy || !other->mealy || slash_width(*lts) == slash_width(other))
        return SD_OK;
    sd_interner labels = {.arena = arena};
    for (uint32_t l = 0, id; l < (*lts)->label_count; l++) {
        const char *label = (*lts)->labels[l];
        sd_label_parts parts = sd_label_split(*lts, l);
        if (sd_labels_are_mealy(&label, 1))
            SD_TRY(sd_format(arena, &label, "%.*s / %s", (int)parts.event_length, label, parts.arguments));
        SD_TRY(sd_intern_text(&labels, label, &id));
        if (id < l)
            return SD_OK;
    }
    sd_lts *copy;
    SD_TRY(sd_lts_copy(arena, *lts, &copy));
    copy->labels = labels.keys.at;
    *lts = copy;
    return SD_OK;
}

sd_status sd_complete_file(sd_arena *arena, const sd_lts *other, const sd_lts **lts) {
    static const sd_value rejects = {.text = "false"}, no_output = {0};
    SD_TRY(respell_slashes(arena, other, lts));
    SD_TRY(add_blank_observable(arena, other, SD_ACCEPTING, &rejects, lts));
    if (other->several_initials && !sd_lts_has_start(*lts))
        SD_TRY(sd_lts_with_start(arena, *lts, lts));
    return add_blank_observable(arena, other, SD_OUTPUT, &no_output, lts);
}
