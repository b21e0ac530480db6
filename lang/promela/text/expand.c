/* Replacing macros. Each expansion is pushed on a stack and read again; its macro is active until it has been read. */
#include "base/text.h"
#include "lang/promela/text/macros.h"

#include <inttypes.h>

typedef struct {
    pp_tokens tokens;
    size_t read;
    uint32_t macro;
} expansion;

typedef struct {
    pp_state *state;
    sd_arena *arena; /* of the stack */
    pp_input input;
    SD_VEC(expansion) stack;
    bool starts_line, after_blank, after_boundary; /* for the next token */
} expander;

typedef struct {
    pp_tokens raw, expanded;
    bool is_expanded;
} argument;

typedef struct {
    pp_state *state;
    sd_arena *arena; /* of the arguments */
    const pp_definition *definition;
    pp_token name; /* its span reaches to the closing bracket */
    SD_VEC(argument) arguments;
    bool lacks_rest; /* nothing was given for `...` */
} call;

sd_status sd_pp_spend(pp_state *state, pp_range tokens, sd_span where) {
    for (const pp_token *token = tokens.next; token != tokens.end; token++)
        state->spent += 1 + strlen(token->text) / 32; /* so that doubling one token's length is stopped too */
    if (state->spent <= PML_MAX_TOKENS)
        return SD_OK;
    return sd_fail_at(state->err, SD_BAD_INPUT, where, "with its macros and includes, the text has more than %s tokens",
                      sd_grouped(PML_MAX_TOKENS).text);
}

/* ---- Reading without replacing ---- */

/* The next token, or NULL. Drops the expansions that have been read. */
static const pp_token *peek(expander *e) {
    for (; e->stack.count; e->stack.count--) {
        expansion *top = &e->stack.at[e->stack.count - 1];
        if (top->read < top->tokens.count)
            return &top->tokens.at[top->read];
        e->state->active.at[top->macro] = false;
        e->after_boundary = true;
        sd_release(e->arena, top->tokens.at);
    }
    return e->input.tokens.next == e->input.tokens.end ? NULL : e->input.tokens.next;
}

static bool is_active(const pp_state *state, const pp_definition *definition) {
    return definition->number < state->active.count && state->active.at[definition->number];
}

/* Also gives the macro that the token may call, or NULL. */
static sd_status take(expander *e, bool is_in_call, pp_token *out, const pp_definition **definition) {
    const pp_token *next;
    while ((next = peek(e)) && !e->stack.count && e->input.directive && next->starts_line && sd_pp_is(next, "#"))
        SD_TRY(e->input.directive(e->input.context, &e->input.tokens, is_in_call));
    *definition = NULL;
    *out = next ? *next : (pp_token){.kind = PP_END};
    if (!next)
        return SD_OK;
    if (e->stack.count)
        e->stack.at[e->stack.count - 1].read++;
    else
        e->input.tokens.next++;
    out->starts_line |= e->starts_line;
    out->after_blank |= e->after_blank;
    out->after_boundary |= e->after_boundary;
    e->starts_line = e->after_blank = e->after_boundary = false;
    if (out->kind == PP_NAME && !out->is_final) {
        const pp_definition *found = sd_pp_find(e->state->definitions, out->text);
        out->is_final = found && is_active(e->state, found);
        *definition = out->is_final ? NULL : found;
    }
    return SD_OK;
}

/* ---- Calls ---- */

static sd_status check_argument_count(call *c) {
    const pp_definition *d = c->definition;
    size_t wanted = d->macro.parameters.count, given = c->arguments.count;
    bool is_empty = given == 1 && !c->arguments.at[0].raw.count;
    c->lacks_rest = d->is_variadic && (given + 1 == wanted || (is_empty && wanted == 1));
    if (given == wanted || (is_empty && !wanted))
        return SD_OK;
    if (c->lacks_rest)
        return SD_PUSH(c->arena, c->arguments, (argument){0});
    wanted -= d->is_variadic;
    sd_error_at(c->state->err, c->name.span, "the macro '%s' takes %s%zu argument%s, not %zu", d->macro.name,
                d->is_variadic ? "at least " : "", wanted, sd_plural(wanted), is_empty ? 0 : given);
    if (d->macro.span.source)
        sd_error_note(c->state->err, "it is defined at %s:%u", d->macro.span.source->name, d->macro.span.line);
    return SD_BAD_INPUT;
}

