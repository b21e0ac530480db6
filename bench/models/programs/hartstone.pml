/* hartstone.csp. No report comes between the start of task 0 and the storing of its result. */
mtype = { start, stop };
chan order = [0] of { mtype, byte };
short orders; /* that were given in this round. The receiver counts, since a sender cannot in the same step. */
bool unstored;

inline obey(kind) { order?kind, eval(_pid); orders++ }

active proctype First() {
    do :: atomic { obey(start); unstored = true } skip; unstored = false; atomic { obey(stop) } od
}

active [N - 1] proctype Task() {
    bool computed;
    do :: atomic { obey(start) } computed = true; computed = false; atomic { obey(stop) } od
}

active proctype Main() {
    do
    :: order!(orders < N -> start : stop), (orders < 2 * N -> orders % N : N)
    :: d_step { orders == 2 * N -> assert(!unstored); orders = 0 }
    od
}
