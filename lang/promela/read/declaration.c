/* Types, variables, records and mtypes. */
#include "lang/promela/read/parser.h"

enum { MOST_MTYPES = 255, DEEPEST_RECORD = 100 };

static const struct {
    const char *word;
    pml_scalar scalar;
} scalars[] = {
    {"bit", {.bits = 1}},
    {"bool", {.bits = 1}},
    {"byte", {.bits = 8}},
    {"pid", {.bits = 8}},
    {"mtype", {.bits = 8}},
    {"short", {.bits = 16, .is_signed = true}},
    {"int", {.bits = 32, .is_signed = true}},
    {"unsigned", {.bits = 0}},
    {"chan", {.bits = 32, .is_signed = true, .is_channel = true}},
};

static const pml_scalar *scalar_named(const sd_token *word) {
    for (size_t i = 0; i < SD_LENGTH(scalars); i++)
        if (sd_token_is(word, scalars[i].word))
            return &scalars[i].scalar;
    return NULL;
}

static bool sees_visibility(const pml_parser *p) {
    return pml_sees(p, "hidden") || pml_sees(p, "show") || pml_sees(p, "local");
}

bool sd_pml_sees_declaration(const pml_parser *p) {
    return sees_visibility(p) || scalar_named(pml_next(p)) || sd_pml_meaning(p, pml_next(p)).record;
}

static uint32_t leaves_of(const pml_declaration *d) {
    return d->record ? d->record->leaf_count : 1;
}

static uint64_t cells_of(const pml_declaration *d) {
    return (uint64_t)SD_MAX(d->length, 1) * (d->record ? d->record->cell_count : 1);
}

/* ---- Types ---- */

static sd_status find_mtypes(pml_parser *p, const char *name, pml_mtypes **out) {
    for (size_t i = 0; i < p->program->mtypes.count; i++) {
        *out = p->program->mtypes.at[i];
        if (sd_same_text((*out)->name, name))
            return SD_OK;
    }
    SD_TRY(SD_NEW(p->arena, *out, 1));
    (*out)->name = name;
    return SD_PUSH(p->arena, p->program->mtypes, *out);
}

/* type: "bit" | "bool" | "byte" | "pid" | "short" | "int" | "unsigned" | "chan" | "mtype" [":" NAME] | NAME */
static sd_status parse_type(pml_parser *p, pml_declaration *out, pml_mtypes **mtypes) {
    const sd_token *first = pml_next(p), *name = NULL;
    const pml_scalar *scalar = scalar_named(first);
    *out = (pml_declaration){.record = sd_pml_meaning(p, first).record};
    *mtypes = NULL;
    if (!scalar && !out->record)
        return sd_unexpected(&p->tokens, "a type");
    p->tokens.next++;
    if (sd_token_is(first, "mtype")) {
        if (sd_accept(&p->tokens, ":"))
            SD_TRY(sd_expect_name(&p->tokens, "the name of an mtype", &name));
        SD_TRY(find_mtypes(p, name ? name->text : NULL, mtypes));
    }
    out->scalar = scalar ? *scalar : out->scalar;
    out->scalar.mtypes = *mtypes;
    out->type = pml_read_since(p, first);
    return SD_OK;
}

/* mtypes: ["="] "{" NAME {[","] NAME} "}". They are numbered backwards, above those of earlier declarations. */
static sd_status parse_mtypes(pml_parser *p, pml_mtypes *mtypes) {
    SD_VEC(const sd_token *) names = {0};
    sd_accept(&p->tokens, "=");
    SD_TRY(sd_expect(&p->tokens, "{"));
    do {
        const sd_token *name;
        SD_TRY(sd_expect_name(&p->tokens, "a name", &name));
        SD_TRY(SD_PUSH(p->arena, names, name));
        while (sd_accept(&p->tokens, ",") || sd_accept(&p->tokens, ";")) {
        }
    } while (!sd_accept(&p->tokens, "}"));
    if (mtypes->values.count + names.count > MOST_MTYPES)
        return pml_refuse(p, names.at[0], "an mtype has at most %d names", MOST_MTYPES);
    while (names.count--) {
        SD_TRY(SD_PUSH(p->arena, mtypes->values, names.at[names.count]));
        SD_TRY(sd_pml_declare(p, names.at[names.count], true, (pml_meaning){.mtype = (int32_t)mtypes->values.count}));
    }
    return SD_OK;
}

