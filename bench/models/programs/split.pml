/* Chiron's split.csp */
#include "clients.pml"
#define ME (_pid - N - 1)
mtype = { Enrol, Leave, Send, Shutdown };
chan inner = [0] of { mtype, bit };
chan innerSent = [0] of { bool };
byte artist; /* with `event`, what the interface is passing on */
bit event;

active [2] proctype Task() {
    byte i;
    do
    :: atomic { inner?Enrol, eval(ME); d_step { append(ME, artist); artist = 0; event = 0 } }
    :: atomic { inner?Leave, eval(ME); d_step { remove(ME, artist); artist = 0; event = 0 } }
    :: atomic { inner?Send, eval(ME); event = 0 } notify_all(ME, innerSent)
    :: inner?Shutdown, eval(ME); break
    od;
end: false
}

active proctype Interface() {
    do
    :: atomic { enrol?true, artist, event; listens[2 * artist + event] = true } inner!Enrol, event
    :: atomic { leave?true, artist, event; listens[2 * artist + event] = false } inner!Leave, event
    :: atomic { send?true, event; sending0 = event == 0 } inner!Send, event;
       atomic { innerSent?true; told = 0 } sent!true
    :: shutdown?true; inner!Shutdown, 0; inner!Shutdown, 1; break
    od;
end: false
}
