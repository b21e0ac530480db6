#include "gen/explicit/columns.h"

#include "base/intern.h"
#include "base/memory.h"
#include "base/team.h"
#include "base/text.h"

#include <string.h>

/* A wider slot is looked up by hashing. A value with its text and tables costs about VALUE_BYTES. */
enum { LARGEST_DIRECT_MASK = (1 << 20) - 1, VALUE_BYTES = 384, VALUES_BETWEEN_POLLS = 1024 };

typedef struct {
    sd_arena arena;
    SD_VEC(int32_t) values; /* in order of first use */
    uint32_t unshown;       /* the index that stands for all the states in which the slot shows nothing, or SD_NONE */
    sd_attribute column;    /* of indices into those; no cells if there is only one */
} slot_scan;

typedef struct {
    const sd_state_set *states;
    const uint32_t *shown_while; /* as in sd_model */
    slot_scan *scans;
    uint32_t count;
} scan_job;

static uint32_t most_values(const sd_state_set *states, const sd_field *field) {
    return SD_MIN(field->mask, states->count - 1) + 1;
}

uint64_t sd_space_column_cost(const sd_space *space) {
    const sd_state_set *states = &space->states;
    uint64_t bytes = (uint64_t)states->count * sizeof(uint32_t);
    for (const sd_field *field = states->packer.fields; field < states->packer.fields + states->packer.slot_count;
         field++) {
        uint32_t values = most_values(states, field);
        bytes += (field->mask ? (uint64_t)sd_cell_width(values) * states->count : 0) + (uint64_t)values * VALUE_BYTES;
    }
    return bytes;
}

static sd_status set_unshown(slot_scan *scan, uint32_t state) {
    if (scan->unshown == SD_NONE) {
        scan->unshown = (uint32_t)scan->values.count;
        SD_TRY(SD_PUSH(&scan->arena, scan->values, 0));
    }
    sd_set_cell(&scan->column, state, scan->unshown);
    return SD_OK;
}

/* The slot shows nothing where `guard`, which may be NULL, is 0. */
static sd_status scan_narrow(const sd_state_set *states, sd_field field, const sd_field *guard, slot_scan *scan) {
    SD_SCRATCH(scratch);
    uint32_t *index_above; /* by the field's bits; 0 until they are seen */
    SD_TRY(SD_NEW(&scratch, index_above, (size_t)field.mask + 1));
    sd_attribute column = scan->column;
    const uint64_t *packed = sd_state_set_plain(states, 0);
    size_t words = states->packer.words.count;
    for (uint32_t s = 0, count = states->count; s < count; s++, packed += words) {
        if (guard && !sd_field_value(guard, packed)) {
            SD_TRY(set_unshown(scan, s));
            continue;
        }
        uint32_t *index = &index_above[sd_field_bits(&field, packed)];
        if (!*index) {
            SD_TRY(SD_PUSH(&scan->arena, scan->values, sd_field_value(&field, packed)));
            *index = (uint32_t)scan->values.count;
        }
        sd_set_cell(&column, s, *index - 1);
    }
    return SD_OK;
}

static sd_status scan_wide(const sd_state_set *states, sd_field field, const sd_field *guard, slot_scan *scan) {
    SD_SCRATCH(scratch);
    sd_interner seen = {.arena = &scratch};
    for (uint32_t s = 0; s < states->count; s++) {
        const uint64_t *packed = sd_state_set_plain(states, s);
        if (guard && !sd_field_value(guard, packed)) {
            SD_TRY(set_unshown(scan, s));
            continue;
        }
        int32_t value = sd_field_value(&field, packed);
        uint32_t index;
        SD_TRY(sd_intern(&seen, &value, sizeof value, &index));
        index += index >= scan->unshown;
        if (index == scan->values.count)
            SD_TRY(SD_PUSH(&scan->arena, scan->values, value));
        sd_set_cell(&scan->column, s, index);
    }
    return SD_OK;
}

/* Narrows a column to the width that its values need. The slot's width may depend on the threads; the column's must
 * not. */
