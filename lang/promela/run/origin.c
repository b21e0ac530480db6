/* An origin says which statements made a move, and what they printed. It is interned as a list of entries: an instance,
 * its pid, a node, how many values follow, and those. A statement that shows nothing is listed once. */
#include "lang/promela/run/stepper.h"

enum { INSTANCE, PID, NODE, VALUE_COUNT, ENTRY_WORDS };
enum { SHOWS_NOTHING = -1 };       /* as the count of values */
enum { LONGEST_STATEMENTS = 120 }; /* bytes, after which the rest of an atomic sequence is left out */
enum { MOST_SHOWN = 32 };          /* prints of one move */

static const int32_t *next_entry(const int32_t *entry) {
    return entry + ENTRY_WORDS + SD_MAX(entry[VALUE_COUNT], 0);
}

static pml_turn turn_of(const pml_model *m, const int32_t *entry) {
    const pml_instance *instance = &m->instances.at[entry[INSTANCE]];
    return (pml_turn){instance, instance->process->nodes.at[entry[NODE]]};
}

/* ---- As numbers ---- */

static bool is_listed(const pml_stepper *s, pml_turn turn) {
    for (const int32_t *entry = s->words.at; entry < s->words.at + s->words.count; entry = next_entry(entry))
        if ((uint32_t)entry[NODE] == turn.node->number && (uint32_t)entry[INSTANCE] == turn.instance->number)
            return true;
    return false;
}

sd_status sd_pml_origin_of_trail(pml_stepper *s, uint32_t *out) {
    uint32_t prints = 0, failures = 0;
    s->words.count = 0;
    for (const pml_taken *step = s->trail.at; step < s->trail.at + s->trail.count; step++) {
        const pml_node *node = step->turn.node;
        bool shows = step->fails ? !failures++ : node->kind == PML_PRINT && prints++ < MOST_SHOWN;
        size_t count = shows ? node->values.count : 0;
        if (!shows && step > s->trail.at && (node->kind == PML_JOIN || is_listed(s, step->turn)))
            continue;
        SD_TRY(SD_RESERVE(s->arena, s->words, ENTRY_WORDS + count));
        int32_t *entry = s->words.at + s->words.count;
        entry[INSTANCE] = (int32_t)step->turn.instance->number;
        entry[PID] = (int32_t)step->pid;
        entry[NODE] = (int32_t)node->number;
        entry[VALUE_COUNT] = shows ? (int32_t)count : SHOWS_NOTHING;
        for (size_t i = 0; i < count; i++)
            entry[ENTRY_WORDS + i] = s->values.at[step->first_value + i];
        s->words.count += ENTRY_WORDS + count;
    }
    return sd_pool_add(s->model->origins, 0, s->words.at, (uint32_t)s->words.count, out);
}

/* Only the sender of a rendezvous is owed a turn. */
sd_status sd_pml_participants(const sd_model *model, const sd_move *move, sd_participants *out) {
    const sd_tuple *origin = sd_pool_at(((const pml_model *)model)->origins, move->origin);
    out->components.count = 0;
    out->owed_count = 1;
    for (const int32_t *entry = origin->items; entry < origin->items + origin->count; entry = next_entry(entry)) {
        size_t i = 0;
        while (i < out->components.count && out->components.at[i] != (uint32_t)entry[INSTANCE])
            i++;
        if (i == out->components.count)
            SD_TRY(SD_PUSH(out->arena, out->components, (uint32_t)entry[INSTANCE]));
    }
    return SD_OK;
}

/* ---- As text ---- */

static pml_scalar type_of(const pml_expr *e) {
    e = e->kind == PML_REMOTE ? e->operands.at[0] : e;
    return e->kind == PML_CELL ? pml_last_of(e->leaf)->scalar : (pml_scalar){0};
}

static void print_mtype(const pml_model *m, sd_text *out, const pml_expr *e, int32_t value) {
    pml_scalar type = type_of(e);
    for (size_t i = 0; i < m->program->mtypes.count && !type.mtypes; i++)
        type.mtypes = m->program->mtypes.at[i]->name ? NULL : m->program->mtypes.at[i];
    if (e->kind == PML_CONSTANT && e->name)
        sd_text_add(out, e->name->text);
    else
        sd_pml_add_value(m, out, type, value);
}

static void print_conversion(const pml_model *m, sd_text *out, char conversion, const pml_expr *e, int32_t value) {
    if (value == PML_NO_VALUE)
        sd_text_add(out, "?");
    else if (conversion == 'e')
        print_mtype(m, out, e, value);
    else if (conversion == 'c' && (value == '\n' || (value >= ' ' && value <= '~')))
        sd_text_printf(out, "%c", value);
    else if (conversion == 'o' || conversion == 'u' || conversion == 'x')
        sd_text_printf(out, conversion == 'o' ? "%o" : conversion == 'u' ? "%u" : "%x", (unsigned)value);
    else
        sd_text_printf(out, "%d", value);
}

static void print_output(const pml_model *m, sd_text *out, const pml_node *print, const int32_t *values) {
    size_t next = 0;
    for (const char *at = print->format; *at; at++) {
        size_t flags = *at == '%' ? strspn(at + 1, "-0123456789") : 0;
        if (*at == '\\' && at[1]) {
            at++;
            sd_text_append(out, *at == 'n' ? "\n" : *at == 't' ? " " : at, 1);
        } else if (*at == '%' && at[flags + 1] && at[flags + 1] != '%' && next < print->values.count) {
            at += flags + 1;
            print_conversion(m, out, *at, print->values.at[next], values[next]);
            next++;
        } else {
            at += *at == '%' && at[1] == '%';
            sd_text_append(out, at, 1);
        }
    }
}

