/* Lets the engines that may check a problem take turns, until one has found what there is to find. */
#ifndef SD_CHECK_AUTO_H
#define SD_CHECK_AUTO_H

#include "check/engines.h"
#include "check/search/finding.h"
#include "check/search/options.h"
#include "gen/count.h"

typedef struct {
    sd_finding finding;
    sd_extent extent;          /* who answered, and what it visited; its transitions only count if it is complete */
    sd_search_options options; /* of the last search */
    const sd_model *model;     /* the copy that it ran; NULL if that need not have met the labels that can occur */
    bool is_conditional;       /* it is a proof that does not rule out a run-time error */
    sd_names notes;            /* of the provers */
} sd_engine_answer;

/* The model lives in `scratch`, and the rest in `arena`. After SD_FOUND_ERROR, `err` has the error. */
sd_status sd_ask_engines(sd_arena *arena, sd_arena *scratch, const sd_check_setting *setting, const sd_problem *problem,
                         sd_engine_answer *out, sd_error *err);

#endif
