/* pipeline.dve, state for state. */
#ifndef N
#define N 4
#endif
chan c[5] = [0] of { bit };
byte stock[4];

active [4] proctype Stage() {
idle:
    if
    :: c[_pid]?0; d_step { stock[_pid] < N; stock[_pid]++ } goto idle
    :: d_step { stock[_pid] > 0; stock[_pid]-- } c[_pid + 1]!0; goto idle
    fi
}

active proctype Source() { do :: c[0]!0 od }
active proctype Sink() { do :: c[4]?0 od }
