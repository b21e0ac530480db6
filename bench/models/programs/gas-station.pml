/* gas-station.csp. At most one customer pumps. */
chan prepay = [0] of { byte };
chan payments = [N] of { byte };
chan unlock = [0] of { byte };
chan start = [0] of { byte };
chan stop = [0] of { byte };
chan charge = [0] of { byte };
chan change = [0] of { byte };
byte pumping;
bool swapped;
byte served, user; /* of the operator and of the pump; whoever receives one clears it, which a sender cannot */

active [N] proctype Customer() { do :: prepay!_pid; start!_pid; stop!_pid; atomic { change?eval(_pid); served = 0 } od }

active proctype Pump() {
    byte payer;
    do
    :: atomic { unlock?payer; served = 0 }
       atomic { start?user; swapped = user != payer; payer = 0; pumping++; assert(pumping <= 1) }
       atomic { stop?eval(user); swapped = false; pumping-- }
       charge!user
    od
}

active proctype Operator() {
    bool unlocked;
    do
    :: prepay?served; d_step { payments!served; served = 0 }
    :: d_step { !unlocked && nempty(payments) -> payments?served; unlocked = true } unlock!served
    :: atomic { charge?served; user = 0; unlocked = false } change!served
    od
}
