/* Chiron's clients.csp, with N artists and two events. While event 0 is sent, no notification is of event 1.
 * A rendezvous cannot have a guard, so a message starts with its guard's value. Receivers do the counting. */
#define LISTENS(e) listens[2 * _pid + e]
chan start = [0] of { bool, byte };
chan stop = [0] of { bool, byte };
chan stopped = [0] of { bool };
chan enrol = [0] of { bool, byte, bit };
chan leave = [0] of { bool, byte, bit };
chan notify = [0] of { bool, byte, bit };
chan send = [0] of { bool, bit };
chan sent = [0] of { bool };
chan shutdown = [0] of { bool };
bool listens[2 * N], sending0;
byte list[2 * N + 1], size[2], started, ended, told;

inline append(e, a) { list[e * N + size[e]] = a; size[e]++ }

inline remove(e, a) {
    do :: list[e * N + i] != a -> i++ :: else -> break od;
    do :: i + 1 < size[e] -> list[e * N + i] = list[e * N + i + 1]; i++ :: else -> break od;
    list[e * N + i] = 0; size[e]--; i = 0
}

inline notify_all(e, done) { do :: notify!(told < size[e]), list[e * N + told], e :: done!(told == size[e]); break od }

inline notified(e) {
    atomic { notify?true, eval(_pid), e; told++; assert(!sending0 || e == 0) }
    if :: skip :: skip; leave!true, _pid, e fi
}

active [N] proctype Artist() {
    atomic { start?true, eval(_pid); started++ }
    do
    :: enrol!(!LISTENS(0)), _pid, 0
    :: enrol!(!LISTENS(1)), _pid, 1
    :: notified(0)
    :: notified(1)
    :: stop?true, eval(_pid); break
    od;
    do
    :: leave!(LISTENS(0) || LISTENS(1)), _pid, !LISTENS(0)
    :: stopped!(!LISTENS(0) && !LISTENS(1)); break
    od;
end: false
}

active proctype Wrapper() {
    do
    :: start!(started < N), started
    :: send!(started == N), 0; atomic { sent?true; told = 0; sending0 = false }
    :: send!(started == N), 1; atomic { sent?true; told = 0 }
    :: started == N -> break
    od;
    do
    :: stop!(ended < N), ended; atomic { stopped?true; ended++ }
    :: shutdown!(ended == N); break
    od;
end: false
}
