/* Computes which rules conflict with and enable which, from what they read, write and need. */
#include "gen/reduce/analysis.h"

#include <string.h>

/* After this many questions, any rule that writes what an atom reads is taken to change it. */
enum { MAX_QUESTIONS = 1 << 21 };

typedef struct {
    sd_arena *arena, *scratch;
    const sd_rules *model;
    sd_analysis *out;
    uint64_t *bits; /* the set being gathered; empty between uses */

    sd_rule_set *writers, *appenders, *removers; /* by slot */
    sd_rule_set *disablers;                      /* by guard */
    uint32_t questions; /* how often the model may still be asked whether a rule changes an atom */
    sd_rule_set preempting;
} analyser;

static void gather(analyser *a, sd_list rules) {
    for (uint32_t i = 0; i < rules.count; i++)
        sd_set_bit(a->bits, rules.at[i]);
}

/* Gathers table[key] for each key. */
static void gather_each(analyser *a, const sd_rule_set *table, sd_list keys) {
    for (uint32_t i = 0; i < keys.count; i++)
        if (!i || table[keys.at[i]].chunks != table[keys.at[i - 1]].chunks)
            sd_join(a->bits, table[keys.at[i]]);
}

static void leave_out(analyser *a, sd_rule_set set) {
    for (SD_EACH_CHUNK(chunk, set))
        a->bits[chunk->word] &= ~chunk->bits;
}

/* Ends the set being gathered. */
static sd_status finish_set(analyser *a, sd_rule_set *out) {
    uint32_t count = 0;
    for (uint32_t w = 0; w < a->out->words; w++)
        count += a->bits[w] != 0;
    *out = (sd_rule_set){0};
    if (!count)
        return SD_OK;
    sd_chunk *chunks;
    SD_TRY(SD_NEW(a->arena, chunks, count));
    *out = (sd_rule_set){chunks, count};
    for (uint32_t w = 0; w < a->out->words; w++) {
        if (a->bits[w])
            *chunks++ = (sd_chunk){a->bits[w], w};
        a->bits[w] = 0;
    }
    return SD_OK;
}

static bool are_equal(sd_rule_set one, sd_rule_set other) {
    for (uint32_t i = 0; i < one.count && i < other.count; i++)
        if (one.chunks[i].word != other.chunks[i].word || one.chunks[i].bits != other.chunks[i].bits)
            return false;
    return one.count == other.count;
}

/* Inverts one of the rules' lists: table[key] is the rules that have `key` in the list at this offset. */
static sd_status invert(analyser *a, size_t offset, uint32_t key_count, sd_rule_set **table) {
    SD_VEC(sd_chunk) * sets;
    SD_TRY(SD_NEW(a->scratch, sets, key_count));
    for (uint32_t r = 0; r < a->model->rule_count; r++) {
        const sd_list *keys = (const sd_list *)((const char *)&a->model->rules[r] + offset);
        for (const uint32_t *key = keys->at; keys->count && key < keys->at + keys->count; key++) {
            if (!sets[*key].count || sets[*key].at[sets[*key].count - 1].word != r / 64)
                SD_TRY(SD_PUSH(a->scratch, sets[*key], (sd_chunk){.word = r / 64}));
            sets[*key].at[sets[*key].count - 1].bits |= (uint64_t)1 << r % 64;
        }
    }
    SD_TRY(SD_NEW(a->scratch, *table, key_count));
    for (uint32_t key = 0; key < key_count; key++) {
        /* The cells of an array mostly have one set, which is then joined only once. */
        sd_rule_set set = {sets[key].at, (uint32_t)sets[key].count};
        (*table)[key] = key && are_equal(set, (*table)[key - 1]) ? (*table)[key - 1] : set;
    }
    return SD_OK;
}

static sd_status set_of_list(analyser *a, const sd_ids *rules, sd_rule_set *out) {
    gather(a, sd_list_of(rules));
    return finish_set(a, out);
}

static sd_list reads_of(const sd_atom *atom) {
    return (sd_list){atom->reads, atom->read_count};
}

/* ---- Control ---- */

