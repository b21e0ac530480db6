/* Where states or labels were lost, one search from all the kept states finds the nearest of them. Where a run was
 * lost, the culprit is one of its steps. States and edges are those of the full LTS. */
#include "compare/audit/culprit.h"

#include "check/property/problem.h"
#include "check/select.h"
#include "compare/audit/ignoring.h"
#include "compare/audit/omissions.h"
#include "compare/audit/paths.h"
#include "compare/behaviour/behaviour.h"

#include <assert.h>

typedef struct {
    sd_arena *arena, *scratch;
    const sd_input *input;
    const sd_comparison *c;
    const sd_diff *diff;
    const sd_tree *trees;
    sd_lts full; /* with the user's renames */
    sd_audit *audit;
    sd_error *err;
} finder;

/* What was lost, as the edges that get there. */
typedef struct {
    const finder *f;
    bool *by_source, *by_label, *by_target;
} loss;

static bool is_kept(const finder *f, uint32_t state) {
    return sd_is_kept(f->diff, f->trees, state);
}

static bool is_dropped(const finder *f, uint32_t edge) {
    return f->diff->edges[SD_OLD].change[edge] != SD_SAME;
}

/* ---- Naming the culprit ---- */

/* The trace that takes a shortest path of kept steps to a kept state, and then `rest`. */
static sd_status trace_through(const finder *f, uint32_t state, const sd_ids *rest, sd_trace *out) {
    sd_ids edges = {0};
    SD_TRY(sd_tree_path(f->scratch, f->diff->lts[SD_NEW], &f->trees[SD_NEW], f->diff->states[SD_OLD].partner[state],
                        &edges));
    for (size_t i = 0; i < edges.count; i++)
        edges.at[i] = f->diff->edges[SD_NEW].partner[edges.at[i]];
    SD_TRY(sd_ids_append(f->scratch, &edges, sd_list_of(rest)));
    return sd_trace_along(f->arena, &f->full, edges.at, (uint32_t)edges.count, out);
}

static sd_status list_kept(const finder *f, uint32_t state, sd_names *out) {
    sd_interner seen = {.arena = f->scratch};
    for (SD_EACH_EDGE(e, &f->full, state)) {
        const char *label = f->full.labels[f->full.edges[e].label];
        uint32_t id;
        if (is_dropped(f, e))
            continue;
        SD_TRY(sd_intern_text(&seen, label, &id));
        if (id == out->count)
            SD_TRY(SD_PUSH(f->arena, *out, label));
    }
    sd_names_sort(out);
    return SD_OK;
}

/* Completes a culprit of which the fault, the trace and the step are known. */
static sd_status name_culprit(const finder *f, sd_culprit found, uint32_t dropped) {
    sd_culprit *culprit;
    sd_trace *cycle;
    sd_ids lasso = {0};
    uint32_t loop;
    found.state = sd_lts_source(&f->full, dropped);
    assert(is_kept(f, found.state) && is_dropped(f, dropped));
    SD_TRY(list_kept(f, found.state, &found.kept));
    SD_TRY(sd_find_ignoring(f->scratch, f->diff, dropped, &lasso, &loop));
    if (lasso.count) {
        SD_TRY(SD_NEW(f->arena, cycle, 1));
        SD_TRY(trace_through(f, found.state, &lasso, cycle));
        cycle->loop = cycle->count - (uint32_t)lasso.count + loop;
        found.cycle = cycle;
    }
    SD_TRY(SD_NEW(f->arena, culprit, 1));
    *culprit = found;
    f->audit->culprit = culprit;
    return SD_OK;
}

/* ---- The kept state nearest to a loss ---- */

static sd_status start_loss(const finder *f, loss *out) {
    out->f = f;
    SD_TRY(SD_NEW(f->scratch, out->by_source, f->full.state_count));
    SD_TRY(SD_NEW(f->scratch, out->by_label, f->full.label_count));
    return SD_NEW(f->scratch, out->by_target, f->full.state_count);
}

static sd_edge_role until_lost(const void *context, uint32_t source, uint32_t e) {
    const loss *lost = context;
    sd_edge edge = lost->f->full.edges[e];
    if (is_kept(lost->f, source) && !is_dropped(lost->f, e))
        return SD_EDGE_BARRED;
    bool ends = lost->by_source[source] || lost->by_label[edge.label] || lost->by_target[edge.target];
    return ends ? SD_EDGE_FINAL : SD_EDGE_PASSABLE;
}

