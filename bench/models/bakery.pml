/* bakery.dve, state for state. */
#ifndef N
#define N 4
#endif
byte choosing[4], ticket[4];

active [4] proctype P() {
    byte j, most;
idle:
    choosing[_pid] = 1;
scan:
    if
    :: d_step { j < 4 && ticket[j] > most; most = ticket[j]; j++ } goto scan
    :: d_step { j < 4 && ticket[j] <= most; j++ } goto scan
    :: d_step { j == 4 && most < N; ticket[_pid] = most + 1; choosing[_pid] = 0; j = 0; most = 0 } goto wait
    fi;
wait:
    if
    :: d_step { j < 4 && choosing[j] == 0 &&
                (ticket[j] == 0 || ticket[j] * 4 + j >= ticket[_pid] * 4 + _pid); j++ } goto wait
    :: d_step { j == 4; j = 0 } goto serve
    fi;
serve:
    ticket[_pid] = 0;
    goto idle
}
