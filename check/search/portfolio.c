/* The members share only the problem and a stop flag, and each gets an equal share of the memory. */
#include "check/search/portfolio.h"

#include "base/hash.h"
#include "base/team.h"

#include <string.h>

enum { MAX_MEMBERS = 64 };

static const char default_members[] = "bfs,rdfs,directed,enhanced-walk";

typedef struct {
    sd_search_options options;
    sd_arena arena;
    sd_finding finding;
    sd_error err;
    sd_status status;
} member;

typedef struct {
    const sd_problem *problem;
    SD_VEC(member) members;
    atomic_bool stop;
    member *winner; /* written by the one that set `stop` */
} portfolio;

static sd_status kind_named(const char *name, sd_search_kind *out, sd_error *err) {
    sd_suggestion suggestion = {.typed = name};
    for (*out = 0; *out < SD_SEARCH_PORTFOLIO; ++*out) {
        if (strcmp(name, sd_search_name(*out)) == 0)
            return SD_OK;
        sd_suggest(&suggestion, sd_search_name(*out));
    }
    sd_error_set(err, "--portfolio", "'%s' is no search that a portfolio can hold", name);
    sd_error_suggest(err, &suggestion);
    return SD_BAD_INPUT;
}

static sd_status add_members(sd_arena *arena, portfolio *p, const char *list, const sd_search_options *options,
                             sd_error *err) {
    do {
        list += strspn(list, " ");
        const char *name = sd_copy_text(arena, list, strcspn(list, ","));
        if (!name)
            return SD_NO_MEMORY;
        if (p->members.count == MAX_MEMBERS)
            return sd_fail(err, SD_BAD_INPUT, "--portfolio", "a portfolio holds at most %d searches", MAX_MEMBERS);
        SD_TRY(SD_PUSH(arena, p->members, (member){.options = *options}));
        SD_TRY(kind_named(name, &p->members.at[p->members.count - 1].options.kind, err));
        list += strlen(name);
    } while (*list++);
    for (size_t i = 0; i < p->members.count; i++) {
        sd_search_options *own = &p->members.at[i].options;
        own->seed = sd_hash_next(options->seed, i);
        own->max_memory /= p->members.count;
        own->stop = &p->stop;
        own->observer = i ? NULL : own->observer;
    }
    return SD_OK;
}

/* Whether a member's result is final. With an objective, only a complete search knows that its goal is the best. */
static bool has_answer(const portfolio *p, const member *m) {
    bool optimising = p->problem->property.objective && m->finding.found == SD_FOUND_GOAL;
    return m->status != SD_OK || m->finding.gap == SD_GAP_NONE || (m->finding.found != SD_FOUND_NOTHING && !optimising);
}

static sd_status run_member(void *context, uint32_t task, uint32_t thread) {
    (void)thread;
    portfolio *p = context;
    member *m = &p->members.at[task];
    m->status = sd_search_run(&m->arena, p->problem, &m->options, &m->finding, &m->err);
    if (has_answer(p, m) && !atomic_exchange(&p->stop, true))
        p->winner = m;
    return SD_OK;
}

/* The member to report if none has a final result: the one with the best goal, or else the first. */
static member *best_member(const portfolio *p) {
    member *best = p->members.at;
    for (member *m = best + 1; m < p->members.at + p->members.count; m++) {
        int64_t gain = (int64_t)m->finding.objective - best->finding.objective;
        if (m->finding.found == SD_FOUND_GOAL &&
            (best->finding.found != SD_FOUND_GOAL || (p->problem->property.maximise ? gain > 0 : gain < 0)))
            best = m;
    }
    return best;
}

sd_status sd_portfolio_run(sd_arena *arena, const sd_problem *problem, const char *members,
                           const sd_search_options *options, sd_finding *out, sd_error *err) {
    SD_SCRATCH(scratch);
    portfolio p = {.problem = problem};
    SD_TRY(add_members(&scratch, &p, members ? members : default_members, options, err));
    SD_TRY(sd_parallel((uint32_t)p.members.count, (uint32_t)p.members.count, run_member, &p));
    member *winner = p.winner ? p.winner : best_member(&p);
    sd_arena_adopt(arena, &winner->arena);
    for (size_t i = 0; i < p.members.count; i++)
        sd_arena_free(&p.members.at[i].arena);
    *out = winner->finding;
    *err = winner->err;
    return winner->status;
}
