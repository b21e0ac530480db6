/* Where in the source a component's terms stand.
 *
 * Equal terms are one object, though they may come from several nodes, and which node made it first depends on the
 * threads. So a term's nodes are found afterwards, by a static analysis. The *survey* of a component lists every head
 * that it can reach when the variables are ignored, each with its node, as a *site*. All of this needs the model's
 * lock. */
#ifndef SD_LANG_CSP_RUN_SURVEY_H
#define SD_LANG_CSP_RUN_SURVEY_H

#include "lang/csp/run/model.h"

/* A node with values for its parameters, some perhaps unknown, and the head that they give. */
typedef struct {
    const csp_node *node;
    const sd_any *values;
    csp_term *term;
    uint32_t key, order;
} csp_site;

typedef struct csp_survey {
    SD_VEC(csp_site) sites; /* by key, then by node */
    sd_interner keys;       /* a closed term's id; or for open ones, a kind and a name */
    sd_interner calls;
    csp_term_list bodies; /* what each call was taken to stand for */
    bool has_counters;
    bool has_wildcards;      /* csp_is_wildcard holds of some part of it */
    bool may_skip, may_stop; /* some part of it may become Skip; Stop */
    bool may_wrap;           /* it has an operator that stays when its parts have finished, as in `atomic{Skip}` */
} csp_survey;

typedef SD_VEC(const csp_site *) csp_sites;

sd_status sd_csp_survey(csp_model *model, uint32_t component, const csp_survey **out);
/* Adds a site of each node that a head fits, in the order of the source, until there are `most`. `within` may be NULL;
 * else only that node and those beneath it count. */
sd_status sd_csp_find_sites(csp_model *model, uint32_t component, const csp_term *head, const csp_node *within,
                            size_t most, sd_arena *arena, csp_sites *out);
/* The first of them, or NULL. */
sd_status sd_csp_find_site(csp_model *model, uint32_t component, const csp_term *head, const csp_site **out);
/* Where to point in a message about a term. */
sd_status sd_csp_find_span(csp_model *model, uint32_t component, const csp_term *term, sd_span *out);
/* Whether every part of a term has a site. */
sd_status sd_csp_can_hold(csp_model *model, uint32_t component, csp_term *term, bool *out);

/* Visits the heads that run in a term, and if `later`, those with which each sequence will go on. */
typedef struct {
    sd_status (*visit)(void *context, csp_term *head, bool atomic);
    void *context;
    bool later;
} csp_head_walk;

sd_status sd_csp_each_head(const csp_head_walk *walk, csp_term *term, bool atomic);

/* ---- fit.c ---- */

/* Whether some values for a pattern's unknowns may make it the term. It errs towards yes. */
bool sd_csp_fits(const csp_spec *spec, const csp_term *pattern, const csp_term *term);
/* The values of a site's parameters that give this term; some may stay unknown. There are node->owner->scope. */
sd_status sd_csp_site_values(csp_terms *terms, const csp_site *site, const csp_term *term, sd_arena *arena,
                             sd_any **out);

/* Whether any term of its kind fits it, because unknown values decide its shape. */
static inline bool csp_is_wildcard(const csp_term *term) {
    csp_kind kind = term->is.kind;
    return term->is_open && (kind == CSP_DEFERRED || kind == CSP_INTERLEAVE || kind == CSP_COUNTED);
}

/* The kind of a term or, if it is deferred, that of its node. */
static inline csp_kind csp_true_kind(const csp_spec *spec, const csp_term *term) {
    return term->is.kind == CSP_DEFERRED ? spec->nodes.at[term->is.name]->kind : term->is.kind;
}

#endif