/* Points mostly lead to later ones, so going from the last to the first lets each search reuse earlier results. */
static sd_status find_reachable(analyser *a, const sd_ids *leaving) {
    const sd_rules *model = a->model;
    uint32_t *seen_from, *stack;
    SD_TRY(sd_new_nones(a->scratch, model->point_count, &seen_from));
    SD_TRY(SD_NEW(a->scratch, stack, model->point_count));
    for (uint32_t start = model->point_count; start--;) {
        uint32_t height = 0;
        seen_from[stack[height++] = start] = start;
        while (height) {
            uint32_t point = stack[--height];
            if (point > start) {
                sd_join(a->bits, a->out->points[point].reachable);
                continue;
            }
            gather(a, sd_list_of(&leaving[point]));
            for (size_t r = 0; r < leaving[point].count; r++) {
                sd_list to = model->rules[leaving[point].at[r]].to;
                for (uint32_t i = 0; i < to.count; i++)
                    if (seen_from[to.at[i]] != start)
                        seen_from[stack[height++] = to.at[i]] = start;
            }
        }
        SD_TRY(finish_set(a, &a->out->points[start].reachable));
    }
    return SD_OK;
}

static sd_status relate_control(analyser *a) {
    const sd_rules *model = a->model;
    sd_ids *leaving, *owned;
    sd_rule_set *entering;
    SD_TRY(SD_NEW(a->scratch, leaving, model->point_count));
    SD_TRY(invert(a, offsetof(sd_rule, to), model->point_count, &entering));
    SD_TRY(SD_NEW(a->scratch, owned, model->component_count));
    for (uint32_t r = 0; r < model->rule_count; r++) {
        const sd_rule *rule = &model->rules[r];
        a->out->rules[r].component = model->component[rule->from];
        SD_TRY(SD_PUSH(a->scratch, owned[model->component[rule->from]], r));
        SD_TRY(SD_PUSH(a->scratch, leaving[rule->from], r));
    }
    for (uint32_t c = 0; c < model->component_count; c++)
        SD_TRY(set_of_list(a, &owned[c], &a->out->owned[c]));
    for (uint32_t p = 0; p < model->point_count; p++) {
        sd_point_facts *point = &a->out->points[p];
        SD_TRY(set_of_list(a, &leaving[p], &point->leaving));
        sd_join(a->bits, entering[p]);
        leave_out(a, point->leaving);
        SD_TRY(finish_set(a, &point->entering));
    }
    return find_reachable(a, leaving);
}

static bool has_rule_of(const analyser *a, sd_list rules, uint32_t component) {
    for (uint32_t i = 0; i < rules.count; i++)
        if (a->out->rules[rules.at[i]].component == component)
            return true;
    return false;
}

/* A rule's party is a set of partners less the rules of its own component. Mostly there are none, and the set is
 * shared. */
static sd_status find_parties(analyser *a) {
    const sd_rules *model = a->model;
    sd_rule_set *whole;
    SD_TRY(SD_NEW(a->scratch, whole, model->partner_set_count));
    for (uint32_t g = 0; g < model->partner_set_count; g++) {
        gather(a, model->partners[g]);
        SD_TRY(finish_set(a, &whole[g]));
    }
    for (uint32_t r = 0; r < model->rule_count; r++) {
        sd_list needs = model->rules[r].needs;
        sd_rule_facts *facts = &a->out->rules[r];
        if (needs.count)
            SD_TRY(SD_NEW(a->arena, facts->parties, needs.count));
        for (uint32_t i = 0; i < needs.count; i++) {
            facts->parties[i] = whole[needs.at[i]];
            if (!has_rule_of(a, model->partners[needs.at[i]], facts->component))
                continue;
            sd_join(a->bits, whole[needs.at[i]]);
            leave_out(a, a->out->owned[facts->component]);
            SD_TRY(finish_set(a, &facts->parties[i]));
        }
    }
    return SD_OK;
}

/* ---- Data ---- */

/* Gathers the rules that change one of these slots in any way. */
static void gather_writers(analyser *a, sd_list slots) {
    gather_each(a, a->writers, slots);
    gather_each(a, a->appenders, slots);
    gather_each(a, a->removers, slots);
}

/* Gathers the rules that may change an atom to this truth. */
static void gather_changers(analyser *a, const sd_atom *atom, bool truth) {
    gather_writers(a, reads_of(atom));
    for (uint32_t w = 0; w < a->out->words; w++)
        for (uint64_t rest = a->bits[w]; rest && a->questions; rest &= rest - 1, a->questions--)
            if (!a->model->may_change(a->model, sd_lowest(w, rest), atom, truth))
                a->bits[w] &= ~(rest & -rest);
}

