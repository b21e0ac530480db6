#include "lts/format.h"

#include "base/text.h"
#include "lts/label.h"

#include <string.h>

/* FSM is tried first: a parameter may be called `des` or `digraph`, but only FSM has a line of dashes. */
static const sd_file_format *const formats[] = {&sd_fsm, &sd_aut, &sd_dot};

const sd_file_format *sd_file_format_by_extension(const char *path) {
    for (size_t f = 0; f < SD_LENGTH(formats); f++)
        for (size_t e = 0; e < SD_LENGTH(formats[f]->extensions); e++)
            if (formats[f]->extensions[e] && sd_has_extension(path, formats[f]->extensions[e]))
                return formats[f];
    return NULL;
}

const sd_file_format *sd_file_format_by_content(const sd_source *source) {
    for (size_t f = 0; f < SD_LENGTH(formats); f++)
        if (formats[f]->recognises(source))
            return formats[f];
    return NULL;
}

/* Flags the stuck states that only `terminate` leads to, so that a model's LTS has the same deadlocks once saved. */
static void flag_terminated(sd_lts *lts) {
    uint32_t terminate = 0;
    while (terminate < lts->label_count && strcmp(lts->labels[terminate], SD_TERMINATE) != 0)
        terminate++;
    if (terminate == lts->label_count)
        return;
    uint8_t *flags = (uint8_t *)lts->flags;
    const sd_edge *end = lts->edges + lts->edge_count;
    for (const sd_edge *edge = lts->edges; edge < end; edge++)
        if (edge->label == terminate && !sd_lts_degree(lts, edge->target))
            flags[edge->target] = SD_STATE_TERMINATED;
    for (const sd_edge *edge = lts->edges; edge < end; edge++)
        if (edge->label != terminate)
            flags[edge->target] &= (uint8_t)~SD_STATE_TERMINATED;
}

/* An automaton that accepts in some states and not in others answers by that, whatever its labels look like. */
static bool is_acceptor(const sd_lts *lts) {
    const sd_attribute *acceptance = sd_lts_attribute(lts, SD_ACCEPTING);
    for (uint32_t s = 0; acceptance && acceptance->kind == SD_OBSERVABLE && s < lts->state_count; s++)
        if (sd_value_at(acceptance, s)->text && sd_value_at(acceptance, 0)->text &&
            sd_cell(acceptance, s) != sd_cell(acceptance, 0))
            return true;
    return false;
}

sd_status sd_lts_read(sd_arena *arena, const sd_file_format *format, const sd_source *source,
                      const sd_observer *observer, const sd_lts **out, sd_error *err) {
    sd_lts *lts;
    SD_TRY(format->read(arena, source, observer, &lts, err));
    lts->mealy = !is_acceptor(lts) && sd_labels_are_mealy(lts->labels, lts->label_count);
    flag_terminated(lts);
    *out = lts;
    return sd_format(arena, &lts->name, "%s", source->name);
}
