/* Reading a macro's definition. */
#include "base/text.h"
#include "lang/promela/text/macros.h"

typedef struct {
    sd_arena *arena;
    pp_range line;
    pp_definition *definition;
    sd_interner parameters;
    sd_error *err;
} reader;

/* Of the next token, or else of the last. */
static sd_span here(const reader *r) {
    return r->line.next[r->line.next == r->line.end ? -1 : 0].span;
}

/* parameters: [NAME {"," NAME}] ")", where the last may be "..." or NAME "..." */
static sd_status read_parameters(reader *r) {
    pp_definition *d = r->definition;
    if (sd_pp_accept(&r->line, ")"))
        return SD_OK;
    do {
        sd_span span = here(r);
        bool is_named = r->line.next < r->line.end && r->line.next->kind == PP_NAME;
        const char *name = is_named ? r->line.next++->text : "__VA_ARGS__";
        d->is_variadic = sd_pp_accept(&r->line, "...");
        if (!is_named && !d->is_variadic)
            return sd_fail_at(r->err, SD_BAD_INPUT, span, "expected the name of a parameter of '%s'", d->macro.name);
        uint32_t id;
        SD_TRY(sd_intern_text(&r->parameters, name, &id));
        if (id < d->macro.parameters.count)
            return sd_fail_at(r->err, SD_BAD_INPUT, span, "'%s' has two parameters called '%s'", d->macro.name, name);
        SD_TRY(SD_PUSH(r->arena, d->macro.parameters, name));
    } while (!d->is_variadic && sd_pp_accept(&r->line, ","));
    if (!sd_pp_accept(&r->line, ")"))
        return sd_fail_at(r->err, SD_BAD_INPUT, here(r), "expected ')' after the parameters of '%s'", d->macro.name);
    return SD_OK;
}

/* item: ["#"] TOKEN ["##"] */
static sd_status read_item(reader *r) {
    pp_definition *d = r->definition;
    const pp_token *first = r->line.next;
    pp_item item = {.token = *first, .parameter = SD_NONE};
    item.is_stringized = d->macro.is_function && sd_pp_accept(&r->line, "#");
    if (r->line.next < r->line.end)
        item.parameter = sd_interner_find_text(&r->parameters, r->line.next++->text);
    if (item.is_stringized && item.parameter == SD_NONE)
        return sd_fail_at(r->err, SD_BAD_INPUT, first->span, "a parameter of '%s' must follow this '#'", d->macro.name);
    while (sd_pp_accept(&r->line, "##"))
        item.is_pasted_to_next = true;
    if (sd_pp_is(first, "##") || (item.is_pasted_to_next && r->line.next == r->line.end))
        return sd_fail_at(r->err, SD_BAD_INPUT, first->span, "'##' needs a token on each side");
    item.token.starts_line = false; /* as it may in the value of a -D */
    item.token.after_blank &= d->items.count > 0;
    return SD_PUSH(r->arena, d->items, item);
}

sd_status sd_pp_read_definition(sd_arena *arena, pp_range line, pp_definition **out, sd_error *err) {
    assert(line.next < line.end);
    SD_SCRATCH(scratch);
    const pp_token *name = line.next++;
    if (name->kind != PP_NAME || sd_pp_is(name, "defined"))
        return sd_fail_at(err, SD_BAD_INPUT, name->span, "'%s' cannot be a macro's name", name->text);
    SD_TRY(SD_NEW(arena, *out, 1));
    reader r = {arena, line, *out, {.arena = &scratch}, err};
    pml_macro *macro = &(*out)->macro;
    macro->name = name->text;
    macro->is_function = line.next < line.end && !line.next->after_blank && sd_pp_accept(&r.line, "(");
    if (macro->is_function)
        SD_TRY(read_parameters(&r));

    sd_text body = {.arena = arena};
    for (const pp_token *token = r.line.next; token < r.line.end; token++)
        sd_text_printf(&body, "%s%s", body.length ? " " : "", token->text);
    while (r.line.next < r.line.end)
        SD_TRY(read_item(&r));
    return sd_text_finish(&body, &macro->body);
}

const pp_definition *sd_pp_find(const struct pml_definitions *definitions, const char *name) {
    uint32_t id = sd_interner_find_text(&definitions->names, name);
    return id == SD_NONE ? NULL : definitions->by_name.at[id];
}
