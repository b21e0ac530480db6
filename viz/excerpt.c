#include "viz/excerpt.h"

#include "base/text.h"
#include "store/parse.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define SELECT_TRANSITIONS                                                                              \
    "SELECT id, fragment, status, source, target, old_label, old_rule, old_file, old_line, old_lines, " \
    "new_label, new_rule, new_file, new_line, new_lines, frontier FROM transitions "

sd_change sd_change_named(const char *status) {
    sd_change change = SD_SAME;
    while (change < SD_UNDECIDED && !sd_same_text(status, sd_change_name(change)))
        change++;
    return change;
}

/* Prepares a query on its first use, and binds the diff to ?1 and the `count` numbers to ?2 and on. */
static sd_status start(sd_excerpt *excerpt, const char *sql, const int64_t *numbers, int count, sqlite3_stmt **out) {
    uint32_t query;
    SD_TRY(sd_intern_text(&excerpt->queries, sql, &query));
    if (query == excerpt->statements.count) {
        SD_TRY(sd_sql_prepare(excerpt->arena, excerpt->db, sql, out, excerpt->err));
        SD_TRY(SD_PUSH(excerpt->arena, excerpt->statements, *out));
    }
    *out = excerpt->statements.at[query];
    sqlite3_reset(*out);
    sqlite3_bind_int64(*out, 1, excerpt->diff);
    for (int i = 0; i < count; i++)
        sqlite3_bind_int64(*out, 2 + i, numbers[i]);
    return SD_OK;
}

/* Valid until the statement moves on. */
static sd_status peek_text(sqlite3_stmt *statement, int column, const char **out) {
    bool null = sqlite3_column_type(statement, column) == SQLITE_NULL;
    *out = (const char *)sqlite3_column_text(statement, column);
    return *out || null ? SD_OK : SD_NO_MEMORY;
}

static sd_status keep_text(sd_interner *texts, sqlite3_stmt *statement, int column, const char **out) {
    SD_TRY(peek_text(statement, column, out));
    if (*out) {
        uint32_t id;
        SD_TRY(sd_intern_text(texts, *out, &id));
        *out = sd_interned(texts, id);
    }
    return SD_OK;
}

static sd_status read_change(sqlite3_stmt *statement, int column, sd_change *out) {
    const char *status;
    SD_TRY(peek_text(statement, column, &status));
    *out = sd_change_named(status);
    return SD_OK;
}

static json_t *row_json(sqlite3_stmt *statement) {
    json_t *object = json_object();
    for (int i = 0; i < sqlite3_column_count(statement); i++) {
        const char *text;
        json_t *value = NULL;
        if (sqlite3_column_type(statement, i) == SQLITE_INTEGER)
            value = json_integer(sqlite3_column_int64(statement, i));
        else if (peek_text(statement, i, &text) == SD_OK)
            value = sd_json_text(text);
        object = sd_json_set(object, sqlite3_column_name(statement, i), value);
    }
    return object;
}

sd_status sd_excerpt_rows(sd_excerpt *excerpt, const char *sql, int64_t number, json_t **out) {
    sqlite3_stmt *statement;
    SD_TRY(start(excerpt, sql, &number, 1, &statement));
    SD_TRY(sd_json_keep(excerpt->arena, json_array(), out));
    for (bool row;;) {
        SD_TRY(sd_sql_step(statement, &row, excerpt->err));
        if (!row)
            return SD_OK;
        if (json_array_append_new(*out, row_json(statement)))
            return SD_NO_MEMORY;
    }
}

static sd_status read_state(sd_excerpt *excerpt, sd_state_row *state) {
    sqlite3_stmt *statement;
    bool row;
    SD_TRY(start(excerpt,
                 "SELECT fragment, status, (SELECT count(*) FROM transitions WHERE source = ?2), "
                 "old_id, coalesce(old_depth, -1), old_parent, old_open, old_deadlock, "
                 "new_id, coalesce(new_depth, -1), new_parent, new_open, new_deadlock "
                 "FROM states WHERE id = ?2 AND diff_id = ?1 AND coalesce(old_id, new_id) IS NOT NULL",
                 &state->id, 1, &statement));
    SD_TRY(sd_sql_step(statement, &row, excerpt->err));
    if (!row)
        return sd_fail(excerpt->err, SD_BAD_INPUT, NULL, "diff %" PRId64 " has no state with the id %" PRId64,
                       excerpt->diff, state->id);
    state->fragment = sqlite3_column_int64(statement, 0);
    SD_TRY(read_change(statement, 1, &state->change));
    state->degree = (uint64_t)sqlite3_column_int64(statement, 2);
    for (int side = 0, column = 3; side < SD_SIDES; side++) {
        SD_TRY(keep_text(&excerpt->texts, statement, column++, &state->on[side].name));
        state->on[side].depth = sqlite3_column_int64(statement, column++);
        state->on[side].parent = sqlite3_column_int64(statement, column++);
        state->on[side].open = sqlite3_column_int(statement, column++);
        state->on[side].deadlock = sqlite3_column_int(statement, column++);
    }
    return SD_OK;
}