static sd_status add_fields(pml_parser *p, const pml_declaration *d, pml_channel_type *channel) {
    for (uint32_t i = 0; i < SD_MAX(d->length, 1); i++) {
        for (size_t f = 0; d->record && f < d->record->fields.count; f++)
            SD_TRY(add_fields(p, &d->record->fields.at[f], channel));
        /* In a message, the cells of an array of bits are bits again. */
        pml_scalar field = d->scalar;
        field.bits =
            d->length && scalar_named(d->type.first) && scalar_named(d->type.first)->bits == 1 ? 1 : field.bits;
        if (!d->record)
            SD_TRY(SD_PUSH(p->arena, channel->fields, field));
    }
    return SD_OK;
}

/* channel: "[" constant "]" "of" "{" type {"," type} "}" */
static sd_status parse_channel(pml_parser *p, const pml_channel_type **out) {
    pml_channel_type *channel;
    SD_TRY(SD_NEW(p->arena, channel, 1));
    *out = channel;
    SD_TRY(sd_expect(&p->tokens, "["));
    SD_TRY(sd_pml_parse_number(p, "a channel's capacity", 0, PML_MAX_CAPACITY, &channel->capacity));
    SD_TRY(sd_expect(&p->tokens, "]"));
    SD_TRY(sd_expect(&p->tokens, "of"));
    SD_TRY(sd_expect(&p->tokens, "{"));
    do {
        pml_declaration field;
        pml_mtypes *mtypes;
        SD_TRY(parse_type(p, &field, &mtypes));
        if (!field.record && !field.scalar.bits)
            return pml_refuse(p, field.type.first, "a message cannot have an unsigned field");
        if (channel->fields.count + cells_of(&field) > PML_MAX_FIELDS)
            return pml_refuse(p, field.type.first, "a message has at most %s fields", sd_grouped(PML_MAX_FIELDS).text);
        SD_TRY(add_fields(p, &field, channel));
    } while (sd_accept(&p->tokens, ","));
    if (channel->fields.count == 1) /* Spin keeps a lone bit in a byte */
        channel->fields.at[0].bits = SD_MAX(channel->fields.at[0].bits, 8);
    sd_accept(&p->tokens, ";");
    return sd_expect(&p->tokens, "}");
}

/* ---- Declarators ---- */

/* initial: channel | "{" expression {"," expression} "}" | expression */
static sd_status parse_initial(pml_parser *p, pml_declaration *d) {
    const sd_token *first = pml_next(p);
    if (d->record)
        return pml_refuse(p, first, "a record cannot be given a value; its fields can, in the typedef");
    if (pml_sees(p, "[") && !d->scalar.is_channel)
        return pml_refuse(p, first, "only a 'chan' can be given a channel");
    if (pml_sees(p, "["))
        return parse_channel(p, &d->channel);
    d->is_list = sd_accept(&p->tokens, "{");
    do {
        const pml_expr *value;
        SD_TRY(sd_pml_parse_expression(p, &value));
        SD_TRY(SD_PUSH(p->arena, d->initial, value));
    } while (d->is_list && sd_accept(&p->tokens, ","));
    if (d->is_list && !d->length)
        return pml_refuse(p, first, "'%s' is not an array", d->name->text);
    if (!d->is_list)
        return SD_OK;
    sd_accept(&p->tokens, ";");
    return sd_expect(&p->tokens, "}");
}