static void print_line(sd_text *out, const pml_model *m, const pml_node *node) {
    sd_span span = node->text.first->span;
    if (span.source == m->program->text.sources.at[0])
        sd_text_printf(out, "line %u", span.line);
    else
        sd_text_printf(out, "%s:%u", span.source->name, span.line);
}

static void print_failure(const pml_model *m, sd_text *out, const pml_node *assertion, const int32_t *values) {
    sd_pml_spell(out, assertion->text);
    sd_text_add(out, " at ");
    print_line(out, m, assertion);
    for (size_t i = 0, shown = 0; i < assertion->values.count; i++) {
        if (values[i] == PML_NO_VALUE)
            continue;
        sd_text_add(out, shown++ ? ", " : ", where ");
        sd_pml_print(out, assertion->values.at[i]);
        sd_text_add(out, " = ");
        sd_pml_add_value(m, out, type_of(assertion->values.at[i]), values[i]);
    }
}

static sd_status finish_or_null(const sd_text *text, const char **out) {
    *out = NULL;
    return text->length || text->failed ? sd_text_finish(text, out) : SD_OK;
}

static void print_statement(sd_text *out, const pml_node *node) {
    if (node->kind == PML_END)
        sd_text_add(out, "ends");
    else if (node->kind == PML_JOIN)
        sd_text_add(out, node->parent->kind == PML_IF ? "fi" : node->parent->kind == PML_DO ? "od" : "}");
    else
        sd_pml_spell(out, node->text);
}

static void print_actor(sd_text *out, const pml_model *m, const int32_t *entry) {
    sd_text_printf(out, "%s (pid %d)", turn_of(m, entry).instance->name, entry[PID]);
}

/* Prints the statements of the process whose entries start at `entry`, and gives the entry after them. */
static const int32_t *print_statements(const pml_model *m, const int32_t *entry, const int32_t *end, sd_text *out) {
    for (const int32_t *previous = entry; entry < end && entry[INSTANCE] == previous[INSTANCE];
         previous = entry, entry = next_entry(entry)) {
        const pml_node *node = turn_of(m, entry).node;
        /* The steps of a `for`, or of one declaration, have the same text. */
        if (entry > previous &&
            (node->text.first == turn_of(m, previous).node->text.first || out->length > LONGEST_STATEMENTS))
            continue;
        sd_text_add(out, entry > previous ? "; " : "");
        print_statement(out, node);
        sd_text_add(out, out->length > LONGEST_STATEMENTS && next_entry(entry) < end ? "; ..." : "");
    }
    return entry;
}

/* Sets the movers, the statement of the first, and as its partner all the others. */
static sd_status describe_movers(sd_arena *arena, const pml_model *m, const sd_tuple *origin, sd_origin *out) {
    SD_VEC(sd_mover) movers = {0};
    sd_text partner = {.arena = arena};
    for (const int32_t *entry = origin->items, *end = entry + origin->count, *next; entry < end; entry = next) {
        sd_mover mover = {.process = turn_of(m, entry).instance->name};
        sd_text statements = {.arena = arena};
        next = print_statements(m, entry, end, &statements);
        SD_TRY(sd_text_finish(&statements, &mover.does));
        SD_TRY(SD_PUSH(arena, movers, mover));
        if (entry == origin->items) {
            out->statement = mover.does;
            continue;
        }
        sd_text_add(&partner, partner.length ? ", and " : "");
        print_actor(&partner, m, entry);
        sd_text_add(&partner, ", ");
        print_line(&partner, m, turn_of(m, entry).node);
        sd_text_printf(&partner, ": %s", mover.does);
    }
    out->movers = movers.at;
    out->mover_count = (uint32_t)movers.count;
    return finish_or_null(&partner, &out->partner);
}

static uint32_t construct_of(const pml_model *m, const pml_node *node) {
    return m->constructs.of_node[node->process->number][node->number];
}

sd_status sd_pml_origin(const sd_model *model, sd_arena *arena, uint32_t id, sd_origin *out) {
    const pml_model *m = (const pml_model *)model;
    const sd_tuple *origin = sd_pool_at(m->origins, id);
    sd_text output = {.arena = arena}, failure = output, actor = output;
    sd_ids constructs = {0};
    for (const int32_t *entry = origin->items; entry < origin->items + origin->count; entry = next_entry(entry)) {
        const pml_node *node = turn_of(m, entry).node;
        SD_TRY(SD_PUSH(arena, constructs, construct_of(m, node)));
        if (entry[VALUE_COUNT] != SHOWS_NOTHING && node->kind == PML_PRINT)
            print_output(m, &output, node, entry + ENTRY_WORDS);
        else if (entry[VALUE_COUNT] != SHOWS_NOTHING)
            print_failure(m, &failure, node, entry + ENTRY_WORDS);
    }
    uint32_t first = construct_of(m, turn_of(m, origin->items).node);
    *out = (sd_origin){model->syntax->constructs[first].name, constructs.at, .count = (uint32_t)constructs.count};
    print_actor(&actor, m, origin->items);
    SD_TRY(describe_movers(arena, m, origin, out));
    SD_TRY(sd_text_finish(&actor, &out->actor));
    SD_TRY(finish_or_null(&output, &out->output));
    return finish_or_null(&failure, &out->failure);
}
