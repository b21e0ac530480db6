/* Data are equal by their texts, symbols by the constants that name them, and terms by their places in the syntax. */
#include "diff/contents/values.h"

#include <strings.h>

static sd_lexeme token_at(sd_lexemes tokens, uint32_t i) {
    return i < tokens.count ? tokens.at[i] : (sd_lexeme){"", 0, SD_NONE};
}

static bool is_arithmetic(sd_lexeme token) {
    return token.length && strchr("+-*/%<>", *token.at) && !sd_lexeme_is(token, "->");
}

static bool is_equation(sd_lexeme token) {
    return sd_lexeme_is(token, "=") || sd_lexeme_is(token, "==") || sd_lexeme_is(token, "!=");
}

static bool has_role(const sd_outline *o, sd_lexeme token, sd_role role) {
    return token.declaration != SD_NONE && o->nodes[token.declaration].is->role == role;
}

static uint32_t skip_indices(sd_lexemes tokens, uint32_t i) {
    for (uint32_t depth = 0; i < tokens.count && (depth || sd_lexeme_is(tokens.at[i], "[")); i++)
        depth = depth + sd_lexeme_is(tokens.at[i], "[") - sd_lexeme_is(tokens.at[i], "]");
    return i;
}

static sd_status add_symbol(sd_arena *arena, const sd_outline *o, sd_lexeme token, sd_ids *symbols) {
    if (!has_role(o, token, SD_ROLE_CONSTANT))
        return SD_OK;
    for (size_t i = 0; i < symbols->count; i++)
        if (symbols->at[i] == token.declaration)
            return SD_OK;
    return SD_PUSH(arena, *symbols, token.declaration);
}

/* Looks at what stands before and after each variable: "x = IDLE", "BUSY != x[i]", "x + 1". */
static sd_status find_symbols(sd_arena *arena, const sd_outline *o, sd_ids *symbols) {
    bool *numeric;
    SD_TRY(SD_NEW(arena, numeric, o->count));
    for (uint32_t n = 0; n < o->count; n++) {
        sd_lexemes tokens = o->nodes[n].written;
        if (o->nodes[n].is->role == SD_ROLE_VARIABLE)
            SD_TRY(add_symbol(arena, o, token_at(tokens, tokens.count - 1), &symbols[n]));
        for (uint32_t i = 0; i < tokens.count; i++) {
            if (!has_role(o, tokens.at[i], SD_ROLE_VARIABLE))
                continue;
            uint32_t variable = tokens.at[i].declaration, after = skip_indices(tokens, i + 1);
            numeric[variable] |= is_arithmetic(token_at(tokens, i - 1)) || is_arithmetic(token_at(tokens, after));
            if (is_equation(token_at(tokens, i - 1)))
                SD_TRY(add_symbol(arena, o, token_at(tokens, i - 2), &symbols[variable]));
            if (is_equation(token_at(tokens, after)) && !is_arithmetic(token_at(tokens, after + 2)))
                SD_TRY(add_symbol(arena, o, token_at(tokens, after + 1), &symbols[variable]));
        }
    }
    for (uint32_t n = 0; n < o->count; n++)
        if (numeric[n] || symbols[n].count < 2)
            symbols[n].count = 0;
    return SD_OK;
}

sd_status sd_vocabulary_new(sd_arena *arena, const sd_versions *versions, sd_overrides *overrides, sd_vocabulary *out) {
    *out = (sd_vocabulary){.versions = versions, .overrides = overrides};
    for (uint32_t side = 0; versions && side < SD_SIDES; side++) {
        SD_TRY(SD_NEW(arena, out->symbols[side], versions->side[side].count));
        SD_TRY(find_symbols(arena, &versions->side[side], out->symbols[side]));
    }
    return SD_OK;
}

sd_status sd_term_key(const sd_vocabulary *vocabulary, uint32_t side, const char *text, uint64_t *out) {
    SD_SCRATCH(scratch);
    if (text && side == SD_OLD && vocabulary->versions)
        SD_TRY(sd_versions_rename(&scratch, vocabulary->versions, SD_NEW, text, &text));
    else if (text && !vocabulary->versions)
        SD_TRY(sd_overrides_apply(&scratch, vocabulary->overrides, side, text, &text));
    *out = sd_key_text(0, text);
    return SD_OK;
}