static sd_status relate_data(analyser *a, uint32_t slot_count) {
    const sd_rules *model = a->model;
    SD_TRY(invert(a, offsetof(sd_rule, writes), slot_count, &a->writers));
    SD_TRY(invert(a, offsetof(sd_rule, appends), slot_count, &a->appenders));
    SD_TRY(invert(a, offsetof(sd_rule, removes), slot_count, &a->removers));
    SD_TRY(SD_NEW(a->scratch, a->disablers, model->guard_count));
    for (uint32_t g = 0; g < model->guard_count; g++) {
        gather_changers(a, &model->guards[g], true);
        SD_TRY(finish_set(a, &a->out->enablers[g]));
        gather_changers(a, &model->guards[g], false);
        SD_TRY(finish_set(a, &a->disablers[g]));
    }
    return SD_OK;
}

static void mark_gathered_visible(analyser *a) {
    for (uint32_t r = 0; r < a->model->rule_count; r++)
        a->out->rules[r].visible |= sd_bit(a->bits, r);
    memset(a->bits, 0, a->out->words * sizeof *a->bits);
}

/* Every cycle of states has a rule that leads to no later point. If those count as visible, some state of each cycle is
 * fully expanded, so no step is put off for ever. This is the static cycle proviso of Kurshan and others. */
static void mark_cycles_visible(analyser *a) {
    for (uint32_t r = 0; r < a->model->rule_count; r++) {
        const sd_rule *rule = &a->model->rules[r];
        for (uint32_t i = 0; i < rule->to.count; i++)
            a->out->rules[r].visible |= rule->to.at[i] <= rule->from;
    }
}

static void mark_visible(analyser *a, sd_visible visible) {
    for (uint32_t i = 0; i < 2 * visible.atom_count; i++) {
        gather_changers(a, &visible.atoms[i / 2], i % 2 == 0);
        mark_gathered_visible(a);
    }
    if (!visible.slots.count)
        return;
    gather_writers(a, visible.slots);
    mark_gathered_visible(a);
    mark_cycles_visible(a);
}

/* Gathers the rules that may give this one a move, or another move, as far as its own component goes. */
static void gather_enablers(analyser *a, const sd_rule *rule) {
    sd_join(a->bits, a->out->points[rule->from].entering);
    gather_writers(a, rule->reads);
    gather_each(a, a->out->enablers, rule->guards);
}

/* An urgent rule that has a move stops every ordinary one, so whatever may enable it pre-empts too. */
static sd_status find_preempting(analyser *a) {
    const sd_rules *model = a->model;
    for (uint32_t r = 0; r < model->rule_count; r++) {
        const sd_rule *rule = &model->rules[r];
        if (rule->priority != SD_ORDINARY)
            sd_set_bit(a->bits, r);
        if (rule->priority != SD_URGENT)
            continue;
        gather_enablers(a, rule);
        for (uint32_t n = 0; n < rule->needs.count; n++)
            for (uint32_t i = 0; i < model->partners[rule->needs.at[n]].count; i++)
                gather_enablers(a, &model->rules[model->partners[rule->needs.at[n]].at[i]]);
    }
    for (uint32_t r = 0; r < model->rule_count; r++)
        a->out->rules[r].preempts = sd_bit(a->bits, r);
    return finish_set(a, &a->preempting);
}

/* Transposes 64 by 64 bits, by swapping ever smaller off-diagonal blocks. */
static void transpose(uint64_t rows[64]) {
    uint64_t mask = UINT32_MAX;
    for (uint32_t half = 32; half; half /= 2, mask ^= mask << half) {
        for (uint32_t r = 0; r < 64; r = (r + half + 1) & ~half) {
            uint64_t swapped = (rows[r] >> half ^ rows[r + half]) & mask;
            rows[r] ^= swapped << half;
            rows[r + half] ^= swapped;
        }
    }
}

/* Unites a matrix of 64 * `words` rows, each of `words` words, with its transpose. */
static void make_symmetric(uint64_t *matrix, size_t words) {
    for (size_t down = 0; down < words; down++) {
        for (size_t across = 0; across < words; across++) {
            uint64_t square[64], any = 0;
            for (size_t r = 0; r < 64; r++)
                any |= square[r] = matrix[(64 * down + r) * words + across];
            if (!any)
                continue;
            transpose(square);
            for (size_t r = 0; r < 64; r++)
                matrix[(64 * across + r) * words + down] |= square[r];
        }
    }
}

