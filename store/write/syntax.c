/* The models' texts, and their two configuration graphs as one. */
#include "store/write/writer.h"

static sd_status write_sources(const sd_writer *writer, sd_error *err) {
    SD_SCRATCH(scratch);
    sd_rows rows = {.arena = &scratch, .db = writer->db, .table = "source"};
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        const sd_syntax *syntax = writer->diff->lts[side]->syntax;
        for (uint32_t i = 0; syntax && i < syntax->source_count; i++)
            SD_TRY(SD_ROW(&rows, err, sd_string(NULL), sd_integer(writer->id), sd_side_datum(side),
                          sd_string(syntax->sources[i]->name), sd_string(syntax->sources[i]->text)));
    }
    return sd_rows_flush(&rows, err);
}

static sd_status write_constructs(const sd_writer *writer, const sd_union *both, sd_error *err) {
    static const char *const roles[] = {
        [SD_ROLE_MODEL] = "model",       [SD_ROLE_CONSTANT] = "constant", [SD_ROLE_VARIABLE] = "variable",
        [SD_ROLE_CHANNEL] = "channel",   [SD_ROLE_EVENT] = "event",       [SD_ROLE_PROCESS] = "process",
        [SD_ROLE_LOCATION] = "location", [SD_ROLE_RULE] = "rule"};
    SD_SCRATCH(scratch);
    sd_rows rows = {.arena = &scratch, .db = writer->db, .table = "construct"};
    for (uint32_t number = 0; number < both->count; number++) {
        uint32_t index[SD_SIDES], first = sd_union_members(both, number, index);
        sd_construct c[SD_SIDES] = {0};
        for (uint32_t side = first; side < SD_SIDES && index[side] != SD_NONE; side++)
            c[side] = writer->diff->lts[side]->syntax->constructs[index[side]];
        SD_TRY(SD_ROW(&rows, err, sd_integer(both->first + number), sd_integer(writer->id),
                      sd_string(sd_change_name(writer->diff->constructs[first].change[index[first]])),
                      sd_string(roles[c[first].role]), sd_union_id(both, first, c[first].owner),
                      sd_string(c[SD_OLD].kind), sd_string(c[SD_OLD].name), sd_string(c[SD_OLD].text),
                      SD_FILE_AND_LINE(c[SD_OLD].span), sd_string(c[SD_NEW].kind), sd_string(c[SD_NEW].name),
                      sd_string(c[SD_NEW].text), SD_FILE_AND_LINE(c[SD_NEW].span)));
    }
    return sd_rows_flush(&rows, err);
}

static sd_status write_links(const sd_writer *writer, const sd_union *both, sd_error *err) {
    SD_SCRATCH(scratch);
    sd_rows rows = {.arena = &scratch, .db = writer->db, .table = "construct_link"};
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        const sd_lts *graph = writer->diff->lts[side]->syntax->graph;
        for (uint32_t s = 0; s < graph->state_count; s++)
            for (SD_EACH_EDGE(e, graph, s))
                SD_TRY(SD_ROW(&rows, err, sd_string(NULL), sd_integer(writer->id), sd_side_datum(side),
                              sd_union_id(both, side, s), sd_string(graph->labels[graph->edges[e].label]),
                              sd_union_id(both, side, graph->edges[e].target)));
    }
    return sd_rows_flush(&rows, err);
}

sd_status sd_write_syntax(sd_writer *writer, sd_error *err) {
    const sd_diff *diff = writer->diff;
    SD_TRY(write_sources(writer, err));
    if (!diff->constructs[SD_OLD].partner)
        return SD_OK;
    sd_union both;
    SD_TRY(sd_union_new(writer, "construct", diff->constructs, diff->lts[SD_OLD]->syntax->graph->state_count,
                        diff->lts[SD_NEW]->syntax->graph->state_count, &both, err));
    SD_TRY(write_constructs(writer, &both, err));
    return write_links(writer, &both, err);
}
