#include "cli/parse.h"

#include "base/team.h"
#include "cli/options.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* An option as it was given. */
typedef struct {
    const sd_option *option;
    const char *value;
    uint32_t side; /* SD_SIDES: both */
} setting;

typedef SD_VEC(setting) settings;

#define REFUSE(err, ...) sd_fail(err, SD_BAD_INPUT, NULL, __VA_ARGS__)

static sd_status parse_number(const sd_option *option, const char *text, uint64_t *out, sd_error *err) {
    static const char units[] = "KMGT";
    char *end;
    errno = 0;
    *out = strtoull(text, &end, 10);
    bool good = isdigit((unsigned char)text[0]) && !errno && (*out || option->type == SD_NUMBER);
    const char *unit = option->type == SD_BYTES && *end ? strchr(units, toupper((unsigned char)*end)) : NULL;
    if (unit) {
        good &= !__builtin_mul_overflow(*out, (uint64_t)1 << 10 * (unit - units + 1), out);
        end += end[1] == 'i' ? 2 : 1;
        end += toupper((unsigned char)*end) == 'B';
    }
    if (good && !*end)
        return SD_OK;
    return REFUSE(err, "--%s needs %s, not '%s'", option->name,
                  option->type == SD_BYTES      ? "a size such as 500M or 4G"
                  : option->type == SD_POSITIVE ? "a whole number from 1 up"
                                                : "a whole number",
                  text);
}

static sd_status parse_choice(const sd_option *option, const char *text, unsigned *out, sd_error *err) {
    SD_SCRATCH(scratch);
    char *rest = sd_copy_text(&scratch, option->value, strlen(option->value));
    if (!rest)
        return SD_NO_MEMORY;
    sd_suggestion suggestion = {.typed = text};
    for (*out = option->first; rest; ++*out) {
        const char *word = strsep(&rest, "|");
        if (strcmp(word, text) == 0)
            return SD_OK;
        sd_suggest(&suggestion, word);
    }
    sd_error_set(err, NULL, "--%s takes %s, not '%s'", option->name, option->value, text);
    sd_error_suggest(err, &suggestion);
    return SD_BAD_INPUT;
}

static sd_status set(sd_arena *arena, void *record, const setting *given, sd_error *err) {
    void *field = (char *)record + given->option->offset;
    switch (given->option->type) {
    case SD_FLAG:
        *(bool *)field = true;
        return SD_OK;
    case SD_STRING:
        *(const char **)field = given->value;
        return SD_OK;
    case SD_LIST:
        return SD_PUSH(arena, *(sd_names *)field, given->value);
    case SD_PROPERTY:
        return SD_PUSH(arena, *(sd_asked_list *)field, (sd_asked){given->option->first, given->value});
    case SD_CHOICE:
        return parse_choice(given->option, given->value, field, err);
    default:
        return parse_number(given->option, given->value, field, err);
    }
}

static sd_status refuse_option(const sd_command *command, const char *word, const char *name, sd_error *err) {
    sd_suggestion suggestion = {.typed = name};
    for (const sd_option *option = sd_options; option->name; option++)
        if (sd_takes(command, option))
            sd_suggest(&suggestion, option->name);
    sd_error_set(err, NULL, "`%s` has no option %.*s", command->name, (int)strcspn(word, "="), word);
    if (suggestion.best)
        sd_error_note(err, "did you mean --%s?", suggestion.best);
    sd_error_note(err, "`specdiff %s --help` lists them", command->name);
    return SD_BAD_INPUT;
}

/* Fills in the option, its side and a value that is part of the word. */
static sd_status find_option(sd_arena *arena, const sd_command *command, const char *word, setting *out,
                             sd_error *err) {
    bool is_long = word[1] == '-';
    const char *name = word + 1 + is_long;
    *out = (setting){.side = SD_SIDES};
    for (uint32_t side = 0; side < SD_SIDES && is_long && command->groups & SD_FOR_SIDES; side++) {
        size_t length = strlen(sd_side_name(side));
        if (sd_starts_with(name, sd_side_name(side)) && name[length] == '-') {
            out->side = side;
            name += length + 1;
            break;
        }
    }
    const char *end = is_long ? name + strcspn(name, "=") : name + 1;
    out->value = *end ? end + is_long : NULL;
    if (is_long && !(name = sd_copy_text(arena, name, (size_t)(end - name))))
        return SD_NO_MEMORY;
    for (const sd_option *option = sd_options; option->name; option++) {
        bool named = is_long ? strcmp(option->name, name) == 0 : option->letter == name[0];
        if (named && sd_takes(command, option) && (out->side == SD_SIDES || option->groups & SD_FOR_MODELS)) {
            out->option = option;
            return SD_OK;
        }
    }
    return refuse_option(command, word, name, err);
}

