#include "lang/foreign.h"

#include "base/text.h"

#include <unistd.h>

typedef struct {
    const char *extensions[2];
    bool is_text;
    const char *what, *advice;
    const char *command; /* @ stands for the file, and # for that less its extension; may be NULL */
} foreign_kind;

#define CADP_TO_AUT " generator #.bcg && bcg_io #.bcg #.aut"
#define LTSA "in LTSA, compose it, select the process in the Transitions tab, and save an .aut file with File > Export"

static const foreign_kind cspm = {
    {".cspm", ".fdr"},
    true,
    "CSPm",
    "FDR's command line writes no LTS file. The tool cspm (CSPM-cspm on Hackage) writes that of MAIN, but marks no\n"
    "initial state, so add a line `__start0 -> STATE` to the graph:",
    "cspm lts @ --dotOut #.dot"};

static const foreign_kind *const kinds[] = {
    &(const foreign_kind){{".mcrl2"},
                          true,
                          "an mCRL2 specification",
                          "export it with mCRL2:",
                          "mcrl22lps @ #.lps && lps2lts #.lps #.fsm"},
    &(const foreign_kind){{".lps"}, false, "a linear process of mCRL2", "export it with mCRL2:", "lps2lts @ #.fsm"},
    &(const foreign_kind){
        {".lts"}, false, "an LTS in mCRL2's binary format", "convert it with mCRL2:", "ltsconvert @ #.aut"},
    &(const foreign_kind){{".lnt"}, true, "an LNT specification", "export it with CADP:", "lnt.open @" CADP_TO_AUT},
    &(const foreign_kind){
        {".lotos"}, true, "a LOTOS specification", "export it with CADP:", "lotos.open @" CADP_TO_AUT},
    &(const foreign_kind){{".bcg"}, false, "an LTS in CADP's binary format", "convert it with CADP:", "bcg_io @ #.aut"},
    &(const foreign_kind){{".lts", ".fsp"}, true, "an FSP specification", LTSA, NULL},
    &(const foreign_kind){
        {".smv"},
        true,
        "an SMV model",
        "NuSMV has no command that writes an LTS file: its dump_fsm draws decision diagrams, not states",
        NULL},
    &cspm,
};

/* Whether a name is that of a file, and means nothing else to a shell or a tool. */
static bool can_be_pasted(const char *path) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./";
    return *path != '-' && !path[strspn(path, plain)] && strchr(sd_base_name(path), '.') && access(path, F_OK) == 0;
}

static void note_export(const foreign_kind *kind, const char *path, sd_error *err) {
    SD_SCRATCH(scratch);
    sd_text command = {.arena = &scratch};
    bool is_named = can_be_pasted(path);
    const char *stem = is_named ? path : "model", *extension = is_named ? strrchr(path, '.') : kind->extensions[0];
    int length = (int)(is_named ? (size_t)(extension - path) : strlen(stem));
    sd_error_note(err, "%s", kind->advice);
    for (const char *at = kind->command; at && *at; at++) {
        if (*at == '@' || *at == '#')
            sd_text_printf(&command, "%.*s%s", length, stem, *at == '@' ? extension : "");
        else
            sd_text_append(&command, at, 1);
    }
    if (command.length && !command.failed)
        sd_error_note(err, "  %s", command.at);
}

bool sd_refuse_foreign(const char *path, bool is_text, sd_error *err) {
    for (size_t k = 0; k < SD_LENGTH(kinds); k++) {
        for (size_t e = 0; e < SD_LENGTH(kinds[k]->extensions) && kinds[k]->extensions[e]; e++) {
            if (kinds[k]->is_text != is_text || !sd_has_extension(path, kinds[k]->extensions[e]))
                continue;
            sd_error_set(err, path, "this seems to be %s, which specdiff does not read", kinds[k]->what);
            note_export(kinds[k], path, err);
            return true;
        }
    }
    return false;
}

static bool resembles_cspm(const sd_source *source) {
    static const char *const starts[] = {"-- ",       "---",      "{-",           "datatype ",
                                         "nametype ", "subtype ", "transparent ", "include \""};
    for (const char *line = source->text; *(line = sd_after_blanks(line)); line = strchrnul(line, '\n')) {
        size_t length = strcspn(line, "\n");
        for (size_t i = 0; i < SD_LENGTH(starts); i++)
            if (sd_starts_with(line, starts[i]))
                return true;
        bool is_unended = !memchr(line, ';', length);
        if (is_unended && (sd_starts_with(line, "assert ") || memmem(line, length, "-> STOP", strlen("-> STOP"))))
            return true;
        if (is_unended && sd_starts_with(line, "channel ") &&
            (memchr(line, ':', length) || !sd_is_digit(line[length - 1])))
            return true;
    }
    return false;
}

void sd_note_if_cspm(const sd_source *source, sd_error *err) {
    if (!resembles_cspm(source))
        return;
    sd_error_note(err, "this looks like FDR's CSPm, but specdiff reads a .csp file as PAT's CSP#");
    note_export(&cspm, source->name, err);
}