/* A process that the other side lacks may have been extracted from another process, so its body is used in its
 * place. */
static uint32_t look_through(const sd_versions *v, uint32_t side, uint32_t construct) {
    const sd_lts *graph = v->side[side].syntax->graph;
    if (v->side[side].nodes[construct].is->role != SD_ROLE_PROCESS || v->pairs.partner[side][construct] != SD_NONE)
        return construct;
    for (SD_EACH_EDGE(e, graph, construct))
        if (sd_link_is(graph, e, SD_LINK_BODY))
            return graph->edges[e].target;
    return construct;
}

uint64_t sd_control_key(const sd_vocabulary *vocabulary, uint32_t side, sd_control control) {
    const sd_versions *v = vocabulary->versions;
    if (!v || !control.count)
        return SD_NO_KEY;
    uint64_t key = sd_key_text(0, control.arguments ? control.arguments : "");
    for (uint32_t i = 0; i < control.count; i++) {
        uint32_t construct = look_through(v, side, control.constructs[i]), pair = sd_versions_pair(v, side, construct);
        const sd_construct *c = v->side[side].nodes[construct].is;
        if (pair == SD_NONE)
            return SD_NO_KEY;
        key = sd_key_text(sd_hash_next(key, pair), c->role == SD_ROLE_RULE ? c->kind : NULL);
    }
    return key;
}

/* Tools spell the truth values each in their own way. */
static uint64_t data_key(const char *text) {
    if (text && strcasecmp(text, "true") == 0)
        text = "true";
    if (text && strcasecmp(text, "false") == 0)
        text = "false";
    return sd_key_text(0, text);
}

/* A constant's value, if it names one of this variable's values; else NULL. */
static const char *symbol_value(const sd_vocabulary *vocabulary, uint32_t side, uint32_t variable, uint32_t constant) {
    const sd_ids *symbols = &vocabulary->symbols[side][variable];
    for (size_t i = 0; i < symbols->count; i++)
        if (symbols->at[i] == constant)
            return vocabulary->versions->side[side].nodes[constant].is->value;
    return NULL;
}

sd_status sd_find_renumberings(sd_arena *arena, const sd_vocabulary *vocabulary, const sd_shared_attribute *shared,
                               sd_renumberings *out) {
    const sd_versions *v = vocabulary->versions;
    sd_control old_place = shared->attribute[SD_OLD]->declared, new_place = shared->attribute[SD_NEW]->declared;
    if (!v || old_place.count != 1 || new_place.count != 1)
        return SD_OK;
    const sd_ids *symbols = &vocabulary->symbols[SD_OLD][old_place.constructs[0]];
    for (size_t i = 0; i < symbols->count; i++) {
        const char *before = v->side[SD_OLD].nodes[symbols->at[i]].is->value;
        const char *after =
            symbol_value(vocabulary, SD_NEW, new_place.constructs[0], v->pairs.partner[SD_OLD][symbols->at[i]]);
        if (after && strcmp(before, after) != 0)
            SD_TRY(SD_PUSH(arena, *out, (sd_renumbered_value){{data_key(before), data_key(after)}}));
    }
    return SD_OK;
}

sd_status sd_value_key(const sd_vocabulary *vocabulary, const sd_renumberings *renumbered, sd_attribute_kind kind,
                       uint32_t side, const sd_value *value, uint64_t *out) {
    SD_SCRATCH(scratch);
    const char *text = value->text;
    if (kind == SD_CONTROL) {
        *out = sd_control_key(vocabulary, side, value->control);
        return *out == SD_NO_KEY ? sd_term_key(vocabulary, side, text, out) : SD_OK;
    }
    /* A value may be a name, such as that of an mtype or a channel. */
    if (text && side == SD_OLD && vocabulary->versions)
        SD_TRY(sd_versions_rename(&scratch, vocabulary->versions, SD_NEW, text, &text));
    *out = data_key(text || kind != SD_COUNTER ? text : "0");
    for (size_t k = 0; k < renumbered->count; k++)
        *out = *out == renumbered->at[k].key[side] ? k : *out;
    return SD_OK;
}

