#include "compare/versions/files.h"

#include "check/property/problem.h"
#include "lts/parts.h"

typedef SD_VEC(sd_value) values;

static sd_status add_values(sd_arena *arena, const sd_attribute *attribute, values *out) {
    for (uint32_t v = 0; v < attribute->value_count; v++)
        SD_TRY(SD_PUSH(arena, *out, attribute->values[v]));
    return SD_OK;
}

static sd_status add_locations(sd_arena *arena, const sd_syntax *syntax, const char *process, values *out) {
    for (const sd_construct *c = syntax->constructs; c != syntax->constructs + syntax->graph->state_count; c++)
        if (c->role == SD_ROLE_LOCATION && strcmp(syntax->constructs[c->owner].name, process) == 0)
            SD_TRY(SD_PUSH(arena, *out, sd_value_of_text(c->name)));
    return SD_OK;
}

/* A file knows only the values that it has, and takes any other name for a mistake. */
static sd_status add_values_of(sd_arena *arena, const sd_texts *texts, uint32_t side, sd_attribute *attribute) {
    const sd_lts *lts = texts->inputs[side].lts;
    values all = {0};
    SD_TRY(add_values(arena, attribute, &all));
    const sd_attribute *same = lts ? sd_lts_attribute(lts, attribute->name) : NULL;
    if (same)
        SD_TRY(add_values(arena, same, &all));
    if (!lts && texts->model[side]->syntax)
        SD_TRY(add_locations(arena, texts->model[side]->syntax, attribute->name, &all));
    attribute->values = all.at;
    attribute->value_count = (uint32_t)all.count;
    return SD_OK;
}

/* False if the input cannot read the property; checking it there says why. */
static bool read_property(sd_arena *arena, const sd_input *input, sd_gen_options gen, sd_selected selected,
                          sd_problems *out) {
    sd_check_options options = {.selection = &(sd_selection){{&selected, 1, 1}}};
    sd_error ignored = {0};
    gen.por = SD_POR_NONE;
    return sd_problems_new(arena, input, &gen, &options, out, &ignored) == SD_OK;
}

/* A file takes a name that it does not know for a label, which then never holds. */
static sd_status refuse_misreading(const sd_texts *texts, uint32_t side, const sd_input *file, sd_selected selected,
                                   sd_error *err) {
    SD_SCRATCH(scratch);
    sd_problems own = {0}, other = {0};
    if (!selected.property.argument || !read_property(&scratch, file, texts->options.gen[side], selected, &own) ||
        !read_property(&scratch, &texts->inputs[!side], texts->options.gen[!side], selected, &other))
        return SD_OK;
    for (uint32_t a = 0; a < SD_MIN(own.at->atom_count, other.at->atom_count); a++)
        if (own.at->atoms[a].event && !other.at->atoms[a].event)
            return sd_fail(err, SD_BAD_INPUT, file->name, "its states do not say whether '%s' holds, as those of %s do",
                           own.at->atoms[a].event, texts->inputs[!side].name);
    return SD_OK;
}

sd_status sd_prepare_file(sd_arena *arena, const sd_texts *texts, uint32_t side, const sd_selection *selection,
                          sd_input *out, sd_error *err) {
    sd_lts *copy;
    sd_attribute *attributes;
    *out = texts->inputs[side];
    SD_TRY(sd_lts_copy(arena, out->lts, &copy));
    if (texts->inputs[!side].lts)
        SD_TRY(sd_add_missing_parts(arena, texts->inputs[!side].lts, copy));
    SD_TRY(sd_lts_copy_attributes(arena, copy, 0, &attributes));
    for (uint32_t a = 0; a < copy->attribute_count; a++)
        SD_TRY(add_values_of(arena, texts, !side, &attributes[a]));
    out->lts = copy;
    for (size_t i = 0; i < selection->properties.count; i++)
        SD_TRY(refuse_misreading(texts, side, out, selection->properties.at[i], err));
    return SD_OK;
}
