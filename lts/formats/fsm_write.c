#include "lts/formats/fsm_write.h"

#include "base/text.h"
#include "lts/formats/lines.h"

#include <ctype.h>

static bool fits_name(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

static bool fits_value(char c) {
    return c != '"' && c != '\n';
}

static bool fits(const char *text, bool (*is_allowed)(char)) {
    while (text && *text && is_allowed(*text))
        text++;
    return !text || !*text;
}

static void write_escaped(const char *text, bool (*is_allowed)(char), FILE *file) {
    for (; text && *text; text++)
        if (is_allowed(*text) && *text != SD_FSM_ESCAPE)
            fputc(*text, file);
        else
            fprintf(file, "%c%02X", SD_FSM_ESCAPE, (unsigned char)*text);
}

/* "HL[0]" reads "HL_0", and "@1" reads "_1". */
static void write_identifier(const char *name, FILE *file) {
    if (!*name || sd_is_digit(*name))
        fputc('_', file);
    for (const char *at = name; *at; at++)
        if (fits_name(*at) || at == name || fits_name(at[1]))
            fputc(fits_name(*at) ? *at : '_', file);
}

static void write_parameter(const sd_attribute *attribute, FILE *file) {
    bool is_plain = *attribute->name && !sd_is_digit(*attribute->name) && fits(attribute->name, fits_name);
    for (uint32_t v = 0; v < attribute->value_count; v++)
        is_plain &= fits(attribute->values[v].text, fits_value);
    write_identifier(attribute->name, file);
    fprintf(file, "(%u) " SD_FSM_SORT "%s", attribute->value_count, sd_attribute_kind_name(attribute->kind));
    if (!is_plain) {
        fputc('_', file);
        write_escaped(attribute->name, fits_name, file);
    }
    for (uint32_t v = 0; v < attribute->value_count; v++) {
        const char *text = attribute->values[v].text;
        fputs(" \"", file);
        if (is_plain)
            fputs(text ? text : "", file);
        else
            write_escaped(text, fits_value, file);
        fputc('"', file);
    }
    fputc('\n', file);
}

sd_status sd_fsm_write(const sd_lts *lts, FILE *file, sd_error *err) {
    (void)err;
    for (uint32_t a = 0; a < lts->attribute_count; a++)
        write_parameter(&lts->attributes[a], file);
    sd_line_writer writer = {.file = file};
    /* Without a line for each state, those that no transition mentions would be lost. */
    sd_write_text(&writer, lts->attribute_count ? "---\n" : "node_nr(0)\n---\n");
    for (uint32_t s = 0; s < lts->state_count; s++) {
        sd_write_number(&writer, lts->attribute_count ? sd_cell(&lts->attributes[0], s) : s + 1);
        for (uint32_t a = 1; a < lts->attribute_count; a++) {
            sd_write_char(&writer, ' ');
            sd_write_number(&writer, sd_cell(&lts->attributes[a], s));
        }
        sd_write_char(&writer, '\n');
    }
    sd_write_text(&writer, "---\n");
    for (uint32_t s = 0; s < lts->state_count; s++) {
        for (SD_EACH_EDGE(e, lts, s)) {
            sd_write_number(&writer, s + 1);
            sd_write_char(&writer, ' ');
            sd_write_number(&writer, lts->edges[e].target + 1);
            sd_write_text(&writer, " \"");
            sd_write_text(&writer, lts->labels[lts->edges[e].label]);
            sd_write_text(&writer, "\"\n");
        }
    }
    sd_writer_flush(&writer);
    if (lts->initial)
        fprintf(file, "---\n%u\n", lts->initial + 1);
    return SD_OK;
}