static sd_status code_by_keys(const sd_vocabulary *vocabulary, const sd_shared_attribute *shared,
                              uint32_t *const codes[SD_SIDES]) {
    SD_SCRATCH(scratch);
    sd_interner keys = {.arena = &scratch};
    sd_renumberings renumbered = {0};
    SD_TRY(sd_find_renumberings(&scratch, vocabulary, shared, &renumbered));
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        const sd_attribute *attribute = shared->attribute[side];
        for (uint32_t i = 0; i < attribute->value_count; i++) {
            uint64_t key;
            SD_TRY(sd_value_key(vocabulary, &renumbered, attribute->kind, side, &attribute->values[i], &key));
            SD_TRY(sd_intern(&keys, &key, sizeof key, &codes[side][i]));
        }
    }
    return SD_OK;
}

typedef struct {
    uint64_t *place[SD_SIDES], *text[SD_SIDES]; /* by value */
} term_keys;

static uint64_t by_both(const void *context, uint32_t side, uint32_t value) {
    const term_keys *keys = context;
    return sd_hash_next(keys->place[side][value], keys->text[side][value]);
}

/* Pairs terms by their places in the syntax, and also by their texts: equal terms from two places are stored as one,
 * which remembers only one of the places. */
static sd_status code_terms(const sd_vocabulary *vocabulary, const sd_shared_attribute *shared,
                            uint32_t *const codes[SD_SIDES]) {
    SD_SCRATCH(scratch);
    term_keys keys;
    sd_pairing terms;
    SD_TRY(sd_pairing_new(&scratch, shared->attribute[SD_OLD]->value_count, shared->attribute[SD_NEW]->value_count,
                          &terms));
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        SD_TRY(SD_NEW(&scratch, keys.place[side], terms.count[side]));
        SD_TRY(SD_NEW(&scratch, keys.text[side], terms.count[side]));
        for (uint32_t i = 0; i < terms.count[side]; i++) {
            const sd_value *value = &shared->attribute[side]->values[i];
            keys.place[side][i] = sd_control_key(vocabulary, side, value->control);
            SD_TRY(sd_term_key(vocabulary, side, value->text, &keys.text[side][i]));
        }
    }
    SD_TRY(sd_pair_by_key(&terms, by_both, &keys, SD_IN_ORDER));
    SD_TRY(sd_pair_by_key(&terms, sd_listed_key, keys.place, SD_IF_UNIQUE));
    SD_TRY(sd_pair_by_key(&terms, sd_listed_key, keys.text, SD_IF_UNIQUE));
    uint32_t next = terms.count[SD_OLD];
    for (uint32_t i = 0; i < terms.count[SD_OLD]; i++)
        codes[SD_OLD][i] = i;
    for (uint32_t i = 0; i < terms.count[SD_NEW]; i++)
        codes[SD_NEW][i] = terms.partner[SD_NEW][i] == SD_NONE ? next++ : terms.partner[SD_NEW][i];
    return SD_OK;
}

static void merge_finished(const sd_shared_attribute *shared, uint32_t *const codes[SD_SIDES]) {
    uint32_t finished = SD_NONE;
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        for (uint32_t i = 0; i < shared->attribute[side]->value_count; i++) {
            if (!shared->attribute[side]->values[i].control.finished)
                continue;
            finished = finished == SD_NONE ? codes[side][i] : finished;
            codes[side][i] = finished;
        }
    }
}

sd_status sd_code_values(sd_arena *arena, const sd_vocabulary *vocabulary, sd_shared_attribute *shared) {
    uint32_t *codes[SD_SIDES];
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        SD_TRY(SD_NEW(arena, codes[side], shared->attribute[side]->value_count));
        shared->code[side] = codes[side];
    }
    if (!vocabulary->versions || shared->attribute[SD_OLD]->kind != SD_CONTROL)
        return code_by_keys(vocabulary, shared, codes);
    SD_TRY(code_terms(vocabulary, shared, codes));
    if (vocabulary->finished_alike)
        merge_finished(shared, codes);
    return SD_OK;
}
