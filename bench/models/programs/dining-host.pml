/* dining-host.csp. A rendezvous cannot have a guard, so the host matches the message against it. */
#include "forks.pml"
chan enter = [0] of { bool };
chan leave = [0] of { bool };

active [N] proctype Philosopher() { do :: enter!true; dine(); leave!true od }

active proctype Host() {
    byte seated;
    do
    :: atomic { enter?eval(seated < N - 1); seated++ }
    :: atomic { leave?_; seated-- }
    od
}
