/* Tries to get an edit past a gate. Each file in mutants/ has a gate, a model, edits that a reviewer would want to hear
 * of, and edits that mean nothing. Each mutant is also laid out anew, at random. */
#include "base/hash.h"
#include "base/text.h"
#include "tests/support/diffs.h"

enum { EDITS = 20 }; /* of each kind, in each file */

static const char *const files[] = {"processes.csp", "properties.csp", "claims.dve",  "values.dve",
                                    "fix.dve",       "fairness.dve",   "language.dot"};

/* The file's parts have a blank line between them. */
typedef struct {
    const char *options, *model;
    const char *passing; /* what the headline has if the gate passes */
    sd_names heard;      /* "from=>to;;from=>to :: what the headline has" */
    sd_names harmless;
} subject;

static char *cut(char **rest, const char *separator) {
    char *part = *rest, *end = strstr(part, separator);
    *rest = end ? end + strlen(separator) : part + strlen(part);
    if (end)
        *end = '\0';
    return part;
}

static sd_names lines_of(char *text) {
    sd_names lines = {0};
    while (*text)
        assert_ok(SD_PUSH(arena, lines, cut(&text, "\n")));
    return lines;
}

static char *copy_of(const char *text) {
    return sd_copy_text(arena, text, strlen(text));
}

static subject read_subject(const char *file) {
    const char *path;
    assert_ok(sd_format(arena, &path, SOURCE_DIR "/tests/cli/mutants/%s.txt", file));
    char *rest = copy_of(read_file(path));
    subject s = {.options = cut(&rest, " :: ")};
    s.passing = cut(&rest, "\n\n");
    s.model = cut(&rest, "\n\n");
    s.heard = lines_of(cut(&rest, "\n\n"));
    s.harmless = lines_of(rest);
    ck_assert(s.heard.count == EDITS && s.harmless.count == EDITS);
    return s;
}

/* Shuffles the indented lines, and adds comments and blanks. */
static const char *laid_out(const char *model, sd_random *random) {
    static const char *const endings[] = {"\n", "\r\n", "\n\n", " // why not\n", " /* a; b */\n"};
    sd_names lines = lines_of(copy_of(model));
    sd_text text = {.arena = arena};
    for (uint32_t i = 0; i < lines.count; i++) {
        uint32_t other = i + sd_random_below(random, (uint32_t)lines.count - i);
        const char *line = lines.at[i];
        if (*line == ' ' && *lines.at[other] == ' ') {
            line = lines.at[other];
            lines.at[other] = lines.at[i];
        }
        for (bool quoted = false; *line; quoted ^= *line++ == '"')
            sd_text_printf(&text, "%c%s", *line, *line == ' ' && !quoted && !sd_random_below(random, 8) ? "\t " : "");
        sd_text_add(&text, endings[sd_random_below(random, SD_LENGTH(endings))]);
    }
    assert_ok(sd_text_finish(&text, &model));
    return model;
}

static void assert_gate(const subject *s, const char *edit, int code, const char *headline, uint64_t seed) {
    write_file("old", s->model);
    write_file("new", laid_out(edited(s->model, edit), &(sd_random){seed}));
    outcome run = shell("specdiff diff old new %s --json", s->options);
    char *rest = copy_of(run.out);
    cut(&rest, "\"headline\": ");
    const char *found = cut(&rest, "\",");
    ck_assert_msg(run.code == code && strstr(found, headline), "%s: exit %d, %.300s%.300s", edit, run.code, found,
                  run.err);
}

TEST_LOOP(a_gate_stops_an_edit_that_matters, SD_LENGTH(files) * EDITS) {
    subject s = read_subject(files[_i / EDITS]);
    char *headline = copy_of(s.heard.at[_i % EDITS]);
    const char *edit = cut(&headline, " :: ");
    ck_assert_str_ne(headline, "");
    assert_gate(&s, edit, 1, headline, (uint64_t)_i);
}

TEST_LOOP(a_gate_passes_an_edit_that_means_nothing, SD_LENGTH(files) * EDITS) {
    subject s = read_subject(files[_i / EDITS]);
    assert_gate(&s, s.harmless.at[_i % EDITS], 0, s.passing, (uint64_t)_i);
}
