/* The order of the slots in the diagrams, on which their size depends more than on anything else. */
#ifndef SD_GEN_SYMBOLIC_ORDER_H
#define SD_GEN_SYMBOLIC_ORDER_H

#include "gen/symbolic/nodes.h"
#include "model/groups.h"

/* Lists the slots from the top down. The work is counted in `d`. */
sd_status sd_order_slots(sd_arena *arena, sd_dd_store *d, uint32_t slot_count, const sd_group *groups,
                         size_t group_count, uint32_t **out);

#endif
