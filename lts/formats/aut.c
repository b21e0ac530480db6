/* Aldebaran: `des (initial, transitions, states)`, then `(from, label, to)` on each line. */
#include "base/text.h"
#include "lts/formats/formats.h"
#include "lts/formats/lines.h"

enum { SHORTEST_LINE = sizeof "(0,,0)" - 1 };

typedef struct {
    const char *where;
    uint32_t value;
} count;

typedef struct {
    count initial, edges, states;
} header;

static bool take_des(sd_cursor *cursor) {
    if (!sd_cursor_next_line(cursor) || strncasecmp(cursor->at, "des", 3) != 0)
        return false;
    cursor->at += 3;
    return true;
}

static bool recognises(const sd_source *source) {
    sd_cursor cursor = {.source = source, .at = source->text};
    return take_des(&cursor) && sd_cursor_take(&cursor, '(') &&
           (sd_is_digit(sd_cursor_peek(&cursor)) || *cursor.at == '?');
}

static inline sd_status open_bracket(sd_cursor *cursor) {
    return sd_cursor_take(cursor, '(') ? SD_OK : sd_cursor_expected(cursor, "'('");
}

static sd_status refuse_after_number(const sd_cursor *cursor, char mark) {
    if (sd_is_digit(*cursor->at) && cursor->at[strspn(cursor->at, "0123456789")] == '/')
        return sd_fail_here(cursor, cursor->at, "this is a probability, and probabilistic systems are not supported");
    return sd_cursor_expected(cursor, mark == ',' ? "','" : "')'");
}

/* A number, and the comma or bracket after it. */
static inline sd_status read_number(sd_cursor *cursor, const char *what, char mark, count *out) {
    sd_cursor_peek(cursor);
    out->where = cursor->at;
    if (!sd_cursor_number(cursor, &out->value))
        return sd_cursor_expected(cursor, what);
    return sd_cursor_take(cursor, mark) ? SD_OK : refuse_after_number(cursor, mark);
}

static sd_status refuse_state(const sd_cursor *cursor, count state, uint32_t state_count) {
    return sd_fail_here(cursor, state.where, "state %.*s is out of range: the header declares %s state%s, from 0",
                        (int)SD_MIN(strspn(state.where, "0123456789"), 20), state.where, sd_grouped(state_count).text,
                        sd_plural(state_count));
}

static sd_status read_header(sd_cursor *cursor, header *out) {
    if (!take_des(cursor))
        return sd_cursor_expected(cursor, "the header 'des (initial, transitions, states)'");
    SD_TRY(open_bracket(cursor));
    if (sd_cursor_peek(cursor) == '?')
        return sd_fail_here(cursor, cursor->at, "the header has no counts: the run that wrote it did not finish");
    SD_TRY(read_number(cursor, "the initial state", ',', &out->initial));
    SD_TRY(read_number(cursor, "the number of transitions", ',', &out->edges));
    SD_TRY(read_number(cursor, "the number of states", ')', &out->states));
    if (out->edges.value > SD_MAX_EDGES)
        return sd_fail_here(cursor, out->edges.where, "more transitions than the limit of %s",
                            sd_grouped(SD_MAX_EDGES).text);
    SD_TRY(sd_cursor_check_states(cursor, out->states.where, out->states.value, out->edges.value));
    return out->initial.value < out->states.value ? SD_OK : refuse_state(cursor, out->initial, out->states.value);
}

/* The label is what lies between the first and the last comma. */
static sd_status read_edge(sd_cursor *cursor, uint32_t state_count, sd_builder *builder) {
    count source, target;
    SD_TRY(open_bracket(cursor));
    SD_TRY(read_number(cursor, "a state number", ',', &source));
    const char *start = cursor->at, *end = strchrnul(start, '\n');
    const char *comma = memrchr(start, ',', (size_t)(end - start));
    cursor->at = comma ? comma + 1 : end;
    if (!comma)
        return sd_cursor_expected(cursor, "',' and the target state");
    SD_TRY(read_number(cursor, "a state number", ')', &target));
    if (!sd_cursor_at_line_end(cursor))
        return sd_cursor_expected(cursor, "the end of the line");
    if (SD_MAX(source.value, target.value) >= state_count)
        return refuse_state(cursor, source.value >= state_count ? source : target, state_count);
    uint32_t label;
    SD_TRY(sd_cursor_label(cursor, start, comma, builder, &label));
    return sd_builder_add_edge(builder, source.value, label, target.value);
}

static sd_status read_aut(sd_arena *arena, const sd_source *source, const sd_observer *observer, sd_lts **out,
                          sd_error *err) {
    sd_cursor cursor = {source, source->text, err};
    sd_builder builder = sd_builder_start(arena);
    header declared = {0};
    SD_TRY(read_header(&cursor, &declared));
    uint32_t edge_count = declared.edges.value;
    SD_TRY(SD_RESERVE(arena, builder.edges, SD_MIN(edge_count, source->length / SHORTEST_LINE)));
    while (sd_cursor_next_line(&cursor)) {
        if (builder.edges.count == edge_count && *cursor.at == '(')
            return sd_fail_here(&cursor, cursor.at, "the header declares only %s transition%s, and here is another",
                                sd_grouped(edge_count).text, sd_plural(edge_count));
        SD_TRY(read_edge(&cursor, declared.states.value, &builder));
        if (builder.edges.count % SD_LINES_BETWEEN_REPORTS == 0)
            sd_progress(observer, "reading", builder.edges.count * declared.states.value / ((size_t)edge_count + 1));
    }
    if (builder.edges.count < edge_count)
        return sd_fail_here(&cursor, declared.edges.where,
                            "the header declares %s transition%s, but the file has %s: is it cut off?",
                            sd_grouped(edge_count).text, sd_plural(edge_count), sd_grouped(builder.edges.count).text);
    return sd_builder_finish(&builder, declared.states.value, declared.initial.value, out);
}

static sd_status write_aut(const sd_lts *lts, FILE *file, sd_error *err) {
    (void)err;
    sd_line_writer writer = {.file = file};
    fprintf(file, "des (%u,%u,%u)\n", lts->initial, lts->edge_count, lts->state_count);
    for (uint32_t s = 0; s < lts->state_count; s++) {
        for (SD_EACH_EDGE(e, lts, s)) {
            sd_write_char(&writer, '(');
            sd_write_number(&writer, s);
            sd_write_text(&writer, ",\"");
            sd_write_text(&writer, lts->labels[lts->edges[e].label]);
            sd_write_text(&writer, "\",");
            sd_write_number(&writer, lts->edges[e].target);
            sd_write_text(&writer, ")\n");
        }
    }
    sd_writer_flush(&writer);
    return SD_OK;
}

const sd_file_format sd_aut = {"Aldebaran", {".aut"}, recognises, read_aut, write_aut};
