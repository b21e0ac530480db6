/* ring.csp. At most one client is inside. */
#define NEXT ((_pid + 1) % N)
chan token = [0] of { byte };
chan ask = [0] of { byte };
chan grant = [0] of { byte };
chan done = [0] of { byte };
byte inside;

#define SERVE \
    holding: if :: token!NEXT; goto idle :: ask?eval(_pid) fi; \
    lending: grant!_pid; done?eval(_pid); token!NEXT; \
    idle: if :: token?eval(_pid); goto holding :: ask?eval(_pid); token?eval(_pid); goto lending fi

active proctype First() { SERVE }
active [N - 1] proctype Server() { goto idle; SERVE }

active [N] proctype Client() {
    do :: ask!_pid - N; grant?eval(_pid - N); d_step { inside++; assert(inside <= 1) } inside--; done!_pid - N od
}
