/* --hide, --visible and --drop. Dropping comes first, and sees a label as the model or the file has it. */
#ifndef SD_MODEL_FILTER_H
#define SD_MODEL_FILTER_H

#include "model/model.h"

#include <stdatomic.h>

/* A model that wraps `model`, or `model` itself if the options have no globs. The globs must outlive it. */
sd_status sd_filter_model(sd_arena *arena, const sd_model *model, const sd_gen_options *options, const sd_model **out);
/* Warns of each glob that matched no label. Call it after a search that saw every state; any model will do. */
void sd_filter_warn_unused(const sd_model *model, const sd_observer *observer);
/* The nth flag on which those warnings rest, or NULL after the last. Labels that are met only ever set them. */
atomic_bool *sd_filter_flag(const sd_model *model, size_t n);

/* Whether the options hide or drop this label. */
sd_status sd_filter_removes(const sd_gen_options *options, const char *label, bool *out);

/* A model in which neither this slot nor any before it is hidden: `model` itself if that is so already. */
sd_status sd_reveal_slot(sd_arena *arena, const sd_model *model, uint32_t slot, const sd_model **out);

/* Filters an LTS likewise, warnings included. It keeps all its states, and shares all but its edges and labels. */
sd_status sd_filter_lts(sd_arena *arena, const sd_lts *lts, const sd_gen_options *options, const sd_lts **out);

#endif