/* Two rules conflict if either can disturb the other. */
static sd_status find_conflicts(analyser *a) {
    size_t words = a->out->words;
    uint64_t *matrix;
    SD_TRY(SD_NEW(a->scratch, matrix, 64 * words * words));
    for (uint32_t r = 0; r < a->model->rule_count; r++) {
        const sd_rule *rule = &a->model->rules[r];
        gather_writers(a, rule->reads);
        gather_writers(a, rule->writes);
        gather_each(a, a->appenders, rule->appends);
        gather_each(a, a->removers, rule->removes);
        gather_each(a, a->disablers, rule->guards);
        sd_join(a->bits, a->preempting);
        leave_out(a, a->out->owned[a->out->rules[r].component]);
        memcpy(&matrix[r * words], a->bits, words * sizeof *matrix);
        memset(a->bits, 0, words * sizeof *matrix);
    }
    make_symmetric(matrix, words);
    for (uint32_t r = 0; r < a->model->rule_count; r++) {
        memcpy(a->bits, &matrix[r * words], words * sizeof *matrix);
        SD_TRY(finish_set(a, &a->out->rules[r].conflicts));
    }
    return SD_OK;
}

/* ---- Locality ---- */

enum { SHARED = SD_NONE - 1 };

/* Notes that a component uses these slots, and says whether it alone has so far. */
static bool note_use(uint32_t *user, sd_list slots, uint32_t component) {
    bool alone = true;
    for (uint32_t i = 0; i < slots.count; i++) {
        uint32_t *u = &user[slots.at[i]];
        *u = *u == SD_NONE || *u == component ? component : SHARED;
        alone &= *u == component;
    }
    return alone;
}

static bool note_uses(const analyser *a, uint32_t *user, uint32_t r) {
    const sd_rule *rule = &a->model->rules[r];
    uint32_t component = a->out->rules[r].component;
    bool alone = note_use(user, rule->reads, component);
    alone &= note_use(user, rule->writes, component);
    alone &= note_use(user, rule->appends, component);
    alone &= note_use(user, rule->removes, component);
    for (uint32_t i = 0; i < rule->guards.count; i++)
        alone &= note_use(user, reads_of(&a->model->guards[rule->guards.at[i]]), component);
    return alone;
}

static sd_status find_local(analyser *a, uint32_t slot_count) {
    const sd_rules *model = a->model;
    uint32_t *user;
    SD_TRY(sd_new_nones(a->scratch, slot_count, &user));
    for (uint32_t r = 0; r < model->rule_count; r++)
        note_uses(a, user, r);
    for (uint32_t p = 0; p < model->point_count; p++)
        a->out->points[p].local = true;
    for (uint32_t r = 0; r < model->rule_count; r++) {
        const sd_rule_facts *facts = &a->out->rules[r];
        if (!note_uses(a, user, r) || model->rules[r].needs.count || facts->conflicts.count || facts->preempts ||
            facts->visible)
            a->out->points[model->rules[r].from].local = false;
    }
    return SD_OK;
}

sd_status sd_analyse(sd_arena *arena, const sd_rules *rules, uint32_t slot_count, sd_visible visible,
                     sd_analysis *out) {
    SD_SCRATCH(scratch);
    analyser a = {.arena = arena,
                  .scratch = &scratch,
                  .model = rules,
                  .out = out,
                  .questions = rules->may_change ? MAX_QUESTIONS : 0};
    *out = (sd_analysis){.model = rules, .words = rules->rule_count / 64 + 1};
    SD_TRY(SD_NEW(&scratch, a.bits, out->words));
    SD_TRY(SD_NEW(arena, out->rules, rules->rule_count));
    SD_TRY(SD_NEW(arena, out->points, rules->point_count));
    SD_TRY(SD_NEW(arena, out->owned, rules->component_count));
    SD_TRY(SD_NEW(arena, out->enablers, rules->guard_count));

    SD_TRY(relate_control(&a));
    SD_TRY(relate_data(&a, slot_count));
    SD_TRY(find_preempting(&a));
    mark_visible(&a, visible);
    SD_TRY(find_parties(&a));
    SD_TRY(find_conflicts(&a));
    return find_local(&a, slot_count);
}
