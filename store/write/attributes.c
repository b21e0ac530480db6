/* State contents. A state holds only value indices, each in as many bytes as its attribute needs; the views cut those
 * out and look them up here. */
#include "store/write/writer.h"

typedef struct {
    const sd_writer *writer;
    sd_rows attributes, values;
    int64_t next_id;
    uint32_t *offset[SD_SIDES]; /* of each attribute in a state's cells */
    bool *written[SD_SIDES];
} tables;

static size_t pack_cell(uint32_t cell, uint32_t width, uint8_t *out) {
    for (uint32_t i = 0; i < width; i++)
        out[i] = (uint8_t)(cell >> 8 * (width - 1 - i));
    return width;
}

size_t sd_pack_cells(const sd_lts *lts, uint32_t state, uint8_t *out) {
    size_t size = 0;
    for (const sd_attribute *a = lts->attributes; a != lts->attributes + lts->attribute_count; a++)
        size += out ? pack_cell(sd_cell(a, state), a->width, out + size) : a->width;
    return size;
}

static sd_status write_values(tables *t, const sd_shared_attribute *pair, uint32_t side, sd_error *err) {
    const sd_attribute *attribute = pair->attribute[side];
    for (uint32_t v = 0; v < attribute->value_count; v++) {
        const sd_value *value = &attribute->values[v];
        uint8_t cell[sizeof v];
        size_t size = pack_cell(v, attribute->width, cell);
        if (value->text)
            SD_TRY(SD_ROW(&t->values, err, sd_integer(t->next_id), sd_integer(side), sd_blob(cell, size),
                          sd_reference(0, pair->code[side] ? pair->code[side][v] : SD_NONE),
                          value->is_number ? sd_integer(value->number) : sd_string(value->text)));
    }
    return SD_OK;
}

/* One side of `pair` may be missing. */
static sd_status write_attribute(tables *t, const sd_shared_attribute *pair, sd_error *err) {
    sd_datum kind = {0}, name[SD_SIDES] = {0}, at[SD_SIDES] = {0}, width[SD_SIDES] = {0};
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        const sd_attribute *attribute = pair->attribute[side];
        if (!attribute)
            continue;
        ptrdiff_t index = attribute - t->writer->diff->lts[side]->attributes;
        t->written[side][index] = true;
        kind = sd_string(sd_attribute_kind_name(attribute->kind));
        name[side] = sd_string(attribute->name);
        at[side] = sd_integer(t->offset[side][index] + 1);
        width[side] = sd_integer(attribute->width);
        SD_TRY(write_values(t, pair, side, err));
    }
    int64_t id = t->next_id++;
    return SD_ROW(&t->attributes, err, sd_integer(id), sd_integer(t->writer->id), kind, name[SD_OLD], at[SD_OLD],
                  width[SD_OLD], name[SD_NEW], at[SD_NEW], width[SD_NEW]);
}

sd_status sd_write_attributes(sd_writer *writer, sd_error *err) {
    SD_SCRATCH(scratch);
    const sd_diff *diff = writer->diff;
    tables t = {.writer = writer,
                .attributes = {.arena = &scratch, .db = writer->db, .table = "attribute"},
                .values = {.arena = &scratch, .db = writer->db, .table = "value"}};
    SD_TRY(sd_next_id(writer, t.attributes.table, &t.next_id, err));
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        const sd_lts *lts = diff->lts[side];
        SD_TRY(SD_NEW(&scratch, t.offset[side], lts->attribute_count));
        SD_TRY(SD_NEW(&scratch, t.written[side], lts->attribute_count));
        for (uint32_t a = 1; a < lts->attribute_count; a++)
            t.offset[side][a] = t.offset[side][a - 1] + lts->attributes[a - 1].width;
    }
    for (uint32_t a = 0; a < diff->attribute_count; a++)
        SD_TRY(write_attribute(&t, &diff->attributes[a], err));
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        for (uint32_t a = 0; a < diff->lts[side]->attribute_count; a++) {
            sd_shared_attribute alone = {0};
            alone.attribute[side] = &diff->lts[side]->attributes[a];
            if (!t.written[side][a])
                SD_TRY(write_attribute(&t, &alone, err));
        }
    }
    SD_TRY(sd_rows_flush(&t.values, err));
    return sd_rows_flush(&t.attributes, err);
}
