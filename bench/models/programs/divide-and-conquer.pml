/* divide-and-conquer.csp. Nobody is busy once the problem is solved. */
chan fork = [0] of { byte };
chan join = [0] of { byte };
chan dismiss = [0] of { byte };
byte busy;
bool solved;

inline work() { d_step { busy++; assert(!solved) } busy-- }

active [N] proctype Solver() {
    if
    :: fork?eval(_pid);
       if
       :: skip; dismiss!_pid + 1; work()
       :: skip; fork!_pid + 1; work(); join?eval(_pid + 1)
       fi;
       join!_pid
    :: dismiss?eval(_pid); dismiss!_pid + 1
    fi;
end: false
}

active proctype Last() { if :: fork?N; work(); join!N :: dismiss?N fi; end: false }
active proctype Main() { fork!0; join?0; d_step { solved = true; assert(busy == 0) } end: false }
