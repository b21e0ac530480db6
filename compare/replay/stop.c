#include "compare/replay/stop.h"

#include "base/intern.h"
#include "model/replay.h"
#include "model/rules.h"

/* A rule that could have a part in the label. */
typedef struct {
    const sd_rule *rule;
    bool was_enabled;     /* its guards all held in some state */
    uint32_t guard, pair; /* the first that did not, and where; SD_NONE if its component was never there */
} suspect;

typedef struct {
    sd_arena *arena, *scratch;
    sd_trace_search *search;
    const sd_rules *rules;
    SD_VEC(suspect) suspects;
    sd_ids *suspects_at; /* by point */
} inquiry;

static bool has_part(const char *label, const char *part) {
    for (const char *at = label; at; at = strchr(at, '|'), at += at != NULL)
        if (sd_starts_with(at, part) && !sd_is_word_byte(at[strlen(part)]))
            return true;
    return false;
}

/* A model with too many rules to list gets no word on its guards. */
static sd_status find_suspects(inquiry *q, const char *label) {
    const sd_model *model = q->search->subject->model;
    sd_status status =
        model->ops->rules ? model->ops->rules(model, q->scratch, &q->rules, &(sd_error){0}) : SD_BAD_INPUT;
    if (status != SD_OK)
        return status == SD_NO_MEMORY ? status : SD_OK;
    SD_TRY(SD_NEW(q->scratch, q->suspects_at, q->rules->point_count));
    for (const sd_rule *rule = q->rules->rules; rule != q->rules->rules + q->rules->rule_count; rule++) {
        if (!rule->shows || !has_part(label, rule->shows))
            continue;
        SD_TRY(SD_PUSH(q->scratch, q->suspects_at[rule->from], (uint32_t)q->suspects.count));
        SD_TRY(SD_PUSH(q->scratch, q->suspects, (suspect){rule, false, SD_NONE, SD_NONE}));
    }
    return SD_OK;
}

static void test_guards(const inquiry *q, suspect *s, uint32_t pair) {
    const uint32_t *guard = s->rule->guards.at, *end = guard + s->rule->guards.count;
    while (guard != end && q->rules->holds(q->rules, q->search->stepper, *guard))
        guard++;
    s->was_enabled |= guard == end;
    if (guard != end && s->pair == SD_NONE) {
        s->guard = *guard;
        s->pair = pair;
    }
}

static sd_status test_suspects(inquiry *q, uint32_t pair) {
    sd_list points;
    SD_TRY(q->rules->locate(q->rules, q->search->stepper, q->search->source + 1, &points));
    for (uint32_t p = 0; p < points.count; p++)
        for (size_t i = 0; i < q->suspects_at[points.at[p]].count; i++)
            test_guards(q, &q->suspects.at[q->suspects_at[points.at[p]].at[i]], pair);
    return SD_OK;
}

/* An atom's text has a blank between all its tokens. This leaves out those that a person would. */
static sd_status close_up(sd_arena *arena, const char *tokens, const char **out) {
    static const char *const no_blank_before[] = {"[", "]", ")", ",", ". ", "-> "};
    static const char *const no_blank_after[] = {"[", "(", "!", " .", "->"};
    sd_text text = {.arena = arena};
    for (const char *at = tokens; *at; at++) {
        bool is_needless = false;
        for (size_t i = 0; *at == ' ' && i < SD_LENGTH(no_blank_before); i++)
            is_needless |= sd_starts_with(at + 1, no_blank_before[i]);
        for (size_t i = 0; *at == ' ' && i < SD_LENGTH(no_blank_after); i++) {
            size_t length = strlen(no_blank_after[i]);
            is_needless |= (size_t)(at - tokens) >= length && sd_starts_with(at - length, no_blank_after[i]);
        }
        sd_text_append(&text, at, !is_needless);
    }
    return sd_text_finish(&text, out);
}

/* One statement may be several rules, such as one for each channel that it may use. */
static bool is_blocked(const inquiry *q, const suspect *s) {
    const sd_ids *others = &q->suspects_at[s->rule->from];
    for (size_t i = 0; i < others->count; i++) {
        const suspect *other = &q->suspects.at[others->at[i]];
        if (other->was_enabled &&
            (other == s || (s->rule->statement && sd_same_text(s->rule->statement, other->rule->statement))))
            return false;
    }
    return s->pair != SD_NONE;
}

static sd_status add_guard(const inquiry *q, const suspect *s, sd_stop *out) {
    const sd_model *model = q->search->subject->model;
    const sd_rule *rule = s->rule;
    const sd_atom *atom = &q->rules->guards[s->guard];
    const int32_t *state = sd_state_set_get(&q->search->pairs, s->pair) + 1;
    sd_false_guard guard = {.is_statement = rule->statement, .span = rule->span.source ? rule->span : atom->span};
    sd_readings readings = {0};
    SD_TRY(rule->statement ? sd_format(q->arena, &guard.text, "%s", rule->statement)
                           : close_up(q->arena, atom->text, &guard.text));
    for (const sd_false_guard *other = out->guards.at; other != out->guards.at + out->guards.count; other++)
        if (other->span.source == guard.span.source && other->span.line == guard.span.line &&
            !strcmp(other->text, guard.text))
            return SD_OK;
    for (uint32_t i = 0; i < atom->read_count; i++)
        SD_TRY(sd_describe_slot(q->arena, model, state, atom->reads[i], &readings));
    for (const sd_reading *r = readings.at; r != readings.at + readings.count; r++)
        SD_TRY(SD_PUSH(q->arena, guard.values, (sd_assignment){r->name, &r->value, .kind = r->kind}));
    return SD_PUSH(q->arena, out->guards, guard);
}

static sd_status add_offers(sd_trace_search *search, sd_interner *offers) {
    for (size_t m = 0; m < search->moves.moves.count; m++) {
        const char *label;
        SD_TRY(sd_try_move(search, &search->moves.moves.at[m], &label));
        SD_TRY(label ? sd_intern_text(offers, label, &(uint32_t){0}) : SD_OK);
    }
    return SD_OK;
}

sd_status sd_explain_stop(sd_arena *arena, sd_trace_search *search, uint32_t position, sd_stop *out, sd_error *err) {
    SD_SCRATCH(scratch);
    inquiry q = {arena, &scratch, .search = search};
    sd_interner offers = {.arena = arena};
    SD_TRY(find_suspects(&q, search->labels->at[position]));
    for (uint32_t pair = search->furthest; pair < search->pairs.count; pair++) {
        if ((uint32_t)*sd_state_set_get(&search->pairs, pair) != position)
            continue;
        SD_TRY(sd_enter_pair(search, pair, err));
        SD_TRY(add_offers(search, &offers));
        SD_TRY(q.suspects.count ? test_suspects(&q, pair) : SD_OK);
    }
    out->instead = offers.keys;
    sd_names_sort(&out->instead);
    for (const suspect *s = q.suspects.at; s != q.suspects.at + q.suspects.count; s++)
        SD_TRY(is_blocked(&q, s) ? add_guard(&q, s, out) : SD_OK);
    return SD_OK;
}
