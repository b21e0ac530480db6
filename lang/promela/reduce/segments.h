/* A *segment* is all that one instance may do in a move that it joins with a given step: that step, and every path
 * through the atomic sequence that follows. A move is made of the segment that leads it, one for each receiver of a
 * rendezvous, and one for each process that it starts. Rules and groups are both made from segments. */
#ifndef SD_LANG_PROMELA_REDUCE_SEGMENTS_H
#define SD_LANG_PROMELA_REDUCE_SEGMENTS_H

#include "lang/promela/run/model.h"

/* It must hold for the first step to be taken. */
typedef struct {
    const sd_expr *tree;
    sd_ids reads;
} pml_condition;

typedef struct {
    const pml_instance *instance;
    /* It leaves a place by a step. Without a step it is the instance's start, from PML_NO_PLACE, or else it stands
     * for all steps from all places. */
    uint32_t from;
    const pml_step *step;
    /* The channel of a first step that sends or receives, or 0 if the segment is not for just one. Its use by that
     * step is in none of the lists of slots. */
    uint32_t channel;
    SD_VEC(pml_condition) conditions;

    /* These lists are sorted. */
    sd_ids to;            /* the places where it may stop */
    sd_ids reads, writes; /* slots */
    sd_ids tested;        /* the reads that decide whether the first step is enabled, those of its conditions too */
    sd_ids shown;         /* slots that only a print or a message of failure reads */
    sd_ids started;       /* processes */
    /* Rendezvous channels: those on which it may send, those on which its first step may receive, and those on
     * which it matters to it whether anybody can receive. `channel` alone does not make the last so. */
    sd_ids sends, receives, watches;

    /* What it may store: these constants, and anything in these slots. If it removes the instance, also 0 in its
     * variables. */
    SD_VEC(sd_write) constants;
    sd_ids computed;
    bool may_fail_to_receive; /* asking whether its first step receives on a channel may be a run-time error */
} pml_segment;

typedef struct {
    SD_VEC(pml_segment) all; /* by instance, then by place */
    sd_ids *receivers;       /* by channel: the segments that have it in `receives` */
    sd_ids *starts;          /* by process: the segments that start an instance of it */
} pml_segments;

static inline bool pml_removes(const pml_segment *segment) {
    return segment->to.count && segment->to.at[0] == PML_NO_PLACE;
}

/* Reading `timeout` counts as reading the slot of channel 0, which is otherwise unused. */
static inline uint32_t pml_timeout_slot(const pml_model *model) {
    return model->buffers.slot;
}

/* How fine the segments are. */
typedef struct {
    uint32_t most_channels; /* a first step that may use up to so many channels has a segment for each */
    uint32_t ranks;         /* of each process, the active instances and so many more have segments by step */
} pml_grain;

static inline bool pml_has_steps(pml_grain grain, const pml_instance *instance) {
    return instance->rank < instance->process->active + grain.ranks;
}

sd_status sd_pml_find_segments(sd_arena *arena, const pml_model *model, pml_grain grain, pml_segments *out,
                               sd_error *err);

#endif
