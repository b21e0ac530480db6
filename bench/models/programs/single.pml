/* Chiron's single.csp */
#include "clients.pml"

active proctype Dispatcher() {
    byte a, i;
    bit e;
    do
    :: atomic { enrol?true, a, e; d_step { listens[2 * a + e] = true; append(e, a); a = 0; e = 0 } }
    :: atomic { leave?true, a, e; d_step { listens[2 * a + e] = false; remove(e, a); a = 0; e = 0 } }
    :: atomic { send?true, 0; sending0 = true } notify_all(0, sent)
    :: send?true, 1; notify_all(1, sent)
    :: shutdown?true; break
    od;
end: false
}
