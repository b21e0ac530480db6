/* dining-manager.csp. The manager is always ready, so its guard can stand at the sender. No neighbours eat at once. */
#define RIGHT(i) ((i + 1) % N)
chan take = [0] of { byte };
chan drop = [0] of { byte };
bool eating[N], taken[N];

active [N] proctype Philosopher() {
    do
    :: skip; /* hungry */
       atomic { !taken[_pid] && !taken[RIGHT(_pid)] -> take!_pid }
       d_step { eating[_pid] = true; assert(!eating[RIGHT(_pid)] && !eating[(_pid + N - 1) % N]) }
       eating[_pid] = false;
       drop!_pid
    od
}

active proctype Manager() {
    byte i;
    do
    :: atomic { take?i; taken[i] = true; taken[RIGHT(i)] = true; i = 0 }
    :: atomic { drop?i; taken[i] = false; taken[RIGHT(i)] = false; i = 0 }
    od
}