static sd_status fit_column(slot_scan *scan, uint32_t state_count) {
    sd_attribute wide = scan->column;
    scan->column.value_count = (uint32_t)scan->values.count;
    if (sd_cell_width(scan->column.value_count) == wide.width)
        return SD_OK;
    SD_TRY(sd_attribute_new_cells(&scan->arena, &scan->column, state_count));
    for (uint32_t s = 0; s < state_count; s++)
        sd_set_cell(&scan->column, s, sd_cell(&wide, s));
    sd_release(&scan->arena, wide.cells);
    return SD_OK;
}

static sd_status scan_slot(void *context, uint32_t slot, uint32_t thread) {
    (void)thread;
    const scan_job *job = context;
    slot_scan *scan = &job->scans[slot];
    const sd_field *fields = job->states->packer.fields, field = fields[slot];
    const sd_field *guard =
        job->shown_while && job->shown_while[slot] != SD_NONE ? &fields[job->shown_while[slot]] : NULL;
    scan->unshown = SD_NONE;
    if (guard && !guard->mask && !guard->base)
        return SD_OK;
    if (!field.mask && (!guard || !guard->mask))
        return SD_PUSH(&scan->arena, scan->values, field.base);
    scan->column.value_count = most_values(job->states, &field) + (guard != NULL);
    SD_TRY(sd_attribute_new_cells(&scan->arena, &scan->column, job->states->count));
    SD_TRY((field.mask <= LARGEST_DIRECT_MASK ? scan_narrow : scan_wide)(job->states, field, guard, scan));
    return fit_column(scan, job->states->count);
}

static void free_scans(void *context) {
    const scan_job *job = context;
    for (uint32_t slot = 0; slot < job->count; slot++)
        sd_arena_free(&job->scans[slot].arena);
}

/* ---- From a slot's values to attributes ---- */

/* The slot's value number `index` shows `value`. */
typedef struct {
    uint32_t index;
    sd_value value;
} occurrence;

typedef struct {
    sd_reading first;
    SD_VEC(occurrence) occurrences;
} attribute_draft;

typedef SD_VEC(attribute_draft) attribute_drafts;

typedef struct {
    sd_arena *arena;
    const sd_model *model;
    uint32_t state_count;
    uint64_t most_bytes;
    void *zeros; /* the column of every attribute that never changes */
    SD_VEC(sd_attribute) attributes;
} attribute_builder;

static sd_status describe_slot(attribute_builder *a, sd_arena *scratch, uint32_t slot, const slot_scan *scan,
                               attribute_drafts *out) {
    sd_interner names = {.arena = scratch};
    sd_readings readings = {0};
    for (uint32_t index = 0; index < scan->values.count; index++) {
        if ((index + 1) % VALUES_BETWEEN_POLLS == 0 && sd_memory_used() > a->most_bytes)
            return SD_NO_MEMORY; /* a term's text can be any length */
        readings.count = 0;
        if (index != scan->unshown)
            SD_TRY(a->model->ops->describe(a->model, a->arena, slot, scan->values.at[index], &readings));
        for (size_t r = 0; r < readings.count; r++) {
            uint32_t id;
            SD_TRY(sd_intern_text(&names, readings.at[r].name, &id));
            if (id == out->count)
                SD_TRY(SD_PUSH(scratch, *out, (attribute_draft){.first = readings.at[r]}));
            SD_TRY(SD_PUSH(scratch, out->at[id].occurrences, (occurrence){index, readings.at[r].value}));
        }
    }
    sd_release(a->arena, readings.at);
    return SD_OK;
}

static sd_status intern_value(sd_interner *seen, sd_text *key, const sd_value *value, uint32_t *id) {
    sd_text_cut(key, 0);
    if (value->text) {
        const sd_control *control = &value->control;
        sd_text_append(key, value->text, strlen(value->text) + 1);
        sd_text_append(key, (const char *)&control->count, sizeof control->count);
        sd_text_append(key, (const char *)control->constructs, control->count * sizeof *control->constructs);
        sd_text_add(key, control->arguments ? control->arguments : "");
    }
    return key->failed ? SD_NO_MEMORY : sd_intern(seen, key->at, key->length, id);
}

