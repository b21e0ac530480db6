#include "lts/start.h"

#include "base/text.h"
#include "lts/builder.h"
#include "lts/formats/table.h"
#include "lts/label.h"

#include <assert.h>

bool sd_lts_has_start(const sd_lts *lts) {
    for (SD_EACH_EDGE(e, lts, lts->initial))
        if (strcmp(lts->labels[lts->edges[e].label], SD_INIT) != 0)
            return false;
    return sd_lts_degree(lts, lts->initial);
}

/* The start is the last state. */
static sd_status copy_names(sd_arena *arena, const sd_lts *lts, sd_lts *copy) {
    sd_interner names = {.arena = arena};
    sd_text name = {.arena = arena};
    char buffer[SD_STATE_NAME_SIZE];
    uint32_t id;
    for (uint32_t s = 0; s < lts->state_count; s++)
        SD_TRY(sd_intern_text(&names, sd_lts_state_name(lts, s, buffer), &id));
    for (sd_text_add(&name, SD_INIT); sd_interner_count(&names) < copy->state_count; sd_text_add(&name, "'")) {
        const char *text;
        SD_TRY(sd_text_finish(&name, &text));
        SD_TRY(sd_intern_text(&names, text, &id));
    }
    copy->state_names = names.keys.at;
    return SD_OK;
}

static sd_status copy_attributes(sd_arena *arena, const sd_lts *lts, sd_lts *copy) {
    sd_table table = sd_table_start(arena);
    for (const sd_attribute *a = lts->attributes; a != lts->attributes + lts->attribute_count; a++) {
        uint32_t column;
        SD_TRY(sd_table_column_named(&table, a->name, strlen(a->name), a->kind, &column));
        for (uint32_t s = 0; s < lts->state_count; s++)
            if (sd_value_at(a, s)->text)
                SD_TRY(sd_table_set_text(&table, column, s, sd_value_at(a, s)->text));
    }
    return sd_table_finish(&table, copy);
}

sd_status sd_lts_with_start(sd_arena *arena, const sd_lts *lts, const sd_lts **out) {
    assert(!lts->syntax);
    sd_builder builder = sd_builder_start(arena);
    sd_lts *copy;
    for (uint32_t s = 0; s < lts->state_count; s++)
        for (SD_EACH_EDGE(e, lts, s))
            SD_TRY(sd_builder_add(&builder, s, lts->labels[lts->edges[e].label], lts->edges[e].target));
    SD_TRY(sd_builder_add(&builder, lts->state_count, SD_INIT, lts->initial));
    SD_TRY(sd_builder_finish(&builder, lts->state_count + 1, lts->state_count, &copy));
    copy->name = lts->name;
    copy->mealy = lts->mealy;
    copy->observed_by_default = lts->observed_by_default;
    copy->shows_observables = lts->shows_observables;
    memcpy((uint8_t *)copy->flags, lts->flags, lts->state_count);
    *out = copy;
    SD_TRY(copy_names(arena, lts, copy));
    return copy_attributes(arena, lts, copy);
}
