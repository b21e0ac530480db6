#include "compare/versions/processes.h"

#include "check/select.h"
#include "diff/syntax/uses.h"

typedef struct {
    sd_arena *arena;
    const sd_texts *texts;
    sd_names named[SD_SIDES]; /* each side's processes to consider */
    sd_scope *scope;
} chooser;

static bool lists(const sd_names *names, const char *name) {
    for (size_t i = 0; i < names->count; i++)
        if (sd_same_wording(names->at[i], name))
            return true;
    return false;
}

static sd_status add_once(sd_arena *arena, sd_names *names, const char *name) {
    return lists(names, name) ? SD_OK : SD_PUSH(arena, *names, name);
}

static sd_status add_asserted(sd_arena *arena, const sd_model *model, sd_names *names) {
    for (const sd_property *p = model->assertions; p != model->assertions + model->assertion_count; p++) {
        SD_TRY(add_once(arena, names, p->process));
        if (sd_is_refinement(p->kind))
            SD_TRY(add_once(arena, names, p->argument));
    }
    return SD_OK;
}

/* What the other side calls a process of `side`. NULL if it lacks the process, or that takes other arguments there. */
static sd_status find_counterpart(const chooser *c, uint32_t side, const char *name, const char **out) {
    SD_SCRATCH(scratch);
    const sd_texts *texts = c->texts;
    const sd_input *other = &texts->inputs[!side];
    *out = NULL;
    if (sd_versions_pair(texts->versions, side, sd_called_process(&texts->versions->side[side], name)) == SD_NONE)
        return SD_OK;
    sd_gen_options options = texts->options.gen[!side];
    const sd_model *model;
    sd_error ignored = {0};
    SD_TRY(sd_texts_translate(c->arena, texts, !side, name, &options.process));
    sd_status status = lists(&c->named[!side], options.process)
                           ? SD_OK
                           : other->language->load(&scratch, other->source, &options, &model, &ignored);
    *out = status == SD_OK ? options.process : NULL;
    return status == SD_NO_MEMORY ? status : SD_OK;
}

static sd_status is_reached(const sd_texts *texts, const sd_process_pair *process, bool *out) {
    *out = texts->options.one_sided;
    for (uint32_t side = 0; side < SD_SIDES && !*out; side++)
        SD_TRY(sd_edit_reaches(texts->versions, side, process->name[side], out));
    return SD_OK;
}

static bool is_chosen(const sd_scope *scope, const char *new_name) {
    for (size_t i = 0; i < scope->processes.count; i++)
        if (sd_same_wording(scope->processes.at[i].name[SD_NEW], new_name))
            return true;
    return false;
}

/* A process that only NEW has takes the place of the first that only OLD has: it may be that one, renamed and edited.
 */
static void replace_gone(sd_scope *scope, const char *new_name) {
    for (sd_process_pair *p = scope->processes.at; p != scope->processes.at + scope->processes.count; p++) {
        if (p->is_gone) {
            *p = (sd_process_pair){.name = {p->name[SD_OLD], new_name}};
            return;
        }
    }
}

static sd_status consider(const chooser *c, uint32_t side, const char *name, bool is_wanted) {
    sd_process_pair process = {0};
    process.name[side] = name;
    if (side == SD_NEW && is_chosen(c->scope, name))
        return SD_OK;
    SD_TRY(find_counterpart(c, side, name, &process.name[!side]));
    if (!process.name[SD_OLD]) {
        replace_gone(c->scope, name);
        return SD_OK;
    }
    process.is_gone = !process.name[SD_NEW];
    process.different = process.is_gone ? SD_YES : SD_UNKNOWN;
    if (!is_wanted && !process.is_gone)
        SD_TRY(is_reached(c->texts, &process, &is_wanted));
    return is_wanted || process.is_gone ? SD_PUSH(c->arena, c->scope->processes, process) : SD_OK;
}

sd_status sd_choose_processes(sd_arena *arena, const sd_texts *texts, sd_scope *scope) {
    const sd_model *const *model = texts->model;
    const sd_gen_options *gen = texts->options.gen;
    sd_process_pair defaults = {0};
    for (uint32_t side = 0; side < SD_SIDES; side++)
        defaults.name[side] = model[side] ? model[side]->process : NULL;
    if (!texts->versions || !defaults.name[SD_OLD] || gen[SD_OLD].process || gen[SD_NEW].process)
        return SD_PUSH(arena, scope->processes, defaults);

    chooser c = {.arena = arena, .texts = texts, .scope = scope};
    SD_TRY(SD_PUSH(arena, c.named[SD_OLD], defaults.name[SD_OLD]));
    for (uint32_t side = 0; side < SD_SIDES; side++)
        SD_TRY(add_asserted(arena, model[side], &c.named[side]));
    for (uint32_t side = 0; side < SD_SIDES; side++)
        for (size_t i = 0; i < c.named[side].count; i++)
            SD_TRY(consider(&c, side, c.named[side].at[i], side == SD_OLD && !i));
    if (scope->processes.at[0].is_gone)
        SD_TRY(consider(&c, SD_NEW, defaults.name[SD_NEW], true));
    if (scope->processes.at[0].is_gone && !model[SD_OLD]->assertion_count) /* it was merely defined last */
        memmove(scope->processes.at, scope->processes.at + 1, --scope->processes.count * sizeof defaults);
    return SD_OK;
}

static sd_status list_uncompared(sd_arena *arena, const sd_versions *versions, uint32_t side, const bool *used,
                                 sd_names *out) {
    const sd_outline *outline = &versions->side[side];
    for (uint32_t i = 0; i < outline->count; i++) {
        const sd_construct *c = outline->nodes[i].is;
        uint32_t declaration = c->owner == SD_NONE ? i : c->owner;
        if (used[declaration] || versions->change[side][i] == SD_SAME || c->role == SD_ROLE_EVENT)
            continue;
        uint32_t partner = side == SD_OLD ? versions->pairs.partner[side][declaration] : SD_NONE;
        const sd_outline_node *named =
            partner == SD_NONE ? &outline->nodes[declaration] : &versions->side[SD_NEW].nodes[partner];
        SD_TRY(add_once(arena, out, named->is->name));
    }
    return SD_OK;
}

sd_status sd_find_uncompared(sd_arena *arena, const sd_texts *texts, const sd_names properties[SD_SIDES],
                             sd_scope *scope) {
    SD_SCRATCH(scratch);
    const sd_versions *versions = texts->versions;
    bool *used[SD_SIDES];
    if (!versions || !texts->model[SD_OLD]->process)
        return SD_OK;
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        const sd_outline *outline = &versions->side[side];
        SD_TRY(SD_NEW(&scratch, used[side], outline->count));
        for (size_t i = 0; i < scope->processes.count; i++)
            if (scope->processes.at[i].name[side])
                SD_TRY(sd_mark_used(outline, scope->processes.at[i].name[side], used[side]));
        for (size_t i = 0; i < properties[side].count; i++)
            SD_TRY(sd_mark_used(outline, properties[side].at[i], used[side]));
    }
    for (uint32_t i = 0; i < versions->side[SD_OLD].count; i++) {
        uint32_t j = versions->pairs.partner[SD_OLD][i];
        if (j != SD_NONE)
            used[SD_OLD][i] = used[SD_NEW][j] = used[SD_OLD][i] || used[SD_NEW][j];
    }
    for (uint32_t side = 0; side < SD_SIDES; side++)
        SD_TRY(list_uncompared(arena, versions, side, used[side], &scope->uncompared));
    return SD_OK;
}