sd_status sd_excerpt_state(sd_excerpt *excerpt, int64_t id, const sd_state_row **out) {
    uint32_t index;
    SD_TRY(sd_intern(&excerpt->state_ids, &id, sizeof id, &index));
    if (index == excerpt->states.count) {
        sd_state_row *state;
        SD_TRY(SD_NEW(excerpt->arena, state, 1));
        state->id = id;
        SD_TRY(read_state(excerpt, state));
        SD_TRY(SD_PUSH(excerpt->arena, excerpt->states, state));
    }
    *out = excerpt->states.at[index];
    return SD_OK;
}

sd_status sd_excerpt_state_named(sd_excerpt *excerpt, uint32_t side, const json_t *name, const sd_state_row **out) {
    static const char *const queries[] = {"SELECT id FROM states WHERE old_id = ?2 AND diff_id = ?1",
                                          "SELECT id FROM states WHERE new_id = ?2 AND diff_id = ?1"};
    sqlite3_stmt *statement;
    bool row = false;
    *out = NULL;
    SD_TRY(start(excerpt, queries[side], &(int64_t){json_integer_value(name)}, 1, &statement));
    if (!json_is_integer(name))
        sqlite3_bind_text(statement, 2, json_string_value(name), -1, SQLITE_STATIC);
    SD_TRY(sd_sql_step(statement, &row, excerpt->err));
    return row ? sd_excerpt_state(excerpt, sqlite3_column_int64(statement, 0), out) : SD_OK;
}

/* a[2] comes before a[10]. */
static int by_name(const void *a, const void *b) {
    return strverscmp(((const sd_variable_row *)a)->name, ((const sd_variable_row *)b)->name);
}

sd_status sd_excerpt_variables(sd_arena *arena, sd_excerpt *excerpt, const sd_state_row *state, sd_variable_rows *out) {
    sqlite3_stmt *statement;
    sd_interner texts = {.arena = arena};
    *out = (sd_variable_rows){0};
    SD_TRY(start(
        excerpt,
        "SELECT coalesce(name, ''), old_name, iif(kind = 'counter' AND old = -1, 'ω', old), "
        "iif(kind = 'counter' AND new = -1, 'ω', new), differs, kind = 'observable' FROM variables WHERE state = ?2",
        &state->id, 1, &statement));
    for (bool row;;) {
        SD_TRY(sd_sql_step(statement, &row, excerpt->err));
        if (!row)
            break;
        sd_variable_row variable = {.differs = sqlite3_column_int(statement, 4),
                                    .observable = sqlite3_column_int(statement, 5)};
        const char **columns[] = {&variable.name, &variable.old_name, &variable.value[SD_OLD], &variable.value[SD_NEW]};
        for (int i = 0; i < (int)SD_LENGTH(columns); i++)
            SD_TRY(keep_text(&texts, statement, i, columns[i]));
        SD_TRY(SD_PUSH(arena, *out, variable));
    }
    if (out->count)
        qsort(out->at, out->count, sizeof *out->at, by_name);
    return SD_OK;
}

