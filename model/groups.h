/* A model's moves in groups, each of which depends on few slots: the partitioned transition relation that a symbolic
 * engine learns. A group is a rule, a whole synchronisation of any number of processes, or a whole atomic run.
 *
 * The laws, which tests/model/laws.c checks for every language. They need hold only where the slots that a group reads
 * are as in some reachable state, and each other slot is as in some reachable state of its own.
 *   1. The moves of a state are those of all groups of the highest priority at which some group is active, each move
 *      from one group. The state has a run-time error exactly if a group of that priority or a higher one has,
 *      or if it has more moves than its language allows.
 *   2. A group's moves write only the slots in `writes`. A slot that a move does not write keeps its value.
 *   3. A group's moves, whether it is active and whether it fails depend only on the slots in `reads`.
 *   4. A run of a group may name some of these as *unread. If only those change, it gives the same and names the same.
 *      So `a[i]` depends on one cell, and a false guard on nothing that comes after it.
 *
 * A model that can `consult` an oracle is also run on any combination of values that its slots can be given. It may do
 * anything there that keeps laws 2 to 4. No move of such a model follows one that terminates. */
#ifndef SD_MODEL_GROUPS_H
#define SD_MODEL_GROUPS_H

#include "base/ids.h"
#include "base/slab.h"
#include "model/model.h"

enum { SD_MAX_GROUPS = 1 << 22 };

typedef struct {
    sd_list reads, writes; /* slots, ascending */
    uint32_t priority;     /* 0 is the lowest. The group's own moves and reads take no account of it */
} sd_group;

typedef struct sd_groups {
    const sd_group *at; /* in an order that depends on no interned id */
    uint32_t count;
    /* Replaces `out` by one group's moves. The group is *active if it has any. It may be active without, and so still
     * keep lower priorities from moving: a committed process that is stuck, or a move that --drop took away.
     * It may append slots to `out->unread`, which is the caller's to empty; they mean nothing after an error.
     * It may run on several threads at once, each with its own stepper. */
    sd_status (*moves)(const struct sd_groups *groups, uint32_t group, sd_stepper *stepper, const int32_t *state,
                       sd_moves *out, bool *active, sd_error *err);
} sd_groups;

/* A model that does not name its groups has one, which reads and writes every slot. */
sd_status sd_model_groups(sd_arena *arena, const sd_model *model, const sd_groups **out, sd_error *err);

/* For languages: sorts these lists, and makes a group with copies of them. */
sd_status sd_group_new(sd_slab *slab, sd_ids *reads, sd_ids *writes, uint32_t priority, sd_group *out);

#endif
