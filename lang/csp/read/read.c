/* Reads a whole model: its declarations, alphabets and assertions. Then chooses the process to explore. */
#include "base/text.h"
#include "lang/csp/read/parser.h"

/* Brings a process's parameters into scope. */
static sd_status enter_process(csp_parser *parser, csp_declaration *process) {
    parser->owner = process;
    for (size_t i = 0; i < process->parameters.count; i++) {
        const sd_expr *parameter;
        SD_TRY(sd_csp_bind_parameter(parser, process->parameters.at[i], &parameter));
    }
    return SD_OK;
}

/* definition: [parameters] "=" process. Afterwards its tokens are only those of the parameters. */
static sd_status read_process(csp_spec *spec, csp_declaration *process, sd_error *err) {
    const sd_token *equals = sd_token_is(process->first, "(") ? sd_csp_skip_brackets(process->first) : process->first;
    csp_parser parser = sd_csp_parser(spec, equals + 1, process->end, err);
    csp_node *body;
    SD_TRY(enter_process(&parser, process));
    SD_TRY(sd_csp_parse_process(&parser, &body));
    process->body = body;
    process->end = equals;
    return csp_next(&parser) == parser.end ? SD_OK : sd_unexpected(&parser.tokens, "an operator or ';'");
}

/* alphabet: NAME ["(" ... ")"] events */
static sd_status read_alphabet(csp_spec *spec, csp_token_range directive, sd_error *err) {
    csp_parser parser = sd_csp_parser(spec, directive.first, directive.end, err);
    const sd_token *name;
    SD_TRY(sd_expect_name(&parser.tokens, "a process's name", &name));
    csp_declaration *process = sd_csp_find_process(spec, name->text);
    if (!process)
        return sd_csp_unknown(&parser, name, CSP_PROCESS);
    if (process->alphabet_first)
        return csp_refuse(&parser, name, "'%s' already has an alphabet, on line %u", name->text,
                          process->alphabet_first->span.line);
    if (csp_sees(&parser, "("))
        parser.tokens.next = sd_csp_skip_brackets(csp_next(&parser));
    process->alphabet_first = csp_next(&parser);
    process->alphabet_end = directive.end;
    spec->declares_alphabets = true;
    SD_TRY(enter_process(&parser, process));
    SD_TRY(sd_csp_parse_events(&parser, &process->alphabet));
    return csp_expect_end(&parser);
}

static const char *default_process(const csp_spec *spec) {
    if (spec->assertions.count)
        return spec->assertions.at[0].process;
    for (size_t i = spec->processes.count; i--;)
        if (!spec->processes.at[i]->parameters.count)
            return spec->processes.at[i]->name->text;
    return NULL;
}

static sd_status read_root(csp_spec *spec, const char *text, sd_error *err) {
    if (!text) {
        sd_error_set(err, spec->sources.at[0]->name, "the model defines no process%s",
                     spec->processes.count ? " without parameters" : "");
        if (spec->processes.count)
            sd_error_note(err, "name one, with its arguments: --process '%s(...)'", spec->processes.at[0]->name->text);
        return SD_BAD_INPUT;
    }
    sd_source *source;
    SD_TRY(SD_NEW(spec->arena, source, 1));
    *source = (sd_source){"--process", NULL, strlen(text)};
    SD_TRY(sd_format(spec->arena, &source->text, "%s", text));
    csp_parser parser = sd_csp_parser(spec, NULL, NULL, err);
    csp_node *root;
    SD_TRY(sd_csp_lex(spec->arena, source, &parser.tokens, err));
    SD_TRY(sd_csp_parse_reference(&parser, &root));
    spec->root = root;
    SD_TRY(sd_format(spec->arena, &spec->process, "%s%s", text, strchr(text, '(') ? "" : "()"));
    return csp_next(&parser)->kind == SD_TOKEN_END ? SD_OK : sd_unexpected(&parser.tokens, "nothing after the process");
}

/* Every process's parameters are read before any body, which may call it. */
static sd_status read_declarations(csp_spec *spec, sd_error *err) {
    uint64_t cells = 0;
    for (size_t i = 0; i < spec->declarations.count; i++) {
        csp_declaration *declaration = spec->declarations.at[i];
        csp_parser parser = sd_csp_parser(spec, declaration->first, declaration->end, err);
        SD_TRY(declaration->sort == CSP_PROCESS ? sd_csp_parse_parameters(&parser, &declaration->parameters)
                                                : sd_csp_read_on_demand(&parser, declaration, declaration->name));
        cells += csp_has_slots(declaration) ? SD_MAX(declaration->variable.length, 1) : 0;
        if (cells > CSP_MAX_CELLS)
            return csp_refuse(&parser, declaration->name, "the variables may have at most %s elements in all",
                              sd_grouped(CSP_MAX_CELLS).text);
    }
    for (size_t i = 0; i < spec->processes.count; i++)
        SD_TRY(read_process(spec, spec->processes.at[i], err));
    return SD_OK;
}

static sd_status read_spec(sd_arena *arena, const sd_source *source, const sd_gen_options *options, bool skips_letters,
                           csp_spec **out, sd_error *err) {
    csp_spec *spec;
    SD_TRY(SD_NEW(arena, spec, 1));
    spec->arena = spec->value_names.arena = spec->process_names.arena = spec->event_names.arena = arena;
    spec->observer = options->observer;
    spec->skips_letters = skips_letters;
    SD_TRY(sd_pool_new(arena, &spec->pool));
    uint32_t tau;
    SD_TRY(sd_intern_text(&spec->event_names, SD_TAU, &tau));
    SD_TRY(SD_PUSH(arena, spec->events, (csp_event){.name = SD_TAU}));

    csp_directives directives = {0};
    SD_TRY(sd_csp_outline(spec, source, &directives, err));
    for (size_t i = 0; i < options->defines.count; i++)
        SD_TRY(sd_csp_override_constant(spec, options->defines.at[i], err));
    SD_TRY(read_declarations(spec, err));
    for (size_t i = 0; i < directives.alphabets.count; i++)
        SD_TRY(read_alphabet(spec, directives.alphabets.at[i], err));
    for (size_t i = 0; i < directives.assertions.count; i++) {
        csp_parser parser =
            sd_csp_parser(spec, directives.assertions.at[i].first, directives.assertions.at[i].end, err);
        SD_TRY(sd_csp_parse_assertion(&parser));
        SD_TRY(csp_expect_end(&parser));
    }
    spec->model_event_count = (uint32_t)spec->events.count;
    *out = spec;
    return read_root(spec, options->process ? options->process : default_process(spec), err);
}

static sd_status is_readable(const sd_source *source, sd_gen_options options, bool skips_letters, bool *out) {
    SD_SCRATCH(scratch);
    csp_spec *spec;
    options.observer = NULL;
    sd_status status = read_spec(&scratch, source, &options, skips_letters, &spec, &(sd_error){0});
    *out = status == SD_OK;
    return status == SD_NO_MEMORY ? status : SD_OK;
}

/* PAT skips the letters that are not ASCII. Here they are part of names, unless the model can only be read as PAT does.
 */
sd_status sd_csp_read(sd_arena *arena, const sd_source *source, const sd_gen_options *options, csp_spec **out,
                      sd_error *err) {
    bool keeps_letters = sd_utf8_count(source->text, source->length) == source->length, skips_letters = false;
    if (!keeps_letters)
        SD_TRY(is_readable(source, *options, false, &keeps_letters));
    if (!keeps_letters)
        SD_TRY(is_readable(source, *options, true, &skips_letters));
    return read_spec(arena, source, options, skips_letters, out, err);
}
