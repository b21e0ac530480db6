/* The normal form of a specification, made on demand: the set of states that it can be in after each trace. */
#ifndef SD_CHECK_PROPERTY_NORMAL_H
#define SD_CHECK_PROPERTY_NORMAL_H

#include "model/model.h"

typedef struct sd_normal sd_normal;

/* Sets are numbered from 0, that of the empty trace. */
enum {
    SD_NO_TRACE = -1, /* the set is empty */
    SD_TOO_LARGE = -2 /* a bound kept it from being made */
};

/* The bounds are read where they lie, whenever the specification is explored. */
sd_status sd_normal_new(sd_arena *arena, const sd_model *specification, const uint64_t *max_states,
                        const uint64_t *max_memory, sd_error *err, sd_normal **out);
/* Makes the first set, if that is still to do: *set is 0 or SD_TOO_LARGE. */
sd_status sd_normal_start(sd_normal *normal, int32_t *set);

/* Events number the visible labels of both models alike. */
sd_status sd_normal_event(sd_normal *normal, const char *label, uint32_t *event);
sd_status sd_normal_after(sd_normal *normal, int32_t set, uint32_t event, int32_t *out);

/* Whether every state of one set is in the other. */
bool sd_normal_within(const sd_normal *normal, int32_t part, int32_t whole);
/* Whether internal steps can go on for ever in the set. */
bool sd_normal_diverges(const sd_normal *normal, int32_t set);
/* Whether a stable state of the set refuses all events but these, which it may refuse too. They are sorted. */
bool sd_normal_can_offer_only(const sd_normal *normal, int32_t set, const uint32_t *events, size_t count);

uint64_t sd_normal_bytes(const sd_normal *normal);

#endif
