#include "tests/support/exploration.h"

#include "base/text.h"
#include "gen/explicit/explore.h"
#include "tests/support/test.h"

static void add_state(sd_text *text, const sd_lts *lts, uint32_t state) {
    sd_text_printf(text, "%u (%u)", state, lts->flags[state]);
    for (const sd_attribute *a = lts->attributes; a < lts->attributes + lts->attribute_count; a++) {
        const char *value = sd_value_at(a, state)->text;
        sd_text_printf(text, " %s=%s", a->name, value ? value : "");
    }
    for (const sd_edge *e = lts->edges + lts->first_edge[state]; e < lts->edges + lts->first_edge[state + 1]; e++)
        sd_text_printf(text, "\n  %s -> %u by %u, %s", lts->labels[e->label], e->target, e->origin,
                       lts->origins[e->origin].rule);
    sd_text_add(text, "\n");
}

const char *exploration_text(sd_arena *memory, const sd_model *model, uint32_t max_states) {
    sd_text text = {.arena = memory};
    sd_lts *lts;
    sd_status status =
        sd_explore(memory, model, &(sd_gen_options){.threads = 1, .max_states = max_states}, &(sd_size){0}, &lts, err);
    if (status == SD_RUN_ERROR) {
        sd_text_printf(&text, "error: %s: %s\n%s", err->place, err->message, err->notes);
        return text.at;
    }
    assert_ok(status);
    for (uint32_t state = 0; state < lts->state_count; state++)
        add_state(&text, lts, state);
    return text.at;
}
