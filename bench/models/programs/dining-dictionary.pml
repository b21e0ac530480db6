/* dining-dictionary.csp */
#include "forks.pml"
chan pass = [0] of { byte };

active proctype First() { do :: pass!RIGHT; do :: pass?eval(ME); break :: dine() od od }
active [N - 1] proctype Philosopher() { do :: pass?eval(ME); pass!RIGHT :: dine() od }
