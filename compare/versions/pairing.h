/* Says which properties of two versions correspond, and whether they still say the same. */
#ifndef SD_COMPARE_VERSIONS_PAIRING_H
#define SD_COMPARE_VERSIONS_PAIRING_H

#include "check/meaning.h"
#include "check/select.h"
#include "compare/versions/scope.h"
#include "compare/versions/texts.h"

/* A property of one side. */
typedef struct {
    sd_selected selected;
    sd_meaning meaning;   /* in NEW's names */
    uint64_t written_key; /* of its meaning in its own side's names */
    const char *process;  /* that it is about, in NEW's names; may be NULL */
} sd_statement;

typedef struct {
    const sd_statement *of[SD_SIDES]; /* NULL on a side that lacks it */
    sd_relation relation;
    const sd_construct *marker[SD_SIDES]; /* as in sd_verdict_pair */
} sd_property_pair;

typedef SD_VEC(sd_property_pair) sd_property_pairs;

sd_status sd_state_property(sd_arena *arena, const sd_texts *texts, const sd_scope *scope, uint32_t side,
                            sd_selected selected, const sd_statement **out);
/* Whether it rests on an edited definition that its meaning only names, such as the specification of a refinement. */
sd_status sd_has_edited_definition(const sd_texts *texts, const sd_property_pair *pair, bool *out);
/* Sets pair->relation from its statements. */
sd_status sd_relate(const sd_texts *texts, sd_property_pair *pair);
/* All the assertions of both sides, OLD's first. A side that asserts nothing takes part with freedom from deadlock. */
sd_status sd_pair_assertions(sd_arena *arena, const sd_texts *texts, const sd_scope *scope, sd_property_pairs *out,
                             sd_error *err);

#endif
