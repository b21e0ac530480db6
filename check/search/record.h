/* Records the goals, cycles and errors that a search meets in its finding. */
#ifndef SD_CHECK_SEARCH_RECORD_H
#define SD_CHECK_SEARCH_RECORD_H

#include "check/search/state.h"

/* Notes that the node being expanded is a goal. This ends the search, unless the property has an objective. */
void sd_search_note_goal(sd_search *search);
/* Records the path to a node as the finding's run. */
sd_status sd_search_record_node(sd_search *search, sd_found found, uint32_t node);
/* Looks for an accepting cycle in the region. If there is one, records it and ends the search. */
sd_status sd_search_check_cycles(sd_search *search);
/* Records the best goal so far or else checks for cycles, which may end the search. Call it before nodes are dropped
 * from the region. */
sd_status sd_search_record_pending(sd_search *search);

#endif
