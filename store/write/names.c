/* The labels and rules that transitions refer to. */
#include "base/intern.h"
#include "base/text.h"
#include "lts/label.h"
#include "store/write/writer.h"

typedef struct {
    const sd_lts *lts; /* the first that has it, and its label there */
    uint32_t label;
    uint32_t uses[SD_SIDES];
} label_row;

static sd_status write_labels(sd_writer *writer, sd_error *err) {
    SD_SCRATCH(scratch);
    sd_interner texts = {.arena = &scratch};
    label_row *labels;
    const sd_lts *const *sides = writer->diff->lts;
    SD_TRY(SD_NEW(&scratch, labels, (size_t)sides[SD_OLD]->label_count + sides[SD_NEW]->label_count));
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        const sd_lts *lts = sides[side];
        SD_TRY(SD_NEW(writer->arena, writer->label_number[side], lts->label_count));
        uint32_t *number = writer->label_number[side];
        for (uint32_t l = 0; l < lts->label_count; l++) {
            SD_TRY(sd_intern_text(&texts, lts->labels[l], &number[l]));
            if (!labels[number[l]].lts)
                labels[number[l]] = (label_row){.lts = lts, .label = l};
        }
        for (uint32_t e = 0; e < lts->edge_count; e++)
            labels[number[lts->edges[e].label]].uses[side]++;
    }
    sd_rows rows = {.arena = &scratch, .db = writer->db, .table = "label"};
    SD_TRY(sd_next_id(writer, rows.table, &writer->first_label, err));
    for (uint32_t i = 0; i < sd_interner_count(&texts); i++) {
        const char *text = texts.keys.at[i];
        sd_label_parts parts = sd_label_split(labels[i].lts, labels[i].label);
        SD_TRY(SD_ROW(&rows, err, sd_integer(writer->first_label + i), sd_integer(writer->id), sd_string(text),
                      sd_substring(text, parts.event_length), sd_string(parts.arguments),
                      sd_integer(labels[i].uses[SD_OLD]), sd_integer(labels[i].uses[SD_NEW])));
    }
    return sd_rows_flush(&rows, err);
}

/* As a JSON array: the lines in `source` of all the constructs that took part, each once. */
static sd_status lines_of(sd_arena *arena, const sd_lts *lts, const sd_origin *origin, const sd_source *source,
                          const char **out) {
    sd_text text = {.arena = arena};
    for (uint32_t i = 0; i < origin->count; i++) {
        sd_span span = lts->syntax->constructs[origin->constructs[i]].span;
        bool skipped = span.source != source;
        for (uint32_t j = 0; j < i; j++) {
            sd_span earlier = lts->syntax->constructs[origin->constructs[j]].span;
            skipped |= earlier.source == source && earlier.line == span.line;
        }
        if (!skipped)
            sd_text_printf(&text, "%c%u", text.length ? ',' : '[', span.line);
    }
    sd_text_add(&text, text.length ? "]" : "[]");
    return sd_text_finish(&text, out);
}

static sd_status write_rules(sd_writer *writer, uint32_t side, sd_error *err) {
    SD_SCRATCH(scratch);
    const sd_lts *lts = writer->diff->lts[side];
    struct {
        uint32_t all, differing, example;
    } * edges;
    SD_TRY(SD_NEW(&scratch, edges, lts->origin_count));
    for (uint32_t e = 0; e < lts->edge_count && lts->origin_count; e++) {
        uint32_t origin = lts->edges[e].origin;
        if (origin == SD_NONE)
            continue;
        edges[origin].all++;
        edges[origin].differing += writer->diff->edges[side].change[e] != SD_SAME;
        edges[origin].example = e;
    }
    sd_rows rows = {.arena = &scratch, .db = writer->db, .table = "rule"};
    SD_TRY(sd_next_id(writer, rows.table, &writer->first_rule[side], err));
    for (uint32_t o = 0; o < lts->origin_count; o++) {
        if (!edges[o].all)
            continue;
        sd_span span = sd_lts_span(lts, edges[o].example);
        const char *lines;
        SD_TRY(lines_of(&scratch, lts, &lts->origins[o], span.source, &lines));
        SD_TRY(SD_ROW(&rows, err, sd_integer(writer->first_rule[side] + o), sd_integer(writer->id), sd_side_datum(side),
                      sd_string(lts->origins[o].rule), SD_FILE_AND_LINE(span), sd_string(lines),
                      sd_integer(edges[o].all), sd_integer(edges[o].differing)));
    }
    return sd_rows_flush(&rows, err);
}

sd_status sd_write_names(sd_writer *writer, sd_error *err) {
    SD_TRY(write_labels(writer, err));
    SD_TRY(write_rules(writer, SD_OLD, err));
    return write_rules(writer, SD_NEW, err);
}
