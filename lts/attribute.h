/* What states contain: a column for each attribute, of indices into a table of its distinct values. */
#ifndef SD_LTS_ATTRIBUTE_H
#define SD_LTS_ATTRIBUTE_H

#include "base/arena.h"

/* Where a location or a process term stands in the syntax. Two correspond, whatever their texts, when their
 * constructs do, one by one, and their arguments are equal. */
typedef struct {
    const uint32_t *constructs; /* the head of each part of the term that has begun; none for plain data */
    uint32_t count;
    const char *arguments; /* the parameters' values; may be NULL */
    bool finished;         /* the process has ended there */
} sd_control;

typedef struct {
    const char *text; /* NULL: the state lacks this attribute */
    bool is_number;   /* then `text` is `number` in decimal */
    bool has_parts;   /* other attributes hold them (parts.h) */
    int64_t number;
    sd_control control;
} sd_value;

/* The value is a number if `text` is exactly how that number prints in decimal. The value points at `text`. */
sd_value sd_value_of_text(const char *text);

typedef enum {
    SD_DATA,       /* a variable or a buffer */
    SD_CONTROL,    /* a location, or a component's term */
    SD_COUNTER,    /* how many like processes are at one term; -1 is ω, and a side that lacks the attribute has 0 */
    SD_OBSERVABLE, /* a Moore output or acceptance: part of the behaviour */
} sd_attribute_kind;

/* The observable attribute that says whether a state of an automaton accepts. */
#define SD_ACCEPTING "accepting"
/* The one that holds what a state of a Moore machine or a Kripke structure shows. */
#define SD_OUTPUT "output"

/* Its name in LTS files and databases: "data", "control", "counter" or "observable". */
const char *sd_attribute_kind_name(sd_attribute_kind kind);

typedef struct {
    const char *name; /* "HL[0]", "P_0.j", "P_0", "@0", "#Reader()" */
    sd_attribute_kind kind;
    sd_control declared; /* the variable's, channel's or process's declaration, or the term that a counter counts */
    const sd_value *values;
    uint32_t value_count;
    uint32_t width; /* bytes a cell: 1, 2 or 4 */
    void *cells;
    int32_t to_parent; /* of a part (parts.h): how many attributes further on the value around it is; else 0 */
    bool is_ignored;   /* see sd_ignore_parts */
} sd_attribute;

static inline const sd_attribute *sd_parent_of(const sd_attribute *attribute) {
    return attribute->to_parent ? attribute + attribute->to_parent : NULL;
}

/* A component that has no name is called "@0", "@1" and so on. */
#define SD_COMPONENT_NAME "@%u"

/* The number in such a name, or SD_NONE. */
uint32_t sd_component_number(const char *name, sd_attribute_kind kind);

static inline uint32_t sd_cell_width(uint32_t value_count) {
    return value_count <= 1U << 8 ? 1 : value_count <= 1U << 16 ? 2 : 4;
}

/* Gives an attribute, whose value_count is set, a zeroed column. */
static inline sd_status sd_attribute_new_cells(sd_arena *arena, sd_attribute *attribute, uint32_t state_count) {
    attribute->width = sd_cell_width(attribute->value_count);
    attribute->cells = sd_alloc(arena, state_count, attribute->width);
    return attribute->cells ? SD_OK : SD_NO_MEMORY;
}

static inline uint32_t sd_cell(const sd_attribute *attribute, uint32_t state) {
    if (attribute->width == 1)
        return ((const uint8_t *)attribute->cells)[state];
    if (attribute->width == 2)
        return ((const uint16_t *)attribute->cells)[state];
    return ((const uint32_t *)attribute->cells)[state];
}

static inline void sd_set_cell(sd_attribute *attribute, uint32_t state, uint32_t value) {
    if (attribute->width == 1)
        ((uint8_t *)attribute->cells)[state] = (uint8_t)value;
    else if (attribute->width == 2)
        ((uint16_t *)attribute->cells)[state] = (uint16_t)value;
    else
        ((uint32_t *)attribute->cells)[state] = value;
}

static inline const sd_value *sd_value_at(const sd_attribute *attribute, uint32_t state) {
    return &attribute->values[sd_cell(attribute, state)];
}

#endif