static sd_status read_transition(sd_excerpt *excerpt, sqlite3_stmt *statement, sd_transition_row *transition) {
    transition->fragment = sqlite3_column_int64(statement, 1);
    SD_TRY(read_change(statement, 2, &transition->change));
    SD_TRY(sd_excerpt_state(excerpt, sqlite3_column_int64(statement, 3), &transition->source));
    SD_TRY(sd_excerpt_state(excerpt, sqlite3_column_int64(statement, 4), &transition->target));
    for (int side = 0, column = 5; side < SD_SIDES; side++) {
        SD_TRY(keep_text(&excerpt->texts, statement, column++, &transition->on[side].label));
        SD_TRY(keep_text(&excerpt->texts, statement, column++, &transition->on[side].rule));
        SD_TRY(keep_text(&excerpt->texts, statement, column++, &transition->on[side].file));
        transition->on[side].line = sqlite3_column_int64(statement, column++);
        SD_TRY(keep_text(&excerpt->texts, statement, column++, &transition->on[side].lines));
    }
    transition->is_frontier = sqlite3_column_int(statement, sqlite3_column_count(statement) - 1);
    if (!transition->on[SD_OLD].label && !transition->on[SD_NEW].label)
        return sd_fail(excerpt->err, SD_BAD_INPUT, NULL, "the database is damaged: transition %" PRId64 " has no label",
                       transition->id);
    return SD_OK;
}

static sd_status read_transitions(sd_excerpt *excerpt, sqlite3_stmt *statement, sd_transition_rows *out) {
    *out = (sd_transition_rows){0};
    for (bool row;;) {
        SD_TRY(sd_sql_step(statement, &row, excerpt->err));
        if (!row)
            return SD_OK;
        int64_t id = sqlite3_column_int64(statement, 0);
        uint32_t index;
        SD_TRY(sd_intern(&excerpt->transition_ids, &id, sizeof id, &index));
        if (index == excerpt->transitions.count) {
            sd_transition_row *transition;
            SD_TRY(SD_NEW(excerpt->arena, transition, 1));
            transition->id = id;
            SD_TRY(read_transition(excerpt, statement, transition));
            SD_TRY(SD_PUSH(excerpt->arena, excerpt->transitions, transition));
        }
        SD_TRY(SD_PUSH(excerpt->arena, *out, excerpt->transitions.at[index]));
    }
}

/* Sorting a state's transitions takes time in their number, so each list is kept. */
static sd_status read_adjacent(sd_excerpt *excerpt, const char *sql, int64_t key, sd_transition_rows *out) {
    uint32_t index;
    SD_TRY(sd_intern(&excerpt->list_keys, &key, sizeof key, &index));
    if (index == excerpt->lists.count) {
        sqlite3_stmt *statement;
        SD_TRY(start(excerpt, sql, (int64_t[]){imaxabs(key), SD_MOST_ADJACENT}, 2, &statement));
        SD_TRY(read_transitions(excerpt, statement, out));
        SD_TRY(SD_PUSH(excerpt->arena, excerpt->lists, *out));
    }
    *out = excerpt->lists.at[index];
    return SD_OK;
}

sd_status sd_excerpt_outgoing(sd_excerpt *excerpt, const sd_state_row *state, sd_transition_rows *out) {
    return read_adjacent(excerpt, SELECT_TRANSITIONS "WHERE source = ?2 ORDER BY status = 'same', id LIMIT ?3",
                         state->id, out);
}

sd_status sd_excerpt_incoming(sd_excerpt *excerpt, const sd_state_row *state, sd_transition_rows *out) {
    return read_adjacent(excerpt, SELECT_TRANSITIONS "WHERE target = ?2 ORDER BY status = 'same', id LIMIT ?3",
                         -state->id, out);
}

sd_status sd_excerpt_frontier(sd_excerpt *excerpt, int64_t most, sd_transition_rows *out) {
    sqlite3_stmt *statement;
    SD_TRY(start(excerpt,
                 SELECT_TRANSITIONS "WHERE diff_id = ?1 AND frontier_depth IS NOT NULL "
                                    "ORDER BY frontier_depth, source, id LIMIT ?2",
                 &most, 1, &statement));
    return read_transitions(excerpt, statement, out);
}

sd_status sd_excerpt_between(sd_excerpt *excerpt, uint32_t side, const sd_state_row *source, const sd_state_row *target,
                             const char *label, const sd_transition_row **out) {
    sqlite3_stmt *statement;
    sd_transition_rows found;
    SD_TRY(start(excerpt,
                 SELECT_TRANSITIONS "WHERE source = ?2 AND target = ?3 AND iif(?4, new_label, old_label) IS NOT NULL "
                                    "ORDER BY iif(?4, new_label, old_label) IS NOT ?5, status != 'same', id LIMIT 1",
                 (int64_t[]){source->id, target->id, side}, 3, &statement));
    sqlite3_bind_text(statement, 5, label, -1, SQLITE_STATIC);
    SD_TRY(read_transitions(excerpt, statement, &found));
    *out = found.count ? found.at[0] : NULL;
    sd_release(excerpt->arena, found.at);
    return SD_OK;
}

