#include "lang/tla/config.h"

#include "base/locate.h"
#include "lang/tla/scan.h"

sd_status sd_tla_read_config(sd_arena *arena, const sd_source *specification, const char *module,
                             const sd_gen_options *options, const sd_source **out, sd_error *err) {
    if (options->config)
        return sd_source_fetch(arena, options->config, options->observer, out, err);
    const char *name = specification->name, *extension = strcasestr(sd_base_name(name), ".tla"), *paths[2];
    SD_TRY(sd_format(arena, &paths[1], "%s.cfg", module));
    SD_TRY(sd_source_beside(arena, name, paths[1], &paths[1]));
    paths[0] = paths[1];
    if (extension)
        SD_TRY(sd_format(arena, &paths[0], "%.*s.cfg", (int)(extension - name), name));
    for (size_t i = 0; i < SD_LENGTH(paths); i++) {
        sd_status status = sd_source_fetch(arena, paths[i], options->observer, out, err);
        if (status != SD_IO_ERROR)
            return status;
    }
    sd_error_set(err, specification->name, "TLC needs a configuration, and %s cannot be read", paths[0]);
    sd_error_note(err, "name one with --config FILE; or, if another module has the model, give that one");
    return SD_BAD_INPUT;
}

typedef struct {
    const char *keyword;
    bool is_dropped;
    const char *warning;
} statement;

#define CONSTRAINED \
    "only the states within this constraint are seen, and one that loses all its steps counts as a deadlock"

/* With SYMMETRY a step leads to some permutation of its target, and ALIAS replaces the variables in the dump. */
static const statement statements[] = {
    {"CONSTANT", false, NULL},
    {"CONSTANTS", false, NULL},
    {"INIT", false, NULL},
    {"NEXT", false, NULL},
    {"SPECIFICATION", false, NULL},
    {"CONSTRAINT", false, CONSTRAINED},
    {"CONSTRAINTS", false, CONSTRAINED},
    {"ACTION_CONSTRAINT", false, CONSTRAINED},
    {"ACTION_CONSTRAINTS", false, CONSTRAINED},
    {"VIEW", false, "states with the same view are one, which has the values of the first that TLC finds"},
    {"INVARIANT", true, NULL},
    {"INVARIANTS", true, NULL},
    {"PROPERTY", true, NULL},
    {"PROPERTIES", true, NULL},
    {"POSTCONDITION", true, NULL},
    {"POSTCONDITIONS", true, NULL},
    {"CHECK_DEADLOCK", true, NULL},
    {"SYMMETRY", true, NULL},
    {"ALIAS", true, NULL},
    {"_PERIODIC", true, NULL},
    {"_POSSIBLE", true, NULL},
    {"_RL_REWARD", true, NULL},
};

static const statement *statement_at(sd_tla_token token) {
    for (size_t i = 0; i < SD_LENGTH(statements); i++)
        if (sd_tla_token_is(token, statements[i].keyword))
            return &statements[i];
    return NULL;
}

sd_status sd_tla_config_for_dump(sd_arena *arena, const sd_source *config, const sd_observer *observer,
                                 const char **out) {
    char *text = sd_copy_text(arena, config->text, config->length);
    if (!text)
        return SD_NO_MEMORY;
    bool drops = false;
    for (sd_tla_token token = sd_tla_scan(config->text); token.length; token = sd_tla_next(token)) {
        const statement *begun = statement_at(token);
        size_t offset = (size_t)(token.at - config->text);
        drops = begun ? begun->is_dropped : drops;
        if (drops)
            memset(text + offset, ' ', token.length);
        if (begun && begun->warning && sd_tla_is_word(sd_tla_next(token)) && !statement_at(sd_tla_next(token))) {
            sd_error warning;
            sd_error_at(&warning, sd_source_span(config, offset), "%s", begun->warning);
            sd_warn(observer, SD_WARN_ABSTRACTION, &warning);
        }
    }
    *out = text;
    return SD_OK;
}