/* count: constant | NAME. As in Spin, a variable stands for the number that it starts with, or else for the least. */
sd_status sd_pml_parse_count(pml_parser *p, const char *what, int32_t low, int32_t high, uint32_t *out) {
    const pml_variable *variable = sd_pml_meaning(p, pml_next(p)).variable;
    if (!variable || !sd_token_is(pml_next(p) + 1, "]"))
        return sd_pml_parse_number(p, what, low, high, out);
    const pml_exprs *initial = &variable->declaration.initial;
    int32_t value = initial->count && initial->at[0]->kind == PML_CONSTANT ? initial->at[0]->value : low;
    if (value > high)
        return pml_refuse(p, pml_next(p), "%s must be at most %s, not %d", what, sd_grouped((uint64_t)high).text,
                          value);
    *out = (uint32_t)SD_MAX(value, low);
    p->tokens.next++;
    return SD_OK;
}

/* declarator: NAME ["[" count "]" | ":" constant] ["=" initial] */
static sd_status parse_declarator(pml_parser *p, pml_declaration *d) {
    SD_TRY(sd_expect_name(&p->tokens, "a name to declare", &d->name));
    if (!d->record && !d->scalar.bits) {
        uint32_t bits;
        SD_TRY(sd_expect(&p->tokens, ":"));
        SD_TRY(sd_pml_parse_number(p, "the width of an unsigned", 1, 32, &bits));
        d->scalar.bits = (uint8_t)bits;
    } else if (sd_accept(&p->tokens, "[")) {
        SD_TRY(sd_pml_parse_count(p, "an array's length", 1, PML_MAX_CELLS, &d->length));
        SD_TRY(sd_expect(&p->tokens, "]"));
        d->scalar.bits = SD_MAX(d->scalar.bits, 8); /* as in Spin, the cells of an array of bits are bytes */
    }
    if (sd_accept(&p->tokens, "="))
        SD_TRY(parse_initial(p, d));
    d->text = pml_read_since(p, d->name + 1);
    return SD_OK;
}

/* ---- Variables ---- */

/* `leaf` has the path, name and cells of what lies around the declaration. */
static sd_status add_leaves(pml_parser *p, pml_variable *variable, pml_frame *frame, pml_leaf leaf,
                            const pml_declaration *d) {
    const pml_leaf outer = leaf;
    leaf.path.at = NULL;
    leaf.path.count = leaf.path.capacity = 0;
    for (size_t i = 0; i <= outer.path.count; i++)
        SD_TRY(SD_PUSH(p->arena, leaf.path, i < outer.path.count ? outer.path.at[i] : d));
    leaf.cell_count *= SD_MAX(d->length, 1);
    if (outer.path.count)
        SD_TRY(sd_format(p->arena, &leaf.name, "%s.%s", outer.name, d->name->text));
    for (size_t f = 0; d->record && f < d->record->fields.count; f++)
        SD_TRY(add_leaves(p, variable, frame, leaf, &d->record->fields.at[f]));
    if (d->record)
        return SD_OK;
    leaf.number = (uint32_t)frame->leaves.count;
    variable->leaves[variable->leaf_count] = leaf;
    return SD_PUSH(p->arena, frame->leaves, &variable->leaves[variable->leaf_count++]);
}

static sd_status name_variable(pml_parser *p, const pml_frame *frame, pml_variable *variable) {
    uint32_t count = 1;
    variable->name = variable->declaration.name->text;
    for (size_t i = 0; variable->owner && i < frame->variables.count; i++)
        count += strcmp(frame->variables.at[i]->declaration.name->text, variable->name) == 0;
    return count == 1 ? SD_OK : sd_format(p->arena, &variable->name, "%s'%u", variable->name, count);
}

