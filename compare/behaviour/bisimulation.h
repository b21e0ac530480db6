/* The coarsest strong and branching bisimulations, by partition refinement. Both are blind to divergence. */
#ifndef SD_COMPARE_BEHAVIOUR_BISIMULATION_H
#define SD_COMPARE_BEHAVIOUR_BISIMULATION_H

#include "compare/behaviour/automaton.h"

/* A graph in which no two states are equivalent, and which of them stands for each state of the original. */
typedef struct {
    sd_automaton graph;
    sd_classes classes;
} sd_minimal;

sd_status sd_minimise_strong(sd_arena *arena, const sd_automaton *graph, sd_minimal *out);
sd_status sd_minimise_branching(sd_arena *arena, const sd_automaton *graph, sd_minimal *out);

#endif
