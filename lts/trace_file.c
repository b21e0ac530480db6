#include "lts/trace_file.h"

#include "base/intern.h"
#include "base/text.h"

static const char escaped[] = "\\\"\n\r\t", escapes[] = "\\\"nrt", PROCESS[] = "# process: ";

static const char *after_spaces(const char *at) {
    while (*at != '\n' && sd_blank_size(at))
        at += sd_blank_size(at);
    return at;
}

/* The bytes of a label without quotes: up to the blanks before a comment or the end of the line. */
static size_t bare_length(const char *label) {
    const char *at = label;
    for (const char *next;
         (next = after_spaces(at)), *next && *next != '\n' && (*next != '#' || (next == at && at > label));)
        at = next + 1;
    return (size_t)(at - label);
}

/* ---- Reading ---- */

typedef struct {
    const sd_source *source;
    const char *at;
    sd_text label;
    sd_error *err;
} reader;

static sd_status refuse(const reader *r, const char *cause) {
    return sd_fail_at(r->err, SD_BAD_INPUT, sd_source_span(r->source, (size_t)(r->at - r->source->text)), "%s", cause);
}

static sd_status read_quoted(reader *r) {
    for (r->at++; *r->at != '"'; r->at++) {
        if (!*r->at || *r->at == '\n')
            return refuse(r, "the label's closing quote is missing");
        const char *escape = *r->at == '\\' && r->at[1] ? strchr(escapes, r->at[1]) : NULL;
        if (*r->at == '\\' && !escape)
            return refuse(r, "between quotes, a backslash comes only before \\, \", n, r or t");
        sd_text_append(&r->label, escape ? &escaped[escape - escapes] : r->at, 1);
        r->at += escape != NULL;
    }
    r->at = after_spaces(r->at + 1);
    return bare_length(r->at) ? refuse(r, "a line has one label, and nothing but a comment follows its closing quote")
                              : SD_OK;
}

static sd_status read_label(reader *r, const char **out) {
    sd_text_cut(&r->label, 0);
    if (*r->at == '"')
        SD_TRY(read_quoted(r));
    else
        sd_text_append(&r->label, r->at, bare_length(r->at));
    return sd_text_finish(&r->label, out);
}

sd_status sd_read_traces(sd_arena *arena, const sd_source *source, sd_label_traces *out, sd_error *err) {
    SD_SCRATCH(scratch);
    reader r = {source, source->text, {.arena = &scratch}, err};
    sd_interner labels = {.arena = arena};
    sd_label_trace trace = {.loop = SD_NONE};
    *out = (sd_label_traces){0};
    for (uint32_t line = 1, id;; line++) {
        const char *label = SD_TAU;
        r.at = after_spaces(r.at);
        if (!*r.at || *r.at == '\n') {
            SD_TRY(trace.labels.count ? SD_PUSH(arena, *out, trace) : SD_OK);
            trace = (sd_label_trace){.loop = SD_NONE};
        } else if (sd_starts_with(r.at, PROCESS)) {
            const char *name = after_spaces(r.at + strlen(PROCESS));
            SD_TRY(sd_format(arena, &trace.process, "%.*s", (int)bare_length(name), name));
        } else if (*r.at != '#') {
            SD_TRY(read_label(&r, &label));
        }
        if (!*r.at && !trace.labels.count && !strcmp(label, SD_TAU))
            break;
        if (strcmp(label, SD_TAU) != 0) {
            SD_TRY(sd_intern_text(&labels, label, &id));
            SD_TRY(SD_PUSH(arena, trace.labels, sd_interned(&labels, id)));
            SD_TRY(SD_PUSH(arena, trace.lines, line));
        }
        r.at += strcspn(r.at, "\n");
        r.at += *r.at == '\n';
    }
    return out->count ? SD_OK : sd_fail(err, SD_BAD_INPUT, source->name, "there is no trace in this file");
}

/* ---- Writing ---- */

static void write_escaped(const char *text, const char *special, FILE *file) {
    for (; *text; text++)
        if (strchr(special, *text))
            fprintf(file, "\\%c", escapes[strchr(escaped, *text) - escaped]);
        else
            fputc(*text, file);
}

static void write_comment(const char *text, FILE *file) {
    fputs("# ", file);
    write_escaped(text, "\n\r", file);
    fputc('\n', file);
}

static void write_label(const char *label, FILE *file) {
    bool is_bare =
        *label && *label != '"' && !sd_blank_size(label) && !label[bare_length(label)] && !strchr(label, '\r');
    fputs(is_bare ? "" : "\"", file);
    write_escaped(label, is_bare ? "" : escaped, file);
    fputs(is_bare ? "\n" : "\"\n", file);
}

void sd_write_traces(const sd_label_traces *traces, const char *heading, FILE *file) {
    write_comment(heading, file);
    for (const sd_label_trace *trace = traces->at; trace != traces->at + traces->count; trace++) {
        fputc('\n', file);
        if (trace->about)
            write_comment(trace->about, file);
        if (trace->process && !strpbrk(trace->process, "\n\r"))
            fprintf(file, "%s%s\n", PROCESS, trace->process);
        for (size_t i = 0; i <= trace->labels.count; i++) {
            if (i == trace->loop)
                write_comment(
                    i < trace->labels.count ? "The rest repeats for ever." : "Internal steps follow for ever.", file);
            if (i < trace->labels.count)
                write_label(trace->labels.at[i], file);
        }
    }
}

sd_status sd_add_label_trace(sd_arena *arena, sd_label_traces *traces, const sd_trace *path, const char *process,
                             const char *about) {
    sd_label_trace trace = {.about = about, .process = process, .loop = SD_NONE};
    for (uint32_t i = 0; i < path->count; i++) {
        const char *label = sd_shown_label(&path->steps[i]);
        if (i == path->loop)
            trace.loop = (uint32_t)trace.labels.count;
        if (strcmp(label, SD_TAU) != 0)
            SD_TRY(SD_PUSH(arena, trace.labels, label));
    }
    return trace.labels.count ? SD_PUSH(arena, *traces, trace) : SD_OK;
}
