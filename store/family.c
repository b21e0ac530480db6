#include "store/family.h"

#include "base/intern.h"
#include "compare/family/wording.h"
#include "store/write/rows.h"

typedef struct {
    sd_arena *arena;
    sqlite3 *db;
    const sd_family *family;
    sd_error *err;
} writer;

static sd_rows rows_of(const writer *w, const char *table) {
    return (sd_rows){.arena = w->arena, .db = w->db, .table = table};
}

static uint32_t own_state(const sd_family *family, uint32_t state, uint32_t member) {
    return family->merged.states[state * family->members.count + member];
}

/* The columns `members` and `who`. */
static sd_status describe_set(sd_arena *arena, const sd_family *family, const sd_member_set *set, sd_datum out[2]) {
    sd_text list = {.arena = arena}, who = {.arena = arena};
    for (uint32_t m = 0; m < family->members.count; m++)
        if (sd_has_member(set, m))
            sd_text_printf(&list, "%c%u", list.length ? ',' : '[', m);
    sd_text_add(&list, "]");
    sd_add_who(&who, family, set);
    out[0] = sd_string(list.at);
    out[1] = sd_string(who.at);
    return list.failed || who.failed ? SD_NO_MEMORY : SD_OK;
}

static sd_status write_members(const writer *w) {
    const sd_family *family = w->family;
    sd_rows rows = rows_of(w, "member");
    for (uint32_t m = 0; m < family->members.count; m++) {
        const sd_member *member = &family->members.at[m];
        uint32_t initial = 0;
        while (own_state(family, initial, m) != member->lts->initial)
            initial++;
        SD_TRY(SD_ROW(&rows, w->err, sd_integer(m), sd_string(member->name), sd_string(member->title),
                      sd_string(family->classes.at[member->class].name), sd_integer(member->lts->state_count),
                      sd_integer(member->lts->edge_count), sd_reference(1, initial)));
    }
    return sd_rows_flush(&rows, w->err);
}

/* "accepting, output=beep". */
static void add_shown(sd_text *text, const sd_lts *lts, uint32_t state) {
    for (const sd_attribute *a = lts->attributes; a != lts->attributes + lts->attribute_count; a++) {
        const sd_value *value = sd_value_at(a, state);
        bool is_acceptance = strcmp(a->name, SD_ACCEPTING) == 0;
        if (a->kind == SD_OBSERVABLE && value->text && (!is_acceptance || sd_value_is_true(value)))
            sd_text_printf(text, "%s%s%s%s", text->length ? ", " : "", a->name, is_acceptance ? "" : "=",
                           is_acceptance ? "" : value->text);
    }
}

/* A line for each thing that the state shows in some members: "output=beep: A C". */
static sd_status describe_shown(sd_arena *arena, const sd_family *family, uint32_t state, sd_datum *out) {
    sd_interner texts = {.arena = arena};
    sd_text text = {.arena = arena}, lines = {.arena = arena};
    SD_VEC(sd_member_set) sets = {0};
    for (uint32_t m = 0, id; m < family->members.count; m++) {
        sd_text_cut(&text, 0);
        if (own_state(family, state, m) != SD_NONE)
            add_shown(&text, family->members.at[m].lts, own_state(family, state, m));
        if (!text.length)
            continue;
        SD_TRY(sd_intern_text(&texts, text.at, &id));
        if (id >= sets.count)
            SD_TRY(SD_PUSH(arena, sets, (sd_member_set){0}));
        sd_add_member(&sets.at[id], m);
    }
    for (uint32_t id = 0; id < sets.count; id++) {
        sd_text_printf(&lines, "%s%s: ", id ? "\n" : "", texts.keys.at[id]);
        sd_add_who(&lines, family, &sets.at[id]);
    }
    *out = sd_string(lines.at);
    return text.failed || lines.failed ? SD_NO_MEMORY : SD_OK;
}

static sd_status write_state(const writer *w, sd_rows *rows, const sd_tree *tree, uint32_t state) {
    SD_SCRATCH(scratch);
    const sd_family *family = w->family;
    sd_member_set set = {0};
    sd_datum members[2], names, shown;
    json_t *own_names = json_array();
    for (uint32_t m = 0; m < family->members.count; m++) {
        own_names = sd_json_push(own_names, sd_json_state(own_state(family, state, m), family->members.at[m].lts));
        if (own_state(family, state, m) != SD_NONE)
            sd_add_member(&set, m);
    }
    SD_TRY(sd_json_datum(&scratch, own_names, &names));
    SD_TRY(describe_set(&scratch, family, &set, members));
    SD_TRY(describe_shown(&scratch, family, state, &shown));
    return SD_ROW(rows, w->err, sd_reference(1, state), sd_reference(0, tree->depth[state]),
                  sd_reference(1, tree->arrival[state]), members[0], members[1], names, shown);
}

static sd_status write_transition(const writer *w, sd_rows *rows, uint32_t source, uint32_t edge) {
    SD_SCRATCH(scratch);
    const sd_merged *merged = &w->family->merged;
    sd_datum members[2];
    SD_TRY(describe_set(&scratch, w->family, &merged->edges[edge], members));
    return SD_ROW(rows, w->err, sd_reference(1, edge), sd_reference(1, source),
                  sd_string(merged->lts->labels[merged->lts->edges[edge].label]),
                  sd_reference(1, merged->lts->edges[edge].target), members[0], members[1],
                  sd_integer(merged->is_disputed[edge]));
}

static sd_status write_merged(const writer *w) {
    const sd_lts *lts = w->family->merged.lts;
    sd_rows states = rows_of(w, "merged_state"), transitions = rows_of(w, "merged_transition");
    sd_tree tree;
    SD_TRY(sd_lts_tree(w->arena, lts, &tree));
    for (uint32_t s = 0; s < lts->state_count; s++) {
        SD_TRY(write_state(w, &states, &tree, s));
        for (SD_EACH_EDGE(e, lts, s))
            SD_TRY(write_transition(w, &transitions, s, e));
    }
    SD_TRY(sd_rows_flush(&states, w->err));
    return sd_rows_flush(&transitions, w->err);
}

sd_status sd_store_family(sqlite3 *db, const sd_family *family, const char *options, sd_error *err) {
    SD_SCRATCH(scratch);
    writer w = {&scratch, db, family, err};
    sd_rows row = rows_of(&w, "family");
    sd_datum summary;
    SD_TRY(sd_database_begin(&scratch, db, err));
    SD_TRY(sd_database_extend(db, "family.sql", err));
    SD_TRY(sd_json_datum(&scratch, sd_json_family(family), &summary));
    SD_TRY(SD_ROW(&row, err, sd_string(options), summary));
    SD_TRY(sd_rows_flush(&row, err));
    SD_TRY(write_members(&w));
    SD_TRY(write_merged(&w));
    return sd_database_commit(db, err);
}
