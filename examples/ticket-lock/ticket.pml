/* A ticket lock. A worker draws the next ticket, and waits until that number is served. */
#define N 2

byte next, serving;
byte inside;

inline acquire(mine) {
    atomic {
        mine = next;
        next = (next + 1) % N
    }
    serving == mine
}

inline release() {
    serving = (serving + 1) % N
}

active [N] proctype worker() {
    byte ticket;
    do
    :: acquire(ticket);
       printf("worker %d enters with ticket %d\n", _pid, ticket);
       inside++;
critical:
       assert(inside == 1);
       inside--;
       release()
    od
}

ltl mutex { [] (inside <= 1) }
ltl served { [] <> worker[0]@critical }
