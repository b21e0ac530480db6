/* dining-standard.csp */
#include "forks.pml"

active [N] proctype Philosopher() { do :: dine() od }
