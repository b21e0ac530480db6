/* accounts.dve, state for state. */
#ifndef N
#define N 20
#endif
short account[4] = {N, 0, 0, 0};

active [3] proctype Clerk() {
    byte held;
free:
    if
    :: d_step { account[_pid] >= 1; account[_pid]--; held = 1 }
    :: d_step { account[_pid] >= 2; account[_pid] = account[_pid] - 2; held = 2 }
    fi;
    if
    :: d_step { account[_pid + 1] = account[_pid + 1] + held; held = 0 } goto free
    :: d_step { account[0] = account[0] + held; held = 0 } goto free
    fi
}