/* Reads from the opening bracket to the closing one. */
static sd_status read_arguments(expander *e, call *c) {
    const pp_definition *d = c->definition, *ignored;
    pp_token token;
    for (size_t depth = 0;;) {
        SD_TRY(take(e, true, &token, &ignored));
        if (token.kind == PP_END)
            return sd_fail_at(e->state->err, SD_BAD_INPUT, c->name.span, "this call of the macro '%s' is never closed",
                              d->macro.name);
        if (sd_pp_is(&token, ")") && !--depth)
            break;
        bool is_in_rest = d->is_variadic && c->arguments.count == d->macro.parameters.count;
        if ((sd_pp_is(&token, "(") && !depth++) || (sd_pp_is(&token, ",") && depth == 1 && !is_in_rest)) {
            SD_TRY(SD_PUSH(c->arena, c->arguments, (argument){0}));
            continue;
        }
        assert(c->arguments.count);
        pp_tokens *raw = &c->arguments.at[c->arguments.count - 1].raw;
        token.after_blank &= raw->count > 0;
        token.starts_line = false;
        token.macro = c->name.macro;
        token.line = c->name.line;
        SD_TRY(sd_pp_spend(e->state, (pp_range){&token, &token + 1}, c->name.span));
        SD_TRY(SD_PUSH(c->arena, *raw, token));
    }
    if (token.span.source == c->name.span.source)
        c->name.span.last_line = SD_MAX(c->name.span.last_line, token.span.last_line);
    return check_argument_count(c);
}

static sd_status set_text(pp_state *state, const sd_text *text, pp_token *token) {
    const char *whole;
    uint32_t id;
    SD_TRY(sd_text_finish(text, &whole));
    SD_TRY(sd_intern_text(&state->texts, whole, &id));
    token->text = sd_interned(&state->texts, id);
    token->is_final = false;
    return sd_pp_spend(state, (pp_range){token, token + 1}, token->span);
}

static void add_escaped(sd_text *text, const char *string) {
    for (const char *at = string; *at; at++) {
        if (*at == '"' || *at == '\\')
            sd_text_add(text, "\\");
        sd_text_append(text, at, 1);
    }
}

static sd_status stringize(call *c, const pp_tokens *tokens, pp_token *out) {
    SD_SCRATCH(scratch);
    sd_text text = {.arena = &scratch};
    sd_text_add(&text, "\"");
    for (size_t i = 0; i < tokens->count; i++) {
        sd_text_add(&text, tokens->at[i].after_blank ? " " : "");
        (tokens->at[i].kind == PP_QUOTED ? add_escaped : sd_text_add)(&text, tokens->at[i].text);
    }
    sd_text_add(&text, "\"");
    out->kind = PP_QUOTED;
    return set_text(c->state, &text, out);
}

static sd_status paste(call *c, pp_token *left, const pp_token *right) {
    SD_SCRATCH(scratch);
    sd_text text = {.arena = &scratch};
    const char *first = left->text;
    sd_text_printf(&text, "%s%s", first, right->text);
    SD_TRY(set_text(c->state, &text, left));
    if (sd_pp_token_size(left->text, &left->kind) == text.length)
        return SD_OK;
    return sd_fail_at(c->state->err, SD_BAD_INPUT, c->name.span,
                      "the macro '%s' joins '%s' and '%s', which make no token", c->definition->macro.name,
                      sd_clip(first, 60).text, sd_clip(right->text, 60).text);
}

static sd_status expand_all(pp_state *state, pp_input input, sd_arena *arena, pp_tokens *out);

static sd_status expand_argument(call *c, argument *a) {
    if (a->is_expanded)
        return SD_OK;
    if (++c->state->nesting > SD_MAX_NESTING)
        return sd_fail_at(c->state->err, SD_BAD_INPUT, c->name.span, "calls of macros are nested more than %s deep",
                          sd_grouped(SD_MAX_NESTING).text);
    SD_TRY(expand_all(c->state, (pp_input){.tokens = pp_range_of(&a->raw)}, c->arena, &a->expanded));
    c->state->nesting--;
    a->is_expanded = true;
    return SD_OK;
}

/* What an item of the body stands for. If that is a single new token, it is put in `room`. */
static sd_status tokens_of_item(call *c, const pp_item *item, bool is_pasted, pp_token *room, pp_range *out) {
    *room = item->token;
    room->span = c->name.span;
    room->macro = c->name.macro;
    room->line = c->name.line;
    *out = (pp_range){room, room + 1};
    if (item->parameter == SD_NONE)
        return SD_OK;
    assert(item->parameter < c->arguments.count);
    argument *a = &c->arguments.at[item->parameter];
    if (item->is_stringized)
        return stringize(c, &a->raw, room);
    if (!is_pasted)
        SD_TRY(expand_argument(c, a));
    *out = pp_range_of(is_pasted ? &a->raw : &a->expanded);
    return SD_OK;
}

/* GNU C's `, ## __VA_ARGS__` joins nothing, and drops the comma if there is nothing to follow it. */
static bool is_rest_after_comma(const pp_definition *d, const pp_item *item) {
    return d->is_variadic && item->parameter == d->macro.parameters.count - 1 && sd_pp_is(&item[-1].token, ",");
}

