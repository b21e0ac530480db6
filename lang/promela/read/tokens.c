/* Work on tokens that needs no grammar: keywords, brackets, and the line ends that separate statements. */
#include "lang/promela/read/parser.h"

static bool is_among(const sd_token *token, const char *const *words) {
    while (*words && !sd_token_is(token, *words))
        words++;
    return *words != NULL;
}

bool sd_pml_is_keyword(const sd_token *token) {
    static const char *const keywords[] = {
        "active",   "assert", "atomic",   "bit",    "bool",  "break", "byte",   "chan",    "d_step",
        "do",       "else",   "empty",    "eval",   "false", "fi",    "for",    "full",    "goto",
        "hidden",   "if",     "init",     "inline", "int",   "len",   "local",  "ltl",     "mtype",
        "nempty",   "never",  "nfull",    "od",     "of",    "pid",   "printf", "printm",  "proctype",
        "provided", "return", "run",      "select", "short", "show",  "skip",   "timeout", "true",
        "typedef",  "unless", "unsigned", "xr",     "xs",    NULL};
    return token->kind == SD_TOKEN_NAME && is_among(token, keywords);
}

sd_status sd_pml_refuse_left_out(const pml_tokens *tokens, sd_error *err) {
    static const struct {
        const char *words[6], *reason;
    } left_out[] = {
        {{"c_code", "c_expr", "c_decl", "c_state", "c_track"}, "embedded C is never run"},
        {{"trace", "notrace"}, "assertions on traces of messages are not supported"},
        {{"priority", "get_priority", "set_priority"}, PML_NO_PRIORITIES},
        {{"D_proctype"}, "determinism of a process is not checked; write 'proctype'"},
        {{"_last"}, "a state does not remember which process moved last"},
        {{"enabled"}, "an expression cannot ask whether a process can move"},
        {{"np_"}, "--progress looks for non-progress cycles instead"},
        {{"pc_value"}, "it shows how Spin numbers places; use a label and P@label"},
    };
    for (const sd_token *token = tokens->tokens.at; token->kind != SD_TOKEN_END; token++)
        for (size_t i = 0; i < SD_LENGTH(left_out) && token->kind == SD_TOKEN_NAME; i++)
            if (is_among(token, left_out[i].words))
                return sd_fail_at(err, SD_BAD_INPUT, token->span, "'%s' is left out: %s", token->text,
                                  left_out[i].reason);
    return SD_OK;
}

void sd_pml_spell(sd_text *out, pml_range range) {
    for (const sd_token *token = range.first; token < range.end; token++) {
        const pml_provenance *from = pml_provenance_of(range.in, token);
        sd_text_add(out, token > range.first && (from->after_blank || from->after_newline) ? " " : "");
        sd_text_printf(out, token->kind == SD_TOKEN_STRING ? "\"%s\"" : "%s", token->text);
    }
}

sd_status sd_pml_skip_brackets(const sd_token *open, const sd_token **out, sd_error *err) {
    const char *close = sd_token_is(open, "(") ? ")" : "}";
    size_t depth = 0;
    for (*out = open; depth || *out == open; ++*out) {
        if ((*out)->kind == SD_TOKEN_END)
            return sd_fail_at(err, SD_BAD_INPUT, open->span, "this '%s' is never closed", open->text);
        depth = depth + sd_token_is(*out, open->text) - sd_token_is(*out, close);
    }
    return SD_OK;
}

sd_status sd_pml_add_token(sd_arena *arena, pml_tokens *to, sd_token token, pml_provenance provenance) {
    SD_TRY(SD_PUSH(arena, to->tokens, token));
    return SD_PUSH(arena, to->provenance, provenance);
}

sd_status sd_pml_end_tokens(sd_arena *arena, pml_tokens *tokens, const sd_token *at) {
    pml_provenance nowhere = {.written = at->span, .macro = SD_NONE};
    SD_TRY(sd_pml_add_token(arena, tokens, *at, nowhere));
    return sd_pml_add_token(arena, tokens, (sd_token){SD_TOKEN_END, "", 0, at->span}, nowhere);
}

static bool can_end_statement(const sd_token *token) {
    static const char *const ends[] = {")",    "]",     "}",    "++",   "--",    "fi",      "od",
                                       "else", "break", "skip", "true", "false", "timeout", NULL};
    return token->kind == SD_TOKEN_NUMBER || is_among(token, ends) ||
           (token->kind == SD_TOKEN_NAME && !sd_pml_is_keyword(token));
}

static bool is_separated(pml_range body, const sd_token *token) {
    static const char *const continuations[] = {"unless", "of", NULL};
    if (token == body.first || !pml_provenance_of(body.in, token)->after_newline || is_among(token, continuations))
        return false;
    return can_end_statement(token - 1) && !(token - 1 > body.first && sd_token_is(token - 2, "run"));
}

sd_status sd_pml_separate_lines(sd_arena *arena, pml_range body, pml_range *out) {
    pml_tokens *copy;
    int64_t depth = 0;
    SD_TRY(SD_NEW(arena, copy, 1));
    for (const sd_token *token = body.first; token < body.end; token++) {
        if (depth <= 0 && is_separated(body, token))
            SD_TRY(sd_pml_add_token(arena, copy, (sd_token){SD_TOKEN_SYMBOL, ";", 0, token[-1].span},
                                    (pml_provenance){.written = token[-1].span, .macro = SD_NONE}));
        SD_TRY(sd_pml_add_token(arena, copy, *token, *pml_provenance_of(body.in, token)));
        depth += sd_token_is(token, "(") - sd_token_is(token, ")");
    }
    size_t count = copy->tokens.count;
    SD_TRY(sd_pml_end_tokens(arena, copy, body.end));
    *out = (pml_range){copy, copy->tokens.at, copy->tokens.at + count};
    return SD_OK;
}

bool sd_pml_recognises(const sd_source *source) {
    for (const char *at = source->text; *(at = sd_after_blanks(at)) && !sd_starts_with(at, "/*");) {
        size_t size = sd_word_size(at);
        if (sd_is_word(at, "proctype") || (sd_is_word(at, "init") && *sd_after_blanks(at + size) == '{'))
            return true;
        at += SD_MAX(size, 1);
    }
    return false;
}