sd_status sd_excerpt_arrival(sd_excerpt *excerpt, uint32_t side, const sd_state_row *state,
                             const sd_transition_row **out) {
    *out = NULL;
    if (!state->on[side].parent)
        return SD_OK;
    const sd_state_row *parent;
    SD_TRY(sd_excerpt_state(excerpt, state->on[side].parent, &parent));
    return sd_excerpt_between(excerpt, side, parent, state, NULL, out);
}

sd_excerpt sd_excerpt_start(sd_arena *arena, sqlite3 *db, sd_error *err) {
    sd_excerpt excerpt = {.arena = arena, .db = db, .err = err, .texts = {.arena = arena}};
    excerpt.queries = excerpt.state_ids = excerpt.transition_ids = excerpt.list_keys = excerpt.texts;
    return excerpt;
}

/* A long witness makes the text large, so it is parsed where SQLite holds it. */
static sd_status read_summary(sd_excerpt *excerpt) {
    sqlite3_stmt *statement;
    const char *text = NULL;
    bool row;
    SD_TRY(start(excerpt, "SELECT summary FROM diffs WHERE diff_id = ?1", NULL, 0, &statement));
    SD_TRY(sd_sql_step(statement, &row, excerpt->err));
    if (row)
        SD_TRY(peek_text(statement, 0, &text));
    SD_TRY(sd_json_parse(excerpt->arena, excerpt->db, text ? text : "", &excerpt->summary, excerpt->err));
    sqlite3_reset(statement);
    return SD_OK;
}

sd_status sd_excerpt_open(sd_arena *arena, sqlite3 *db, int64_t diff, sd_excerpt *out, sd_error *err) {
    json_t *rows;
    *out = sd_excerpt_start(arena, db, err);
    out->diff = diff;
    SD_TRY(sd_excerpt_rows(out,
                           "SELECT old_name, new_name, options, parameter, old_value, new_value, initial, "
                           "first_state, last_state FROM diffs WHERE diff_id = ?1",
                           0, &rows));
    out->row = json_array_get(rows, 0);
    SD_TRY(read_summary(out));

    const json_t *audit = json_object_get(out->summary, "audit");
    bool abstraction = sd_field_is(audit, "reduction", "cutoff");
    out->sides[SD_OLD] = !audit ? sd_side_name(SD_OLD) : abstraction ? "concrete" : "full";
    out->sides[SD_NEW] = !audit ? sd_side_name(SD_NEW) : abstraction ? "abstract" : "reduced";
    return sd_excerpt_state(out, sd_field_number(out->row, "initial"), &out->initial);
}

sd_status sd_excerpt_title(const sd_excerpt *excerpt, const char **out) {
    const char *old = sd_field_text(excerpt->row, "old_name"), *new = sd_field_text(excerpt->row, "new_name");
    const char *parameter = sd_field_text(excerpt->row, "parameter");
    if (!old || !new)
        return sd_format(excerpt->arena, out, "diff %" PRId64, excerpt->diff);
    if (parameter)
        return sd_format(excerpt->arena, out, "%s: %s = %" PRId64 " → %" PRId64, sd_base_name(old), parameter,
                         sd_field_number(excerpt->row, "old_value"), sd_field_number(excerpt->row, "new_value"));
    if (!strcmp(old, new))
        return sd_format(excerpt->arena, out, "%s: %s → %s", sd_base_name(old), excerpt->sides[SD_OLD],
                         excerpt->sides[SD_NEW]);
    if (!strcmp(old, SD_ABSENT_SIDE) || !strcmp(new, SD_ABSENT_SIDE))
        return sd_format(excerpt->arena, out, "%s: %s", sd_base_name(strcmp(old, SD_ABSENT_SIDE) ? old : new),
                         strcmp(old, SD_ABSENT_SIDE) ? "deleted" : "new");
    bool alike = !strcmp(sd_base_name(old), sd_base_name(new));
    return sd_format(excerpt->arena, out, "%s → %s", alike ? old : sd_base_name(old), alike ? new : sd_base_name(new));
}