sd_status sd_pml_add_variable(pml_parser *p, pml_declaration declaration, pml_variable **out) {
    pml_frame *frame = p->process ? &p->process->frame : &p->program->globals;
    pml_variable *variable;
    if (frame->cell_count + cells_of(&declaration) > PML_MAX_CELLS || frame->variables.count == PML_MAX_VARIABLES)
        return pml_refuse(p, declaration.name, "a process, or the model, has at most %s variables of %s cells in all",
                          sd_grouped(PML_MAX_VARIABLES).text, sd_grouped(PML_MAX_CELLS).text);
    frame->cell_count += (uint32_t)cells_of(&declaration);
    SD_TRY(SD_NEW(p->arena, variable, 1));
    *out = variable;
    *variable = (pml_variable){declaration, .owner = p->process, .number = (uint32_t)p->program->variables.count};
    SD_TRY(name_variable(p, frame, variable));
    SD_TRY(SD_NEW(p->arena, variable->leaves, leaves_of(&declaration)));
    SD_TRY(add_leaves(p, variable, frame, (pml_leaf){variable, .name = variable->name, .cell_count = 1},
                      &variable->declaration));
    SD_TRY(SD_PUSH(p->arena, frame->variables, variable));
    SD_TRY(SD_PUSH(p->arena, p->program->variables, variable));
    return sd_pml_declare(p, declaration.name, !p->process, (pml_meaning){.variable = variable});
}

/* declaration: ["hidden" | "show" | "local"] type (declarator {"," declarator} | mtypes) */
sd_status sd_pml_parse_declaration(pml_parser *p, pml_variables *out) {
    bool is_hidden = pml_sees(p, "hidden") && !p->process;
    pml_declaration type;
    pml_mtypes *mtypes;
    p->tokens.next += sees_visibility(p);
    SD_TRY(parse_type(p, &type, &mtypes));
    if (mtypes && (pml_sees(p, "=") || pml_sees(p, "{")))
        return parse_mtypes(p, mtypes);
    do {
        pml_declaration d = type;
        pml_variable *variable;
        SD_TRY(parse_declarator(p, &d));
        SD_TRY(sd_pml_add_variable(p, d, &variable));
        variable->is_hidden = is_hidden;
        SD_TRY(SD_PUSH(p->arena, *out, variable));
    } while (sd_accept(&p->tokens, ",") && !sd_pml_sees_declaration(p));
    return SD_OK;
}

/* ---- Records ---- */

static sd_status add_field(pml_parser *p, pml_record *record, pml_declaration field) {
    for (size_t i = 0; i < record->fields.count; i++)
        if (strcmp(record->fields.at[i].name->text, field.name->text) == 0)
            return pml_refuse(p, field.name, "%s already has a field '%s'", record->name->text, field.name->text);
    record->depth = SD_MAX(record->depth, field.record ? field.record->depth + 1 : 1);
    if (record->cell_count + cells_of(&field) > PML_MAX_CELLS ||
        record->leaf_count + leaves_of(&field) > PML_MAX_VARIABLES)
        return pml_refuse(p, field.name, "a record has at most %s fields of %s cells in all",
                          sd_grouped(PML_MAX_VARIABLES).text, sd_grouped(PML_MAX_CELLS).text);
    if (record->depth > DEEPEST_RECORD)
        return pml_refuse(p, field.name, "records are nested more than %d deep", DEEPEST_RECORD);
    field.first_leaf = record->leaf_count;
    record->leaf_count += leaves_of(&field);
    record->cell_count += (uint32_t)cells_of(&field);
    return SD_PUSH(p->arena, record->fields, field);
}

/* typedef: "typedef" NAME "{" {type declarator {"," declarator} [";"]} "}" */
sd_status sd_pml_parse_typedef(pml_parser *p) {
    pml_record *record;
    SD_TRY(SD_NEW(p->arena, record, 1));
    p->tokens.next++;
    SD_TRY(sd_expect_name(&p->tokens, "a record's name", &record->name));
    SD_TRY(sd_expect(&p->tokens, "{"));
    do {
        pml_declaration type;
        pml_mtypes *mtypes;
        p->tokens.next += sees_visibility(p);
        SD_TRY(parse_type(p, &type, &mtypes));
        do {
            pml_declaration field = type;
            SD_TRY(parse_declarator(p, &field));
            SD_TRY(add_field(p, record, field));
        } while (sd_accept(&p->tokens, ","));
        while (sd_accept(&p->tokens, ";")) {
        }
    } while (!sd_accept(&p->tokens, "}"));
    record->text = pml_read_since(p, record->name + 1);
    SD_TRY(SD_PUSH(p->arena, p->program->records, record));
    return sd_pml_declare(p, record->name, true, (pml_meaning){.record = record});
}
