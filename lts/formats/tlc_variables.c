/* Each distinct value is parsed once, and the states only look their cells up. */
#include "lts/formats/tlc_variables.h"

#include "base/intern.h"
#include "lts/parts.h"
#include "lts/tla_value.h"

#include <assert.h>
#include <stdlib.h>

/* Every state has a cell for every part. A function whose keys vary, such as a bag of messages, would need far more
 * cells than its text has bytes, so it is not split. */
enum { MOST_PARTS = 2000, SPARE_PARTS = 64, SPARE_CELLS = 1 << 18, MOST_LEVELS = 32 };

typedef struct {
    uint32_t from, to;
} value_pair;

/* A column whose value follows from that of another. */
typedef struct {
    sd_interner texts;
    SD_VEC(value_pair) pairs; /* from a value of the other column to one of the texts; the others give no value */
} derived_column;

typedef struct {
    sd_arena *arena;
    sd_tla_parser *parser;
    uint32_t state_count;
    SD_VEC(sd_attribute) attributes;
} builder;

static sd_status add_pair(sd_arena *arena, derived_column *column, uint32_t from, const char *text, size_t length) {
    value_pair pair = {.from = from};
    column->texts.arena = arena;
    SD_TRY(sd_intern(&column->texts, text, length, &pair.to));
    return SD_PUSH(arena, column->pairs, pair);
}

/* Copies the texts into one block. */
static sd_status fill_values(sd_arena *arena, const sd_interner *texts, sd_value *values) {
    size_t size = 0;
    char *block;
    for (uint32_t v = 0; v < sd_interner_count(texts); v++)
        size += texts->sizes.at[v] + 1;
    SD_TRY(SD_NEW(arena, block, size));
    for (uint32_t v = 0; v < sd_interner_count(texts); block += texts->sizes.at[v++] + 1)
        values[v] = sd_value_of_text(memcpy(block, sd_interned(texts, v), texts->sizes.at[v]));
    return SD_OK;
}

/* The new attribute's name is that of `source` and the selector. */
static sd_status add_attribute(builder *b, sd_attribute source, const char *selector, const derived_column *column) {
    SD_SCRATCH(scratch);
    uint32_t none = sd_interner_count(&column->texts), *to;
    sd_attribute added = {.kind = source.kind, .value_count = none + (column->pairs.count < source.value_count)};
    sd_value *values;
    SD_TRY(sd_format(b->arena, &added.name, "%s%s", source.name, selector));
    SD_TRY(SD_NEW(b->arena, values, added.value_count));
    SD_TRY(fill_values(b->arena, &column->texts, values));
    added.values = values;
    SD_TRY(sd_new_nones(&scratch, source.value_count, &to));
    for (size_t i = 0; i < column->pairs.count; i++)
        to[column->pairs.at[i].from] = column->pairs.at[i].to;
    SD_TRY(sd_attribute_new_cells(b->arena, &added, b->state_count));
    for (uint32_t s = 0; s < b->state_count; s++) {
        uint32_t cell = SD_MIN(to[sd_cell(&source, s)], none);
        assert(cell < added.value_count);
        sd_set_cell(&added, s, cell);
    }
    return SD_PUSH(b->arena, b->attributes, added);
}

/* A value that was overwritten, as a tooltip is by a label, is left out, so that it gives no parts. */
static sd_status add_variable(builder *b, const sd_attribute *dumped) {
    SD_SCRATCH(scratch);
    derived_column column = {0};
    bool *is_held;
    SD_TRY(SD_NEW(&scratch, is_held, dumped->value_count));
    for (uint32_t s = 0; s < b->state_count; s++)
        is_held[sd_cell(dumped, s)] = true;
    for (uint32_t v = 0; v < dumped->value_count; v++) {
        const char *text = dumped->values[v].text;
        if (!text || !is_held[v])
            continue;
        SD_TRY(sd_tla_normalise(b->parser, text, &text));
        SD_TRY(add_pair(&scratch, &column, v, text, strlen(text)));
    }
    return add_attribute(b, *dumped, "", &column);
}

/* ---- Parts ---- */

typedef struct {
    sd_interner selectors;
    SD_VEC(derived_column) columns; /* by selector */
    uint32_t value;                 /* of the whole */
    size_t room;
} splitter;

static sd_status note_part(void *context, const char *selector, const char *text, size_t length) {
    splitter *s = context;
    sd_arena *arena = s->selectors.arena;
    uint32_t part;
    if (s->columns.count > s->room)
        return SD_OK;
    SD_TRY(sd_intern_text(&s->selectors, selector, &part));
    if (part == s->columns.count)
        SD_TRY(SD_PUSH(arena, s->columns, (derived_column){0}));
    derived_column *column = &s->columns.at[part];
    bool is_repeated = column->pairs.count && column->pairs.at[column->pairs.count - 1].from == s->value;
    return is_repeated ? SD_OK : add_pair(arena, column, s->value, text, length);
}

/* Adds all the direct parts of an attribute or, if there are more than `room`, none. */
static sd_status add_parts(builder *b, sd_attribute whole, size_t room) {
    SD_SCRATCH(scratch);
    splitter s = {.selectors.arena = &scratch, .room = room};
    for (; s.value < whole.value_count && s.columns.count <= room; s.value++)
        SD_TRY(sd_tla_each_part(b->parser, whole.values[s.value].text, note_part, &s));
    for (uint32_t part = 0; s.columns.count <= room && part < s.columns.count; part++)
        SD_TRY(add_attribute(b, whole, sd_interned(&s.selectors, part), &s.columns.at[part]));
    return SD_OK;
}

static size_t room_for_parts(const sd_attribute *variable, uint32_t state_count) {
    size_t bytes = 0;
    for (uint32_t s = 0; s < state_count; s++)
        bytes += sd_value_at(variable, s)->text ? strlen(sd_value_at(variable, s)->text) : 0;
    return SD_MIN((size_t)MOST_PARTS, SPARE_PARTS + (SPARE_CELLS + bytes) / SD_MAX(state_count, 1U));
}

/* Splits the last attribute level by level, so that the outer parts get the room first. */
static sd_status split_variable(builder *b) {
    size_t next = b->attributes.count - 1;
    size_t limit = b->attributes.count + room_for_parts(&b->attributes.at[next], b->state_count);
    for (int level = 0; level < MOST_LEVELS; level++)
        for (size_t end = b->attributes.count; next < end; next++)
            SD_TRY(add_parts(b, b->attributes.at[next], limit - b->attributes.count));
    return SD_OK;
}

static int by_name(const void *left, const void *right) {
    return strverscmp(((const sd_attribute *)left)->name, ((const sd_attribute *)right)->name);
}

sd_status sd_parse_tlc_variables(sd_arena *arena, sd_lts *lts) {
    SD_SCRATCH(scratch);
    builder b = {.arena = arena, .state_count = lts->state_count};
    SD_TRY(sd_tla_parser_new(&scratch, &b.parser));
    for (uint32_t a = 0; a < lts->attribute_count; a++) {
        size_t variable = b.attributes.count;
        SD_TRY(add_variable(&b, &lts->attributes[a]));
        if (!strpbrk(lts->attributes[a].name, ".[")) /* else its parts might get the names of others */
            SD_TRY(split_variable(&b));
        qsort(b.attributes.at + variable, b.attributes.count - variable, sizeof *b.attributes.at, by_name);
    }
    lts->attributes = b.attributes.at;
    lts->attribute_count = (uint32_t)b.attributes.count;
    return sd_link_parts(lts);
}