static sd_status read_words(sd_arena *arena, const char *const *words, sd_request *request, settings *out,
                            sd_error *err) {
    for (bool options_ended = false; *words; words++) {
        const char *word = *words;
        if (options_ended || word[0] != '-' || !word[1]) {
            SD_TRY(SD_PUSH(arena, request->arguments, word));
            continue;
        }
        options_ended = strcmp(word, "--") == 0;
        if (options_ended)
            continue;
        setting given;
        SD_TRY(find_option(arena, request->command, word, &given, err));
        if (!given.option->value && given.value)
            return REFUSE(err, "--%s takes no value", given.option->name);
        if (given.option->value && !given.value) {
            given.value = given.option->bare ? given.option->bare : *++words;
            if (!given.value)
                return REFUSE(err, "%s needs a value: %s", word, given.option->value);
        }
        SD_TRY(SD_PUSH(arena, *out, given));
    }
    return SD_OK;
}

/* Options for one side are applied last, so they override those for both wherever they stand. */
static sd_status apply(sd_arena *arena, const settings *given, sd_request *request, sd_error *err) {
    for (int sided = 0; sided < 2; sided++) {
        for (const setting *s = given->at; s != given->at + given->count; s++) {
            if ((s->side != SD_SIDES) != sided)
                continue;
            request->compare.one_sided |= sided;
            if (!(s->option->groups & SD_FOR_MODELS))
                SD_TRY(set(arena, request, s, err));
            for (uint32_t side = 0; side < SD_SIDES && s->option->groups & SD_FOR_MODELS; side++)
                if (!sided || s->side == side)
                    SD_TRY(set(arena, &request->compare.gen[side], s, err));
        }
    }
    return SD_OK;
}

/* Checks the request as a whole, and fills in the fields that depend on several options. */
static sd_status complete_request(sd_arena *arena, sd_request *request, sd_error *err) {
    sd_compare_options *compare = &request->compare;
    compare->check = compare->checking.asked.count || compare->strict;
    if (compare->by && !compare->includes)
        return REFUSE(err, "--by needs --includes old or --includes new");
    if (compare->checking.fair && !compare->check && request->command->groups & SD_FOR_COMPARING)
        return REFUSE(err, "--fair applies to properties: give --check or --ltl too");
    if (request->json) {
        request->format = SD_AS_JSON;
        request->rows = SD_AS_JSON_ROWS;
    }
    request->json = request->format == SD_AS_JSON;
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        uint64_t threads = compare->gen[side].threads;
        compare->gen[side].threads = threads ? SD_MIN(threads, SD_MAX_THREADS) : sd_processor_count();
        for (size_t i = 0; i < compare->checking.asked.count; i++)
            if (compare->checking.asked.at[i].argument)
                SD_TRY(SD_PUSH(arena, compare->gen[side].properties, compare->checking.asked.at[i].argument));
    }
    /* The commands that take no --engine need whole LTSs. */
    if (!(request->command->groups & SD_FOR_ENGINES))
        compare->gen[SD_OLD].engine = SD_ENGINE_EXPLICIT;
    compare->gen[SD_NEW].engine = compare->gen[SD_OLD].engine;
    if (sd_is_prover(compare->gen[SD_OLD].engine) && request->command->run != sd_run_check) {
        sd_error_set(err, NULL, "--engine %s visits no states, so only `check` takes it",
                     sd_engine_name(compare->gen[SD_OLD].engine));
        sd_error_note(err, "without --engine, the properties of a diff get such a proof where they need one");
        return SD_BAD_INPUT;
    }
    compare->diff.threads = (uint32_t)compare->gen[SD_OLD].threads;
    compare->diff.seed = compare->gen[SD_OLD].seed;

    const sd_command *command = request->command;
    if (request->help || (request->arguments.count >= command->least && request->arguments.count <= command->most))
        return SD_OK;
    if (request->arguments.count < command->least)
        sd_error_set(err, NULL, "an argument is missing");
    else
        sd_error_set(err, NULL, "'%s' is an argument too many", request->arguments.at[command->most]);
    sd_error_note(err, "usage: specdiff %s %s [OPTION]...", command->name, command->usage);
    return SD_BAD_INPUT;
}

static sd_status quote_words(sd_arena *arena, const char *const *words, const char **out) {
    sd_text text = {.arena = arena};
    for (; *words; words++) {
        bool plain = **words;
        for (const char *c = *words; *c; c++)
            plain &= isalnum((unsigned char)*c) || strchr("-_=./:,+@%", *c);
        sd_text_printf(&text, "%s%s", text.length ? " " : "", plain ? "" : "'");
        for (const char *c = *words; *c; c++)
            sd_text_append(&text, *c == '\'' ? "'\\''" : c, *c == '\'' ? 4 : 1);
        sd_text_add(&text, plain ? "" : "'");
    }
    return sd_text_finish(&text, out);
}

sd_status sd_parse_request(sd_arena *arena, const char *const *words, sd_request *out, sd_error *err) {
    settings given = {0};
    *out = (sd_request){0};
    SD_TRY(sd_find_command(words[0], &out->command, err));
    SD_TRY(quote_words(arena, words, &out->typed));
    SD_TRY(read_words(arena, words + 1, out, &given, err));
    if (given.count)
        SD_TRY(apply(arena, &given, out, err));
    return complete_request(arena, out, err);
}