/* Fills in an attribute's distinct values, and says which of them each of the slot's values shows. */
static sd_status tabulate(attribute_builder *a, const attribute_draft *from, size_t slot_values,
                          sd_attribute *attribute, uint32_t *shown) {
    SD_SCRATCH(scratch);
    sd_interner seen = {.arena = &scratch};
    sd_text key = {.arena = &scratch};
    SD_VEC(sd_value) values = {0};
    sd_value unseen = sd_value_unseen(attribute->kind);
    for (size_t index = 0, next = 0; index < slot_values; index++) {
        bool occurs = next < from->occurrences.count && from->occurrences.at[next].index == index;
        const sd_value *value = occurs ? &from->occurrences.at[next++].value : &unseen;
        SD_TRY(intern_value(&seen, &key, value, &shown[index]));
        if (shown[index] == values.count)
            SD_TRY(SD_PUSH(a->arena, values, *value));
    }
    attribute->values = values.at;
    attribute->value_count = (uint32_t)values.count;
    return SD_OK;
}

/* For an attribute that is all that its slot shows: the slot's column becomes the attribute's. */
static sd_status reuse_column(attribute_builder *a, const attribute_draft *from, slot_scan *scan,
                              sd_attribute *attribute) {
    sd_value *values;
    SD_TRY(SD_NEW(a->arena, values, scan->values.count));
    for (size_t index = 0; index < scan->values.count; index++)
        values[index] = from->occurrences.at[index].value;
    attribute->values = values;
    attribute->value_count = (uint32_t)scan->values.count;
    attribute->width = scan->column.width;
    attribute->cells = scan->column.cells;
    sd_release(&scan->arena, scan->values.at);
    sd_arena_adopt(a->arena, &scan->arena);
    return SD_OK;
}

static sd_status derive_column(attribute_builder *a, const attribute_draft *from, const slot_scan *scan,
                               sd_attribute *attribute) {
    SD_SCRATCH(scratch);
    uint32_t *shown;
    SD_TRY(SD_NEW(&scratch, shown, scan->values.count));
    SD_TRY(tabulate(a, from, scan->values.count, attribute, shown));
    if (attribute->value_count == 1)
        return SD_OK;
    SD_TRY(sd_attribute_new_cells(a->arena, attribute, a->state_count));
    for (uint32_t s = 0; s < a->state_count; s++)
        sd_set_cell(attribute, s, shown[sd_cell(&scan->column, s)]);
    return SD_OK;
}

static sd_status add_attribute(attribute_builder *a, const attribute_draft *from, slot_scan *scan, bool alone) {
    sd_attribute attribute = {.name = from->first.name, .kind = from->first.kind, .declared = from->first.declared};
    bool whole = alone && attribute.kind != SD_COUNTER && from->occurrences.count == scan->values.count;
    SD_TRY(whole ? reuse_column(a, from, scan, &attribute) : derive_column(a, from, scan, &attribute));
    if (!attribute.cells) {
        attribute.width = 1;
        attribute.cells = a->zeros;
    }
    return SD_PUSH(a->arena, a->attributes, attribute);
}

static sd_status add_attributes(attribute_builder *a, uint32_t slot, slot_scan *scan) {
    SD_SCRATCH(scratch);
    attribute_drafts found = {0};
    SD_TRY(describe_slot(a, &scratch, slot, scan, &found));
    for (size_t d = 0; d < found.count; d++)
        SD_TRY(add_attribute(a, &found.at[d], scan, found.count == 1));
    sd_arena_free(&scan->arena);
    return SD_OK;
}

sd_status sd_state_columns(sd_arena *arena, const sd_model *model, const sd_state_set *states, uint32_t threads,
                           uint64_t most_bytes, sd_lts *lts) {
    scan_job job = {.states = states, .shown_while = model->shown_while, .count = model->slot_count};
    SD_SCRATCH(scratch);
    SD_TRY(SD_NEW(&scratch, job.scans, job.count));
    SD_TRY(sd_defer(&scratch, free_scans, &job));
    SD_TRY(sd_parallel(threads, job.count, scan_slot, &job));
    SD_SCRATCH(made);
    attribute_builder a = {&made, model, lts->state_count, most_bytes, sd_alloc(&made, lts->state_count, 1), {0}};
    if (!a.zeros)
        return SD_NO_MEMORY;
    for (uint32_t slot = 0; slot < job.count; slot++)
        SD_TRY(add_attributes(&a, slot, &job.scans[slot]));
    sd_arena_adopt(arena, &made);
    lts->attributes = a.attributes.at;
    lts->attribute_count = (uint32_t)a.attributes.count;
    return SD_OK;
}