/* Those that the reduction reaches soonest come first, so that they win a tie. */
static sd_status list_kept_states(const finder *f, sd_ids *out) {
    SD_SCRATCH(scratch);
    sd_arc_list by_depth = {0};
    for (uint32_t s = 0; s < f->full.state_count; s++)
        if (is_kept(f, s))
            SD_TRY(
                SD_PUSH(&scratch, by_depth, sd_arc_of(f->trees[SD_NEW].depth[f->diff->states[SD_OLD].partner[s]], s)));
    sd_arcs_sort(by_depth.at, by_depth.count);
    for (size_t i = 0; i < by_depth.count; i++)
        SD_TRY(SD_PUSH(f->scratch, *out, sd_arc_target(by_depth.at[i])));
    return SD_OK;
}

static sd_status blame_nearest(const finder *f, const loss *lost, sd_culprit culprit) {
    sd_ids kept = {0}, path = {0};
    SD_TRY(list_kept_states(f, &kept));
    SD_TRY(sd_shortest_path(f->scratch, &f->full, sd_list_of(&kept), until_lost, lost, &path));
    if (!path.count)
        return SD_OK;
    SD_TRY(trace_through(f, sd_lts_source(&f->full, path.at[0]), &path, &culprit.trace));
    culprit.step = culprit.trace.count - (uint32_t)path.count;
    return name_culprit(f, culprit, path.at[0]);
}

/* A deadlock was lost if it was not kept, and invented if a kept state has lost all its steps. */
static void mark_deadlocks(const finder *f, bool invented_too, loss *lost) {
    for (uint32_t s = 0; s < f->full.state_count; s++) {
        if (is_kept(f, s))
            lost->by_source[s] =
                invented_too && !sd_lts_degree(f->diff->lts[SD_NEW], f->diff->states[SD_OLD].partner[s]);
        else
            lost->by_target[s] = sd_lts_is_deadlock(&f->full, s);
    }
}

static sd_status mark_labels(const finder *f, const sd_names *labels, loss *lost) {
    sd_interner names = {.arena = f->scratch};
    for (uint32_t i = 0, id; i < labels->count; i++)
        SD_TRY(sd_intern_text(&names, labels->at[i], &id));
    for (uint32_t l = 0; l < f->full.label_count; l++)
        lost->by_label[l] = sd_interner_find_text(&names, f->full.labels[l]) != SD_NONE;
    return SD_OK;
}

/* The model of an LTS file has a state's index as its one slot, so a goal can be evaluated at each state. */
static sd_status mark_goals(const finder *f, const sd_property *property, loss *lost) {
    sd_selection one = {{&(sd_selected){.property = *property}, 1, 1}};
    sd_problems problems;
    sd_stepper *stepper;
    SD_TRY(sd_problems_new(f->scratch, f->input, &f->c->options.gen[SD_OLD], &(sd_check_options){.selection = &one},
                           &problems, f->err));
    const sd_model *model = problems.at->model;
    const sd_atom *goal = problems.at->atoms;
    for (uint32_t l = 0; goal->event && l < f->full.label_count; l++)
        lost->by_label[l] = strcmp(f->diff->lts[SD_OLD]->labels[l], goal->event) == 0;
    SD_TRY(model->ops->new_stepper(model, f->scratch, &stepper));
    for (int32_t s = 0, holds; !goal->event && s < (int32_t)f->full.state_count; s++) {
        if (f->trees[SD_OLD].depth[s] == SD_NONE || is_kept(f, (uint32_t)s))
            continue;
        SD_TRY(model->ops->evaluate(stepper, goal, &s, &holds, f->err));
        lost->by_target[s] = holds;
    }
    return SD_OK;
}

/* ---- A step of a lost run ---- */

/* The edge of this step from this state, if the reduction kept no such edge; else SD_NONE. */
static uint32_t dropped_edge(const finder *f, uint32_t state, const sd_step *step) {
    uint32_t dropped = SD_NONE;
    for (SD_EACH_EDGE(e, &f->full, state)) {
        sd_edge edge = f->full.edges[e];
        if (edge.target != step->state || strcmp(f->full.labels[edge.label], step->label) != 0)
            continue;
        if (!is_dropped(f, e))
            return SD_NONE;
        dropped = e;
    }
    return dropped;
}