/* The body, with the arguments in place of the parameters. */
static sd_status substitute(call *c, sd_arena *arena, pp_tokens *out) {
    const pp_definition *d = c->definition;
    size_t operands = 0; /* where those of the current chain of `##` start in `out` */
    bool after_blank = false, after_boundary = false;
    for (size_t i = 0; i < d->items.count; i++) {
        const pp_item *item = &d->items.at[i];
        bool is_right = i && item[-1].is_pasted_to_next, is_parameter = item->parameter != SD_NONE;
        pp_token room;
        pp_range tokens;
        SD_TRY(tokens_of_item(c, item, is_right || item->is_pasted_to_next, &room, &tokens));
        SD_TRY(sd_pp_spend(c->state, (pp_range){&item->token, &item->token + 1}, c->name.span));
        if (is_parameter)
            SD_TRY(sd_pp_spend(c->state, tokens, c->name.span));
        if (!is_right) {
            operands = out->count;
            after_blank |= item->token.after_blank;
            after_boundary |= is_parameter;
        } else if (is_rest_after_comma(d, item)) {
            out->count -= c->lacks_rest;
        } else if (operands < out->count && tokens.next != tokens.end) {
            SD_TRY(paste(c, &out->at[out->count - 1], tokens.next++));
        }
        for (; tokens.next != tokens.end; after_blank = after_boundary = false) {
            pp_token token = *tokens.next++;
            token.after_blank = after_blank || (token.after_blank && tokens.end != &room + 1);
            token.after_boundary |= after_boundary;
            SD_TRY(SD_PUSH(arena, *out, token));
        }
        after_boundary |= is_parameter || is_right;
    }
    return SD_OK;
}

static sd_status replace(expander *e, const pp_definition *definition, pp_token name) {
    SD_SCRATCH(scratch);
    pp_state *state = e->state;
    call c = {.state = state, .arena = &scratch, .definition = definition, .name = name};
    if (name.macro == SD_NONE)
        c.name.macro = definition->number;
    if (definition->macro.is_function)
        SD_TRY(read_arguments(e, &c));
    expansion result = {.macro = definition->number};
    SD_TRY(substitute(&c, e->arena, &result.tokens));
    while (state->active.count <= definition->number) {
        SD_TRY(SD_PUSH(state->scratch, state->active, false));
        SD_TRY(SD_PUSH(state->scratch, state->calls, 0));
    }
    state->active.at[definition->number] = true;
    state->calls.at[definition->number]++;
    e->starts_line = name.starts_line;
    e->after_blank = name.after_blank;
    e->after_boundary = true;
    return SD_PUSH(e->arena, e->stack, result);
}

/* ---- Names that the preprocessor itself gives a value ---- */

static bool is_built_in(const char *name) {
    return !strcmp(name, "__LINE__") || !strcmp(name, "__FILE__") || !strcmp(name, "__COUNTER__");
}

static sd_status replace_built_in(pp_state *state, pp_token *token) {
    SD_SCRATCH(scratch);
    sd_text text = {.arena = &scratch};
    token->kind = sd_pp_is(token, "__FILE__") ? PP_QUOTED : PP_NUMBER;
    if (token->kind == PP_QUOTED) {
        const char *name = sd_base_name(token->span.source->name), *colon = strrchr(name, ':');
        sd_text_add(&text, "\"");
        add_escaped(&text, colon ? colon + 1 : name); /* the same in every folder and revision */
        sd_text_add(&text, "\"");
    } else {
        sd_text_printf(&text, "%" PRId64,
                       sd_pp_is(token, "__LINE__") ? token->span.line + state->line_shift : state->counter++);
    }
    return set_text(state, &text, token);
}

/* "defined" (NAME | "(" NAME ")") */
static sd_status replace_defined(expander *e, pp_token *token) {
    const pp_definition *ignored;
    pp_token name, close;
    SD_TRY(take(e, false, &name, &ignored));
    bool is_bracketed = sd_pp_is(&name, "(");
    if (is_bracketed) {
        SD_TRY(take(e, false, &name, &ignored));
        SD_TRY(take(e, false, &close, &ignored));
    }
    if (name.kind != PP_NAME || (is_bracketed && !sd_pp_is(&close, ")")))
        return sd_fail_at(e->state->err, SD_BAD_INPUT, token->span, "expected 'defined NAME' or 'defined(NAME)'");
    token->kind = PP_NUMBER;
    token->text = sd_pp_find(e->state->definitions, name.text) || is_built_in(name.text) ? "1" : "0";
    return SD_OK;
}

static sd_status expand_all(pp_state *state, pp_input input, sd_arena *arena, pp_tokens *out) {
    SD_SCRATCH(scratch);
    expander e = {.state = state, .arena = &scratch, .input = input};
    for (;;) {
        const pp_definition *definition;
        const pp_token *next;
        pp_token token;
        SD_TRY(take(&e, false, &token, &definition));
        if (token.kind == PP_END)
            return SD_OK;
        if (definition && (!definition->macro.is_function || ((next = peek(&e)) && sd_pp_is(next, "(")))) {
            SD_TRY(replace(&e, definition, token));
            continue;
        }
        if (input.is_condition && sd_pp_is(&token, "defined"))
            SD_TRY(replace_defined(&e, &token));
        else if (is_built_in(token.text))
            SD_TRY(replace_built_in(state, &token));
        SD_TRY(SD_PUSH(arena, *out, token));
    }
}

sd_status sd_pp_expand(pp_state *state, pp_input input, pp_tokens *out) {
    return expand_all(state, input, state->scratch, out);
}