/* If the loss lies at the end of the run, the last step that was dropped at a kept state is the nearest to it.
 * Otherwise only the first is sure to come before it. */
static sd_status blame_run(const finder *f, const sd_trace *run, bool lost_at_end, sd_culprit culprit) {
    uint32_t dropped = SD_NONE, state = f->full.initial;
    for (uint32_t i = 0; i < run->count && (lost_at_end || dropped == SD_NONE); state = run->steps[i++].state) {
        uint32_t edge = is_kept(f, state) ? dropped_edge(f, state, &run->steps[i]) : SD_NONE;
        if (edge != SD_NONE) {
            dropped = edge;
            culprit.step = i;
        }
    }
    culprit.trace = *run;
    return dropped == SD_NONE ? SD_OK : name_culprit(f, culprit, dropped);
}

/* ---- The faults ---- */

static sd_status explain_verdict(const finder *f, const sd_verdict_pair *pair) {
    sd_culprit culprit = {.fault = SD_KEEP_VERDICTS, .check = pair};
    const sd_property *property = &pair->shown->property;
    const sd_trace *path = pair->path;
    bool is_goal = property->kind == SD_NEVER || property->kind == SD_REACHES;
    loss lost;
    if (!path)
        return SD_OK;
    SD_TRY(start_loss(f, &lost));
    if (pair->side == SD_NEW) { /* a run of the reduction is one of the full LTS, unless it stops too early */
        uint32_t end = path->count ? path->steps[path->count - 1].state : f->diff->lts[SD_NEW]->initial;
        lost.by_source[f->diff->states[SD_NEW].partner[end]] = !sd_lts_degree(f->diff->lts[SD_NEW], end);
    } else if (property->kind == SD_DEADLOCK_FREE) {
        mark_deadlocks(f, false, &lost);
    } else if (is_goal && f->input->lts) {
        SD_TRY(mark_goals(f, property, &lost));
    } else {
        return blame_run(f, path, !sd_is_temporal(property->kind) && path->loop == SD_NONE, culprit);
    }
    return blame_nearest(f, &lost, culprit);
}

static sd_status explain(const finder *f, sd_preserved fault) {
    sd_culprit culprit = {.fault = fault};
    loss lost;
    if (fault == SD_KEEP_TRACES)
        return blame_run(f, &f->c->only[SD_OLD].witness->path[SD_OLD], true, culprit);
    SD_TRY(start_loss(f, &lost));
    if (fault == SD_KEEP_DEADLOCKS)
        mark_deadlocks(f, !f->c->only[SD_OLD].deadlocks, &lost);
    if (fault == SD_KEEP_LABELS)
        SD_TRY(mark_labels(f, &f->audit->labels_lost, &lost));
    for (uint32_t s = 0; fault == SD_KEEP_STATES && s < f->full.state_count; s++)
        lost.by_target[s] = !is_kept(f, s);
    return blame_nearest(f, &lost, culprit);
}

sd_status sd_find_culprit(sd_arena *arena, const sd_input *full, const sd_comparison *c, const sd_tree *trees,
                          sd_audit *audit, sd_error *err) {
    SD_SCRATCH(scratch);
    finder f = {arena, &scratch, full, c, c->diff, trees, sd_renamed_side(c->diff, SD_OLD), audit, err};
    assert(audit->subgraph == SD_YES);
    /* Under --por a check makes a reduction of its own, which is not the one that is embedded here. */
    for (size_t i = 0; i < c->checks.count && !audit->culprit && !c->options.gen[SD_NEW].por; i++)
        if (sd_keeps_verdict(&c->checks.at[i]) == SD_NO)
            SD_TRY(explain_verdict(&f, &c->checks.at[i]));
    for (sd_preserved fault = 0; fault < SD_KEEP_VERDICTS && !audit->culprit; fault++)
        if (audit->asked[fault] && audit->kept[fault] == SD_NO)
            SD_TRY(explain(&f, fault));
    return SD_OK;
}
